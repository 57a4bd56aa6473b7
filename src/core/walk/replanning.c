#include "core/walk/replanning.h"

#include "core/plan/route.h"
#include "core/queries/ends.h"
#include "core/queries/ground/heights.h"
#include "core/search/query.h"
#include "core/walk/goals.h"
#include "core/walk/walker.h"

/* Dijkstra's search over blocked cells of the lattice, with each step judged by the true shapes. */
typedef struct depenetration {
    const solid_overlap *buried;
    const cell_map *map;
    nodes *seen;
    heap *open;
    const ng_allocator *allocator;

    bool out_of_memory;
} depenetration;

/* On ground, at the height that is nearest to the walker's. False where there is none that it could have come to. */
static bool center_at(const depenetration *self, table_cell cell, ng_vec3 *center) {
    const solid_overlap *buried = self->buried;
    *center = at_height(center_of(lattice_cell_of(NULL, cell)), buried->point.y);
    return ng_put_on_buried_ground(
        buried->grid, center,
        limits_rise_within(&buried->grid->probe.limits, 1 + distance_from_above(*center, buried->point)));
}

static ng_vec3 dug_center(const depenetration *self, table_cell cell) {
    ng_vec3 center;
    center_at(self, cell, &center);
    return center;
}

static bool is_on_walkable(const ng_grid *grid, ng_vec3 point, table_cell *cell) {
    return ng_cell_under(grid, point, cell) && map_is_walkable(&grid->map, *cell);
}

/* A first step comes from the buried point, and has the direction NO_DIRECTION. */
static void offer(depenetration *self, ng_vec3 from, table_cell cell, uint64_t cost, int direction) {
    if (!bounds_hold(map_lattice_bounds(self->map), cell)) return;
    size_t index = map_index(self->map, cell.i, cell.k);
    uint64_t mark = direction == NO_DIRECTION ? 0 : make_mark(cost, direction);
    if (!mark_improves(mark, nodes_get(self->seen, index))) return;

    ng_vec3 center;
    if (!center_at(self, cell, &center) || !ng_line_leads_out(self->buried, from, center)) return;
    nodes_set(self->seen, index, mark);
    heap_item item = {.key = cost, .tie_key = mark, .order = pack_cell(cell), .payload = pack_cell(cell)};
    if (!ng_heap_push(self->open, self->allocator, item)) self->out_of_memory = true;
}

static bool dig(depenetration *self, table_cell *way_end) {
    vec2 point = from_above(self->buried->point);
    cell_bounds around = bounds_around(point, point, 1);
    self->open->count = 0;
    for (int32_t k = around.first_k; k <= around.last_k; k++) {
        for (int32_t i = around.first_i; i <= around.last_i; i++) {
            table_cell cell = {i, k};
            offer(self, self->buried->point, cell,
                  1 + (uint64_t)(vec2_distance(point, center_of((ng_cell){i, k})) * STRAIGHT_COST), NO_DIRECTION);
        }
    }
    while (self->open->count > 0 && !self->out_of_memory) {
        heap_item next = ng_heap_pop(self->open);
        table_cell cell = unpack_cell(next.payload);
        if (nodes_get(self->seen, map_index(self->map, cell.i, cell.k)) != next.tie_key) continue;
        *way_end = cell;
        ng_vec3 center = dug_center(self, cell);
        table_cell floor;
        if (is_on_walkable(self->buried->grid, center, &floor)) return true;
        for (int d = 0; d < DIRECTIONS; d++)
            offer(self, center, cell_step(cell, d), next.key + (d < STRAIGHTS ? STRAIGHT_COST : DIAGONAL_COST), d);
    }
    return false;
}

/* Appends the way that was dug, less the turns that a straight line can skip. */
static bool add_dug_way(const depenetration *self, table_cell way_end, cell_path *dug, polyline *points,
                        const ng_allocator *allocator) {
    const cell_list *turns = &dug->turns;
    cell_path_clear(dug);
    const cell_map without_seams = {.stride = self->map->stride};
    if (!ng_trace_marks(self->seen, &without_seams, way_end, FORWARDS, NG_DIAGONALS_ALWAYS, dug, self->allocator))
        return false;
    for (size_t n = turns->count - 1; n > 0; n--) {
        bool can_skip =
            ng_line_leads_out(self->buried, points->items[points->count - 1], dug_center(self, turns->items[n - 1]));
        if (!can_skip && !polyline_add(points, allocator, dug_center(self, turns->items[n]))) return false;
    }
    return polyline_add(points, allocator, dug_center(self, way_end));
}

static bool is_way_out(const nearest_scan *scan, table_cell cell) {
    return ng_line_leads_out(scan->context, scan->point, entry_of_cell(scan->grid, cell, scan->point));
}

/* With no cells to dig through it goes in a straight line, and not much further than the nearest polygon is. */
static bool find_way_onto_mesh(solid_overlap buried, double distance, polyline *points, const ng_allocator *allocator) {
    nearest_scan scan = {.grid = buried.grid, .point = buried.point, .accepts = is_way_out, .context = &buried};
    table_cell cell;
    for (int attempt = 0; attempt < 2; attempt++) {
        buried.may_brush = attempt > 0;
        if (ng_nearest_cell(scan, 4 * (distance + buried.grid->probe.body_radius + MESH_REACH), &cell))
            return polyline_add(points, allocator, entry_of_cell(buried.grid, cell, buried.point));
    }
    return true;
}

/*
 * Extends `points`, which holds only the buried point, to a walkable centre, or leaves it alone if there is no way.
 *  False when there is no memory.
 */
static bool find_way_out(solid_overlap buried, ng_search *search, polyline *points, const ng_allocator *allocator) {
    const ng_grid *grid = buried.grid;
    table_cell way_end;

    if (is_unloaded_at(grid, buried.point) ||
        !ng_nearest_cell((nearest_scan){.grid = grid, .point = buried.point}, INFINITY, &way_end))
        return true;
    ng_vec3 nearest = entry_of_cell(grid, way_end, buried.point);
    if (grid->sparse) return find_way_onto_mesh(buried, vec3_distance(nearest, buried.point), points, allocator);

    if (ng_line_leads_out(&buried, buried.point, nearest)) return polyline_add(points, allocator, nearest);

    for (int attempt = 0; attempt < 2; attempt++) {
        buried.may_brush = attempt > 0;
        depenetration self = {
            &buried, &grid->map, ng_search_lend_nodes(search, &grid->map), &search->spare_heap, &search->run.allocator,

            false};
        if (!self.seen) return false;
        if (dig(&self, &way_end)) return add_dug_way(&self, way_end, &search->spare_path, points, allocator);
        if (self.out_of_memory) return false;
    }
    /* No solid lies between a walkable cell's centre and the rest of the cell, though a body may brush one on the way.
     */
    return !is_on_walkable(grid, buried.point, &way_end) ||
           polyline_add(points, allocator, grid_center_of(grid, way_end));
}

static solid_overlap overlap_of(ng_walker *walker) {
    const ng_world *world = walker->grid->world;
    solid_overlap made = {.grid = walker->grid, .point = walker->position};
    ng_cell tile;
    made.is_in_tile =
        ng_lattice_cell_at(&world->lattice, from_above(walker->position), &tile) && world_tile_is_blocked(world, tile);
    if (!made.is_in_tile) return made;
    if (walker->buried_by <= walker->last_free) walker->buried_by = world->revision;
    uint32_t own = world_tile_birth(world, tile);
    made.first_birth = NG_MIN(own, (uint32_t)walker->last_free);
    made.last_birth = NG_MAX(own, (uint32_t)walker->buried_by - 1);
    return made;
}

/* Whether the way out that the walker is on is still open, and still needed. */
static bool way_out_still_serves(ng_walker *walker) {
    const walked_route *own = &walker->route;
    const ng_vec3 *points = own->plan.points.items;
    solid_overlap buried = overlap_of(walker);
    buried.may_brush = true;
    for (size_t n = own->next; n <= own->way_out_end; n++) {
        if (!ng_line_leads_out(&buried, points[n - 1], points[n])) return false;
    }
    ng_vec3 end = points[own->way_out_end];
    return walker_can_go(walker, end, end) && !walker_can_go(walker, walker->position, walker->position);
}

/*
 * Adds the legs that bring the walker to where a search can start. It is then ready unless it is outside the world, or
 * shut in. False when there is no memory.
 */
static bool add_departure(ng_walker *walker, ng_search *search, bool *is_ready) {
    const ng_grid *grid = walker->grid;
    walked_route *made = &walker->candidate;
    query_end end = ng_locate_end(grid, walker->position, 0);
    bool has_goal = walker->goal_state == GOAL_PURSUED;
    if (end.state == END_OUTSIDE) {
        end =
            ng_locate_end(grid, walker->position, has_goal ? walker->options.snap / grid_lattice(grid)->cell_size : 0);
        made->plan.outcome = NG_START_OUTSIDE;
        solid_overlap outside = overlap_of(walker);
        *is_ready = end.snapped && ng_line_leads_out(&outside, walker->position, end.point);
        made->way_out_end = *is_ready;
        return !*is_ready || polyline_add(&made->plan.points, &walker->allocator, end.point);
    }
    *is_ready = true;
    if (!has_goal && walker_can_see(walker, walker->position)) return true;
    if (end.state == END_READY &&
        grid_line_is_clear(grid, walker->position, entry_of_cell(grid, end.cell, walker->position),
                           NG_DIAGONALS_STRICT))
        return true;
    if (rules_of(grid)->find_entry_cell(grid, walker->position, NULL, &end.cell))
        return polyline_add(&made->plan.points, &walker->allocator, entry_of_cell(grid, end.cell, walker->position));
    if (!find_way_out(overlap_of(walker), search, &made->plan.points, &walker->allocator)) return false;

    made->way_out_end = made->plan.points.count - 1;
    *is_ready = made->plan.points.count > 1;
    made->is_shut_in = !*is_ready;
    if (made->is_shut_in) made->plan.outcome = NG_START_BLOCKED;
    return true;
}

/* An edit can rule out the options that it was given, as mud does classic rules. It then does the nearest thing. */
static ng_options usable_options(const ng_walker *walker) {
    ng_options options = walker->options;
    if (ng_options_check(&options, walker->grid, NULL) == NG_OK) return options;
    options.flags &= ~(uint32_t)NG_OPTION_CLASSIC;
    options.algorithm = NG_ALGORITHM_AUTO;
    return options;
}

bool ng_add_journey(ng_walker *walker, answer *found, ng_vec3 goal) {
    walked_route *made = &walker->candidate;
    made->plan.outcome = found->route.outcome;
    made->plan.diagonals = found->route.diagonals;
    if (!outcome_has_path(made->plan.outcome)) return true;
    if (!ng_reserve_events(walker, &found->route) || !ng_route_join(&made->plan, &walker->allocator, found))
        return false;
    made->ends_short =
        made->plan.outcome == NG_FOUND && !walker->field && walker->options.within == 0 &&
        !vec2_equal(from_above(route_end(&made->plan)), lattice_to_cells(grid_lattice(walker->grid), goal));
    return true;
}

static ng_status find_journey(ng_walker *walker, ng_search *search, ng_error *error) {
    const lattice *layout = grid_lattice(walker->grid);
    walked_route *made = &walker->candidate;
    ng_options options = usable_options(walker);
    ng_vec3 from = lattice_point_in_world(layout, route_end(&made->plan));
    /* The classic lookup finds the right cell only for a point near its centre. */
    ng_cell own;
    if ((options.flags & NG_OPTION_CLASSIC) && ng_lattice_cell_at(layout, from_above(route_end(&made->plan)), &own))
        from = lattice_to_world(layout, center_of(own));
    if (options.algorithm == NG_ALGORITHM_DSTAR) search = walker->own_search;
    answer *found;
    if (walker->field) {
        NG_TRY(ng_plan_along_field(search, walker->field, from, &options, &found, error));
    } else {
        NG_TRY(ng_search_begin(search, walker->grid, from, walker->goal, &options, error));
        NG_TRY(ng_plan_finish(search, &found, error));
    }
    return ng_add_journey(walker, found, walker->goal) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

ng_status ng_begin_candidate(ng_walker *walker, ng_search *search, bool *needs_journey, ng_error *error) {
    walked_route *made = &walker->candidate;
    *made = (walked_route){.plan = made->plan, .next = 1};
    route_clear(&made->plan);
    made->plan.diagonals = NG_DIAGONALS_STRICT;
    made->plan.avoid = walker->options.avoid;
    made->plan.outcome = NG_NO_PATH;
    bool is_ready;
    /* The ground may have moved or gone. */
    ng_put_on_ground(walker->grid, &walker->position);
    if (!polyline_add(&made->plan.points, &walker->allocator, walker->position) ||
        !add_departure(walker, search, &is_ready) || !ng_reserve_events(walker, &made->plan))
        return NG_OUT_OF_MEMORY(error);
    *needs_journey = is_ready && walker->goal_state == GOAL_PURSUED;
    return NG_OK;
}

void ng_end_candidate(ng_walker *walker) {
    walked_route *made = &walker->candidate;
    if (walker->goal_state != GOAL_PURSUED)
        made->plan.outcome = walker->goal_state == GOAL_REACHED ? NG_FOUND : NG_NO_PATH;
    ng_route_measure(made);
}

ng_status ng_walker_plan(ng_walker *walker, ng_search *search, ng_error *error) {
    bool needs_journey;
    NG_TRY(ng_begin_candidate(walker, search, &needs_journey, error));
    if (needs_journey) NG_TRY(find_journey(walker, search, error));
    ng_end_candidate(walker);
    return NG_OK;
}

/* How many times longer than a straight line a way of eight directions can be. */
#define OCTILE_EXCESS 1.0824

/* A cost area can come or go and change no cell's factor, and yet matter to a filter. */
static uint32_t changes_of_cost(const ng_walker *walker) {
    return NG_CHANGE_COST | (walker_filter(walker).layers ? NG_CHANGE_SHAPE : 0);
}

static void notice(ng_walker *walker, const change *news) {
    const walked_route *own = &walker->route;
    const ng_grid *grid = walker->grid;
    bool may_close = news->kinds & (NG_CHANGE_CLOSED | NG_CHANGE_SHAPE);

    bool stands = route_is_over(own) || walker_is_crossing(walker);
    if (stands && may_close && bounds_overlap(news->cells, own->bounds) && !is_unloaded_at(grid, walker->position) &&
        !grid_line_is_clear(grid, walker->position, walker->position, own->plan.diagonals)) {
        walker->needs_route = true;
        /* Once it has stepped out, it is no longer where it arrived. */
        if (walker->goal_state == GOAL_REACHED) walker->goal_state = GOAL_PURSUED;
    }
    if (may_close && !walker->is_blocked_ahead)
        walker->is_blocked_ahead = ng_route_is_blocked_near(own, grid, news->cells);
    if (walker->goal_state != GOAL_PURSUED) return;
    /* Regions tell at once whether there is a path, but a search that has failed would do so again and again. */
    bool has_searched = own->plan.outcome == NG_OUT_OF_BUDGET || (own->plan.outcome == NG_NO_PATH && own->plan.avoid);
    if (!outcome_has_path(own->plan.outcome) && !has_searched) walker->needs_route = true;
    if ((news->kinds & (NG_CHANGE_OPENED | changes_of_cost(walker))) || own->ends_short || has_searched)
        walker->may_do_better = true;
}

void ng_walker_notice_edits(ng_walker *walker) {
    if (!walker_has_missed_edits(walker)) return;
    change_iterator news = ng_changes_since(&walker->grid->changes, walker->noticed);
    walker->noticed = walker->grid->changes.now;
    if (walker->needs_route) return;
    /* Among blocked cells an edit can open or close the way and yet change no flag, so the log cannot tell. */
    if (walker->route.is_shut_in) {
        walker->may_do_better = true;
        return;
    }
    if (route_is_leading_out(&walker->route)) walker->needs_route = !way_out_still_serves(walker);
    for (const change *next; !walker->needs_route && (next = ng_next_change(&news));) notice(walker, next);
}

static void note_whether_in_tile(ng_walker *walker) {
    const ng_world *world = walker->grid->world;
    ng_cell tile;
    bool is_in_tile = world->blocked_tiles.words &&
                      ng_lattice_cell_at(&world->lattice, from_above(walker->position), &tile) &&
                      world_tile_is_blocked(world, tile);
    if (!is_in_tile) walker->last_free = world->revision;
}

/* The least that any way between two points can cost, in cells. */
static double least_cost(const ng_walker *walker, ng_vec3 from, ng_vec3 to) {
    double across = fabs(to.x - from.x), along = fabs(to.z - from.z);
    double distance = walker->options.smooth < NG_SMOOTH_LINE
                          ? NG_MAX(across, along) + (NG_SQRT2 - 1) * NG_MIN(across, along)
                          : distance_from_above(from, to);
    area_filter filter = walker_filter(walker);
    double least = least_filtered_factor(walker->grid, &filter);
    if (grid_has_links(walker->grid)) least = NG_MIN(least, walker->grid->link_edge_summary.least_factor);
    return distance * least;
}

static double least_cost_by_way_of(const ng_walker *walker, cell_bounds cells, ng_vec3 goal) {
    double cost = 0;
    for (int end = 0; end < 2; end++) {
        ng_vec3 point = end ? goal : walker->position;
        vec2 nearest = {ng_clamp(point.x, cells.first_i - 1, cells.last_i + 2),
                        ng_clamp(point.z, cells.first_k - 1, cells.last_k + 2)};
        cost += least_cost(walker, point, at_height(nearest, 0));
    }
    return cost;
}

static double cost_to_beat(const ng_walker *walker) {
    return CLEARLY_SHORTER * ng_route_cost(&walker->route, walker->grid, walker_filter(walker)) -
           walker->grid->map.costs.low;
}

/* The field knows the cost of the best way by cells, and smoothing can take only so much off that. */
static bool field_may_lead_better(const ng_walker *walker) {
    double cost =
        ng_field_sample_at(walker->field, lattice_point_in_world(grid_lattice(walker->grid), walker->position)).cost /
        grid_lattice(walker->grid)->cell_size;
    double excess = walker->options.diagonals == NG_DIAGONALS_NONE ? NG_SQRT2 : OCTILE_EXCESS;
    return (walker->options.smooth < NG_SMOOTH_LINE ? cost : cost / excess) < cost_to_beat(walker);
}

/* Whether any change since it last looked lies near enough to the way to matter. */
static bool is_worth_a_look(const ng_walker *walker) {
    const walked_route *own = &walker->route;
    if (own->plan.outcome != NG_FOUND || own->ends_short || own->is_shut_in) return true;
    if (walker->field) return field_may_lead_better(walker);
    /* The true cost of a route in a sparse world takes too long, when a whole crowd asks at once. */
    bool is_bounded = walker->grid->sparse && !walker_filter(walker).layers;
    double to_beat =
        is_bounded ? CLEARLY_SHORTER * walker->grid->map.costs.high * ng_route_length(own) : cost_to_beat(walker);
    if (least_cost(walker, walker->position, route_end(&own->plan)) >= to_beat) return false;
    change_iterator news = ng_changes_since(&walker->grid->changes, walker->looked);
    for (const change *next; (next = ng_next_change(&news));) {
        bool may_be_dearer = (next->kinds & changes_of_cost(walker)) && bounds_overlap(next->cells, own->bounds);
        bool may_be_cheaper = next->kinds & (NG_CHANGE_OPENED | changes_of_cost(walker));
        if (may_be_dearer ||
            (may_be_cheaper && least_cost_by_way_of(walker, next->cells, route_end(&own->plan)) < to_beat))
            return true;
    }
    return false;
}

static bool candidate_is_clearly_better(const ng_walker *walker) {
    const walked_route *own = &walker->route;
    const walked_route *other = &walker->candidate;
    if (own->is_shut_in) return true;
    if (!outcome_has_path(other->plan.outcome)) return false;
    if (other->plan.outcome != own->plan.outcome)
        return other->plan.outcome == NG_FOUND || !outcome_has_path(own->plan.outcome);
    if (own->plan.outcome == NG_PARTIAL || own->ends_short) {
        ng_vec3 goal = grid_point_of(walker->grid, walker->goal);
        double nearer = vec3_distance(route_end(&own->plan), goal) - vec3_distance(route_end(&other->plan), goal);
        /* Snapping takes any cell that is within one of the nearest. */
        double clearly = own->ends_short ? 1 : 0.5;
        if (own->ends_short && !other->ends_short) return true;
        /* As tiles come, the way on may lead further from the goal. */
        if (has_unloaded_tiles(walker->grid) && vec3_distance(route_end(&own->plan), route_end(&other->plan)) > clearly)
            return true;
        if (fabs(nearer) > clearly) return nearer > 0;
    }
    return ng_route_cost(other, walker->grid, walker_filter(walker)) < cost_to_beat(walker);
}

/* A route that is blocked far ahead is kept for a moment, as a door that slides across it would block the next one too.
 */
static void weigh_blockage(ng_walker *walker, double stride) {
    double soon = stride + walker->speed * REPLAN_INTERVAL / grid_lattice(walker->grid)->cell_size;
    bool is_due = walker->until_replan <= 0;
    if (ng_route_is_blocked_within(&walker->route, walker->grid, is_due ? INFINITY : soon)) {
        walker->needs_route = true;
        walker->until_replan = REPLAN_INTERVAL;
    }
    if (is_due) walker->is_blocked_ahead = false;
}

static bool wants_to_look(ng_walker *walker, double stride) {
    const walked_route *own = &walker->route;
    bool is_last_chance = own->ends_short && ng_route_ends_within(own, stride);
    if (!walker->may_do_better || (walker->until_look > 0 && !is_last_chance)) return false;
    bool is_worth_it = is_worth_a_look(walker);
    walker->until_look = REPLAN_INTERVAL;
    walker->may_do_better = is_worth_it;
    if (!is_worth_it) walker->looked = walker->noticed;
    return is_worth_it;
}

static bool is_time_to_chase(const ng_walker *walker) {
    return walker->goal_state == GOAL_PURSUED && walker->until_replan <= 0 && ng_chase_needs_search(walker);
}

/* One whose landing is built over makes for the end of the way out, and is never inside. */
static void land_beside(ng_walker *walker) {
    crossing *under_way = &walker->crossing;
    walked_route *own = &walker->route;
    under_way->from = walker_shown_position(walker);
    under_way->cost -= under_way->done;
    under_way->done = 0;
    walker->position = own->plan.points.items[own->way_out_end];
    own->next = own->way_out_end + 1;
}

static void take_candidate(ng_walker *walker) {
    NG_SWAP(walked_route, walker->route, walker->candidate);
    if (walker_is_crossing(walker) && route_is_leading_out(&walker->route)) land_beside(walker);
    if (walker->goal_state == GOAL_PURSUED && outcome_has_path(walker->route.plan.outcome) &&
        walker->routes_taken++ > 0)
        ng_add_event(walker, NG_EVENT_REPLANNED);
    walker->is_blocked_ahead = false;
}

static plan_reason reason_to_plan(ng_walker *walker, double stride) {
    bool chases = !walker->needs_route && is_time_to_chase(walker);
    if (!walker->needs_route && !walker->may_do_better && !chases) return NO_PLAN;
    if (walker->needs_route) return PLAN_NEEDED;
    /* A look for a shorter way can wait for the field's update. */
    if (walker->field && walker->route.plan.outcome == NG_FOUND && !ng_field_is_current(walker->field)) return NO_PLAN;
    if (chases) return PLAN_AFRESH;
    return wants_to_look(walker, stride) ? PLAN_TO_COMPARE : NO_PLAN;
}

bool ng_walker_review(ng_walker *walker, double stride) {
    note_whether_in_tile(walker);
    ng_walker_notice_edits(walker);
    if (walker->has_goal_moved && !walker->needs_route && walker->goal_state == GOAL_PURSUED && !ng_mend_route(walker))
        return false;
    walker->has_goal_moved = false;
    if (walker->is_blocked_ahead && !walker->needs_route) weigh_blockage(walker, stride);
    plan_reason reason = reason_to_plan(walker, stride);
    walker->reason = NG_MAX(walker->reason, reason);
    return true;
}

void ng_walker_weigh_candidate(ng_walker *walker) {
    plan_reason reason = walker->reason;
    walker->reason = NO_PLAN;
    /* A quarry that is out of reach for a moment leaves it on its old way. */
    bool follows =
        reason == PLAN_AFRESH && (outcome_has_path(walker->candidate.plan.outcome) || route_is_over(&walker->route));
    if (walker->needs_route || follows || candidate_is_clearly_better(walker)) take_candidate(walker);
    if (reason == PLAN_AFRESH) walker->until_replan = REPLAN_INTERVAL;
    walker->planned_goal = walker->goal;
    walker->looked = walker->noticed;
    walker->needs_route = false;
    walker->may_do_better = false;
}
