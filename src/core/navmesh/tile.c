#include "core/navmesh/tile.h"

#include "core/base/containers.h"
#include "core/polygons/portals.h"
#include "core/queries/clearance.h"
#include "core/queries/ground/heights.h"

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

static uint32_t items_a_vertex(const tile_builder *self) {
    return self->is_for_sparse ? 1 : ITEMS_WITH_DISTANCES;
}

static bool add_vertices(tile_builder *self) {
    const partition *cut = &self->partition;
    mesh_tile *tile = &self->draft;
    if (!NG_RESERVE(allocator_of(self), tile->vertices,
                    tile->vertices.count + cut->vertices.count * items_a_vertex(self)))
        return false;
    for (size_t n = FRAME_VERTICES; n < cut->vertices.count; n++) {
        mesh_vertex *vertex = &tile->vertices.items[tile->vertices.count];
        *vertex = (mesh_vertex){cut->vertices.items[n].at, height_at(self, cut->vertices.items[n].at), true};
        for (int landmark = 0; !self->is_for_sparse && landmark < MESH_LANDMARKS; landmark++)
            vertex_distances(vertex)[landmark] = UNMEASURED;
        tile->vertices.count += items_a_vertex(self);
    }
    return true;
}

/* For now each corner has the half-edge beyond its side, as the polygon there may be yet to come. */
static bool add_polygon(tile_builder *self, uint32_t first_edge, uint32_t first_vertex) {
    mesh_tile *tile = &self->draft;
    half_edge *edges = self->partition.edges.items;
    mesh_polygon polygon = {.tile = tile,
                            .first_corner = (uint32_t)tile->corners.count,
                            .cost = picture_patch(&self->picture, edges[first_edge].patch)->cost,
                            .patch = (uint32_t)self->picture.first_patch + edges[first_edge].patch - 1};
    uint32_t number = (uint32_t)tile->polygons.count;
    for (uint32_t edge = first_edge; edges[edge].face == NOWHERE; edge = edges[edge].next, polygon.corner_count++) {
        edges[edge].face = number;
        uint32_t vertex = first_vertex + (edges[edge].origin - FRAME_VERTICES) * items_a_vertex(self);
        mesh_vertex *from = &tile->vertices.items[vertex];
        mesh_vertex *to =
            &tile->vertices.items[first_vertex + (edges[edge ^ 1].origin - FRAME_VERTICES) * items_a_vertex(self)];
        if (edges[edge].kind == SIDE_WALL || edges[edge].kind == SIDE_PATCH)
            from->is_in_the_open = to->is_in_the_open = false;
        if (!NG_APPEND(allocator_of(self), tile->corners, (mesh_corner){vertex, edge ^ 1})) return false;
    }
    bool ok = NG_APPEND(allocator_of(self), tile->boxes, ng_box_of_polygon(&polygon)) &&
              NG_APPEND(allocator_of(self), tile->polygons, polygon);
    for (uint32_t edge = first_edge, n = 0; ok && n < polygon.corner_count; edge = edges[edge].next, n++)
        ok = edges[edge].kind != SIDE_BORDER || ng_add_borders(&self->picture, number, n);
    return ok;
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
    return true;
}

static bool close_chart(tile_builder *self, cell_bounds cells) {
    mesh_tile *tile = &self->draft;
    mesh_chart made = {.end = (uint32_t)tile->polygons.count,
                       .box = box_in_tile(tile->cells, cells),
                       .heights = (uint32_t)tile->heights.count};
    return (!self->is_for_sparse || ng_add_height_tree(&self->picture, cells, &self->height_cells)) &&
           NG_APPEND(allocator_of(self), tile->charts, made);
}

static bool add_chart(tile_builder *self, const chart *added) {
    const ng_allocator *allocator = allocator_of(self);
    bool ok = ng_picture_draw(&self->picture, added) && ng_trace_contours(&self->contours, &self->picture) &&
              ng_simplify_contours(&self->contours, allocator) &&
              ng_partition(&self->partition, allocator, &self->contours, self->draft.cells) && add_polygons(self) &&
              close_chart(self, added->cells);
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

bool ng_draft_tile(tile_builder *self, const ng_grid *grid, cell_bounds cells) {
    mesh_tile *draft = &self->draft;
    draft->cells = cells;
    ng_draft_empty(draft);
    if (!ng_find_charts(&self->charts, grid, cells)) return false;
    if (self->charts.charts.count == 0) return true;
    if (!ng_picture_begin_tile(&self->picture, &self->charts, draft)) return false;
    for (size_t n = 0; n < self->charts.charts.count; n++) {
        if (!add_chart(self, &self->charts.charts.items[n])) return false;
    }
    if (self->is_for_sparse) return true;
    ng_order_borders(draft);
    return !self->charts.is_stacked || list_spans(self);
}

void ng_tile_builder_destroy(tile_builder *self, const ng_allocator *allocator) {
    ng_charts_destroy(&self->charts, allocator);
    ng_picture_destroy(&self->picture, allocator);
    ng_release(allocator, self->contours.points.items);
    ng_release(allocator, self->contours.kept.items);
    ng_partition_destroy(&self->partition, allocator);
    ng_release(allocator, self->height_cells.items);
    ng_draft_destroy(&self->draft, allocator);
}
