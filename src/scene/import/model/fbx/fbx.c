#include "scene/import/model/fbx/fbx.h"

#include "scene/import/model/fbx/meshes.h"
#include "scene/import/model/fbx/transforms.h"

typedef struct fbx_node {
    const fbx_object *object;
    placement mesh; /* Within the node. */
    bool is_skipped;
} fbx_node;

typedef struct fbx_reader {
    fbx_graph graph;
    fbx_transform defaults;
    skip_list *skip;
    model_tree *tree;
    NG_ARRAY(fbx_node) nodes;
    NG_ARRAY(placement) places; /* Of those. */
    NG_ARRAY(mesh_range) meshes;
    text name; /* Of the node at hand. */
} fbx_reader;

typedef struct global_settings {
    double up_axis, up_sign, centimetres;
} global_settings;

static global_settings read_settings(const fbx_file *file) {
    static const fbx_property wanted[] = {{"UpAxis", 1, offsetof(global_settings, up_axis)},
                                          {"UpAxisSign", 1, offsetof(global_settings, up_sign)},
                                          {"UnitScaleFactor", 1, offsetof(global_settings, centimetres)}};
    global_settings made = {AXIS_Y, 1, 1};
    ng_fbx_read_properties(file, ng_fbx_next(file, file->records.items, NULL, "GlobalSettings"), wanted,
                           NG_COUNT(wanted), &made);
    return made;
}

static placement place_root(global_settings settings, double unit) {
    int axis = settings.up_axis == AXIS_X ? AXIS_X : settings.up_axis == AXIS_Z ? AXIS_Z : AXIS_Y;
    return ng_place_upright(axis, settings.up_sign < 0, unit);
}

static ng_status take_name(fbx_reader *self, const fbx_object *node) {
    self->name.count = 0;
    ng_fbx_add_name(&self->graph.file, node, &self->name);
    return self->name.failed ? NG_OUT_OF_MEMORY(self->graph.file.from->error) : NG_OK;
}

/* NULL after the last. A node has one parent, so a second connection to it, or a cycle, is passed over. */
static fbx_object *next_new_child(const fbx_reader *self, const fbx_object *parent, uint32_t *cursor) {
    fbx_object *child;
    do child = ng_fbx_next_child(&self->graph, parent, FBX_NODE, cursor);
    while (child && child->number != 0);
    if (child) child->number = (uint32_t)self->graph.file.instances->node_count + 1;
    return child;
}

static ng_status begin_node(fbx_reader *self, const fbx_object *node, int depth, fbx_transform *own) {
    *own = self->defaults;
    ng_fbx_read_transform(&self->graph.file, node->record, own);
    NG_TRY(ng_count_node(self->graph.file.instances, depth));
    return take_name(self, node);
}

static ng_status find_mesh(fbx_reader *self, fbx_object *mesh, const fbx_stance *stance, mesh_range *found) {
    if (mesh->number == 0) {
        NG_TRY(ng_fbx_read_mesh(&self->graph, mesh, stance, found));
        if (!NG_APPEND(self->name.allocator, self->meshes, *found))
            return NG_OUT_OF_MEMORY(self->graph.file.from->error);
        mesh->number = (uint32_t)self->meshes.count;
    }
    *found = self->meshes.items[mesh->number - 1];
    return NG_OK;
}

/* A skinned mesh follows its joints, and not its node. `stance` may be NULL. */
static ng_status add_meshes(fbx_reader *self, const fbx_object *node, const placement *place,
                            const fbx_stance *stance) {
    const fbx_file *file = &self->graph.file;
    if (ng_fbx_next_child(&self->graph, node, FBX_CURVED_SURFACE, &(uint32_t){0})) {
        NG_TRY(take_name(self, node));
        return SOURCE_FAIL(
            file->from, WHOLE_FILE,
            "'%.60s' is a NURBS surface or a patch, which is not read; export it as polygons, or skip it",
            text_string(&self->name));
    }
    uint32_t cursor = 0;
    for (fbx_object *mesh; (mesh = ng_fbx_next_child(&self->graph, node, FBX_MESH, &cursor));) {
        mesh_range found;
        bool is_skinned = ng_fbx_is_skinned(&self->graph, mesh);
        NG_TRY(find_mesh(self, mesh, stance, &found));
        NG_TRY(ng_add_instance(file->instances, found, stance && is_skinned ? &UNMOVED : place));
        NG_TRY(ng_count_steps(file->instances, 1));
        if (self->tree) self->tree->parts.items[node->number - 1].is_skinned = is_skinned;
    }
    return NG_OK;
}

static ng_status place_children(fbx_reader *self, const fbx_object *parent, const fbx_pose *above, bool is_skipped,
                                int depth) {
    uint32_t cursor = 0;
    for (const fbx_object *node; (node = next_new_child(self, parent, &cursor));) {
        fbx_transform own;
        NG_TRY(begin_node(self, node, depth, &own));
        fbx_pose pose = ng_fbx_pose(&own, above);
        fbx_node made = {node, ng_fbx_place_mesh(&own),
                         ng_skip_list_matches(self->skip, text_string(&self->name)) || is_skipped};
        if (!NG_APPEND(self->name.allocator, self->nodes, made) ||
            !NG_APPEND(self->name.allocator, self->places, pose.whole))
            return NG_OUT_OF_MEMORY(self->graph.file.from->error);
        NG_TRY(place_children(self, node, &pose, made.is_skipped, depth + 1));
    }
    return NG_OK;
}

static ng_status place_meshes(fbx_reader *self, placement root) {
    NG_TRY(place_children(self, self->graph.objects.items, &(fbx_pose){root, root, NO_SCALE, NO_SCALE}, false, 1));
    for (size_t n = 0; n < self->nodes.count; n++) {
        const fbx_node *node = &self->nodes.items[n];
        fbx_stance stance = {self->places.items, ng_place_within(&self->places.items[n], node->mesh), node->mesh};
        if (!node->is_skipped) NG_TRY(add_meshes(self, node->object, &stance.mesh, &stance));
    }
    return NG_OK;
}

/* An engine puts each node's origin at its scaling pivot. `above` undoes that for the parent. */
static ng_status list_children(fbx_reader *self, const fbx_object *parent, const placement *above, int depth) {
    uint32_t cursor = 0;
    for (const fbx_object *node; (node = next_new_child(self, parent, &cursor));) {
        fbx_transform own;
        NG_TRY(begin_node(self, node, depth, &own));
        ng_vec3 pivot = vec3_of(own.scaling_pivot);
        placement place = ng_place_within(above, ng_fbx_place_locally(&own));
        placement back = ng_place_at(add_scaled(NO_SHIFT, pivot, -1), NO_TURN, NO_SCALE);
        NG_TRY(ng_begin_part(self->tree, text_string(&self->name), parent->number ? parent->number - 1 : NO_PART,
                             ng_place_within(&place, ng_place_at(pivot, NO_TURN, NO_SCALE)),
                             self->graph.file.instances->index_count));
        place = ng_place_within(&back, ng_fbx_place_mesh(&own));
        NG_TRY(add_meshes(self, node, &place, NULL));
        NG_TRY(list_children(self, node, &back, depth + 1));
    }
    return NG_OK;
}

static ng_status read_nodes(fbx_reader *self) {
    const double centimetres_a_metre = 100;
    global_settings settings = read_settings(&self->graph.file);
    self->defaults = ng_fbx_default_transform(&self->graph.file);
    if (!self->tree) return place_meshes(self, place_root(settings, settings.centimetres / centimetres_a_metre));
    self->tree->unit = settings.centimetres / centimetres_a_metre;
    placement root = place_root(settings, 1);
    return list_children(self, self->graph.objects.items, &root, 1);
}

ng_status ng_read_fbx(source *from, skip_list *skip, instance_list *into, model_tree *tree) {
    const ng_allocator *allocator = from->content.allocator;
    fbx_reader self = {.skip = skip, .tree = tree, .name = {.allocator = allocator}};
    ng_status status = ng_fbx_read_graph(&self.graph, from, into);
    if (status == NG_OK) status = read_nodes(&self);
    ng_fbx_close_graph(&self.graph);
    ng_release(allocator, self.nodes.items);
    ng_release(allocator, self.places.items);
    ng_release(allocator, self.meshes.items);
    ng_text_free(&self.name);
    return status;
}
