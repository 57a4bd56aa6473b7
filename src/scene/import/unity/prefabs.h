/* Prefab instances. Every file is read and counted first, and only then is anything copied. */
#ifndef NG_IMPORT_UNITY_PREFABS_H
#define NG_IMPORT_UNITY_PREFABS_H

#include "scene/import/unity/unity.h"

/* Reads the scene and all the prefabs and models that it uses into one list of objects. */
ng_status ng_unity_load(unity_project *project, const unity_asset **scene);

#endif
