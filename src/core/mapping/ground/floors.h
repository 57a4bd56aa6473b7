/* The first stage of mapping a tile: its floors. */
#ifndef NG_MAPPING_GROUND_FLOORS_H
#define NG_MAPPING_GROUND_FLOORS_H

#include "core/mapping/ground/build_tile.h"

/* Edges: where a surface ends or turns steep. Whatever lies between two centres and covers neither has one there. */

/* Fills in the edges of a tile's cells. */
void ng_note_edges(const build_tile *self);

/* Heights are noted in slices of an eighth of a body, and the 64 bits of a word go round and round. */
static inline uint64_t slices_between(const walk_limits *body, double low, double high) {
    const double far = 1e15;
    double scale = 8 / body->height;
    int64_t first = (int64_t)(ng_clamp(low * scale, -far, far) + far);
    int64_t last = (int64_t)(ng_clamp(high * scale, -far, far) + far);
    if (last - first >= 63) return ~(uint64_t)0;
    uint64_t slices = ~(~(uint64_t)0 << NG_MAX(last - first + 1, 1));
    return slices << (first & 63) | slices >> (-first & 63);
}

static inline bool is_edge(const binned_facet *found, int number) {
    return found->is_steep ? !(found->shape.flats >> number & 1) : found->shape.rims >> number & 1;
}

/* Finding a tile's floors: where its centres have ground under them, headroom, and no solid around them. */

/* The site must be gathered, and the edges noted. */
void ng_find_floors(build_tile *self);

/* Giving floors to the centres that fall in cracks. */

void ng_bridge_cracks(build_tile *self);

#endif
