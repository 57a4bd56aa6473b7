/* A block: the closed mesh that the tests build their levels from. */
#ifndef TESTS_BLOCK_H
#define TESTS_BLOCK_H

#include <navgrid/mesh.h>

/* Its sides are upright. Its top and bottom slope along x, if the two tops differ. */
typedef struct block {
    double west, east;   /* Least and greatest x. */
    double south, north; /* Least and greatest z. */
    double west_top, east_top;
    double thickness;
} block;

enum { BLOCK_CORNERS = 8, BLOCK_TRIANGLES = 12 };

/* Bit 0 of a corner's number is east, bit 1 is up and bit 2 is north. */
static inline ng_vec3 block_corner(block shape, uint32_t number) {
    double top = number & 1 ? shape.east_top : shape.west_top;
    return (ng_vec3){number & 1 ? shape.east : shape.west, number & 2 ? top : top - shape.thickness,
                     number & 4 ? shape.north : shape.south};
}

/* The faces point outwards. */
static inline const uint32_t *block_indices(void) {
    static const uint32_t indices[3 * BLOCK_TRIANGLES] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                                          2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    return indices;
}

/* It points into `corners`. */
static inline ng_mesh_desc block_desc(block shape, ng_vec3 corners[BLOCK_CORNERS]) {
    for (uint32_t n = 0; n < BLOCK_CORNERS; n++) corners[n] = block_corner(shape, n);
    ng_mesh_desc desc;
    ng_mesh_desc_init(&desc, sizeof desc);
    desc.points = corners;
    desc.point_count = BLOCK_CORNERS;
    desc.indices = block_indices();
    desc.triangle_count = BLOCK_TRIANGLES;
    return desc;
}

#endif
