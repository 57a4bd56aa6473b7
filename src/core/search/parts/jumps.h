/* Jumping: running along a diagonal, and scanning straight ahead from its cells to the next jump point. */
#ifndef NG_SEARCH_PARTS_JUMPS_H
#define NG_SEARCH_PARTS_JUMPS_H

#include "core/search/parts/costs.h"
#include "core/search/parts/nodes.h"

#include <string.h>

enum { LONGEST_DIAGONAL = 255, MAX_RAYS = STRAIGHTS * (2 * LONGEST_DIAGONAL + 2) };

/* A straight scan that is known to end at a jump point. */
typedef struct ray {
    uint32_t cell; /* Packed. */
    uint16_t direction;
    uint16_t diagonal_steps; /* That led to `cell`. */
} ray;

/* Turns a cell into its bit of cell_map.scan_rows, with no branch on the direction. */
typedef struct scan_layout {
    const uint8_t *bytes;
    int32_t per_i, per_k, first_bit;
    uint32_t packed_step;
} scan_layout;

typedef struct jump_tables {
    const uint8_t *jumps;
    bitmap stops;
    int32_t stride;
    scan_layout scan_rows[STRAIGHTS];
} jump_tables;

static inline jump_tables jump_tables_of(const cell_map *map) {
    jump_tables made = {.jumps = map->jumps, .stops = map->stops, .stride = map->stride};
    for (int d = 0; d < STRAIGHTS; d++) {
        int32_t row_bits = map->scan_rows[d].stride * 64;
        table_cell corner = map_scan_cell(map, d, 0, 0);
        made.scan_rows[d] =
            (scan_layout){(const uint8_t *)bitmap_row(&map->scan_rows[d], 0), d % 2 ? row_bits : step_i[d],
                          d % 2 ? step_k[d] : row_bits, corner.i + 1, packed_step(d)};
    }
    return made;
}

/* Whether a diagonal from a cell, or a straight scan from one of its cells, could come to some others. */
bool ng_jumps_may_reach(const cell_map *map, table_cell from, cell_bounds cells);

NG_INLINE bool is_stop_cell(const jump_tables *tables, table_cell cell) {
    return bitmap_get(&tables->stops, cell.i, cell.k);
}

/* Steps to the jump point. Reading from the byte that holds the first bit sees at least 57 cells at once. */
NG_INLINE uint32_t ray_length(const jump_tables *tables, ray scan) {
    const scan_layout *lane = &tables->scan_rows[scan.direction];
    table_cell from = unpack_cell(scan.cell);
    uint32_t bit = (uint32_t)(from.i * lane->per_i + from.k * lane->per_k + lane->first_bit);
    const uint8_t *bytes = lane->bytes + bit / 8;
    uint64_t ahead;
    memcpy(&ahead, bytes, sizeof ahead);
    if (ahead >> bit % 8) return 1 + (uint32_t)lowest_bit(ahead >> bit % 8);
    for (uint32_t length = 65 - bit % 8;; length += 64) {
        memcpy(&ahead, bytes += sizeof ahead, sizeof ahead);
        if (ahead) return length + (uint32_t)lowest_bit(ahead);
    }
}

NG_INLINE ray *add_straight_rays(ray *rays, uint32_t cell, unsigned directions) {
    for (int d = 0; d < STRAIGHTS; d++) {
        *rays = (ray){cell, (uint16_t)d, 0};
        rays += directions >> d & 1;
    }
    return rays;
}

typedef struct diagonal_run {
    ray *rays_end;
    uint32_t steps;
    bool was_cut; /* It ended at its limit or at a stop cell, and the last cell's rays are not listed. */
} diagonal_run;

/* The first step must be allowed. Rays are written whether they count or not, which spares a branch that is a toss-up.
 */
NG_INLINE diagonal_run run_diagonal(const jump_tables *tables, uint32_t cell, int direction, uint32_t limit, ray *rays,
                                    bool has_stops) {
    table_cell from = unpack_cell(cell);
    ptrdiff_t index = (ptrdiff_t)from.k * tables->stride + from.i;
    ptrdiff_t step = (ptrdiff_t)step_k[direction] * tables->stride + step_i[direction];
    int first = direction - STRAIGHTS;
    int second = (first + 1) % STRAIGHTS;
    for (uint32_t steps = 1; steps < limit; steps++) {
        index += step;
        cell += packed_step(direction);
        unsigned ways = tables->jumps[index];
        bool is_last = !(ways >> direction & 1);
        if (has_stops && NG_UNLIKELY(is_last) && is_stop_cell(tables, unpack_cell(cell)))
            return (diagonal_run){rays, steps, true};
        *rays = (ray){cell, (uint16_t)first, (uint16_t)steps};
        rays += ways >> first & 1;
        *rays = (ray){cell, (uint16_t)second, (uint16_t)steps};
        rays += ways >> second & 1;
        if (is_last) return (diagonal_run){rays, steps, false};
    }
    return (diagonal_run){rays, limit, true};
}

#endif
