/* Crowds and groups in scene files, troupes and exports. */
#include "support.h"

#define YARD "world: {size: [30, 12], node_radius: 0.25}\n"
#define SQUAD "paths: [{name: 'a<b', start: [-8, 0], goal: [8, 0], speed: 2, count: 9"

static const char *simulated(uint32_t format, uint32_t *stranded) {
    ng_export_options options;
    ng_export_options_init(&options, sizeof options);
    options.format = format;
    ng_output *output = begin_capture("out");
    assert_ok(ng_export_walks(staged(), 0.1, INFINITY, &options, output, stranded, &error));
    return end_capture(output);
}

static int occurrences(const char *whole, const char *part) {
    int count = 0;
    for (; (whole = strstr(whole, part)); whole++) count++;
    return count;
}

TEST(every_key_survives_saving_as_yaml_and_as_json) {
    const char *const files[] = {"again.yaml", "again.json"};
    for (size_t n = 0; n < COUNT(files); n++) {
        assert_ok(load_text("t.yaml", "crowd: yes\n" YARD SQUAD
                                      ", formation: true, body_weight: 2.5, pinned: true, holds_ground: true, headway: "
                                      "0.75, team: 3, ignored_teams: [0, 31]}]\n"));
        assert_ok(load_text(files[n], saved_as(files[n])));
        ng_scene_path path;
        assert_ok(ng_scene_get_path(scene, 0, &path, sizeof path, &error));
        assert_true(scene_info().flags & NG_SCENE_IS_CROWD);
        assert_true(path.count == 9 && path.body_weight == 2.5 && (path.flags & NG_SCENE_PATH_KEEPS_FORMATION));
        assert_true((path.flags & NG_SCENE_PATH_PINNED) && (path.flags & NG_SCENE_PATH_HOLDS_GROUND));
        assert_true(path.headway == 0.75 && path.team == 3 && path.ignored_teams == 0x80000001);
    }
}

TEST(faults_are_named) {
    static const example examples[] = {
        {"crowd: many\n" YARD, "1:8: crowd must be true or false"},
        {"crowd: [1]\n" YARD, "crowd"},
        {YARD SQUAD ".5}]", "count must be a whole number"},
        {YARD SQUAD "9999999}]", "count must be a whole number"},
        {YARD SQUAD ", body_weight: 0}]", "body_weight must be above 0"},
        {YARD SQUAD ", body_weight: 1e9}]", "body_weight"},
        {YARD SQUAD ", headway: -1}]", "headway"},
        {YARD SQUAD ", team: 1.5}]", "team must be a whole number"},
        {YARD SQUAD ", ignored_teams: [32]}]", "ignored_teams must be whole numbers"},
        {YARD SQUAD ", ignored_teams: red}]", "a list of teams"},
        {YARD SQUAD "}, {start: [0, 0], follow: 'a<b', formation: true}]", "formation cannot be used with follow"},
    };
    assert_all_refused("t.yaml", examples, COUNT(examples));
}

TEST(a_block_stands_about_its_start_and_spreads_round_a_wall_and_not_through_it) {
    assert_ok(load_text("t.yaml", "crowd: true\n" YARD
                                  "obstacles: [{type: box, position: [-7, 1, 0], size: [0.1, 2, 12]}]\n" SQUAD "9}]"));
    ng_troupe *troupe;
    assert_ok(ng_troupe_create(staged(), 0, &troupe, &error));
    assert_int_equal(ng_troupe_group_of(troupe, 0).count, 99);
    assert_null(ng_troupe_walker(troupe, 99));
    assert_near(ng_walker_position(ng_troupe_walker(troupe, 0)).x, -8);
    for (uint32_t n = 0; n < 99; n++) {
        ng_vec3 place = ng_walker_position(ng_troupe_walker(troupe, n));
        assert_true(place.x <= -7.3 && hypot(place.x + 8, place.z) < 7);
        for (uint32_t other = 0; other < n; other++) {
            ng_vec3 beside = ng_walker_position(ng_troupe_walker(troupe, other));
            assert_true(hypot(place.x - beside.x, place.z - beside.z) > 0.5);
        }
    }
    ng_scene_clear_paths(scene);
    assert_fails(ng_troupe_step(troupe, 1, NULL, &error), "new troupe");
    ng_troupe_destroy(troupe);
}

TEST(without_a_crowd_a_group_ends_on_one_point_and_with_one_round_it) {
    uint32_t stranded;
    assert_ok(load_text("t.yaml", YARD SQUAD ", smooth: line}]"));
    assert_int_equal(occurrences(simulated(NG_FORMAT_TEXT, &stranded), "arrived at (8, 0)"), 9);
    assert_ok(ng_scene_set_crowd(scene, 1, &error));
    const char *report = simulated(NG_FORMAT_TEXT, &stranded);
    assert_int_equal(stranded, 0);
    assert_true(occurrences(report, "arrived at (8, 0)") <= 1);
    assert_has(report, "a<b.9: arrived");
}

TEST(a_crowd_on_a_map_fits_through_a_gap_of_one_tile_whatever_its_rules) {
    write_text("t.map", "type octile\nheight 3\nwidth 7\nmap\n...@...\n.......\n...@...\n");
    assert_ok(load_text("t.yaml",
                        "crowd: true\nworld: {map: t.map}\nsearch: {diagonals: always}\n"
                        "paths: [{start: [0.5, 0.5], goal: [6.5, 0.5]}, {start: [6.5, 2.5], goal: [0.5, 2.5]}]"));
    uint32_t stranded;
    simulated(NG_FORMAT_TEXT, &stranded);
    assert_int_equal(stranded, 0);
}

TEST(a_run_ends_even_if_a_crowd_is_asked_for_what_cannot_be_done) {
    assert_ok(load_text("t.yaml",
                        "crowd: true\nworld: {size: [10, 1.5], node_radius: 0.125, edge: wall}\n"
                        "agents: [{name: a, radius: 0.5}]\n"
                        "paths: [{start: [-4, 0], goal: [4, 0], agent: a}, {start: [4, 0], goal: [-4, 0], agent: a}]"));
    uint32_t stranded;
    assert_has(simulated(NG_FORMAT_TEXT, &stranded), "path1");
}

TEST(the_picture_moves_the_walkers_and_the_doors_and_leaves_no_cells_behind) {
    assert_ok(load_text(
        "t.yaml", "crowd: true\n" YARD "obstacles: [{name: door, type: box, position: [0, 1, 4], size: [1, 2, 2]}]\n"
                  "events: [{at: 1, move: door, position: [0, 1, -4], rotation: [0, 90, 0], over: 1}]\n" SQUAD "}]"));
    uint32_t stranded;
    const char *picture = simulated(NG_FORMAT_SVG, &stranded);
    assert_int_equal(occurrences(picture, "type=\"translate\""), 10);
    assert_has(picture, "<title>a&#60;b.9</title>");
    /* The door goes from row 4 to row 20 of the picture, and turns clockwise. */
    assert_has(picture, "values=\"30,4;30,4;");
    assert_has(picture, ";30,12;");
    assert_has(picture, ";30,20\"");
    assert_has(picture, "rotate(90)");
    assert_has(picture, "crispEdges\" d=\"M0,0\"/>");
}

static double slow_clock(void) {
    static double now;
    return now += 2;
}

TEST(with_a_clock_the_timings_tell_of_ticks) {
    assert_ok(load_text("t.yaml", YARD SQUAD "}]"));
    ng_export_options options;
    ng_export_options_init(&options, sizeof options);
    options.format = NG_FORMAT_JSON;
    options.flags = NG_EXPORT_TIMINGS;
    options.clock_ms = slow_clock;
    ng_output *output = begin_capture("out");
    assert_ok(ng_export_walks(staged(), 0.5, 1, &options, output, NULL, &error));
    assert_has(end_capture(output), "\"tick_ms\": 2, \"worst_tick_ms\": 2}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_survives_saving_as_yaml_and_as_json),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(a_block_stands_about_its_start_and_spreads_round_a_wall_and_not_through_it),
        cmocka_unit_test(without_a_crowd_a_group_ends_on_one_point_and_with_one_round_it),
        cmocka_unit_test(a_crowd_on_a_map_fits_through_a_gap_of_one_tile_whatever_its_rules),
        cmocka_unit_test(a_run_ends_even_if_a_crowd_is_asked_for_what_cannot_be_done),
        cmocka_unit_test(the_picture_moves_the_walkers_and_the_doors_and_leaves_no_cells_behind),
        cmocka_unit_test(with_a_clock_the_timings_tell_of_ticks),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
