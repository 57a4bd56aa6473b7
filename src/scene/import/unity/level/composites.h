/* The outline of a 2D composite whose parts do more than merge. */
#ifndef NG_IMPORT_UNITY_LEVEL_COMPOSITES_H
#define NG_IMPORT_UNITY_LEVEL_COMPOSITES_H

#include "scene/import/unity/level/outlines.h"

/* What a part does to those before it. */
enum { COMPOSITE_MERGE = 1, COMPOSITE_INTERSECT = 2, COMPOSITE_DIFFERENCE = 3, COMPOSITE_FLIP = 4 };
/* The time goes with the cube of this at worst. */
enum { MOST_COMPOSITE_EDGES = 4000 };

typedef struct composite_part {
    double operation, order;
    uint32_t number;
    uint32_t pieces_over; /* The point that the sweep has reached. */
} composite_part;

/* A part covers what any of its pieces does, and a piece what is inside an odd number of its rings. */
typedef struct composite_piece {
    uint32_t part; /* Its number. */
    bool is_over;
} composite_piece;

typedef struct composite {
    const ng_allocator *allocator;
    NG_ARRAY(composite_part) parts;
    NG_ARRAY(composite_piece) pieces;
    outline edges;
    NG_ARRAY(uint32_t) edge_pieces; /* The piece that each is of. */
} composite;

/* Each returns false when there is no memory. A piece belongs to the last part. */
bool ng_composite_add_part(composite *self, double operation, double order);
bool ng_composite_add_piece(composite *self, const outline *rings);
/* Adds the edges of trapezoids that cover the result and do not overlap. */
bool ng_composite_outline(composite *self, outline *into);
void ng_composite_free(composite *self);

#endif
