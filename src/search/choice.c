#include "search/choice.h"

#include "search/options.h"

static int openness(uint32_t diagonals) {
    return diagonals == NG_DIAGONALS_NONE ? -1 : (int)diagonals;
}

/* The grid's index, if it can speed up a search under this rule. */
static const landmarks *helpful_index(const ng_grid *grid, uint32_t diagonals) {
    const landmarks *index = ng_grid_valid_index(grid);
    return index && index->is_worth_reading && openness(diagonals) <= openness(index->diagonals) ? index : NULL;
}

/* Among obstacles this dense, jumps are a step or two long and cost more than they save. */
static bool is_too_cluttered_to_jump(const cell_map *map) {
    return map->jump_point_count > map->walkable_count;
}

static uint32_t resolve_auto(const ng_grid *grid, const ng_options *options) {
    if (options->algorithm != NG_ALGORITHM_AUTO) return options->algorithm;
    if ((options->flags & NG_OPTION_CLASSIC) || !ng_options_allow_jumping(options, grid)) return NG_ALGORITHM_ASTAR;
    const landmarks *index = helpful_index(grid, options->diagonals);
    if (index && !index->every_cell) return NG_ALGORITHM_JPS;
    return is_too_cluttered_to_jump(&grid->map) ? NG_ALGORITHM_ASTAR : NG_ALGORITHM_JPS;
}

static engine_kind choose_for_astar(plan *made) {
    /* Without diagonal steps, the octile distance is the Manhattan distance. */
    bool is_octile = made->heuristic == NG_HEURISTIC_OCTILE ||
                     (made->heuristic == NG_HEURISTIC_MANHATTAN && made->diagonals == NG_DIAGONALS_NONE);
    made->optimal = made->weight == 1 && (is_octile || made->heuristic == NG_HEURISTIC_EUCLIDEAN);
    return is_octile && made->weight == 1 ? ENGINE_ASTAR : ENGINE_BEST_FIRST;
}

engine_kind ng_choose_engine(const ng_grid *grid, const ng_options *options, plan *made) {
    *made = (plan){.grid = grid,
                   .repairs = options->flags & NG_OPTION_REPAIR,
                   .cells = map_bounds(&grid->map),
                   .map = &grid->map,
                   .estimate = cheapest_steps(&grid->map, options->diagonals),
                   .algorithm = resolve_auto(grid, options),
                   .heuristic = options->heuristic,
                   .diagonals = options->diagonals,
                   .classic = options->flags & NG_OPTION_CLASSIC,
                   .optimal = true,
                   .weight = options->weight,
                   .stride = grid->map.stride};
    if (made->classic) {
        made->estimate = (step_costs){CLASSIC_STRAIGHT, CLASSIC_DIAGONAL};
        made->diagonals = NG_DIAGONALS_ALWAYS;
    }
    if (made->classic || made->algorithm == NG_ALGORITHM_GREEDY) {
        made->optimal = false;
        return ENGINE_BEST_FIRST;
    }
    if (made->algorithm == NG_ALGORITHM_DSTAR) return ENGINE_DSTAR;
    if (made->algorithm == NG_ALGORITHM_DIJKSTRA) {
        made->estimate = (step_costs){0, 0};
        return ENGINE_ASTAR;
    }
    engine_kind chosen = made->algorithm == NG_ALGORITHM_JPS ? ENGINE_JUMP : choose_for_astar(made);
    const landmarks *index = helpful_index(grid, options->diagonals);
    if (index && (chosen == ENGINE_JUMP || (chosen == ENGINE_ASTAR && index->every_cell))) made->index = index;
    return chosen;
}
