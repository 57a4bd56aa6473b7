/* The handles by which the selection is moved, turned or resized along one axis. */
#ifndef NG_VIEWER_MODEL_PICTURE_GIZMO_H
#define NG_VIEWER_MODEL_PICTURE_GIZMO_H

#include "viewer/model/picture/obstacles.h"
#include "viewer/model/ui/state.h"

enum { NO_AXIS = -1, MOST_HANDLE_POINTS = 49 };

/* On screen: a line from near the pivot to its tip, or a ring. */
typedef struct gizmo_handle {
    vec3s axis;
    vec2s points[MOST_HANDLE_POINTS];
    size_t count; /* 0 if it is seen so nearly end on, or edge on, that it could not be dragged. */
} gizmo_handle;

typedef struct gizmo {
    vec3s pivot;
    float length; /* Of an arm, in the world. */
    gizmo_handle handles[3];
} gizmo;

/* False if nothing that is selected is in the world. */
bool selection_bounds(const document *doc, const obstacle_shapes *obstacles, local_box *box);
/* It has no handles if there is nothing to handle. `scale` is the interface's. */
gizmo gizmo_make(const document *doc, const obstacle_shapes *obstacles, const orbit_camera *camera, drag_tool tool,
                 float scale);
/* The axis of the handle at a point of the screen, or NO_AXIS. */
int gizmo_pick(const gizmo *self, vec2s at, float scale);

#endif
