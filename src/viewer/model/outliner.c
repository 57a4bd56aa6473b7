#include "viewer/model/outliner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

sentence describe_object(const document *doc, scene_object object) {
    const ng_scene *scene = scene_of(doc);
    ng_obstacle shape;
    sentence said = {""};
    if (object.kind == OBJECT_PATH)
        snprintf(said.text, sizeof said.text, "path '%s'", ng_scene_path_name(scene, object.number));
    if (object.kind == OBJECT_LINK)
        snprintf(said.text, sizeof said.text, "link '%s'", ng_scene_link_name(scene, object.number));
    if (object.kind != OBJECT_OBSTACLE ||
        ng_scene_get_obstacle(scene, object.number, &shape, sizeof shape, NULL) != NG_OK)
        return said;
    snprintf(said.text, sizeof said.text, "%.300s%s%s%.100s", describe_obstacle(doc, object.number).text,
             shape.flags & NG_OBSTACLE_COST_AREA ? ", a cost area" : "", doc->scene_info.layer_count > 1 ? ", on " : "",
             doc->scene_info.layer_count > 1 ? ng_scene_layer_name(scene, shape.layer) : "");
    return said;
}

static bool has_in_any_case(const char *words, const char *wanted) {
    for (size_t length = strlen(wanted); *words; words++) {
        if (strncasecmp(words, wanted, length) == 0) return true;
    }
    return false;
}

void outliner_update(viewer *self) {
    object_list *list = &self->objects;
    const document *doc = &self->doc;
    if (list->version == doc->history.now.version && strcmp(list->wanted, list->listed) == 0) return;
    /* A drag changes no names, and listing thousands would slow each of its frames. */
    if (list->items && is_editing_by_drag(&self->pointer)) return;
    const uint32_t counts[] = {doc->scene_info.path_count, doc->scene_info.link_count, obstacle_total(doc)};
    free(list->items);
    list->items = calloc((size_t)counts[0] + counts[1] + counts[2] + 1, sizeof *list->items);
    list->count = 0;
    list->version = doc->history.now.version;
    memcpy(list->listed, list->wanted, sizeof list->listed);
    for (object_kind kind = OBJECT_PATH; list->items && kind <= OBJECT_OBSTACLE; kind++) {
        for (scene_object each = {kind, 0}; each.number < counts[kind]; each.number++) {
            if (!*list->wanted || has_in_any_case(describe_object(doc, each).text, list->wanted))
                list->items[list->count++] = each;
        }
    }
}

bool object_is_selected(const document *doc, scene_object object) {
    if (object.kind == OBJECT_OBSTACLE) return is_selected(doc, object.number);
    return object.number == (object.kind == OBJECT_PATH ? doc->selected_path : doc->selected_link);
}

void outliner_select(viewer *self, scene_object object, bool toggles) {
    if (object.kind == OBJECT_PATH)
        viewer_select_path(self, object.number);
    else if (object.kind == OBJECT_LINK)
        select_link(&self->doc, object.number);
    else if (toggles)
        toggle_selected(&self->doc, object.number);
    else
        select_obstacle(&self->doc, object.number);
}

void outliner_select_all(viewer *self) {
    outliner_update(self);
    select_obstacle(&self->doc, NG_NO_OBSTACLE);
    for (size_t n = 0; n < self->objects.count; n++) {
        if (self->objects.items[n].kind == OBJECT_OBSTACLE) select_also(&self->doc, self->objects.items[n].number);
    }
}
