/* COLLADA (.dae): the nodes of its scene, and the meshes that they place. */
#ifndef NG_IMPORT_MODEL_COLLADA_COLLADA_H
#define NG_IMPORT_MODEL_COLLADA_COLLADA_H

#include "scene/import/model/collada/file.h"
#include "scene/import/model/instances.h"
#include "scene/import/model/skip_list.h"

/* The faces of a COLLADA mesh. */

/* In metres, with y up. */
ng_status ng_read_collada(source *from, skip_list *skip, instance_list *into);

#endif
