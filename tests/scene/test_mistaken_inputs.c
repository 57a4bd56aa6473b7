/* Files that load, but were most likely meant in another way. */
#include "support.h"

static char model[8192];

/* Its corners are those of the binary numbers 0 to 7. */
static void add_box(ng_vec3 low, ng_vec3 high, int is_z_up) {
    char *end = model + strlen(model);
    for (int n = 0; n < 8; n++) {
        int x = (int)(100 * (n & 1 ? high.x : low.x));
        int y = (int)(100 * (n & 2 ? high.y : low.y));
        int z = (int)(100 * (n & 4 ? high.z : low.z));
        end += sprintf(end, "v %de-2 %de-2 %de-2\n", x, is_z_up ? -z : y, is_z_up ? y : z);
    }
    sprintf(end, "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n");
}

/* Four walls, and floors that are 3 apart. */
static const char *building(ng_vec3 size, int floors, int is_z_up) {
    const double thick = 0.25;
    model[0] = '\0';
    add_box((ng_vec3){0, 0, 0}, (ng_vec3){size.x, size.y, thick}, is_z_up);
    add_box((ng_vec3){0, 0, size.z - thick}, size, is_z_up);
    add_box((ng_vec3){0, 0, 0}, (ng_vec3){thick, size.y, size.z}, is_z_up);
    add_box((ng_vec3){size.x - thick, 0, 0}, size, is_z_up);
    for (int n = 0; n < floors; n++) add_box((ng_vec3){0, 3 * n - thick, 0}, (ng_vec3){size.x, 3 * n, size.z}, is_z_up);
    return model;
}

static const char *first_warning(const char *content, uint32_t up) {
    ng_load_options options = no_overrides();
    options.up = up;
    write_text("t.obj", content);
    assert_ok(load("t.obj", &options));
    return ng_scene_warning(scene, 0);
}

TEST(a_building_on_its_side_gets_the_axis_that_rights_it) {
    static const ng_vec3 sizes[] = {{9, 3, 7}, {14, 6, 11}, {20, 21, 20}};
    for (size_t n = 0; n < COUNT(sizes); n++) {
        int floors = (int)sizes[n].y / 3;
        assert_has(first_warning(building(sizes[n], floors, 1), NG_UP_Y), "give up z");
        assert_has(first_warning(building(sizes[n], floors, 0), NG_UP_Z), "give up y");
        assert_string_equal(first_warning(building(sizes[n], floors, 1), NG_UP_Z), "");
        assert_string_equal(first_warning(building(sizes[n], floors, 0), NG_UP_Y), "");
    }
}

TEST(a_corridor_and_a_hollow_tower_are_upright) {
    assert_string_equal(first_warning(building((ng_vec3){40, 3, 1.5}, 1, 0), NG_UP_Y), "");
    assert_string_equal(first_warning(building((ng_vec3){6, 30, 6}, 1, 0), NG_UP_Y), "");
}

TEST(walls_alone_have_no_floor) {
    assert_has(first_warning(building((ng_vec3){9, 3, 7}, 0, 0), NG_UP_Y), "no floor");
    assert_has(first_warning(building((ng_vec3){9, 3, 7}, 0, 1), NG_UP_Z), "no floor");
}

TEST(a_narrow_raised_way_is_a_floor) {
    model[0] = '\0';
    add_box((ng_vec3){0, 0, 0}, (ng_vec3){20, 3, 1}, 0);
    add_box((ng_vec3){0, 0, 0}, (ng_vec3){1, 3, 20}, 0);
    assert_string_equal(first_warning(model, NG_UP_Y), "");
}

enum { SIDE = 40 };

static int hillside(int column, int row) {
    return 3 * column + 2 * row;
}

static int low_island(int column, int row) {
    return (int)fmax(0, 30 - 2 * hypot(column - 20, row - 20));
}

static int soft_edged_wall(int column, int row) {
    return column < 8 ? 0 : column == 8 ? 3 * row : 255;
}

static const char *image_warning(int (*grey_at)(int column, int row), const ng_load_options *options) {
    char content[16 + 4 * SIDE * SIDE];
    char *end = content + sprintf(content, "P2 %d %d 255\n", SIDE, SIDE);
    for (int n = 0; n < SIDE * SIDE; n++) end += sprintf(end, "%d ", grey_at(n % SIDE, n / SIDE));
    write_text("t.pgm", content);
    assert_ok(load("t.pgm", options));
    return ng_scene_warning(scene, 0);
}

TEST(a_heightmap_is_told_from_a_drawing_until_a_threshold_is_given) {
    assert_has(image_warning(hillside, NULL), "looks like a heightmap");
    assert_has(image_warning(low_island, NULL), "looks like a heightmap");
    assert_string_equal(image_warning(soft_edged_wall, NULL), "");
    ng_load_options options = no_overrides();
    options.flags = NG_LOAD_THRESHOLD;
    assert_string_equal(image_warning(hillside, &options), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_building_on_its_side_gets_the_axis_that_rights_it),
        cmocka_unit_test(a_corridor_and_a_hollow_tower_are_upright),
        cmocka_unit_test(walls_alone_have_no_floor),
        cmocka_unit_test(a_narrow_raised_way_is_a_floor),
        cmocka_unit_test(a_heightmap_is_told_from_a_drawing_until_a_threshold_is_given),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
