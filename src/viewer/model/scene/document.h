/* The open scene: its undo history, the world built from it, and what is selected in it. */
#ifndef NG_VIEWER_MODEL_SCENE_DOCUMENT_H
#define NG_VIEWER_MODEL_SCENE_DOCUMENT_H

#include <navgrid/scene.h>
#include <navgrid/stage.h>

#include <cglm/types-struct.h>
#include <stdbool.h>
#include <stdint.h>

/* Some of a scene's obstacles, by number. */

typedef struct obstacle_set {
    bool *has;
    uint32_t capacity, count;
    uint64_t revision; /* Rises with each change. */
} obstacle_set;

/* Without memory the obstacle stays out. */
void set_add(obstacle_set *self, uint32_t number);
void set_remove(obstacle_set *self, uint32_t number);
void set_clear(obstacle_set *self);

static inline bool set_has(const obstacle_set *self, uint32_t number) {
    return number < self->capacity && self->has[number];
}

/* A scene with undo and redo. All the changes of one gesture are one step. */

enum { MOST_UNDO_STEPS = 100 };

typedef struct snapshot {
    ng_scene *scene;
    uint64_t version;
} snapshot;

typedef struct snapshot_stack {
    snapshot items[MOST_UNDO_STEPS];
    size_t count;
} snapshot_stack;

typedef struct scene_history {
    snapshot now;
    snapshot_stack past, future;
    ng_scene *before; /* A copy that becomes an undo step only if the change works. */
    bool is_in_gesture;
    uint64_t last_version, saved_version;
} scene_history;

/* Both take over `scene`. The first forgets all steps; the second can be undone. */
void history_reset(scene_history *self, ng_scene *scene);
void history_replace(scene_history *self, ng_scene *scene);
/* Call the first before changing the scene, and the second if that worked. */
ng_status history_prepare(scene_history *self, ng_error *error);
void history_commit(scene_history *self);
void history_end_gesture(scene_history *self);
/* False if there is no such step. */
bool history_undo(scene_history *self);
bool history_redo(scene_history *self);
void history_mark_saved(scene_history *self);
bool history_is_saved(const scene_history *self);

#define DEGREES_PER_RADIAN 57.29577951308232

typedef enum path_end { END_START, END_GOAL } path_end;

typedef struct document {
    scene_history history;
    ng_stage *stage;
    ng_scene_info scene_info;
    ng_world_info world_info;
    ng_vec3 anchor; /* The origin of local space, in which floats suffice far from the world's origin. */

    uint32_t selected_path;
    uint32_t selected_obstacle; /* Or NG_NO_OBSTACLE. Of several, the one that the panel shows. */
    obstacle_set also_selected; /* The others. */
    bool has_lone_start;        /* A first path waits for its goal. */
    ng_vec3 lone_start;
    uint32_t selected_link;  /* Or NG_NO_LINK, as it is while an obstacle is selected. */
    double reach;            /* The cost up to which LAYER_REACH shows the cells. */
    uint32_t agent;          /* The selected path's, or NG_NO_AGENT. */
    uint32_t default_agent;  /* Takes its place in a scene without paths. */
    ng_grid *grid;           /* That agent's. */
    ng_agent body;           /* That agent, or the body that a path without one has on ground. */
    bool has_no_footing;     /* There is ground, but the body can stand nowhere on it. */
    uint32_t blocking_floor; /* The obstacle that blocks every cell of that grid, or NG_NO_OBSTACLE. */
} document;

void document_free(document *self);
/* Replaces the stage with a new one, before any event. */
ng_status document_rebuild_stage(document *self, ng_error *error);
/* Reads the scene's and the world's figures again, and drops selections of what is gone. */
void document_read_info(document *self);
/* Sets `agent`, `body` and `grid` for the selected path. On failure the grid is that of no agent. */
ng_status document_choose_grid(document *self, ng_error *error);
/* Sets `blocking_floor` and `has_no_footing`, after the grid changed. */
void document_check_grid(document *self);

bool is_on_ground(const document *self);
/* A sparse world has none. */
bool has_cells(const document *self);
bool is_crowd(const document *self);
ng_scene *scene_of(const document *self);
/* Counts those that events add, too. */
uint32_t obstacle_total(const document *self);
/* Each is false when there is none. */
bool get_path(const document *self, uint32_t number, ng_scene_path *path);
/* With the height of each end that the scene gives as two numbers. Not for writing back. */
bool get_placed_path(const document *self, uint32_t number, ng_scene_path *path);
bool get_selected_path(const document *self, ng_scene_path *path);
bool get_selected_options(const document *self, ng_options *options);
bool get_selected_obstacle(const document *self, ng_obstacle *obstacle);
bool get_agent(const document *self, uint32_t number, ng_agent *agent);
bool get_link(const document *self, uint32_t number, ng_link *link);
/* How it lies on the shown grid. */
bool get_join(const document *self, uint32_t number, ng_join *join);
/* Each lets go of whatever else is selected. */
void select_obstacle(document *self, uint32_t number);
void select_link(document *self, uint32_t number);
/* These keep the other obstacles selected. */
void select_also(document *self, uint32_t number);
void toggle_selected(document *self, uint32_t number);
bool is_selected(const document *self, uint32_t number);
uint32_t selected_count(const document *self);
/* The first selected obstacle from this number on, or NG_NO_OBSTACLE. */
uint32_t next_selected(const document *self, uint32_t from);

vec3s to_local(const document *self, ng_vec3 point);
ng_vec3 to_world(const document *self, vec3s point);
/* These three are in local space. */
float grid_height(const document *self);
/* For a point of a path or a walker. On a flat world its height does not count. */
vec3s underfoot(const document *self, ng_vec3 point);
vec3s cell_centre(const document *self, ng_cell cell);
/* Rounds to a power of ten well under a cell, so that saved files stay readable. */
double round_for_saving(const document *self, double length);

#endif
