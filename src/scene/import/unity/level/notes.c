#include "scene/import/unity/level/notes.h"

#include <stdio.h>

enum { MOST_NAMED = 8, MOST_NAME_BYTES = 200 };

ng_status ng_unity_note(unity_notes *self, const char *name, fate verdict, const char *reason) {
    const ng_allocator *allocator = &self->load->scene->allocator;
    uint32_t place = ng_name_table_enter(&self->reasons, reason);
    if (place == TABLE_NONE) return NG_OUT_OF_MEMORY(self->load->from.error);
    if (place == self->groups.count &&
        !NG_APPEND(allocator, self->groups, (note_group){.verdict = verdict, .names = {.allocator = allocator}}))
        return NG_OUT_OF_MEMORY(self->load->from.error);
    note_group *group = &self->groups.items[place];
    char quoted[MOST_NAME_BYTES + 3];
    snprintf(quoted, sizeof quoted, "'%.*s'", MOST_NAME_BYTES, name);
    group->count++;
    if (group->named_count < MOST_NAMED && group->names.count < MOST_NAME_BYTES &&
        !strstr(text_string(&group->names), quoted))
        ng_text_format(&group->names, "%s%s", group->named_count++ ? ", " : "", quoted);
    return group->names.failed ? NG_OUT_OF_MEMORY(self->load->from.error) : NG_OK;
}

ng_status ng_unity_report_notes(const unity_notes *self) {
    static const char *const verdicts[] = {"left out", "approximated", "counted"};
    const loader *load = self->load;
    for (size_t n = 0; n < self->groups.count; n++) {
        const note_group *group = &self->groups.items[n];
        char others[32] = "";
        if (group->count > group->named_count)
            snprintf(others, sizeof others, " and %u more", group->count - group->named_count);
        NG_TRY(ng_scene_warn(load->scene, load->from.error, "%s: %s%s %s %s: %s", load->from.name,
                             text_string(&group->names), others, group->count == 1 ? "is" : "are each",
                             verdicts[group->verdict],
                             self->reasons.names.items + self->reasons.entries.items[n].name));
    }
    return NG_OK;
}

void ng_unity_free_notes(unity_notes *self) {
    for (size_t n = 0; n < self->groups.count; n++) ng_text_free(&self->groups.items[n].names);
    ng_release(&self->load->scene->allocator, self->groups.items);
    ng_name_table_free(&self->reasons);
}
