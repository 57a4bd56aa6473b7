#include "viewer/input/mouse.h"

#include "viewer/input/dragging.h"
#include "viewer/model/brush.h"
#include "viewer/model/building.h"
#include "viewer/model/command.h"
#include "viewer/model/edits.h"
#include "viewer/model/picture/links.h"
#include "viewer/model/picture/markers.h"
#include "viewer/model/selection.h"
#include "viewer/model/shapes/picking.h"

#include <cglm/struct.h>

/* A press that moves less than this is a click. */
#define CLICK_SLACK 4.0f
/* The end of a path can be gripped a little outside its ball. */
#define GRIP_RADIUS_FACTOR 1.3f

/* Sets where it is held, if the ray meets it. */
static bool hold_marker(viewer *self, instance marker, mesh_kind mesh, sight_ray ray) {
    marker.half_size = glms_vec3_scale(marker.half_size, GRIP_RADIUS_FACTOR);
    return !isinf(instance_hit(&marker, mesh, ray)) && ray_meets_level(ray, marker.position.y, &self->pointer.held);
}

static void take_end(viewer *self, grip_kind grip, path_end end, ng_vec3 point) {
    self->pointer.grip = grip;
    self->pointer.end = end;
    self->pointer.original_end = point;
    take_end_by_foot(self);
}

static bool grip_link_end(viewer *self, uint32_t number, path_end end, sight_ray ray) {
    picture_sources from = viewer_sources(self);
    ng_link link;
    instance marker;
    if (!get_link(&self->doc, number, &link) || !link_marker(&from, number, end, &marker)) return false;
    if (!hold_marker(self, marker, MESH_BOX, ray)) return false;
    select_link(&self->doc, number);
    take_end(self, GRIP_LINK_END, end, end == END_START ? link.from : link.to);
    return true;
}

static bool grip_link(viewer *self, uint32_t number, sight_ray ray) {
    return grip_link_end(self, number, END_GOAL, ray) || grip_link_end(self, number, END_START, ray);
}

static bool grip_marker(viewer *self, uint32_t number, path_end end, sight_ray ray) {
    picture_sources from = viewer_sources(self);
    ng_scene_path path;
    if (!get_placed_path(&self->doc, number, &path)) return false;
    /* A chaser's goal is another path's start. */
    if (end == END_GOAL && (path.flags & NG_SCENE_PATH_FOLLOWS)) return false;
    if (!hold_marker(self, end_marker(&from, number, end), MESH_ROUND, ray)) return false;
    viewer_select_path(self, number);
    take_end(self, GRIP_PATH_END, end, end == END_START ? path.start : path.goal);
    return true;
}

static bool grip_end_of(viewer *self, uint32_t number, sight_ray ray) {
    return grip_marker(self, number, END_GOAL, ray) || grip_marker(self, number, END_START, ray);
}

/* Ends show through obstacles, so they are gripped first. */
static bool grip_end(viewer *self, sight_ray ray) {
    bool is_gripped = grip_link(self, self->doc.selected_link, ray) || grip_end_of(self, self->doc.selected_path, ray);
    for (uint32_t n = 0; !is_gripped && n < self->doc.scene_info.path_count; n++)
        is_gripped = grip_end_of(self, n, ray);
    for (uint32_t n = 0; !is_gripped && n < self->doc.scene_info.link_count; n++) is_gripped = grip_link(self, n, ray);
    return is_gripped;
}

static obstacle_hit hit_on_selected(const viewer *self, shape_group group, sight_ray ray) {
    obstacle_hit hit = viewer_pick(self, group, ray);
    if (!is_selected(&self->doc, hit.number)) hit.number = NG_NO_OBSTACLE;
    return hit;
}

/* Ground and see-through shapes can cover much of the view, so one is dragged only after a click has selected it. */
static bool grip_obstacle(viewer *self, sight_ray ray) {
    obstacle_hit hit = viewer_pick(self, GROUP_SOLIDS, ray);
    if (hit.number == NG_NO_OBSTACLE) hit = hit_on_selected(self, GROUP_SEE_THROUGH, ray);
    if (hit.number == NG_NO_OBSTACLE) hit = hit_on_selected(self, GROUP_GROUND, ray);
    if (hit.number == NG_NO_OBSTACLE) return false;
    if (is_selected(&self->doc, hit.number))
        select_also(&self->doc, hit.number);
    else
        select_obstacle(&self->doc, hit.number);
    selection_hold(self);
    self->pointer.grip = GRIP_OBSTACLE;
    self->pointer.held = point_along(ray, hit.distance);
    take_obstacle_by_foot(self);
    return get_selected_obstacle(&self->doc, &self->pointer.original);
}

static bool grip_handle(viewer *self) {
    gizmo handles = viewer_gizmo(self);
    self->pointer.axis = gizmo_pick(&handles, self->pointer.at, self->interface_scale);
    if (self->pointer.axis == NO_AXIS || !get_selected_obstacle(&self->doc, &self->pointer.original)) return false;
    selection_hold(self);
    self->held.handles = handles;
    self->pointer.grip = GRIP_HANDLE;
    return true;
}

static void move_brush(viewer *self) {
    pointer_state *pointer = &self->pointer;
    ng_vec3 point;
    if (!pointer_on_ground(pointer, &self->camera, &self->doc, &point)) return;
    brush_stroke(self, pointer->grip == GRIP_BRUSH ? pointer->on_ground : point, point);
    pointer->on_ground = point;
    pointer->grip = GRIP_BRUSH;
}

/* Leaves the grip empty if there is nothing under the pointer for the tool. */
static void use_tool(viewer *self) {
    pointer_state *pointer = &self->pointer;
    /* A key may have added an obstacle since the last frame. */
    viewer_build_solids(self);
    if (self->is_commanding || pointer->holds_control) {
        pointer->grip = GRIP_BOX;
    } else if (tool_has_gizmo(self->tools.chosen)) {
        if (grip_handle(self) || grip_end(self, camera_ray(&self->camera, pointer->at))) return;
        grip_obstacle(self, camera_sight(&self->camera, pointer->at));
    } else if (!pointer->is_shifted) {
        if (self->tools.chosen == TOOL_BRUSH) move_brush(self);
        if (tool_builds(self->tools.chosen) && building_find_start(self, &pointer->on_ground))
            pointer->grip = GRIP_BUILDING;
    }
}

void pointer_press(viewer *self, pointer_button button, bool is_shifted) {
    pointer_state *pointer = &self->pointer;
    if (pointer->grip != GRIP_NONE) return;
    history_end_gesture(&self->doc.history);
    pointer->pressed_at = pointer->at;
    pointer->button = button;
    pointer->has_moved = false;
    pointer->is_shifted = is_shifted;
    pointer->foot.is_taken = false;
    pointer->readout[0] = '\0';
    if (button == BUTTON_LEFT) use_tool(self);
    if (pointer->grip == GRIP_NONE) pointer->grip = button == BUTTON_MIDDLE || is_shifted ? GRIP_PAN : GRIP_ORBIT;
}

void pointer_move(viewer *self, vec2s to) {
    pointer_state *pointer = &self->pointer;
    vec2s from = pointer->has_moved ? pointer->at : pointer->pressed_at;
    pointer->at = to;
    if (pointer->grip == GRIP_NONE || (!pointer->has_moved && glms_vec2_distance(from, to) < CLICK_SLACK)) return;
    pointer->has_moved = true;
    if (pointer->grip == GRIP_ORBIT && self->camera.is_flying && !self->camera.is_from_above)
        camera_look(&self->camera, glms_vec2_sub(to, from));
    else if (pointer->grip == GRIP_ORBIT)
        camera_orbit(&self->camera, glms_vec2_sub(to, from));
    else if (pointer->grip == GRIP_PAN)
        camera_pan(&self->camera, from, to);
    else if (pointer->grip == GRIP_OBSTACLE)
        drag_obstacle(self);
    else if (pointer->grip == GRIP_HANDLE)
        drag_handle(self);
    else if (pointer->grip == GRIP_BRUSH)
        move_brush(self);
    else if (pointer->grip == GRIP_PATH_END || pointer->grip == GRIP_LINK_END)
        drag_end(self);
}

static void click_on_nothing_solid(viewer *self) {
    ng_vec3 point;
    ng_cell cell;
    uint32_t see_through = viewer_pick(self, GROUP_SEE_THROUGH, camera_sight(&self->camera, self->pointer.at)).number;
    bool has_selection = self->doc.selected_obstacle != NG_NO_OBSTACLE || self->doc.selected_link != NG_NO_LINK;
    if (!self->pointer.is_shifted && (see_through != NG_NO_OBSTACLE || has_selection))
        select_obstacle(&self->doc, see_through);
    else if (pointer_cell(&self->pointer, &self->camera, &self->doc, &cell) &&
             pointer_on_ground(&self->pointer, &self->camera, &self->doc, &point))
        edit_path_end(self, self->pointer.is_shifted ? END_START : END_GOAL, point);
}

static uint32_t obstacle_under_pointer(const viewer *self, shape_group second_choice) {
    sight_ray ray = camera_sight(&self->camera, self->pointer.at);
    const shape_group groups[] = {GROUP_SOLIDS, second_choice, GROUP_GROUND};
    uint32_t number = NG_NO_OBSTACLE;
    for (size_t n = 0; n < sizeof groups / sizeof *groups && number == NG_NO_OBSTACLE; n++)
        number = viewer_pick(self, groups[n], ray).number;
    return number;
}

static void click_with_box(viewer *self) {
    if (self->is_commanding) {
        command_click(self, self->pointer.is_shifted);
        return;
    }
    uint32_t number = obstacle_under_pointer(self, GROUP_SEE_THROUGH);
    if (number != NG_NO_OBSTACLE) toggle_selected(&self->doc, number);
}

static void click(viewer *self) {
    const pointer_state *pointer = &self->pointer;
    bool held_the_camera = pointer->grip == GRIP_ORBIT || pointer->grip == GRIP_PAN;
    /* Selected ground may fill the view, and leave nowhere else to click. */
    bool held_ground = pointer->grip == GRIP_OBSTACLE &&
                       obstacle_is_in_group(&self->obstacles, self->doc.selected_obstacle, GROUP_GROUND);
    if (pointer->button == BUTTON_LEFT && (held_the_camera || held_ground))
        click_on_nothing_solid(self);
    else if (pointer->grip == GRIP_OBSTACLE)
        select_obstacle(&self->doc, self->doc.selected_obstacle);
    if (pointer->grip == GRIP_BOX) click_with_box(self);
    if (pointer->button == BUTTON_RIGHT && is_on_ground(&self->doc))
        select_obstacle(&self->doc, obstacle_under_pointer(self, GROUP_GROUND));
}

static void end_drag(viewer *self) {
    const pointer_state *pointer = &self->pointer;
    if (pointer->grip == GRIP_BUILDING) building_finish(self);
    if (pointer->grip == GRIP_BOX && self->is_commanding)
        command_select_box(self, pointer->pressed_at, pointer->at, pointer->is_shifted);
    else if (pointer->grip == GRIP_BOX)
        selection_add_box(self, pointer->pressed_at, pointer->at);
}

void pointer_release(viewer *self, pointer_button button) {
    pointer_state *pointer = &self->pointer;
    if (pointer->grip == GRIP_NONE || button != pointer->button) return;
    if (pointer->has_moved)
        end_drag(self);
    else
        click(self);
    /* On a map, painted cells are walls as its own are. */
    if (pointer->grip == GRIP_BRUSH) self->walls.is_stale = true;
    pointer->grip = GRIP_NONE;
    history_end_gesture(&self->doc.history);
}

void pointer_zoom(viewer *self, float steps) {
    ng_vec3 point;
    if (is_on_ground(&self->doc) && pointer_on_ground(&self->pointer, &self->camera, &self->doc, &point))
        camera_zoom_towards(&self->camera, to_local(&self->doc, point), steps);
    else
        camera_zoom(&self->camera, self->pointer.at, steps);
}
