/* Heightmaps: PNG and PGM of 8 or 16 bits, and square 16-bit raw files. */
#ifndef NG_IMPORT_RASTER_HEIGHTMAP_H
#define NG_IMPORT_RASTER_HEIGHTMAP_H

#include "scene/scene.h"

/* Black is 0 high and white is 1. The scene lends its allocator, and gets any warnings. */
ng_status ng_read_heightmap(ng_scene *scene, const source *from, ng_mesh **mesh);

#endif
