/* Saving a prepared grid's index, as the map that it was measured on. The measuring is done again. */
#ifndef NG_SAVE_INDEX_H
#define NG_SAVE_INDEX_H

#include "core/grid/grid.h"
#include "core/save/archive.h"

void ng_write_index(archive *out, const ng_grid *grid);
void ng_read_index(archive *in, ng_grid *grid);

#endif
