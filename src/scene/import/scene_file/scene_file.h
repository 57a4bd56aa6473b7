/* navgrid's own scene files. */
#ifndef NG_IMPORT_SCENE_FILE_SCENE_FILE_H
#define NG_IMPORT_SCENE_FILE_SCENE_FILE_H

#include "scene/import/loader.h"
#include "scene/import/scene_file/reader.h"
#include "scene/io/source.h"

/* Finding out that a scene file passes a limit before its items take any memory. */

/* Reading a scene file's paint. */

ng_status ng_read_scene_file(loader *self);

#endif
