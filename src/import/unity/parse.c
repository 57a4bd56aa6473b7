/* One Unity file into objects. YAML parsers reject its headers, so each document's body is parsed alone. */
#include "import/identify.h"
#include "import/unity/damage.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct document {
    unity_project *project;
    unity_asset *asset;
    damage_check *damage;
    yaml_reader yaml;
    int32_t class_id;
    int64_t id;
    bool is_stripped;
} document;

/* NULL if `map` is NULL or has no such key. `older` is the key's name in earlier versions. */
static const node *member(const document *self, const node *map, const char *key, const char *older) {
    const node *value = node_member(&self->yaml, map, key);
    return value || !older ? value : node_member(&self->yaml, map, older);
}

static const char *member_text(const document *self, const node *map, const char *key) {
    const node *value = member(self, map, key, NULL);
    return value ? node_text(&self->yaml, value) : "";
}

static int64_t file_id(const document *self, const node *reference) {
    return strtoll(member_text(self, reference, "fileID"), NULL, 10);
}

static bool is_built_in(const document *self, const node *reference) {
    return starts_with(member_text(self, reference, "guid"), "0000000000000000");
}

static ng_status read_property(document *self, unity_object *object, const char *path, const node *value) {
    unity_property property = {path, node_text(&self->yaml, value), file_id(self, value), is_built_in(self, value)};
    /* A reference with a guid is to another file, where the same id means something else. */
    if (member(self, value, "guid", NULL) && !is_same_text(path, "m_Mesh")) property.reference = 0;
    return ng_source_blame(self->yaml.from, value->at, ng_unity_set_property(self->project, object, property));
}

static ng_status read_object(document *self, const node *body) {
    unity_object object = ng_unity_new_object(self->class_id, self->id);
    for (const node *key = node_next(body, NULL); key; key = node_next(body, key + key->size)) {
        const node *value = key + key->size;
        const char *name = node_text(&self->yaml, key);
        if (value->kind != NODE_MAP || member(self, value, "fileID", NULL)) {
            NG_TRY(read_property(self, &object, name, value));
            continue;
        }
        for (const node *part = node_next(value, NULL); part; part = node_next(value, part + part->size)) {
            char path[128];
            snprintf(path, sizeof path, "%.60s.%.60s", name, node_text(&self->yaml, part));
            NG_TRY(read_property(self, &object, path, part + part->size));
        }
    }
    return NG_APPEND(self->project->allocator, self->asset->objects, object) ? NG_OK
                                                                             : NG_OUT_OF_MEMORY(self->project->error);
}

static ng_status read_stand_in(document *self, const node *body) {
    unity_stand_in made = {self->id, file_id(self, member(self, body, "m_PrefabInstance", "m_PrefabInternal")),
                           file_id(self, member(self, body, "m_CorrespondingSourceObject", "m_PrefabParentObject")),
                           self->class_id};
    return NG_APPEND(self->project->allocator, self->asset->stand_ins, made) ? NG_OK
                                                                             : NG_OUT_OF_MEMORY(self->project->error);
}

static ng_status read_overrides(document *self, const node *list, bool removes) {
    for (const node *item = list && list->kind == NODE_LIST ? node_next(list, NULL) : NULL; item;
         item = node_next(list, item)) {
        const node *reference = member(self, item, "objectReference", NULL);
        const char *path = member_text(self, item, "propertyPath");
        unity_override made = {file_id(self, removes ? item : member(self, item, "target", NULL)),
                               file_id(self, reference),
                               0,
                               0,
                               is_built_in(self, reference),
                               item->at};
        if (!removes && !*path) continue;
        if (member(self, reference, "guid", NULL) && !is_same_text(path, "m_Mesh")) made.reference = 0;
        NG_TRY(ng_unity_keep(self->project, path, &made.path));
        NG_TRY(ng_unity_keep(self->project, member_text(self, item, "value"), &made.value));
        if (!NG_APPEND(self->project->allocator, self->asset->overrides, made))
            return NG_OUT_OF_MEMORY(self->project->error);
    }
    return NG_OK;
}

static ng_status read_instance(document *self, const node *body) {
    /* An old prefab file describes itself with such a document. */
    const node *is_asset = member(self, body, "m_IsPrefabParent", "m_IsPrefabAsset");
    if (is_asset && is_same_text(node_text(&self->yaml, is_asset), "1")) return NG_OK;
    const node *changes = member(self, body, "m_Modification", NULL),
               *prefab = member(self, body, "m_SourcePrefab", "m_ParentPrefab");
    if (!prefab)
        return SOURCE_FAIL(self->yaml.from, body->at,
                           "this prefab instance does not name its prefab; is the file cut off?");
    unity_instance made = {.id = self->id,
                           .parent = file_id(self, member(self, changes, "m_TransformParent", NULL)),

                           .asset = NO_OBJECT,
                           .first_override = self->asset->overrides.count,
                           .at = body->at};
    NG_TRY(ng_unity_keep(self->project, member_text(self, prefab, "guid"), &made.guid));
    NG_TRY(read_overrides(self, member(self, changes, "m_Modifications", NULL), false));
    NG_TRY(read_overrides(self, member(self, changes, "m_RemovedComponents", NULL), true));
    NG_TRY(read_overrides(self, member(self, changes, "m_RemovedGameObjects", NULL), true));
    made.override_count = self->asset->overrides.count - made.first_override;
    return NG_APPEND(self->project->allocator, self->asset->instances, made) ? NG_OK
                                                                             : NG_OUT_OF_MEMORY(self->project->error);
}

/* The first versions of Unity 5 write stand-ins without the word `stripped`. */
static bool is_unmarked_stand_in(const document *self, const node *body) {
    return file_id(self, member(self, body, "m_PrefabInternal", NULL)) != 0 &&
           file_id(self, member(self, body, "m_PrefabParentObject", NULL)) != 0 &&
           !member(self, body, "m_GameObject", "m_Name");
}

static ng_status read_body(document *self) {
    const node *top;
    NG_TRY(ng_yaml_read(&self->yaml, &top));
    const node *body = top->kind == NODE_MAP && top->children == 2 ? top + 1 + top[1].size : NULL;
    if (!body || body->kind != NODE_MAP)
        return SOURCE_FAIL(self->yaml.from, top->at, "this object has no properties; is the file cut off?");
    self->is_stripped = self->is_stripped || is_unmarked_stand_in(self, body);
    NG_TRY(ng_unity_note_body(self->damage, &self->yaml, self->class_id, self->is_stripped, body));
    if (self->class_id == SCENE_ROOTS) return NG_OK;
    if (self->is_stripped) return read_stand_in(self, body);
    return self->class_id == PREFAB_INSTANCE ? read_instance(self, body) : read_object(self, body);
}

static bool matters(int32_t class_id) {
    return class_id == GAME_OBJECT || class_id == SCRIPT || class_id == CAMERA || class_id == PREFAB_INSTANCE ||
           class_id == SCENE_ROOTS || is_transform(class_id) || is_collider(class_id);
}

/* By name, since Unity keeps adding kinds. */
static bool is_2d_collider(const char *body) {
    static const char ending[] = "Collider2D";
    size_t length = strcspn(body, ":\n");
    return length >= strlen(ending) && starts_with(body + length - strlen(ending), ending);
}

static ng_status read_document(document *self, const source *from, const char *header, const char *end, uint32_t line) {
    char *after;
    self->class_id = (int32_t)ng_clamp((double)strtol(header + strlen("--- !u!"), &after, 10), 0, INT32_MAX);
    const char *body = header + strcspn(header, "\n");
    if (!starts_with(after, " &") || body >= end)
        return SOURCE_FAIL(from, ((spot){line, 1}), "expected '--- !u!CLASS &ID' and an object");
    if (is_2d_collider(body + 1)) self->class_id = COLLIDER_2D;
    self->id = strtoll(after + 2, &after, 10);
    self->is_stripped = starts_with(after, " stripped");
    NG_TRY(ng_unity_note_header(self->damage, self->class_id, self->id, (spot){line, 1}));
    if (!matters(self->class_id)) return NG_OK;
    ng_status status = ng_yaml_open(&self->yaml, from, body + 1, (size_t)(end - body - 1), line);
    if (status == NG_OK) status = read_body(self);
    ng_yaml_close(&self->yaml);
    if (status == NG_OK || status == NG_ERROR_MEMORY || self->class_id != SCRIPT) return status;
    /* Scripts hold any data at all, and Unity does not always write it as valid YAML. */
    return ng_scene_warn(self->project->load->scene, from->error, "%s:%u: a script cannot be read, and is left out",
                         from->name, line);
}

static ng_status read_documents(damage_check *damage, unity_asset *asset) {
    const source *from = damage->from;
    const char *header = NULL;
    uint32_t line = 1, header_line = 0;
    for (const char *at = from->content.items;; line++) {
        if (starts_with(at, "<<<<<<< "))
            return SOURCE_FAIL(from, ((spot){line, 1}), "the file has a merge conflict that is not resolved");
        if (!*at || starts_with(at, "--- !u!")) {
            if (header)
                NG_TRY(read_document(&(document){.project = damage->project, .asset = asset, .damage = damage}, from,
                                     header, at, header_line));
            if (!*at) break;
            header = at;
            header_line = line;
        }
        at += strcspn(at, "\n");
        at += *at == '\n';
    }
    return header ? ng_unity_check_whole(damage, line - 1)
                  : SOURCE_FAIL(from, WHOLE_FILE, "there are no Unity objects in it; if it is binary, then %s",
                                UNITY_BINARY_ADVICE);
}

ng_status ng_unity_parse(unity_project *project, unity_asset *asset, const source *from) {
    damage_check damage = {.project = project, .from = from};
    ng_status status = read_documents(&damage, asset);
    ng_unity_free_damage_check(&damage);
    return status;
}
