/* navgrid's own scene files. */
#ifndef NG_IMPORT_SCENE_FILE_SCENE_FILE_H
#define NG_IMPORT_SCENE_FILE_SCENE_FILE_H

#include "scene/import/loader.h"

ng_status ng_read_scene_file(loader *self);

#endif
