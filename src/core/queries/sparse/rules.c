/* A line is clear where it runs on the mesh, and beside that where it keeps off the barriers. */
#include "core/queries/sparse/rules.h"

#include "core/queries/contact/barriers.h"
#include "core/queries/flat/shape_lines.h"
#include "core/queries/nearest.h"
#include "core/queries/rules.h"
#include "core/queries/sparse/mesh_trail.h"

typedef struct stretch_test {
    const mesh_trail *at;
    vec2 from, to;
    double spare;
    bool is_blocked;
} stretch_test;

/* The mesh is safe, though it may be a little nearer to a boundary than that one's padding. */
static void test_barrier(void *context, const barrier *found) {
    stretch_test *self = context;
    double needed = found->padding + self->spare;
    if (self->is_blocked || !ng_footprint_is_within(found->outline, self->from, self->to, needed)) return;
    if (found->is_boundary && self->at->begins_on_mesh)
        needed = NG_MIN(needed, ng_footprint_distance(found->outline, self->from, self->from));
    if (found->is_boundary && self->at->ends_on_mesh)
        needed = NG_MIN(needed, ng_footprint_distance(found->outline, self->to, self->to));
    double least = found->is_boundary ? NG_MAX(needed - LINE_ROUNDING, self->at->grid->probe.body_radius) : needed;
    self->is_blocked = ng_footprint_is_within(found->outline, self->from, self->to, least);
}

static bool is_within_fence(fence limits, vec2 point) {
    return point.x >= limits.low.x - LINE_ROUNDING && point.z >= limits.low.z - LINE_ROUNDING &&
           point.x <= limits.high.x + LINE_ROUNDING && point.z <= limits.high.z + LINE_ROUNDING;
}

static bool keeps_off_barriers(const mesh_trail *at, double spare) {
    stretch_test test = {at, mesh_trail_point(at, at->first), mesh_trail_point(at, at->last), spare, false};
    fence limits = ng_fence_of(at->grid, false);
    if ((at->grid->world->flags & NG_WORLD_EDGE_WALL) &&
        !(is_within_fence(limits, test.from) && is_within_fence(limits, test.to)))
        return false;
    ng_visit_barriers(&(barrier_search){.grid = at->grid,
                                        .from = at_height(test.from, at->height),
                                        .to = test.to,
                                        .slack = SPARE_ROOM,
                                        .visit = test_barrier,
                                        .context = &test});
    return !test.is_blocked;
}

static bool follow(const ng_grid *grid, ng_vec3 from, ng_vec3 to, double spare) {
    mesh_trail at;
    for (bool is_near = ng_mesh_trail_begin(&at, grid, from, from_above(to)); is_near;
         is_near = ng_mesh_trail_advance(&at)) {
        if (!at.is_on_mesh && !keeps_off_barriers(&at, spare)) return false;
        if (!is_last_stretch(&at)) continue;
        band floors = at.is_on_mesh ? ng_floors_of(at.polygon, from_above(to)) : (band){at.height, at.height};
        return !grid_is_on_ground(grid) || distance_from_band(floors, to.y) <= grid_height_slack(grid);
    }
    return false;
}

static bool line_has_room(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    return follow(grid, from, to, SPARE_ROOM);
}

/* Always following it the same way round is what makes the answer symmetric. */
static bool ground_line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint32_t diagonals) {
    (void)diagonals;
    if (to.x < from.x || (to.x == from.x && to.z < from.z)) NG_SWAP(ng_vec3, from, to);
    return follow(grid, from, to, -LINE_ROUNDING);
}

static bool flat_line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint32_t diagonals) {
    (void)diagonals;
    return ng_line_keeps_clear(grid, from_above(from), from_above(to), grid->probe.body_radius) &&
           !ng_line_meets_unloaded(grid, from_above(from), from_above(to));
}

static bool line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    return (grid_is_on_ground(grid) ? ground_line_is_clear : flat_line_is_clear)(grid, from, to, NG_DIAGONALS_STRICT);
}

static bool is_in_reach(const nearest_scan *scan, table_cell cell) {
    ng_vec3 entry = entry_of_cell(scan->grid, cell, scan->point);
    return distance_from_above(entry, scan->point) <= MESH_REACH && line_is_clear(scan->grid, scan->point, entry);
}

/* A lone cell beside a narrow way may be nearer than the way's own polygon. */
static bool leads_on_and_is_in_reach(const nearest_scan *scan, table_cell cell) {
    const mesh_polygon *polygon = polygon_of_cell(scan->grid, cell);
    return (polygon->portal_count > 0 || ng_polygon_area(polygon) > 1) && is_in_reach(scan, cell);
}

static bool find_entry_cell(const ng_grid *grid, ng_vec3 point, const ng_obstacle *extra_obstacle, table_cell *cell) {
    (void)extra_obstacle;
    nearest_scan scan = {.grid = grid, .point = point, .accepts = leads_on_and_is_in_reach};
    double rise = grid_is_on_ground(grid) ? limits_rise_within(&grid->probe.limits, MESH_REACH) : 0;
    if (!line_is_clear(grid, point, point)) return false;
    if (ng_nearest_cell(scan, MESH_REACH + rise, cell)) return true;
    scan.accepts = is_in_reach;
    return ng_nearest_cell(scan, MESH_REACH + rise, cell);
}

static bool is_buried(const ng_grid *grid, ng_vec3 point) {
    return grid_is_on_ground(grid) ? ng_is_buried_on_ground(grid, point)
                                   : ng_point_is_in_solid(grid, from_above(point), false);
}

/* A stretch along the very side of a polygon is charged for the cheaper of the two there. */
static double factor_of_stretch(const mesh_trail *at, const double *costs, uint32_t layers) {
    const mesh_polygon *own = at->polygon;
    double factor = polygon_cost_with(own, costs, layers);
    vec2 middle = mesh_trail_point(at, (at->first + at->last) / 2);
    for (const portal *each = polygon_portals(own), *end = each + own->portal_count; each < end; each++) {
        double beyond = polygon_cost_with(each->to, costs, layers);
        if (beyond < factor && ng_point_segment_distance_squared(middle, point_in_cells(each->left->at),
                                                                 point_in_cells(each->right->at)) < TOUCH * TOUCH)
            factor = beyond;
    }
    return factor;
}

double ng_mesh_line_cost(const ng_grid *grid, ng_vec3 from, ng_vec3 to, const double *costs, uint32_t layers) {
    if (!layers && !map_has_costs(&grid->map)) return distance_from_above(from, to);
    mesh_trail at;
    double cost = 0;
    for (bool is_near = ng_mesh_trail_begin(&at, grid, from, from_above(to)); is_near;
         is_near = ng_mesh_trail_advance(&at)) {
        cost += factor_of_stretch(&at, costs, layers) * (at.last - at.first);
        if (is_last_stretch(&at)) return cost;
    }
    return cost + (at.length - at.first) * grid->map.costs.high;
}

static double line_cost(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    return ng_mesh_line_cost(grid, from, to, NULL, 0);
}

const clearance_rules ng_sparse_body_rules = {.is_flat = true,
                                              .has_body = true,
                                              .line_is_clear = flat_line_is_clear,
                                              .find_entry_cell = find_entry_cell,
                                              .is_buried = is_buried,
                                              .line_cost = line_cost,
                                              .line_has_room = line_has_room};

const clearance_rules ng_sparse_ground_rules = {.has_body = true,
                                                .line_is_clear = ground_line_is_clear,
                                                .find_entry_cell = find_entry_cell,
                                                .is_buried = is_buried,
                                                .line_cost = line_cost,
                                                .line_has_room = line_has_room};
