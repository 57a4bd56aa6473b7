#include "core/crowd/coasting.h"

#include "core/queries/contact/room.h"

static bool is_walking_freely(const ng_crowd *crowd, uint32_t number, const ng_walker *walker) {
    const member *own = &crowd->members.items[number];
    const intent *meant = &crowd->intents.items[number];
    const ng_grid *grid = walker->grid;
    bool has_even_pace =
        !walker_has_limits(walker) && !((walker->flags & NG_WALKER_SLOWED_BY_COST) && map_has_costs(&grid->map));
    return crowd->stances.items[number].role == ROLE_WALKING && meant->neighbour_count == 0 && !own->knot.is_in &&
           rules_of(grid)->is_flat && has_even_pace && own->passage.count == 0 && walker->reason == NO_PLAN &&
           own->detour_side == 0 && walker->stalled_for < 1 && !own->progress.is_blocked &&
           own->progress.held_for == 0 && own->home.retries == 0 && walker->state == NG_WALKER_MOVING &&
           !walker_is_crossing(walker);
}

void ng_try_coasting(ng_crowd *crowd, uint32_t number) {
    ng_walker *walker = walker_at(crowd, number);
    if (!is_walking_freely(crowd, number, walker)) return;
    disc *body = &crowd->discs.items[number];
    const stance *shown = &crowd->stances.items[number];
    double gap = crowd->intents.items[number].nearest_gap;
    double until_touch = gap / (body->pace + MOST_HASTE * crowd->fastest);
    double until_aim = (shown->distance - 4 * body->radius) / body->pace;
    double longest =
        ng_clamp(gap / (LONELY_GAP * body->radius) * LONGEST_LONELY_COAST, LONGEST_COAST, LONGEST_LONELY_COAST);
    double seconds = NG_MIN(NG_MIN(until_touch, until_aim) - 1.01 * crowd->seconds, longest);
    if (seconds < crowd->seconds) return;
    vec2 place = from_above(walker->position);
    if (!ng_is_plainly_open(walker->grid, place, vec2_along(place, from_above(walker->velocity), seconds), 0)) return;
    double now = crowd->clock + crowd->seconds;
    body->place = place;
    crowd->coasts.items[number] = (coast){.is_on = true,
                                          .minds_field = walker->field != NULL,
                                          .began = now,
                                          .ends = now + seconds,
                                          .velocity = from_above(walker->velocity)};
}

void ng_stop_coasting(ng_crowd *crowd, uint32_t number) {
    coast *ended = &crowd->coasts.items[number];
    ng_walker *walker = walker_at(crowd, number);
    ended->is_on = false;
    if (!walker) return;
    member *own = &crowd->members.items[number];
    own->place = at_height(crowd->discs.items[number].place, 0);
    own->coasted = crowd->clock - ended->began;
    walker->stalled_for += own->coasted;
    member_pass_time(own, walker, own->coasted);
    if (!walker->needs_route) route_begin_at(&walker->route, walker->position);
}

bool ng_coast_is_in_danger(const ng_crowd *crowd, uint32_t number, double reach) {
    const disc *body = &crowd->discs.items[number];
    disc_iterator near = discs_near(&crowd->table, body->place, body->radius + crowd->table.widest + reach);
    for (const disc *other; (other = next_disc(&near));) {
        double least = body->radius + other->radius + reach;
        if (other->number != number && vec2_distance_squared(body->place, other->place) <= least * least) return true;
    }
    return false;
}
