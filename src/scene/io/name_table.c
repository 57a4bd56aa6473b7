#include "scene/io/name_table.h"

/* FNV-1a. */
static uint32_t hash_of(const char *name) {
    uint32_t hash = 0x811c9dc5;
    for (; *name; name++) hash = (hash ^ (unsigned char)*name) * 0x01000193;
    return hash;
}

/* The name's place or TABLE_NONE, and the key that it has or would get. */
static uint32_t find(const name_table *self, const char *name, uint64_t *key) {
    for (*key = (uint64_t)hash_of(name) << 32;; ++*key) {
        uint32_t place = ng_table_get(&self->places, *key);
        if (place == TABLE_NONE || is_same_text(name, self->names.items + self->entries.items[place].name))
            return place;
    }
}

uint32_t ng_name_table_get(const name_table *self, const char *name) {
    uint64_t key;
    uint32_t place = find(self, name, &key);
    return place == TABLE_NONE ? TABLE_NONE : self->entries.items[place].value;
}

uint32_t ng_name_table_enter(name_table *self, const char *name) {
    const ng_allocator *allocator = self->names.allocator;
    uint64_t key;
    uint32_t place = find(self, name, &key);
    if (place != TABLE_NONE) return place;
    name_entry entry = {.name = self->names.count, .value = TABLE_NONE};
    place = (uint32_t)self->entries.count;
    ng_text_add_bytes(&self->names, name, strlen(name) + 1);
    if (self->names.failed || !NG_APPEND(allocator, self->entries, entry)) return TABLE_NONE;
    return ng_table_set(&self->places, allocator, key, place) ? place : TABLE_NONE;
}

bool ng_name_table_set(name_table *self, const char *name, uint32_t value) {
    uint32_t place = ng_name_table_enter(self, name);
    if (place == TABLE_NONE) return false;
    self->entries.items[place].value = value;
    return true;
}

void ng_name_table_free(name_table *self) {
    ng_table_free(&self->places, self->names.allocator);
    ng_release(self->names.allocator, self->entries.items);
    ng_text_free(&self->names);
}
