/* Drawing what the viewer has built, in a number of calls that does not depend on the scene. */
#ifndef NG_VIEWER_DRAW_RENDERER_H
#define NG_VIEWER_DRAW_RENDERER_H

#include "draw/graphics.h"
#include "model/viewer.h"

typedef struct renderer {
    program_set programs;
    target_set targets;
    mesh_buffers meshes[MESH_COUNT];
    batch_buffers batches[GROUP_COUNT][MESH_COUNT];
    GLuint planes[PLANE_COUNT];
    int32_t plane_width, plane_depth;
    GLuint frame_uniforms, empty_vertex_array;
} renderer;

ng_status renderer_create(renderer *made, ng_error *error);
int32_t renderer_largest_texture(void);
/* Leaves the picture in `targets.resolved`. */
ng_status renderer_draw(renderer *self, viewer *shown, int width, int height, ng_error *error);
/* Copies the last picture to the window, from `left` pixels in. */
void renderer_present(const renderer *self, int left);
ng_status renderer_save(const renderer *self, const char *file, ng_error *error);

#endif
