#include "fixture.h"

#include <cglm/struct.h>

#include <string.h>

viewer *show_scene(const char *text) {
    ng_scene *scene = NULL;
    ng_error error;
    viewer *self = viewer_create();
    if (ng_scene_parse(text, strlen(text), "test.yaml", NULL, &scene, &error) != NG_OK) fail_msg("%s", error.message);
    assert_int_equal(viewer_show(self, scene, NG_NO_AGENT, &error), NG_OK);
    settle(self);
    return self;
}

void settle(viewer *self) {
    viewer_update(self, 0, INFINITY);
}

void press(viewer *self, const char *key) {
    press_key(self, key, false);
    settle(self);
}

vec2s screen_place_of(const viewer *self, ng_vec3 point) {
    vec2s on_screen;
    assert_true(camera_project(&self->camera, to_local(&self->doc, point), &on_screen));
    return on_screen;
}

static void move_pointer(viewer *self, vec2s to) {
    self->pointer.is_inside = true;
    pointer_move(self, to);
    settle(self);
}

void point_at(viewer *self, ng_vec3 point) {
    move_pointer(self, screen_place_of(self, point));
}

void click(viewer *self, ng_vec3 point, bool is_shifted) {
    point_at(self, point);
    pointer_press(self, BUTTON_LEFT, is_shifted);
    pointer_release(self, BUTTON_LEFT);
    settle(self);
}

void drag_on_screen(viewer *self, vec2s from, vec2s to, bool is_shifted) {
    enum { STEPS = 4 };
    move_pointer(self, from);
    pointer_press(self, BUTTON_LEFT, is_shifted);
    for (int step = 1; step <= STEPS; step++) move_pointer(self, glms_vec2_lerp(from, to, (float)step / STEPS));
    pointer_release(self, BUTTON_LEFT);
    settle(self);
}

void drag(viewer *self, ng_vec3 from, ng_vec3 to) {
    drag_on_screen(self, screen_place_of(self, from), screen_place_of(self, to), false);
}

ng_obstacle obstacle_at(const viewer *self, uint32_t number) {
    ng_obstacle obstacle;
    assert_int_equal(ng_scene_get_obstacle(scene_of(&self->doc), number, &obstacle, sizeof obstacle, NULL), NG_OK);
    return obstacle;
}

ng_path_info shown_path(const viewer *self) {
    ng_path_info info;
    assert_non_null(route_path(&self->routes, self->doc.selected_path));
    ng_path_get_info(route_path(&self->routes, self->doc.selected_path), &info, sizeof info);
    return info;
}

sentence hover_text(const viewer *self) {
    picture_sources from = viewer_sources(self);
    return describe_hover(&from);
}

floor_texel floor_shown_at(const viewer *self, ng_vec3 point) {
    ng_cell cell;
    const floor_texel *floor;
    assert_true(ng_world_cell_at(ng_stage_world(self->doc.stage), point, &cell));
    for (uint32_t storey = 0; (floor = floor_table_at(&self->cells.floors.table, cell, storey)); storey++) {
        if (floor->kind != FLOOR_ABSENT && fabsf(floor->height - to_local(&self->doc, point).y) < 0.1f) return *floor;
    }
    return (floor_texel){.kind = FLOOR_ABSENT};
}
