#include "viewer/draw/renderer.h"

#include "viewer/draw/passes.h"

#include "cli/arguments.h"

#include <cglm/struct.h>

#include <stdlib.h>

/* Stands for no cut, since shaders need not know infinity. */
#define ABOVE_EVERYTHING 1e20f

/* As in common.glsl. */
typedef struct frame_block {
    mat4s to_screen, to_shadow;
    vec4s eye;
    vec3s sun;
    float shadow_texel_size;
    float cut;
    float padding[3]; /* A block's size is a multiple of 16 bytes. */
} frame_block;

ng_status renderer_create(renderer *made, ng_error *error) {
    *made = (renderer){0};
    TRY(programs_create(&made->programs, error));
    targets_create(&made->targets);
    for (mesh_kind kind = 0; kind < MESH_COUNT; kind++) made->meshes[kind] = mesh_create(kind);
    cell_textures_create(&made->cells);
    glGenBuffers(1, &made->frame_uniforms);
    glGenVertexArrays(1, &made->empty_vertex_array);
    return NG_OK;
}

void renderer_free(renderer *self) {
    models_free(self);
}

int32_t renderer_largest_texture(void) {
    GLint side;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

typedef struct ball {
    vec3s middle;
    float radius;
} ball;

static ball around_world(const viewer *shown) {
    const ng_world_info *world = &shown->doc.world_info;
    local_box level = shown->obstacles.level;
    if (is_on_ground(&shown->doc))
        return (ball){glms_vec3_center(level.least, level.most), 0.55f * glms_vec3_distance(level.least, level.most)};
    float tallest = fminf(shown->obstacles.tallest, shown->camera.scene_radius);
    return (ball){cell_centre(&shown->doc, (ng_cell){world->width / 2, world->depth / 2}),
                  (float)hypot(world->size_x, world->size_z) * 0.55f + tallest};
}

/* The shadow map follows the camera in, so that shadows stay sharp in a large world. */
static void upload_frame(const renderer *self, const viewer *shown) {
    const orbit_camera *camera = &shown->camera;
    ball whole = around_world(shown);
    float radius = fminf(whole.radius, 1.2f * camera->distance);
    vec3s middle = radius < whole.radius ? camera->target : whole.middle;
    vec3s sun = glms_vec3_normalize((vec3s){{-0.55f, 1, camera->is_left_handed ? -0.3f : 0.3f}});
    frame_block block = {.to_screen = camera_matrix(camera),
                         .to_shadow = glms_mat4_mul(glms_ortho(-radius, radius, -radius, radius, -radius, radius),
                                                    glms_look(middle, glms_vec3_negate(sun), (vec3s){{0, 0, 1}})),
                         .eye = glms_vec4(camera_eye(camera), 1),
                         .sun = sun,
                         .shadow_texel_size = 2 * radius / SHADOW_SIDE,
                         .cut = fminf(camera->cut, ABOVE_EVERYTHING)};
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, self->frame_uniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

static void copy_picture(const target_set *targets, GLuint from, GLuint to, int left) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, targets->width, targets->height, left, 0, left + targets->width, targets->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

ng_status renderer_draw(renderer *self, viewer *shown, int width, int height, ng_error *error) {
    TRY(targets_resize(&self->targets, width, height, error));
    self->view = view_volume_of(&shown->camera);
    TRY(models_upload(self, shown->shapes.models, error));
    cell_textures_upload(&self->cells, &shown->cells);
    upload_frame(self, shown);
    for (int group = 0; group < GROUP_COUNT; group++) {
        for (int mesh = 0; mesh < MESH_COUNT; mesh++)
            batch_upload(&shown->shapes.batches[group][mesh], &self->meshes[mesh], &self->batches[group][mesh]);
    }
    glEnable(GL_DEPTH_TEST);
    draw_shadows(self, shown);
    draw_scene(self, shown);
    copy_picture(&self->targets, self->targets.multisampled, self->targets.resolved, 0);
    return NG_OK;
}

void renderer_present(const renderer *self, int left) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    copy_picture(&self->targets, self->targets.resolved, 0, left);
}

static ng_status write_picture(const uint8_t *rgb, int width, int height, const char *file, ng_error *error) {
    ng_output *output;
    TRY(ng_output_open(file, &output, error));
    ng_status status = ng_export_image(rgb, width, height, output, error);
    if (status == NG_OK) return ng_output_commit(output, error);
    ng_output_discard(output);
    return status;
}

ng_status renderer_save(const renderer *self, const char *file, ng_error *error) {
    int width = self->targets.width;
    int height = self->targets.height;
    uint8_t *rgb = malloc((size_t)width * (size_t)height * 3);
    if (!rgb) return REFUSE(error, "out of memory");
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->targets.resolved);
    /* OpenGL counts rows from the bottom. */
    for (int row = 0; row < height; row++)
        glReadPixels(0, height - 1 - row, width, 1, GL_RGB, GL_UNSIGNED_BYTE, rgb + (size_t)row * (size_t)width * 3);
    ng_status status = write_picture(rgb, width, height, file, error);
    free(rgb);
    return status;
}
