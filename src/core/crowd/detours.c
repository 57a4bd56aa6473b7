#include "core/crowd/detours.h"

#include "core/crowd/moving.h"
#include "core/crowd/observing.h"
#include "core/crowd/plugs.h"
#include "core/crowd/queues.h"
#include "core/plan/planner.h"

enum { MOST_POLYGONS = 1500, WORK_OF_DETOUR = 300, MOST_REFUSALS = 2 };

/* A detour that is being tried. Its route is the walker's candidate. */
typedef struct trial {
    ng_crowd *crowd;
    uint32_t number;
    ng_walker *walker;
    member *own;
    closed_gates closed;
    uint32_t closed_count;
    bool is_found;
} trial;

/* Of the gates that are closed to it already, those with a plug stay so. */
static trial begin_trial(ng_crowd *crowd, uint32_t number, bool keeps_queues) {
    if (crowd->coasts.items[number].is_on) ng_stop_coasting(crowd, number);
    trial self = {
        .crowd = crowd, .number = number, .walker = walker_at(crowd, number), .own = &crowd->members.items[number]};
    for (uint32_t n = 0; n < self.own->detour.closed_count; n++) {
        if (!keeps_queues && self.own->closed.causes[n].plug == NOBODY) continue;
        self.closed.items[self.closed_count] = self.own->closed.items[n];
        self.closed.causes[self.closed_count++] = self.own->closed.causes[n];
    }
    return self;
}

/* The oldest makes room. */
static void close_gate(trial *self, gate closed, closure_cause cause) {
    if (self->closed_count == MOST_CLOSED_GATES) {
        self->closed_count--;
        memmove(self->closed.items, self->closed.items + 1, self->closed_count * sizeof(gate));
        memmove(self->closed.causes, self->closed.causes + 1, self->closed_count * sizeof(closure_cause));
    }
    self->closed.items[self->closed_count] = closed;
    self->closed.causes[self->closed_count++] = cause;
}

/* The point of a route after the last closed gate that it passes; 0 if it passes none. */
static size_t point_past_gates(const trial *self, const walked_route *way) {
    size_t last = 0;
    for (uint32_t n = 0; n < self->closed_count; n++) {
        size_t after;
        if (isfinite(ng_distance_to_gate(way, self->walker->position, &self->closed.items[n], &after)))
            last = NG_MAX(last, after);
    }
    return last;
}

static size_t point_to_rejoin(const trial *self) {
    const walked_route *way = &self->walker->route;
    const ng_vec3 *points = way->plan.points.items;
    size_t first = NG_MAX(point_past_gates(self, way), way->next);
    size_t n = first;
    while (n + 1 < way->plan.points.count &&
           distance_from_above(points[first], points[n]) < REJOINING * body_radius_of(self->walker))
        n++;
    return n;
}

static ng_options options_of_detour(const ng_walker *walker) {
    ng_options options;
    ng_options_init(&options, sizeof options);
    options.algorithm = NG_ALGORITHM_NAVMESH;
    options.smooth = NG_SMOOTH_LINE;
    options.max_expansions = MOST_POLYGONS;
    options.avoid = walker->options.avoid;
    memcpy(options.costs, walker->options.costs, sizeof options.costs);
    return options;
}

static ng_status search_round(trial *self, ng_error *error) {
    ng_walker *walker = self->walker;
    crowd_planner *planning = &self->crowd->planner;
    walked_route *made = &walker->candidate;
    size_t rejoin = point_to_rejoin(self);
    planning->work += WORK_OF_DETOUR;
    NG_TRY(ng_begin_candidate(walker, planning->detour_search, &self->is_found, error));
    self->is_found = self->is_found && made->way_out_end == 0;
    if (!self->is_found) return NG_OK;
    const lattice *layout = grid_lattice(walker->grid);
    const ng_vec3 ends[] = {lattice_point_in_world(layout, route_end(&made->plan)),
                            lattice_point_in_world(layout, walker->route.plan.points.items[rejoin])};
    ng_options options = options_of_detour(walker);
    answer *found;
    NG_TRY(ng_plan_detour(planning->detour_search, walker->grid, ends, &options,
                          (gate_list){self->closed.items, self->closed_count}, &found, error));
    planning->work += found->info.expanded * work_per_expansion(planning->detour_search);
    self->is_found = found->route.outcome == NG_FOUND;
    if (!self->is_found) return NG_OK;
    if (!ng_route_join(&made->plan, &walker->allocator, found) ||
        !ng_route_append(&made->plan, &walker->allocator, &walker->route.plan, rejoin) ||
        !ng_reserve_events(walker, &made->plan))
        return NG_OUT_OF_MEMORY(error);
    made->ends_short = walker->route.ends_short;
    made->lags = walker->route.lags;
    ng_route_measure(made);
    self->is_found = point_past_gates(self, made) == 0 && !route_is_over(made);
    return NG_OK;
}

static void take_candidate(const trial *self) {
    ng_walker *walker = self->walker;
    member *own = self->own;
    ng_vec3 planned_goal = walker->planned_goal;
    walker->needs_route = true;
    ng_walker_weigh_candidate(walker);
    walker->planned_goal = planned_goal;
    own->closed = self->closed;
    own->detour.closed_count = self->closed_count;
    own->detour.suspect = NOBODY;
    own->awaits_blockage = own->is_queued = false;
    own->progress = fresh_progress();
    own->passage.count = 0;
    own->queueing = (queueing){0};
    own->turn = (turn){.asked_at = self->crowd->clock};
    own->yields_to = NOBODY;
    member_begin_route(own, walker);
    ng_take_snapshot(self->crowd, self->number);
}

static bool may_change_route(const ng_crowd *crowd, uint32_t number) {
    const ng_walker *walker = walker_at(crowd, number);
    return walker && !role_is_immovable(crowd->snapshots.items[number].role) && walker_has_leg(walker) &&
           walker->goal_state == GOAL_PURSUED && walker->reason < PLAN_AFRESH && !walker->is_blocked_ahead &&
           !route_is_leading_out(&walker->route) && !crowd->members.items[number].detour.backs_out;
}

static double seconds_further(const ng_walker *walker) {
    area_filter filter = walker_filter(walker);
    return (ng_route_cost(&walker->candidate, walker->grid, filter) -
            ng_route_cost(&walker->route, walker->grid, filter)) /
           (walker->speed * walker_cells_per_unit(walker));
}

/* If the way round has a long queue too, it looks for a way round both. */
static ng_status try_other_gates(trial *self, const waiter *asking, queue_place *joined, ng_error *error) {
    ng_walker *walker = self->walker;
    double wait = ng_wait_in_queue(self->crowd, self->number, asking->place);
    double share = self->own->detour.closed_count > 0 ? SHARE_GAINED_AGAIN : SHARE_GAINED;
    double affordable = wait * (1 - share) - LEAST_GAIN_OF_DETOUR;
    *joined = asking->place;
    for (int n = 0; n < MOST_CLOSED_GATES; n++) {
        close_gate(self, joined->queue->gate, (closure_cause){.plug = NOBODY});
        NG_TRY(search_round(self, error));
        double further = self->is_found ? seconds_further(walker) : INFINITY;
        self->is_found = false;
        if (further > affordable) return NG_OK;
        *joined = ng_place_in_queue(self->crowd, walker, &walker->candidate, &walker->route);
        self->is_found = further + ng_wait_of_newcomer(*joined) <= affordable;
        if (self->is_found) return NG_OK;
    }
    return NG_OK;
}

static ng_status leave_queue(ng_crowd *crowd, const waiter *asking, ng_error *error) {
    trial self = begin_trial(crowd, asking->number, false);
    ng_walker *walker = self.walker;
    queue_place joined;
    NG_TRY(try_other_gates(&self, asking, &joined, error));
    self.own->detour.not_before = crowd->clock + (self.is_found ? DETOUR_COMMITMENT : DETOUR_INTERVAL);
    asking->place.queue->refusals += !self.is_found;
    if (!self.is_found) return NG_OK;
    if (!joined.queue) {
        if (!ng_open_queue(crowd, walker, &walker->candidate, &walker->route, INFINITY)) return NG_OUT_OF_MEMORY(error);
        joined = ng_place_in_queue(crowd, walker, &walker->candidate, &walker->route);
    }
    if (joined.queue) asking->place.queue->way_round = gate_middle(&joined.queue->gate);
    ng_join_queue(crowd, asking->number, asking->place, -1);
    ng_join_queue(crowd, asking->number, joined, 1);
    take_candidate(&self);
    return NG_OK;
}

/* Sends one who plugs a dead end out of it, past the asker, who is then the nearer to its mouth. */
static ng_status call_out(ng_crowd *crowd, uint32_t asker, uint32_t number, ng_error *error) {
    trial self = begin_trial(crowd, number, true);
    ng_walker *walker = self.walker;
    walked_route *made = &walker->candidate;
    const gate *across = &crowd->members.items[asker].closed.suspected;
    vec2 way = vec2_unit(left_of(vec2_sub(across->ends[1], across->ends[0])));
    bool is_pursued;
    NG_TRY(ng_begin_candidate(walker, crowd->planner.detour_search, &is_pursued, error));
    if (made->plan.points.count > 1) return NG_OK;
    if (!ng_find_way_out_of_lane(walker, vec2_scale(way, -1), crowd->discs.items[asker].radius, &made->plan.points,
                                 &self.is_found))
        return NG_OUT_OF_MEMORY(error);
    crowd->planner.work += WORK_OF_DETOUR * made->plan.points.count / 4;
    if (!self.is_found) return NG_OK;
    if (walker->goal_state == GOAL_REACHED) walker->goal_state = GOAL_PURSUED;
    made->plan.outcome = NG_FOUND;
    made->lags = true;
    ng_route_measure(made);
    self.own->detour.backs_out = true;
    self.own->home.is_returning = false;
    take_candidate(&self);
    crowd->members.items[asker].home.retries++;
    crowd->members.items[asker].progress = fresh_progress();
    return NG_OK;
}

static bool may_be_called_out(const ng_crowd *crowd, uint32_t number) {
    const member *own = &crowd->members.items[number];
    return walker_at(crowd, number) && !role_is_immovable(crowd->snapshots.items[number].role) &&
           !own->detour.backs_out && walker_at(crowd, number)->reason == NO_PLAN &&
           crowd->clock >= own->detour.committed_until;
}

static ng_status go_round_plug(ng_crowd *crowd, uint32_t number, ng_error *error) {
    trial self = begin_trial(crowd, number, true);
    uint32_t plug = self.own->detour.suspect;
    bool can_move = crowd->snapshots.items[plug].role != ROLE_FIXED;
    if (!walker_at(crowd, plug) || (can_move && !may_be_called_out(crowd, plug))) return NG_OK;
    close_gate(&self, self.own->closed.suspected,
               (closure_cause){plug, !can_move,
                               can_move ? crowd->snapshots.items[plug].goal : crowd->discs.items[plug].place});
    NG_TRY(search_round(&self, error));
    if (self.is_found && (!can_move || seconds_further(self.walker) < LONGEST_WAY_ROUND_LANE)) {
        take_candidate(&self);
        self.own->detour.committed_until = crowd->clock + DETOUR_INTERVAL;
        return NG_OK;
    }
    self.own->detour.plug_not_before = crowd->clock + DETOUR_INTERVAL / 2;
    return can_move ? call_out(crowd, number, plug, error) : NG_OK;
}

static bool has_queue_at(const ng_crowd *crowd, const gate *closed) {
    for (size_t n = 0; n < crowd->queues.count; n++) {
        const gate *each = &crowd->queues.items[n].gate;
        if (vec2_equal(each->ends[0], closed->ends[0]) && vec2_equal(each->ends[1], closed->ends[1])) return true;
    }
    return false;
}

static bool is_still_plugged(const ng_crowd *crowd, const closure_cause *closed) {
    if (!walker_at(crowd, closed->plug)) return false;
    /* One who is to stay in a lane may still be on its way along that. */
    if (!closed->is_post) return vec2_equal(crowd->snapshots.items[closed->plug].goal, closed->place);
    const disc *body = &crowd->discs.items[closed->plug];
    return (body->flags & DISC_FIXED) && vec2_distance(body->place, closed->place) < body->radius / 2;
}

/* One whose plug has gone looks for a shorter way. One whose queue has gone keeps its way, as that is about as good. */
static void open_gates(ng_crowd *crowd, uint32_t number) {
    member *own = &crowd->members.items[number];
    ng_walker *walker = walker_at(crowd, number);
    uint32_t kept = 0;
    for (uint32_t n = 0; walker->goal_state == GOAL_PURSUED && n < own->detour.closed_count; n++) {
        const gate *closed = &own->closed.items[n];
        closure_cause cause = own->closed.causes[n];
        /* The queue that it meant to leave has carried it through, so its way now leads back. */
        bool is_through =
            cause.plug == NOBODY && walker_has_leg(walker) && route_passes(&walker->route, walker, closed);
        bool is_closed =
            cause.plug == NOBODY ? !is_through && has_queue_at(crowd, closed) : is_still_plugged(crowd, &cause);
        if (is_through || (!is_closed && cause.plug != NOBODY)) {
            walker->reason = NG_MAX(walker->reason, PLAN_TO_COMPARE);
            walker_tell_crowd(walker);
        }
        own->closed.items[kept] = *closed;
        own->closed.causes[kept] = cause;
        kept += is_closed;
    }
    own->detour.closed_count = kept;
}

static bool waiter_precedes(const void *a, const void *b) {
    const waiter *first = a;
    const waiter *second = b;
    return first->promise != second->promise ? first->promise > second->promise : first->number < second->number;
}

static bool has_budget(const ng_crowd *crowd) {
    return crowd->planner.work <= crowd->planner.budget / 2;
}

ng_status ng_choose_detours(ng_crowd *crowd, ng_error *error) {
    /* Half way between two reviews of arrivals. */
    if (!is_due(crowd, REVIEW_INTERVAL, REVIEW_INTERVAL / 2)) return NG_OK;
    for (uint32_t n = 0; n < slot_count(crowd); n++) {
        if (!(crowd->discs.items[n].flags & DISC_DETOURS)) continue;
        open_gates(crowd, n);
        const detour *own = &crowd->members.items[n].detour;
        if (own->suspect != NOBODY && own->plug_not_before <= crowd->clock && has_budget(crowd) &&
            may_change_route(crowd, n))
            NG_TRY(go_round_plug(crowd, n, error));
    }
    if (!ng_review_queues(crowd)) return NG_OUT_OF_MEMORY(error);
    NG_SORT(crowd->waiters, waiter_precedes);
    for (size_t n = 0; n < crowd->waiters.count && has_budget(crowd); n++) {
        const waiter *each = &crowd->waiters.items[n];
        /* Each detour is a fresh start, so one who cannot move at all would never count as blocked. */
        bool is_wedged = crowd->snapshots.items[each->number].stalled_for > 2 * DETOUR_COMMITMENT;
        if (each->place.queue->refusals < MOST_REFUSALS && !is_wedged && may_change_route(crowd, each->number))
            NG_TRY(leave_queue(crowd, each, error));
    }
    return NG_OK;
}

ng_status ng_keep_to_detours(ng_crowd *crowd, ng_error *error) {
    for (size_t n = 0; n < crowd->unplanned.count; n++) {
        uint32_t number = crowd->unplanned.items[n];
        if (crowd->members.items[number].detour.closed_count == 0 || !may_change_route(crowd, number)) continue;
        trial self = begin_trial(crowd, number, true);
        if (point_past_gates(&self, &self.walker->route) == 0) continue;
        NG_TRY(search_round(&self, error));
        if (self.is_found)
            take_candidate(&self);
        else
            self.own->detour.closed_count = 0;
    }
    return NG_OK;
}
