#include "import/raster/image.h"

#include "import/identify.h"

#include <stb_image.h>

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
    if (ng_image_format(from) == IMAGE_PNG && from->content.count >= 26) {
        const double most_pixels_per_byte = 8 * 1032; /* One bit each, at deflate's best. */
        double width = ng_big_endian(bytes + 16), height = ng_big_endian(bytes + 20);
        NG_TRY(ng_reserve_image(map, from, width, height, width * height / most_pixels_per_byte));
        return ng_check_png(from);
    }
    int width, height, channels;
    if ((ng_image_format(from) != IMAGE_JPEG && ng_image_format(from) != IMAGE_BMP) ||
        !stbi_info_from_memory(bytes, (int)from->content.count, &width, &height, &channels))
        return SOURCE_FAIL(from, WHOLE_FILE, "this is not a whole PNG, PGM, PBM, PPM, JPEG or BMP image");
    double rows = fabs((double)height), pixels = width * rows;
    if (ng_image_format(from) == IMAGE_JPEG)
        return ng_reserve_image(map, from, width, rows,
                                jpeg_is_whole(bytes, from->content.count) ? pixels / 1024 : INFINITY);
    return ng_reserve_image(map, from, width, rows,
                            (bytes[10] | bytes[11] << 8) + rows * 4 * ceil(width * (double)bytes[28] / 32));
}

ng_status ng_read_image(raster *map, const source *from, const pixel_rule *rule) {
    NG_TRY(ng_source_refuse_pointer(from));
    if (ng_image_format(from) == IMAGE_NETPBM) return ng_read_netpbm(map, from, rule);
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
