/* Saving a world's obstacles, tiles and links. Its grids follow. */
#ifndef NG_SAVE_WORLD_H
#define NG_SAVE_WORLD_H

#include "core/save/archive.h"
#include "core/world/world.h"

void ng_write_world(archive *out, const ng_world *world);
/* Destroy the world, if there is one, even after a fault. */
ng_world *ng_read_world(archive *in);

#endif
