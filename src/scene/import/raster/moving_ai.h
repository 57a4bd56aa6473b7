/* Moving AI maps. */
#ifndef NG_IMPORT_RASTER_MOVING_AI_H
#define NG_IMPORT_RASTER_MOVING_AI_H

#include "scene/import/loader.h"

ng_status ng_read_moving_ai_map(loader *self, source *from);
/* Reads a block of "height", "width", "map" and rows, and adds its tiles to those that `map` has. */
ng_status ng_read_tile_block(raster *map, line_reader *lines);

#endif
