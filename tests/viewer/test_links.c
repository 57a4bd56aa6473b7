/* Links, chasers and the layer of what is in reach. */
#include "fixture.h"
#include "viewer/model/cells/encoding.h"

#include <string.h>

/* A wall parts the yard, and a link crosses it well away from the straight way. */
#define PARTED YARD "  - {type: box, name: wall, position: [0, 1, 0], size: [3, 2, 30]}\n"
#define DOOR "links: [{name: door, from: [-3.5, -5.5], to: [3.5, -5.5], one_way: true}]\n"

static size_t count_painted(const viewer *self, mesh_kind mesh, paint hue) {
    const batch *shapes = &self->shapes.batches[GROUP_ROUTES][mesh];
    rgba colour = colour_of(hue);
    size_t count = 0;
    for (size_t n = 0; n < shapes->count; n++) count += memcmp(&shapes->items[n].colour, &colour, sizeof colour) == 0;
    return count;
}

static ng_link link_of(const viewer *self) {
    ng_link link;
    assert_true(get_link(&self->doc, 0, &link));
    return link;
}

TEST(a_link_is_placed_dragged_over_a_wall_and_deleted) {
    viewer *self = show_scene(PARTED);
    run_action(self, DO_TOP);
    assert_int_equal(shown_path(self).outcome, NG_NO_PATH);
    point_at(self, (ng_vec3){-8.5, 0, -5.5});
    press_key(self, "L", false);
    settle(self);
    assert_near(link_of(self).from.x, -8.5, 0.1);
    assert_int_equal(count_painted(self, MESH_BOX, PAINT_LINK), 2);

    drag(self, link_of(self).to, (ng_vec3){5.5, 0, -5.5});
    settle(self);
    assert_near(link_of(self).to.x, 5.5, 0.1);
    assert_int_equal(shown_path(self).outcome, NG_FOUND);

    press_key(self, "Delete", false);
    settle(self);
    assert_int_equal(self->doc.scene_info.obstacle_count, 2);
    assert_int_equal(shown_path(self).outcome, NG_NO_PATH);
    assert_int_equal(count_painted(self, MESH_BOX, PAINT_LINK), 0);
    run_action(self, DO_UNDO);
    settle(self);
    assert_int_equal(shown_path(self).outcome, NG_FOUND);
    viewer_destroy(self);
}

TEST(a_new_link_is_on_a_layer_that_the_agent_takes) {
    viewer *self = show_scene("world: {size: [20, 20], node_radius: 0.5}\n"
                              "obstacles: [{type: box, position: [0, 1, 8], size: [1, 2, 1]}]\n"
                              "links: [{from: [-8, 8], to: [-6, 8], layer: ladders}]\n"
                              "agents: [{name: scout, radius: 0.3, links: [ladders]}]\n"
                              "paths: [{start: [-8, -8], goal: [8, -8], agent: scout}]\n");
    run_action(self, DO_TOP);
    point_at(self, (ng_vec3){-4, 0, 0});
    press_key(self, "L", false);
    settle(self);
    assert_int_equal(count_painted(self, MESH_BOX, PAINT_LINK), 4);
    viewer_destroy(self);
}

TEST(only_the_loose_end_is_red) {
    viewer *self = show_scene(YARD "  - {type: box, position: [4, 1, -6], size: [9, 2, 9]}\n" DOOR);
    assert_int_equal(count_painted(self, MESH_BOX, PAINT_LOOSE_END), 1);
    assert_int_equal(count_painted(self, MESH_BOX, PAINT_LINK), 1);
    select_link(&self->doc, 0);
    assert_non_null(strstr(describe_link(&self->doc).text, "red end"));
    select_obstacle(&self->doc, 1);
    run_action(self, DO_DELETE);
    settle(self);
    assert_int_equal(count_painted(self, MESH_BOX, PAINT_LOOSE_END), 0);
    assert_int_equal(count_painted(self, MESH_BOX, PAINT_LINK), 2);
    viewer_destroy(self);
}

TEST(a_link_shows_from_the_event_that_adds_it) {
    viewer *self = show_scene(PARTED "events: [{at: 2, add_link: {from: [-3.5, 0], to: [3.5, 0]}}]\n");
    assert_int_equal(count_painted(self, MESH_BOX, PAINT_LINK), 0);
    playback_seek(self, 3);
    settle(self);
    assert_int_equal(count_painted(self, MESH_BOX, PAINT_LINK), 2);
    assert_int_equal(shown_path(self).outcome, NG_FOUND);
    viewer_destroy(self);
}

TEST(the_spheres_after_a_ladder_lie_on_the_upper_floor) {
    viewer *self = show_scene(DECK "links: [{from: [6.25, 0, 1.25], to: [6.25, 3, 1.25]}]\n");
    path_nodes nodes = self->routes.items[0].nodes;
    assert_int_equal(nodes.leap_count, 1);
    assert_near(nodes.centres[0].y, 0, 1e-3);
    assert_near(nodes.centres[nodes.count - 1].y, 3, 1e-3);
    viewer_destroy(self);
}

static bool is_tinted(const viewer *self, int i, int k) {
    return self->cells.planes[PLANE_TINT].bytes[k * self->cells.width + i] != NO_TINT;
}

TEST(the_reach_layer_ends_at_its_cost_and_goes_over_links) {
    viewer *self = show_scene(PARTED DOOR);
    self->layers[LAYER_REACH] = true;
    viewer_set_reach(self, 3.5);
    settle(self);
    assert_true(is_tinted(self, 4, 10));
    assert_false(is_tinted(self, 5, 10));
    /* Five diagonal steps and a straight one lead to the door, which is 7 long: 15.07. */
    viewer_set_reach(self, 15.5);
    settle(self);
    assert_true(is_tinted(self, 13, 4));
    assert_false(is_tinted(self, 14, 4));
    viewer_destroy(self);
}

TEST(the_reach_layer_tints_only_the_floor_that_is_reached) {
    viewer *self = show_scene(DECK);
    self->layers[LAYER_REACH] = true;
    viewer_set_reach(self, 18);
    settle(self);
    assert_int_not_equal(floor_shown_at(self, (ng_vec3){6.25, 0, 1.25}).tint, NO_TINT);
    assert_int_equal(floor_shown_at(self, (ng_vec3){6.25, 3, 1.25}).tint, NO_TINT);
    viewer_destroy(self);
}

TEST(a_chaser_ends_beside_the_walker_that_it_follows) {
    viewer *self = show_scene("world: {size: [20, 20], node_radius: 0.5}\n"
                              "paths: [{name: hare, start: [-8, 0], goal: [8, 8]},\n"
                              "        {start: [-8, -8], follow: hare, within: 1}]\n");
    playback_seek(self, 40);
    ng_vec3 hound = ng_walker_position(walker_of_path(&self->timeline, 1));
    assert_true(hypot(hound.x - 8, hound.z - 8) < 2);
    viewer_destroy(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_is_placed_dragged_over_a_wall_and_deleted),
        cmocka_unit_test(a_new_link_is_on_a_layer_that_the_agent_takes),
        cmocka_unit_test(only_the_loose_end_is_red),
        cmocka_unit_test(a_link_shows_from_the_event_that_adds_it),
        cmocka_unit_test(the_spheres_after_a_ladder_lie_on_the_upper_floor),
        cmocka_unit_test(the_reach_layer_ends_at_its_cost_and_goes_over_links),
        cmocka_unit_test(the_reach_layer_tints_only_the_floor_that_is_reached),
        cmocka_unit_test(a_chaser_ends_beside_the_walker_that_it_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
