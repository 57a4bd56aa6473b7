#include "viewer/draw/passes.h"

#include <cglm/struct.h>

/* As in shape.frag. */
typedef enum shape_style { STYLE_LIT, STYLE_GLASS, STYLE_FLAT, STYLE_HIDDEN } shape_style;

/* Which part of a shape is drawn. As in shape.vert. */
typedef enum cut_side { BOTH_SIDES, UNDER_CUT, OVER_CUT } cut_side;

typedef struct look {
    shape_style style;
    GLenum depth_test;
    bool writes_depth;
    cut_side side;
    GLenum culled; /* Of the simple shapes; GL_NONE for neither face. A model always shows both. */
} look;

static const look SOLID = {STYLE_LIT, GL_LEQUAL, true, UNDER_CUT, GL_BACK};
static const look GLASS = {STYLE_GLASS, GL_LEQUAL, false, UNDER_CUT, GL_BACK};
static const look WHOLE_GLASS = {STYLE_GLASS, GL_LEQUAL, false, BOTH_SIDES, GL_BACK};
static const look ON_PLANE = {STYLE_FLAT, GL_ALWAYS, false, BOTH_SIDES, GL_BACK};
static const look ON_GROUND = {STYLE_FLAT, GL_LEQUAL, false, UNDER_CUT, GL_BACK};
static const look BEHIND_WALLS = {STYLE_HIDDEN, GL_GREATER, false, UNDER_CUT, GL_BACK};
static const look CUT_AWAY = {STYLE_HIDDEN, GL_ALWAYS, false, OVER_CUT, GL_BACK};
static const look FACES_UNDER_CUT = {STYLE_FLAT, GL_ALWAYS, false, UNDER_CUT, GL_NONE};
static const look CUT_SHEET = {STYLE_FLAT, GL_LEQUAL, true, BOTH_SIDES, GL_BACK};
static const look HIDDEN_FACES = {STYLE_FLAT, GL_GREATER, false, BOTH_SIDES, GL_NONE};
static const look BACK_FACES = {STYLE_FLAT, GL_GREATER, false, BOTH_SIDES, GL_FRONT};

static void set_int(GLuint program, const char *name, int value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

static void set_float(GLuint program, const char *name, double value) {
    glUniform1f(glGetUniformLocation(program, name), (float)value);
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

static void draw_simple_shapes(const renderer *self, const viewer *shown, shape_group group) {
    for (int mesh = 0; is_shown(shown, group) && mesh < MESH_COUNT; mesh++) {
        size_t count = shown->shapes.batches[group][mesh].count;
        if (count == 0) continue;
        glBindVertexArray(self->batches[group][mesh].layout);
        glDrawElementsInstanced(GL_TRIANGLES, self->meshes[mesh].index_count, GL_UNSIGNED_SHORT, NULL, (GLsizei)count);
    }
}

/* Of several instances, each patch is drawn as the nearest needs it. */
static void draw_patches(const renderer *self, const model_buffers *buffers, const batch *placed) {
    for (const terrain_patch *each = buffers->patches; each < buffers->patches + buffers->patch_count; each++) {
        vertex_range finest = {0, 0};
        for (size_t n = 0; n < placed->count; n++) {
            vertex_range own = range_to_draw(&self->view, each, &placed->items[n]);
            if (own.count > finest.count) finest = own;
        }
        if (finest.count > 0) glDrawArraysInstanced(GL_TRIANGLES, finest.first, finest.count, (GLsizei)placed->count);
    }
}

static void draw_models(const renderer *self, const viewer *shown, GLuint program, shape_group group) {
    const model_buffers *buffers = self->models;
    if (group > GROUP_SEE_THROUGH || !is_shown(shown, group)) return;
    set_int(program, "is_model", 1);
    /* A model's own floor may lie in the plane of a flat world, which must win. */
    if (!is_on_ground(&shown->doc)) glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 8);
    for (const model_batches *model = shown->shapes.models; model; model = model->next) {
        size_t count = buffers->counts[group];
        if (count > 0) {
            glBindVertexArray(buffers->batches[group].layout);
            if (buffers->patches)
                draw_patches(self, buffers, &model->batches[group]);
            else
                glDrawArraysInstanced(GL_TRIANGLES, 0, (GLsizei)(3 * model->shape.info.triangle_count), (GLsizei)count);
        }
        buffers = buffers->next;
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    set_int(program, "is_model", 0);

    if (self->far_models[group].count == 0) return;
    glBindVertexArray(self->far_buffers[group].layout);
    glDrawElementsInstanced(GL_TRIANGLES, self->meshes[MESH_BOX].index_count, GL_UNSIGNED_SHORT, NULL,
                            (GLsizei)self->far_models[group].count);
}

static void begin_look(GLuint program, const viewer *shown, look how) {
    glUseProgram(program);
    set_int(program, "style", (int)how.style);
    set_int(program, "cut_side", (int)how.side);
    glUniform1ui(glGetUniformLocation(program, "selected_obstacle"), shown->doc.selected_obstacle);
    glDepthMask(how.writes_depth);
    glDepthFunc(how.depth_test);
    if (isfinite(shown->camera.cut)) glEnable(GL_CLIP_DISTANCE0);
    if (how.culled == GL_NONE) return;
    glCullFace(how.culled);
    glEnable(GL_CULL_FACE);
}

static void end_look(void) {
    glDisable(GL_CULL_FACE);
    glDisable(GL_CLIP_DISTANCE0);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LEQUAL);
}

static void draw_with(const renderer *self, const viewer *shown, GLuint program, shape_group group, look how) {
    begin_look(program, shown, how);
    draw_simple_shapes(self, shown, group);
    glDisable(GL_CULL_FACE);
    draw_models(self, shown, program, group);
    end_look();
}

static void draw_group(const renderer *self, const viewer *shown, shape_group group, look how) {
    draw_with(self, shown, self->programs.shape, group, how);
}

void draw_shadows(const renderer *self, const viewer *shown) {
    static const shape_group casters[] = {GROUP_GROUND, GROUP_SOLIDS, GROUP_WALLS, GROUP_ROUTES, GROUP_WALKERS};
    look caster = SOLID;
    caster.culled = GL_NONE;
    glBindFramebuffer(GL_FRAMEBUFFER, self->targets.shadow);
    glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(self->programs.shadow);
    set_int(self->programs.shadow, "is_for_shadow", 1);
    /* What is nearer to the sun than the map reaches still casts its shadow. */
    glEnable(GL_DEPTH_CLAMP);
    for (size_t n = 0; n < sizeof casters / sizeof *casters; n++)
        draw_with(self, shown, self->programs.shadow, casters[n], caster);
    glDisable(GL_DEPTH_CLAMP);
}

static void draw_backdrop(const renderer *self, const viewer *shown) {
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glUseProgram(self->programs.sky);
    glBindVertexArray(self->empty_vertex_array);
    glDepthMask(GL_FALSE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_CLAMP);
    draw_group(self, shown, GROUP_FLOORS, SOLID);
    glDisable(GL_DEPTH_CLAMP);
    glClear(GL_DEPTH_BUFFER_BIT);
}

/* Sets what cells.glsl reads. */
static void use_cell_program(GLuint program, const viewer *shown) {
    vec3s origin = to_local(&shown->doc, shown->doc.world_info.origin);
    vec3s palette[PAINT_FIELD_FAR + 1];
    for (paint which = 0; which <= PAINT_FIELD_FAR; which++) {
        rgba colour = colour_of(which);
        palette[which] = glms_vec3_divs((vec3s){{colour.r, colour.g, colour.b}}, 255);
    }
    glUseProgram(program);
    glUniform3fv(glGetUniformLocation(program, "palette"), PAINT_FIELD_FAR + 1, palette[0].raw);
    glUniform3fv(glGetUniformLocation(program, "origin"), 1, origin.raw);
    set_float(program, "cell_size", shown->doc.world_info.cell_size);
    glUniform2f(glGetUniformLocation(program, "cell_count"), (float)shown->doc.world_info.width,
                (float)shown->doc.world_info.depth);
    set_int(program, "has_cells", has_cells(&shown->doc));
    set_int(program, "shows_blocked", shown->layers[LAYER_BLOCKED]);
    set_int(program, "shows_costs", shown->layers[LAYER_COSTS]);
    set_int(program, "shows_sets", shown->layers[LAYER_SETS]);
    set_int(program, "shows_regions", shown->cells.tint == TINT_REGIONS);
    set_int(program, "shows_field", shown->cells.tint == TINT_FIELD || shown->cells.tint == TINT_REACH);
}

static void enable_blending(void) {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

static void draw_flat_world(const renderer *self, const viewer *shown) {
    use_cell_program(self->programs.grid, shown);
    glBindVertexArray(self->empty_vertex_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    enable_blending();
    /* The pieces of a body's trail overlap; the stencil lets each pixel be tinted once. */
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NOTEQUAL, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    draw_group(self, shown, GROUP_BODY, ON_PLANE);
    glDisable(GL_STENCIL_TEST);
    draw_group(self, shown, GROUP_POLYGONS, ON_PLANE);
    draw_group(self, shown, GROUP_DECALS, ON_PLANE);
    draw_group(self, shown, GROUP_SOLIDS, SOLID);
    draw_group(self, shown, GROUP_WALLS, SOLID);
}

/* Adds back faces to the stencil and takes front faces off. A line that starts inside a closed shape leaves it once
 * more than it enters, so the count is not zero there. Models need not be closed, and do not count. */
static void count_faces(const renderer *self, const viewer *shown, shape_group group, look how) {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glStencilFunc(GL_ALWAYS, 0, 0xff);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
    begin_look(self->programs.shape, shown, how);
    draw_simple_shapes(self, shown, group);
    end_look();
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

/* Draws each pixel that has a count once, and clears the count. */
static void fill_counted(const renderer *self, const viewer *shown, shape_group group, look how) {
    glStencilFunc(GL_NOTEQUAL, 0, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_ZERO);
    draw_group(self, shown, group, how);
}

static void draw_trails_on_ground(const renderer *self, const viewer *shown) {
    glEnable(GL_STENCIL_TEST);
    count_faces(self, shown, GROUP_BODY, HIDDEN_FACES);
    fill_counted(self, shown, GROUP_BODY, BACK_FACES);
    glDisable(GL_STENCIL_TEST);
}

static void close_cut_solids(const renderer *self, const viewer *shown) {
    if (shown->shapes.batches[GROUP_CUT][MESH_BOX].count == 0) return;
    glClear(GL_STENCIL_BUFFER_BIT);
    glEnable(GL_STENCIL_TEST);
    glEnable(GL_DEPTH_CLAMP);
    count_faces(self, shown, GROUP_GROUND, FACES_UNDER_CUT);
    count_faces(self, shown, GROUP_SOLIDS, FACES_UNDER_CUT);
    fill_counted(self, shown, GROUP_CUT, CUT_SHEET);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_STENCIL_TEST);
}

static void draw_level(const renderer *self, const viewer *shown) {
    GLuint program = self->programs.ground;
    local_box level = shown->obstacles.level;
    use_cell_program(program, shown);
    set_float(program, "level_bottom", level.least.y);
    set_float(program, "level_height", fmax(level.most.y - level.least.y, shown->doc.body.height / 2));
    set_float(program, "body_step", shown->doc.body.step);
    set_float(program, "steepest", tan(shown->doc.body.max_slope * GLM_PI / 180));
    draw_with(self, shown, program, GROUP_GROUND, SOLID);
    enable_blending();
    draw_trails_on_ground(self, shown);
    draw_group(self, shown, GROUP_SOLIDS, SOLID);
    close_cut_solids(self, shown);
    draw_group(self, shown, GROUP_POLYGONS, ON_GROUND);
    draw_group(self, shown, GROUP_DECALS, ON_GROUND);
    draw_group(self, shown, GROUP_WALKERS, BEHIND_WALLS);
}

void draw_scene(const renderer *self, const viewer *shown) {
    glBindFramebuffer(GL_FRAMEBUFFER, self->targets.multisampled);
    glViewport(0, 0, self->targets.width, self->targets.height);
    glFrontFace(shown->camera.is_left_handed ? GL_CW : GL_CCW);
    draw_backdrop(self, shown);
    if (is_on_ground(&shown->doc))
        draw_level(self, shown);
    else
        draw_flat_world(self, shown);
    draw_group(self, shown, GROUP_ROUTES, BEHIND_WALLS);
    draw_group(self, shown, GROUP_ROUTES, SOLID);
    draw_group(self, shown, GROUP_WALKERS, SOLID);
    draw_group(self, shown, GROUP_SEE_THROUGH, GLASS);
    if (isfinite(shown->camera.cut)) {
        draw_group(self, shown, GROUP_ROUTES, CUT_AWAY);
        draw_group(self, shown, GROUP_WALKERS, CUT_AWAY);
    }
    /* The probe is half under the grid, and most telling when it is inside an obstacle. */
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_group(self, shown, GROUP_PROBE, WHOLE_GLASS);
    glDisable(GL_BLEND);
}
