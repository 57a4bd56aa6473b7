/* Meshes and terrains that are in other files of the project. Each is read once. */
#ifndef NG_IMPORT_UNITY_MESHES_ASSETS_H
#define NG_IMPORT_UNITY_MESHES_ASSETS_H

#include "scene/import/unity/unity.h"

/* Each gives a number among the project's meshes. */
ng_status ng_unity_find_mesh(unity_project *project, unity_reference wanted, uint32_t *mesh);
ng_status ng_unity_find_terrain(unity_project *project, unity_reference wanted, uint32_t *mesh);

#endif
