/* Parsing the command line. */
#include "cli/flags.h"
#include "scene/io/spelling.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void describe_misuse(ng_error *error, const char *format, ...) {
    *error = (ng_error){.status = NG_ERROR_ARGUMENT};
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
}

static ng_status find_flag(command which, const char *name, int *number, ng_error *error) {
    flag_info known[MOST_FLAGS];
    const char *names[MOST_FLAGS];
    size_t count = 0;
    for (*number = 0; *(known[count] = describe_flag(*number)).name; ++*number) {
        bool applies = known[count].commands >> which & 1;
        if (strcmp(name, known[count].name) == 0)
            return applies ? NG_OK
                           : REFUSE(error, "%s does not apply to '%s'; see navgrid %s --help", name,
                                    command_name(which), command_name(which));
        names[count] = known[count].name;
        count += applies;
    }
    const char *nearest = ng_nearest_word(name, names, count);
    if (nearest) return REFUSE(error, "unknown flag %s; did you mean %s?", name, nearest);
    return REFUSE(error, "unknown flag %s; see navgrid %s --help", name, command_name(which));
}

/* Moves `at` past the flag's value, if that is the next word. */
static ng_status take_flag(arguments *self, int count, char **words, int *at, ng_error *error) {
    const char *word = strcmp(words[*at], "-o") == 0 ? "--output" : words[*at], *value = strchr(word, '=');
    char name[64];
    int number;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    TRY(find_flag(self->command, name, &number, error));
    const char *wanted = describe_flag(number).values;
    if (value && !*wanted && number < FLAG_SEARCH_KEY) return REFUSE(error, "%s takes no value", name);
    if (!value && *wanted && (*at + 1 == count || strncmp(words[*at + 1], "--", 2) == 0))
        return REFUSE(error, "%s needs a value: %s", name, wanted);
    if (value)
        value++;
    else
        value = *wanted ? words[++*at] : "true";
    /* A repeated end would look like a second query, and quietly not be one. */
    bool is_query =
        number == FLAG_START || number == FLAG_QUERIES || (number == FLAG_GOAL && self->command != COMMAND_FIELD);
    if (is_query && self->values[number])
        return REFUSE(error, "%s is given twice; for many paths, use one --queries FILE", name);
    if ((number == FLAG_KEEPOUT || number == FLAG_SPEED_MASK) && self->values[number])
        return REFUSE(error, "%s is given twice; a map takes one mask of each kind", name);
    if (number == FLAG_GOAL) self->goals[self->goal_count++] = value;
    self->values[number] = value;
    return NG_OK;
}

static ng_status take_operand(arguments *self, const char *word, ng_error *error) {
    if (self->command == COMMAND_BENCH && !self->input) {
        self->input = self->scenario;
        self->scenario = word;
        return NG_OK;
    }
    if (self->input) return REFUSE(error, "unexpected '%s'; see navgrid %s --help", word, command_name(self->command));
    self->input = word;
    return NG_OK;
}

static ng_status check_combination(arguments *self, ng_error *error) {
    const char *const *given = self->values, *frame = given[FLAG_FRAME];
    if (!self->input && !self->scenario && self->command != COMMAND_VIEW)
        return REFUSE(error, "'%s' needs an input file; see navgrid %s --help", command_name(self->command),
                      command_name(self->command));
    if (frame && strcmp(frame, "ros") != 0 && strcmp(frame, "navgrid") != 0)
        return REFUSE(error, "--frame must be navgrid or ros, not '%s'", frame);
    self->frame = frame && strcmp(frame, "ros") == 0 ? NG_FRAME_ROS : NG_FRAME_NAVGRID;
    if (self->command == COMMAND_FIELD && !given[FLAG_GOAL]) return REFUSE(error, "a field needs at least one --goal");
    if (self->command != COMMAND_FIELD && !given[FLAG_START] != !given[FLAG_GOAL])
        return REFUSE(error, "--start and --goal go together");
    if (given[FLAG_START] && given[FLAG_QUERIES])
        return REFUSE(error, "give --start and --goal, or --queries, not both");
    if (given[FLAG_AGENT] && given[FLAG_RADIUS]) return REFUSE(error, "give --agent or --radius, not both");
    if (given[FLAG_UP] && strcmp(given[FLAG_UP], "y") != 0 && strcmp(given[FLAG_UP], "z") != 0)
        return REFUSE(error, "--up must be y or z, not '%s'", given[FLAG_UP]);
    return NG_OK;
}

ng_status parse_arguments(arguments *made, command which, int count, char **words, ng_error *error) {
    *made = (arguments){.command = which, .goals = calloc((size_t)count + 1, sizeof *made->goals)};
    if (!made->goals) return REFUSE(error, "out of memory");
    bool flags_are_over = false;
    for (int at = 0; at < count; at++) {
        const char *word = words[at];
        made->wants_help = !flags_are_over && (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0);
        if (made->wants_help) return NG_OK;
        if (flags_are_over || word[0] != '-' || !word[1])
            TRY(take_operand(made, word, error));
        else if (strcmp(word, "--") == 0)
            flags_are_over = true;
        else
            TRY(take_flag(made, count, words, &at, error));
    }
    return check_combination(made, error);
}

void free_arguments(arguments *self) {
    free(self->goals);
    self->goals = NULL;
}

ng_status flag_number(const arguments *self, flag which, double least, double most, double *value, ng_error *error) {
    const char *typed = self->values[which];
    flag_info info = describe_flag((int)which);
    if (!typed) return NG_OK;
    if (!ng_parse_number(typed, value)) return REFUSE(error, "%s must be a finite number, not '%s'", info.name, typed);
    if (*value < least) return REFUSE(error, "%s must be at least %g, not %s", info.name, least, typed);
    return *value <= most ? NG_OK : REFUSE(error, "%s must be at most %g, not %s", info.name, most, typed);
}

ng_status flag_pair(const arguments *self, flag which, double *first, double *second, ng_error *error) {
    const char *typed = self->values[which];
    if (!typed) return NG_OK;
    char before[64];
    size_t length = strcspn(typed, ",xX");
    flag_info info = describe_flag((int)which);
    snprintf(before, sizeof before, "%.*s", (int)length, typed);
    if (typed[length] && length < sizeof before && ng_parse_number(before, first) &&
        ng_parse_number(typed + length + 1, second))
        return NG_OK;
    return REFUSE(error, "%s must be two numbers, as %s, not '%s'", info.name, info.values, typed);
}

bool flag_point_lacks_height(const arguments *self, const char *value) {
    return self->frame == NG_FRAME_ROS || strchr(value, ',') == strrchr(value, ',');
}

ng_status flag_point(const arguments *self, flag which, const char *value, const ng_scene *scene, ng_vec3 *point,
                     double *heading, ng_error *error) {
    flag_info info = describe_flag((int)which);
    ng_error cause;
    if (ng_parse_point(value, self->frame, point, heading, &cause) != NG_OK)
        return REFUSE(error, "%s: %s", info.name, cause.message);
    return scene ? ng_scene_check_point(scene, *point, info.name, error) : NG_OK;
}
