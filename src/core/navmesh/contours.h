/* The contours of a chart's patches: closed loops that have their patch on the left. */
#ifndef NG_NAVMESH_CONTOURS_H
#define NG_NAVMESH_CONTOURS_H

#include "core/navmesh/patches.h"

typedef enum side_kind {
    SIDE_NONE, /* It lies between two patches, and the other one's contour has it. */
    SIDE_WALL,
    SIDE_PATCH,
    SIDE_BORDER /* Of the chart, with another one beyond. */
} side_kind;

/* A corner of a contour, and the side that leads on from it. */
typedef struct contour_point {
    mesh_point at;
    mesh_point traced; /* Where it was before simplifying. */
    uint32_t previous, next;
    uint32_t next_traced;
    uint32_t next_in_bucket;
    uint16_t left, right; /* Patches. */
    uint8_t kind;
    bool is_junction; /* Sides of different kinds or patches meet here, so it stays. */
    bool is_removed;
} contour_point;

enum { BUCKET_CELLS = 8, BUCKETS_ALONG = LARGEST_TILE / BUCKET_CELLS + 1 };

/* All zero is ready for use. */
typedef struct contour_set {
    NG_ARRAY(contour_point) points;
    bool is_traced[PICTURE_SIDE * PICTURE_SIDE]; /* The side to the west of each cell. */
    NG_ARRAY(uint32_t) kept;
    uint32_t buckets[BUCKETS_ALONG][BUCKETS_ALONG]; /* The points by place, while they are simplified. */
} contour_set;

/* Both return false when there is no memory. */
bool ng_trace_contours(contour_set *self, const chart_picture *picture);
/* Sides only ever move into their own patch, and never so far that they touch another. So no door closes. */
bool ng_simplify_contours(contour_set *self, const ng_allocator *allocator);

#endif
