#include "scene/import/model/fbx/records.h"

#include <navgrid/scene.h>

#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

enum { DEEPEST_RECORD = 64, BYTE_ORDER_AT = 22, VERSION_AT = 23, RECORDS_AT = 27, FIRST_WITH_WIDE_OFFSETS = 7500 };

static ng_status refuse_at(const fbx_file *self, size_t offset) {
    if (self->is_binary)
        return SOURCE_FAIL(self->from, WHOLE_FILE, "the model is damaged or cut off, at byte %zu", offset);
    return SOURCE_FAIL(self->from, ng_source_spot(self->from, offset), "the model is damaged or cut off");
}

static ng_status add_record(fbx_file *self, size_t name, size_t name_length, size_t values, size_t values_end) {
    fbx_record made = {(uint32_t)name, (uint32_t)name_length, (uint32_t)values, (uint32_t)values_end, 1};
    return NG_APPEND(self->from->content.allocator, self->records, made) ? NG_OK : NG_OUT_OF_MEMORY(self->from->error);
}

static void end_record(fbx_file *self, size_t number) {
    self->records.items[number].size = (uint32_t)(self->records.count - number);
}

/* Each record says where it ends. One of zeros ends a list. */
static ng_status read_binary_records(fbx_file *self, byte_reader in, size_t width, int depth) {
    while (in.at < in.end || depth == 0) {
        size_t start = in.at, number = self->records.count;
        uint64_t end = bytes_take(&in, width);
        bytes_skip(&in, width);
        uint64_t values_size = bytes_take(&in, width);
        size_t name_length = (size_t)bytes_take(&in, 1), name = in.at;
        if (end == 0 && name_length == 0 && !in.is_overrun) return NG_OK;
        bytes_skip(&in, name_length);
        bytes_skip(&in, values_size);
        if (in.is_overrun || end < in.at || end > in.end || depth == DEEPEST_RECORD) return refuse_at(self, start);
        NG_TRY(add_record(self, name, name_length, name + name_length, in.at));
        NG_TRY(read_binary_records(self, (byte_reader){in.bytes, in.at, (size_t)end, false}, width, depth + 1));
        end_record(self, number);
        in.at = (size_t)end;
    }
    return NG_OK;
}

static ng_status read_binary(fbx_file *self) {
    byte_reader in = {(const uint8_t *)self->from->content.items, RECORDS_AT, self->from->content.count, false};
    if (in.end < RECORDS_AT) return refuse_at(self, in.end);
    if (in.bytes[BYTE_ORDER_AT] != 0)
        return SOURCE_FAIL(self->from, WHOLE_FILE, "it is a big-endian FBX, which is not read; export it again");
    return read_binary_records(self, in, bits_at(in.bytes + VERSION_AT, 4) >= FIRST_WITH_WIDE_OFFSETS ? 8 : 4, 0);
}

/* A brace, a quoted string, a word, or a name with its colon. It is empty at the end, or in a string that has none. */
static fbx_value next_token(const char **rest) {
    const char *at = *rest;
    while (*(at += strspn(at, " \t\n,")) == ';') at += strcspn(at, "\n");
    size_t length = *at == '{' || *at == '}' ? 1 : *at == '"' ? 1 + strcspn(at + 1, "\"") : strcspn(at, " \t\n,;{}\":");
    if (*at == '"')
        length = at[length] ? length + 1 : 0;
    else if (at[length] == ':' && *at != '{' && *at != '}')
        length++;
    *rest = at + length;
    return (fbx_value){.number = NAN, .text = at, .length = length};
}

/* A record's values run from its name to the next name or brace. */
static ng_status read_text_records(fbx_file *self, const char **rest, int depth) {
    const char *content = self->from->content.items;
    for (size_t open = 0;;) {
        fbx_value token = next_token(rest);
        size_t at = (size_t)(token.text - content);
        if (token.length == 0 || *token.text == '}')
            return *token.text == (depth > 0 ? '}' : '\0') ? NG_OK : refuse_at(self, at);
        if (token.text[token.length - 1] == ':') {
            open = self->records.count;
            NG_TRY(add_record(self, at, token.length - 1, at + token.length, at + token.length));
        } else if (open == 0 || (*token.text == '{' && depth == DEEPEST_RECORD)) {
            return refuse_at(self, at);
        } else if (*token.text == '{') {
            NG_TRY(read_text_records(self, rest, depth + 1));
            end_record(self, open);
            open = 0;
        } else {
            self->records.items[open].values_end = (uint32_t)(at + token.length);
        }
    }
}

ng_status ng_fbx_open(fbx_file *made, source *from, instance_list *instances) {
    *made = (fbx_file){
        .from = from, .is_binary = starts_with(from->content.items, "Kaydara FBX Binary"), .instances = instances};
    bool is_guessed;
    if (!made->is_binary) NG_TRY(ng_source_decode(from, &is_guessed));
    NG_TRY(add_record(made, 0, 0, 0, 0));
    NG_TRY(made->is_binary ? read_binary(made) : read_text_records(made, &(const char *){from->content.items}, 0));
    end_record(made, 0);
    return NG_OK;
}

const fbx_record *ng_fbx_next(const fbx_file *self, const fbx_record *parent, const fbx_record *child,
                              const char *name) {
    if (!parent) return NULL;
    for (child = child ? child + child->size : parent + 1; child < parent + parent->size; child += child->size) {
        if (!name || fbx_is(fbx_name_of(self, child), name)) return child;
    }
    return NULL;
}

static byte_reader values_of(const fbx_file *self, const fbx_record *record) {
    return (byte_reader){(const uint8_t *)self->from->content.items, record ? record->values : 0,
                         record ? record->values_end : 0, false};
}

/* A capital letter marks one number, and a small one an array of them. */
static bool find_type(uint64_t letter, const char *letters, number_type *type) {
    static const number_type types[] = {NUMBER_UINT8, NUMBER_UINT8,   NUMBER_INT16,  NUMBER_INT32,
                                        NUMBER_INT64, NUMBER_FLOAT32, NUMBER_FLOAT64};
    const char *found = letter ? strchr(letters, (int)letter) : NULL;
    if (found) *type = types[found - letters];
    return found;
}

static fbx_value take_binary_value(byte_reader *in) {
    fbx_value made = {.number = NAN, .text = ""};
    uint64_t letter = bytes_take(in, 1);
    number_type type;
    if (find_type(letter, "BCYILFD", &type)) {
        made.id = bytes_take(&(byte_reader){in->bytes, in->at, in->end, false}, size_of_number(type));
        made.number = bytes_take_number(in, type);
    } else {
        uint64_t length = letter == 'S' ? bytes_take(in, 4) : UINT64_MAX;
        made = (fbx_value){.number = NAN, .text = (const char *)in->bytes + in->at, .length = (size_t)length};
        bytes_skip(in, length);
    }
    return in->is_overrun ? (fbx_value){.number = NAN, .text = ""} : made;
}

static fbx_value take_text_value(byte_reader *in) {
    if (in->at >= in->end) return (fbx_value){.number = NAN, .text = ""};
    const char *rest = (const char *)in->bytes + in->at;
    fbx_value made = next_token(&rest);
    in->at = (size_t)(rest - (const char *)in->bytes);
    if (*made.text == '"') return (fbx_value){.number = NAN, .text = made.text + 1, .length = made.length - 2};
    ng_parse_model_number(made.text, made.length, &made.number);
    return made;
}

void ng_fbx_values(const fbx_file *self, const fbx_record *record, fbx_value *values, size_t count) {
    byte_reader in = values_of(self, record);
    for (fbx_value *each = values; each < values + count; each++) {
        *each = self->is_binary ? take_binary_value(&in) : take_text_value(&in);
        if (!self->is_binary && !isnan(each->number)) each->id = strtoull(each->text, NULL, 10);
    }
}

/* The bytes are unpacked into the end of the numbers' own memory, which the numbers then fill from its start. */
static ng_status read_binary_array(const fbx_file *self, const fbx_record *record, fbx_numbers *numbers) {
    const uint64_t most_bytes_a_byte = 1032; /* That deflate can pack. */
    byte_reader in = values_of(self, record);
    number_type type = NUMBER_UINT8;
    bool is_array = find_type(bytes_take(&in, 1), "bcyilfd", &type);
    uint64_t count = bytes_take(&in, 4), is_deflated = bytes_take(&in, 4), held = bytes_take(&in, 4);
    uint64_t size = count * size_of_number(type);
    const uint8_t *bytes = in.bytes + in.at;
    bytes_skip(&in, held);
    if (!is_array || in.is_overrun || (is_deflated ? size > most_bytes_a_byte * held : size != held))
        return refuse_at(self, record->values);
    if (count == 0) return NG_OK;
    NG_TRY(ng_count_steps(self->instances, (double)count));
    if (!NG_RESERVE(self->from->content.allocator, *numbers, (size_t)count)) return NG_OUT_OF_MEMORY(self->from->error);
    if (is_deflated) {
        uint8_t *unpacked = (uint8_t *)(numbers->items + count) - size;
        uLongf unpacked_size = (uLongf)size;
        int result = uncompress(unpacked, &unpacked_size, bytes, (uLong)held);
        if (result == Z_MEM_ERROR) return NG_OUT_OF_MEMORY(self->from->error);
        if (result != Z_OK || unpacked_size != size) return refuse_at(self, record->values);
        bytes = unpacked;
    }
    for (; numbers->count < count; bytes += size_of_number(type))
        numbers->items[numbers->count++] = number_at(bytes, type);
    return NG_OK;
}

/* It is spelt `*3 { a: 1,2,3 }`, or as plain values. */
static ng_status read_text_array(const fbx_file *self, const fbx_record *record, fbx_numbers *numbers) {
    byte_reader in = values_of(self, record);
    fbx_value first;
    double claimed = NAN;
    ng_fbx_values(self, record, &first, 1);
    if (first.length > 0 && *first.text == '*') {
        ng_parse_model_number(first.text + 1, first.length - 1, &claimed);
        in = values_of(self, ng_fbx_next(self, record, NULL, "a"));
    }
    NG_TRY(ng_count_steps(self->instances, (double)(in.end - in.at) / 2));
    while (in.at < in.end) {
        if (!NG_APPEND(self->from->content.allocator, *numbers, take_text_value(&in).number))
            return NG_OUT_OF_MEMORY(self->from->error);
    }
    if (!((double)numbers->count < claimed)) return NG_OK;
    return SOURCE_FAIL(self->from, ng_source_spot(self->from, record->name), "this array has %zu of its %.0f numbers",
                       numbers->count, claimed);
}

ng_status ng_fbx_array(const fbx_file *self, const fbx_record *parent, const char *name, fbx_numbers *numbers) {
    NG_TRY(ng_count_steps(self->instances, parent->size));
    const fbx_record *record = ng_fbx_next(self, parent, NULL, name);
    numbers->count = 0;
    if (!record || record->values == record->values_end) return NG_OK;
    return self->is_binary ? read_binary_array(self, record, numbers) : read_text_array(self, record, numbers);
}
