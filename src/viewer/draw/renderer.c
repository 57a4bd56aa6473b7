#include "draw/renderer.h"

#include "arguments.h"

#include <cglm/struct.h>

#include <stdlib.h>

/* As in shape.frag. */
typedef enum shape_style { STYLE_LIT, STYLE_GLASS, STYLE_FLAT, STYLE_HIDDEN } shape_style;

/* As in common.glsl. */
typedef struct frame_block {
    mat4s to_screen, to_shadow;
    vec4s eye;
    vec3s sun;
    float shadow_texel_size;
} frame_block;

ng_status renderer_create(renderer *made, ng_error *error) {
    *made = (renderer){0};
    TRY(programs_create(&made->programs, error));
    targets_create(&made->targets);
    for (mesh_kind kind = 0; kind < MESH_COUNT; kind++) made->meshes[kind] = mesh_create(kind);
    glGenTextures(PLANE_COUNT, made->planes);
    glGenBuffers(1, &made->frame_uniforms);
    glGenVertexArrays(1, &made->empty_vertex_array);
    return NG_OK;
}

int32_t renderer_largest_texture(void) {
    GLint side;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

static void upload_planes(renderer *self, cell_planes *cells) {
    bool is_new = cells->width != self->plane_width || cells->depth != self->plane_depth;
    self->plane_width = cells->width;
    self->plane_depth = cells->depth;
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, cells->width);
    for (int kind = 0; kind < PLANE_COUNT; kind++) {
        cell_plane *plane = &cells->planes[kind];
        ng_rect dirty = plane->dirty;
        glActiveTexture(GL_TEXTURE0 + kind);
        glBindTexture(GL_TEXTURE_2D, self->planes[kind]);
        if (is_new) {
            glTexImage2D(GL_TEXTURE_2D, 0, GL_R8UI, cells->width, cells->depth, 0, GL_RED_INTEGER, GL_UNSIGNED_BYTE,
                         plane->bytes);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        } else if (dirty.width > 0) {
            glTexSubImage2D(GL_TEXTURE_2D, 0, dirty.i, dirty.k, dirty.width, dirty.depth, GL_RED_INTEGER,
                            GL_UNSIGNED_BYTE, plane->bytes + (size_t)dirty.k * (size_t)cells->width + (size_t)dirty.i);
        }
        plane->dirty.width = 0;
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glActiveTexture(GL_TEXTURE0);
}

/* The shadow map follows the camera in, so that shadows stay sharp in a large world. */
static void upload_frame(const renderer *self, const viewer *shown) {
    const orbit_camera *camera = &shown->camera;
    const ng_world_info *world = &shown->doc.world_info;
    float whole =
        (float)hypot(world->size_x, world->size_z) * 0.55f + fminf(shown->obstacles.tallest, camera->scene_radius);
    float radius = fminf(whole, 1.2f * camera->distance);
    vec3s middle =
        radius < whole ? camera->target : cell_centre(&shown->doc, (ng_cell){world->width / 2, world->depth / 2});
    vec3s sun = glms_vec3_normalize((vec3s){{-0.55f, 1, camera->is_left_handed ? -0.3f : 0.3f}});
    frame_block block = {.to_screen = camera_matrix(camera),
                         .to_shadow = glms_mat4_mul(glms_ortho(-radius, radius, -radius, radius, -radius, radius),
                                                    glms_look(middle, glms_vec3_negate(sun), (vec3s){{0, 0, 1}})),
                         .eye = glms_vec4(camera_eye(camera), 1),
                         .sun = sun,
                         .shadow_texel_size = 2 * radius / SHADOW_SIDE};
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, self->frame_uniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

static bool is_shown(const viewer *shown, shape_group group) {
    switch (group) {
    case GROUP_FLOORS:
    case GROUP_SOLIDS:
    case GROUP_SEE_THROUGH:
    case GROUP_WALLS:
        return shown->layers[LAYER_OBSTACLES];
    case GROUP_BODY:
        return shown->layers[LAYER_BODY];
    default:
        return true;
    }
}

static void draw_group(const renderer *self, const viewer *shown, shape_group group) {
    for (int mesh = 0; is_shown(shown, group) && mesh < MESH_COUNT; mesh++) {
        size_t count = shown->shapes.batches[group][mesh].count;
        if (count == 0) continue;
        glBindVertexArray(self->batches[group][mesh].layout);
        glDrawElementsInstanced(GL_TRIANGLES, self->meshes[mesh].index_count, GL_UNSIGNED_SHORT, NULL, (GLsizei)count);
    }
}

static void set_int(GLuint program, const char *name, int value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

static GLenum depth_test_for(shape_style style) {
    if (style == STYLE_HIDDEN) return GL_GREATER;
    if (style == STYLE_FLAT) return GL_ALWAYS;
    return GL_LEQUAL;
}

static void draw_styled(const renderer *self, const viewer *shown, shape_group group, shape_style style) {
    glUseProgram(self->programs.shape);
    set_int(self->programs.shape, "style", (int)style);
    glUniform1ui(glGetUniformLocation(self->programs.shape, "selected_obstacle"), shown->doc.selected_obstacle);
    glDepthMask(style == STYLE_LIT);
    glDepthFunc(depth_test_for(style));
    glEnable(GL_CULL_FACE);
    draw_group(self, shown, group);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LEQUAL);
}

static void draw_shadows(const renderer *self, const viewer *shown) {
    static const shape_group casters[] = {GROUP_SOLIDS, GROUP_WALLS, GROUP_ROUTES, GROUP_WALKERS};
    glBindFramebuffer(GL_FRAMEBUFFER, self->targets.shadow);
    glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(self->programs.shadow);
    set_int(self->programs.shadow, "is_for_shadow", 1);
    /* What is nearer to the sun than the map reaches still casts its shadow. */
    glEnable(GL_DEPTH_CLAMP);
    for (size_t n = 0; n < sizeof casters / sizeof *casters; n++) draw_group(self, shown, casters[n]);
    glDisable(GL_DEPTH_CLAMP);
}

static void draw_backdrop(const renderer *self, const viewer *shown) {
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glUseProgram(self->programs.sky);
    glBindVertexArray(self->empty_vertex_array);
    glDepthMask(GL_FALSE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_CLAMP);
    draw_styled(self, shown, GROUP_FLOORS, STYLE_LIT);
    glDisable(GL_DEPTH_CLAMP);
    glClear(GL_DEPTH_BUFFER_BIT);
}

static void draw_grid(const renderer *self, const viewer *shown) {
    GLuint program = self->programs.grid;
    vec3s origin = to_local(&shown->doc, shown->doc.world_info.origin);
    vec3s palette[PAINT_FIELD_FAR + 1];
    for (paint which = 0; which <= PAINT_FIELD_FAR; which++) {
        rgba colour = colour_of(which);
        palette[which] = glms_vec3_divs((vec3s){{colour.r, colour.g, colour.b}}, 255);
    }
    glUseProgram(program);
    glUniform3fv(glGetUniformLocation(program, "palette"), PAINT_FIELD_FAR + 1, palette[0].raw);
    glUniform3fv(glGetUniformLocation(program, "origin"), 1, origin.raw);
    glUniform1f(glGetUniformLocation(program, "cell_size"), (float)shown->doc.world_info.cell_size);
    glUniform2f(glGetUniformLocation(program, "cell_count"), (float)self->plane_width, (float)self->plane_depth);
    set_int(program, "shows_blocked", shown->layers[LAYER_BLOCKED]);
    set_int(program, "shows_costs", shown->layers[LAYER_COSTS]);
    set_int(program, "shows_sets", shown->layers[LAYER_SETS]);
    set_int(program, "shows_regions", shown->cells.tint == TINT_REGIONS);
    set_int(program, "shows_field", shown->cells.tint == TINT_FIELD);
    glBindVertexArray(self->empty_vertex_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/* The pieces of a body's trail overlap; the stencil lets each pixel be tinted once. */
static void draw_trails(const renderer *self, const viewer *shown) {
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NOTEQUAL, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    draw_styled(self, shown, GROUP_BODY, STYLE_FLAT);
    glDisable(GL_STENCIL_TEST);
}

static void draw_scene(const renderer *self, const viewer *shown) {
    glBindFramebuffer(GL_FRAMEBUFFER, self->targets.multisampled);
    glViewport(0, 0, self->targets.width, self->targets.height);
    glFrontFace(shown->camera.is_left_handed ? GL_CW : GL_CCW);
    draw_backdrop(self, shown);
    draw_grid(self, shown);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_trails(self, shown);
    draw_styled(self, shown, GROUP_DECALS, STYLE_FLAT);
    draw_styled(self, shown, GROUP_SOLIDS, STYLE_LIT);
    draw_styled(self, shown, GROUP_WALLS, STYLE_LIT);
    draw_styled(self, shown, GROUP_ROUTES, STYLE_HIDDEN);
    draw_styled(self, shown, GROUP_ROUTES, STYLE_LIT);
    draw_styled(self, shown, GROUP_WALKERS, STYLE_LIT);
    draw_styled(self, shown, GROUP_SEE_THROUGH, STYLE_GLASS);
    /* The probe is half under the grid, and most telling when it is inside an obstacle. */
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_styled(self, shown, GROUP_PROBE, STYLE_GLASS);
    glDisable(GL_BLEND);
}

static void copy_picture(const target_set *targets, GLuint from, GLuint to, int left) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, targets->width, targets->height, left, 0, left + targets->width, targets->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

ng_status renderer_draw(renderer *self, viewer *shown, int width, int height, ng_error *error) {
    TRY(targets_resize(&self->targets, width, height, error));
    upload_planes(self, &shown->cells);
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
