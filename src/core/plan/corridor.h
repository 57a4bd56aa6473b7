/* The cheapest line through a corridor of polygons: taut round its corners, and refracted where the cost changes. */
#ifndef NG_PLAN_CORRIDOR_H
#define NG_PLAN_CORRIDOR_H

#include "core/navmesh/search.h"

/* In cells. A line along the very edge of cheap cells might be charged for those beside them. */
#define OFF_THE_EDGE 1e-4

/* One polygon, and the way into it. */
typedef struct corridor_step {
    const mesh_polygon *polygon;
    double factor;
    const mesh_vertex *left, *right; /* NULL for the first, and after a link. */
    const mesh_link *link;           /* As the search took it. */
    double share;                    /* From left to right: where the line crosses, if the cost changes here. */
    uint32_t crossing;               /* Its bend. */
} corridor_step;

/* A corner of the line. */
typedef struct corridor_corner {
    vec2 at;
    const mesh_vertex *vertex; /* NULL if it is at none. */
} corridor_corner;

/* All zero is ready for use. */
typedef struct polygon_corridor {
    NG_ARRAY(corridor_step) steps; /* From the start to the goal. */
    bend_tree bends;
    NG_ARRAY(corridor_corner) corners; /* Of the last stretch that was pulled, without its ends. */
    double cost;                       /* Of that stretch. */
    bool is_refracted;
    bool is_pulled;     /* The corners came straight from the search, and there are no steps. */
    bool crosses_areas; /* Of the part that was pulled last. */
} polygon_corridor;

/* Takes the corridor that a search has found, and writes the number of its source. False when there is no memory. */
bool ng_corridor_take(polygon_corridor *self, const mesh_search *search, uint32_t *source);
/* For the steps from `first` up to `end`, which have no link between them. */
void ng_corridor_pull(polygon_corridor *self, size_t first, size_t end, vec2 from, vec2 to, bool has_costs);
/* For a line that needed no search. */
void ng_corridor_make_straight(polygon_corridor *self, double cost);
void ng_corridor_destroy(polygon_corridor *self, const ng_allocator *allocator);

#endif
