/* Floods of a sparse world's mesh up to a cost, for the questions that need one. They leave a running query alone. */
#ifndef NG_SEARCH_MESH_RANGES_H
#define NG_SEARCH_MESH_RANGES_H

#include "core/navmesh/search.h"
#include "core/search/search.h"

/* A polygon that a flood has reached, by one or more of its nodes. */
typedef struct reached_polygon {
    const mesh_polygon *polygon;
    size_t first, end;  /* Of the arrivals. */
    vec2 low, high;     /* These bound the part of it that is within the limit. */
    double area_so_far; /* Of those bounds, and of all before them. */
} reached_polygon;

typedef struct mesh_arrival {
    table_cell polygon;
    uint32_t node;
} mesh_arrival;

/* All zero is ready for use. */
typedef struct mesh_flood {
    mesh_search search;
    double limit;
    NG_ARRAY(mesh_arrival) arrivals; /* In the order of their polygons. */
    NG_ARRAY(reached_polygon) reached;
    bool out_of_memory;
} mesh_flood;

/* One of the search's floods, with no source yet. NULL when there is no memory. */
mesh_flood *ng_begin_mesh_flood(ng_search *search, int number, const ng_grid *grid, double limit);
/* Both return false when there is no memory. The end must be ready. */
bool ng_add_flood_source(mesh_flood *self, query_end end);
bool ng_run_mesh_flood(mesh_flood *self);
/* All three, from one end. */
mesh_flood *ng_flood_mesh_range(ng_search *search, const ng_grid *grid, query_end start, double limit);
void ng_mesh_floods_destroy(ng_search *search);

/* For a point of a polygon. It is exact up to the limit, and else above that. */
double ng_mesh_flood_cost(const mesh_flood *self, const mesh_polygon *polygon, vec2 point);

#endif
