#include "scene/block.h"

#include <navgrid/questions.h>

#include <stdlib.h>

typedef struct block {
    const ng_grid *grid;
    double spacing;
    int32_t half_side; /* In places. */
    uint8_t *is_taken; /* For each place of the square. */
    ng_cell *squares;  /* Where each of those found lies in it. */
    ng_vec3 *places;
    uint32_t count;
} block;

static uint8_t *flag_of(const block *self, ng_cell square) {
    size_t side = 2 * (size_t)self->half_side + 1;
    return &self->is_taken[(size_t)(square.k + self->half_side) * side + (size_t)(square.i + self->half_side)];
}

static void try_neighbour(block *self, uint32_t number, ng_cell step) {
    ng_cell square = {self->squares[number].i + step.i, self->squares[number].k + step.k};
    if (abs(square.i) > self->half_side || abs(square.k) > self->half_side || *flag_of(self, square)) return;
    ng_vec3 from = self->places[number];
    ng_vec3 to = {self->places[0].x + square.i * self->spacing, from.y, self->places[0].z + square.k * self->spacing};
    ng_contact met;
    if (ng_grid_cast_body(self->grid, from, to, &met, sizeof met, NULL) != NG_OK || met.met != NG_MET_NOTHING) return;
    *flag_of(self, square) = 1;
    self->squares[self->count] = square;
    self->places[self->count++] = (ng_vec3){to.x, met.stop.y, to.z};
}

bool ng_place_block(const ng_grid *grid, ng_vec3 start, double spacing, ng_vec3 *places, uint32_t count,
                    const ng_allocator *allocator) {
    static const ng_cell steps[] = {{1, 0}, {0, 1}, {1, 1}, {-1, 0}, {-1, 1}, {0, -1}, {1, -1}, {-1, -1}};
    places[0] = start;
    if (count == 1) return true;
    /* Enough for a block that a corridor draws out long. */
    int32_t half_side = (int32_t)NG_MIN(count, 32 + 2 * sqrt(count));
    size_t side = 2 * (size_t)half_side + 1;
    block self = {.grid = grid, .spacing = spacing, .half_side = half_side, .places = places, .count = 1};
    self.is_taken = ng_allocate_zeroed(allocator, side, side);
    self.squares = ng_allocate_zeroed(allocator, count, sizeof *self.squares);
    bool has_memory = self.is_taken && self.squares;
    if (has_memory) *flag_of(&self, self.squares[0]) = 1;
    for (uint32_t n = 0; has_memory && n < self.count; n++) {
        for (size_t d = 0; d < NG_COUNT(steps) && self.count < count; d++) try_neighbour(&self, n, steps[d]);
    }
    for (uint32_t n = self.count; n < count; n++) places[n] = places[n - self.count];
    ng_release(allocator, self.is_taken);
    ng_release(allocator, self.squares);
    return has_memory;
}
