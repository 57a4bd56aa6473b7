#include "fixture.h"

#define WITH_DOOR YARD "events: [{at: 2, add: {type: box, position: [0, 1, 0], size: [1, 2, 8]}}]\n"

static size_t count_closed(const viewer *self) {
    size_t count = 0;
    for (int n = 0; n < 20 * 20; n++) count += self->cells.planes[PLANE_STATE].bytes[n] == NG_NODE_CLOSED;
    return count;
}

TEST(stepping_closes_a_node_at_a_time_and_ends_with_the_same_path) {
    viewer *self = show_scene(YARD "search: {algorithm: dijkstra}\n");
    ng_path_info whole = shown_path(self);
    for (size_t steps = 1; steps <= 5; steps++) {
        run_action(self, DO_STEP_SEARCH);
        viewer_update(self, 1, INFINITY);
        assert_int_equal(count_closed(self), steps);
        assert_null(route_path(&self->routes, 0));
    }
    run_action(self, DO_PAUSE_SEARCH);
    viewer_update(self, 100, INFINITY);
    assert_int_equal(shown_path(self).expanded, whole.expanded);
    assert_false(viewer_is_busy(self));
    viewer_destroy(self);
}

TEST(scores_appear_only_when_zoomed_in) {
    viewer *self = show_scene(YARD "search: {algorithm: dijkstra}\n");
    self->layers[LAYER_SCORES] = true;
    settle(self);
    assert_int_equal(self->labels.count, 0);
    camera_zoom(&self->camera, (vec2s){{640, 400}}, 8);
    settle(self);
    assert_true(self->labels.count > 10);
    viewer_destroy(self);
}

static bool has_score_at(const viewer *self, ng_vec3 point) {
    vec2s at;
    assert_true(camera_project(&self->camera, to_local(&self->doc, point), &at));
    for (size_t n = 0; n < self->labels.count; n++) {
        if (hypotf(self->labels.items[n].at.x - at.x, self->labels.items[n].at.y - at.y) < 1) return true;
    }
    return false;
}

TEST(no_score_is_written_on_an_obstacle_in_front_of_its_cell) {
    viewer *self = show_scene(YARD "  - {type: box, position: [0, 2, -2], size: [4, 4, 0.5]}\n"
                                   "search: {algorithm: dijkstra}\n");
    ng_vec3 behind = {0.5, 0, -0.5}, beside = {-4.5, 0, -0.5};
    self->layers[LAYER_SCORES] = true;
    camera_zoom(&self->camera, (vec2s){{640, 400}}, 5);
    settle(self);
    assert_true(has_score_at(self, beside));
    assert_false(has_score_at(self, behind));
    self->layers[LAYER_OBSTACLES] = false;
    settle(self);
    assert_true(has_score_at(self, behind));
    viewer_destroy(self);
}

TEST(scrubbing_back_gives_what_playing_forward_gave) {
    viewer *self = show_scene(WITH_DOOR);
    playback_seek(self, 6);
    ng_vec3 first = ng_walker_position(walker_of_path(&self->timeline, 0));
    playback_seek(self, 15);
    playback_seek(self, 6);
    settle(self);
    assert_near(ng_walker_position(walker_of_path(&self->timeline, 0)).z, first.z, 0);
    assert_true(fabs(first.z - 0.5) > 0.5);
    assert_true(shown_path(self).cost > 18);
    run_action(self, DO_REWIND);
    settle(self);
    assert_near(shown_path(self).cost, 17, 1e-4);
    viewer_destroy(self);
}

TEST(a_walker_goes_round_what_is_put_in_its_way) {
    viewer *self = show_scene(YARD);
    run_action(self, DO_PLAY);
    viewer_update(self, 3, INFINITY);
    run_action(self, DO_ADD_SPHERE);
    assert_near(ng_walker_position(walker_of_path(&self->timeline, 0)).x, -5.5, 1e-6);
    assert_int_equal(ng_walker_state(walker_of_path(&self->timeline, 0)), NG_WALKER_MOVING);
    drag(self, (ng_vec3){0, 2, 6}, (ng_vec3){4, 2, 0.5});
    for (int frame = 0; frame < 400 && self->timeline.is_playing; frame++) {
        viewer_update(self, 0.1, INFINITY);
        assert_true(ng_grid_is_walkable(self->doc.grid, ng_walker_position(walker_of_path(&self->timeline, 0))));
    }
    assert_false(self->timeline.is_playing);
    assert_near(ng_walker_position(walker_of_path(&self->timeline, 0)).x, 8.5, 1e-6);
    assert_true(self->timeline.time > 17.5);
    viewer_destroy(self);
}

TEST(regions_and_the_field_tell_the_sides_of_a_wall_apart) {
    viewer *self = show_scene(YARD "  - {type: box, position: [-4, 1, 0], size: [1, 2, 30]}\n");
    const uint8_t *first_row = self->cells.planes[PLANE_TINT].bytes;
    self->layers[LAYER_REGIONS] = true;
    settle(self);
    assert_int_equal(first_row[0], 1);
    assert_int_equal(first_row[19], 2);
    self->layers[LAYER_FIELD] = true;
    settle(self);
    assert_int_equal(first_row[0], 0);
    assert_true(first_row[10] > first_row[19] && first_row[19] > 2);
    viewer_destroy(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(stepping_closes_a_node_at_a_time_and_ends_with_the_same_path),
                                       cmocka_unit_test(scores_appear_only_when_zoomed_in),
                                       cmocka_unit_test(no_score_is_written_on_an_obstacle_in_front_of_its_cell),
                                       cmocka_unit_test(scrubbing_back_gives_what_playing_forward_gave),
                                       cmocka_unit_test(a_walker_goes_round_what_is_put_in_its_way),
                                       cmocka_unit_test(regions_and_the_field_tell_the_sides_of_a_wall_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
