#include "viewer/model/shapes/models.h"

#include <cglm/struct.h>

#include <stdlib.h>

enum { TRIANGLES_AT_ONCE = 256 };

typedef struct vertex_writer {
    const model_shape *model;
    sample_grid samples; /* None for a mesh, whose faces are flat. */
    model_vertex *next;
} vertex_writer;

model_shape model_shape_make(ng_mesh *mesh) {
    model_shape made = {.mesh = ng_mesh_retain(mesh)};
    ng_vec3 corners[3];
    ng_mesh_get_info(mesh, &made.info, sizeof made.info);
    if (ng_mesh_copy_triangles(mesh, made.info.triangle_count / 2, 1, corners) == 1) made.pivot = corners[0];
    return made;
}

void model_shape_free(model_shape *self) {
    ng_mesh_release(self->mesh);
}

static ng_vec3 difference(ng_vec3 to, ng_vec3 from) {
    return (ng_vec3){to.x - from.x, to.y - from.y, to.z - from.z};
}

static ng_vec3 cross(ng_vec3 a, ng_vec3 b) {
    return (ng_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static vec3s as_floats(ng_vec3 vector, double factor) {
    return (vec3s){{(float)(vector.x * factor), (float)(vector.y * factor), (float)(vector.z * factor)}};
}

/* Its length is twice the triangle's area. */
static ng_vec3 face_normal(const ng_vec3 *corners) {
    return cross(difference(corners[1], corners[0]), difference(corners[2], corners[0]));
}

static vec3s unit(ng_vec3 vector) {
    double length = sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
    return length > 0 ? as_floats(vector, 1 / length) : (vec3s){{0, 1, 0}};
}

static size_t sample_at(const sample_grid *self, ng_vec3 corner) {
    size_t column = (size_t)lround((corner.x + 0.5) * (double)(self->columns - 1));
    size_t row = (size_t)lround((corner.z + 0.5) * (double)(self->rows - 1));
    return row * self->columns + column;
}

/* A sample's normal is the sum of those of the triangles that meet at it. */
static void add_to_samples(vertex_writer *self, const ng_vec3 *corners) {
    vec3s normal = as_floats(face_normal(corners), 1);
    for (int n = 0; n < 3; n++) {
        model_vertex *sample = &self->samples.items[sample_at(&self->samples, corners[n])];
        *sample = (model_vertex){as_floats(difference(corners[n], self->model->pivot), 1),
                                 glms_vec3_add(sample->normal, normal)};
    }
}

static void write_triangle(vertex_writer *self, const ng_vec3 *corners) {
    vec3s normal = unit(face_normal(corners));
    for (int n = 0; n < 3; n++)
        *self->next++ = self->samples.items
                            ? self->samples.items[sample_at(&self->samples, corners[n])]
                            : (model_vertex){as_floats(difference(corners[n], self->model->pivot), 1), normal};
}

static void for_each_triangle(vertex_writer *self, void (*visit)(vertex_writer *, const ng_vec3 *corners)) {
    ng_vec3 corners[3 * TRIANGLES_AT_ONCE];
    for (size_t first = 0; first < self->model->info.triangle_count; first += TRIANGLES_AT_ONCE) {
        size_t count = ng_mesh_copy_triangles(self->model->mesh, first, TRIANGLES_AT_ONCE, corners);
        for (size_t n = 0; n < count; n++) visit(self, &corners[3 * n]);
    }
}

/* A heightmap is one unit across, and each of its triangles spans one gap between samples each way. */
sample_grid model_samples(const model_shape *self) {
    ng_vec3 corners[6];
    ng_mesh_copy_triangles(self->mesh, 0, 2, corners);
    ng_vec3 first = difference(corners[1], corners[0]);
    ng_vec3 second = difference(corners[2], corners[0]);
    sample_grid made = {.columns = 1 + (size_t)lround(1 / fmax(fabs(first.x), fabs(second.x))),
                        .rows = 1 + (size_t)lround(1 / fmax(fabs(first.z), fabs(second.z)))};
    for (int n = 0; n < 6; n++) made.square[n] = (uint8_t)((corners[n].x > -0.5) + 2 * (corners[n].z > -0.5));
    made.items = calloc(made.columns * made.rows, sizeof *made.items);
    if (!made.items) return made;

    for_each_triangle(&(vertex_writer){.model = self, .samples = made}, add_to_samples);
    for (model_vertex *each = made.items; each < made.items + made.columns * made.rows; each++)
        each->normal = unit((ng_vec3){each->normal.x, each->normal.y, each->normal.z});
    return made;
}

bool model_write_vertices(const model_shape *self, model_vertex *vertices) {
    vertex_writer writer = {.model = self, .next = vertices};
    if (self->info.flags & NG_MESH_HEIGHTMAP) {
        writer.samples = model_samples(self);
        if (!writer.samples.items) return false;
    }
    for_each_triangle(&writer, write_triangle);
    free(writer.samples.items);
    return true;
}

ng_vec3 model_pivot_offset(const model_shape *self, const ng_obstacle *obstacle) {
    ng_quat turn = obstacle->rotation;
    ng_vec3 axis = {turn.x, turn.y, turn.z};
    ng_vec3 scaled = {self->pivot.x * obstacle->size.x, self->pivot.y * obstacle->size.y,
                      self->pivot.z * obstacle->size.z};
    ng_vec3 once = cross(axis, scaled);
    ng_vec3 twice = cross(axis, once);
    double factor = 2 / (turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w);
    return (ng_vec3){scaled.x + factor * (turn.w * once.x + twice.x), scaled.y + factor * (turn.w * once.y + twice.y),
                     scaled.z + factor * (turn.w * once.z + twice.z)};
}

instance model_box(const model_shape *self, const instance *placed) {
    return box_of_part(as_floats(difference(self->info.low, self->pivot), 1),
                       as_floats(difference(self->info.high, self->pivot), 1), placed);
}

instance box_of_part(vec3s least, vec3s most, const instance *placed) {
    vec3s low = glms_vec3_mul(least, placed->half_size);
    vec3s high = glms_vec3_mul(most, placed->half_size);
    instance box = *placed;
    box.position =
        glms_vec3_add(box.position, glms_quat_rotatev(instance_rotation(placed), glms_vec3_center(low, high)));
    box.half_size = glms_vec3_scale(glms_vec3_abs(glms_vec3_sub(high, low)), 0.5f);
    return box;
}
