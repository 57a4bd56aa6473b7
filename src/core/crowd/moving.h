/* The last phase of a substep: each member makes its move, or repeats its last one. */
#ifndef NG_CROWD_MOVING_H
#define NG_CROWD_MOVING_H

#include "core/crowd/crowd.h"

/*
 * Coasting, which is what makes a large crowd quick. One who has made a free move in the open repeats it for as long as
 * no wall, corner or other body can matter, and for less than half a second. Its snapshot stays as it was.
 */

/* Brings the member up to date. */
void ng_stop_coasting(ng_crowd *crowd, uint32_t number);
/* Whether another body is near enough to be touched in this substep. */
bool ng_coast_is_in_danger(const ng_crowd *crowd, uint32_t number, double reach);

/* False too for one who is not coasting. */
static inline bool may_coast_on(const ng_crowd *crowd, uint32_t number) {
    const coast *own = &crowd->coasts.items[number];
    const member_slot *place = &crowd->slots.occupants.items[number];
    bool is_undisturbed = !place->is_touched && crowd->revision == crowd->world->revision;
    bool goes_on = own->is_on & is_undisturbed & (crowd->clock + crowd->seconds <= own->ends);
    if (!(goes_on & own->minds_field)) return goes_on;
    return place->walker->goal_revision == place->walker->field->goal_revision;
}

/* Since it set out. It must then look for others at each substep. */
static inline bool was_surprised(const ng_crowd *crowd, const coast *own) {
    return crowd->surprised_at >= own->began;
}

static inline void coast_on(ng_crowd *crowd, uint32_t number) {
    const coast *own = &crowd->coasts.items[number];
    disc *body = &crowd->discs.items[number];
    body->place = vec2_along(body->place, own->velocity, crowd->seconds);
    walker_at(crowd, number)->position = at_height(body->place, 0);
}

void ng_make_move(ng_crowd *crowd, uint32_t number);

#endif
