#include "scene/import/scene_file/reader.h"

ng_status ng_read_layer_name(scene_reader *self, const node *name, uint32_t *layer) {
    NG_TRY(ng_source_blame(&self->load->from, name->at,
                           ng_scene_add_layer(self->scene, node_text(&self->yaml, name), layer, self->error)));
    if (!self->first_named[*layer].line) self->first_named[*layer] = name->at;
    return NG_OK;
}

static ng_status add_named_layer(scene_reader *self, const node *name, uint32_t *mask) {
    if (node_is_null(&self->yaml, name)) return NG_OK;
    uint32_t layer;
    NG_TRY(ng_read_layer_name(self, name, &layer));
    *mask |= 1u << layer;
    return NG_OK;
}

ng_status ng_read_layer_mask(scene_reader *self, const fields *from, int key, const char *shape, uint32_t *mask) {
    const node *list = from->values[key];
    if (!list) return NG_OK;
    if (list->kind != NODE_LIST)
        return SOURCE_FAIL(&self->load->from, list->at, "%s must be %s", from->keys[key], shape);
    *mask = 0;
    for (const node *name = node_next(list, NULL); name; name = node_next(list, name))
        NG_TRY(add_named_layer(self, name, mask));
    return NG_OK;
}

ng_status ng_refuse_key(const fields *from, int key, const char *reason) {
    if (!from->values[key]) return NG_OK;
    return SOURCE_FAIL(from->reader->from, from->values[key]->at, "%s %s", from->keys[key], reason);
}

ng_status ng_read_rotation(scene_reader *self, const fields *from, int key, ng_quat *rotation) {
    if (!from->values[key]) return NG_OK;
    double numbers[4];
    size_t count;
    NG_TRY(ng_field_numbers(from, key, "Euler degrees [x, y, z] or a quaternion [x, y, z, w]", 3, 4, numbers, &count));
    if (count == 3) *rotation = ng_quat_from_euler((ng_vec3){numbers[0], numbers[1], numbers[2]});
    if (count != 4) return NG_OK;
    *rotation = (ng_quat){numbers[0], numbers[1], numbers[2], numbers[3]};
    /* Far too long for a quaternion: probably [0, 22,5, 0], or an axis and an angle. */
    if (fabs(numbers[0]) + fabs(numbers[1]) + fabs(numbers[2]) + fabs(numbers[3]) < 10) return NG_OK;
    spot at = from->values[key]->at;
    return ng_scene_warn(self->scene, self->error,
                         "%s:%u:%u: four numbers are read as a quaternion; for degrees give three, with decimal points",
                         self->load->from.name, at.line, at.column);
}

ng_status ng_read_point(const fields *from, int key, ng_vec3 *point) {
    double numbers[3];
    size_t count;
    NG_TRY(ng_fields_require(from, key));
    NG_TRY(ng_field_numbers(from, key, "[x, y, z] or [x, z]", 2, 3, numbers, &count));
    *point = (ng_vec3){numbers[0], count == 3 ? numbers[1] : 0, numbers[count - 1]};
    return NG_OK;
}
