/* The faces of a COLLADA mesh. */
#ifndef NG_IMPORT_MODEL_COLLADA_FACES_H
#define NG_IMPORT_MODEL_COLLADA_FACES_H

#include "scene/import/model/collada/file.h"

/* Its points are the last of the file's meshes, from `first_point`. */
ng_status ng_collada_read_faces(const collada_file *file, const xml_element *mesh, size_t first_point);

#endif
