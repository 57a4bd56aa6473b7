#include "world/floor_painter.h"

#include <stdlib.h>

band ng_floor_heights(const terrain *ground, sheet within, cell_bounds cells) {
    cells = bounds_shift(bounds_intersect(cells, (cell_bounds){0, within.first_k, ground->width - 1, within.last_k}),
                         within.shift);
    float low = INFINITY;
    float high = -INFINITY;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        const uint64_t *floors = bitmap_row(&ground->floors, k);
        const float *heights = ground->heights + terrain_index(ground, (ng_cell){0, k});
        for (int32_t i = cells.first_i; (i = ng_bits_next(floors, i, cells.last_i, true)) <= cells.last_i;) {
            for (int32_t end = ng_bits_next(floors, i, cells.last_i, false); i < end; i++) {
                /* Nearly all are within the range already, and testing is quicker than a chain of minima. */
                if (heights[i] >= low && heights[i] <= high) continue;
                low = NG_MIN(low, heights[i]);
                high = NG_MAX(high, heights[i]);
            }
        }
    }
    return (band){low, high};
}

static bool has_seam_cells(const terrain *ground, sheet within, cell_bounds cells) {
    cells = bounds_shift(bounds_intersect(cells, (cell_bounds){0, within.first_k, ground->width - 1, within.last_k}),
                         within.shift);
    for (int32_t k = cells.first_k; ground->stack.has_seams && k <= cells.last_k; k++) {
        if (ng_bits_next(bitmap_row(&ground->stack.seam_cells, k), cells.first_i, cells.last_i, true) <= cells.last_i)
            return true;
    }
    return false;
}

band ng_heights_of_job(const paint_job *job) {
    cell_bounds around = bounds_grow(job->cells, ceil_cell(job->probe->radius) + 1);
    band heights = ng_floor_heights(job->terrain, job->sheet, around);
    double beyond = has_seam_cells(job->terrain, job->sheet, around)
                        ? gait_rise_within(&job->probe->gait, 2 * job->probe->radius + 1)
                        : 0;
    return (band){heights.low - beyond, heights.high + beyond};
}

/* Goes from floor to floor towards a point, for as long as there are floors. */
static double ground_towards(const terrain *ground, ng_cell floor, vec2 point) {
    ng_cell goal = {floor_cell(point.x), floor_cell(point.z)};
    for (ng_cell at; !cell_equal(at = lattice_cell_of(&ground->stack, floor), goal);) {
        bool goes_across = abs(goal.i - at.i) > abs(goal.k - at.k);
        ng_cell next =
            step_over(&ground->stack, floor,
                      direction_towards(at, goes_across ? (ng_cell){goal.i, at.k} : (ng_cell){at.i, goal.k}));
        if (!terrain_has_floor(ground, next)) break;
        floor = next;
    }
    vec2 center = center_of(lattice_cell_of(&ground->stack, floor));
    /* A slope is not followed far past the last floor, as it may be no more than a stair. */
    return vec2_distance(center, point) < 1 ? ng_terrain_height_at(ground, floor, point)
                                            : terrain_height(ground, floor);
}

bool ng_outline_for_floor(footprint *made, const terrain *ground, const probe *body, ng_cell floor, convex_part part,
                          double distance) {
    vec2 center = center_of(lattice_cell_of(&ground->stack, floor));
    outline_of_part(made, part, EVERY_HEIGHT);
    vec2 nearest = ng_footprint_nearest(made, center);
    if (vec2_distance(center, nearest) > distance) return false;
    double own = terrain_height(ground, floor);
    double rise = gait_rise_within(&body->gait, 2 * distance + 1);
    double level = ng_clamp(ground_towards(ground, floor, nearest), own - rise, own + rise);
    return outline_of_part(made, part, (band){level + body->heights.low, level + body->heights.high});
}

static void try_floors(const paint_job *job, convex_part part, const coverage *rows) {
    for (int32_t row = 0; row <= rows->last_k - rows->first_k; row++) {
        ng_cell cell = {rows->first_i[row], rows->first_k + row};
        for (; cell.i < rows->first_i[row] + rows->count[row]; cell.i++) {
            ng_cell floor = {cell.i, cell.k + job->sheet.shift};
            footprint outline;
            bool is_blocked =
                canvas_get(job->canvas, cell) && terrain_has_floor(job->terrain, floor) &&
                ng_outline_for_floor(&outline, job->terrain, job->probe, floor, part, job->probe->radius) &&
                ng_footprint_distance(&outline, center_of(cell), center_of(cell)) <= job->probe->radius;
            if (is_blocked) bits_clear(canvas_row(job->canvas, cell.k), cell.i - job->canvas.corner.i, 1);
        }
    }
}

/* What is in the way from every one of the ground's heights is painted by rows. Only the rest is tried floor by floor.
 */
void ng_paint_floors(const paint_job *job, convex_part part, band ground_heights) {
    const probe *body = job->probe;
    band sure = {ground_heights.high + body->heights.low, ground_heights.low + body->heights.high};
    band possible = {ground_heights.low + body->heights.low, ground_heights.high + body->heights.high};
    painter brush;
    ng_painter_begin_from_above(&brush, part, sure, body->radius, job->cells, job->wide_vectors);
    bool is_whole = false;
    while (ng_paint_more_rows(&brush)) {
        canvas_clear_rows(job->canvas, &brush.rows);
        is_whole = part.shape && part.shape->shape == NG_SHAPE_BOX && ng_solid_upright_axis(part.shape) >= 0;
    }
    if (is_whole || ground_heights.low == ground_heights.high) return;
    ng_painter_begin_from_above(&brush, part, possible, body->radius, job->cells, job->wide_vectors);
    while (ng_paint_more_rows(&brush)) try_floors(job, part, &brush.rows);
}
