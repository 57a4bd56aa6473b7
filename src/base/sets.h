/* Disjoint sets, in an array in which each item names its parent and a root names itself. */
#ifndef NG_BASE_SETS_H
#define NG_BASE_SETS_H

#include <stdint.h>

static inline uint32_t set_root(uint32_t *parents, uint32_t item) {
    while (parents[item] != item) {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    return item;
}

/* The lower root is kept. */
static inline void set_unite(uint32_t *parents, uint32_t a, uint32_t b) {
    a = set_root(parents, a);
    b = set_root(parents, b);
    if (a < b)
        parents[b] = a;
    else
        parents[a] = b;
}

#endif
