#include "scene/import/scene_file/link.h"

#include <stdio.h>

enum { FROM, TO, NAME, LAYER, COST, ONE_WAY };
static const char *const link_keys[] = {"from", "to", "name", "layer", "cost", "one_way"};

static ng_status read_values(scene_reader *self, const fields *from, ng_link *link) {
    const char *layer = "default";
    bool is_one_way = false;
    NG_TRY(ng_read_point(from, FROM, &link->from));
    NG_TRY(ng_read_point(from, TO, &link->to));
    NG_TRY(ng_field_string(from, LAYER, &layer));
    NG_TRY(ng_field_number(from, COST, &link->cost));
    NG_TRY(ng_field_switch(from, ONE_WAY, &is_one_way));
    if (from->values[COST])
        NG_TRY(ng_fields_blame(from, ng_check_range(link->cost, 0, NG_MAX_LENGTH, "cost", self->error)));
    link->flags = is_one_way ? NG_LINK_ONE_WAY : 0;
    return ng_fields_blame(from, ng_scene_add_layer(self->scene, layer, &link->layer, self->error));
}

ng_status ng_read_link(void *reader, const node *item) {
    scene_reader *self = reader;
    fields from;
    ng_link link;
    ng_link_init(&link, sizeof link);
    NG_TRY(ng_fields_read(&from, &self->yaml, item, "a link", link_keys, NG_COUNT(link_keys)));
    NG_TRY(read_values(self, &from, &link));
    self->layers_in_use |= 1u << link.layer;
    /* An empty name would read as a drop in the exports. */
    char numbered[32];
    snprintf(numbered, sizeof numbered, "link%u", (unsigned)self->scene->links.count + 1);
    const char *name = "";
    NG_TRY(ng_field_string(&from, NAME, &name));
    NG_TRY(ng_fields_blame(
        &from, ng_scene_append_link(self->scene, *name ? name : numbered, &link, NG_MAX_LENGTH, self->error)));
    link_note note = {item->at, {from.values[FROM]->children == 2, from.values[TO]->children == 2}};
    return NG_APPEND(&self->scene->allocator, self->link_notes, note) ? NG_OK : NG_OUT_OF_MEMORY(self->error);
}

ng_status ng_settle_links(scene_reader *self) {
    const source *from = &self->load->from;
    const ng_scene *scene = self->scene;
    for (size_t n = 0; n < self->link_notes.count; n++) {
        link_note note = self->link_notes.items[n];
        ng_link *link = &scene->links.items[n].link;
        for (int end = FROM; end <= TO; end++) {
            ng_vec3 *point = end == FROM ? &link->from : &link->to;
            if (note.lacks_heights[end] && scene->world.ground)
                return SOURCE_FAIL(from, note.at, "%s needs its height on ground, as [x, y, z]", link_keys[end]);
            if (note.lacks_heights[end]) point->y = scene->world.origin.y;
            NG_TRY(ng_source_blame(from, note.at, ng_scene_check_point(scene, *point, link_keys[end], self->error)));
        }
        NG_TRY(ng_source_blame(from, note.at, ng_link_check(link, scene_cell_size(scene), self->error)));
    }
    return NG_OK;
}
