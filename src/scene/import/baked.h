/*
 * Baked scenes. One is a baked world, which holds the scene's listed obstacles in their order. Its notes hold the rest,
 * as strings that each end in a NUL:
 *
 *   SCENE_NOTES; the kind of source; the number of layers, and the name of each; the name of each listed obstacle;
 *   the scene as YAML; the map's width, depth and kind of source, and 1 if its unknown cells are walkable.
 *
 * Then come a byte for each cell of the map, and a baked world with an obstacle for each mesh that the YAML names.
 */
#ifndef NG_IMPORT_BAKED_H
#define NG_IMPORT_BAKED_H

#include "scene/import/loader.h"

#define SCENE_NOTES "navgrid scene 1"

/* By its first bytes, or failing those by its ending. */
bool ng_is_baked_file(const source *from);
/* The scene takes over the source's content. */
ng_status ng_read_baked_scene(loader *self);

#endif
