/* Saving a walker. */
#ifndef NG_SAVE_WALKERS_H
#define NG_SAVE_WALKERS_H

#include "save/archive.h"

#include <navgrid/save.h>

/* The game has its world and its fields. When reading, destroy the walker, if there is one, even after a fault. */
void ng_archive_walker(archive *self, const ng_game *game, ng_walker **walker);

#endif
