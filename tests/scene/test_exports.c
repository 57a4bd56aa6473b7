/* What each export holds, and outputs that fail. */
#include "support.h"

#include <sys/stat.h>
#include <unistd.h>

/* Three cells by two. The far right one is blocked, and the path runs along the near row. */
#define STRIP                                                                                                          \
    "world: {size: [3, 2], node_radius: 0.4, cell_size: 1, origin: [0, 0, 0]}\n"                                       \
    "obstacles: [{type: sphere, position: [2.5, 0, 1.5], radius: 0.25}]\n"                                             \
    "paths:\n- {name: run, start: [0.5, 0.5], goal: [2.5, 0.5], speed: 2}\n"
#define STUCK "- {name: stuck, start: [0.5, 0.5], goal: [2.5, 1.5]}\n"

static const char *exported_with(int kind, ng_export_options options) {
    ng_output *output = begin_capture("out");
    assert_ok(export_to(staged(), kind, &options, output));
    return end_capture(output);
}

static ng_export_options in_format(uint32_t format) {
    ng_export_options options;
    ng_export_options_init(&options, sizeof options);
    options.format = format;
    return options;
}

static const char *exported(int kind, uint32_t format) {
    return exported_with(kind, in_format(format));
}

TEST(paths_come_out_in_every_text_format) {
    assert_ok(load_text("t.yaml", STRIP STUCK));
    assert_has(exported(PATHS, NG_FORMAT_TEXT), "1 of 2 paths found\n\n. . G\nS o G\n");
    assert_has(exported(PATHS, NG_FORMAT_JSON), "\"cells\": [[0,0],[1,0],[2,0]],\n   \"points\": [[0.5,0,0.5],");
    assert_has(exported(PATHS, NG_FORMAT_JSON), "\"cost\": null, \"length\": null");
    assert_string_equal(exported(PATHS, NG_FORMAT_CSV),
                        "name,status,index,x,y,z,heading\nrun,found,0,0.5,0,0.5,90\nrun,found,1,1.5,0,0.5,90\n"
                        "run,found,2,2.5,0,0.5,90\nstuck,goal_blocked,,,,,\n");
    assert_string_equal(exported(PATHS, NG_FORMAT_OBJ),
                        "o run\nv 0.5 0 0.5\nv 1.5 0 0.5\nv 2.5 0 0.5\nl 1 2 3\no stuck\n");
    assert_has(exported(PATHS, NG_FORMAT_SVG), "points=\"0.5,1.5 1.5,1.5 2.5,1.5\"><title>run</title>");
}

TEST(a_grid_is_drawn_from_above_and_listed_from_row_zero) {
    assert_ok(load_text("t.yaml", STRIP));
    assert_string_equal(exported(GRID, NG_FORMAT_TEXT), "3 x 2 cells of size 1, 1 blocked\n..#\n...\n");
    assert_string_equal(exported(GRID, NG_FORMAT_MAP), "type octile\nheight 2\nwidth 3\nmap\n...\n..@\n");
    assert_has(exported(GRID, NG_FORMAT_JSON), "\"blocked\": 1,\n \"rows\": [\n  \"...\",\n  \"..#\"]}\n");
}

TEST(a_field_gives_a_cost_and_a_step_for_each_cell) {
    assert_ok(load_text("t.yaml", STRIP));
    assert_has(exported(FIELD, NG_FORMAT_JSON), "\"costs\": [\n  [2,1,0],\n  [2.414213");
    assert_has(exported(FIELD, NG_FORMAT_CSV), "1,1,1.5,0,1.5,2,0,-1\n2,1,2.5,0,1.5,,,\n");
}

TEST(walks_give_a_sample_for_each_tick) {
    assert_ok(load_text("t.yaml", STRIP STUCK));
    assert_has(exported(WALKS, NG_FORMAT_TEXT),
               "run: arrived at (2.5, 0.5) after 1 s; walked 2, 0 replans\nstuck: waiting");
    assert_has(exported(WALKS, NG_FORMAT_JSON), "[[0,0.5,0,0.5],[0.5,1.5,0,0.5],[1,2.5,0,0.5]]");
    assert_has(exported(WALKS, NG_FORMAT_CSV), "run,1,2.5,0,0.5\nstuck,0,0.5,0,0.5\n");
    assert_has(exported(WALKS, NG_FORMAT_SVG), "points=\"0.5,1.5 1.5,1.5 2.5,1.5\"");
    ng_output *output = begin_capture("out");
    assert_fails(ng_export_walks(staged(), 1e-9, 1, NULL, output, NULL, &error), "over the limit");
    ng_output_discard(output);
}

TEST(a_walker_that_is_built_over_after_arriving_steps_out) {
    assert_ok(load_text("t.yaml", "world: {size: [3, 1], node_radius: 0.4, cell_size: 1, origin: [0, 0, 0]}\n"
                                  "paths: [{name: run, start: [0.5, 0.5], goal: [2.5, 0.5], speed: 2}]\n"
                                  "events: [{at: 2.5, add: {type: sphere, position: [2.5, 0, 0.5], radius: 0.25}}]"));
    assert_has(exported(WALKS, NG_FORMAT_CSV),
               "run,1,2.5,0,0.5\nrun,1.5,2.5,0,0.5\nrun,2,2.5,0,0.5\nrun,2.5,1.5,0,0.5\n");
}

/* Whether a picture of the strip is dark at a point, given in cells from its top left. */
static bool picture_is_dark(int kind, double x, double y) {
    assert_ok(load_text("t.yaml", STRIP));
    const char *png = exported(kind, NG_FORMAT_PNG);
    write_file("t.png", png, size_of_last_read());
    assert_ok(load("t.png", NULL));
    return !ng_grid_is_walkable(ng_world_grid(ng_stage_world(staged())), (ng_vec3){x * 341, 0, y * 341});
}

TEST(pictures_show_the_world_from_above) {
    assert_true(picture_is_dark(GRID, 2.5, 0.5));
    assert_false(picture_is_dark(GRID, 1.5, 1.5));
    assert_true(picture_is_dark(PATHS, 1.5, 1.5));
    assert_true(picture_is_dark(FIELD, 0.1, 0.1));
    assert_false(picture_is_dark(FIELD, 2.1, 1.1));
}

TEST(svg_outlines_a_box_and_tints_cost_areas) {
    assert_ok(load_text("t.yaml", WORLD "obstacles: [{type: box, position: [0, 0, 0], size: [2, 1, 1]},"
                                        "{type: sphere, position: [2.5, 0, 1.5], radius: 0.2, cost: 3}]"));
    assert_has(exported(PATHS, NG_FORMAT_SVG), "<polygon points=\"2,2.5 4,2.5 4,2.5 4,1.5 2,1.5 2,1.5\"/>");
    assert_has(exported(PATHS, NG_FORMAT_SVG), "\"#dcc19a\" shape-rendering=\"crispEdges\" d=\"M0,0M5,0h1v1h-1z\"");
}

TEST(names_stay_text) {
    assert_ok(load_text("t.yaml", replaced(STRIP, "run", "\"=a,\\\"<b>\\n#\\e\"")));
    assert_has(exported(PATHS, NG_FORMAT_CSV), "\"'=a,\"\"<b>\\n#\\u001b\",found");
    assert_has(exported(PATHS, NG_FORMAT_JSON), "\"=a,\\\"<b>\\n#\\u001b\"");
    assert_has(exported(PATHS, NG_FORMAT_SVG), "<title>=a,&#34;&#60;b&#62;\\n#\\u001b</title>");
    assert_has(exported(PATHS, NG_FORMAT_OBJ), "o =a,\"<b>_n__u001b\nv");
}

TEST(the_ros_frame_and_timings_are_written_when_asked_for) {
    assert_ok(load_text("t.yaml", STRIP));
    ng_export_options options = in_format(NG_FORMAT_CSV);
    options.frame = NG_FRAME_ROS;
    assert_has(exported_with(PATHS, options), "name,status,index,x,y,yaw\nrun,found,0,0.5,0.5,0\n");
    options = in_format(NG_FORMAT_JSON);
    options.flags = NG_EXPORT_TIMINGS;
    options.load_ms = 1.5;
    assert_has(exported_with(GRID, options), "\"timings\": {\"load_ms\": 1.5, \"bake_ms\": 0,");
}

TEST(a_format_is_chosen_by_its_ending_and_must_suit_the_export) {
    uint32_t format;
    assert_true(ng_format_of_file("a.b.SVG", &format) && !ng_format_of_file("svg", &format));
    assert_string_equal(ng_format_name(format), "svg");
    assert_ok(load_text("t.yaml", STRIP));
    ng_export_options options = in_format(format);
    ng_output *output = begin_capture("out");
    assert_fails(export_to(staged(), GRID, &options, output), "svg is not one that a grid has");
    options.flags = NG_EXPORT_TIMINGS;
    assert_fails(export_to(staged(), PATHS, &options, output), "timings have no place");
    ng_output_discard(output);
}

TEST(nothing_is_written_over_the_scenes_own_map) {
    assert_ok(load("version-1-map.yaml", NULL));
    assert_fails(ng_scene_save(scene, "floor.yaml", &error), "the scene's own map");
    ng_output *output = begin_capture("./floor.pgm");
    assert_fails(export_to(staged(), GRID, NULL, output), "the scene's own map");
    ng_output_discard(output);
}

TEST(a_file_is_replaced_only_on_commit_and_keeps_its_mode_and_links) {
    write_text("kept", "old");
    assert_true(chmod("kept", 0600) == 0 && symlink("kept", "link") == 0);
    ng_output *output = begin_capture("link");
    assert_ok(ng_output_write(output, "new", 3, &error));
    fflush(NULL);
    assert_string_equal(read_text("kept"), "old");
    assert_ok(ng_output_commit(output, &error));
    assert_string_equal(read_text("kept"), "new");
    struct stat facts;
    assert_true(stat("kept", &facts) == 0 && (facts.st_mode & 0777) == 0600);
}

TEST(a_failed_write_is_reported) {
    assert_ok(load("small.json", NULL));
    assert_fails(ng_scene_save(scene, "absent/t.yaml", &error), "cannot write absent/t.yaml");
    if (access("/dev/full", W_OK) == 0) assert_fails(ng_scene_save(scene, "/dev/full", &error), "No space left");
}

/* Only root can give a file to one user and write it as another. */
TEST(an_output_that_fails_to_be_copied_over_anothers_file_is_kept) {
    if (geteuid() != 0 || access("/dev/full", W_OK) != 0) skip();
    write_text("theirs", "old");
    assert_true(chmod(".", 0777) == 0 && chown("theirs", 1234, 1234) == 0 && chmod("theirs", 0666) == 0);
    ng_output *output = NULL;
    assert_int_equal(setreuid((uid_t)-1, 2345), 0);
    ng_status status = ng_output_open("theirs", &output, &error);
    assert_int_equal(setreuid((uid_t)-1, 0), 0);
    assert_ok(status);
    assert_ok(ng_output_write(output, "new", 3, &error));
    assert_true(remove("theirs") == 0 && symlink("/dev/full", "theirs") == 0);
    assert_fails(ng_output_commit(output, &error), "No space left on device; the whole output is kept in ");
    assert_string_equal(read_text(strrchr(error.message, ' ') + 1), "new");
}

TEST(a_picture_has_a_key_names_and_a_scale_bar) {
    assert_ok(load_text("t.yaml", replaced(STRIP, "name: run", "name: 'a<b'")));
    const char *const words[] = {">walkable<", ">blocked<", ">start<", ">goal<", ">length 0.2<", ">a&#60;b</text>"};
    for (size_t n = 0; n < COUNT(words); n++) assert_has(exported(PATHS, NG_FORMAT_SVG), words[n]);
    assert_null(strstr(exported(PATHS, NG_FORMAT_SVG), ">dear<"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_come_out_in_every_text_format),
        cmocka_unit_test(a_grid_is_drawn_from_above_and_listed_from_row_zero),
        cmocka_unit_test(a_field_gives_a_cost_and_a_step_for_each_cell),
        cmocka_unit_test(walks_give_a_sample_for_each_tick),
        cmocka_unit_test(a_walker_that_is_built_over_after_arriving_steps_out),
        cmocka_unit_test(pictures_show_the_world_from_above),
        cmocka_unit_test(svg_outlines_a_box_and_tints_cost_areas),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(the_ros_frame_and_timings_are_written_when_asked_for),
        cmocka_unit_test(a_format_is_chosen_by_its_ending_and_must_suit_the_export),
        cmocka_unit_test(nothing_is_written_over_the_scenes_own_map),
        cmocka_unit_test(a_file_is_replaced_only_on_commit_and_keeps_its_mode_and_links),
        cmocka_unit_test(a_failed_write_is_reported),
        cmocka_unit_test(an_output_that_fails_to_be_copied_over_anothers_file_is_kept),
        cmocka_unit_test(a_picture_has_a_key_names_and_a_scale_bar),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
