#include "world/painter.h"

void ng_painter_begin(painter *made, const probe *tested_by, const lattice *on, const ng_obstacle *obstacle,
                      cell_bounds cells, bool wide_vectors) {
    bool is_cost_area = obstacle->flags & NG_OBSTACLE_COST_AREA;
    solid_init(&made->shape, obstacle, on);
    made->from_above = tested_by->kind == PROBE_BODY && !is_cost_area;
    made->padding = is_cost_area ? TOUCH : tested_by->radius;
    double reach = solid_reach(&made->shape).z + made->padding;
    int32_t first_k = ceil_cell(made->shape.center.z - reach - 0.5),
            last_k = floor_cell(made->shape.center.z + reach - 0.5);
    made->cells = cells =
        (cell_bounds){cells.first_i, NG_MAX(cells.first_k, first_k), cells.last_i, NG_MIN(cells.last_k, last_k)};
    made->rows.wide_vectors = wide_vectors;
    made->rows.last_k = cells.first_k - 1;
    if (bounds_is_empty(cells) ||
        (made->from_above && !ng_footprint_init(&made->outline, &made->shape, tested_by->heights)))
        made->rows.last_k = cells.last_k;
}

bool ng_paint_more_rows(painter *self) {
    if (self->rows.last_k >= self->cells.last_k) return false;
    ng_coverage_begin(&self->rows, self->rows.last_k + 1, self->cells.last_k);
    if (self->from_above)
        ng_coverage_add_footprint(&self->rows, &self->outline, self->padding);
    else
        ng_coverage_add_solid(&self->rows, &self->shape, self->padding);
    ng_coverage_round(&self->rows, self->cells);
    return true;
}

bool ng_obstacle_blocks(const probe *tested_by, const lattice *on, const ng_obstacle *obstacle, ng_cell cell) {
    if (!probe_is_blocked_by(tested_by, obstacle)) return false;
    painter brush;
    ng_painter_begin(&brush, tested_by, on, obstacle, bounds_of_cell(cell), false);
    return ng_paint_more_rows(&brush) && brush.rows.count[0] > 0;
}
