#include "core/queries/contact/room.h"

#include "core/queries/contact/cast.h"
#include "core/queries/contact/slide.h"
#include "core/queries/ends.h"
#include "core/queries/ground/heights.h"
#include "core/queries/sparse/locate.h"
#include "core/queries/sparse/mesh_trail.h"

double ng_room_along(const ng_grid *grid, ng_vec3 point, vec2 way, double most) {
    cast ahead = {.grid = grid, .from = point, .way = way, .first = {.distance = most}};
    ng_cast(&ahead);
    return ahead.first.distance;
}

/* A walkable cell reaches half a cell beyond its centre. */
static bool step_to_polygon(const ng_grid *grid, ng_vec3 *point, table_cell *cell) {
    mesh_end near = ng_polygon_near(grid, *point, 0.5);
    if (!near.polygon) return false;
    point->y = ng_rough_height_of(near.polygon, near.anchor, point->y);
    *cell = cell_of_polygon(near.polygon);
    return true;
}

ng_vec3 ng_roughly_towards(const ng_grid *grid, ng_vec3 from, vec2 to) {
    ng_vec3 point = at_height(to, from.y);
    const mesh_polygon *polygon = grid->sparse ? ng_polygon_near(grid, point, 0).polygon : NULL;
    return polygon ? at_height(to, ng_rough_height_of(polygon, to, from.y)) : point_towards(grid, from, to);
}

bool ng_step_to_cell(const ng_grid *grid, ng_vec3 *point, vec2 way, table_cell *cell) {
    *point = at_height(vec2_add(from_above(*point), way), point->y);
    if (grid->sparse) return step_to_polygon(grid, point, cell);
    ng_cell place = {floor_cell(point->x), floor_cell(point->z)};
    if (!bounds_hold(lattice_bounds(grid_lattice(grid)), place) || !grid_floor_near(grid, place, point->y, cell))
        return false;
    point->y = grid_floor_height(grid, *cell);
    return map_is_walkable(&grid->map, *cell);
}

bool ng_has_plain_room(const ng_grid *grid, ng_vec3 point, vec2 way, double distance) {
    if (grid->sparse)
        return ng_stays_on_mesh(grid, at_height(vec2_add(from_above(point), way), point.y), way,
                                NG_MAX(distance - 1, TOUCH));
    table_cell cell;
    for (int n = 0; n < distance + 1; n++) {
        if (!ng_step_to_cell(grid, &point, way, &cell)) return false;
    }
    return true;
}

bool ng_has_room(const ng_grid *grid, ng_vec3 point, vec2 way, double distance) {
    return ng_has_plain_room(grid, point, way, distance) || ng_room_along(grid, point, way, distance) >= distance;
}

bool ng_is_plainly_open(const ng_grid *grid, vec2 from, vec2 to, double distance) {
    cell_bounds cells = bounds_around(from, to, distance + 1);
    if (grid->sparse) return ng_are_cells_open(grid, cells);
    if (grid->terrain || bounds_size(bounds_intersect(cells, map_bounds(&grid->map))) != bounds_size(cells))
        return false;
    uint64_t blocked = 0;
    for (int32_t word = cells.first_i >> 6; word <= cells.last_i >> 6; word++) {
        uint64_t open = ~(uint64_t)0;
        for (int32_t k = cells.first_k; k <= cells.last_k; k++) open &= bitmap_row(&grid->map.walkable, k)[word];
        blocked |= ~open & word_mask(word, cells.first_i, cells.last_i);
    }
    return blocked == 0;
}

bool ng_has_no_wall_within(const ng_grid *grid, ng_vec3 point, double reach) {
    if (grid->terrain) return reach <= OPEN_REACH && ng_is_in_the_open(grid, point);
    return ng_is_plainly_open(grid, from_above(point), from_above(point), NG_MAX(reach - OPEN_REACH, 0));
}

double ng_cheap_room_along(const ng_grid *grid, ng_vec3 point, vec2 way, double most) {
    /* A taut line grazes the border, so the cell under the point itself may be on the dear side. */
    const int border_cells = 2;
    double factor = INFINITY;
    table_cell cell;
    for (int n = 0; map_has_costs(&grid->map) && n < most && ng_step_to_cell(grid, &point, way, &cell); n++) {
        if (n < border_cells) factor = NG_MIN(factor, factor_of_cell(grid, cell));
        if (factor_of_cell(grid, cell) > factor) return n;
    }
    return most;
}
