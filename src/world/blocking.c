#include "world/blocking.h"

#include "world/floor_painter.h"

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
                job->terrain ? terrain_height(job->terrain, (ng_cell){corner + bit, k + job->sheet.shift}) : 0;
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
