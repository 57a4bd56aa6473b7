#include "core/mapping/cost_areas.h"

float ng_cover_factor(const cover *covers, uint32_t number, float written, const double *costs) {
    area_cost best = {written, 0};
    for (; number != 0; number = covers[number].rest) {
        area_cost area = covers[number].area;
        if (costs && costs[covers[number].layer] > 0) area.cost = (float)costs[covers[number].layer];
        if (area_prevails(area, best)) best = area;
    }
    return area_factor(best);
}

/* Written costs are for each cell's lowest floor. */
float ng_written_factor(const mapper *solids, ng_cell cell) {
    const ng_world *world = solids->world;
    if (!world->tile_factors) return 0;
    float factor = world->tile_factors[(size_t)cell.k * (size_t)world->lattice.width + (size_t)cell.i];
    if (!solids->terrain || factor == 0) return factor;
    table_cell lowest;
    bool is_lowest =
        ng_terrain_floor_above(solids->terrain, cell, -INFINITY, &lowest) && lowest.k == cell.k + solids->sheet.shift;
    return is_lowest ? factor : 0;
}

bool ng_area_covers(const ng_obstacle *area, const solid *shape, const lattice *layout, ng_vec3 point) {
    return solid_is_within(shape, point, HEIGHT_SLACK) &&
           (!area->mesh || ng_obstacle_holds(area, layout, raised(point, HEIGHT_SLACK)));
}

static bool covers_cell(const mapper *solids, const ng_obstacle *area, const solid *shape, ng_cell cell) {
    double level =
        solids->terrain ? terrain_height(solids->terrain, (table_cell){cell.i, cell.k + solids->sheet.shift}) : 0;
    return ng_area_covers(area, shape, &solids->world->lattice, at_height(center_of(cell), level));
}

void ng_visit_covered_cells(const mapper *solids, const obstacle_slot *slot, cell_bounds cells, covered_cells *visit,
                            void *context) {
    const ng_obstacle *area = &slot->obstacle;
    solid shape;
    solid_init(&shape, area, &solids->world->lattice);
    cells = bounds_intersect(slot->bounds, cells);
    if (solids->terrain || shape.shape == NG_SHAPE_MESH) {
        for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
            for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
                int32_t first = i;
                while (i <= cells.last_i && covers_cell(solids, area, &shape, (ng_cell){i, k})) i++;
                if (i > first) visit(context, area, (ng_cell){first, k}, i - first);
            }
        }
        return;
    }
    painter brush;
    ng_painter_begin(&brush, (convex_part){&shape, NULL}, TOUCH, cells, solids->wide_vectors);
    while (ng_paint_more_rows(&brush)) {
        for (int32_t row = 0; row <= brush.rows.last_k - brush.rows.first_k; row++) {
            if (brush.rows.count[row] > 0)
                visit(context, area, (ng_cell){brush.rows.first_i[row], brush.rows.first_k + row},
                      brush.rows.count[row]);
        }
    }
}
