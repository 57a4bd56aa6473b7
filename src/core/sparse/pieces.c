#include "core/sparse/pieces.h"

#include "core/polygons/portals.h"
#include "core/sparse/open_ground.h"
#include "core/sparse/window.h"

/* In blocks. A thinner open strip takes less time to map than its polygon would cost the queries. */
enum { THINNEST_STRIP = 3 };
/* Every window has a border, so two are better than one only if they are this far apart. */
enum { NARROWEST_GAP = 8 };

typedef struct tile_job {
    const tile_inputs *inputs;
    const ng_allocator *allocator;
    tile_survey survey;
    tile_builder *builder; /* NULL until something is mapped. */
    bounds_list waiting;   /* Rectangles of blocks. */
    bounds_list to_map;    /* These come last, so that most points are found in the first few polygons. */
    mesh_tile draft;
} tile_job;

static bool add_open_corners(tile_job *self, cell_bounds cells) {
    mesh_tile *draft = &self->draft;
    bool ok = true;
    for (int n = 0; ok && n < 4; n++) {
        ng_cell corner = {n == 1 || n == 2 ? cells.last_i + 1 : cells.first_i,
                          n >= 2 ? cells.last_k + 1 : cells.first_k};
        mesh_vertex vertex = {{corner.i * UNITS_PER_CELL, corner.k * UNITS_PER_CELL},
                              (float)ng_open_height_at(&self->survey, (vec2){corner.i, corner.k}),
                              true};
        ok = NG_APPEND(self->allocator, draft->corners, (mesh_corner){(uint32_t)draft->vertices.count, NOWHERE}) &&
             NG_APPEND(self->allocator, draft->vertices, vertex);
    }
    return ok;
}

static bool add_open_rectangle(tile_job *self, cell_bounds cells, band heights) {
    mesh_tile *draft = &self->draft;
    uint32_t number = (uint32_t)draft->polygons.count;
    mesh_polygon polygon = {.tile = draft,
                            .first_corner = (uint32_t)draft->corners.count,
                            .corner_count = 4,
                            .cost = 1,
                            .patch = (uint16_t)draft->patches.count};
    mesh_chart made = {.end = number + 1,
                       .box = box_in_tile(draft->cells, cells),
                       .heights = (uint32_t)draft->heights.count,
                       .is_open = true};
    bool ok = add_open_corners(self, cells) && NG_APPEND(self->allocator, draft->polygons, polygon) &&
              NG_APPEND(self->allocator, draft->boxes, made.box) &&
              NG_APPEND(self->allocator, draft->patches, (patch){.cost = 1, .chart = (uint32_t)draft->charts.count}) &&
              NG_APPEND(self->allocator, draft->charts, made) &&
              NG_APPEND(self->allocator, draft->heights, (height_node){(float)heights.low, (float)heights.high, 0});
    for (uint32_t corner = 0; ok && corner < 4; corner++) {
        chart_border side = ng_border_of_side(draft, number, corner);
        side.low = (float)(heights.low - 1);
        side.high = (float)(heights.high + 1);
        ok = NG_APPEND(self->allocator, draft->borders, side);
    }
    return ok;
}

static cell_bounds cells_of_blocks(const tile_job *self, cell_bounds blocks) {
    cell_bounds tile = self->inputs->cells;
    ng_rect own = rect_of_bounds(blocks);
    return bounds_intersect(
        tile, bounds_of_rect((ng_rect){tile.first_i + own.i * BLOCK_CELLS, tile.first_k + own.k * BLOCK_CELLS,
                                       own.width * BLOCK_CELLS, own.depth * BLOCK_CELLS}));
}

static ng_status map_blocks(tile_job *self, cell_bounds blocks, ng_error *error) {
    if (!self->builder) self->builder = ng_allocate_zeroed(self->allocator, 1, sizeof *self->builder);
    if (!self->builder) return NG_OUT_OF_MEMORY(error);
    self->builder->is_for_sparse = true;
    return ng_map_window(&self->draft, self->inputs, cells_of_blocks(self, blocks),
                         ng_window_border(self->inputs->grid, self->survey.has_props), self->builder, error);
}

static ng_status map_later(tile_job *self, cell_bounds blocks, ng_error *error) {
    return NG_APPEND(self->allocator, self->to_map, blocks) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static ng_status add_quiet_blocks(tile_job *self, cell_bounds blocks, ng_error *error) {
    band heights;
    ground_kind kind = ng_judge_ground(&self->survey, cells_of_blocks(self, blocks), &heights);
    if (kind == OTHER_GROUND) return map_later(self, blocks, error);
    return kind == NO_GROUND || add_open_rectangle(self, cells_of_blocks(self, blocks), heights)
               ? NG_OK
               : NG_OUT_OF_MEMORY(error);
}

/* Where a row of bits is best cut, so that the second part begins there; 0 if it is best left whole. */
typedef struct cut {
    int32_t at;
    int32_t spared; /* The clear bits that it cuts off, or that lie in the gap. */
} cut;

static cut best_cut(uint64_t busy, int32_t first, int32_t last) {
    cut best = {0, 0};
    for (int32_t at = first; (at = ng_bits_next(&busy, at, last, false)) <= last;) {
        int32_t end = ng_bits_next(&busy, at, last, true);
        bool is_at_side = at == first || end > last;
        if (end - at >= (is_at_side ? THINNEST_STRIP : NARROWEST_GAP) && end - at > best.spared)
            best = (cut){at == first ? end : at, end - at};
        at = end;
    }
    return best;
}

/* Cuts off the widest open strip, which leaves the largest polygons. */
static ng_status add_blocks(tile_job *self, cell_bounds blocks, ng_error *error) {
    uint64_t columns = 0;
    uint64_t rows = 0;
    for (int32_t k = blocks.first_k; k <= blocks.last_k; k++) {
        uint64_t own = self->survey.busy[k] & word_mask(0, blocks.first_i, blocks.last_i);
        columns |= own;
        rows |= (uint64_t)(own != 0) << k;
    }
    if (!columns) return add_quiet_blocks(self, blocks, error);
    cut across = best_cut(columns, blocks.first_i, blocks.last_i);
    cut along = best_cut(rows, blocks.first_k, blocks.last_k);
    if (across.spared + along.spared == 0) return map_later(self, blocks, error);
    cell_bounds second = blocks;
    if (across.spared > along.spared)
        blocks.last_i = (second.first_i = across.at) - 1;
    else
        blocks.last_k = (second.first_k = along.at) - 1;
    return NG_APPEND(self->allocator, self->waiting, second) && NG_APPEND(self->allocator, self->waiting, blocks)
               ? NG_OK
               : NG_OUT_OF_MEMORY(error);
}

static ng_status draft_tile(tile_job *self, ng_error *error) {
    ng_rect size = rect_of_bounds(self->inputs->cells);
    if (!ng_survey_tile(&self->survey)) return NG_OUT_OF_MEMORY(error);
    if (grid_is_on_ground(self->inputs->grid) && !self->survey.has_ground) return NG_OK;
    if (!NG_APPEND(self->allocator, self->draft.covers, (cover){0})) return NG_OUT_OF_MEMORY(error);
    NG_TRY(
        add_blocks(self, (cell_bounds){0, 0, (size.width - 1) / BLOCK_CELLS, (size.depth - 1) / BLOCK_CELLS}, error));
    while (self->waiting.count > 0) NG_TRY(add_blocks(self, self->waiting.items[--self->waiting.count], error));
    for (size_t n = 0; n < self->to_map.count; n++) NG_TRY(map_blocks(self, self->to_map.items[n], error));
    if (self->draft.patches.count > UINT16_MAX)
        return NG_FAIL(error, NG_ERROR_LIMIT, "the tile at cell (%d, %d) falls into %zu pieces; the limit is %d",
                       size.i, size.k, self->draft.patches.count, UINT16_MAX);
    ng_order_borders(&self->draft);
    return NG_OK;
}

ng_status ng_build_sparse_tile(const tile_inputs *inputs, mesh_tile **tile, ng_error *error) {
    const ng_allocator *allocator = &inputs->grid->world->allocator;
    /* It is too large for the stack of a fiber, on top of what mapping takes. */
    tile_job *self = ng_allocate_zeroed(allocator, 1, sizeof *self);
    if (!self) return NG_OUT_OF_MEMORY(error);
    self->inputs = self->survey.inputs = inputs;
    self->allocator = allocator;
    self->draft.cells = inputs->cells;
    self->draft.number = inputs->number;
    self->draft.digest = inputs->digest;
    ng_status status = draft_tile(self, error);
    bool has_polygons = status == NG_OK && self->draft.polygons.count > 0;
    *tile = has_polygons ? ng_tile_of_draft(&self->draft, allocator) : NULL;
    if (has_polygons && !*tile) status = NG_OUT_OF_MEMORY(error);
    if (self->builder) ng_tile_builder_destroy(self->builder, allocator);
    ng_survey_destroy(&self->survey);
    ng_draft_destroy(&self->draft, allocator);
    void *owned[] = {self->builder, self->waiting.items, self->to_map.items, self};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(allocator, owned[n]);
    return status;
}
