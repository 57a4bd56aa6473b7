/* Playing the scene's events, with a walker on each path. */
#ifndef NG_VIEWER_MODEL_SCENE_TIMELINE_H
#define NG_VIEWER_MODEL_SCENE_TIMELINE_H

#include "model/scene/document.h"

typedef struct event_timeline {
    double time; /* Seconds. */
    float speed; /* 1 is real time. */
    bool has_begun, is_playing;
    ng_walker **walkers; /* One for each path; NULL where its options are refused. */
    ng_vec3 *positions;  /* Where they stand. A walker cannot be asked once an edit has replaced its grid. */
    uint32_t walker_count;
    ng_search *walker_search; /* All the walkers plan with it. */
} event_timeline;

/* Keeps only the speed. The timeline can be used again. */
void timeline_free(event_timeline *self);
/* Makes the walkers again where they stand, as their grids or paths may be gone. */
void timeline_renew_walkers(event_timeline *self, const document *doc);
/* Brings the stage and the walkers to that time. A failure stops the playing. */
ng_status timeline_seek(event_timeline *self, document *doc, double time, ng_error *error);
/* Whether the last event is past and every walker has arrived. */
bool timeline_is_over(const event_timeline *self, const document *doc);
/* How many seconds the panel's slider covers. */
double timeline_length(const document *doc);

#endif
