#include "core/queries/clearance.h"

#include "core/queries/flat/cell_lines.h"
#include "core/queries/ground/lines.h"

static bool holds(const ng_grid *grid, vec2 point) {
    ng_cell cell;
    bool is_well_inside =
        point.x >= 0 && point.z >= 0 && point.x <= grid_lattice(grid)->width && point.z <= grid_lattice(grid)->depth;
    return is_well_inside || ng_lattice_cell_at(grid_lattice(grid), point, &cell);
}

double ng_known_line_cost(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    return grid->terrain ? ng_ground_line_cost(grid, from, to)
                         : ng_line_cost(&grid->map, from_above(from), from_above(to));
}

bool ng_line_passes(const ng_grid *grid, vec2 from, vec2 to, line_test_function *passes) {
    doubtful_stretch stretch;
    while (ng_find_doubtful_stretch(&grid->map, from, to, &stretch)) {
        if (stretch.is_stranded || !passes(grid, stretch.from, stretch.to)) return false;
        if (vec2_equal(stretch.to, to)) break;
        from = stretch.to;
    }
    return true;
}

double ng_new_line_cost(const ng_grid *grid, ng_vec3 from, ng_vec3 to, double most) {
    if (!holds(grid, from_above(from)) || !holds(grid, from_above(to))) return INFINITY;
    double cost = ng_known_line_cost(grid, from, to);
    if (cost > most) return INFINITY;
    bool has_room = grid->terrain
                        ? ng_ground_line_has_room(grid, from, to)
                        : ng_line_passes(grid, from_above(from), from_above(to), clearance_of(grid)->line_has_room);
    return has_room ? cost : INFINITY;
}

bool ng_line_has_footing(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    line_test_function *test = clearance_of(grid)->line_has_footing;
    return !test || ng_line_passes(grid, from_above(from), from_above(to), test);
}

ng_status ng_check_diagonals(uint32_t diagonals, const ng_grid *grid, ng_error *error) {
    NG_TRY(ng_check_choice(diagonals, NG_DIAGONALS_NONE, "diagonals", error));
    if (!grid || clearance_of(grid)->may_cut_corners || diagonals == NG_DIAGONALS_STRICT ||
        diagonals == NG_DIAGONALS_NONE)
        return NG_OK;
    return NG_FAIL(error, NG_ERROR_ARGUMENT, "diagonals: %s would let an agent clip corners; use strict or none",
                   diagonals == NG_DIAGONALS_LOOSE ? "loose" : "always");
}
