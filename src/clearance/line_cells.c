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

/* A line that is turned so that it goes along columns: x rises, and z changes by no more than x does. */
typedef struct column_walk {
    vec2 from, to;
    ptrdiff_t per_column, per_row; /* Steps in the map's arrays. */
    int32_t last_column, last_row;
} column_walk;

/* Within a column the line is in one row or two. No column depends on the last, so the processor can overlap them. */
NG_INLINE line_survey survey_columns(const cell_map *map, column_walk line, bool has_costs) {
    double run = line.to.x - line.from.x;
    double slope = run > 0 ? (line.to.z - line.from.z) / run : 0;
    double run_per_rise = slope != 0 ? 1 / slope : 0;
    int32_t last = NG_MIN((int32_t)line.to.x, line.last_column);
    int32_t row = NG_MIN((int32_t)line.from.z, line.last_row);
    int32_t first_near = INT32_MAX;
    int32_t last_near = -1;
    bool is_stranded = false;
    double entered = line.from.x;
    double sum = 0;
    for (int32_t column = NG_MIN((int32_t)line.from.x, last); column <= last; column++) {
        double left = column < last ? column + 1 : line.to.x;
        double z = line.from.z + slope * (left - line.from.x);
        int32_t next_row = NG_MIN((int32_t)z, line.last_row);
        ptrdiff_t in = column * line.per_column + row * line.per_row;
        ptrdiff_t out = column * line.per_column + next_row * line.per_row;
        if (NG_UNLIKELY((map->neighbours[in] & map->neighbours[out]) != 0xff)) {
            first_near = NG_MIN(first_near, column);
            last_near = column;
            is_stranded = is_stranded || !map->neighbours[in];
        }
        if (has_costs) {
            double factor = unpack_factor(map->factors[in]);
            double in_next_row = (z - NG_MAX(row, next_row)) * run_per_rise;
            sum += factor * (left - entered) + (unpack_factor(map->factors[out]) - factor) * in_next_row;
        }
        entered = left;
        row = next_row;
    }
    line_survey made = {.is_near_wall = last_near >= 0, .is_stranded = is_stranded};
    made.cost = (has_costs ? sum : run) * sqrt(1 + slope * slope);
    if (!made.is_near_wall) return made;
    /* A lone blocked cell has no blocked neighbour, and shows only in the columns beside it. */
    first_near--;
    last_near++;
    made.near_from =
        first_near > line.from.x ? (vec2){first_near, line.from.z + slope * (first_near - line.from.x)} : line.from;
    made.near_to =
        last_near < last ? (vec2){last_near + 1, line.from.z + slope * (last_near + 1 - line.from.x)} : line.to;
    return made;
}

static vec2 transposed(vec2 point) {
    return (vec2){point.z, point.x};
}

line_survey ng_survey_line(const cell_map *map, vec2 from, vec2 to) {
    bool is_steep = fabs(to.z - from.z) > fabs(to.x - from.x);
    column_walk line = {from, to, 1, map->stride, map->width - 1, map->depth - 1};
    if (is_steep)
        line = (column_walk){transposed(from), transposed(to), map->stride, 1, map->depth - 1, map->width - 1};
    if (line.to.x < line.from.x) NG_SWAP(vec2, line.from, line.to);
    line_survey made = map_has_costs(map) ? survey_columns(map, line, true) : survey_columns(map, line, false);
    if (is_steep) {
        made.near_from = transposed(made.near_from);
        made.near_to = transposed(made.near_to);
    }
    /* A line within one cell has only that cell's neighbours to go by. */
    if (made.is_near_wall || map_is_walkable(map, (ng_cell){(int32_t)from.x, (int32_t)from.z})) return made;
    return (line_survey){made.cost, true, from, to, false};
}
