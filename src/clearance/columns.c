#include "clearance/columns.h"

#include <stdlib.h>

/* Fixed point has this many bits after it. */
enum { FRACTION_BITS = 32 };

static int64_t to_fixed(double cells) {
    return (int64_t)(cells * (double)((int64_t)1 << FRACTION_BITS));
}

/*
 * A line, cut into columns across the axis along which it goes furthest. In each it is in one row or two, so a column
 * takes an addition and two looks.
 */
typedef struct column_walk {
    double start, end;       /* Along that axis. */
    double start_row, slope; /* Across it, for each column. */
    int32_t way;             /* 1 or -1. */
    int32_t column, last_column;
    int64_t row, next_row, last_row; /* Where it enters the column, and where it leaves it. */
    int64_t leaving, rise;           /* In fixed point. */
    ptrdiff_t in, out;               /* The indices of those two cells. */
    ptrdiff_t per_column, per_row;
} column_walk;

NG_INLINE void find_way_out(column_walk *self) {
    self->next_row = self->column == self->last_column ? self->last_row : self->leaving >> FRACTION_BITS;
    self->out = self->in + (self->next_row - self->row) * self->per_row;
}

/* The x or z at which the line enters a column. */
NG_INLINE double entry_of(const column_walk *self, int32_t column) {
    return self->way > 0 ? column : column + 1;
}

NG_INLINE column_walk begin_walk(const cell_map *map, vec2 from, vec2 to) {

    column_walk made = {.per_column = 1, .per_row = map->stride};
    if (fabs(to.z - from.z) > fabs(to.x - from.x)) {
        NG_SWAP(double, from.x, from.z);
        NG_SWAP(double, to.x, to.z);
        NG_SWAP(ptrdiff_t, made.per_column, made.per_row);
    }
    made.start = from.x;
    made.end = to.x;
    made.way = to.x < from.x ? -1 : 1;
    made.start_row = from.z;
    made.slope = to.x != from.x ? (to.z - from.z) / fabs(to.x - from.x) : 0;
    made.column = (int32_t)from.x;
    made.last_column = (int32_t)to.x;
    made.row = (int32_t)from.z;
    made.last_row = (int32_t)to.z;
    made.rise = to_fixed(made.slope);
    made.leaving = to_fixed(from.z + made.slope * fabs(entry_of(&made, made.column + made.way) - from.x));
    made.in = made.column * made.per_column + made.row * made.per_row;
    made.per_column *= made.way;

    find_way_out(&made);
    return made;
}

NG_INLINE bool next_column(column_walk *self) {
    if (self->column == self->last_column) return false;
    self->column += self->way;
    self->in = self->out + self->per_column;
    self->row = self->next_row;
    self->leaving += self->rise;
    find_way_out(self);
    return true;
}

/* Far enough from the edge that rounding along the longest line cannot lead over it. */
static vec2 inside_of(const cell_map *map, vec2 point) {
    const double inset = 1e-4;
    return (vec2){ng_clamp(point.x, inset, map->width - inset), ng_clamp(point.z, inset, map->depth - inset)};
}

typedef struct cost_sum {
    uint32_t factor; /* Packed. */
    double since;    /* How many columns on the line came onto it. */
    double sum;      /* Of factors times columns, up to there. */
} cost_sum;

NG_INLINE void change_factor(cost_sum *self, uint32_t factor, double columns) {
    *self = (cost_sum){factor, columns, self->sum + unpack_factor(self->factor) * (columns - self->since)};
}

double ng_line_cost(const cell_map *map, vec2 from, vec2 to) {
    double length = vec2_distance(from, to);
    if (map->costs.low == map->costs.high) return length * map->costs.low;
    const uint32_t *factors = map->factors;
    column_walk line = begin_walk(map, inside_of(map, from), inside_of(map, to));
    double columns = fabs(line.end - line.start);
    cost_sum cost = {factors[line.in], 0, 0};
    do {
        if (NG_UNLIKELY(factors[line.in] != cost.factor))
            change_factor(&cost, factors[line.in], fabs(entry_of(&line, line.column) - line.start));
        if (NG_UNLIKELY(factors[line.out] != cost.factor)) {
            double crossing = ((double)NG_MAX(line.row, line.next_row) - line.start_row) / line.slope;
            change_factor(&cost, factors[line.out], ng_clamp(crossing, cost.since, columns));
        }
    } while (next_column(&line));
    if (columns == 0) return length * unpack_factor(cost.factor);
    change_factor(&cost, 0, columns);
    return length * cost.sum / columns;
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
    enum { LONGEST_GAP = 4, LONGEST_STRETCH = 32, ALL_OPEN = 0xff };
    vec2 start = inside_of(map, from);
    vec2 along = vec2_sub(inside_of(map, to), start);
    int32_t steps = 1 + (int32_t)NG_MAX(fabs(along.x), fabs(along.z));
    samples line = {to_fixed(start.x), to_fixed(start.z), to_fixed(along.x / steps), to_fixed(along.z / steps)};
    int32_t first = 0;
    /* A lone blocked cell has no blocked neighbour, and shows only in the samples beside it. */
    if (map_is_walkable(map, (ng_cell){(int32_t)start.x, (int32_t)start.z})) {
        for (samples ahead = line; take_sample(map, &ahead) == ALL_OPEN; line = ahead) {
            if (++first > steps) return false;
        }
    }
    int32_t last = first;
    found->is_stranded = false;
    for (int32_t n = first; n <= steps && n - last <= LONGEST_GAP && n - first < LONGEST_STRETCH; n++) {
        unsigned neighbours = take_sample(map, &line);
        if (neighbours != ALL_OPEN) last = n;
        found->is_stranded = found->is_stranded || neighbours == 0;
    }
    found->from = first > 1 ? vec2_mix(from, to, (first - 1.0) / steps) : from;
    found->to = last + 2 < steps ? vec2_mix(from, to, (last + 2.0) / steps) : to;
    return true;
}
