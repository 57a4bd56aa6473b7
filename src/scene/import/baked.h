/* Reading baked scenes. "scene/scene.h" has the format. */
#ifndef NG_IMPORT_BAKED_H
#define NG_IMPORT_BAKED_H

#include "scene/import/loader.h"

/* By its first bytes, or failing those by its ending. */
bool ng_is_baked_file(const source *from);
/* The scene takes over the source's content. */
ng_status ng_read_baked_scene(loader *self);

#endif
