/* Building the stale tiles of a sparse world on several threads, with a progress bar. */
#ifndef NG_CLI_TILES_H
#define NG_CLI_TILES_H

#include <navgrid/world.h>

ng_status build_tiles(ng_world *world, uint32_t threads, ng_error *error);

#endif
