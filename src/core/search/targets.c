#include "core/search/targets.h"

#include "core/queries/clearance.h"
#include "core/queries/ends.h"
#include "core/queries/ground/heights.h"
#include "core/search/frontier.h"
#include "core/search/options.h"

static nearest_scan within_reach(const target_request *self, nearest_scan scan) {
    scan.regions = self->regions;
    scan.diagonals = self->diagonals;
    return scan;
}

/* Of the cells that the goal may snap to and the start can reach, the nearest, give or take a cell. There may be none.
 */
static bool list_snap_targets(const target_request *self, double snap, cell_list *targets) {
    nearest_scan scan = within_reach(self, ng_snap_scan(self->grid, self->goal));
    table_cell nearest;
    return !ng_nearest_cell(scan, snap, &nearest) ||
           ng_cells_about_as_near(scan, snap, nearest, 1, targets, self->allocator);
}

/* On the level, only the bit on each side of the goal can be the nearest of a word. */
static uint64_t candidates_of(const target_request *self, uint64_t bits, table_cell first, ng_vec3 goal) {
    if (!rules_of(self->grid)->is_flat) return bits;
    int split = (int)ng_clamp(ceil_cell(goal.x - 0.5) - first.i, 0, 63);
    uint64_t before = bits & ~bits_from(split);
    uint64_t after = bits & bits_from(split);
    return (before ? (uint64_t)1 << highest_bit(before) : 0) | (after & -after);
}

/* Among the marks of a finished flood. */
static bool list_nearest_flooded(const target_request *self, ng_vec3 goal, cell_list *targets) {
    const run_flood *runs = self->scratch;
    double least = INFINITY;
    targets->count = 0;
    for (size_t n = 0; n < runs->marked.count; n++) {
        contact mark = runs->marked.items[n];
        table_cell first = cell_of_bit(runs->open, mark.word, 0);
        for (uint64_t bits = candidates_of(self, mark.bits, first, goal); bits; bits &= bits - 1) {
            table_cell cell = {first.i + lowest_bit(bits), first.k};
            double distance = vec3_distance(goal, grid_center_of(self->grid, cell));
            if (distance > least + tie_slack(distance)) continue;
            if (distance < least - tie_slack(distance)) targets->count = 0;
            if (targets->count == 0) least = distance;
            if (!NG_APPEND(self->allocator, *targets, cell)) return false;
        }
    }
    return true;
}

/* For a partial path: the cells that the start can reach whose centres are nearest to the goal.  * Scanning outwards
 * from the goal is quick if the start's region comes near it, and flooding that region is quick if it is small. They
 * take turns, each with about as much work as the other. A flood knows nothing of link edges.
 */
static bool list_nearest_reachable(const target_request *self, cell_list *targets) {
    const bitmap *walkable = &self->grid->map.walkable;
    ng_vec3 goal = self->goal;
    bring_within_range(&goal);
    nearest_scan scan = within_reach(self, (nearest_scan){.grid = self->grid, .point = goal});
    table_cell nearest = self->start;
    if (self->grid->sparse) {
        ng_nearest_cell(scan, INFINITY, &nearest);
        return NG_APPEND(self->allocator, *targets, nearest);
    }
    for (uint64_t radius = 8;; radius *= 4) {
        if (ng_nearest_cell(scan, self->regions->regions.count > 1 ? INFINITY : (double)radius, &nearest))
            return ng_cells_about_as_near(scan, INFINITY, nearest, 0, targets, self->allocator);

        if (!ng_run_flood_begin(self->scratch, self->allocator, &self->grid->map,
                                self->diagonals == NG_DIAGONALS_ALWAYS))
            return false;
        cell_bounds scanned = bounds_intersect(bounds_around(from_above(goal), from_above(goal), (double)radius),
                                               map_bounds(&self->grid->map));
        size_t budget = 64 + (size_t)bounds_size(scanned) / 16;
        bool ran_dry = ng_run_flood_spread(self->scratch, contact_of_cell(walkable, self->start), budget);
        if (self->scratch->out_of_memory) return false;
        if (ran_dry) return list_nearest_flooded(self, goal, targets);
    }
}

static bool is_way_in(const nearest_scan *scan, table_cell cell) {
    const cell_map *map = &scan->grid->map;
    const double *distance = scan->context;
    for (unsigned steps = map_steps(map, cell, scan->diagonals); steps; steps &= steps - 1) {
        ng_vec3 center = grid_center_of(scan->grid, step_over(map->stack, cell, lowest_bit(steps)));
        if (vec3_distance(center, scan->point) > *distance - TOUCH) return true;
    }
    return map_is_link_edge_end(map, cell);
}

/* Of the cells within `distance` of the goal, those that the start can reach and a path can come to first. */
static bool list_targets_within(const target_request *self, double distance, cell_list *targets) {
    bool has_cells = !self->grid->sparse;
    double from_start = has_cells ? vec3_distance(grid_center_of(self->grid, self->start), self->goal) : INFINITY;
    if (has_cells && from_start <= distance + tie_slack(from_start))
        return NG_APPEND(self->allocator, *targets, self->start);
    ng_vec3 goal = self->goal;
    distance -= bring_within_range(&goal);
    nearest_scan scan = {
        .grid = self->grid, .point = goal, .accepts = has_cells ? is_way_in : NULL, .context = &distance};
    return ng_cells_within(within_reach(self, scan), distance, targets, self->allocator);
}

static query_end locate(const query *self, ng_vec3 point) {
    ng_vec3 in_cells = grid_point_of(self->grid, point);
    if (!(self->options.flags & NG_OPTION_CLASSIC))
        return ng_locate_end(self->grid, in_cells, self->options.snap / self->lattice.cell_size);
    return (query_end){END_READY, in_first_sheet(ng_lattice_classic_cell(&self->lattice, point)), in_cells, false};
}

static query_end locate_goal(const query *self, ng_vec3 point) {
    if (self->options.within > 0) {
        query_end anywhere = {.state = END_READY, .point = grid_point_of(self->grid, point)};
        ng_put_on_ground(self->grid, &anywhere.point);
        return anywhere;
    }
    query_end end = locate(self, point);
    bool is_classic = self->options.flags & NG_OPTION_CLASSIC;
    if (is_classic && !map_is_walkable(&self->grid->map, end.cell) && !cell_equal(self->start.cell, end.cell))
        end.state = END_BLOCKED;
    return end;
}

static bool is_joined_to_start(const query *self, const target_request *request, table_cell goal) {
    const regions *all = &self->grid->regions;
    uint32_t wanted = region_of_cell(self->grid, goal, request->diagonals);
    /* Classic rules set out from a blocked start, into whichever regions it touches. */
    for (int d = 0; (self->options.flags & NG_OPTION_CLASSIC) && !map_is_walkable(&self->grid->map, request->start) &&
                    d < DIRECTIONS;
         d++) {
        if (regions_label(all, cell_step(request->start, d), request->diagonals) == wanted) return true;
    }
    return ng_reach_holds(request->regions, wanted);
}

static bool list_targets(query *self, target_request request, const query_goal *goal) {
    double cell_size = self->lattice.cell_size;
    request.goal = goal->end.snapped ? grid_point_of(self->grid, goal->point) : goal->end.point;
    if (self->options.within > 0)
        return list_targets_within(&request, self->options.within / cell_size, &self->targets);
    if (goal->end.snapped) return list_snap_targets(&request, self->options.snap / cell_size, &self->targets);
    if (goal->end.state != END_READY || !is_joined_to_start(self, &request, goal->end.cell)) return true;
    return NG_APPEND(request.allocator, self->targets, goal->end.cell);
}

/* With no target, the outcome is about the soundest of the goals, and among those the nearest. */
static size_t soundest_goal(const query *self) {
    const query_goal *goals = self->goals.items;
    size_t best = 0;
    for (size_t n = 1; n < self->goals.count; n++) {
        int sounder = (goals[n].end.state == END_READY) - (goals[best].end.state == END_READY);
        bool is_nearer = vec3_distance(goals[n].end.point, self->start.point) <
                         vec3_distance(goals[best].end.point, self->start.point);
        if (sounder > 0 || (sounder == 0 && is_nearer)) best = n;
    }
    return best;
}

static ng_outcome outcome_without_targets(const query *self) {
    end_state goal = self->goals.items[self->goal_number].end.state;
    bool needs_goal = !(self->options.flags & NG_OPTION_PARTIAL);
    if (self->start.state == END_OUTSIDE) return NG_START_OUTSIDE;
    if (goal == END_OUTSIDE && needs_goal) return NG_GOAL_OUTSIDE;
    if (self->start.state == END_BLOCKED) return NG_START_BLOCKED;
    if (goal == END_BLOCKED && needs_goal &&
        !is_unloaded_at(self->grid, self->goals.items[self->goal_number].end.point))
        return NG_GOAL_BLOCKED;
    return needs_goal ? NG_NO_PATH : NG_PARTIAL;
}

static target_request request_from_start(ng_search *search) {
    const query *self = &search->query;
    return (target_request){.grid = self->grid,
                            .start = self->start.cell,
                            .regions = &search->reach,
                            .diagonals = diagonals_of(&self->options),
                            .allocator = &search->run.allocator,
                            .scratch = &search->runs};
}

/* The goal's region, if there is no choice of target; otherwise 0. */
static uint32_t only_region_wanted(const query *self, uint32_t diagonals) {
    const query_end *end = &self->goals.items[0].end;
    bool has_choice = self->goals.count != 1 || self->options.within > 0 || end->snapped || end->state != END_READY;
    return has_choice ? 0 : region_of_cell(self->grid, end->cell, diagonals);
}

/* With `leaves_islands`, a goal that the start is not joined to snaps as a blocked one does. */
static bool list_all_targets(ng_search *search, bool leaves_islands) {
    query *self = &search->query;
    target_request request = request_from_start(search);
    region_edge ends = {region_of_cell(self->grid, request.start, request.diagonals),
                        leaves_islands ? 0 : only_region_wanted(self, request.diagonals)};
    if (!ng_reach_towards(&search->reach, request.allocator, grid_region_graph(self->grid, request.diagonals), ends))
        return false;
    for (query_goal *goal = self->goals.items; goal < self->goals.items + self->goals.count; goal++) {
        query_goal tried = *goal;
        tried.end.snapped |= leaves_islands && goal->end.state == END_READY && self->options.within == 0;
        size_t before = self->targets.count;
        if (!list_targets(self, request, &tried)) return false;
        if (self->targets.count > before) *goal = tried;
        goal->targets_end = self->targets.count;
    }
    return true;
}

enum { MOST_ISLANDS = 16 };

typedef struct tried_regions {
    size_t count;
    uint32_t labels[MOST_ISLANDS];
} tried_regions;

static bool is_in_new_region(const nearest_scan *scan, table_cell cell) {
    const tried_regions *tried = scan->context;
    uint32_t label = region_of_cell(scan->grid, cell, scan->diagonals);
    for (size_t n = 0; n < tried->count; n++) {
        if (tried->labels[n] == label) return false;
    }
    return true;
}

/* Moves the start to each region near it in turn, until there are targets. */
static bool try_other_starts(ng_search *search, bool moves_goals) {
    query *self = &search->query;
    query_end first = self->start;
    tried_regions tried = {0};
    nearest_scan scan = ng_snap_scan(self->grid, grid_point_of(self->grid, self->from));
    scan.diagonals = diagonals_of(&self->options);
    scan.accepts = is_in_new_region;
    scan.context = &tried;
    while (self->targets.count == 0 && tried.count < MOST_ISLANDS) {
        tried.labels[tried.count++] = region_of_cell(self->grid, self->start.cell, scan.diagonals);
        table_cell nearest;
        if (!ng_nearest_cell(scan, self->options.snap / self->lattice.cell_size, &nearest)) break;
        self->start = end_at_entry(self->grid, nearest, scan.point, true);
        if (!list_all_targets(search, moves_goals)) return false;
    }
    if (self->targets.count == 0) self->start = first;
    return true;
}

/* An end on a table's top, say. The goal moves, or else the start, or else both. */
static bool snap_off_islands(ng_search *search) {
    if (!list_all_targets(search, true) || !try_other_starts(search, false) || !try_other_starts(search, true))
        return false;
    /* A partial path needs what the first start reaches. */
    return search->query.targets.count > 0 || list_all_targets(search, false);
}

/* With no target so far. The way may go on through tiles that are not loaded, and is then taken as far as it can be. */
static bool list_targets_before_unloaded(ng_search *search) {
    query *self = &search->query;
    for (self->goal_number = 0; self->goal_number < self->goals.count; self->goal_number++) {
        if (ng_may_lie_beyond_loaded(self->grid, self->goals.items[self->goal_number].end,
                                     self->options.within / self->lattice.cell_size))
            break;
    }
    if (self->goal_number == self->goals.count) return true;
    bool ok = ng_list_frontier(self->grid, &search->reach, &self->targets, &search->run.allocator);
    self->leads_to_unloaded = self->targets.count > 0;
    return ok;
}

bool ng_settle_ends(ng_search *search) {
    query *self = &search->query;
    self->start = locate(self, self->from);
    self->targets.count = 0;
    self->leads_to_unloaded = false;
    for (query_goal *goal = self->goals.items; goal < self->goals.items + self->goals.count; goal++) {
        goal->end = locate_goal(self, goal->point);
        goal->targets_end = 0;
    }
    if (self->start.state == END_READY) {
        if (!list_all_targets(search, false)) return false;
        if (self->targets.count == 0 && has_unloaded_tiles(self->grid) && !list_targets_before_unloaded(search))
            return false;
        if (self->leads_to_unloaded) {
            self->outcome = NG_PARTIAL;
            return true;
        }
        bool may_snap = !rules_of(self->grid)->is_flat && self->options.snap > 0;
        if (self->targets.count == 0 && may_snap && !snap_off_islands(search)) return false;
    }
    self->goal_number = soundest_goal(self);
    self->outcome = self->targets.count > 0 ? NG_FOUND : outcome_without_targets(self);
    if (self->outcome != NG_PARTIAL) return true;
    target_request request = request_from_start(search);
    request.goal = grid_point_of(self->grid, self->goals.items[self->goal_number].point);
    return list_nearest_reachable(&request, &self->targets);
}
