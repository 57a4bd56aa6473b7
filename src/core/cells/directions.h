/* The eight directions of a step. */
#ifndef NG_CELLS_DIRECTIONS_H
#define NG_CELLS_DIRECTIONS_H

#include "core/geometry/geometry.h"

/* North is +z. Diagonal 4 + d lies between straight d and straight (d + 1) % 4. */
enum {
    EAST,
    NORTH,
    WEST,
    SOUTH,
    NORTH_EAST,
    NORTH_WEST,
    SOUTH_WEST,
    SOUTH_EAST,
    DIRECTIONS,
    NO_DIRECTION = DIRECTIONS
};
enum { STRAIGHTS = 4, STRAIGHT_BITS = 0x0f, DIAGONAL_BITS = 0xf0, ALL_DIRECTION_BITS = 0xff };

static const int32_t step_i[DIRECTIONS + 1] = {1, 0, -1, 0, 1, -1, -1, 1, 0};
static const int32_t step_k[DIRECTIONS + 1] = {0, 1, 0, -1, 1, 1, -1, -1, 0};

static inline ng_cell step_in_lattice(ng_cell cell, int direction) {
    return (ng_cell){cell.i + step_i[direction], cell.k + step_k[direction]};
}

#define cell_step(cell, direction) FOR_CELL(cell, step_in_lattice, step_in_table)(cell, direction)

/* It knows nothing of seams. */
static inline table_cell step_in_table(table_cell cell, int direction) {
    return (table_cell){cell.i + step_i[direction], cell.k + step_k[direction]};
}

/* The first step of a way that goes diagonally for as long as it can. */
static inline int direction_of(int32_t across, int32_t along) {
    static const uint8_t by_sign[3][3] = {
        {SOUTH_WEST, SOUTH, SOUTH_EAST}, {WEST, NO_DIRECTION, EAST}, {NORTH_WEST, NORTH, NORTH_EAST}};
    return by_sign[1 + (along > 0) - (along < 0)][1 + (across > 0) - (across < 0)];
}

#define direction_towards(from, to) direction_of((to).i - (from).i, (to).k - (from).k)

static inline int opposite_of(int direction) {
    return direction ^ 2;
}

/* The two straight directions that a diagonal lies between. */
static inline int first_side_of(int diagonal) {
    return diagonal - STRAIGHTS;
}

static inline int second_side_of(int diagonal) {
    return (diagonal + 1) % STRAIGHTS;
}

static inline uint32_t pack_cell(table_cell cell) {
    return (uint32_t)cell.i | (uint32_t)cell.k << 16;
}

static inline table_cell unpack_cell(uint32_t packed) {
    return (table_cell){(int32_t)(packed & 0xffff), (int32_t)(packed >> 16)};
}

#endif
