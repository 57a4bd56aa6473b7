/* Playing the scene's events, with the walkers of its paths. */
#ifndef NG_VIEWER_MODEL_SCENE_TIMELINE_H
#define NG_VIEWER_MODEL_SCENE_TIMELINE_H

#include "viewer/model/scene/document.h"

#include <navgrid/troupe.h>

#include <time.h>

/* A clock for timing searches and frames. */

/* From an arbitrary start; it never goes back. */
static inline double milliseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* What is known of a walker beyond the scene. A walker cannot be asked once an edit has replaced its grid. */
typedef struct walker_note {
    uint32_t path;
    ng_vec3 position;
    bool is_selected;
    bool is_ordered; /* To `goal`, in place of its path's. */
    ng_vec3 goal;
} walker_note;

typedef struct event_timeline {
    double time; /* Seconds. */
    float speed; /* 1 is real time. */
    bool has_begun, is_playing;
    ng_troupe *troupe;
    walker_note *notes;
    uint32_t walker_count;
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
/* The first of a path's walkers; NULL if it has none. */
ng_walker *walker_of_path(const event_timeline *self, uint32_t path);

#endif
