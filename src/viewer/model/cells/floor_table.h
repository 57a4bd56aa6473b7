/* The floors of a world with ground, as ground.frag looks them up.
 *
 * The cells are divided into square tiles. A tile has one page of texels for each floor of its fullest cell: the first
 * holds each cell's lowest floor, the next the floor above that, and so on. */
#ifndef NG_VIEWER_MODEL_CELLS_FLOOR_TABLE_H
#define NG_VIEWER_MODEL_CELLS_FLOOR_TABLE_H

#include <navgrid/base.h>

#include <stdbool.h>

enum { TILE_SIDE = 32, PAGE_TEXELS = TILE_SIDE * TILE_SIDE };

typedef enum floor_kind { FLOOR_ABSENT, FLOOR_BLOCKED, FLOOR_WALKABLE } floor_kind;

typedef struct floor_texel {
    float height;  /* In local space. */
    uint8_t kind;  /* A floor_kind. */
    uint8_t cost;  /* This and the tint are as in encoding.h. */
    uint8_t state; /* NG_NODE_*. */
    uint8_t tint;
} floor_texel;

typedef struct page_range {
    uint32_t first, count;
} page_range;

typedef struct floor_table {
    int32_t width, depth; /* In cells. */
    int32_t tiles_across;
    size_t tile_count;
    page_range *tiles; /* Along i, then along k. */
    floor_texel *texels;
    size_t page_count, page_capacity;

    /* What the GPU has not seen. */
    bool *tile_is_dirty;
    bool ranges_are_dirty;
} floor_table;

/* It starts without floors. False without memory; free it even then. */
bool floor_table_init(floor_table *self, int32_t width, int32_t depth);
void floor_table_free(floor_table *self);

size_t floor_table_tile_of(const floor_table *self, ng_cell cell);
ng_rect floor_table_cells_of(const floor_table *self, size_t tile);
/* Gives a tile at least this many pages, and keeps what it holds. False without memory. */
bool floor_table_reserve(floor_table *self, size_t tile, uint32_t pages);
/* Storey 0 is the cell's lowest floor. NULL if its tile has no such page. */
floor_texel *floor_table_at(const floor_table *self, ng_cell cell, uint32_t storey);

#endif
