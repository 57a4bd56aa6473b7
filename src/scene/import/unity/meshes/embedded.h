/* Meshes that Unity's own text files hold: a Mesh document, and the lists of a ProBuilder script. */
#ifndef NG_IMPORT_UNITY_MESHES_EMBEDDED_H
#define NG_IMPORT_UNITY_MESHES_EMBEDDED_H

#include "scene/import/unity/unity.h"
#include "scene/io/yaml/tree.h"

/* Each gives a number among the project's meshes. */
ng_status ng_unity_read_embedded_mesh(unity_project *project, const yaml_reader *yaml, const node *body,
                                      uint32_t *mesh);
ng_status ng_unity_find_built_mesh(unity_project *project, const unity_object *script, uint32_t *mesh);
bool ng_unity_script_builds_mesh(const unity_project *project, const unity_object *script);

#endif
