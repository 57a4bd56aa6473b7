/* What baking needs of the writer of scene files. */
#ifndef NG_SCENE_WRITE_H
#define NG_SCENE_WRITE_H

#include "scene/scene.h"

/*
 * Adds the scene as YAML that names no file, without its map and its listed obstacles. The meshes of those that events
 * add are called mesh1, mesh2 and so on, in the order of the events.
 */
ng_status ng_spell_scene_for_baking(const ng_scene *scene, text *into, ng_error *error);

#endif
