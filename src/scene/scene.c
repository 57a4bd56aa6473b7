/* A scene's life, its world, its layers and its strings. */
#include "scene/scene.h"

#include "scene/io/files.h"

#include <stdio.h>

ng_status ng_scene_allocate(const ng_allocator *allocator, ng_scene **scene, ng_error *error) {
    if (!allocator->allocate != !allocator->release)
        return NG_REFUSE(error, "allocator needs both of its functions or neither");
    ng_scene *made = ng_allocate_zeroed(allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    made->allocator = *allocator;
    made->strings.allocator = &made->allocator;
    ng_world_desc_init(&made->world, sizeof made->world);
    made->world.allocator = *allocator;
    ng_options_init(&made->search.values, sizeof made->search.values);
    text_add_char(&made->strings, '\0');
    if (made->strings.failed) {
        ng_scene_destroy(made);
        return NG_OUT_OF_MEMORY(error);
    }
    *scene = made;
    return NG_OK;
}

static void retain_meshes(const ng_scene *scene) {
    for (size_t n = 0; n < scene->meshes.count; n++) ng_mesh_retain(scene->meshes.items[n].mesh);
    for (size_t n = 0; n < scene_obstacle_total(scene); n++) ng_mesh_retain(scene_obstacle_at(scene, n)->shape.mesh);
}

static void release_meshes(const ng_scene *scene) {
    for (size_t n = 0; n < scene->meshes.count; n++) ng_mesh_release(scene->meshes.items[n].mesh);
    for (size_t n = 0; n < scene_obstacle_total(scene); n++) ng_mesh_release(scene_obstacle_at(scene, n)->shape.mesh);
}

static void free_scene(ng_scene *scene) {
    ng_allocator allocator = scene->allocator;
    void *owned[] = {scene->map.tiles.items,
                     scene->strings.items,
                     scene->obstacles.items,
                     scene->added.items,
                     scene->agents.items,
                     scene->paths.items,
                     scene->path_keys.items,
                     scene->events.items,
                     scene->warnings.items,
                     scene->meshes.items,
                     scene->links.items,
                     scene->paint.items,
                     scene};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(&allocator, owned[n]);
}

void ng_scene_destroy(ng_scene *scene) {
    if (!scene) return;
    release_meshes(scene);
    if (scene->baked && atomic_fetch_sub(&scene->baked->shares, 1) == 1) {
        ng_release(&scene->allocator, scene->baked->bytes);
        ng_release(&scene->allocator, scene->baked);
    }
    free_scene(scene);
}

static ng_status import_world(ng_world_desc *ours, const ng_world_desc *theirs, ng_world_info *info, ng_error *error) {
    NG_TRY(ng_world_desc_check(theirs, info, sizeof *info, error));
    ng_world_desc_init(ours, sizeof *ours);
    NG_TRY(ng_struct_import(ours, sizeof *ours, theirs, "world", error));
    return ng_check_flags(ours->flags, NG_WORLD_EDGE_WALL | NG_WORLD_SPARSE, "a scene's world.flags", error);
}

ng_status ng_scene_create(const ng_world_desc *world, ng_scene **scene, ng_error *error) {
    NG_REQUIRE(scene, error);
    ng_world_desc ours;
    ng_world_info info;
    NG_TRY(import_world(&ours, world, &info, error));
    NG_TRY(ng_scene_allocate(&ours.allocator, scene, error));
    (*scene)->world = ours;
    return NG_OK;
}

static void *duplicate(const ng_allocator *allocator, const void *items, size_t count, size_t item_size, bool *ok) {
    void *copy = count > 0 ? ng_allocate(allocator, count, item_size) : NULL;
    if (copy) memcpy(copy, items, count * item_size);
    *ok = *ok && (copy || count == 0);
    return copy;
}

#define DUPLICATE(array)                                                                                               \
    ((array).capacity = (array).count,                                                                                 \
     (array).items = duplicate(&made->allocator, (array).items, (array).count, sizeof *(array).items, &ok))

ng_status ng_scene_clone(const ng_scene *scene, ng_scene **clone, ng_error *error) {
    NG_REQUIRE(scene, error);
    NG_REQUIRE(clone, error);
    bool ok = true;
    ng_scene *made = duplicate(&scene->allocator, scene, 1, sizeof *scene, &ok);
    if (!made) return NG_OUT_OF_MEMORY(error);
    made->strings.allocator = &made->allocator;
    DUPLICATE(made->map.tiles);
    DUPLICATE(made->strings);
    DUPLICATE(made->obstacles);
    DUPLICATE(made->added);
    DUPLICATE(made->meshes);
    DUPLICATE(made->links);
    DUPLICATE(made->paint);
    DUPLICATE(made->agents);
    DUPLICATE(made->paths);
    DUPLICATE(made->path_keys);
    DUPLICATE(made->events);
    DUPLICATE(made->warnings);
    if (!ok) {
        free_scene(made);
        return NG_OUT_OF_MEMORY(error);
    }
    retain_meshes(made);
    if (made->baked) atomic_fetch_add(&made->baked->shares, 1);
    *clone = made;
    return NG_OK;
}

ng_status ng_scene_keep_string(ng_scene *scene, const char *string, label *kept, ng_error *error) {
    *kept = 0;
    if (!string || !*string) return NG_OK;
    /* The string may be one of the scene's own, which growing the pool would move. */
    uintptr_t offset = (uintptr_t)string - (uintptr_t)scene->strings.items;
    size_t size = strlen(string) + 1;
    if (offset < scene->strings.count) {
        *kept = (label)offset;
        return NG_OK;
    }
    if (scene->strings.count + size > UINT32_MAX / 4)
        return NG_FAIL(error, NG_ERROR_LIMIT, "the scene's names take more than the limit of 1 GiB");
    if (!NG_RESERVE(&scene->allocator, scene->strings, scene->strings.count + size + 1)) return NG_OUT_OF_MEMORY(error);
    *kept = (label)scene->strings.count;
    ng_text_add_bytes(&scene->strings, string, size);
    return NG_OK;
}

ng_status ng_scene_keep_file(ng_scene *scene, const char *file, label *kept, ng_error *error) {
    text path = {.allocator = &scene->allocator};
    ng_text_add_real_path(&path, file);
    ng_status status =
        path.failed ? NG_OUT_OF_MEMORY(error) : ng_scene_keep_string(scene, text_string(&path), kept, error);
    ng_text_free(&path);
    return status;
}

/* What the file at this absolute path is to the scene; NULL for nothing. */
static const char *role_of_file(const ng_scene *scene, const char *path) {
    if (is_same_text(path, scene_string(scene, scene->map.file))) return "map";
    if (is_same_text(path, scene_string(scene, scene->map.image))) return "map";
    for (mask_kind kind = 0; kind < MASK_COUNT; kind++) {
        if (is_same_text(path, scene_string(scene, scene->map.masks[kind].file)) ||
            is_same_text(path, scene_string(scene, scene->map.masks[kind].image)))
            return "mask";
    }
    for (size_t n = 0; n < scene->meshes.count; n++) {
        const scene_mesh *each = &scene->meshes.items[n];
        if (is_same_text(path, scene_string(scene, each->file))) return each->is_heightmap ? "heightmap" : "model";
    }
    return NULL;
}

ng_status ng_scene_check_output(const ng_scene *scene, const ng_output *output, ng_error *error) {
    const char *file = ng_output_file(output);
    text target = {.allocator = &scene->allocator};
    bool names_files = scene->map.file || scene->meshes.count > 0;
    if (!names_files || !file || !ng_text_add_real_path(&target, file)) return NG_OK;
    bool failed = target.failed;
    const char *role = role_of_file(scene, text_string(&target));
    ng_text_free(&target);
    if (failed) return NG_OUT_OF_MEMORY(error);
    if (!role) return NG_OK;
    return NG_FAIL(error, NG_ERROR_ARGUMENT, "%s is the scene's own %s; write to another file", file, role);
}

ng_status ng_scene_warn(ng_scene *scene, ng_error *error, const char *format, ...) {
    char raw[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    text line = {.allocator = &scene->allocator};
    ng_text_add_one_line(&line, raw);
    label kept;
    ng_status status =
        line.failed ? NG_OUT_OF_MEMORY(error) : ng_scene_keep_string(scene, text_string(&line), &kept, error);
    ng_text_free(&line);
    NG_TRY(status);
    return NG_APPEND(&scene->allocator, scene->warnings, kept) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

const char *ng_scene_warning(const ng_scene *scene, uint32_t number) {
    return number < SCENE_COUNT(scene, warnings) ? scene_string(scene, scene->warnings.items[number]) : "";
}

void ng_scene_get_info(const ng_scene *scene, ng_scene_info *info, size_t size) {
    ng_scene_info ours = {0};
    if (scene) {
        bool has_map = scene->map.tiles.count > 0;
        ours = (ng_scene_info){.flags = (scene->is_right_handed ? NG_SCENE_RIGHT_HANDED : 0) |
                                        (scene->has_comments ? NG_SCENE_HAS_COMMENTS : 0) |
                                        (has_map ? NG_SCENE_HAS_MAP : 0) | (scene->is_crowd ? NG_SCENE_IS_CROWD : 0) |
                                        (scene->baked ? NG_SCENE_IS_BAKED : 0) |
                                        (scene->map.source == NG_SOURCE_ROS ? NG_SCENE_ON_ROS_MAP : 0),
                               .source = scene->source,
                               .layer_count = scene->layer_count,
                               .obstacle_count = (uint32_t)scene->obstacles.count,
                               .added_obstacle_count = (uint32_t)scene->added.count,
                               .agent_count = (uint32_t)scene->agents.count,
                               .path_count = (uint32_t)scene->paths.count,
                               .event_count = (uint32_t)scene->events.count,
                               .warning_count = (uint32_t)scene->warnings.count,
                               .link_count = (uint32_t)scene->links.count,
                               .paint_count = (uint32_t)scene->paint.count};
        for (size_t n = 0; n < scene->events.count; n++)
            ours.duration = NG_MAX(ours.duration, scene->events.items[n].at + scene->events.items[n].over);
    }
    ng_struct_export(info, size, &ours, sizeof ours);
}

ng_status ng_scene_set_crowd(ng_scene *scene, int32_t is_crowd, ng_error *error) {
    NG_REQUIRE(scene, error);
    scene->is_crowd = is_crowd != 0;
    return NG_OK;
}

void ng_scene_get_world(const ng_scene *scene, ng_world_desc *world, size_t size) {
    if (scene)
        ng_struct_export(world, size, &scene->world, sizeof scene->world);
    else
        ng_world_desc_init(world, size);
}

ng_status ng_scene_set_world(ng_scene *scene, const ng_world_desc *world, ng_error *error) {
    NG_REQUIRE(scene, error);
    ng_world_desc ours;
    ng_world_info info;
    NG_TRY(import_world(&ours, world, &info, error));
    const raster *map = &scene->map;
    if (map->tiles.count > 0 && (info.width != map->width || info.depth != map->depth))
        return NG_REFUSE(error, "size gives %d x %d cells, but the map has %d x %d", info.width, info.depth, map->width,
                         map->depth);
    ours.allocator = scene->allocator;
    scene->world = ours;
    return NG_OK;
}

const char *ng_scene_layer_name(const ng_scene *scene, uint32_t layer) {
    return scene && layer < scene->layer_count ? scene_string(scene, scene->layers[layer]) : "";
}

uint32_t ng_scene_layer_number(const ng_scene *scene, const char *name) {
    uint32_t layer = 0;
    while (layer < scene->layer_count && !is_same_text(name, scene_string(scene, scene->layers[layer]))) layer++;
    return layer;
}

ng_status ng_scene_add_layer(ng_scene *scene, const char *name, uint32_t *layer, ng_error *error) {
    NG_REQUIRE(scene, error);
    NG_REQUIRE(layer, error);
    if (!name || !*name) return NG_REFUSE(error, "layer needs a name");
    uint32_t found = ng_scene_layer_number(scene, name);
    if (found == NG_MAX_LAYERS)
        return NG_FAIL_FIELD(error, NG_ERROR_LIMIT, "layer '%.60s' is one more than the limit of %d layers", name,
                             NG_MAX_LAYERS);
    if (found == scene->layer_count) {
        NG_TRY(ng_scene_keep_string(scene, name, &scene->layers[found], error));
        scene->layer_count++;
    }
    *layer = found;
    return NG_OK;
}
