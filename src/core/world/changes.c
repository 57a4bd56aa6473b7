#include "core/world/changes.h"

void ng_change_log_add(change_log *self, change entry) {
    change *slot = &self->entries[self->count % REMEMBERED_CHANGES];
    if (self->count >= REMEMBERED_CHANGES) self->forgotten_revision = slot->revision;
    *slot = entry;
    self->count++;
    self->anything.revision = entry.revision;
}

change_iterator ng_changes_since(const change_log *log, uint64_t revision) {
    if (revision < log->forgotten_revision) return (change_iterator){log, log->count, true};
    uint64_t low = log->count > REMEMBERED_CHANGES ? log->count - REMEMBERED_CHANGES : 0;
    uint64_t high = log->count;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        if (log->entries[middle % REMEMBERED_CHANGES].revision > revision)
            high = middle;
        else
            low = middle + 1;
    }
    return (change_iterator){log, low, false};
}

const change *ng_next_change(change_iterator *self) {
    if (self->missed_some) {
        self->missed_some = false;
        return &self->log->anything;
    }
    return self->next < self->log->count ? &self->log->entries[self->next++ % REMEMBERED_CHANGES] : NULL;
}

static uint64_t fingerprint_after(const change_log *self, uint64_t count) {
    return count > 0 ? self->entries[(count - 1) % REMEMBERED_CHANGES].fingerprint : 0;
}

change_bookmark ng_change_log_bookmark(const change_log *self) {
    return (change_bookmark){self->count, fingerprint_after(self, self->count)};
}

bool ng_change_log_holds(const change_log *self, change_bookmark place) {
    return place.count <= self->count && self->count - place.count < REMEMBERED_CHANGES &&
           fingerprint_after(self, place.count) == place.fingerprint;
}

change_iterator ng_changes_after(const change_log *log, change_bookmark place) {
    return (change_iterator){log, place.count, false};
}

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
