#include "core/queries/ends.h"

#include "core/mapping/mapper.h"
#include "core/queries/clearance.h"
#include "core/queries/ground/heights.h"
#include "core/world/rays.h"

nearest_scan ng_snap_scan(const ng_grid *grid, ng_vec3 point) {
    bool is_buried = rules_of(grid)->is_buried(grid, point);
    bool is_in_prop = is_buried && grid_is_on_ground(grid) &&
                      !ng_solid_around(grid->world, raised(point, eye_height(grid)), grid->world->ground);
    return (nearest_scan){
        .grid = grid, .point = point, .needs_sight = !is_buried || is_in_prop, .sees_through_props = is_in_prop};
}

bool ng_cell_under(const ng_grid *grid, ng_vec3 point, table_cell *cell) {
    if (NG_UNLIKELY(grid->sparse)) {
        const mesh_polygon *polygon = ng_polygon_near(grid, point, 0.5).polygon;
        if (polygon) *cell = cell_of_polygon(polygon);
        return polygon != NULL;
    }
    ng_cell place;
    return ng_lattice_cell_at(grid_lattice(grid), from_above(point), &place) &&
           grid_floor_near(grid, place, point.y, cell);
}

bool ng_cell_of_end(const ng_grid *grid, ng_vec3 point, table_cell *cell) {
    ng_vec3 in_cells = grid_point_of(grid, point);
    return ng_put_on_ground(grid, &in_cells) && ng_cell_under(grid, in_cells, cell);
}

/* Where a solid's top is about half a body above an end, its cell's floor may be that top while it is inside. */
static bool is_under_its_floor(const ng_grid *grid, query_end end) {
    return grid_floor_height(grid, end.cell) - end.point.y > limits_rise_within(&grid->probe.limits, 1) &&
           rules_of(grid)->is_buried(grid, end.point);
}

query_end ng_locate_end_beside(const ng_grid *grid, ng_vec3 point, const ng_obstacle *extra_obstacle) {
    query_end end = {.state = END_READY, .point = point};
    if (!extra_obstacle && ng_put_on_open_floor(grid, &end.point, &end.cell)) return end;
    end = (query_end){.state = END_OUTSIDE, .point = point};
    ng_cell place;
    if (!ng_lattice_cell_at(grid_lattice(grid), from_above(point), &place)) return end;
    end.cell = in_first_sheet(place);
    end.state = END_BLOCKED;
    if (!ng_put_on_ground(grid, &end.point)) return end;
    bool is_free = !grid->sparse && grid_floor_near(grid, place, end.point.y, &end.cell) &&
                   map_is_walkable(&grid->map, end.cell) && !is_under_its_floor(grid, end) &&
                   !(extra_obstacle && ng_obstacle_blocks(grid, extra_obstacle, end.cell));
    if (is_free || rules_of(grid)->find_entry_cell(grid, end.point, extra_obstacle, &end.cell)) end.state = END_READY;
    return end;
}

query_end ng_locate_end(const ng_grid *grid, ng_vec3 point, double snap) {
    query_end end = ng_locate_end_beside(grid, point, NULL);
    bool snaps = end.state != END_READY && snap > 0 && !is_unloaded_at(grid, point) &&
                 ng_nearest_cell(ng_snap_scan(grid, point), snap, &end.cell);
    return snaps ? end_at_entry(grid, end.cell, point, true) : end;
}

static bool has_mesh_link(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint64_t link) {
    vec2 place = from_above(from);
    for (tile_iterator each = each_tile_over(sparse_tiles(grid), bounds_around(place, place, TOUCH));
         next_tile(&each);) {
        const mesh_tile *tile = sparse_tiles(grid)->items[each.number];
        for (size_t n = 0; tile && n < tile->links.count; n++) {
            const mesh_link *own = &tile->links.items[n];
            if (own->way == FORWARDS && own->edge.link == link &&
                vec3_distance(own->near, from) + vec3_distance(own->far, to) < TOUCH)
                return true;
        }
    }
    return false;
}

bool ng_link_edge_is_open(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint64_t link) {
    if (grid->sparse) return has_mesh_link(grid, from, to, link);
    table_cell near;
    table_cell far;
    if (!ng_cell_under(grid, from, &near) || !ng_cell_under(grid, to, &far)) return false;
    const link_edge *found = ng_link_edges_find(
        &grid->edges, FORWARDS, (link_edge){.near = pack_cell(near), .far = pack_cell(far), .link = link});
    return found && !found->is_shut;
}

ng_status ng_check_points(ng_points points, const char *name, ng_error *error) {
    if (!points.items && points.count > 0) return NG_REFUSE(error, "%s.items is null", name);
    for (size_t n = 0; n < points.count; n++) NG_TRY(ng_check_point(points.items[n], INFINITY, name, error));
    return NG_OK;
}

ng_vec3 ng_exact_end(const ng_grid *grid, query_end end) {
    if (grid->sparse) return end.point;
    ng_vec3 center = grid_center_of(grid, end.cell);
    table_cell holder;
    bool is_in_cell =
        !rules_of(grid)->has_body && ng_cell_under(grid, end.point, &holder) && cell_equal(holder, end.cell);
    return is_in_cell || grid_line_is_clear(grid, end.point, center, NG_DIAGONALS_STRICT) ? end.point : center;
}
