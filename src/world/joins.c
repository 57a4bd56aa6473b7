#include "world/joins.h"

#include "world/mapper.h"
#include "world/rays.h"

/* In cells, beyond the body's width. */
#define JOINING_REACH 3.0

typedef struct joiner {
    const ng_grid *grid;
    const ng_obstacle *supposed;
    ng_vec3 end;
    double reach;
} joiner;

static cell_bounds surroundings_of(const joiner *self) {
    return bounds_intersect(bounds_around(from_above(self->end), from_above(self->end), self->reach),
                            lattice_bounds(grid_lattice(self->grid)));
}

/* An end does not join a cell behind a wall, other than one that it is inside. */
static bool is_behind_wall(const joiner *self, ng_vec3 center) {
    const ng_grid *grid = self->grid;
    const ng_world *world = grid->world;
    double lift = grid->probe.kind == PROBE_SPHERE ? 0 : (2 * grid->probe.heights.low + grid->probe.heights.high) / 3;
    ng_vec3 eye = raised(self->end, lift);
    uint32_t layers = grid->probe.unwalkable | world->ground;
    obstacle_iterator near = ng_solids_near(&world->obstacles, bounds_around(from_above(eye), from_above(center), 0));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        ray_hit hit = {.share = 1};
        if ((layers >> slot->obstacle.layer & 1) &&
            ng_ray_meets_obstacle(&slot->obstacle, &world->lattice, eye, raised(center, lift), &hit) &&
            hit.share > TOUCH && !ng_obstacle_holds(&slot->obstacle, &world->lattice, eye))
            return true;
    }
    return false;
}

/* Writes whether it saw any floor of about the end's height, walkable or not. */
static bool find_nearest(const joiner *self, ng_cell *nearest, bool *has_floors) {
    const ng_grid *grid = self->grid;
    cell_bounds cells = surroundings_of(self);
    double least = INFINITY;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
            ng_cell floor = {i, k};
            double apart = vec2_distance(center_of(floor), from_above(self->end));
            double slack = NG_MAX(grid->probe.gait.height / 2,
                                  NG_MIN(gait_rise_within(&grid->probe.gait, apart), grid->probe.gait.height * 0.75));
            if (apart > self->reach ||
                (grid->terrain && !ng_terrain_floor_near(grid->terrain, floor, self->end.y, slack, &floor)))
                continue;
            *has_floors = true;
            ng_vec3 center = grid_center_of(grid, floor);
            double distance = vec3_distance(center, self->end);
            if (distance > least - 1e-9 || !map_is_walkable(&grid->map, floor) || is_behind_wall(self, center))
                continue;
            if (self->supposed && ng_obstacle_blocks(grid, self->supposed, floor)) continue;
            least = distance;
            *nearest = floor;
        }
    }
    return least < INFINITY;
}

/* An end that hangs in the air, with no floor beside it, belongs to the ground that a path's end would, unless that is
 * far below. */
static bool join_end(joiner self, ng_cell *cell) {
    bool has_floors = false;
    if (find_nearest(&self, cell, &has_floors)) return true;
    if (has_floors || !self.grid->terrain) return false;
    ground_column column = ng_ground_column(self.grid->world, from_above(self.end),
                                            self.end.y + self.grid->probe.gait.height / 2, EVERY_HEIGHT);
    if (column.below.slot && self.end.y - column.below.height > self.grid->probe.gait.height) return false;
    self.end.y = column.below.slot ? column.below.height : column.above.height;
    return isfinite(self.end.y) && find_nearest(&self, cell, &has_floors);
}

join ng_join_link(const ng_grid *grid, const link_slot *slot, const ng_obstacle *supposed) {
    const ng_link *link = &slot->link;
    join made = {.version = slot->version, .surroundings = {EMPTY_BOUNDS, EMPTY_BOUNDS}};
    if (!link_is_alive(slot) || !(grid->probe.links >> link->layer & 1)) {
        made.flags = NG_JOIN_OTHER_LAYER;
        return made;
    }
    double radius = grid->probe.kind == PROBE_SPHERE ? grid->probe.radius : grid->probe.body_radius;
    ng_cell cells[2] = {{0, 0}, {0, 0}};
    for (int end = 0; end < 2; end++) {
        joiner each = {grid, supposed, grid_point_of(grid, end ? link->to : link->from), 2 * radius + JOINING_REACH};
        made.surroundings[end] = surroundings_of(&each);
        if (!join_end(each, &cells[end])) made.flags |= end ? NG_JOIN_TO_LOOSE : NG_JOIN_FROM_LOOSE;
    }
    double cost = link->cost == NG_LINK_COST_AUTO ? vec3_distance(link->from, link->to) : link->cost;
    made.forwards = (leap){pack_cell(cells[0]), pack_cell(cells[1]), ng_links_id(&grid->world->links, slot),
                           cost / grid_lattice(grid)->cell_size, false};
    if (made.flags == 0 && !cell_equal(cells[0], cells[1])) made.leap_count = link->flags & NG_LINK_ONE_WAY ? 1 : 2;
    return made;
}

ng_status ng_grid_get_join(const ng_grid *grid, ng_link_id id, ng_join *found, size_t size, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_REQUIRE(found, error);
    link_slot *slot;
    NG_TRY(ng_links_find(&grid->world->links, id, &slot, error));
    const join *own = &grid->joins.items[slot - grid->world->links.slots.items];
    ng_join ours = {.flags = own->flags, .from = slot->link.from, .to = slot->link.to};
    if (!(own->flags & (NG_JOIN_FROM_LOOSE | NG_JOIN_OTHER_LAYER)))
        ours.from = lattice_point_in_world(grid_lattice(grid), grid_center_of(grid, unpack_cell(own->forwards.near)));
    if (!(own->flags & (NG_JOIN_TO_LOOSE | NG_JOIN_OTHER_LAYER)))
        ours.to = lattice_point_in_world(grid_lattice(grid), grid_center_of(grid, unpack_cell(own->forwards.far)));
    ng_struct_export(found, size, &ours, sizeof ours);
    return NG_OK;
}
