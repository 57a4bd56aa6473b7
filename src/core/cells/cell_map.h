/* A cell map: all that a search reads. Walkable bits, the tables derived from them, and cost factors. */
#ifndef NG_CELLS_CELL_MAP_H
#define NG_CELLS_CELL_MAP_H

#include "core/cells/link_edges.h"
#include "core/cells/sheets.h"

#include <navgrid/grid.h>

/* Costs are mapped and summed up in square blocks of this many cells a side. */
enum { COST_BLOCK = 32 };

typedef struct cost_range {
    float low, high;
} cost_range;

typedef struct cost_block {
    cost_range range;
    cell_bounds costly; /* Holds the cells whose factor is not 1. */
    cell_bounds cheap;  /* Holds those whose factor is less. */
    int32_t stop_count;
} cost_block;

/*
 * A jump point, for a straight direction, is a cell just past the end of a wall beside the way: the only kind of place
 * where a shortest path that comes straight needs to turn. A stop cell is one where a path may need to turn
 * although there is no wall, as at a seam, a border between two costs or the end of a link edge. It is a jump point
 * from every open side.
 */
typedef struct cell_map {
    int32_t width, depth;
    int32_t stride; /* Of the arrays with an item a cell. It is kept off powers of two, which caches handle badly. */
    const sheet_stack *stack; /* NULL for a flat world. Otherwise `depth` and every k are of the table. */
    const link_edge_table *edges;
    bitmap walkable;
    int64_t walkable_count;

    uint8_t *neighbours; /* Bit d: the neighbour in direction d is walkable. */
    /* Straight bit d: going that way meets a jump point before a wall. Diagonal: a strict step is allowed, and this is
     * no stop cell. */
    uint8_t *jumps;
    bitmap jump_points[STRAIGHTS];
    bitmap point_ahead[STRAIGHTS]; /* The straight bits of `jumps`, as edits need them. */
    bitmap
        scan_rows[STRAIGHTS]; /* jump_points, turned so that travelling that way is towards higher bits of one row. */
    int64_t jump_point_count;
    void *kept_memory; /* Holds all of the above that freezing keeps. */
    void *edit_memory; /* Holds the rest. */
    size_t frozen_bytes;
    bool wide_vectors;

    /* The rest is NULL in a flat world until a cost is used. Its zeros stand for no cost, so memory is touched only
     * where there is one.
     */
    uint32_t *factors; /* Packed. */
    uint8_t *unlike;   /* Bit d: the neighbour in direction d has another factor or is over a seam. Any bit makes this a
                          stop cell. */
    bitmap stops;
    bitmap link_edge_ends; /* These have every bit of `unlike`. */
    cost_block *cost_blocks;
    cost_range costs;
    uint32_t lowest_blocks, highest_blocks; /* How many blocks reach each end of `costs`. */
} cell_map;

/* Every cell starts blocked. Destroy it even when this fails. */
bool ng_cell_map_create(cell_map *made, const ng_allocator *allocator, int32_t width, int32_t depth);
void ng_cell_map_destroy(cell_map *self, const ng_allocator *allocator);
/* Keeps only the walkable bits, the costs and what jumping reads. */
void ng_cell_map_freeze(cell_map *self, const ng_allocator *allocator);
/* Brings the tables up to date after `walkable` or `stops` changed in `changed`. */
void ng_cell_map_derive(cell_map *self, cell_bounds changed);

static inline int32_t map_stride_for(int32_t width) {
    return (bitmap_shape(width, 0).row_words | 1) * 64 + 8;
}

static inline cell_bounds map_bounds(const cell_map *self) {
    return (cell_bounds){0, 0, self->width - 1, self->depth - 1};
}

static inline size_t map_size(const cell_map *self) {
    return (size_t)self->stride * (size_t)self->depth;
}

static inline size_t map_index(const cell_map *self, int32_t i, int32_t k) {
    return (size_t)k * (size_t)self->stride + (size_t)i;
}

static inline bool map_is_walkable(const cell_map *self, table_cell cell) {
    return bitmap_get(&self->walkable, cell.i, cell.k);
}

/* For a point that is in the world, or on its edge. */
static inline table_cell map_cell_under(const cell_map *self, vec2 point) {
    NG_ASSERT(point.x > -1 && point.z > -1);
    return (table_cell){NG_MIN((int32_t)point.x, self->width - 1), NG_MIN((int32_t)point.z, self->depth - 1)};
}

static inline bool map_has_costs(const cell_map *self) {
    return self->costs.low != 1 || self->costs.high != 1;
}

static inline bool map_has_link_edges(const cell_map *self) {
    return self->edges && self->edges->ways[FORWARDS].count > 0;
}

static inline bool map_has_stops(const cell_map *self) {
    return map_has_costs(self) || (self->stack && self->stack->has_seams) || map_has_link_edges(self);
}

static inline bool map_is_link_edge_end(const cell_map *self, table_cell cell) {
    return map_has_link_edges(self) && bitmap_get(&self->link_edge_ends, cell.i, cell.k);
}

static inline link_edge_range map_link_edges_at(const cell_map *self, table_cell cell, search_way way) {
    return map_is_link_edge_end(self, cell) ? ng_link_edges_between(self->edges, way, cell, cell)
                                            : (link_edge_range){NULL, NULL};
}

static inline int32_t map_sheet_count(const cell_map *self) {
    return self->stack ? self->stack->sheets.count : 1;
}

static inline sheet map_sheet(const cell_map *self, int32_t number) {
    NG_ASSERT(number >= 0 && number < map_sheet_count(self));
    return self->stack ? self->stack->sheets.items[number] : (sheet){0, self->depth - 1, 0};
}

static inline cell_bounds map_lattice_bounds(const cell_map *self) {
    return (cell_bounds){0, 0, self->width - 1, map_sheet(self, 0).last_k};
}

static inline int32_t map_sheet_number(const cell_map *self, table_cell cell) {
    int32_t number = 0;
    while (self->stack && cell.k > map_sheet(self, number).last_k + map_sheet(self, number).shift) number++;
    return number;
}

/* The table's cells that one sheet has for some cells of the lattice, which may reach outside it. */
static inline cell_bounds map_cells_in_sheet(const cell_map *self, int32_t number, cell_bounds cells) {
    sheet within = map_sheet(self, number);
    return bounds_shift(bounds_intersect(cells, (cell_bounds){0, within.first_k, self->width - 1, within.last_k}),
                        within.shift);
}

/* The bits of 1.0f. Flipping them makes a factor of 1 all zeros. */
enum { PACKED_ONE = 0x3f800000 };

static inline uint32_t pack_factor(float factor) {
    NG_ASSERT(factor > 0);
    uint32_t bits;
    memcpy(&bits, &factor, sizeof bits);
    return bits ^ PACKED_ONE;
}

static inline float unpack_factor(uint32_t packed) {
    float factor;
    packed ^= PACKED_ONE;
    memcpy(&factor, &packed, sizeof factor);
    return factor;
}

static inline double map_factor(const cell_map *self, table_cell cell) {
    return self->factors ? unpack_factor(self->factors[map_index(self, cell.i, cell.k)]) : 1;
}

static inline int32_t cost_blocks_along(int32_t cells) {
    return (cells + COST_BLOCK - 1) / COST_BLOCK;
}

/* What a map takes once it is frozen. */
static inline size_t cell_map_frozen_bytes(const cell_map *self) {
    if (!self->factors) return self->frozen_bytes;
    size_t blocks = (size_t)cost_blocks_along(self->width) * (size_t)cost_blocks_along(self->depth);
    return self->frozen_bytes + map_size(self) * (sizeof *self->factors + sizeof *self->unlike) +
           2 * bitmap_size(&self->stops) * sizeof(uint64_t) + blocks * sizeof(cost_block);
}

static inline cost_block *cost_block_at(const cell_map *self, table_cell cell) {
    NG_ASSERT(bounds_hold(map_bounds(self), cell));
    return &self->cost_blocks[cell.k / COST_BLOCK * cost_blocks_along(self->width) + cell.i / COST_BLOCK];
}

/* Cuts `cells` along the borders of blocks: start with EMPTY_BOUNDS, and stop at the next empty piece. */
static inline cell_bounds next_cost_block(cell_bounds cells, cell_bounds piece) {
    table_cell corner = {piece.last_i + 1, piece.first_k};
    if (piece.last_i >= cells.last_i) corner = (table_cell){cells.first_i, piece.last_k + 1};
    if (bounds_is_empty(piece)) corner = (table_cell){cells.first_i, cells.first_k};
    return bounds_intersect((cell_bounds){corner.i, corner.k, corner.i | (COST_BLOCK - 1), corner.k | (COST_BLOCK - 1)},
                            cells);
}

/* Where a cell is in scan_rows[direction]: i along the row and k across. */
static inline table_cell map_scan_cell(const cell_map *self, int direction, int32_t i, int32_t k) {
    int32_t along[STRAIGHTS] = {i, k, ((self->width - 1) | 63) - i, ((self->depth - 1) | 63) - k};
    return (table_cell){along[direction], direction % 2 ? i : k};
}

/* The steps that a rule allows, from a cell's byte of `neighbours`. */
static inline unsigned allowed_steps(unsigned neighbours, uint32_t diagonals) {
    unsigned straights = neighbours & STRAIGHT_BITS, following = straights >> 1 | (straights & 1) << 3;
    unsigned passable[] = {[NG_DIAGONALS_STRICT] = straights & following,
                           [NG_DIAGONALS_LOOSE] = straights | following,
                           [NG_DIAGONALS_ALWAYS] = STRAIGHT_BITS,
                           [NG_DIAGONALS_NONE] = 0};
    return straights | (neighbours & passable[diagonals] << STRAIGHTS);
}

static inline unsigned map_steps(const cell_map *self, table_cell cell, uint32_t diagonals) {
    NG_ASSERT(bounds_hold(map_bounds(self), cell));
    return allowed_steps(self->neighbours[map_index(self, cell.i, cell.k)], diagonals);
}

/* What follows from a map's cost factors: its stop cells, and the range of each block and of the whole. */

/* Does nothing the second time. */
bool ng_factors_reserve(cell_map *self, const ng_allocator *allocator);
/* Brings all that up to date after `factors` changed in `changed`. The jump tables then need ng_cell_map_derive. */
void ng_factors_derive(cell_map *self, cell_bounds changed);

/* The same for the stop cells, after seams changed. */
void ng_factors_mark_seams(cell_map *self, cell_bounds changed);

/* The same for one cell, after a link edge to or from it came or went. Returns whether that changed anything. */
bool ng_factors_mark_link_edge_end(cell_map *self, table_cell cell);

/* What a cell's `unlike` would be if no link edge ended there. */
uint8_t ng_factors_borders_at(const cell_map *self, table_cell cell);

#endif
