#include "scene/import/model/collada/collada.h"

#include "scene/import/model/collada/controllers.h"

typedef enum face_kind { TRIANGLES, POLYLIST, POLYGONS, FANS, STRIPS, KIND_COUNT } face_kind;

typedef struct face_reader {
    const collada_file *file;
    size_t first_point;
    const xml_element *list;
    size_t offset, stride; /* Each corner has an index for each input. */
    collada_numbers indices, counts;
    size_t face_count;
} face_reader;

static ng_status add_corner(const face_reader *self, size_t corner) {
    return ng_triangles_add_index(&self->file->instances->meshes, self->first_point,
                                  self->indices.items[corner * self->stride + self->offset], self->list->at);
}

static ng_status end_face(face_reader *self) {
    self->face_count++;
    return ng_triangles_end_face(&self->file->instances->meshes, self->list->at);
}

static ng_status refuse_counts(const face_reader *self) {
    return COLLADA_FAIL(self->file, self->list, "the indices of this <%s> do not match its counts",
                        xml_tag(&self->file->xml, self->list));
}

static ng_status add_strip_or_fan(face_reader *self, face_kind kind, size_t count) {
    for (size_t n = 0; n + 2 < count; n++) {
        for (size_t corner = 0; corner < 3; corner++)
            NG_TRY(add_corner(self, kind == FANS ? corner_of_fan(n, corner) : corner_of_strip(n, corner)));
        NG_TRY(end_face(self));
    }
    return NG_OK;
}

static ng_status add_faces(face_reader *self, face_kind kind) {
    size_t count = self->indices.count / self->stride;
    if (self->indices.count % self->stride != 0) return refuse_counts(self);
    if (kind == FANS || kind == STRIPS) return add_strip_or_fan(self, kind, count);
    for (size_t corner = 0; corner < count;) {
        if (kind == POLYLIST && self->face_count == self->counts.count) return refuse_counts(self);
        double corners = kind == POLYLIST    ? self->counts.items[self->face_count]
                         : kind == TRIANGLES ? 3
                                             : (double)count;
        if (corners < 0 || corners > (double)(count - corner)) return refuse_counts(self);
        for (size_t end = corner + (size_t)corners; corner < end; corner++) NG_TRY(add_corner(self, corner));
        NG_TRY(end_face(self));
    }
    return NG_OK;
}

static ng_status read_layout(face_reader *self) {
    const xml_element *input;
    NG_TRY(ng_collada_find_input(self->file, self->list, "VERTEX", &input));
    NG_TRY(ng_collada_count(self->file, input, "offset", 0, &self->offset));
    self->stride = self->offset + 1;
    for (input = NULL; (input = ng_xml_next(&self->file->xml, self->list, input, "input"));) {
        size_t offset;
        NG_TRY(ng_collada_count(self->file, input, "offset", 0, &offset));
        self->stride = NG_MAX(self->stride, offset + 1);
    }
    return NG_OK;
}

static ng_status read_list(face_reader *self, face_kind kind) {
    const collada_file *file = self->file;
    size_t claimed;
    if (collada_child(file, self->list, "ph"))
        return COLLADA_FAIL(file, self->list, "a polygon with holes is not read; export the model as triangles");
    NG_TRY(ng_collada_count(file, self->list, "count", 0, &claimed));
    if (claimed == 0 && !collada_child(file, self->list, "p")) return NG_OK;
    NG_TRY(read_layout(self));
    NG_TRY(ng_collada_numbers(file, collada_child(file, self->list, "vcount"), &self->counts));
    self->face_count = 0;
    for (const xml_element *each = NULL; (each = ng_xml_next(&file->xml, self->list, each, "p"));) {
        NG_TRY(ng_collada_numbers(file, each, &self->indices));
        NG_TRY(add_faces(self, kind));
    }
    return kind <= POLYLIST && self->face_count < claimed ? refuse_counts(self) : NG_OK;
}

/* Its points are the last of the file's meshes, from `first_point`. */
static ng_status collada_read_faces(const collada_file *file, const xml_element *mesh, size_t first_point) {
    static const char *const tags[KIND_COUNT] = {"triangles", "polylist", "polygons", "trifans", "tristrips"};
    face_reader self = {.file = file, .first_point = first_point};
    ng_status status = NG_OK;
    for (face_kind kind = 0; kind < KIND_COUNT; kind++) {
        while (status == NG_OK && (self.list = ng_xml_next(&file->xml, mesh, self.list, tags[kind])))
            status = read_list(&self, kind);
    }
    ng_release(file->key.allocator, self.indices.items);
    ng_release(file->key.allocator, self.counts.items);
    return status;
}

/* Making a transform takes about as long as reading so many numbers. */
enum { STEPS_AN_ELEMENT = 20 };

typedef struct mesh_use {
    const xml_element *instance;
    size_t place;
} mesh_use;

typedef struct collada_reader {
    collada_file file;
    skip_list *skip;
    NG_ARRAY(placement) places;  /* Of each node, each time that it is used. */
    NG_ARRAY(mesh_range) meshes; /* Those that have no skin. */
    table numbers;               /* Of both, by the numbers of their elements. */
    NG_ARRAY(mesh_use) uses;
    collada_numbers scratch;
} collada_reader;

static ng_vec3 direction_of(ng_vec3 vector) {
    return add_scaled(NO_SHIFT, vector, 1 / sqrt(dot_of(vector, vector)));
}

static placement translate(const double *numbers) {
    return ng_place_at(vec3_of(numbers), NO_TURN, NO_SCALE);
}

static placement rotate(const double *numbers) {
    return ng_place_at(NO_SHIFT, ng_turn_about(vec3_of(numbers), numbers[3]), NO_SCALE);
}

static placement scale(const double *numbers) {
    return ng_place_at(NO_SHIFT, NO_TURN, vec3_of(numbers));
}

/* From an eye, what it looks at, and which way is up. */
static placement look_at(const double *numbers) {
    ng_vec3 eye = vec3_of(numbers), z = direction_of(add_scaled(eye, vec3_of(numbers + 3), -1));
    ng_vec3 x = direction_of(cross_of(vec3_of(numbers + 6), z)), y = cross_of(z, x);
    return (placement){{{x.x, y.x, z.x, eye.x}, {x.y, y.y, z.y, eye.y}, {x.z, y.z, z.z, eye.z}}};
}

/* As RenderMan's: points slide along the second axis, so far that the first is turned towards it by the angle. */
static placement skew(const double *numbers) {
    if (numbers[0] == 0) return UNMOVED;
    ng_vec3 turned = vec3_of(numbers + 1), along = direction_of(vec3_of(numbers + 4));
    ng_vec3 across = direction_of(add_scaled(turned, along, -dot_of(turned, along)));
    ng_vec3 after = ng_quat_rotate(ng_turn_about(cross_of(across, along), numbers[0]), turned);
    ng_vec3 shear =
        add_scaled(NO_SHIFT, across,
                   dot_of(after, along) / dot_of(after, across) - dot_of(turned, along) / dot_of(turned, across));
    ng_vec3 x = add_scaled((ng_vec3){1, 0, 0}, shear, along.x), y = add_scaled((ng_vec3){0, 1, 0}, shear, along.y);
    ng_vec3 z = add_scaled((ng_vec3){0, 0, 1}, shear, along.z);
    return (placement){{{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {z.x, z.y, z.z, 0}}};
}

static ng_status apply_transforms(collada_reader *self, const xml_element *node, placement *place) {
    static const struct {
        const char *tag;
        size_t count;
        placement (*make)(const double *numbers);
    } kinds[] = {{"matrix", 16, ng_placement_of_rows},
                 {"translate", 3, translate},
                 {"rotate", 4, rotate},
                 {"scale", 3, scale},
                 {"lookat", 9, look_at},
                 {"skew", 7, skew}};
    const collada_file *file = &self->file;
    for (const xml_element *each = NULL; (each = ng_xml_next(&file->xml, node, each, NULL));) {
        NG_TRY(ng_count_steps(file->instances, STEPS_AN_ELEMENT));
        for (size_t n = 0; n < NG_COUNT(kinds); n++) {
            if (!is_same_text(xml_tag(&file->xml, each), kinds[n].tag)) continue;
            NG_TRY(ng_collada_numbers(file, each, &self->scratch));
            if (self->scratch.count != kinds[n].count)
                return COLLADA_FAIL(file, each, "a <%s> needs %zu numbers", kinds[n].tag, kinds[n].count);
            *place = ng_place_within(place, kinds[n].make(self->scratch.items));
        }
    }
    return NG_OK;
}

static bool is_named_in_skip_list(const collada_reader *self, const xml_element *node) {
    static const char *const attributes[] = {"name", "id", "sid"};
    const char *name = "";
    for (size_t n = 0; n < NG_COUNT(attributes) && !*name; n++)
        name = ng_xml_attribute(&self->file.xml, node, attributes[n]);
    return ng_skip_list_matches(self->skip, name);
}

static ng_status place_node(collada_reader *self, const xml_element *node, placement place, bool is_skipped,
                            int depth) {
    collada_file *file = &self->file;
    const ng_allocator *allocator = file->key.allocator;
    size_t number = self->places.count;
    NG_TRY(ng_count_node(file->instances, depth));
    NG_TRY(apply_transforms(self, node, &place));
    is_skipped = is_named_in_skip_list(self, node) || is_skipped;
    if (!NG_APPEND(allocator, self->places, place) ||
        !ng_table_set(&self->numbers, allocator, xml_number(&file->xml, node), (uint32_t)number))
        return NG_OUT_OF_MEMORY(file->from->error);
    for (const xml_element *each = NULL; (each = ng_xml_next(&file->xml, node, each, NULL));) {
        const char *tag = xml_tag(&file->xml, each);
        const xml_element *child = is_same_text(tag, "node") ? each : NULL;
        if (is_same_text(tag, "instance_node")) NG_TRY(ng_collada_find(file, each, "url", "node", &child));
        if (child) NG_TRY(place_node(self, child, place, is_skipped, depth + 1));
        if (is_skipped || (!is_same_text(tag, "instance_geometry") && !is_same_text(tag, "instance_controller")))
            continue;
        if (self->uses.count == NG_MAX_MODEL_INSTANCES)
            return SOURCE_LIMIT(file->from, WHOLE_FILE, "the model has more than the limit of %d instances",
                                NG_MAX_MODEL_INSTANCES);
        if (!NG_APPEND(allocator, self->uses, (mesh_use){each, number})) return NG_OUT_OF_MEMORY(file->from->error);
    }
    return NG_OK;
}

static ng_status add_mesh(collada_file *file, const collada_points *points, mesh_range *made) {
    triangle_list *into = &file->instances->meshes;
    *made = ng_begin_mesh(file->instances);
    made->is_inside_out = points->is_inside_out;
    if (!points->mesh) return NG_OK;
    NG_TRY(ng_triangles_reserve(into, (double)points->numbers.count / 3, 0));
    for (size_t n = 0; n < points->numbers.count; n += 3)
        NG_TRY(ng_triangles_add_point(into, vec3_of(points->numbers.items + n), points->mesh->at));
    NG_TRY(collada_read_faces(file, points->mesh, made->first_point));
    ng_end_mesh(file->instances, made);
    return NG_OK;
}

/* A skinned mesh follows its joints, and not its node. */
static ng_status use_mesh(collada_reader *self, mesh_use use) {
    collada_file *file = &self->file;
    const ng_allocator *allocator = file->key.allocator;
    const collada_pose pose = {use.instance, self->places.items[use.place], self->places.items, &self->numbers};
    const xml_element *element;
    NG_TRY(
        ng_collada_find(file, use.instance, "url", xml_tag(&file->xml, use.instance) + strlen("instance_"), &element));
    uint32_t number = ng_table_get(&self->numbers, xml_number(&file->xml, element));
    if (number != TABLE_NONE) return ng_add_instance(file->instances, self->meshes.items[number], &pose.node);
    collada_points points;
    mesh_range mesh;
    ng_status status = ng_collada_read_points(file, element, &pose, &points);
    if (status == NG_OK) status = add_mesh(file, &points, &mesh);
    ng_release(allocator, points.numbers.items);
    NG_TRY(status);
    if (points.is_skinned) return ng_add_instance(file->instances, mesh, &UNMOVED);
    if (!ng_table_set(&self->numbers, allocator, xml_number(&file->xml, element), (uint32_t)self->meshes.count) ||
        !NG_APPEND(allocator, self->meshes, mesh))
        return NG_OUT_OF_MEMORY(file->from->error);
    return ng_add_instance(file->instances, mesh, &pose.node);
}

static ng_status place_root(const collada_file *file, placement *root) {
    const xml_element *asset = collada_child(file, file->xml.elements.items, "asset");
    const xml_element *unit = collada_child(file, asset, "unit");
    const char *metres = ng_xml_attribute(&file->xml, unit, "meter");
    const char *up = xml_content(&file->xml, collada_child(file, asset, "up_axis"));
    size_t length = next_word_length(&metres);
    double size = 1;
    if (length > 0 && (!ng_parse_model_number(metres, length, &size) || size <= 0))
        return COLLADA_FAIL(file, unit, "the unit must be a positive number of metres, not '%.60s'", metres);
    *root = ng_place_upright(strstr(up, "X_UP") ? AXIS_X : strstr(up, "Z_UP") ? AXIS_Z : AXIS_Y, false, size);
    return NG_OK;
}

static ng_status read_scene(collada_reader *self) {
    collada_file *file = &self->file;
    const xml_element *top = file->xml.elements.items;
    const xml_element *chosen = collada_child(file, collada_child(file, top, "scene"), "instance_visual_scene");
    const xml_element *scene = collada_child(file, collada_child(file, top, "library_visual_scenes"), "visual_scene");
    placement root;
    if (chosen) NG_TRY(ng_collada_find(file, chosen, "url", "visual_scene", &scene));
    if (!scene) return SOURCE_FAIL(file->from, WHOLE_FILE, "the model has no <visual_scene>");
    NG_TRY(place_root(file, &root));
    NG_TRY(place_node(self, scene, root, false, 0));
    for (size_t n = 0; n < self->uses.count; n++) NG_TRY(use_mesh(self, self->uses.items[n]));
    return NG_OK;
}

ng_status ng_read_collada(source *from, skip_list *skip, instance_list *into) {
    collada_reader self = {.skip = skip};
    ng_status status = ng_collada_open(&self.file, from, into);
    if (status == NG_OK) status = read_scene(&self);
    void *owned[] = {self.places.items, self.meshes.items, self.uses.items, self.scratch.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(from->content.allocator, owned[n]);
    ng_table_free(&self.numbers, from->content.allocator);
    ng_collada_close(&self.file);
    return status;
}
