#include "scene/io/text.h"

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

static int base64_value(char digit) {
    if (digit >= 'A' && digit <= 'Z') return digit - 'A';
    if (digit >= 'a' && digit <= 'z') return digit - 'a' + 26;
    if (is_digit(digit)) return digit - '0' + 52;
    return digit == '+' ? 62 : digit == '/' ? 63 : -1;
}

bool ng_text_add_base64(text *self, const char *digits) {
    if (!make_room(self, strlen(digits) / 4 * 3 + 2)) return true;
    uint32_t bits = 0;
    for (int bit_count = 0; *digits && (base64_value(*digits) >= 0 || strchr("= \t\r\n", *digits)); digits++) {
        if (base64_value(*digits) < 0) continue;
        bits = bits << 6 | (uint32_t)base64_value(*digits);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        self->items[self->count++] = (char)(bits >> bit_count & 0xff);
    }
    self->items[self->count] = '\0';
    return !*digits;
}

void ng_text_add_uri_path(text *self, const char *uri) {
    for (const char *at = uri; *at; at++) {
        bool is_escape = *at == '%' && hex_value(at[1]) > 0 && hex_value(at[2]) >= 0;
        text_add_char(self, (char)(is_escape ? hex_value(at[1]) * 16 + hex_value(at[2]) : *at));
        if (is_escape) at += 2;
    }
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
