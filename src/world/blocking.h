/* Clearing the cells that one obstacle blocks: any shape, for any probe. */
#ifndef NG_WORLD_BLOCKING_H
#define NG_WORLD_BLOCKING_H

#include "world/painter.h"

void ng_block_cells(const paint_job *job, const ng_obstacle *obstacle);

#endif
