#include "scene/import/model/gltf/gltf.h"

#include "scene/import/model/gltf/meshes.h"

#include <stdio.h>

typedef struct placed_node {
    gltf_item item;
    placement place; /* In the model's space. */
    bool is_shown;
} placed_node;

typedef struct gltf_reader {
    gltf_file file;
    draco_set draco;
    skip_list *skip;
    NG_ARRAY(placed_node) nodes;
    NG_ARRAY(mesh_range) meshes; /* Those that no node has changed. */
    table numbers;               /* Of both, by the addresses of their JSON. */
    NG_ARRAY(placement) joints;  /* Of the skin that is being read. */
} gltf_reader;

static bool has_one_of(const char *name, const char *const *parts, size_t count) {
    while (count > 0 && !strstr(name, parts[count - 1])) count--;
    return count > 0;
}

/* An extension that is required and not known may change the shape. */
static ng_status check_extension(const source *from, const char *name) {
    static const char *const packings[] = {"_meshopt_compression", "KHR_draco_mesh_compression"};
    static const char *const understood[] = {"KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_binary_glTF"};
    static const char *const not_shape[] = {"material",  "texture",    "light",         "technique", "image",
                                            "animation", "visibility", "audio",         "physics",   "_shapes",
                                            "xmp",       "_lod",       "interactivity", "ability"};
    if (has_one_of(name, packings, NG_COUNT(packings)))
        return ng_has_codecs() ? NG_OK
                               : SOURCE_FAIL(from, WHOLE_FILE,
                                             "the model is packed with %.60s, and this navgrid was built without Draco "
                                             "and meshoptimizer; build it with -Dmodels=enabled, or export the model "
                                             "without compression",
                                             name);
    if (has_one_of(name, understood, NG_COUNT(understood)) || has_one_of(name, not_shape, NG_COUNT(not_shape)))
        return NG_OK;
    return SOURCE_FAIL(from, WHOLE_FILE, "the model needs the extension '%.60s', which is not read; export it without",
                       name);
}

static ng_status read_placement(const gltf_file *file, const gltf_item *node, placement *made) {
    double matrix[16] = {0}, position[3] = {0, 0, 0}, turn[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    NG_TRY(ng_gltf_numbers(file, node, "matrix", NG_COUNT(matrix), matrix));
    NG_TRY(ng_gltf_numbers(file, node, "translation", NG_COUNT(position), position));
    NG_TRY(ng_gltf_numbers(file, node, "rotation", NG_COUNT(turn), turn));
    NG_TRY(ng_gltf_numbers(file, node, "scale", NG_COUNT(scale), scale));
    *made = gltf_get(node, "matrix")
                ? ng_placement_of_columns(matrix)
                : ng_place_at(vec3_of(position), (ng_quat){turn[0], turn[1], turn[2], turn[3]}, vec3_of(scale));
    return NG_OK;
}

static ng_status remember(gltf_reader *self, const json_t *item, size_t number) {
    return ng_table_set(&self->numbers, self->file.allocator, gltf_key(item), (uint32_t)number)
               ? NG_OK
               : NG_OUT_OF_MEMORY(self->file.from->error);
}

static ng_status place_nodes(gltf_reader *self, const placed_node *parent, const char *key, int depth);

/* It goes on under a skipped node, which may hold a joint, or another name of the list. */
static ng_status place_node(gltf_reader *self, const placed_node *parent, const gltf_item *item, int depth) {
    placed_node made = {.item = *item};
    const char *name = gltf_string(gltf_get(item, "name"));
    NG_TRY(ng_count_node(self->file.instances, depth));
    NG_TRY(read_placement(&self->file, item, &made.place));
    made.place = ng_place_within(&parent->place, made.place);
    made.is_shown = !ng_skip_list_matches(self->skip, *name ? name : item->name) && parent->is_shown;
    NG_TRY(remember(self, item->json, self->nodes.count));
    if (!NG_APPEND(self->file.allocator, self->nodes, made)) return NG_OUT_OF_MEMORY(self->file.from->error);
    return place_nodes(self, &made, "children", depth + 1);
}

static ng_status place_nodes(gltf_reader *self, const placed_node *parent, const char *key, int depth) {
    const json_t *list = gltf_get(&parent->item, key);
    if (list && !json_is_array(list)) return GLTF_FAIL(&self->file, &parent->item, "needs a list as its %s", key);
    for (size_t n = 0; n < json_array_size(list); n++) {
        gltf_item child;
        NG_TRY(ng_gltf_find(&self->file, &parent->item, json_array_get(list, n), "nodes", &child));
        NG_TRY(place_node(self, parent, &child, depth));
    }
    return NG_OK;
}

/* Those outside the scene may be joints. With no scene, they are the model. */
static ng_status place_other_roots(gltf_reader *self, bool is_shown, table *children) {
    const json_t *nodes = json_object_get(self->file.root, "nodes");
    for (size_t n = 0; n < json_array_size(nodes); n++) {
        const json_t *list = json_object_get(json_array_get(nodes, n), "children");
        for (size_t each = 0; each < json_array_size(list); each++) {
            double child = ng_clamp(json_number_value(json_array_get(list, each)), 0, UINT32_MAX);
            if (!ng_table_set(children, self->file.allocator, (uint64_t)child, 0))
                return NG_OUT_OF_MEMORY(self->file.from->error);
        }
    }
    for (size_t n = 0; n < json_array_size(nodes); n++) {
        gltf_item item = {.json = json_array_get(nodes, n)};
        snprintf(item.name, sizeof item.name, "nodes[%zu]", n);
        if (ng_table_get(children, n) == TABLE_NONE && ng_table_get(&self->numbers, gltf_key(item.json)) == TABLE_NONE)
            NG_TRY(place_node(self, &(placed_node){.place = UNMOVED, .is_shown = is_shown}, &item, 1));
    }
    return NG_OK;
}

static ng_status place_scene(gltf_reader *self) {
    const gltf_item top = {self->file.root, "the file"};
    json_t *scenes = gltf_get(&top, "scenes");
    placed_node scene = {{json_array_get(scenes, 0), "scenes[0]"}, UNMOVED, true};
    if (json_is_object(scenes)) scene.item.json = json_object_iter_value(json_object_iter(scenes));
    if (scene.item.json && gltf_get(&top, "scene"))
        NG_TRY(ng_gltf_find(&self->file, &top, gltf_get(&top, "scene"), "scenes", &scene.item));
    NG_TRY(place_nodes(self, &scene, "nodes", 1));
    if (scene.item.json && !gltf_get(&top, "skins")) return NG_OK;
    table children = {0};
    ng_status status = place_other_roots(self, !scene.item.json, &children);
    ng_table_free(&children, self->file.allocator);
    return status;
}

static ng_status read_skin(gltf_reader *self, const gltf_item *node) {
    enum { STEPS_A_JOINT = 100 };
    gltf_file *file = &self->file;
    gltf_item skin, joint;
    NG_TRY(ng_gltf_find(file, node, gltf_get(node, "skin"), "skins", &skin));
    const json_t *joints = gltf_get(&skin, "joints"), *reference = gltf_get(&skin, "inverseBindMatrices");
    accessor inverses = {.count = json_array_size(joints)};
    if (reference) NG_TRY(ng_gltf_open_accessor(file, &skin, reference, 16, &inverses));
    if (json_array_size(joints) == 0 || inverses.count < json_array_size(joints))
        return GLTF_REFUSE(file, &skin, "needs joints, and an inverse bind matrix for each");
    NG_TRY(ng_count_steps(file->instances, STEPS_A_JOINT * (double)json_array_size(joints)));
    for (size_t n = 0; n < json_array_size(joints); n++) {
        NG_TRY(ng_gltf_find(file, &skin, json_array_get(joints, n), "nodes", &joint));
        uint32_t number = ng_table_get(&self->numbers, gltf_key(joint.json));
        if (number == TABLE_NONE) return GLTF_REFUSE(file, &joint, "is its own ancestor");
        double matrix[16] = {1, [5] = 1, [10] = 1};
        ng_accessor_get(&inverses, n, matrix);
        placement place = ng_place_within(&self->nodes.items[number].place, ng_placement_of_columns(matrix));
        if (!NG_APPEND(file->allocator, self->joints, place)) return NG_OUT_OF_MEMORY(file->from->error);
    }
    return NG_OK;
}

static ng_status find_mesh(gltf_reader *self, const placed_node *node, const json_t *reference, mesh_range *found) {
    gltf_item mesh;
    gltf_pose pose = {gltf_get(&node->item, "weights"), self->joints.items, self->joints.count, &node->place};
    NG_TRY(ng_gltf_find(&self->file, &node->item, reference, "meshes", &mesh));
    if (pose.weights || pose.joint_count > 0) return ng_gltf_read_mesh(&self->file, &self->draco, &mesh, &pose, found);
    uint32_t number = ng_table_get(&self->numbers, gltf_key(mesh.json));
    if (number != TABLE_NONE) {
        *found = self->meshes.items[number];
        return NG_OK;
    }
    NG_TRY(ng_gltf_read_mesh(&self->file, &self->draco, &mesh, &pose, found));
    if (!NG_APPEND(self->file.allocator, self->meshes, *found)) return NG_OUT_OF_MEMORY(self->file.from->error);
    return remember(self, mesh.json, self->meshes.count - 1);
}

static ng_status add_gpu_instances(gltf_file *file, const gltf_item *instancing, mesh_range mesh,
                                   const placement *place) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    json_t *attributes = gltf_get(instancing, "attributes");
    accessor parts[NG_COUNT(names)] = {{0}};
    size_t count = SIZE_MAX;
    for (size_t n = 0; n < NG_COUNT(names); n++) {
        if (!json_object_get(attributes, names[n])) continue;
        NG_TRY(
            ng_gltf_open_accessor(file, instancing, json_object_get(attributes, names[n]), n == 1 ? 4 : 3, &parts[n]));
        if (count != SIZE_MAX && count != parts[n].count)
            return GLTF_REFUSE(file, instancing, "has instances whose lists differ in length");
        count = parts[n].count;
    }
    if (count == SIZE_MAX) return ng_add_instance(file->instances, mesh, place);
    for (size_t n = 0; mesh.index_count > 0 && n < count; n++) {
        double numbers[NG_COUNT(names)][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        for (size_t part = 0; part < NG_COUNT(names); part++) ng_accessor_get(&parts[part], n, numbers[part]);
        ng_quat turn = {numbers[1][0], numbers[1][1], numbers[1][2], numbers[1][3]};
        placement own = ng_place_within(place, ng_place_at(vec3_of(numbers[0]), turn, vec3_of(numbers[2])));
        NG_TRY(ng_add_instance(file->instances, mesh, &own));
    }
    return NG_OK;
}

/* A skinned mesh follows its joints, and not its node. */
static ng_status add_mesh(gltf_reader *self, const placed_node *node, const json_t *reference) {
    mesh_range mesh;
    self->joints.count = 0;
    if (gltf_get(&node->item, "skin") && !self->file.is_version_1) NG_TRY(read_skin(self, &node->item));
    NG_TRY(find_mesh(self, node, reference, &mesh));
    gltf_item instancing = gltf_extension(&node->item, "EXT_mesh_gpu_instancing");
    return add_gpu_instances(&self->file, &instancing, mesh, self->joints.count > 0 ? &UNMOVED : &node->place);
}

static ng_status read_model(gltf_reader *self) {
    const json_t *required = json_object_get(self->file.root, "extensionsRequired");
    for (size_t n = 0; n < json_array_size(required); n++)
        NG_TRY(check_extension(self->file.from, gltf_string(json_array_get(required, n))));
    NG_TRY(place_scene(self));
    NG_TRY(ng_draco_unpack_all(&self->draco, &self->file));
    for (size_t n = 0; n < self->nodes.count; n++) {
        const placed_node *node = &self->nodes.items[n];
        const json_t *several = gltf_get(&node->item, "meshes");
        if (!node->is_shown) continue;
        if (gltf_get(&node->item, "mesh")) NG_TRY(add_mesh(self, node, gltf_get(&node->item, "mesh")));
        for (size_t each = 0; self->file.is_version_1 && each < json_array_size(several); each++) {
            NG_TRY(ng_count_node(self->file.instances, 0));
            NG_TRY(add_mesh(self, node, json_array_get(several, each)));
        }
    }
    return NG_OK;
}

ng_status ng_read_gltf(source *from, skip_list *skip, instance_list *into) {
    gltf_reader self = {.skip = skip};
    ng_status status = ng_gltf_open(&self.file, from, into);
    if (status == NG_OK) status = read_model(&self);
    const ng_allocator *allocator = from->content.allocator;
    ng_release(allocator, self.nodes.items);
    ng_release(allocator, self.meshes.items);
    ng_release(allocator, self.joints.items);
    ng_table_free(&self.numbers, allocator);
    ng_draco_free(&self.draco, &self.file);
    ng_gltf_close(&self.file);
    return status;
}
