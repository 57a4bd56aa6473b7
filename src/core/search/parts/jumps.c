#include "core/search/parts/jumps.h"

#include <navgrid/grid.h>

static bool scan_reaches(const cell_map *map, table_cell from, cell_bounds cells) {
    table_cell to = {NG_MIN(NG_MAX(from.i, cells.first_i), cells.last_i),
                     NG_MIN(NG_MAX(from.k, cells.first_k), cells.last_k)};
    if (from.i != to.i && from.k != to.k) return false;
    int direction = direction_towards(from, to);
    while (!cell_equal(from, to) && map_is_walkable(map, from)) from = cell_step(from, direction);
    return cell_equal(from, to);
}

static bool has_passed(table_cell cell, int direction, cell_bounds cells) {
    return (step_i[direction] > 0 ? cell.i > cells.last_i : cell.i < cells.first_i) ||
           (step_k[direction] > 0 ? cell.k > cells.last_k : cell.k < cells.first_k);
}

bool ng_jumps_may_reach(const cell_map *map, table_cell from, cell_bounds cells) {
    for (int d = STRAIGHTS; d < DIRECTIONS; d++) {
        table_cell cell = from;
        for (int steps = 0; steps <= LONGEST_DIAGONAL && !has_passed(cell, d, cells); steps++) {
            if (scan_reaches(map, cell, cells)) return true;
            if (!(map_steps(map, cell, NG_DIAGONALS_STRICT) >> d & 1)) break;
            cell = cell_step(cell, d);
        }
    }
    return false;
}
