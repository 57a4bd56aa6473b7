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
    assert_fails(load("room.scen", NULL), "as its queries");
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

/* Of every cell, row by row. */
static const char *factors(void) {
    static char spelt[256];
    ng_world *world = ng_stage_world(staged());
    ng_world_info cells;
    float values[32];
    uint8_t walkable[32];
    ng_world_get_info(world, &cells, sizeof cells);
    ng_rect all = {0, 0, cells.width, cells.depth};
    assert_ok(ng_grid_read_costs(ng_world_grid(world), all, values, &error));
    assert_ok(ng_grid_read_walkable(ng_world_grid(world), all, walkable, &error));
    for (int n = 0, length = 0; n < cells.width * cells.depth; n++)
        length += walkable[n] ? sprintf(spelt + length, "%.3g ", values[n]) : sprintf(spelt + length, "# ");
    return spelt;
}

/* One row of pixels, as NAME.yaml and NAME.pgm. */
static void write_map(const char *name, const char *keys, int width, const char *pixels) {
    char file[64], content[256];
    snprintf(file, sizeof file, "%s.pgm", name);
    snprintf(content, sizeof content, "P2 %d 1 255 %s", width, pixels);
    write_text(file, content);
    snprintf(content, sizeof content, "{image: %s, %s, negate: 0, occupied_thresh: 0.8, free_thresh: 0.4}", file, keys);
    snprintf(file, sizeof file, "%s.yaml", name);
    write_text(file, content);
}

static ng_status load_floor_with(const char *old, const char *fresh) {
    return load_text("t.yaml", replaced(read_text("floor.yaml"), old, fresh));
}

TEST(a_ros_map_follows_nav2s_rules) {
    assert_ok(load("floor.yaml", NULL));
    assert_string_equal(flags(), "....|..#.|#...|");
    assert_has(saved(), "cell_size: 0.5\n  origin: [-1, 0, 2]\n  handedness: left\n  edge: wall");
    assert_fails(ng_scene_check_point(scene, (ng_vec3){1, 2, 0}, "start", &error), "give 1,2 or 1,0,2");
    assert_ok(load_floor_with("free_thresh: 0.196", "free_thresh: 0.25"));
    assert_string_equal(flags(), "....|....|#...|");
    assert_ok(load_floor_with("negate: 0", "negate: true"));
    assert_string_equal(flags(), "####|####|.###|");
    assert_ok(load_floor_with("trinary", "scale"));
    assert_string_equal(flags(), "....|....|#...|");
    assert_has(ng_scene_warning(scene, 0), "only a transparent pixel is unknown");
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
    assert_string_equal(factors(), "1 3.33 100 # # ");
}

TEST(a_colour_that_ros_versions_read_differently_is_warned_of) {
    write_text("colour.ppm", "P3 2 1 255 255 255 0 250 255 255");
    assert_ok(load_floor_with("floor.pgm", "colour.ppm"));
    assert_string_equal(flags(), "#.|");
    assert_has(ng_scene_warning(scene, 0), "1 coloured pixels");
}

#define RAW_AT_ZERO "mode: raw, resolution: 1, origin: [0, 0, 0]"

TEST(in_scale_mode_greys_between_the_thresholds_are_costs) {
    write_map("greys", "mode: scale, resolution: 1, origin: [0, 0, 0]", 6, "255 153 152 102 52 51");
    assert_ok(load("greys.yaml", NULL));
    assert_string_equal(factors(), "1 1 1.01 2 100 # ");
    assert_ok(load_text("t.yaml", "world: {map: greys.yaml}\npaint: [{from: [1, 0], to: [5, 1], cost: 3}]"));
    assert_string_equal(factors(), "1 3 3 3 100 # ");
}

TEST(masks_add_walls_and_costs_and_open_nothing) {
    write_map("hall", RAW_AT_ZERO, 8, "0 0 0 75 100 255 0 0");
    write_map("out", "mode: raw, resolution: 2, origin: [1, 0, 0]", 3, "100 50 50");
    write_map("slow", RAW_AT_ZERO, 8, "80 0 0 0 100 90 20 100");
    ng_load_options options = no_overrides();
    options.keepout = "out.yaml";
    assert_ok(load("hall.yaml", &options));
    assert_string_equal(factors(), "1 # # 4 # # 2 1 ");
    options.speed_mask = "slow.yaml";
    assert_ok(load("hall.yaml", &options));
    assert_string_equal(factors(), "5 # # 4 # # 2 1e+03 ");
    assert_fails(ng_scene_save(scene, "out.yaml", &error), "the scene's own mask");
    assert_has(saved(), "keepout: out.yaml\n  speed_mask: slow.yaml\n");
    assert_ok(load_text("t.yaml", replaced(saved(), "  map:", "  unknown: walkable\n  map:")));
    assert_string_equal(factors(), "5 # # 4 # 10 2 1e+03 ");
    options.keepout = "hall.yaml";
    assert_ok(load("t.yaml", &options));
    assert_string_equal(factors(), "5 1 1 4 # 10 1.25 1e+03 ");
}

TEST(a_thin_line_of_a_finer_mask_still_blocks) {
    write_map("hall", RAW_AT_ZERO, 3, "0 0 0");
    write_map("line", "mode: raw, resolution: 0.1, origin: [1, 0, 0]", 1, "100");
    assert_ok(load_text("t.yaml", "world: {map: hall.yaml, keepout: line.yaml}"));
    assert_string_equal(factors(), "1 # 1 ");
}

TEST(a_mask_that_cannot_be_laid_is_refused) {
    static const example examples[] = {
        {"world: {map: room.map, keepout: floor.yaml}", "t.yaml:1:33: keepout is laid over a ROS map"},
        {"world: {map: floor.yaml, speed_mask: floor.pgm}", "floor.pgm: a mask is a ROS map's YAML file"},
        {"world: {map: floor.yaml, keepout: far.yaml}", "far.yaml: this mask lies wholly outside the map"}};
    write_map("far", "resolution: 1, origin: [50, 0, 0]", 1, "0");
    assert_all_refused("t.yaml", examples, COUNT(examples));
    write_map("greys", "resolution: 1, origin: [0, 2, 0]", 1, "100");
    assert_ok(load_text("t.yaml", "world: {map: floor.yaml, speed_mask: greys.yaml}"));
    assert_has(ng_scene_warning(scene, 0), "greys.yaml: this mask changes nothing");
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
        cmocka_unit_test(in_scale_mode_greys_between_the_thresholds_are_costs),
        cmocka_unit_test(masks_add_walls_and_costs_and_open_nothing),
        cmocka_unit_test(a_thin_line_of_a_finer_mask_still_blocks),
        cmocka_unit_test(a_mask_that_cannot_be_laid_is_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
