#include "scene/io/yaml/tree.h"

#include <navgrid/scene.h>

/* Nodes in one item, and nodes that all of a file's aliases may stand for. */
enum { MOST_ITEM_NODES = 1 << 22, MOST_ALIASED_NODES = 1 << 26 };

static spot spot_of(const yaml_reader *self, yaml_mark_t mark) {
    return (spot){self->lines_before + (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

static const char *hint_in_line(const char *line, const char *end) {
    const char *first = line + strspn(line, " ");
    if (*first == '\t') return "; indent with spaces, not tabs";
    if (starts_with(first, "```")) return "; remove the ``` lines around the text";
    if (starts_with(first, "//") || starts_with(first, "/*")) return "; a comment starts with #";
    for (; line < end; line++) {
        if (starts_with(line, "\xc2\xa0")) return "; there is a no-break space where a plain one belongs";
    }
    return "";
}

/* What pasting from a page or another language leaves behind. libyaml often stumbles only on the line after it. */
static const char *hint_near(const yaml_reader *self, spot at) {
    const char *line = self->content, *hint = "";
    for (uint32_t number = self->lines_before + 1; number <= at.line && *line; number++) {
        const char *end = line + strcspn(line, "\n");
        if (number + 1 >= at.line && *hint_in_line(line, end)) hint = hint_in_line(line, end);
        line = end + (*end == '\n');
    }
    return hint;
}

static ng_status report_syntax(const yaml_reader *self) {
    const yaml_parser_t *parser = &self->parser;
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) return NG_OUT_OF_MEMORY(self->from->error);
    if (parser->error == YAML_READER_ERROR)
        return SOURCE_FAIL(self->from,
                           self->lines_before ? ((spot){self->lines_before, 1})
                                              : ng_source_spot(self->from, parser->problem_offset),
                           "%s", parser->problem);
    spot at = spot_of(self, parser->problem_mark);
    const char *hint = hint_near(self, at);
    if (!*hint && (parser->stream_end_produced || (parser->eof && parser->unread <= 1)))
        hint = "; is the file cut off?";
    if (!parser->context) return SOURCE_FAIL(self->from, at, "%s%s", parser->problem, hint);
    return SOURCE_FAIL(self->from, at, "%s %s from line %u%s", parser->problem, parser->context,
                       spot_of(self, parser->context_mark).line, hint);
}

/* libyaml drops comments, but they are the only place for a '#' between one event and the next. */
static void look_for_comments(yaml_reader *self) {
    for (; !self->has_comments && self->last_end < self->event.end_mark.index && self->last_end_byte < self->end_byte;
         self->last_end++) {
        self->has_comments = *self->last_end_byte == '#' && self->last_end < self->event.start_mark.index;
        do self->last_end_byte++;
        while (self->last_end_byte < self->end_byte && (*self->last_end_byte & 0xc0) == 0x80);
    }
}

static ng_status advance(yaml_reader *self) {
    yaml_event_delete(&self->event);
    if (!yaml_parser_parse(&self->parser, &self->event)) return report_syntax(self);
    look_for_comments(self);
    return NG_OK;
}

static spot next_spot(const yaml_reader *self) {
    return spot_of(self, self->event.start_mark);
}

ng_status ng_yaml_open(yaml_reader *made, const source *from, const char *content, size_t size, uint32_t lines_before) {
    const ng_allocator *allocator = from->content.allocator;
    *made = (yaml_reader){.from = from,
                          .allocator = allocator,
                          .lines_before = lines_before,
                          .strings = {.allocator = allocator},
                          .anchors = empty_name_table(allocator)};
    made->content = made->last_end_byte = content;
    made->end_byte = memchr(content, '#', size) ? content + size : content;
    if (!yaml_parser_initialize(&made->parser)) return NG_OUT_OF_MEMORY(from->error);
    yaml_parser_set_input_string(&made->parser, (const unsigned char *)content, size);
    NG_TRY(advance(made));
    NG_TRY(advance(made));
    if (made->event.type != YAML_DOCUMENT_START_EVENT)
        return SOURCE_FAIL(from, ((spot){lines_before + 1, 1}), "there is nothing in it");
    return advance(made);
}

void ng_yaml_close(yaml_reader *self) {
    yaml_event_delete(&self->event);
    yaml_parser_delete(&self->parser);
    ng_release(self->allocator, self->nodes.items);
    ng_text_free(&self->strings);
    ng_name_table_free(&self->anchors);
}

static const char *anchor_of(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return (const char *)event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT:
        return (const char *)event->data.sequence_start.anchor;
    case YAML_MAPPING_START_EVENT:
        return (const char *)event->data.mapping_start.anchor;
    default:
        return NULL;
    }
}

static ng_status describe_scalar(yaml_reader *self, node *made) {
    const char *value = (const char *)self->event.data.scalar.value;
    const char *tag = (const char *)self->event.data.scalar.tag;
    if (strlen(value) != self->event.data.scalar.length)
        return SOURCE_FAIL(self->from, made->at, "text cannot hold a NUL character");
    made->is_plain =
        self->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE && !(tag && is_same_text(tag, YAML_STR_TAG));
    made->content = (uint32_t)self->strings.count;
    ng_text_add_bytes(&self->strings, value, strlen(value) + 1);
    /* A long string weighs as much as the nodes that would fit in it, since an alias copies it. */
    made->expanded += (uint32_t)(strlen(value) / 4);
    return self->strings.failed ? NG_OUT_OF_MEMORY(self->from->error) : NG_OK;
}

static ng_status describe_alias(yaml_reader *self, node *made) {
    const char *name = (const char *)self->event.data.alias.anchor;
    made->kind = NODE_ALIAS;
    made->content = ng_name_table_get(&self->anchors, name);
    if (made->content == TABLE_NONE)
        return SOURCE_FAIL(self->from, made->at, "the alias *%.60s has no anchor before it", name);
    made->expanded = self->nodes.items[made->content].expanded;
    self->aliased += made->expanded;
    if (self->aliased <= MOST_ALIASED_NODES) return NG_OK;
    return SOURCE_LIMIT(self->from, made->at, "aliases expand to more than the limit of %d values", MOST_ALIASED_NODES);
}

static ng_status read_node(yaml_reader *self, int depth);

static ng_status read_children(yaml_reader *self, size_t parent, int depth) {
    if (depth > NG_MAX_NESTING)
        return SOURCE_LIMIT(self->from, self->nodes.items[parent].at, "nesting is deeper than the limit of %d",
                            NG_MAX_NESTING);
    while (self->event.type != YAML_SEQUENCE_END_EVENT && self->event.type != YAML_MAPPING_END_EVENT) {
        size_t child = self->nodes.count;
        NG_TRY(read_node(self, depth + 1));
        self->nodes.items[parent].children++;
        self->nodes.items[parent].expanded += self->nodes.items[child].expanded;
    }
    self->nodes.items[parent].size = (uint32_t)(self->nodes.count - parent);
    return advance(self);
}

static ng_status describe_node(yaml_reader *self, node *made) {
    *made = (node){.kind = NODE_SCALAR, .at = next_spot(self), .size = 1, .expanded = 1};
    yaml_event_type_t type = self->event.type;
    if (type == YAML_SCALAR_EVENT) return describe_scalar(self, made);
    if (type == YAML_ALIAS_EVENT) return describe_alias(self, made);
    if (type == YAML_SEQUENCE_START_EVENT) made->kind = NODE_LIST;
    if (type == YAML_MAPPING_START_EVENT) made->kind = NODE_MAP;
    return NG_OK;
}

static void keep_what_is_read(yaml_reader *self) {
    self->kept_nodes = self->nodes.count;
    self->kept_strings = self->strings.count;
}

static ng_status read_node(yaml_reader *self, int depth) {
    node made;
    NG_TRY(describe_node(self, &made));
    size_t number = self->nodes.count;
    if (number == MOST_ITEM_NODES)
        return SOURCE_LIMIT(self->from, made.at, "one item and the anchors hold more than the limit of %d values",
                            MOST_ITEM_NODES);
    if (!NG_APPEND(self->allocator, self->nodes, made)) return NG_OUT_OF_MEMORY(self->from->error);
    uint32_t anchor = TABLE_NONE;
    if (anchor_of(&self->event)) {
        anchor = ng_name_table_enter(&self->anchors, anchor_of(&self->event));
        if (anchor == TABLE_NONE) return NG_OUT_OF_MEMORY(self->from->error);
    }
    NG_TRY(advance(self));
    if (made.kind == NODE_LIST || made.kind == NODE_MAP) NG_TRY(read_children(self, number, depth));
    if (anchor == TABLE_NONE) return NG_OK;
    /* Only once it is whole, so that a node cannot contain itself. */
    self->anchors.entries.items[anchor].value = (uint32_t)number;
    keep_what_is_read(self);
    return NG_OK;
}

static ng_status read_at_depth(yaml_reader *self, int depth, const node **read) {
    size_t number = self->nodes.count = self->kept_nodes;
    self->strings.count = self->kept_strings;
    NG_TRY(read_node(self, depth));
    *read = node_resolve(self, &self->nodes.items[number]);
    return NG_OK;
}

ng_status ng_yaml_read(yaml_reader *self, const node **read) {
    return read_at_depth(self, 2, read);
}

ng_status ng_yaml_read_and_keep(yaml_reader *self, size_t *number) {
    const node *read;
    NG_TRY(ng_yaml_read(self, &read));
    keep_what_is_read(self);
    *number = (size_t)(read - self->nodes.items);
    return NG_OK;
}

ng_status ng_yaml_enter_map(yaml_reader *self, const char *what) {
    if (self->event.type == YAML_MAPPING_START_EVENT) return advance(self);
    return SOURCE_FAIL(self->from, next_spot(self), "this is not %s%s", what, hint_near(self, next_spot(self)));
}

ng_status ng_yaml_next_key(yaml_reader *self, const node **key) {
    if (self->event.type != YAML_MAPPING_END_EVENT) return ng_yaml_read(self, key);
    *key = NULL;
    NG_TRY(advance(self));
    while (self->event.type != YAML_STREAM_END_EVENT) {
        /* A closing "---" starts a document with nothing in it. */
        bool is_empty = self->event.type == YAML_DOCUMENT_START_EVENT || self->event.type == YAML_DOCUMENT_END_EVENT ||
                        (self->event.type == YAML_SCALAR_EVENT && self->event.data.scalar.length == 0);
        if (!is_empty)
            return SOURCE_FAIL(self->from, next_spot(self), "a second document starts here; a file holds one");
        NG_TRY(advance(self));
    }
    return NG_OK;
}

ng_status ng_yaml_each_item(yaml_reader *self, const char *what, ng_status (*take)(void *context, const node *item),
                            void *context) {
    const node *read;
    if (self->event.type == YAML_SEQUENCE_START_EVENT && !anchor_of(&self->event)) {
        NG_TRY(advance(self));
        while (self->event.type != YAML_SEQUENCE_END_EVENT) {
            NG_TRY(read_at_depth(self, 3, &read));
            NG_TRY(take(context, read));
        }
        return advance(self);
    }
    NG_TRY(ng_yaml_read(self, &read));
    return ng_yaml_each_item_of(self, read, what, take, context);
}

ng_status ng_yaml_each_item_of(const yaml_reader *self, const node *list, const char *what,
                               ng_status (*take)(void *context, const node *item), void *context) {
    if (list->kind != NODE_LIST && !node_is_null(self, list))
        return SOURCE_FAIL(self->from, list->at, "%s must be a list", what);
    for (const node *item = node_next(list, NULL); item; item = node_next(list, item))
        NG_TRY(take(context, node_resolve(self, item)));
    return NG_OK;
}
