#include "path/sides.h"

#include "clearance/ends.h"
#include "world/rays.h"

/* Places that are nearer to each other by less than this share are not looked for. */
#define AS_NEAR 0.97

typedef struct sides {
    const ng_grid *grid;
    uint32_t diagonals;
    region_set of_start, of_goal;
    ng_vec3 before, beyond; /* In cells. */
} sides;

static bool is_on_side_of_start(const sides *self, ng_cell floor) {
    return ng_reach_holds(&self->of_start, regions_label(&self->grid->regions, floor, self->diagonals));
}

static void follow_way(sides *self, const ng_path *way) {
    const ng_grid *grid = self->grid;
    for (size_t n = ng_path_point_count(way); n-- > 0;) {
        ng_cell floor;
        if (!ng_cell_under(grid, grid_point_of(grid, ng_path_points(way)[n]), &floor) ||
            !map_is_walkable(&grid->map, floor))
            continue;
        bool is_before = is_on_side_of_start(self, floor);
        *(is_before ? &self->before : &self->beyond) = grid_center_of(grid, floor);
        if (is_before) return;
    }
}

/* A point that is far from the goal's side rules out those round it, which spares nearly all the scans. */
static void find_nearest_places(sides *self) {
    const ng_grid *grid = self->grid;
    nearest_scan scan = {.grid = grid, .point = self->before, .regions = &self->of_goal, .diagonals = self->diagonals};
    double least = vec3_distance(self->before, self->beyond);
    double room = 0;
    for (ng_cell floor = {0, 0}; floor.k < grid->map.depth; floor.k++) {
        const uint64_t *row = bitmap_row(&grid->map.walkable, floor.k);
        int32_t last = grid->map.width - 1;
        for (floor.i = 0; (floor.i = ng_bits_next(row, floor.i, last, true)) <= last; floor.i++) {
            if (grid->map.neighbours[map_index(&grid->map, floor.i, floor.k)] == ALL_DIRECTION_BITS) continue;
            ng_vec3 point = grid_center_of(grid, floor);
            if (room - vec3_distance(point, scan.point) >= AS_NEAR * least || !is_on_side_of_start(self, floor))
                continue;
            scan.point = point;
            room = 2 * least;
            ng_cell nearest;
            if (!ng_nearest_cell(scan, room, &nearest)) continue;
            room = vec3_distance(point, grid_center_of(grid, nearest));
            if (room >= least) continue;
            least = room;
            self->before = point;
            self->beyond = grid_center_of(grid, nearest);
        }
    }
}

static void name_what_is_between(const sides *self, ng_barrier *found) {
    const ng_grid *grid = self->grid;
    const ng_world *world = grid->world;
    double lift = grid->probe.kind == PROBE_SPHERE ? 0 : (2 * grid->probe.heights.low + grid->probe.heights.high) / 3;
    ray_hit hit;
    const obstacle_slot *met = ng_first_solid_on(world, raised(self->before, lift), raised(self->beyond, lift),
                                                 world->ground | grid->probe.unwalkable, &hit);
    double rise = self->beyond.y - self->before.y;
    bool is_prop = met && !world_is_ground(world, &met->obstacle);
    uint32_t trouble = grid->terrain
                           ? ng_trouble_beside(&grid->terrain->hazards, &grid->probe.gait, from_above(self->before),
                                               from_above(self->beyond), self->before.y)
                           : NG_PLACE_FREE;
    if (is_prop || trouble == NG_PLACE_FREE)
        found->kind = NG_BARRIER_WALL;
    else if (trouble == NG_PLACE_NEAR_SLOPE)
        found->kind = NG_BARRIER_SLOPE;
    else if (trouble == NG_PLACE_TOO_LOW)
        found->kind = NG_BARRIER_CEILING;
    else if (fabs(rise) > grid->probe.gait.step)
        found->kind = rise > 0 ? NG_BARRIER_RISE : NG_BARRIER_FALL;
    else
        found->kind = trouble == NG_PLACE_NEAR_LEDGE && !met ? NG_BARRIER_GAP : NG_BARRIER_WALL;
    if (met && found->kind == NG_BARRIER_WALL) found->obstacle = ng_obstacles_id(&world->obstacles, met);
}

bool ng_place_barrier(const ng_grid *grid, side_cells ends, const ng_path *way, ng_barrier *found) {
    const ng_allocator *allocator = &grid->world->allocator;
    uint32_t diagonals = ends.diagonals;
    sides self = {grid, diagonals, .before = grid_center_of(grid, ends.start),
                  .beyond = grid_center_of(grid, ends.goal)};
    bool has_memory = ng_reach_from(&self.of_start, allocator, grid_region_graph(grid, diagonals),
                                    regions_label(&grid->regions, ends.start, diagonals)) &&
                      NG_APPEND(allocator, self.of_goal.regions, regions_label(&grid->regions, ends.goal, diagonals));
    if (has_memory && way) follow_way(&self, way);
    if (has_memory && !way) find_nearest_places(&self);
    if (has_memory && found->kind == NG_BARRIER_NONE) name_what_is_between(&self, found);
    found->before = lattice_point_in_world(grid_lattice(grid), self.before);
    found->beyond = lattice_point_in_world(grid_lattice(grid), self.beyond);
    ng_reach_destroy(&self.of_start, allocator);
    ng_reach_destroy(&self.of_goal, allocator);
    return has_memory;
}
