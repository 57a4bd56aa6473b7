/* Connected regions, kept right through edits. * A label belongs to a run: an unbroken stretch of walkable bits within
 * one word. Labels are stored in 32 planes, by the run's number within its word, so the memory that is touched follows
 * how broken up the ground is. */
#ifndef NG_CELLS_REGIONS_H
#define NG_CELLS_REGIONS_H

#include "core/base/containers.h"
#include "core/cells/sheets.h"

#include <navgrid/grid.h>

/* Which regions lead to which: a small directed graph, whose edges are the link edges between them. */

typedef struct region_edge {
    uint64_t from, to;
} region_edge;

typedef NG_ARRAY(region_edge) region_graph;

/* Regions that can be reached. All zero is ready for use. */
typedef struct region_set {
    NG_ARRAY(uint64_t) regions;
    NG_ARRAY(bool) is_followed; /* For each edge. */
} region_set;

/* There must be room. An edge within one region, or just like the last, is left out. */
void ng_graph_add(region_graph *self, uint64_t from, uint64_t to);
/* Must follow the last edge. */
void ng_graph_sort(region_graph *self);

/* Into a sorted graph, which must have room. */
void ng_graph_insert(region_graph *self, uint64_t from, uint64_t to);

/* Adds all that can be reached from self->regions. False when there is no memory. */
bool ng_reach_spread(region_set *self, const ng_allocator *allocator, const region_graph *graph);
bool ng_reach_from(region_set *self, const ng_allocator *allocator, const region_graph *graph, uint64_t region);
/* The same from `ends.from`, but if `ends.to` can be reached, that is all it lists. */
bool ng_reach_towards(region_set *self, const ng_allocator *allocator, const region_graph *graph, region_edge ends);
bool ng_reach_holds(const region_set *self, uint64_t region);
void ng_reach_destroy(region_set *self, const ng_allocator *allocator);

/* Cells join by their sides under every rule but `always`, where corners are enough. */
enum { JOIN_SIDES, JOIN_CORNERS, JOIN_KINDS };

typedef uint32_t label_pair[JOIN_KINDS];

typedef struct labelled_run {
    uint64_t bits;
    uint32_t word; /* Into bitmap.words. */
    uint32_t slot; /* Into the labels. */
} labelled_run;

typedef struct regions {
    bitmap open;              /* The walkable bits that the labels describe. */
    const sheet_stack *stack; /* NULL for a flat world. */
    uint32_t plane_size;
    label_pair *labels;
    uint32_t next_label;
    bool has_relabelled;   /* Set whenever a cell that stays walkable may have got another label. */
    labelled_run *scratch; /* Three lists of scratch_size runs, so that edits allocate nothing. */
    uint32_t scratch_size;
    bool wide_vectors;
} regions;

/* Every cell starts blocked. Destroy it even when this fails. */
bool ng_regions_create(regions *made, const ng_allocator *allocator, int32_t width, int32_t depth);
void ng_regions_destroy(regions *self, const ng_allocator *allocator);
void ng_regions_rebuild(regions *self, const bitmap *walkable);
/* Follows `walkable`, which has changed only within the `changed` rectangles. No two of them share a row. */
void ng_regions_update(regions *self, const bitmap *walkable, const cell_bounds *changed, size_t count);

/* The run that holds a set bit of a word. */
static inline labelled_run regions_run_at(const regions *self, uint32_t word, int bit) {
    NG_ASSERT(self->open.words[word] >> bit & 1);
    uint64_t bits = self->open.words[word], starts = run_starts(bits) & bits_through(bit);
    uint64_t first = (uint64_t)1 << highest_bit(starts);
    return (labelled_run){bits & ~(bits + first), word, (uint32_t)(count_bits(starts) - 1) * self->plane_size + word};
}

static inline uint32_t regions_word(const regions *self, int32_t row_word, int32_t k) {
    return (uint32_t)(bitmap_row(&self->open, k) + row_word - self->open.words);
}

/* 0 for a blocked cell. Labels say only whether two cells are joined: their values depend on past edits. */
static inline uint32_t regions_label(const regions *self, table_cell cell, uint32_t diagonals) {
    if (!bitmap_get(&self->open, cell.i, cell.k)) return 0;
    labelled_run holder = regions_run_at(self, regions_word(self, cell.i >> 6, cell.k), cell.i & 63);
    return self->labels[holder.slot][diagonals == NG_DIAGONALS_ALWAYS ? JOIN_CORNERS : JOIN_SIDES];
}

#endif
