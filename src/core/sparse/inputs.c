#include "core/sparse/inputs.h"

#include "core/base/containers.h"
#include "core/grid/drops.h"

int32_t ng_window_border(const ng_grid *grid, bool has_props) {
    enum { NEIGHBOURS = 2 };
    const probe *body = &grid->probe;
    bool is_walled = grid->world->flags & NG_WORLD_EDGE_WALL;
    int32_t for_props = ceil_cell(2 * (body->radius + body->margin)) + NEIGHBOURS;
    if (body->drop > 0) return NEIGHBOURS + for_props + ng_longest_drop(grid);
    return NEIGHBOURS + (has_props || is_walled ? for_props : 0);
}

int32_t ng_tile_reach(const ng_grid *grid) {
    return ng_window_border(grid, true) + (grid_is_on_ground(grid) ? ng_floor_set_reach(&grid->probe.limits) : 0) + 1;
}

static uint64_t digest_of_obstacle(const ng_obstacle *own) {
    const double numbers[] = {own->shape,      own->flags & ~(uint32_t)NG_OBSTACLE_DYNAMIC,
                              own->layer,      own->priority,
                              own->position.x, own->position.y,
                              own->position.z, own->rotation.x,
                              own->rotation.y, own->rotation.z,
                              own->rotation.w, own->size.x,
                              own->size.y,     own->size.z,
                              own->radius,     own->height,
                              own->cost};
    return ng_digest_of_numbers(own->mesh ? own->mesh->digest : 0, numbers, NG_COUNT(numbers));
}

uint64_t ng_digest_of_grid(const ng_grid *grid) {
    const ng_world *world = grid->world;
    const lattice *on = &world->lattice;
    const ng_agent *body = &grid->agent;
    const double numbers[] = {
        on->origin.x, on->origin.y,    on->origin.z,           on->size_x,   on->size_z,   on->cell_size,
        world->flags, world->ground,   grid->probe.unwalkable, body->radius, body->height, body->step,
        body->margin, body->max_slope, body->slope_cost,       body->drop};
    return ng_digest_of_numbers(ng_digest_of_numbers(0, body->costs, NG_MAX_LAYERS), numbers, NG_COUNT(numbers));
}

static cell_bounds reach_of(const ng_grid *grid, uint32_t number) {
    return bounds_grow(cells_of_tile(sparse_tiles(grid), grid_lattice(grid), number), ng_tile_reach(grid));
}

/* Goes through the solids that matter to a grid, and then through the cost areas. */
typedef struct input_iterator {
    const ng_grid *grid;
    cell_bounds reach;
    obstacle_iterator near;
} input_iterator;

static input_iterator inputs_near(const ng_grid *grid, cell_bounds reach) {
    return (input_iterator){grid, reach, ng_solids_near(&grid->world->obstacles, reach)};
}

static const obstacle_slot *next_input(input_iterator *self) {
    const ng_world *world = self->grid->world;
    if (self->near.kind == SOLIDS) {
        for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&self->near));) {
            if (world_is_ground(world, &slot->obstacle) || probe_is_blocked_by(&self->grid->probe, &slot->obstacle))
                return slot;
        }
        self->near = ng_cost_areas_near(&world->obstacles, self->reach);
    }
    return ng_next_obstacle_near(&self->near);
}

/* 0 if nothing is written there. */
static uint64_t digest_of_written(const ng_world *world, cell_bounds cells) {
    uint64_t sum = 0;
    cells = bounds_intersect(cells, lattice_bounds(&world->lattice));
    for (ng_cell cell = {0, cells.first_k};
         (world->blocked_tiles.words || world->tile_factors) && cell.k <= cells.last_k; cell.k++) {
        for (cell.i = cells.first_i; cell.i <= cells.last_i; cell.i++) {
            size_t index = (size_t)cell.k * (size_t)world->lattice.width + (size_t)cell.i;
            const double written[] = {world_tile_is_blocked(world, cell),
                                      world->tile_factors ? world->tile_factors[index] : 0};
            if (written[0] + written[1] > 0) sum += ng_digest_of_numbers(index, written, NG_COUNT(written));
        }
    }
    return sum;
}

/* A sum is the same in whatever order the obstacles came. */
uint64_t ng_digest_of_tile(const ng_grid *grid, uint32_t number) {
    input_iterator each = inputs_near(grid, reach_of(grid, number));
    uint64_t sum = digest_of_written(grid->world, each.reach);
    for (const obstacle_slot *slot; (slot = next_input(&each));) sum += digest_of_obstacle(&slot->obstacle);
    return sum | 1;
}

static bool digest_precedes(const void *a, const void *b) {
    return ((const input_obstacle *)a)->digest < ((const input_obstacle *)b)->digest;
}

static bool take_written(tile_inputs *self) {
    const ng_world *world = self->grid->world;
    size_t count = (size_t)bounds_size(self->reach);
    self->walkable = ng_allocate(&world->allocator, count, sizeof *self->walkable);
    self->factors = ng_allocate(&world->allocator, count, sizeof *self->factors);
    return self->walkable && self->factors &&
           ng_world_read_walkable(world, rect_of_bounds(self->reach), self->walkable, NULL) == NG_OK &&
           ng_world_read_costs(world, rect_of_bounds(self->reach), self->factors, NULL) == NG_OK;
}

bool ng_take_inputs(tile_inputs *made, const ng_grid *grid, uint32_t number) {
    cell_bounds reach = reach_of(grid, number);
    *made = (tile_inputs){.grid = grid,
                          .number = number,
                          .cells = cells_of_tile(sparse_tiles(grid), grid_lattice(grid), number),
                          .reach = bounds_intersect(reach, lattice_bounds(grid_lattice(grid))),
                          .digest = ng_digest_of_tile(grid, number)};
    size_t count = 0;
    for (input_iterator each = inputs_near(grid, reach); next_input(&each);) count++;
    made->obstacles = ng_allocate(&grid->world->allocator, count, sizeof *made->obstacles);
    if (!made->obstacles) return false;
    input_iterator each = inputs_near(grid, reach);
    for (const obstacle_slot *slot; (slot = next_input(&each));) {
        made->obstacles[made->obstacle_count++] = (input_obstacle){digest_of_obstacle(&slot->obstacle), *slot};
        ng_mesh_retain(slot->obstacle.mesh);
    }
    ng_sort(made->obstacles, made->obstacle_count, sizeof *made->obstacles, digest_precedes);
    return digest_of_written(grid->world, reach) == 0 || take_written(made);
}

void ng_inputs_destroy(tile_inputs *self) {
    if (!self->grid) return;
    for (size_t n = 0; n < self->obstacle_count; n++) ng_mesh_release(self->obstacles[n].slot.obstacle.mesh);
    void *owned[] = {self->obstacles, self->walkable, self->factors};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(&self->grid->world->allocator, owned[n]);
    self->obstacles = NULL;
    self->obstacle_count = 0;
    self->walkable = NULL;
    self->factors = NULL;
}
