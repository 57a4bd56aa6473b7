/* A scene's obstacles. */
#include "scene/scene.h"

static ng_status check_obstacle_number(const ng_scene *scene, uint32_t number, ng_error *error) {
    return scene_check_number(scene, number, scene ? scene_obstacle_total(scene) : 0, "obstacle", error);
}

ng_status ng_scene_describe_obstacle(ng_scene *scene, const char *name, const ng_obstacle *obstacle,
                                     scene_obstacle *made, ng_error *error) {
    NG_TRY(ng_obstacle_check(obstacle, error));
    ng_obstacle_init(&made->shape, sizeof made->shape);
    NG_TRY(ng_struct_import(&made->shape, sizeof made->shape, obstacle, "obstacle", error));
    if (made->shape.layer >= NG_MAX(scene->layer_count, 1))
        return NG_REFUSE(error, "layer %u is not one of the scene's; add it with ng_scene_add_layer",
                         made->shape.layer);
    NG_TRY(ng_scene_keep_string(scene, name, &made->name, error));
    return scene->layer_count == 0 ? ng_scene_add_layer(scene, "default", &made->shape.layer, error) : NG_OK;
}

const char *ng_scene_obstacle_name(const ng_scene *scene, uint32_t number) {
    return check_obstacle_number(scene, number, NULL) == NG_OK
               ? scene_string(scene, scene_obstacle_at(scene, number)->name)
               : "";
}

const char *ng_scene_obstacle_file(const ng_scene *scene, uint32_t number) {
    if (check_obstacle_number(scene, number, NULL) != NG_OK) return "";
    const scene_mesh *read = scene_find_mesh(scene, scene_obstacle_at(scene, number)->shape.mesh);
    return read ? scene_string(scene, read->file) : "";
}

ng_status ng_scene_get_obstacle(const ng_scene *scene, uint32_t number, ng_obstacle *obstacle, size_t size,
                                ng_error *error) {
    NG_TRY(check_obstacle_number(scene, number, error));
    NG_REQUIRE(obstacle, error);
    ng_struct_export(obstacle, size, &scene_obstacle_at(scene, number)->shape, sizeof(ng_obstacle));
    return NG_OK;
}

ng_status ng_scene_set_obstacle(ng_scene *scene, uint32_t number, const ng_obstacle *obstacle, ng_error *error) {
    NG_TRY(check_obstacle_number(scene, number, error));
    scene_obstacle changed;
    NG_TRY(ng_scene_describe_obstacle(scene, NULL, obstacle, &changed, error));
    ng_obstacle *shape = &scene_obstacle_at(scene, number)->shape;
    ng_mesh_retain(changed.shape.mesh);
    ng_mesh_release(shape->mesh);
    *shape = changed.shape;
    return NG_OK;
}

ng_status ng_scene_add_obstacle(ng_scene *scene, const char *name, const ng_obstacle *obstacle, ng_error *error) {
    NG_REQUIRE(scene, error);
    if (scene_obstacle_total(scene) >= NG_MAX_OBSTACLES)
        return NG_FAIL(error, NG_ERROR_LIMIT, "the limit is %d obstacles", NG_MAX_OBSTACLES);
    if (ng_events_use_name(scene, name)) return NG_REFUSE(error, "name '%.60s' is in use by the scene's events", name);
    if (!NG_RESERVE(&scene->allocator, scene->obstacles, scene->obstacles.count + 1)) return NG_OUT_OF_MEMORY(error);
    NG_TRY(ng_scene_describe_obstacle(scene, name, obstacle, &scene->obstacles.items[scene->obstacles.count], error));
    for (size_t n = 0; n < scene->events.count; n++) {
        scene_event *event = &scene->events.items[n];
        event->subject += !is_about_link(event) && event->subject >= scene->obstacles.count;
    }
    ng_mesh_retain(scene->obstacles.items[scene->obstacles.count++].shape.mesh);
    return NG_OK;
}

ng_status ng_scene_remove_obstacle(ng_scene *scene, uint32_t number, ng_error *error) {
    NG_TRY(check_obstacle_number(scene, number, error));
    scene_obstacle *removed = scene_obstacle_at(scene, number);
    ng_mesh_release(removed->shape.mesh);
    const scene_obstacle *last = number < scene->obstacles.count ? &scene->obstacles.items[--scene->obstacles.count]
                                                                 : &scene->added.items[--scene->added.count];
    memmove(removed, removed + 1, (size_t)(last - removed) * sizeof *removed);
    ng_scene_drop_events(scene, false, number);
    return NG_OK;
}
