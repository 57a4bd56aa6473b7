#include "import/image.h"

#include <stb_image.h>

static bool is_netpbm(const char *bytes) {
    return bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6' && bytes[2] && strchr(" \t\r\n#", bytes[2]);
}

static bool is_png(const source *from) {
    return starts_with(from->content.items, "\x89PNG");
}

static bool is_jpeg(const source *from) {
    return starts_with(from->content.items, "\xff\xd8\xff");
}

static bool is_bmp(const source *from) {
    return starts_with(from->content.items, "BM") && from->content.count > 30 && !from->content.items[9];
}

bool ng_is_image(const source *from) {
    static const char *const endings[] = {".png", ".pgm", ".pbm", ".ppm",  ".jpg", ".jpeg",
                                          ".bmp", ".gif", ".tif", ".tiff", ".webp"};
    for (size_t n = 0; n < NG_COUNT(endings); n++) {
        if (has_ending(from->name, endings[n])) return true;
    }
    return is_netpbm(from->content.items) || is_png(from) || is_jpeg(from) || is_bmp(from);
}

ng_status ng_reserve_image(raster *map, const source *from, double width, double height, double least_file_bytes) {
    NG_TRY(ng_check_map_size(from, WHOLE_FILE, width, height));
    if ((double)from->content.count < least_file_bytes)
        return SOURCE_FAIL(from, WHOLE_FILE,
                           "the file is too short for the %.0f x %.0f pixels that it claims; is it cut off?", width,
                           height);
    if (!NG_RESERVE(from->content.allocator, map->tiles, (size_t)(width * height)))
        return NG_OUT_OF_MEMORY(from->error);
    map->width = (int32_t)width;
    map->depth = (int32_t)height;
    map->tiles.count = (size_t)(width * height);
    return NG_OK;
}

static bool jpeg_is_whole(const uint8_t *bytes, size_t size) {
    /* A thumbnail has an end marker of its own, so only one after the last scan counts. */
    for (size_t at = size - 1; at > 0; at--) {
        if (bytes[at - 1] == 0xff && (bytes[at] == 0xd9 || bytes[at] == 0xda)) return bytes[at] == 0xd9;
    }
    return false;
}

/* stb takes its memory by the header alone, and pads a short JPEG or BMP in silence. */
static ng_status reserve_for_stb(raster *map, const source *from) {
    const uint8_t *bytes = (const uint8_t *)from->content.items;
    if (is_png(from) && from->content.count >= 26) {
        const double most_pixels_per_byte = 8 * 1032; /* One bit each, at deflate's best. */
        double width = ng_big_endian(bytes + 16), height = ng_big_endian(bytes + 20);
        NG_TRY(ng_reserve_image(map, from, width, height, width * height / most_pixels_per_byte));
        return ng_check_png(from);
    }
    int width, height, channels;
    if ((!is_jpeg(from) && !is_bmp(from)) ||
        !stbi_info_from_memory(bytes, (int)from->content.count, &width, &height, &channels))
        return SOURCE_FAIL(from, WHOLE_FILE, "this is not a whole PNG, PGM, PBM, PPM, JPEG or BMP image");
    double rows = fabs((double)height), pixels = width * rows;
    if (is_jpeg(from))
        return ng_reserve_image(map, from, width, rows,
                                jpeg_is_whole(bytes, from->content.count) ? pixels / 1024 : INFINITY);
    return ng_reserve_image(map, from, width, rows,
                            (bytes[10] | bytes[11] << 8) + rows * 4 * ceil(width * (double)bytes[28] / 32));
}

ng_status ng_read_image(raster *map, const source *from, const pixel_rule *rule) {
    NG_TRY(ng_source_refuse_pointer(from));
    if (is_netpbm(from->content.items)) return ng_read_netpbm(map, from, rule);
    NG_TRY(reserve_for_stb(map, from));
    int width, height, channels;
    uint8_t *pixels = stbi_load_from_memory((const uint8_t *)from->content.items, (int)from->content.count, &width,
                                            &height, &channels, 4);
    bool ok = pixels && width == map->width && height == map->depth;
    const uint8_t *pixel = pixels;
    for (int32_t row = 0; ok && row < height; row++) {
        uint8_t *tiles = image_row(map, rule, row);
        for (int32_t i = 0; i < width; i++, pixel += 4)
            tiles[i] = rule->tile_of(rule, (pixel[0] + pixel[1] + pixel[2]) / (3 * 255.0), pixel[3] / 255.0);
    }
    stbi_image_free(pixels);
    return ok ? NG_OK
              : SOURCE_FAIL(from, WHOLE_FILE, "the image is damaged or cut off, or too large for the memory there is");
}

/* A see-through pixel is seen against white, as an image viewer shows it. */
static uint8_t dark_is_blocked(const pixel_rule *self, double grey, double opacity) {
    (void)self;
    return grey * opacity + (1 - opacity) < 0.5 ? TILE_BLOCKED : TILE_WALKABLE;
}

ng_status ng_read_plain_image(loader *self, source *from) {
    return ng_read_image(&self->scene->map, from, &(pixel_rule){.tile_of = dark_is_blocked});
}
