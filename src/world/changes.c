#include "world/changes.h"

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
