/* Which tiles of a sparse grid are wanted and which are stale, and putting tiles in place. */
#ifndef NG_SPARSE_TILES_H
#define NG_SPARSE_TILES_H

#include "core/polygons/sparse_mesh.h"

typedef NG_ARRAY(tile_change) tile_change_list;

/* Does nothing to one that is not wanted. `cells` must reach into it, and `kinds` are NG_CHANGE_* bits. */
void ng_mark_stale(ng_grid *grid, uint32_t number, cell_bounds cells, uint32_t kinds);
/* For every tile that an edit may change. */
void ng_mark_edit(ng_grid *grid, const edit *place);
/* It is then not stale, whatever it was. */
void ng_clear_stale(sparse_mesh *self, uint32_t number);

/* Makes it wanted, and stale all over. */
void ng_want_tile(ng_grid *grid, uint32_t number);
/* Those over some cells, but for those over `kept`. */
ng_status ng_drop_tiles(ng_grid *grid, cell_bounds cells, cell_bounds kept, ng_error *error);

/*
 * Replaces tiles, follows that with the links, and frees the old tiles. Without memory it frees the new ones instead.
 * The caller logs where they have changed.
 */
ng_status ng_put_tiles(ng_grid *grid, tile_change *changes, size_t count, ng_error *error);
/* For the end of a call that has put tiles in place. If links were left out, the next edit mends that. */
ng_status ng_check_links_kept(const ng_world *world, ng_error *error);
void ng_discard_changes(const ng_grid *grid, tile_change *changes, size_t count);

/* Refuses a grid that is not ready, or has cells. */
ng_status ng_grid_check_sparse(const ng_grid *grid, ng_error *error);

#endif
