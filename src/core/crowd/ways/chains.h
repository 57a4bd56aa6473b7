/*
 * Whether those who stand round a goal fill it. The bodies that touch are followed outwards from the goal, nearest
 * first and doorways last, until there is free room beside one. Those who are about as near as that room have arrived.
 */
#ifndef NG_CROWD_WAYS_CHAINS_H
#define NG_CROWD_WAYS_CHAINS_H

#include "core/crowd/crowd_state.h"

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

#endif
