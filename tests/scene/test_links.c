/* Links, agents' costs and chasers in scene files and exports. */
#include "support.h"

#define LINK "from: [-2, 0], to: [2, 0]"

static const char *exported(uint32_t format) {
    ng_export_options options;
    ng_export_options_init(&options, sizeof options);
    options.format = format;
    ng_output *output = begin_capture("out");
    assert_ok(export_to(staged(), PATHS, &options, output));
    return end_capture(output);
}

static void assert_has_every_key(void) {
    ng_link chute;
    ng_agent hover;
    ng_obstacle road;
    ng_scene_path hare, hound;
    ng_options options;
    assert_int_equal(scene_info().link_count, 3);
    assert_string_equal(ng_scene_link_name(scene, 0), "door <1>");
    assert_ok(ng_scene_get_link(scene, 1, &chute, sizeof chute, &error));
    assert_true(chute.flags == NG_LINK_ONE_WAY && chute.cost == 0 && chute.from.x == 1.25 && chute.to.z == -2.25);
    assert_ok(ng_scene_get_obstacle(scene, 2, &road, sizeof road, &error));
    assert_int_equal(road.priority, 2);
    assert_ok(ng_scene_get_agent(scene, 0, &hover, sizeof hover, &error));
    assert_true(hover.drop == 2);
    for (uint32_t layer = 0; layer < scene_info().layer_count; layer++) {
        const char *name = ng_scene_layer_name(scene, layer);
        assert_int_equal(hover.links >> layer & 1, strcmp(name, "doors") == 0);
        assert_near(hover.costs[layer], (strcmp(name, "forest") == 0 ? 1.5 : 0));
    }
    assert_ok(ng_scene_get_path(scene, 0, &hare, sizeof hare, &error));
    assert_true(hare.acceleration == 4 && hare.turn_rate == 360 && (hare.flags & NG_SCENE_PATH_SLOWED_BY_COST));
    assert_ok(ng_scene_get_path(scene, 1, &hound, sizeof hound, &error));
    assert_true((hound.flags & NG_SCENE_PATH_FOLLOWS) && hound.followed == 0 && hound.goal.x == hare.start.x);
    assert_ok(ng_scene_get_path_options(scene, 1, &options, sizeof options, &error));
    assert_true(options.within == 1);
}

TEST(every_key_survives_saving_as_yaml_and_as_json) {
    assert_ok(load("units.yaml", NULL));
    assert_has_every_key();
    assert_ok(load_text("again.yaml", saved()));
    assert_has_every_key();
    assert_ok(load_text("again.json", saved_as("again.json")));
    assert_has_every_key();
}

TEST(events_add_and_remove_links_both_ways_in_time) {
    assert_ok(load("units.yaml", NULL));
    for (int round = 0; round < 2; round++) {
        assert_ok(ng_stage_set_time(staged(), 0, &error));
        assert_true(ng_stage_link_id(staged(), 1) && !ng_stage_link_id(staged(), 2));
        assert_ok(ng_stage_set_time(staged(), 3, &error));
        assert_true(!ng_stage_link_id(staged(), 1) && ng_stage_link_id(staged(), 2));
    }
}

TEST(a_removed_link_takes_its_events_with_it) {
    assert_ok(load("units.yaml", NULL));
    assert_ok(ng_scene_remove_link(scene, 1, &error));
    assert_int_equal(scene_info().event_count, 1);
    assert_fails(ng_scene_remove_link(scene, 2, &error), "link");
    assert_ok(load_text("again.yaml", saved()));
    assert_string_equal(ng_scene_link_name(scene, 1), "plank");
}

TEST(a_removed_quarry_leaves_its_chaser_a_plain_goal) {
    ng_scene_path hound;
    assert_ok(load("units.yaml", NULL));
    assert_ok(ng_scene_remove_path(scene, 0, &error));
    assert_ok(load_text("again.yaml", saved()));
    assert_ok(ng_scene_get_path(scene, 0, &hound, sizeof hound, &error));
    assert_true(!(hound.flags & NG_SCENE_PATH_FOLLOWS) && hound.goal.x == -5.25);
}

TEST(exports_name_the_links_that_are_taken) {
    assert_ok(load("units.yaml", NULL));
    assert_has(exported(NG_FORMAT_JSON), "\"name\": \"door <1>\", \"point\": 8");
    assert_null(strstr(exported(NG_FORMAT_SVG), "<1>"));
}

TEST(faults_are_named) {
    static const example examples[] = {
        {WORLD "links: [{from: [0, 0]}]\n", "'to'"},
        {WORLD "links: [{" LINK ", cost: -1}]\n", "cost"},
        {WORLD "links: [{" LINK ", cost: 1e9}]\n", "cost"},
        {WORLD "links: [{" LINK ", oneway: true}]\n", "did you mean 'one_way'"},
        {WORLD "links: [{name: a, " LINK "}]\nevents: [{at: 1, move: a, position: [0, 0, 0]}]\n", "'a'"},
        {"world: {node_radius: 0.5, ground: all}\nobstacles: [{" BALL "}]\nlinks: [{" LINK "}]\n", "height"},
        {WORLD "obstacles: [{" BALL ", priority: 1}]\n", "goes with cost"},
        {WORLD "obstacles: [{" BALL ", cost: 2, priority: 0.5}]\n", "whole number"},
        {WORLD "agents: [{name: a, radius: 1, costs: {mud: 0}}]\n", "mud"},
        {WORLD "agents: [{name: a, radius: 1, drop: -1}]\n", "drop"},
        {WORLD "paths: [{start: [0, 0], follow: nobody}]\n", "nobody"},
        {WORLD "paths: [{name: a, start: [0, 0], follow: a}]\n", "itself"},
        {WORLD "paths: [{start: [0, 0], goal: [1, 1], follow: a}]\n", "follow"},
        {WORLD "paths: [{start: [0, 0], goal: [1, 1], acceleration: 0}]\n", "acceleration"},
        {WORLD "paths: [{start: [0, 0], goal: [1, 1], turn_rate: -1}]\n", "turn_rate"},
        {WORLD "search: {within: -1}\n", "within"},
    };
    assert_all_refused("t.yaml", examples, COUNT(examples));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_survives_saving_as_yaml_and_as_json),
        cmocka_unit_test(events_add_and_remove_links_both_ways_in_time),
        cmocka_unit_test(a_removed_link_takes_its_events_with_it),
        cmocka_unit_test(a_removed_quarry_leaves_its_chaser_a_plain_goal),
        cmocka_unit_test(exports_name_the_links_that_are_taken),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
