/* Showing a crowd, and commanding it. */
#include "fixture.h"

static ng_vec3 position_of(const viewer *self, uint32_t number) {
    return ng_walker_position(ng_troupe_walker(self->timeline.troupe, number));
}

static uint32_t count_selected(const viewer *self) {
    uint32_t count = 0;
    for (uint32_t n = 0; n < self->timeline.walker_count; n++) count += self->timeline.notes[n].is_selected;
    return count;
}

static void play_to_the_end(viewer *self) {
    for (int frame = 0; frame < 2000 && self->timeline.is_playing; frame++) viewer_update(self, 0.05, 1);
    assert_false(self->timeline.is_playing);
}

/* In command and from above, with a group of nine about (-5, -5) besides the yard's own walker. */
static viewer *show_group(void) {
    viewer *self = show_scene(YARD);
    press_key(self, "T", false);
    press_key(self, "U", false);
    self->group_size = 9;
    click(self, (ng_vec3){-5, 0, -5}, false);
    settle(self);
    return self;
}

TEST(a_click_adds_a_group_which_is_saved_and_can_be_undone) {
    viewer *self = show_group();
    ng_scene_path path;
    assert_true(get_path(&self->doc, 1, &path) && path.count == 9 && is_crowd(&self->doc));
    assert_int_equal(self->timeline.walker_count, 10);
    assert_near(position_of(self, 1).x, -5, 0.05);
    press_key(self, "Ctrl+Z", false);
    assert_int_equal(self->timeline.walker_count, 1);
    press_key(self, "Ctrl+Z", false);
    assert_false(is_crowd(&self->doc) || self->is_commanding);
    viewer_destroy(self);
}

TEST(a_box_selects_and_a_click_sends_them_which_an_edit_does_not_undo) {
    viewer *self = show_group();
    drag(self, (ng_vec3){-8, 0, -8}, (ng_vec3){-2, 0, -2});
    assert_int_equal(count_selected(self), 9);
    click(self, (ng_vec3){5, 0, -5}, false);
    for (int frame = 0; frame < 20; frame++) viewer_update(self, 0.05, 1);
    point_at(self, (ng_vec3){-8, 0, 8});
    press_key(self, "B", false);
    play_to_the_end(self);
    for (uint32_t n = 1; n < 10; n++) assert_true(hypot(position_of(self, n).x - 5, position_of(self, n).z + 5) < 3.5);
    assert_int_equal(count_selected(self), 9);
    press_key(self, "Escape", false);
    assert_int_equal(count_selected(self), 0);
    viewer_destroy(self);
}

TEST(with_shift_they_keep_their_formation) {
    viewer *self = show_group();
    ng_vec3 before = position_of(self, 5);
    drag(self, (ng_vec3){-8, 0, -8}, (ng_vec3){-2, 0, -2});
    click(self, (ng_vec3){5, 0, -5}, true);
    play_to_the_end(self);
    assert_near(position_of(self, 5).x, before.x + 10, 0.3);
    assert_near(position_of(self, 5).z, before.z, 0.3);
    viewer_destroy(self);
}

TEST(a_click_on_a_body_selects_it_alone) {
    viewer *self = show_group();
    click(self, position_of(self, 3), false);
    assert_true(self->timeline.notes[3].is_selected && count_selected(self) == 1);
    click(self, position_of(self, 4), true);
    assert_int_equal(count_selected(self), 2);
    viewer_destroy(self);
}

TEST(the_velocity_layer_has_an_arrow_for_each_who_moves) {
    viewer *self = show_scene("crowd: true\n" YARD);
    self->layers[LAYER_VELOCITIES] = true;
    settle(self);
    const batch *arrows = &self->shapes.batches[GROUP_WALKERS][MESH_ARROW];
    assert_int_equal(self->timeline.walker_count, 1);
    assert_int_equal(arrows->count, 0);
    playback_seek(self, 1);
    settle(self);
    assert_int_equal(arrows->count, 1);
    assert_near(arrows->items[0].half_size.z, 0.5, 1e-4);
    viewer_destroy(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_adds_a_group_which_is_saved_and_can_be_undone),
        cmocka_unit_test(a_box_selects_and_a_click_sends_them_which_an_edit_does_not_undo),
        cmocka_unit_test(with_shift_they_keep_their_formation),
        cmocka_unit_test(a_click_on_a_body_selects_it_alone),
        cmocka_unit_test(the_velocity_layer_has_an_arrow_for_each_who_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
