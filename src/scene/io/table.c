#include "scene/io/table.h"

static struct table_entry *entry_for(const table *self, uint64_t key) {
    uint64_t mixed = (key ^ key >> 32) * 0x9e3779b97f4a7c15;
    for (size_t at = (size_t)(mixed >> 32);; at++) {
        struct table_entry *entry = &self->entries[at & (self->capacity - 1)];
        if (entry->key == key || (entry->key == 0 && entry->value_plus_one == 0)) return entry;
    }
}

uint32_t ng_table_get(const table *self, uint64_t key) {
    return self->capacity > 0 ? entry_for(self, key)->value_plus_one - 1 : TABLE_NONE;
}

bool ng_table_set(table *self, const ng_allocator *allocator, uint64_t key, uint32_t value) {
    if (2 * self->count >= self->capacity) {
        table grown = {NULL, self->count, NG_MAX(2 * self->capacity, 16)};
        if (!(grown.entries = ng_allocate_zeroed(allocator, grown.capacity, sizeof *grown.entries))) return false;
        for (size_t at = 0; at < self->capacity; at++) {
            if (self->entries[at].value_plus_one) *entry_for(&grown, self->entries[at].key) = self->entries[at];
        }
        ng_release(allocator, self->entries);
        *self = grown;
    }
    struct table_entry *entry = entry_for(self, key);
    self->count += entry->value_plus_one == 0;
    *entry = (struct table_entry){key, value + 1};
    return true;
}

void ng_table_free(table *self, const ng_allocator *allocator) {
    ng_release(allocator, self->entries);
    *self = (table){0};
}
