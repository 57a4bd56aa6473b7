#include "scene/import/model/collada/controllers.h"

typedef struct controller_reader {
    collada_file *file;
    const collada_pose *pose;
    collada_points *made;
    collada_numbers weights, counts, pairs, others;
    NG_ARRAY(placement) joints;
    text name;
} controller_reader;

static ng_status read_geometry(collada_file *file, const xml_element *geometry, const xml_element **mesh,
                               collada_numbers *numbers) {
    NG_TRY(ng_count_steps(file->instances, geometry->size));
    *mesh = collada_child(file, geometry, "mesh");
    numbers->count = 0;
    if (collada_child(file, geometry, "brep"))
        return COLLADA_FAIL(file, geometry, "this is a <brep>, which is not read; export it as triangles");
    const xml_element *vertices = collada_child(file, *mesh, "vertices"), *positions;
    if (!vertices) return NG_OK;
    NG_TRY(ng_collada_find_source(file, vertices, "POSITION", &positions));
    return ng_collada_read_source(file, positions, 3, numbers);
}

/* The words of a source of names or ids. */
static ng_status find_names(controller_reader *self, const xml_element *parent, const char *semantic,
                            const char **names) {
    const xml_element *found;
    NG_TRY(ng_collada_find_source(self->file, parent, semantic, &found));
    const xml_element *array = collada_child(self->file, found, "Name_array");
    *names = xml_content(&self->file->xml, array ? array : collada_child(self->file, found, "IDREF_array"));
    return ng_count_steps(self->file->instances, (double)strlen(*names));
}

static const char *take_name(controller_reader *self, const char **names) {
    size_t length = next_word_length(names);
    self->name.count = 0;
    ng_text_add_bytes(&self->name, *names, length);
    *names += length;
    return text_string(&self->name);
}

static ng_status read_weights(controller_reader *self, const xml_element *parent, const char *semantic) {
    const xml_element *found;
    NG_TRY(ng_collada_find_source(self->file, parent, semantic, &found));
    return ng_collada_read_source(self->file, found, 1, &self->weights);
}

/* `others` holds each target in turn, and `pairs` the mesh as it was. */
static ng_status morph(controller_reader *self, const xml_element *element) {
    collada_file *file = self->file;
    collada_numbers *points = &self->made->numbers;
    const xml_element *targets = collada_child(file, element, "targets"), *base, *mesh;
    bool is_relative = is_same_text(ng_xml_attribute(&file->xml, element, "method"), "RELATIVE");
    const char *names;
    NG_TRY(ng_collada_find(file, element, "source", "geometry", &base));
    NG_TRY(read_geometry(file, base, &self->made->mesh, points));
    if (!targets) return NG_OK;
    NG_TRY(read_geometry(file, base, &mesh, &self->pairs));
    NG_TRY(find_names(self, targets, "MORPH_TARGET", &names));
    NG_TRY(read_weights(self, targets, "MORPH_WEIGHT"));
    for (size_t n = 0; n < self->weights.count; n++) {
        const xml_element *target = ng_collada_look_up(file, take_name(self, &names), "geometry");
        if (self->weights.items[n] == 0) continue;
        if (target) NG_TRY(read_geometry(file, target, &mesh, &self->others));
        if (!target || self->others.count != points->count)
            return COLLADA_FAIL(file, element, "a target of this <morph> is missing, or has another number of points");
        for (size_t each = 0; each < points->count; each++)
            points->items[each] +=
                self->weights.items[n] * (self->others.items[each] - (is_relative ? 0 : self->pairs.items[each]));
    }
    return NG_OK;
}

static const xml_element *find_by_sid(const collada_file *file, const xml_element *top, const char *sid) {
    for (const xml_element *each = top; top && each < top + top->size; each++) {
        file->instances->step_count++;
        if (is_same_text(xml_tag(&file->xml, each), "node") &&
            is_same_text(ng_xml_attribute(&file->xml, each, "sid"), sid))
            return each;
    }
    return NULL;
}

/* By its sid under one of the instance's skeletons, by its id, or by its sid anywhere. NULL if it is not placed. */
static const placement *find_joint(const controller_reader *self, const char *name) {
    collada_file *file = self->file;
    const xml_element *joint = NULL;
    for (const xml_element *each = NULL;
         !joint && (each = ng_xml_next(&file->xml, self->pose->instance, each, "skeleton"));) {
        const char *url = xml_content(&file->xml, each);
        joint = find_by_sid(file, ng_collada_look_up(file, url + strspn(url, " \t\n"), "node"), name);
        file->instances->step_count++;
    }
    if (!joint) joint = ng_collada_look_up(file, name, "node");
    if (!joint) joint = find_by_sid(file, file->xml.elements.items, name);
    uint32_t number = joint ? ng_table_get(self->pose->numbers, xml_number(&file->xml, joint)) : TABLE_NONE;
    return number == TABLE_NONE ? NULL : &self->pose->places[number];
}

/* One that is not in the scene leaves its points where they were bound. */
static ng_status place_joints(controller_reader *self, const xml_element *joints) {
    const xml_element *inverses;
    const char *names;
    NG_TRY(find_names(self, joints, "JOINT", &names));
    NG_TRY(ng_collada_find_source(self->file, joints, "INV_BIND_MATRIX", &inverses));
    NG_TRY(ng_collada_read_source(self->file, inverses, 16, &self->others));
    for (size_t n = 0; n < self->others.count; n += 16) {
        const placement *joint = find_joint(self, take_name(self, &names));
        placement place =
            joint ? ng_place_within(joint, ng_placement_of_rows(self->others.items + n)) : self->pose->node;
        NG_TRY(ng_count_steps(self->file->instances, 1));
        if (!NG_APPEND(self->name.allocator, self->joints, place)) return NG_OUT_OF_MEMORY(self->file->from->error);
    }
    return NG_OK;
}

/* Each point has a count of pairs, of a joint and a weight. Joint -1 is the mesh as it was bound. */
static ng_status follow_joints(controller_reader *self, const xml_element *list, const placement *bind_shape) {
    collada_file *file = self->file;
    const xml_element *input;
    size_t joint_offset, next = 0;
    NG_TRY(ng_collada_find_input(file, list, "JOINT", &input));
    NG_TRY(ng_collada_count(file, input, "offset", 0, &joint_offset));
    NG_TRY(read_weights(self, list, "WEIGHT"));
    NG_TRY(ng_collada_numbers(file, collada_child(file, list, "vcount"), &self->counts));
    NG_TRY(ng_collada_numbers(file, collada_child(file, list, "v"), &self->pairs));
    for (size_t n = 0; n < self->made->numbers.count / 3; n++) {
        double *numbers = self->made->numbers.items + 3 * n;
        ng_vec3 point = place_point(bind_shape, vec3_of(numbers));
        skinned_point skinned = {NO_SHIFT, 0};
        for (size_t each = 0; n < self->counts.count && (double)each < self->counts.items[n]; each++, next += 2) {
            if (next + 2 > self->pairs.count) return COLLADA_FAIL(file, list, "this list of weights is cut short");
            double joint = self->pairs.items[next + (joint_offset > 0)],
                   weight = self->pairs.items[next + (joint_offset == 0)];
            if (joint >= (double)self->joints.count || weight < 0 || weight >= (double)self->weights.count)
                return COLLADA_FAIL(file, list, "a joint or a weight in this list is out of range");
            skinned_add(&skinned, joint < 0 ? &self->pose->node : &self->joints.items[(size_t)joint], point,
                        self->weights.items[(size_t)weight]);
        }
        point = skinned_place(skinned, &self->pose->node, point);
        memcpy(numbers, (double[]){point.x, point.y, point.z}, sizeof(double[3]));
    }
    return NG_OK;
}

static ng_status skin(controller_reader *self, const xml_element *element) {
    collada_file *file = self->file;
    const xml_element *joints = collada_child(file, element, "joints"),
                      *list = collada_child(file, element, "vertex_weights");
    const xml_element *base = ng_collada_look_up(file, ng_xml_attribute(&file->xml, element, "source"), "controller");
    if (collada_child(file, base, "morph")) {
        NG_TRY(morph(self, collada_child(file, base, "morph")));
    } else {
        NG_TRY(ng_collada_find(file, element, "source", "geometry", &base));
        NG_TRY(read_geometry(file, base, &self->made->mesh, &self->made->numbers));
    }
    if (!joints || !list) return COLLADA_FAIL(file, element, "this <skin> needs <joints> and <vertex_weights>");
    NG_TRY(ng_collada_numbers(file, collada_child(file, element, "bind_shape_matrix"), &self->others));
    placement bind_shape = self->others.count == 16 ? ng_placement_of_rows(self->others.items) : UNMOVED;
    NG_TRY(place_joints(self, joints));
    self->made->is_skinned = true;
    self->made->is_inside_out =
        ng_is_mirrored(&bind_shape) != ng_is_mirrored(self->joints.count > 0 ? self->joints.items : &self->pose->node);
    return follow_joints(self, list, &bind_shape);
}

ng_status ng_collada_read_points(collada_file *file, const xml_element *element, const collada_pose *pose,
                                 collada_points *made) {
    *made = (collada_points){.mesh = NULL};
    if (is_same_text(xml_tag(&file->xml, element), "geometry"))
        return read_geometry(file, element, &made->mesh, &made->numbers);
    NG_TRY(ng_count_steps(file->instances, element->size));
    controller_reader self = {.file = file, .pose = pose, .made = made, .name = {.allocator = file->key.allocator}};
    const xml_element *skin_element = collada_child(file, element, "skin");
    const xml_element *morph_element = collada_child(file, element, "morph");
    ng_status status = skin_element    ? skin(&self, skin_element)
                       : morph_element ? morph(&self, morph_element)
                                       : COLLADA_FAIL(file, element, "this <controller> has no <skin> or <morph>");
    if (self.name.failed || file->key.failed) status = NG_OUT_OF_MEMORY(file->from->error);
    void *owned[] = {self.weights.items, self.counts.items, self.pairs.items, self.others.items, self.joints.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(self.name.allocator, owned[n]);
    ng_text_free(&self.name);
    return status;
}
