/*
 * One word a cell, holding its mark: its G and the direction in which it was entered.
 *
 * Words are stored with a base added, and each search starts its base above all that was stored before. An old word
 * then wraps round to a huge mark, so one comparison says both "unseen" and "dearer", and nothing is ever cleared.
 */
#ifndef NG_SEARCH_PARTS_NODES_H
#define NG_SEARCH_PARTS_NODES_H

#include "core/cells/cell_map.h"
#include "core/cells/directions.h"
#include "core/search/parts/costs.h"

enum { DIRECTION_BITS = 3, DIRECTION_MASK = 7 };
/* What a mark has as its direction after a link edge. It is the highest, so a step of the same cost is preferred. */
enum { BY_LINK = DIRECTION_MASK };

typedef struct nodes {
    uint64_t *words;
    size_t capacity;
    uint64_t base;
    uint64_t highest; /* No mark of this search is above it. */
} nodes;

/* Makes `count` nodes unseen. */
bool ng_nodes_reset(nodes *self, const ng_allocator *allocator, size_t count);

static inline uint64_t make_mark(uint64_t g, int direction) {
    NG_ASSERT(direction >= 0 && direction <= DIRECTION_MASK);
    return g << DIRECTION_BITS | (uint64_t)direction;
}

static inline uint64_t mark_cost(uint64_t mark) {
    return mark >> DIRECTION_BITS;
}

static inline int mark_direction(uint64_t mark) {
    return (int)(mark & DIRECTION_MASK);
}

static inline bool mark_improves(uint64_t mark, uint64_t old) {
    return (mark | DIRECTION_MASK) < old;
}

static inline uint64_t nodes_get(const nodes *self, size_t index) {
    return self->words[index] - self->base;
}

static inline bool nodes_have_seen(const nodes *self, size_t index) {
    return self->words[index] >= self->base;
}

static inline void nodes_set(nodes *self, size_t index, uint64_t mark) {
    NG_ASSERT(index < self->capacity);
    self->words[index] = self->base + mark;
    self->highest = NG_MAX(self->highest, mark);
}

static inline uint32_t packed_step(int direction) {
    return (uint32_t)step_i[direction] + ((uint32_t)step_k[direction] << 16);
}

/* No step or link edge costs as little as 1, which is what a best-first search gives a source that is still open. */
static inline bool mark_is_source(uint64_t mark) {
    return mark_cost(mark) <= 1;
}

/* The step that entered a node, or NO_DIRECTION at a source. */
static inline int mark_entry(uint64_t mark) {
    return mark_cost(mark) == 0 ? NO_DIRECTION : mark_direction(mark);
}

static inline void nodes_forget(nodes *self, size_t index) {
    self->words[index] = 0;
}

/*
 * Weighted A*: with a weight above 1 on the heuristic, on the same buckets as an exact search.
 *
 * Such a search often finds a better way to a node that it has closed. Opening that again at once would undo the time
 * saved, and never doing so would void the promise that a path costs at most `weight` times the least. So it is queued
 * as late as the promise allows, at weight × (G + H), and is mostly never reached.
 *
 * To tell closed nodes from open ones, every open G is even, and closing takes 1 off it.
 */

static inline uint64_t weighted_cost(uint64_t g) {
    return g + (g & 1);
}

static inline uint64_t weighted_closed_mark(uint64_t mark) {
    return mark_cost(mark) > 0 ? mark - make_mark(1, 0) : mark;
}

static inline bool weighted_is_closed(const nodes *seen, size_t index) {
    return nodes_have_seen(seen, index) && (mark_cost(nodes_get(seen, index)) & 1);
}

static inline uint64_t weighted_f(uint64_t g, uint64_t h, double weight, bool was_closed) {
    if (!was_closed) return g + (uint64_t)(int64_t)((double)(int64_t)h * weight);
    return (uint64_t)NG_MIN((double)(g + h) * weight, 0.99 * (double)UNREACHED);
}

/* F then changes by more at each step, so the buckets are made wider. */
static inline int weighted_bucket_bits(double weight) {
    return highest_bit((uint64_t)weight);
}

#endif
