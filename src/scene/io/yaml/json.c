#include "scene/io/yaml/json.h"

#include <navgrid/scene.h>

#include <stdio.h>
#include <stdlib.h>
#include <yaml.h>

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
static void join_pairs_between(char *from, const char *end) {
    char *to = from;
    while (from < end) {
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

typedef struct disguise {
    const text *content;
    size_t next;
} disguise;

/* Feeds libyaml the text with \u0 for each \ud, which it accepts and which moves nothing. */
static int read_disguised(void *context, unsigned char *buffer, size_t capacity, size_t *count) {
    disguise *self = context;
    for (*count = 0; *count < capacity && self->next < self->content->count; self->next++) {
        const char *at = self->content->items + self->next;
        bool is_surrogate = self->next >= 2 && (starts_with(at - 2, "\\ud") || starts_with(at - 2, "\\uD"));
        buffer[(*count)++] = is_surrogate ? '0' : (unsigned char)*at;
    }
    return 1;
}

static char *skip_characters(char *at, size_t count) {
    for (; count > 0 && *at; count--) {
        do at++;
        while ((*at & 0xc0) == 0x80);
    }
    return at;
}

/* Only a double-quoted string has escapes, and libyaml's scanner tells where those are. */
static void join_surrogate_pairs(text *content) {
    if (!strstr(content->items, "\\ud") && !strstr(content->items, "\\uD")) return;
    yaml_parser_t scanner;
    if (!yaml_parser_initialize(&scanner)) return;
    disguise input = {content, 0};
    yaml_parser_set_input(&scanner, read_disguised, &input);
    char *rest = content->items;
    size_t characters_before = 0;
    yaml_token_t token;
    /* Deep nesting is slow to scan, and will be refused. */
    while (scanner.flow_level <= 2 * NG_MAX_NESTING && yaml_parser_scan(&scanner, &token) && token.type) {
        if (token.type == YAML_SCALAR_TOKEN && token.data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE) {
            char *string = skip_characters(rest, token.start_mark.index - characters_before);
            rest = skip_characters(string, token.end_mark.index - token.start_mark.index);
            characters_before = token.end_mark.index;
            join_pairs_between(string, rest);
        }
        yaml_token_delete(&token);
    }
    /* The file will be refused, and a sound pair just before the fault must not take the blame. */
    if (scanner.error == YAML_SCANNER_ERROR) join_pairs_between(rest, content->items + content->count);
    yaml_parser_delete(&scanner);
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
    join_surrogate_pairs(&from->content);
}
