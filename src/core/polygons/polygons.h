/*
 * What a navigation mesh is made of: convex polygons, in square tiles.
 *
 * The polygons lie between walkable centres, where a body is known to fit. So a corridor of one cell is a strip that
 * is two units wide, and an end may lie a little outside the mesh. Seen from above, corners go anticlockwise.
 */
#ifndef NG_POLYGONS_POLYGONS_H
#define NG_POLYGONS_POLYGONS_H

#include "core/cells/link_edges.h"
#include "core/grid/grid.h"
#include "core/mapping/cost_areas.h"

/* Tiles are 2^shift cells a side. Where there are cells they are small, as each edit builds some at once. */
enum { TILE_SHIFT_ON_CELLS = 7, SPARSE_TILE_SHIFT = 8, LARGEST_TILE = 1 << SPARSE_TILE_SHIFT };
enum { UNITS_PER_CELL = 8192, MESH_LANDMARKS = 8 };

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
} mesh_vertex;

/* A mesh on cells may get an index, so there each vertex takes this many items of its array: see vertex_distances. */
enum { ITEMS_WITH_DISTANCES = 1 + MESH_LANDMARKS * sizeof(float) / sizeof(mesh_vertex) };

typedef struct mesh_polygon mesh_polygon;

/* A way out of a polygon, with its ends as they are seen from inside. */
typedef struct portal {
    const mesh_vertex *left, *right;
    const mesh_polygon *to;
} portal;

/* In `across`, with the number of the side's first border. */
#define ON_BORDER 0x80000000u

/* A corner of a polygon, and the side that leads from it to the next. */
typedef struct mesh_corner {
    uint32_t vertex;
    uint32_t across; /* The polygon of the same chart beyond that side. NOWHERE at a wall. */
} mesh_corner;

/* The cells of a chart that have one class of cost and lie under the same cost areas. */
typedef struct patch {
    float cost; /* Their mean factor. */
    float written_cost;
    uint32_t cover;
    int32_t cost_class;
    uint32_t chart;
} patch;

struct mesh_polygon {
    const struct mesh_tile *tile;
    uint32_t first_corner, first_portal;
    uint16_t corner_count, portal_count;
    float cost;
    uint16_t patch;
    bool is_queued;      /* Only while the index is measured. */
    bool is_open;        /* As its chart is. */
    uint32_t first_link; /* NOWHERE if it has none. */
};

/* Some cells of a tile. */
typedef struct polygon_box {
    uint8_t first_i, first_k, last_i, last_k;
} polygon_box;

/* A stretch of a polygon's side at which its chart ends, and another goes on. Places count from the tile's corner. */
typedef struct chart_border {
    uint32_t polygon;
    uint16_t corner;
    uint16_t line; /* Between cells, across the way out. */
    uint8_t outwards;
    uint8_t first, last; /* The cells along that line. */
    /* The floors to the west or south of it lie between these, so the charts on both sides agree on them. */
    float low, high;
    uint32_t next; /* Of the same side, or NOWHERE. */
} chart_border;

/* A way over a link or a drop, at the polygon of its near end. */
typedef struct mesh_link {
    link_edge edge; /* In a sparse world it has no cells. */
    search_way way;
    uint32_t polygon;
    uint32_t next; /* Of the same polygon. */
    vec2 anchor;
    ng_vec3 near, far;
    const mesh_polygon *landing; /* Only in a sparse world. */
} mesh_link;

/* Some walkable floors in one row of the table. */
typedef struct chart_span {
    uint16_t k;
    uint8_t first_i, last_i; /* Within the tile. */
    uint32_t chart;
} chart_span;

/* A connected piece of a tile in which no floor lies above another. All but `end` are only for a sparse world. */
typedef struct mesh_chart {
    uint32_t end; /* Its polygons follow those of the chart before, up to here. */
    polygon_box box;
    uint32_t heights; /* The root of its tree. */
    bool is_open;     /* It is a rectangle with nothing in it, and no other ground above or below. */
    uint32_t region;
    /* Scratch for floods. */
    uint32_t visit, seed;
    const struct mesh_tile *tile;
    struct mesh_chart *next;
} mesh_chart;

/* A chart's box is halved until its floors in each part are of about one height. That tells a point's storey. */
typedef struct height_node {
    float low, high;
    uint32_t halves; /* The first of the two, or 0 for a leaf. */
} height_node;

/* In cells from the tile's corner, but for the height. */
typedef struct tile_point {
    float x, y, z;
} tile_point;

/* Boundary points that lie in a row. */
typedef struct boundary_segment {
    tile_point from, to;
    uint32_t reason; /* NG_PLACE_*. */
} boundary_segment;

typedef struct tile_drop {
    tile_point top, foot;
} tile_drop;

typedef struct mesh_tile {
    cell_bounds cells;
    uint32_t number;
    bool is_stale;       /* Only during an edit. */
    uint16_t open_count; /* Of its first polygons. */
    NG_ARRAY(mesh_vertex) vertices;
    NG_ARRAY(mesh_corner) corners;
    NG_ARRAY(mesh_polygon) polygons;
    NG_ARRAY(portal) portals;
    NG_ARRAY(mesh_link) links; /* On cells, in the order of their way and their edge. */
    NG_ARRAY(polygon_box) boxes;
    NG_ARRAY(mesh_chart) charts;
    NG_ARRAY(patch) patches;
    cover_list covers;
    NG_ARRAY(chart_border) borders; /* In the order of their way out, their line and their first cell. */
    NG_ARRAY(chart_span) spans;     /* On cells, in order. There are none unless floors lie above one another. */
    change_cursor joined;           /* Just after the moment at which its portals were made. */
    double least_link_factor;
    void *memory; /* Holds the arrays that building fills, unless this is a draft. */

    /* A sparse world has these in place of cells. */
    NG_ARRAY(height_node) heights;
    NG_ARRAY(boundary_segment) boundary;
    NG_ARRAY(tile_drop) drops;
    uint64_t digest; /* Of all that it was built from. */
} mesh_tile;

/* Does something with each of the arrays that building fills. */
#define FOR_BUILT_ARRAYS(DO)                                                                                           \
    DO(polygons)                                                                                                       \
    DO(vertices)                                                                                                       \
    DO(corners) DO(boxes) DO(charts) DO(heights) DO(patches) DO(covers) DO(borders) DO(spans) DO(boundary) DO(drops)

typedef struct tile_grid {
    mesh_tile **items; /* In a sparse world, NULL for one that is empty or not loaded. */
    int32_t columns, rows;
    int shift;
} tile_grid;

typedef struct navmesh {
    derived base;
    tile_grid tiles;
    bool is_indexed;
    float dearest[NG_MAX_LAYERS]; /* The most that the index may have charged under each layer's cost areas. */
    double least_link_factor;     /* Of any link edge's cost over its length; at most 1. */
} navmesh;

/* A point of a polygon. */
typedef struct mesh_end {
    const mesh_polygon *polygon;
    vec2 anchor;
} mesh_end;

/* Every item is NULL. False when there is no memory. */
bool ng_tile_grid_create(tile_grid *made, const ng_allocator *allocator, const lattice *on, int shift);

/* Gives an empty tile the arrays of a draft, with no room to spare. False when there is no memory. */
bool ng_tile_copy_draft(mesh_tile *self, const mesh_tile *draft, const ng_allocator *allocator);
/* Leaves only its place and its marks. */
void ng_tile_clear(mesh_tile *self, const ng_allocator *allocator);
size_t ng_tile_bytes(const mesh_tile *self);
void ng_draft_empty(mesh_tile *self);
void ng_draft_destroy(mesh_tile *self, const ng_allocator *allocator);

/* Gives each polygon the list of its links. */
void ng_chain_links(mesh_tile *self);
/* The least of its links' costs over their lengths; at most 1. */
double ng_least_link_factor(const mesh_tile *self);

polygon_box ng_box_of_polygon(const mesh_polygon *polygon);
vec2 ng_middle_of_polygon(const mesh_polygon *polygon);
vec2 ng_nearest_in_polygon(const mesh_polygon *polygon, vec2 point);
/* In cells, seen from above. */
double ng_polygon_area(const mesh_polygon *polygon);

static inline size_t tile_count(const tile_grid *self) {
    return (size_t)self->columns * (size_t)self->rows;
}

static inline uint32_t tile_number_at(const tile_grid *self, ng_cell cell) {
    return (uint32_t)((cell.k >> self->shift) * self->columns + (cell.i >> self->shift));
}

static inline mesh_tile *tile_at(const tile_grid *self, ng_cell cell) {
    return self->items[tile_number_at(self, cell)];
}

/* The columns and rows of the tiles that some cells reach into. */
static inline cell_bounds tiles_over(const tile_grid *self, cell_bounds cells) {
    cells = bounds_intersect(cells,
                             (cell_bounds){0, 0, (self->columns << self->shift) - 1, (self->rows << self->shift) - 1});
    if (bounds_is_empty(cells)) return EMPTY_BOUNDS;
    return (cell_bounds){cells.first_i >> self->shift, cells.first_k >> self->shift, cells.last_i >> self->shift,
                         cells.last_k >> self->shift};
}

/* Goes through the numbers of those, row by row. */
typedef struct tile_iterator {
    cell_bounds places;
    int32_t columns;
    ng_cell next;
    uint32_t number;
} tile_iterator;

static inline tile_iterator each_tile_over(const tile_grid *self, cell_bounds cells) {
    cell_bounds places = tiles_over(self, cells);
    return (tile_iterator){places, self->columns, {places.first_i, places.first_k}, NOWHERE};
}

static inline bool next_tile(tile_iterator *self) {
    if (self->next.k > self->places.last_k) return false;
    self->number = (uint32_t)(self->next.k * self->columns + self->next.i);
    if (self->next.i++ == self->places.last_i) self->next = (ng_cell){self->places.first_i, self->next.k + 1};
    return true;
}

static inline cell_bounds cells_of_tile(const tile_grid *self, const lattice *on, uint32_t number) {
    int32_t side = 1 << self->shift;
    ng_rect whole = {(int32_t)number % self->columns * side, (int32_t)number / self->columns * side, side, side};
    return bounds_intersect(bounds_of_rect(whole), lattice_bounds(on));
}

/* NOWHERE past the world's edge. */
static inline uint32_t number_beside(const tile_grid *self, uint32_t number, int direction) {
    int32_t column = (int32_t)number % self->columns + step_i[direction];
    int32_t row = (int32_t)number / self->columns + step_k[direction];
    bool is_inside = column >= 0 && row >= 0 && column < self->columns && row < self->rows;
    return is_inside ? (uint32_t)(row * self->columns + column) : NOWHERE;
}

/* NULL there too. */
static inline mesh_tile *tile_beside(const tile_grid *self, uint32_t number, int direction) {
    number = number_beside(self, number, direction);
    return number == NOWHERE ? NULL : self->items[number];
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

/* To each landmark. Only in a mesh on cells. */
static inline float *vertex_distances(const mesh_vertex *self) {
    return (float *)(self + 1);
}

/* `n` may be one past the last corner, which is the first again. */
static inline const mesh_vertex *polygon_vertex(const mesh_polygon *self, uint32_t n) {
    const mesh_tile *tile = self->tile;
    return &tile->vertices.items[tile->corners.items[self->first_corner + (n < self->corner_count ? n : 0)].vertex];
}

static inline const portal *polygon_portals(const mesh_polygon *self) {
    return self->tile->portals.items + self->first_portal;
}

static inline bool polygon_holds(const mesh_polygon *polygon, vec2 point) {
    vec2 from = point_in_cells(polygon_vertex(polygon, polygon->corner_count - 1u)->at);
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        vec2 to = point_in_cells(polygon_vertex(polygon, n)->at);
        if (vec2_turn(from, to, point) < 0) return false;
        from = to;
    }
    return true;
}

static inline cell_bounds cells_of_box(cell_bounds all, polygon_box box) {
    return (cell_bounds){all.first_i + box.first_i, all.first_k + box.first_k, all.first_i + box.last_i,
                         all.first_k + box.last_k};
}

/* `cells` must reach into the tile. */
static inline polygon_box box_in_tile(cell_bounds tile, cell_bounds cells) {
    cells = bounds_intersect(cells, tile);
    return (polygon_box){(uint8_t)(cells.first_i - tile.first_i), (uint8_t)(cells.first_k - tile.first_k),
                         (uint8_t)(cells.last_i - tile.first_i), (uint8_t)(cells.last_k - tile.first_k)};
}

/* Those of the lattice that it reaches into. */
static inline cell_bounds polygon_cells(const mesh_polygon *self) {
    return cells_of_box(self->tile->cells, self->tile->boxes.items[self - self->tile->polygons.items]);
}

/* A bit for each layer that has a cost area over it. */
static inline uint32_t polygon_layers(const mesh_polygon *self) {
    return self->tile->covers.items[self->tile->patches.items[self->patch].cover].layers;
}

/* With `costs` in place of those of the areas on some layers. */
static inline double polygon_cost_with(const mesh_polygon *self, const double *costs, uint32_t layers) {
    if (!layers || !(polygon_layers(self) & layers)) return self->cost;
    const patch *own = &self->tile->patches.items[self->patch];
    const cover *covers = self->tile->covers.items;
    return self->cost * (ng_cover_factor(covers, own->cover, own->written_cost, costs) /
                         ng_cover_factor(covers, own->cover, own->written_cost, NULL));
}

static inline mesh_chart *polygon_chart(const mesh_polygon *self) {
    return &self->tile->charts.items[self->tile->patches.items[self->patch].chart];
}

static inline uint32_t first_polygon_of(const mesh_tile *tile, const mesh_chart *chart) {
    return chart > tile->charts.items ? chart[-1].end : 0;
}

static inline ng_vec3 point_of_tile(const mesh_tile *tile, tile_point point) {
    return (ng_vec3){tile->cells.first_i + (double)point.x, point.y, tile->cells.first_k + (double)point.z};
}

/* One of the two halves of a height node's cells, along their longer side. */
static inline cell_bounds half_of(cell_bounds cells, bool is_second) {
    bool is_wide = cells.last_i - cells.first_i >= cells.last_k - cells.first_k;
    int32_t *first = is_wide ? &cells.first_i : &cells.first_k;
    int32_t *last = is_wide ? &cells.last_i : &cells.last_k;
    int32_t middle = *first + (*last - *first) / 2;
    *(is_second ? first : last) = middle + is_second;
    return cells;
}

#endif
