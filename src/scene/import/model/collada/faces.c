#include "scene/import/model/collada/faces.h"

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

ng_status ng_collada_read_faces(const collada_file *file, const xml_element *mesh, size_t first_point) {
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
