#include "scene/import/scene_file/limits.h"

#include "scene/io/yaml/tree.h"

typedef struct counter {
    yaml_reader yaml;
    size_t obstacles;
} counter;

static ng_status count_obstacle(void *context, const node *item) {
    counter *self = context;
    if (++self->obstacles <= NG_MAX_OBSTACLES) return NG_OK;
    return SOURCE_LIMIT(self->yaml.from, item->at, "the limit is %d obstacles", NG_MAX_OBSTACLES);
}

static ng_status count_event(void *context, const node *item) {
    const counter *self = context;
    const node *added = node_member(&self->yaml, item, "add");
    return added && !node_is_null(&self->yaml, added) ? count_obstacle(context, item) : NG_OK;
}

static ng_status pass_over(void *context, const node *item) {
    (void)context;
    (void)item;
    return NG_OK;
}

static ng_status count_section(counter *self, const char *key) {
    if (is_same_text(key, "obstacles")) return ng_yaml_each_item(&self->yaml, "obstacles", count_obstacle, self);
    if (is_same_text(key, "events")) return ng_yaml_each_item(&self->yaml, "events", count_event, self);
    if (is_same_text(key, "links")) return ng_yaml_each_item(&self->yaml, "links", pass_over, self);
    if (is_same_text(key, "paths")) return ng_yaml_each_item(&self->yaml, "paths", pass_over, self);
    const node *value;
    return ng_yaml_read(&self->yaml, &value);
}

static ng_status count_sections(counter *self) {
    NG_TRY(ng_yaml_enter_map(&self->yaml, "a scene"));
    for (;;) {
        const node *key;
        NG_TRY(ng_yaml_next_key(&self->yaml, &key));
        if (!key) return NG_OK;
        NG_TRY(count_section(self, node_text(&self->yaml, key)));
    }
}

/* An alias makes a whole item of three bytes. */
static bool may_pass_a_limit(const text *content) {
    enum { SHORTEST_OBSTACLE = 40, HARMLESS_ALIASES = 1 << 18 };
    size_t aliases = 0;
    for (const char *at = strchr(content->items, '*'); at; at = strchr(at + 1, '*')) aliases++;
    return aliases > HARMLESS_ALIASES || aliases + content->count / SHORTEST_OBSTACLE > NG_MAX_OBSTACLES;
}

ng_status ng_check_limits_ahead(const source *from) {
    if (!may_pass_a_limit(&from->content)) return NG_OK;
    counter self = {.obstacles = 0};
    ng_status status = ng_yaml_open(&self.yaml, from, from->content.items, from->content.count, 0);
    if (status == NG_OK) status = count_sections(&self);
    ng_yaml_close(&self.yaml);
    return status;
}
