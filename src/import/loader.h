/* What every reader shares: the file, the scene being built, and the world as far as the file has told it. */
#ifndef NG_IMPORT_LOADER_H
#define NG_IMPORT_LOADER_H

#include "scene/scene.h"

typedef struct loader {
    source from;
    ng_scene *scene;
    ng_load_options options;
    uint32_t given; /* NG_LOAD_* bits: the parts of scene->world that are known. */
    ng_vec3 center; /* Counts unless the origin is given. */
} loader;

/* Lays the caller's overrides over what the file gave, fills in what follows from a map, and checks the whole. */
ng_status ng_settle_world(loader *self);
/* Applies the caller's list of unwalkable layers, once the file's layers are known. */
ng_status ng_override_layers(loader *self);

ng_status ng_read_scene_file(loader *self);
ng_status ng_read_unity_scene(loader *self);
ng_status ng_unity_check_is_text(const source *from);
/* Each reads `from` into scene->map, and gives what it knows of the world unless that is given already. */
ng_status ng_read_moving_ai_map(loader *self, source *from);
ng_status ng_read_ros_map(loader *self, source *from);
ng_status ng_read_plain_image(loader *self, source *from);
/* Reads whichever of the three a scene's `world.map` names. */
ng_status ng_read_named_map(loader *self, const char *name);

ng_status ng_check_map_size(const source *from, spot at, double width, double depth);
/* Reads a Moving AI block of "height", "width", "map" and rows, and adds its tiles to those that `map` has. */
ng_status ng_read_tile_block(raster *map, line_reader *lines);

#define UNITY_BINARY_ADVICE                                                                                            \
    "this Unity file is binary. In Unity, set Edit > Project Settings > Editor > Asset Serialization to Force Text, "  \
    "and save it again"

#endif
