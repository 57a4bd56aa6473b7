#include "core/sparse/window.h"

#include "core/grid/create.h"
#include "core/mapping/ground/boundary_segments.h"

/* In the body's radii, and at least in cells: how far apart the drops are that a ledge keeps. */
#define DROP_SPACING 3.0

typedef struct window {
    const tile_inputs *inputs;
    const ng_allocator *allocator;
    cell_bounds cells;  /* In the sparse world's lattice. */
    cell_bounds wanted; /* In its own. */
    ng_world *world;
    ng_grid *grid;
    mesh_tile *draft;
} window;

static ng_status make_world(window *self, ng_error *error) {
    const ng_world *whole = self->inputs->grid->world;
    const lattice *on = &whole->lattice;
    ng_rect cells = rect_of_bounds(self->cells);
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.flags = (whole->flags & NG_WORLD_EDGE_WALL) | NG_WORLD_BEGIN_BATCH;
    desc.origin = lattice_to_world(on, (vec2){cells.i, cells.k});
    desc.size_x = cells.width * on->cell_size;
    desc.size_z = cells.depth * on->cell_size;
    desc.node_radius = on->node_radius;
    desc.cell_size = on->cell_size;
    desc.unwalkable = whole->unwalkable;
    desc.ground = whole->ground;
    desc.allocator = whole->allocator;
    NG_TRY(ng_world_create(&desc, &self->world, error));
    /* The true edge need not lie between two cells. */
    if (self->cells.last_i == on->width - 1) self->world->lattice.size_x = on->size_x - cells.i * on->cell_size;
    if (self->cells.last_k == on->depth - 1) self->world->lattice.size_z = on->size_z - cells.k * on->cell_size;
    return NG_OK;
}

static ng_status write_cells(const window *self, ng_error *error) {
    const tile_inputs *inputs = self->inputs;
    ng_rect all = rect_of_bounds(inputs->reach);
    ng_rect own = rect_of_bounds(self->cells);
    for (int32_t k = 0; inputs->walkable && k < own.depth; k++) {
        size_t first = (size_t)(own.k + k - all.k) * (size_t)all.width + (size_t)(own.i - all.i);
        NG_TRY(ng_world_write_walkable(self->world, (ng_rect){0, k, own.width, 1}, inputs->walkable + first, error));
        NG_TRY(ng_world_write_costs(self->world, (ng_rect){0, k, own.width, 1}, inputs->factors + first, error));
    }
    return NG_OK;
}

static ng_status map_cells(window *self, ng_error *error) {
    const tile_inputs *inputs = self->inputs;
    NG_TRY(make_world(self, error));
    NG_TRY(write_cells(self, error));
    for (size_t n = 0; n < inputs->obstacle_count; n++)
        NG_TRY(ng_world_add(self->world, &inputs->obstacles[n].slot.obstacle, NULL, error));
    NG_TRY(ng_world_end_batch(self->world, error));
    return ng_world_add_grid(self->world, &inputs->grid->agent, NULL, &self->grid, error);
}

/* Where a piece's numbers begin in the draft. */
typedef struct draft_offsets {
    uint32_t vertices, corners, polygons, patches, covers, charts, heights;
} draft_offsets;

static polygon_box box_in_draft(const window *self, const mesh_tile *piece, polygon_box box) {
    ng_rect cells = rect_of_bounds(cells_of_box(piece->cells, box));
    return box_in_tile(self->draft->cells,
                       bounds_of_rect((ng_rect){cells.i + self->cells.first_i, cells.k + self->cells.first_k,
                                                cells.width, cells.depth}));
}

static void append_polygons(const window *self, const mesh_tile *piece, draft_offsets first) {
    mesh_tile *draft = self->draft;
    for (size_t n = 0; n < piece->vertices.count; n++) {
        mesh_vertex own = piece->vertices.items[n];
        own.at = (mesh_point){own.at.x + self->cells.first_i * UNITS_PER_CELL,
                              own.at.z + self->cells.first_k * UNITS_PER_CELL};
        draft->vertices.items[draft->vertices.count++] = own;
    }
    for (size_t n = 0; n < piece->corners.count; n++) {
        mesh_corner own = piece->corners.items[n];
        draft->corners.items[draft->corners.count++] =
            (mesh_corner){own.vertex + first.vertices, own.across == NOWHERE ? NOWHERE : own.across + first.polygons};
    }
    for (size_t n = 0; n < piece->polygons.count; n++) {
        mesh_polygon own = piece->polygons.items[n];
        own.tile = draft;
        own.first_corner += first.corners;
        own.patch = (uint16_t)(own.patch + first.patches);
        draft->polygons.items[draft->polygons.count++] = own;
        draft->boxes.items[draft->boxes.count++] = box_in_draft(self, piece, piece->boxes.items[n]);
    }
}

/* The first cover is that of no areas, which the draft has already. */
static void append_charts(const window *self, const mesh_tile *piece, draft_offsets first) {
    mesh_tile *draft = self->draft;
    for (size_t n = 1; n < piece->covers.count; n++) {
        cover own = piece->covers.items[n];
        own.rest += own.rest ? first.covers - 1 : 0;
        draft->covers.items[draft->covers.count++] = own;
    }
    for (size_t n = 0; n < piece->patches.count; n++) {
        patch own = piece->patches.items[n];
        own.cover += own.cover ? first.covers - 1 : 0;
        own.chart += first.charts;
        draft->patches.items[draft->patches.count++] = own;
    }
    for (size_t n = 0; n < piece->charts.count; n++) {
        mesh_chart own = piece->charts.items[n];
        draft->charts.items[draft->charts.count++] = (mesh_chart){.end = own.end + first.polygons,
                                                                  .box = box_in_draft(self, piece, own.box),
                                                                  .heights = own.heights + first.heights};
    }
    for (size_t n = 0; n < piece->heights.count; n++) {
        height_node own = piece->heights.items[n];
        own.halves += own.halves ? first.heights : 0;
        draft->heights.items[draft->heights.count++] = own;
    }
}

static void append_borders(const window *self, const mesh_tile *piece, draft_offsets first) {
    polygon_box corner = box_in_draft(self, piece, (polygon_box){0, 0, 0, 0});
    for (size_t n = 0; n < piece->borders.count; n++) {
        chart_border own = piece->borders.items[n];
        int along = own.outwards % 2 ? corner.first_i : corner.first_k;
        own.polygon += first.polygons;
        own.line = (uint16_t)(own.line + (own.outwards % 2 ? corner.first_k : corner.first_i));
        own.first = (uint8_t)(own.first + along);
        own.last = (uint8_t)(own.last + along);
        self->draft->borders.items[self->draft->borders.count++] = own;
    }
}

static bool append_piece(const window *self, const mesh_tile *piece) {
    mesh_tile *draft = self->draft;
    bool ok = true;
#define MAKE_ROOM(array) ok = ok && NG_RESERVE(self->allocator, draft->array, draft->array.count + piece->array.count);
    FOR_BUILT_ARRAYS(MAKE_ROOM)
#undef MAKE_ROOM
    if (!ok) return false;
    draft_offsets first = {(uint32_t)draft->vertices.count, (uint32_t)draft->corners.count,
                           (uint32_t)draft->polygons.count, (uint32_t)draft->patches.count,
                           (uint32_t)draft->covers.count,   (uint32_t)draft->charts.count,
                           (uint32_t)draft->heights.count};
    append_polygons(self, piece, first);
    append_charts(self, piece, first);
    append_borders(self, piece, first);
    return true;
}

static tile_point point_in_draft(const window *self, ng_vec3 point) {
    return (tile_point){(float)(point.x + (self->cells.first_i - self->draft->cells.first_i)), (float)point.y,
                        (float)(point.z + (self->cells.first_k - self->draft->cells.first_k))};
}

static bool append_boundary(const window *self) {
    const ng_grid *grid = self->grid;
    boundary_list ends = {0};
    bool ok = ng_join_boundary_points(grid_boundary(grid), &grid->probe.limits, self->wanted,
                                      lattice_bounds(grid_lattice(grid)), &ends, self->allocator);
    for (size_t n = 0; ok && n < ends.count; n += 2)
        ok = NG_APPEND(self->allocator, self->draft->boundary,
                       (boundary_segment){point_in_draft(self, ends.items[n].point),
                                          point_in_draft(self, ends.items[n + 1].point), ends.items[n].reason});
    ng_release(self->allocator, ends.items);
    return ok;
}

static bool are_close(const ng_grid *grid, uint32_t first, uint32_t second) {
    table_cell a = unpack_cell(first);
    table_cell b = unpack_cell(second);
    return regions_label(&grid->regions, a, NG_DIAGONALS_STRICT) ==
               regions_label(&grid->regions, b, NG_DIAGONALS_STRICT) &&
           vec3_distance(grid_center_of(grid, a), grid_center_of(grid, b)) <
               DROP_SPACING * NG_MAX(grid->probe.body_radius, 1);
}

/* A ledge has a drop for every cell. One does for all that lead from close by to close by. */
static bool append_drops(const window *self) {
    const ng_grid *grid = self->grid;
    const link_edge_list *all = &grid->edges.ways[FORWARDS];
    link_edge_list kept = {0};
    bool ok = true;
    for (size_t n = 0; ok && n < all->count; n++) {
        link_edge each = all->items[n];
        bool is_wanted =
            !each.is_shut && bounds_hold(self->wanted, lattice_cell_of(grid->map.stack, unpack_cell(each.near)));
        for (size_t other = kept.count; is_wanted && other-- > 0;)
            is_wanted = !are_close(grid, each.near, kept.items[other].near) ||
                        !are_close(grid, each.far, kept.items[other].far);
        if (!is_wanted) continue;
        tile_drop made = {point_in_draft(self, grid_center_of(grid, unpack_cell(each.near))),
                          point_in_draft(self, grid_center_of(grid, unpack_cell(each.far)))};
        ok = NG_APPEND(self->allocator, kept, each) && NG_APPEND(self->allocator, self->draft->drops, made);
    }
    ng_release(self->allocator, kept.items);
    return ok;
}

ng_status ng_map_window(mesh_tile *draft, const tile_inputs *inputs, cell_bounds cells, int32_t border,
                        tile_builder *builder, ng_error *error) {
    window self = {.inputs = inputs,
                   .allocator = &inputs->grid->world->allocator,
                   .cells = bounds_intersect(bounds_grow(cells, border), inputs->reach),
                   .draft = draft};
    ng_rect wanted = rect_of_bounds(cells);
    self.wanted = bounds_of_rect(
        (ng_rect){wanted.i - self.cells.first_i, wanted.k - self.cells.first_k, wanted.width, wanted.depth});
    ng_status status = map_cells(&self, error);
    if (status == NG_OK) {
        bool ok = ng_draft_tile(builder, self.grid, self.wanted) && append_piece(&self, &builder->draft) &&
                  (!grid_is_on_ground(self.grid) || (append_boundary(&self) && append_drops(&self)));
        if (!ok) status = NG_OUT_OF_MEMORY(error);
    }
    ng_world_destroy(self.world);
    return status;
}
