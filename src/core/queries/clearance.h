/* The one way to ask whether a line is clear, what it costs, and where an end may stand, for every kind of probe. */
#ifndef NG_QUERIES_CLEARANCE_H
#define NG_QUERIES_CLEARANCE_H

#include "core/queries/rules.h"

extern const clearance_rules ng_point_rules;
extern const clearance_rules ng_body_rules;
extern const clearance_rules ng_ground_rules;
extern const clearance_rules ng_sparse_body_rules;
extern const clearance_rules ng_sparse_ground_rules;

/* NG_PLACE_*: what the ground puts between two points that are near each other. */
uint32_t ng_reason_between(const ng_grid *grid, ng_vec3 from, ng_vec3 to);
/* Whether every point of a clear line has a walkable cell to set out from. */
bool ng_line_has_entry_cells(const ng_grid *grid, ng_vec3 from, ng_vec3 to);
/* Refuses an unknown rule, and one that cuts corners where the probe may not. `grid` may be NULL. */
ng_status ng_check_diagonals(uint32_t diagonals, const ng_grid *grid, ng_error *error);

static inline const clearance_rules *rules_of(const ng_grid *grid) {
    static const clearance_rules *const by_kind[] = {
        [PROBE_SPHERE] = &ng_point_rules, [PROBE_BODY] = &ng_body_rules, [PROBE_GROUND] = &ng_ground_rules};
    if (NG_UNLIKELY(grid->sparse)) return grid_is_on_ground(grid) ? &ng_sparse_ground_rules : &ng_sparse_body_rules;
    return by_kind[grid->probe.kind];
}

static inline bool grid_line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint32_t diagonals) {
    return rules_of(grid)->line_is_clear(grid, from, to, diagonals);
}

/* The cost of a line that is known to be passable. */
static inline double grid_line_cost(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    return rules_of(grid)->line_cost(grid, from, to);
}

/* Whether a line must be followed cell by cell. */
static inline bool has_slow_lines(const ng_grid *grid) {
    return !rules_of(grid)->is_flat || map_has_costs(&grid->map);
}

#endif
