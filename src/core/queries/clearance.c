#include "core/queries/clearance.h"
#include "core/queries/sparse/locate.h"

typedef struct nearest_segment {
    footprint line;
    double distance;
    uint32_t reason;
} nearest_segment;

static void take_if_nearer(void *context, vec2 from, vec2 to, uint32_t reason) {
    nearest_segment *self = context;
    double distance = ng_footprint_distance(&self->line, from, to);
    if (distance >= self->distance) return;
    self->distance = distance;
    self->reason = reason;
}

uint32_t ng_reason_between(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    if (!grid_is_on_ground(grid)) return NG_PLACE_FREE;
    if (grid->sparse) {
        nearest_segment nearest = {.distance = grid->probe.limits.min_clearance - TOUCH, .reason = NG_PLACE_FREE};
        footprint_of_segment(&nearest.line, from_above(from), from_above(to));
        ng_visit_boundary_segments(grid, from, from_above(to), nearest.distance, take_if_nearer, &nearest);
        return nearest.reason;
    }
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
