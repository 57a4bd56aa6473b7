#include "scene/import/model/gltf/file.h"

#include <navgrid/scene.h>

#include <stdio.h>

/* Jansson takes up to 250 bytes for each. */
enum { MOST_JSON_VALUES = 20000000 };

static ng_status split_chunks(gltf_file *self, byte_span *json) {
    enum { VERSION_AT = 4, FILE_LENGTH_AT = 8, JSON_LENGTH_AT = 12, JSON_AT = 20, CHUNK_HEADER = 8 };
    const source *from = self->from;
    size_t size = from->content.count;
    if (size < JSON_AT) return SOURCE_FAIL(from, WHOLE_FILE, "the file is cut off in its header");
    size_t length = source_little_endian_at(from, FILE_LENGTH_AT);
    if (length > size)
        return SOURCE_FAIL(from, WHOLE_FILE, "the file is cut off: it has %zu of its %zu bytes", size, length);
    byte_reader in = {(const uint8_t *)from->content.items, JSON_AT, size, false};
    *json = (byte_span){in.bytes + in.at, source_little_endian_at(from, JSON_LENGTH_AT)};
    bytes_skip(&in, json->count);
    if (in.is_overrun) return SOURCE_FAIL(from, WHOLE_FILE, "its JSON chunk is longer than the file");
    if (source_little_endian_at(from, VERSION_AT) > 1) bytes_skip(&in, CHUNK_HEADER);
    self->binary_chunk = (byte_span){in.bytes + in.at, in.end - in.at};
    while (json->count > 0 && json->items[json->count - 1] == '\0') json->count--;
    return NG_OK;
}

static ng_status parse_json(gltf_file *self, source *json) {
    bool is_guessed;
    if (json->content.failed) return NG_OUT_OF_MEMORY(json->error);
    NG_TRY(ng_source_decode(json, &is_guessed));
    size_t count = 0;
    for (const char *at = json->content.items; (at = strpbrk(at, ",[{")); at++) count++;
    if (count > MOST_JSON_VALUES)
        return SOURCE_LIMIT(json, WHOLE_FILE, "its JSON has more than the limit of %d values", MOST_JSON_VALUES);
    json_error_t fault;
    self->root = json_loadb(json->content.items, json->content.count, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    if (self->root) return NG_OK;
    return SOURCE_FAIL(json, ((spot){(uint32_t)NG_MAX(fault.line, 0), (uint32_t)NG_MAX(fault.column, 0)}),
                       "the JSON is not valid, or is cut off: %s", fault.text);
}

static ng_status read_json(gltf_file *self, source *from) {
    if (!starts_with(from->content.items, "glTF")) return parse_json(self, from);
    byte_span chunk;
    NG_TRY(split_chunks(self, &chunk));
    source json = {from->name, {.allocator = self->allocator}, from->error};
    ng_text_add_bytes(&json.content, (const char *)chunk.items, chunk.count);
    ng_status status = parse_json(self, &json);
    ng_text_free(&json.content);
    return status;
}

ng_status ng_gltf_open(gltf_file *made, source *from, instance_list *instances) {
    *made = (gltf_file){.from = from, .allocator = from->content.allocator, .instances = instances};
    NG_TRY(read_json(made, from));
    made->is_version_1 = json_is_object(json_object_get(made->root, "nodes"));
    const char *version = gltf_string(json_object_get(json_object_get(made->root, "asset"), "version"));
    if (made->is_version_1 || *version == '2') return NG_OK;
    if (!*version) return SOURCE_FAIL(from, WHOLE_FILE, "this is not a glTF: it has no version in 'asset'");
    return SOURCE_FAIL(from, WHOLE_FILE, "glTF version %.20s is not read; export version 2", version);
}

void ng_gltf_close(gltf_file *self) {
    for (size_t n = 0; n < self->blocks.count; n++) ng_text_free(&self->blocks.items[n]);
    ng_release(self->allocator, self->blocks.items);
    ng_table_free(&self->block_numbers, self->allocator);
    json_decref(self->root);
}

static bool is_count(const json_t *value) {
    double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number < UINT32_MAX && number == (uint32_t)number;
}

ng_status ng_gltf_find(const gltf_file *self, const gltf_item *user, const json_t *reference, const char *list,
                       gltf_item *found) {
    const json_t *items = json_object_get(self->root, list);
    gltf_item made = {NULL, ""};
    if (is_count(reference)) {
        made.json = json_array_get(items, (size_t)json_number_value(reference));
        snprintf(made.name, sizeof made.name, "%.12s[%u]", list, (uint32_t)json_number_value(reference));
    } else if (json_is_string(reference)) {
        made.json = json_object_get(items, json_string_value(reference));
        snprintf(made.name, sizeof made.name, "%.12s['%.28s']", list, json_string_value(reference));
    } else {
        return GLTF_FAIL(self, user, "must name one of the file's %s, by its number", list);
    }
    if (!json_is_object(made.json)) return GLTF_FAIL(self, user, "names %s, which is missing", made.name);
    *found = made;
    return NG_OK;
}

ng_status ng_gltf_count(const gltf_file *self, const gltf_item *item, const char *key, size_t fallback, size_t *count) {
    const json_t *value = gltf_get(item, key);
    if (value ? !is_count(value) : fallback == REQUIRED)
        return GLTF_FAIL(self, item, "needs a whole number from 0 as its %s", key);
    *count = value ? (size_t)json_number_value(value) : fallback;
    return NG_OK;
}

ng_status ng_gltf_numbers(const gltf_file *self, const gltf_item *item, const char *key, size_t count,
                          double *numbers) {
    const json_t *list = gltf_get(item, key);
    for (size_t n = 0; list && n < count; n++) {
        if (json_array_size(list) != count || !json_is_number(json_array_get(list, n)))
            return GLTF_FAIL(self, item, "needs %zu numbers as its %s", count, key);
        numbers[n] = json_number_value(json_array_get(list, n));
    }
    return NG_OK;
}

ng_status ng_gltf_keep(gltf_file *self, const gltf_item *item, text block) {
    if (block.failed || !NG_APPEND(self->allocator, self->blocks, block)) {
        ng_text_free(&block);
        return NG_OUT_OF_MEMORY(self->from->error);
    }
    return ng_table_set(&self->block_numbers, self->allocator, gltf_key(item->json), (uint32_t)self->blocks.count - 1)
               ? ng_count_steps(self->instances, (double)block.count / sizeof(float))
               : NG_OUT_OF_MEMORY(self->from->error);
}

bool ng_gltf_kept(const gltf_file *self, const gltf_item *item, byte_span *bytes) {
    uint32_t number = ng_table_get(&self->block_numbers, gltf_key(item->json));
    if (number == TABLE_NONE) return false;
    *bytes = (byte_span){(const uint8_t *)text_string(&self->blocks.items[number]), self->blocks.items[number].count};
    return true;
}

static ng_status read_named_file(const gltf_file *self, const char *uri, text *content) {
    source named = {.content = *content};
    text name = *content, path = *content;
    ng_text_add_uri_path(&name, uri);
    ng_status status = name.failed ? NG_OUT_OF_MEMORY(self->from->error)
                                   : ng_source_read_beside(&named, self->from, text_string(&name), &path);
    if (status == NG_OK) status = ng_source_refuse_pointer(&named);
    *content = named.content;
    ng_text_free(&name);
    ng_text_free(&path);
    return ng_source_blame(self->from, WHOLE_FILE, status);
}

static ng_status read_uri(const gltf_file *self, const gltf_item *buffer, const char *uri, text *content) {
    static const char mark[] = ";base64,";
    if (!starts_with(uri, "data:")) return read_named_file(self, uri, content);
    const char *digits = strstr(uri, mark);
    if (digits && ng_text_add_base64(content, digits + strlen(mark))) return NG_OK;
    return GLTF_REFUSE(self, buffer, "holds data that is not base64");
}

static ng_status read_buffer(gltf_file *self, const gltf_item *buffer, byte_span *bytes) {
    const char *uri = gltf_string(gltf_get(buffer, "uri"));
    *bytes = self->binary_chunk;
    if (!*uri || is_same_text(uri, "data:,") || strstr(buffer->name, "binary_glTF"))
        return bytes->items ? NG_OK : GLTF_REFUSE(self, buffer, "has no uri");
    if (ng_gltf_kept(self, buffer, bytes)) return NG_OK;
    text content = {.allocator = self->allocator};
    ng_status status = read_uri(self, buffer, uri, &content);
    if (status != NG_OK) {
        ng_text_free(&content);
        return status;
    }
    NG_TRY(ng_gltf_keep(self, buffer, content));
    ng_gltf_kept(self, buffer, bytes);
    return NG_OK;
}

ng_status ng_gltf_read_range(gltf_file *self, const gltf_item *item, byte_span *bytes) {
    gltf_item buffer;
    size_t offset, length;
    NG_TRY(ng_gltf_find(self, item, gltf_get(item, "buffer"), "buffers", &buffer));
    NG_TRY(read_buffer(self, &buffer, bytes));
    NG_TRY(ng_gltf_count(self, item, "byteOffset", 0, &offset));
    NG_TRY(ng_gltf_count(self, item, "byteLength", self->is_version_1 ? bytes->count - offset : REQUIRED, &length));
    if (offset > bytes->count || length > bytes->count - offset)
        return GLTF_FAIL(self, item, "reaches past the %zu bytes of %s; is that cut off?", bytes->count, buffer.name);
    *bytes = (byte_span){bytes->items + offset, length};
    return NG_OK;
}
