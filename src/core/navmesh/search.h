/*
 * A* over a navigation mesh. A node is a corridor that ends at a portal, with its funnel, so costs are those of taut
 * lines, and large polygons mislead nothing. Several corridors may end at one portal: one is kept if it is the
 * cheapest so far to either end of it, or looks the best for the goal.
 */
#ifndef NG_NAVMESH_SEARCH_H
#define NG_NAVMESH_SEARCH_H

#include "core/base/containers.h"
#include "core/navmesh/funnel.h"
#include "core/polygons/polygons.h"
#include "core/queries/filter.h"

typedef struct mesh_problem {
    const ng_grid *grid;
    const navmesh *mesh;
    area_filter filter;
    search_way way;  /* With SEARCH_WAYS, links are taken both ways. */
    mesh_end target; /* Without a polygon, the search reaches all that it can. */
    double weight;
} mesh_problem;

typedef struct mesh_node {
    funnel funnel;
    uint32_t parent;             /* NOWHERE at a source. */
    const mesh_polygon *polygon; /* That it has come into. NULL at the target. */
    const portal *via;           /* NULL at a source, and after a link. */
    const mesh_link *link;
    uint32_t record; /* Of its portal or link. At a source, the caller's number for that. */
    bool is_expanded;
    const mesh_polygon *behind; /* On the other side of its portal; NULL without one. */
    funnel arrival;             /* Where the cost changes, its funnel before that was refracted. */
} mesh_node;

/* The least that any node has had at a portal. */
typedef struct portal_record {
    float left, right, estimate;
    uint32_t query; /* The rest is stale unless this is the one at hand. */
} portal_record;

typedef struct tile_records {
    uint32_t query;
    uint32_t first;
} tile_records;

/* All zero is ready for use. Its memory follows the tiles that a query comes to, and not the world. */
typedef struct mesh_search {
    const ng_allocator *allocator;
    mesh_problem problem;
    double least_factor, index_scale, margin_weight;
    double dear_factor; /* Above this, estimates are far too low. */
    double head_start;  /* Of the polygons that reach into these cells. */
    cell_bounds near_target;
    float target_low[MESH_LANDMARKS], target_high[MESH_LANDMARKS]; /* Bounds on the target's distances. */

    bool has_target_bounds;
    bend_tree bends;
    NG_ARRAY(mesh_node) nodes;
    packed_heap open;
    NG_ARRAY(const portal *) ways;   /* Out of the polygon at hand. */
    NG_ARRAY(portal_record) records; /* All of its capacity has been cleared once. */
    NG_ARRAY(tile_records) tiles;
    NG_ARRAY(uint32_t) visited; /* Tiles. */
    uint32_t query;

    uint64_t expanded;
    uint32_t next;  /* The node to expand before any in the heap, or NOWHERE. */
    uint32_t found; /* The node at the target. */
} mesh_search;

/* Both return false when there is no memory. */
bool ng_mesh_search_begin(mesh_search *self, const ng_allocator *allocator, const mesh_problem *problem);
bool ng_mesh_search_add_source(mesh_search *self, mesh_end source, double cost, uint32_t number);
/* A source is a wave that has come through a portal of `from`, with these costs at two points of the portal's line. */
bool ng_mesh_search_add_front(mesh_search *self, const mesh_polygon *from, const portal *via,
                              const funnel_bend ends[2]);

typedef enum mesh_progress { MESH_RUNNING, MESH_FOUND, MESH_EXHAUSTED, MESH_NO_MEMORY } mesh_progress;

/* Until `stop` nodes have been expanded in all. */
mesh_progress ng_mesh_search_advance(mesh_search *self, uint64_t stop);

/* Of the cheapest line that an expanded node has to a point of its polygon. */
double ng_mesh_node_cost(const mesh_search *self, const mesh_node *node, vec2 point);

/* Is shown each node, with its funnel as it is inside its polygon. Returns whether to go on from there. */
typedef bool mesh_node_visitor(void *context, const mesh_search *search, const mesh_node *node);

/* For a search without a target. False when there is no memory. */
bool ng_mesh_search_flood(mesh_search *self, mesh_node_visitor *visit_node, void *context);
void ng_mesh_search_destroy(mesh_search *self);

/* Whether no search is needed: nothing costs less than its length, and the straight line stays on the mesh. */
bool ng_goes_straight_to_target(const mesh_problem *problem, mesh_end source);
/* What the search takes a cell's length to cost at least. */
double ng_least_mesh_factor(const mesh_problem *problem);
/* The slow part of polygon_factor. */
double ng_filtered_polygon_factor(const area_filter *filter, const mesh_polygon *polygon);

static inline double polygon_factor(const area_filter *filter, const mesh_polygon *polygon) {
    return filter->layers ? ng_filtered_polygon_factor(filter, polygon) : polygon->cost;
}

#endif
