#include "scene/import/unity/parse.h"

#include "scene/import/identify.h"
#include "scene/import/unity/damage.h"
#include "scene/import/unity/lists.h"
#include "scene/import/unity/meshes/embedded.h"
#include "scene/import/unity/project.h"
#include "scene/import/unity/properties.h"
#include "scene/io/yaml/json.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_PATH = 160, DEEPEST_LIST = 5 };

typedef struct document {
    unity_project *project;
    unity_asset *asset;
    damage_check *damage;
    yaml_reader yaml;
    int32_t class_id;
    int64_t id;
    bool is_stripped;
    bool wants_tiles; /* A tilemap is slow to parse, and only matters under a collider. */
} document;

/* NULL if `map` is NULL or has no such key. `older` is the key's name in earlier versions. */
static const node *member(const document *self, const node *map, const char *key, const char *older) {
    const node *value = node_member(&self->yaml, map, key);
    return value || !older ? value : node_member(&self->yaml, map, older);
}

static int64_t file_id(const document *self, const node *reference) {
    return strtoll(node_member_text(&self->yaml, reference, "fileID"), NULL, 10);
}

static ng_status read_property(document *self, unity_object *object, const char *path, const node *value) {
    unity_property property = {path, node_text(&self->yaml, value), file_id(self, value),
                               node_member_text(&self->yaml, value, "guid")};
    return ng_source_blame(self->yaml.from, value->at, ng_unity_set_property(self->project, object, property));
}

/* Spells the path of each scalar as an override would, down to so many levels. `path` has room for LONGEST_PATH. */
static ng_status read_value(document *self, unity_object *object, char *path, const node *value, int levels) {
    bool is_scalar = value->kind == NODE_SCALAR || member(self, value, "fileID", NULL);
    if (is_scalar) return read_property(self, object, path, value);
    size_t length = strlen(path);
    size_t index = 0;
    for (const node *part = NULL; levels > 0 && (part = node_next(value, part));) {
        if (value->kind == NODE_MAP) {
            snprintf(path + length, LONGEST_PATH - length, ".%s", node_text(&self->yaml, part));
            part += part->size;
        } else if (levels > 1) {
            snprintf(path + length, LONGEST_PATH - length, ".Array.data[%zu]", index++);
        } else {
            break;
        }
        NG_TRY(read_value(self, object, path, part, levels - 1));
    }
    return NG_OK;
}

static ng_status read_object(document *self, const node *body) {
    unity_object object = ng_unity_new_object(self->class_id, self->id);
    self->project->edition++;
    if (self->class_id == MESH) NG_TRY(ng_unity_read_embedded_mesh(self->project, &self->yaml, body, &object.mesh));
    for (const node *key = node_next(body, NULL); key; key = node_next(body, key + key->size)) {
        const node *value = key + key->size;
        char path[LONGEST_PATH];
        snprintf(path, sizeof path, "%s", node_text(&self->yaml, key));
        int levels = value->kind != NODE_SCALAR && ng_unity_key_has_list(path) ? DEEPEST_LIST : 1;
        NG_TRY(read_value(self, &object, path, value, levels));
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
        const char *path = node_member_text(&self->yaml, item, "propertyPath");
        unity_override made = {.target = file_id(self, removes ? item : member(self, item, "target", NULL)),
                               .reference = {.id = file_id(self, reference)},
                               .at = item->at};
        if (!removes && !*path) continue;
        NG_TRY(ng_unity_keep(self->project, node_member_text(&self->yaml, reference, "guid"), &made.reference.guid));
        NG_TRY(ng_unity_keep(self->project, path, &made.path));
        NG_TRY(ng_unity_keep(self->project, node_member_text(&self->yaml, item, "value"), &made.value));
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
    NG_TRY(ng_unity_keep(self->project, node_member_text(&self->yaml, prefab, "guid"), &made.guid));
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
    if (self->class_id == NAV_MESH_SETTINGS)
        self->project->has_scene_bake = file_id(self, member(self, body, "m_NavMeshData", "m_NavMesh")) != 0;
    if (self->class_id == SCENE_ROOTS || self->class_id == NAV_MESH_SETTINGS) return NG_OK;
    if (self->is_stripped) return read_stand_in(self, body);
    return self->class_id == PREFAB_INSTANCE ? read_instance(self, body) : read_object(self, body);
}

static bool matters(const document *self) {
    static const int32_t others[] = {
        GAME_OBJECT,   SCRIPT,         CAMERA,    PREFAB_INSTANCE, SCENE_ROOTS,       MESH,
        OFF_MESH_LINK, NAV_MESH_AGENT, TILE_GRID, MESH_RENDERER,   NAV_MESH_SETTINGS, RIGIDBODY_2D};
    for (size_t n = 0; n < NG_COUNT(others); n++) {
        if (self->class_id == others[n]) return true;
    }
    return is_transform(self->class_id) || is_collider(self->class_id) || is_rendered(self->class_id) ||
           (self->class_id == TILEMAP && self->wants_tiles);
}

/* By name, since Unity keeps adding kinds. */
static bool is_named_collider_2d(const char *body) {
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
    if (!is_collider_2d(self->class_id) && is_named_collider_2d(body + 1)) self->class_id = OTHER_COLLIDER_2D;
    self->id = strtoll(after + 2, &after, 10);
    self->is_stripped = starts_with(after, " stripped");
    NG_TRY(ng_unity_note_header(self->damage, self->class_id, self->id, (spot){line, 1}));
    if (!matters(self)) return NG_OK;
    ng_status status = ng_yaml_open(&self->yaml, from, body + 1, (size_t)(end - body - 1), line);
    if (status == NG_OK) status = read_body(self);
    ng_yaml_close(&self->yaml);
    if (status == NG_ERROR_LIMIT && self->class_id == TILEMAP) return NG_OK; /* Its collider is named for it. */
    if (status == NG_OK || status == NG_ERROR_MEMORY || self->class_id != SCRIPT) return status;
    /* Scripts hold any data at all, and Unity does not always write it as valid YAML. */
    return ng_scene_warn(self->project->load->scene, from->error, "%s:%u: a script cannot be read, and is left out",
                         from->name, line);
}

static ng_status read_documents(damage_check *damage, unity_asset *asset) {
    const source *from = damage->from;
    const char *header = NULL;
    uint32_t line = 1, header_line = 0;
    bool wants_tiles = asset != damage->project->assets.items[0] || strstr(from->content.items, "TilemapCollider2D");
    for (const char *at = from->content.items;; line++) {
        if (starts_with(at, "<<<<<<< "))
            return SOURCE_FAIL(from, ((spot){line, 1}), "the file has a merge conflict that is not resolved");
        if (!*at || starts_with(at, "--- !u!")) {
            if (header)
                NG_TRY(read_document(
                    &(document){
                        .project = damage->project, .asset = asset, .damage = damage, .wants_tiles = wants_tiles},
                    from, header, at, header_line));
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

ng_status ng_unity_parse(unity_project *project, unity_asset *asset, source *from) {
    ng_yaml_accept_json(from);
    damage_check damage = {.project = project, .from = from};
    ng_status status = read_documents(&damage, asset);
    ng_unity_free_damage_check(&damage);
    return status;
}
