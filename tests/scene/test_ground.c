/* Stages and exports on ground. */
#include "meshes.h"

#include <stdlib.h>

/* A yard of 5 by 3 cells, with a shelf high over its first three columns. Only the middle row is clear of ledges. */
#define SHELF                                                                                                          \
    "world: {node_radius: 0.5, ground: [level]}\n"                                                                     \
    "agents: [{name: a, radius: 0.5}]\n"                                                                               \
    "obstacles:\n"                                                                                                     \
    "  - {type: box, position: [2.5, -0.5, 1.5], size: [5, 1, 3], layer: level}\n"                                     \
    "  - {type: box, position: [1.5, 3.5, 1.5], size: [3, 1, 3], layer: level}\n"
#define ALONG_YARD "paths: [{name: p, start: [1.5, 1.5], goal: [3.5, 0, 1.5]}]\n"

static const char *exported(int kind, uint32_t format) {
    return exported_for(kind, format, NG_NO_AGENT);
}

static double start_height(void) {
    ng_scene_path path;
    assert_ok(ng_stage_get_path(staged(), 0, &path, sizeof path, &error));
    return path.start.y;
}

static size_t count_of(const char *whole, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(whole, part); at; at = strstr(at + 1, part)) count++;
    return count;
}

TEST(two_numbers_take_the_lowest_floor_even_if_a_prop_is_on_it) {
    assert_ok(load_text("t.yaml", SHELF ALONG_YARD
                        "events: [{at: 1, add: {type: box, position: [1.5, 1, 1.5], size: [1, 2, 1]}}]\n"));
    assert_near(start_height(), 0);
    assert_ok(ng_stage_set_time(staged(), 1, &error));
    assert_near(start_height(), 0);
    assert_has(exported(PATHS, NG_FORMAT_TEXT), "p: start_blocked, (1.5, 1.5) to (3.5, 0, 1.5)");
}

TEST(a_path_with_no_agent_steps_a_fifth_of_its_height) {
    static const char kerb[] = "world: {node_radius: 0.125, ground: all}\nobstacles:\n"
                               "  - {type: box, position: [0, -0.5, 0], size: [6, 1, 2]}\n"
                               "  - {type: box, position: [2, 0, 0], size: [2, 0.78, 2]}\n"
                               "paths: [{start: [-2, 0], goal: [2, 0]}]\n";
    assert_ok(load_text("t.yaml", kerb));
    assert_has(exported(PATHS, NG_FORMAT_TEXT), "found");
    assert_ok(load_text("t.yaml", replaced(kerb, "0.78", "0.82")));
    assert_has(exported(PATHS, NG_FORMAT_TEXT), "no_path");
}

TEST(a_change_of_slope_maps_the_agent_again) {
    assert_ok(load("ground.yaml", NULL));
    assert_has(exported(PATHS, NG_FORMAT_TEXT), "up: found");
    ng_agent body;
    assert_ok(ng_scene_get_agent(scene, 0, &body, sizeof body, &error));
    body.slope_cost = 1;
    assert_ok(ng_scene_set_agent(scene, 0, &body, &error));
    ng_grid *grid;
    ng_grid_info info;
    assert_ok(ng_stage_grid(staged(), 0, &grid, &error));
    ng_grid_get_info(grid, &info, sizeof info);
    assert_near(info.max_cost, 1);
    body.max_slope = 30;
    assert_ok(ng_scene_set_agent(scene, 0, &body, &error));
    assert_has(exported(PATHS, NG_FORMAT_TEXT), "up: no_path");
}

static void *allocate_and_count(void *context, size_t size) {
    *(size_t *)context += size;
    return malloc(size);
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

TEST(a_new_stage_maps_no_grid) {
    static size_t bytes;
    ng_load_options options = no_overrides();
    options.allocator = (ng_allocator){allocate_and_count, release, &bytes, NULL};
    options.flags = NG_LOAD_CELL_SIZE;
    options.cell_size = 0.004;
    assert_ok(load("deck.obj", &options));
    bytes = 0;
    staged();
    assert_in_range(bytes, 1, 2000 * 1500);
}

TEST(a_grid_lists_the_walkable_heights_of_each_cell) {
    assert_ok(load_text("t.yaml", SHELF));
    const char *json = exported(GRID, NG_FORMAT_JSON);
    assert_has(json, "\"blocked\": 12,\n \"rows\": [\n  \"#####\",\n  \"#...#\",\n  \"#####\"],\n");
    assert_has(json, "\"heights\": [\n  [[],[],[],[],[]],\n  [[],[0,4],[0],[0],[]],\n  [[],[],[],[],[]]]}\n");
    assert_ok(load_text("t.yaml", SHELF "  - {type: box, position: [1.5, 1, 1.5], size: [0.1, 2, 0.1]}\n"));
    assert_has(exported(GRID, NG_FORMAT_JSON), "[[],[4],");
    assert_has(exported(GRID, NG_FORMAT_TEXT), "\n#...#\n");
}

TEST(a_fields_table_has_a_row_for_each_floor) {
    assert_ok(load_text("t.yaml", SHELF ALONG_YARD));
    assert_string_equal(exported(FIELD, NG_FORMAT_CSV), "i,k,x,y,z,cost,step_i,step_k\n"
                                                        "1,1,1.5,0,1.5,2,1,0\n1,1,1.5,4,1.5,,,\n"
                                                        "2,1,2.5,0,1.5,1,1,0\n3,1,3.5,0,1.5,0,0,0\n");
}

TEST(paths_and_tracks_keep_their_height) {
    assert_ok(load("ground.yaml", NULL));
    assert_has(exported(PATHS, NG_FORMAT_TEXT), "up: found, (6.125, 0, 1.125) to (6.125, 2.5, 1.125)");
    assert_has(exported(PATHS, NG_FORMAT_OBJ), "v 6.125 2.5 1.125\n");
    assert_has(exported(WALKS, NG_FORMAT_TEXT), "up: arrived at (6, 2.5, 1)");
    assert_has(exported(WALKS, NG_FORMAT_CSV), ",6,2.5,1\n");
}

TEST(a_picture_is_darker_where_the_ground_is_lower) {
    assert_ok(load_text("t.yaml", SHELF ALONG_YARD));
    const char *svg = exported(PATHS, NG_FORMAT_SVG);
    assert_has(svg, "fill=\"#e4e6e0\" shape-rendering=\"crispEdges\" d=\"M0,0M2,1h2v1h-2z\"");
    assert_null(strstr(svg, "<polygon"));
}

TEST(a_plan_outlines_a_meshes_walls_and_not_its_floor) {
    assert_ok(load_text("t.yaml", WORLD "paths: [{start: [-2.5, 0], goal: [-2.5, 1]}]\nobstacles:\n"
                                        "  - {type: mesh, file: cube.obj, position: [1, 0, 0], scale: [2, 1, 2]}\n"
                                        "  - {type: mesh, file: cube.obj, position: [0, -2, 0], scale: [9, 1, 9]}\n"));
    const char *svg = exported(PATHS, NG_FORMAT_SVG);
    assert_int_equal(count_of(svg, "L"), 8);
    assert_has(svg, "L5,3");
    assert_null(strstr(svg, "<rect rx"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_numbers_take_the_lowest_floor_even_if_a_prop_is_on_it),
        cmocka_unit_test(a_path_with_no_agent_steps_a_fifth_of_its_height),
        cmocka_unit_test(a_change_of_slope_maps_the_agent_again),
        cmocka_unit_test(a_new_stage_maps_no_grid),
        cmocka_unit_test(a_grid_lists_the_walkable_heights_of_each_cell),
        cmocka_unit_test(a_fields_table_has_a_row_for_each_floor),
        cmocka_unit_test(paths_and_tracks_keep_their_height),
        cmocka_unit_test(a_picture_is_darker_where_the_ground_is_lower),
        cmocka_unit_test(a_plan_outlines_a_meshes_walls_and_not_its_floor),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
