#include "world/painter.h"

void ng_painter_begin(painter *made, convex_part part, double padding, cell_bounds cells, bool wide_vectors) {
    bounding_box bounds = bounds_of_part(part);
    cells.first_k = NG_MAX(cells.first_k, ceil_cell(bounds.low.z - padding - 0.5));
    cells.last_k = NG_MIN(cells.last_k, floor_cell(bounds.high.z + padding - 0.5));
    made->part = part;
    made->from_above = false;
    made->padding = padding;
    made->cells = cells;
    made->rows.wide_vectors = wide_vectors;
    made->rows.last_k = bounds_is_empty(cells) ? cells.last_k : cells.first_k - 1;
}

void ng_painter_begin_from_above(painter *made, convex_part part, band heights, double padding, cell_bounds cells,
                                 bool wide_vectors) {
    ng_painter_begin(made, part, padding, cells, wide_vectors);
    made->from_above = true;
    if (bounds_is_empty(made->cells) || heights.low > heights.high || !outline_of_part(&made->outline, part, heights))
        made->rows.last_k = made->cells.last_k;
}

bool ng_paint_more_rows(painter *self) {
    if (self->rows.last_k >= self->cells.last_k) return false;
    ng_coverage_begin(&self->rows, self->rows.last_k + 1, self->cells.last_k);
    if (self->from_above)
        ng_coverage_add_footprint(&self->rows, &self->outline, self->padding);
    else if (self->part.shape)
        ng_coverage_add_solid(&self->rows, self->part.shape, self->padding);
    else
        ng_coverage_add_triangle(&self->rows, self->part.triangle->corners, self->padding);
    ng_coverage_round(&self->rows, self->cells);
    return true;
}
