/* Unity's binary serialized files, which describe their own types. Every read is checked against the file's end. */
#ifndef NG_IMPORT_UNITY_TERRAIN_BINARY_H
#define NG_IMPORT_UNITY_TERRAIN_BINARY_H

#include "io/bytes.h"
#include "io/source.h"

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

static inline void bytes_pad(byte_reader *self) {
    bytes_skip(self, NG_MIN(-self->at % 4, self->end - self->at));
}

#endif
