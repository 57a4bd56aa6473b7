/* Unity's binary serialized files, which describe their own types. Every read is checked against the file's end. */
#ifndef NG_IMPORT_UNITY_TERRAIN_BINARY_H
#define NG_IMPORT_UNITY_TERRAIN_BINARY_H

#include "io/source.h"

/* Reads past the end give zeros, and set `is_overrun`. */
typedef struct byte_reader {
    const uint8_t *bytes;
    size_t at, end;
    bool is_overrun;
} byte_reader;

/* One field of a type. Those inside it follow it, with a greater depth. */
typedef struct type_field {
    const char *name; /* "" for Unity's built-in names, none of which matters here. */
    uint32_t depth;
    uint32_t after; /* The number of the first field that is not inside it. */
    int32_t size;
    bool is_array, is_padded;
} type_field;

/* An object, and the fields of its type. The names point into the source. */
typedef struct binary_object {
    const source *from;
    NG_ARRAY(type_field) fields;
    byte_reader data;
} binary_object;

/* Finds the first object of a class. Release `fields` even when this fails. */
ng_status ng_unity_find_binary_object(const source *from, int32_t class_id, binary_object *made);

static inline void bytes_skip(byte_reader *self, uint64_t count) {
    self->is_overrun = self->is_overrun || count > self->end - self->at;
    self->at = self->is_overrun ? self->end : self->at + (size_t)count;
}

static inline void bytes_pad(byte_reader *self) {
    bytes_skip(self, NG_MIN(-self->at % 4, self->end - self->at));
}

/* Little-endian. */
static inline uint64_t bytes_take(byte_reader *self, size_t count) {
    size_t first = self->at;
    uint64_t value = 0;
    bytes_skip(self, count);
    while (!self->is_overrun && count-- > 0) value = value << 8 | self->bytes[first + count];
    return value;
}

static inline float bytes_take_float(byte_reader *self) {
    uint32_t bits = (uint32_t)bytes_take(self, sizeof bits);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
