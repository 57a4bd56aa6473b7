#include "core/crowd/planning.h"

#include "core/crowd/observing.h"
#include "core/crowd/route_sharing.h"
#include "core/crowd/stopping.h"
#include "core/crowd/traffic.h"
#include "core/plan/planner.h"
#include "core/plan/route.h"
#include "core/queries/ends.h"
#include "core/search/query.h"
#include "core/search/search.h"
#include "core/walk/goals.h"
#include "core/walk/replanning.h"
#include "core/walk/walker.h"

/* What a member's options come to in a crowd. */
static ng_options options_in_crowd(const ng_options *options, const ng_grid *grid) {
    ng_options own = *options;
    own.smooth = NG_SMOOTH_LINE;
    own.flags &= NG_OPTION_PARTIAL;
    if (own.algorithm == NG_ALGORITHM_DSTAR || ng_options_check(&own, grid, NULL) != NG_OK)
        own.algorithm = NG_ALGORITHM_AUTO;
    /* A body cannot slip between two cells that touch at a corner. */
    if (own.diagonals != NG_DIAGONALS_NONE) own.diagonals = NG_DIAGONALS_STRICT;
    if (own.algorithm != NG_ALGORITHM_AUTO || !crowd_prefers_navmesh(grid)) return own;
    own.algorithm = NG_ALGORITHM_NAVMESH;
    if (ng_options_check(&own, grid, NULL) != NG_OK) own.algorithm = NG_ALGORITHM_AUTO;
    return own;
}

ng_status ng_begin_pending(crowd_planner *self, ng_error *error) {
    pending_search *asked = &self->pending;
    ng_options options = options_in_crowd(&asked->options, asked->grid);
    asked->cursor = asked->grid->changes.now;
    asked->done = 0;
    if (asked->kind == PENDING_SEARCH)
        return ng_search_begin(self->search, asked->grid, asked->from, asked->goal, &options, error);
    return ng_field_begin(&self->field, asked->grid, asked->goal, &options) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

ng_status ng_advance_pending(crowd_planner *self, uint64_t cells, bool *is_done, ng_error *error) {
    pending_search *asked = &self->pending;
    if (asked->kind == PENDING_SEARCH) {
        uint32_t stage;
        NG_TRY(ng_search_step(self->search, cells, &stage, error));
        asked->done = ng_search_expanded(self->search);
        *is_done = stage == NG_SEARCH_DONE;
        return NG_OK;
    }
    uint64_t left = cells;
    if (!ng_field_advance(self->field, &left)) return NG_OUT_OF_MEMORY(error);
    asked->done += cells - left;
    *is_done = left > 0;
    return NG_OK;
}

static uint64_t work_per_cell(const crowd_planner *self) {
    return self->pending.kind == PENDING_SEARCH ? work_per_expansion(self->search) : 1;
}

/* All that it has cost so far. */
static uint64_t work_of_pending(const crowd_planner *self) {
    return self->pending.done * work_per_cell(self);
}

/* A search of a sparse world goes on unless the edits are in its way. */
static ng_status heed_edits(crowd_planner *self, ng_error *error) {
    pending_search *asked = &self->pending;
    if (!asked->grid->sparse) {
        asked->restarts = NG_MIN(asked->restarts + 1, MOST_RESTARTS);
        return ng_begin_pending(self, error);
    }
    uint64_t done = asked->done;
    bool is_done;
    NG_TRY(ng_advance_pending(self, 0, &is_done, error));
    asked->cursor = asked->grid->changes.now;
    asked->restarts = NG_MIN(asked->restarts + (asked->done < done), MOST_RESTARTS);
    return NG_OK;
}

/* Advances it by what is left of the budget. An edit makes it begin again. It then gets twice as much each time, or a
 * door that never rests would starve it. */
static ng_status work_on_pending(crowd_planner *self, bool *is_done, ng_error *error) {
    pending_search *asked = &self->pending;
    if (bears_on_searches(asked->grid, asked->cursor)) NG_TRY(heed_edits(self, error));
    uint64_t allowance = NG_MIN(self->budget - self->work, UINT32_MAX)
                         << asked->restarts / (asked->grid->sparse ? 4 : 1);
    uint64_t before = work_of_pending(self);
    NG_TRY(ng_advance_pending(self, 1 + (allowance - 1) / work_per_cell(self), is_done, error));
    self->work += work_of_pending(self) - before;
    return NG_OK;
}

/* 0 if there is no walkable cell to set out from. */
static uint32_t region_at(const ng_grid *grid, ng_vec3 point) {
    query_end end = ng_locate_end(grid, point, 0);
    return end.state == END_READY ? region_of_cell(grid, end.cell, NG_DIAGONALS_STRICT) : 0;
}

typedef struct way_on {
    uint32_t region;
    ng_vec3 aim;
} way_on;

static bool is_of_region(const nearest_scan *scan, table_cell cell) {
    const way_on *wanted = scan->context;
    return region_of_cell(scan->grid, cell, NG_DIAGONALS_STRICT) == wanted->region;
}

static bool is_in_sight(const nearest_scan *scan, table_cell cell) {
    return is_of_region(scan, cell) &&
           grid_line_is_clear(scan->grid, scan->point, entry_of_cell(scan->grid, cell, scan->point),
                              NG_DIAGONALS_STRICT);
}

static bool is_behind(const nearest_scan *scan, table_cell cell) {
    const way_on *wanted = scan->context;
    ng_vec3 center = entry_of_cell(scan->grid, cell, scan->point);
    return is_of_region(scan, cell) && is_on_same_floor(scan->grid, scan->point, center) &&
           vec2_dot(way_from_above(scan->point, center), way_from_above(scan->point, wanted->aim)) < -0.7;
}

/* If it is in one, finds the centre of a cell near by from which it could go on as it meant to. */
/* A body can be pushed where no path leads: into a pocket whose cells are cut off from the rest, though it fits. */
static bool find_way_out_of_pocket(const ng_walker *walker, ng_vec3 *way_out) {
    const ng_grid *grid = walker->grid;
    const walked_route *own = &walker->route;
    /* The far end of a link is in another region by rights. */
    if (route_is_over(own) ? walker->field != NULL : route_link_to(&own->plan, own->next) != NULL) return false;
    way_on wanted = {.aim = route_is_over(own) ? grid_point_of(grid, walker->goal) : next_point(own)};
    wanted.region = region_at(grid, wanted.aim);
    if (wanted.region == 0 || wanted.region == region_at(grid, walker->position)) return false;
    nearest_scan scan = {.grid = grid, .point = walker->position, .accepts = is_in_sight, .context = &wanted};
    double depth = DEEPEST_POCKET * body_radius_of(walker);
    table_cell cell;
    bool is_found = ng_nearest_cell(scan, depth, &cell);
    /* One that has slid in round a bend, and was not shut in by an edit, can slide out the same way. */
    scan.accepts = is_behind;
    if (!is_found && !walker->needs_route && !walker->is_blocked_ahead && !route_is_over(own))
        is_found = ng_nearest_cell(scan, depth, &cell);
    if (is_found) *way_out = entry_of_cell(grid, cell, scan.point);
    return is_found;
}

/* Work: for taking up a member, and for each cell of a path that is traced and pulled taut. */
enum { WORK_OF_MEMBER = 8, WORK_OF_PLAIN_CELL = 1, WORK_OF_COSTLY_CELL = 12, WORK_OF_TARGET = 40 };

static bool has_budget(const ng_crowd *crowd) {
    return crowd->planner.work < crowd->planner.budget;
}

static bool wants_plan(const ng_crowd *crowd, uint32_t number) {
    return crowd->discs.items[number].flags & DISC_WANTS_PLAN;
}

/* One whose place in a formation is built over takes the nearest free spot. */
static void widen_snap(ng_walker *walker) {
    const ng_grid *grid = walker->grid;
    ng_vec3 place = grid_point_of(grid, walker->goal);
    query_end nearest = ng_locate_end(grid, place, INFINITY);
    double snap = (vec3_distance(place, nearest.point) + 4 * body_radius_of(walker)) / walker_cells_per_unit(walker);
    if (!nearest.snapped || snap <= walker->options.snap) return;
    walker->options.snap = snap;
    walker_forget_route(walker);
}

static void conclude_plan(ng_crowd *crowd, uint32_t number) {
    ng_walker *walker = walker_at(crowd, number);
    member *own = &crowd->members.items[number];
    ng_end_candidate(walker);
    uint32_t routes_taken = walker->routes_taken;
    bool is_needed = walker->needs_route;
    bool compares = walker->reason == PLAN_TO_COMPARE;
    bool was_shut_out = !outcome_has_path(walker->route.plan.outcome) && walker->route.plan.points.count > 0;
    change_cursor looked = walker->looked;
    ng_walker_weigh_candidate(walker);
    if (is_needed || (compares && walker->routes_taken != routes_taken)) own->progress = fresh_progress();
    if (walker->routes_taken != routes_taken) {
        own->awaits_blockage = own->detour.backs_out = false;
        own->detour.suspect = NOBODY;
        if (compares || was_shut_out) ng_remember_door(own, walker, looked);
    }
    if (own->formation.is_kept && walker->route.plan.outcome == NG_GOAL_BLOCKED) widen_snap(walker);
    ng_enter_state(walker, ng_member_state(own, walker));
    member_begin_route(own, walker);
    ng_take_snapshot(crowd, number);
}

static bool can_share(const ng_walker *walker) {
    const walked_route *own = &walker->route;
    return !walker->needs_route && !walker->is_blocked_ahead && outcome_has_path(own->plan.outcome) && !own->lags &&
           !route_is_over(own) && !route_is_leading_out(own) && !link_ahead(walker);
}

/* Ends a plan with an answer, and offers the route to others. */
static ng_status adopt_path(ng_crowd *crowd, uint32_t number, answer *found, ng_vec3 goal, ng_error *error) {
    crowd_planner *self = &crowd->planner;
    ng_walker *walker = walker_at(crowd, number);
    const ng_grid *grid = walker->grid;
    if (!ng_add_journey(walker, found, goal)) return NG_OUT_OF_MEMORY(error);
    bool is_costly = has_slow_lines(grid) && found->info.algorithm != NG_ALGORITHM_NAVMESH;
    double cells = found->info.length * walker_cells_per_unit(walker);
    self->work += (uint64_t)cells * (is_costly ? WORK_OF_COSTLY_CELL : WORK_OF_PLAIN_CELL);
    conclude_plan(crowd, number);
    walker->planned_goal = goal;
    walker->has_goal_moved = !vec3_equal(goal, walker->goal);
    self->lender = member_id(&crowd->slots, number);
    self->loans++;
    return NG_OK;
}

/* It borrows the nodes of the search, so none may be under way. */
static ng_status begin_plan(ng_crowd *crowd, uint32_t number, bool *needs_journey, ng_error *error) {
    crowd->planner.work += WORK_OF_MEMBER;
    ng_walker *walker = walker_at(crowd, number);
    ng_vec3 way_out;
    NG_TRY(ng_begin_candidate(walker, crowd->planner.search, needs_journey, error));
    if (walker->goal_state != GOAL_PURSUED || !find_way_out_of_pocket(walker, &way_out)) return NG_OK;
    walked_route *made = &walker->candidate;
    made->plan.points.count = 1;
    made->way_out_end = 0;
    made->is_shut_in = false;
    *needs_journey = true;
    return polyline_add(&made->plan.points, &walker->allocator, way_out) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static ng_status borrow(ng_crowd *crowd, uint32_t number, const ng_walker *lender, ng_error *error) {
    bool needs_journey;
    NG_TRY(begin_plan(crowd, number, &needs_journey, error));
    attempt result =
        needs_journey ? ng_try_lent_journey(walker_at(crowd, number), lender, &crowd->planner.work) : ATTEMPT_WORKED;
    if (result == ATTEMPT_NO_MEMORY) return NG_OUT_OF_MEMORY(error);
    if (result == ATTEMPT_WORKED) conclude_plan(crowd, number);
    if (result == ATTEMPT_FAILED) crowd->members.items[number].refused_at = crowd->planner.loans;
    return NG_OK;
}

/* The offer stands until everyone near has been asked, which may take several steps. */
static ng_status share_route(ng_crowd *crowd, ng_error *error) {
    crowd_planner *self = &crowd->planner;
    uint32_t number = member_number(crowd, self->lender);
    const ng_walker *lender = number == NOBODY ? NULL : walker_at(crowd, number);
    if (lender && can_share(lender)) {
        double distance = ng_sharing_distance(lender);
        disc_iterator near = discs_near(&crowd->table, from_above(lender->position), distance);
        for (const disc *other; (other = next_disc(&near));) {
            if (!wants_plan(crowd, other->number) || !ng_share_goal(crowd, number, other->number) ||
                crowd->members.items[other->number].refused_at == self->loans ||
                vec3_distance(walker_at(crowd, other->number)->position, lender->position) > distance)
                continue;
            if (!has_budget(crowd)) return NG_OK;
            NG_TRY(borrow(crowd, other->number, lender, error));
        }
    }
    self->lender = 0;
    return NG_OK;
}

static bool is_answered_by(const pending_search *asked, const ng_walker *walker) {
    return walker->grid == asked->grid && walker->goal_state == GOAL_PURSUED && !walker->field &&
           ng_are_same_options(&walker->options, &asked->options) &&
           (asked->kind == PENDING_SEARCH ? ng_goal_moves_little(walker, asked->goal)
                                          : vec3_equal(walker->goal, asked->goal));
}

/* Counts no further than `enough`. */
static uint64_t count_waiting_for_goal(ng_crowd *crowd, uint64_t enough) {
    const pending_search *asked = &crowd->planner.pending;
    vec2 goal = lattice_to_cells(&crowd->world->lattice, asked->goal);
    uint64_t count = 0;
    size_t n = 0;
    for (; n < crowd->unplanned.count && count < enough; n++) {
        uint32_t number = crowd->unplanned.items[n];
        count += wants_plan(crowd, number) && walker_at(crowd, number)->reason >= PLAN_AFRESH &&
                 vec2_equal(crowd->snapshots.items[number].goal, goal) &&
                 is_answered_by(asked, walker_at(crowd, number));
    }
    crowd->planner.work += n / 4;
    return count;
}

/* After a search: a flood is worth it if more such searches for the same goal would cost as much. */
static ng_status consider_flood(ng_crowd *crowd, const answer *found, uint64_t work, ng_error *error) {
    crowd_planner *self = &crowd->planner;
    pending_search *asked = &self->pending;
    /* To pull a field's path taut would take longer than another search of the mesh. */
    bool is_plain = found->route.outcome == NG_FOUND && !(found->info.flags & NG_PATH_GOAL_SNAPPED) &&
                    found->info.algorithm != NG_ALGORITHM_NAVMESH;
    uint64_t enough = 2 + (uint64_t)asked->grid->map.walkable_count / (work + 1);
    asked->kind = PENDING_FLOOD;
    asked->restarts = 0;
    if (is_plain && enough < crowd->unplanned.count && count_waiting_for_goal(crowd, enough) == enough) {
        self->searches++;
        return ng_begin_pending(self, error);
    }
    asked->kind = NOTHING_PENDING;
    return NG_OK;
}

/* The asker may have walked on since it asked, or been put elsewhere. */
static ng_status finish_search(ng_crowd *crowd, ng_error *error) {
    crowd_planner *self = &crowd->planner;
    uint32_t number = member_number(crowd, self->pending.asker);
    const ng_walker *walker = walker_at(crowd, number);
    uint64_t work = work_of_pending(self);
    bool needs_journey;
    answer *found;
    NG_TRY(ng_plan_finish(self->search, &found, error));
    NG_TRY(begin_plan(crowd, number, &needs_journey, error));
    ng_vec3 from = grid_point_of(walker->grid, self->pending.from);
    ng_vec3 departure = route_end(&walker->candidate.plan);
    bool has_strayed = distance_from_above(departure, from) > TOUCH && !walker_can_go(walker, departure, from);
    if (!needs_journey || has_strayed) {
        self->pending.kind = NOTHING_PENDING;
        return NG_OK;
    }
    NG_TRY(adopt_path(crowd, number, found, self->pending.goal, error));
    return consider_flood(crowd, found, work, error);
}

/* Its grid may be gone with the last who walked on it, so that is not looked at before someone is found. */
static bool is_pending_wanted(ng_crowd *crowd) {
    const pending_search *asked = &crowd->planner.pending;
    if (asked->kind != PENDING_SEARCH) return count_waiting_for_goal(crowd, 1) > 0;
    uint32_t number = member_number(crowd, asked->asker);
    return number != NOBODY && wants_plan(crowd, number) && is_answered_by(asked, walker_at(crowd, number));
}

static ng_status pursue_pending(ng_crowd *crowd, ng_error *error) {
    pending_search *asked = &crowd->planner.pending;
    bool is_done;
    NG_TRY(work_on_pending(&crowd->planner, &is_done, error));
    if (is_done && asked->kind == PENDING_SEARCH) return finish_search(crowd, error);
    if (is_done) asked->kind = PENDING_FIELD;
    return NG_OK;
}

static ng_status follow_field(ng_crowd *crowd, uint32_t number, const ng_field *field, answer **found,
                              ng_error *error) {
    const ng_walker *walker = walker_at(crowd, number);
    ng_options options;
    ng_options_init(&options, sizeof options);
    options.smooth = NG_SMOOTH_LINE;
    options.snap = walker->options.snap;
    ng_vec3 from = lattice_point_in_world(grid_lattice(walker->grid), route_end(&walker->candidate.plan));
    NG_TRY(ng_plan_along_field(crowd->planner.search, field, from, &options, found, error));
    crowd->planner.work += (*found)->info.expanded;
    return NG_OK;
}

static ng_status begin_search(ng_crowd *crowd, uint32_t number, ng_error *error) {
    const ng_walker *walker = walker_at(crowd, number);
    crowd->planner.searches++;
    crowd->planner.pending =
        (pending_search){.kind = PENDING_SEARCH,
                         .asker = member_id(&crowd->slots, number),
                         .grid = walker->grid,
                         .from = lattice_point_in_world(grid_lattice(walker->grid), route_end(&walker->candidate.plan)),
                         .goal = walker->goal,
                         .options = walker->options};
    NG_TRY(ng_begin_pending(&crowd->planner, error));
    /* Where the loaded tiles end there may be hundreds. */
    if (walker->grid->sparse) crowd->planner.work += WORK_OF_TARGET * crowd->planner.search->query.targets.count;
    return NG_OK;
}

static ng_status serve(ng_crowd *crowd, uint32_t number, ng_error *error) {
    crowd_planner *self = &crowd->planner;
    ng_walker *walker = walker_at(crowd, number);
    bool needs_journey;
    NG_TRY(begin_plan(crowd, number, &needs_journey, error));
    attempt result = needs_journey ? ng_try_straight_journey(walker, &self->work) : ATTEMPT_WORKED;
    if (result == ATTEMPT_NO_MEMORY) return NG_OUT_OF_MEMORY(error);
    if (result == ATTEMPT_WORKED) {
        conclude_plan(crowd, number);
        return NG_OK;
    }
    bool is_flooded = self->pending.kind == PENDING_FIELD && is_answered_by(&self->pending, walker);
    if (is_flooded) NG_TRY(ng_field_update(self->field, error));
    if (!walker->field && !is_flooded) return begin_search(crowd, number, error);
    answer *found;
    NG_TRY(follow_field(crowd, number, walker->field ? walker->field : self->field, &found, error));
    /* Only a search knows what to do for one who is cut off. */
    if (is_flooded && found->route.outcome != NG_FOUND) return begin_search(crowd, number, error);
    return adopt_path(crowd, number, found, walker->goal, error);
}

/* Those whom a field serves come first, as the next search ends it. */
static ng_status serve_from_field(ng_crowd *crowd, size_t *next, ng_error *error) {
    pending_search *asked = &crowd->planner.pending;
    for (; *next < crowd->unplanned.count; ++*next) {
        uint32_t number = crowd->unplanned.items[*next];
        if (wants_plan(crowd, number) && is_answered_by(asked, walker_at(crowd, number)))
            return serve(crowd, number, error);
    }
    *next = 0;
    asked->kind = NOTHING_PENDING;
    return NG_OK;
}

static ng_status spend_budget(ng_crowd *crowd, ng_error *error) {
    crowd_planner *self = &crowd->planner;
    const number_list *waiting = &crowd->unplanned;
    size_t first = 0;
    while (first < waiting->count && waiting->items[first] < self->cursor) first++;
    if (self->pending.kind != NOTHING_PENDING && !is_pending_wanted(crowd)) self->pending.kind = NOTHING_PENDING;
    size_t next_for_field = 0;
    for (size_t served = 0; has_budget(crowd);) {
        if (self->lender) {
            NG_TRY(share_route(crowd, error));
        } else if (self->pending.kind == PENDING_FIELD) {
            NG_TRY(serve_from_field(crowd, &next_for_field, error));
        } else if (self->pending.kind != NOTHING_PENDING) {
            NG_TRY(pursue_pending(crowd, error));
        } else if (served < 2 * waiting->count) {
            /* Those who only look for a better route come in the second round. */
            plan_reason least = served < waiting->count ? PLAN_AFRESH : PLAN_TO_COMPARE;
            uint32_t number = waiting->items[(first + served++) % waiting->count];
            if (walker_at(crowd, number)->reason < least) continue;
            self->cursor = number + 1;
            NG_TRY(serve(crowd, number, error));
        } else {
            break;
        }
    }
    return NG_OK;
}

ng_status ng_plan_for_crowd(ng_crowd *crowd, ng_error *error) {
    ng_status status = spend_budget(crowd, error);
    if (status != NG_OK) crowd->planner.pending.kind = NOTHING_PENDING;
    return status;
}
