/* Meshes that a scene file spells out. */
#ifndef NG_IMPORT_SCENE_FILE_INLINE_MESH_H
#define NG_IMPORT_SCENE_FILE_INLINE_MESH_H

#include "scene/import/scene_file/reader.h"

/* The keys of an obstacle that give one. */
typedef struct inline_mesh_keys {
    int name, points, triangles;
} inline_mesh_keys;

/* Makes it, or finds an earlier one by its name. The reader holds it until it is closed. */
ng_status ng_read_inline_mesh(scene_reader *self, const fields *from, inline_mesh_keys keys, ng_mesh **mesh);
/* Calls the meshes of a world's obstacles mesh1, mesh2 and so on. */
ng_status ng_name_inline_meshes(scene_reader *self, const ng_world *meshes);
void ng_release_inline_meshes(scene_reader *self);

#endif
