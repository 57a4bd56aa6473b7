/* Images as maps. */
#include "support.h"

#include <jpeglib.h>
#include <png.h>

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
                                       {"P5 2 2 255\r\nab\r\nc", "more data"},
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
}

TEST(a_png_that_unpacks_to_far_more_than_its_pixels_is_warned_of) {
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
    assert_ok(parse_image(png, size));
    assert_string_equal(flags(), "##|##|");
    assert_has(ng_scene_warning(scene, 0), "more data than it has pixels");
}

TEST(a_bmp_is_read_whole_or_refused) {
    static const uint8_t bmp[62] = {
        'B', 'M', 62, [10] = 54, [14] = 40, [18] = 2, [22] = 1, [26] = 1, [28] = 24, [57] = 255, 255, 255};
    assert_ok(parse_image(bmp, sizeof bmp));
    assert_string_equal(flags(), "#.|");
    assert_fails(parse_image(bmp, sizeof bmp - 4), "cut off");
}

enum { BLOCK = 8, JPEG_WIDTH = 3 * BLOCK, JPEG_HEIGHT = 2 * BLOCK, START_OF_SCAN = 0xda, HUFFMAN_TABLE = 0xc4 };

typedef struct jpeg_kind {
    J_COLOR_SPACE colours;
    bool is_progressive, is_arithmetic;
} jpeg_kind;

typedef struct jpeg_file {
    uint8_t bytes[8192];
    size_t size;
} jpeg_file;

static bool is_dark_in_jpeg(size_t column, size_t row) {
    return "#....#"[row / BLOCK * 3 + column / BLOCK] == '#';
}

static jpeg_file written_jpeg(jpeg_kind kind) {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jpeg_file file;
    unsigned char *bytes = file.bytes;
    unsigned long size = sizeof file.bytes;
    bool has_inks = kind.colours == JCS_CMYK || kind.colours == JCS_YCCK;
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = JPEG_WIDTH;
    jpeg.image_height = JPEG_HEIGHT;
    jpeg.input_components = has_inks ? 4 : 3;
    jpeg.in_color_space = has_inks ? JCS_CMYK : JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, kind.colours);
    jpeg.arith_code = kind.is_arithmetic;
    if (kind.is_progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (size_t row = 0; row < JPEG_HEIGHT; row++) {
        JSAMPLE samples[4 * JPEG_WIDTH];
        size_t channels = (size_t)jpeg.input_components;
        /* The first dark block is of black ink alone, and the other of the three colours. */
        for (size_t n = 0; n < channels * JPEG_WIDTH; n++) {
            bool is_used = !has_inks || (n % channels == 3) == (row < BLOCK);
            samples[n] = is_used && is_dark_in_jpeg(n / channels, row) ? 20 : 240;
        }
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){samples}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    file.size = size;
    return file;
}

static size_t first_marker(const jpeg_file *file, size_t from, uint8_t marker) {
    while (file->bytes[from] != 0xff || file->bytes[from + 1] != marker) assert_true(++from < file->size);
    return from;
}

static void insert_bytes(jpeg_file *file, size_t at, const void *bytes, size_t count) {
    assert_true(file->size + count <= sizeof file->bytes);
    memmove(file->bytes + at + count, file->bytes + at, file->size - at);
    memmove(file->bytes + at, bytes, count);
    file->size += count;
}

static void assert_jpeg_is_read(const jpeg_file *file) {
    assert_ok(parse_image(file->bytes, file->size));
    const char *cells = flags();
    assert_int_equal(strlen(cells), (JPEG_WIDTH + 1) * JPEG_HEIGHT);
    for (size_t row = 0; row < JPEG_HEIGHT; row++) {
        for (size_t column = 0; column < JPEG_WIDTH; column++)
            assert_int_equal(cells[row * (JPEG_WIDTH + 1) + column], is_dark_in_jpeg(column, row) ? '#' : '.');
    }
}

TEST(every_kind_of_jpeg_gives_the_same_cells_and_is_refused_when_cut_off) {
    static const J_COLOR_SPACE colours[] = {JCS_GRAYSCALE, JCS_YCbCr, JCS_RGB, JCS_CMYK, JCS_YCCK};
    for (size_t n = 0; n < 2 * COUNT(colours); n++) {
        jpeg_file file = written_jpeg((jpeg_kind){.colours = colours[n / 2], .is_progressive = n % 2});
        assert_jpeg_is_read(&file);
        assert_int_equal(scene_info().warning_count, 0);
        for (size_t size = 3; size < file.size; size++) assert_fails(parse_image(file.bytes, size), "cut off");
    }
}

TEST(a_jpeg_that_lacks_a_table_or_a_part_of_its_pixels_is_refused) {
    jpeg_file file = written_jpeg((jpeg_kind){.colours = JCS_YCbCr, .is_progressive = true});
    file.bytes[first_marker(&file, 0, HUFFMAN_TABLE) + 1] = JPEG_COM;
    assert_fails(parse_image(file.bytes, file.size), "Huffman table");
    file = written_jpeg((jpeg_kind){.colours = JCS_YCbCr});
    memcpy(file.bytes + file.size - 8, (uint8_t[]){0xff, JPEG_EOI}, 2);
    assert_fails(parse_image(file.bytes, file.size), "damaged or cut off");
}

TEST(a_jpeg_may_have_bytes_to_spare) {
    static const uint8_t zeros[32];
    jpeg_file file = written_jpeg((jpeg_kind){.colours = JCS_YCbCr});
    insert_bytes(&file, file.size, zeros, sizeof zeros);
    insert_bytes(&file, first_marker(&file, 0, HUFFMAN_TABLE), zeros, sizeof zeros);
    assert_jpeg_is_read(&file);
    assert_int_equal(scene_info().warning_count, 0);
    insert_bytes(&file, first_marker(&file, 0, JPEG_EOI), zeros, sizeof zeros);
    assert_jpeg_is_read(&file);
    assert_has(ng_scene_warning(scene, 0), "more data than it has pixels");
}

TEST(a_jpeg_that_is_not_read_says_why) {
    jpeg_file file = written_jpeg((jpeg_kind){.colours = JCS_YCbCr, .is_arithmetic = true});
    assert_fails(parse_image(file.bytes, file.size), "arithmetic coding");
    file = written_jpeg((jpeg_kind){.colours = JCS_GRAYSCALE, .is_progressive = true});
    size_t scan = first_marker(&file, 0, START_OF_SCAN);
    size_t end = first_marker(&file, scan, HUFFMAN_TABLE);
    /* With no bits left for a later one, the first scan may come again and again. */
    file.bytes[scan + 9] = 0;
    for (int n = 0; n < 200; n++) insert_bytes(&file, end, file.bytes + scan, end - scan);
    assert_fails(parse_image(file.bytes, file.size), "over 100 scans");
}

typedef struct png_kind {
    int colour_type, bits, interlace;
} png_kind;

static void write_png(const char *file, png_kind kind, uint32_t width, uint32_t height, uint8_t **rows) {
    static const png_color palette[] = {{0, 0, 0}, {255, 255, 255}};
    FILE *stream = fopen(file, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_set_IHDR(png, info, width, height, kind.bits, kind.colour_type, kind.interlace, 0, 0);
    if (kind.colour_type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette, COUNT(palette));
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(stream);
}

TEST(every_kind_of_png_gives_the_same_cells) {
    enum { WIDTH = 4, HEIGHT = 5 };
    static const char cells[] = "#..#|.#..|..##|#...|.##.|";
    static const struct {
        int colour_type, bits;
        size_t pixel_bytes;
        uint8_t dark[4], light[4];
    } forms[] = {{PNG_COLOR_TYPE_GRAY, 1, 1, {0}, {1}},
                 {PNG_COLOR_TYPE_PALETTE, 2, 1, {0}, {1}},
                 {PNG_COLOR_TYPE_GRAY, 16, 2, {0x70, 0xff}, {0xf0, 0}},
                 {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 2, {0, 255}, {0, 0}},
                 {PNG_COLOR_TYPE_RGBA, 8, 4, {200, 0, 0, 255}, {255, 255, 200, 255}}};
    for (size_t n = 0; n < COUNT(forms); n++) {
        uint8_t bytes[HEIGHT][WIDTH * 4], *rows[HEIGHT];
        for (size_t row = 0; row < HEIGHT; row++) {
            rows[row] = bytes[row];
            for (size_t column = 0; column < WIDTH; column++) {
                bool is_dark = cells[row * (WIDTH + 1) + column] == '#';
                memcpy(rows[row] + column * forms[n].pixel_bytes, is_dark ? forms[n].dark : forms[n].light,
                       forms[n].pixel_bytes);
            }
        }
        for (int interlace = PNG_INTERLACE_NONE; interlace <= PNG_INTERLACE_ADAM7; interlace++) {
            write_png("t.png", (png_kind){forms[n].colour_type, forms[n].bits, interlace}, WIDTH, HEIGHT, rows);
            assert_ok(load("t.png", NULL));
            assert_string_equal(flags(), cells);
        }
    }
}

TEST(a_png_past_the_limits_is_refused_by_them) {
    static uint8_t row[NG_MAX_SIDE + 1];
    write_png("t.png", (png_kind){PNG_COLOR_TYPE_GRAY, 8, PNG_INTERLACE_NONE}, sizeof row, 1, (uint8_t *[]){row});
    assert_int_equal(load("t.png", NULL), NG_ERROR_LIMIT);
}

TEST(a_pgm_may_end_its_header_with_a_comment_and_have_bytes_to_spare) {
    assert_ok(load_text("t.pgm", "P5 3 1 255# made by hand\n\xff\x01\xff"));
    assert_string_equal(flags(), ".#.|");
    assert_ok(load_text("t.pgm", "P5 3 1 255\n\xff\x01\xff\x01"));
    assert_string_equal(flags(), ".#.|");
    assert_has(ng_scene_warning(scene, 0), "the rest is ignored");
}

TEST(os2_and_run_length_bmps_are_read) {
    static const uint8_t os2[34] = {
        'B', 'M', [10] = 26, [14] = 12, [18] = 2, [20] = 1, [22] = 1, [24] = 24, [26] = 255, 255, 255};
    assert_ok(parse_image(os2, sizeof os2));
    assert_string_equal(flags(), ".#|");
    static const uint8_t bytes[] = {'B',      'M',      [10] = 62,  [14] = 40, [18] = 3, [22] = 2, [26] = 1,
                                    [28] = 8, [30] = 1, [58] = 255, 255,       255,      [62] = 2, 1,
                                    1,        0,        0,          0,         0,        3,        0,
                                    1,        0,        0,          0,         1};
    assert_ok(parse_image(bytes, sizeof bytes));
    assert_string_equal(flags(), "#.#|..#|");
    assert_fails(parse_image(bytes, sizeof bytes - 2), "cut off");
    static const uint8_t halves[] = {
        'B', 'M',      [10] = 62, [14] = 40, [18] = 3, [22] = 2, [26] = 1, [28] = 4, [30] = 2, [58] = 255, 255,
        255, [62] = 3, 0x10,      0,         0,        0,        3,        0x01,     0x10,     0,          1};
    assert_ok(parse_image(halves, sizeof halves));
    assert_string_equal(flags(), "#..|.#.|");
}

TEST(a_grey_that_may_be_wall_is_warned_of_until_a_threshold_settles_it) {
    assert_ok(load_text("t.pgm", "P2 4 1 255 0 179 180 255"));
    assert_string_equal(flags(), "#...|");
    assert_has(ng_scene_warning(scene, 0), "give threshold");
    ng_load_options options = no_overrides();
    options.flags = NG_LOAD_THRESHOLD;
    options.threshold = 180;
    assert_ok(load("t.pgm", &options));
    assert_int_equal(scene_info().warning_count, 0);
    assert_ok(load_text("t.yaml", saved()));
    assert_string_equal(flags(), "##..|");
    assert_fails(load("floor.yaml", &options), "only for a plain image");
}

TEST(an_image_that_is_all_dark_is_warned_of) {
    assert_ok(load_text("t.pgm", "P2 2 1 255 0 1"));
    assert_has(ng_scene_warning(scene, 0), "every cell is blocked; threshold");
    assert_ok(load_text("t.yaml", "world: {map: t.pgm, threshold: 1}"));
    assert_string_equal(flags(), "#.|");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dark_is_blocked_in_every_netpbm_form),
        cmocka_unit_test(an_images_scale_comes_from_the_cell_size_or_the_worlds),
        cmocka_unit_test(a_damaged_netpbm_image_is_refused),
        cmocka_unit_test(a_png_is_read_whole_or_refused),
        cmocka_unit_test(a_png_that_unpacks_to_far_more_than_its_pixels_is_warned_of),
        cmocka_unit_test(a_bmp_is_read_whole_or_refused),
        cmocka_unit_test(every_kind_of_jpeg_gives_the_same_cells_and_is_refused_when_cut_off),
        cmocka_unit_test(a_jpeg_that_lacks_a_table_or_a_part_of_its_pixels_is_refused),
        cmocka_unit_test(a_jpeg_may_have_bytes_to_spare),
        cmocka_unit_test(a_jpeg_that_is_not_read_says_why),
        cmocka_unit_test(every_kind_of_png_gives_the_same_cells),
        cmocka_unit_test(a_png_past_the_limits_is_refused_by_them),
        cmocka_unit_test(a_pgm_may_end_its_header_with_a_comment_and_have_bytes_to_spare),
        cmocka_unit_test(os2_and_run_length_bmps_are_read),
        cmocka_unit_test(a_grey_that_may_be_wall_is_warned_of_until_a_threshold_settles_it),
        cmocka_unit_test(an_image_that_is_all_dark_is_warned_of),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
