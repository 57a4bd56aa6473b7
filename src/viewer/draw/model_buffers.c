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

static ng_status add_buffers(model_buffers **link, const model_batches *model, ng_error *error) {
    model_buffers *made = malloc(sizeof *made);
    if (!made) return REFUSE(error, "out of memory");
    *made = (model_buffers){.serial = model->serial, .mesh = {.is_model = true}};
    *link = made;
    if (upload_vertices(&model->shape, &made->mesh)) return NG_OK;
    drop_buffers(link);
    return REFUSE(error, "OpenGL has no room for a mesh of %zu triangles", model->shape.info.triangle_count);
}

/* Both lists are in the order of their serials, and new models come last. */
ng_status models_upload(model_buffers **list, model_batches *models, ng_error *error) {
    model_buffers **link = list;
    for (model_batches *model = models; model; model = model->next) {
        while (*link && (*link)->serial != model->serial) drop_buffers(link);
        if (!*link) TRY(add_buffers(link, model, error));
        for (int group = 0; group < OBSTACLE_GROUPS; group++)
            batch_upload(&model->batches[group], &(*link)->mesh, &(*link)->batches[group]);
        link = &(*link)->next;
    }
    while (*link) drop_buffers(link);
    return NG_OK;
}

void models_free(model_buffers **list) {
    while (*list) drop_buffers(list);
}
