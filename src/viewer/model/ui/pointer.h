/* Where the pointer is, and what it holds. */
#ifndef NG_VIEWER_MODEL_UI_POINTER_H
#define NG_VIEWER_MODEL_UI_POINTER_H

#include "viewer/model/scene/document.h"
#include "viewer/model/shapes/camera.h"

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

#endif
