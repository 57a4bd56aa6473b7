/* The points and triangles of a model, as its reader gathers them. */
#ifndef NG_IMPORT_MODEL_TRIANGLES_H
#define NG_IMPORT_MODEL_TRIANGLES_H

#include "scene/import/model/polygon.h"
#include "scene/io/source.h"

#include <navgrid/mesh.h>

typedef struct triangle_list {
    const source *from; /* For errors, and for its allocator. */
    NG_ARRAY(ng_vec3) points;
    NG_ARRAY(uint32_t) indices;
    NG_ARRAY(polygon_corner) face; /* The one that is being read. */
} triangle_list;

/* Refuses so many more if that is over the limit, and else takes the memory for them. */
ng_status ng_triangles_reserve(triangle_list *self, double point_count, double triangle_count);
ng_status ng_triangles_add_point(triangle_list *self, ng_vec3 point, spot at);
/* Adds a corner by a file's number for it, which counts from `first_point` and is checked. */
ng_status ng_triangles_add_index(triangle_list *self, size_t first_point, double index, spot at);
/* Cuts the face into triangles, and begins the next. A line or a point is passed over. */
ng_status ng_triangles_end_face(triangle_list *self, spot at);
/* Its error does not name the file. */
ng_status ng_triangles_make_mesh(const triangle_list *self, ng_mesh **mesh);
void ng_triangles_free(triangle_list *self);
/* Of a word that need not end in a NUL. Some exporters write their locale's decimal comma. */
bool ng_parse_model_number(const char *word, size_t length, double *value);

/* Which of a strip's or a fan's corners is one of a triangle's three. Every triangle keeps the first one's winding. */
static inline size_t corner_of_strip(size_t triangle, size_t corner) {
    return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
}

static inline size_t corner_of_fan(size_t triangle, size_t corner) {
    return corner == 0 ? 0 : triangle + corner;
}

/* `point` is the number of one that has been added. */
static inline ng_status triangles_add_corner(triangle_list *self, uint32_t point) {
    if (NG_APPEND(self->from->content.allocator, self->face, (polygon_corner){.point = point})) return NG_OK;
    return NG_OUT_OF_MEMORY(self->from->error);
}

#endif
