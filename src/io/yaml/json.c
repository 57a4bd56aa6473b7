#include "io/yaml/json.h"

#include <stdio.h>
#include <stdlib.h>

enum { ESCAPE_LENGTH = 6, JOINED_LENGTH = 10, FIRST_HIGH = 0xd800, FIRST_LOW = 0xdc00, SURROGATES = 0x400 };

/* Which of the surrogates from `first` the escape at `at` is; negative if it is none. */
static long surrogate_at(const char *at, long first) {
    if (!starts_with(at, "\\u")) return -1;
    char digits[5];
    snprintf(digits, sizeof digits, "%.4s", at + 2);
    long number = strtol(digits, NULL, 16) - first;
    return number < SURROGATES ? number : -1;
}

/* Each \ud83c\udf32 becomes \U0001f332. What that saves is put back as blanks after the string. */
static void join_surrogate_pairs(char *from) {
    if (!strstr(from, "\\ud") && !strstr(from, "\\uD")) return;
    char *to = from;
    while (*from) {
        long high = surrogate_at(from, FIRST_HIGH);
        long low = high < 0 ? -1 : surrogate_at(from + ESCAPE_LENGTH, FIRST_LOW);
        if (low >= 0) {
            to += snprintf(to, JOINED_LENGTH + 1, "\\U%08x", (unsigned)(0x10000 + high * SURROGATES + low));
            from += 2 * ESCAPE_LENGTH;
            continue;
        }
        bool ends_string = *from == '"';
        if (*from == '\n')
            while (to < from) *to++ = ' ';
        if (*from == '\\' && from[1]) *to++ = *from++;
        *to++ = *from++;
        if (ends_string)
            while (to < from) *to++ = ' ';
    }
    memset(to, ' ', (size_t)(from - to));
}

static void turn_tabs_to_spaces(char *from, const char *end) {
    for (; from < end; from++) {
        if (*from == '\t') *from = ' ';
    }
}

/* YAML allows tabs only inside the outermost braces. */
static void blank_outer_tabs(text *content) {
    char *first = content->items + strspn(content->items, " \t\n");
    if (*first != '{') return;
    char *end = content->items + content->count;
    char *after_last = end;
    while (strchr(" \t\n", after_last[-1])) after_last--;
    turn_tabs_to_spaces(content->items, first);
    turn_tabs_to_spaces(after_last, end);
}

void ng_yaml_accept_json(source *from) {
    blank_outer_tabs(&from->content);
    join_surrogate_pairs(from->content.items);
}
