/* What the interface remembers: the layers that are shown, a notice, the list of objects, the pointer and the tools. */
#ifndef NG_VIEWER_MODEL_UI_STATE_H
#define NG_VIEWER_MODEL_UI_STATE_H

#include "core/base/compiler.h"
#include "viewer/model/scene/document.h"
#include "viewer/model/shapes/camera.h"

#include <navgrid/base.h>

#include <stdbool.h>

/* The parts of the picture that can be switched on and off. These are not the layers that a scene's obstacles are on.
 */

typedef enum layer_kind {
    LAYER_OBSTACLES,
    LAYER_BLOCKED,
    LAYER_COSTS,
    LAYER_PROBE,
    LAYER_SETS,
    LAYER_PARENTS,
    LAYER_SCORES,
    LAYER_REGIONS,
    LAYER_POLYGONS,
    LAYER_FIELD,
    LAYER_REACH,
    LAYER_BODY,
    LAYER_CHANGES,
    LAYER_VELOCITIES,
    LAYER_LEGEND,
    LAYER_COUNT
} layer_kind;

/* A message that stays over the view for a few seconds. */

typedef struct notice_state {
    char text[1024]; /* Empty when there is none. */
    bool is_fault;
    double seconds_left;
} notice_state;

void notice_show(notice_state *self, const char *format, ...) NG_PRINTF(2, 3);
/* Shows the error unless `status` is NG_OK, and returns whether it was. */
bool notice_check(notice_state *self, ng_status status, const ng_error *error);
void notice_clear(notice_state *self);
/* Whether it is still on show although its time is up. */
bool notice_has_expired(const notice_state *self);

/* The list of a scene's objects whose words have some text in them. */

typedef enum object_kind { OBJECT_PATH, OBJECT_LINK, OBJECT_OBSTACLE } object_kind;

typedef struct scene_object {
    object_kind kind;
    uint32_t number;
} scene_object;

typedef struct object_list {
    char wanted[128]; /* As it is typed. */
    char listed[128]; /* What `items` were found for, in this version of the scene. */
    uint64_t version;
    scene_object *items;
    size_t count;
} object_list;

/* Where the pointer is, and what it holds. */

typedef enum grip_kind {
    GRIP_NONE,
    GRIP_ORBIT,
    GRIP_PAN,
    GRIP_PATH_END,
    GRIP_LINK_END,
    GRIP_OBSTACLE,
    GRIP_HANDLE, /* Of the gizmo. */
    GRIP_BUILDING,
    GRIP_BRUSH,
    GRIP_BOX
} grip_kind;

typedef enum pointer_button { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT } pointer_button;

/* The spot of ground that a gripped end or obstacle stands on. */
typedef struct gripped_foot {
    bool is_taken;  /* Without one, what is gripped slides at its own height. */
    bool is_hidden; /* By other ground, at the press. */
    bool is_above_cut;
    vec2s from_pointer; /* On screen. */
    vec3s first, last;  /* At the press, and now. */
} gripped_foot;

typedef struct pointer_state {
    vec2s at;
    bool is_inside; /* Over the 3D view, and not over a widget. */
    bool holds_control;
    grip_kind grip;

    /* Of the last press. */
    pointer_button button;
    vec2s pressed_at;
    bool has_moved, is_shifted;
    vec3s held;   /* Where the ray met what is gripped. */
    path_end end; /* Of the gripped path or link. */
    gripped_foot foot;
    int axis;          /* Of the gripped handle: 0 for x. */
    ng_vec3 on_ground; /* Where building began, or where the brush last was. */
    char readout[64];  /* What the drag has come to. */

    /* A drag is measured from its start, so that rounding does not add up. */
    ng_obstacle original;
    ng_vec3 original_end;
} pointer_state;

static inline bool is_editing_by_drag(const pointer_state *self) {
    return self->grip == GRIP_OBSTACLE || self->grip == GRIP_HANDLE || self->grip == GRIP_BRUSH;
}

/* Each is false if the pointer is not over one. The plane of a flat world goes on beyond the grid's edges. */
bool pointer_on_ground(const pointer_state *self, const orbit_camera *camera, const document *doc, ng_vec3 *point);
bool pointer_cell(const pointer_state *self, const orbit_camera *camera, const document *doc, ng_cell *cell);

/* What a drag with the left button does, and the settings for that. */

typedef enum drag_tool {
    TOOL_MOVE,
    TOOL_TURN,
    TOOL_RESIZE,
    TOOL_WALL,
    TOOL_FLOOR,
    TOOL_RAMP,
    TOOL_BRUSH,
    TOOL_COUNT
} drag_tool;
enum { BRUSH_BLOCKS, BRUSH_COSTS, BRUSH_ERASES };

#define SNAP_DEGREES 15.0

typedef struct tool_settings {
    drag_tool chosen;
    bool snaps;
    double snap_step;
    double wall_height, wall_thickness;
    double floor_height, ramp_width;
    uint32_t brush; /* BRUSH_* */
    double brush_radius, brush_cost;
} tool_settings;

/* Sizes that suit the scene's cells and its body. The tool is the first. */
tool_settings tools_for(const document *doc);
/* While snapping is on, to the nearest whole step. */
double snapped_length(const tool_settings *self, double length);
/* The same in x and z from the world's origin. It is rounded for saving either way. */
ng_vec3 snapped_point(const tool_settings *self, const document *doc, ng_vec3 point);

static inline bool tool_builds(drag_tool tool) {
    return tool == TOOL_WALL || tool == TOOL_FLOOR || tool == TOOL_RAMP;
}

static inline bool tool_has_gizmo(drag_tool tool) {
    return tool == TOOL_MOVE || tool == TOOL_TURN || tool == TOOL_RESIZE;
}

#endif
