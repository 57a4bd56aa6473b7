#include "core/search/parts/buckets.h"

void ng_buckets_reset(buckets *self, uint64_t least_f, int shift) {
    /* Clearing only the buckets in use keeps a short query short. */
    for (int word = 0; word < RING_WORDS; word++) {
        for (; self->occupied[word]; self->occupied[word] &= self->occupied[word] - 1)
            self->heads[word * 64 + lowest_bit(self->occupied[word])] = 0;
    }
    self->entries.count = 1;
    self->first_free = 0;
    self->shift = shift;
    self->current = least_f >> shift;
    self->distant.count = 0;
    self->out_of_memory = false;
}

void ng_buckets_destroy(buckets *self, const ng_allocator *allocator) {
    ng_release(allocator, self->entries.items);
    ng_release(allocator, self->distant.items);
}

bool ng_buckets_add_spare_entries(buckets *self, const ng_allocator *allocator) {
    enum { BATCH = 64 };
    if (self->out_of_memory || !NG_RESERVE(allocator, self->entries, self->entries.count + BATCH)) return false;
    for (int n = 0; n < BATCH; n++) {
        self->entries.items[self->entries.count].next = self->first_free;
        self->first_free = (uint32_t)self->entries.count++;
    }
    return true;
}

void ng_buckets_push_distant(buckets *self, const ng_allocator *allocator, uint32_t entry, uint64_t bucket) {
    if (!ng_heap_push(&self->distant, allocator, (heap_item){bucket, 0, entry, entry})) self->out_of_memory = true;
}

/* How many buckets on the next occupied one is; RING_SIZE or more if there is none. */
static uint64_t distance_to_occupied(const buckets *self) {
    uint64_t distance = 0;
    while (distance < RING_SIZE) {
        size_t slot = (self->current + distance) % RING_SIZE;
        uint64_t ahead = self->occupied[slot / 64] >> slot % 64;
        if (ahead) return distance + (uint64_t)lowest_bit(ahead);
        distance += 64 - slot % 64;
    }
    return distance;
}

bool ng_buckets_advance_far(buckets *self) {
    uint64_t distance = distance_to_occupied(self);
    if (distance >= RING_SIZE && self->distant.count == 0) return false;
    self->current = distance < RING_SIZE ? self->current + distance : self->distant.items[0].key;
    while (self->distant.count > 0 && self->distant.items[0].key - self->current < RING_SIZE) {
        heap_item due = ng_heap_pop(&self->distant);
        buckets_link(self, due.payload, due.key);
    }
    return true;
}

void ng_buckets_visit(const buckets *self, void (*visit)(const void *context, uint32_t entry), const void *context) {
    for (int slot = 0; slot < RING_SIZE; slot++) {
        for (uint32_t entry = self->heads[slot]; entry; entry = self->entries.items[entry].next) visit(context, entry);
    }
    for (size_t n = 0; n < self->distant.count; n++) visit(context, self->distant.items[n].payload);
}
