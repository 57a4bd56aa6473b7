/*
 * A* over a navigation mesh. A node is a corridor that ends at a portal, with its funnel, so costs are those of taut
 * lines, and large polygons mislead nothing. Several corridors may end at one portal: one is kept if it is the
 * cheapest so far to either end of it, or looks the best for the goal.
 */
#ifndef NG_SEARCH_POLYGONS_MESH_SEARCH_H
#define NG_SEARCH_POLYGONS_MESH_SEARCH_H

#include "core/base/containers.h"
#include "core/navmesh/navmesh.h"
#include "core/queries/filter.h"
#include "core/search/engines/engine.h"
#include "core/search/polygons/funnel.h"

typedef struct mesh_end {
    const mesh_polygon *polygon;
    vec2 anchor;
} mesh_end;

typedef struct mesh_problem {
    const ng_grid *grid;
    const navmesh *mesh;
    area_filter filter;
    search_way way;
    mesh_end target; /* Without a polygon, the search reaches all that it can. */
    double weight;
} mesh_problem;

typedef struct mesh_node {
    funnel funnel;
    uint32_t parent;             /* NOWHERE at a source. */
    const mesh_polygon *polygon; /* That it has come into. NULL at the target. */
    const portal *via;           /* NULL at a source, and after a link. */
    const mesh_link *link;
    uint32_t record;             /* Of its portal or link. At a source, the caller's number for that. */
    bool is_expanded;
} mesh_node;

/* The least that any node has had at a portal. */
typedef struct portal_record {
    float left, right, estimate;
} portal_record;

typedef struct tile_records {
    uint32_t query;
    uint32_t first;
} tile_records;

/* All zero is ready for use. Its memory follows the tiles that a query comes to, and not the world. */
typedef struct mesh_search {
    const ng_allocator *allocator;
    mesh_problem problem;
    double least_factor, index_scale;
    float target_low[MESH_LANDMARKS], target_high[MESH_LANDMARKS]; /* Bounds on the target's distances. */

    bend_tree bends;
    NG_ARRAY(mesh_node) nodes;
    packed_heap open;
    NG_ARRAY(portal_record) records;
    NG_ARRAY(tile_records) tiles;
    NG_ARRAY(uint32_t) visited; /* Tiles. */
    uint32_t query;

    uint64_t expanded;
    uint32_t found; /* The node at the target. */
} mesh_search;

/* Both return false when there is no memory. */
bool ng_mesh_search_begin(mesh_search *self, const ng_allocator *allocator, const mesh_problem *problem);
bool ng_mesh_search_add_source(mesh_search *self, mesh_end source, double cost, uint32_t number);
/* Until `stop` nodes have been expanded in all. */
engine_state ng_mesh_search_advance(mesh_search *self, uint64_t stop);
void ng_mesh_search_destroy(mesh_search *self);

/* The least that a cell's length can cost. */
double ng_least_mesh_factor(const mesh_problem *problem);
/* The slow part of polygon_factor. */
double ng_filtered_polygon_factor(const area_filter *filter, const mesh_polygon *polygon);

static inline double polygon_factor(const area_filter *filter, const mesh_polygon *polygon) {
    return filter->layers ? ng_filtered_polygon_factor(filter, polygon) : polygon->cost;
}

#endif
