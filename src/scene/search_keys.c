/* The one table of search keys. Scene files, flags, help and errors all come from it. */
#include "scene/io/yaml/values.h"
#include "scene/scene.h"

typedef enum key_type { KEY_CHOICE, KEY_SWITCH, KEY_NUMBER, KEY_COUNT, KEY_LAYERS, KEY_COSTS } key_type;

typedef struct search_key {
    const char *name, *values, *help;
    key_type type;
    size_t place; /* Its offset in ng_options; for a switch, its flag. */
} search_key;

static const search_key keys[SEARCH_KEY_COUNT] = {
    {"algorithm", "auto|astar|dijkstra|greedy|jps|dstar|navmesh",
     "auto is exact; navmesh, for an agent, is the fastest", KEY_CHOICE, offsetof(ng_options, algorithm)},
    {"heuristic", "octile|euclidean|manhattan", "the estimate of the way left", KEY_CHOICE,
     offsetof(ng_options, heuristic)},
    {"weight", "W", "on the heuristic, 1 to 100; above 1, paths may be longer", KEY_NUMBER,
     offsetof(ng_options, weight)},
    {"diagonals", "strict|loose|always|none", "a diagonal needs both, one or none of its side cells", KEY_CHOICE,
     offsetof(ng_options, diagonals)},
    {"classic", "", "node for node as the widely taught Unity script", KEY_SWITCH, NG_OPTION_CLASSIC},
    {"smooth", "none|corners|line|curve", "every cell, the turns, pulled taut, or rounded", KEY_CHOICE,
     offsetof(ng_options, smooth)},
    {"spacing", "D", "spread points evenly, at most D apart, keeping corners", KEY_NUMBER,
     offsetof(ng_options, spacing)},
    {"snap", "D", "move a blocked or outside end up to D to a walkable cell", KEY_NUMBER, offsetof(ng_options, snap)},
    {"partial", "", "go as near as possible to a goal that cannot be reached", KEY_SWITCH, NG_OPTION_PARTIAL},
    {"max_expansions", "N", "give up after expanding N nodes", KEY_COUNT, offsetof(ng_options, max_expansions)},
    {"within", "D", "stop at the cheapest cell within D of the goal", KEY_NUMBER, offsetof(ng_options, within)},
    {"drape", "", "=false: with navmesh, give only the turns of a line on ground", KEY_SWITCH, NG_OPTION_NO_DRAPE},
    [SEARCH_KEY_AVOID] = {"avoid", "A,B", "layers whose cost areas are not entered", KEY_LAYERS,
                          offsetof(ng_options, avoid)},
    [SEARCH_KEY_COSTS] = {"costs", "A=C,B=C", "factors for layers' cost areas, in place of the agent's", KEY_COSTS,
                          offsetof(ng_options, costs)},
};

const char *ng_search_key_name(uint32_t number) {
    return number < SEARCH_KEY_COUNT ? keys[number].name : NULL;
}

const char *ng_search_key_values(uint32_t number) {
    return number < SEARCH_KEY_COUNT ? keys[number].values : NULL;
}

const char *ng_search_key_help(uint32_t number) {
    return number < SEARCH_KEY_COUNT ? keys[number].help : NULL;
}

/* The one switch that is on by default has a flag that turns it off. */
static bool is_inverted(const search_key *key) {
    return key->place == NG_OPTION_NO_DRAPE;
}

/* Every value but `costs` travels as a double, with infinity for no limit. */
static double get(const ng_options *options, const search_key *key) {
    if (key->type == KEY_SWITCH) return ((options->flags & key->place) != 0) != is_inverted(key);
    const void *field = (const char *)options + key->place;
    if (key->type == KEY_COUNT)
        return *(const uint64_t *)field == NG_UNLIMITED ? INFINITY : (double)*(const uint64_t *)field;
    return key->type == KEY_NUMBER ? *(const double *)field : *(const uint32_t *)field;
}

static void put(ng_options *options, const search_key *key, double value) {
    void *field = (char *)options + key->place;
    if (key->type == KEY_SWITCH)
        options->flags = (value != 0) != is_inverted(key) ? options->flags | (uint32_t)key->place
                                                          : options->flags & ~(uint32_t)key->place;
    if (key->type == KEY_COUNT) *(uint64_t *)field = value < 0x1p63 ? (uint64_t)value : NG_UNLIMITED;
    if (key->type == KEY_CHOICE || key->type == KEY_LAYERS) *(uint32_t *)field = (uint32_t)value;
    if (key->type == KEY_NUMBER) *(double *)field = value;
}

static ng_status parse(const search_key *key, const char *string, double *value, ng_error *error) {
    uint32_t choice = 0;
    bool is_on = false;
    if (key->type == KEY_CHOICE) NG_TRY(ng_parse_choice(key->name, string, key->values, &choice, error));
    if (key->type == KEY_SWITCH) NG_TRY(ng_parse_switch(key->name, string, &is_on, error));
    *value = INFINITY;
    if (key->type == KEY_SWITCH) *value = is_on;
    if (key->type == KEY_CHOICE) *value = choice;
    if (key->type == KEY_CHOICE || key->type == KEY_SWITCH || is_same_text(string, "unlimited")) return NG_OK;
    NG_TRY(ng_parse_named_number(key->name, string, value, error));
    if (key->type == KEY_NUMBER || (*value >= 0 && *value == floor(*value))) return NG_OK;
    return NG_REFUSE(error, "%s must be a whole number that is not negative, not %.60s", key->name, string);
}

/* One word of "A,B" or of "A=C,B=C". A layer that the scene lacks is a slip, which would let a path through a door. */
static ng_status parse_layer(const ng_scene *scene, const search_key *key, char *word, ng_options *into,
                             ng_error *error) {
    char *equals = key->type == KEY_COSTS ? strrchr(word, '=') : NULL;
    if (key->type == KEY_COSTS && !equals)
        return NG_REFUSE(error, "costs must be layers with their factors, such as road=0.5, not '%.60s'", word);
    if (equals) *equals = 0;
    uint32_t layer = ng_scene_layer_number(scene, word);
    if (layer == scene->layer_count)
        return NG_REFUSE(error, "%s names '%.60s', which is no layer of the scene", key->name, word);
    into->avoid |= 1u << layer;
    if (!equals) return NG_OK;
    NG_TRY(ng_parse_named_number("costs", equals + 1, &into->costs[layer], error));
    return ng_check_range(into->costs[layer], NG_MIN_COST, NG_MAX_COST, "costs", error);
}

static ng_status parse_layers(const ng_scene *scene, const search_key *key, const char *string, ng_options *into,
                              ng_error *error) {
    ng_status status = NG_OK;
    for (size_t length; status == NG_OK && *string; string += length + (string[length] == ',')) {
        text word = {.allocator = &scene->allocator};
        length = strcspn(string, ",");
        ng_text_add_bytes(&word, string, length);
        if (length > 0)
            status = word.failed ? NG_OUT_OF_MEMORY(error) : parse_layer(scene, key, word.items, into, error);
        ng_text_free(&word);
    }
    return status;
}

ng_status ng_search_keys_set(search_keys *self, const ng_scene *scene, uint32_t key, const char *value,
                             ng_error *error) {
    if (keys[key].type >= KEY_LAYERS) {
        search_keys parsed = {.given = 1u << key};
        NG_TRY(parse_layers(scene, &keys[key], value, &parsed.values, error));
        ng_search_keys_overlay(self, &parsed);
        return NG_OK;
    }
    double number;
    NG_TRY(parse(&keys[key], value, &number, error));
    /* Checked alone, since a later key may still undo a conflict. */
    ng_options alone;
    ng_options_init(&alone, sizeof alone);
    put(&alone, &keys[key], number);
    NG_TRY(ng_options_check(&alone, NULL, error));
    put(&self->values, &keys[key], number);
    self->given |= 1u << key;
    return NG_OK;
}

void ng_search_keys_overlay(search_keys *self, const search_keys *from) {
    for (uint32_t key = 0; key < SEARCH_KEY_COSTS; key++) {
        if (from->given >> key & 1) put(&self->values, &keys[key], get(&from->values, &keys[key]));
    }
    if (from->given >> SEARCH_KEY_COSTS & 1) memcpy(self->values.costs, from->values.costs, sizeof from->values.costs);
    self->given |= from->given;
}

search_keys ng_search_keys_between(const ng_options *base, const ng_options *wanted) {
    search_keys made = {*wanted, 0};
    for (uint32_t key = 0; key < SEARCH_KEY_COSTS; key++)
        made.given |= (uint32_t)(get(base, &keys[key]) != get(wanted, &keys[key])) << key;
    for (int layer = 0; layer < NG_MAX_LAYERS; layer++)
        made.given |= (uint32_t)(base->costs[layer] != wanted->costs[layer]) << SEARCH_KEY_COSTS;
    return made;
}

bool ng_search_keys_spell(const search_keys *self, uint32_t key, text *into) {
    double value = get(&self->values, &keys[key]);
    size_t length;
    if (keys[key].type == KEY_CHOICE) {
        const char *choice = ng_choice_name(keys[key].values, (uint32_t)value, &length);
        ng_text_add_bytes(into, choice, length);
    } else if (isinf(value)) {
        text_add(into, "unlimited");
    } else if (keys[key].type == KEY_SWITCH) {
        text_add(into, value != 0 ? "true" : "false");
    } else {
        ng_text_add_exact(into, value);
    }
    return keys[key].type == KEY_CHOICE || isinf(value);
}
