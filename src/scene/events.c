/* Putting a scene's events in order, and finding the obstacles that they name. */
#include "io/name_table.h"
#include "scene/scene.h"

#include <stdlib.h>

/* What a name stands for, besides an obstacle's number. */
#define NAME_UNKNOWN TABLE_NONE
#define NAME_REMOVED (TABLE_NONE - 1)
#define NAME_SHARED (TABLE_NONE - 2)

static int compare_events(const void *first, const void *second) {
    const scene_event *a = first, *b = second;
    if (a->at != b->at) return a->at < b->at ? -1 : 1;
    return (a->place_in_file > b->place_in_file) - (a->place_in_file < b->place_in_file);
}

static ng_status claim_name(const ng_scene *scene, name_table *names, uint32_t number, ng_error *error) {
    const char *name = scene_string(scene, scene_obstacle_at(scene, number)->name);
    if (!*name) return NG_OK;
    uint32_t holder = ng_name_table_get(names, name);
    bool is_free = holder == NAME_UNKNOWN || holder == NAME_REMOVED;
    return ng_name_table_set(names, name, is_free ? number : NAME_SHARED) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

/* NULL if the name stands for one obstacle. */
static const char *fault_of_name(uint32_t holder) {
    if (holder == NAME_SHARED) return "more than one obstacle has that name";
    if (holder == NAME_REMOVED) return "it has been removed by then";
    if (holder == NAME_UNKNOWN) return "no obstacle has that name at that time";
    return NULL;
}

static ng_status link_event(const ng_scene *scene, name_table *names, scene_event *event, const source *from) {
    if (event->kind == EVENT_ADD) {
        event->subject += (uint32_t)scene->obstacles.count;
        return claim_name(scene, names, event->subject, from->error);
    }
    const char *name = scene_string(scene, event->subject_name);
    event->subject = ng_name_table_get(names, name);
    const char *fault = fault_of_name(event->subject);
    if (fault)
        return SOURCE_FAIL(from, event->written_at, "cannot %s '%.60s' at %g s: %s",
                           event->kind == EVENT_MOVE ? "move" : "remove", name, event->at, fault);
    if (event->kind == EVENT_MOVE) return NG_OK;
    return ng_name_table_set(names, name, NAME_REMOVED) ? NG_OK : NG_OUT_OF_MEMORY(from->error);
}

ng_status ng_scene_link_events(ng_scene *scene, const source *from) {
    if (scene->events.count == 0) return NG_OK;
    qsort(scene->events.items, scene->events.count, sizeof(scene_event), compare_events);
    name_table names = empty_name_table(&scene->allocator);
    ng_status status = NG_OK;
    for (uint32_t n = 0; status == NG_OK && n < scene->obstacles.count; n++)
        status = claim_name(scene, &names, n, from->error);
    for (size_t n = 0; status == NG_OK && n < scene->events.count; n++)
        status = link_event(scene, &names, &scene->events.items[n], from);
    ng_name_table_free(&names);
    return status;
}
