/* Unity's binary serialized files, which describe their own types. Every read is checked against the file's end. */
#ifndef NG_IMPORT_UNITY_BINARY_H
#define NG_IMPORT_UNITY_BINARY_H

#include "scene/io/source.h"

typedef struct wanted_field {
    const char *name;  /* Of a field within one of the object's own. */
    byte_reader bytes; /* Empty unless it is found. */
} wanted_field;

/* In the first object of a class. */
ng_status ng_unity_read_binary_fields(const source *from, int32_t class_id, wanted_field *wanted, size_t count);

#endif
