#include "scene/import/model/fbx/meshes.h"

#include <stdio.h>

/* Reading a property takes about as long as reading so many numbers. */
enum { STEPS_A_PROPERTY = 20 };

typedef struct mesh_reader {
    const fbx_graph *graph;
    const fbx_file *file;
    const fbx_stance *stance;
    fbx_numbers points, indices, numbers, keys;
    skinned_point *skinned;
    bool is_inside_out;
} mesh_reader;

bool ng_fbx_is_skinned(const fbx_graph *graph, const fbx_object *mesh) {
    return ng_fbx_next_child(graph, mesh, FBX_SKIN, &(uint32_t){0});
}

/* A deformer's `Indexes`, and so many of its other numbers for each. Exporters leave indices of deleted points. */
static ng_status read_indexed(mesh_reader *self, const fbx_object *deformer, const char *name, size_t width) {
    NG_TRY(ng_fbx_array(self->file, deformer->record, "Indexes", &self->indices));
    NG_TRY(ng_fbx_array(self->file, deformer->record, name, &self->numbers));
    if (self->numbers.count >= width * self->indices.count) return NG_OK;
    return SOURCE_FAIL(self->file->from, WHOLE_FILE, "the model is damaged: a deformer has more Indexes than %s", name);
}

static bool find_point(const mesh_reader *self, size_t n, size_t *point) {
    double index = self->indices.items[n];
    bool is_there = index >= 0 && 3 * index + 3 <= (double)self->points.count;
    *point = is_there ? (size_t)index : 0;
    return is_there;
}

/* Each shape counts in full at its key, a percentage, and the mesh itself at 0. */
typedef struct key_pair {
    double low, high;
} key_pair;

/* The nearest two that hold `percent`, or the last two on that side. */
static key_pair keys_around(const fbx_numbers *keys, double percent) {
    double least = 0, most = 0;
    for (size_t n = 0; n < keys->count; n++) {
        least = fmin(least, keys->items[n]);
        most = fmax(most, keys->items[n]);
    }
    key_pair pair = {least, most};
    for (size_t n = 0; n <= keys->count; n++) {
        double key = n < keys->count ? keys->items[n] : 0;
        if (key > pair.low && key <= percent && key < most) pair.low = key;
        if (key < pair.high && key > percent && key > least) pair.high = key;
    }
    return pair;
}

/* Blender gives its one shape no key, but a percentage for each point. */
static ng_status blend_shape(mesh_reader *self, const fbx_object *shape, double weight, bool has_key) {
    NG_TRY(read_indexed(self, shape, "Vertices", 3));
    bool has_shares = !has_key && self->keys.count == self->indices.count;
    for (size_t n = 0, point; n < 3 * self->indices.count; n++) {
        double share = has_shares ? self->keys.items[n / 3] / 100 : 1;
        if (find_point(self, n / 3, &point))
            self->points.items[3 * point + n % 3] += weight * share * self->numbers.items[n];
    }
    return NG_OK;
}

static ng_status blend_channel(mesh_reader *self, const fbx_object *channel) {
    static const fbx_property wanted = {"DeformPercent", 1, 0};
    fbx_value percent;
    NG_TRY(ng_fbx_array(self->file, channel->record, "FullWeights", &self->keys));
    ng_fbx_values(self->file, ng_fbx_next(self->file, channel->record, NULL, wanted.name), &percent, 1);
    ng_fbx_read_properties(self->file, channel->record, &wanted, 1, &percent.number);
    if (percent.number == 0 || isnan(percent.number)) return NG_OK;
    uint32_t cursor = 0;
    size_t count = 0;
    while (ng_fbx_next_child(self->graph, channel, FBX_SHAPE, &cursor)) count++;
    bool has_keys = count == self->keys.count;
    key_pair pair = has_keys ? keys_around(&self->keys, percent.number) : (key_pair){0, 100};
    double along = (percent.number - pair.low) / (pair.high - pair.low);
    for (size_t n = 0; n < count && pair.high > pair.low; n++) {
        const fbx_object *shape = ng_fbx_next_child(self->graph, channel, FBX_SHAPE, &cursor);
        double key = has_keys ? self->keys.items[n] : pair.high;
        if (key == pair.low || key == pair.high)
            NG_TRY(blend_shape(self, shape, key == pair.high ? along : 1 - along, has_keys));
    }
    return NG_OK;
}

/* FBX 2011 keeps the shapes inside the mesh, and each one's percentage in the mesh's property of that name. */
static ng_status blend_own_shapes(mesh_reader *self, const fbx_record *mesh) {
    for (const fbx_record *each = NULL; (each = ng_fbx_next(self->file, mesh, each, "Shape"));) {
        fbx_value given;
        char name[256];
        double percent = 0;
        ng_fbx_values(self->file, each, &given, 1);
        snprintf(name, sizeof name, "%.*s", (int)NG_MIN(given.length, sizeof name - 1), given.text);
        NG_TRY(ng_count_steps(self->file->instances, STEPS_A_PROPERTY * (double)mesh->size));
        ng_fbx_read_properties(self->file, mesh, &(fbx_property){name, 1, 0}, 1, &percent);
        if (fabs(percent) > 0) NG_TRY(blend_shape(self, &(fbx_object){.record = each}, percent / 100, true));
    }
    return NG_OK;
}

static ng_status follow_joint(mesh_reader *self, const fbx_object *cluster) {
    const fbx_object *joint = ng_fbx_next_child(self->graph, cluster, FBX_NODE, &(uint32_t){0});
    NG_TRY(ng_fbx_array(self->file, cluster->record, "Transform", &self->keys));
    if (!joint || joint->number == 0 || self->keys.count != 16) return NG_OK;
    placement place =
        ng_place_within(&self->stance->nodes[joint->number - 1], ng_placement_of_columns(self->keys.items));
    place = ng_place_within(&place, self->stance->within_node);
    self->is_inside_out = ng_is_mirrored(&place);
    NG_TRY(read_indexed(self, cluster, "Weights", 1));
    for (size_t n = 0, point; n < self->indices.count; n++) {
        if (find_point(self, n, &point))
            skinned_add(&self->skinned[point], &place, vec3_of(self->points.items + 3 * point), self->numbers.items[n]);
    }
    return NG_OK;
}

static ng_status apply_deformers(mesh_reader *self, const fbx_object *mesh, fbx_kind kind, fbx_kind part_kind,
                                 ng_status (*apply)(mesh_reader *, const fbx_object *)) {
    uint32_t cursor = 0;
    for (const fbx_object *deformer; (deformer = ng_fbx_next_child(self->graph, mesh, kind, &cursor));) {
        uint32_t inner = 0;
        for (const fbx_object *part; (part = ng_fbx_next_child(self->graph, deformer, part_kind, &inner));)
            NG_TRY(apply(self, part));
        NG_TRY(ng_count_steps(self->file->instances, 1));
    }
    return NG_OK;
}

static ng_status add_points(mesh_reader *self, const fbx_object *mesh) {
    const source *from = self->file->from;
    triangle_list *into = &self->file->instances->meshes;
    NG_TRY(ng_fbx_array(self->file, mesh->record, "Vertices", &self->points));
    size_t count = self->points.count / 3;
    NG_TRY(ng_triangles_reserve(into, (double)count, 0));
    if (self->stance) NG_TRY(blend_own_shapes(self, mesh->record));
    if (self->stance) NG_TRY(apply_deformers(self, mesh, FBX_BLEND, FBX_BLEND_CHANNEL, blend_channel));
    if (self->stance && ng_fbx_is_skinned(self->graph, mesh)) {
        self->skinned = ng_allocate_zeroed(from->content.allocator, count, sizeof *self->skinned);
        if (!self->skinned) return NG_OUT_OF_MEMORY(from->error);
        self->is_inside_out = ng_is_mirrored(&self->stance->mesh);
        NG_TRY(apply_deformers(self, mesh, FBX_SKIN, FBX_CLUSTER, follow_joint));
    }
    for (size_t n = 0; n < count; n++) {
        ng_vec3 point = vec3_of(self->points.items + 3 * n);
        if (self->stance && self->skinned) point = skinned_place(self->skinned[n], &self->stance->mesh, point);
        NG_TRY(ng_triangles_add_point(into, point, WHOLE_FILE));
    }
    return NG_OK;
}

/* A face's last index has its bits flipped. */
static ng_status add_faces(mesh_reader *self, const fbx_object *mesh, size_t first_point) {
    triangle_list *into = &self->file->instances->meshes;
    NG_TRY(ng_fbx_array(self->file, mesh->record, "PolygonVertexIndex", &self->indices));
    for (size_t n = 0; n < self->indices.count; n++) {
        double index = self->indices.items[n];
        NG_TRY(ng_triangles_add_index(into, first_point, index < 0 ? -index - 1 : index, WHOLE_FILE));
        if (index < 0) NG_TRY(ng_triangles_end_face(into, WHOLE_FILE));
    }
    return ng_triangles_end_face(into, WHOLE_FILE);
}

ng_status ng_fbx_read_mesh(const fbx_graph *graph, const fbx_object *mesh, const fbx_stance *stance, mesh_range *made) {
    mesh_reader self = {.graph = graph, .file = &graph->file, .stance = stance};
    *made = ng_begin_mesh(self.file->instances);
    ng_status status = add_points(&self, mesh);
    if (status == NG_OK) status = add_faces(&self, mesh, made->first_point);
    ng_end_mesh(self.file->instances, made);
    made->is_inside_out = self.is_inside_out;
    void *owned[] = {self.points.items, self.indices.items, self.numbers.items, self.keys.items, self.skinned};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(self.file->from->content.allocator, owned[n]);
    return status;
}
