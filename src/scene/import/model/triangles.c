#include "scene/import/model/triangles.h"
#include "scene/io/spelling.h"

#include <navgrid/scene.h>

ng_status ng_triangles_reserve(triangle_list *self, double point_count, double triangle_count) {
    const ng_allocator *allocator = self->from->content.allocator;
    point_count += (double)self->points.count;
    triangle_count += (double)self->indices.count / 3;
    if (point_count > NG_MAX_TRIANGLES || triangle_count > NG_MAX_TRIANGLES)
        return SOURCE_LIMIT(self->from, WHOLE_FILE,
                            "the model has %.0f triangles and %.0f points; the limit is %d of each", triangle_count,
                            point_count, NG_MAX_TRIANGLES);
    if (NG_RESERVE(allocator, self->points, (size_t)point_count) &&
        NG_RESERVE(allocator, self->indices, 3 * (size_t)triangle_count))
        return NG_OK;
    return NG_OUT_OF_MEMORY(self->from->error);
}

ng_status ng_triangles_add_point(triangle_list *self, ng_vec3 point, spot at) {
    if (ng_check_point(point, NG_MAX_LENGTH, "", NULL) != NG_OK)
        return SOURCE_FAIL(self->from, at, "a point is at (%g, %g, %g); each must be a finite number within %g of 0",
                           point.x, point.y, point.z, NG_MAX_LENGTH);
    return NG_APPEND(self->from->content.allocator, self->points, point) ? NG_OK : NG_OUT_OF_MEMORY(self->from->error);
}

ng_status ng_triangles_add_index(triangle_list *self, size_t first_point, double index, spot at) {
    size_t count = self->points.count - first_point;
    if (index >= 0 && index < (double)count && index == (uint32_t)index)
        return triangles_add_corner(self, (uint32_t)first_point + (uint32_t)index);
    return SOURCE_FAIL(self->from, at, "the index %.10g is out of range: its mesh has %zu points", index, count);
}

static void cut_into_fan(polygon face, uint32_t *indices) {
    for (uint32_t n = 2; n < face.count; n++) {
        *indices++ = face.corners[0].point;
        *indices++ = face.corners[n - 1].point;
        *indices++ = face.corners[n].point;
    }
}

ng_status ng_triangles_end_face(triangle_list *self, spot at) {
    polygon face = {self->face.items, (uint32_t)self->face.count};
    self->face.count = 0;
    if (face.count < 3) return NG_OK;
    size_t index_count = self->indices.count + 3 * (size_t)(face.count - 2);
    if (index_count > NG_MIN(self->indices.capacity, 3 * (size_t)NG_MAX_TRIANGLES))
        NG_TRY(ng_triangles_reserve(self, 0, face.count - 2));
    uint32_t *indices = self->indices.items + self->indices.count;
    if (face.count == 3 || ng_polygon_flatten(face, self->points.items))
        cut_into_fan(face, indices);
    else if (face.count <= NG_MAX_POLYGON_CORNERS)
        ng_polygon_cut_ears(face, indices);
    else
        return SOURCE_LIMIT(self->from, at, "a concave face has %u corners, and the limit is %d; export triangles",
                            face.count, NG_MAX_POLYGON_CORNERS);
    self->indices.count = index_count;
    return NG_OK;
}

ng_status ng_triangles_make_mesh(const triangle_list *self, ng_mesh **mesh) {
    ng_mesh_desc desc;
    ng_mesh_desc_init(&desc, sizeof desc);
    desc.points = self->points.items;
    desc.point_count = self->points.count;
    desc.indices = self->indices.items;
    desc.triangle_count = self->indices.count / 3;
    desc.allocator = *self->from->content.allocator;
    return ng_mesh_create(&desc, mesh, self->from->error);
}

void ng_triangles_free(triangle_list *self) {
    const ng_allocator *allocator = self->from->content.allocator;
    ng_release(allocator, self->points.items);
    ng_release(allocator, self->indices.items);
    ng_release(allocator, self->face.items);
}

bool ng_parse_model_number(const char *word, size_t length, double *value) {
    char spelt[400];
    if (length >= sizeof spelt) return false;
    for (size_t n = 0; n < length; n++) spelt[n] = (char)(word[n] == ',' ? '.' : word[n]);
    spelt[length] = '\0';
    return ng_parse_number(spelt, value);
}
