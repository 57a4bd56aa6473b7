#include "core/crowd/ways/gatherings.h"

#include "core/queries/contact/room.h"
#include "core/queries/ground/heights.h"

static tally *tally_of(ng_crowd *crowd, ng_vec3 goal) {
    size_t at = ng_mix_bits((uint64_t)floor_cell(goal.x) << 32 ^ (uint64_t)floor_cell(goal.z)) % crowd->tallies.count;
    while (crowd->tallies.items[at].area > 0 && !vec3_equal(crowd->tallies.items[at].goal, goal))
        at = (at + 1) % crowd->tallies.count;
    return &crowd->tallies.items[at];
}

static void add_to_tally(tally *sum, const disc *body, const stance *shown) {
    double area = body->radius * body->radius;
    sum->area += area;
    sum->moment = vec2_along(sum->moment, body->place, area);
    sum->squares.xx += area * body->place.x * body->place.x;
    sum->squares.xz += area * body->place.x * body->place.z;
    sum->squares.zz += area * body->place.z * body->place.z;
    sum->is_filling = sum->is_filling || !(shown->has_stopped || shown->insists || shown->is_blocked);
    if (shown->role != ROLE_WALKING || !shown->aims_at_stop) return;
    sum->headings = vec2_add(sum->headings, shown->heading);
    sum->arriving++;
}

static double deviation_along(const tally *sum, vec2 way) {
    double mean = vec2_dot(way, sum->moment) / sum->area;
    double squares =
        way.x * way.x * sum->squares.xx + 2 * way.x * way.z * sum->squares.xz + way.z * way.z * sum->squares.zz;
    return sqrt(NG_MAX(squares / sum->area - mean * mean, 0));
}

/*
 * Those who come from one side fill the disc as water does a jar: each heads for the far rim, as far to the left or
 * right as it is in the group. Those who come from all sides head for the middle.
 */
static vec2 place_in_disc(const tally *sum, const disc *body, double radius) {
    if (sum->arriving == 0) return (vec2){0, 0};
    vec2 ahead = vec2_unit(sum->headings);
    vec2 left = left_of(ahead);
    double agreement = ng_clamp(AGREEMENT_GAIN * vec2_length(sum->headings) / sum->arriving - 1, 0, 1);
    if (vec2_dot(vec2_sub(from_above(sum->goal), body->place), ahead) < -radius) return (vec2){0, 0};
    /* Over a full disc, the standard deviation along any line is half its radius. A file is fanned out by lot. */
    double beside = vec2_dot(vec2_sub(body->place, vec2_scale(sum->moment, 1 / sum->area)), left) +
                    body->radius * (share_by_lot(body->number) - 0.5);
    double share =
        ng_clamp(beside / (GROUP_BREADTH * deviation_along(sum, left) + body->radius), -WIDEST_PLACE, WIDEST_PLACE);
    vec2 place = vec2_along(vec2_scale(left, share), ahead, sqrt(1 - share * share));
    return vec2_scale(place, agreement * radius);
}

void ng_tally_gatherings(ng_crowd *crowd) {
    const number_list *all = &crowd->gatherers;
    if (all->count == 0) return;
    crowd->tallies.count = 2 * all->count;
    memset(crowd->tallies.items, 0, crowd->tallies.count * sizeof(tally));
    for (size_t n = 0; n < all->count; n++) {
        const disc *body = &crowd->discs.items[all->items[n]];
        ng_vec3 goal = crowd->members.items[body->number].end;
        tally *sum = tally_of(crowd, goal);
        sum->goal = goal;
        add_to_tally(sum, body, &crowd->stances.items[body->number]);
    }
    for (size_t n = 0; n < all->count; n++) {
        member *own = &crowd->members.items[all->items[n]];
        const tally *sum = tally_of(crowd, own->end);
        own->gathering.is_filling = sum->is_filling;
        own->gathering.radius = sqrt(sum->area / PACKED);
        if (!crowd->stances.items[all->items[n]].insists)
            own->gathering.wanted = place_in_disc(sum, &crowd->discs.items[all->items[n]], own->gathering.radius);
    }
}

void ng_head_for_room(gathering *own, const ng_walker *walker) {
    const ng_grid *grid = walker->grid;
    ng_vec3 goal = route_end(&walker->route.plan);
    ng_vec3 place = point_towards(grid, goal, vec2_add(from_above(goal), own->wanted));
    bool is_worth_trying =
        own->skirted_for < LONGEST_SEARCH_FOR_ROOM && !vec2_is_zero(own->wanted) && walker_can_see(walker, place);
    own->offset = is_worth_trying ? own->wanted : (vec2){0, 0};
}

void ng_choose_place(gathering *own, const ng_walker *walker) {
    const ng_grid *grid = walker->grid;
    ng_vec3 goal = route_end(&walker->route.plan);
    double radius = body_radius_of(walker);
    vec2 offset = own->wanted;
    /* In a handful, the first should stand on the goal itself. */
    double length = NG_MIN(vec2_length(offset), own->radius - HANDFUL_RADIUS * radius);
    own->offset = (vec2){0, 0};
    /* A field's goal is often a sink, from which the game takes those who arrive. */
    if (length <= 0 || walker->field) return;
    vec2 way = vec2_unit(offset);
    offset = vec2_scale(way, NG_MAX(ng_room_along(grid, goal, way, length + radius) - radius, 0));
    ng_vec3 place = point_towards(grid, goal, vec2_add(from_above(goal), offset));
    if (walker_can_see(walker, place)) own->offset = offset;
}
