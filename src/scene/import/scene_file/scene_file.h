/* navgrid's own scene files. */
#ifndef NG_IMPORT_SCENE_FILE_SCENE_FILE_H
#define NG_IMPORT_SCENE_FILE_SCENE_FILE_H

#include "scene/import/loader.h"
#include "scene/import/scene_file/reader.h"
#include "scene/io/source.h"

/* The meshes of the obstacles in `meshes`, which may be NULL, are known to the file as mesh1, mesh2 and so on. */
ng_status ng_read_scene_file(loader *self, const ng_world *meshes);

#endif
