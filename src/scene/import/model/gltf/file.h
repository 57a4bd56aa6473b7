/* A glTF's JSON, and the bytes that it names. Version 1 names items by strings where version 2 numbers them. */
#ifndef NG_IMPORT_MODEL_GLTF_FILE_H
#define NG_IMPORT_MODEL_GLTF_FILE_H

#include "scene/import/model/instances.h"
#include "scene/io/table.h"

#include <jansson.h>

typedef struct byte_span {
    const uint8_t *items;
    size_t count;
} byte_span;

/* A part of the JSON, with the name of the top list's item that holds it, such as "meshes[2]". */
typedef struct gltf_item {
    json_t *json; /* NULL if it is absent. */
    char name[48];
} gltf_item;

typedef struct gltf_file {
    const source *from;
    const ng_allocator *allocator;
    json_t *root;
    byte_span binary_chunk;
    bool is_version_1;
    NG_ARRAY(text) blocks; /* Buffers that are read, and views that are unpacked... */
    table block_numbers;   /* ...by the addresses of their JSON. */
    instance_list *instances;
} gltf_file;

#define GLTF_FAIL(self, item, format, ...)                                                                             \
    SOURCE_FAIL((self)->from, WHOLE_FILE, "%s " format, (item)->name, __VA_ARGS__)
#define GLTF_REFUSE(self, item, cause) GLTF_FAIL(self, item, "%s", cause)
/* As a fallback: the key must be there. */
#define REQUIRED SIZE_MAX

/* Close it even when this fails. */
ng_status ng_gltf_open(gltf_file *made, source *from, instance_list *instances);
void ng_gltf_close(gltf_file *self);

/* The item of a top list that `reference`, a value within `user`, names. */
ng_status ng_gltf_find(const gltf_file *self, const gltf_item *user, const json_t *reference, const char *list,
                       gltf_item *found);
ng_status ng_gltf_count(const gltf_file *self, const gltf_item *item, const char *key, size_t fallback, size_t *count);
/* Leaves `numbers` as they are if the key is absent. */
ng_status ng_gltf_numbers(const gltf_file *self, const gltf_item *item, const char *key, size_t count, double *numbers);
/* The bytes that an item's buffer, byteOffset and byteLength give. They last as long as the file. */
ng_status ng_gltf_read_range(gltf_file *self, const gltf_item *item, byte_span *bytes);
/* Memory that lasts as long as the file, and that ng_gltf_kept finds again. It is the file's even when this fails. */
ng_status ng_gltf_keep(gltf_file *self, const gltf_item *item, text block);
bool ng_gltf_kept(const gltf_file *self, const gltf_item *item, byte_span *bytes);

static inline json_t *gltf_get(const gltf_item *item, const char *key) {
    return json_object_get(item->json, key);
}

static inline gltf_item gltf_within(gltf_item item, json_t *part) {
    item.json = part;
    return item;
}

static inline gltf_item gltf_extension(const gltf_item *item, const char *name) {
    return gltf_within(*item, json_object_get(gltf_get(item, "extensions"), name));
}

/* "" for anything but a string. */
static inline const char *gltf_string(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

static inline uint64_t gltf_key(const json_t *item) {
    return (uintptr_t)item;
}

#endif
