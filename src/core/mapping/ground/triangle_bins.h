/* A site: the ground's facets over some cells, filed so that those near a point are quick to find. */
#ifndef NG_MAPPING_GROUND_TRIANGLE_BINS_H
#define NG_MAPPING_GROUND_TRIANGLE_BINS_H

#include "core/geometry/facets.h"
#include "core/geometry/footprint.h"
#include "core/mapping/ground/walk_limits.h"

/* Visits the facets of all the ground that a search asks for. */
typedef struct facet_source {
    bool (*visit)(const void *context, const facet_search *search);
    const void *context;
} facet_source;

typedef struct binned_facet {
    facet shape;
    vec2 gradient; /* Its rise along x and along z. Large but finite for an upright one. */
    bool is_steep;
    uint8_t slope_level;
    uint32_t visit; /* The last look-up that met it. */
} binned_facet;

/*
 * What tells at a glance whether a facet may be wanted, in three fields of a word that are compared at once. The first
 * has a bit for each square between four centres of the bin that it may reach into, row by row. The others have its
 * heights, rounded outwards, under a bit that a subtraction leaves set if they are in range.
 */
typedef uint64_t bin_key;

enum { LEVEL_BITS = 24, LOW_SHIFT = 16, HIGH_SHIFT = LOW_SHIFT + LEVEL_BITS, TOP_LEVEL = (1 << (LEVEL_BITS - 1)) - 1 };

typedef struct bin_entry {
    bin_key key;
    uint32_t facet;
    uint32_t bin;
} bin_entry;

/* Bins are squares of this many cells a side, with their corners on the cells' centres. */
enum { BIN_SIDE = 4 };

/* Set the first two, and leave the rest zero. */
typedef struct triangle_bins {
    const ng_allocator *allocator;
    const walk_limits *limits;
    cell_bounds cells;
    ng_rect bin_layout; /* In bins, from the first of `cells`. */
    NG_ARRAY(binned_facet) facets;
    NG_ARRAY(uint32_t) bins; /* Where the entries of each begin. They end where those of the next do. */
    NG_ARRAY(bin_entry) entries, unsorted;
    uint32_t visits;
    double base; /* The height of the middle level. */
} triangle_bins;

/* False when there is no memory. */
bool ng_bins_gather(triangle_bins *self, facet_source source, cell_bounds cells);
void ng_bins_destroy(triangle_bins *self);

/* Levels are an eighth of a cell apart, and those beyond the last are the last. */
static inline uint64_t level_of(const triangle_bins *self, double height) {
    return (uint64_t)(int32_t)ng_clamp((height - self->base) * 8 + TOP_LEVEL / 2.0, 0, TOP_LEVEL);
}

static inline bin_key key_of_heights(const triangle_bins *self, band heights) {
    return level_of(self, heights.low) << LOW_SHIFT | (TOP_LEVEL - level_of(self, heights.high)) << HIGH_SHIFT;
}

#define IN_RANGE ((bin_key)(TOP_LEVEL + 1) << LOW_SHIFT | (bin_key)(TOP_LEVEL + 1) << HIGH_SHIFT)

/* What is_key_wanted compares with. */
static inline bin_key wanted_heights(const triangle_bins *self, band heights) {
    return key_of_heights(self, (band){heights.high, heights.low}) | IN_RANGE | UINT16_MAX;
}

static inline bool is_key_wanted(bin_key key, bin_key heights, uint32_t squares) {
    return (((heights - key) & IN_RANGE) == IN_RANGE) & ((key & squares) != 0);
}

/* The squares between centres that hold any part of a box, seen from above. They count from the first centre. */
static inline cell_bounds bins_squares_under(const triangle_bins *self, vec2 low, vec2 high) {
    vec2 corner = center_of((ng_cell){self->cells.first_i, self->cells.first_k});
    cell_bounds squares = {floor_cell(low.x - corner.x), floor_cell(low.z - corner.z), floor_cell(high.x - corner.x),
                           floor_cell(high.z - corner.z)};
    return bounds_intersect(
        squares, (cell_bounds){0, 0, self->bin_layout.width * BIN_SIDE - 1, self->bin_layout.depth * BIN_SIDE - 1});
}

static inline cell_bounds bins_of_squares(cell_bounds squares) {
    if (bounds_is_empty(squares)) return EMPTY_BOUNDS;
    return (cell_bounds){squares.first_i / BIN_SIDE, squares.first_k / BIN_SIDE, squares.last_i / BIN_SIDE,
                         squares.last_k / BIN_SIDE};
}

static inline uint32_t *bin_of_square(const triangle_bins *self, int32_t column, int32_t row) {
    return &self->bins.items[(size_t)row * (size_t)self->bin_layout.width + (size_t)column];
}

/* Widens `low` and `high` to the x of the part of a line that lies between two values of z. */
static inline void widen_to_line(ng_vec3 a, ng_vec3 b, double first_z, double last_z, double *low, double *high) {
    if (a.z > b.z) NG_SWAP(ng_vec3, a, b);
    if (b.z < first_z || a.z > last_z) return;
    double first = a.z < first_z ? a.x + (b.x - a.x) * ((first_z - a.z) / (b.z - a.z)) : a.x;
    double last = b.z > last_z ? a.x + (b.x - a.x) * ((last_z - a.z) / (b.z - a.z)) : b.x;
    *low = NG_MIN(*low, NG_MIN(first, last));
    *high = NG_MAX(*high, NG_MAX(first, last));
}

/* The bits that one bin has for some squares. */
static inline uint32_t squares_in_bin(cell_bounds squares, int32_t column, int32_t row) {
    cell_bounds own =
        bounds_intersect(squares, bounds_of_rect((ng_rect){column * BIN_SIDE, row * BIN_SIDE, BIN_SIDE, BIN_SIDE}));
    if (bounds_is_empty(own)) return 0;
    uint32_t columns = (2u << own.last_i % BIN_SIDE) - (1u << own.first_i % BIN_SIDE);
    uint32_t rows = (16u << own.last_k % BIN_SIDE * BIN_SIDE) - (1u << own.first_k % BIN_SIDE * BIN_SIDE);
    return columns * 0x1111 & rows;
}

#endif
