#include "scene/import/unity/binary.h"

#include <navgrid/scene.h>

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

static void bytes_pad(byte_reader *self) {
    bytes_skip(self, NG_MIN(-self->at % 4, self->end - self->at));
}

/* The versions of the format, and those in which parts of it changed. */
enum {
    OLDEST = 9,
    FLAT_TYPES = 12,
    HASHED_TYPES = 13,
    LONG_IDS = 14,
    STRIPPED_OBJECTS = 15,
    NUMBERED_TYPES = 16,
    SCRIPT_IN_TYPE = 17,
    HASHED_FIELDS = 19,
    TYPE_DEPENDENCIES = 21,
    LONG_OFFSETS = 22,
    NEWEST = 23
};
enum { SCRIPT_CLASS = 114, HASH_BYTES = 16, PADDED = 0x4000 };
#define BUILT_IN_NAME 0x80000000u

typedef struct header_reader {
    binary_object *made;
    byte_reader in;
    uint32_t version;
    uint64_t data_at;
    int32_t class_id;
    int64_t type; /* By which objects name the wanted class. */
    bool has_type, is_out_of_memory;
} header_reader;

static uint64_t take_big_endian(byte_reader *in, size_t count) {
    uint64_t value = 0;
    while (count-- > 0) value = value << 8 | bytes_take(in, 1);
    return value;
}

/* A source ends in a NUL, so the string ends even where the file is cut off. */
static const char *take_string(byte_reader *in) {
    const char *string = (const char *)in->bytes + in->at;
    bytes_skip(in, strlen(string) + 1);
    return string;
}

static void keep_field(header_reader *self, type_field field) {
    if (!NG_APPEND(self->made->from->content.allocator, self->made->fields, field)) self->is_out_of_memory = true;
}

static void read_nested_type(header_reader *self, uint32_t depth, bool is_wanted) {
    byte_reader *in = &self->in;
    take_string(in);
    type_field field = {.name = take_string(in), .depth = depth};
    field.size = (int32_t)bytes_take(in, 4);
    bytes_skip(in, 4);
    field.is_array = bytes_take(in, 4) & 1;
    bytes_skip(in, 4);
    field.is_padded = bytes_take(in, 4) & PADDED;
    if (is_wanted) keep_field(self, field);
    if (depth > NG_MAX_NESTING) bytes_skip(in, UINT64_MAX);
    for (uint64_t left = bytes_take(in, 4); left > 0 && !in->is_overrun; left--)
        read_nested_type(self, depth + 1, is_wanted);
}

static void read_flat_type(header_reader *self, bool is_wanted) {
    byte_reader *in = &self->in;
    uint64_t count = bytes_take(in, 4);
    uint64_t name_bytes = bytes_take(in, 4);
    size_t hash_bytes = self->version >= HASHED_FIELDS ? 8 : 0;
    byte_reader fields = *in;
    bytes_skip(in, count * (24 + hash_bytes));
    const char *names = (const char *)in->bytes + in->at;
    bytes_skip(in, name_bytes);
    for (; is_wanted && !in->is_overrun && count > 0; count--) {
        bytes_skip(&fields, 2);
        type_field field = {.depth = (uint32_t)bytes_take(&fields, 1)};
        field.is_array = bytes_take(&fields, 1) & 1;
        bytes_skip(&fields, 4);
        uint64_t name = bytes_take(&fields, 4);
        field.name = name < NG_MIN(name_bytes, BUILT_IN_NAME) ? names + name : "";
        field.size = (int32_t)bytes_take(&fields, 4);
        bytes_skip(&fields, 4);
        field.is_padded = bytes_take(&fields, 4) & PADDED;
        bytes_skip(&fields, hash_bytes);
        keep_field(self, field);
    }
    if (self->version >= TYPE_DEPENDENCIES) bytes_skip(in, 4 * bytes_take(in, 4));
}

static void read_type(header_reader *self, uint64_t number) {
    byte_reader *in = &self->in;
    int32_t class_id = (int32_t)bytes_take(in, 4);
    bool is_script = self->version >= NUMBERED_TYPES ? class_id == SCRIPT_CLASS : class_id < 0;
    bytes_skip(in, (self->version >= NUMBERED_TYPES ? 1 : 0) + (self->version >= SCRIPT_IN_TYPE ? 2 : 0));
    if (self->version >= HASHED_TYPES) bytes_skip(in, is_script ? 2 * HASH_BYTES : HASH_BYTES);
    bool is_wanted = class_id == self->class_id && !self->has_type;
    if (is_wanted) self->type = self->version >= NUMBERED_TYPES ? (int64_t)number : class_id;
    self->has_type = self->has_type || is_wanted;
    if (self->version >= FLAT_TYPES)
        read_flat_type(self, is_wanted);
    else
        read_nested_type(self, 0, is_wanted);
}

static bool find_object(header_reader *self) {
    byte_reader *in = &self->in;
    bool has_long_ids = self->version >= LONG_IDS || bytes_take(in, 4);
    for (uint64_t left = bytes_take(in, 4); left > 0 && !in->is_overrun; left--) {
        if (self->version >= LONG_IDS) bytes_pad(in);
        bytes_skip(in, has_long_ids ? 8 : 4);
        uint64_t offset = bytes_take(in, self->version >= LONG_OFFSETS ? 8 : 4);
        uint64_t size = bytes_take(in, 4);
        int32_t type = (int32_t)bytes_take(in, 4);
        if (self->version < NUMBERED_TYPES) bytes_skip(in, 2);
        if (self->version < SCRIPT_IN_TYPE) bytes_skip(in, self->version >= STRIPPED_OBJECTS ? 3 : 2);
        if (type != self->type) continue;
        in->at = in->is_overrun ? in->end : 0;
        bytes_skip(in, self->data_at);
        bytes_skip(in, offset);
        self->made->data = (byte_reader){.bytes = in->bytes + in->at, .end = (size_t)size};
        bytes_skip(in, size);
        return true;
    }
    return false;
}

/* False if the depths do not make one tree of few enough levels. */
static bool link_fields(binary_object *self) {
    type_field *fields = self->fields.items;
    for (uint32_t n = (uint32_t)self->fields.count; n-- > 0;) {
        if (fields[n].depth > NG_MAX_NESTING || (fields[n].depth == 0) != (n == 0)) return false;
        if (n > 0 && fields[n].depth > fields[n - 1].depth + 1) return false;
        uint32_t after = n + 1;
        while (after < self->fields.count && fields[after].depth > fields[n].depth) after = fields[after].after;
        fields[n].after = after;
    }
    return self->fields.count > 0;
}

static ng_status read_header(header_reader *self) {
    const source *from = self->made->from;
    byte_reader *in = &self->in;
    bytes_skip(in, 8);
    self->version = (uint32_t)take_big_endian(in, 4);
    self->data_at = take_big_endian(in, 4);
    bool is_big_endian = bytes_take(in, 4) & 0xff;
    if (self->version < OLDEST || self->version > NEWEST || is_big_endian)
        return SOURCE_FAIL(from, WHOLE_FILE, "this is not a binary Unity file of a known version");
    if (self->version >= LONG_OFFSETS) {
        bytes_skip(in, 12);
        self->data_at = take_big_endian(in, 8);
        bytes_skip(in, 8);
    }
    take_string(in);
    bytes_skip(in, 4);
    if (self->version < HASHED_TYPES || bytes_take(in, 1) || in->is_overrun) return NG_OK;
    return SOURCE_FAIL(from, WHOLE_FILE, "this Unity file does not describe its types, as a built game's does not");
}

static ng_status find_first(const source *from, int32_t class_id, binary_object *made) {
    *made = (binary_object){.from = from};
    header_reader self = {.made = made,
                          .in = {.bytes = (const uint8_t *)from->content.items, .end = from->content.count},
                          .class_id = class_id};
    NG_TRY(read_header(&self));
    uint64_t type_count = bytes_take(&self.in, 4);
    for (uint64_t n = 0; n < type_count && !self.in.is_overrun; n++) read_type(&self, n);
    if (self.is_out_of_memory) return NG_OUT_OF_MEMORY(from->error);
    bool is_found = self.has_type && find_object(&self);
    if (self.in.is_overrun || (is_found && !link_fields(made)))
        return SOURCE_FAIL(from, WHOLE_FILE, "the file is cut off or damaged");
    return is_found ? NG_OK : SOURCE_FAIL(from, WHOLE_FILE, "this Unity file holds no object of class %d", class_id);
}

/* Real types have fewer fields than bytes. A damaged one could have arrays of thousands of empty fields. */
enum { MOST_FIELDS_A_BYTE = 8 };

typedef struct field_walk {
    binary_object object;
    uint64_t fields_left;
    wanted_field *wanted;
    size_t count;
} field_walk;

static void pass_field(field_walk *self, uint32_t number);

static void pass_array(field_walk *self, uint32_t number) {
    const type_field *fields = self->object.fields.items;
    byte_reader *in = &self->object.data;
    uint64_t count = bytes_take(in, 4);
    uint32_t item = number + 2;
    if (item >= fields[number].after)
        bytes_skip(in, UINT64_MAX);
    else if (fields[item].after == item + 1 && !fields[item].is_padded)
        bytes_skip(in, count * (uint32_t)fields[item].size);
    else
        for (; count > 0 && !in->is_overrun; count--) pass_field(self, item);
}

static void pass_field(field_walk *self, uint32_t number) {
    const type_field *fields = self->object.fields.items;
    const type_field *own = &fields[number];
    byte_reader *in = &self->object.data;
    size_t first = in->at;
    if (self->fields_left-- == 0) bytes_skip(in, UINT64_MAX);
    if (own->is_array)
        pass_array(self, number);
    else if (own->after == number + 1)
        bytes_skip(in, (uint32_t)own->size);
    else
        for (uint32_t n = number + 1; n < own->after && !in->is_overrun; n = fields[n].after) pass_field(self, n);
    for (size_t n = 0; own->depth == 2 && n < self->count; n++) {
        if (is_same_text(own->name, self->wanted[n].name))
            self->wanted[n].bytes = (byte_reader){in->bytes, first, in->at, false};
    }
    if (own->is_padded) bytes_pad(in);
}

ng_status ng_unity_read_binary_fields(const source *from, int32_t class_id, wanted_field *wanted, size_t count) {
    field_walk self = {
        .fields_left = MOST_FIELDS_A_BYTE * (uint64_t)from->content.count, .wanted = wanted, .count = count};
    ng_status status = find_first(from, class_id, &self.object);
    if (status == NG_OK) pass_field(&self, 0);
    ng_release(from->content.allocator, self.object.fields.items);
    NG_TRY(status);
    return self.object.data.is_overrun ? SOURCE_FAIL(from, WHOLE_FILE, "the file is cut off or damaged") : NG_OK;
}
