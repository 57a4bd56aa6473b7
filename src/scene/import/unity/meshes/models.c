#include "scene/import/unity/meshes/models.h"

#include "scene/import/identify.h"
#include "scene/import/model/model.h"
#include "scene/import/unity/meshes/draft.h"
#include "scene/import/unity/project.h"
#include "scene/import/unity/properties.h"
#include "scene/io/files.h"
#include "scene/io/yaml/json.h"
#include "scene/io/yaml/tree.h"

#include <navgrid/scene.h>

#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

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

/* Free it even when this fails. */
static ng_status unity_read_importer(source *from, model_importer *made) {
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

static void unity_free_importer(model_importer *self) {
    ng_release(self->names.names.allocator, self->ids.items);
    ng_name_table_free(&self->names);
}

/* The id that its table lists, or 0. Each is handed out once, so that a second object of that name gets its own. */
static int64_t unity_take_listed_id(model_importer *self, int32_t class_id, const char *name) {
    char key[LONGEST_KEY];
    snprintf(key, sizeof key, "%d %s", (int)class_id, name);
    uint32_t place = ng_name_table_get(&self->names, key);
    int64_t id = 0;
    if (place != TABLE_NONE) NG_SWAP(int64_t, id, self->ids.items[place]);
    return id;
}

/* What Unity makes of each part of a model. */
typedef struct part_note {
    int64_t mesh_id;    /* 0 if it has no mesh of its own. */
    uint32_t mesh;      /* Among the project's, once it is wanted. */
    uint32_t next_run;  /* In an OBJ, a later part of the same group, or NO_PART. */
    uint32_t transform; /* Among the objects of the model's asset. */
} part_note;

typedef struct unity_model {
    model_importer importer;
    model_tree tree;
    part_note *notes;
    table parts_by_id; /* Of meshes. */
    uint32_t mesh_count, last_with_mesh;
    uint32_t lone_root;  /* A part that stands for the whole, or NO_PART. */
    uint32_t why_unread; /* In the project's strings. */
    double scale;
    bool is_obj;
} unity_model;

static int64_t hash_of(const text *name) {
    return (int64_t)XXH64(text_string(name), name->count, 0);
}

/* The hash ends in a number that tells meshes of one name apart. */
static bool name_mesh(unity_project *project, unity_model *self, uint32_t part, name_table *namesakes) {
    const char *name = part_name(&self->tree, part);
    uint32_t before = ng_name_table_get(namesakes, name);
    if (self->is_obj && before != TABLE_NONE) {
        self->notes[part].next_run = self->notes[before].next_run;
        self->notes[before].next_run = part;
        return true;
    }
    uint32_t count = before == TABLE_NONE ? 0 : before + 1;
    text hashed = {.allocator = project->allocator};
    ng_text_format(&hashed, "Type:Mesh->%s%u", name, count);
    int64_t listed = unity_take_listed_id(&self->importer, MESH, name);
    self->notes[part].mesh_id = listed ? listed : hash_of(&hashed);
    self->mesh_count++;
    self->last_with_mesh = part;
    bool is_named = !hashed.failed && ng_name_table_set(namesakes, name, self->is_obj ? part : count) &&
                    ng_table_set(&self->parts_by_id, project->allocator, (uint64_t)self->notes[part].mesh_id, part);
    ng_text_free(&hashed);
    return is_named;
}

static ng_status note_parts(unity_project *project, unity_model *self) {
    const model_tree *tree = &self->tree;
    self->notes = ng_allocate(project->allocator, tree->parts.count + 1, sizeof *self->notes);
    name_table namesakes = empty_name_table(project->allocator);
    bool has_memory = self->notes != NULL;
    uint32_t top_count = 0;
    for (uint32_t n = 0; has_memory && n < tree->parts.count; n++) {
        self->notes[n] = (part_note){.mesh = NO_OBJECT, .next_run = NO_PART};
        top_count += tree->parts.items[n].parent == NO_PART;
        if (tree->parts.items[n].index_count > 0) has_memory = name_mesh(project, self, n, &namesakes);
    }
    ng_name_table_free(&namesakes);
    if (top_count == 1 && !self->is_obj && !self->importer.keeps_lone_root) self->lone_root = 0;
    self->scale = self->importer.scale * (self->importer.uses_file_scale ? tree->unit : 1);
    return has_memory ? NG_OK : NG_OUT_OF_MEMORY(project->error);
}

static ng_status read_tree(unity_project *project, unity_model *self, source *from) {
    model_format format = ng_model_format(from);
    self->is_obj = format == MODEL_OBJ;
    if (format != MODEL_OBJ && format != MODEL_FBX)
        return SOURCE_FAIL(from, WHOLE_FILE, "only FBX and OBJ are read in a Unity project; export it as one of those");
    if (self->importer.bakes_axes) return SOURCE_FAIL(from, WHOLE_FILE, "it is imported with Bake Axis Conversion");
    ng_status status = ng_read_model_tree(from, &self->tree);
    /* The source does not last, and from here on only its allocator is wanted. */
    self->tree.triangles.from = &project->load->from;
    return status;
}

static ng_status read_model(unity_project *project, uint32_t file, unity_model *self) {
    unity_source read;
    ng_status status = ng_unity_open_source(project, file, ".meta", &read);
    if (status == NG_OK) status = unity_read_importer(&read.from, &self->importer);
    status = ng_unity_excuse(project, &read.from, status, "its model's .meta file", &self->why_unread);
    ng_unity_close_source(&read);
    if (status != NG_OK || self->why_unread) return status;
    status = ng_unity_open_source(project, file, "", &read);
    if (status == NG_OK) status = read_tree(project, self, &read.from);
    status = ng_unity_excuse(project, &read.from, status, "its model", &self->why_unread);
    ng_unity_close_source(&read);
    return status != NG_OK || self->why_unread ? status : note_parts(project, self);
}

static ng_status find_model(unity_project *project, uint32_t file, unity_model **model) {
    uint32_t *number = &project->files.items[file].model;
    if (*number != NO_OBJECT) {
        *model = &project->models.items[*number];
        return NG_OK;
    }
    unity_model blank = {.importer = {.adds_colliders = true, .names = empty_name_table(project->allocator)},
                         .tree = {.triangles = {.from = &project->load->from}},
                         .lone_root = NO_PART};
    if (!NG_APPEND(project->allocator, project->models, blank)) return NG_OUT_OF_MEMORY(project->error);
    *number = (uint32_t)project->models.count - 1;
    *model = &project->models.items[*number];
    return read_model(project, file, *model);
}

void ng_unity_close_models(unity_project *project) {
    for (size_t n = 0; n < project->models.count; n++) {
        unity_model *model = &project->models.items[n];
        unity_free_importer(&model->importer);
        ng_model_tree_free(&model->tree);
        ng_table_free(&model->parts_by_id, project->allocator);
        ng_release(project->allocator, model->notes);
    }
    ng_release(project->allocator, project->models.items);
}

/* Unity mirrors x, and winds the faces back. */
static ng_status draft_part(mesh_draft *draft, const unity_model *self, uint32_t number) {
    const triangle_list *all = &self->tree.triangles;
    for (; number != NO_PART; number = self->notes[number].next_run) {
        const model_part *part = &self->tree.parts.items[number];
        for (size_t at = part->first_index; at < part->first_index + part->index_count; at += 3) {
            ng_vec3 corners[3];
            for (size_t n = 0; n < 3; n++) {
                ng_vec3 point = all->points.items[all->indices.items[at + 2 - n]];
                corners[n] = (ng_vec3){-point.x * self->scale, point.y * self->scale, point.z * self->scale};
            }
            NG_TRY(ng_draft_add_face(draft, corners, 3));
        }
    }
    return NG_OK;
}

ng_status ng_unity_find_model_mesh(unity_project *project, uint32_t file, int64_t id, uint32_t *mesh) {
    unity_model *self;
    NG_TRY(find_model(project, file, &self));
    if (self->why_unread) return ng_add_unread_mesh(project, unity_string(project, self->why_unread), mesh);
    uint32_t part = ng_table_get(&self->parts_by_id, (uint64_t)id);
    if (part == TABLE_NONE && self->mesh_count == 1) part = self->last_with_mesh;
    if (part == TABLE_NONE) return ng_add_unread_mesh(project, "its model has no mesh with the id that it names", mesh);
    if (self->notes[part].mesh == NO_OBJECT) {
        mesh_draft draft;
        ng_begin_draft(&draft, project);
        NG_TRY(ng_finish_draft(&draft, draft_part(&draft, self, part), &self->notes[part].mesh));
    }
    *mesh = self->notes[part].mesh;
    return NG_OK;
}

typedef struct asset_maker {
    unity_project *project;
    unity_model *model;
    unity_asset *asset;
    uint32_t guid;
} asset_maker;

/* The root is NO_PART. */
static void add_path(text *into, const unity_model *self, uint32_t part) {
    if (part == NO_PART || part == self->lone_root) {
        text_add(into, "//RootNode/root");
        return;
    }
    add_path(into, self, self->tree.parts.items[part].parent);
    ng_text_format(into, "/%s", part_name(&self->tree, part));
}

static ng_status add_object(asset_maker *self, int32_t class_id, const char *class_name, uint32_t part,
                            unity_object **added) {
    bool is_root = part == NO_PART || part == self->model->lone_root;
    text hashed = {.allocator = self->project->allocator};
    ng_text_format(&hashed, "Type:%s->", class_name);
    add_path(&hashed, self->model, part);
    if (class_id != GAME_OBJECT) ng_text_format(&hashed, "/%s", class_name);
    text_add_char(&hashed, '0');
    const char *name = is_root ? "//RootNode" : part_name(&self->model->tree, part);
    int64_t listed = unity_take_listed_id(&self->model->importer, class_id, name);
    unity_object made = ng_unity_new_object(class_id, listed ? listed : hash_of(&hashed));
    bool has_memory = !hashed.failed && NG_APPEND(self->project->allocator, self->asset->objects, made);
    ng_text_free(&hashed);
    if (!has_memory) return NG_OUT_OF_MEMORY(self->project->error);
    *added = &self->asset->objects.items[self->asset->objects.count - 1];
    return NG_OK;
}

static unity_transform transform_of(const placement *place, double scale) {
    mat4 matrix = GLM_MAT4_IDENTITY_INIT;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            double mirrored = (row == 0) == (column == 0) ? place->rows[row][column] : -place->rows[row][column];
            matrix[column][row] = (float)ng_clamp(mirrored, -1e15, 1e15);
        }
    }
    mat4 turn;
    vec3 size;
    versor rotation;
    glm_decompose_rs(matrix, turn, size);
    glm_mat4_quat(turn, rotation);
    return (unity_transform){
        .position = {-place->rows[0][3] * scale, place->rows[1][3] * scale, place->rows[2][3] * scale},
        .rotation = {rotation[0], rotation[1], rotation[2], rotation[3]},
        .scale = {size[0], size[1], size[2]}};
}

/* A game object, and the transform after it. */
static ng_status add_node(asset_maker *self, uint32_t part, const char *name, uint32_t parent,
                          unity_object **transform) {
    unity_object *owner;
    NG_TRY(add_object(self, GAME_OBJECT, "GameObject", part, &owner));
    NG_TRY(ng_unity_keep(self->project, name, &owner->name));
    NG_TRY(add_object(self, TRANSFORM, "Transform", part, transform));
    (*transform)->links[LINK_OWNER].object = (uint32_t)self->asset->objects.count - 2;
    (*transform)->links[LINK_PARENT].object = parent;
    return NG_OK;
}

static ng_status add_component(asset_maker *self, int32_t class_id, const char *class_name, uint32_t part,
                               uint32_t owner, int64_t mesh_id) {
    unity_object *component;
    NG_TRY(add_object(self, class_id, class_name, part, &component));
    component->links[LINK_OWNER].object = owner;
    component->data = (unity_reference){mesh_id, self->guid};
    return NG_OK;
}

/* A skinned mesh has a renderer of another kind, which no surface bakes. */
static ng_status add_components(asset_maker *self, uint32_t part, uint32_t owner, int64_t mesh_id) {
    if (self->model->importer.adds_colliders)
        NG_TRY(add_component(self, MESH_COLLIDER, "MeshCollider", part, owner, mesh_id));
    if (part != NO_PART && self->model->tree.parts.items[part].is_skinned) return NG_OK;
    NG_TRY(add_component(self, MESH_FILTER, "MeshFilter", part, owner, mesh_id));
    return add_component(self, MESH_RENDERER, "MeshRenderer", part, owner, mesh_id);
}

enum { ROOT_OBJECT, ROOT_TRANSFORM };

static ng_status add_part(asset_maker *self, uint32_t number) {
    unity_model *model = self->model;
    const model_part *part = &model->tree.parts.items[number];
    part_note *note = &model->notes[number];
    if (model->is_obj && !note->mesh_id) return NG_OK;
    unity_object *transform = &self->asset->objects.items[ROOT_TRANSFORM];
    uint32_t parent = part->parent == NO_PART ? ROOT_TRANSFORM : model->notes[part->parent].transform;
    if (number != model->lone_root) NG_TRY(add_node(self, number, part_name(&model->tree, number), parent, &transform));
    transform->transform = transform_of(&part->place, model->scale);
    note->transform = (uint32_t)(transform - self->asset->objects.items);
    return note->mesh_id ? add_components(self, number, note->transform - 1, note->mesh_id) : NG_OK;
}

static ng_status add_objects(asset_maker *self) {
    const unity_model *model = self->model;
    const char *file = self->asset->file.items;
    text name = {.allocator = self->project->allocator};
    const char *stem = file + ng_folder_length(file);
    ng_text_add_bytes(&name, stem, (size_t)(strrchr(stem, '.') - stem));
    unity_object *transform;
    ng_status status = name.failed ? NG_OUT_OF_MEMORY(self->project->error)
                                   : add_node(self, NO_PART, text_string(&name), NO_OBJECT, &transform);
    ng_text_free(&name);
    NG_TRY(status);
    transform->is_guessed = model->why_unread != 0;
    if (model->why_unread) NG_TRY(add_components(self, NO_PART, ROOT_OBJECT, 1));
    for (uint32_t n = 0; !model->why_unread && n < model->tree.parts.count; n++) NG_TRY(add_part(self, n));
    NG_TRY(add_node(self, NO_PART, "", ROOT_TRANSFORM, &transform));
    transform->is_unplaced = true;
    transform->id = transform[-1].id = 0;
    transform[-1].name = self->asset->objects.items[ROOT_OBJECT].name;
    transform[-1].layer = UNKNOWN_LAYER;
    return NG_OK;
}

ng_status ng_unity_find_model_asset(unity_project *project, uint32_t file, uint32_t guid, uint32_t *asset) {
    if (project->files.items[file].asset == NO_OBJECT) {
        asset_maker self = {.project = project, .guid = guid};
        NG_TRY(find_model(project, file, &self.model));
        NG_TRY(ng_unity_add_asset(project, unity_string(project, project->files.items[file].path), &self.asset));
        NG_TRY(add_objects(&self));
        self.asset->is_model = true;
        self.asset->total_objects = (double)self.asset->objects.count;
        project->files.items[file].asset = (uint32_t)project->assets.count - 1;
    }
    *asset = project->files.items[file].asset;
    return NG_OK;
}
