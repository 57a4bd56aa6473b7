/* Lines for a game to draw. */
#include "core/geometry/angles.h"
#include "core/plan/path.h"
#include "core/polygons/portals.h"
#include "core/queries/sparse/locate.h"
#include "core/walk/walker.h"

#include <navgrid/crowd.h>
#include <navgrid/debug.h>

typedef struct line_list {
    ng_debug_line *items;
    size_t count, capacity;
    const lattice *lattice;
} line_list;

static void add_line(line_list *self, ng_vec3 from, ng_vec3 to, uint32_t kind) {
    if (self->items && self->count < self->capacity)
        self->items[self->count] = (ng_debug_line){lattice_point_in_world(self->lattice, from),
                                                   lattice_point_in_world(self->lattice, to), kind, 0};
    self->count++;
}

static uint32_t kind_of_link_edge(uint64_t link) {
    return link ? NG_LINE_LINK : NG_LINE_DROP;
}

static void add_cell(line_list *self, const ng_grid *grid, table_cell floor) {
    const cell_map *map = &grid->map;
    ng_vec3 center = grid_center_of(grid, floor);
    for (int d = 0; d < STRAIGHTS; d++) {
        bool is_open = map->neighbours[map_index(map, floor.i, floor.k)] >> d & 1;
        /* The dearer of two cells draws the border between them. */
        if (is_open && map_factor(map, floor) <= map_factor(map, step_over(map->stack, floor, d))) continue;
        ng_vec3 middle = vec3_along(center, (ng_vec3){step_i[d], 0, step_k[d]}, 0.5);
        ng_vec3 along = {step_k[d], 0, -step_i[d]};
        add_line(self, vec3_along(middle, along, -0.5), vec3_along(middle, along, 0.5),
                 is_open ? NG_LINE_COST_BORDER : NG_LINE_BORDER);
    }
    link_edge_range edges = map_link_edges_at(map, floor, FORWARDS);
    for (const link_edge *each; (each = next_open_link_edge(&edges));)
        add_line(self, center, grid_center_of(grid, unpack_cell(each->far)), kind_of_link_edge(each->link));
}

static void add_polygon(line_list *self, const mesh_polygon *polygon) {
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        const mesh_vertex *last = polygon_vertex(polygon, n + 1);
        for (const mesh_vertex *from = polygon_vertex(polygon, n); !is_same_point(from->at, last->at);) {
            portal part = ng_part_of_side(polygon, from, last);
            if (!part.to || polygon->cost > part.to->cost)
                add_line(self, vertex_point(from), vertex_point(part.left),
                         part.to ? NG_LINE_COST_BORDER : NG_LINE_BORDER);
            from = part.left;
        }
    }
    const mesh_link *links = polygon->tile->links.items;
    for (uint32_t n = polygon->first_link; n != NOWHERE; n = links[n].next) {
        if (links[n].way == FORWARDS)
            add_line(self, links[n].near, links[n].far, kind_of_link_edge(links[n].edge.link));
    }
}

static void add_polygons(line_list *self, const ng_grid *grid, cell_bounds wanted) {
    polygon_iterator each = polygons_over(grid, wanted);
    for (const mesh_polygon *polygon; (polygon = ng_next_polygon(&each));) add_polygon(self, polygon);
}

static void add_cells(line_list *self, const ng_grid *grid, cell_bounds wanted) {
    for (int32_t n = 0; n < map_sheet_count(&grid->map); n++) {
        cell_bounds rows = map_cells_in_sheet(&grid->map, n, wanted);
        for (int32_t k = rows.first_k; k <= rows.last_k; k++) {
            for (table_cell floor = {rows.first_i, k}; floor.i <= rows.last_i; floor.i++) {
                if (map_is_walkable(&grid->map, floor)) add_cell(self, grid, floor);
            }
        }
    }
}

size_t ng_grid_copy_lines(const ng_grid *grid, ng_rect cells, ng_debug_line *lines, size_t capacity) {
    if (ng_grid_check_ready(grid, NULL) != NG_OK) return 0;
    line_list made = {lines, 0, capacity, grid_lattice(grid)};
    cell_bounds wanted = bounds_around((vec2){cells.i, cells.k},
                                       (vec2){cells.i + (cells.width - 1.0), cells.k + (cells.depth - 1.0)}, 0);
    if (cells.width > 0 && cells.depth > 0) (grid->sparse ? add_polygons : add_cells)(&made, grid, wanted);
    return made.count;
}

static void add_route(line_list *self, const route *way, size_t first) {
    for (size_t n = first; n < way->points.count; n++) {
        const route_link *taken = route_link_to(way, n);
        add_line(self, way->points.items[n - 1], way->points.items[n],
                 taken ? kind_of_link_edge(taken->link) : NG_LINE_ROUTE);
    }
}

size_t ng_path_copy_lines(const ng_path *path, ng_debug_line *lines, size_t capacity) {
    if (!path) return 0;
    line_list made = {lines, 0, capacity, &path->lattice};
    add_route(&made, &path->route, 1);
    return made.count;
}

static ng_vec3 point_on_circle(ng_vec3 center, double radius, double degrees) {
    ng_vec3 way = {0, 0, 0};
    ng_sin_cos_degrees(degrees, &way.x, &way.z);
    return vec3_along(center, way, radius);
}

size_t ng_walker_copy_lines(const ng_walker *walker, ng_debug_line *lines, size_t capacity) {
    enum { DEGREES_A_SIDE = 30 };
    if (!walker) return 0;
    line_list made = {lines, 0, capacity, grid_lattice(walker->grid)};
    ng_vec3 feet = walker_shown_position(walker);
    for (int degrees = 0; degrees < 360; degrees += DEGREES_A_SIDE)
        add_line(&made, point_on_circle(feet, body_radius_of(walker), degrees),
                 point_on_circle(feet, body_radius_of(walker), degrees + DEGREES_A_SIDE), NG_LINE_BODY);
    add_line(&made, feet, vec3_along(feet, walker->velocity, 1), NG_LINE_VELOCITY);
    if (walker_is_crossing(walker)) add_line(&made, feet, walker->position, kind_of_link_edge(walker->crossing.link));
    if (route_is_over(&walker->route)) return made.count;
    /* One who coasts has gone on from where its leg begins. */
    bool is_on_link = route_link_to(&walker->route.plan, walker->route.next);
    if (!is_on_link) add_line(&made, walker->position, next_point(&walker->route), NG_LINE_ROUTE);
    add_route(&made, &walker->route.plan, walker->route.next + !is_on_link);
    return made.count;
}

size_t ng_crowd_copy_lines(const ng_crowd *crowd, ng_debug_line *lines, size_t capacity) {
    size_t count = 0;
    for (ng_member_id id = 0; (id = ng_crowd_next_member(crowd, id));) {
        bool has_room = lines && count < capacity;
        count += ng_walker_copy_lines(ng_crowd_walker(crowd, id), has_room ? lines + count : NULL, capacity - count);
    }
    return count;
}
