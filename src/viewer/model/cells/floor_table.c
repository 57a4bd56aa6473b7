#include "viewer/model/cells/floor_table.h"

#include <stdlib.h>
#include <string.h>

#define PAGE_BYTES (PAGE_TEXELS * sizeof(floor_texel))

static int32_t tiles_for(int32_t cells) {
    return (cells + TILE_SIDE - 1) / TILE_SIDE;
}

bool floor_table_init(floor_table *self, int32_t width, int32_t depth) {
    size_t count = (size_t)tiles_for(width) * (size_t)tiles_for(depth);
    *self = (floor_table){.width = width, .depth = depth, .tiles_across = tiles_for(width), .ranges_are_dirty = true};
    self->tiles = calloc(count, sizeof *self->tiles);
    self->tile_is_dirty = calloc(count, sizeof *self->tile_is_dirty);
    if (!self->tiles || !self->tile_is_dirty) return false;
    self->tile_count = count;
    return true;
}

void floor_table_free(floor_table *self) {
    free(self->tiles);
    free(self->tile_is_dirty);
    free(self->texels);
    *self = (floor_table){0};
}

size_t floor_table_tile_of(const floor_table *self, ng_cell cell) {
    return (size_t)(cell.k / TILE_SIDE) * (size_t)self->tiles_across + (size_t)(cell.i / TILE_SIDE);
}

static int32_t side_within(int32_t cells_left) {
    return cells_left < TILE_SIDE ? cells_left : TILE_SIDE;
}

ng_rect floor_table_cells_of(const floor_table *self, size_t tile) {
    int32_t i = (int32_t)(tile % (size_t)self->tiles_across) * TILE_SIDE;
    int32_t k = (int32_t)(tile / (size_t)self->tiles_across) * TILE_SIDE;
    return (ng_rect){i, k, side_within(self->width - i), side_within(self->depth - k)};
}

static bool make_room(floor_table *self, size_t pages) {
    if (self->page_count + pages <= self->page_capacity) return true;
    /* Most levels need about a page for each tile, so they seldom grow twice. */
    size_t needed = self->page_count + pages;
    size_t capacity = (needed > self->tile_count ? needed : self->tile_count) * 3 / 2;
    floor_texel *texels = realloc(self->texels, capacity * PAGE_BYTES);
    if (!texels) return false;
    self->texels = texels;
    self->page_capacity = capacity;
    return true;
}

/* A tile that grows moves to the end. Tiles never shrink, so the pages that they leave behind stay few. */
bool floor_table_reserve(floor_table *self, size_t tile, uint32_t pages) {
    page_range old = self->tiles[tile];
    if (pages <= old.count) return true;
    if (!make_room(self, pages)) return false;
    floor_texel *moved = self->texels + self->page_count * PAGE_TEXELS;
    memset(moved, 0, pages * PAGE_BYTES);
    memcpy(moved, self->texels + (size_t)old.first * PAGE_TEXELS, old.count * PAGE_BYTES);
    self->tiles[tile] = (page_range){(uint32_t)self->page_count, pages};
    self->page_count += pages;
    self->tile_is_dirty[tile] = true;
    self->ranges_are_dirty = true;
    return true;
}

floor_texel *floor_table_at(const floor_table *self, ng_cell cell, uint32_t storey) {
    page_range pages = self->tiles[floor_table_tile_of(self, cell)];
    if (storey >= pages.count) return NULL;
    size_t within = (size_t)(cell.k % TILE_SIDE * TILE_SIDE + cell.i % TILE_SIDE);
    return &self->texels[(size_t)(pages.first + storey) * PAGE_TEXELS + within];
}
