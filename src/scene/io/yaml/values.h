/* Taking typed values out of a YAML tree, with errors that point at them. */
#ifndef NG_IO_YAML_VALUES_H
#define NG_IO_YAML_VALUES_H

#include "scene/io/yaml/tree.h"

enum { MOST_KEYS = 32 };

/* A map whose keys have been checked against a list. */
typedef struct fields {
    const yaml_reader *reader;
    const node *map;
    const char *what; /* As in "unknown key in <what>". */
    const char *const *keys;
    size_t key_count;
    const node *values[MOST_KEYS]; /* NULL where the key is absent, or its value is null. */
    /* If set, an unknown key goes here and is no error. */
    ng_status (*pass_over)(void *context, const yaml_reader *reader, const node *key);
    void *context;
} fields;

/* Refuses unknown and repeated keys, and follows `<<` merges. */
ng_status ng_fields_read(fields *made, const yaml_reader *reader, const node *map, const char *what,
                         const char *const *keys, size_t key_count);
/* The same for fields that are set up already. `maps` is one map, or a list as after `<<`. */
ng_status ng_fields_take(fields *self, const node *maps);
ng_status ng_fields_require(const fields *self, int key);
/* Points a failed check's error at the key that its message starts with. */
ng_status ng_fields_blame(const fields *self, ng_status status);

/* Each leaves `value` alone when the key is absent. */
ng_status ng_field_number(const fields *self, int key, double *value);
/* Gives how many there were, which must be from `fewest` to `most`. `shape` shows the user what is wanted. */
ng_status ng_field_numbers(const fields *self, int key, const char *shape, size_t fewest, size_t most, double *values,
                           size_t *count);
ng_status ng_field_vector(const fields *self, int key, ng_vec3 *value);
ng_status ng_field_string(const fields *self, int key, const char **value);
ng_status ng_field_switch(const fields *self, int key, bool *value);
/* `choices` has '|' between them. */
ng_status ng_field_choice(const fields *self, int key, const char *choices, uint32_t *value);

/* The same from plain strings. `name` starts the message. */
ng_status ng_parse_named_number(const char *name, const char *string, double *value, ng_error *error);
ng_status ng_parse_switch(const char *name, const char *string, bool *value, ng_error *error);
ng_status ng_parse_choice(const char *name, const char *string, const char *choices, uint32_t *value, ng_error *error);
/* The choice with this number, and its length. */
const char *ng_choice_name(const char *choices, uint32_t number, size_t *length);
/* Finds a key in a list, or says that it is unknown and which one may be meant. */
ng_status ng_find_key(const yaml_reader *reader, const node *key, const char *what, const char *const *keys,
                      size_t key_count, size_t *found);

#endif
