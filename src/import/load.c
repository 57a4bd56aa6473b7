/* Telling what kind of file this is, and finishing the world that its reader began. */
#include "import/image.h"
#include "import/loader.h"
#include "io/files.h"

#include <stdio.h>

static const ng_load_options default_options = {.struct_size = sizeof(ng_load_options)};

void ng_load_options_init(ng_load_options *options, size_t size) {
    ng_struct_export(options, size, &default_options, sizeof default_options);
}

static void apply_overrides(loader *self) {
    const ng_load_options *options = &self->options;
    ng_world_desc *world = &self->scene->world;
    if (options->flags & NG_LOAD_SIZE) world->size_x = options->size_x, world->size_z = options->size_z;
    if (options->flags & NG_LOAD_NODE_RADIUS) world->node_radius = options->node_radius;
    if (options->flags & NG_LOAD_CELL_SIZE) world->cell_size = options->cell_size;
    if (options->flags & NG_LOAD_ORIGIN) world->origin = options->origin;
    self->given |= options->flags;
}

/* A map's cells are its pixels, so whichever of the size and the cell size is known decides the other. */
static void fit_to_map(loader *self) {
    const raster *map = &self->scene->map;
    ng_world_desc *world = &self->scene->world;
    bool size_wins = (self->options.flags & (NG_LOAD_SIZE | NG_LOAD_CELL_SIZE)) == NG_LOAD_SIZE ||
                     !(self->given & NG_LOAD_CELL_SIZE);
    if ((self->given & NG_LOAD_SIZE) && size_wins)
        world->cell_size = world->size_x / map->width;
    else if (!(self->given & NG_LOAD_CELL_SIZE))
        world->cell_size =
            map->source == NG_SOURCE_IMAGE && (self->given & NG_LOAD_NODE_RADIUS) ? 2 * world->node_radius : 1;
    bool is_rescaled = (self->options.flags & (NG_LOAD_SIZE | NG_LOAD_CELL_SIZE)) == NG_LOAD_CELL_SIZE;
    if (!(self->given & NG_LOAD_SIZE) || is_rescaled) {
        world->size_x = map->width * world->cell_size;
        world->size_z = map->depth * world->cell_size;
    }
    if (!(self->given & NG_LOAD_NODE_RADIUS)) world->node_radius = world->cell_size / 2;
    self->given |= NG_LOAD_SIZE | NG_LOAD_NODE_RADIUS;
}

ng_status ng_settle_world(loader *self) {
    ng_world_desc *world = &self->scene->world;
    ng_error *error = self->from.error;
    apply_overrides(self);
    if (self->given & NG_LOAD_CELL_SIZE) NG_TRY(ng_check_positive(world->cell_size, NG_MAX_LENGTH, "cell_size", error));
    if (self->scene->map.tiles.count > 0) fit_to_map(self);
    if (!(self->given & NG_LOAD_SIZE)) return NG_FAIL(error, NG_ERROR_ARGUMENT, "world needs 'size'");
    if (!(self->given & NG_LOAD_NODE_RADIUS)) return NG_FAIL(error, NG_ERROR_ARGUMENT, "world needs 'node_radius'");
    NG_TRY(ng_check_positive(world->size_x, INFINITY, "size along x", error));
    NG_TRY(ng_check_positive(world->size_z, INFINITY, "size along z", error));
    if (NG_MAX(world->size_x, world->size_z) > NG_MAX_LENGTH)
        return NG_FAIL(error, NG_ERROR_LIMIT, "size is over the limit of %g units, and %d cells a side", NG_MAX_LENGTH,
                       NG_MAX_SIDE);
    if (!(self->given & NG_LOAD_ORIGIN))
        world->origin =
            (ng_vec3){self->center.x - world->size_x / 2, self->center.y, self->center.z - world->size_z / 2};
    return ng_scene_set_world(self->scene, world, error);
}

static ng_status add_to_mask(loader *self, const char *name, uint32_t *mask) {
    ng_scene *scene = self->scene;
    double number;
    bool by_number = scene->source == NG_SOURCE_UNITY && ng_parse_number(name, &number);
    for (uint32_t layer = 0; layer < scene->layer_count; layer++) {
        if (!is_same_text(name, ng_scene_layer_name(scene, layer)) && !(by_number && number == layer)) continue;
        *mask |= 1u << layer;
        return NG_OK;
    }
    const char *names[NG_MAX_LAYERS];
    for (uint32_t layer = 0; layer < scene->layer_count; layer++) names[layer] = ng_scene_layer_name(scene, layer);
    const char *nearest = ng_nearest_word(name, names, scene->layer_count);
    return ng_scene_warn(scene, self->from.error, "%s: unwalkable names '%.60s', which is none of its layers%s%.60s%s",
                         self->from.name, name, nearest ? "; did you mean '" : "", nearest ? nearest : "",
                         nearest ? "'?" : "");
}

ng_status ng_override_layers(loader *self) {
    if (!self->options.unwalkable) return NG_OK;
    uint32_t mask = 0;
    for (const char *at = self->options.unwalkable; *at; at += *at == ',') {
        char name[256];
        size_t length = strcspn(at, ",");
        snprintf(name, sizeof name, "%.*s", (int)NG_MIN(length, sizeof name - 1), at);
        at += length;
        if (*ng_trim(name)) NG_TRY(add_to_mask(self, ng_trim(name), &mask));
    }
    self->scene->world.unwalkable = mask;
    self->options.unwalkable = NULL;
    return NG_OK;
}

static bool has_line_starting(const char *content, const char *start) {
    for (const char *at = strstr(content, start); at; at = strstr(at + 1, start)) {
        if (at == content || at[-1] == '\n') return true;
    }
    return false;
}

/* Scripts write these as JSON, or on one line, too. */
static bool looks_like_ros_map(const char *content) {
    if (has_line_starting(content, "world:")) return false;
    return has_line_starting(content, "image:") || has_line_starting(content, "resolution:") ||
           (strstr(content, "occupied_thresh") && !strstr(content, "world:") && !strstr(content, "\"world\""));
}

ng_status ng_unity_check_is_text(const source *from) {
    if (!has_ending(from->name, ".unity") && !has_ending(from->name, ".prefab")) return NG_OK;
    /* A binary scene starts with big-endian sizes, so with zeros; UTF-16 never has two in a row. */
    for (size_t at = 1; at < NG_MIN(from->content.count, 64); at++) {
        if (!from->content.items[at] && !from->content.items[at - 1])
            return SOURCE_FAIL(from, WHOLE_FILE, "%s", UNITY_BINARY_ADVICE);
    }
    return NG_OK;
}

/* Decodes the source, unless it is an image. */
static ng_status identify(source *from, uint32_t *kind) {
    *kind = NG_SOURCE_IMAGE;
    NG_TRY(ng_source_refuse_pointer(from));
    if (ng_is_image(from)) return NG_OK;
    NG_TRY(ng_unity_check_is_text(from));
    NG_TRY(ng_source_decode(from, NULL));
    const char *content = from->content.items, *first = content + strspn(content, " \t\n");
    if (has_ending(from->name, ".scen"))
        return SOURCE_FAIL(from, WHOLE_FILE, "this is a scenario: give its map as the input, and this with --queries");
    *kind = has_ending(from->name, ".unity") || has_line_starting(content, "--- !u!") ? NG_SOURCE_UNITY
            : has_ending(from->name, ".map") || starts_with(first, "type octile")     ? NG_SOURCE_MOVING_AI
            : looks_like_ros_map(content)                                             ? NG_SOURCE_ROS
                                                                                      : NG_SOURCE_SCENE;
    return NG_OK;
}

static ng_status read_map(loader *self, source *from, uint32_t kind) {
    ng_scene *scene = self->scene;
    if (kind == NG_SOURCE_SCENE || kind == NG_SOURCE_UNITY)
        return SOURCE_FAIL(from, WHOLE_FILE, "this is not a ROS map, a Moving AI map or an image");
    scene->map.source = kind;
    scene->is_right_handed = kind != NG_SOURCE_ROS;
    NG_TRY(kind == NG_SOURCE_ROS     ? ng_read_ros_map(self, from)
           : kind == NG_SOURCE_IMAGE ? ng_read_plain_image(self, from)
                                     : ng_read_moving_ai_map(self, from));
    self->given |= NG_LOAD_ORIGIN;
    return ng_scene_keep_file(scene, from->name, &scene->map.file, from->error);
}

ng_status ng_read_named_map(loader *self, const char *name) {
    source map;
    text path = {.allocator = &self->scene->allocator};
    uint32_t kind = 0;
    ng_status status = ng_source_read_beside(&map, &self->from, name, &path);
    if (status == NG_OK) status = identify(&map, &kind);
    if (status == NG_OK) status = read_map(self, &map, kind);
    ng_text_free(&map.content);
    ng_text_free(&path);
    return status;
}

static ng_status read_any(loader *self) {
    NG_TRY(identify(&self->from, &self->scene->source));
    if (self->scene->source == NG_SOURCE_UNITY) return ng_read_unity_scene(self);
    if (self->scene->source == NG_SOURCE_SCENE) {
        NG_TRY(ng_read_scene_file(self));
    } else {
        NG_TRY(read_map(self, &self->from, self->scene->source));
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
