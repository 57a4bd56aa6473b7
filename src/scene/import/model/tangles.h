/*
 * Noticing a mesh whose points or indices are scrambled. It is a sound file, but its triangles run through each other
 * from side to side, and mapping those takes minutes.
 */
#ifndef NG_IMPORT_MODEL_TANGLES_H
#define NG_IMPORT_MODEL_TANGLES_H

#include "scene/import/model/triangles.h"

/* Of the triangles from `first_index` on. */
ng_status ng_refuse_tangle(const triangle_list *triangles, size_t first_index);

#endif
