/* Selecting many obstacles, and the handles that move, turn and resize them. */
#include "fixture.h"
#include "viewer/model/outliner.h"
#include "viewer/model/roaming.h"
#include "viewer/model/sketch.h"

#include <cglm/struct.h>

#include <string.h>

#define STORE                                                                                                          \
    YARD "  - {type: box, name: Left shelf, position: [-6, 1, -5], size: [2, 2, 2]}\n"                                 \
         "  - {type: sphere, name: ball, position: [6, 1, -5], radius: 1}\n"

static viewer *with_crate_selected(const char *tool_key) {
    viewer *self = show_scene(STORE);
    click(self, (ng_vec3){0, 2, 6}, false);
    press(self, tool_key);
    return self;
}

static vec2s seen_at(const viewer *self, vec3s point) {
    return screen_place_of(self, to_world(&self->doc, point));
}

/* From near its tip, by a length in the world. The pointer strays sideways, which must not count. */
static void pull_arm(viewer *self, int axis, float length) {
    gizmo handles = viewer_gizmo(self);
    vec3s way = handles.handles[axis].axis;
    vec3s from = glms_vec3_add(handles.pivot, glms_vec3_scale(way, 0.9f * handles.length));
    vec3s to = glms_vec3_add(from, glms_vec3_scale(way, length));
    drag_on_screen(self, seen_at(self, from), glms_vec2_adds(seen_at(self, to), 0.2f), false);
}

static void control_click(viewer *self, ng_vec3 point) {
    self->pointer.holds_control = true;
    click(self, point, false);
    self->pointer.holds_control = false;
}

TEST(each_arm_moves_along_its_own_axis_alone) {
    for (int axis = 0; axis < 3; axis++) {
        viewer *self = with_crate_selected("1");
        pull_arm(self, axis, 2.3f);
        ng_vec3 at = obstacle_at(self, 0).position;
        assert_near(at.x, axis == 0 ? 2.3 : 0, axis == 0 ? 0.05 : 0);
        assert_near(at.y, axis == 1 ? 3.3 : 1, axis == 1 ? 0.05 : 0);
        assert_near(at.z, axis == 2 ? 8.3 : 6, axis == 2 ? 0.05 : 0);
        press(self, "Ctrl+Z");
        assert_true(history_is_saved(&self->doc.history));
        viewer_destroy(self);
    }
}

TEST(snapping_keeps_to_whole_steps) {
    viewer *self = with_crate_selected("1");
    press(self, "X");
    pull_arm(self, 0, 2.3f);
    assert_near(obstacle_at(self, 0).position.x, 2, 0);
    viewer_destroy(self);
}

TEST(a_ring_turns_by_the_angle_dragged_and_snaps_to_angles) {
    viewer *self = with_crate_selected("2");
    press(self, "X");
    const gizmo_handle ring = viewer_gizmo(self).handles[1];
    /* A ring has a point each 7.5 degrees, and this goes a little past 30. */
    drag_on_screen(self, ring.points[4], glms_vec2_lerp(ring.points[8], ring.points[9], 0.4f), false);
    ng_quat turn = obstacle_at(self, 0).rotation;
    assert_near(fabs(turn.y), sin(15 * GLM_PI / 180), 1e-6);
    assert_near(hypot(turn.x, turn.z), 0, 1e-9);
    assert_non_null(strstr(self->pointer.readout, "30 degrees about y"));
    viewer_destroy(self);
}

TEST(resizing_along_y_leaves_the_other_sizes_and_the_foot_on_the_ground) {
    viewer *self = with_crate_selected("3");
    pull_arm(self, 1, viewer_gizmo(self).length);
    ng_obstacle crate = obstacle_at(self, 0);
    assert_near(crate.size.y, 4, 0.1);
    assert_near(crate.size.x, 2, 0);
    assert_near(crate.size.z, 2, 0);
    assert_near(crate.position.y - crate.size.y / 2, 0, 0.011);
    viewer_destroy(self);
}

TEST(the_value_is_on_show_only_during_a_drag) {
    viewer *self = with_crate_selected("1");
    point_at(self, (ng_vec3){-0.8, 2, 5.2});
    pointer_press(self, BUTTON_LEFT, false);
    point_at(self, (ng_vec3){-3.8, 2, 5.2});
    for (int is_released = 0; is_released < 2; is_released++) {
        sketch drawn;
        sketch_view(&drawn, self);
        bool has_value = false;
        for (size_t n = 0; n < drawn.mark_count; n++) has_value |= strcmp(drawn.marks[n].text, "x -3  y 1  z 6") == 0;
        assert_int_equal(has_value, !is_released);
        pointer_release(self, BUTTON_LEFT);
    }
    viewer_destroy(self);
}

TEST(control_clicks_select_several_which_move_and_are_undone_as_one) {
    viewer *self = with_crate_selected("1");
    control_click(self, (ng_vec3){-6, 2, -5});
    control_click(self, (ng_vec3){6, 2, -5});
    control_click(self, (ng_vec3){-6, 2, -5});
    assert_int_equal(selected_count(&self->doc), 2);
    pull_arm(self, 2, -2);
    assert_near(obstacle_at(self, 0).position.z, 4, 0.05);
    assert_near(obstacle_at(self, 1).position.z, -5, 0);
    assert_near(obstacle_at(self, 2).position.z, -7, 0.05);
    press(self, "Ctrl+Z");
    assert_true(history_is_saved(&self->doc.history));
    viewer_destroy(self);
}

TEST(a_box_selects_what_is_in_it_to_duplicate_and_delete) {
    viewer *self = show_scene(STORE);
    press(self, "T");
    self->pointer.holds_control = true;
    drag(self, (ng_vec3){-9, 0, -9}, (ng_vec3){9, 0, -2});
    assert_false(is_selected(&self->doc, 0));
    press(self, "Ctrl+D");
    assert_int_equal(self->doc.scene_info.obstacle_count, 5);
    assert_near(obstacle_at(self, 4).position.x - obstacle_at(self, 3).position.x, 12, 1e-9);
    assert_true(is_selected(&self->doc, 3) && is_selected(&self->doc, 4) && !is_selected(&self->doc, 1));
    press(self, "Ctrl+A");
    press(self, "Delete");
    assert_int_equal(self->doc.scene_info.obstacle_count, 0);
    press(self, "Ctrl+Z");
    assert_int_equal(self->doc.scene_info.obstacle_count, 5);
    viewer_destroy(self);
}

TEST(the_list_finds_objects_by_any_of_their_words_and_follows_edits) {
    viewer *self = show_scene(STORE);
    outliner_update(self);
    assert_int_equal(self->objects.count, 4);
    strcpy(self->objects.wanted, "left SH");
    outliner_update(self);
    assert_int_equal(self->objects.count, 1);
    outliner_select(self, self->objects.items[0], false);
    assert_int_equal(self->doc.selected_obstacle, 1);
    assert_true(object_is_selected(&self->doc, self->objects.items[0]));
    strcpy(self->objects.wanted, "box");
    outliner_select_all(self);
    press(self, "Delete");
    outliner_update(self);
    assert_int_equal(self->objects.count, 0);
    assert_int_equal(obstacle_at(self, 0).shape, NG_SHAPE_SPHERE);
    viewer_destroy(self);
}

TEST(focusing_brings_the_selection_to_the_middle_and_nearer) {
    viewer *self = with_crate_selected("1");
    float distance = self->camera.distance;
    press(self, "F");
    vec2s at = screen_place_of(self, (ng_vec3){0, 1, 6});
    assert_near(at.x, self->camera.width / 2, self->camera.width / 10);
    assert_near(at.y, self->camera.height / 2, self->camera.height / 10);
    assert_true(self->camera.distance < 0.7 * distance);
    viewer_destroy(self);
}

TEST(flying_goes_where_the_camera_looks_and_rests_when_the_key_is_let_go) {
    viewer *self = show_scene(DECK);
    sight_ray ahead = camera_ray(&self->camera, (vec2s){{self->camera.width / 2, self->camera.height / 2}});
    vec3s before = camera_eye(&self->camera);
    roam_hold_key(self, FLY_AHEAD, true);
    assert_true(viewer_is_busy(self));
    for (int frame = 0; frame < 30; frame++) viewer_update(self, 1.0 / 60, INFINITY);
    vec3s gone = glms_vec3_sub(camera_eye(&self->camera), before);
    assert_true(glms_vec3_norm(gone) > 2);
    assert_near(glms_vec3_dot(glms_vec3_normalize(gone), ahead.direction), 1, 1e-3);
    roam_hold_key(self, FLY_AHEAD, false);
    viewer_update(self, 1, INFINITY);
    assert_false(viewer_is_busy(self));

    before = camera_eye(&self->camera);
    drag_on_screen(self, (vec2s){{5, 5}}, (vec2s){{105, 5}}, false);
    assert_near(glms_vec3_distance(before, camera_eye(&self->camera)), 0, 1e-3);
    viewer_destroy(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_arm_moves_along_its_own_axis_alone),
        cmocka_unit_test(snapping_keeps_to_whole_steps),
        cmocka_unit_test(a_ring_turns_by_the_angle_dragged_and_snaps_to_angles),
        cmocka_unit_test(resizing_along_y_leaves_the_other_sizes_and_the_foot_on_the_ground),
        cmocka_unit_test(the_value_is_on_show_only_during_a_drag),
        cmocka_unit_test(control_clicks_select_several_which_move_and_are_undone_as_one),
        cmocka_unit_test(a_box_selects_what_is_in_it_to_duplicate_and_delete),
        cmocka_unit_test(the_list_finds_objects_by_any_of_their_words_and_follows_edits),
        cmocka_unit_test(focusing_brings_the_selection_to_the_middle_and_nearer),
        cmocka_unit_test(flying_goes_where_the_camera_looks_and_rests_when_the_key_is_let_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
