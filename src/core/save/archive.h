/*
 * An archive: bytes that are being written or read. One function describes each record for both, so the two cannot
 * drift apart. Numbers are little-endian and of fixed width. After a fault every read gives zero, so a reader need test
 * for one only before it acts on what it has read.
 *
 * Records lie in chunks, each with a tag of four letters and a length. A tag in capitals is lasting: it holds what the
 * user gave or where everyone is, and every later release reads it. So it may gain fields only at its end. Any other is
 * private state, which makes the game go on bit for bit. It may change freely, as only its own release reads it.
 */
#ifndef NG_SAVE_ARCHIVE_H
#define NG_SAVE_ARCHIVE_H

#include "core/geometry/geometry.h"

typedef struct archive {
    bool is_reading;
    const uint8_t *source;
    uint8_t *target; /* NULL if the bytes are only counted. */
    size_t size;     /* Of either. When reading, where the chunk at hand ends. */
    size_t at;
    bool has_no_chunks;
    bool skips_private;
    const char *fault; /* The part that is wrong; NULL while none is. */
    const ng_allocator *allocator;
    bool out_of_memory;
} archive;

/* What must be remembered while a chunk is open. */
typedef struct chunk {
    size_t start, outer_size;
} chunk;

/* When reading, any other tag is a fault. */
chunk ng_chunk_begin(archive *self, const char *tag);
void ng_chunk_end(archive *self, chunk open);
/* How many chunks with this tag are still to be read. */
size_t ng_count_chunks(archive ahead, const char *tag);

void ng_archive_skip(archive *in, uint64_t size);
void ng_archive_bytes(archive *self, void *bytes, size_t size);
/* Of items that each take at least `item_bytes`. */
void ng_archive_count(archive *self, size_t *count, size_t item_bytes);
/* A number that is not NaN, and no further from 0 than `most`. */
void ng_archive_real(archive *self, double *value, double most);
void ng_archive_point(archive *self, ng_vec3 *point, double most);
void ng_archive_points(archive *self, polyline *points, double most);
void ng_archive_flag(archive *self, bool *flag);
/* A number that is mostly small, in as few bytes as it needs (LEB128). Returns it, or 0 after a fault. */
uint32_t ng_archive_below(archive *self, uint32_t value, size_t bound);
void ng_archive_bounds(archive *self, cell_bounds *cells);
/* Each takes a list of addresses. */
void ng_archive_reals(archive *self, double *const *numbers, size_t count, double most);
void ng_archive_flags(archive *self, bool *const *flags, size_t count);
/* Many items, of which those in a row are often equal. */
void ng_archive_runs(archive *self, void *items, size_t count, size_t item_size);

/* For an integer or a float of fixed width. */
#define ARCHIVE(self, value) ng_archive_bytes(self, &(value), sizeof(value))
/* The two arguments for a list of addresses. */
#define EACH(type, ...) (type *const[]){__VA_ARGS__}, NG_COUNT(((type *const[]){__VA_ARGS__}))
/* For the count of an NG_ARRAY. When reading it makes room, and after a fault leaves the array empty. */
#define ARCHIVE_LENGTH(self, array, item_bytes)                                                                        \
    do {                                                                                                               \
        size_t length = (array).count;                                                                                 \
        ng_archive_count(self, &length, item_bytes);                                                                   \
        if ((self)->is_reading)                                                                                        \
            (array).count = archive_allocated(self, NG_RESERVE((self)->allocator, array, length)) ? length : 0;        \
    } while (0)

static inline bool archive_is_sound(const archive *self) {
    return !self->fault;
}

/* Whether a lasting chunk goes on, with fields that it has gained. */
static inline bool archive_has_more(const archive *self) {
    return !self->is_reading || self->at < self->size;
}

/* Notes a fault unless something holds. Returns whether the archive is still sound. */
static inline bool archive_expect(archive *self, bool holds, const char *part) {
    if (!holds && !self->fault) self->fault = part;
    return holds && !self->fault;
}

static inline bool archive_allocated(archive *self, bool has_memory) {
    self->out_of_memory = self->out_of_memory || (!has_memory && !self->fault);
    return archive_expect(self, has_memory, "memory");
}

/* For the status of a call that was given what was read. */
static inline bool archive_accepts(archive *self, ng_status status, const char *part) {
    return archive_allocated(self, status != NG_ERROR_MEMORY) && archive_expect(self, status == NG_OK, part);
}

static inline chunk next_chunk(archive *self, chunk open, const char *tag) {
    ng_chunk_end(self, open);
    return ng_chunk_begin(self, tag);
}

#endif
