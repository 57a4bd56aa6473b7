/* Where a body can stand, and why it cannot elsewhere. */
#include "core/queries/clearance.h"
#include "core/queries/ends.h"
#include "core/queries/ground/heights.h"
#include "core/world/rays.h"

#include <navgrid/ground.h>
#include <navgrid/questions.h>

const char *ng_place_verdict_name(uint32_t verdict) {
    static const char *const names[] = {[NG_PLACE_FREE] = "free",
                                        [NG_PLACE_OUTSIDE] = "outside the world",
                                        [NG_PLACE_NO_GROUND] = "no ground",
                                        [NG_PLACE_IN_SOLID] = "inside a solid",
                                        [NG_PLACE_TOO_STEEP] = "too steep",
                                        [NG_PLACE_TOO_LOW] = "too low",
                                        [NG_PLACE_NEAR_WALL] = "too near a wall",
                                        [NG_PLACE_NEAR_LEDGE] = "too near a ledge",
                                        [NG_PLACE_NEAR_SLOPE] = "too near a steep slope",
                                        [NG_PLACE_BLOCKED] = "blocked",
                                        [NG_PLACE_NOT_LOADED] = "not loaded"};
    return verdict < NG_COUNT(names) ? names[verdict] : "unknown";
}

static uint32_t why_blocked(const ng_grid *grid, ng_vec3 point, ng_vec3 normal) {
    const ng_world *world = grid->world;
    const walk_limits *body = &grid->probe.limits;
    ng_vec3 foot = raised(point, 4 * HEIGHT_SLACK);
    ray_hit hit;
    if (ng_solid_around(world, foot, world->ground)) return NG_PLACE_IN_SOLID;
    if (vec2_distance((vec2){0, 0}, from_above(normal)) > (body->gradient + TOUCH) * normal.y)
        return NG_PLACE_TOO_STEEP;
    if (ng_first_solid_on(world, foot, raised(point, body->height), world->ground, &hit)) return NG_PLACE_TOO_LOW;
    uint32_t reason = ng_reason_between(grid, point, point);
    if (reason != NG_PLACE_FREE) return reason;
    /* A point may have room where none of the centres round it has. */
    table_cell floor;
    if (grid->sparse ? ng_grid_blocker(grid, lattice_point_in_world(grid_lattice(grid), point)) != 0
                     : ng_cell_under(grid, point, &floor))
        return NG_PLACE_BLOCKED;
    reason =
        ng_reason_between(grid, vec3_along(point, (ng_vec3){1, 0, 1}, -1), vec3_along(point, (ng_vec3){1, 0, 1}, 1));
    if (reason != NG_PLACE_FREE) return reason;
    return grid->sparse ? NG_PLACE_BLOCKED : NG_PLACE_NEAR_LEDGE;
}

static void describe_ground(const ng_grid *grid, query_end end, ng_place *place) {
    if (!ng_put_on_ground(grid, &end.point)) {
        ng_vec3 body = raised(end.point, grid->probe.limits.height / 2);
        place->verdict =
            ng_solid_around(grid->world, body, grid->world->ground) ? NG_PLACE_IN_SOLID : NG_PLACE_NO_GROUND;
        return;
    }
    band near = {end.point.y - HEIGHT_SLACK, end.point.y + HEIGHT_SLACK};
    ground_top top = ng_ground_column(grid->world, from_above(end.point), near.high, near).below;
    place->point.y = lattice_point_in_world(grid_lattice(grid), end.point).y;
    if (top.slot) {
        place->normal = vec3_unit(vec3_scale(top.normal, top.normal.y < 0 ? -1 : 1));
        place->obstacle = ng_obstacles_id(&grid->world->obstacles, top.slot);
    }
    if (end.state == END_BLOCKED) place->verdict = why_blocked(grid, end.point, place->normal);
}

ng_status ng_grid_get_place(const ng_grid *grid, ng_vec3 point, ng_place *place, size_t size, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_REQUIRE(place, error);
    NG_TRY(ng_check_point(point, INFINITY, "point", error));
    static const uint32_t verdicts[] = {
        [END_READY] = NG_PLACE_FREE, [END_OUTSIDE] = NG_PLACE_OUTSIDE, [END_BLOCKED] = NG_PLACE_BLOCKED};
    query_end end = ng_locate_end(grid, grid_point_of(grid, point), 0);
    ng_place ours = {.verdict = verdicts[end.state], .point = point, .normal = {0, 1, 0}};
    if (end.state != END_OUTSIDE && grid_is_on_ground(grid)) describe_ground(grid, end, &ours);
    if (end.state != END_OUTSIDE && !grid_is_on_ground(grid)) ours.point.y = grid_lattice(grid)->origin.y;
    if (end.state == END_BLOCKED && is_unloaded_at(grid, end.point)) ours.verdict = NG_PLACE_NOT_LOADED;
    if (ours.verdict == NG_PLACE_BLOCKED) ours.obstacle = ng_grid_blocker(grid, ours.point);
    ng_struct_export(place, size, &ours, sizeof ours);
    return NG_OK;
}

ng_status ng_grid_read_places(const ng_grid *grid, ng_points points, ng_place *places, size_t size, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_TRY(ng_check_points(points, "points", error));
    if (points.count > 0) NG_REQUIRE(places, error);
    for (size_t n = 0; n < points.count; n++)
        NG_TRY(ng_grid_get_place(grid, points.items[n], (ng_place *)((char *)places + n * size), size, error));
    return NG_OK;
}

int32_t ng_grid_ground_at(const ng_grid *grid, ng_vec3 point, double *height, ng_vec3 *normal) {
    if (!grid || !height || isnan(point.x + point.y + point.z) || !ng_world_cell_at(grid->world, point, NULL)) return 0;
    ng_vec3 in_cells = grid_point_of(grid, point);
    ng_vec3 upwards = {0, 1, 0};
    if (grid_is_on_ground(grid) && !ng_find_ground(grid, &in_cells, &upwards)) return 0;
    *height = lattice_point_in_world(grid_lattice(grid), in_cells).y;
    if (normal) *normal = upwards;
    return 1;
}

/* The lowest ground above a height. A floor may have a crack just there. */
static double next_level(const ng_grid *grid, vec2 point, ng_cell cell, double height) {
    if (!grid_is_on_ground(grid)) return height < 0 ? 0 : INFINITY;
    double next = ng_ground_column(grid->world, point, height, (band){height, INFINITY}).above.height;
    table_cell floor;
    if (!grid->sparse && ng_terrain_floor_above(grid->terrain, cell, height, &floor))
        next = NG_MIN(next, terrain_height(grid->terrain, floor));
    return next;
}

size_t ng_grid_heights_at(const ng_grid *grid, ng_vec3 point, double *heights, size_t capacity) {
    ng_cell cell;
    if (!grid || isnan(point.x + point.z) || !ng_world_cell_at(grid->world, point, &cell)) return 0;
    vec2 place = lattice_to_cells(grid_lattice(grid), point);
    size_t count = 0;
    double level = next_level(grid, place, cell, -INFINITY);
    while (level < INFINITY) {
        query_end end = ng_locate_end(grid, at_height(place, level), 0);
        if (end.state == END_READY) {
            if (heights && count < capacity) heights[count] = lattice_point_in_world(grid_lattice(grid), end.point).y;
            count++;
            level = NG_MAX(level, end.point.y + grid->probe.limits.height / 2);
        }
        level = next_level(grid, place, cell, level);
    }
    return count;
}
