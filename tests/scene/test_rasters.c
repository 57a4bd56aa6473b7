/* Moving AI maps and scenarios, ROS maps and images. */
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
    assert_ok(load_floor_with("trinary", "raw"));
    assert_string_equal(flags(), "####|####|.###|");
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

TEST(dark_is_blocked_in_every_netpbm_form) {
    static const char *const files[] = {"plain.pbm", "plain.ppm", "raw.pbm", "raw.pgm", "deep.pgm"};
    for (size_t n = 0; n < COUNT(files); n++) {
        assert_ok(load(files[n], NULL));
        assert_string_equal(flags(), "#..|..#|");
    }
}

TEST(an_images_scale_comes_from_the_cell_size_or_the_worlds) {
    ng_load_options options = no_overrides();
    options.cell_size = 0.25;
    options.size_x = 6;
    options.size_z = 4;
    options.flags = NG_LOAD_CELL_SIZE;
    assert_ok(load("raw.pgm", &options));
    assert_has(saved(), "node_radius: 0.125\n  cell_size: 0.25\n");
    options.flags = NG_LOAD_SIZE;
    assert_ok(load("raw.pgm", &options));
    assert_has(saved(), "node_radius: 1\n  cell_size: 2\n");
}

TEST(a_damaged_netpbm_image_is_refused) {
    static const example examples[] = {{"P5 2 2", "header is damaged"},
                                       {"P5 2 2 255\nabc", "too short"},
                                       {"P5 2 2 255\nabcde", "more data"},
                                       {"P5 0 2 255\n", "no cells"},
                                       {"P5 60000 60000 255\n", "the limits are"},
                                       {"P2 2 1 9\n1 10", "pixels are damaged"},
                                       {"GIF89a", "not a whole PNG"}};
    assert_all_refused("t.pgm", examples, COUNT(examples));
}

static ng_status parse_image(const void *bytes, size_t size) {
    tear_down(NULL);
    return ng_scene_parse(bytes, size, "memory", NULL, &scene, &error);
}

TEST(a_png_is_read_whole_or_refused) {
    static const uint8_t rgb[] = {0, 0, 0, 255, 255, 255, 200, 200, 200, 90, 90, 90};
    ng_output *output = begin_capture("t.png");
    assert_ok(ng_export_image(rgb, 2, 2, output, &error));
    const char *written = end_capture(output);
    char png[256];
    size_t size = size_of_last_read();
    memcpy(png, written, size);
    for (size_t at = 0; at < size; at++) {
        assert_int_not_equal(parse_image(png, at), NG_OK);
        png[at] ^= 4;
        assert_int_not_equal(parse_image(png, size), NG_OK);
        png[at] ^= 4;
    }
    assert_ok(parse_image(png, size));
    assert_string_equal(flags(), "#.|.#|");
    assert_fails(ng_scene_save(scene, "t.yaml", &error), "did not come from a file");
    png[16] = 1;
    assert_int_equal(parse_image(png, size), NG_ERROR_LIMIT);
}

TEST(a_png_that_unpacks_to_far_more_than_its_pixels_is_refused) {
    enum { SIDE = 256, HEADER_END = 33 };
    static const uint8_t black[SIDE * SIDE * 3];
    char header[HEADER_END], png[8192];
    ng_output *output = begin_capture("t.png");
    assert_ok(ng_export_image(black, 2, 2, output, &error));
    memcpy(header, end_capture(output), sizeof header);
    output = begin_capture("t.png");
    assert_ok(ng_export_image(black, SIDE, SIDE, output, &error));
    const char *written = end_capture(output);
    size_t size = size_of_last_read();
    assert_true(size <= sizeof png);
    memcpy(png, written, size);
    assert_ok(parse_image(png, size));
    memcpy(png, header, sizeof header);
    assert_fails(parse_image(png, size), "more data than it has pixels");
}

TEST(a_bmp_is_read_whole_or_refused) {
    static const uint8_t bmp[62] = {
        'B', 'M', 62, [10] = 54, [14] = 40, [18] = 2, [22] = 1, [26] = 1, [28] = 24, [57] = 255, 255, 255};
    assert_ok(parse_image(bmp, sizeof bmp));
    assert_string_equal(flags(), "#.|");
    assert_fails(parse_image(bmp, sizeof bmp - 4), "cut off");
}

TEST(a_cut_off_jpeg_is_refused) {
    static const uint8_t head[] = {0xff, 0xd8, 0xff, 0xc0, 0, 11, 8, 0, 8, 0, 8, 1, 1, 0x11, 0, 0xff, 0xda, 0, 8};
    assert_fails(parse_image(head, sizeof head), "too short for the 8 x 8 pixels");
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
        cmocka_unit_test(dark_is_blocked_in_every_netpbm_form),
        cmocka_unit_test(an_images_scale_comes_from_the_cell_size_or_the_worlds),
        cmocka_unit_test(a_damaged_netpbm_image_is_refused),
        cmocka_unit_test(a_png_is_read_whole_or_refused),
        cmocka_unit_test(a_png_that_unpacks_to_far_more_than_its_pixels_is_refused),
        cmocka_unit_test(a_bmp_is_read_whole_or_refused),
        cmocka_unit_test(a_cut_off_jpeg_is_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
