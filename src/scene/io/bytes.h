/* Numbers in binary files, low byte first. */
#ifndef NG_IO_BYTES_H
#define NG_IO_BYTES_H

#include "core/base/base.h"

#include <string.h>

typedef enum number_type {
    NUMBER_INT8,
    NUMBER_UINT8,
    NUMBER_INT16,
    NUMBER_UINT16,
    NUMBER_INT32,
    NUMBER_UINT32,
    NUMBER_FLOAT32,
    NUMBER_INT64,
    NUMBER_FLOAT64
} number_type;

static inline size_t size_of_number(number_type type) {
    return type >= NUMBER_INT64 ? 8 : type >= NUMBER_INT32 ? 4 : type >= NUMBER_INT16 ? 2 : 1;
}

static inline uint64_t bits_at(const uint8_t *bytes, size_t size) {
    uint64_t bits = 0;
    while (size-- > 0) bits = bits << 8 | bytes[size];
    return bits;
}

static inline double number_at(const uint8_t *bytes, number_type type) {
    switch (type) {
    case NUMBER_INT8:
        return (int8_t)bytes[0];
    case NUMBER_INT16:
        return (int16_t)bits_at(bytes, 2);
    case NUMBER_INT32:
        return (int32_t)bits_at(bytes, 4);
    case NUMBER_INT64:
        return (double)(int64_t)bits_at(bytes, 8);
    case NUMBER_FLOAT32:
        return (union {
                   uint32_t bits;
                   float value;
               }){(uint32_t)bits_at(bytes, 4)}
            .value;
    case NUMBER_FLOAT64:
        return (union {
                   uint64_t bits;
                   double value;
               }){bits_at(bytes, 8)}
            .value;
    default:
        return (double)bits_at(bytes, size_of_number(type));
    }
}

/* Reads past the end give zeros, and set `is_overrun`. */
typedef struct byte_reader {
    const uint8_t *bytes;
    size_t at, end;
    bool is_overrun;
} byte_reader;

static inline void bytes_skip(byte_reader *self, uint64_t count) {
    self->is_overrun = self->is_overrun || count > self->end - self->at;
    self->at = self->is_overrun ? self->end : self->at + (size_t)count;
}

static inline uint64_t bytes_take(byte_reader *self, size_t count) {
    bytes_skip(self, count);
    return self->is_overrun ? 0 : bits_at(self->bytes + self->at - count, count);
}

static inline double bytes_take_number(byte_reader *self, number_type type) {
    bytes_skip(self, size_of_number(type));
    return self->is_overrun ? 0 : number_at(self->bytes + self->at - size_of_number(type), type);
}

#endif
