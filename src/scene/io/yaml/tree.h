/*
 * YAML and JSON through libyaml, within limits. A reader walks the top mapping and its lists as a stream, and builds a
 * small tree for one item at a time, so memory does not grow with the file.
 */
#ifndef NG_IO_YAML_TREE_H
#define NG_IO_YAML_TREE_H

#include "scene/io/name_table.h"
#include "scene/io/source.h"
#include "scene/io/spelling.h"

#include <navgrid/scene.h>

#include <yaml.h>

typedef enum node_kind { NODE_SCALAR, NODE_LIST, NODE_MAP, NODE_ALIAS } node_kind;

/* A map's children are its keys and values in turn. */
typedef struct node {
    node_kind kind;
    bool is_plain; /* Not quoted. */
    spot at;
    uint32_t content; /* A scalar's offset among the strings, or what an alias stands for. */
    uint32_t children;
    uint32_t size;     /* Nodes from this one to the end of its last child. */
    uint32_t expanded; /* The same with every alias written out. */
} node;

typedef struct yaml_reader {
    const source *from;
    const ng_allocator *allocator;
    yaml_parser_t parser;
    yaml_event_t event; /* The next one. */
    const char *content;
    uint32_t lines_before;
    NG_ARRAY(node) nodes;
    text strings;
    name_table anchors;
    size_t kept_nodes, kept_strings; /* What anchors hold on to. */
    uint64_t aliased;
    size_t last_end; /* In characters: where the last event ended. */
    const char *last_end_byte, *end_byte;
    bool has_comments;
} yaml_reader;

/* Reads up to the first node of some of a source's content. Close the reader even when this fails. */
ng_status ng_yaml_open(yaml_reader *made, const source *from, const char *content, size_t size, uint32_t lines_before);
void ng_yaml_close(yaml_reader *self);
/* Reads the next node whole. It lasts until the next call. */
ng_status ng_yaml_read(yaml_reader *self, const node **read);
/* The same, but it lasts as long as the reader, as `nodes.items[number]`. */
ng_status ng_yaml_read_and_keep(yaml_reader *self, size_t *number);
/* Steps into the next node, which must be a map. */
ng_status ng_yaml_enter_map(yaml_reader *self, const char *what);
/* Reads its next key; gives NULL at its end, after checking that the file ends too. */
ng_status ng_yaml_next_key(yaml_reader *self, const node **key);
/* Reads the next node, a list or nothing, item by item. */
ng_status ng_yaml_each_item(yaml_reader *self, const char *what, ng_status (*take)(void *context, const node *item),
                            void *context);

/* The same for a node that has been read. */
ng_status ng_yaml_each_item_of(const yaml_reader *self, const node *list, const char *what,
                               ng_status (*take)(void *context, const node *item), void *context);

/* The first child for a NULL `child`, else the one after it; NULL after the last. Pass each through node_resolve. */
static inline const node *node_next(const node *parent, const node *child) {
    child = child ? child + child->size : parent + 1;
    return child < parent + parent->size ? child : NULL;
}

/* The same for what may be NULL, or no list, and then has no items. */
static inline const node *node_next_item(const node *list, const node *item) {
    return list && list->kind == NODE_LIST ? node_next(list, item) : NULL;
}

static inline const node *node_resolve(const yaml_reader *self, const node *maybe_alias) {
    return maybe_alias->kind == NODE_ALIAS ? &self->nodes.items[maybe_alias->content] : maybe_alias;
}

/* "" for anything but a scalar. */
static inline const char *node_text(const yaml_reader *self, const node *scalar) {
    scalar = node_resolve(self, scalar);
    return scalar->kind == NODE_SCALAR ? self->strings.items + scalar->content : "";
}

/* The value of a key; NULL if `map` is NULL, is no map, or has no such key. */
static inline const node *node_member(const yaml_reader *self, const node *map, const char *key) {
    if (!map || map->kind != NODE_MAP) return NULL;
    for (const node *name = node_next(map, NULL); name; name = node_next(map, name + name->size)) {
        if (is_same_text(node_text(self, name), key)) return name + name->size;
    }
    return NULL;
}

/* "" unless there is such a key, and its value is a scalar. */
static inline const char *node_member_text(const yaml_reader *self, const node *map, const char *key) {
    const node *value = node_member(self, map, key);
    return value ? node_text(self, value) : "";
}

static inline double node_member_number(const yaml_reader *self, const node *map, const char *key, double otherwise) {
    ng_parse_number(node_member_text(self, map, key), &otherwise);
    return otherwise;
}

static inline bool node_is_null(const yaml_reader *self, const node *value) {
    const char *spelt = node_text(self, value);
    return value->kind == NODE_SCALAR && value->is_plain &&
           (!*spelt || is_same_text(spelt, "~") || is_same_in_any_case(spelt, "null"));
}

#endif
