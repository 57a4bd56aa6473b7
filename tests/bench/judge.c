/* The cells and regions that a layout should have, worked out without the library. */
#include "bench.h"

#include <string.h>

#define NODE_RADIUS 0.5

bool blocks_cell(const ng_obstacle *obstacle, ng_cell cell) {
    return distance_to_obstacle(obstacle, (ng_vec3){cell.i + 0.5, 0, cell.k + 0.5}) < NODE_RADIUS + LEAST_GAP;
}

static void block_cells(const ng_obstacle *obstacle, int32_t side, uint8_t *walkable) {
    double reach = reach_of(obstacle) + 1;
    ng_vec3 at = obstacle->position;
    for (int32_t k = (int32_t)fmax(at.z - reach, 0); k < fmin(at.z + reach, side); k++) {
        for (int32_t i = (int32_t)fmax(at.x - reach, 0); i < fmin(at.x + reach, side); i++) {
            if (blocks_cell(obstacle, (ng_cell){i, k})) walkable[k * side + i] = 0;
        }
    }
}

uint8_t *walkable_cells_of(const layout *plan) {
    size_t cells = (size_t)plan->side * (size_t)plan->side;
    uint8_t *walkable = allocate(cells, 1);
    memset(walkable, 1, cells);
    for (int n = 0; n < plan->count; n++) block_cells(&plan->obstacles[n], plan->side, walkable);
    return walkable;
}

typedef struct flood {
    int32_t side;
    uint8_t *unvisited;
    int32_t *stack;
    size_t count;
} flood;

static void visit(flood *self, int32_t i, int32_t k) {
    if (i < 0 || k < 0 || i >= self->side || k >= self->side) return;
    int32_t cell = k * self->side + i;
    if (self->unvisited[cell]) self->stack[self->count++] = cell;
    self->unvisited[cell] = 0;
}

/* A strict diagonal step joins nothing that two straight ones do not. */
static void require_region(flood *self, int32_t first, const uint32_t *regions, uint32_t number) {
    visit(self, first % self->side, first / self->side);
    while (self->count > 0) {
        int32_t cell = self->stack[--self->count];
        require(regions[cell] == number, "a cell is in the region that a plain flood gives it");
        int32_t i = cell % self->side;
        int32_t k = cell / self->side;
        visit(self, i - 1, k);
        visit(self, i + 1, k);
        visit(self, i, k - 1);
        visit(self, i, k + 1);
    }
}

void require_right_cells_and_regions(const layout *plan, ng_world *world) {
    size_t cells = (size_t)plan->side * (size_t)plan->side;
    flood plain = {plan->side, walkable_cells_of(plan), allocate(cells, sizeof(int32_t)), 0};
    course mapped = course_of_grid(ng_world_grid(world));
    require(memcmp(mapped.walkable, plain.unvisited, cells) == 0, "just the cells that touch a shape are blocked");
    course_free(&mapped);

    uint32_t *regions = allocate(cells, sizeof *regions);
    ng_rect all = {0, 0, plan->side, plan->side};
    MUST(ng_grid_read_regions(ng_world_grid(world), all, NG_DIAGONALS_STRICT, regions, NULL));
    uint32_t region_count = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        if (plain.unvisited[cell]) require_region(&plain, (int32_t)cell, regions, ++region_count);
    }
    free(regions);
    free(plain.stack);
    free(plain.unvisited);
}
