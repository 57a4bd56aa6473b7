#include "clearance/clearance.h"

#include "clearance/line_cells.h"

static bool holds(const ng_grid *grid, vec2 point) {
    ng_cell cell;
    bool is_well_inside = point.x >= 0 && point.z >= 0 && point.x <= grid->map.width && point.z <= grid->map.depth;
    return is_well_inside || ng_lattice_cell_at(grid_lattice(grid), point, &cell);
}

double ng_known_line_cost(const ng_grid *grid, vec2 from, vec2 to) {
    if (!map_has_costs(&grid->map) || !holds(grid, from) || !holds(grid, to)) return vec2_distance(from, to);
    return ng_survey_line(&grid->map, from, to).cost;
}

double ng_new_line_cost(const ng_grid *grid, vec2 from, vec2 to, double most) {
    if (!holds(grid, from) || !holds(grid, to)) return INFINITY;
    line_survey line = ng_survey_line(&grid->map, from, to);
    if (line.cost > most || line.is_stranded) return INFINITY;
    return !line.is_near_wall || clearance_of(grid)->line_has_room(grid, line.near_from, line.near_to) ? line.cost
                                                                                                       : INFINITY;
}

ng_status ng_check_diagonals(uint32_t diagonals, const ng_grid *grid, ng_error *error) {
    NG_TRY(ng_check_choice(diagonals, NG_DIAGONALS_NONE, "diagonals", error));
    if (!grid || clearance_of(grid)->may_cut_corners || diagonals == NG_DIAGONALS_STRICT ||
        diagonals == NG_DIAGONALS_NONE)
        return NG_OK;
    return NG_FAIL(error, NG_ERROR_ARGUMENT, "diagonals: %s would let an agent clip corners; use strict or none",
                   diagonals == NG_DIAGONALS_LOOSE ? "loose" : "always");
}
