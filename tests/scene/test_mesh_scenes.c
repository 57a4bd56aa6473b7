/* Meshes, heightmaps and ground in scene files. */
#include "meshes.h"

#include <png.h>
#include <sys/stat.h>

#define ON_GROUND "world: {node_radius: 0.25, ground: all}\n"
#define SLAB "obstacles: [{type: box, position: [1, -1, 2], size: [4.2, 2, 6]}]\n"

static ng_world_desc scene_world(void) {
    ng_world_desc world;
    ng_scene_get_world(scene, &world, sizeof world);
    return world;
}

static double first_step(void) {
    ng_agent body;
    assert_ok(ng_scene_get_agent(scene, 0, &body, sizeof body, &error));
    return body.step;
}

static const char *extent(void) {
    static char spelt[128];
    ng_world_desc world = scene_world();
    snprintf(spelt, sizeof spelt, "%g by %g from %g %g %g", world.size_x, world.size_z, world.origin.x, world.origin.y,
             world.origin.z);
    return spelt;
}

static ng_status load_heightmap(const char *file) {
    char content[256];
    snprintf(content, sizeof content, ON_GROUND "obstacles: [{type: heightmap, file: %s, size: [4, 1, 4]}]", file);
    return load_text("t.yaml", content);
}

/* Of the sample at this corner of the first obstacle's mesh. */
static double height_at(double x, double z) {
    ng_vec3 corners[3];
    for (size_t n = 0; ng_mesh_copy_triangles(obstacle_at(0).mesh, n / 3, 1, corners); n++) {
        if (corners[n % 3].x == x && corners[n % 3].z == z) return corners[n % 3].y;
    }
    return NAN;
}

TEST(every_key_is_saved_as_it_was_written) {
    assert_ok(load("ground.yaml", NULL));
    assert_int_equal(scene_info().warning_count, 0);
    assert_string_equal(saved(), read_text("ground.yaml"));
    assert_ok(load_text("again.json", saved_as("again.json")));
    assert_string_equal(saved(), read_text("ground.yaml"));
}

TEST(a_saved_scene_finds_its_files_from_its_own_folder) {
    assert_int_equal(mkdir("elsewhere", 0700), 0);
    assert_ok(load("ground.yaml", NULL));
    assert_ok(ng_scene_save(scene, "elsewhere/level.yaml", &error));
    assert_has(read_text("elsewhere/level.yaml"), "file: \"../deck.obj\"");
    assert_ok(load("elsewhere/level.yaml", NULL));
    assert_string_equal(saved(), read_text("ground.yaml"));
    assert_fails(ng_scene_save(scene, "deck.obj", &error), "deck.obj is the scene's own model");
}

TEST(a_file_is_read_once_for_each_way_of_reading_it) {
    assert_ok(load("ground.yaml", NULL));
    assert_ptr_equal(obstacle_at(2).mesh, obstacle_at(4).mesh);
    assert_ptr_not_equal(obstacle_at(2).mesh, obstacle_at(3).mesh);
    ng_mesh_file file;
    ng_mesh_file_init(&file, sizeof file);
    file.file = "./cube.obj";
    ng_mesh *mesh = NULL;
    assert_ok(ng_scene_load_mesh(scene, &file, &mesh, &error));
    assert_ptr_equal(mesh, obstacle_at(2).mesh);
    file.up = NG_UP_Z;
    assert_ok(ng_scene_load_mesh(scene, &file, &mesh, &error));
    assert_ptr_not_equal(mesh, obstacle_at(2).mesh);
    assert_ptr_not_equal(mesh, obstacle_at(3).mesh);
    file.flags = NG_MESH_FILE_HEIGHTMAP;
    assert_fails(ng_scene_load_mesh(scene, &file, &mesh, &error), "not a heightmap");
}

TEST(a_mesh_keeps_its_file_through_edits_and_clones) {
    assert_ok(load("ground.yaml", NULL));
    ng_obstacle house = obstacle_at(0);
    ng_obstacle hill = obstacle_at(1);
    assert_ok(ng_scene_remove_obstacle(scene, 0, &error));
    assert_ok(ng_scene_set_obstacle(scene, 0, &house, &error));
    assert_ok(ng_scene_add_obstacle(scene, "back", &hill, &error));
    ng_scene *clone;
    assert_ok(ng_scene_clone(scene, &clone, &error));
    tear_down(NULL);
    scene = clone;
    assert_has(ng_scene_obstacle_file(scene, 0), "/deck.obj");
    assert_has(saved(), "{type: heightmap, name: back, file: rise.pgm, position: [10, 0, 3], size: [4, 1, 6]");
    assert_string_equal(mesh_summary(), "6 triangles from 0 0 0 to 8 2.5 6");
}

TEST(a_mesh_from_memory_is_held_but_cannot_be_saved) {
    assert_ok(load("small.json", NULL));
    ng_heightmap_desc desc;
    ng_heightmap_desc_init(&desc, sizeof desc);
    desc.heights = (const float[]){0, 0, 0, 2};
    desc.columns = desc.rows = 2;
    ng_obstacle hill;
    ng_obstacle_init(&hill, sizeof hill);
    hill.shape = NG_SHAPE_MESH;
    assert_ok(ng_mesh_create_heightmap(&desc, &hill.mesh, &error));
    assert_ok(ng_scene_set_obstacle(scene, 0, &hill, &error));
    ng_mesh_release(hill.mesh);
    assert_string_equal(mesh_summary(), "2 triangles from -0.5 0 -0.5 to 0.5 2 0.5");
    assert_string_equal(ng_scene_obstacle_file(scene, 0), "");
    assert_fails(ng_scene_save(scene, "t.yaml", &error), "the mesh of obstacle 1 did not come from a file");
}

#define SPELT(keys) WORLD "obstacles:\n- {type: mesh, " keys "}\n"
#define CORNERS "points: [[0, 0, 0], [2, 0, 0], [0, 1, 0]]"

TEST(a_mesh_that_is_spelt_out_is_shared_by_its_name_and_saved_once) {
    assert_ok(load_text("t.yaml",
                        SPELT("mesh: fin, " CORNERS ", triangles: [[0, 1, 2]]") "- {type: mesh, mesh: fin, scale: 2}"));
    assert_has(saved(), "mesh: mesh1, " CORNERS
                        ", triangles: [[0, 1, 2]]}\n  - {type: mesh, position: [0, 0, 0], scale: 2, mesh: mesh1}");
    assert_ok(load_text("t.json", saved_as("t.json")));
    assert_string_equal(mesh_summary(), "1 triangles from 0 0 0 to 2 1 0");
    static const example faults[] = {{SPELT(CORNERS), "triangles"},
                                     {SPELT(CORNERS ", triangles: [[0, 1, 3]]"), "3 is no point's number"},
                                     {SPELT(CORNERS ", triangles: [0, 1, 2]"), "triangles must be a list"},
                                     {SPELT("points: [[0, 0]], triangles: [[0, 0, 0]]"), "points must be a list"},
                                     {SPELT("mesh: fin"), "an earlier obstacle"},
                                     {SPELT("mesh: fin, file: a.obj"), "cannot go with"}};
    assert_all_refused("t.yaml", faults, COUNT(faults));
}

TEST(the_world_fits_its_ground_in_whole_cells) {
    static const example examples[] = {
        {SLAB ON_GROUND, "4.5 by 6 from -1.1 -2 -1"},
        {SLAB "world: {node_radius: 0.25, ground: all, origin: [-3, 0, 0]}", "6.5 by 5 from -3 0 0"},
        {SLAB "world: {node_radius: 0.25, ground: all, center: [0, 0, 0]}", "6.5 by 10 from -3.25 0 -5"},
        {SLAB "world: {node_radius: 0.25, ground: all, size: [2, 2]}", "2 by 2 from -1.1 -2 -1"},
        {SLAB ON_GROUND "events: [{at: 1, add: {type: sphere, position: [1, 0, 9], radius: 1}},"
                        " {at: 1, add: {type: sphere, position: [90, 0, 0], radius: 1, cost: 2}}]",
         "4.5 by 11 from -1.1 -2 -1"}};
    for (size_t n = 0; n < COUNT(examples); n++) {
        assert_ok(load_text("t.yaml", examples[n].content));
        assert_string_equal(extent(), examples[n].expected);
        assert_ok(load_text("t.yaml", saved()));
        assert_string_equal(extent(), examples[n].expected);
    }
}

TEST(the_caller_may_choose_the_ground) {
    ng_load_options options = no_overrides();
    options.ground = "hills";
    assert_ok(load("ground.yaml", &options));
    assert_string_equal(extent(), "4 by 6 from 8 0 0");
    options.ground = "all";
    assert_ok(load("Assets/Level.unity", &options));
    assert_int_equal(scene_world().ground, NG_ALL_LAYERS);
    options.ground = "hils";
    assert_fails(load("ground.yaml", &options), "ground names 'hils', which is none of its layers");
}

TEST(a_step_is_a_fifth_of_the_height_only_on_ground) {
    assert_ok(load_text("t.yaml", "agents: [{name: a, radius: 1, height: 1.5}]\n" SLAB ON_GROUND));
    assert_near(first_step(), 0.3);
    assert_ok(load_text("t.yaml", "agents: [{name: a, radius: 1, height: 1.5}]\n" WORLD));
    assert_near(first_step(), 0.05);
    assert_ok(load_text("t.yaml", ON_GROUND SLAB "agents: [{name: a, radius: 1, step: 0.05}]\n"));
    assert_has(saved(), "step: 0.05");
    assert_ok(load_text("t.yaml", "agents: [{name: a, radius: 1, height: 0.01}]\n" WORLD));
    assert_near(first_step(), 0.002);
    assert_fails(load_text("t.yaml", "agents: [{name: a, radius: 1, height: 1, step: 1}]\n" WORLD), "t.yaml:1:");
}

TEST(points_keep_two_numbers_only_on_ground) {
    assert_ok(load_text("t.yaml", "paths: [{start: [1, 2], goal: [0, 0]}]\n" WORLD));
    assert_has(saved(), "start: [1, 0, 2]");
    assert_ok(load("ground.yaml", NULL));
    write_text("t.csv", "start_x,start_y,start_z,goal_x,goal_z\n1,,2,3,4\n1,0,2,3,4\n");
    assert_ok(ng_scene_load_queries(scene, "t.csv", NG_FRAME_NAVGRID, &error));
    assert_has(saved(), "path1, start: [1, 2], goal: [3, 4]}");
    assert_has(saved(), "path2, start: [1, 0, 2], goal: [3, 4]}");
}

TEST(a_wrong_key_is_refused_with_its_place) {
    static const example examples[] = {
        {WORLD "obstacles: [{type: mesh}]", "needs 'file'"},
        {WORLD "obstacles: [{type: mesh, file: absent.obj}]", "t.yaml:2:32: cannot read absent.obj"},
        {WORLD "obstacles: [{type: mesh, file: rise.pgm}]", "rise.pgm: a model's name must end in"},
        {WORLD "obstacles: [{type: mesh, file: cube.obj, size: [1, 1, 1]}]", "a mesh has a scale"},
        {WORLD "obstacles: [{type: mesh, file: cube.obj, scale: 0}]", "t.yaml:2:49: scale must not be 0"},
        {WORLD "obstacles: [{type: mesh, file: cube.obj, scale: [1, 2]}]", "one number, or three"},
        {WORLD "obstacles: [{type: mesh, file: cube.obj, up: x}]", "up must be y or z"},
        {WORLD "obstacles: [{type: mesh, file: cube.obj, skip: top}]", "skip must be a list"},
        {WORLD "obstacles: [{type: mesh, file: cube.obj, skip: [[top]]}]", "skip must be a list"},
        {WORLD "obstacles: [{type: heightmap, file: rise.pgm}]", "needs 'size'"},
        {WORLD "obstacles: [{type: heightmap, file: rise.pgm, size: [1, 1, 1], up: z}]", "up is for a mesh"},
        {WORLD "obstacles: [{" BALL ", file: cube.obj}]", "file is for a mesh or a heightmap"},
        {WORLD "agents: [{name: a, radius: 1, max_slope: 95}]", "t.yaml:2:42: max_slope"},
        {"world: {node_radius: 1, ground: level}", "ground must be all, or a list"},
        {"world: {ground: all}\n" SLAB, "world needs 'node_radius'"},
        {"world: {node_radius: 1, ground: [level]}\n" SLAB, "no obstacle is on a ground layer"}};
    assert_all_refused("t.yaml", examples, COUNT(examples));
}

TEST(a_heightmap_keeps_every_bit_and_runs_down_its_rows) {
    static const uint16_t samples[] = {0, 1, 256, 65535};
    png_image deep = {.version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = PNG_FORMAT_LINEAR_Y};
    assert_true(png_image_write_to_file(&deep, "deep.png", 0, samples, 0, NULL));
    write_file("deep.pgm", "P5 2 2 65535\n\0\0\0\1\1\0\xff\xff", 21);
    static const char *const files[] = {"deep.png", "deep.pgm", "rise.raw"};
    for (size_t n = 0; n < COUNT(files); n++) {
        assert_ok(load_heightmap(files[n]));
        assert_near(height_at(-0.5, -0.5), 0);
        assert_near(height_at(0.5, -0.5), 1 / 65535.0);
        assert_near(height_at(-0.5, 0.5), 256 / 65535.0);
        assert_near(height_at(0.5, 0.5), 1);
    }
    png_image plain = {.version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = PNG_FORMAT_GRAY};
    assert_true(png_image_write_to_file(&plain, "plain.png", 0, (uint8_t[]){0, 51, 0, 255}, 0, NULL));
    assert_ok(load_heightmap("plain.png"));
    assert_near(height_at(0.5, -0.5), 0.2);
    assert_false(scene_info().flags & NG_SCENE_HAS_MAP);
}

TEST(a_bad_heightmap_is_refused) {
    static const example examples[] = {{"P2 1 2 9 0 0", "at least 2 x 2"},
                                       {"P5 20000 2 255\n", "the limit is 16385 a side"},
                                       {"P5 9000 9000 255\n", "is it cut off?"},
                                       {"GIF89a", "must be a whole PNG or PGM"},
                                       {"version https://git-lfs.github.com/spec/v1", "Git LFS pointer"}};
    for (size_t n = 0; n < COUNT(examples); n++) {
        write_text("bad.pgm", examples[n].content);
        assert_fails(load_heightmap("bad.pgm"), examples[n].expected);
        assert_has(error.message, "bad.pgm: ");
    }
    write_text("bad.raw", "ten bytes!");
    assert_fails(load_heightmap("bad.raw"), "a square of 16-bit samples");
    assert_fails(load("rise.raw", NULL), "rise.raw: a heightmap has no size of its own");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_saved_as_it_was_written),
        cmocka_unit_test(a_saved_scene_finds_its_files_from_its_own_folder),
        cmocka_unit_test(a_file_is_read_once_for_each_way_of_reading_it),
        cmocka_unit_test(a_mesh_keeps_its_file_through_edits_and_clones),
        cmocka_unit_test(a_mesh_from_memory_is_held_but_cannot_be_saved),
        cmocka_unit_test(a_mesh_that_is_spelt_out_is_shared_by_its_name_and_saved_once),
        cmocka_unit_test(the_world_fits_its_ground_in_whole_cells),
        cmocka_unit_test(the_caller_may_choose_the_ground),
        cmocka_unit_test(a_step_is_a_fifth_of_the_height_only_on_ground),
        cmocka_unit_test(points_keep_two_numbers_only_on_ground),
        cmocka_unit_test(a_wrong_key_is_refused_with_its_place),
        cmocka_unit_test(a_heightmap_keeps_every_bit_and_runs_down_its_rows),
        cmocka_unit_test(a_bad_heightmap_is_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
