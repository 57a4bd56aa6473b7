#include "core/mapping/mapper.h"

#include "core/mapping/floor_painter.h"
#include "core/mapping/painter.h"

cell_bounds ng_mapper_reach(const ng_world *world, cell_bounds bounds, double radius) {
    return bounds_intersect(bounds_grow(bounds, floor_cell(radius + 0.5)), lattice_bounds(&world->lattice));
}

static void keep_to_floors(const mapper *self, cell_bounds cells, const bitmap *walkable) {
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        const uint64_t *floors = bitmap_row(&self->terrain->floors, k + self->sheet.shift);
        for (int32_t word = cells.first_i >> 6; word <= cells.last_i >> 6; word++)
            bitmap_row(walkable, k)[word] &= floors[word] | ~word_mask(word, cells.first_i, cells.last_i);
    }
}

static cell_bounds cells_clear_of_the_edge(const mapper *self) {
    if (self->probe.tile_radius == 0 || !(self->world->flags & NG_WORLD_EDGE_WALL))
        return lattice_bounds(&self->world->lattice);
    vec2 extent = lattice_extent(&self->world->lattice);
    double radius = self->probe.tile_radius;
    int32_t first = floor_cell(radius + 0.5);
    return (cell_bounds){first, first, ceil_cell(extent.x - radius - 0.5) - 1, ceil_cell(extent.z - radius - 0.5) - 1};
}

void ng_mapper_walkable(const mapper *self, cell_bounds cells, bitmap *walkable) {
    const ng_world *world = self->world;
    cell_bounds open = bounds_intersect(cells, cells_clear_of_the_edge(self));
    if (bounds_size(open) < bounds_size(cells)) ng_bitmap_fill(walkable, cells, false);
    ng_bitmap_fill(walkable, open, true);
    if (world->blocked_tiles.words)
        ng_paint_tiles(&world->blocked_tiles, self->probe.tile_radius, cells, &world->draft_row, walkable);

    if (self->terrain) keep_to_floors(self, cells, walkable);

    const paint_job job = paint_job_of(self, cells, (canvas){bitmap_row(walkable, 0), walkable->stride, {0, 0}});
    int32_t reach = floor_cell(self->probe.radius + 0.5);
    obstacle_iterator near = ng_solids_near(&world->obstacles, bounds_grow(cells, reach));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        if (!probe_is_blocked_by(&self->probe, &slot->obstacle) || mapper_leaves_out(self, &slot->obstacle)) continue;
        ng_block_cells(&job, &slot->obstacle);
    }
}

/* Kept apart, so that its painter is not on the stack while a mesh is gone through or floors are painted. */
NG_NOINLINE void paint_on_plane(const paint_job *job, convex_part part) {
    painter brush;
    if (job->probe->kind == PROBE_SPHERE)
        ng_painter_begin(&brush, part, job->probe->radius, job->cells, job->wide_vectors);
    else
        ng_painter_begin_from_above(&brush, part, job->probe->heights, job->probe->radius, job->cells,
                                    job->wide_vectors);
    while (ng_paint_more_rows(&brush)) canvas_clear_rows(job->canvas, &brush.rows);
}

typedef struct part_job {
    paint_job job;
    band ground_heights;
} part_job;

static bool paint_part(void *context, convex_part part) {
    const part_job *self = context;
    if (self->job.terrain)
        ng_paint_floors(&self->job, part, self->ground_heights);
    else
        paint_on_plane(&self->job, part);
    return false;
}

/* A surface blocks a cell on at least one side of it, so each run of cells that is left is all inside or all outside.
 */
static void paint_inside(const paint_job *job, const ng_obstacle *obstacle) {
    bool has_whole_runs = job->probe->radius > 0.5;
    double middle = (job->probe->heights.low + job->probe->heights.high) / 2;
    int32_t corner = job->canvas.corner.i;
    int32_t last = job->cells.last_i - corner;
    for (int32_t k = job->cells.first_k; k <= job->cells.last_k; k++) {
        uint64_t *row = canvas_row(job->canvas, k);
        for (int32_t bit = job->cells.first_i - corner; (bit = ng_bits_next(row, bit, last, true)) <= last;) {
            int32_t end = has_whole_runs ? ng_bits_next(row, bit, last, false) : bit + 1;
            double level =
                job->terrain ? terrain_height(job->terrain, (table_cell){corner + bit, k + job->sheet.shift}) : 0;
            if (ng_obstacle_holds(obstacle, job->lattice,
                                  at_height(center_of((ng_cell){corner + bit, k}), level + middle)))
                bits_clear(row, bit, end - bit);
            bit = end;
        }
    }
}

static void paint_parts(const paint_job *job, const ng_obstacle *obstacle, const solid *around) {
    const probe *tested_by = job->probe;
    part_job each = {*job, {0, 0}};
    each.job.cells = bounds_intersect(
        job->cells, cells_around_box(box_around(around->center, solid_reach(around)), tested_by->radius));
    if (bounds_is_empty(each.job.cells)) return;
    if (job->terrain) each.ground_heights = ng_heights_of_job(&each.job);
    if (each.ground_heights.low > each.ground_heights.high) return;
    facet_search near = {.within = box_over(bounds_grow(each.job.cells, ceil_cell(tested_by->radius)),
                                            each.ground_heights.low + tested_by->heights.low - 2 * TOUCH,
                                            each.ground_heights.high + tested_by->heights.high + 2 * TOUCH)};
    ng_visit_parts(obstacle, job->lattice, near, paint_part, &each);
    if (has_solid_inside(obstacle)) paint_inside(&each.job, obstacle);
}

void ng_block_cells(const paint_job *job, const ng_obstacle *obstacle) {
    solid shape;
    solid_init(&shape, obstacle, job->lattice);
    if (job->terrain || shape.shape == NG_SHAPE_MESH)
        paint_parts(job, obstacle, &shape);
    else
        paint_on_plane(job, (convex_part){&shape, NULL});
}
