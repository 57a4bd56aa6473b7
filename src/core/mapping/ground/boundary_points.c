#include "core/mapping/ground/boundary_points.h"

#include "core/geometry/footprint.h"

#include <navgrid/ground.h>

#include <string.h>

bool ng_boundary_create(boundary_store *made, const ng_allocator *allocator, cell_bounds lattice_cells) {
    *made = (boundary_store){.columns = lattice_cells.last_i / BOUNDARY_BLOCK + 1,
                             .rows = lattice_cells.last_k / BOUNDARY_BLOCK + 1};
    made->blocks = ng_allocate_zeroed(allocator, (size_t)made->columns * (size_t)made->rows, sizeof *made->blocks);
    return made->blocks != NULL;
}

void ng_boundary_destroy(boundary_store *self, const ng_allocator *allocator) {
    ng_release(allocator, self->blocks);
    ng_release(allocator, self->pool.items);
}

bool ng_boundary_reserve(boundary_store *self, const ng_allocator *allocator, size_t more) {
    if (self->pool.count + more <= self->pool.capacity) return true;
    boundary_block *end = self->blocks + (size_t)self->columns * (size_t)self->rows;
    size_t wanted = more;
    for (const boundary_block *block = self->blocks; block < end; block++) wanted += block->count;
    size_t capacity = wanted + wanted / 2 + 1024;
    stored_point *pool = capacity < UINT32_MAX ? ng_allocate(allocator, capacity, sizeof *pool) : NULL;
    if (!pool) return false;
    self->pool.count = 0;
    for (boundary_block *block = self->blocks; block < end; block++) {
        if (block->count == 0) continue;
        memcpy(pool + self->pool.count, self->pool.items + block->first, block->count * sizeof *pool);
        block->first = (uint32_t)self->pool.count;
        self->pool.count += block->count;
    }
    ng_release(allocator, self->pool.items);
    self->pool.items = pool;
    self->pool.capacity = capacity;
    return true;
}

static ng_cell block_of(const boundary_store *self, ng_cell cell) {
    return (ng_cell){NG_MIN(NG_MAX(cell.i, 0) / BOUNDARY_BLOCK, self->columns - 1),
                     NG_MIN(NG_MAX(cell.k, 0) / BOUNDARY_BLOCK, self->rows - 1)};
}

static cell_bounds blocks_of(const boundary_store *self, cell_bounds cells) {
    ng_cell first = block_of(self, (ng_cell){cells.first_i, cells.first_k});
    ng_cell last = block_of(self, (ng_cell){cells.last_i, cells.last_k});
    return (cell_bounds){first.i, first.k, last.i, last.k};
}

static boundary_block *block_at(const boundary_store *self, ng_cell block) {
    return &self->blocks[(size_t)block.k * (size_t)self->columns + (size_t)block.i];
}

static ng_cell block_under(const boundary_store *self, const boundary_point *one) {
    return block_of(self, (ng_cell){floor_cell(one->point.x), floor_cell(one->point.z)});
}

void ng_boundary_replace(boundary_store *self, cell_bounds cells, const boundary_list *fresh) {
    cell_bounds blocks = blocks_of(self, cells);
    for (int32_t k = blocks.first_k; k <= blocks.last_k; k++) {
        for (int32_t i = blocks.first_i; i <= blocks.last_i; i++) block_at(self, (ng_cell){i, k})->count = 0;
    }
    for (size_t n = 0; n < fresh->count; n++) block_at(self, block_under(self, &fresh->items[n]))->count++;
    for (int32_t k = blocks.first_k; k <= blocks.last_k; k++) {
        for (int32_t i = blocks.first_i; i <= blocks.last_i; i++) {
            boundary_block *block = block_at(self, (ng_cell){i, k});
            size_t first = self->pool.count;
            self->pool.count += block->count;
            *block = (boundary_block){(uint32_t)first, 0};
        }
    }
    for (size_t n = 0; n < fresh->count; n++) {
        const boundary_point *each = &fresh->items[n];
        ng_cell place = block_under(self, each);
        boundary_block *block = block_at(self, place);
        self->pool.items[block->first + block->count++] =
            (stored_point){(float)(each->point.x - place.i * BOUNDARY_BLOCK),
                           (float)(each->point.z - place.k * BOUNDARY_BLOCK), (float)each->point.y, each->reason};
    }
}

NG_INLINE void visit_boundary(const boundary_store *self, const walk_limits *body, ng_vec3 from, vec2 to, double reach,
                              boundary_visitor *visit, void *context) {
    vec2 middle = vec2_mix(from_above(from), to, 0.5);
    vec2 half = {fabs(to.x - middle.x) + reach, fabs(to.z - middle.z) + reach};
    float rise = (float)limits_rise_within(body, body->min_clearance + 1);
    float level = (float)from.y;
    cell_bounds blocks = blocks_of(self, bounds_around(from_above(from), to, reach));
    for (int32_t k = blocks.first_k; k <= blocks.last_k; k++) {
        for (int32_t i = blocks.first_i; i <= blocks.last_i; i++) {
            boundary_block block = *block_at(self, (ng_cell){i, k});
            for (uint32_t n = block.first; n < block.first + block.count; n++) {
                const stored_point *each = &self->pool.items[n];
                if (fabsf(each->height - level) > rise) continue;
                vec2 point = {i * BOUNDARY_BLOCK + (double)each->x, k * BOUNDARY_BLOCK + (double)each->z};
                if ((fabs(point.x - middle.x) < half.x) & (fabs(point.z - middle.z) < half.z))
                    visit(context, point, each->reason);
            }
        }
    }
}

void ng_visit_boundary(const boundary_store *self, const walk_limits *body, ng_vec3 from, vec2 to, double reach,
                       boundary_visitor *visit, void *context) {
    visit_boundary(self, body, from, to, reach, visit, context);
}

typedef struct nearest_boundary_point {
    vec2 from, to;
    double squared;
    uint32_t reason;
} nearest_boundary_point;

static void take_if_nearer(void *context, vec2 point, uint32_t reason) {
    nearest_boundary_point *self = context;
    double squared = ng_point_segment_distance_squared(point, self->from, self->to);
    if (squared >= self->squared) return;
    self->squared = squared;
    self->reason = reason;
}

uint32_t ng_reason_beside(const boundary_store *self, const walk_limits *body, vec2 from, vec2 to, double height) {
    nearest_boundary_point nearest = {from, to, (body->min_clearance - TOUCH) * (body->min_clearance - TOUCH),
                                      NG_PLACE_FREE};
    visit_boundary(self, body, at_height(from, height), to, body->min_clearance, take_if_nearer, &nearest);
    return nearest.reason;
}
