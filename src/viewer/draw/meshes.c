/* The unit meshes, and instances of them on the GPU. Triangles run anticlockwise in right-handed axes. */
#include "viewer/draw/graphics.h"

#include <cglm/struct.h>

enum { FINE_RINGS = 10, COARSE_RINGS = 3, MOST_VERTICES = 2 * (FINE_RINGS + 1) * (4 * FINE_RINGS + 1) };

typedef struct vertex {
    vec3s corner, normal;
    float side; /* Which way a capsule's stretch moves it. */
} vertex;

typedef struct mesh_data {
    vertex vertices[MOST_VERTICES];
    uint16_t indices[6 * MOST_VERTICES];
    int vertex_count, index_count;
} mesh_data;

static void add_triangle(mesh_data *self, int a, int b, int c) {
    self->indices[self->index_count++] = (uint16_t)a;
    self->indices[self->index_count++] = (uint16_t)b;
    self->indices[self->index_count++] = (uint16_t)c;
}

static void build_box(mesh_data *self) {
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        int first = self->vertex_count;
        float sign = face % 2 ? -1 : 1;
        for (int n = 0; n < 4; n++) {
            vertex made = {0};
            made.corner.raw[axis] = made.normal.raw[axis] = sign;
            made.corner.raw[(axis + 1) % 3] = n & 1 ? sign : -sign;
            made.corner.raw[(axis + 2) % 3] = n & 2 ? 1 : -1;
            self->vertices[self->vertex_count++] = made;
        }
        add_triangle(self, first, first + 1, first + 3);
        add_triangle(self, first, first + 3, first + 2);
    }
}

/* Each half has its own equator; the band between the two is a capsule's side. */
static void build_round(mesh_data *self, int rings) {
    int around = 4 * rings + 1;
    for (int row = 0; row < 2 * (rings + 1); row++) {
        float down = GLM_PI_2f * (float)(row <= rings ? row : row - 1) / (float)rings;
        for (int column = 0; column < around; column++) {
            float turn = GLM_PI_2f * (float)column / (float)rings;
            vec3s point = {{sinf(down) * sinf(turn), cosf(down), sinf(down) * cosf(turn)}};
            int here = self->vertex_count++;
            self->vertices[here] = (vertex){point, point, row <= rings ? 1 : -1};
            if (row == 0 || column == 0) continue;
            add_triangle(self, here - around - 1, here - 1, here);
            add_triangle(self, here - around - 1, here, here - around);
        }
    }
}

static void build_arrow(mesh_data *self) {
    static const float outline[7][2] = {{0, 1}, {1, 0}, {-1, 0}, {-0.3f, 0}, {0.3f, 0}, {0.3f, -1}, {-0.3f, -1}};
    for (int n = 0; n < 7; n++)
        self->vertices[self->vertex_count++] = (vertex){{{outline[n][0], 0, outline[n][1]}}, {{0, 1, 0}}, 0};
    add_triangle(self, 0, 1, 2);
    add_triangle(self, 3, 4, 5);
    add_triangle(self, 3, 5, 6);
}

static GLuint static_buffer(const void *bytes, size_t size) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    return buffer;
}

mesh_buffers mesh_create(mesh_kind kind) {
    mesh_data built = {0};
    if (kind == MESH_BOX)
        build_box(&built);
    else if (kind == MESH_ARROW)
        build_arrow(&built);
    else
        build_round(&built, kind == MESH_ROUND ? FINE_RINGS : COARSE_RINGS);
    mesh_buffers made = {.index_count = built.index_count};
    made.vertices = static_buffer(built.vertices, (size_t)built.vertex_count * sizeof *built.vertices);
    made.indices = static_buffer(built.indices, (size_t)built.index_count * sizeof *built.indices);
    return made;
}

static void describe_attribute(GLuint location, GLint count, GLenum type, size_t offset, GLsizei stride) {
    const void *start = (const void *)offset; /* NOLINT(performance-no-int-to-ptr): OpenGL takes offsets this way. */
    glEnableVertexAttribArray(location);
    if (type == GL_UNSIGNED_INT)
        glVertexAttribIPointer(location, count, type, stride, start);
    else
        glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE, stride, start);
}

static void describe_instance_field(GLuint location, GLint count, GLenum type, size_t offset) {
    describe_attribute(location, count, type, offset, sizeof(instance));
    glVertexAttribDivisor(location, 1);
}

static void describe_vertices(const mesh_buffers *mesh) {
    glBindBuffer(GL_ARRAY_BUFFER, mesh->vertices);
    if (mesh->is_model) {
        describe_attribute(0, 3, GL_FLOAT, offsetof(model_vertex, corner), sizeof(model_vertex));
        describe_attribute(1, 3, GL_FLOAT, offsetof(model_vertex, normal), sizeof(model_vertex));
        return;
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
    describe_attribute(0, 3, GL_FLOAT, offsetof(vertex, corner), sizeof(vertex));
    describe_attribute(1, 3, GL_FLOAT, offsetof(vertex, normal), sizeof(vertex));
    describe_attribute(7, 1, GL_FLOAT, offsetof(vertex, side), sizeof(vertex));
}

static void create_layout(const mesh_buffers *mesh, batch_buffers *buffers) {
    glGenVertexArrays(1, &buffers->layout);
    glBindVertexArray(buffers->layout);
    describe_vertices(mesh);
    glGenBuffers(1, &buffers->instances);
    glBindBuffer(GL_ARRAY_BUFFER, buffers->instances);
    describe_instance_field(2, 3, GL_FLOAT, offsetof(instance, position));
    describe_instance_field(3, 4, GL_FLOAT, offsetof(instance, rotation));
    describe_instance_field(4, 3, GL_FLOAT, offsetof(instance, half_size));
    describe_instance_field(5, 4, GL_UNSIGNED_BYTE, offsetof(instance, colour));
    describe_instance_field(6, 1, GL_UNSIGNED_INT, offsetof(instance, obstacle));
    describe_instance_field(8, 1, GL_FLOAT, offsetof(instance, stretch));
}

void batch_upload(batch *shapes, const mesh_buffers *mesh, batch_buffers *buffers) {
    if (shapes->dirty_to == 0) return;
    if (!buffers->layout) create_layout(mesh, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers->instances);
    if (buffers->capacity < shapes->count) {
        buffers->capacity = shapes->capacity;
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(buffers->capacity * sizeof(instance)), NULL, GL_DYNAMIC_DRAW);
        shapes->dirty_from = 0;
        shapes->dirty_to = shapes->count;
    }
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(shapes->dirty_from * sizeof(instance)),
                    (GLsizeiptr)((shapes->dirty_to - shapes->dirty_from) * sizeof(instance)),
                    shapes->items + shapes->dirty_from);
    shapes->dirty_from = shapes->dirty_to = 0;
}
