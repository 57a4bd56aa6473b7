/* A scene's paint, and laying it on a world. */
#ifndef NG_SCENE_PAINT_H
#define NG_SCENE_PAINT_H

#include "scene/scene.h"

/* Checks it, and adds it over the rest without tidying those. */
ng_status ng_scene_append_paint(ng_scene *scene, const ng_paint *paint, ng_error *error);
/* Writes the scene's tiles: its map, and its paint over that. With a NULL `area` it takes the world for a new one. */
ng_status ng_lay_tiles(const ng_scene *scene, ng_world *world, const ng_paint *area, ng_error *error);

#endif
