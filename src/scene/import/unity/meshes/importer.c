#include "scene/import/unity/meshes/importer.h"

#include "scene/io/yaml/json.h"
#include "scene/io/yaml/tree.h"

#include <navgrid/scene.h>

#include <stdio.h>
#include <stdlib.h>

/* In the oldest tables an id's class is its hundred thousands. Unity 5 was the first to heed a file's unit. */
enum { IDS_A_CLASS = 100000, FIRST_WITH_FILE_SCALE = 17, LONGEST_KEY = 300 };

static bool list_id(model_importer *self, long long class_id, const char *name, int64_t id) {
    char key[LONGEST_KEY];
    snprintf(key, sizeof key, "%lld %s", class_id, name);
    if (ng_name_table_get(&self->names, key) != TABLE_NONE) return true;
    return NG_APPEND(self->names.names.allocator, self->ids, id) &&
           ng_name_table_set(&self->names, key, (uint32_t)self->ids.count - 1);
}

static bool read_tables(model_importer *self, const yaml_reader *yaml, const node *settings) {
    const node *older = node_member(yaml, settings, "fileIDToRecycleName");
    for (const node *key = NULL; older && older->kind == NODE_MAP && (key = node_next(older, key)); key += key->size) {
        int64_t id = strtoll(node_text(yaml, key), NULL, 10);
        if (!list_id(self, id / IDS_A_CLASS, node_text(yaml, key + key->size), id)) return false;
    }
    const node *newer = node_member(yaml, settings, "internalIDToNameTable");
    for (const node *item = NULL; newer && newer->kind == NODE_LIST && (item = node_next(newer, item));) {
        const node *first = node_member(yaml, item, "first");
        const node *name = node_member(yaml, item, "second");
        if (!name || !first || first->kind != NODE_MAP || first->children != 2) continue;
        const node *key = first + 1;
        if (!list_id(self, strtoll(node_text(yaml, key), NULL, 10), node_text(yaml, name),
                     strtoll(node_text(yaml, key + key->size), NULL, 10)))
            return false;
    }
    return true;
}

static ng_status read_settings(model_importer *self, yaml_reader *yaml) {
    const node *top;
    NG_TRY(ng_yaml_read(yaml, &top));
    const node *settings = node_member(yaml, top, "ModelImporter");
    const node *meshes = node_member(yaml, settings, "meshes");
    bool is_recent = node_member_number(yaml, settings, "serializedVersion", INFINITY) >= FIRST_WITH_FILE_SCALE;
    self->scale = node_member_number(yaml, meshes, "globalScale", 1);
    self->uses_file_scale = node_member_number(yaml, meshes, "useFileScale", is_recent) != 0;
    self->adds_colliders = node_member_number(yaml, meshes, "addColliders", 0) != 0;
    self->keeps_lone_root = node_member_number(yaml, meshes, "preserveHierarchy", 0) != 0;
    self->bakes_axes = node_member_number(yaml, meshes, "bakeAxisConversion", 0) != 0;
    return read_tables(self, yaml, settings) ? NG_OK : NG_OUT_OF_MEMORY(yaml->from->error);
}

ng_status ng_unity_read_importer(source *from, model_importer *made) {
    /* Until it is known that there are none, colliders may be missing. */
    *made = (model_importer){.adds_colliders = true, .names = empty_name_table(from->content.allocator)};
    bool is_guessed;
    NG_TRY(ng_source_decode(from, &is_guessed));
    ng_yaml_accept_json(from);
    yaml_reader yaml;
    ng_status status = ng_yaml_open(&yaml, from, from->content.items, from->content.count, 0);
    if (status == NG_OK) status = read_settings(made, &yaml);
    ng_yaml_close(&yaml);
    return status;
}

void ng_unity_free_importer(model_importer *self) {
    ng_release(self->names.names.allocator, self->ids.items);
    ng_name_table_free(&self->names);
}

int64_t ng_unity_take_listed_id(model_importer *self, int32_t class_id, const char *name) {
    char key[LONGEST_KEY];
    snprintf(key, sizeof key, "%d %s", (int)class_id, name);
    uint32_t place = ng_name_table_get(&self->names, key);
    int64_t id = 0;
    if (place != TABLE_NONE) NG_SWAP(int64_t, id, self->ids.items[place]);
    return id;
}
