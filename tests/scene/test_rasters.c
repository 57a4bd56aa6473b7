/* Moving AI maps and scenarios, and ROS maps. */
#include "support.h"

#include <navgrid/scenario.h>

#define MAP_HEAD "type octile\nheight 2\nwidth 2\nmap\n"
#define CHANGING "version 2\nheight 3\nwidth 4\n"

TEST(a_moving_ai_map_gives_one_cell_for_each_letter) {
    assert_ok(load("room.map", NULL));
    assert_string_equal(flags(), "..#..|.##..|....#|");
    assert_int_equal(scene_info().flags, NG_SCENE_RIGHT_HANDED | NG_SCENE_HAS_MAP);
}

TEST(a_damaged_map_is_refused_at_its_fault) {
    static const example examples[] = {{"type tile\n", "starts with 'type octile'"},
                                       {"type octile\nheight 1.5\n", "2:8: height must be a whole number"},
                                       {"type octile\nheight x\n", "must be a number"},
                                       {"type octile\nrows 2\n", "expected 'height'"},
                                       {"type octile\nheight 70000\nwidth 2\nmap\n", "the limits are 65536"},
                                       {MAP_HEAD "..\n", "ends after 1 of its 2 rows"},
                                       {MAP_HEAD "..\n.x\n", "6:2: 'x' is no kind of cell"},
                                       {MAP_HEAD "..\n...\n", "does not have the 2 cells"},
                                       {MAP_HEAD "..\n..\n..\n", "7:1: there are more rows"}};
    assert_all_refused("t.map", examples, COUNT(examples));
    assert_fails(load("room.scen", NULL), "--queries");
}

TEST(a_scenario_gives_queries_between_cell_centres) {
    assert_ok(load("room.map", NULL));
    assert_ok(ng_scene_load_queries(scene, "room.scen", NG_FRAME_NAVGRID, &error));
    assert_has(saved(), "{name: path1, start: [0.5, 0, 0.5], goal: [4.5, 0, 0.5]}");
    assert_fails(ng_scene_load_queries(scene, "doors.scen", NG_FRAME_NAVGRID, &error), "navgrid bench");
    assert_ok(load("small.json", NULL));
    assert_fails(ng_scene_load_queries(scene, "room.scen", NG_FRAME_NAVGRID, &error), "for a map of 5 x 3");
}

TEST(a_changing_scenario_lists_its_patches_and_queries_in_order) {
    ng_scenario *scenario;
    ng_scenario_info info;
    ng_scenario_step step;
    assert_ok(ng_scenario_load("doors.scen", &scenario, &error));
    ng_scenario_get_info(scenario, &info, sizeof info);
    assert_true(info.step_count == 5 && info.width == 4 && info.depth == 3 && !ng_scenario_map_name(scenario));
    assert_ok(ng_scenario_get_step(scenario, 2, &step, sizeof step, &error));
    assert_true(step.kind == NG_STEP_QUERY && step.goal.i == 3 && step.length < 0 && !ng_scenario_patch(scenario, 2));
    assert_ok(ng_scenario_get_step(scenario, 3, &step, sizeof step, &error));
    assert_true(step.kind == NG_STEP_PATCH && step.cells.i == 1 && step.cells.width == 2 && step.cells.depth == 1);
    assert_memory_equal(ng_scenario_patch(scenario, 3), "\1\1", 2);
    assert_fails(ng_scenario_get_step(scenario, 5, &step, sizeof step, &error), "no step 5");
    ng_scenario_destroy(scenario);
}

TEST(a_damaged_scenario_is_refused_at_its_fault) {
    static const example examples[] = {
        {"0 a.map", "starts with 'version 1'"},
        {"version 1\n", "has no queries"},
        {"version 1\nx a 2 2 0 0 1 1 1\n", "its bucket's number"},
        {"version 1\n0 a 2 2 0 0 2 1 1\n", "2:13: goal x must be a whole number from 0 to 1"},
        {"version 1\n0 a 2 2 0 0 1 1\n", "the line ends before its length"},
        {"version 1\n0 a 2 2 0 0 1 1 1\n0 a 3 2 0 0 1 1 1\n", "another size"},
        {CHANGING "cost 1 euclid\n", "expected 'height'"},
        {CHANGING "patch room.scen\n", "room.scen:1:1: expected 'patch'"},
        {CHANGING "patch short.patch\n", "there are 0 patches"},
        {CHANGING "commands\nX\n", "starts with P or Q"},
        {CHANGING "commands\nQ 0 0 0 1 1 1 1\n", "unexpected '1'"},
        {CHANGING "patch doors.patch\ncommands\nP 0 3 0 0\n", "no patch 3"},
        {CHANGING "patch doors.patch\ncommands\nP 0 7 3 0\n", "x must be a whole number from 0 to 2"}};
    write_text("short.patch", "type patch\npatches 1\n");
    for (size_t n = 0; n < COUNT(examples); n++) {
        ng_scenario *scenario;
        write_text("t.scen", examples[n].content);
        assert_fails(ng_scenario_load("t.scen", &scenario, &error), examples[n].expected);
    }
}

static ng_status load_floor_with(const char *old, const char *fresh) {
    return load_text("t.yaml", replaced(read_text("floor.yaml"), old, fresh));
}

TEST(a_ros_map_follows_nav2s_rules) {
    assert_ok(load("floor.yaml", NULL));
    assert_string_equal(flags(), "....|..#.|#...|");
    assert_has(saved(), "cell_size: 0.5\n  origin: [-1, 0, 2]\n  handedness: left\n  edge: wall");
    assert_fails(ng_scene_check_point(scene, (ng_vec3){1, 2, 0}, "start", &error), "--frame ros");
    assert_ok(load_floor_with("free_thresh: 0.196", "free_thresh: 0.25"));
    assert_string_equal(flags(), "....|....|#...|");
    assert_ok(load_floor_with("negate: 0", "negate: true"));
    assert_string_equal(flags(), "####|####|.###|");
    assert_ok(load_floor_with("trinary", "scale"));
    assert_string_equal(flags(), "....|..#.|#...|");
    assert_has(ng_scene_warning(scene, 0), "count as unknown");
}

TEST(a_ros_map_written_as_json_is_recognised) {
    assert_ok(load_text("t.yaml", "{\"image\": \"floor.pgm\", \"resolution\": 1, \"origin\": [0, 0, 0], \"negate\": 0, "
                                  "\"occupied_thresh\": 0.65, \"free_thresh\": 0.196}"));
    assert_string_equal(flags(), "....|..#.|#...|");
}

TEST(what_a_ros_map_cannot_give_is_named) {
    assert_ok(load_floor_with("2.0, 0.0]", "2.0, 1.5]\nsite: depot"));
    assert_has(ng_scene_warning(scene, 0), "'site'");
    assert_has(ng_scene_warning(scene, 1), "yaw of 1.5 is ignored");
    assert_fails(load_floor_with("floor.pgm", "gone.pgm"), "t.yaml:1:8: cannot read gone.pgm");
    assert_fails(load_floor_with("floor.pgm", "/dev/null"), "not a regular file");
    assert_fails(load_floor_with("mode: trinary", "negate: 1"), "5:1: the key 'negate' is repeated");
    assert_fails(load_floor_with("0.196", "0.7"), "7:14: free_thresh must be from 0 to 0.65");
    assert_fails(load_floor_with("resolution: 0.5\n", ""), "needs 'resolution'");
}

TEST(a_warehouse_maps_stations_are_walkable) {
    assert_ok(load_text("t.map", MAP_HEAD "E@\nSE\n"));
    assert_string_equal(flags(), ".#|..|");
}

TEST(unknown_grey_that_reads_as_free_is_warned_of) {
    assert_ok(load_floor_with("0.196", "0.25"));
    assert_has(ng_scene_warning(scene, 0), "1 pixels of grey 205 are free");
    assert_ok(load("floor.yaml", NULL));
    assert_int_equal(scene_info().warning_count, 0);
}

TEST(a_ros_map_from_another_machine_is_read) {
    static const char *const slips[][2] = {{"floor.pgm", "/absent/maps/floor.pgm"},
                                           {"floor.pgm", "D:\\maps\\floor.pgm"},
                                           {"2.0, 0.0]", "2.0, -nan]"},
                                           {"mode: trinary", "mode: null"},
                                           {"negate: 0", "<<: {negate: 0}"}};
    for (size_t n = 0; n < COUNT(slips); n++) {
        assert_ok(load_floor_with(slips[n][0], slips[n][1]));
        assert_string_equal(flags(), "....|..#.|#...|");
    }
}

TEST(in_raw_mode_only_100_is_lethal) {
    write_text("raw-mode.pgm", "P2 5 1 255 0 70 99 100 255");
    assert_ok(load_text("t.yaml",
                        replaced(replaced(read_text("floor.yaml"), "trinary", "raw"), "floor.pgm", "raw-mode.pgm")));
    assert_string_equal(flags(), "...##|");
    assert_has(ng_scene_warning(scene, 0), "1 to 99 count as free");
}

TEST(a_colour_that_ros_versions_read_differently_is_warned_of) {
    write_text("colour.ppm", "P3 2 1 255 255 255 0 250 255 255");
    assert_ok(load_floor_with("floor.pgm", "colour.ppm"));
    assert_string_equal(flags(), "#.|");
    assert_has(ng_scene_warning(scene, 0), "1 coloured pixels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moving_ai_map_gives_one_cell_for_each_letter),
        cmocka_unit_test(a_damaged_map_is_refused_at_its_fault),
        cmocka_unit_test(a_scenario_gives_queries_between_cell_centres),
        cmocka_unit_test(a_changing_scenario_lists_its_patches_and_queries_in_order),
        cmocka_unit_test(a_damaged_scenario_is_refused_at_its_fault),
        cmocka_unit_test(a_ros_map_follows_nav2s_rules),
        cmocka_unit_test(a_ros_map_written_as_json_is_recognised),
        cmocka_unit_test(what_a_ros_map_cannot_give_is_named),
        cmocka_unit_test(a_warehouse_maps_stations_are_walkable),
        cmocka_unit_test(unknown_grey_that_reads_as_free_is_warned_of),
        cmocka_unit_test(a_ros_map_from_another_machine_is_read),
        cmocka_unit_test(in_raw_mode_only_100_is_lethal),
        cmocka_unit_test(a_colour_that_ros_versions_read_differently_is_warned_of),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
