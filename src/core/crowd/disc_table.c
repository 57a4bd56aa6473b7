#include "core/crowd/disc_table.h"

static int side_bits_for(size_t count) {
    int bits = 0;
    while ((size_t)1 << 2 * bits < 2 * count) bits++;
    return bits;
}

static size_t bucket_of(const disc_table *self, vec2 place) {
    uint32_t mask = (1u << self->side_bits) - 1;
    return (size_t)(bucket_along(self, place.z) & mask) << self->side_bits | (bucket_along(self, place.x) & mask);
}

bool ng_disc_table_reserve(disc_table *self, const ng_allocator *allocator, size_t count) {
    size_t buckets = (size_t)1 << 2 * side_bits_for(count);
    return NG_RESERVE(allocator, self->discs, count + 1) && NG_RESERVE(allocator, self->starts, buckets + 2);
}

/* A counting sort, which keeps the order within each bucket. */
void ng_disc_table_fill(disc_table *self, const disc *discs, size_t count, double bucket_size) {
    self->side_bits = side_bits_for(count);
    self->buckets_per_cell = 1 / bucket_size;
    size_t buckets = (size_t)1 << 2 * self->side_bits;
    uint32_t *starts = self->starts.items;
    memset(starts, 0, (buckets + 2) * sizeof *starts);
    double widest = 0;
    for (const disc *each = discs; each < discs + count; each++) {
        if (!(each->flags & DISC_PRESENT)) continue;
        starts[bucket_of(self, each->place) + 2]++;
        widest = NG_MAX(widest, each->radius);
    }
    self->widest = widest;
    for (size_t n = 2; n < buckets + 2; n++) starts[n] += starts[n - 1];
    for (const disc *each = discs; each < discs + count; each++) {
        if (each->flags & DISC_PRESENT) self->discs.items[starts[bucket_of(self, each->place) + 1]++] = *each;
    }
    self->discs.count = starts[buckets];
}

void ng_disc_table_destroy(disc_table *self, const ng_allocator *allocator) {
    ng_release(allocator, self->discs.items);
    ng_release(allocator, self->starts.items);
}
