/* Walls, floors and ramps drawn with a drag, and cells painted with the brush. */
#include "fixture.h"
#include "viewer/model/brush.h"

static viewer *empty_world(void) {
    viewer *self = viewer_create();
    assert_int_equal(files_start_afresh(self, "", NULL, NULL), NG_OK);
    settle(self);
    return self;
}

static void draw(viewer *self, const char *tool_key, ng_vec3 from, ng_vec3 to) {
    press(self, tool_key);
    drag(self, from, to);
}

static void place_ends(viewer *self, ng_vec3 start, ng_vec3 goal) {
    point_at(self, start);
    press(self, "S");
    point_at(self, goal);
    press(self, "G");
}

static ng_obstacle last_obstacle(const viewer *self) {
    return obstacle_at(self, self->doc.scene_info.obstacle_count - 1);
}

TEST(four_walls_close_a_room_at_any_angle_and_undo_opens_it) {
    for (int degrees = 0; degrees < 90; degrees += 13) {
        viewer *self = empty_world();
        self->tools.snaps = degrees % 2;
        ng_vec3 corners[5];
        for (int n = 0; n < 5; n++) {
            double angle = (degrees + 90 * n) * M_PI / 180;
            corners[n] = (ng_vec3){5 * cos(angle), 0, 5 * sin(angle)};
        }
        place_ends(self, (ng_vec3){0, 0, 0}, (ng_vec3){-8, 0, -8});
        for (int n = 0; n < 4; n++) draw(self, "4", corners[n], corners[n + 1]);
        assert_int_equal(shown_path(self).outcome, NG_NO_PATH);
        assert_near(last_obstacle(self).position.y, last_obstacle(self).size.y / 2, 1e-9);
        press(self, "Ctrl+Z");
        assert_int_equal(shown_path(self).outcome, NG_FOUND);
        viewer_destroy(self);
    }
}

TEST(a_ramp_leads_onto_a_floor_whichever_way_it_is_drawn) {
    const ng_vec3 foot = {-4, 0, 0};
    for (int way = 0; way < 4; way++) {
        viewer *self = empty_world();
        if (way >= 2) press(self, "T");
        draw(self, "5", (ng_vec3){2, 0, -4}, (ng_vec3){8, 0, 4});
        ng_vec3 top = {4, self->tools.floor_height, 0};
        place_ends(self, (ng_vec3){-8, 0, -5}, (ng_vec3){6, top.y, 2});
        assert_int_equal(shown_path(self).outcome, NG_NO_PATH);
        draw(self, "6", way % 2 ? top : foot, way % 2 ? foot : top);
        assert_int_equal(shown_path(self).outcome, NG_FOUND);
        press(self, "Ctrl+Z");
        assert_int_equal(shown_path(self).outcome, NG_NO_PATH);
        viewer_destroy(self);
    }
}

TEST(undoing_the_first_floor_makes_the_world_flat_again) {
    viewer *self = empty_world();
    draw(self, "5", (ng_vec3){2, 0, -4}, (ng_vec3){8, 0, 4});
    assert_true(is_on_ground(&self->doc));
    press(self, "Ctrl+Z");
    assert_false(is_on_ground(&self->doc));
    assert_int_equal(self->doc.scene_info.obstacle_count, 0);
    viewer_destroy(self);
}

TEST(what_is_drawn_or_placed_on_a_deck_rests_on_it) {
    viewer *self = show_scene(DECK);
    draw(self, "4", (ng_vec3){4, 3, 2}, (ng_vec3){8, 3, 8});
    ng_obstacle wall = last_obstacle(self);
    assert_near(wall.position.y - wall.size.y / 2, 3, 0.011);
    point_at(self, (ng_vec3){8, 3, 1});
    press(self, "O");
    assert_near(last_obstacle(self).position.y - last_obstacle(self).radius, 3, 0.011);
    viewer_destroy(self);
}

TEST(a_drag_that_comes_back_builds_nothing) {
    viewer *self = empty_world();
    press(self, "4");
    point_at(self, (ng_vec3){1, 0, 1});
    pointer_press(self, BUTTON_LEFT, false);
    point_at(self, (ng_vec3){5, 0, 1});
    point_at(self, (ng_vec3){1, 0, 1});
    pointer_release(self, BUTTON_LEFT);
    assert_true(history_is_saved(&self->doc.history));
    viewer_destroy(self);
}

TEST(a_painted_line_blocks_until_a_gap_is_rubbed_out_and_a_stroke_is_one_step) {
    viewer *self = show_scene(YARD);
    self->tools.brush_radius = 0.1;
    draw(self, "7", (ng_vec3){-5.5, 0, -9.5}, (ng_vec3){-2.5, 0, 9.5});
    assert_int_equal(shown_path(self).outcome, NG_NO_PATH);
    self->tools.brush = BRUSH_ERASES;
    drag(self, (ng_vec3){-7.5, 0, 0.5}, (ng_vec3){-0.5, 0, 0.5});
    assert_near(shown_path(self).cost, 17, 1e-4);
    press(self, "Ctrl+Z");
    assert_int_equal(shown_path(self).outcome, NG_NO_PATH);
    press(self, "Ctrl+Z");
    assert_true(history_is_saved(&self->doc.history));
    assert_near(shown_path(self).cost, 17, 1e-4);
    viewer_destroy(self);
}

TEST(a_painted_cost_is_paid) {
    viewer *self = show_scene(YARD);
    self->tools.brush = BRUSH_COSTS;
    self->tools.brush_radius = 0.1;
    self->tools.brush_cost = 4;
    draw(self, "7", (ng_vec3){-5.5, 0, -9.5}, (ng_vec3){-5.5, 0, 9.5});
    assert_near(shown_path(self).cost, 17 + 3, 1e-4);
    viewer_destroy(self);
}

static double distance_to_stroke(double x, double z, ng_vec3 from, ng_vec3 to) {
    double along_x = to.x - from.x, along_z = to.z - from.z;
    double share = ((x - from.x) * along_x + (z - from.z) * along_z) / fmax(pow(hypot(along_x, along_z), 2), 1e-9);
    share = fmin(fmax(share, 0), 1);
    return hypot(x - from.x - share * along_x, z - from.z - share * along_z);
}

TEST(a_stroke_takes_the_cells_within_the_radius_of_its_line) {
    for (int n = 0; n < 200; n++) {
        viewer *self = show_scene("world: {size: [20, 20], node_radius: 0.5}\n");
        ng_vec3 from = {n * 7 % 26 - 12.5, 0, n * 11 % 23 - 11.5}, to = {n * 5 % 19 - 9.5, 0, n * 3 % 29 - 14.5};
        self->tools.brush_radius = 1 + n % 7 * 0.5;
        brush_stroke(self, from, to);
        for (int cell = 0; cell < 400; cell++) {
            int i = cell % 20, k = cell / 20;
            double outside = distance_to_stroke(i - 9.5, k - 9.5, from, to) - self->tools.brush_radius;
            assert_int_equal(ng_grid_is_walkable(self->doc.grid, (ng_vec3){i - 9.5, 0, k - 9.5}), outside > 1e-6);
        }
        viewer_destroy(self);
    }
}

TEST(a_ramp_that_ends_on_the_side_of_a_floor_reaches_its_top) {
    viewer *self = empty_world();
    draw(self, "5", (ng_vec3){-4, 0, 2}, (ng_vec3){4, 0, 8});
    place_ends(self, (ng_vec3){-8, 0, -5}, (ng_vec3){2, self->tools.floor_height, 6});
    draw(self, "6", (ng_vec3){0, 0, -4}, (ng_vec3){0, self->tools.floor_height / 2, 2});
    assert_int_equal(shown_path(self).outcome, NG_FOUND);
    viewer_destroy(self);
}

TEST(a_floor_can_be_drawn_where_there_is_no_ground) {
    viewer *self = empty_world();
    draw(self, "5", (ng_vec3){-4, 0, 2}, (ng_vec3){4, 0, 8});
    press(self, "Ctrl+A");
    press(self, "Delete");
    assert_true(self->doc.has_no_footing);
    draw(self, "5", (ng_vec3){-4, 0, 2}, (ng_vec3){4, 0, 8});
    assert_false(self->doc.has_no_footing);
    viewer_destroy(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_walls_close_a_room_at_any_angle_and_undo_opens_it),
        cmocka_unit_test(a_ramp_leads_onto_a_floor_whichever_way_it_is_drawn),
        cmocka_unit_test(undoing_the_first_floor_makes_the_world_flat_again),
        cmocka_unit_test(what_is_drawn_or_placed_on_a_deck_rests_on_it),
        cmocka_unit_test(a_drag_that_comes_back_builds_nothing),
        cmocka_unit_test(a_painted_line_blocks_until_a_gap_is_rubbed_out_and_a_stroke_is_one_step),
        cmocka_unit_test(a_painted_cost_is_paid),
        cmocka_unit_test(a_stroke_takes_the_cells_within_the_radius_of_its_line),
        cmocka_unit_test(a_ramp_that_ends_on_the_side_of_a_floor_reaches_its_top),
        cmocka_unit_test(a_floor_can_be_drawn_where_there_is_no_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
