/* Building text. Running out of memory sets `failed` and drops the rest, so a writer checks once, at the end. */
#ifndef NG_IO_TEXT_H
#define NG_IO_TEXT_H

#include "core/base/base.h"

#include <string.h>

typedef struct text {
    char *items; /* Always ends in a NUL, once anything has been added. */
    size_t count, capacity;
    const ng_allocator *allocator;
    bool failed;
} text;

void ng_text_free(text *self);
void ng_text_add_bytes(text *self, const char *bytes, size_t size);
/* Not for numbers with a decimal point, which printf spells by the locale. */
void ng_text_format(text *self, const char *format, ...) NG_PRINTF(2, 3);
void ng_text_add_code_point(text *self, uint32_t code);
/* Reads one character and moves past it. A byte that starts none gives U+FFFD and false. */
bool ng_next_code_point(const char **at, uint32_t *code);

/* Adds the bytes that are spelt. Blanks are passed over; false for any other character that is not base64. */
bool ng_text_add_base64(text *self, const char *digits);
/* With each escape, such as %20, as its byte. */
void ng_text_add_uri_path(text *self, const char *uri);

void ng_text_add_integer(text *self, int64_t value);
/* Rounded to at most `decimals` places and 15 digits, with no trailing zeros. */
void ng_text_add_rounded(text *self, double value, int decimals);
/* The fewest digits that read back as the same double. */
void ng_text_add_exact(text *self, double value);

/* Each keeps a user's string from ending its field or line, or from being run by whatever opens the file. */
void ng_text_add_json_string(text *self, const char *string);
void ng_text_add_csv_string(text *self, const char *string);
void ng_text_add_xml_string(text *self, const char *string);
void ng_text_add_one_line(text *self, const char *string);

static inline void text_add(text *self, const char *string) {
    ng_text_add_bytes(self, string, strlen(string));
}

static inline void text_add_char(text *self, char character) {
    ng_text_add_bytes(self, &character, 1);
}

static inline const char *text_string(const text *self) {
    return self->count > 0 ? self->items : "";
}

static inline bool is_same_text(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static inline bool starts_with(const char *string, const char *start) {
    return strncmp(string, start, strlen(start)) == 0;
}

/* These two ignore the locale, as the ones in <ctype.h> do not. */
static inline char lower_case(char character) {
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

static inline bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* Negative for any other character. */
static inline int hex_value(char digit) {
    char lower = lower_case(digit);
    return is_digit(digit) ? digit - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static inline bool is_same_in_any_case(const char *a, const char *b) {
    while (*a && lower_case(*a) == lower_case(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

/* Moves `at` to the next word, and returns its length. */
static inline size_t next_word_length(const char **at) {
    *at += strspn(*at, " \t\r\n");
    return strcspn(*at, " \t\r\n");
}

static inline bool has_ending(const char *file, const char *ending) {
    return strlen(file) >= strlen(ending) && is_same_in_any_case(file + strlen(file) - strlen(ending), ending);
}

#endif
