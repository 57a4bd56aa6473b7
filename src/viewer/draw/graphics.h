/* The OpenGL objects that the renderer draws with. They last as long as the context, which frees them. */
#ifndef NG_VIEWER_DRAW_GRAPHICS_H
#define NG_VIEWER_DRAW_GRAPHICS_H

#include "gl.h"
#include "model/shapes/batch.h"

#include <navgrid/base.h>

/* Texture units. Those from 0 hold the cell planes, of which ImGui borrows the first. */
enum { SHADOW_UNIT = 4, SHADOW_SIDE = 2048 };

typedef struct mesh_buffers {
    GLuint vertices, indices;
    GLsizei index_count;
} mesh_buffers;

/* A batch on the GPU. */
typedef struct batch_buffers {
    GLuint layout, instances;
    size_t capacity;
} batch_buffers;

typedef struct program_set {
    GLuint sky, grid, shape, shadow;
} program_set;

typedef struct target_set {
    GLuint shadow, shadow_depth;
    GLuint multisampled, resolved;
    GLuint resolved_colour, multisampled_colour, multisampled_depth;
    int width, height;
} target_set;

mesh_buffers mesh_create(mesh_kind kind);
void batch_upload(batch *shapes, const mesh_buffers *mesh, batch_buffers *buffers);

ng_status programs_create(program_set *made, ng_error *error);

void targets_create(target_set *made);
ng_status targets_resize(target_set *self, int width, int height, ng_error *error);

#endif
