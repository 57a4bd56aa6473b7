/* What every reader shares: the file, the scene being built, and the world as far as the file has told it. */
#ifndef NG_IMPORT_LOADER_H
#define NG_IMPORT_LOADER_H

#include "scene/scene.h"

/* The threshold of an image, unless one is given. */
#define MID_GREY 127.5

typedef struct loader {
    source from;
    ng_scene *scene;
    ng_load_options options;
    uint32_t given; /* NG_LOAD_* bits: the parts of scene->world that are known. */
    ng_vec3 center; /* Counts unless the origin is given. */
    bool has_center;
} loader;

/* Lays the caller's overrides over what the file gave, fills in what follows from a map or from the ground, and checks
 * the whole. */
ng_status ng_settle_world(loader *self);
/* Applies the caller's list of unwalkable layers, once the file's layers are known. */
ng_status ng_override_layers(loader *self);
/* The same for the layers that are ground. */
ng_status ng_override_ground(loader *self);
/* Warns of obstacles that block nothing because their layer differs from an unwalkable one only in case. */
ng_status ng_warn_of_layer_case(loader *self);
ng_status ng_check_scale(ng_vec3 scale, ng_error *error);

/* What the user can give, in the command's words or in those of ng_load_options. */
#define ADVICE(load, flags, options) ((load)->scene->names_flags ? (flags) : (options))

/* Marks an error as the lack of an option that would mend it, which a program can then ask for. */
static inline ng_status lacks(ng_status status, const loader *load, const char *option) {
    ng_blame(load->from.error, option);
    return status;
}
/* Refuses a map with no cells or too many. */
ng_status ng_check_map_size(const source *from, spot at, double width, double depth);

#endif
