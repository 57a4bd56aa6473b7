/* One obstacle of a scene file, in its list or in an event. */
#ifndef NG_IMPORT_SCENE_FILE_OBSTACLE_H
#define NG_IMPORT_SCENE_FILE_OBSTACLE_H

#include "scene/import/scene_file/reader.h"

/* Takes no share in the obstacle's mesh. */
ng_status ng_read_shape(scene_reader *self, const node *item, scene_obstacle *made);

#endif
