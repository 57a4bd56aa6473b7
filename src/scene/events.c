/* Putting a scene's events in order, and finding the obstacles and links that they name. */
#include "scene/io/name_table.h"
#include "scene/scene.h"

#include <stdlib.h>

/* What a name stands for, besides an obstacle's number. */
#define NAME_UNKNOWN TABLE_NONE
#define NAME_REMOVED (TABLE_NONE - 1)
#define NAME_SHARED (TABLE_NONE - 2)
#define NAME_OF_LINK 0x40000000u /* Added to a link's number. */

static int compare_events(const void *first, const void *second) {
    const scene_event *a = first, *b = second;
    if (a->at != b->at) return a->at < b->at ? -1 : 1;
    return (a->place_in_file > b->place_in_file) - (a->place_in_file < b->place_in_file);
}

static const char *name_of(const ng_scene *scene, bool is_link, uint32_t number) {
    return scene_string(scene, is_link ? scene->links.items[number].name : scene_obstacle_at(scene, number)->name);
}

static ng_status claim_name(const ng_scene *scene, name_table *names, bool is_link, uint32_t number, ng_error *error) {
    const char *name = name_of(scene, is_link, number);
    if (is_link) number += NAME_OF_LINK;
    if (!*name) return NG_OK;
    uint32_t holder = ng_name_table_get(names, name);
    bool is_free = holder == NAME_UNKNOWN || holder == NAME_REMOVED;
    return ng_name_table_set(names, name, is_free ? number : NAME_SHARED) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

/* NULL if the name stands for one thing that an event of this kind can be about. */
static const char *fault_of_name(uint32_t holder, event_kind kind) {
    if (holder == NAME_SHARED) return "more than one obstacle or link has that name";
    if (holder == NAME_REMOVED) return "it has been removed by then";
    if (holder == NAME_UNKNOWN) return "no obstacle has that name at that time, and no link";
    return kind == EVENT_MOVE && holder >= NAME_OF_LINK ? "it is a link; remove it and add another" : NULL;
}

static ng_status settle_event(const ng_scene *scene, name_table *names, scene_event *event, const source *from) {
    if (event->kind == EVENT_ADD) event->subject += (uint32_t)scene->obstacles.count;
    if (event->kind == EVENT_ADD || event->kind == EVENT_ADD_LINK)
        return claim_name(scene, names, is_about_link(event), event->subject, from->error);
    const char *name = scene_string(scene, event->subject_name);
    event->subject = ng_name_table_get(names, name);
    const char *fault = fault_of_name(event->subject, event->kind);
    if (fault)
        return SOURCE_FAIL(from, event->written_at, "cannot %s '%.60s' at %g s: %s",
                           event->kind == EVENT_MOVE ? "move" : "remove", name, event->at, fault);
    if (event->kind == EVENT_MOVE) return NG_OK;
    if (event->subject >= NAME_OF_LINK) {
        event->kind = EVENT_REMOVE_LINK;
        event->subject -= NAME_OF_LINK;
    }
    return ng_name_table_set(names, name, NAME_REMOVED) ? NG_OK : NG_OUT_OF_MEMORY(from->error);
}

ng_status ng_scene_settle_events(ng_scene *scene, const source *from) {
    if (scene->events.count == 0) return NG_OK;
    qsort(scene->events.items, scene->events.count, sizeof(scene_event), compare_events);
    name_table names = empty_name_table(&scene->allocator);
    ng_status status = NG_OK;
    for (uint32_t n = 0; status == NG_OK && n < scene->obstacles.count; n++)
        status = claim_name(scene, &names, false, n, from->error);
    for (uint32_t n = 0; status == NG_OK && n < scene->links.count; n++) {
        if (!scene->links.items[n].is_added) status = claim_name(scene, &names, true, n, from->error);
    }
    for (size_t n = 0; status == NG_OK && n < scene->events.count; n++)
        status = settle_event(scene, &names, &scene->events.items[n], from);
    ng_name_table_free(&names);
    return status;
}

void ng_scene_drop_events(ng_scene *scene, bool of_link, uint32_t number) {
    size_t kept = 0;
    for (size_t n = 0; n < scene->events.count; n++) {
        scene_event event = scene->events.items[n];
        bool is_of_that_kind = is_about_link(&event) == of_link;
        if (is_of_that_kind && event.subject == number) continue;
        event.subject -= is_of_that_kind && event.subject > number;
        scene->events.items[kept++] = event;
    }
    scene->events.count = kept;
}

bool ng_events_use_name(const ng_scene *scene, const char *name) {
    for (size_t n = 0; name && *name && n < scene->events.count; n++) {
        const scene_event *event = &scene->events.items[n];
        if (is_same_text(name, name_of(scene, is_about_link(event), event->subject))) return true;
    }
    return false;
}
