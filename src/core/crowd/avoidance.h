/*
 * How one who walks keeps out of the way in good time: it swerves for those who move, walks round those who will not,
 * and leaves the inside of a corner to those who are there already.
 */
#ifndef NG_CROWD_AVOIDANCE_H
#define NG_CROWD_AVOIDANCE_H

#include "core/crowd/encounter.h"

enum { MOST_POSTS = 24 };

/* A body that will not move. */
typedef struct post {
    vec2 normal;
    double distance;
    double both_radii;
} post;

typedef struct avoidance {
    vec2 dodge;
    double corner_offset;
    double pack_on_left; /* How many more of its pack are on that hand, the near ones counting for most. */
    double queue_pace;   /* The most that keeps its distance from those whom it follows. */
    uint32_t post_count;
    post posts[MOST_POSTS];
} avoidance;

void ng_heed_for_avoidance(avoidance *self, const onlooker *viewer, const encounter *met);
/* The velocity that it would like. */
vec2 ng_avoid(const avoidance *self, const onlooker *viewer);

static inline void avoidance_begin(avoidance *self) {
    self->dodge = (vec2){0, 0};
    self->corner_offset = 0;
    self->pack_on_left = 0;
    self->queue_pace = INFINITY;
    self->post_count = 0;
}

#endif
