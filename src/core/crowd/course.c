#include "core/crowd/course.h"

#include "core/crowd/queues.h"
#include "core/queries/contact/room.h"
#include "core/queries/ground/heights.h"
#include "core/walk/follower.h"
#include "core/walk/motion.h"

static tally *tally_of(ng_crowd *crowd, ng_vec3 goal) {
    size_t at = ng_mix_bits((uint64_t)floor_cell(goal.x) << 32 ^ (uint64_t)floor_cell(goal.z)) % crowd->tallies.count;
    while (crowd->tallies.items[at].area > 0 && !vec3_equal(crowd->tallies.items[at].goal, goal))
        at = (at + 1) % crowd->tallies.count;
    return &crowd->tallies.items[at];
}

static void add_to_tally(tally *sum, const disc *body, const member_snapshot *shown) {
    sum->area += body->radius * body->radius;
    sum->is_filling = sum->is_filling || !(shown->has_stopped || shown->insists || shown->is_blocked);
    if (shown->role != ROLE_WALKING || !shown->aims_at_stop) return;
    sum->moment = vec2_add(sum->moment, body->place);
    sum->squares.xx += body->place.x * body->place.x;
    sum->squares.xz += body->place.x * body->place.z;
    sum->squares.zz += body->place.z * body->place.z;
    sum->headings = vec2_add(sum->headings, shown->heading);
    sum->arriving++;
}

static double deviation_along(const tally *sum, vec2 way) {
    double mean = vec2_dot(way, sum->moment) / sum->arriving;
    double squares =
        way.x * way.x * sum->squares.xx + 2 * way.x * way.z * sum->squares.xz + way.z * way.z * sum->squares.zz;
    return sqrt(NG_MAX(squares / sum->arriving - mean * mean, 0));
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
    double beside = vec2_dot(vec2_sub(body->place, vec2_scale(sum->moment, 1.0 / sum->arriving)), left) +
                    body->radius * (share_by_lot(body->number) - 0.5);
    double deviation = deviation_along(sum, left);
    /* A stream that is much narrower than the disc must fan out further, or it would pile up along its own way. */
    double thinness = NG_MAX(1 - THIN_STREAM * deviation / radius, 0);
    double breadth = GROUP_BREADTH + (STREAM_BREADTH - GROUP_BREADTH) * thinness;
    double share = ng_clamp(beside / (breadth * deviation + body->radius), -WIDEST_PLACE, WIDEST_PLACE);
    vec2 place = vec2_along(vec2_scale(left, share), ahead, sqrt(1 - share * share));
    if (thinness > 0) place = vec2_unit(vec2_along(place, left_of(place), STREAM_FAN * thinness * share));
    return vec2_scale(place, agreement * radius);
}

static double distance_to_entrance(const ng_crowd *crowd, const tally *sum, uint32_t entrance) {
    const gate *found = entrance ? &crowd->queues.items[entrance - 1].gate : NULL;
    bool is_on_storey = found && found->link == 0 && is_on_storey_of_gate(found, sum->goal.y);
    return is_on_storey ? vec2_distance(gate_middle(found), from_above(sum->goal)) : INFINITY;
}

/* A door with a queue that moves. The last few can press their way in. */
static bool is_entrance(const queue *joined, double radius, double clock) {
    return joined->width <= WIDEST_ENTRANCE * radius && joined->shortest >= LEAST_OUTSIDE &&
           clock - joined->shrank_at <= LONGEST_PRESSING;
}

static void note_entrance(const ng_crowd *crowd, tally *sum, uint32_t number) {
    const queueing *part = &crowd->members.items[number].queueing;
    if (!part->is_in_one || part->number + 1 == sum->entrance || crowd->snapshots.items[number].role != ROLE_WALKING ||
        !is_entrance(&crowd->queues.items[part->number], crowd->discs.items[number].radius, crowd->clock) ||
        distance_to_entrance(crowd, sum, part->number + 1) >= distance_to_entrance(crowd, sum, sum->entrance))
        return;
    sum->entrance = part->number + 1;
    sum->is_from_left = part->is_from_left;
}

/* Those who have come in do not stay before the door while others are still outside. */
static void heed_entrance(const ng_crowd *crowd, const tally *sum, const disc *body, gathering *own) {
    own->has_entrance = distance_to_entrance(crowd, sum, sum->entrance) < 2 * own->radius;
    own->way_from_entrance = (vec2){0, 0};
    if (!own->has_entrance) return;
    const queue *entrance = &crowd->queues.items[sum->entrance - 1];
    vec2 offset = vec2_sub(body->place, gate_middle(&entrance->gate));
    vec2 inwards = vec2_scale(vec2_unit(left_of(vec2_sub(entrance->gate.ends[1], entrance->gate.ends[0]))),
                              sum->is_from_left ? -1 : 1);
    if (vec2_dot(offset, inwards) > 0 && vec2_length(offset) < entrance->width / 2 + BEFORE_ENTRANCE * body->radius)
        own->way_from_entrance = vec2_unit(offset);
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
        add_to_tally(sum, body, &crowd->snapshots.items[body->number]);
        note_entrance(crowd, sum, body->number);
    }
    for (size_t n = 0; n < all->count; n++) {
        member *own = &crowd->members.items[all->items[n]];
        const tally *sum = tally_of(crowd, own->end);
        own->gathering.is_filling = sum->is_filling;
        own->gathering.radius = sqrt(sum->area / PACKED);
        heed_entrance(crowd, sum, &crowd->discs.items[all->items[n]], &own->gathering);
        if (!crowd->snapshots.items[all->items[n]].insists)
            own->gathering.wanted = place_in_disc(sum, &crowd->discs.items[all->items[n]], own->gathering.radius);
    }
}

/* The same for one who has set out again, and whose place is the nearest free room. */
static void head_for_room(gathering *own, const ng_walker *walker) {
    const ng_grid *grid = walker->grid;
    ng_vec3 goal = route_end(&walker->route.plan);
    ng_vec3 place = point_towards(grid, goal, vec2_add(from_above(goal), own->wanted));
    /* Once round a range shows whether that has room. */
    double range = walker->options.within * walker_cells_per_unit(walker);
    double lap = range > 0 ? 2 * NG_PI * (range + 2 * body_radius_of(walker)) / ng_walker_pace(walker) : INFINITY;
    bool is_worth_trying = own->skirted_for < NG_MIN(lap, LONGEST_SEARCH_FOR_ROOM) && !vec2_is_zero(own->wanted) &&
                           walker_can_see(walker, place);
    own->offset = is_worth_trying ? own->wanted : (vec2){0, 0};
}

/* For one who is on its last leg: moves its place to where it is in the gathering, as far as it can go there. */
static void choose_place(gathering *own, const ng_walker *walker) {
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

static void face_new_corner(corner_offset *own, const ng_walker *walker) {
    const walked_route *way = &walker->route;
    const ng_vec3 *corner = &way->plan.points.items[way->next];
    double sine = must_stop_at(way, way->next)
                      ? 0
                      : vec2_cross(way_from_above(walker->position, *corner), way_from_above(corner[0], corner[1]));
    double side = copysign(1, sine);
    bool is_in_arc = distance_from_above(walker->position, *corner) < own->width + 4 * body_radius_of(walker);
    if (is_in_arc && own->side != 0 && !must_stop_at(way, way->next))
        side = own->side;
    else if (fabs(sine) < LEAST_TURN)
        side = 0;
    *own = (corner_offset){
        .side = side, .width = side == own->side ? own->width : 0, .room = -1, .corner = from_above(*corner)};
}

static double measure_room(const corner_offset *own, const ng_walker *walker) {
    const ng_vec3 *corner = &walker->route.plan.points.items[walker->route.next];
    double radius = body_radius_of(walker);
    double room = WIDEST_CORNER_OFFSET * radius;
    const vec2 ways[] = {way_from_above(walker->position, *corner), way_from_above(corner[0], corner[1])};
    for (size_t n = 0; n < NG_COUNT(ways); n++) {
        vec2 outwards = vec2_scale(left_of(ways[n]), -own->side);
        room = ng_cheap_room_along(walker->grid, *corner, outwards, room);
        room = ng_room_along(walker->grid, *corner, outwards, room);
    }
    return NG_MAX(room - radius / 2, 0);
}

/* Where its line touches the circle that the corner offset draws round the corner. */
static vec2 aim_with_corner_offset(const corner_offset *own, vec2 place) {
    vec2 offset = vec2_sub(own->corner, place);
    double distance = vec2_length(offset);
    if (own->width <= 0 || distance <= 0) return own->corner;
    double sine = NG_MIN(own->width / distance, 1);
    vec2 heading = vec2_along(vec2_scale(offset, sqrt(1 - sine * sine)), left_of(offset), -own->side * sine);
    return vec2_add(place, heading);
}

static void fit_corner_offset(corner_offset *own, const ng_walker *walker, bool glances) {
    if (own->side == 0 || must_stop_at(&walker->route, walker->route.next)) own->width = 0;
    if (own->width <= 0) return;
    if (own->room < 0) own->room = measure_room(own, walker);
    own->width = NG_MIN(own->width, own->room);
    if (!glances || own->width <= 0) return;
    vec2 offset = vec2_sub(aim_with_corner_offset(own, from_above(walker->position)), from_above(walker->position));
    double look = NG_MIN(vec2_length(offset), 4 * body_radius_of(walker));
    if (ng_room_along(walker->grid, walker->position, vec2_unit(offset), look) < look) own->room = own->width / 2;
}

/* Whether it is lost if it has stalled out of sight of its corner. */
static bool may_replan(const member *own) {
    return own->yields_to == NOBODY && !own->detour.backs_out && !own->awaits_blockage &&
           !(own->queueing.spreads && own->queueing.sees_gate);
}

/* One whom the others have carried past a corner joins the next leg further on, and does not go back against them. */
static void move_corner_along_leg(ng_walker *walker) {
    walked_route *way = &walker->route;
    if (must_stop_at(way, way->next) || route_is_leading_out(way)) return;
    ng_vec3 *corner = &way->plan.points.items[way->next];
    vec2 onward = way_from_above(corner[0], corner[1]);
    vec2 offset = from_above(vec3_sub(walker->position, *corner));
    double radius = body_radius_of(walker);
    double passed = vec2_dot(offset, onward);
    if (passed <= 0 || fabs(vec2_cross(offset, onward)) > 2 * radius) return;
    double along = NG_MIN(passed + 2 * radius, distance_from_above(corner[0], corner[1]) - TOUCH);
    ng_vec3 further = point_towards(walker->grid, *corner, vec2_along(from_above(*corner), onward, along));
    if (along <= 0 || !walker_can_see(walker, further)) return;
    *corner = further;
    route_begin_at(way, walker->position);
}

vec2 ng_keep_course(member *own, ng_walker *walker, bool knows_way) {
    const walked_route *way = &walker->route;
    bool glances = ng_follow_route(walker, own->corner_offset, closed_gates_of(own), !knows_way && may_replan(own));
    if (glances) move_corner_along_leg(walker);
    ng_vec3 corner = next_point(way);
    if (map_has_costs(&walker->grid->map) && !vec3_equal(own->leg_end, corner)) {
        own->leg_start = distance_from_above(own->leg_end, walker->position) < distance_from_above(own->leg_end, corner)
                             ? own->leg_end
                             : walker->position;
        own->leg_end = corner;
        own->leg_factor = 0;
    }
    if (!vec2_equal(own->corner_offset.corner, from_above(corner))) face_new_corner(&own->corner_offset, walker);
    if (glances && is_stalled(walker)) own->corner_offset.room = 0;
    fit_corner_offset(&own->corner_offset, walker, glances);
    bool insists = member_insists(own, walker);
    bool gathers = (own->gathering.has_company || insists) && is_on_last_leg(way);
    if (!gathers) own->gathering.offset = (vec2){0, 0};
    if (gathers && glances) (insists ? head_for_room : choose_place)(&own->gathering, walker);
    return vec2_add(aim_with_corner_offset(&own->corner_offset, from_above(walker->position)), own->gathering.offset);
}
