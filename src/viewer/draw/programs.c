/* Compiling the embedded shaders. */
#include "cli/arguments.h"
#include "viewer/draw/graphics.h"

#include <embedded_shaders.h>

static ng_status attach(GLuint program, GLenum stage, const char *shared, const char *source, ng_error *error) {
    const char *parts[] = {common_glsl, shared, source};
    GLuint shader = glCreateShader(stage);
    GLint is_compiled;
    char log[800] = "";
    glShaderSource(shader, 3, parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return is_compiled ? NG_OK : REFUSE(error, "OpenGL refuses a shader: %s", log);
}

static void bind_inputs(GLuint program) {
    static const char *const samplers[UNIT_COUNT] = {"walkable_plane", "cost_plane", "state_plane", "tint_plane",
                                                     "shadow_map",     "tile_table", "floor_table"};
    GLuint block = glGetUniformBlockIndex(program, "frame");
    if (block != GL_INVALID_INDEX) glUniformBlockBinding(program, block, 0);
    glUseProgram(program);
    for (int unit = 0; unit < UNIT_COUNT; unit++) glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
}

/* `shared` goes in front of the fragment shader. */
static ng_status create_program(GLuint *made, const char *vertex, const char *shared, const char *fragment,
                                ng_error *error) {
    GLint is_linked;
    char log[800] = "";
    *made = glCreateProgram();
    TRY(attach(*made, GL_VERTEX_SHADER, "", vertex, error));
    TRY(attach(*made, GL_FRAGMENT_SHADER, shared, fragment, error));
    glLinkProgram(*made);
    glGetProgramiv(*made, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(*made, sizeof log, NULL, log);
    if (!is_linked) return REFUSE(error, "OpenGL cannot link a shader: %s", log);
    bind_inputs(*made);
    return NG_OK;
}

ng_status programs_create(program_set *made, ng_error *error) {
    TRY(create_program(&made->sky, sky_vert, "", sky_frag, error));
    TRY(create_program(&made->grid, grid_vert, cells_glsl, grid_frag, error));
    TRY(create_program(&made->ground, shape_vert, cells_glsl, ground_frag, error));
    TRY(create_program(&made->shape, shape_vert, "", shape_frag, error));
    return create_program(&made->shadow, shape_vert, "", shadow_frag, error);
}
