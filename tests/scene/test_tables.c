/* Query tables. */
#include "support.h"

#define HEAD "start_x,start_z,goal_x,goal_z\n"
#define SEMICOLONS "start_x;start_z;goal_x;goal_z\n"

static ng_status load_table(const char *content, uint32_t frame) {
    assert_ok(load("small.json", NULL));
    write_text("t.csv", content);
    return ng_scene_load_queries(scene, "t.csv", frame, &error);
}

TEST(a_spreadsheets_table_gives_what_the_clean_one_does) {
    static const char *const files[] = {"commas.csv", "spreadsheet.csv"};
    for (size_t n = 0; n < COUNT(files); n++) {
        assert_ok(load_table(read_text(files[n]), NG_FRAME_NAVGRID));
        assert_has(saved(), "paths:\n  - {name: north, start: [-2.5, 0, 0.5], goal: [2.5, 0, 1.5]}\n"
                            "  - {name: \"south, café\", start: [-2.5, 0, -1.5], goal: [2.25, 0, -0.5]}\n");
        assert_true(scene_info().path_count == 2 && scene_info().warning_count == 0);
    }
}

TEST(comments_padding_and_a_repeated_header_are_passed_over) {
    assert_ok(load_table(HEAD "# Old, unused\n#1,2,3,4\n 1\xc2\xa0,\"2\", 3 ,4,,\n" HEAD "5,6,7,8", NG_FRAME_NAVGRID));
    assert_has(saved(), "paths:\n  - {name: path1, start: [1, 0, 2], goal: [3, 0, 4]}\n  - {name: path2, start: [5,");
}

TEST(guesses_and_unused_parts_are_warned_of) {
    assert_ok(load_table("note,name," HEAD "x,\x80 caf\xe9,1,2,3,4\n,Total,1,2,3,4\n", NG_FRAME_NAVGRID));
    assert_string_equal(ng_scene_path_name(scene, 0), "€ café");
    assert_has(ng_scene_warning(scene, 0), "the column 'note' is not used");
    assert_has(ng_scene_warning(scene, 1), "t.csv:3: the row 'Total'");
    assert_has(ng_scene_warning(scene, 2), "Windows-1252");
}

TEST(a_robots_yaw_is_in_radians_unless_its_heading_says_degrees) {
    ng_scene_path path;
    assert_ok(load_table(read_text("robot.tsv"), NG_FRAME_ROS));
    assert_ok(ng_scene_get_path(scene, 0, &path, sizeof path, &error));
    assert_true(path.start.z == 2.25 && path.flags == NG_SCENE_PATH_GOAL_HEADING);
    assert_near(path.goal_heading, 90 - 1.5 * 180 / M_PI);
    assert_ok(load_table("start_x,start_y,goal_x,goal_y,Goal yaw (Deg)\n0,0,1,1,30\n", NG_FRAME_ROS));
    assert_ok(ng_scene_get_path(scene, 0, &path, sizeof path, &error));
    assert_near(path.goal_heading, 60);
    assert_ok(load_table("start_x,start_y,goal_x,goal_y,goal_yaw °\n0,0,1,1,20\n", NG_FRAME_ROS));
    assert_ok(ng_scene_get_path(scene, 0, &path, sizeof path, &error));
    assert_near(path.goal_heading, 70);
}

static ng_status load_table_on(const char *world, const char *content) {
    assert_ok(load(world, NULL));
    write_text("t.csv", content);
    return ng_scene_load_queries(scene, "t.csv", NG_FRAME_NAVGRID, &error);
}

TEST(lengths_are_converted_for_a_world_in_metres) {
    static const char *const worlds[] = {"floor.yaml", "deck.obj"};
    for (size_t n = 0; n < COUNT(worlds); n++) {
        ng_scene_path path;
        assert_ok(load_table_on(worlds[n], "name (short),Start X (mm),Start Z [ CM ],goal_x（in feet）,goal_z (in.)\n"
                                           "a,1100,-35,10,100\n"));
        assert_ok(ng_scene_get_path(scene, 0, &path, sizeof path, &error));
        assert_true(path.start.x == 1.1 && path.start.z == -0.35 && path.goal.x == 3.048 && path.goal.z == 2.54);
    }
}

#define HEAD_IN(unit) "start_x (" unit "),start_z (" unit "),goal_x (" unit "),goal_z (" unit ")\n"

TEST(a_unit_that_cannot_be_honoured_is_refused_by_name) {
    assert_fails(load_table_on("small.json", HEAD_IN("mm") "1,2,3,4\n"), "1:1: 'start_x (mm)' cannot be converted");
    assert_fails(load_table_on("floor.yaml", HEAD_IN("cubits") "1,2,3,4\n"), "'start_x (cubits)' is none of m, mm");
    assert_fails(load_table_on("floor.yaml", HEAD_IN("px") "1,2,3,4\n"), "(px)");
    assert_ok(load_table_on("room.map", HEAD_IN("px") "1,2,3,4\n"));
    assert_fails(load_table_on("floor.yaml", "start_x,start_z,goal_x,goal_z (cm)\n"), "'goal_x' needs a unit too");
    assert_fails(load_table_on("floor.yaml", HEAD_IN("m") "1,2,3,4\n" HEAD_IN("mm")), "3:1: this second header");
    assert_fails(load_table("start_x,start_y,goal_x,goal_y,goal_yaw (turns)\n", NG_FRAME_ROS), "(turns)");
}

TEST(a_doubtful_table_is_refused_at_its_line_and_the_old_paths_stay) {
    static const example examples[] = {
        {"a,b\n", "1:1: no header row"},
        {"PK\3\4", "save the sheet as CSV"},
        {HEAD, "no queries under the header"},
        {"start_z,goal_x,goal_z\n", "no column start_x"},
        {"start_x,start_y,goal_x,goal_y\n", "use the ros frame"},
        {"goal_yaw," HEAD, "goal_yaw does not belong"},
        {"start_x," HEAD, "1:9: there are two columns"},
        {HEAD "1,2,3\n", "goal_z is empty"},
        {HEAD "1,2,3,4\n1,x,3,4\n", "3:3: start_z must be a plain number, not 'x'"},
        {HEAD "1,2,3,4\n#N/A,2,3,4\n", "3:1: start_x must be a plain number"},
        {HEAD "1,5,2,3,4\n", "decimal commas need semicolons"},
        {HEAD "1,2,3,\"4\n", "never closed"},
        {HEAD "1,2,3,4\ngoal_x,goal_z,start_x,start_z\n1,2,3,4\n", "3:1: this second header"},
        {HEAD "\"1,234\",2,3,4\n", "2:1: this comma may be"},
        {SEMICOLONS "1.234;2;3;4\n", "2:1: this point may be"},
        {SEMICOLONS "1.5;2,5;3,125;4\n", "ambiguous"}};
    for (size_t n = 0; n < COUNT(examples); n++) {
        assert_fails(load_table(examples[n].content, NG_FRAME_NAVGRID), examples[n].expected);
        assert_string_equal(ng_scene_path_name(scene, 0), "main");
    }
}

TEST(a_quoted_hash_starts_no_comment_and_a_doubtful_one_is_warned_of) {
    assert_ok(load_table("id," HEAD "\"#2\",1,2,3,4\n\"# A note, quoted\",,,,\n#3,5,6,7,8\n", NG_FRAME_NAVGRID));
    assert_int_equal(scene_info().path_count, 1);
    assert_has(saved(), "start: [1, 0, 2]");
    assert_has(ng_scene_warning(scene, 1), "t.csv:4: this row starts with #");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spreadsheets_table_gives_what_the_clean_one_does),
        cmocka_unit_test(comments_padding_and_a_repeated_header_are_passed_over),
        cmocka_unit_test(guesses_and_unused_parts_are_warned_of),
        cmocka_unit_test(a_robots_yaw_is_in_radians_unless_its_heading_says_degrees),
        cmocka_unit_test(lengths_are_converted_for_a_world_in_metres),
        cmocka_unit_test(a_unit_that_cannot_be_honoured_is_refused_by_name),
        cmocka_unit_test(a_doubtful_table_is_refused_at_its_line_and_the_old_paths_stay),
        cmocka_unit_test(a_quoted_hash_starts_no_comment_and_a_doubtful_one_is_warned_of),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
