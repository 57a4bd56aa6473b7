#include "scene/import/model/skip_list.h"

bool ng_skip_list_create(skip_list *made, const ng_allocator *allocator, const char *names) {
    *made = (skip_list){.names = empty_name_table(allocator)};
    bool ok = true;
    for (const char *at = names; ok && *at; at = strchr(at, '\n') + 1) {
        text name = {.allocator = allocator};
        ng_text_add_bytes(&name, at, strcspn(at, "\n"));
        ok = !name.failed && ng_name_table_set(&made->names, text_string(&name), 0);
        ng_text_free(&name);
    }
    return ok;
}

void ng_skip_list_free(skip_list *self) {
    ng_name_table_free(&self->names);
}

bool ng_skip_list_matches(skip_list *self, const char *name) {
    if (ng_name_table_get(&self->names, name) == TABLE_NONE) return false;
    self->match_count++;
    /* The name is there already, so this takes no memory. */
    return ng_name_table_set(&self->names, name, 1);
}

ng_status ng_skip_list_warn(const skip_list *self, ng_scene *scene, const source *from) {
    for (size_t n = 0; n < self->names.entries.count; n++) {
        const name_entry *entry = &self->names.entries.items[n];
        if (entry->value) continue;
        NG_TRY(ng_scene_warn(scene, from->error, "%s: skip names '%.60s', which is none of its nodes", from->name,
                             self->names.names.items + entry->name));
    }
    return NG_OK;
}
