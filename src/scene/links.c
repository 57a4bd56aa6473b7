/* A scene's links. */
#include "scene/scene.h"

#include <stdio.h>
#include <string.h>

static ng_status check_link_number(const ng_scene *scene, uint32_t number, ng_error *error) {
    return scene_check_number(scene, number, SCENE_COUNT(scene, links), "link", error);
}

static ng_status import_link(ng_scene *scene, ng_link *ours, const ng_link *theirs, double cell_size, ng_error *error) {
    NG_TRY(ng_link_check(theirs, cell_size, error));
    ng_link link;
    ng_link_init(&link, sizeof link);
    NG_TRY(ng_struct_import(&link, sizeof link, theirs, "link", error));
    if (link.layer >= NG_MAX(scene->layer_count, 1))
        return NG_REFUSE(error, "layer %u is not one of the scene's; add it with ng_scene_add_layer", link.layer);
    if (scene->layer_count == 0) NG_TRY(ng_scene_add_layer(scene, "default", &link.layer, error));
    *ours = link;
    return NG_OK;
}

const char *ng_scene_link_name(const ng_scene *scene, uint32_t number) {
    return number < SCENE_COUNT(scene, links) ? scene_string(scene, scene->links.items[number].name) : "";
}

ng_status ng_scene_get_link(const ng_scene *scene, uint32_t number, ng_link *link, size_t size, ng_error *error) {
    NG_TRY(check_link_number(scene, number, error));
    NG_REQUIRE(link, error);
    ng_struct_export(link, size, &scene->links.items[number].link, sizeof(ng_link));
    return NG_OK;
}

ng_status ng_scene_set_link(ng_scene *scene, uint32_t number, const ng_link *link, ng_error *error) {
    NG_TRY(check_link_number(scene, number, error));
    return import_link(scene, &scene->links.items[number].link, link, scene_cell_size(scene), error);
}

ng_status ng_scene_append_link(ng_scene *scene, const char *name, const ng_link *link, double cell_size,
                               ng_error *error) {
    if (scene->links.count == NG_MAX_LINKS)
        return NG_FAIL(error, NG_ERROR_LIMIT, "the limit is %d links", NG_MAX_LINKS);
    scene_link made = {.is_added = false};
    NG_TRY(import_link(scene, &made.link, link, cell_size, error));
    NG_TRY(ng_scene_keep_string(scene, name, &made.name, error));
    return NG_APPEND(&scene->allocator, scene->links, made) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static bool is_name_taken(const ng_scene *scene, const char *name) {
    for (uint32_t n = 0; n < scene->links.count; n++) {
        if (is_same_text(name, ng_scene_link_name(scene, n))) return true;
    }
    return ng_events_use_name(scene, name);
}

ng_status ng_scene_add_link(ng_scene *scene, const char *name, const ng_link *link, ng_error *error) {
    NG_REQUIRE(scene, error);
    if (ng_events_use_name(scene, name)) return NG_REFUSE(error, "name '%.60s' is in use by the scene's events", name);
    char free_name[32];
    for (unsigned n = (unsigned)scene->links.count + 1; !name; n++) {
        snprintf(free_name, sizeof free_name, "link%u", n);
        if (!is_name_taken(scene, free_name)) name = free_name;
    }
    return ng_scene_append_link(scene, name, link, scene_cell_size(scene), error);
}

ng_status ng_scene_remove_link(ng_scene *scene, uint32_t number, ng_error *error) {
    NG_TRY(check_link_number(scene, number, error));
    memmove(&scene->links.items[number], &scene->links.items[number + 1],
            (--scene->links.count - number) * sizeof(scene_link));
    ng_scene_drop_events(scene, true, number);
    return NG_OK;
}
