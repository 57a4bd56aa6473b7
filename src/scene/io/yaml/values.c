#include "scene/io/yaml/values.h"
#include "scene/io/spelling.h"

#include <navgrid/scene.h>

#include <stdio.h>

ng_status ng_parse_named_number(const char *name, const char *string, double *value, ng_error *error) {
    if (ng_parse_number(string, value)) return NG_OK;
    return NG_REFUSE(error, "%s must be a finite number, not '%.60s'%s", name, string,
                     strchr(string, ',') ? "; the decimal mark is a point" : "");
}

ng_status ng_parse_switch(const char *name, const char *string, bool *value, ng_error *error) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t n = 0; n < NG_COUNT(words); n++) {
        if (!is_same_in_any_case(string, words[n])) continue;
        *value = n % 2;
        return NG_OK;
    }
    return NG_REFUSE(error, "%s must be true or false, not '%.60s'", name, string);
}

const char *ng_choice_name(const char *choices, uint32_t number, size_t *length) {
    for (; number > 0 && *choices; number--) {
        choices += strcspn(choices, "|");
        choices += *choices == '|';
    }
    *length = strcspn(choices, "|");
    return choices;
}

ng_status ng_parse_choice(const char *name, const char *string, const char *choices, uint32_t *value, ng_error *error) {
    char listed[160] = "";
    for (uint32_t number = 0;; number++) {
        size_t length;
        const char *start = ng_choice_name(choices, number, &length);
        if (length == 0) return NG_REFUSE(error, "%s must be %s, not '%.60s'", name, listed, string);
        size_t end = strlen(listed);
        const char *separator = start[length] ? ", " : " or ";
        snprintf(listed + end, sizeof listed - end, "%s%.*s", number == 0 ? "" : separator, (int)length, start);
        if (!is_same_in_any_case(listed + strlen(listed) - length, string)) continue;
        *value = number;
        return NG_OK;
    }
}

ng_status ng_find_key(const yaml_reader *reader, const node *key, const char *what, const char *const *keys,
                      size_t key_count, size_t *found) {
    const char *name = node_text(reader, key);
    for (*found = 0; *found < key_count; ++*found) {
        if (is_same_text(name, keys[*found])) return NG_OK;
    }
    if (strstr(name, "\xc2\xa0") || strchr(name, ':'))
        return SOURCE_FAIL(reader->from, key->at, "unknown key '%.60s' in %s; %s", name, what,
                           strstr(name, "\xc2\xa0") ? "it has a no-break space in it" : "put a space after the colon");
    const char *nearest = is_digit(*name) ? NULL : ng_nearest_word(name, keys, key_count);
    if (nearest)
        return SOURCE_FAIL(reader->from, key->at, "unknown key '%.60s' in %s; did you mean '%s'?", name, what, nearest);
    if (is_digit(*name))
        return SOURCE_FAIL(reader->from, key->at, "unknown key '%.60s' in %s; the decimal mark is a point, not a comma",
                           name, what);
    char listed[320] = "";
    for (size_t n = 0; n < key_count; n++)
        snprintf(listed + strlen(listed), sizeof listed - strlen(listed), "%s%s", n ? ", " : "", keys[n]);
    return SOURCE_FAIL(reader->from, key->at, "unknown key '%.60s' in %s; the keys are %s", name, what, listed);
}

static ng_status refuse_non_map(const fields *self, const node *value) {
    return SOURCE_FAIL(self->reader->from, value->at, "%s must be keys with values, such as {%s: ...}", self->what,
                       self->keys[0]);
}

static ng_status take_keys(fields *self, const node *map, int depth);

static ng_status take_merged(fields *self, const node *merged, int depth) {
    if (depth > NG_MAX_NESTING)
        return SOURCE_LIMIT(self->reader->from, merged->at, "nesting is deeper than the limit of %d", NG_MAX_NESTING);
    if (node_is_null(self->reader, merged)) return NG_OK;
    if (merged->kind != NODE_LIST) return take_keys(self, merged, depth);
    for (const node *item = node_next(merged, NULL); item; item = node_next(merged, item))
        NG_TRY(take_keys(self, node_resolve(self->reader, item), depth));
    return NG_OK;
}

static bool is_known(const fields *self, const char *name) {
    for (size_t key = 0; key < self->key_count; key++) {
        if (is_same_text(name, self->keys[key])) return true;
    }
    return false;
}

/* A key that is there already wins, so a map's own keys go first and what it merges last. */
static ng_status take_keys(fields *self, const node *map, int depth) {
    const yaml_reader *reader = self->reader;
    if (map->kind != NODE_MAP) return refuse_non_map(self, map);
    const node *merged = NULL;
    uint64_t seen = 0;
    for (const node *key = node_next(map, NULL); key; key = node_next(map, key + key->size)) {
        const node *value = node_resolve(reader, key + key->size);
        bool is_merge = is_same_text(node_text(reader, key), "<<");
        if (!is_merge && self->pass_over && !is_known(self, node_text(reader, key))) {
            NG_TRY(self->pass_over(self->context, reader, key));
            continue;
        }
        size_t found = MOST_KEYS;
        if (!is_merge) NG_TRY(ng_find_key(reader, key, self->what, self->keys, self->key_count, &found));
        if (seen >> found & 1)
            return SOURCE_FAIL(reader->from, key->at, "the key '%s' is repeated in %s", node_text(reader, key),
                               self->what);
        seen |= (uint64_t)1 << found;
        if (is_merge)
            merged = value;
        else if (!self->values[found])
            self->values[found] = value;
    }
    return merged ? take_merged(self, merged, depth + 1) : NG_OK;
}

ng_status ng_fields_take(fields *self, const node *maps) {
    NG_TRY(take_merged(self, maps, 0));
    /* Only at the end, so that a null also takes back a merged value. */
    for (size_t key = 0; key < self->key_count; key++) {
        if (self->values[key] && node_is_null(self->reader, self->values[key])) self->values[key] = NULL;
    }
    return NG_OK;
}

ng_status ng_fields_read(fields *made, const yaml_reader *reader, const node *map, const char *what,
                         const char *const *keys, size_t key_count) {
    *made = (fields){.reader = reader, .map = map, .what = what, .keys = keys, .key_count = key_count};
    return map->kind == NODE_LIST ? refuse_non_map(made, map) : ng_fields_take(made, map);
}

ng_status ng_fields_require(const fields *self, int key) {
    return self->values[key]
               ? NG_OK
               : SOURCE_FAIL(self->reader->from, self->map->at, "%s needs '%s'", self->what, self->keys[key]);
}

ng_status ng_fields_blame(const fields *self, ng_status status) {
    const source *from = self->reader->from;
    spot at = self->map->at;
    for (size_t key = 0; status != NG_OK && from->error && key < self->key_count; key++) {
        if (self->values[key] && strcmp(from->error->field, self->keys[key]) == 0) at = self->values[key]->at;
    }
    return ng_source_blame(from, at, status);
}

static ng_status scalar_of(const fields *self, int key, const node *value, const char **string) {
    *string = node_text(self->reader, value);
    if (value->kind != NODE_SCALAR)
        return SOURCE_FAIL(self->reader->from, value->at, "%s must be one value here, not a list or a map",
                           self->keys[key]);
    if (value->is_plain && !**string)
        return SOURCE_FAIL(self->reader->from, value->at, "%s has no value", self->keys[key]);
    return NG_OK;
}

static ng_status number_of(const fields *self, int key, const node *value, double *number) {
    const char *string;
    NG_TRY(scalar_of(self, key, value, &string));
    return ng_source_blame(self->reader->from, value->at,
                           ng_parse_named_number(self->keys[key], string, number, self->reader->from->error));
}

ng_status ng_field_number(const fields *self, int key, double *value) {
    return self->values[key] ? number_of(self, key, self->values[key], value) : NG_OK;
}

ng_status ng_field_numbers(const fields *self, int key, const char *shape, size_t fewest, size_t most, double *values,
                           size_t *count) {
    const node *list = self->values[key];
    *count = 0;
    if (!list) return NG_OK;
    if (list->kind != NODE_LIST || list->children < fewest || list->children > most)
        return SOURCE_FAIL(self->reader->from, list->at, "%s must be %s", self->keys[key], shape);
    for (const node *item = node_next(list, NULL); item; item = node_next(list, item))
        NG_TRY(number_of(self, key, node_resolve(self->reader, item), &values[(*count)++]));
    return NG_OK;
}

ng_status ng_field_vector(const fields *self, int key, ng_vec3 *value) {
    double numbers[3] = {value->x, value->y, value->z};
    size_t count;
    NG_TRY(ng_field_numbers(self, key, "three numbers, [x, y, z]", 3, 3, numbers, &count));
    *value = (ng_vec3){numbers[0], numbers[1], numbers[2]};
    return NG_OK;
}

ng_status ng_field_string(const fields *self, int key, const char **value) {
    return self->values[key] ? scalar_of(self, key, self->values[key], value) : NG_OK;
}

ng_status ng_field_switch(const fields *self, int key, bool *value) {
    const char *string = NULL;
    NG_TRY(ng_field_string(self, key, &string));
    return string ? ng_fields_blame(self, ng_parse_switch(self->keys[key], string, value, self->reader->from->error))
                  : NG_OK;
}

ng_status ng_field_choice(const fields *self, int key, const char *choices, uint32_t *value) {
    const char *string = NULL;
    NG_TRY(ng_field_string(self, key, &string));
    return string ? ng_fields_blame(self,
                                    ng_parse_choice(self->keys[key], string, choices, value, self->reader->from->error))
                  : NG_OK;
}
