/*
 * Whether those who stand round a goal fill it. The bodies that touch are followed outwards from the goal, nearest
 * first and doorways last, until there is free room beside one. Those who are about as near as that room have arrived.
 */
#ifndef NG_CROWD_CHAINS_H
#define NG_CROWD_CHAINS_H

#include "core/crowd/crowd.h"
#include "core/grid/grid.h"

typedef struct free_room {
    uint32_t doorways; /* On the way to it; UINT32_MAX if none was met. */
    double distance;
    vec2 place;
} free_room;

/* For the claims to one goal. False when there is no memory. */
bool ng_follow_chains(ng_crowd *crowd, const claim *claims, size_t count, free_room *nearest);

/* After that. */
static inline bool fills_goal(const ng_crowd *crowd, uint32_t number) {
    const chain_link *own = &crowd->chain.items[number];
    return own->search == crowd->chain_searches && own->is_closed;
}

/* Telling a doorway from a corner, and from the gap beside a post. It goes by the cells, a stride at a time. */

/* In strides: the most room that a doorway leaves to the centre of a body, and how far the ground is measured. */
enum { WIDEST_DOORWAY = 8, WIDEST_SECTION = 13 };

/* The narrowest way across the ground at a point. */
typedef struct cross_section {
    ng_vec3 point;
    vec2 stride;    /* Along it. */
    int strides[2]; /* That there is room for, forwards and backwards. */
} cross_section;

/* No wall is thinner than a stride, if that is the body's radius or one cell. */
cross_section ng_cross_section_at(const ng_grid *grid, ng_vec3 point, double stride);
/* Whether it runs between two walls that do not meet close by. It must be no wider than a doorway. */
bool ng_is_doorway(const ng_grid *grid, const cross_section *section);

static inline int section_width(const cross_section *self) {
    return self->strides[0] + self->strides[1];
}

#endif
