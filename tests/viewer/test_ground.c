/* The viewer on a level with two storeys. */
#include "fixture.h"
#include "viewer/model/cut.h"
#include "viewer/model/picture/markers.h"

#include <cglm/struct.h>

#include <string.h>

enum { LAWN, DECK_SLAB, RAMP, CRATE };

static const ng_vec3 ON_DECK = {6.25, 3, 7.25};
static const ng_vec3 UNDER_DECK = {6.25, 0, 7.25};
static const ng_vec3 UNDER_CRATE = {-1.75, 0, -3.75};

static ng_vec3 on_ramp(double x) {
    return (ng_vec3){x, 0.3 * (x + 8), 6.25};
}

static ng_scene_path main_path(const viewer *self) {
    ng_scene_path path;
    assert_true(get_selected_path(&self->doc, &path));
    return path;
}

static void assert_at(ng_vec3 point, ng_vec3 wanted, double slack) {
    assert_near(point.x, wanted.x, slack);
    assert_near(point.y, wanted.y, slack);
    assert_near(point.z, wanted.z, slack);
}

static void assert_hover_says(viewer *self, ng_vec3 point, const char *words) {
    point_at(self, point);
    sentence said = hover_text(self);
    if (!strstr(said.text, words)) fail_msg("'%s' lacks '%s'", said.text, words);
}

TEST(each_floor_is_shown_at_its_own_height) {
    viewer *self = show_scene(DECK);
    assert_int_equal(floor_shown_at(self, ON_DECK).kind, FLOOR_WALKABLE);
    assert_int_equal(floor_shown_at(self, UNDER_DECK).kind, FLOOR_WALKABLE);
    assert_int_equal(floor_shown_at(self, on_ramp(-2.25)).kind, FLOOR_WALKABLE);
    assert_int_equal(floor_shown_at(self, UNDER_CRATE).kind, FLOOR_BLOCKED);
    assert_int_equal(floor_shown_at(self, (ng_vec3){-1.75, 1, -3.75}).kind, FLOOR_ABSENT);
    assert_int_equal(floor_shown_at(self, (ng_vec3){6.25, 3, 0.25}).kind, FLOOR_ABSENT);
    viewer_destroy(self);
}

static double height_of_way(ng_vec3 point) {
    if (point.x > 2) return 3;
    return point.z > 4 ? fmax(on_ramp(point.x).y, 0) : 0;
}

TEST(the_spheres_rest_on_the_ground_whatever_the_smoothing) {
    viewer *self = show_scene(DECK);
    ng_options options;
    assert_true(get_selected_options(&self->doc, &options));
    for (options.smooth = NG_SMOOTH_NONE; options.smooth <= NG_SMOOTH_CURVE; options.smooth++) {
        edit_options(self, &options);
        settle(self);
        const batch *balls = &self->shapes.batches[GROUP_ROUTES][MESH_ROUND];
        assert_true(balls->count > 40);
        for (size_t n = 0; n < balls->count; n++) {
            if (balls->items[n].stretch > 0) continue;
            ng_vec3 centre = to_world(&self->doc, balls->items[n].position);
            assert_near(centre.y - balls->items[n].half_size.y, height_of_way(centre), 0.02);
        }
    }
    viewer_destroy(self);
}

TEST(spheres_never_overlap_and_close_up_every_node_has_one) {
    viewer *self = show_scene(DECK);
    const batch *balls = &self->shapes.batches[GROUP_ROUTES][MESH_ROUND];
    /* The start, the goal and its flagpole come first. */
    const size_t first = 3;
    size_t nodes = self->routes.items[0].nodes.count;
    assert_int_equal(balls->count - first, nodes);
    pointer_zoom(self, -10);
    settle(self);
    assert_in_range(balls->count - first, 5, nodes / 2);
    for (size_t n = first + 1; n < balls->count; n++) {
        float apart = glms_vec3_distance(balls->items[n - 1].position, balls->items[n].position);
        assert_true(apart >= 2 * balls->items[n].half_size.x);
    }
    viewer_destroy(self);
}

TEST(a_walker_is_drawn_upstairs_by_the_end_of_the_timeline) {
    viewer *self = show_scene(DECK);
    edit_path_end(self, END_START, UNDER_DECK);
    playback_seek(self, timeline_length(&self->doc));
    settle(self);
    assert_near(to_world(&self->doc, self->shapes.batches[GROUP_WALKERS][MESH_ROUND].items[0].position).y, 3.9, 0.01);
    viewer_destroy(self);
}

TEST(a_click_lands_on_the_highest_floor_under_the_cut) {
    viewer *self = show_scene(DECK);
    run_action(self, DO_TOP);
    click(self, ON_DECK, false);
    assert_at(main_path(self).goal, ON_DECK, 0.02);
    click(self, on_ramp(-3), false);
    assert_at(main_path(self).goal, on_ramp(-3), 0.02);
    cut_set(self, 2);
    click(self, ON_DECK, false);
    assert_at(main_path(self).goal, UNDER_DECK, 0.02);
    assert_int_equal(shown_path(self).outcome, NG_FOUND);
    viewer_destroy(self);
}

TEST(two_clicks_make_a_path_that_climbs) {
    viewer *self = show_scene(DECK);
    edit_delete_path(self);
    click(self, (ng_vec3){5, 0, -5}, false);
    click(self, ON_DECK, false);
    assert_at(main_path(self).start, (ng_vec3){5, 0, -5}, 0.02);
    assert_at(main_path(self).goal, ON_DECK, 0.02);
    assert_int_equal(shown_path(self).outcome, NG_FOUND);
    viewer_destroy(self);
}

TEST(an_end_of_two_numbers_keeps_the_height_that_a_click_gives_it) {
    viewer *self = show_scene(DECK);
    ng_scene_path path = main_path(self);
    path.flags |= NG_SCENE_PATH_GOAL_ON_LOWEST;
    edit_path(self, &path);
    picture_sources from = viewer_sources(self);
    assert_true(to_world(&self->doc, end_marker(&from, 0, END_GOAL).position).y < 1);
    click(self, ON_DECK, false);
    assert_true(to_world(&self->doc, end_marker(&from, 0, END_GOAL).position).y > 3);
    viewer_destroy(self);
}

TEST(a_dragged_end_follows_the_ground) {
    viewer *self = show_scene(DECK);
    drag(self, main_path(self).goal, on_ramp(-3));
    assert_at(main_path(self).goal, on_ramp(-3), 0.03);
    viewer_destroy(self);
}

TEST(an_end_under_a_roof_is_dragged_along_its_own_storey) {
    viewer *self = show_scene(DECK);
    run_action(self, DO_TOP);
    edit_path_end(self, END_GOAL, UNDER_DECK);
    drag(self, UNDER_DECK, (ng_vec3){8, 0, 2});
    assert_at(main_path(self).goal, (ng_vec3){8, 0, 2}, 0.03);
    viewer_destroy(self);
}

TEST(a_dragged_obstacle_keeps_its_height_above_the_ground) {
    viewer *self = show_scene(DECK);
    run_action(self, DO_TOP);
    drag(self, obstacle_at(self, CRATE).position, ON_DECK);
    assert_at(obstacle_at(self, CRATE).position, (ng_vec3){6.25, 3.5, 7.25}, 0.03);
    assert_int_equal(floor_shown_at(self, ON_DECK).kind, FLOOR_BLOCKED);
    assert_int_equal(floor_shown_at(self, UNDER_DECK).kind, FLOOR_WALKABLE);
    assert_int_equal(floor_shown_at(self, UNDER_CRATE).kind, FLOOR_WALKABLE);
    viewer_destroy(self);
}

TEST(a_new_obstacle_stands_on_the_floor_under_the_pointer_and_is_not_ground) {
    viewer *self = show_scene(DECK);
    point_at(self, ON_DECK);
    run_action(self, DO_ADD_BOX);
    ng_obstacle added = obstacle_at(self, CRATE + 1);
    assert_near(added.position.y - added.size.y / 2, 3, 0.02);
    assert_false(self->doc.world_info.ground >> added.layer & 1);
    viewer_destroy(self);
}

TEST(ground_is_dragged_only_after_a_right_click_has_selected_it) {
    viewer *self = show_scene(DECK);
    drag(self, ON_DECK, (ng_vec3){6.25, 3, 5.25});
    assert_true(history_is_saved(&self->doc.history));
    point_at(self, ON_DECK);
    pointer_press(self, BUTTON_RIGHT, false);
    pointer_release(self, BUTTON_RIGHT);
    assert_int_equal(self->doc.selected_obstacle, DECK_SLAB);
    drag(self, ON_DECK, (ng_vec3){6.25, 3, 5.25});
    assert_at(obstacle_at(self, DECK_SLAB).position, (ng_vec3){6, 2.9, 3}, 0.03);
    assert_int_equal(floor_shown_at(self, (ng_vec3){6.25, 3, -0.75}).kind, FLOOR_WALKABLE);
    click(self, (ng_vec3){4, 3, 6}, false);
    assert_int_equal(self->doc.selected_obstacle, NG_NO_OBSTACLE);
    viewer_destroy(self);
}

TEST(hovering_says_why_a_place_cannot_be_stood_on) {
    viewer *self = show_scene(DECK "  - {type: box, position: [6, 1, -6], size: [2, 2, 2], layer: level}\n");
    run_action(self, DO_TOP);
    assert_hover_says(self, ON_DECK, "y 3, z 7.25: walkable, cost 1");
    assert_hover_says(self, (ng_vec3){6.25, 3, 0.2}, ng_place_verdict_name(NG_PLACE_NEAR_LEDGE));
    assert_hover_says(self, UNDER_CRATE, "blocked by box 4 'crate'");
    ng_agent agent = self->doc.body;
    agent.max_slope = 10;
    edit_agent(self, &agent);
    assert_hover_says(self, on_ramp(-2.25), "slope 17 degrees: too steep");
    cut_set(self, 1);
    assert_hover_says(self, (ng_vec3){-3.25, 0, 6.25}, ng_place_verdict_name(NG_PLACE_TOO_LOW));
    assert_hover_says(self, (ng_vec3){6, 0, -6}, ng_place_verdict_name(NG_PLACE_IN_SOLID));
    viewer_destroy(self);
}

TEST(changing_the_slope_or_the_step_changes_the_floors_and_the_path) {
    viewer *self = show_scene(DECK);
    ng_agent agent = self->doc.body;
    agent.max_slope = 10;
    edit_agent(self, &agent);
    settle(self);
    assert_int_equal(floor_shown_at(self, on_ramp(-2.25)).kind, FLOOR_ABSENT);
    assert_int_equal(shown_path(self).outcome, NG_NO_PATH);
    agent.step = 1.1;
    edit_agent(self, &agent);
    settle(self);
    assert_true(floor_shown_at(self, UNDER_CRATE).kind != FLOOR_BLOCKED);
    viewer_destroy(self);
}

TEST(a_blocked_end_and_a_level_without_footing_are_explained) {
    viewer *self = show_scene(DECK);
    edit_path_end(self, END_GOAL, (ng_vec3){6.25, 3, 0.2});
    settle(self);
    assert_non_null(
        strstr(describe_outcome(&self->routes, &self->doc).text, ng_place_verdict_name(NG_PLACE_NEAR_LEDGE)));
    edit_path_end(self, END_GOAL, UNDER_CRATE);
    settle(self);
    assert_non_null(strstr(describe_outcome(&self->routes, &self->doc).text, "blocked by box 4 'crate'"));
    assert_string_equal(describe_floor(&self->doc).text, "");
    ng_agent agent = self->doc.body;
    agent.radius = 11;
    edit_agent(self, &agent);
    settle(self);
    assert_non_null(strstr(describe_floor(&self->doc).text, "can stand nowhere"));
    viewer_destroy(self);
}

TEST(sets_regions_and_fields_tell_the_storeys_apart) {
    viewer *self = show_scene(DECK);
    ng_vec3 goal = main_path(self).goal;
    ng_vec3 under_goal = {goal.x, 0, goal.z};
    self->layers[LAYER_FIELD] = true;
    settle(self);
    assert_int_equal(floor_shown_at(self, goal).tint, 1);
    assert_true(floor_shown_at(self, under_goal).tint > 128);

    self->layers[LAYER_FIELD] = false;
    self->layers[LAYER_REGIONS] = true;
    settle(self);
    assert_int_equal(floor_shown_at(self, goal).tint, floor_shown_at(self, under_goal).tint);
    self->doc.selected_obstacle = RAMP;
    run_action(self, DO_DELETE);
    settle(self);
    assert_int_not_equal(floor_shown_at(self, goal).tint, floor_shown_at(self, under_goal).tint);

    self->layers[LAYER_SETS] = true;
    edit_path_end(self, END_START, ON_DECK);
    settle(self);
    assert_int_equal(floor_shown_at(self, ON_DECK).state, NG_NODE_CLOSED);
    assert_int_equal(floor_shown_at(self, UNDER_DECK).state, NG_NODE_UNSEEN);
    viewer_destroy(self);
}

static viewer *show_wide_lawn(void) {
    return show_scene("world: {size: [256, 256], node_radius: 0.5, ground: [level]}\n"
                      "obstacles:\n"
                      "  - {type: box, position: [0, -0.5, 0], size: [256, 1, 256], layer: level}\n"
                      "  - {type: box, position: [16, 1, 16], size: [2, 2, 2]}\n");
}

TEST(an_edit_reads_only_the_tiles_that_it_touches_and_flashes_their_floors) {
    viewer *self = show_wide_lawn();
    floor_table *table = &self->cells.floors.table;
    memset(table->tile_is_dirty, 0, table->tile_count);
    ng_obstacle crate = obstacle_at(self, 1);
    crate.position.x += 3;
    self->doc.selected_obstacle = 1;
    edit_obstacle(self, &crate);
    settle(self);
    size_t dirty = 0;
    for (size_t tile = 0; tile < table->tile_count; tile++) dirty += table->tile_is_dirty[tile];
    assert_in_range(dirty, 1, 4);
    assert_in_range(self->cells.flashes.count, 8, 32);
    viewer_destroy(self);
}

TEST(the_first_path_on_a_level_does_not_map_it_again) {
    viewer *self = show_wide_lawn();
    floor_table *table = &self->cells.floors.table;
    memset(table->tile_is_dirty, 0, table->tile_count);
    click(self, (ng_vec3){-40, 0, -40}, false);
    click(self, (ng_vec3){-30, 0, -40}, false);
    assert_int_equal(shown_path(self).outcome, NG_FOUND);
    assert_null(memchr(table->tile_is_dirty, true, table->tile_count));
    viewer_destroy(self);
}

TEST(a_large_edit_is_read_over_several_frames_and_then_the_viewer_rests) {
    viewer *self = show_wide_lawn();
    assert_false(viewer_is_busy(self));
    ng_obstacle crate = obstacle_at(self, 1);
    crate.size = (ng_vec3){200, 2, 200};
    self->layers[LAYER_CHANGES] = false;
    self->doc.selected_obstacle = 1;
    edit_obstacle(self, &crate);
    int frames = 0;
    do {
        viewer_update(self, 0, 0);
        frames++;
    } while (viewer_is_busy(self) && frames < 1000);
    assert_in_range(frames, 2, self->cells.floors.table.tile_count);
    assert_int_equal(floor_shown_at(self, (ng_vec3){100, 0, 100}).kind, FLOOR_BLOCKED);
    viewer_destroy(self);
}

TEST(a_changed_body_shows_on_the_whole_level_in_the_next_frame) {
    viewer *self = show_wide_lawn();
    const ng_vec3 near_corners[] = {{-125.5, 0, -125.5}, {125.5, 0, 125.5}};
    edit_add_path(self);
    edit_add_agent(self);
    settle(self);
    for (size_t n = 0; n < 2; n++) assert_int_equal(floor_shown_at(self, near_corners[n]).kind, FLOOR_WALKABLE);
    ng_agent agent = self->doc.body;
    agent.radius = 4;
    edit_agent(self, &agent);
    viewer_update(self, 0, 0);
    for (size_t n = 0; n < 2; n++) assert_int_equal(floor_shown_at(self, near_corners[n]).kind, FLOOR_ABSENT);
    viewer_destroy(self);
}

TEST(framing_fits_a_tall_level_into_the_view) {
    viewer *self = show_scene(DECK "  - {type: box, position: [0, 30, -8], size: [2, 60, 2], layer: level}\n");
    const ng_vec3 extremes[] = {{0, 60, -8}, {-10, -1, -10}, {10, -1, 10}};
    for (size_t n = 0; n < sizeof extremes / sizeof *extremes; n++) {
        vec2s on_screen;
        assert_true(camera_project(&self->camera, to_local(&self->doc, extremes[n]), &on_screen));
        assert_near(on_screen.x, self->camera.width / 2, self->camera.width / 2);
        assert_near(on_screen.y, self->camera.height / 2, self->camera.height / 2);
    }
    viewer_destroy(self);
}

TEST(zooming_keeps_the_floor_under_the_pointer) {
    viewer *self = show_scene(DECK);
    ng_vec3 point;
    point_at(self, ON_DECK);
    pointer_zoom(self, 12);
    assert_true(pointer_on_ground(&self->pointer, &self->camera, &self->doc, &point));
    assert_at(point, ON_DECK, 0.01);
    viewer_destroy(self);
}

TEST(the_cut_moves_by_keys_and_only_on_ground) {
    viewer *self = show_scene(DECK);
    double top = cut_height(self);
    press_key(self, "PageDown", false);
    assert_near(cut_height(self), top - 0.9, 1e-4);
    press_key(self, "PageUp", false);
    assert_true(isinf(self->camera.cut));
    viewer_destroy(self);
    self = show_scene(YARD);
    press_key(self, "PageDown", false);
    assert_true(isinf(self->camera.cut));
    viewer_destroy(self);
}

TEST(what_cuts_a_goal_off_is_told_once_the_scene_is_left_alone) {
    viewer *self = show_scene(DECK);
    edit_path_end(self, END_GOAL, ON_DECK);
    ng_agent agent = self->doc.body;
    agent.max_slope = 10;
    edit_agent(self, &agent);
    viewer_update(self, 0.1, INFINITY);
    assert_string_equal(describe_outcome(&self->routes, &self->doc).text, "No path: the goal is cut off");
    assert_true(viewer_is_busy(self));
    viewer_update(self, 1, INFINITY);
    assert_non_null(strstr(describe_outcome(&self->routes, &self->doc).text, "A max_slope of 17 would open it"));
    assert_true(self->routes.barrier.before.y < 0.1 && self->routes.barrier.beyond.y > 2.9);
    agent.max_slope = 17;
    edit_agent(self, &agent);
    viewer_update(self, 1, INFINITY);
    assert_int_equal(ng_path_outcome(route_path(&self->routes, 0)), NG_FOUND);
    assert_int_equal(self->routes.barrier.kind, NG_BARRIER_NONE);
    viewer_destroy(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_floor_is_shown_at_its_own_height),
        cmocka_unit_test(the_spheres_rest_on_the_ground_whatever_the_smoothing),
        cmocka_unit_test(spheres_never_overlap_and_close_up_every_node_has_one),
        cmocka_unit_test(a_walker_is_drawn_upstairs_by_the_end_of_the_timeline),
        cmocka_unit_test(a_click_lands_on_the_highest_floor_under_the_cut),
        cmocka_unit_test(two_clicks_make_a_path_that_climbs),
        cmocka_unit_test(an_end_of_two_numbers_keeps_the_height_that_a_click_gives_it),
        cmocka_unit_test(a_dragged_end_follows_the_ground),
        cmocka_unit_test(an_end_under_a_roof_is_dragged_along_its_own_storey),
        cmocka_unit_test(a_dragged_obstacle_keeps_its_height_above_the_ground),
        cmocka_unit_test(a_new_obstacle_stands_on_the_floor_under_the_pointer_and_is_not_ground),
        cmocka_unit_test(ground_is_dragged_only_after_a_right_click_has_selected_it),
        cmocka_unit_test(hovering_says_why_a_place_cannot_be_stood_on),
        cmocka_unit_test(changing_the_slope_or_the_step_changes_the_floors_and_the_path),
        cmocka_unit_test(a_blocked_end_and_a_level_without_footing_are_explained),
        cmocka_unit_test(sets_regions_and_fields_tell_the_storeys_apart),
        cmocka_unit_test(an_edit_reads_only_the_tiles_that_it_touches_and_flashes_their_floors),
        cmocka_unit_test(the_first_path_on_a_level_does_not_map_it_again),
        cmocka_unit_test(a_large_edit_is_read_over_several_frames_and_then_the_viewer_rests),
        cmocka_unit_test(a_changed_body_shows_on_the_whole_level_in_the_next_frame),
        cmocka_unit_test(framing_fits_a_tall_level_into_the_view),
        cmocka_unit_test(zooming_keeps_the_floor_under_the_pointer),
        cmocka_unit_test(the_cut_moves_by_keys_and_only_on_ground),
        cmocka_unit_test(what_cuts_a_goal_off_is_told_once_the_scene_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
