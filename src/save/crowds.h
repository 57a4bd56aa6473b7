/* Saving a crowd. */
#ifndef NG_SAVE_CROWDS_H
#define NG_SAVE_CROWDS_H

#include "save/archive.h"

#include <navgrid/save.h>

/* The game has its walkers. When reading, destroy the crowd, if there is one, even after a fault. */
void ng_archive_crowd(archive *self, const ng_game *game, ng_crowd **crowd);
/* Refuses a game whose crowds and walkers do not belong together. */
ng_status ng_check_crowds(const ng_game *game, ng_error *error);

#endif
