#include "import/scene_file/reader.h"

static ng_status add_named_layer(scene_reader *self, const node *name, uint32_t *mask) {
    if (node_is_null(&self->yaml, name)) return NG_OK;
    uint32_t layer;
    NG_TRY(ng_source_blame(&self->load->from, name->at,
                           ng_scene_add_layer(self->scene, node_text(&self->yaml, name), &layer, self->error)));
    if (!self->first_named[layer].line) self->first_named[layer] = name->at;
    *mask |= 1u << layer;
    return NG_OK;
}

ng_status ng_read_layer_mask(scene_reader *self, const fields *from, int key, uint32_t *mask) {
    const node *list = from->values[key];
    if (!list) return NG_OK;
    if (list->kind != NODE_LIST)
        return SOURCE_FAIL(&self->load->from, list->at, "unwalkable must be a list of layer names, such as [obstacle]");
    *mask = 0;
    for (const node *name = node_next(list, NULL); name; name = node_next(list, name))
        NG_TRY(add_named_layer(self, name, mask));
    return NG_OK;
}
