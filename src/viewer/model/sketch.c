#include "viewer/model/sketch.h"

#include "viewer/model/building.h"

#include <cglm/struct.h>

#include <stdio.h>

/* The usual three. Each axis has its letter too, for those who cannot tell them apart. */
static const rgba axis_colours[] = {{232, 66, 66, 255}, {96, 190, 48, 255}, {58, 122, 245, 255}};
static const rgba HOT = {255, 214, 40, 255};
static const rgba OUTLINE = {20, 110, 230, 255};

static void add_line(sketch *self, sketch_line line) {
    if (self->line_count < MOST_SKETCH_LINES) self->lines[self->line_count++] = line;
}

static void add_mark(sketch *self, sketch_mark mark, const char *text) {
    snprintf(mark.text, sizeof mark.text, "%s", text);
    if (self->mark_count < MOST_SKETCH_MARKS) self->marks[self->mark_count++] = mark;
}

static const char *letter_of(int axis) {
    return (const char *[]){"x", "y", "z"}[axis];
}

static void add_handle(sketch *self, const viewer *from, const gizmo_handle *handle, int axis, bool is_hot) {
    rgba colour = is_hot ? HOT : axis_colours[axis];
    float scale = from->interface_scale;
    for (size_t n = 0; n + 1 < handle->count; n++)
        add_line(self, (sketch_line){handle->points[n], handle->points[n + 1], colour, 3 * scale});
    if (handle->count != 2) return;
    vec2s heading = glms_vec2_normalize(glms_vec2_sub(handle->points[1], handle->points[0]));
    bool resizes = from->tools.chosen == TOOL_RESIZE;
    vec2s tip = glms_vec2_add(handle->points[1], glms_vec2_scale(heading, resizes ? 0 : 7 * scale));
    add_mark(self, (sketch_mark){resizes ? MARK_SQUARE : MARK_ARROWHEAD, tip, heading, 7 * scale, colour, ""}, "");
}

static void add_gizmo(sketch *self, const viewer *from) {
    const pointer_state *pointer = &from->pointer;
    gizmo handles = viewer_gizmo(from);
    int hot = pointer->grip == GRIP_HANDLE ? pointer->axis : NO_AXIS;
    if (pointer->grip == GRIP_NONE && pointer->is_inside)
        hot = gizmo_pick(&handles, pointer->at, from->interface_scale);
    for (int axis = 0; axis < 3; axis++) {
        if (pointer->grip != GRIP_HANDLE || axis == hot)
            add_handle(self, from, &handles.handles[axis], axis, axis == hot);
    }
}

/* In the top right corner, with the nearest axis drawn last. */
static void add_axes(sketch *self, const viewer *from) {
    /* Unequal, as y and z point the same way on screen from the usual angle. */
    static const float arms[] = {32, 22, 42};
    float scale = from->interface_scale;
    vec2s middle = {{from->camera.width - 56 * scale, 56 * scale}};
    vec3s seen[3];
    for (int axis = 0; axis < 3; axis++)
        seen[axis] = camera_view_of(&from->camera, (vec3s){{axis == 0, axis == 1, axis == 2}});
    for (int drawn = 0; drawn < 3; drawn++) {
        int axis = seen[0].z <= seen[1].z ? 0 : 1;
        if (seen[2].z < seen[axis].z) axis = 2;
        vec2s tip = glms_vec2_add(middle, glms_vec2_scale((vec2s){{seen[axis].x, seen[axis].y}}, arms[axis] * scale));
        add_line(self, (sketch_line){middle, tip, axis_colours[axis], 2 * scale});
        add_mark(self, (sketch_mark){.kind = MARK_DOT, .at = tip, .size = 9 * scale, .colour = axis_colours[axis]},
                 letter_of(axis));
        seen[axis].z = INFINITY;
    }
}

static void add_edge(sketch *self, const viewer *from, ng_vec3 a, ng_vec3 b) {
    sketch_line line = {.colour = OUTLINE, .width = 2 * from->interface_scale};
    if (camera_project(&from->camera, to_local(&from->doc, a), &line.from) &&
        camera_project(&from->camera, to_local(&from->doc, b), &line.to))
        add_line(self, line);
}

static void add_tag(sketch *self, const viewer *from, const char *text) {
    add_mark(self, (sketch_mark){.kind = MARK_TAG, .at = glms_vec2_adds(from->pointer.at, 18 * from->interface_scale)},
             text);
}

static void add_piece(sketch *self, const viewer *from, piece planned) {
    bool is_ramp = from->tools.chosen == TOOL_RAMP;
    double length = hypot(planned.to.x - planned.from.x, planned.to.z - planned.from.z);
    ng_vec3 corners[8];
    for (int n = 0; n < 8; n++) {
        double aside = (n & 2 ? 0.5 : -0.5) * planned.width / length;
        corners[n] = n & 1 ? planned.to : planned.from;
        corners[n].x -= aside * (planned.to.z - planned.from.z);
        corners[n].z += aside * (planned.to.x - planned.from.x);
        if ((n & 4) && ((n & 1) || !is_ramp)) corners[n].y += planned.height;
    }
    for (int n = 0; n < 8; n++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (!(n & bit)) add_edge(self, from, corners[n], corners[n | bit]);
        }
    }
    char text[64];
    if (is_ramp)
        snprintf(text, sizeof text, "%.3g long, %.0f degrees", length, atan2(planned.height, length) * 180 / GLM_PI);
    else if (from->tools.chosen == TOOL_FLOOR)
        snprintf(text, sizeof text, "%.3g by %.3g", length, planned.width);
    else
        snprintf(text, sizeof text, "%.3g long", length - planned.width);
    add_tag(self, from, text);
}

static void add_ring(sketch *self, const viewer *from, ng_vec3 middle, double radius) {
    enum { SIDES = 32 };
    ng_vec3 last = {middle.x + radius, middle.y, middle.z};
    for (int n = 1; n <= SIDES; n++) {
        double angle = 2 * GLM_PI * n / SIDES;
        ng_vec3 next = {middle.x + radius * cos(angle), middle.y, middle.z + radius * sin(angle)};
        add_edge(self, from, last, next);
        last = next;
    }
}

static void add_tool(sketch *self, const viewer *from) {
    const pointer_state *pointer = &from->pointer;
    ng_vec3 point;
    piece planned;
    if (pointer->grip == GRIP_BUILDING && building_plan(from, &planned))
        add_piece(self, from, planned);
    else if (tool_builds(from->tools.chosen) && building_find_start(from, &point))
        add_ring(self, from, point, 5 * from->interface_scale * camera_pixel_size(&from->camera));
    if (from->tools.chosen == TOOL_BRUSH && pointer_on_ground(pointer, &from->camera, &from->doc, &point))
        add_ring(self, from, point, from->tools.brush_radius);
    if (is_editing_by_drag(pointer) && *pointer->readout) add_tag(self, from, pointer->readout);
}

void sketch_view(sketch *made, const viewer *from) {
    made->line_count = made->mark_count = 0;
    add_axes(made, from);
    if (from->is_commanding) return;
    add_gizmo(made, from);
    add_tool(made, from);
}
