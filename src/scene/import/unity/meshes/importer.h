/* What a model's .meta file says of how Unity imports it. */
#ifndef NG_IMPORT_UNITY_MESHES_IMPORTER_H
#define NG_IMPORT_UNITY_MESHES_IMPORTER_H

#include "scene/io/name_table.h"
#include "scene/io/source.h"

typedef struct model_importer {
    double scale;
    bool uses_file_scale, adds_colliders, keeps_lone_root, bakes_axes;
    name_table names; /* From a class and a name to a place in `ids`, for objects that are older than hashed ids. */
    NG_ARRAY(int64_t) ids;
} model_importer;

/* Free it even when this fails. */
ng_status ng_unity_read_importer(source *from, model_importer *made);
void ng_unity_free_importer(model_importer *self);
/* The id that its table lists, or 0. Each is handed out once, so that a second object of that name gets its own. */
int64_t ng_unity_take_listed_id(model_importer *self, int32_t class_id, const char *name);

#endif
