/*
 * The tiles of a sparse grid as bytes. A block has a head, a table with the place of each tile of a rectangle, and a
 * record for each that it holds. Each record has its own checksum, so one can be read without the rest.
 */
#ifndef NG_SAVE_TILES_H
#define NG_SAVE_TILES_H

#include "core/save/archive.h"
#include "core/sparse/tiles.h"

/* Of the tiles over some cells that are wanted. */
void ng_write_tile_block(archive *out, const ng_grid *grid, cell_bounds cells);

typedef struct tile_block {
    const uint8_t *bytes;
    size_t size;
    uint64_t digest;    /* Of the grid that it was written for. */
    cell_bounds places; /* The columns and rows of its tiles. */
} tile_block;

/* Reads the head of the block that some bytes begin with. */
ng_status ng_open_tile_block(tile_block *made, const uint8_t *bytes, size_t size, ng_error *error);
/* Looks at all of its checksums. */
ng_status ng_check_tile_block(const tile_block *self, ng_error *error);

/* For a grid of its digest. Those of its tiles that are over the cells, and are not wanted yet, are loaded. */
ng_status ng_load_tile_block(ng_grid *grid, const tile_block *block, cell_bounds cells, ng_error *error);

/* All of a block that was written for this very grid, in a world that is being restored. */
ng_status ng_restore_tiles(ng_grid *grid, const tile_block *block, ng_error *error);

#endif
