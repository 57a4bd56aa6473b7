#include "core/crowd/traffic.h"

#include "core/queries/contact/room.h"

bool ng_add_mover(ng_crowd *crowd, ng_obstacle_id id, size_t *hint) {
    /* A game moves its solids in the same order in each frame. */
    for (size_t n = 0; n < crowd->movers.count; n++, ++*hint) {
        if (crowd->movers.items[*hint % crowd->movers.count].id == id) return true;
    }
    return NG_APPEND(&crowd->allocator, crowd->movers, (moving_solid){.id = id, .seen_at = -1});
}

static double reach_along(const solid *shape, vec2 way) {
    double reach = shape->radius;
    for (int axis = 0; axis < 3; axis++)
        reach += fabs(vec2_dot(from_above(shape->axes[axis]), way)) * shape->half[axis];
    return reach;
}

static void note_place(moving_solid *self, vec2 place, double clock) {
    if (self->seen_at >= 0 && clock > self->seen_at) {
        vec2 velocity = vec2_scale(vec2_sub(place, self->place), 1 / (clock - self->seen_at));
        self->is_steady = vec2_distance(velocity, self->velocity) < STEADINESS * vec2_length(velocity);
        self->velocity = velocity;
    }
    self->place = place;
    self->seen_at = clock;
}

/* Returns whether it is still worth watching. */
static bool watch(const ng_crowd *crowd, moving_solid *self) {
    const obstacle_slot *slot = ng_obstacles_find(&crowd->world->obstacles, self->id);
    if (!slot) return false;
    solid shape;
    solid_init(&shape, &slot->obstacle, &crowd->world->lattice);
    if (self->seen_at < 0 || !vec2_equal(from_above(shape.center), self->place))
        note_place(self, from_above(shape.center), crowd->clock);
    self->speed = vec2_length(self->velocity);
    self->way = vec2_unit(self->velocity);
    self->half_length = reach_along(&shape, self->way);
    self->half_width = reach_along(&shape, left_of(self->way));
    self->heights = (band){shape.center.y - solid_reach(&shape).y, shape.center.y + solid_reach(&shape).y};
    self->cells = slot->bounds;
    self->layer = slot->obstacle.layer;
    /* One that creeps is as good as a wall. */
    self->is_steady = self->is_steady && 2 * self->half_length < LONGEST_PASSING * self->speed;
    return crowd->clock - self->seen_at <= LONGEST_MOVER_PAUSE;
}

bool ng_watch_traffic(ng_crowd *crowd) {
    const solid_move_log *log = &crowd->world->solid_moves;
    size_t hint = 0;
    for (uint64_t n = first_unseen_move(crowd); n < log->count; n++) {
        if (!ng_add_mover(crowd, log->ids[n % REMEMBERED_SOLID_MOVES], &hint)) return false;
    }
    crowd->moves_seen = log->count;
    crowd->has_traffic = false;
    size_t kept = 0;
    for (size_t n = 0; n < crowd->movers.count; n++) {
        moving_solid each = crowd->movers.items[n];
        if (!watch(crowd, &each)) continue;
        crowd->has_traffic = crowd->has_traffic || each.is_steady;
        crowd->movers.items[kept++] = each;
    }
    crowd->movers.count = kept;
    return true;
}

static bool is_in_way_of_body(const moving_solid *self, const ng_walker *walker) {
    const probe *body = &walker->grid->probe;
    band heights = {walker->position.y + body->heights.low, walker->position.y + body->heights.high};
    if (grid_is_on_ground(walker->grid))
        heights = (band){walker->position.y + body->limits.step, walker->position.y + body->limits.height};
    return (body->unwalkable >> self->layer & 1) && self->heights.low < heights.high &&
           heights.low < self->heights.high;
}

/* Where a member is, and how it means to move, as a mover sees it. Its lane is the strip that it sweeps. */
typedef struct lane_view {
    vec2 outwards;      /* From the middle of the lane towards the member. */
    double outside;     /* How far it is from the lane; negative in that. */
    double width;       /* Of the lane. */
    double inwards;     /* Its pace towards the middle. */
    double front, rear; /* Seconds until each is level with it. */
} lane_view;

/* It goes on across if there is time, and otherwise out on the side that has room. */
static vec2 leave_lane(const onlooker *viewer, const lane_view *lane, vec2 wanted) {
    double pace = viewer->shown->pace;
    double across = lane->inwards > 0 ? lane->width + lane->outside : -lane->outside;
    if (across <= fabs(lane->inwards) * (lane->front - TRAFFIC_MARGIN)) return wanted;
    if (lane->front > lane->width / pace + 2 * TRAFFIC_MARGIN) return wanted;
    const ng_walker *walker = viewer->walker;
    vec2 inwards = vec2_scale(lane->outwards, -1);
    if (ng_has_room(walker->grid, walker->position, lane->outwards, -lane->outside))
        return vec2_scale(lane->outwards, NG_MIN(pace, (viewer->body->radius / 4 - lane->outside) / STEPPING_TIME));
    bool has_other_side = ng_has_room(walker->grid, walker->position, inwards, lane->width + lane->outside);
    return has_other_side ? vec2_scale(inwards, pace) : wanted;
}

/* It slows so as to get to the lane as the mover has passed, unless it would be across before. */
static vec2 wait_beside_lane(const lane_view *lane, vec2 wanted) {
    if (lane->inwards <= 0 || lane->outside + lane->width < lane->inwards * (lane->front - 2 * TRAFFIC_MARGIN))
        return wanted;
    double most = lane->outside / NG_MIN(lane->rear, TRAFFIC_BRAKING_TIME);
    return lane->inwards <= most ? wanted : vec2_along(wanted, lane->outwards, lane->inwards - most);
}

static vec2 keep_clear_of(const moving_solid *self, const onlooker *viewer, vec2 wanted) {
    vec2 offset = vec2_sub(viewer->body->place, self->place);
    double room = TRAFFIC_CLEARANCE * viewer->body->radius;
    double ahead = vec2_dot(offset, self->way);
    double aside = vec2_cross(self->way, offset);
    double closing = self->speed - vec2_dot(wanted, self->way);
    if (closing <= 0 || ahead < -self->half_length - room || ahead > self->half_length + TRAFFIC_HORIZON * closing ||
        fabs(aside) > self->half_width + room + TRAFFIC_BRAKING_TIME * viewer->shown->pace ||
        !is_in_way_of_body(self, viewer->walker))
        return wanted;
    lane_view lane = {.outwards = vec2_scale(left_of(self->way), aside < 0 ? -1 : 1),
                      .outside = fabs(aside) - self->half_width - room,
                      .width = 2 * (self->half_width + room),
                      .front = (ahead - self->half_length - room) / closing,
                      .rear = (ahead + self->half_length + room) / closing + TOUCH};
    lane.inwards = -vec2_dot(wanted, lane.outwards);
    if (lane.outside >= 0) return wait_beside_lane(&lane, wanted);
    bool is_clear_behind = ahead < -self->half_length;
    return is_clear_behind ? wanted : leave_lane(viewer, &lane, wanted);
}

vec2 ng_keep_clear_of_traffic(const onlooker *viewer, vec2 wanted) {
    const ng_crowd *crowd = viewer->crowd;
    for (size_t n = 0; n < crowd->movers.count; n++) {
        if (crowd->movers.items[n].is_steady) wanted = keep_clear_of(&crowd->movers.items[n], viewer, wanted);
    }
    return wanted;
}

static bool has_traffic_at(const ng_crowd *crowd, cell_bounds cells) {
    for (size_t n = 0; n < crowd->movers.count; n++) {
        const moving_solid *each = &crowd->movers.items[n];
        if (each->is_steady && bounds_overlap(each->cells, cells)) return true;
    }
    return false;
}

/* Returns whether the change blocks its route for good, as far as it can tell. */
static bool heed_change(const ng_crowd *crowd, member *who, const ng_walker *walker, const change *news) {
    blockage *own = &who->blockage;
    bool is_awaited = who->awaits_blockage && bounds_overlap(news->cells, own->cells);
    bool only_opens = (news->kinds & NG_CHANGE_OPENED) && !(news->kinds & NG_CHANGE_CLOSED);
    bool is_blocked = (news->kinds & (NG_CHANGE_CLOSED | NG_CHANGE_SHAPE)) &&
                      !(is_awaited && own->is_door && only_opens) &&
                      ng_route_is_blocked_near(&walker->route, walker->grid, news->cells);
    if (is_awaited && !is_blocked) who->awaits_blockage = false;
    if (!is_blocked) return false;
    bool is_door = own->patience > 0 && bounds_overlap(news->cells, own->door);
    if (!is_door && !has_traffic_at(crowd, news->cells)) return true;
    if (!who->awaits_blockage) own->since = crowd->clock;
    who->awaits_blockage = true;
    own->is_door = is_door;
    own->cells = news->cells;
    return false;
}

void ng_await_blockage(const ng_crowd *crowd, member *own, ng_walker *walker) {
    blockage *self = &own->blockage;
    if (!walker_has_leg(walker)) own->awaits_blockage = false;
    if (walker_has_leg(walker) && walker_has_missed_edits(walker) && (crowd->has_traffic || self->patience > 0)) {
        bool is_blocked = walker->is_blocked_ahead;
        change_iterator news = ng_changes_since(&walker->grid->changes, walker->noticed);
        for (const change *next; (next = ng_next_change(&news));)
            is_blocked = heed_change(crowd, own, walker, next) || is_blocked;
        ng_walker_notice_edits(walker);
        walker->is_blocked_ahead = is_blocked;
    }
    if (!own->awaits_blockage) return;
    double patience = self->is_door ? self->patience : has_traffic_at(crowd, self->cells) ? LONGEST_PASSING : 0;
    own->awaits_blockage = crowd->clock - self->since < patience;
    if (own->awaits_blockage) return;
    walker->is_blocked_ahead = true;
    walker->until_replan = 0;
}

void ng_remember_door(member *own, const ng_walker *walker, change_cursor looked) {
    blockage *self = &own->blockage;
    change_iterator news = ng_changes_since(&walker->grid->changes, looked);
    for (const change *next; !news.missed_some && (next = ng_next_change(&news));) {
        if (!(next->kinds & NG_CHANGE_OPENED) || !ng_route_passes_near(&walker->route, next->cells)) continue;
        bool is_known = self->patience > 0 && bounds_overlap(self->door, next->cells);
        self->patience = is_known ? NG_MIN(2 * self->patience, LONGEST_DOOR_WAIT) : FIRST_DOOR_WAIT;
        self->door = next->cells;
        return;
    }
}

bool ng_halts_at_blockage(const member *own, const ng_walker *walker) {
    if (!own->blockage.is_door) return false;
    double speed = vec3_distance(walker->velocity, (ng_vec3){0, 0, 0});
    double braking = speed * speed / (2 * walker->acceleration * walker_cells_per_unit(walker));
    return ng_route_is_blocked_within(&walker->route, walker->grid, DOOR_DISTANCE * body_radius_of(walker) + braking);
}
