/* What the longer examples share. A game would report the error and carry on; an example just stops. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <navgrid/navgrid.h>

#include <stdio.h>
#include <stdlib.h>

static inline void require(int holds, const char *complaint) {
    if (holds) return;
    fprintf(stderr, "%s\n", complaint);
    exit(1);
}

static inline void check(ng_status status, const ng_error *error) {
    require(status == NG_OK, error->message);
}

/* From 0 to count - 1, and the same on every platform, which rand() is not. */
static inline uint32_t random_below(uint64_t *seed, uint32_t count) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*seed >> 33) % count;
}

static inline ng_vec3 random_cell_center(uint64_t *seed, const ng_world *world, ng_rect cells) {
    int32_t i = cells.i + (int32_t)random_below(seed, (uint32_t)cells.width);
    int32_t k = cells.k + (int32_t)random_below(seed, (uint32_t)cells.depth);
    return ng_world_cell_center(world, (ng_cell){i, k});
}

static inline ng_obstacle box_at(ng_vec3 position, ng_vec3 size) {
    ng_obstacle box;
    ng_obstacle_init(&box, sizeof box);
    box.shape = NG_SHAPE_BOX;
    box.position = position;
    box.size = size;
    return box;
}

#endif
