#include "viewer/model/shapes/shape_table.h"

#include <stdlib.h>

void shapes_add(shape_table *self, shape_group group, mesh_kind mesh, instance added) {
    batch_add(&self->batches[group][mesh], added);
}

void shapes_clear(shape_table *self, shape_group group) {
    for (mesh_kind mesh = 0; mesh < MESH_COUNT; mesh++) batch_clear(&self->batches[group][mesh]);
    if (group > GROUP_SEE_THROUGH) return;
    for (model_batches *model = self->models; model; model = model->next) batch_clear(&model->batches[group]);
}

static void drop_model(model_batches **link) {
    model_batches *dropped = *link;
    *link = dropped->next;
    for (int group = 0; group < OBSTACLE_GROUPS; group++) free(dropped->batches[group].items);
    model_shape_free(&dropped->shape);
    free(dropped);
}

void shapes_free(shape_table *self) {
    for (shape_group group = 0; group < GROUP_COUNT; group++) {
        for (mesh_kind mesh = 0; mesh < MESH_COUNT; mesh++) free(self->batches[group][mesh].items);
    }
    while (self->models) drop_model(&self->models);
}

model_batches *shapes_model_of(shape_table *self, ng_mesh *mesh) {
    model_batches **link = &self->models;
    while (*link && (*link)->shape.mesh != mesh) link = &(*link)->next;
    if (*link) return *link;
    *link = malloc(sizeof **link);
    if (*link) **link = (model_batches){.shape = model_shape_make(mesh), .serial = ++self->last_serial};
    return *link;
}

static bool is_used(const model_batches *model) {
    for (int group = 0; group < OBSTACLE_GROUPS; group++) {
        if (model->batches[group].count > 0) return true;
    }
    return false;
}

void shapes_drop_unused_models(shape_table *self) {
    for (model_batches **link = &self->models; *link;) {
        if (is_used(*link))
            link = &(*link)->next;
        else
            drop_model(link);
    }
}
