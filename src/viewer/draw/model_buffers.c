/* The models on the GPU. Each is sent once, and stays until no obstacle has it. */
#include "viewer/draw/graphics.h"

#include "cli/arguments.h"

#include <stdlib.h>

static void drop_buffers(model_buffers **link) {
    model_buffers *dropped = *link;
    *link = dropped->next;
    glDeleteBuffers(1, &dropped->mesh.vertices);
    for (int group = 0; group < OBSTACLE_GROUPS; group++) {
        glDeleteBuffers(1, &dropped->batches[group].instances);
        glDeleteVertexArrays(1, &dropped->batches[group].layout);
    }
    free(dropped->patches);
    free(dropped);
}

/* The vertices are written straight into the driver's memory, since a large model has hundreds of megabytes. */
static bool upload_vertices(const model_shape *shape, mesh_buffers *made) {
    GLsizeiptr bytes = (GLsizeiptr)(3 * shape->info.triangle_count * sizeof(model_vertex));
    glGenBuffers(1, &made->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, made->vertices);
    glBufferData(GL_ARRAY_BUFFER, bytes, NULL, GL_STATIC_DRAW);
    model_vertex *vertices = glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY);
    if (!vertices) return false;
    bool is_written = model_write_vertices(shape, vertices);
    return glUnmapBuffer(GL_ARRAY_BUFFER) && is_written;
}

static bool upload_patches(const model_shape *shape, model_buffers *made) {
    patch_list cut;
    bool ok = cut_into_patches(shape, &cut);
    made->patches = cut.items;
    made->patch_count = cut.count;
    glGenBuffers(1, &made->mesh.vertices);
    glBindBuffer(GL_ARRAY_BUFFER, made->mesh.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(cut.vertex_count * sizeof *cut.vertices), cut.vertices, GL_STATIC_DRAW);
    free(cut.vertices);
    return ok && glGetError() != GL_OUT_OF_MEMORY;
}

static ng_status add_buffers(model_buffers **link, const model_batches *model, ng_error *error) {
    model_buffers *made = malloc(sizeof *made);
    if (!made) return REFUSE(error, "out of memory");
    *made = (model_buffers){.serial = model->serial, .mesh = {.is_model = true}};
    *link = made;
    if (is_large_terrain(&model->shape) ? upload_patches(&model->shape, made)
                                        : upload_vertices(&model->shape, &made->mesh))
        return NG_OK;
    drop_buffers(link);
    return REFUSE(error, "OpenGL has no room for a mesh of %zu triangles", model->shape.info.triangle_count);
}

static void upload_instances(renderer *self, model_batches *model, int group, model_buffers *buffers) {
    batch *shown = &model->batches[group];
    if (buffers->is_sorted[group]) {
        shown->dirty_from = 0;
        shown->dirty_to = shown->count;
    }
    buffers->is_sorted[group] = !buffers->patches && has_many_instances(&model->shape, shown);
    if (buffers->is_sorted[group]) {
        batch_clear(&self->near_models);
        sort_instances(&self->view, &model->shape, shown, &self->near_models, &self->far_models[group]);
        shown = &self->near_models;
    }
    batch_upload(shown, &buffers->mesh, &buffers->batches[group]);
    buffers->counts[group] = shown->count;
}

/* Both lists are in the order of their serials, and new models come last. */
ng_status models_upload(renderer *self, model_batches *models, ng_error *error) {
    model_buffers **link = &self->models;
    for (int group = 0; group < OBSTACLE_GROUPS; group++) batch_clear(&self->far_models[group]);
    for (model_batches *model = models; model; model = model->next) {
        while (*link && (*link)->serial != model->serial) drop_buffers(link);
        if (!*link) TRY(add_buffers(link, model, error));
        for (int group = 0; group < OBSTACLE_GROUPS; group++) upload_instances(self, model, group, *link);
        link = &(*link)->next;
    }
    while (*link) drop_buffers(link);
    for (int group = 0; group < OBSTACLE_GROUPS; group++)
        batch_upload(&self->far_models[group], &self->meshes[MESH_BOX], &self->far_buffers[group]);
    return NG_OK;
}

void models_free(renderer *self) {
    while (self->models) drop_buffers(&self->models);
    free(self->near_models.items);
    for (int group = 0; group < OBSTACLE_GROUPS; group++) free(self->far_models[group].items);
}
