/* Model files as Unity imports them: as meshes, and as prefabs. Each is read once. */
#ifndef NG_IMPORT_UNITY_MESHES_MODELS_H
#define NG_IMPORT_UNITY_MESHES_MODELS_H

#include "scene/import/unity/unity.h"

/* The objects that an instance of it has. One that cannot be read still has its root. */
ng_status ng_unity_find_model_asset(unity_project *project, uint32_t file, uint32_t guid, uint32_t *asset);
/* Gives a number among the project's meshes. */
ng_status ng_unity_find_model_mesh(unity_project *project, uint32_t file, int64_t id, uint32_t *mesh);
void ng_unity_close_models(unity_project *project);

#endif
