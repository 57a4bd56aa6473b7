/* Saving a crowd. */
#ifndef NG_SAVE_CROWDS_H
#define NG_SAVE_CROWDS_H

#include "core/save/archive.h"

#include <navgrid/save.h>

/* The versions differ only in their crowds, so a game with none is written in the first. */
enum { FIRST_VERSION = 1, VERSION_WITH_CROWDS = 2, VERSION_WITH_ARRIVALS = 3 };

/* The game has its walkers. When reading, destroy the crowd, if there is one, even after a fault. */
void ng_archive_crowd(archive *self, const ng_game *game, ng_crowd **crowd, uint64_t version);
/* Refuses a game whose crowds and walkers do not belong together. */
ng_status ng_check_crowds(const ng_game *game, ng_error *error);

#endif
