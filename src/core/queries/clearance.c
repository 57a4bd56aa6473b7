#include "core/queries/clearance.h"

static bool holds(const ng_grid *grid, vec2 point) {
    ng_cell cell;
    bool is_well_inside =
        point.x >= 0 && point.z >= 0 && point.x <= grid_lattice(grid)->width && point.z <= grid_lattice(grid)->depth;
    return is_well_inside || ng_lattice_cell_at(grid_lattice(grid), point, &cell);
}

uint32_t ng_reason_between(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    if (!grid->terrain) return NG_PLACE_FREE;
    return ng_reason_beside(&grid->terrain->boundary, &grid->probe.limits, from_above(from), from_above(to), from.y);
}

double ng_new_line_cost(const ng_grid *grid, ng_vec3 from, ng_vec3 to, double most) {
    if (!holds(grid, from_above(from)) || !holds(grid, from_above(to))) return INFINITY;
    double cost = grid_line_cost(grid, from, to);
    if (cost > most) return INFINITY;
    return rules_of(grid)->line_has_room(grid, from, to) ? cost : INFINITY;
}

bool ng_line_has_entry_cells(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    line_test *test = rules_of(grid)->line_has_entry_cells;
    return !test || test(grid, from, to);
}

ng_status ng_check_diagonals(uint32_t diagonals, const ng_grid *grid, ng_error *error) {
    NG_TRY(ng_check_choice(diagonals, NG_DIAGONALS_NONE, "diagonals", error));
    if (!grid || rules_of(grid)->may_cut_corners || diagonals == NG_DIAGONALS_STRICT || diagonals == NG_DIAGONALS_NONE)
        return NG_OK;
    return NG_REFUSE(error, "diagonals: %s would let an agent clip corners; use strict or none",
                     diagonals == NG_DIAGONALS_LOOSE ? "loose" : "always");
}
