/* Reading a scene file's paint. */
#ifndef NG_IMPORT_SCENE_FILE_PAINT_H
#define NG_IMPORT_SCENE_FILE_PAINT_H

#include "scene/import/scene_file/reader.h"

/* `reader` is a scene_reader. */
ng_status ng_read_paint(void *reader, const node *item);

#endif
