#include "scene/import/scene_file/scene_file.h"

#include "scene/import/raster/map.h"
#include "scene/import/raster/masks.h"
#include "scene/import/scene_file/inline_mesh.h"
#include "scene/import/scene_file/items.h"
#include "scene/io/spelling.h"
#include "scene/io/yaml/json.h"
#include "scene/io/yaml/tree.h"
#include "scene/paint.h"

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

/* Reads the file through once and keeps nothing, if it is long enough or has aliases enough for that to matter. */
static ng_status check_limits_ahead(const source *from) {
    if (!may_pass_a_limit(&from->content)) return NG_OK;
    counter self = {.obstacles = 0};
    ng_status status = ng_yaml_open(&self.yaml, from, from->content.items, from->content.count, 0);
    if (status == NG_OK) status = count_sections(&self);
    ng_yaml_close(&self.yaml);
    return status;
}

enum { FROM, TO, BLOCKED, COST };
static const char *const paint_keys[] = {"from", "to", "blocked", "cost"};

/* `reader` is a scene_reader. */
static ng_status read_paint(void *reader, const node *item) {
    scene_reader *self = reader;
    fields from;
    ng_paint patch;
    bool is_blocked = false;
    ng_paint_init(&patch, sizeof patch);
    NG_TRY(ng_fields_read(&from, &self->yaml, item, "a patch of paint", paint_keys, NG_COUNT(paint_keys)));
    NG_TRY(ng_read_point(&from, FROM, &patch.from));
    NG_TRY(ng_read_point(&from, TO, &patch.to));
    NG_TRY(ng_field_switch(&from, BLOCKED, &is_blocked));
    NG_TRY(ng_field_number(&from, COST, &patch.cost));
    if (!from.values[BLOCKED] && !from.values[COST])
        return SOURCE_FAIL(&self->load->from, item->at, "a patch of paint needs 'blocked: true' or a 'cost'");
    patch.flags = is_blocked ? NG_PAINT_BLOCKED : 0;
    return ng_fields_blame(&from, ng_scene_append_paint(self->scene, &patch, self->error));
}

enum { VERSION, WORLD, OBSTACLES, AGENTS, SEARCH, PATHS, EVENTS, LINKS, CROWD, PAINT, SECTION_COUNT };
static const char *const top_keys[] = {"version", "world",  "obstacles", "agents", "search",
                                       "paths",   "events", "links",     "crowd",  "paint"};

enum {
    SIZE,
    NODE_RADIUS,
    ORIGIN,
    CENTER,
    CELL_SIZE,
    UNWALKABLE,
    HANDEDNESS,
    EDGE,
    MAP,
    UNKNOWN,
    THRESHOLD,
    GROUND,
    SPARSE,
    FIRST_MASK
};
static const char *const world_keys[] = {"size",       "node_radius", "origin", "center",  "cell_size",
                                         "unwalkable", "handedness",  "edge",   "map",     "unknown",
                                         "threshold",  "ground",      "sparse", "keepout", "speed_mask"};

static ng_status read_threshold(scene_reader *self, const fields *world) {
    raster *map = &self->scene->map;
    double threshold = MID_GREY;
    NG_TRY(ng_field_number(world, THRESHOLD, &threshold));
    NG_TRY(ng_fields_blame(world, ng_check_range(threshold, 0, 255, "threshold", self->error)));
    bool is_overridden = map->has_threshold;
    if (is_overridden || !world->values[THRESHOLD]) return NG_OK;
    map->has_threshold = true;
    map->threshold = threshold;
    return NG_OK;
}

/* First, so that the scene's own keys can override what the map says. */
static ng_status read_map_keys(scene_reader *self, const fields *world) {
    const char *map = NULL;
    uint32_t unknown = 0;
    NG_TRY(read_threshold(self, world));
    NG_TRY(ng_field_string(world, MAP, &map));
    if (map) NG_TRY(ng_source_blame(&self->load->from, world->values[MAP]->at, ng_read_named_map(self->load, map)));
    NG_TRY(ng_field_choice(world, UNKNOWN, "blocked|walkable", &unknown));
    if (world->values[UNKNOWN] && !map)
        return SOURCE_FAIL(&self->load->from, world->values[UNKNOWN]->at,
                           "unknown is about a map's cells, and there is no 'map'");
    if (map) self->scene->map.unknown_is_walkable = unknown;
    for (mask_kind kind = 0; kind < MASK_COUNT; kind++) {
        const source *from = &self->load->from;
        const char *mask = NULL;
        NG_TRY(ng_field_string(world, FIRST_MASK + kind, &mask));
        if (mask && !given_mask(self->load, kind))
            NG_TRY(ng_source_blame(from, world->values[FIRST_MASK + kind]->at,
                                   ng_lay_mask(self->scene, kind, from, mask)));
    }
    return NG_OK;
}

static ng_status read_lattice_keys(loader *load, const fields *world) {
    ng_world_desc *desc = &load->scene->world;
    double size[2] = {0, 0};
    size_t count;
    if (world->values[ORIGIN] && world->values[CENTER])
        return SOURCE_FAIL(&load->from, world->values[CENTER]->at, "give origin or center, not both");
    NG_TRY(ng_field_numbers(world, SIZE, "two numbers, [along x, along z]", 2, 2, size, &count));
    NG_TRY(ng_field_number(world, NODE_RADIUS, &desc->node_radius));
    NG_TRY(ng_field_number(world, CELL_SIZE, &desc->cell_size));
    NG_TRY(ng_field_vector(world, ORIGIN, &desc->origin));
    NG_TRY(ng_field_vector(world, CENTER, &load->center));
    desc->size_x = size[0];
    desc->size_z = size[1];
    load->given |= (count ? NG_LOAD_SIZE : 0) | (world->values[NODE_RADIUS] ? NG_LOAD_NODE_RADIUS : 0) |
                   (world->values[CELL_SIZE] ? NG_LOAD_CELL_SIZE : 0) | (world->values[ORIGIN] ? NG_LOAD_ORIGIN : 0);
    load->has_center = world->values[CENTER] != NULL;
    if (load->has_center) load->given &= ~(uint32_t)NG_LOAD_ORIGIN;
    return NG_OK;
}

static ng_status read_ground(scene_reader *self, const fields *world) {
    uint32_t *ground = &self->scene->world.ground;
    if (!world->values[GROUND] || !is_same_text(node_text(&self->yaml, world->values[GROUND]), "all"))
        return ng_read_layer_mask(self, world, GROUND, "all, or a list of layer names, such as [level]", ground);
    *ground = NG_ALL_LAYERS;
    return NG_OK;
}

static ng_status read_world(scene_reader *self, const node *map) {
    ng_scene *scene = self->scene;
    fields world;
    NG_TRY(ng_fields_read(&world, &self->yaml, map, "world", world_keys, NG_COUNT(world_keys)));
    NG_TRY(read_map_keys(self, &world));
    NG_TRY(read_lattice_keys(self->load, &world));
    uint32_t handedness = scene->is_right_handed, edge = scene->world.flags & NG_WORLD_EDGE_WALL ? 1 : 0;
    NG_TRY(ng_field_choice(&world, HANDEDNESS, "left|right", &handedness));
    NG_TRY(ng_field_choice(&world, EDGE, "open|wall", &edge));
    NG_TRY(ng_read_layer_mask(self, &world, UNWALKABLE, LAYER_LIST_SHAPE, &scene->world.unwalkable));
    NG_TRY(read_ground(self, &world));
    scene->is_right_handed = handedness;
    bool is_sparse = false;
    NG_TRY(ng_field_switch(&world, SPARSE, &is_sparse));
    scene->world.flags = (edge ? NG_WORLD_EDGE_WALL : 0) | (is_sparse ? NG_WORLD_SPARSE : 0);
    self->world_at = map->at;
    if (scene->world.ground || self->load->options.ground) return NG_OK;
    self->is_world_settled = true;
    return ng_fields_blame(&world, ng_settle_world(self->load));
}

static ng_status read_version(scene_reader *self, const node *value) {
    double version;
    if (node_is_null(&self->yaml, value)) return NG_OK;
    if (ng_parse_number(node_text(&self->yaml, value), &version) && version == 1) return NG_OK;
    return SOURCE_FAIL(&self->load->from, value->at,
                       "version '%.20s' is not one that navgrid %s reads; it reads version 1",
                       node_text(&self->yaml, value), ng_version());
}

static ng_status read_crowd(scene_reader *self, const node *value) {
    fields one = {
        .reader = &self->yaml, .map = value, .what = "the scene", .keys = top_keys, .key_count = SECTION_COUNT};
    one.values[CROWD] = node_is_null(&self->yaml, value) ? NULL : value;
    return ng_field_switch(&one, CROWD, &self->scene->is_crowd);
}

static ng_status (*const item_readers[SECTION_COUNT])(void *, const node *) = {
    [OBSTACLES] = ng_read_obstacle, [AGENTS] = ng_read_agent, [PATHS] = ng_read_path,
    [EVENTS] = ng_read_event,       [LINKS] = ng_read_link,   [PAINT] = read_paint};

static ng_status read_section(scene_reader *self, size_t key, const node *value) {
    switch (key) {
    case VERSION:
        return read_version(self, value);
    case WORLD:
        return read_world(self, value);
    case CROWD:
        return read_crowd(self, value);
    case SEARCH:
        return ng_read_search(self, value);
    default:
        return ng_yaml_each_item_of(&self->yaml, value, top_keys[key], item_readers[key], self);
    }
}

/* A list is streamed, since it may be most of the file. */
static ng_status read_next_section(scene_reader *self, size_t key) {
    if (item_readers[key]) return ng_yaml_each_item(&self->yaml, top_keys[key], item_readers[key], self);
    const node *value;
    NG_TRY(ng_yaml_read(&self->yaml, &value));
    return read_section(self, key, value);
}

/* What `<<` brings counts only where the scene has no such key of its own. */
static ng_status read_merged_sections(scene_reader *self, const node *maps, uint32_t *seen) {
    fields merged = {
        .reader = &self->yaml, .map = maps, .what = "the scene", .keys = top_keys, .key_count = NG_COUNT(top_keys)};
    NG_TRY(ng_fields_take(&merged, maps));
    for (size_t key = 0; key < NG_COUNT(top_keys); key++) {
        if (!merged.values[key] || (*seen >> key & 1)) continue;
        *seen |= 1u << key;
        NG_TRY(read_section(self, key, merged.values[key]));
    }
    return NG_OK;
}

/* `seen` gets a bit for each section. */
static ng_status read_sections(scene_reader *self, uint32_t *seen) {
    enum { MERGE = NG_COUNT(top_keys) };
    size_t merged = 0;
    for (;;) {
        const node *name;
        NG_TRY(ng_yaml_next_key(&self->yaml, &name));
        if (!name) break;
        const char *spelt = node_text(&self->yaml, name);
        size_t key = MERGE;
        if (!is_same_text(spelt, "<<"))
            NG_TRY(ng_find_key(&self->yaml, name, "the scene", top_keys, NG_COUNT(top_keys), &key));
        if (*seen >> key & 1) return SOURCE_FAIL(&self->load->from, name->at, "the key '%s' is repeated", spelt);
        *seen |= 1u << key;
        NG_TRY(key == MERGE ? ng_yaml_read_and_keep(&self->yaml, &merged) : read_next_section(self, key));
    }
    return *seen >> MERGE & 1 ? read_merged_sections(self, &self->yaml.nodes.items[merged], seen) : NG_OK;
}

static ng_status settle_world(scene_reader *self) {
    if (self->is_world_settled) return NG_OK;
    NG_TRY(ng_override_ground(self->load));
    return ng_source_blame(&self->load->from, self->world_at, ng_settle_world(self->load));
}

static ng_status settle_paths(scene_reader *self) {
    const source *from = &self->load->from;
    for (uint32_t n = 0; n < self->notes.count; n++) {
        const path_note *note = &self->notes.items[n];
        ng_scene_path *ends = &self->scene->paths.items[n].ends;
        if (!self->scene->world.ground) ends->flags &= ~(uint32_t)ENDS_ON_LOWEST;
        if (note->agent_at.line)
            NG_TRY(ng_source_blame(
                from, note->agent_at,
                ng_scene_find_agent(self->scene, scene_string(self->scene, note->agent), &ends->agent, self->error)));
        if (note->followed_at.line) {
            ends->flags |= NG_SCENE_PATH_FOLLOWS;
            NG_TRY(ng_source_blame(from, note->followed_at,
                                   ng_scene_find_followed(self->scene, scene_string(self->scene, note->followed),
                                                          &ends->followed, self->error)));
        }
        /* Again, now that the map is known for sure. */
        NG_TRY(ng_source_blame(from, note->at, ng_scene_set_path(self->scene, n, ends, self->error)));
    }
    return NG_OK;
}

static ng_status warn_of_idle_layers(scene_reader *self) {
    for (uint32_t layer = 0; layer < self->scene->layer_count && self->layers_in_use && !self->scene->baked; layer++) {
        spot at = self->first_named[layer];
        if (!at.line || (self->layers_in_use >> layer & 1)) continue;
        NG_TRY(ng_scene_warn(self->scene, self->error, "%s:%u:%u: no obstacle is on the layer '%.60s'",
                             self->load->from.name, at.line, at.column, ng_scene_layer_name(self->scene, layer)));
    }
    return NG_OK;
}

static ng_status read_top_level(scene_reader *self) {
    const source *from = &self->load->from;
    NG_TRY(ng_yaml_enter_map(&self->yaml, "a scene, which starts with keys such as 'world:'"));
    uint32_t seen = 0;
    NG_TRY(read_sections(self, &seen));
    NG_TRY(settle_world(self));
    self->scene->has_comments = self->yaml.has_comments;
    NG_TRY(settle_paths(self));
    NG_TRY(ng_settle_links(self));
    NG_TRY(ng_scene_settle_events(self->scene, from));
    return warn_of_idle_layers(self);
}

ng_status ng_read_scene_file(loader *self, const ng_world *meshes) {
    scene_reader reader = {.load = self, .scene = self->scene, .error = self->from.error, .world_at = {1, 1}};
    reader.mesh_names = empty_name_table(&self->scene->allocator);
    ng_yaml_accept_json(&self->from);
    NG_TRY(check_limits_ahead(&self->from));
    ng_status status = ng_yaml_open(&reader.yaml, &self->from, self->from.content.items, self->from.content.count, 0);
    if (status == NG_OK && meshes) status = ng_name_inline_meshes(&reader, meshes);
    if (status == NG_OK) status = read_top_level(&reader);
    ng_yaml_close(&reader.yaml);
    ng_release_inline_meshes(&reader);
    ng_release(&self->scene->allocator, reader.notes.items);
    ng_release(&self->scene->allocator, reader.link_notes.items);
    return status;
}
