/* Loading a scene from any kind of file. */
#include "scene/import/baked.h"
#include "scene/import/identify.h"
#include "scene/import/model/level.h"
#include "scene/import/raster/map.h"
#include "scene/import/raster/masks.h"
#include "scene/import/scene_file/scene_file.h"
#include "scene/import/unity/scene.h"

#include <stdio.h>

static const ng_load_options default_options = {
    .struct_size = sizeof(ng_load_options), .threshold = MID_GREY, .scale = {1, 1, 1}, .body_radius = 0.3};

void ng_load_options_init(ng_load_options *options, size_t size) {
    ng_struct_export(options, size, &default_options, sizeof default_options);
}

/* A file that is nothing else is tried as a scene. If it fails with no sign of being one, that is the likelier fault.
 */
static ng_status list_kinds_if_unknown(const source *from, ng_status status) {
    static const char *const signs[] = {"world:", "obstacles:", "paths:", "\"world\""};
    if (status != NG_ERROR_FORMAT || !from->error) return status;
    for (size_t n = 0; n < NG_COUNT(signs); n++) {
        if (strstr(from->content.items, signs[n])) return status;
    }
    char *message = from->error->message;
    size_t length = strlen(message);
    snprintf(
        message + length, sizeof from->error->message - length,
        " (navgrid reads scenes in YAML or JSON, Unity scenes, ROS maps, Moving AI maps, OBJ, glTF, GLB, FBX, DAE, "
        "STL or PLY models, and PNG, PGM, PBM, PPM, JPEG or BMP images)");
    return status;
}

static ng_status refuse_model_options(const loader *self) {
    const ng_load_options *options = &self->options;
    bool is_scaled = options->scale.x != 1 || options->scale.y != 1 || options->scale.z != 1;
    if (!is_scaled && !options->skip && options->up == NG_UP_Y) return NG_OK;
    return SOURCE_FAIL(&self->from, WHOLE_FILE,
                       "up, scale and skip are only for a model; in a scene file they are keys of a mesh obstacle");
}

static ng_status read_of_kind(loader *self, uint32_t kind) {
    if (kind == NG_SOURCE_MODEL) return ng_read_level(self);
    NG_TRY(refuse_model_options(self));
    if (kind == NG_SOURCE_UNITY) return ng_read_unity_scene(self);
    if (kind == NG_SOURCE_SCENE) return list_kinds_if_unknown(&self->from, ng_read_scene_file(self, NULL));
    NG_TRY(ng_read_map(self, &self->from, kind));
    return ng_source_blame(&self->from, WHOLE_FILE, ng_settle_world(self));
}

static ng_status read_content(loader *self) {
    ng_scene *scene = self->scene;
    if (ng_is_baked_file(&self->from)) {
        NG_TRY(ng_source_refuse_pointer(&self->from));
        NG_TRY(refuse_model_options(self));
        return ng_read_baked_scene(self);
    }
    ng_status status = ng_identify(&self->from, &scene->source);
    if (status == NG_OK) return read_of_kind(self, scene->source);
    return scene->source == NG_SOURCE_SCENE ? list_kinds_if_unknown(&self->from, status) : status;
}

static ng_status read_any(loader *self) {
    ng_scene *scene = self->scene;

    if (has_ending(self->from.name, ".scen"))
        return SOURCE_FAIL(&self->from, WHOLE_FILE, "this is a scenario: give its map as the input, and this %s",
                           ADVICE(self, "with --queries", "as its queries"));
    NG_TRY(read_content(self));
    if (scene->map.has_threshold && scene->map.source != NG_SOURCE_IMAGE)
        return SOURCE_FAIL(&self->from, WHOLE_FILE,
                           "a threshold is only for a plain image; a ROS map has thresholds in its own file");
    NG_TRY(ng_lay_given_masks(self));
    NG_TRY(ng_override_layers(self));
    NG_TRY(ng_override_ground(self));
    return ng_warn_of_layer_case(self);
}

static ng_status begin(loader *made, const ng_load_options *options, ng_error *error) {
    *made = (loader){.options = default_options};
    if (options) NG_TRY(ng_struct_import(&made->options, sizeof made->options, options, "options", error));
    NG_TRY(ng_check_flags(made->options.flags,
                          NG_LOAD_SIZE | NG_LOAD_NODE_RADIUS | NG_LOAD_CELL_SIZE | NG_LOAD_ORIGIN | NG_LOAD_THRESHOLD |
                              NG_LOAD_BODY_RADIUS | NG_LOAD_NAMES_FLAGS | NG_LOAD_SPARSE | NG_LOAD_NEEDS_CELLS,
                          "flags", error));
    NG_TRY(ng_check_flags(made->options.reserved != NULL, 0, "reserved", error));
    NG_TRY(ng_check_range(made->options.threshold, 0, 255, "threshold", error));
    NG_TRY(ng_check_flags(made->options.reserved2, 0, "reserved2", error));
    NG_TRY(ng_check_choice(made->options.up, NG_UP_Z, "up", error));
    NG_TRY(ng_check_scale(made->options.scale, error));
    NG_TRY(ng_check_positive(made->options.body_radius, NG_MAX_LENGTH, "body_radius", error));
    if (made->options.body_radius != default_options.body_radius) made->options.flags |= NG_LOAD_BODY_RADIUS;
    NG_TRY(ng_scene_allocate(&made->options.allocator, &made->scene, error));
    made->scene->names_flags = made->options.flags & NG_LOAD_NAMES_FLAGS;
    made->scene->map.has_threshold = made->options.flags & NG_LOAD_THRESHOLD;
    made->scene->map.threshold = made->options.threshold;
    return NG_OK;
}

static ng_status finish(loader *self, ng_status status, ng_scene **scene) {
    if (status == NG_OK) status = read_any(self);
    ng_text_free(&self->from.content);
    if (status == NG_OK)
        *scene = self->scene;
    else
        ng_scene_destroy(self->scene);
    return status;
}

ng_status ng_scene_load(const char *file, const ng_load_options *options, ng_scene **scene, ng_error *error) {
    NG_REQUIRE(file, error);
    NG_REQUIRE(scene, error);
    loader self;
    NG_TRY(begin(&self, options, error));
    return finish(&self, ng_source_read(&self.from, file, &self.scene->allocator, error), scene);
}

ng_status ng_scene_parse(const void *bytes, size_t size, const char *file, const ng_load_options *options,
                         ng_scene **scene, ng_error *error) {
    NG_REQUIRE(bytes, error);
    NG_REQUIRE(file, error);
    NG_REQUIRE(scene, error);
    if (size > NG_MAX_FILE_BYTES)
        return NG_FAIL(error, NG_ERROR_LIMIT, "%s: the file is over the limit of 256 MiB", file);
    loader self;
    NG_TRY(begin(&self, options, error));
    self.from = (source){file, {.allocator = &self.scene->allocator}, error};
    ng_text_add_bytes(&self.from.content, bytes, size);
    return finish(&self, self.from.content.failed ? NG_OUT_OF_MEMORY(error) : NG_OK, scene);
}
