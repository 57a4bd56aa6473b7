#include "scene/import/model/gltf/meshes.h"

#include <stdio.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };
/* Finding an accessor in the JSON takes about as long as reading so many numbers. */
enum { STEPS_AN_ACCESSOR = 200 };

typedef struct morph_target {
    accessor offsets;
    double weight;
} morph_target;

typedef struct joint_set {
    accessor joints, weights;
} joint_set;

typedef struct primitive_reader {
    gltf_file *file;
    const draco_set *draco;
    const gltf_pose *pose;
    gltf_item item;
    size_t mode;
    accessor positions, indices; /* The second has no width if there are none. */
    NG_ARRAY(morph_target) targets;
    NG_ARRAY(joint_set) sets;
} primitive_reader;

static ng_status open_attribute(const primitive_reader *self, const json_t *attributes, const char *name, size_t width,
                                accessor *made) {
    bool is_own = attributes == gltf_get(&self->item, "attributes");
    NG_TRY(ng_count_steps(self->file->instances, STEPS_AN_ACCESSOR));
    if (!is_own || !ng_draco_find(self->draco, &self->item, name, made))
        NG_TRY(ng_gltf_open_accessor(self->file, &self->item, json_object_get(attributes, name), width, made));
    if (made->count >= self->positions.count) return NG_OK;
    return GLTF_FAIL(self->file, &self->item, "has %zu points, and %zu of some %s", self->positions.count, made->count,
                     is_own ? name : "morph target");
}

static ng_status open_targets(primitive_reader *self, const json_t *weights) {
    const json_t *targets = gltf_get(&self->item, "targets");
    NG_TRY(ng_count_steps(self->file->instances, (double)json_array_size(targets)));
    for (size_t n = 0; n < json_array_size(targets); n++) {
        morph_target made = {.weight = json_number_value(json_array_get(weights, n))};
        if (made.weight == 0 || !json_object_get(json_array_get(targets, n), "POSITION")) continue;
        NG_TRY(open_attribute(self, json_array_get(targets, n), "POSITION", 3, &made.offsets));
        if (!NG_APPEND(self->file->allocator, self->targets, made)) return NG_OUT_OF_MEMORY(self->file->from->error);
    }
    return NG_OK;
}

static ng_status open_joint_sets(primitive_reader *self, const json_t *attributes) {
    for (size_t n = 0; self->pose->joint_count > 0; n++) {
        char joints[32], weights[32];
        snprintf(joints, sizeof joints, "JOINTS_%zu", n);
        snprintf(weights, sizeof weights, "WEIGHTS_%zu", n);
        if (!json_object_get(attributes, joints)) break;
        joint_set made;
        NG_TRY(open_attribute(self, attributes, joints, 4, &made.joints));
        NG_TRY(open_attribute(self, attributes, weights, 4, &made.weights));
        if (!NG_APPEND(self->file->allocator, self->sets, made)) return NG_OUT_OF_MEMORY(self->file->from->error);
    }
    return NG_OK;
}

static ng_status follow_joints(const primitive_reader *self, size_t number, ng_vec3 *point) {
    skinned_point skinned = {NO_SHIFT, 0};
    for (size_t set = 0; set < self->sets.count; set++) {
        double joints[4] = {0}, weights[4] = {0};
        ng_accessor_get(&self->sets.items[set].joints, number, joints);
        ng_accessor_get(&self->sets.items[set].weights, number, weights);
        for (size_t n = 0; n < NG_COUNT(joints); n++) {
            if (weights[n] == 0) continue;
            if (!(joints[n] >= 0 && joints[n] < (double)self->pose->joint_count))
                return GLTF_FAIL(self->file, &self->item, "follows joint %g, and its skin has %zu", joints[n],
                                 self->pose->joint_count);
            skinned_add(&skinned, &self->pose->joints[(size_t)joints[n]], *point, weights[n]);
        }
    }
    *point = skinned_place(skinned, self->pose->node, *point);
    return NG_OK;
}

static ng_status add_point(const primitive_reader *self, size_t number) {
    ng_vec3 point = accessor_point(&self->positions, number);
    for (size_t n = 0; n < self->targets.count; n++)
        point =
            add_scaled(point, accessor_point(&self->targets.items[n].offsets, number), self->targets.items[n].weight);
    if (self->pose->joint_count > 0) NG_TRY(follow_joints(self, number, &point));
    return ng_triangles_add_point(&self->file->instances->meshes, point, WHOLE_FILE);
}

/* Which of the primitive's corners is one of a triangle's three. */
static size_t corner_of(size_t mode, size_t triangle, size_t corner) {
    if (mode == MODE_FAN) return corner_of_fan(triangle, corner);
    if (mode == MODE_STRIP) return corner_of_strip(triangle, corner);
    return 3 * triangle + corner;
}

static ng_status add_triangles(const primitive_reader *self, size_t count, size_t first_point, bool copies_points) {
    triangle_list *into = &self->file->instances->meshes;
    for (size_t n = 0; n < 3 * count; n++) {
        size_t corner = corner_of(self->mode, n / 3, n % 3);
        double index = (double)corner;
        if (self->indices.width > 0) ng_accessor_get(&self->indices, corner, &index);
        if (!(index >= 0 && index < (double)self->positions.count))
            return GLTF_FAIL(self->file, &self->item, "has an index that is out of range: %.10g, of %zu points", index,
                             self->positions.count);
        if (copies_points) NG_TRY(add_point(self, (size_t)index));
        into->indices.items[into->indices.count++] = (uint32_t)(first_point + (copies_points ? n : (size_t)index));
    }
    return NG_OK;
}

static ng_status add_primitive(const primitive_reader *self) {
    instance_list *instances = self->file->instances;
    size_t corners = self->indices.width > 0 ? self->indices.count : self->positions.count;
    size_t count = self->mode == MODE_TRIANGLES ? corners / 3 : NG_MAX(corners, 2) - 2;
    /* Many small primitives may share one long list of points. */
    bool copies_points = 3 * count < self->positions.count;
    size_t point_count = copies_points ? 3 * count : self->positions.count;
    double numbers_a_point = 3 * (double)self->targets.count + 8 * (double)self->sets.count;
    NG_TRY(ng_count_steps(instances, numbers_a_point * (double)point_count));
    NG_TRY(ng_triangles_reserve(&instances->meshes, (double)point_count, (double)count));
    size_t first_point = instances->meshes.points.count;
    for (size_t n = 0; !copies_points && n < point_count; n++) NG_TRY(add_point(self, n));
    return add_triangles(self, count, first_point, copies_points);
}

static ng_status read_primitive(primitive_reader *self, const json_t *weights) {
    const json_t *attributes = gltf_get(&self->item, "attributes"), *indices = gltf_get(&self->item, "indices");
    self->positions = self->indices = (accessor){.count = 0};
    self->targets.count = self->sets.count = 0;
    NG_TRY(ng_count_steps(self->file->instances, STEPS_AN_ACCESSOR));
    NG_TRY(ng_gltf_count(self->file, &self->item, "mode", MODE_TRIANGLES, &self->mode));
    if (self->mode > MODE_FAN || !json_is_object(attributes))
        return GLTF_REFUSE(self->file, &self->item, "has a primitive with no attributes, or of an unknown mode");
    if (self->mode < MODE_TRIANGLES || !json_object_get(attributes, "POSITION")) return NG_OK;
    NG_TRY(open_attribute(self, attributes, "POSITION", 3, &self->positions));
    if (ng_draco_find(self->draco, &self->item, NULL, &self->indices))
        self->mode = MODE_TRIANGLES;
    else if (indices)
        NG_TRY(ng_gltf_open_accessor(self->file, &self->item, indices, 1, &self->indices));
    NG_TRY(open_targets(self, weights));
    NG_TRY(open_joint_sets(self, attributes));
    /* With no data, all of its points are one. */
    if (!self->positions.bytes && self->positions.sparse_count + self->targets.count + self->sets.count == 0)
        return NG_OK;
    return add_primitive(self);
}

ng_status ng_gltf_read_mesh(gltf_file *file, const draco_set *draco, const gltf_item *mesh, const gltf_pose *pose,
                            mesh_range *made) {
    const json_t *primitives = gltf_get(mesh, "primitives");
    if (!json_is_array(primitives)) return GLTF_REFUSE(file, mesh, "has no list of primitives");
    primitive_reader self = {.file = file, .draco = draco, .pose = pose, .item = *mesh};
    *made = ng_begin_mesh(file->instances);
    made->is_inside_out = pose->joint_count > 0 && ng_is_mirrored(pose->joints);
    ng_status status = NG_OK;
    for (size_t n = 0; status == NG_OK && n < json_array_size(primitives); n++) {
        self.item.json = json_array_get(primitives, n);
        status = read_primitive(&self, pose->weights ? pose->weights : gltf_get(mesh, "weights"));
    }
    ng_end_mesh(file->instances, made);
    ng_release(file->allocator, self.targets.items);
    ng_release(file->allocator, self.sets.items);
    return status;
}
