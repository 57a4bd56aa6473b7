/* The OpenGL objects that the renderer draws with. All but the models last as long as the context, which frees them. */
#ifndef NG_VIEWER_DRAW_GRAPHICS_H
#define NG_VIEWER_DRAW_GRAPHICS_H

#include "viewer/model/picture/cells.h"
#include "viewer/model/shapes/detail.h"
#include "viewer/model/shapes/shape_table.h"

#include <navgrid/base.h>

#include <gl.h>

/* Texture units. Those from 0 hold the cell planes, of which ImGui borrows the first. */
enum { SHADOW_UNIT = PLANE_COUNT, TILES_UNIT, FLOORS_UNIT, UNIT_COUNT };
enum { SHADOW_SIDE = 2048 };

typedef struct mesh_buffers {
    GLuint vertices, indices;
    GLsizei index_count;
    bool is_model; /* Then it has a model's vertices, and no indices. */
} mesh_buffers;

/* A batch on the GPU. */
typedef struct batch_buffers {
    GLuint layout, instances;
    size_t capacity;
} batch_buffers;

typedef struct model_buffers {
    uint64_t serial;
    mesh_buffers mesh;
    batch_buffers batches[OBSTACLE_GROUPS];
    size_t counts[OBSTACLE_GROUPS];  /* Of the instances in those. */
    bool is_sorted[OBSTACLE_GROUPS]; /* They are only the near ones. */
    terrain_patch *patches;          /* NULL unless it is a large heightmap. */
    size_t patch_count;
    struct model_buffers *next;
} model_buffers;

typedef struct cell_textures {
    GLuint planes[PLANE_COUNT];
    int32_t plane_width, plane_depth;
    GLuint tiles, floors; /* The buffers of a floor table. */
    size_t page_capacity;
} cell_textures;

typedef struct program_set {
    GLuint sky, grid, ground, shape, shadow;
} program_set;

typedef struct target_set {
    GLuint shadow, shadow_depth;
    GLuint multisampled, resolved;
    GLuint resolved_colour, multisampled_colour, multisampled_depth;
    int width, height;
} target_set;

typedef struct renderer {
    program_set programs;
    target_set targets;
    mesh_buffers meshes[MESH_COUNT];
    batch_buffers batches[GROUP_COUNT][MESH_COUNT];
    model_buffers *models;             /* After an upload, one for each of the shape table's, in its order. */
    view_volume view;                  /* Of the frame at hand. */
    batch near_models;                 /* Scratch. */
    batch far_models[OBSTACLE_GROUPS]; /* As boxes. */
    batch_buffers far_buffers[OBSTACLE_GROUPS];
    cell_textures cells;
    GLuint frame_uniforms, empty_vertex_array;
} renderer;

mesh_buffers mesh_create(mesh_kind kind);
void batch_upload(batch *shapes, const mesh_buffers *mesh, batch_buffers *buffers);

ng_status models_upload(renderer *self, model_batches *models, ng_error *error);
void models_free(renderer *self);

void cell_textures_create(cell_textures *made);
void cell_textures_upload(cell_textures *self, cell_planes *cells);

ng_status programs_create(program_set *made, ng_error *error);

void targets_create(target_set *made);
ng_status targets_resize(target_set *self, int width, int height, ng_error *error);

#endif
