/*
 * The open list of the fast searches: a ring of last-in-first-out buckets, each for a narrow range of F.
 *
 * Within a bucket nodes come out unsorted, so a search must let a closed node improve, and must empty the goal's bucket
 * before it stops. Then it is exact. Entries too far ahead for the ring wait in a heap.
 */
#ifndef NG_SEARCH_PARTS_BUCKETS_H
#define NG_SEARCH_PARTS_BUCKETS_H

#include "core/base/containers.h"
#include "core/cells/bitmap.h"

/* For a search from cell to cell, a bucket spans about a sixteenth of the cheapest step: a closed node hardly ever
 * improves. */
enum { BUCKETS_PER_STEP_BITS = 4 };
enum { RING_SIZE = 1024, RING_WORDS = RING_SIZE / 64 };

typedef struct open_entry {
    uint64_t mark; /* The node's mark when this was pushed. If the node has another now, the entry is stale. */
    uint32_t cell; /* Packed. */
    uint32_t next; /* In its bucket, or in the free list. Entry 0 is never used, and ends both. */
} open_entry;

typedef struct buckets {
    NG_ARRAY(open_entry) entries;
    uint32_t first_free;
    int shift;        /* A bucket spans 2^shift of F. */
    uint64_t current; /* F >> shift of the bucket being emptied. */
    uint64_t occupied[RING_WORDS];
    uint32_t heads[RING_SIZE];
    heap distant;
    bool out_of_memory;
} buckets;

void ng_buckets_reset(buckets *self, uint64_t least_f, int shift);
void ng_buckets_destroy(buckets *self, const ng_allocator *allocator);
/* Puts more entries on the free list. */
bool ng_buckets_add_spare_entries(buckets *self, const ng_allocator *allocator);
void ng_buckets_push_distant(buckets *self, const ng_allocator *allocator, uint32_t entry, uint64_t bucket);
/* The slow part of buckets_advance. */
bool ng_buckets_advance_far(buckets *self);
/* Calls `visit` for every entry that is waiting, stale ones too. */
void ng_buckets_visit(const buckets *self, void (*visit)(const void *context, uint32_t entry), const void *context);

NG_INLINE void buckets_link(buckets *self, uint32_t entry, uint64_t bucket) {
    NG_ASSERT(entry != 0 && entry < self->entries.count);
    NG_ASSERT(bucket - self->current < RING_SIZE);
    size_t slot = bucket % RING_SIZE;
    self->entries.items[entry].next = self->heads[slot];
    self->heads[slot] = entry;
    self->occupied[slot / 64] |= (uint64_t)1 << slot % 64;
}

/* An F below the current bucket, which an inconsistent heuristic can give, goes into the current one. */
NG_INLINE void buckets_push(buckets *self, const ng_allocator *allocator, uint32_t entry, uint64_t f) {
    uint64_t bucket = NG_MAX(f >> self->shift, self->current);
    if (NG_UNLIKELY(bucket - self->current >= RING_SIZE))
        ng_buckets_push_distant(self, allocator, entry, bucket);
    else
        buckets_link(self, entry, bucket);
}

/*
 * Goes back to the bucket of an F that is below the current one. Entries at the far end of the ring then come out a lap
 * early, which wastes a little work and does no other harm.
 */
NG_INLINE void buckets_rewind(buckets *self, uint64_t f) {
    if (f >> self->shift >= self->current) return;
    size_t slot = self->current % RING_SIZE;
    if (!self->heads[slot]) self->occupied[slot / 64] &= ~((uint64_t)1 << slot % 64);
    self->current = f >> self->shift;
}

/* Leaves the current bucket, which is empty, for the next that is not. False if there is none. */
NG_INLINE bool buckets_advance(buckets *self) {
    size_t slot = self->current % RING_SIZE;
    uint64_t ahead = (self->occupied[slot / 64] &= ~((uint64_t)1 << slot % 64)) >> slot % 64;
    if (NG_UNLIKELY(!ahead)) return ng_buckets_advance_far(self);
    self->current += (uint64_t)lowest_bit(ahead);
    return self->distant.count == 0 || ng_buckets_advance_far(self);
}

/* The head of the first bucket that could hold an F under `limit`; NULL if there is none. */
NG_INLINE uint32_t *buckets_front(buckets *self, uint64_t limit) {
    if (!self->heads[self->current % RING_SIZE] && !buckets_advance(self)) return NULL;
    return self->current << self->shift < limit ? &self->heads[self->current % RING_SIZE] : NULL;
}

/* Pushes an entry from the free list. False when there is no memory. */
NG_INLINE bool buckets_add(buckets *self, const ng_allocator *allocator, uint32_t cell, uint64_t mark, uint64_t f) {
    if (NG_UNLIKELY(!self->first_free) && !ng_buckets_add_spare_entries(self, allocator)) return false;
    uint32_t entry = self->first_free;
    self->first_free = self->entries.items[entry].next;
    self->entries.items[entry].mark = mark;
    self->entries.items[entry].cell = cell;
    buckets_push(self, allocator, entry, f);
    return true;
}

/* Moves the entry at the head of a bucket to the free list. */
NG_INLINE void buckets_recycle(buckets *self, uint32_t *head) {
    NG_ASSERT(*head != 0);
    uint32_t entry = *head;
    *head = self->entries.items[entry].next;
    self->entries.items[entry].next = self->first_free;
    self->first_free = entry;
}

#endif
