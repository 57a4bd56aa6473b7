/* Meshes from files, each read once for a scene. */
#ifndef NG_IMPORT_MESH_FILE_H
#define NG_IMPORT_MESH_FILE_H

#include "scene/scene.h"

/* As ng_scene_load_mesh, for a model that is in memory already. Each name of `skip` ends in a newline. */
ng_status ng_scene_read_model(ng_scene *scene, source *from, uint32_t up, const char *skip, ng_mesh **mesh);
/* Notes the file of a heightmap that was read elsewhere, and takes a share in it. */
ng_status ng_scene_keep_heightmap(ng_scene *scene, const char *file, ng_mesh *mesh, ng_error *error);

#endif
