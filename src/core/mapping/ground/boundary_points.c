#include "core/mapping/ground/boundary_points.h"

#include "core/geometry/footprint.h"

#include <navgrid/ground.h>

#include <string.h>

bool ng_hazards_create(hazard_file *made, const ng_allocator *allocator, cell_bounds lattice_cells) {
    *made = (hazard_file){.columns = lattice_cells.last_i / HAZARD_BLOCK + 1,
                          .rows = lattice_cells.last_k / HAZARD_BLOCK + 1};
    made->blocks = ng_allocate_zeroed(allocator, (size_t)made->columns * (size_t)made->rows, sizeof *made->blocks);
    return made->blocks != NULL;
}

void ng_hazards_destroy(hazard_file *self, const ng_allocator *allocator) {
    ng_release(allocator, self->blocks);
    ng_release(allocator, self->pool.items);
}

bool ng_hazards_reserve(hazard_file *self, const ng_allocator *allocator, size_t more) {
    if (self->pool.count + more <= self->pool.capacity) return true;
    hazard_block *end = self->blocks + (size_t)self->columns * (size_t)self->rows;
    size_t wanted = more;
    for (const hazard_block *block = self->blocks; block < end; block++) wanted += block->count;
    size_t capacity = wanted + wanted / 2 + 1024;
    filed_hazard *pool = capacity < UINT32_MAX ? ng_allocate(allocator, capacity, sizeof *pool) : NULL;
    if (!pool) return false;
    self->pool.count = 0;
    for (hazard_block *block = self->blocks; block < end; block++) {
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

static ng_cell block_of(const hazard_file *self, ng_cell cell) {
    return (ng_cell){NG_MIN(NG_MAX(cell.i, 0) / HAZARD_BLOCK, self->columns - 1),
                     NG_MIN(NG_MAX(cell.k, 0) / HAZARD_BLOCK, self->rows - 1)};
}

static cell_bounds blocks_of(const hazard_file *self, cell_bounds cells) {
    ng_cell first = block_of(self, (ng_cell){cells.first_i, cells.first_k});
    ng_cell last = block_of(self, (ng_cell){cells.last_i, cells.last_k});
    return (cell_bounds){first.i, first.k, last.i, last.k};
}

static hazard_block *block_at(const hazard_file *self, ng_cell block) {
    return &self->blocks[(size_t)block.k * (size_t)self->columns + (size_t)block.i];
}

static ng_cell block_under(const hazard_file *self, const hazard *one) {
    return block_of(self, (ng_cell){floor_cell(one->point.x), floor_cell(one->point.z)});
}

void ng_hazards_replace(hazard_file *self, cell_bounds cells, const hazard_list *fresh) {
    cell_bounds blocks = blocks_of(self, cells);
    for (int32_t k = blocks.first_k; k <= blocks.last_k; k++) {
        for (int32_t i = blocks.first_i; i <= blocks.last_i; i++) block_at(self, (ng_cell){i, k})->count = 0;
    }
    for (size_t n = 0; n < fresh->count; n++) block_at(self, block_under(self, &fresh->items[n]))->count++;
    for (int32_t k = blocks.first_k; k <= blocks.last_k; k++) {
        for (int32_t i = blocks.first_i; i <= blocks.last_i; i++) {
            hazard_block *block = block_at(self, (ng_cell){i, k});
            size_t first = self->pool.count;
            self->pool.count += block->count;
            *block = (hazard_block){(uint32_t)first, 0};
        }
    }
    for (size_t n = 0; n < fresh->count; n++) {
        const hazard *each = &fresh->items[n];
        ng_cell place = block_under(self, each);
        hazard_block *block = block_at(self, place);
        self->pool.items[block->first + block->count++] =
            (filed_hazard){(float)(each->point.x - place.i * HAZARD_BLOCK),
                           (float)(each->point.z - place.k * HAZARD_BLOCK), (float)each->point.y, each->trouble};
    }
}

NG_INLINE void visit_hazards(const hazard_file *self, const gait *body, ng_vec3 from, vec2 to, double reach,
                             hazard_visitor *visit, void *context) {
    vec2 middle = vec2_mix(from_above(from), to, 0.5);
    vec2 half = {fabs(to.x - middle.x) + reach, fabs(to.z - middle.z) + reach};
    float rise = (float)gait_rise_within(body, body->berth + 1);
    float level = (float)from.y;
    cell_bounds blocks = blocks_of(self, bounds_around(from_above(from), to, reach));
    for (int32_t k = blocks.first_k; k <= blocks.last_k; k++) {
        for (int32_t i = blocks.first_i; i <= blocks.last_i; i++) {
            hazard_block block = *block_at(self, (ng_cell){i, k});
            for (uint32_t n = block.first; n < block.first + block.count; n++) {
                const filed_hazard *each = &self->pool.items[n];
                if (fabsf(each->height - level) > rise) continue;
                vec2 point = {i * HAZARD_BLOCK + (double)each->x, k * HAZARD_BLOCK + (double)each->z};
                if ((fabs(point.x - middle.x) < half.x) & (fabs(point.z - middle.z) < half.z))
                    visit(context, point, each->trouble);
            }
        }
    }
}

void ng_visit_hazards(const hazard_file *self, const gait *body, ng_vec3 from, vec2 to, double reach,
                      hazard_visitor *visit, void *context) {
    visit_hazards(self, body, from, to, reach, visit, context);
}

typedef struct nearest_hazard {
    vec2 from, to;
    double squared;
    uint32_t trouble;
} nearest_hazard;

static void take_if_nearer(void *context, vec2 point, uint32_t trouble) {
    nearest_hazard *self = context;
    double squared = ng_point_segment_distance_squared(point, self->from, self->to);
    if (squared >= self->squared) return;
    self->squared = squared;
    self->trouble = trouble;
}

uint32_t ng_trouble_beside(const hazard_file *self, const gait *body, vec2 from, vec2 to, double height) {
    nearest_hazard nearest = {from, to, (body->berth - TOUCH) * (body->berth - TOUCH), NG_PLACE_FREE};
    visit_hazards(self, body, at_height(from, height), to, body->berth, take_if_nearer, &nearest);
    return nearest.trouble;
}
