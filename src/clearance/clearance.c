#include "clearance/clearance.h"

#include "clearance/line_cells.h"

double ng_known_line_cost(const ng_grid *grid, vec2 from, vec2 to) {
    if (!map_has_costs(&grid->map)) return vec2_distance(from, to);
    return ng_line_cost(grid, from, to, (sight_rule){NG_DIAGONALS_ALWAYS, EXACT_CORNER, true});
}

ng_status ng_check_diagonals(uint32_t diagonals, const ng_grid *grid, ng_error *error) {
    NG_TRY(ng_check_choice(diagonals, NG_DIAGONALS_NONE, "diagonals", error));
    if (!grid || clearance_of(grid)->may_cut_corners || diagonals == NG_DIAGONALS_STRICT ||
        diagonals == NG_DIAGONALS_NONE)
        return NG_OK;
    return NG_FAIL(error, NG_ERROR_ARGUMENT, "diagonals: %s would let an agent clip corners; use strict or none",
                   diagonals == NG_DIAGONALS_LOOSE ? "loose" : "always");
}
