#include "fixture.h"

#include <string.h>

static const ng_vec3 crate_top = {0, 2, 6};

static void assert_cells_match_the_grid(const viewer *self) {
    uint8_t walkable[20 * 20];
    assert_int_equal(ng_grid_read_walkable(self->doc.grid, (ng_rect){0, 0, 20, 20}, walkable, NULL), NG_OK);
    assert_memory_equal(walkable, self->cells.planes[PLANE_WALKABLE].bytes, sizeof walkable);
}

TEST(a_whole_drag_is_one_step_to_undo) {
    viewer *self = show_scene(YARD);
    drag(self, crate_top, (ng_vec3){1, 2, 0.5});
    assert_near(obstacle_at(self, 0).position.x, 1, 0.011);
    assert_near(obstacle_at(self, 0).position.z, 0.5, 0.011);
    assert_true(shown_path(self).cost > 17.5);
    assert_false(history_is_saved(&self->doc.history));
    press(self, "Ctrl+Z");
    assert_near(obstacle_at(self, 0).position.z, 6, 0);
    assert_near(shown_path(self).cost, 17, 1e-4);
    assert_true(history_is_saved(&self->doc.history));
    press(self, "Ctrl+Shift+Z");
    assert_true(shown_path(self).cost > 17.5);
    viewer_destroy(self);
}

TEST(a_drag_redoes_only_the_cells_and_the_instance_that_changed) {
    viewer *self = show_scene(YARD "  - {type: box, position: [7, 1, -7], size: [1, 1, 1]}\n");
    batch *boxes = &self->shapes.batches[GROUP_SOLIDS][MESH_BOX];
    self->cells.planes[PLANE_WALKABLE].dirty.width = 0;
    boxes->dirty_to = 0;
    drag(self, crate_top, (ng_vec3){2, 2, 6});
    assert_cells_match_the_grid(self);
    assert_in_range(self->cells.planes[PLANE_WALKABLE].dirty.width, 1, 10);
    assert_int_equal(boxes->dirty_to, 1);
    assert_near(boxes->items[0].position.x, 2, 0.011);
    assert_true(viewer_is_busy(self));
    viewer_update(self, 1, INFINITY);
    assert_false(viewer_is_busy(self));
    viewer_destroy(self);
}

TEST(the_tools_lift_turn_and_resize) {
    viewer *self = show_scene(YARD);
    press(self, "2");
    drag(self, crate_top, (ng_vec3){3, 2, 6});
    assert_true(fabs(obstacle_at(self, 0).rotation.y) > 0.1);
    press(self, "Escape");
    press(self, "3");
    drag(self, crate_top, (ng_vec3){3, 2, 6});
    assert_true(obstacle_at(self, 0).size.x > 2.5);
    press(self, "Escape");
    drag_on_screen(self, screen_place_of(self, crate_top), screen_place_of(self, (ng_vec3){0, 8, 6}), true);
    assert_near(obstacle_at(self, 0).position.x, 0, 0);
    assert_true(ng_grid_is_walkable(self->doc.grid, (ng_vec3){0, 0, 6}));
    viewer_destroy(self);
}

TEST(the_ends_follow_clicks_and_drags) {
    viewer *self = show_scene(YARD);
    drag(self, (ng_vec3){8.5, 0.45, 0.5}, (ng_vec3){4.5, 0.45, 0.5});
    assert_near(shown_path(self).cost, 13, 1e-4);
    click(self, (ng_vec3){-8.5, 0, -5.5}, false);
    assert_near(shown_path(self).cost, 6, 1e-4);
    click(self, (ng_vec3){-6.5, 0, -5.5}, true);
    assert_near(shown_path(self).cost, 2, 1e-4);
    viewer_destroy(self);
}

TEST(two_clicks_give_a_bare_scene_its_path) {
    viewer *self = show_scene("world: {size: [20, 20], node_radius: 0.5}\n");
    click(self, (ng_vec3){-3.5, 0, 0.5}, false);
    assert_int_equal(self->doc.scene_info.path_count, 0);
    assert_non_null(strstr(describe_outcome(&self->routes, &self->doc).text, "goal"));
    click(self, (ng_vec3){3.5, 0, 0.5}, false);
    assert_near(shown_path(self).cost, 7, 1e-4);
    viewer_destroy(self);
}

TEST(adding_duplicating_and_deleting_are_undone_in_order) {
    viewer *self = show_scene(YARD);
    const char *const keys[] = {"O",      "Ctrl+D", "Delete", "Ctrl+Z", "Ctrl+Z",
                                "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "B",      "Ctrl+Y"};
    const uint32_t counts[] = {2, 3, 2, 3, 2, 1, 1, 2, 3, 3};
    for (size_t n = 0; n < sizeof counts / sizeof *counts; n++) {
        press(self, keys[n]);
        assert_int_equal(self->doc.world_info.obstacle_count, counts[n]);
        assert_cells_match_the_grid(self);
    }
    assert_int_equal(obstacle_at(self, 2).shape, NG_SHAPE_BOX);
    viewer_destroy(self);
}

TEST(a_refused_edit_is_reported_and_leaves_no_step) {
    viewer *self = show_scene(YARD);
    ng_obstacle crate = obstacle_at(self, 0);
    self->doc.selected_obstacle = 0;
    crate.size.x = -1;
    edit_obstacle(self, &crate);
    assert_true(self->notice.is_fault);
    assert_true(history_is_saved(&self->doc.history));
    assert_false(history_undo(&self->doc.history));
    viewer_destroy(self);
}

TEST(only_the_oldest_steps_are_forgotten) {
    viewer *self = show_scene(YARD);
    for (int n = 0; n < MOST_UNDO_STEPS + 5; n++) run_action(self, DO_ADD_BOX);
    for (int n = 0; n < MOST_UNDO_STEPS + 5; n++) run_action(self, DO_UNDO);
    assert_int_equal(self->doc.scene_info.obstacle_count, 1 + 5);
    viewer_destroy(self);
}

TEST(the_world_and_the_agent_change_live) {
    viewer *self = show_scene(YARD);
    ng_world_desc world;
    ng_agent agent;
    self->layers[LAYER_FIELD] = true;
    playback_seek(self, 1);
    edit_add_agent(self);
    settle(self);
    assert_true(get_agent(&self->doc, self->doc.agent, &agent));
    agent.radius = 5;
    edit_agent(self, &agent);
    viewer_update(self, 0.1, INFINITY);
    assert_cells_match_the_grid(self);
    assert_true(shown_path(self).cost > 17.5);
    ng_scene_get_world(scene_of(&self->doc), &world, sizeof world);
    world.node_radius = 0.25;
    world.unwalkable = 0;
    edit_world(self, &world);
    settle(self);
    assert_int_equal(self->cells.width, 40);
    assert_near(shown_path(self).cost, 17, 1e-4);
    assert_int_equal(self->shapes.batches[GROUP_SEE_THROUGH][MESH_BOX].count, 1);
    viewer_destroy(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_whole_drag_is_one_step_to_undo),
                                       cmocka_unit_test(a_drag_redoes_only_the_cells_and_the_instance_that_changed),
                                       cmocka_unit_test(the_tools_lift_turn_and_resize),
                                       cmocka_unit_test(the_ends_follow_clicks_and_drags),
                                       cmocka_unit_test(two_clicks_give_a_bare_scene_its_path),
                                       cmocka_unit_test(adding_duplicating_and_deleting_are_undone_in_order),
                                       cmocka_unit_test(a_refused_edit_is_reported_and_leaves_no_step),
                                       cmocka_unit_test(only_the_oldest_steps_are_forgotten),
                                       cmocka_unit_test(the_world_and_the_agent_change_live)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
