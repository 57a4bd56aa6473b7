#include "fixture.h"
#include "viewer/model/shapes/picking.h"

static sight_ray down_at(float x, float z) {
    return (sight_ray){{{x, 10, z}}, {{0, -1, 0}}};
}

TEST(a_ray_hits_a_ball_on_its_near_side) {
    instance ball = make_ball((vec3s){{1, 2, 3}}, 1, colour_of(PAINT_SOLID));
    assert_near(instance_hit(&ball, MESH_ROUND, down_at(1.6f, 3)), 8 - 0.8, 1e-4);
    assert_true(isinf(instance_hit(&ball, MESH_ROUND, down_at(1.8f, 3.8f))));
    assert_true(isinf(instance_hit(&ball, MESH_ROUND, (sight_ray){{{1, 10, 3}}, {{0, 1, 0}}})));
}

TEST(a_ray_hits_a_lying_capsule_on_its_side_and_its_caps) {
    instance rod = make_rod((vec3s){{-2, 0, 0}}, (vec3s){{2, 0, 0}}, 1, colour_of(PAINT_SOLID));
    assert_near(instance_hit(&rod, MESH_ROUND, down_at(1, 0.6f)), 10 - 0.8, 1e-4);
    assert_near(instance_hit(&rod, MESH_ROUND, down_at(-2.6f, 0)), 10 - 0.8, 1e-4);
    assert_true(isinf(instance_hit(&rod, MESH_ROUND, down_at(2.8f, 0.8f))));
}

TEST(a_turned_box_is_picked_where_it_blocks) {
    viewer *self = show_scene(YARD "  - {type: box, position: [0, 1, -4], size: [10, 2, 1], rotation: [0, 45, 0]}\n");
    assert_false(ng_grid_is_walkable(self->doc.grid, (ng_vec3){2.5, 0, -6.5}));
    assert_int_equal(viewer_pick(self, GROUP_SOLIDS, down_at(2.5f, -6.5f)).number, 1);
    assert_near(viewer_pick(self, GROUP_SOLIDS, down_at(2.5f, -6.5f)).distance, 8, 1e-4);
    assert_int_equal(viewer_pick(self, GROUP_SOLIDS, down_at(2.5f, -1.5f)).number, NG_NO_OBSTACLE);
    viewer_destroy(self);
}

TEST(the_nearer_of_two_obstacles_is_picked) {
    viewer *self = show_scene(YARD "  - {type: sphere, position: [0, 4, 6], radius: 0.5}\n");
    assert_int_equal(viewer_pick(self, GROUP_SOLIDS, down_at(0, 6)).number, 1);
    assert_int_equal(viewer_pick(self, GROUP_SOLIDS, down_at(0.9f, 6)).number, 0);
    viewer_destroy(self);
}

TEST(hovering_names_the_cell_and_what_blocks_it) {
    viewer *self = show_scene(YARD "  - {type: sphere, name: '100%s', position: [5.5, 0, -3.5], radius: 0.2}\n");
    point_at(self, (ng_vec3){5.3, 0, -3.6});
    assert_string_equal(hover_text(self).text, "Cell (15, 6) at x 5.5, z -3.5: blocked by sphere 2 '100%s'");
    point_at(self, (ng_vec3){10.5, 0, 0});
    assert_string_equal(hover_text(self).text, "");
    viewer_destroy(self);
}

TEST(cells_are_told_apart_far_from_the_origin) {
    viewer *self = show_scene("world: {size: [2, 2], node_radius: 0.05, origin: [5e8, 0, -5e8]}\n");
    ng_cell cell = {0, 0};
    point_at(self, (ng_vec3){5e8 + 1.35, 0, -5e8 + 0.25});
    assert_true(pointer_cell(&self->pointer, &self->camera, &self->doc, &cell));
    assert_int_equal(cell.i, 13);
    assert_int_equal(cell.k, 2);
    viewer_destroy(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_ray_hits_a_ball_on_its_near_side),
                                       cmocka_unit_test(a_ray_hits_a_lying_capsule_on_its_side_and_its_caps),
                                       cmocka_unit_test(a_turned_box_is_picked_where_it_blocks),
                                       cmocka_unit_test(the_nearer_of_two_obstacles_is_picked),
                                       cmocka_unit_test(hovering_names_the_cell_and_what_blocks_it),
                                       cmocka_unit_test(cells_are_told_apart_far_from_the_origin)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
