#include "viewer/model/shapes/batch.h"

#include <cglm/struct.h>

#include <stdlib.h>

void batch_replace(batch *self, size_t index, instance changed) {
    self->items[index] = changed;
    if (self->dirty_to == 0 || index < self->dirty_from) self->dirty_from = index;
    if (index >= self->dirty_to) self->dirty_to = index + 1;
}

bool batch_add(batch *self, instance added) {
    if (self->count == self->capacity) {
        size_t capacity = self->capacity * 2 + 64;
        instance *items = realloc(self->items, capacity * sizeof *items);
        if (!items) return false;
        self->items = items;
        self->capacity = capacity;
    }
    batch_replace(self, self->count++, added);
    return true;
}

void batch_clear(batch *self) {
    self->count = self->dirty_from = self->dirty_to = 0;
}

versors instance_rotation(const instance *self) {
    return glms_quat_init(self->rotation[0], self->rotation[1], self->rotation[2], self->rotation[3]);
}

instance make_ball(vec3s centre, float radius, rgba colour) {
    return (instance){.position = centre,
                      .rotation = {0, 0, 0, 1},
                      .half_size = {{radius, radius, radius}},
                      .colour = colour,
                      .obstacle = NG_NO_OBSTACLE};
}

instance make_rod(vec3s from, vec3s to, float radius, rgba colour) {
    instance made = make_ball(glms_vec3_lerp(from, to, 0.5f), radius, colour);
    made.stretch = glms_vec3_distance(from, to) / 2;
    if (made.stretch == 0) return made;
    /* Half way between no turn and twice the turn from +y. A rod is the same either way up, so it is taken upwards. */
    vec3s along = glms_vec3_scale(glms_vec3_sub(to, from), (to.y < from.y ? -0.5f : 0.5f) / made.stretch);
    versors turn = glms_quat_normalize(glms_quat_init(along.z, 0, -along.x, 1 + along.y));
    for (int n = 0; n < 4; n++) made.rotation[n] = turn.raw[n];
    return made;
}

instance make_strip(vec3s from, vec3s to, float half_width, rgba colour) {
    float half_turn = atan2f(to.x - from.x, to.z - from.z) / 2;
    return (instance){.position = glms_vec3_lerp(from, to, 0.5f),
                      .rotation = {0, sinf(half_turn), 0, cosf(half_turn)},
                      .half_size = {{half_width, 0, glms_vec3_distance(from, to) / 2}},
                      .colour = colour,
                      .obstacle = NG_NO_OBSTACLE};
}

instance make_disc(vec3s centre, float radius, rgba colour) {
    instance made = make_ball(centre, radius, colour);
    made.half_size.y = 0;
    return made;
}

instance make_beam(vec3s from, vec3s to, float half_width, float half_height, rgba colour) {
    instance made = make_strip(from, to, half_width, colour);
    float climb = atan2f(to.y - from.y, hypotf(to.x - from.x, to.z - from.z));
    versors turn = glms_quat_mul(instance_rotation(&made), glms_quat(-climb, 1, 0, 0));
    for (int n = 0; n < 4; n++) made.rotation[n] = turn.raw[n];
    made.half_size.y = half_height;
    return made;
}
