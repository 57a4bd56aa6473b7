#include "core/queries/flat/cell_lines.h"

#include <stdlib.h>

static bool may_pass_corner(const cell_map *map, ng_cell from, ng_cell to, uint32_t diagonals) {
    int open_sides =
        map_is_walkable(map, (table_cell){from.i, to.k}) + map_is_walkable(map, (table_cell){to.i, from.k});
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
    while (map_is_walkable(map, in_first_sheet(cell))) {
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

/* Fixed point has this many bits after it. */
enum { FRACTION_BITS = 32 };

static int64_t to_fixed(double cells) {
    return (int64_t)(cells * (double)((int64_t)1 << FRACTION_BITS));
}

/* A line along one axis of the map, which is cut into columns across that axis. In each it is in one row or two. */
typedef struct axis_walk {
    double length;       /* Along this axis. */
    double first_border; /* How far along it the line first enters a new column or row. */
    int32_t borders;     /* How many it crosses. */
    ptrdiff_t step;      /* From a cell to the next, in the map's arrays. */
} axis_walk;

static axis_walk walk_along(double from, double to, ptrdiff_t step) {
    int32_t first = (int32_t)from;
    if (to < from) return (axis_walk){from - to, from - first, first - (int32_t)to, -step};
    return (axis_walk){to - from, first + 1 - from, (int32_t)to - first, step};
}

typedef struct cost_sum {
    uint32_t factor; /* Packed. */
    double since;    /* How many columns on the line came onto it. */
    double sum;      /* Of factors times columns, up to there. */
} cost_sum;

NG_INLINE void change_factor(cost_sum *self, uint32_t factor, double columns) {
    *self = (cost_sum){factor, columns, self->sum + unpack_factor(self->factor) * (columns - self->since)};
}

/* The mean factor. Most columns hold no new one, and take only an addition and two looks. */
static double mean_factor(const uint32_t *cell, axis_walk columns, axis_walk rows) {
    double slope = rows.length / columns.length;
    int64_t rise = to_fixed(slope);
    /* Its whole part is the number of rows that the line has crossed when it leaves the column at hand. */
    int64_t climb = to_fixed(1 - rows.first_border + slope * columns.first_border);
    int64_t row = 0;
    cost_sum cost = {*cell, 0, 0};
    for (int32_t column = 0;; column++) {
        int64_t next_row = NG_MIN(climb >> FRACTION_BITS, rows.borders);
        const uint32_t *out = cell + (next_row - row) * rows.step;
        if (NG_UNLIKELY((*cell ^ cost.factor) | (*out ^ cost.factor))) {
            if (*cell != cost.factor) change_factor(&cost, *cell, columns.first_border + column - 1);
            if (*out != cost.factor)
                change_factor(&cost, *out,
                              ng_clamp((rows.first_border + (double)row) / slope, cost.since, columns.length));
        }
        if (column == columns.borders) break;
        cell = out + columns.step;
        row = next_row;
        climb += rise;
    }
    change_factor(&cost, 0, columns.length);
    return cost.sum / columns.length;
}

double ng_line_cost(const cell_map *map, vec2 from, vec2 to) {
    double length = vec2_distance(from, to);
    if (map->costs.low == map->costs.high) return length * map->costs.low;
    from = point_within(map_bounds(map), from);
    to = point_within(map_bounds(map), to);
    const uint32_t *first = map->factors + map_index(map, (int32_t)from.x, (int32_t)from.z);
    axis_walk along_x = walk_along(from.x, to.x, 1);
    axis_walk along_z = walk_along(from.z, to.z, map->stride);
    if (vec2_equal(from, to)) return length * unpack_factor(*first);
    bool is_steep = along_z.length > along_x.length;
    return length * mean_factor(first, is_steep ? along_z : along_x, is_steep ? along_x : along_z);
}

/* Points of a line that are a column apart, in fixed point. */
typedef struct samples {
    int64_t x, z;
    int64_t step_x, step_z;
} samples;

NG_INLINE unsigned take_sample(const cell_map *map, samples *self) {
    unsigned neighbours = map->neighbours[(self->z >> FRACTION_BITS) * map->stride + (self->x >> FRACTION_BITS)];
    self->x += self->step_x;
    self->z += self->step_z;
    return neighbours;
}

/* If all eight neighbours of a point's cell are walkable, the line is between walkable centres for half a column each
 * way. */
bool ng_find_doubtful_stretch(const cell_map *map, vec2 from, vec2 to, doubtful_stretch *found) {
    /* A stretch ends after this many samples in the open, or in all. */
    enum { LONGEST_GAP = 4, LONGEST_STRETCH = 32 };
    vec2 start = point_within(map_bounds(map), from);
    vec2 along = vec2_sub(point_within(map_bounds(map), to), start);
    int32_t steps = 1 + (int32_t)NG_MAX(fabs(along.x), fabs(along.z));
    samples line = {to_fixed(start.x), to_fixed(start.z), to_fixed(along.x / steps), to_fixed(along.z / steps)};
    int32_t first = 0;
    /* A lone blocked cell has no blocked neighbour, and shows only in the samples beside it. */
    if (map_is_walkable(map, (table_cell){(int32_t)start.x, (int32_t)start.z})) {
        for (samples ahead = line; take_sample(map, &ahead) == ALL_DIRECTION_BITS; line = ahead) {
            if (++first > steps) return false;
        }
    }
    int32_t last = first;
    found->is_stranded = false;
    for (int32_t n = first; n <= steps && n - last <= LONGEST_GAP && n - first < LONGEST_STRETCH; n++) {
        unsigned neighbours = take_sample(map, &line);
        if (neighbours != ALL_DIRECTION_BITS) last = n;
        found->is_stranded = found->is_stranded || neighbours == 0;
    }
    found->from = first > 1 ? vec2_mix(from, to, (first - 1.0) / steps) : from;
    found->to = last + 2 < steps ? vec2_mix(from, to, (last + 2.0) / steps) : to;
    return true;
}

bool ng_line_passes(const ng_grid *grid, vec2 from, vec2 to, stretch_test *passes) {
    doubtful_stretch stretch;
    while (ng_find_doubtful_stretch(&grid->map, from, to, &stretch)) {
        if (stretch.is_stranded || !passes(grid, stretch.from, stretch.to)) return false;
        if (vec2_equal(stretch.to, to)) break;
        from = stretch.to;
    }
    return true;
}
