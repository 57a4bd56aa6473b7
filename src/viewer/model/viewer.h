/* Everything that the viewer knows and does, short of drawing it. Nothing here needs SDL or OpenGL. */
#ifndef NG_VIEWER_MODEL_VIEWER_H
#define NG_VIEWER_MODEL_VIEWER_H

#include "model/scene/history.h"
#include "model/shapes/batch.h"

#include <navgrid/export.h>

struct arguments;

/* How long a frame may spend searching. */
#define FRAME_SEARCH_MS 1.5
/* The goal's flag, from the centre of its ball and in that ball's radii. */
#define GOAL_FLAG_HEIGHT 3.5f
#define GOAL_FLAG_WIDTH 1.5f

enum { NAME_BYTES = 4096, TEXT_BYTES = 1024, MOST_FLASHES = 4096, MOST_LABELS = 1024 };

typedef enum layer_kind {
    LAYER_OBSTACLES,
    LAYER_BLOCKED,
    LAYER_COSTS,
    LAYER_PROBE,
    LAYER_SETS,
    LAYER_PARENTS,
    LAYER_SCORES,
    LAYER_REGIONS,
    LAYER_FIELD,
    LAYER_BODY,
    LAYER_CHANGES,
    LAYER_LEGEND,
    LAYER_COUNT
} layer_kind;

/* Shapes that are drawn alike and rebuilt together. */
typedef enum shape_group {
    GROUP_FLOORS, /* Drawn behind the grid, so that they cannot hide it. */
    GROUP_SOLIDS,
    GROUP_SEE_THROUGH, /* Obstacles that block nothing. */
    GROUP_WALLS,
    GROUP_ROUTES,
    GROUP_BODY,
    GROUP_WALKERS,
    GROUP_DECALS,
    GROUP_PROBE,
    GROUP_COUNT
} shape_group;

typedef enum plane_kind { PLANE_WALKABLE, PLANE_COST, PLANE_STATE, PLANE_TINT, PLANE_COUNT } plane_kind;
typedef enum drag_tool { TOOL_MOVE, TOOL_LIFT, TOOL_TURN, TOOL_RESIZE, TOOL_COUNT } drag_tool;
typedef enum grip_kind { GRIP_NONE, GRIP_ORBIT, GRIP_PAN, GRIP_START, GRIP_GOAL, GRIP_OBSTACLE } grip_kind;
typedef enum pointer_button { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT } pointer_button;

typedef enum question_kind {
    ASK_NOTHING,
    ASK_SCENE_NAME,
    ASK_EXPORT_NAME,
    ASK_SCREENSHOT_NAME,
    ASK_OVERWRITE,
    ASK_DROP_COMMENTS,
    ASK_UNSAVED
} question_kind;
typedef enum answer_kind { ANSWER_YES, ANSWER_DISCARD, ANSWER_CANCEL } answer_kind;
typedef enum next_step_kind { THEN_STAY, THEN_QUIT, THEN_OPEN } next_step_kind;

typedef struct file_stamp {
    int64_t seconds, nanoseconds, size;
    uint64_t device, inode;
} file_stamp;

typedef struct scene_file {
    char name[NAME_BYTES];
    const struct arguments *flags; /* Applied again on reloading; NULL once they no longer belong to this file. */
    file_stamp stamp;
    bool is_import, has_comments;
    bool has_other_paths;   /* Flags replaced the file's paths, so saving over it would lose them. */
    char fault[TEXT_BYTES]; /* Why it does not load at present. */
} scene_file;

typedef struct file_dialog {
    question_kind question;
    question_kind purpose;    /* Which name was asked for. */
    next_step_kind next_step; /* What waits for the unsaved edits to be settled. */
    char name[NAME_BYTES], dropped[NAME_BYTES];
    bool wants_screenshot;
} file_dialog;

typedef struct route {
    ng_path *path;
    double milliseconds;
    bool is_stale, is_answered;
} route;

/* A search that goes on from frame to frame. */
typedef struct sliced_search {
    ng_search *search;
    uint32_t number;
    double milliseconds;
    bool is_begun, is_running;
} sliced_search;

typedef struct route_table {
    route *items;
    uint32_t count, next_stale;
    sliced_search shown, others; /* The first keeps the selected path's open and closed sets. */
    char refusal[TEXT_BYTES];    /* Why the selected path's options cannot be searched with. */
    bool is_stepping, is_playing;
    float nodes_per_second;
    double nodes_due;
} route_table;

typedef struct event_timeline {
    double time;
    float speed;
    bool has_begun, is_playing;
    ng_walker **walkers; /* One for each path; NULL where its options are refused. */
    ng_vec3 *positions;  /* Where they stand. A walker cannot be asked once an edit has replaced its grid. */
    uint32_t walker_count;
    ng_search *walker_search;
} event_timeline;

/* A byte for each cell, which the renderer keeps in a texture. */
typedef struct cell_plane {
    uint8_t *bytes;
    ng_rect dirty;
} cell_plane;

typedef struct cell_flash {
    ng_cell cell;
    double began;
} cell_flash;

typedef struct cell_planes {
    cell_plane planes[PLANE_COUNT];
    int32_t width, depth;
    uint64_t revision;
    layer_kind tint; /* The layer that PLANE_TINT holds, or LAYER_COUNT. */
    ng_field *field;
    cell_flash flashes[MOST_FLASHES]; /* Oldest first. */
    size_t flash_count;
} cell_planes;

typedef struct shape_slot {
    batch *holder; /* NULL while the obstacle is not in the world. */
    size_t index;
} shape_slot;

/* How the obstacles are coloured. Layers of solids take the tones in the order that the scene first uses them. */
typedef struct paint_usage {
    uint32_t used; /* A bit for each paint. */
    uint32_t layers[NG_MAX_LAYERS], layer_count;
} paint_usage;

typedef struct score_label {
    vec2s at;
    char text[64];
} score_label;

typedef struct pointer_state {
    vec2s at, pressed_at;
    bool is_inside, has_moved, is_shifted;
    pointer_button button;
    grip_kind grip;
    vec3s held;           /* Where the ray met what is gripped. */
    ng_obstacle original; /* A drag is measured from its start, so that rounding does not add up. */
    ng_vec3 original_end;
} pointer_state;

/* What must be rebuilt before the next frame. */
typedef struct stale_parts {
    bool obstacles, walls, routes, cells, states, tint;
} stale_parts;

typedef struct viewer {
    scene_history history;
    scene_file file;
    file_dialog dialog;

    ng_stage *stage;
    ng_grid *grid; /* Of the selected path's agent. */
    ng_scene_info scene_info;
    ng_world_info world_info;
    uint32_t agent, default_agent;
    uint32_t blocking_floor; /* The obstacle that blocks every cell, or NG_NO_OBSTACLE. */
    int32_t largest_side;    /* In cells: what a texture can hold. */
    route_table routes;
    event_timeline timeline;

    uint32_t selected_path, selected_obstacle;
    drag_tool tool;
    pointer_state pointer;
    orbit_camera camera;
    ng_vec3 anchor;
    bool layers[LAYER_COUNT];
    bool shows_panel, shows_help, wants_quit;

    stale_parts stale;
    cell_planes cells;
    batch batches[GROUP_COUNT][MESH_COUNT];
    paint_usage obstacle_paints;
    ng_rect walkable_rect;   /* The bounds of a map's walkable cells; empty without a map. */
    shape_slot *slots;       /* By obstacle number. */
    float tallest;           /* Above the grid, of what stands on it. */
    float routes_pixel_size; /* The zoom that the routes were built for. */
    score_label labels[MOST_LABELS];
    size_t label_count;

    double clock; /* Seconds. */
    char notice[TEXT_BYTES];
    bool notice_is_fault;
    double notice_ends;
} viewer;

/* viewer.c */
viewer *viewer_create(void);
void viewer_destroy(viewer *self);
/* Takes over `scene`, and starts afresh with it. */
ng_status viewer_show(viewer *self, ng_scene *scene, uint32_t agent, ng_error *error);
ng_status viewer_check_world(const viewer *self, const ng_world_desc *world, ng_error *error);
/* After the scene was swapped, or its world or its lists changed. */
ng_status viewer_restage(viewer *self, ng_error *error);
/* After a path, an agent or the choice of path changed. */
void viewer_requery(viewer *self);
void viewer_select_path(viewer *self, uint32_t number);
void viewer_resize(viewer *self, float width, float height);
/* One frame's work: moves time on, searches for at most about `search_ms`, and rebuilds what is stale. */
void viewer_update(viewer *self, double seconds, double search_ms);
/* Whether the next frame would differ even without input. */
bool viewer_is_busy(const viewer *self);
__attribute__((format(printf, 2, 3))) void viewer_tell(viewer *self, const char *format, ...);
/* Shows the error unless `status` is NG_OK, and returns whether it was. */
bool viewer_accepts(viewer *self, ng_status status, const ng_error *error);
double milliseconds_now(void);

ng_scene *scene_of(const viewer *self);
vec3s to_local(const viewer *self, ng_vec3 point);
ng_vec3 to_world(const viewer *self, vec3s point);
/* In local space, at the height of the grid. */
vec3s on_grid_plane(const viewer *self, ng_vec3 point);
vec3s cell_centre(const viewer *self, ng_cell cell);
/* Each is false when there is none. */
bool get_selected_path(const viewer *self, ng_scene_path *path);
bool get_selected_options(const viewer *self, ng_options *options);
bool get_selected_obstacle(const viewer *self, ng_obstacle *obstacle);
bool get_agent(const viewer *self, uint32_t number, ng_agent *agent);

/* framing.c */
void viewer_frame_scene(viewer *self);

/* routes.c */
ng_status routes_reset(viewer *self, ng_error *error);
void routes_free(route_table *self);
void routes_invalidate(viewer *self);
bool routes_are_pending(const viewer *self);
void routes_work(viewer *self, double milliseconds);
void routes_play(viewer *self, double seconds);
/* NULL while the path has no answer to show. */
const ng_path *route_path(const viewer *self, uint32_t number);
void search_restart(viewer *self);
void search_toggle(viewer *self);
void search_step(viewer *self);
void search_finish(viewer *self);

/* timeline.c */
void timeline_free(event_timeline *self);
/* Makes the walkers again where they stand, as their grids or paths may be gone. */
void timeline_renew_walkers(viewer *self);
void timeline_play(viewer *self, double seconds);
void timeline_seek(viewer *self, double time);
void timeline_toggle(viewer *self);
void timeline_rewind(viewer *self);
double timeline_length(const viewer *self);

/* edits.c: all can be undone, and show their own errors. */
void edit_obstacle(viewer *self, const ng_obstacle *changed);
void edit_add_obstacle(viewer *self, uint32_t shape, bool is_cost_area);
void edit_duplicate_obstacle(viewer *self);
void edit_delete_obstacle(viewer *self);
void edit_world(viewer *self, const ng_world_desc *changed);
void edit_path(viewer *self, const ng_scene_path *changed);
/* Makes a path if the scene has none. */
void edit_path_end(viewer *self, grip_kind end, ng_vec3 point);
void edit_add_path(viewer *self);
void edit_delete_path(viewer *self);
void edit_options(viewer *self, const ng_options *changed);
void edit_agent(viewer *self, const ng_agent *changed);
void edit_add_agent(viewer *self);
void edit_undo(viewer *self);
void edit_redo(viewer *self);

/* pointer.c */
void pointer_press(viewer *self, pointer_button button, bool is_shifted);
void pointer_move(viewer *self, vec2s to);
void pointer_release(viewer *self, pointer_button button);
bool pointer_on_grid_plane(const viewer *self, ng_vec3 *point);
bool pointer_cell(const viewer *self, ng_cell *cell);
/* Rounds to a power of ten well under a cell, so that saved files stay readable. */
double round_for_saving(const viewer *self, double length);

/* files.c */
ng_status files_open(viewer *self, const char *name, const struct arguments *flags, ng_error *error);
/* Reloads the file if it has changed, and returns whether it had. */
bool files_watch(viewer *self);
bool files_is_own(const viewer *self, const char *name);
ng_status files_save(viewer *self, const char *name, ng_error *error);
ng_status files_export(viewer *self, const char *name, ng_error *error);

/* dialog.c */
void ask_to_save(viewer *self);
void ask_to_save_as(viewer *self);
void ask_to_export(viewer *self);
void ask_for_screenshot(viewer *self);
void ask_to_quit(viewer *self);
void ask_to_open(viewer *self, const char *name);
void dialog_answer(viewer *self, answer_kind answer);

/* cells.c */
ng_status cells_resize(cell_planes *self, int32_t width, int32_t depth, ng_error *error);
void cells_free(cell_planes *self);
void cells_update(viewer *self);

/* obstacles.c */
void clear_group(viewer *self, shape_group group);
void obstacles_build(viewer *self);
void obstacles_refresh(viewer *self, uint32_t number);
/* The nearest in the group along the ray, or NG_NO_OBSTACLE. */
uint32_t obstacles_pick(const viewer *self, shape_group group, sight_ray ray, float *distance);

/* walls.c */
void walls_build(viewer *self);

/* markers.c */
void markers_build_routes(viewer *self);
void markers_build_walkers(viewer *self);
instance end_marker(const viewer *self, uint32_t number, grip_kind end);

/* overlays.c */
void overlays_build(viewer *self);

#endif
