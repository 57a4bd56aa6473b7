/* glTF and GLB: the nodes of its scene, and what each does with its mesh. */
#ifndef NG_IMPORT_MODEL_GLTF_GLTF_H
#define NG_IMPORT_MODEL_GLTF_GLTF_H

#include "scene/import/model/instances.h"
#include "scene/import/model/skip_list.h"

ng_status ng_read_gltf(source *from, skip_list *skip, instance_list *into);

#endif
