/* Encodings, numbers and locales. */
#include "scene/io/spelling.h"
#include "support.h"

#include <locale.h>
#include <stdlib.h>

/* glibc's setlocale leaks its copy of LOCPATH. */
const char *leaks_to_ignore(void) __asm__("__lsan_default_suppressions");
const char *leaks_to_ignore(void) {
    return "leak:argz_add_sep\n";
}

static ng_status load_utf16(const uint16_t *units, size_t size, bool is_big_endian) {
    uint8_t bytes[512];
    for (size_t at = 0; at < size; at++) bytes[at] = (uint8_t)(units[at / 2] >> (at % 2 != is_big_endian ? 8 : 0));
    tear_down(NULL);
    return ng_scene_parse(bytes, size, "t.yaml", NULL, &scene, &error);
}

TEST(utf16_is_read_in_both_byte_orders_unless_cut_off) {
    static const uint16_t units[] = u"\ufeff" WORLD "obstacles: [{name: é\U0001f332, " BALL "}]\r\n";
    for (int order = 0; order < 2; order++) {
        assert_ok(load_utf16(units, sizeof units - 2, order));
        assert_string_equal(ng_scene_obstacle_name(scene, 0), "é\xf0\x9f\x8c\xb2");
    }
    assert_fails(load_utf16(units, sizeof units - 3, false), "UTF-16 text is broken");
}

TEST(every_kind_of_line_end_counts_as_one_line) {
    static const example examples[] = {{"\xef\xbb\xbfversion: 1\r\n\r\nx: 1\r\n\x1a", "t.yaml:3:1: unknown key"},
                                       {"version: 1\r\rx: 1\r", "t.yaml:3:1: unknown key"},
                                       {"version: 1\r\r\n\r\r\nx: 1", "t.yaml:3:1: unknown key"}};
    assert_all_refused("t.yaml", examples, COUNT(examples));
}

TEST(what_is_not_text_is_refused) {
    static const example examples[] = {{"\n# caf\xe9\n", "2:6: this is not UTF-8"},
                                       {"world: \x01", "1:8: control characters"},
                                       {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"}};
    assert_all_refused("t.yaml", examples, COUNT(examples));
    assert_fails(ng_scene_parse("abc\0d", 5, "t", NULL, &scene, &error), "binary data");
    assert_fails(load("Assets", NULL), "cannot read Assets");
}

TEST(only_whole_finite_decimals_are_numbers) {
    static const char *const good[] = {
        ".5",    "-0",  "+3.",     "1e-05",    "0.1234567890123456789",
        "1E300", "0.3", "12.5e+2", "4.9e-324", "9007199254740993.00000000000000000000000000000000001"};
    static const char *const bad[] = {"", "-", ".", "1,5", "1e", "nan", "inf", "0x10", "1e999", "1 ", "1.2.3"};
    double value;
    for (size_t n = 0; n < COUNT(good); n++)
        assert_true(ng_parse_number(good[n], &value) && value == strtod(good[n], 0));
    for (size_t n = 0; n < COUNT(bad); n++) assert_false(ng_parse_number(bad[n], &value));
}

TEST(saved_numbers_come_back_bit_for_bit) {
    const ng_vec3 hard = {0.1 + 0.2, 1e-300, -1.2345678901234567e+20};
    ng_scene_path path;
    ng_scene_path_init(&path, sizeof path);
    path.start = hard;
    assert_ok(load_text("t.yaml", WORLD));
    assert_ok(ng_scene_add_path(scene, "null", &path, &error));
    assert_ok(load_text("t.yaml", saved()));
    assert_ok(ng_scene_get_path(scene, 0, &path, sizeof path, &error));
    assert_true(path.start.x == hard.x && path.start.y == hard.y && path.start.z == hard.z);
    assert_string_equal(ng_scene_path_name(scene, 0), "null");
}

TEST(points_are_read_in_both_frames) {
    ng_vec3 point;
    double heading;
    assert_ok(ng_parse_point("1, 2 ,3", NG_FRAME_NAVGRID, &point, &heading, &error));
    assert_true(point.x == 1 && point.y == 2 && point.z == 3 && isnan(heading));
    assert_ok(ng_parse_point("1,2,0", NG_FRAME_ROS, &point, &heading, &error));
    assert_true(point.x == 1 && point.y == 0 && point.z == 2 && heading == 90);
    assert_fails(ng_parse_point("1,2,3,4", NG_FRAME_NAVGRID, &point, NULL, &error), "x,y,z or x,z");
}

static const char *load_save_and_export(void) {
    ng_export_options options;
    ng_export_options_init(&options, sizeof options);
    assert_ok(load("version-1.yaml", NULL));
    assert_ok(ng_scene_load_queries(scene, "spreadsheet.csv", NG_FRAME_NAVGRID, &error));
    ng_output *output = begin_capture("all");
    assert_ok(ng_scene_write(scene, output, &error));
    for (; options.format <= NG_FORMAT_SVG; options.format++) assert_ok(export_to(staged(), PATHS, &options, output));
    return end_capture(output);
}

TEST(a_comma_locale_changes_no_number) {
    static const char *const names[] = {"de_DE", "de_DE.UTF-8", "fr_FR.UTF-8", "ru_RU.UTF-8"};
    const char *plain = load_save_and_export();
    size_t tried = 0;
    while (tried < COUNT(names) && !setlocale(LC_ALL, names[tried])) tried++;
    if (tried == COUNT(names)) skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_string_equal(load_save_and_export(), plain);
    setlocale(LC_ALL, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf16_is_read_in_both_byte_orders_unless_cut_off),
        cmocka_unit_test(every_kind_of_line_end_counts_as_one_line),
        cmocka_unit_test(what_is_not_text_is_refused),
        cmocka_unit_test(only_whole_finite_decimals_are_numbers),
        cmocka_unit_test(saved_numbers_come_back_bit_for_bit),
        cmocka_unit_test(points_are_read_in_both_frames),
        cmocka_unit_test(a_comma_locale_changes_no_number),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
