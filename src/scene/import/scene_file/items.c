#include "scene/import/scene_file/items.h"

#include "scene/import/scene_file/obstacle.h"

#include <stdio.h>

ng_status ng_read_obstacle(void *reader, const node *item) {
    scene_reader *self = reader;
    scene_obstacle made;
    NG_TRY(ng_read_shape(self, item, &made));
    if (!NG_APPEND(&self->scene->allocator, self->scene->obstacles, made)) return NG_OUT_OF_MEMORY(self->error);
    ng_mesh_retain(made.shape.mesh);
    return NG_OK;
}

enum { AGENT_NAME, AGENT_RADIUS, AGENT_HEIGHT, STEP, UNWALKABLE, MARGIN, MAX_SLOPE, SLOPE_COST, DROP, LINKS, COSTS };
static const char *const agent_keys[] = {"name",      "radius",     "height", "step",  "unwalkable", "margin",
                                         "max_slope", "slope_cost", "drop",   "links", "costs"};
/* Agents are found by name one after the other, and each in use is a whole grid. */
enum { MOST_AGENTS = 1024 };

static ng_status read_costs(scene_reader *self, const node *map, double *costs) {
    const source *from = &self->load->from;
    if (!map) return NG_OK;
    if (map->kind != NODE_MAP)
        return SOURCE_FAIL(from, map->at, "costs must be layer names with their factors, such as {forest: 1}");
    for (const node *name = node_next(map, NULL); name; name = node_next(map, name + name->size)) {
        const node *value = name + name->size;
        uint32_t layer;
        NG_TRY(ng_read_layer_name(self, name, &layer));
        const char *spelt = ng_scene_layer_name(self->scene, layer);
        if (costs[layer] != 0) return SOURCE_FAIL(from, name->at, "the key '%.60s' is repeated", spelt);
        NG_TRY(ng_source_blame(
            from, value->at, ng_parse_named_number(spelt, node_text(&self->yaml, value), &costs[layer], self->error)));
        NG_TRY(ng_source_blame(from, value->at,
                               ng_check_range(costs[layer], NG_MIN_COST, NG_MAX_COST, spelt, self->error)));
    }
    return NG_OK;
}

ng_status ng_read_agent(void *reader, const node *item) {
    scene_reader *self = reader;
    if (self->scene->agents.count == MOST_AGENTS)
        return SOURCE_LIMIT(&self->load->from, item->at, "the limit is %d agents", MOST_AGENTS);
    fields from;
    ng_agent agent;
    const char *name = NULL;
    ng_agent_init(&agent, sizeof agent);
    NG_TRY(ng_fields_read(&from, &self->yaml, item, "an agent", agent_keys, NG_COUNT(agent_keys)));
    NG_TRY(ng_fields_require(&from, AGENT_NAME));
    NG_TRY(ng_fields_require(&from, AGENT_RADIUS));
    NG_TRY(ng_field_string(&from, AGENT_NAME, &name));
    NG_TRY(ng_field_number(&from, AGENT_RADIUS, &agent.radius));
    NG_TRY(ng_field_number(&from, AGENT_HEIGHT, &agent.height));
    NG_TRY(ng_field_number(&from, STEP, &agent.step));
    NG_TRY(ng_field_number(&from, MAX_SLOPE, &agent.max_slope));
    NG_TRY(ng_field_number(&from, SLOPE_COST, &agent.slope_cost));
    NG_TRY(ng_field_number(&from, MARGIN, &agent.margin));
    NG_TRY(ng_read_layer_mask(self, &from, UNWALKABLE, LAYER_LIST_SHAPE, &agent.unwalkable));
    NG_TRY(ng_field_number(&from, DROP, &agent.drop));
    bool takes_all = from.values[LINKS] && is_same_text(node_text(&self->yaml, from.values[LINKS]), "all");
    if (!takes_all)
        NG_TRY(
            ng_read_layer_mask(self, &from, LINKS, "all, or a list of layer names, such as [ladders]", &agent.links));
    NG_TRY(read_costs(self, from.values[COSTS], agent.costs));
    agent.flags = from.values[UNWALKABLE] ? NG_AGENT_OWN_LAYERS : 0;
    return ng_fields_blame(&from, ng_scene_add_agent(self->scene, name, &agent, NULL, self->error));
}

/* A path's own keys follow the search keys. */
enum {
    START = SEARCH_KEY_COUNT,
    GOAL,
    PATH_NAME,
    AGENT,
    SPEED,
    GOAL_HEADING,
    FOLLOW,
    ACCELERATION,
    TURN_RATE,
    SLOWED,
    COUNT,
    FORMATION,
    BODY_WEIGHT,
    PINNED,
    HOLDS_GROUND,
    HEADWAY,
    TEAM,
    IGNORED_TEAMS,
    PATH_KEY_COUNT
};

_Static_assert((int)PATH_KEY_COUNT <= (int)MOST_KEYS, "a map's fields have room for every key");

static void list_path_keys(const char *keys[PATH_KEY_COUNT]) {
    static const char *const own[] = {"start",        "goal",      "name",         "agent",     "speed",
                                      "goal_heading", "follow",    "acceleration", "turn_rate", "slowed_by_cost",
                                      "count",        "formation", "body_weight",  "pinned",    "holds_ground",
                                      "headway",      "team",      "ignored_teams"};
    for (uint32_t key = 0; key < PATH_KEY_COUNT; key++)
        keys[key] = key < START ? ng_search_key_name(key) : own[key - START];
}

static ng_status read_search_keys(scene_reader *self, const fields *from, search_keys *keys) {
    NG_TRY(ng_read_layer_mask(self, from, SEARCH_KEY_AVOID, "a list of layer names, such as [doors]",
                              &keys->values.avoid));
    NG_TRY(read_costs(self, from->values[SEARCH_KEY_COSTS], keys->values.costs));
    for (int key = SEARCH_KEY_AVOID; key < SEARCH_KEY_COUNT; key++)
        keys->given |= (uint32_t)(from->values[key] != NULL) << key;
    for (int key = 0; key < SEARCH_KEY_AVOID; key++) {
        const char *value = NULL;
        NG_TRY(ng_field_string(from, key, &value));
        if (value)
            NG_TRY(ng_fields_blame(from, ng_search_keys_set(keys, self->scene, (uint32_t)key, value, self->error)));
    }
    return keys->given ? ng_fields_blame(from, ng_options_check(&keys->values, NULL, self->error)) : NG_OK;
}

ng_status ng_read_search(scene_reader *self, const node *map) {
    const char *keys[PATH_KEY_COUNT];
    fields from;
    list_path_keys(keys);
    NG_TRY(ng_fields_read(&from, &self->yaml, map, "search", keys, SEARCH_KEY_COUNT));
    return read_search_keys(self, &from, &self->scene->search);
}

static ng_status read_limits(const fields *from, ng_scene_path *ends) {
    bool is_slowed = false;
    NG_TRY(ng_field_number(from, ACCELERATION, &ends->acceleration));
    NG_TRY(ng_field_number(from, TURN_RATE, &ends->turn_rate));
    if (ends->acceleration == 0) return ng_refuse_key(from, ACCELERATION, "must be above 0; leave it out for no limit");
    if (ends->turn_rate == 0) return ng_refuse_key(from, TURN_RATE, "must be above 0; leave it out for no limit");
    NG_TRY(ng_field_switch(from, SLOWED, &is_slowed));
    if (is_slowed) ends->flags |= NG_SCENE_PATH_SLOWED_BY_COST;
    return NG_OK;
}

static ng_status read_group(const fields *from, ng_scene_path *ends) {
    double count = 1;
    bool keeps_formation = false;
    NG_TRY(ng_field_number(from, COUNT, &count));
    if (count != floor(count) || count < 1 || count > NG_MAX_MEMBERS)
        return ng_refuse_key(from, COUNT, "must be a whole number from 1 to 1000000");
    ends->count = (uint32_t)count;
    NG_TRY(ng_field_number(from, BODY_WEIGHT, &ends->body_weight));
    if (ends->body_weight == 0) return ng_refuse_key(from, BODY_WEIGHT, "must be above 0");
    NG_TRY(ng_field_switch(from, FORMATION, &keeps_formation));
    if (keeps_formation) ends->flags |= NG_SCENE_PATH_KEEPS_FORMATION;
    return NG_OK;
}

static bool is_team(double number) {
    return number == floor(number) && number >= 0 && number < NG_MAX_TEAMS;
}

static ng_status read_teams(const fields *from, ng_scene_path *ends) {
    double team = 0;
    NG_TRY(ng_field_number(from, TEAM, &team));
    if (!is_team(team)) return ng_refuse_key(from, TEAM, "must be a whole number from 0 to 31");
    ends->team = (uint32_t)team;
    if (!from->values[IGNORED_TEAMS]) return NG_OK;
    double ignored[NG_MAX_TEAMS];
    size_t count;
    NG_TRY(ng_field_numbers(from, IGNORED_TEAMS, "a list of teams, such as [0, 2]", 0, NG_MAX_TEAMS, ignored, &count));
    for (size_t n = 0; n < count; n++) {
        if (!is_team(ignored[n])) return ng_refuse_key(from, IGNORED_TEAMS, "must be whole numbers from 0 to 31");
        ends->ignored_teams |= 1u << (uint32_t)ignored[n];
    }
    return NG_OK;
}

static ng_status read_member(const fields *from, ng_scene_path *ends) {
    bool is_pinned = false;
    bool holds_ground = false;
    NG_TRY(ng_field_switch(from, PINNED, &is_pinned));
    NG_TRY(ng_field_switch(from, HOLDS_GROUND, &holds_ground));
    if (is_pinned) ends->flags |= NG_SCENE_PATH_PINNED;
    if (holds_ground) ends->flags |= NG_SCENE_PATH_HOLDS_GROUND;
    NG_TRY(ng_field_number(from, HEADWAY, &ends->headway));
    return read_teams(from, ends);
}

ng_status ng_read_path(void *reader, const node *item) {
    scene_reader *self = reader;
    ng_scene *scene = self->scene;
    const char *keys[PATH_KEY_COUNT], *name = NULL, *agent = NULL, *followed = NULL;
    fields from;
    ng_scene_path ends;
    search_keys own = {.given = 0};
    list_path_keys(keys);
    ng_scene_path_init(&ends, sizeof ends);
    ng_options_init(&own.values, sizeof own.values);
    NG_TRY(ng_fields_read(&from, &self->yaml, item, "a path", keys, PATH_KEY_COUNT));
    NG_TRY(ng_read_point(&from, START, &ends.start));
    NG_TRY(ng_field_string(&from, FOLLOW, &followed));
    NG_TRY(followed ? ng_refuse_key(&from, GOAL, "cannot be used with follow")
                    : ng_read_point(&from, GOAL, &ends.goal));
    NG_TRY(ng_field_string(&from, PATH_NAME, &name));
    NG_TRY(ng_field_string(&from, AGENT, &agent));
    NG_TRY(ng_field_number(&from, SPEED, &ends.speed));
    NG_TRY(ng_field_number(&from, GOAL_HEADING, &ends.goal_heading));
    ends.flags = from.values[GOAL_HEADING] ? NG_SCENE_PATH_GOAL_HEADING : 0;
    if (from.values[START]->children == 2) ends.flags |= NG_SCENE_PATH_START_ON_LOWEST;
    NG_TRY(read_limits(&from, &ends));
    NG_TRY(read_group(&from, &ends));
    NG_TRY(read_member(&from, &ends));
    if (!followed && from.values[GOAL]->children == 2) ends.flags |= NG_SCENE_PATH_GOAL_ON_LOWEST;
    NG_TRY(read_search_keys(self, &from, &own));
    NG_TRY(ng_fields_blame(&from, ng_scene_add_path(scene, name, &ends, self->error)));
    path_note note = {0, 0, item->at, agent ? from.values[AGENT]->at : WHOLE_FILE,
                      followed ? from.values[FOLLOW]->at : WHOLE_FILE};
    NG_TRY(ng_scene_keep_string(scene, followed, &note.followed, self->error));
    NG_TRY(ng_scene_keep_string(scene, agent, &note.agent, self->error));
    if (!NG_APPEND(&scene->allocator, self->notes, note) ||
        (own.given && !NG_APPEND(&scene->allocator, scene->path_keys, own)))
        return NG_OUT_OF_MEMORY(self->error);
    if (own.given) scene->paths.items[scene->paths.count - 1].keys = (uint32_t)scene->path_keys.count;
    return NG_OK;
}

/* The first four are in the order of event_kind. */
enum { ADD, MOVE, REMOVE, ADD_LINK, AT, TO_POSITION, TO_ROTATION, OVER };
static const char *const event_keys[] = {"add", "move", "remove", "add_link", "at", "position", "rotation", "over"};

static ng_status read_move(scene_reader *self, const fields *from, scene_event *event) {
    if (event->kind != EVENT_MOVE) {
        for (int key = TO_POSITION; key <= OVER; key++) NG_TRY(ng_refuse_key(from, key, "goes with move"));
        return NG_OK;
    }
    event->has_position = from->values[TO_POSITION] != NULL;
    event->has_rotation = from->values[TO_ROTATION] != NULL;
    if (!event->has_rotation) NG_TRY(ng_fields_require(from, TO_POSITION));
    ng_obstacle moved;
    ng_obstacle_init(&moved, sizeof moved);
    NG_TRY(ng_field_vector(from, TO_POSITION, &moved.position));
    NG_TRY(ng_read_rotation(self, from, TO_ROTATION, &moved.rotation));
    NG_TRY(ng_fields_blame(from, ng_obstacle_check(&moved, self->error)));
    event->position = moved.position;
    event->rotation = moved.rotation;
    NG_TRY(ng_field_number(from, OVER, &event->over));
    return ng_fields_blame(from, ng_check_range(event->over, 0, NG_MAX_LENGTH / 2, "over", self->error));
}

static ng_status read_subject(scene_reader *self, const fields *from, scene_event *event) {
    ng_scene *scene = self->scene;
    const node *subject = from->values[event->kind];
    event->written_at = subject->at;
    if (event->kind == EVENT_ADD_LINK) {
        event->subject = (uint32_t)scene->links.count;
        NG_TRY(ng_read_link(self, subject));
        scene->links.items[event->subject].is_added = true;
        return NG_OK;
    }
    if (event->kind != EVENT_ADD) {
        const char *name = NULL;
        NG_TRY(ng_field_string(from, (int)event->kind, &name));
        return ng_scene_keep_string(scene, name, &event->subject_name, self->error);
    }
    scene_obstacle made;
    NG_TRY(ng_read_shape(self, subject, &made));
    event->subject = (uint32_t)scene->added.count;
    if (!NG_APPEND(&scene->allocator, scene->added, made)) return NG_OUT_OF_MEMORY(self->error);
    ng_mesh_retain(made.shape.mesh);
    return NG_OK;
}

ng_status ng_read_event(void *reader, const node *item) {
    scene_reader *self = reader;
    fields from;
    NG_TRY(ng_fields_read(&from, &self->yaml, item, "an event", event_keys, NG_COUNT(event_keys)));
    if ((from.values[ADD] != NULL) + (from.values[MOVE] != NULL) + (from.values[REMOVE] != NULL) +
            (from.values[ADD_LINK] != NULL) !=
        1)
        return SOURCE_FAIL(&self->load->from, item->at,
                           "an event needs one, and only one, of add, move, remove and add_link");
    scene_event event = {.kind = EVENT_ADD, .place_in_file = (uint32_t)self->scene->events.count};
    if (from.values[MOVE]) event.kind = EVENT_MOVE;
    if (from.values[REMOVE]) event.kind = EVENT_REMOVE;
    if (from.values[ADD_LINK]) event.kind = EVENT_ADD_LINK;
    NG_TRY(ng_fields_require(&from, AT));
    NG_TRY(ng_field_number(&from, AT, &event.at));
    NG_TRY(ng_fields_blame(&from, ng_check_range(event.at, 0, NG_MAX_LENGTH / 2, "at", self->error)));
    NG_TRY(read_move(self, &from, &event));
    NG_TRY(read_subject(self, &from, &event));
    return NG_APPEND(&self->scene->allocator, self->scene->events, event) ? NG_OK : NG_OUT_OF_MEMORY(self->error);
}

enum { FROM, TO, NAME, LAYER, COST, ONE_WAY };
static const char *const link_keys[] = {"from", "to", "name", "layer", "cost", "one_way"};

static ng_status read_values(scene_reader *self, const fields *from, ng_link *link) {
    const char *layer = "default";
    bool is_one_way = false;
    NG_TRY(ng_read_point(from, FROM, &link->from));
    NG_TRY(ng_read_point(from, TO, &link->to));
    NG_TRY(ng_field_string(from, LAYER, &layer));
    NG_TRY(ng_field_number(from, COST, &link->cost));
    NG_TRY(ng_field_switch(from, ONE_WAY, &is_one_way));
    if (from->values[COST])
        NG_TRY(ng_fields_blame(from, ng_check_range(link->cost, 0, NG_MAX_LENGTH, "cost", self->error)));
    link->flags = is_one_way ? NG_LINK_ONE_WAY : 0;
    return ng_fields_blame(from, ng_scene_add_layer(self->scene, layer, &link->layer, self->error));
}

ng_status ng_read_link(void *reader, const node *item) {
    scene_reader *self = reader;
    fields from;
    ng_link link;
    ng_link_init(&link, sizeof link);
    NG_TRY(ng_fields_read(&from, &self->yaml, item, "a link", link_keys, NG_COUNT(link_keys)));
    NG_TRY(read_values(self, &from, &link));
    self->layers_in_use |= 1u << link.layer;
    /* An empty name would read as a drop in the exports. */
    char numbered[32];
    snprintf(numbered, sizeof numbered, "link%u", (unsigned)self->scene->links.count + 1);
    const char *name = "";
    NG_TRY(ng_field_string(&from, NAME, &name));
    NG_TRY(ng_fields_blame(
        &from, ng_scene_append_link(self->scene, *name ? name : numbered, &link, NG_MAX_LENGTH, self->error)));
    link_note note = {item->at, {from.values[FROM]->children == 2, from.values[TO]->children == 2}};
    return NG_APPEND(&self->scene->allocator, self->link_notes, note) ? NG_OK : NG_OUT_OF_MEMORY(self->error);
}

ng_status ng_settle_links(scene_reader *self) {
    const source *from = &self->load->from;
    const ng_scene *scene = self->scene;
    for (size_t n = 0; n < self->link_notes.count; n++) {
        link_note note = self->link_notes.items[n];
        ng_link *link = &scene->links.items[n].link;
        for (int end = FROM; end <= TO; end++) {
            ng_vec3 *point = end == FROM ? &link->from : &link->to;
            if (note.lacks_heights[end] && scene->world.ground)
                return SOURCE_FAIL(from, note.at, "%s needs its height on ground, as [x, y, z]", link_keys[end]);
            if (note.lacks_heights[end]) point->y = scene->world.origin.y;
            NG_TRY(ng_source_blame(from, note.at, ng_scene_check_point(scene, *point, link_keys[end], self->error)));
        }
        NG_TRY(ng_source_blame(from, note.at, ng_link_check(link, scene_cell_size(scene), self->error)));
    }
    return NG_OK;
}
