#include "core/mapping/ground/boundary_segments.h"
#include "core/geometry/footprint.h"

typedef struct filed_point {
    boundary_point found;
    uint32_t next; /* In its cell, from 1. */
    bool is_used;
} filed_point;

typedef struct point_table {
    const walk_limits *body;
    cell_bounds cells;
    uint32_t *firsts;
    NG_ARRAY(filed_point) points;
    double aside, above; /* How far a point may lie from its segment. */
} point_table;

static ng_cell cell_within(cell_bounds cells, ng_vec3 point) {
    return (ng_cell){NG_MIN(NG_MAX(floor_cell(point.x), cells.first_i), cells.last_i),
                     NG_MIN(NG_MAX(floor_cell(point.z), cells.first_k), cells.last_k)};
}

static uint32_t *first_in(const point_table *self, int32_t i, int32_t k) {
    return &self->firsts[(k - self->cells.first_k) * rect_of_bounds(self->cells).width + i - self->cells.first_i];
}

static bool file_points(point_table *self, const boundary_store *store, cell_bounds lattice_cells,
                        const ng_allocator *allocator) {
    for (int32_t k = self->cells.first_k / BOUNDARY_BLOCK; k <= self->cells.last_k / BOUNDARY_BLOCK; k++) {
        for (int32_t i = self->cells.first_i / BOUNDARY_BLOCK; i <= self->cells.last_i / BOUNDARY_BLOCK; i++) {
            boundary_block block = store->blocks[k * store->columns + i];
            for (uint32_t n = block.first; n < block.first + block.count; n++) {
                stored_point each = store->pool.items[n];
                ng_vec3 point = {i * BOUNDARY_BLOCK + (double)each.x, each.height, k * BOUNDARY_BLOCK + (double)each.z};
                ng_cell cell = cell_within(lattice_cells, point);
                if (!bounds_hold(self->cells, cell)) continue;
                uint32_t *first = first_in(self, cell.i, cell.k);
                if (!NG_APPEND(allocator, self->points, (filed_point){{point, each.reason}, *first, false}))
                    return false;
                *first = (uint32_t)self->points.count;
            }
        }
    }
    return true;
}

/* The sleeve method: each point narrows the slopes, to the side and upwards, at which the segment can still end. */
typedef struct sleeve {
    boundary_point start, end;
    vec2 way; /* Zero until it has a second point. */
    double length;
    band sideways, upwards;
} sleeve;

static bool is_within(band range, double value) {
    return value >= range.low && value <= range.high;
}

static band narrowed(band slopes, double offset, double slack, double distance) {
    return (band){NG_MAX(slopes.low, (offset - slack) / distance), NG_MIN(slopes.high, (offset + slack) / distance)};
}

/* The sleeve with one more point. False if that does not fit. */
static bool extend(const point_table *self, sleeve *made, boundary_point added) {
    ng_vec3 offset = vec3_sub(added.point, made->start.point);
    if (vec2_length(from_above(offset)) <= self->aside) return fabs(offset.y) <= self->above;
    if (vec2_is_zero(made->way)) made->way = vec2_unit(from_above(offset));
    double along = vec2_dot(made->way, from_above(offset));
    double aside = vec2_cross(made->way, from_above(offset));
    if (along <= 0) return false;
    made->sideways = narrowed(made->sideways, aside, self->aside, along);
    made->upwards = narrowed(made->upwards, offset.y, self->above, along);
    if (along > made->length) {
        made->length = along;
        made->end = added;
    }
    offset = vec3_sub(made->end.point, made->start.point);
    return is_within(made->sideways, vec2_cross(made->way, from_above(offset)) / made->length) &&
           is_within(made->upwards, offset.y / made->length);
}

/* Takes in the points close to its end that fit. Returns whether that has moved the end. */
static bool take_next_points(const point_table *self, sleeve *line) {
    const ng_vec3 from = line->end.point;
    const double rise = limits_rise_within(self->body, NG_SQRT2);
    cell_bounds near = bounds_intersect(bounds_grow(bounds_of_cell(cell_within(self->cells, from)), 1), self->cells);
    for (int32_t k = near.first_k; k <= near.last_k; k++) {
        for (int32_t i = near.first_i; i <= near.last_i; i++) {
            for (uint32_t n = *first_in(self, i, k); n; n = self->points.items[n - 1].next) {
                filed_point *each = &self->points.items[n - 1];
                if (each->is_used || each->found.reason != line->start.reason ||
                    fabs(each->found.point.y - from.y) > rise ||
                    vec2_distance_squared(from_above(each->found.point), from_above(from)) > 2 + TOUCH)
                    continue;
                sleeve longer = *line;
                each->is_used = extend(self, &longer, each->found);
                if (each->is_used) *line = longer;
            }
        }
    }
    return !vec3_equal(from, line->end.point);
}

static bool join_from(const point_table *self, filed_point *first, boundary_list *ends, const ng_allocator *allocator) {
    sleeve line = {.start = first->found,
                   .end = first->found,
                   .sideways = {-INFINITY, INFINITY},
                   .upwards = {-INFINITY, INFINITY}};
    first->is_used = true;
    while (take_next_points(self, &line)) continue;
    return NG_APPEND(allocator, *ends, line.start) && NG_APPEND(allocator, *ends, line.end);
}

bool ng_join_boundary_points(const boundary_store *store, const walk_limits *body, cell_bounds cells,
                             cell_bounds lattice_cells, boundary_list *ends, const ng_allocator *allocator) {
    size_t count = (size_t)bounds_size(cells);
    point_table self = {.body = body,
                        .cells = cells,
                        .firsts = ng_allocate_zeroed(allocator, count, sizeof *self.firsts),
                        .aside = furthest_aside(body),
                        .above = NG_MAX(body->step, 1)};
    bool ok = self.firsts && file_points(&self, store, lattice_cells, allocator);
    /* Row by row, the first point of a wall is mostly one of its ends. */
    for (size_t cell = 0; ok && self.points.count > 0 && cell < count; cell++) {
        for (uint32_t n = self.firsts[cell]; ok && n; n = self.points.items[n - 1].next)
            ok = self.points.items[n - 1].is_used || join_from(&self, &self.points.items[n - 1], ends, allocator);
    }
    ng_release(allocator, self.firsts);
    ng_release(allocator, self.points.items);
    return ok;
}
