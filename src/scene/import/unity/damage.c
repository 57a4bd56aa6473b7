#include "scene/import/unity/damage.h"
#include "scene/io/spelling.h"

#include <stdio.h>
#include <stdlib.h>

static ng_status warn(damage_check *self, spot at, const char *sign) {
    if (self->has_warned) return NG_OK;
    self->has_warned = true;
    return ng_scene_warn(self->project->load->scene, self->project->error,
                         "%s:%u:%u: %s, so the file may be cut off or damaged, and obstacles missing or misplaced",
                         self->from->name, at.line, at.column, sign);
}

ng_status ng_unity_note_header(damage_check *self, int32_t class_id, int64_t id, spot at) {
    self->is_scene = self->is_scene || class_id == SCENE_SETTINGS;
    self->lists_roots = self->lists_roots || class_id == SCENE_ROOTS;
    if (ng_table_get(&self->documents, (uint64_t)id) != TABLE_NONE) return warn(self, at, "two objects have this id");
    return ng_table_set(&self->documents, self->project->allocator, (uint64_t)id, 1)
               ? NG_OK
               : NG_OUT_OF_MEMORY(self->project->error);
}

static int64_t id_in(const yaml_reader *yaml, const node *reference) {
    const node *id = node_member(yaml, reference, "fileID");
    return id && !node_member(yaml, reference, "guid") ? strtoll(node_text(yaml, id), NULL, 10) : 0;
}

/* Finds the references in a value, however it wraps them: the form of m_Component changed between versions. */
static ng_status note_mentions(damage_check *self, const yaml_reader *yaml, const node *value) {
    for (uint32_t n = 0; value && n < value->size; n++) {
        unity_mention mention = {id_in(yaml, value + n), value[n].at};
        if (mention.id && !NG_APPEND(self->project->allocator, self->mentions, mention))
            return NG_OUT_OF_MEMORY(self->project->error);
    }
    return NG_OK;
}

static ng_status check_properties(damage_check *self, const yaml_reader *yaml, int32_t class_id, const node *body) {
    static const struct {
        int32_t class_id;
        const char *names[5];
    } always_written[] = {
        {GAME_OBJECT, {"m_Layer", "m_IsActive"}},
        {TRANSFORM, {"m_GameObject", "m_LocalRotation", "m_LocalPosition", "m_LocalScale", "m_Father"}},
        {BOX_COLLIDER, {"m_Enabled", "m_Size", "m_Center"}},
        {SPHERE_COLLIDER, {"m_Enabled", "m_Radius", "m_Center"}},
        {CAPSULE_COLLIDER, {"m_Enabled", "m_Radius", "m_Height", "m_Direction", "m_Center"}},
        {CHARACTER_CONTROLLER, {"m_Radius", "m_Height", "m_Center"}},
        {MESH_COLLIDER, {"m_Enabled", "m_Mesh"}},
        {SCRIPT, {"m_GameObject"}}};
    for (size_t kind = 0; kind < NG_COUNT(always_written); kind++) {
        const char *const *names = always_written[kind].names;
        for (size_t n = 0; always_written[kind].class_id == class_id && n < 5 && names[n]; n++) {
            const node *value = node_member(yaml, body, names[n]);
            if (value && !node_is_null(yaml, value)) continue;
            char sign[64];
            snprintf(sign, sizeof sign, "this object has no %s", names[n]);
            return warn(self, body->at, sign);
        }
    }
    return NG_OK;
}

/* Until 2022 each root had its place in the hierarchy. Since then, a list of the roots ends the file. */
static void note_root(damage_check *self, const yaml_reader *yaml, const node *body) {
    const node *order = node_member(yaml, body, "m_RootOrder");
    double place;
    self->roots++;
    if (order && ng_parse_number(node_text(yaml, order), &place))
        self->last_root_order = NG_MAX(self->last_root_order, place);
    if (!order && node_member(yaml, body, "m_ConstrainProportionsScale")) self->needs_root_list = true;
}

ng_status ng_unity_note_body(damage_check *self, const yaml_reader *yaml, int32_t class_id, bool is_stripped,
                             const node *body) {
    static const char *const links[] = {"m_GameObject", "m_Component", "m_Father", "m_Children", "m_Roots"};
    if (is_stripped) return note_mentions(self, yaml, node_member(yaml, body, "m_PrefabInstance"));
    /* A script's own fields may have any name. */
    for (size_t n = 0; n < (class_id == SCRIPT ? 1 : NG_COUNT(links)); n++)
        NG_TRY(note_mentions(self, yaml, node_member(yaml, body, links[n])));
    if (is_transform(class_id) && !id_in(yaml, node_member(yaml, body, "m_Father"))) note_root(self, yaml, body);
    if (class_id != PREFAB_INSTANCE) return check_properties(self, yaml, class_id, body);
    const node *parent = node_member(yaml, node_member(yaml, body, "m_Modification"), "m_TransformParent");
    self->roots += !id_in(yaml, parent);
    return note_mentions(self, yaml, parent);
}

ng_status ng_unity_check_whole(damage_check *self, uint32_t last_line) {
    const text *content = &self->from->content;
    spot end = {last_line, 1};
    if (!strchr("\n}]", content->items[content->count - 1])) return warn(self, end, "the last line has no end");
    for (size_t n = 0; n < self->mentions.count; n++) {
        if (ng_table_get(&self->documents, (uint64_t)self->mentions.items[n].id) == TABLE_NONE)
            return warn(self, self->mentions.items[n].at, "this refers to an object that is not in the file");
    }
    if (!self->is_scene || self->lists_roots) return NG_OK;
    if (self->needs_root_list) return warn(self, end, "the list of the scene's roots is missing");
    return self->last_root_order >= NG_MAX(self->roots, 1) ? warn(self, end, "some of the scene's roots are missing")
                                                           : NG_OK;
}

void ng_unity_free_damage_check(damage_check *self) {
    ng_table_free(&self->documents, self->project->allocator);
    ng_release(self->project->allocator, self->mentions.items);
}
