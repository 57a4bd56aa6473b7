#include "core/queries/clearance.h"

uint32_t ng_reason_between(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    if (!grid->terrain) return NG_PLACE_FREE;
    return ng_reason_beside(&grid->terrain->boundary, &grid->probe.limits, from_above(from), from_above(to), from.y);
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
