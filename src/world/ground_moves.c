#include "world/ground_moves.h"

bool ng_ground_moves_reserve(ground_move_log *self, const ng_allocator *allocator) {
    if (!self->entries) self->entries = ng_allocate(allocator, REMEMBERED_MOVES, sizeof *self->entries);
    return self->entries != NULL;
}

static bool are_same_rotation(ng_quat a, ng_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

void ng_log_ground_move(ground_move_log *self, ng_obstacle_id id, cell_bounds cells, const ng_obstacle *old,
                        const ng_obstacle *fresh) {
    /* One that is resized as well has had a side moved, as a wall has that is drawn out. */
    bool is_rigid = old->shape == fresh->shape && old->mesh == fresh->mesh && vec3_equal(old->size, fresh->size) &&
                    old->radius == fresh->radius && old->height == fresh->height;
    if (!is_rigid || (vec3_equal(old->position, fresh->position) && are_same_rotation(old->rotation, fresh->rotation)))
        return;
    self->entries[self->count++ % REMEMBERED_MOVES] =
        (ground_move){id, cells, {old->position, old->rotation}, {fresh->position, fresh->rotation}};
}

ng_vec3 ng_carry_point(const ground_move *self, ng_vec3 point) {
    ng_vec3 offset = vec3_sub(point, self->from.position);
    if (!are_same_rotation(self->from.rotation, self->to.rotation)) {
        ng_quat old = self->from.rotation;
        offset = ng_quat_rotate(self->to.rotation, ng_quat_rotate((ng_quat){-old.x, -old.y, -old.z, old.w}, offset));
    }
    return vec3_along(self->to.position, offset, 1);
}
