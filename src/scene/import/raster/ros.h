/* ROS maps, by Nav2's rules. */
#ifndef NG_IMPORT_RASTER_ROS_H
#define NG_IMPORT_RASTER_ROS_H

#include "scene/import/loader.h"

ng_status ng_read_ros_map(loader *self, source *from);
/* Only the tiles and their place, as for a mask. Release the tiles even when this fails. */
ng_status ng_read_ros_raster(ng_scene *scene, source *from, raster *map);

#endif
