/* Saving a world's grids. Their cells follow from the world; what is saved is what follows from their past. */
#ifndef NG_SAVE_GRIDS_H
#define NG_SAVE_GRIDS_H

#include "core/grid/grid.h"
#include "core/save/archive.h"

void ng_write_grids(archive *out, const ng_world *world);
void ng_read_grids(archive *in, ng_world *world);
/* As its number among the world's. Returns the grid, or NULL after a fault. */
const ng_grid *ng_archive_grid(archive *self, const ng_world *world, const ng_grid *grid);

#endif
