/* The command line of navgrid and of navgrid-view: parsing it, its help, and loading the scene that it describes. */
#ifndef NG_CLI_ARGUMENTS_H
#define NG_CLI_ARGUMENTS_H

#include "core/base/compiler.h"

#include <navgrid/export.h>

#include <stdbool.h>

enum { EXIT_ALL_FOUND = 0, EXIT_SOME_NOT_FOUND = 1, EXIT_REFUSED = 2 };

typedef enum command {
    COMMAND_PATH,
    COMMAND_GRID,
    COMMAND_SIMULATE,
    COMMAND_FIELD,
    COMMAND_CONVERT,
    COMMAND_VIEW,
    COMMAND_BENCH,
    COMMAND_BAKE,
    COMMAND_COUNT
} command;

/* The search keys follow these, as FLAG_SEARCH_KEY + their number. */
typedef enum flag {
    FLAG_OUTPUT,
    FLAG_FORMAT,
    FLAG_FRAME,
    FLAG_TIMINGS,
    FLAG_START,
    FLAG_GOAL,
    FLAG_QUERIES,
    FLAG_AGENT,
    FLAG_RADIUS,
    FLAG_HEIGHT,
    FLAG_STEP,
    FLAG_MAX_SLOPE,
    FLAG_SLOPE_COST,
    FLAG_DROP,
    FLAG_AT,
    FLAG_PREPARE,
    FLAG_THREADS,
    FLAG_CROWD,
    FLAG_DT,
    FLAG_DURATION,
    FLAG_RANGE,
    FLAG_SCREENSHOT,
    FLAG_SIZE,
    FLAG_TOP,
    FLAG_CUT,
    FLAG_WORLD_SIZE,
    FLAG_NODE_RADIUS,
    FLAG_CELL_SIZE,
    FLAG_ORIGIN,
    FLAG_UNWALKABLE,
    FLAG_GROUND,
    FLAG_SPARSE,
    FLAG_THRESHOLD,
    FLAG_KEEPOUT,
    FLAG_SPEED_MASK,
    FLAG_UP,
    FLAG_SCALE,
    FLAG_SKIP,
    FLAG_SEARCH_KEY,
    MOST_FLAGS = FLAG_SEARCH_KEY + 32
} flag;

typedef struct arguments {
    command command;
    const char *input;
    const char *scenario;           /* For bench, whose `input` is NULL when the scenario is left to name its map. */
    const char *values[MOST_FLAGS]; /* As typed; "true" for a switch; NULL for a flag that was not given. */
    const char **goals;             /* Every --goal, since a field takes many. */
    size_t goal_count;
    uint32_t frame; /* NG_FRAME_* */
    bool wants_help;
} arguments;

/* `words` are those after the command's name. Free the arguments even when this fails. */
ng_status parse_arguments(arguments *made, command which, int count, char **words, ng_error *error);
void free_arguments(arguments *self);

/* Each leaves its result alone when the flag was not given. */
ng_status flag_number(const arguments *self, flag which, double least, double most, double *value, ng_error *error);
/* Two numbers with a comma or an x between them. */
ng_status flag_pair(const arguments *self, flag which, double *first, double *second, ng_error *error);
/* One --start or --goal, checked against the scene. */
ng_status flag_point(const arguments *self, flag which, const char *value, const ng_scene *scene, ng_vec3 *point,
                     double *heading, ng_error *error);
bool flag_point_lacks_height(const arguments *self, const char *value);

/*
 * Loads the input with every flag that changes the scene: the world's overrides, the queries, the agent and the search
 * keys. `agent` gets the one that the flags name, or NG_NO_AGENT. Warnings are left in the scene.
 */
ng_status load_input(const arguments *self, ng_scene **scene, uint32_t *agent, ng_error *error);
/* The same with the text of a scene in place of the input's. */
ng_status parse_input(const arguments *self, const char *text, ng_scene **scene, uint32_t *agent, ng_error *error);
/* Only the last of those. */
ng_status apply_search_flags(const arguments *self, ng_scene *scene, ng_error *error);
/* These write to standard error. */
void print_warnings(const ng_scene *scene);
void warn_of_floor(ng_stage *stage, const ng_grid *grid);
/* For an agent, or NG_NO_AGENT, and its grid, which may be NULL. */
void warn_of_loose_links(const ng_stage *stage, uint32_t agent, const ng_grid *grid);

const char *command_name(command which);
/* COMMAND_COUNT for the overview. */
void print_help(command which);
void print_man_page(void);

static inline bool has_ground(const ng_scene *scene) {
    ng_world_desc world;
    ng_scene_get_world(scene, &world, sizeof world);
    return world.ground != 0;
}

static inline bool is_sparse(const ng_scene *scene) {
    ng_world_desc world;
    ng_scene_get_world(scene, &world, sizeof world);
    return world.flags & NG_WORLD_SPARSE;
}

/* Fills in the error for bad usage, and returns NG_ERROR_ARGUMENT. */
#define REFUSE(error, ...) (describe_misuse(error, __VA_ARGS__), NG_ERROR_ARGUMENT)
void describe_misuse(ng_error *error, const char *format, ...) NG_PRINTF(2, 3);

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        ng_status tried = (call);                                                                                      \
        if (tried != NG_OK) return tried;                                                                              \
    } while (0)

#endif
