#include "scene/import/model/parts.h"

#include <navgrid/scene.h>

static void end_last_part(model_tree *self, size_t end_index) {
    if (self->parts.count == 0) return;
    model_part *last = &self->parts.items[self->parts.count - 1];
    last->index_count = end_index - last->first_index;
}

void ng_end_parts(model_tree *self) {
    end_last_part(self, self->triangles.indices.count);
}

ng_status ng_begin_part(model_tree *self, const char *name, uint32_t parent, placement place, size_t first_index) {
    const source *from = self->triangles.from;
    if (self->parts.count == NG_MAX_MODEL_INSTANCES)
        return SOURCE_LIMIT(from, WHOLE_FILE, "the model has more than the limit of %d parts", NG_MAX_MODEL_INSTANCES);
    end_last_part(self, first_index);
    model_part made = {.name = self->names.count, .parent = parent, .place = place, .first_index = first_index};
    ng_text_add_bytes(&self->names, name, strlen(name) + 1);
    if (!self->names.failed && NG_APPEND(self->names.allocator, self->parts, made)) return NG_OK;
    return NG_OUT_OF_MEMORY(from->error);
}

void ng_model_tree_free(model_tree *self) {
    ng_triangles_free(&self->triangles);
    ng_release(self->names.allocator, self->parts.items);
    ng_text_free(&self->names);
}
