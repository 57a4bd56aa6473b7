#include "cells/factors.h"

static size_t block_count(const cell_map *self) {
    return (size_t)cost_blocks_along(self->width) * (size_t)cost_blocks_along(self->depth);
}

bool ng_factors_reserve(cell_map *self, const ng_allocator *allocator) {
    if (self->factors) return true;
    if (!self->cost_blocks) self->cost_blocks = ng_allocate(allocator, block_count(self), sizeof *self->cost_blocks);
    if (!self->cost_blocks) return false;
    /* One block of memory: two bitmaps, the factors, and the bytes of `unlike`. */
    size_t words = bitmap_size(&self->walkable);
    uint64_t *memory =
        ng_allocate_zeroed(allocator, 2 * words * sizeof(uint64_t) + map_size(self) * (sizeof(uint32_t) + 1), 1);
    if (!memory) return false;
    self->stops = self->walkable;
    self->stops.words = memory;
    self->leap_ends = self->walkable;
    self->leap_ends.words = memory + words;
    self->factors = (uint32_t *)(memory + 2 * words);
    self->unlike = (uint8_t *)(self->factors + map_size(self));
    for (size_t n = 0, count = block_count(self); n < count; n++)
        self->cost_blocks[n] = (cost_block){{1, 1}, EMPTY_BOUNDS, EMPTY_BOUNDS, 0};
    self->lowest_blocks = self->highest_blocks = (uint32_t)block_count(self);
    return true;
}

/* Past the edge of the map, a row or a column stands in for its missing neighbour. */
static uint8_t unlike_neighbours(const uint32_t *south, const uint32_t *row, const uint32_t *north, int32_t west,
                                 int32_t i, int32_t east) {
    uint32_t own = row[i];
    return (uint8_t)((row[east] != own) << EAST | (north[i] != own) << NORTH | (row[west] != own) << WEST |
                     (south[i] != own) << SOUTH | (north[east] != own) << NORTH_EAST |
                     (north[west] != own) << NORTH_WEST | (south[west] != own) << SOUTH_WEST |
                     (south[east] != own) << SOUTH_EAST);
}

uint8_t ng_factors_borders_at(const cell_map *self, ng_cell cell) {
    uint8_t seams = is_seam_cell(self->stack, cell) ? (uint8_t)seam_directions(self->stack, cell) : 0;
    if (!map_has_costs(self)) return seams;
    const uint32_t *row = self->factors + map_index(self, 0, cell.k);
    const uint32_t *south = cell.k > 0 ? row - self->stride : row;
    const uint32_t *north = cell.k + 1 < self->depth ? row + self->stride : row;
    return seams |
           unlike_neighbours(south, row, north, NG_MAX(cell.i - 1, 0), cell.i, NG_MIN(cell.i + 1, self->width - 1));
}

/* `cells` lies in one block, and so in one word of each row. */
static void mark_stops(cell_map *self, cell_bounds cells) {
    cost_block *block = cost_block_at(self, (ng_cell){cells.first_i, cells.first_k});
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        const uint32_t *row = self->factors + map_index(self, 0, k);
        const uint32_t *south = k > 0 ? row - self->stride : row;
        const uint32_t *north = k + 1 < self->depth ? row + self->stride : row;
        uint8_t *unlike = self->unlike + map_index(self, 0, k);
        uint64_t *word = bitmap_row(&self->stops, k) + (cells.first_i >> 6);
        uint64_t leap_ends = bitmap_row(&self->leap_ends, k)[cells.first_i >> 6];
        uint64_t stops = *word & ~word_mask(cells.first_i >> 6, cells.first_i, cells.last_i);
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
            unlike[i] = unlike_neighbours(south, row, north, NG_MAX(i - 1, 0), i, NG_MIN(i + 1, self->width - 1));
            if (is_seam_cell(self->stack, (ng_cell){i, k}))
                unlike[i] |= (uint8_t)seam_directions(self->stack, (ng_cell){i, k});
            if (leap_ends >> (i & 63) & 1) unlike[i] = ALL_DIRECTION_BITS;
            stops |= (uint64_t)(unlike[i] != 0) << (i & 63);
        }
        block->stop_count += count_bits(stops) - count_bits(*word);
        *word = stops;
    }
}

static cell_bounds bounds_of_bits(uint64_t bits, int32_t first_i, int32_t k) {
    return bits ? (cell_bounds){first_i + lowest_bit(bits), k, first_i + highest_bit(bits), k} : EMPTY_BOUNDS;
}

/* Only the cells that were costly or have changed need reading. */
static cost_block sum_up(const cell_map *self, cost_block old, cell_bounds changed) {
    cell_bounds whole = {changed.first_i & -COST_BLOCK, changed.first_k & -COST_BLOCK,
                         changed.first_i | (COST_BLOCK - 1), changed.first_k | (COST_BLOCK - 1)};
    cell_bounds cells = bounds_union(old.costly, changed);
    bool has_others = bounds_size(cells) < bounds_size(bounds_intersect(whole, map_bounds(self)));
    cost_block made = {has_others ? (cost_range){1, 1} : (cost_range){INFINITY, 0}, EMPTY_BOUNDS, EMPTY_BOUNDS,
                       old.stop_count};
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        const uint32_t *row = self->factors + map_index(self, cells.first_i, k);
        uint64_t costly = 0;
        uint64_t cheap = 0;
        for (int32_t n = 0; n <= cells.last_i - cells.first_i; n++) {
            float factor = unpack_factor(row[n]);
            made.range = (cost_range){NG_MIN(made.range.low, factor), NG_MAX(made.range.high, factor)};
            costly |= (uint64_t)(factor != 1) << n;
            cheap |= (uint64_t)(factor < 1) << n;
        }
        made.costly = bounds_union(made.costly, bounds_of_bits(costly, cells.first_i, k));
        made.cheap = bounds_union(made.cheap, bounds_of_bits(cheap, cells.first_i, k));
    }
    return made;
}

static void count_range(cell_map *self, cost_range range) {
    if (range.low < self->costs.low) self->lowest_blocks = 0;
    if (range.high > self->costs.high) self->highest_blocks = 0;
    self->costs = (cost_range){NG_MIN(range.low, self->costs.low), NG_MAX(range.high, self->costs.high)};
    self->lowest_blocks += range.low == self->costs.low;
    self->highest_blocks += range.high == self->costs.high;
}

/* All the blocks are read only when the last that reached one end of the map's range has left it. */
static void replace_block(cell_map *self, cost_block *block, cost_block fresh) {
    self->lowest_blocks -= block->range.low == self->costs.low;
    self->highest_blocks -= block->range.high == self->costs.high;
    *block = fresh;
    count_range(self, fresh.range);
    if (self->lowest_blocks > 0 && self->highest_blocks > 0) return;
    self->costs = (cost_range){INFINITY, 0};
    for (size_t n = 0, count = block_count(self); n < count; n++) count_range(self, self->cost_blocks[n].range);
}

void ng_factors_derive(cell_map *self, cell_bounds changed) {
    cell_bounds around = bounds_intersect(bounds_grow(changed, 1), map_bounds(self));
    for (cell_bounds piece = EMPTY_BOUNDS; !bounds_is_empty(piece = next_cost_block(around, piece));)
        mark_stops(self, piece);
    for (cell_bounds piece = EMPTY_BOUNDS; !bounds_is_empty(piece = next_cost_block(changed, piece));) {
        cost_block *block = cost_block_at(self, (ng_cell){piece.first_i, piece.first_k});
        replace_block(self, block, sum_up(self, *block, piece));
    }
}

void ng_factors_mark_seams(cell_map *self, cell_bounds changed) {
    for (int32_t k = changed.first_k; k <= changed.last_k; k++) {
        for (int32_t word = changed.first_i >> 6; word <= changed.last_i >> 6; word++) {
            uint64_t doubtful = bitmap_row(&self->stops, k)[word] | bitmap_row(&self->stack->seam_cells, k)[word];
            for (; doubtful; doubtful &= doubtful - 1)
                mark_stops(self, bounds_of_cell((ng_cell){64 * word + lowest_bit(doubtful), k}));
        }
    }
}

bool ng_factors_mark_leap_end(cell_map *self, ng_cell cell) {
    bool is_end = false;
    for (leap_way way = FORWARDS; way < LEAP_WAYS; way++) {
        leap_range here = ng_leaps_between(self->leaps, way, cell, cell);
        is_end = is_end || here.next != here.end;
    }
    if (is_end == bitmap_get(&self->leap_ends, cell.i, cell.k)) return false;
    ng_bitmap_fill(&self->leap_ends, bounds_of_cell(cell), is_end);
    mark_stops(self, bounds_of_cell(cell));
    return true;
}
