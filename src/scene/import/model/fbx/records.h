/* An FBX file, binary or text, as a tree of named records that hold values. A value is decoded when it is wanted. */
#ifndef NG_IMPORT_MODEL_FBX_RECORDS_H
#define NG_IMPORT_MODEL_FBX_RECORDS_H

#include "scene/import/model/instances.h"

/* Those inside it follow it. */
typedef struct fbx_record {
    uint32_t name, name_length; /* Offsets are in the file. */
    uint32_t values, values_end;
    uint32_t size; /* Records from this one to the end of its last child. */
} fbx_record;

typedef struct fbx_file {
    const source *from;
    NG_ARRAY(fbx_record) records; /* The first stands for the file. */
    bool is_binary;
    instance_list *instances;
} fbx_file;

typedef struct fbx_value {
    double number;    /* NaN for what is no number. */
    uint64_t id;      /* The same, as the bits of a whole number. */
    const char *text; /* Not ended by a NUL. */
    size_t length;
} fbx_value;

typedef NG_ARRAY(double) fbx_numbers;

/* Release `records` even when this fails. */
ng_status ng_fbx_open(fbx_file *made, source *from, instance_list *instances);
/* The next child after `child` with this name. Either record may be NULL, as is the answer. */
const fbx_record *ng_fbx_next(const fbx_file *self, const fbx_record *parent, const fbx_record *child,
                              const char *name);
/* Writes a record's first `count` values, and empty ones past its last. The record may be NULL. */
void ng_fbx_values(const fbx_file *self, const fbx_record *record, fbx_value *values, size_t count);
/* Replaces `numbers` with the array in the child of that name, or with none if there is no such child. */
ng_status ng_fbx_array(const fbx_file *self, const fbx_record *parent, const char *name, fbx_numbers *numbers);

static inline bool fbx_is(fbx_value value, const char *word) {
    return value.length == strlen(word) && memcmp(value.text, word, value.length) == 0;
}

static inline fbx_value fbx_name_of(const fbx_file *self, const fbx_record *record) {
    return (fbx_value){.text = self->from->content.items + record->name, .length = record->name_length};
}

#endif
