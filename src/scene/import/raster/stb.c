/* JPEG and BMP through stb. It takes its memory by the header alone, and pads a short file in silence. */
#include "scene/import/raster/decoders.h"

#include <stb_image.h>

static const uint8_t *bytes_of(const source *from) {
    return (const uint8_t *)from->content.items;
}

static ng_status read_size(const source *from, double *width, double *height) {
    int columns, rows, channels;
    if (!stbi_info_from_memory(bytes_of(from), (int)from->content.count, &columns, &rows, &channels))
        return SOURCE_FAIL(from, WHOLE_FILE,
                           "the image's header is damaged, or is of a variety that is not read; save it as PNG");
    *width = columns;
    *height = fabs((double)rows); /* Negative in a BMP whose top row comes first. */
    return NG_OK;
}

static ng_status decode(const image_reader *image) {
    const source *from = image->from;
    const raster *map = image->map;
    int width, height, channels;
    uint8_t *pixels = stbi_load_from_memory(bytes_of(from), (int)from->content.count, &width, &height, &channels, 4);
    bool is_whole = pixels && width == map->width && height == map->depth;
    const uint8_t *rgba = pixels;
    for (int32_t row = 0; is_whole && row < height; row++) {
        for (int32_t column = 0; column < width; column++, rgba += 4)
            put_pixel(image, column, row, pixel_of_rgba(rgba));
    }
    stbi_image_free(pixels);
    if (is_whole) return NG_OK;
    return SOURCE_FAIL(from, WHOLE_FILE, "the image is damaged or cut off, or too large for the memory there is");
}

static bool jpeg_is_whole(const source *from) {
    enum { MARKER = 0xff, END_OF_IMAGE = 0xd9, START_OF_SCAN = 0xda };
    const uint8_t *bytes = bytes_of(from);
    /* A thumbnail has an end marker of its own, so only one after the last scan counts. */
    for (size_t at = from->content.count - 1; at > 0; at--) {
        if (bytes[at - 1] != MARKER) continue;
        if (bytes[at] == END_OF_IMAGE) return true;
        if (bytes[at] == START_OF_SCAN) return false;
    }
    return false;
}

ng_status ng_decode_jpeg(const image_reader *image) {
    const double most_pixels_per_byte = 1024;
    double width, height;
    NG_TRY(read_size(image->from, &width, &height));
    double least_bytes = jpeg_is_whole(image->from) ? width * height / most_pixels_per_byte : INFINITY;
    NG_TRY(ng_reserve_image(image, width, height, least_bytes));
    return decode(image);
}

ng_status ng_decode_plain_bmp(const image_reader *image, uint32_t pixels_offset, uint32_t bits_per_pixel) {
    double width, height;
    NG_TRY(read_size(image->from, &width, &height));
    double row_bytes = 4 * ceil(width * bits_per_pixel / 32);
    NG_TRY(ng_reserve_image(image, width, height, pixels_offset + height * row_bytes));
    return decode(image);
}
