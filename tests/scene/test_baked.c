/* Baked scenes, and models that open sparse. */
#include "support.h"

#include <stdlib.h>

enum { FARMER, OX };
enum { STRAIGHT, UP, TOO_WIDE };

static ng_path_info walk(ng_stage *stage, uint32_t number) {
    ng_scene_path asked;
    ng_grid *grid;
    ng_search *search;
    ng_path *path;
    ng_path_info info;
    assert_ok(ng_stage_get_path(stage, number, &asked, sizeof asked, &error));
    assert_ok(ng_stage_grid(stage, asked.agent, &grid, &error));
    assert_ok(ng_search_create(ng_stage_world(stage), &search, &error));
    assert_ok(ng_path_create(ng_stage_world(stage), &path, &error));
    assert_ok(ng_find_path(search, grid, asked.start, asked.goal, NULL, path, &error));
    ng_path_get_info(path, &info, sizeof info);
    ng_path_destroy(path);
    ng_search_destroy(search);
    return info;
}

static void assert_is_the_farm(void) {
    ng_scene_info info = scene_info();
    assert_true(info.obstacle_count == 5 && info.agent_count == 2 && info.path_count == 3 && info.event_count == 1);
    ng_stage *stage = staged();
    assert_near(walk(stage, STRAIGHT).cost, 28);
    assert_near(walk(stage, UP).cost, 2 + 5 + 4);
    assert_int_equal(walk(stage, TOO_WIDE).outcome, NG_NO_PATH);
    assert_ok(ng_stage_set_time(stage, 3, &error));
    assert_int_equal(walk(stage, STRAIGHT).outcome, NG_NO_PATH);
    assert_ok(ng_stage_set_time(stage, 0, &error));
    assert_near(walk(stage, STRAIGHT).cost, 28);
}

TEST(a_baked_scene_of_version_1_opens_whole) {
    assert_ok(load("baked-1.nav", NULL));
    assert_true(scene_info().flags & NG_SCENE_IS_BAKED);
    assert_is_the_farm();
    const char *yaml = saved();
    const char *const parts[] = {"name: loft", "layer: marsh", "name: ladder",
                                 "name: gate", "name: ox",     "sparse: true"};
    for (size_t n = 0; n < COUNT(parts); n++) assert_has(yaml, parts[n]);
    assert_ok(load_text("unbaked.yaml", yaml));
    assert_is_the_farm();
}

/* Were the tiles built afresh, deferring would leave them stale. */
TEST(the_tiles_of_version_1_are_read_and_not_built) {
    const char *bytes = read_text("baked-1.nav");
    size_t size = size_of_last_read();
    ng_world *world;
    ng_tiles_info tiles;
    ng_open_options options = {.struct_size = sizeof options, .flags = NG_OPEN_UNLOADED};
    assert_ok(ng_world_open(bytes, size, &options, &world, &error));
    assert_ok(ng_world_defer_builds(world, 1, &error));
    int grids = 0;
    for (ng_grid *grid = NULL; (grid = ng_world_next_grid(world, grid)); grids++) {
        assert_ok(ng_grid_load_tiles(grid, (ng_rect){0, 0, 320, 80}, bytes, size, &error));
        ng_grid_get_tiles_info(grid, &tiles, sizeof tiles);
        assert_true(tiles.total == 2 && tiles.loaded == 2 && tiles.stale == 0);
    }
    assert_int_equal(grids, 2);
    ng_world_destroy(world);
}

TEST(a_baked_file_bakes_again_to_the_same_bytes) {
    assert_ok(load("farm.yaml", NULL));
    assert_ok(ng_scene_save(scene, "first.nav", &error));
    assert_ok(load("first.nav", NULL));
    assert_is_the_farm();
    assert_ok(ng_scene_save(scene, "second.nav", &error));
    const char *first = read_text("first.nav");
    size_t size = size_of_last_read();
    assert_memory_equal(first, read_text("second.nav"), size);
    assert_int_equal(size_of_last_read(), size);
}

TEST(a_baked_map_needs_no_source) {
    write_text("gone.map", "type octile\nheight 3\nwidth 5\nmap\n..@..\n..@..\n.....\n");
    assert_ok(load_text("gone.yaml", "world: {map: gone.map, sparse: true}\nagents: [{name: cat, radius: 0.3}]\n"
                                     "paths: [{start: [0.5, 0.5], goal: [4.5, 0.5], agent: cat}]\n"));
    assert_ok(ng_scene_save(scene, "map.nav", &error));
    assert_int_equal(remove("gone.map"), 0);
    assert_ok(load("map.nav", NULL));
    /* Round the end of the wall, which is at z = 2. */
    double length = walk(staged(), 0).length;
    assert_true(length > 1 + 2 * hypot(1.5, 1.5) && length < 7);
}

TEST(every_damaged_byte_and_every_cut_is_refused) {
    const char *sound = read_text("baked-1.nav");
    size_t size = size_of_last_read();
    char *bytes = memcpy(test_malloc(size), sound, size);
    ng_scene *made;
    for (size_t n = 0; n < size; n++) {
        bytes[n] ^= (char)(1 << n % 7);
        assert_int_equal(ng_scene_parse(bytes, size, "farm.nav", NULL, &made, &error), NG_ERROR_FORMAT);
        assert_has(error.message, "farm.nav");
        bytes[n] ^= (char)(1 << n % 7);
        assert_int_not_equal(ng_scene_parse(bytes, n, "farm.nav", NULL, &made, &error), NG_OK);
    }
    bytes[8] = 2;
    assert_fails(ng_scene_parse(bytes, size, "farm.nav", NULL, &made, &error), "version 2");
    test_free(bytes);
}

TEST(one_far_triangle_leaves_the_cells_as_fine_as_they_were) {
    write_text("far.obj", "v 0 0 0\nv 9 0 0\nv 0 0 9\nv 2000 0 2000\nv 2001 0 2000\nv 2000 0 2001\nf 1 3 2\nf 4 6 5\n");
    ng_world_desc world;
    assert_ok(load("far.obj", NULL));
    ng_scene_get_world(scene, &world, sizeof world);
    assert_true(world.flags & NG_WORLD_SPARSE);
    assert_near(world.node_radius, 0.05);

    ng_load_options options = no_overrides();
    options.flags = NG_LOAD_NEEDS_CELLS;
    assert_ok(load("far.obj", &options));
    ng_scene_get_world(scene, &world, sizeof world);
    assert_true(!(world.flags & NG_WORLD_SPARSE) && world.node_radius > 0.25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_baked_scene_of_version_1_opens_whole),
        cmocka_unit_test(the_tiles_of_version_1_are_read_and_not_built),
        cmocka_unit_test(a_baked_file_bakes_again_to_the_same_bytes),
        cmocka_unit_test(a_baked_map_needs_no_source),
        cmocka_unit_test(every_damaged_byte_and_every_cut_is_refused),
        cmocka_unit_test(one_far_triangle_leaves_the_cells_as_fine_as_they_were),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
