#include "core/world/changes.h"

void ng_note_change(change_log *self, uint32_t kinds) {
    self->now++;
    for (; kinds; kinds &= kinds - 1) self->latest[lowest_bit(kinds)] = self->now;
}

void ng_log_change(change_log *self, uint64_t revision, cell_bounds cells, uint32_t kinds) {
    NG_ASSERT(revision >= self->forgotten.revision);
    NG_ASSERT(kinds != 0 && !(kinds & ~(uint32_t)CHANGE_ENTRIES));
    change *slot = &self->entries[self->count % REMEMBERED_CHANGES];
    if (self->count++ >= REMEMBERED_CHANGES) {
        self->forgotten.moment = slot->moment;
        self->forgotten.revision = slot->revision;
    }
    ng_note_change(self, kinds);
    *slot = (change){self->now, revision, cells, kinds};
}

/* The one before number `next`, which may be forgotten. */
static const change *entry_before(const change_log *log, uint64_t next) {
    bool is_kept = next > 0 && log->count - next < REMEMBERED_CHANGES;
    return is_kept ? &log->entries[(next - 1) % REMEMBERED_CHANGES] : &log->forgotten;
}

change_cursor ng_cursor_at_revision(const change_log *log, uint64_t revision) {
    if (revision < log->forgotten.revision) return 0;
    uint64_t next = log->count;
    while (entry_before(log, next)->revision > revision) next--;
    return entry_before(log, next)->moment;
}

change_iterator ng_changes_since(const change_log *log, change_cursor since) {
    change_iterator made = {log, log->count, since < log->forgotten.moment};
    while (!made.missed_some && entry_before(log, made.next)->moment > since) made.next--;
    return made;
}

const change *ng_next_change(change_iterator *self) {
    if (self->missed_some) {
        self->missed_some = false;
        return &self->log->forgotten;
    }
    return self->next < self->log->count ? &self->log->entries[self->next++ % REMEMBERED_CHANGES] : NULL;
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
