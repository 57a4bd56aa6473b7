#include "core/navmesh/tile.h"

#include "core/base/containers.h"
#include "core/queries/clearance.h"
#include "core/queries/ground/heights.h"

/* Does something with each of the arrays that building fills. */
#define FOR_BUILT_ARRAYS(DO)                                                                                           \
    DO(vertices) DO(corners) DO(polygons) DO(boxes) DO(chart_ends) DO(spans) DO(patches) DO(covers) DO(borders)

static const ng_allocator *allocator_of(const tile_builder *self) {
    return &self->charts.grid->world->allocator;
}

static bool chart_has(const chart_picture *picture, ng_cell cell) {
    return picture->patches[picture_index(picture, cell)] != 0;
}

/* A vertex on the line between cells has the chart on one side at least. */
static float height_at(const tile_builder *self, mesh_point point) {
    const ng_grid *grid = self->charts.grid;
    if (rules_of(grid)->is_flat) return 0;
    ng_cell cell;
    for (int n = 0; n < 4; n++) {
        cell = (ng_cell){(point.x - n % 2) / UNITS_PER_CELL, (point.z - n / 2) / UNITS_PER_CELL};
        if (chart_has(&self->picture, cell)) break;
    }
    NG_ASSERT(chart_has(&self->picture, cell));
    table_cell floor = picture_floor(&self->picture, cell);
    vec2 at = point_in_cells(point);
    if (vec2_distance_squared(at, center_of(cell)) < TOUCH * TOUCH) return (float)grid_floor_height(grid, floor);
    return (float)ng_exactly_on_ground(grid, at_height(at, height_by_floor(grid, floor, at))).y;
}

static bool add_vertices(tile_builder *self) {
    const partition *cut = &self->partition;
    for (size_t n = FRAME_VERTICES; n < cut->vertices.count; n++) {
        mesh_vertex vertex = {cut->vertices.items[n].at, height_at(self, cut->vertices.items[n].at), true, {0}};
        for (int landmark = 0; landmark < MESH_LANDMARKS; landmark++) vertex.distances[landmark] = UNMEASURED;
        if (!NG_APPEND(allocator_of(self), self->draft.vertices, vertex)) return false;
    }
    return true;
}

/* Follows the line back for as long as it is open, which may lead out of the chart, but not out of the tile. */
static opening_name name_opening(const tile_builder *self, ng_cell cell, int outwards) {
    const cell_map *map = &self->charts.grid->map;
    int back = outwards % 2 ? WEST : SOUTH;
    int diagonal = STRAIGHTS + ((outwards + 1) % STRAIGHTS == back ? outwards : back);
    table_cell floor = picture_floor(&self->picture, cell);
    for (; bounds_hold(self->draft.cells, cell_step(cell, back)); cell = cell_step(cell, back)) {
        if (!(map_steps(map, floor, NG_DIAGONALS_STRICT) >> diagonal & 1)) break;
        floor = step_over(map->stack, floor, back);
    }
    if (outwards >= WEST) floor = step_over(map->stack, floor, outwards);
    return (opening_name){outwards % 2, lattice_cell_of(map->stack, floor),
                          (float)grid_floor_height(self->charts.grid, floor)};
}

static bool add_border(tile_builder *self, mesh_point from, mesh_point to, uint32_t corner) {
    int outwards = (direction_of(to.x - from.x, to.z - from.z) + 3) % STRAIGHTS;
    ng_cell cell = {NG_MIN(from.x, to.x) / UNITS_PER_CELL - (outwards == EAST),
                    NG_MIN(from.z, to.z) / UNITS_PER_CELL - (outwards == NORTH)};
    chart_border border = {name_opening(self, cell, outwards), (uint32_t)self->draft.polygons.count, corner, outwards};
    return NG_APPEND(allocator_of(self), self->draft.borders, border);
}

static polygon_box box_of(const mesh_tile *tile, const mesh_polygon *polygon) {
    cell_bounds cells = EMPTY_BOUNDS;
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        mesh_point at = polygon_vertex(polygon, n)->at;
        cells = bounds_union(
            cells, bounds_at(at.x / UNITS_PER_CELL - tile->cells.first_i, at.z / UNITS_PER_CELL - tile->cells.first_k));
    }
    return (polygon_box){(uint8_t)cells.first_i, (uint8_t)cells.first_k, (uint8_t)cells.last_i, (uint8_t)cells.last_k};
}

/* For now each corner has the half-edge beyond its side, as the polygon there may be yet to come. */
static bool add_polygon(tile_builder *self, uint32_t first_edge, uint32_t first_vertex) {
    mesh_tile *tile = &self->draft;
    half_edge *edges = self->partition.edges.items;
    mesh_polygon polygon = {.tile = tile,
                            .first_corner = (uint32_t)tile->corners.count,
                            .cost = picture_patch(&self->picture, edges[first_edge].patch)->cost,
                            .patch = (uint32_t)self->picture.first_patch + edges[first_edge].patch - 1};
    for (uint32_t edge = first_edge; edges[edge].face == NOWHERE; edge = edges[edge].next, polygon.corner_count++) {
        edges[edge].face = (uint32_t)tile->polygons.count;
        uint32_t vertex = first_vertex + edges[edge].origin - FRAME_VERTICES;
        mesh_vertex *from = &tile->vertices.items[vertex];
        mesh_vertex *to = &tile->vertices.items[first_vertex + edges[edge ^ 1].origin - FRAME_VERTICES];
        if (edges[edge].kind == SIDE_WALL || edges[edge].kind == SIDE_PATCH)
            from->is_in_the_open = to->is_in_the_open = false;
        if (edges[edge].kind == SIDE_BORDER && !add_border(self, from->at, to->at, polygon.corner_count)) return false;
        if (!NG_APPEND(allocator_of(self), tile->corners, (mesh_corner){vertex, edge ^ 1})) return false;
    }
    return NG_APPEND(allocator_of(self), tile->boxes, box_of(tile, &polygon)) &&
           NG_APPEND(allocator_of(self), tile->polygons, polygon);
}

static bool add_polygons(tile_builder *self) {
    mesh_tile *tile = &self->draft;
    const half_edge *edges = self->partition.edges.items;
    uint32_t first_vertex = (uint32_t)tile->vertices.count;
    size_t first_corner = tile->corners.count;
    if (!add_vertices(self)) return false;
    for (uint32_t edge = 0; edge < self->partition.edges.count; edge++) {
        if (edges[edge].patch && edges[edge].face == NOWHERE && !add_polygon(self, edge, first_vertex)) return false;
    }
    for (size_t n = first_corner; n < tile->corners.count; n++)
        tile->corners.items[n].across = edges[tile->corners.items[n].across].face;
    return NG_APPEND(allocator_of(self), tile->chart_ends, (uint32_t)tile->polygons.count);
}

static bool add_chart(tile_builder *self, const chart *added) {
    const ng_allocator *allocator = allocator_of(self);
    bool ok = ng_picture_draw(&self->picture, added) && ng_trace_contours(&self->contours, &self->picture) &&
              ng_simplify_contours(&self->contours, allocator) &&
              ng_partition(&self->partition, allocator, &self->contours, self->draft.cells) && add_polygons(self);
    ng_picture_erase(&self->picture, added);
    return ok;
}

static bool span_precedes(const void *first, const void *second) {
    const chart_span *a = first;
    const chart_span *b = second;
    return a->k != b->k ? a->k < b->k : a->first_i < b->first_i;
}

static bool list_spans(tile_builder *self) {
    const chart_set *charts = &self->charts;
    mesh_tile *tile = &self->draft;
    if (!NG_RESERVE(allocator_of(self), tile->spans, charts->spans.count)) return false;
    for (const floor_run *run = charts->runs.items; run < charts->runs.items + charts->runs.count; run++) {
        for (uint32_t n = run->first_span; n < run->end_span; n++) {
            run_span span = charts->spans.items[n];
            tile->spans.items[tile->spans.count++] =
                (chart_span){(uint16_t)(run->k + map_sheet(&charts->grid->map, span.sheet).shift),
                             (uint8_t)(span.first_i - tile->cells.first_i),
                             (uint8_t)(span.last_i - tile->cells.first_i), run->chart};
        }
    }
    NG_SORT(tile->spans, span_precedes);
    return true;
}

static bool border_precedes(const void *first, const void *second) {
    const chart_border *a = first;
    const chart_border *b = second;
    int order = compare_openings(&a->opening, &b->opening);
    if (order != 0) return order < 0;
    return a->polygon != b->polygon ? a->polygon < b->polygon : a->corner < b->corner;
}

static void *copy_of(const ng_allocator *allocator, const void *items, size_t count, size_t size) {
    void *copy = count > 0 ? ng_allocate(allocator, count, size) : NULL;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

/* The copies have no room to spare. */
static bool keep_draft(const tile_builder *self, mesh_tile *tile) {
    const mesh_tile *draft = &self->draft;
    bool ok = true;
#define COPY(array)                                                                                                    \
    tile->array.items =                                                                                                \
        copy_of(allocator_of(self), draft->array.items, draft->array.count, sizeof *tile->array.items);                \
    tile->array.count = tile->array.capacity = tile->array.items ? draft->array.count : 0;                             \
    ok &= tile->array.count == draft->array.count;
    FOR_BUILT_ARRAYS(COPY)
#undef COPY
    for (size_t n = 0; n < tile->polygons.count; n++) tile->polygons.items[n].tile = tile;
    return ok;
}

bool ng_build_tile(tile_builder *self, const ng_grid *grid, mesh_tile *tile) {
    mesh_tile *draft = &self->draft;
    ng_tile_clear(tile, &grid->world->allocator);
    draft->cells = tile->cells;
#define EMPTY(array) draft->array.count = 0;
    FOR_BUILT_ARRAYS(EMPTY)
#undef EMPTY
    if (!ng_find_charts(&self->charts, grid, tile->cells)) return false;
    if (self->charts.charts.count == 0) return true;
    if (!ng_picture_begin_tile(&self->picture, &self->charts, draft)) return false;
    for (size_t n = 0; n < self->charts.charts.count; n++) {
        if (!add_chart(self, &self->charts.charts.items[n])) return false;
    }
    NG_SORT(draft->borders, border_precedes);
    return (!self->charts.is_stacked || list_spans(self)) && keep_draft(self, tile);
}

void ng_tile_clear(mesh_tile *self, const ng_allocator *allocator) {
#define RELEASE(array) ng_release(allocator, self->array.items);
    FOR_BUILT_ARRAYS(RELEASE)
    ng_release(allocator, self->portals.items);
    ng_release(allocator, self->links.items);
#undef RELEASE
    *self = (mesh_tile){.cells = self->cells, .number = self->number, .is_stale = self->is_stale};
}

size_t ng_tile_bytes(const mesh_tile *self) {
    size_t bytes = sizeof *self;
#define ADD(array) bytes += self->array.capacity * sizeof *self->array.items;
    FOR_BUILT_ARRAYS(ADD)
#undef ADD
    return bytes + self->portals.capacity * sizeof *self->portals.items +
           self->links.capacity * sizeof *self->links.items;
}

void ng_tile_builder_destroy(tile_builder *self, const ng_allocator *allocator) {
    ng_charts_destroy(&self->charts, allocator);
    ng_picture_destroy(&self->picture, allocator);
    ng_release(allocator, self->contours.points.items);
    ng_release(allocator, self->contours.kept.items);
    ng_partition_destroy(&self->partition, allocator);
    ng_tile_clear(&self->draft, allocator);
}
