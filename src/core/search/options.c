#include "core/search/options.h"

#include "core/navmesh/navmesh.h"
#include "core/queries/clearance.h"
#include "core/queries/filter.h"

#include <navgrid/path.h>

static const ng_options default_options = {
    .struct_size = sizeof(ng_options), .weight = 1, .spacing = INFINITY, .max_expansions = NG_UNLIMITED};

void ng_options_init(ng_options *options, size_t size) {
    ng_struct_export(options, size, &default_options, sizeof default_options);
}

const char *ng_algorithm_name(uint32_t algorithm) {
    static const char *const names[] = {"auto", "astar", "dijkstra", "greedy", "jps", "dstar", "navmesh"};
    return algorithm < NG_COUNT(names) ? names[algorithm] : "unknown";
}

static ng_status check_values(const ng_options *options, const ng_grid *grid, ng_error *error) {
    NG_TRY(ng_check_flags(options->flags, NG_OPTION_CLASSIC | NG_OPTION_PARTIAL | NG_OPTION_REPAIR | NG_OPTION_NO_DRAPE,
                          "flags", error));
    NG_TRY(ng_check_choice(options->algorithm, NG_ALGORITHM_NAVMESH, "algorithm", error));
    NG_TRY(ng_check_choice(options->heuristic, NG_HEURISTIC_MANHATTAN, "heuristic", error));
    NG_TRY(ng_check_diagonals(options->diagonals, grid, error));
    NG_TRY(ng_check_choice(options->smooth, NG_SMOOTH_CURVE, "smooth", error));
    NG_TRY(ng_check_range(options->weight, 1, 100, "weight", error));
    NG_TRY(ng_check_range(options->snap, 0, INFINITY, "snap", error));
    NG_TRY(ng_check_range(options->within, 0, INFINITY, "within", error));
    NG_TRY(ng_check_positive(options->spacing, INFINITY, "spacing", error));
    NG_TRY(ng_check_flags(options->reserved, 0, "reserved", error));
    /* Which also bounds the points of a path at a thousand a cell. */
    if (grid && options->spacing < grid_lattice(grid)->cell_size / 1000)
        return NG_REFUSE(error, "spacing must be at least 1/1000 of a cell, not %g", options->spacing);
    return NG_OK;
}

/* Each of these names what stands in the way, or returns NULL. */
static const char *against_plain_heuristic(const ng_options *options) {
    if (options->heuristic != NG_HEURISTIC_OCTILE) return "a heuristic other than octile";
    return options->weight != 1 ? "a weight other than 1" : NULL;
}

static const char *against_jumping(const ng_options *options) {
    if (options->diagonals != NG_DIAGONALS_STRICT) return "diagonals other than strict";
    return options->heuristic != NG_HEURISTIC_OCTILE ? "a heuristic other than octile" : NULL;
}

static const char *against_classic(const ng_options *options, const ng_grid *grid) {
    if (options->algorithm > NG_ALGORITHM_ASTAR) return "an algorithm other than astar";
    if (options->diagonals == NG_DIAGONALS_LOOSE || options->diagonals == NG_DIAGONALS_NONE)
        return "diagonals other than always";
    if (options->snap > 0) return "snap";
    if (options->flags & NG_OPTION_PARTIAL) return "partial";
    if (grid && !rules_of(grid)->is_flat) return "ground, as the classic script knows only a flat world";
    if (grid && !rules_of(grid)->may_cut_corners) return "an agent, which would clip corners";
    if (grid && map_has_costs(&grid->map)) return "cost areas";
    if (grid && map_has_link_edges(&grid->map)) return "links";
    if (options->within > 0) return "within";
    if (grid && fabs(grid_lattice(grid)->cell_size / grid_lattice(grid)->node_radius - 2) > 1e-9)
        return "a cell_size other than 2 * node_radius";
    return against_plain_heuristic(options);
}

static ng_status refuse(const char *what, const char *conflict, ng_error *error) {
    return conflict ? NG_REFUSE(error, "%s cannot be used with %s", what, conflict) : NG_OK;
}

static const char *against_navmesh(const ng_options *options) {
    if (options->diagonals != NG_DIAGONALS_STRICT) return "diagonals other than strict";
    return options->heuristic == NG_HEURISTIC_MANHATTAN ? "the manhattan heuristic" : NULL;
}

/* Which of the options that only the mesh can honour is set; NULL if none is. */
static const char *navmesh_option_of(const ng_options *options) {
    if (options->avoid) return "avoid";
    if (has_own_costs(options)) return "costs";
    return options->flags & NG_OPTION_NO_DRAPE ? "drape: false" : NULL;
}

static ng_status choose_navmesh(ng_options *options, const ng_grid *grid, ng_error *error) {
    if (options->algorithm == NG_ALGORITHM_AUTO) options->algorithm = NG_ALGORITHM_NAVMESH;
    bool is_classic = options->flags & NG_OPTION_CLASSIC;
    if (options->algorithm == NG_ALGORITHM_NAVMESH && !is_classic) return NG_OK;
    ng_status status =
        ng_lattice_check_dense(grid_lattice(grid), is_classic ? "classic" : "an algorithm other than navmesh", error);
    ng_blame(error, is_classic ? "classic" : "algorithm");
    return status;
}

static ng_status settle_navmesh(ng_options *options, const ng_grid *grid, ng_error *error) {
    const char *needed_by = navmesh_option_of(options);
    if (grid && grid->sparse) NG_TRY(choose_navmesh(options, grid, error));
    if (!needed_by && options->algorithm != NG_ALGORITHM_NAVMESH) return NG_OK;
    for (int layer = 0; needed_by && layer < NG_MAX_LAYERS; layer++) {
        if (options->costs[layer] != 0)
            NG_TRY(ng_check_range(options->costs[layer], NG_MIN_COST, NG_MAX_COST, "costs", error));
    }
    options->smooth = NG_MAX(options->smooth, NG_SMOOTH_LINE);
    const char *what = needed_by ? needed_by : "algorithm navmesh";
    if (options->algorithm == NG_ALGORITHM_AUTO) options->algorithm = NG_ALGORITHM_NAVMESH;
    NG_TRY(refuse(what, options->algorithm != NG_ALGORITHM_NAVMESH ? "an algorithm other than navmesh" : NULL, error));
    NG_TRY(refuse(what, options->flags & NG_OPTION_CLASSIC ? "classic" : against_navmesh(options), error));
    return ng_navmesh_check_grid(grid, what, error);
}

ng_status ng_options_import(ng_options *ours, const ng_options *theirs, const ng_grid *grid, ng_error *error) {
    *ours = default_options;
    if (!theirs) return grid && grid->sparse ? settle_navmesh(ours, grid, error) : NG_OK;
    NG_TRY(ng_struct_import(ours, sizeof *ours, theirs, "options", error));
    NG_TRY(check_values(ours, grid, error));
    NG_TRY(settle_navmesh(ours, grid, error));
    if (ours->flags & NG_OPTION_CLASSIC) NG_TRY(refuse("classic", against_classic(ours, grid), error));
    if (ours->algorithm == NG_ALGORITHM_JPS) NG_TRY(refuse("algorithm jps", against_jumping(ours), error));
    if (ours->algorithm == NG_ALGORITHM_DSTAR) return refuse("algorithm dstar", against_plain_heuristic(ours), error);
    return refuse("flags: NG_OPTION_REPAIR", ours->flags & NG_OPTION_REPAIR ? "an algorithm other than dstar" : NULL,
                  error);
}

ng_status ng_options_check(const ng_options *options, const ng_grid *grid, ng_error *error) {
    ng_options ours;
    return ng_options_import(&ours, options, grid, error);
}

uint32_t ng_options_algorithm(const ng_options *options) {
    ng_options ours;
    return ng_options_import(&ours, options, NULL, NULL) == NG_OK ? ours.algorithm : NG_ALGORITHM_AUTO;
}

bool ng_options_allow_jumping(const ng_options *options) {
    return !against_jumping(options);
}

bool ng_options_steer_search(const ng_options *options) {
    return options->flags || options->algorithm || options->heuristic || options->weight != 1 || options->within > 0 ||
           options->max_expansions != NG_UNLIMITED;
}
