/* What a project's settings say of Unity's own navigation: the costs of its areas, and its types of agent. */
#ifndef NG_IMPORT_UNITY_SETTINGS_H
#define NG_IMPORT_UNITY_SETTINGS_H

#include "scene/import/unity/unity.h"

/* What they lack is as in a new project. */
ng_status ng_unity_read_navigation_settings(unity_project *project);
/* False if the project has no such type. `found` is then a new project's. */
bool ng_unity_find_agent_type(const unity_project *project, double id, unity_agent_type *found);
/* Takes the body that a surface was baked for from its NavMeshData, if that can be read. */
ng_status ng_unity_read_baked_body(unity_project *project, unity_reference data, unity_agent_type *type, bool *is_read);

#endif
