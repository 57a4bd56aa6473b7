#include "core/save/archive.h"

#include <string.h>

_Static_assert(NG_IS_LITTLE_ENDIAN, "numbers are saved as they lie in memory");

void ng_archive_bytes(archive *self, void *bytes, size_t size) {
    if (size == 0) return;
    if (!self->is_reading) {
        if (self->target && self->at + size <= self->size) memcpy(self->target + self->at, bytes, size);
        self->at += size;
    } else if (archive_expect(self, size <= self->size - self->at, "its length")) {
        memcpy(bytes, self->source + self->at, size);
        self->at += size;
    } else {
        memset(bytes, 0, size);
    }
}

void ng_archive_skip(archive *in, uint64_t size) {
    if (archive_expect(in, size <= in->size - in->at, "its length")) in->at += (size_t)size;
}

typedef struct chunk_head {
    char tag[4];
    size_t size;
} chunk_head;

static void archive_head(archive *self, chunk_head *head) {
    ARCHIVE(self, head->tag);
    ng_archive_count(self, &head->size, 1);
}

static void skip_private_chunks(archive *in) {
    while (in->skips_private && archive_is_sound(in) && in->at < in->size && in->source[in->at] >= 'a') {
        chunk_head head = {0};
        archive_head(in, &head);
        ng_archive_skip(in, head.size);
    }
}

chunk ng_chunk_begin(archive *self, const char *tag) {
    chunk_head head = {.size = 0};
    size_t outer_size = self->size;
    if (self->has_no_chunks) return (chunk){0};
    memcpy(head.tag, tag, sizeof head.tag);
    archive_head(self, &head);
    if (self->is_reading &&
        archive_expect(self, memcmp(head.tag, tag, sizeof head.tag) == 0, "the order of its chunks"))
        self->size = self->at + head.size;
    return (chunk){self->at, outer_size};
}

void ng_chunk_end(archive *self, chunk open) {
    if (self->has_no_chunks) return;
    if (self->is_reading) {
        archive_expect(self, self->at == self->size, "the length of a chunk");
        self->size = open.outer_size;
        skip_private_chunks(self);
        return;
    }
    size_t end = self->at;
    self->at = open.start - sizeof(uint64_t);
    ARCHIVE(self, (uint64_t){end - open.start});
    self->at = end;
}

size_t ng_count_chunks(archive ahead, const char *tag) {
    size_t count = 0;
    while (archive_is_sound(&ahead) && ahead.at < ahead.size) {
        chunk_head head = {0};
        archive_head(&ahead, &head);
        ng_archive_skip(&ahead, head.size);
        count += memcmp(head.tag, tag, sizeof head.tag) == 0;
    }
    return count;
}

void ng_archive_count(archive *self, size_t *count, size_t item_bytes) {
    uint64_t wide = *count;
    ARCHIVE(self, wide);
    if (self->is_reading)
        *count = archive_expect(self, wide <= (self->size - self->at) / item_bytes, "the length of a list")
                     ? (size_t)wide
                     : 0;
}

void ng_archive_real(archive *self, double *value, double most) {
    ARCHIVE(self, *value);
    if (self->is_reading && !archive_expect(self, fabs(*value) <= most, "a number")) *value = 0;
}

void ng_archive_point(archive *self, ng_vec3 *point, double most) {
    ng_archive_real(self, &point->x, most);
    ng_archive_real(self, &point->y, most);
    ng_archive_real(self, &point->z, most);
}

void ng_archive_points(archive *self, polyline *points, double most) {
    ARCHIVE_LENGTH(self, *points, sizeof(ng_vec3));
    for (size_t n = 0; n < points->count; n++) ng_archive_point(self, &points->items[n], most);
}

void ng_archive_flag(archive *self, bool *flag) {
    uint8_t byte = !self->is_reading && *flag;
    ARCHIVE(self, byte);
    if (self->is_reading) *flag = byte != 0;
}

uint32_t ng_archive_below(archive *self, uint32_t value, size_t bound) {
    enum { MORE = 0x80, BITS = 7 };
    if (!self->is_reading) {
        uint32_t rest = value;
        for (; rest >= MORE; rest >>= BITS) ARCHIVE(self, (uint8_t){(uint8_t)(rest | MORE)});
        ARCHIVE(self, (uint8_t){(uint8_t)rest});
        return value;
    }
    uint64_t wide = 0;
    for (int shift = 0; archive_expect(self, self->at < self->size && shift < 32, "a number"); shift += BITS) {
        uint8_t byte = self->source[self->at++];
        wide |= (uint64_t)(byte & (MORE - 1)) << shift;
        if (byte < MORE)
            return archive_expect(self, wide < bound && wide <= UINT32_MAX, "a number") ? (uint32_t)wide : 0;
    }
    return 0;
}

void ng_archive_reals(archive *self, double *const *numbers, size_t count, double most) {
    for (size_t n = 0; n < count; n++) ng_archive_real(self, numbers[n], most);
}

void ng_archive_flags(archive *self, bool *const *flags, size_t count) {
    for (size_t n = 0; n < count; n++) ng_archive_flag(self, flags[n]);
}

void ng_archive_bounds(archive *self, cell_bounds *cells) {
    enum { FURTHEST = 1 << 22 };
    int32_t *const sides[] = {&cells->first_i, &cells->first_k, &cells->last_i, &cells->last_k};
    for (size_t n = 0; n < NG_COUNT(sides); n++) {
        ARCHIVE(self, *sides[n]);
        if (self->is_reading && !archive_expect(self, *sides[n] > -FURTHEST && *sides[n] < FURTHEST, "some cells"))
            *sides[n] = 0;
    }
}

/* A run is one item, and a byte that says how many more times it comes. */
void ng_archive_runs(archive *self, void *items, size_t count, size_t item_size) {
    for (size_t at = 0; at < count && archive_is_sound(self);) {
        char *first = (char *)items + at * item_size;
        uint8_t more = 0;
        while (!self->is_reading && more < UINT8_MAX && at + more + 1 < count &&
               memcmp(first, first + (more + 1) * item_size, item_size) == 0)
            more++;
        ng_archive_bytes(self, first, item_size);
        ARCHIVE(self, more);
        if (!archive_expect(self, more < count - at, "a run")) return;
        for (size_t n = 1; self->is_reading && n <= more; n++) memcpy(first + n * item_size, first, item_size);
        at += (size_t)more + 1;
    }
}
