#include "core/crowd/queues.h"

#include "core/queries/contact/cast.h"
#include "core/queries/contact/room.h"
#include "core/queries/ground/heights.h"

static double full_pace_of(const ng_walker *walker) {
    return walker->speed * walker_cells_per_unit(walker);
}

queue_place ng_place_in_queue(const ng_crowd *crowd, const ng_walker *walker, const walked_route *way,
                              const walked_route *other) {
    queue_place first = {.queue = NULL};
    double least = INFINITY;
    cell_bounds cells = bounds_union(way->bounds, bounds_around_point(walker->position));
    for (size_t n = 0; n < crowd->queues.count; n++) {
        queue *each = &crowd->queues.items[n];
        if (!bounds_overlap(cells, each->cells)) continue;
        size_t after;
        double distance = ng_distance_to_gate(way, walker->position, &each->gate, &after);
        double seconds = distance / full_pace_of(walker);
        /* A wide gate just before a narrow one holds nobody up. */
        double rank = distance + 4 * each->width;
        if (seconds >= QUEUE_SECONDS || rank >= least || route_passes(other, walker, &each->gate)) continue;
        least = rank;
        first = (queue_place){each, seconds, !is_left_of_gate(&each->gate, from_above(way->plan.points.items[after])),
                              after};
    }
    return first;
}

static touch wall_along(const ng_grid *grid, ng_vec3 point, vec2 way, double most) {
    cast ahead = {.grid = grid, .from = point, .way = way, .first = {.distance = most}};
    ng_cast(&ahead);
    return ahead.first;
}

/* Narrows `best` to the shortest line through a point between two walls that face each other. */
static void measure_across(const ng_walker *walker, ng_vec3 point, vec2 way, queue *best) {
    const ng_grid *grid = walker->grid;
    double radius = body_radius_of(walker);
    /* One who has been pushed may have a wall before its next corner. */
    if (ng_has_no_wall_within(grid, point, 2 * radius + 1) || !walker_can_go(walker, point, point)) return;
    for (int n = -5; n <= 6; n++) {
        vec2 across = turned_by(left_of(way), 15 * n);
        double most = best->width - 2 * radius - TOUCH;
        touch left = wall_along(grid, point, across, NG_MAX(most, 0));
        if (left.distance >= most || vec2_dot(left.normal, across) > -AHEAD) continue;
        touch right = wall_along(grid, point, vec2_scale(across, -1), most - left.distance);
        if (right.distance >= most - left.distance || vec2_dot(right.normal, across) < AHEAD ||
            vec2_dot(left.normal, right.normal) > 0)
            continue;
        /* Into the walls, so that it serves bodies of every size. */
        double beyond = NG_MAX(radius, 1);
        best->gate = gate_between(grid, vec2_along(from_above(point), across, left.distance + beyond),
                                  vec2_along(from_above(point), across, -right.distance - beyond), point.y);
        best->width = left.distance + right.distance + 2 * radius;
    }
}

/* Takes samples within `near` of either end of a leg, and no further along it than `distance`. Returns how many. */
static int measure_leg(const ng_walker *walker, const ng_vec3 ends[2], double near, double distance, queue *best) {
    double spacing = NG_MAX(body_radius_of(walker), 1);
    double length = distance_from_above(ends[0], ends[1]);
    int count = (int)NG_MIN(ceil(length / spacing), INT32_MAX / 2);
    int at_ends = (int)ceil(near / spacing);
    int taken = 0;
    for (int n = 1; n <= count && n * length / count <= distance;
         n = n == at_ends ? NG_MAX(n + 1, count - at_ends) : n + 1, taken++)
        measure_across(walker, vec3_mix(ends[0], ends[1], (double)n / count), way_from_above(ends[0], ends[1]), best);
    return taken;
}

/* False if there is no gate. */
static bool find_narrowest(const ng_walker *walker, const walked_route *way, const walked_route *other, double distance,
                           queue *best) {
    enum { MOST_SAMPLES = 48 };
    double widest = best->width = WIDEST_GATE * body_radius_of(walker);
    /* A detour turns at its gate, so only its corners need a look. */
    double near = (other ? 3 : LOOKAHEAD) * body_radius_of(walker);
    ng_vec3 ends[] = {walker->position, walker->position};
    int samples = 0;
    for (size_t n = way->next; n < way->plan.points.count && distance > 0 && samples < MOST_SAMPLES; n++) {
        ends[0] = ends[1];
        ends[1] = way->plan.points.items[n];
        const route_link *taken = route_link_to(&way->plan, n);
        queue found = *best;
        if (!taken) samples += measure_leg(walker, ends, near, distance, &found);
        if (taken && taken->link != 0)
            found = (queue){.gate = {{from_above(ends[0]), from_above(ends[0])}, {ends[0].y, ends[0].y}, taken->link}};
        if (route_passes(way, walker, &found.gate) && !route_passes(other, walker, &found.gate)) *best = found;
        if (best->gate.link != 0) return true;
        distance -= distance_from_above(ends[0], ends[1]);
    }
    return best->width < widest;
}

/* As the two faces of a thick wall are. */
static bool is_known_gate(const ng_crowd *crowd, const queue *found, double radius) {
    for (const queue *each = crowd->queues.items; each && each < crowd->queues.items + crowd->queues.count; each++) {
        if (each->gate.link != 0 && each->gate.link == found->gate.link) return true;
        vec2 along = vec2_unit(vec2_sub(each->gate.ends[1], each->gate.ends[0]));
        vec2 offset = vec2_sub(gate_middle(&found->gate), gate_middle(&each->gate));
        if (each->gate.link == found->gate.link && fabs(vec2_dot(offset, along)) < each->width / 2 &&
            fabs(vec2_cross(offset, along)) < each->width + LOOKAHEAD * radius &&
            found->width > NARROWING * each->width && each->gate.heights.low < found->gate.heights.high &&
            found->gate.heights.low < each->gate.heights.high)
            return true;
    }
    return false;
}

bool ng_open_queue(ng_crowd *crowd, const ng_walker *walker, const walked_route *way, const walked_route *other,
                   double distance) {
    queue made = {.held_at = 0};
    if (crowd->queues.count == MOST_QUEUES || !find_narrowest(walker, way, other, distance, &made) ||
        is_known_gate(crowd, &made, body_radius_of(walker)))
        return true;
    made.held_at = made.flowed_at = crowd->clock;
    made.side_with_turn = -1;
    made.way_round = gate_middle(&made.gate);
    made.cells = cells_of_gate(&made.gate);
    /* Places point at the queues, which must not move. */
    return NG_RESERVE(&crowd->allocator, crowd->queues, MOST_QUEUES) &&
           NG_APPEND(&crowd->allocator, crowd->queues, made);
}

/* The seconds that it takes up of a gate: those of one body in a file, shared among the files that fit. */
static double time_in_gate(const ng_crowd *crowd, uint32_t number, const queue *joined) {
    double radius = crowd->discs.items[number].radius;
    double files = NG_MAX(joined->width / (FILE_WIDTH * radius), 1);
    double headway = NG_MAX(crowd->members.items[number].headway, FOLLOWING_TIME);
    return (2 * radius / full_pace_of(walker_at(crowd, number)) + headway) / files;
}

void ng_join_queue(const ng_crowd *crowd, uint32_t number, queue_place place, int sign) {
    if (place.queue) place.queue->load[(int)place.seconds] += (float)(sign * time_in_gate(crowd, number, place.queue));
}

/* What is still to go through when those of some second get there. */
static double backlog_at(const queue *self, int second) {
    double backlog = 0;
    for (int n = 0; n < second; n++) backlog = NG_MAX(backlog + self->load[n] - 1, 0);
    return backlog;
}

static double load_ahead(queue_place place) {
    int second = (int)place.seconds;
    return backlog_at(place.queue, second) + (place.seconds - second) * place.queue->load[second];
}

double ng_wait_in_queue(const ng_crowd *crowd, uint32_t number, queue_place place) {
    const member *own = &crowd->members.items[number];
    /* One who has long been held up expects to be so for a while yet, unless the queue moves. */
    double held_for = own->turn.has_halted ? crowd->clock - own->turn.asked_at : own->progress.held_for;
    return load_ahead(place) + NG_MIN(held_for, crowd->clock - place.queue->shrank_at) / 2;
}

/* It reckons with those who will come just after it too. Otherwise they would all change, and then change back. */
double ng_wait_of_newcomer(queue_place place) {
    if (!place.queue) return 0;
    double wait = backlog_at(place.queue, (int)place.seconds);
    for (int n = (int)place.seconds; n < NG_MIN(place.seconds + NEWCOMER_SECONDS, QUEUE_SECONDS); n++)
        wait += place.queue->load[n];
    return wait;
}

static bool is_under_way(const ng_crowd *crowd, uint32_t number) {
    const ng_walker *walker = walker_at(crowd, number);
    return walker && !role_is_immovable(crowd->snapshots.items[number].role) && walker_has_leg(walker) &&
           !route_is_leading_out(&walker->route);
}

static bool is_held_up(const ng_crowd *crowd, uint32_t number) {
    const member_snapshot *shown = &crowd->snapshots.items[number];
    if (shown->has_stopped || role_is_immovable(shown->role) || crowd->coasts.items[number].is_on) return false;
    return (shown->waits_for_turn || vec2_length(shown->velocity) < HELD_UP * shown->pace) &&
           is_under_way(crowd, number);
}

static bool has_company(const ng_crowd *crowd, const disc *body) {
    const disc *found[MOST_SIFTED];
    double reach = 2 * body->radius + crowd->members.items[body->number].headway * body->pace / 2;
    disc_iterator near = discs_near(&crowd->table, body->place, body->radius + crowd->table.widest + reach);
    return sift_discs(&near, body, reach, found) > 0;
}

static bool probe_for_gates(ng_crowd *crowd) {
    enum { MOST_PROBES = 2, MOST_ASKED = 64 };
    int probes = 0;
    int asked = 0;
    for (uint32_t n = 0; n < slot_count(crowd) && probes < MOST_PROBES && asked < MOST_ASKED; n++) {
        uint32_t number = crowd->next_prober = (crowd->next_prober + 1) % slot_count(crowd);
        if (!is_held_up(crowd, number)) continue;
        asked++;
        const ng_walker *walker = walker_at(crowd, number);
        const disc *body = &crowd->discs.items[number];
        const member *own = &crowd->members.items[number];
        double distance =
            own->passage.count > 0 ? own->passage.distance + SIGHT * body->radius : LOOKAHEAD * body->radius;
        vec2 ahead = vec2_along(body->place, crowd->snapshots.items[number].heading, distance);
        bool is_in_the_open =
            own->passage.count == 0 && ng_is_plainly_open(walker->grid, body->place, ahead, 2 * body->radius);
        if (is_in_the_open || !(own->turn.has_halted || has_company(crowd, body))) continue;
        queue_place known = ng_place_in_queue(crowd, walker, &walker->route, NULL);
        bool is_explained = known.queue && known.queue->width < LOOKAHEAD * body->radius &&
                            known.seconds * full_pace_of(walker) < QUEUE_LOOKAHEAD * body->radius;
        if (is_explained) continue;
        probes++;
        if (!ng_open_queue(crowd, walker, &walker->route, NULL, distance)) return false;
    }
    return true;
}

static void forget_idle_queues(ng_crowd *crowd) {
    size_t kept = 0;
    for (size_t n = 0; n < crowd->queues.count; n++) {
        queue *each = &crowd->queues.items[n];
        memset(each->load, 0, sizeof each->load);
        memset(each->sides, 0, sizeof each->sides);
        each->refusals = 0;
        if (crowd->clock - each->held_at <= QUEUE_MEMORY) crowd->queues.items[kept++] = *each;
    }
    crowd->queues.count = kept;
}

/* Those who are nearest to the way round go first, as they need not cross the queue. */
static double promise_of(const ng_crowd *crowd, const waiter *each, double wait) {
    const queue *own = each->place.queue;
    vec2 place = crowd->discs.items[each->number].place;
    double further = vec2_distance(place, own->way_round) - vec2_distance(place, gate_middle(&own->gate));
    return wait - CROSSING_A_QUEUE * further / full_pace_of(walker_at(crowd, each->number));
}

static vec2 way_on_from_gate(const ng_walker *walker, queue_place place) {
    const polyline *points = &walker->route.plan.points;
    vec2 middle = gate_middle(&place.queue->gate);
    size_t n = place.after;
    while (n + 1 < points->count && vec2_distance(from_above(points->items[n]), middle) < 2 * place.queue->width) n++;
    return vec2_unit(vec2_sub(from_above(points->items[n]), middle));
}

static void count_on_side(const ng_crowd *crowd, uint32_t number, queue_place place) {
    const disc *body = &crowd->discs.items[number];
    double distance = place.seconds * full_pace_of(walker_at(crowd, number));
    if (crowd->snapshots.items[number].is_blocked || distance > QUEUE_LOOKAHEAD * body->radius + 2 * place.queue->width)
        return;
    gate_side *side = &place.queue->sides[place.is_from_left];
    bool is_near = distance < LOOKAHEAD * body->radius;
    side->load += time_in_gate(crowd, number, place.queue);
    side->width += 2 * body->radius;
    side->onward = vec2_add(side->onward, way_on_from_gate(walker_at(crowd, number), place));
    side->approach = vec2_add(side->approach, vec2_unit(vec2_sub(body->place, gate_middle(&place.queue->gate))));
    side->count++;
    side->near += is_near;
    side->flowing += is_near && !is_held_up(crowd, number);
}

static void note_length(queue *self, double clock) {
    uint32_t length = self->sides[0].count + self->sides[1].count;
    if (length >= self->shortest && length / 2 <= self->shortest) return;
    self->shortest = length;
    self->shrank_at = clock;
}

static void give_turn(queue *self, int32_t side, double clock) {
    self->side_with_turn = side;
    self->turn_began = self->flowed_at = clock;
}

/* Small streams form lanes, and in a gate that is too narrow for those, the members take turns one by one. */
static void regulate(queue *self, double clock) {
    const gate_side *sides = self->sides;
    for (int side = 0; side < 2; side++) self->approaches[side] = vec2_unit(sides[side].approach);
    bool has_both = sides[0].count > 0 && sides[1].count > 0;
    if (!has_both || self->width < PASSING_ROOM * (sides[0].width / sides[0].count + sides[1].width / sides[1].count)) {
        give_turn(self, -1, clock);
        return;
    }
    int32_t side = self->side_with_turn;
    uint32_t near = side < 0 ? sides[0].near + sides[1].near : sides[side].near;
    uint32_t flowing = side < 0 ? sides[0].flowing + sides[1].flowing : sides[side].flowing;
    if (flowing >= FLOWING_SHARE * near) self->flowed_at = clock;
    if (side < 0 &&
        (NG_MIN(sides[0].load, sides[1].load) > LEAST_LOAD_FOR_TURNS || clock - self->flowed_at > LONGEST_JAM_AT_GATE))
        give_turn(self, sides[1].near > sides[0].near, clock);
    else if (side >= 0 &&
             (clock - self->turn_began > LONGEST_TURN_AT_GATE || clock - self->flowed_at > LONGEST_TURN_IN_VAIN))
        give_turn(self, 1 - side, clock);
    if (self->side_with_turn >= 0) self->onward = vec2_unit(sides[self->side_with_turn].onward);
}

static void heed_queue(ng_crowd *crowd, const waiter *each) {
    member *own = &crowd->members.items[each->number];
    const queue *joined = each->place.queue;
    bool is_in_passage = own->passage.count > 0 && own->passage.distance == 0 && own->turn.is_granted;
    bool is_from_left = each->place.is_from_left;
    bool is_one_way = joined->side_with_turn == is_from_left || joined->sides[!is_from_left].count == 0;
    own->queueing.number = (uint32_t)(joined - crowd->queues.items);
    own->queueing.is_in_one = true;
    own->queueing.is_from_left = is_from_left;
    own->queueing.spreads = is_one_way && joined->sides[is_from_left].load > LEAST_LOAD_TO_SPREAD &&
                            joined->width > 2 * FILE_WIDTH * crowd->discs.items[each->number].radius;
    own->queueing.waits_for_turn =
        joined->side_with_turn == !is_from_left && !is_in_passage && !own->progress.is_blocked;
    if (!own->queueing.waits_for_turn) return;
    own->turn.asked_at = joined->turn_began;
    walker_tell_crowd(walker_at(crowd, each->number));
}

/* One at the back of a long queue gets no nearer for minutes, but is not blocked while the queue shrinks. */
static void note_shrinking(progress *own, double wait) {
    if (wait > own->least_wait - LEAST_SHRINKING) return;
    if (own->least_wait < DBL_MAX) *own = (progress){.least_left = own->least_left, .crowding = UINT32_MAX};
    own->least_wait = wait;
}

static void list_queuers(ng_crowd *crowd) {
    for (uint32_t n = 0; n < slot_count(crowd); n++) {
        if (crowd->snapshots.items[n].has_stopped || !is_under_way(crowd, n)) continue;
        const ng_walker *walker = walker_at(crowd, n);
        queue_place place = ng_place_in_queue(crowd, walker, &walker->route, NULL);
        if (!place.queue) continue;
        ng_join_queue(crowd, n, place, 1);
        count_on_side(crowd, n, place);
        if (is_held_up(crowd, n) || crowd->members.items[n].detour.closed_count > 0)
            place.queue->held_at = crowd->clock;
        crowd->waiters.items[crowd->waiters.count++] = (waiter){.number = n, .place = place};
    }
}

bool ng_review_queues(ng_crowd *crowd) {
    crowd->waiters.count = 0;
    for (uint32_t n = 0; crowd->queues.count > 0 && n < slot_count(crowd); n++) {
        queueing *own = &crowd->members.items[n].queueing;
        own->is_in_one = own->waits_for_turn = own->spreads = false;
    }
    forget_idle_queues(crowd);
    if (!probe_for_gates(crowd)) return false;
    if (crowd->queues.count > 0) list_queuers(crowd);
    for (size_t n = 0; n < crowd->queues.count; n++) {
        note_length(&crowd->queues.items[n], crowd->clock);
        regulate(&crowd->queues.items[n], crowd->clock);
    }

    size_t kept = 0;
    for (size_t n = 0; n < crowd->waiters.count; n++) {
        waiter each = crowd->waiters.items[n];
        note_shrinking(&crowd->members.items[each.number].progress, load_ahead(each.place));
        heed_queue(crowd, &each);
        if (crowd->clock < crowd->members.items[each.number].detour.not_before) continue;
        double wait = ng_wait_in_queue(crowd, each.number, each.place);
        each.promise = promise_of(crowd, &each, wait);
        if (wait > LEAST_GAIN_OF_DETOUR) crowd->waiters.items[kept++] = each;
    }
    crowd->waiters.count = kept;
    return true;
}

bool ng_is_near_gate(const ng_crowd *crowd, const member *own, const ng_walker *walker) {
    const queue *joined = &crowd->queues.items[own->queueing.number];
    return vec2_distance(from_above(walker->position), gate_middle(&joined->gate)) <
           joined->width + WAITING_DISTANCE * body_radius_of(walker);
}

vec2 ng_way_clear_of_gate(const onlooker *viewer) {
    const queue *joined = &viewer->crowd->queues.items[viewer->own->queueing.number];
    const ng_walker *walker = viewer->walker;
    double radius = viewer->body->radius;
    vec2 offset = vec2_sub(viewer->body->place, gate_middle(&joined->gate));
    double aside = vec2_cross(joined->onward, offset);
    double back = vec2_dot(offset, joined->onward);
    double needed = joined->width / 2 + radius - fabs(aside);
    if (needed <= 0) return (vec2){0, 0};
    vec2 outwards = vec2_scale(left_of(joined->onward), copysign(1, aside));
    if (ng_has_room(walker->grid, walker->position, outwards, needed))
        return vec2_scale(outwards, NG_MIN(needed / radius + 0.25, 1));
    return back < joined->width + WAITING_DISTANCE * radius ? joined->onward : (vec2){0, 0};
}

static vec2 beyond_gate(const gate *across, double aside, bool is_from_left, double distance) {
    vec2 along = vec2_unit(vec2_sub(across->ends[1], across->ends[0]));
    return vec2_along(vec2_along(gate_middle(across), along, aside), left_of(along),
                      is_from_left ? -distance : distance);
}

vec2 ng_aim_in_gate(const ng_crowd *crowd, member *own, const ng_walker *walker, bool glances, vec2 aim) {
    const queue *joined = &crowd->queues.items[own->queueing.number];
    const gate *across = &joined->gate;
    vec2 place = from_above(walker->position);
    double radius = body_radius_of(walker);
    if (is_left_of_gate(across, place) != own->queueing.is_from_left ||
        vec2_distance(place, gate_middle(across)) > QUEUE_LOOKAHEAD * radius + joined->width)
        return aim;
    double most = NG_MAX(joined->width / 2 - 2 * radius, 0);
    /* As far to one side as it is in the queue, so a queue that comes at a slant uses the whole width too. */
    vec2 sideways = left_of(joined->approaches[own->queueing.is_from_left]);
    double aside = vec2_dot(vec2_sub(place, gate_middle(across)), sideways) * (own->queueing.is_from_left ? -1 : 1);
    vec2 spot = beyond_gate(across, ng_clamp(aside, -most, most), own->queueing.is_from_left, radius);
    if (glances) {
        ng_vec3 point = point_towards(walker->grid, walker->position, spot);
        own->queueing.sees_gate = is_on_storey_of_gate(across, point.y) && walker_can_see(walker, point);
    }
    return own->queueing.sees_gate ? spot : aim;
}

bool ng_aim_from_mouth_of_gate(const ng_crowd *crowd, const member *own, const ng_walker *walker, vec2 *aim) {
    const queue *joined = &crowd->queues.items[own->queueing.number];
    const gate *across = &joined->gate;
    double radius = body_radius_of(walker);
    if (across->link != 0 || joined->width > 2 * FILE_WIDTH * radius || own->detour.backs_out) return false;
    if (!own->touches_others || walker->stalled_for > LONGEST_WEDGED) return false;
    vec2 along = vec2_unit(vec2_sub(across->ends[1], across->ends[0]));
    vec2 offset = vec2_sub(from_above(walker->position), gate_middle(across));
    *aim = beyond_gate(across, 0, own->queueing.is_from_left, radius);
    return fabs(vec2_dot(offset, along)) < joined->width / 2 &&
           fabs(vec2_cross(offset, along)) < MOUTH_OF_GATE * radius &&
           is_left_of_gate(across, from_above(walker->position)) == own->queueing.is_from_left &&
           is_on_storey_of_gate(across, walker->position.y);
}
