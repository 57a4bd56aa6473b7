/* Model files as Unity imports them: as meshes, and as prefabs. Each is read once. */
#ifndef NG_IMPORT_UNITY_MESHES_MODELS_H
#define NG_IMPORT_UNITY_MESHES_MODELS_H

#include "scene/import/unity/unity.h"
#include "scene/io/name_table.h"
#include "scene/io/source.h"

/* What a model's .meta file says of how Unity imports it. */

typedef struct model_importer {
    double scale;
    bool uses_file_scale, adds_colliders, keeps_lone_root, bakes_axes;
    name_table names; /* From a class and a name to a place in `ids`, for objects that are older than hashed ids. */
    NG_ARRAY(int64_t) ids;
} model_importer;

/* The objects that an instance of it has. One that cannot be read still has its root. */
ng_status ng_unity_find_model_asset(unity_project *project, uint32_t file, uint32_t guid, uint32_t *asset);
/* Gives a number among the project's meshes. */
ng_status ng_unity_find_model_mesh(unity_project *project, uint32_t file, int64_t id, uint32_t *mesh);
void ng_unity_close_models(unity_project *project);

#endif
