#include "io/text.h"

#include <stdio.h>

void ng_text_free(text *self) {
    ng_release(self->allocator, self->items);
    *self = (text){.allocator = self->allocator};
}

static bool make_room(text *self, size_t size) {
    self->failed = self->failed || !NG_RESERVE(self->allocator, *self, self->count + size + 1);
    return !self->failed;
}

void ng_text_add_bytes(text *self, const char *bytes, size_t size) {
    if (!make_room(self, size)) return;
    memcpy(self->items + self->count, bytes, size);
    self->items[self->count += size] = '\0';
}

void ng_text_format(text *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (size < 0 || !make_room(self, (size_t)size)) return;
    va_start(arguments, format);
    self->count += (size_t)vsnprintf(self->items + self->count, (size_t)size + 1, format, arguments);
    va_end(arguments);
}

void ng_text_add_code_point(text *self, uint32_t code) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    char bytes[4] = {(char)(leads[more] | code >> 6 * more)};
    for (int n = 1; n <= more; n++) bytes[n] = (char)(0x80 | (code >> 6 * (more - n) & 0x3f));
    ng_text_add_bytes(self, bytes, (size_t)more + 1);
}

bool ng_next_code_point(const char **at, uint32_t *code) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*at)++;
    *code = bytes[0];
    if (*code < 0x80) return true;
    int more = (*code >= 0xc0) + (*code >= 0xe0) + (*code >= 0xf0), read = 0;
    *code &= 0x3fu >> more;
    while (read < more && (bytes[read + 1] & 0xc0) == 0x80) *code = *code << 6 | (bytes[++read] & 0x3fu);
    bool is_valid =
        more > 0 && read == more && bytes[0] < 0xf8 && *code >= least[more] && *code <= 0x10ffff && *code >> 11 != 0x1b;
    if (is_valid)
        *at += more;
    else
        *code = 0xfffd;
    return is_valid;
}

/* Controls, and the other characters that some programs take for the end of a line. */
static bool is_unprintable(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029 || code == 0xfeff ||
           code == 0xfffe || code == 0xffff;
}

/* Calls `add_special` for each character, and adds those that it returns false for as they are. */
static void add_escaped(text *self, const char *string, bool (*add_special)(text *, uint32_t)) {
    while (*string) {
        uint32_t code;
        ng_next_code_point(&string, &code);
        if (!add_special(self, code)) ng_text_add_code_point(self, code);
    }
}

static bool escape_unprintable(text *self, uint32_t code) {
    if (code == '\n' || code == '\t')
        text_add(self, code == '\n' ? "\\n" : "\\t");
    else if (is_unprintable(code))
        ng_text_format(self, "\\u%04x", code);
    return is_unprintable(code);
}

static bool escape_for_json(text *self, uint32_t code) {
    if (code == '"' || code == '\\') text_add_char(self, '\\');
    return escape_unprintable(self, code);
}

static bool escape_for_csv(text *self, uint32_t code) {
    if (code == '"') text_add_char(self, '"');
    return escape_unprintable(self, code);
}

static bool escape_for_xml(text *self, uint32_t code) {
    bool is_markup = code == '<' || code == '>' || code == '&' || code == '"' || code == '\'';
    if (is_markup) ng_text_format(self, "&#%u;", code);
    return is_markup || escape_unprintable(self, code);
}

void ng_text_add_json_string(text *self, const char *string) {
    text_add_char(self, '"');
    add_escaped(self, string, escape_for_json);
    text_add_char(self, '"');
}

void ng_text_add_csv_string(text *self, const char *string) {
    const char *first = string + strspn(string, " ");
    bool is_formula = *first && strchr("=+-@", *first), needs_quotes = strpbrk(string, ",;\"") != NULL;
    if (needs_quotes) text_add_char(self, '"');
    if (is_formula) text_add_char(self, '\'');
    add_escaped(self, string, escape_for_csv);
    if (needs_quotes) text_add_char(self, '"');
}

void ng_text_add_xml_string(text *self, const char *string) {
    add_escaped(self, string, escape_for_xml);
}

void ng_text_add_one_line(text *self, const char *string) {
    add_escaped(self, string, escape_unprintable);
}
