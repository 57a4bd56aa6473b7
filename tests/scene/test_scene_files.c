/* Reading and writing scene files. */
#include "support.h"

#include <sys/stat.h>

static const char version_1[] =
    "version: 1\nworld:\n  size: [12, 8]\n  node_radius: 0.25\n  cell_size: 0.5\n  origin: [-6, 0, -4]\n"
    "  unwalkable: [wall, default]\n  handedness: right\n  edge: wall\nobstacles:\n"
    "  - {type: sphere, name: rock, position: [0, 0.5, -2], radius: 1}\n"
    "  - {type: box, position: [2, 0.5, 2], size: [3, 1, 0.5], rotation: [0, 30, 0], layer: wall, dynamic: true}\n"
    "  - {type: capsule, name: \"log \\\"é\\\"\", position: [-3, 0, 2], radius: 0.4, height: 2, "
    "rotation: [0.6, 0, 0.1, 0.8], layer: bush}\n"
    "  - {type: box, name: mud, position: [0, 0, 0], size: [2, 1, 2], cost: 4}\nagents:\n"
    "  - {name: cart, radius: 0.3, height: 1.2, step: 0.1, margin: 0.5, unwalkable: [wall, bush]}\n"
    "search:\n  algorithm: astar\n  heuristic: euclidean\n  weight: 1.5\n  diagonals: none\n  classic: false\n"
    "  smooth: corners\n  spacing: 2\n  snap: 0.75\n  partial: true\n  max_expansions: 5000\npaths:\n"
    "  - {name: main, start: [-5, 0, 0], goal: [5, 0, 0]}\n"
    "  - {name: haul, start: [-5, 0, -3], goal: [5, 0, 3], agent: cart, speed: 2, diagonals: strict, smooth: line, "
    "max_expansions: unlimited}\nevents:\n"
    "  - {at: 1, add: {type: box, name: door, position: [3, 1, -1], size: [0.2, 2, 3], layer: wall}}\n"
    "  - {at: 2, move: rock, position: [0, 0.5, 2], rotation: [0, 90, 0], over: 1.5}\n  - {at: 5, remove: door}\n";

TEST(a_version_1_file_opens_whole) {
    assert_ok(load("version-1.yaml", NULL));
    assert_string_equal(saved(), version_1);
    assert_int_equal(scene_info().warning_count, 0);
    assert_int_equal(scene_info().flags, NG_SCENE_RIGHT_HANDED | NG_SCENE_HAS_COMMENTS);
    assert_ok(load("version-1-map.yaml", NULL));
    assert_string_equal(flags(), "....|....|#...|");
    assert_has(saved(), "map: floor.yaml\n  unknown: walkable\n  node_radius: 0.25\n  cell_size: 0.5\n"
                        "  origin: [9, 0, 19.25]\n  handedness: left\n  edge: wall\n");
}

TEST(a_saved_scene_loads_the_same_from_yaml_and_json) {
    static const char *const files[] = {"again.yaml", "again.json"};
    for (size_t n = 0; n < COUNT(files); n++) {
        assert_ok(load("version-1.yaml", NULL));
        assert_ok(ng_scene_save(scene, files[n], &error));
        assert_int_equal(*read_text(files[n]), n ? '{' : 'v');
        assert_ok(load(files[n], NULL));
        assert_string_equal(saved(), version_1);
    }
}

TEST(a_scene_saved_in_another_folder_still_finds_its_map) {
    assert_int_equal(mkdir("elsewhere", 0700), 0);
    assert_ok(load("floor.yaml", NULL));
    assert_ok(ng_scene_save(scene, "elsewhere/floor.yaml", &error));
    assert_has(read_text("elsewhere/floor.yaml"), "\"../floor.yaml\"");
    assert_ok(load("elsewhere/floor.yaml", NULL));
    assert_string_equal(flags(), "....|..#.|#...|");
}

TEST(aliases_merges_and_surrogate_pairs_are_read) {
    assert_ok(load("anchors.yaml", NULL));
    assert_string_equal(ng_scene_obstacle_name(scene, 0), "\xf0\x9f\x8c\xb2");
    assert_string_equal(ng_scene_obstacle_name(scene, 1), "it's");
    assert_string_equal(flags(), "#...|....|..#.|....|");
    assert_ok(load_text("t.yaml", WORLD "obstacles: &all [&a {" BALL "}, {<<: [{radius: 2}, *a]}]\npaths:\n---\n"));
    assert_has(saved(), "radius: 2");
}

TEST(errors_give_the_place_and_the_cause) {
    static const example examples[] = {
        {"", "t.yaml:1:1: there is nothing in it"},
        {"version: 2", "1:10: version '2'"},
        {"wrold: {}", "1:1: unknown key 'wrold' in the scene; did you mean 'world'?"},
        {"world: {zzzzzzzzz: 1}", "the keys are size, node_radius"},
        {"world: {size: [1, 1]}", "needs 'node_radius'"},
        {"paths: []", "needs 'size'"},
        {"world: {size: [1, 1], size: [1, 1]}", "1:23: the key 'size' is repeated"},
        {WORLD WORLD, "2:1: the key 'world' is repeated"},
        {"world: {size: [1, 1], node_radius: .nan}", "1:36: node_radius must be a finite number"},
        {"world: {size: [1, 1], node_radius: 0,5}", "the decimal mark is a point"},
        {"world: {size: [1, 1], node_radius: [1]}", "must be one value"},
        {"world: {size: [1, 1], node_radius: }", "needs 'node_radius'"},
        {"world: {size: 3}", "1:15: size must be two numbers"},
        {"world: {origin: [0, 0, 0], center: [0, 0, 0]}", "not both"},
        {"world: {unknown: walkable}", "there is no 'map'"},
        {"world: {unwalkable: wall}", "must be a list of layer names"},
        {"world: {map: absent.map}", "1:14: cannot read absent.map"},
        {"world: {map: small.json}", "not a ROS map"},
        {"world: {map: room.map, size: [5, 9]}", "the map has 5 x 3"},
        {"world: {size: [1, ", "is the file cut off?"},
        {"world: *gone", "has no anchor"},
        {"world: 3", "must be keys with values"},
        {WORLD "---\n" WORLD, "3:1: a second document"},
        {WORLD "obstacles: 3", "obstacles must be a list"},
        {WORLD "obstacles: [{type: cone}]", "2:20: type must be sphere, box, capsule, mesh or heightmap"},
        {WORLD "obstacles: [{type: sphere, position: [0, 0, 0], radius: -1}]", "2:57: radius must be"},
        {WORLD "obstacles: [{" BALL ", height: 1}]", "height is for a capsule"},
        {WORLD "obstacles: [{" BALL ", dynamic: maybe}]", "true or false"},
        {WORLD "obstacles: [{" BALL ", name: \"a\\0\"}]", "NUL"},
        {WORLD "agents: [{name: a, radius: 1}, {name: a, radius: 1}]", "another agent's"},
        {WORLD "agents: [{name: a, radius: 1}]\npaths: [{start: [0, 0], goal: [0, 0], agent: b}]", "which has a"},
        {WORLD "search: {max_expansions: 1.5}", "a whole number"},
        {WORLD "events: [{at: 1}]", "one, and only one"},
        {WORLD "events: [{at: 1, remove: a, over: 1}]", "over goes with move"},
        {WORLD "events: [{at: 1, remove: a}]", "2:26: cannot remove 'a' at 1 s: no obstacle"},
        {WORLD "obstacles: [{name: a, " BALL "}]\nevents: [{at: 2, remove: a}, {at: 1, remove: a}]", "removed by then"},
        {WORLD "obstacles: [&a {name: a, " BALL "}, *a]\nevents: [{at: 1, remove: a}]", "more than one"}};
    assert_all_refused("t.yaml", examples, COUNT(examples));
}

TEST(what_pasting_leaves_behind_is_named) {
    static const example examples[] = {{"world:\n\tsize: [1, 1]\n", "not tabs"},
                                       {"```yaml\n" WORLD "```\n", "remove the ```"},
                                       {"// A level\n{\"world\": {}}", "a comment starts with #"},
                                       {"version:\xc2\xa0"
                                        "1\n" WORLD,
                                        "no-break space"},
                                       {"world: {\xc2\xa0size: [1, 1]}", "no-break space"},
                                       {"world: {node_radius:1}", "a space after the colon"}};
    assert_all_refused("t.yaml", examples, COUNT(examples));
}

TEST(likely_slips_are_warned_of) {
    assert_ok(load_text("t.yaml", WORLD "obstacles: [{" BALL ", rotation: [0, 22,5, 0]}]"));
    assert_has(ng_scene_warning(scene, 0), "t.yaml:2:70: four numbers are read as a quaternion");
    assert_ok(load_text("t.yaml", "world: {size: [6, 4], node_radius: 1, unwalkable: [wal]}\nobstacles: [{" BALL "}]"));
    assert_has(ng_scene_warning(scene, 0), "no obstacle is on the layer 'wal'");
}

static ng_status load_repeated(const char *head, const char *format, int count) {
    FILE *stream = fopen("t.yaml", "wb");
    fputs(head, stream);
    for (int n = 1; n <= count; n++) fprintf(stream, format, n, n - 1, n - 1);
    fclose(stream);
    return load("t.yaml", NULL);
}

TEST(limits_are_refused_by_name) {
    assert_fails(load_text("t.yaml", "world: {size: [65537, 1], node_radius: 0.5}"), "65536 cells a side");
    assert_fails(load_text("t.yaml", "world: {size: [1e13, 1], node_radius: 0.5}"), "over the limit");
    assert_fails(load_repeated("world: ", "[%d,", 40), "nesting is deeper than the limit of 32");
    assert_fails(load_repeated("world:\n- &a0 x\n", "- &a%d [*a%d, *a%d]\n", 40), "aliases expand");
    assert_fails(load_repeated(WORLD "obstacles:\n- &a0 {" BALL "}\n", "- &a%d {<<: *a%d}\n", 40), "nesting");
    assert_ok(load_repeated(WORLD "obstacles:\n", "- {" BALL ", layer: l%d}\n", 32));
    assert_fails(load_repeated(WORLD "obstacles:\n", "- {" BALL ", layer: l%d}\n", 33), "limit of 32 layers");
    assert_fails(load_repeated(WORLD "agents:\n", "- {name: a%d, radius: 1}\n", 1025), "1024 agents");
    assert_int_equal(ng_scene_parse("", NG_MAX_FILE_BYTES + 1, "t", NULL, &scene, NULL), NG_ERROR_LIMIT);
}

TEST(options_override_the_world) {
    ng_load_options options = no_overrides();
    options.flags = NG_LOAD_SIZE | NG_LOAD_NODE_RADIUS | NG_LOAD_CELL_SIZE | NG_LOAD_ORIGIN;
    options.size_x = options.size_z = 8;
    options.node_radius = 1;
    options.cell_size = 4;
    options.unwalkable = " bush, wal";
    assert_ok(load("version-1.yaml", &options));
    assert_has(saved(), "size: [8, 8]\n  node_radius: 1\n  cell_size: 4\n  origin: [0, 0, 0]\n  unwalkable: [bush]\n");
    assert_has(ng_scene_warning(scene, 0), "did you mean 'wall'?");
}

/* The two names have the same hash. */
TEST(names_are_told_apart_by_their_letters) {
    assert_ok(load_text("t.yaml",
                        WORLD "obstacles: [&eaxswr {name: eaxswr, " BALL "}, &sefukl {name: sefukl, " BALL "}]\n"
                              "events: [{at: 1, remove: eaxswr}, {at: 2, add: *eaxswr}]"));
    assert_string_equal(ng_scene_obstacle_name(scene, 2), "eaxswr");
    assert_fails(load_text("t.yaml", WORLD "obstacles: [{name: eaxswr, " BALL "}]\nevents: [{at: 1, remove: sefukl}]"),
                 "no obstacle has that name");
}

TEST(a_surrogate_pair_moves_no_column_and_an_escaped_backslash_starts_none) {
    assert_fails(load_text("t.json", "{\"paths\": [{\"name\": \"\\ud83c\\udf32\\\"\", \"x\": 1}]}"),
                 "1:39: unknown key");
    assert_ok(load_text("t.yaml", WORLD "obstacles: [{name: \"\\\\ud83c\\uD83C\\uDF32!\", " BALL "}]"));
    assert_string_equal(ng_scene_obstacle_name(scene, 0), "\\ud83c\xf0\x9f\x8c\xb2!");
}

#define PAIR "\\ud83c\\udf32"

TEST(a_surrogate_pair_is_joined_only_between_double_quotes) {
    assert_ok(load_text("t.yaml", WORLD "obstacles:\n"
                                        "- {name: '\xc3\xa9 \"" PAIR "\"', " BALL "}\n"
                                        "- {name: a" PAIR ", " BALL "} # \"\n"
                                        "- {name: \"" PAIR "\", " BALL "}\n"
                                        "- {name: '" PAIR "', " BALL "}\n"));
    assert_string_equal(ng_scene_obstacle_name(scene, 0), "\xc3\xa9 \"" PAIR "\"");
    assert_string_equal(ng_scene_obstacle_name(scene, 1), "a" PAIR);
    assert_string_equal(ng_scene_obstacle_name(scene, 2), "\xf0\x9f\x8c\xb2");
    assert_string_equal(ng_scene_obstacle_name(scene, 3), PAIR);
    assert_fails(load_text("t.json", "{\"paths\": [{\"name\": \"" PAIR "\", \"sta"), "cut off");
}

TEST(a_null_value_is_an_absent_key) {
    assert_ok(load_text(
        "t.yaml", "version: ~\nworld: {size: [6, 4], node_radius: 0.5, unwalkable: [default, null], map: null}\n"
                  "obstacles: [&a {" BALL ", name: \"null\", layer: NULL, cost: }, {<<: *a, name: null, rotation: ~}]\n"
                  "paths: [{name: null, agent: null, smooth: null, start: [0, 0], goal: [1, 1]}]\nsearch: null"));
    assert_has(saved(),
               "unwalkable: [default]\nobstacles:\n  - {type: sphere, name: \"null\", position: [0, 0, 0], radius: 1}\n"
               "  - {" BALL "}\npaths:\n  - {name: path1, start: [0, 0, 0], goal: [1, 0, 1]}\n");
}

TEST(json_may_have_tabs_around_it) {
    assert_ok(load_text("t.json", "\t\n\t{\"world\":\t{\"size\": [2, 1], \"node_radius\": 0.5}}\t\n\t"));
    assert_string_equal(flags(), "..|");
}

TEST(a_top_level_merge_fills_in_the_sections_that_are_missing) {
    assert_ok(load_text("t.yaml", "<<: [{world: {size: [9, 9], node_radius: 1}}, {obstacles: [{name: merged, " BALL
                                  "}]}]\n" WORLD));
    assert_has(saved(), "size: [6, 4]");
    assert_string_equal(ng_scene_obstacle_name(scene, 0), "merged");
    assert_fails(load_text("t.yaml", "<<: {wrold: 1}"), "did you mean 'world'");
}

TEST(a_file_of_no_known_kind_gets_the_list_of_kinds) {
    assert_fails(load_text("t.csv", "0,1\n1,0\n"), "Unity scenes, ROS maps");
    assert_fails(ng_scene_parse("IWAD\2\0\0\0", 8, "t.wad", NULL, &scene, &error), "Unity scenes, ROS maps");
    assert_fails(load_text("t.yaml", WORLD "x: 1"), "unknown key");
    assert_null(strstr(error.message, "Unity"));
}

TEST(a_layer_that_is_unwalkable_but_for_case_is_warned_of) {
#define WALLS "obstacles: [{" BALL ", layer: wall}, {" BALL ", layer: Wall}]\n"
    assert_ok(load_text("t.yaml", "world: {size: [6, 4], node_radius: 1, unwalkable: [wall]}\n" WALLS));
    assert_has(ng_scene_warning(scene, 0), "'Wall' do not block");
    assert_ok(load_text("t.yaml", WORLD WALLS "agents: [{name: a, radius: 1, unwalkable: [Wall]}]"));
    assert_has(ng_scene_warning(scene, 0), "'wall' do not block");
    assert_ok(load_text("t.yaml", WORLD WALLS));
    assert_int_equal(scene_info().warning_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_1_file_opens_whole),
        cmocka_unit_test(a_saved_scene_loads_the_same_from_yaml_and_json),
        cmocka_unit_test(a_scene_saved_in_another_folder_still_finds_its_map),
        cmocka_unit_test(aliases_merges_and_surrogate_pairs_are_read),
        cmocka_unit_test(errors_give_the_place_and_the_cause),
        cmocka_unit_test(what_pasting_leaves_behind_is_named),
        cmocka_unit_test(likely_slips_are_warned_of),
        cmocka_unit_test(limits_are_refused_by_name),
        cmocka_unit_test(options_override_the_world),
        cmocka_unit_test(names_are_told_apart_by_their_letters),
        cmocka_unit_test(a_surrogate_pair_moves_no_column_and_an_escaped_backslash_starts_none),
        cmocka_unit_test(a_surrogate_pair_is_joined_only_between_double_quotes),
        cmocka_unit_test(a_null_value_is_an_absent_key),
        cmocka_unit_test(json_may_have_tabs_around_it),
        cmocka_unit_test(a_top_level_merge_fills_in_the_sections_that_are_missing),
        cmocka_unit_test(a_file_of_no_known_kind_gets_the_list_of_kinds),
        cmocka_unit_test(a_layer_that_is_unwalkable_but_for_case_is_warned_of),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
