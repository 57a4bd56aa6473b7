/* Changing a scene through the API. */
#include "support.h"

TEST(a_scene_can_be_built_from_nothing) {
    ng_world_desc world;
    ng_obstacle ball;
    ng_agent agent;
    ng_scene_path path;
    ng_world_desc_init(&world, sizeof world);
    ng_obstacle_init(&ball, sizeof ball);
    ng_agent_init(&agent, sizeof agent);
    ng_scene_path_init(&path, sizeof path);
    world.size_x = world.size_z = 4;
    tear_down(NULL);
    assert_ok(ng_scene_create(&world, &scene, &error));
    assert_ok(ng_scene_add_obstacle(scene, "ball", &ball, &error));
    assert_ok(ng_scene_add_agent(scene, NULL, &agent, NULL, &error));
    assert_ok(ng_scene_add_agent(scene, NULL, &agent, &path.agent, &error));
    assert_ok(ng_scene_add_path(scene, NULL, &path, &error));
    assert_has(saved(), "  - {type: sphere, name: ball, position: [0, 0, 0], radius: 0.5}\n");
    assert_has(saved(), "  - {name: path1, start: [0, 0, 0], goal: [0, 0, 0], agent: agent2}\n");
    ball.layer = 1;
    assert_fails(ng_scene_add_obstacle(scene, NULL, &ball, &error), "ng_scene_add_layer");
}

TEST(events_keep_their_obstacles_as_others_come_and_go) {
    ng_obstacle rock;
    assert_ok(load("version-1.yaml", NULL));
    assert_ok(ng_scene_get_obstacle(scene, 0, &rock, sizeof rock, &error));
    assert_fails(ng_scene_add_obstacle(scene, "door", &rock, &error), "in use by the scene's events");
    assert_ok(ng_scene_add_obstacle(scene, ng_scene_obstacle_name(scene, 3), &rock, &error));
    assert_ok(ng_scene_remove_obstacle(scene, 0, &error));
    assert_has(saved(),
               "name: door, position: [3, 1, -1], size: [0.2, 2, 3], layer: wall}}\n  - {at: 5, remove: door}\n");
    assert_ok(ng_scene_remove_obstacle(scene, 4, &error));
    assert_int_equal(scene_info().event_count, 0);
    assert_fails(ng_scene_remove_obstacle(scene, 4, &error), "no obstacle 4");
}

TEST(a_clone_outlives_its_original) {
    ng_scene *clone;
    assert_ok(load("version-1.yaml", NULL));
    const char *before = saved();
    assert_ok(ng_scene_clone(scene, &clone, &error));
    ng_scene_clear_paths(scene);
    assert_int_equal(scene_info().path_count, 0);
    tear_down(NULL);
    scene = clone;
    assert_string_equal(saved(), before);
}

TEST(a_path_keeps_only_the_keys_that_differ_and_an_override_beats_them) {
    ng_options options;
    assert_ok(load("version-1.yaml", NULL));
    ng_scene_get_search(scene, &options, sizeof options);
    options.weight = 3;
    assert_ok(ng_scene_set_path_options(scene, 0, &options, &error));
    assert_has(saved(), "goal: [5, 0, 0], weight: 3}");
    assert_ok(ng_scene_override(scene, "smooth", "curve", &error));
    assert_ok(ng_scene_remove_path(scene, 0, &error));
    assert_ok(ng_scene_get_path_options(scene, 0, &options, sizeof options, &error));
    assert_true(options.smooth == NG_SMOOTH_CURVE && options.diagonals == NG_DIAGONALS_STRICT);
    assert_fails(ng_scene_override(scene, "smoth", "curve", &error), "no search key");
}

TEST(every_search_key_describes_itself) {
    uint32_t key = 0;
    for (; ng_search_key_name(key); key++) assert_true(ng_search_key_values(key) && *ng_search_key_help(key));
    assert_true(key > 0 && !ng_search_key_values(key) && !ng_search_key_help(key));
}

TEST(a_world_over_a_map_keeps_the_maps_cells) {
    ng_world_desc world;
    assert_ok(load("room.map", NULL));
    ng_scene_get_world(scene, &world, sizeof world);
    world.size_x = 9;
    assert_fails(ng_scene_set_world(scene, &world, &error), "the map has 5 x 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_can_be_built_from_nothing),
        cmocka_unit_test(events_keep_their_obstacles_as_others_come_and_go),
        cmocka_unit_test(a_clone_outlives_its_original),
        cmocka_unit_test(a_path_keeps_only_the_keys_that_differ_and_an_override_beats_them),
        cmocka_unit_test(every_search_key_describes_itself),
        cmocka_unit_test(a_world_over_a_map_keeps_the_maps_cells),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
