/* Loading a scene from any kind of file. */
#include "import/identify.h"
#include "import/raster/map.h"
#include "import/scene_file/scene_file.h"
#include "import/unity/scene.h"

static const ng_load_options default_options = {.struct_size = sizeof(ng_load_options)};

void ng_load_options_init(ng_load_options *options, size_t size) {
    ng_struct_export(options, size, &default_options, sizeof default_options);
}

static ng_status read_any(loader *self) {
    NG_TRY(ng_identify(&self->from, &self->scene->source));
    if (self->scene->source == NG_SOURCE_UNITY) return ng_read_unity_scene(self);
    if (self->scene->source == NG_SOURCE_SCENE) {
        NG_TRY(ng_read_scene_file(self));
    } else {
        NG_TRY(ng_read_map(self, &self->from, self->scene->source));
        NG_TRY(ng_source_blame(&self->from, WHOLE_FILE, ng_settle_world(self)));
    }
    return ng_override_layers(self);
}

static ng_status begin(loader *made, const ng_load_options *options, ng_error *error) {
    *made = (loader){.options = default_options};
    if (options) NG_TRY(ng_struct_import(&made->options, sizeof made->options, options, "options", error));
    NG_TRY(ng_check_flags(made->options.flags, NG_LOAD_SIZE | NG_LOAD_NODE_RADIUS | NG_LOAD_CELL_SIZE | NG_LOAD_ORIGIN,
                          "flags", error));
    NG_TRY(ng_check_flags(made->options.reserved != NULL, 0, "reserved", error));
    return ng_scene_allocate(&made->options.allocator, &made->scene, error);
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
