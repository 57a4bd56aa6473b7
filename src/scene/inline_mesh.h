/* Spelling out a mesh that came from no file, in a scene file. */
#ifndef NG_SCENE_INLINE_MESH_H
#define NG_SCENE_INLINE_MESH_H

#include "scene/scene.h"

/* With its points, such a mesh still fits in one item of a scene file. */
enum { MOST_INLINE_TRIANGLES = 250000 };

/* Each gets a list of triples, the same in YAML and JSON. Running out of memory fails both. */
void ng_spell_mesh(const ng_mesh *mesh, text *points, text *triangles);

#endif
