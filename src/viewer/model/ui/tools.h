/* What a drag with the left button does, and the settings for that. */
#ifndef NG_VIEWER_MODEL_UI_TOOLS_H
#define NG_VIEWER_MODEL_UI_TOOLS_H

#include "viewer/model/scene/document.h"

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
