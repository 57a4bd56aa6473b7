#include "io/text.h"

#include <navgrid/scene.h>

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

ng_status ng_text_flush(text *self, ng_output *output, ng_error *error) {
    if (self->failed) return NG_OUT_OF_MEMORY(error);
    size_t size = self->count;
    self->count = 0;
    return size > 0 ? ng_output_write(output, self->items, size, error) : NG_OK;
}

ng_status ng_text_drain(text *self, ng_output *output, ng_error *error) {
    return self->failed || self->count >= 1 << 16 ? ng_text_flush(self, output, error) : NG_OK;
}

enum { LONGEST_WORD = 40 };

/* Edits to turn one word into the other, where swapping two neighbours is one edit and case is none. */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = NG_MIN(strlen(a), LONGEST_WORD), columns = NG_MIN(strlen(b), LONGEST_WORD);
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t r = 0; r <= rows; r++) {
        for (size_t c = 0; c <= columns; c++) {
            cost[r][c] = r + c;
            if (r == 0 || c == 0) continue;
            size_t replaced = cost[r - 1][c - 1] + (lower_case(a[r - 1]) != lower_case(b[c - 1]));
            cost[r][c] = NG_MIN(replaced, NG_MIN(cost[r - 1][c], cost[r][c - 1]) + 1);
            if (r > 1 && c > 1 && a[r - 1] == b[c - 2] && a[r - 2] == b[c - 1])
                cost[r][c] = NG_MIN(cost[r][c], cost[r - 2][c - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *ng_nearest_word(const char *word, const char *const *words, size_t count) {
    const char *nearest = NULL;
    size_t least = word && words ? 2 + strlen(word) / 3 : 0;
    for (size_t n = 0; n < count && least > 0; n++) {
        size_t distance = strlen(word) >= 3 && strstr(words[n], word) ? 2 : LONGEST_WORD;
        distance = NG_MIN(distance, edit_distance(word, words[n]));
        if (distance < least) least = distance, nearest = words[n];
    }
    return nearest;
}
