#include "core/crowd/moves/knots.h"

void ng_heed_for_knot(knot_view *self, const onlooker *viewer, const encounter *met) {
    if (met->distance > NUDGING * met->both_radii) return;
    vec2 nudge = vec2_scale(met->shown->nudge, NUDGE_PASSED_ON);
    double strength = vec2_length(nudge);
    bool is_pressed = -vec2_dot(nudge, met->normal) > AHEAD * strength;
    if (is_pressed && strength > vec2_length(self->nudge)) self->nudge = nudge;
    if (met->distance >= met->both_radii - ENTANGLED * NG_MIN(viewer->body->radius, met->body->radius)) return;
    self->entangled++;
    self->way_apart = vec2_along(self->way_apart, met->normal, met->distance / met->both_radii - 1);
}

/* Evenly over a disc of radius 1. With such velocities a pile thins out at the same rate all through. */
static vec2 place_by_lot(uint32_t number) {
    for (uint64_t draw = (uint64_t)number << 32;; draw += 2) {
        vec2 place = {2 * share_by_lot(draw) - 1, 2 * share_by_lot(draw + 1) - 1};
        if (vec2_dot(place, place) <= 1) return place;
    }
}

vec2 ng_leave_knot(const knot_view *self, const onlooker *viewer) {
    knot *own = &viewer->own->knot;
    if (self->entangled == 0 && vec2_is_zero(self->nudge)) {
        *own = (knot){.is_in = false};
        return own->nudge;
    }
    vec2 place = viewer->body->place;
    double pace = PARTING_PACE * viewer->shown->pace;
    if (self->entangled > 0 && !own->is_in) own->middle = place;
    own->is_in = self->entangled > 0;
    own->nudge = vec2_length(self->nudge) > LEAST_NUDGE * pace ? vec2_at_most(self->nudge, pace) : (vec2){0, 0};
    if (!own->is_in) return own->nudge;
    if (self->entangled >= PILE) {
        own->nudge = vec2_scale(place_by_lot(viewer->number), PILE_PACE * viewer->shown->pace);
        return own->nudge;
    }
    own->nudge = vec2_at_most(vec2_scale(vec2_sub(place, own->middle), pace / (4 * viewer->body->radius)), pace);
    return vec2_along(own->nudge, vec2_at_most(vec2_scale(self->way_apart, 4), 1), pace);
}
