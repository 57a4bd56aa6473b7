/*
 * What a navigation mesh is made of: convex polygons, in square tiles.
 *
 * The polygons lie between walkable centres, where a body is known to fit. So a corridor of one cell is a strip that
 * is two units wide, and an end may lie a little outside the mesh. Seen from above, corners go anticlockwise.
 */
#ifndef NG_NAVMESH_POLYGONS_H
#define NG_NAVMESH_POLYGONS_H

#include "core/cells/link_edges.h"
#include "core/grid/grid.h"
#include "core/mapping/cost_areas.h"

enum { TILE_CELLS = 128, UNITS_PER_CELL = 8192, MESH_LANDMARKS = 8 };

/* An index that names nothing. */
#define NOWHERE UINT32_MAX
/* The distance to a landmark that has not been measured. It is finite, so that two of them differ by 0. */
#define UNMEASURED 1e30f

/* In units. Whole numbers make every test of a tile's geometry exact. */
typedef struct mesh_point {
    int32_t x, z;
} mesh_point;

typedef struct mesh_vertex {
    mesh_point at;
    float height;
    bool is_in_the_open; /* It is there only because the mesh is cut into tiles and charts. */
    float distances[MESH_LANDMARKS];
} mesh_vertex;

typedef struct mesh_polygon mesh_polygon;

/* A way out of a polygon, with its ends as they are seen from inside. */
typedef struct portal {
    const mesh_vertex *left, *right;
    const mesh_polygon *to;
} portal;

/* A corner of a polygon, and the side that leads from it to the next. */
typedef struct mesh_corner {
    uint32_t vertex;
    uint32_t across; /* The polygon of the same chart beyond that side, or NOWHERE. */
} mesh_corner;

/* The cells of a chart that have one class of cost and lie under the same cost areas. */
typedef struct patch {
    float cost; /* Their mean factor. */
    float written_cost;
    uint32_t cover;
    int32_t cost_class;
} patch;

struct mesh_polygon {
    const struct mesh_tile *tile;
    uint32_t first_corner, first_portal;
    uint16_t corner_count, portal_count;
    float cost;
    uint16_t patch;
    bool is_queued;      /* Only while the index is measured. */
    uint32_t first_link; /* NOWHERE if it has none. */
};

/* The cells of a tile that a polygon reaches into. */
typedef struct polygon_box {
    uint8_t first_i, first_k, last_i, last_k;
} polygon_box;

/* An unbroken stretch of a line between cells that can be crossed. The charts on both sides give it the same name. */
typedef struct opening_name {
    int32_t axis; /* The direction of crossing it: EAST or NORTH. */
    ng_cell first;
    float height; /* Of the floor of that cell, which is west or south of the line. */
} opening_name;

/* A side of a polygon that lies where its chart ends, and another goes on. */
typedef struct chart_border {
    opening_name opening;
    uint32_t polygon, corner;
    int32_t outwards;
} chart_border;

/* A link edge, at the polygon of its near cell. */
typedef struct mesh_link {
    link_edge edge;
    search_way way;
    uint32_t polygon;
    uint32_t next; /* Of the same polygon. */
    vec2 anchor;
} mesh_link;

/* Some walkable floors in one row of the table. */
typedef struct chart_span {
    uint16_t k;
    uint8_t first_i, last_i; /* Within the tile. */
    uint32_t chart;
} chart_span;

typedef struct mesh_tile {
    cell_bounds cells;
    uint32_t number;
    change_cursor joined; /* Just after the moment at which its portals were made. */
    double least_link_factor;
    bool is_stale; /* Only during an edit. */
    NG_ARRAY(mesh_vertex) vertices;
    NG_ARRAY(mesh_corner) corners;
    NG_ARRAY(mesh_polygon) polygons;
    NG_ARRAY(polygon_box) boxes;
    NG_ARRAY(uint32_t) chart_ends; /* Each chart's polygons follow those of the one before, up to here. */
    NG_ARRAY(chart_span) spans;    /* In order. There are none unless floors lie above one another. */
    NG_ARRAY(patch) patches;
    cover_list covers;
    NG_ARRAY(chart_border) borders; /* In the order of their openings. */
    NG_ARRAY(portal) portals;
    NG_ARRAY(mesh_link) links; /* In the order of their way and their edge. */
} mesh_tile;

typedef struct tile_grid {
    mesh_tile *items;
    int32_t columns, rows;
} tile_grid;

typedef struct navmesh {
    derived base;
    tile_grid tiles;
    bool is_indexed;

    float dearest[NG_MAX_LAYERS]; /* The most that the index may have charged under each layer's cost areas. */
    double least_link_factor;     /* Of any link edge's cost over its length; at most 1. */
} navmesh;

static inline size_t tile_count(const tile_grid *self) {
    return (size_t)self->columns * (size_t)self->rows;
}

static inline mesh_tile *tile_at(const tile_grid *self, ng_cell cell) {
    return &self->items[cell.k / TILE_CELLS * self->columns + cell.i / TILE_CELLS];
}

static inline bool is_same_point(mesh_point a, mesh_point b) {
    return (a.x == b.x) & (a.z == b.z);
}

/* As vec2_turn. */
static inline int64_t point_turn(mesh_point from, mesh_point a, mesh_point b) {
    return (int64_t)(a.x - from.x) * (b.z - from.z) - (int64_t)(a.z - from.z) * (b.x - from.x);
}

/* Whether two points are on opposite sides of a line, and neither is on it. */
static inline bool are_on_both_sides(mesh_point from, mesh_point to, mesh_point a, mesh_point b) {
    int64_t first = point_turn(from, to, a);
    int64_t second = point_turn(from, to, b);
    return (first > 0 && second < 0) || (first < 0 && second > 0);
}

static inline vec2 point_in_cells(mesh_point point) {
    return (vec2){point.x * (1.0 / UNITS_PER_CELL), point.z * (1.0 / UNITS_PER_CELL)};
}

static inline ng_vec3 vertex_point(const mesh_vertex *self) {
    return at_height(point_in_cells(self->at), self->height);
}

/* `n` may be one past the last corner, which is the first again. */
static inline const mesh_vertex *polygon_vertex(const mesh_polygon *self, uint32_t n) {
    const mesh_tile *tile = self->tile;
    return &tile->vertices.items[tile->corners.items[self->first_corner + (n < self->corner_count ? n : 0)].vertex];
}

static inline const portal *polygon_portals(const mesh_polygon *self) {
    return self->tile->portals.items + self->first_portal;
}

/* Those of the lattice that it reaches into. */
static inline cell_bounds polygon_cells(const mesh_polygon *self) {
    cell_bounds all = self->tile->cells;
    polygon_box box = self->tile->boxes.items[self - self->tile->polygons.items];
    return (cell_bounds){all.first_i + box.first_i, all.first_k + box.first_k, all.first_i + box.last_i,
                         all.first_k + box.last_k};
}

/* A bit for each layer that has a cost area over it. */
static inline uint32_t polygon_layers(const mesh_polygon *self) {
    return self->tile->covers.items[self->tile->patches.items[self->patch].cover].layers;
}

#endif
