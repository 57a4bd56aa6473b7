#include "core/crowd/plans/planning.h"

#include "core/crowd/moves/settling.h"
#include "core/crowd/observing.h"
#include "core/crowd/plans/inquiry.h"
#include "core/crowd/plans/lending.h"
#include "core/crowd/plans/pockets.h"
#include "core/plan/route.h"
#include "core/search/query.h"
#include "core/walk/chase.h"
#include "core/walk/events.h"
#include "core/walk/orders.h"
#include "core/walk/planner.h"

/* Work: for taking up a member, and for each cell of a path that is traced and pulled taut. */
enum { WORK_OF_MEMBER = 8, WORK_OF_PLAIN_CELL = 1, WORK_OF_COSTLY_CELL = 12 };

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
    ng_walker_weigh_candidate(walker);
    if (is_needed || (compares && walker->routes_taken != routes_taken)) own->progress = fresh_progress();
    if (own->formation.is_kept && walker->route.plan.outcome == NG_GOAL_BLOCKED) widen_snap(walker);
    ng_enter_state(walker, ng_member_state(own, walker));
    walker->until_glance = 0;
    own->until_survey = 0;
    ng_take_stance(crowd, number);
}

static bool can_lend(const ng_walker *walker) {
    const walked_route *own = &walker->route;
    return !walker->needs_route && !walker->is_blocked_ahead && outcome_has_path(own->plan.outcome) && !own->lags &&
           !route_is_over(own) && !route_is_leading_out(own) && !leap_ahead(walker);
}

/* Ends a plan with an answer, and offers the route to others. */
static ng_status adopt_path(ng_crowd *crowd, uint32_t number, answer *found, ng_vec3 goal, ng_error *error) {
    crowd_planner *self = &crowd->planner;
    ng_walker *walker = walker_at(crowd, number);
    const ng_grid *grid = walker->grid;
    if (!ng_add_journey(walker, found, goal)) return NG_OUT_OF_MEMORY(error);
    bool is_costly = has_slow_lines(grid);
    double cells = found->info.length * walker_cells_per_unit(walker);
    self->work += (uint64_t)cells * (is_costly ? WORK_OF_COSTLY_CELL : WORK_OF_PLAIN_CELL);
    conclude_plan(crowd, number);
    walker->planned_goal = goal;
    walker->has_goal_moved = !vec3_equal(goal, walker->goal);
    self->lender = member_id(&crowd->roster, number);
    self->loans++;
    return NG_OK;
}

/* It borrows the nodes of the search, so none may be under way. */
static ng_status begin_plan(ng_crowd *crowd, uint32_t number, bool *needs_journey, ng_error *error) {
    crowd->planner.work += WORK_OF_MEMBER;
    ng_walker *walker = walker_at(crowd, number);
    ng_vec3 way_out;
    NG_TRY(ng_begin_candidate(walker, crowd->planner.search, needs_journey, error));
    if (walker->errand != ERRAND_UNDER_WAY || !ng_find_way_out_of_pocket(walker, &way_out)) return NG_OK;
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
static ng_status lend_route(ng_crowd *crowd, ng_error *error) {
    crowd_planner *self = &crowd->planner;
    uint32_t number = member_number(crowd, self->lender);
    const ng_walker *lender = number == NOBODY ? NULL : walker_at(crowd, number);
    if (lender && can_lend(lender)) {
        double distance = ng_lending_distance(lender);
        disc_iterator near = discs_near(&crowd->table, from_above(lender->position), distance);
        for (const disc *other; (other = next_disc(&near));) {
            if (!wants_plan(crowd, other->number) || !ng_share_errand(crowd, number, other->number) ||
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

static bool is_answered_by(const inquiry *asked, const ng_walker *walker) {
    return walker->grid == asked->grid && walker->errand == ERRAND_UNDER_WAY && !walker->field &&
           ng_are_same_options(&walker->options, &asked->options) &&
           (asked->kind == INQUIRY_SEARCH ? ng_goal_moves_little(walker, asked->goal)
                                          : vec3_equal(walker->goal, asked->goal));
}

/* Counts no further than `enough`. */
static uint64_t count_waiting_for_goal(ng_crowd *crowd, uint64_t enough) {
    const inquiry *asked = &crowd->planner.inquiry;
    vec2 goal = lattice_to_cells(&crowd->world->lattice, asked->goal);
    uint64_t count = 0;
    size_t n = 0;
    for (; n < crowd->unplanned.count && count < enough; n++) {
        uint32_t number = crowd->unplanned.items[n];
        count += wants_plan(crowd, number) && walker_at(crowd, number)->reason >= PLAN_AFRESH &&
                 vec2_equal(crowd->stances.items[number].goal, goal) && is_answered_by(asked, walker_at(crowd, number));
    }
    crowd->planner.work += n / 4;
    return count;
}

/* After a search: a flood is worth it if more such searches for the same goal would cost as much. */
static ng_status consider_flood(ng_crowd *crowd, const answer *found, uint64_t work, ng_error *error) {
    crowd_planner *self = &crowd->planner;
    inquiry *asked = &self->inquiry;
    bool is_plain = found->route.outcome == NG_FOUND && !(found->info.flags & NG_PATH_GOAL_SNAPPED);
    uint64_t enough = 2 + (uint64_t)asked->grid->map.walkable_count / (work + 1);
    asked->kind = INQUIRY_FLOOD;
    asked->restarts = 0;
    if (is_plain && enough < crowd->unplanned.count && count_waiting_for_goal(crowd, enough) == enough) {
        self->searches++;
        return ng_begin_inquiry(self, error);
    }
    asked->kind = NO_INQUIRY;
    return NG_OK;
}

/* The asker may have walked on since it asked, or been put elsewhere. */
static ng_status finish_search(ng_crowd *crowd, ng_error *error) {
    crowd_planner *self = &crowd->planner;
    uint32_t number = member_number(crowd, self->inquiry.asker);
    const ng_walker *walker = walker_at(crowd, number);
    uint64_t work = ng_work_of_inquiry(self);
    bool needs_journey;
    answer *found;
    NG_TRY(ng_plan_finish(self->search, &found, error));
    NG_TRY(begin_plan(crowd, number, &needs_journey, error));
    ng_vec3 from = grid_point_of(walker->grid, self->inquiry.from);
    ng_vec3 departure = route_end(&walker->candidate.plan);
    bool has_strayed = distance_from_above(departure, from) > TOUCH &&
                       !grid_line_is_clear(walker->grid, departure, from, NG_DIAGONALS_STRICT);
    if (!needs_journey || has_strayed) {
        self->inquiry.kind = NO_INQUIRY;
        return NG_OK;
    }
    NG_TRY(adopt_path(crowd, number, found, self->inquiry.goal, error));
    return consider_flood(crowd, found, work, error);
}

/* Its grid may be gone with the last who walked on it, so that is not looked at before someone is found. */
static bool is_inquiry_wanted(ng_crowd *crowd) {
    const inquiry *asked = &crowd->planner.inquiry;
    if (asked->kind != INQUIRY_SEARCH) return count_waiting_for_goal(crowd, 1) > 0;
    uint32_t number = member_number(crowd, asked->asker);
    return number != NOBODY && wants_plan(crowd, number) && is_answered_by(asked, walker_at(crowd, number));
}

static ng_status pursue_inquiry(ng_crowd *crowd, ng_error *error) {
    inquiry *asked = &crowd->planner.inquiry;
    bool is_done;
    NG_TRY(ng_work_on_inquiry(&crowd->planner, &is_done, error));
    if (is_done && asked->kind == INQUIRY_SEARCH) return finish_search(crowd, error);
    if (is_done) asked->kind = INQUIRY_FIELD;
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
    crowd->planner.inquiry =
        (inquiry){.kind = INQUIRY_SEARCH,
                  .asker = member_id(&crowd->roster, number),
                  .grid = walker->grid,
                  .from = lattice_point_in_world(grid_lattice(walker->grid), route_end(&walker->candidate.plan)),
                  .goal = walker->goal,
                  .options = walker->options};
    return ng_begin_inquiry(&crowd->planner, error);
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
    bool is_flooded = self->inquiry.kind == INQUIRY_FIELD && is_answered_by(&self->inquiry, walker);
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
    inquiry *asked = &crowd->planner.inquiry;
    for (; *next < crowd->unplanned.count; ++*next) {
        uint32_t number = crowd->unplanned.items[*next];
        if (wants_plan(crowd, number) && is_answered_by(asked, walker_at(crowd, number)))
            return serve(crowd, number, error);
    }
    *next = 0;
    asked->kind = NO_INQUIRY;
    return NG_OK;
}

static ng_status spend_budget(ng_crowd *crowd, ng_error *error) {
    crowd_planner *self = &crowd->planner;
    const number_list *waiting = &crowd->unplanned;
    size_t first = 0;
    while (first < waiting->count && waiting->items[first] < self->cursor) first++;
    if (self->inquiry.kind != NO_INQUIRY && !is_inquiry_wanted(crowd)) self->inquiry.kind = NO_INQUIRY;
    size_t next_for_field = 0;
    for (size_t served = 0; has_budget(crowd);) {
        if (self->lender) {
            NG_TRY(lend_route(crowd, error));
        } else if (self->inquiry.kind == INQUIRY_FIELD) {
            NG_TRY(serve_from_field(crowd, &next_for_field, error));
        } else if (self->inquiry.kind != NO_INQUIRY) {
            NG_TRY(pursue_inquiry(crowd, error));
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
    if (status != NG_OK) crowd->planner.inquiry.kind = NO_INQUIRY;
    return status;
}
