/* Reading a scene file's links. */
#ifndef NG_IMPORT_SCENE_FILE_LINK_H
#define NG_IMPORT_SCENE_FILE_LINK_H

#include "scene/import/scene_file/reader.h"

/* `reader` is a scene_reader. */
ng_status ng_read_link(void *reader, const node *item);
/* Checks them against the world, once that is known. */
ng_status ng_settle_links(scene_reader *self);

#endif
