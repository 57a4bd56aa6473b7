#include "model.h"

void model_free(model *self) {
    free(self->triangles);
    *self = (model){0};
}

void model_add_triangle(model *self, ng_vec3 a, ng_vec3 b, ng_vec3 c) {
    enum { CHUNK = 256 };
    if (self->count % CHUNK == 0) {
        triangle *grown = realloc(self->triangles, (size_t)(self->count + CHUNK) * sizeof *grown);
        if (!grown) abort();
        self->triangles = grown;
    }
    self->triangles[self->count++] = (triangle){{a, b, c}, self->part_count};
}

void model_add_block(model *self, block shape) {
    self->part_count++;
    for (int n = 0; n < BLOCK_TRIANGLES; n++) {
        const uint32_t *numbers = block_indices() + 3 * n;
        model_add_triangle(self, block_corner(shape, numbers[0]), block_corner(shape, numbers[1]),
                           block_corner(shape, numbers[2]));
    }
}

model model_of_block(block shape) {
    model made = {0};
    model_add_block(&made, shape);
    return made;
}

model model_of_cube(void) {
    return model_of_block((block){-0.5, 0.5, -0.5, 0.5, 0.5, 0.5, 1});
}

model model_of_stairs(block flight, int treads) {
    model made = {0};
    double run = (flight.east - flight.west) / treads;
    double rise = (flight.east_top - flight.west_top) / treads;
    for (int n = 0; n < treads; n++) {
        block tread = flight;
        tread.west = flight.west + n * run;
        tread.east = flight.west + (n + 1) * run;
        tread.west_top = tread.east_top = flight.west_top + (n + 1) * rise;
        model_add_block(&made, tread);
    }
    return made;
}

void flip_triangle(triangle *self) {
    ng_vec3 first = self->corners[0];
    self->corners[0] = self->corners[1];
    self->corners[1] = first;
}

ng_mesh *mesh_of_model(const model *shape) {
    size_t count = 3 * (size_t)shape->count;
    ng_vec3 *points = calloc(count, sizeof *points);
    uint32_t *indices = calloc(count, sizeof *indices);
    for (uint32_t n = 0; n < count; n++) {
        points[n] = shape->triangles[n / 3].corners[n % 3];
        indices[n] = n;
    }
    ng_mesh_desc desc;
    ng_mesh_desc_init(&desc, sizeof desc);
    desc.points = points;
    desc.point_count = count;
    desc.indices = indices;
    desc.triangle_count = (size_t)shape->count;
    ng_mesh *made = NULL;
    OK(ng_mesh_create(&desc, &made, NULL));
    free(points);
    free(indices);
    return made;
}
