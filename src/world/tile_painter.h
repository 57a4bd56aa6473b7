/* Blocking the cells that are near written tiles, in a time that does not depend on how many tiles there are. */
#ifndef NG_WORLD_TILE_PAINTER_H
#define NG_WORLD_TILE_PAINTER_H

#include "cells/bitmap.h"

/* Clears the bits among `cells` whose centres are within `radius` of a set tile. `scratch` is a bitmap of one row. */
void ng_paint_tiles(const bitmap *tiles, double radius, cell_bounds cells, const bitmap *scratch, bitmap *walkable);

#endif
