/* Unity scenes. */
#ifndef NG_IMPORT_UNITY_SCENE_H
#define NG_IMPORT_UNITY_SCENE_H

#include "scene/import/loader.h"

ng_status ng_read_unity_scene(loader *self);

#endif
