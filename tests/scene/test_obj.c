/* OBJ files, and a model on its own as a scene. */
#include "meshes.h"

#include "../support/random.h"

#include <stdlib.h>

#define CORNERS "v 0 0 0\nv 0 0 3\nv 4 0 0\n"
#define ONE_TRIANGLE "1 triangles from 0 0 0 to 4 0 3"

static ng_status load_skipping(const char *file, const char *names) {
    ng_load_options options = no_overrides();
    options.skip = names;
    return load(file, &options);
}

TEST(every_spelling_of_a_face_gives_the_same_triangle) {
    static const char *const contents[] = {
        CORNERS "f 1 2 3",
        CORNERS "f -3 -2 -1\n",
        CORNERS "vt 0 0\nvn 0 1 0\nf 1/1/1 2/1/1 3/1/1\n",
        CORNERS "f\t1//1  2//1 3//1 # the floor\n",
        CORNERS "f 1 \\\n 2 \\ \r\n3\n",
        CORNERS "# C:\\levels\\\nf 1 2 3\nl 1 2\np 1\n",
        "\xef\xbb\xbfv 0 0 0 1\r\n  v 0 0 3e0 0.5 0.5 0.5\r\nv +4. 0 -0\r\nf 1 2 3\r\n",
        "# caf\xe9\nmtllib absent.mtl\n" CORNERS "usemtl stone\ns off\nf 1 2 3\n",
        CORNERS "v 90 90 90\nf 1 2 3\nf 1 1 4\n"};
    for (size_t n = 0; n < COUNT(contents); n++) {
        assert_ok(load_text("t.obj", contents[n]));
        assert_string_equal(mesh_summary(), ONE_TRIANGLE);
        assert_near(area_facing(1), 6);
    }
}

TEST(a_bad_file_is_refused_with_its_line) {
    static const example examples[] = {
        {CORNERS "f 1 2 9\n", "t.obj:4:7: the index 9 is out of range"},
        {CORNERS "f 0 1 2\n", "t.obj:4:3: the index 0 is out of range"},
        {CORNERS "f -4 1 2\n", "the index -4 is out of range"},
        {CORNERS "f 1 2 18446744073709551619\n", "is out of range"},
        {CORNERS "f 1 \\\n2 \\\n3\nf 1 \\\n 2 x\n", "t.obj:8:4: a face needs the numbers of points, not 'x'"},
        {CORNERS "f 1 2\n", "t.obj:4:1: a face needs three corners"},
        {CORNERS "f 1 2 3\nf 1 2", "is it cut off?"},
        {CORNERS "f 1/1 2/2 3", "is it cut off?"},
        {CORNERS "f 1 2 3\nv 1 2 3.", "is it cut off?"},
        {"v 0 0 0\nv nan 0 0\n", "t.obj:2:3: a point needs finite numbers, not 'nan'"},
        {"v 0,5 0 0\n", "the decimal mark is a point"},
        {"v 0 0\n", "t.obj:1:6: a point needs three numbers"},
        {"v 0 0 1e13\n", "t.obj:1:1: a point is at"},
        {CORNERS, "t.obj: the model has no triangles"},
        {"", "t.obj: the model has no triangles"},
        {CORNERS "f 1 2 2\n", "t.obj: the mesh has no triangles with an area"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"}};
    assert_all_refused("t.obj", examples, COUNT(examples));
    assert_fails(load_text("t.blend", "BLENDER"), "export it as glTF");
}

TEST(a_concave_face_covers_only_itself) {
    assert_ok(load("ell.obj", NULL));
    assert_near(area_facing(1), 5);
    assert_near(area_facing(-1), 0);
}

TEST(a_face_with_a_cut_to_its_hole_leaves_the_hole_open) {
    assert_ok(load_text("t.obj", "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nv 1 0 1\nv 3 0 1\nv 3 0 3\nv 1 0 3\n"
                                 "f 1 2 3 4 1 5 6 7 8 5\n"));
    assert_near(area_facing(1), 12);
    assert_near(area_facing(-1), 0);
}

/* Returns its area, which is that of its slices round the middle. */
static double write_star(int corner_count, double side, rng *seed) {
    const double slice = 2 * acos(-1) / corner_count;
    FILE *stream = fopen("star.obj", "wb");
    double area = 0;
    double first = 0;
    double last = 0;
    for (int n = 0; n < corner_count; n++) {
        double reach = random_between(seed, 1, 9);
        fprintf(stream, "v %.17g 0 %.17g\n", reach * sin(n * slice), side * reach * cos(n * slice));
        area += last * reach * sin(slice) / 2;
        first = n ? first : reach;
        last = reach;
    }
    fputs("f", stream);
    for (int n = 1; n <= corner_count; n++) fprintf(stream, " %d", n);
    fclose(stream);
    return area + last * first * sin(slice) / 2;
}

TEST(random_stars_keep_their_area_and_their_winding) {
    rng seed = {1};
    for (int n = 0; n < 200; n++) {
        double side = n % 2 ? 1 : -1;
        double area = write_star(4 + n / 2, side, &seed);
        assert_ok(load("star.obj", NULL));
        assert_near(area_facing(side), area);
        assert_near(area_facing(-side), 0);
    }
    write_star(NG_MAX_POLYGON_CORNERS + 1, 1, &seed);
    assert_fails(load("star.obj", NULL), "the limit is 4096");
}

TEST(objects_and_groups_are_skipped_by_name) {
    assert_ok(load_skipping("deck.obj", "upper deck, ramp"));
    assert_string_equal(mesh_summary(), "2 triangles from 0 0 0 to 8 0 6");
    assert_int_equal(scene_info().warning_count, 0);
    assert_ok(load_skipping("cube.obj", "ends"));
    assert_has(mesh_summary(), "8 triangles");
    assert_ok(load_skipping("cube.obj", "top"));
    assert_near(area_facing(1), 0);
    assert_near(area_facing(-1), 1);
    assert_ok(load_skipping("deck.obj", "roof"));
    assert_has(ng_scene_warning(scene, 0), "deck.obj: skip names 'roof', which is none of its nodes");
    assert_fails(load_skipping("cube.obj", "sides,ends"), "no triangles besides those that are skipped");
}

TEST(a_model_is_all_ground_for_one_body) {
    assert_ok(load("deck.obj", NULL));
    assert_int_equal(scene_info().source, NG_SOURCE_MODEL);
    assert_string_equal(saved(), "version: 1\nworld:\n  node_radius: 0.05\n  ground: all\n  handedness: right\n"
                                 "obstacles:\n  - {type: mesh, file: deck.obj, position: [0, 0, 0]}\n"
                                 "agents:\n  - {name: body, radius: 0.3, height: 1.8}\n");
    ng_load_options options = no_overrides();
    options.up = NG_UP_Z;
    options.scale = (ng_vec3){2, 2, 2};
    options.body_radius = 0.6;
    assert_ok(load("deck.obj", &options));
    assert_string_equal(mesh_summary(), "6 triangles from 0 0 -2.5 to 8 6 0");
    assert_has(saved(), "node_radius: 0.1\n");
    assert_has(saved(), "scale: 2, up: z}");
    assert_fails(load("small.json", &options), "only for a model");
}

TEST(a_wide_model_is_sparse_unless_cells_are_needed_and_an_absurd_one_gets_a_warning) {
    ng_load_options options = no_overrides();
    options.flags = NG_LOAD_NEEDS_CELLS;
    assert_ok(load_text("t.obj", "v 0 0 0\nv 0 0 1000\nv 1000 0 0\nf 1 2 3\n"));
    assert_has(saved(), "node_radius: 0.05\n");
    assert_has(saved(), "sparse: true\n");
    assert_int_equal(scene_info().warning_count, 0);
    assert_ok(load("t.obj", &options));
    assert_has(saved(), "node_radius: 0.125\n");
    assert_null(strstr(saved(), "sparse"));
    assert_int_equal(scene_info().warning_count, 1);
    assert_has(ng_scene_warning(scene, 0), "too large for cells of 0.1, so they are 0.25");
    assert_ok(load_text("t.obj", "v 0 0 0\nv 0 0 1\nv 90000 0 0\nf 1 2 3\n"));
    assert_has(ng_scene_warning(scene, 0), "very large for a body of radius 0.3");
    assert_has(ng_scene_warning(scene, 1), "so they are 0.35");
    assert_ok(load_text("t.obj", "v 0 0 0\nv 0 0 0.3\nv 0.4 0 0\nf 1 2 3\n"));
    assert_has(ng_scene_warning(scene, 0), "very small");
}

static void *allocate_nothing_new(void *context, size_t size) {
    return size <= *(size_t *)context ? malloc(size) : NULL;
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

TEST(too_many_triangles_are_refused_before_they_take_memory) {
    size_t size = strlen(CORNERS "f") + 2 * ((size_t)NG_MAX_TRIANGLES + 3);
    size_t largest = size + size / 10;
    char *content = malloc(size);
    assert_non_null(content);
    size_t start = (size_t)sprintf(content, CORNERS "f");
    for (size_t at = start; at < size; at++) content[at] = (at - start) % 2 ? '1' : ' ';
    ng_load_options options = no_overrides();
    options.allocator = (ng_allocator){allocate_nothing_new, release, &largest, NULL};
    tear_down(NULL);
    ng_status status = ng_scene_parse(content, size, "huge.obj", &options, &scene, &error);
    free(content);
    assert_fails(status, "huge.obj: the model has 50000001 triangles and 3 points; the limit is 50000000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_face_gives_the_same_triangle),
        cmocka_unit_test(a_bad_file_is_refused_with_its_line),
        cmocka_unit_test(a_concave_face_covers_only_itself),
        cmocka_unit_test(a_face_with_a_cut_to_its_hole_leaves_the_hole_open),
        cmocka_unit_test(random_stars_keep_their_area_and_their_winding),
        cmocka_unit_test(objects_and_groups_are_skipped_by_name),
        cmocka_unit_test(a_model_is_all_ground_for_one_body),
        cmocka_unit_test(a_wide_model_is_sparse_unless_cells_are_needed_and_an_absurd_one_gets_a_warning),
        cmocka_unit_test(too_many_triangles_are_refused_before_they_take_memory),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
