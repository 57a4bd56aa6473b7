/*
 * Searching in haste: with a weight above 1 on the heuristic, on the same buckets as an exact search.
 *
 * Such a search often finds a better way to a node that it has closed. Opening that again at once would undo the time
 * saved, and never doing so would void the promise that a path costs at most `weight` times the least. So it is queued
 * as late as the promise allows, at weight × (G + H), and is mostly never reached.
 *
 * To tell closed nodes from open ones, every open G is even, and closing takes 1 off it.
 */
#ifndef NG_SEARCH_PARTS_HASTE_H
#define NG_SEARCH_PARTS_HASTE_H

#include "search/parts/costs.h"
#include "search/parts/nodes.h"

static inline uint64_t hasty_cost(uint64_t g) {
    return g + (g & 1);
}

static inline uint64_t hasty_closed_mark(uint64_t mark) {
    return mark_cost(mark) > 0 ? mark - make_mark(1, 0) : mark;
}

static inline bool hasty_is_closed(const nodes *seen, size_t index) {
    return nodes_have_seen(seen, index) && (mark_cost(nodes_get(seen, index)) & 1);
}

static inline uint64_t hasty_f(uint64_t g, uint64_t h, double weight, bool was_closed) {
    if (!was_closed) return g + (uint64_t)(int64_t)((double)(int64_t)h * weight);
    return (uint64_t)NG_MIN((double)(g + h) * weight, 0.99 * (double)UNREACHED);
}

/* F then changes by more at each step, so the buckets are made wider. */
static inline int hasty_bucket_bits(double weight) {
    return highest_bit((uint64_t)weight);
}

#endif
