#include "core/queries/ground/heights.h"

#include "core/queries/ground/tops.h"
#include "core/queries/ground/trail.h"
#include "core/queries/sparse/mesh_trail.h"
#include "core/world/rays.h"

ng_vec3 ng_exactly_on_ground(const ng_grid *grid, ng_vec3 point) {
    if (!grid_is_on_ground(grid)) return point;
    ground_top found = top_near(grid, point);
    return found.slot ? at_height(from_above(point), found.height) : point;
}

/* Finds a floor within `slack` of a point, with walkable ones of its own sheet all round it. */
static bool find_open_floor(const ng_grid *grid, ng_vec3 point, double slack, table_cell *floor) {
    const cell_map *map = &grid->map;
    ng_cell place = {floor_cell(point.x), floor_cell(point.z)};
    return grid->terrain && bounds_hold(map_lattice_bounds(map), place) &&
           ng_terrain_floor_near(grid->terrain, place, point.y, slack, floor) &&
           map->neighbours[map_index(map, floor->i, floor->k)] == ALL_DIRECTION_BITS &&
           !is_seam_cell(map->stack, *floor);
}

/*
 * Whether the floors round an open one are level, which spares a ray. A slope would not
 * do, as treads that are in step with the cells look like one.
 */
static bool put_on_level(const ng_grid *grid, table_cell floor, ng_vec3 *point) {
    const cell_map *map = &grid->map;
    const float *own = &grid->terrain->heights[map_index(map, floor.i, floor.k)];
    for (int d = 0; d < DIRECTIONS; d++) {
        if (own[step_k[d] * map->stride + step_i[d]] != *own) return false;
    }
    /* Heights are kept as floats, so one that was given may be the more exact. */
    if (fabs(*own - point->y) > TOUCH / 10) point->y = *own;
    return true;
}

ng_vec3 ng_quickly_on_ground(const ng_grid *grid, ng_vec3 point) {
    table_cell floor;
    bool is_level = find_open_floor(grid, point, grid_height_slack(grid), &floor) && put_on_level(grid, floor, &point);
    return is_level ? point : ng_exactly_on_ground(grid, point);
}

/* The same for a plane that rises by at most `steepest` a cell. If it is really stairs, they are within half of that.
 */
static bool put_on_plane(const ng_grid *grid, table_cell floor, float steepest, ng_vec3 *point) {
    const float *own = &grid->terrain->heights[map_index(&grid->map, floor.i, floor.k)];
    const ptrdiff_t stride = grid->map.stride;
    const float east = own[1] - *own;
    const float north = own[stride] - *own;
    float off = 0;
    NG_UNROLL(6)
    for (int d = WEST; d < DIRECTIONS; d++) {
        float each =
            fabsf(own[step_k[d] * stride + step_i[d]] - *own - east * (float)step_i[d] - north * (float)step_k[d]);
        off = NG_MAX(off, each);
    }
    if (off > TOUCH / 2 || fabsf(east) + fabsf(north) > steepest) return false;
    vec2 offset = vec2_sub(from_above(*point), center_of(lattice_cell_of(grid->map.stack, floor)));
    double height = *own + vec2_dot((vec2){east, north}, offset);
    if (fabs(height - point->y) > TOUCH / 10) point->y = height;
    return true;
}

bool ng_put_on_plane(const ng_grid *grid, ng_vec3 *point) {
    table_cell floor;
    return find_open_floor(grid, *point, grid_height_slack(grid), &floor) && put_on_plane(grid, floor, 1, point);
}

/* Of the floors of a cell, the highest that is not above a level, or failing that the lowest. NaN if it has none. */
static double height_of_floor(const terrain *ground, ng_cell cell, double level) {
    table_cell floor;
    if (!ground || !ng_terrain_floor_above(ground, cell, -INFINITY, &floor)) return NAN;
    double chosen = terrain_height(ground, floor);
    while (ng_terrain_floor_above(ground, cell, chosen, &floor) && terrain_height(ground, floor) <= level)
        chosen = terrain_height(ground, floor);
    return chosen;
}

static bool is_better_choice(double height, double other, double level) {
    return height <= level ? height > other || other > level : height < other;
}

/* A body has room on an open floor, so for a point that is near to one, only the ground near that need be looked at. */
static bool put_on_floor(const ng_grid *grid, table_cell floor, ng_vec3 *point) {
    const walk_limits *body = &grid->probe.limits;
    double height = terrain_height(grid->terrain, floor);
    double reach = limits_rise_within(body, 1);
    if (fabs(point->y - height) + reach > body->height / 2) return false;
    ground_top top =
        ng_ground_column(grid->world, from_above(*point), height + reach, (band){height - reach, height + reach}).below;
    if (top.slot) point->y = top.height;

    return top.slot != NULL;
}

static ng_vec3 upwards(ng_vec3 normal) {
    return vec3_unit(vec3_scale(normal, normal.y < 0 ? -1 : 1));
}

/* The same for a polygon of a sparse world. It returns that, or NULL. */
static const mesh_polygon *put_on_polygon(const ng_grid *grid, ng_vec3 *point, ng_vec3 *normal) {
    const mesh_polygon *polygon = ng_polygon_under(grid, *point);
    if (!polygon || !grid_is_on_ground(grid)) return polygon;
    ground_top top = ng_top_of(grid, polygon, from_above(*point));
    if (fabs(top.height - point->y) > grid->probe.limits.height / 2) return NULL;
    point->y = top.height;
    if (normal) *normal = upwards(top.normal);
    return polygon;
}

bool ng_find_ground(const ng_grid *grid, ng_vec3 *point, ng_vec3 *normal) {
    if (grid->sparse && put_on_polygon(grid, point, normal)) return true;
    const walk_limits *body = &grid->probe.limits;
    table_cell open;
    if (find_open_floor(grid, *point, body->height / 2, &open) && put_on_level(grid, open, point)) return true;

    ng_cell cell;
    if (!ng_lattice_cell_at(grid_lattice(grid), from_above(*point), &cell)) return false;
    double level = point->y + body->height / 2 + HEIGHT_SLACK;
    ground_column column = ng_ground_column(grid->world, from_above(*point), level, EVERY_HEIGHT);
    /* One whose head is in a thick ceiling still belongs to the floor below. */
    bool is_in_solid = column.underside > column.below.height + HEIGHT_SLACK &&
                       (!column.below.slot || column.underside <= point->y + grid->probe.limits.step);
    if (is_in_solid) return false;
    ground_top top = column.below.slot ? column.below : column.above;
    double height = top.height;

    /* A floor that the upright line has missed altogether has a crack there. */
    double floor = height_of_floor(grid->terrain, cell, level);
    double nearest = NG_MIN(fabs(floor - column.below.height), fabs(floor - column.above.height));
    if (nearest > limits_rise_within(&grid->probe.limits, 1) && is_better_choice(floor, height, level)) height = floor;
    if (isinf(height)) return false;
    point->y = height;
    if (normal && height == top.height) *normal = upwards(top.normal);
    return true;
}

bool ng_put_on_ground(const ng_grid *grid, ng_vec3 *point) {
    return !grid_is_on_ground(grid) || ng_find_ground(grid, point, NULL);
}

bool ng_put_on_open_floor(const ng_grid *grid, ng_vec3 *point, table_cell *floor) {
    if (NG_UNLIKELY(grid->sparse)) {
        const mesh_polygon *polygon = put_on_polygon(grid, point, NULL);
        if (polygon) *floor = cell_of_polygon(polygon);
        return polygon != NULL;
    }
    return grid->terrain && find_open_floor(grid, *point, grid->probe.limits.height / 2, floor) &&
           map_is_walkable(&grid->map, *floor) &&
           (put_on_plane(grid, *floor, 0.5f, point) || put_on_floor(grid, *floor, point));
}

bool ng_put_near_ground(const ng_grid *grid, ng_vec3 *point) {
    table_cell floor;
    if (!find_open_floor(grid, *point, grid->probe.limits.height / 4, &floor)) return ng_put_on_ground(grid, point);
    point->y = ng_terrain_height_at(grid->terrain, floor, from_above(*point));
    return true;
}

static ng_vec3 follow_mesh(const ng_grid *grid, ng_vec3 from, vec2 to) {
    if (!grid_is_on_ground(grid)) return at_height(to, from.y);
    double distance = vec2_distance(from_above(from), to);
    if (distance <= NG_MAX(1, grid->probe.limits.radius)) {
        double rise = grid->probe.limits.gradient * NG_MAX(distance - 1, 0);
        ground_top top = highest_top_within(grid, to, band_around_floors(grid, (band){from.y - rise, from.y + rise}));
        return at_height(to, top.slot ? top.height : from.y);
    }
    mesh_trail at;
    bool is_near = ng_mesh_trail_begin(&at, grid, from, to);
    while (is_near && !is_last_stretch(&at)) is_near = ng_mesh_trail_advance(&at);
    return at_height(to, is_near ? ng_mesh_trail_height(&at) : from.y);
}

ng_vec3 ng_follow_ground(const ng_grid *grid, ng_vec3 from, vec2 to) {
    if (grid->sparse) return follow_mesh(grid, from, to);
    trail at;
    bool has_floor = ng_trail_begin(&at, grid, from, to);
    while (has_floor && at.number < at.last) has_floor = trail_advance(&at);
    return at_height(to, has_floor ? trail_height(&at) : from.y);
}
