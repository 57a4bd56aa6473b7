#include "model/shapes/shape_table.h"

#include <stdlib.h>

void shapes_add(shape_table *self, shape_group group, mesh_kind mesh, instance added) {
    batch_add(&self->batches[group][mesh], added);
}

void shapes_clear(shape_table *self, shape_group group) {
    for (mesh_kind mesh = 0; mesh < MESH_COUNT; mesh++) batch_clear(&self->batches[group][mesh]);
}

void shapes_free(shape_table *self) {
    for (shape_group group = 0; group < GROUP_COUNT; group++) {
        for (mesh_kind mesh = 0; mesh < MESH_COUNT; mesh++) free(self->batches[group][mesh].items);
    }
}
