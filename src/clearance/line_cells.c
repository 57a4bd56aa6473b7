#include "clearance/line_cells.h"

static bool may_pass_corner(const cell_map *map, ng_cell from, ng_cell to, uint32_t diagonals) {
    int open_sides = map_is_walkable(map, (ng_cell){from.i, to.k}) + map_is_walkable(map, (ng_cell){to.i, from.k});
    if (diagonals == NG_DIAGONALS_ALWAYS) return true;
    return open_sides >= (diagonals == NG_DIAGONALS_LOOSE ? 1 : 2);
}

bool ng_line_is_on_walkable(const ng_grid *grid, vec2 from, vec2 to, sight_rule rule) {
    /* Always walking the same way round is what makes the answer symmetric. */
    if (to.x < from.x || (to.x == from.x && to.z < from.z)) NG_SWAP(vec2, from, to);
    const cell_map *map = &grid->map;
    ng_cell cell, end;
    if (!ng_lattice_cell_at(grid_lattice(grid), from, &cell) || !ng_lattice_cell_at(grid_lattice(grid), to, &end))
        return false;
    double length = vec2_distance(from, to);
    double run_x = to.x - from.x;
    double run_z = fabs(to.z - from.z);
    /* A shallow line is near many corners, but passes through one only if it crosses both borders at the same spot. */
    double near = rule.corner * length;
    double through = length > 0 ? EXACT_CORNER * run_x * run_z / length : 0;
    int32_t way_k = end.k < cell.k ? -1 : 1;
    while (map_is_walkable(map, cell)) {
        if (cell_equal(cell, end)) return true;
        double ahead_x = cell.i + 1 - from.x;
        double ahead_z = way_k > 0 ? cell.k + 1 - from.z : from.z - cell.k;
        double side = ahead_x * run_z - ahead_z * run_x;
        bool has_choice = cell.i != end.i && cell.k != end.k;
        if (has_choice && fabs(side) <= near &&
            !may_pass_corner(map, cell, (ng_cell){cell.i + 1, cell.k + way_k}, rule.diagonals))
            return false;
        bool along_x = has_choice ? side <= through : cell.i != end.i;
        bool along_z = has_choice ? side >= -through : cell.k != end.k;
        cell = (ng_cell){cell.i + along_x, along_z ? cell.k + way_k : cell.k};
    }
    return false;
}
