#include "core/search/choice.h"

#include "core/search/heuristics/prepare.h"
#include "core/search/options.h"

static int openness(uint32_t diagonals) {
    return diagonals == NG_DIAGONALS_NONE ? -1 : (int)diagonals;
}

/* The grid's index, if it can speed up a search under this rule. */
static const landmarks *helpful_index(const ng_grid *grid, uint32_t diagonals) {
    const landmarks *index = ng_landmarks_in_use(grid);
    return index && index->is_worth_reading && openness(diagonals) <= openness(index->diagonals) ? index : NULL;
}

/* Among obstacles this dense, jumps are a step or two long and cost more than they save. */
static bool is_too_cluttered_to_jump(const cell_map *map) {
    return map->jump_point_count > map->walkable_count;
}

/* The same goes for borders between costs, but only those between the two ends count. */
static bool is_too_patchy_to_jump(const cell_map *map, table_cell start, table_cell goal) {
    enum { FEWEST_CELLS_A_STOP = 5, MOST_STOPS_A_LINE = 6 };
    if (map->costs.low == map->costs.high) return false;
    /* On ground, the start's sheet stands for them all. */
    cell_bounds places = bounds_union(bounds_of_cell(lattice_cell_of(map->stack, start)),
                                      bounds_of_cell(lattice_cell_of(map->stack, goal)));
    cell_bounds between = map_cells_in_sheet(map, map_sheet_number(map, start), places);
    int64_t stops = 0;
    int64_t blocks = 0;
    for (int32_t k = between.first_k & -COST_BLOCK; k <= between.last_k; k += COST_BLOCK) {
        for (int32_t i = between.first_i & -COST_BLOCK; i <= between.last_i; i += COST_BLOCK) {
            stops += cost_block_at(map, (table_cell){i, k})->stop_count;
            blocks++;
        }
    }
    /* Over cheap ground the heuristic is weak, so the search is wide. If most rows and columns then meet a few borders
     * and no wall, each diagonal step finds one, and every cell goes through the heap. */
    int64_t lines = between.last_i - between.first_i + between.last_k - between.first_k + 2 * COST_BLOCK;
    bool has_few_walls = (double)map->walkable_count > 0.98 * (double)bounds_size(map_bounds(map));
    if (map->costs.low < 1 && has_few_walls && stops > MOST_STOPS_A_LINE * lines) return true;
    return stops * FEWEST_CELLS_A_STOP > blocks * COST_BLOCK * COST_BLOCK;
}

static uint32_t resolve_auto(const ng_grid *grid, const ng_options *options, table_cell start, table_cell goal) {
    if (options->algorithm != NG_ALGORITHM_AUTO) return options->algorithm;
    if ((options->flags & NG_OPTION_CLASSIC) || !ng_options_allow_jumping(options)) return NG_ALGORITHM_ASTAR;
    const landmarks *index = helpful_index(grid, options->diagonals);
    if (index) return NG_ALGORITHM_JPS;
    bool steps_are_faster = is_too_cluttered_to_jump(&grid->map) || is_too_patchy_to_jump(&grid->map, start, goal);
    return steps_are_faster ? NG_ALGORITHM_ASTAR : NG_ALGORITHM_JPS;
}

static engine_kind engine_for(const search_problem *job) {
    if (job->classic || job->algorithm == NG_ALGORITHM_GREEDY) return ENGINE_BEST_FIRST;
    if (job->algorithm == NG_ALGORITHM_DSTAR) return ENGINE_DSTAR;
    if (job->algorithm == NG_ALGORITHM_JPS) return ENGINE_JUMP;
    /* Without diagonal steps, the octile distance is the Manhattan distance. */
    bool is_octile = job->heuristic == NG_HEURISTIC_OCTILE ||
                     (job->heuristic == NG_HEURISTIC_MANHATTAN && job->diagonals == NG_DIAGONALS_NONE);
    return is_octile || job->algorithm == NG_ALGORITHM_DIJKSTRA ? ENGINE_ASTAR : ENGINE_BEST_FIRST;
}

static bool is_optimal(const search_problem *job, engine_kind kind) {
    if (job->classic || job->algorithm == NG_ALGORITHM_GREEDY || job->weight != 1) return false;
    return kind != ENGINE_BEST_FIRST || job->heuristic == NG_HEURISTIC_EUCLIDEAN;
}

engine_kind ng_choose_engine(search_problem *made, const ng_grid *grid, const ng_options *options, table_cell start,
                             table_cell goal) {
    made->grid = grid;
    made->map = &grid->map;
    made->stack = grid->map.stack;

    made->algorithm = resolve_auto(grid, options, start, goal);
    made->heuristic = options->heuristic;
    made->diagonals = diagonals_of(options);
    made->classic = options->flags & NG_OPTION_CLASSIC;
    made->repairs = options->flags & NG_OPTION_REPAIR;
    made->weight = made->algorithm == NG_ALGORITHM_DIJKSTRA ? 1 : options->weight;
    made->has_stops = map_has_stops(&grid->map);
    made->cheapest_step = cheapest_steps(&grid->map, made->diagonals).straight;
    made->cells = map_bounds(&grid->map);
    made->stride = grid->map.stride;
    engine_kind kind = engine_for(made);
    made->optimal = is_optimal(made, kind);
    return kind;
}

/* The engines on heaps need a heuristic that no link edge contradicts, and get one by charging less for every step. */
static step_costs steps_for_heaps(const search_problem *job) {
    if (job->classic) return (step_costs){CLASSIC_STRAIGHT, CLASSIC_DIAGONAL};
    if (!map_has_link_edges(job->map) || job->algorithm == NG_ALGORITHM_GREEDY)
        return cheapest_steps(job->map, job->diagonals);
    return steps_at(NG_MIN(job->map->costs.low, job->grid->link_edge_summary.least_factor * (1 - 1e-6)),
                    job->diagonals);
}

bool ng_choose_guide(search_problem *made, engine_kind kind, shortcut_scratch *scratch, const ng_allocator *allocator) {
    const cell_map *map = made->map;
    made->target_place = lattice_cell_of(made->stack, made->target);
    made->index = NULL;
    made->patches.count = 0;
    made->shortcuts.saving = 0;
    made->estimate = made->algorithm == NG_ALGORITHM_DIJKSTRA ? (step_costs){0, 0} : steps_for_heaps(made);
    if (made->algorithm == NG_ALGORITHM_DIJKSTRA || (kind != ENGINE_ASTAR && kind != ENGINE_JUMP)) return true;

    const landmarks *index = helpful_index(made->grid, made->diagonals);
    if (index && (kind == ENGINE_JUMP || index->every_cell)) made->index = index;
    /* Landmarks at every cell know all that patches could tell. */
    bool needs_patches = !made->index || !made->index->every_cell;
    /* A drop costs its length, whatever it leads over. */
    double most = made->grid->edges.drop_count > 0 ? 1 : NG_MAX_COST;
    double least = NG_MIN(map->costs.low, most);
    double usual = needs_patches ? ng_find_cheap_patches(&made->patches, map, made->sources[0], made->target,
                                                         made->diagonals, most)
                                 : least;
    made->estimate = steps_at(usual, made->diagonals);
    shortcut_request request = {made->grid,
                                made->way,
                                lattice_cell_of(made->stack, made->sources[0]),
                                made->target_place,
                                made->estimate,
                                made->patches.count > 0 ? steps_at(least, made->diagonals) : made->estimate};
    return ng_find_shortcuts(&made->shortcuts, &request, scratch, allocator);
}
