/* The map under a scene's obstacles: a ROS map, a Moving AI map or an image. */
#ifndef NG_IMPORT_RASTER_MAP_H
#define NG_IMPORT_RASTER_MAP_H

#include "scene/import/loader.h"

/* An image on its own as a map: dark pixels block. */

/* Reads `from`, which is of this NG_SOURCE_* kind, into scene->map, and gives what it knows of the world. */
ng_status ng_read_map(loader *self, source *from, uint32_t kind);
/* The same for the file that a scene's `world.map` names. */
ng_status ng_read_named_map(loader *self, const char *name);

#endif
