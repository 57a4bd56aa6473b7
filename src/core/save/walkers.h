/* Saving a walker. */
#ifndef NG_SAVE_WALKERS_H
#define NG_SAVE_WALKERS_H

#include "core/save/archive.h"

#include <navgrid/save.h>

/* In cells: as far as a point of the API can lie. */
#define FURTHEST 1e100

void ng_archive_options(archive *self, ng_options *options);
/* The game has its world and its fields. When reading, destroy the walker, if there is one, even after a fault. */
void ng_archive_walker(archive *self, const ng_game *game, ng_walker **walker);

#endif
