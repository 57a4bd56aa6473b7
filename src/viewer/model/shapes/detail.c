#include "viewer/model/shapes/detail.h"

#include <cglm/struct.h>

#include <stdlib.h>

/* Fewer triangles than this are drawn as they are. */
enum { MOST_PLAIN_TRIANGLES = 150000 };
/* In gaps between samples: the side of a patch, and that of a coarse patch's squares. */
enum { PATCH_SIDE = 32, COARSE_STEP = 4 };
/* Radii in pixels, under which a model is a box and a patch is coarse. */
#define SMALLEST_MODEL 20.0f
#define SMALLEST_FINE_PATCH 150.0f

view_volume view_volume_of(const orbit_camera *camera) {
    view_volume made = {.camera = camera, .eye = camera_eye(camera)};
    glms_frustum_planes(camera_matrix(camera), made.planes);
    return made;
}

/* Of the ball round a box, in pixels; 0 if it is out of sight. What is near the target may cast a shadow in. */
static float radius_on_screen(const view_volume *view, const instance *box) {
    const orbit_camera *camera = view->camera;
    float radius = glms_vec3_norm(box->half_size);
    bool is_near = glms_vec3_distance(box->position, camera->target) < camera->distance + radius;
    for (int n = 0; !is_near && n < 6; n++) {
        if (glms_vec3_dot(glms_vec3(view->planes[n]), box->position) + view->planes[n].w < -radius) return 0;
    }
    float depth = camera->is_from_above ? camera->distance : glms_vec3_distance(view->eye, box->position);
    return radius / camera_pixel_size(camera) * camera->distance / fmaxf(depth, radius / 2);
}

bool has_many_instances(const model_shape *model, const batch *all) {
    return all->count > 16 && all->count * model->info.triangle_count > MOST_PLAIN_TRIANGLES;
}

void sort_instances(const view_volume *view, const model_shape *model, const batch *all, batch *near, batch *boxes) {
    for (size_t n = 0; n < all->count; n++) {
        instance box = model_box(model, &all->items[n]);
        float radius = radius_on_screen(view, &box);
        if (radius >= SMALLEST_MODEL)
            batch_add(near, all->items[n]);
        else if (radius > 0)
            batch_add(boxes, box);
    }
}

bool is_large_terrain(const model_shape *model) {
    return (model->info.flags & NG_MESH_HEIGHTMAP) && model->info.triangle_count > MOST_PLAIN_TRIANGLES;
}

typedef struct patch_cutter {
    sample_grid samples;
    patch_list *made;
} patch_cutter;

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static void add_vertex(const patch_cutter *self, terrain_patch *patch, size_t column, size_t row) {
    model_vertex vertex = self->samples.items[least(row, self->samples.rows - 1) * self->samples.columns +
                                              least(column, self->samples.columns - 1)];
    patch->least = glms_vec3_minv(patch->least, vertex.corner);
    patch->most = glms_vec3_maxv(patch->most, vertex.corner);
    self->made->vertices[self->made->vertex_count++] = vertex;
}

/* Each square is cut as the heightmap's first is. */
static vertex_range add_squares(const patch_cutter *self, terrain_patch *patch, size_t column, size_t row,
                                size_t step) {
    size_t first = self->made->vertex_count;
    for (size_t k = row; k < least(row + PATCH_SIDE, self->samples.rows - 1); k += step) {
        for (size_t i = column; i < least(column + PATCH_SIDE, self->samples.columns - 1); i += step) {
            for (int n = 0; n < 6; n++)
                add_vertex(self, patch, i + step * (self->samples.square[n] & 1),
                           k + step * (self->samples.square[n] >> 1));
        }
    }
    return (vertex_range){(int32_t)first, (int32_t)(self->made->vertex_count - first)};
}

static size_t steps_over(size_t samples, size_t step) {
    return (samples + step - 2) / step;
}

bool cut_into_patches(const model_shape *model, patch_list *made) {
    patch_cutter self = {model_samples(model), made};
    size_t columns = self.samples.columns, rows = self.samples.rows;
    size_t squares = (columns - 1) * (rows - 1) + steps_over(columns, COARSE_STEP) * steps_over(rows, COARSE_STEP);
    *made = (patch_list){
        .items = malloc(steps_over(columns, PATCH_SIDE) * steps_over(rows, PATCH_SIDE) * sizeof *made->items),
        .vertices = malloc(6 * squares * sizeof *made->vertices)};
    bool ok = self.samples.items && made->items && made->vertices;
    for (size_t row = 0; ok && row + 1 < rows; row += PATCH_SIDE) {
        for (size_t column = 0; column + 1 < columns; column += PATCH_SIDE) {
            terrain_patch *patch = &made->items[made->count++];
            *patch = (terrain_patch){.least = glms_vec3_fill(INFINITY), .most = glms_vec3_fill(-INFINITY)};
            patch->fine = add_squares(&self, patch, column, row, 1);
            patch->coarse = add_squares(&self, patch, column, row, COARSE_STEP);
        }
    }
    free(self.samples.items);
    return ok;
}

vertex_range range_to_draw(const view_volume *view, const terrain_patch *patch, const instance *placed) {
    instance box = box_of_part(patch->least, patch->most, placed);
    float radius = radius_on_screen(view, &box);
    if (radius == 0) return (vertex_range){0, 0};
    return radius < SMALLEST_FINE_PATCH ? patch->coarse : patch->fine;
}
