/* Writing a scene file. YAML gets a line for each item; JSON is the same with more punctuation. */
#include "scene/write.h"
#include "scene/ground.h"
#include "scene/io/files.h"
#include "scene/io/name_table.h"
#include "scene/scene.h"

#include <stdio.h>

/* With its points, such a mesh still fits in one item of a scene file. */
enum { MOST_INLINE_TRIANGLES = 250000 };

static void spell_point(text *into, ng_vec3 point) {
    const double numbers[] = {point.x, point.y, point.z};
    for (size_t n = 0; n < NG_COUNT(numbers); n++) {
        text_add(into, n ? ", " : "[");
        ng_text_add_exact(into, numbers[n]);
    }
    text_add_char(into, ']');
}

/* Adds the point to the list unless it is there. */
static uint32_t number_of_point(name_table *known, text *points, const char *spelt) {
    size_t count = known->entries.count;
    uint32_t number = ng_name_table_enter(known, spelt);
    points->failed = points->failed || number == TABLE_NONE;
    if (number == count) ng_text_format(points, "%s%s", count ? ", " : "", spelt);
    return number;
}

/* Each gets a list of triples, the same in YAML and JSON. Running out of memory fails both. */
static void spell_mesh(const ng_mesh *mesh, text *points, text *triangles) {
    name_table known = empty_name_table(points->allocator);
    text spelt = {.allocator = points->allocator};
    ng_vec3 corners[3];
    text_add_char(points, '[');
    text_add_char(triangles, '[');
    for (size_t n = 0; !points->failed && ng_mesh_copy_triangles(mesh, n, 1, corners) == 1; n++) {
        text_add(triangles, n ? ", [" : "[");
        for (size_t corner = 0; corner < NG_COUNT(corners); corner++) {
            spelt.count = 0;
            spell_point(&spelt, corners[corner]);
            text_add(triangles, corner ? ", " : "");
            ng_text_add_integer(triangles, number_of_point(&known, points, text_string(&spelt)));
        }
        text_add_char(triangles, ']');
    }
    text_add_char(points, ']');
    text_add_char(triangles, ']');
    points->failed = triangles->failed = points->failed || triangles->failed || spelt.failed;
    ng_text_free(&spelt);
    ng_name_table_free(&known);
}

typedef struct writer {
    const ng_scene *scene;
    ng_output *output;
    text out;
    bool is_json;
    bool is_for_baking; /* It names no file, and leaves out the listed obstacles. */
    table spelt_meshes; /* From each that came from no file, and has been written, to its number. */
    size_t next_link;   /* Those before it are written. */
    bool is_first;      /* In the current map or list. */
    bool is_block;      /* Keys go on lines of their own. */
} writer;

/* Whether YAML would read it back as the same string without quotes. */
static bool can_be_bare(const char *string) {
    static const char *const special[] = {"null", "true", "false", "yes", "no", "on", "off", "y", "n"};
    for (size_t n = 0; n < NG_COUNT(special); n++) {
        if (is_same_in_any_case(string, special[n])) return false;
    }
    for (const char *at = string; *at; at++) {
        bool is_letter = (lower_case(*at) >= 'a' && lower_case(*at) <= 'z') || *at == '_';
        if (!is_letter && (at == string || !(is_digit(*at) || strchr("-./", *at) || (at[1] && *at == ' '))))
            return false;
    }
    return *string != '\0';
}

static void put_string(writer *self, const char *string) {
    if (!self->is_json && can_be_bare(string))
        text_add(&self->out, string);
    else
        ng_text_add_json_string(&self->out, string);
}

static void put_key(writer *self, const char *key) {
    if (!self->is_first && (self->is_json || !self->is_block)) text_add_char(&self->out, ',');
    if (self->is_block)
        text_add(&self->out, self->is_json ? "\n    " : "\n  ");
    else if (!self->is_first)
        text_add_char(&self->out, ' ');
    put_string(self, key);
    text_add(&self->out, ": ");
    self->is_first = false;
}

static void put_word(writer *self, const char *key, const char *word) {
    put_key(self, key);
    put_string(self, word);
}

static void put_name(writer *self, const char *key, label name) {
    if (name) put_word(self, key, scene_string(self->scene, name));
}

static void put_number(writer *self, const char *key, double value) {
    put_key(self, key);
    ng_text_add_exact(&self->out, value);
}

static void put_numbers(writer *self, const char *key, const double *values, size_t count) {
    put_key(self, key);
    for (size_t n = 0; n < count; n++) {
        text_add(&self->out, n ? ", " : "[");
        ng_text_add_exact(&self->out, values[n]);
    }
    text_add_char(&self->out, ']');
}

static void put_vector(writer *self, const char *key, ng_vec3 vector) {
    put_numbers(self, key, (double[]){vector.x, vector.y, vector.z}, 3);
}

static bool is_same_turn(ng_quat a, ng_quat b) {
    const double rounding = 4e-16;
    double side = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1 : 1;
    return fabs(a.x - side * b.x) + fabs(a.y - side * b.y) + fabs(a.z - side * b.z) + fabs(a.w - side * b.w) <=
           4 * rounding;
}

/* As Euler degrees wherever a few decimals give the same rotation back. */
static void put_rotation(writer *self, ng_quat rotation) {
    ng_vec3 exact = ng_quat_to_euler(rotation),
            degrees = {round(exact.x * 1e6) / 1e6, round(exact.y * 1e6) / 1e6, round(exact.z * 1e6) / 1e6};
    if (is_same_turn(ng_quat_from_euler(degrees), rotation))
        put_vector(self, "rotation", degrees);
    else
        put_numbers(self, "rotation", (double[]){rotation.x, rotation.y, rotation.z, rotation.w}, 4);
}

static void put_true(writer *self, const char *key) {
    put_key(self, key);
    text_add(&self->out, "true");
}

/* By the way from the file that is written, so that the two can move together. */
static void put_file(writer *self, const char *key, label named) {
    const char *file = ng_output_file(self->output);
    const char *target = scene_string(self->scene, named);
    text path = {.allocator = self->out.allocator};
    if (file) ng_text_add_relative_path(&path, file, target);
    put_word(self, key, file ? text_string(&path) : target);
    self->out.failed = self->out.failed || path.failed;
    ng_text_free(&path);
}

static void put_layers(writer *self, const char *key, uint32_t mask) {
    put_key(self, key);
    text_add_char(&self->out, '[');
    for (uint32_t layer = 0, written = 0; layer < self->scene->layer_count; layer++) {
        if (!(mask >> layer & 1)) continue;
        text_add(&self->out, written++ ? ", " : "");
        put_string(self, ng_scene_layer_name(self->scene, layer));
    }
    text_add_char(&self->out, ']');
}

static void put_member(writer *self, const ng_scene_path *path) {
    if (path->body_weight != 1) put_number(self, "body_weight", path->body_weight);
    if (path->flags & NG_SCENE_PATH_PINNED) put_true(self, "pinned");
    if (path->flags & NG_SCENE_PATH_HOLDS_GROUND) put_true(self, "holds_ground");
    if (path->headway != 0) put_number(self, "headway", path->headway);
    if (path->team != 0) put_number(self, "team", path->team);
    double ignored[NG_MAX_TEAMS];
    size_t count = 0;
    for (uint32_t team = 0; team < NG_MAX_TEAMS; team++) {
        if (path->ignored_teams >> team & 1) ignored[count++] = team;
    }
    if (count > 0) put_numbers(self, "ignored_teams", ignored, count);
}

static void open_map(writer *self) {
    text_add_char(&self->out, '{');
    self->is_first = true;
}

static void put_skipped_names(writer *self, const char *names) {
    put_key(self, "skip");
    text_add_char(&self->out, '[');
    for (const char *at = names; *at; at = strchr(at, '\n') + 1) {
        text name = {.allocator = self->out.allocator};
        ng_text_add_bytes(&name, at, strcspn(at, "\n"));
        text_add(&self->out, at == names ? "" : ", ");
        put_string(self, text_string(&name));
        self->out.failed = self->out.failed || name.failed;
        ng_text_free(&name);
    }
    text_add_char(&self->out, ']');
}

/* The first obstacle to use it spells it out, and the others name it. */
static void put_inline_mesh(writer *self, const ng_mesh *mesh) {
    uint32_t known = ng_table_get(&self->spelt_meshes, (uintptr_t)mesh);
    uint32_t number = known == TABLE_NONE ? (uint32_t)self->spelt_meshes.count : known;
    char name[24];
    snprintf(name, sizeof name, "mesh%u", number + 1);
    put_word(self, "mesh", name);
    if (known != TABLE_NONE) return;
    if (!ng_table_set(&self->spelt_meshes, self->out.allocator, (uintptr_t)mesh, number)) self->out.failed = true;
    if (self->is_for_baking) return;

    text triangles = {.allocator = self->out.allocator};
    put_key(self, "points");
    spell_mesh(mesh, &self->out, &triangles);
    put_key(self, "triangles");
    text_add(&self->out, text_string(&triangles));
    ng_text_free(&triangles);
}

/* `model` is NULL for a mesh that came from no file. */
static void put_model_keys(writer *self, const scene_mesh *model, ng_vec3 scale) {
    if (scale.x != scale.y || scale.x != scale.z)
        put_vector(self, "scale", scale);
    else if (scale.x != 1)
        put_number(self, "scale", scale.x);
    if (model && model->up == NG_UP_Z) put_word(self, "up", "z");
    if (model && model->skip) put_skipped_names(self, scene_string(self->scene, model->skip));
}

static void put_obstacle(writer *self, const scene_obstacle *obstacle) {
    static const char *const types[] = {"sphere", "box", "capsule", "mesh", "heightmap"};
    const ng_obstacle *shape = &obstacle->shape;
    const scene_mesh *mesh = self->is_for_baking ? NULL : scene_find_mesh(self->scene, shape->mesh);
    uint32_t type = mesh && mesh->is_heightmap ? TYPE_HEIGHTMAP : shape->shape;
    put_word(self, "type", types[type]);
    put_name(self, "name", obstacle->name);
    if (mesh) put_file(self, "file", mesh->file);
    put_vector(self, "position", shape->position);
    if (type == NG_SHAPE_BOX || type == TYPE_HEIGHTMAP) put_vector(self, "size", shape->size);
    if (type == NG_SHAPE_SPHERE || type == NG_SHAPE_CAPSULE) put_number(self, "radius", shape->radius);
    if (type == NG_SHAPE_CAPSULE) put_number(self, "height", shape->height);
    if (type == NG_SHAPE_MESH) put_model_keys(self, mesh, shape->size);
    if (type == NG_SHAPE_MESH && (shape->flags & NG_OBSTACLE_HOLLOW)) put_true(self, "hollow");
    if (!is_same_turn(shape->rotation, (ng_quat){0, 0, 0, 1})) put_rotation(self, shape->rotation);
    if (!is_same_text(ng_scene_layer_name(self->scene, shape->layer), "default"))
        put_name(self, "layer", self->scene->layers[shape->layer]);
    if (shape->flags & NG_OBSTACLE_COST_AREA) put_number(self, "cost", shape->cost);
    if (shape->priority != 0) put_number(self, "priority", shape->priority);
    if (shape->flags & NG_OBSTACLE_DYNAMIC) put_true(self, "dynamic");
    if (shape->mesh && !mesh) put_inline_mesh(self, shape->mesh);
}

static void put_listed_obstacle(writer *self, size_t number) {
    put_obstacle(self, &self->scene->obstacles.items[number]);
}

static void put_paint(writer *self, size_t number) {
    const ng_paint *patch = &self->scene->paint.items[number];
    put_numbers(self, "from", (double[]){patch->from.x, patch->from.z}, 2);
    put_numbers(self, "to", (double[]){patch->to.x, patch->to.z}, 2);
    if (patch->flags & NG_PAINT_BLOCKED) put_true(self, "blocked");
    if (patch->cost != 1 || !patch->flags) put_number(self, "cost", patch->cost);
}

static void put_link(writer *self, const scene_link *named) {
    const ng_link *link = &named->link;
    put_name(self, "name", named->name);
    put_vector(self, "from", link->from);
    put_vector(self, "to", link->to);
    if (!is_same_text(ng_scene_layer_name(self->scene, link->layer), "default"))
        put_name(self, "layer", self->scene->layers[link->layer]);
    if (link->cost != NG_LINK_COST_AUTO) put_number(self, "cost", link->cost);
    if (link->flags & NG_LINK_ONE_WAY) put_true(self, "one_way");
}

static size_t count_listed_links(const ng_scene *scene) {
    size_t count = 0;
    for (size_t n = 0; n < scene->links.count; n++) count += !scene->links.items[n].is_added;
    return count;
}

static void put_listed_link(writer *self, size_t number) {
    (void)number;
    while (self->scene->links.items[self->next_link].is_added) self->next_link++;
    put_link(self, &self->scene->links.items[self->next_link++]);
}

static void put_link_event(writer *self, const scene_event *event) {
    const scene_link *subject = &self->scene->links.items[event->subject];
    if (event->kind == EVENT_REMOVE_LINK) {
        put_name(self, "remove", subject->name);
        return;
    }
    put_key(self, "add_link");
    open_map(self);
    put_link(self, subject);
    text_add_char(&self->out, '}');
}

static void put_costs(writer *self, const double *costs, bool even_if_none) {
    bool has_any = false;
    for (uint32_t layer = 0; layer < self->scene->layer_count; layer++) has_any |= costs[layer] != 0;
    if (!has_any && !even_if_none) return;
    put_key(self, "costs");
    open_map(self);
    for (uint32_t layer = 0; layer < self->scene->layer_count; layer++) {
        if (costs[layer] != 0) put_number(self, ng_scene_layer_name(self->scene, layer), costs[layer]);
    }
    text_add_char(&self->out, '}');
    self->is_first = false;
}

static void put_search_keys(writer *self, const search_keys *keys) {
    for (uint32_t key = 0; key < SEARCH_KEY_AVOID; key++) {
        if (!(keys->given >> key & 1)) continue;
        text value = {.allocator = self->out.allocator};
        bool is_word = ng_search_keys_spell(keys, key, &value);
        put_key(self, ng_search_key_name(key));
        ng_text_format(&self->out, is_word && self->is_json ? "\"%s\"" : "%s", text_string(&value));
        self->out.failed = self->out.failed || value.failed;
        ng_text_free(&value);
    }
    if (keys->given >> SEARCH_KEY_AVOID & 1) put_layers(self, "avoid", keys->values.avoid);
    if (keys->given >> SEARCH_KEY_COSTS & 1) put_costs(self, keys->values.costs, true);
}

static void put_agent(writer *self, size_t number) {
    const ng_agent *body = &self->scene->agents.items[number].body;
    ng_agent usual;
    ng_agent_init(&usual, sizeof usual);
    put_name(self, "name", self->scene->agents.items[number].name);
    put_number(self, "radius", body->radius);
    if (body->height != usual.height) put_number(self, "height", body->height);
    usual.height = body->height;
    uint32_t ground = self->scene->world.ground;
    if (ng_agent_step(body, ground) != ng_agent_step(&usual, ground)) put_number(self, "step", body->step);
    if (body->margin != usual.margin) put_number(self, "margin", body->margin);
    if (body->max_slope != usual.max_slope) put_number(self, "max_slope", body->max_slope);
    if (body->slope_cost != usual.slope_cost) put_number(self, "slope_cost", body->slope_cost);
    if (body->flags & NG_AGENT_OWN_LAYERS) put_layers(self, "unwalkable", body->unwalkable);
    if (body->drop != usual.drop) put_number(self, "drop", body->drop);
    if (body->links != usual.links) put_layers(self, "links", body->links);
    put_costs(self, body->costs, false);
}

static void put_end(writer *self, const char *key, ng_vec3 point, bool is_on_lowest) {
    if (is_on_lowest)
        put_numbers(self, key, (double[]){point.x, point.z}, 2);
    else
        put_vector(self, key, point);
}

static void put_path(writer *self, size_t number) {
    const scene_path *path = &self->scene->paths.items[number];
    put_word(self, "name", scene_string(self->scene, path->name));
    put_end(self, "start", path->ends.start, path->ends.flags & NG_SCENE_PATH_START_ON_LOWEST);
    if (path->ends.flags & NG_SCENE_PATH_FOLLOWS)
        put_word(self, "follow", ng_scene_path_name(self->scene, path->ends.followed));
    else
        put_end(self, "goal", path->ends.goal, path->ends.flags & NG_SCENE_PATH_GOAL_ON_LOWEST);
    if (path->ends.agent != NG_NO_AGENT) put_name(self, "agent", self->scene->agents.items[path->ends.agent].name);
    if (path->ends.speed != 1) put_number(self, "speed", path->ends.speed);
    if (isfinite(path->ends.acceleration)) put_number(self, "acceleration", path->ends.acceleration);
    if (isfinite(path->ends.turn_rate)) put_number(self, "turn_rate", path->ends.turn_rate);
    if (path->ends.flags & NG_SCENE_PATH_SLOWED_BY_COST) put_true(self, "slowed_by_cost");
    if (path->ends.count != 1) put_number(self, "count", path->ends.count);
    if (path->ends.flags & NG_SCENE_PATH_KEEPS_FORMATION) put_true(self, "formation");
    put_member(self, &path->ends);
    if (path->ends.flags & NG_SCENE_PATH_GOAL_HEADING) put_number(self, "goal_heading", path->ends.goal_heading);
    if (path->keys) put_search_keys(self, &self->scene->path_keys.items[path->keys - 1]);
}

static void put_event(writer *self, size_t number) {
    const scene_event *event = &self->scene->events.items[number];
    put_number(self, "at", event->at);
    if (is_about_link(event)) {
        put_link_event(self, event);
        return;
    }
    const scene_obstacle *subject = scene_obstacle_at(self->scene, event->subject);
    if (event->kind == EVENT_ADD) {
        put_key(self, "add");
        open_map(self);
        put_obstacle(self, subject);
        text_add_char(&self->out, '}');
        return;
    }
    put_name(self, event->kind == EVENT_MOVE ? "move" : "remove", subject->name);
    if (event->has_position) put_vector(self, "position", event->position);
    if (event->has_rotation) put_rotation(self, event->rotation);
    if (event->over > 0) put_number(self, "over", event->over);
}

static void open_section(writer *self, const char *name, bool is_map) {
    if (self->is_json)
        ng_text_format(&self->out, ",\n  \"%s\": %s", name, is_map ? "{" : "[");
    else
        ng_text_format(&self->out, "\n%s:", name);
    self->is_first = true;
    self->is_block = is_map;
}

static void close_section(writer *self) {
    if (self->is_json) text_add(&self->out, self->is_block ? "\n  }" : "\n  ]");
}

static ng_status put_list(writer *self, const char *name, size_t count, void (*put_item)(writer *, size_t),
                          ng_error *error) {
    if (count == 0) return NG_OK;
    open_section(self, name, false);
    for (size_t n = 0; n < count; n++) {
        if (self->is_json && n > 0) text_add_char(&self->out, ',');
        text_add(&self->out, self->is_json ? "\n    " : "\n  - ");
        open_map(self);
        put_item(self, n);
        text_add_char(&self->out, '}');
        if (self->output) NG_TRY(ng_text_drain(&self->out, self->output, error));
    }
    close_section(self);
    return NG_OK;
}

static void put_map(writer *self) {
    put_file(self, "map", self->scene->map.file);
    for (mask_kind kind = 0; kind < MASK_COUNT; kind++) {
        if (self->scene->map.masks[kind].file) put_file(self, mask_key(kind), self->scene->map.masks[kind].file);
    }
    if (self->scene->map.unknown_is_walkable) put_word(self, "unknown", "walkable");
    if (self->scene->map.has_threshold) put_number(self, "threshold", self->scene->map.threshold);
}

/* Such a world is left to follow its ground, which may be a model that is still being worked on. */
static bool is_fitted_to_ground(const ng_scene *scene) {
    const ng_world_desc *world = &scene->world;
    ground_bounds ground;
    if (!world->ground || scene->map.tiles.count > 0 || !ng_scene_ground_bounds(scene, 0, &ground)) return false;
    return world->origin.x == ground.low.x && world->origin.y == ground.low.y && world->origin.z == ground.low.z &&
           world->size_x == ng_whole_cells_over(ground.high.x - ground.low.x, scene_cell_size(scene)) &&
           world->size_z == ng_whole_cells_over(ground.high.z - ground.low.z, scene_cell_size(scene));
}

static bool is_sized_by_map(const ng_scene *scene) {
    return scene->map.tiles.count > 0 && scene->world.size_x == scene->map.width * scene_cell_size(scene) &&
           scene->world.size_z == scene->map.depth * scene_cell_size(scene);
}

static void put_world(writer *self) {
    const ng_scene *scene = self->scene;
    const ng_world_desc *world = &scene->world;
    bool has_map = scene->map.tiles.count > 0, is_walled = world->flags & NG_WORLD_EDGE_WALL;
    bool is_fitted = !self->is_for_baking && is_fitted_to_ground(scene);
    open_section(self, "world", true);
    if (has_map && !self->is_for_baking) put_map(self);
    if (self->is_for_baking || !(is_fitted || is_sized_by_map(scene)))
        put_numbers(self, "size", (double[]){world->size_x, world->size_z}, 2);
    put_number(self, "node_radius", world->node_radius);
    if (has_map || world->cell_size != NG_CELL_SIZE_AUTO) put_number(self, "cell_size", scene_cell_size(scene));
    if (!is_fitted) put_vector(self, "origin", world->origin);
    if (world->ground == NG_ALL_LAYERS)
        put_word(self, "ground", "all");
    else if (world->ground)
        put_layers(self, "ground", world->ground);
    if (world->unwalkable != NG_ALL_LAYERS) put_layers(self, "unwalkable", world->unwalkable);
    if (has_map || scene->is_right_handed) put_word(self, "handedness", scene->is_right_handed ? "right" : "left");
    if (has_map || is_walled) put_word(self, "edge", is_walled ? "wall" : "open");
    if (scene_is_sparse(scene)) put_true(self, "sparse");
    close_section(self);
}

static ng_status put_scene(writer *self, ng_error *error) {
    const ng_scene *scene = self->scene;
    text_add(&self->out, self->is_json ? "{\n  \"version\": 1" : "version: 1");
    if (scene->is_crowd) text_add(&self->out, self->is_json ? ",\n  \"crowd\": true" : "\ncrowd: true");
    put_world(self);
    NG_TRY(put_list(self, "obstacles", self->is_for_baking ? 0 : scene->obstacles.count, put_listed_obstacle, error));
    NG_TRY(put_list(self, "paint", scene->paint.count, put_paint, error));
    NG_TRY(put_list(self, "links", count_listed_links(scene), put_listed_link, error));
    NG_TRY(put_list(self, "agents", scene->agents.count, put_agent, error));
    if (scene->search.given) {
        open_section(self, "search", true);
        put_search_keys(self, &scene->search);
        close_section(self);
    }
    NG_TRY(put_list(self, "paths", scene->paths.count, put_path, error));
    NG_TRY(put_list(self, "events", scene->events.count, put_event, error));
    text_add(&self->out, self->is_json ? "\n}\n" : "\n");
    if (self->output) return ng_text_flush(&self->out, self->output, error);
    return self->out.failed ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

static ng_status check_meshes_can_be_written(const ng_scene *scene, ng_error *error) {
    for (uint32_t n = 0; n < scene_obstacle_total(scene); n++) {
        const ng_mesh *mesh = scene_obstacle_at(scene, n)->shape.mesh;
        if (!mesh || *ng_scene_obstacle_file(scene, n)) continue;
        ng_mesh_info info;
        ng_mesh_get_info(mesh, &info, sizeof info);
        if (scene_find_mesh(scene, mesh) || (info.flags & NG_MESH_HEIGHTMAP))
            return NG_FAIL(error, NG_ERROR_STATE,
                           "the mesh of obstacle %u did not come from a file, so a scene file cannot name it", n + 1);
        if (info.triangle_count > MOST_INLINE_TRIANGLES)
            return NG_FAIL(error, NG_ERROR_LIMIT,
                           "the mesh of obstacle %u has no file of its own, and more than the limit of %d triangles "
                           "that a scene file can spell out",
                           n + 1, MOST_INLINE_TRIANGLES);
    }
    return NG_OK;
}

/* A mask with no name in it would load as a flat world. */
static ng_status check_ground_is_named(const ng_scene *scene, ng_error *error) {
    uint32_t ground = scene->world.ground;
    uint32_t named = (uint32_t)((UINT64_C(1) << scene->layer_count) - 1);
    if (!ground || ground == NG_ALL_LAYERS || (ground & named)) return NG_OK;
    return NG_FAIL(error, NG_ERROR_STATE,
                   "world.ground has none of the scene's layers, so a scene file cannot name it");
}

static ng_status check_followed_are_named(const ng_scene *scene, ng_error *error) {
    for (uint32_t n = 0; n < scene->paths.count; n++) {
        const ng_scene_path *ends = &scene->paths.items[n].ends;
        uint32_t found;
        if (ends->flags & NG_SCENE_PATH_FOLLOWS)
            NG_TRY(ng_scene_find_followed(scene, ng_scene_path_name(scene, ends->followed), &found, error));
    }
    return NG_OK;
}

/* What is saved must load again. */
static ng_status check_can_be_read(const ng_scene *scene, ng_error *error) {
    NG_TRY(check_ground_is_named(scene, error));
    NG_TRY(check_followed_are_named(scene, error));
    return ng_options_check(&scene->search.values, NULL, error);
}

ng_status ng_spell_scene_for_baking(const ng_scene *scene, text *into, ng_error *error) {
    NG_TRY(check_can_be_read(scene, error));
    writer self = {.scene = scene, .out = *into, .is_for_baking = true};
    ng_status status = put_scene(&self, error);
    ng_table_free(&self.spelt_meshes, &scene->allocator);
    *into = self.out;
    return status;
}

ng_status ng_scene_write(const ng_scene *scene, ng_output *output, ng_error *error) {
    NG_REQUIRE(scene, error);
    NG_REQUIRE(output, error);
    const char *file = ng_output_file(output);
    if (scene->map.tiles.count > 0 && !scene->map.file)
        return NG_FAIL(error, NG_ERROR_STATE,
                       "the scene's map did not come from a file, so a scene file cannot name it");
    NG_TRY(check_meshes_can_be_written(scene, error));
    NG_TRY(check_can_be_read(scene, error));
    NG_TRY(ng_scene_check_output(scene, output, error));
    writer self = {.scene = scene,
                   .output = output,
                   .out = {.allocator = &scene->allocator},
                   .is_json = file && has_ending(file, ".json")};
    ng_status status = put_scene(&self, error);
    ng_table_free(&self.spelt_meshes, &scene->allocator);
    ng_text_free(&self.out);
    return status;
}
