/* ROS maps, by Nav2's rules. */
#ifndef NG_IMPORT_RASTER_ROS_H
#define NG_IMPORT_RASTER_ROS_H

#include "import/loader.h"

ng_status ng_read_ros_map(loader *self, source *from);

#endif
