/* BMP through stb, but for the run-length encoded varieties, which it does not read. */
#include "scene/import/raster/decoders.h"

#include <stb_image.h>

/* Offsets of the header's fields. */
enum { PIXELS_OFFSET = 10, HEADER_SIZE = 14, WIDTH = 18, HEIGHT = 22, OS2_BITS = 24, BITS = 28, COMPRESSION = 30 };
enum { OS2_HEADER_SIZE = 12, RUNS_OF_8_BITS = 1, RUNS_OF_4_BITS = 2 };
/* What follows a count of 0. Any higher number is that many single pixels. */
enum { END_OF_ROW, END_OF_IMAGE, SKIP };

typedef struct run_decoder {
    const image_reader *image;
    size_t at, palette;
    bool has_half_bytes;
    int64_t column, rows_from_bottom;
} run_decoder;

/* Little-endian, with zeros past the end of the file. */
static uint32_t field_at(const source *from, size_t offset, size_t size) {
    if (offset >= from->content.count) return 0;
    return (uint32_t)bits_at((const uint8_t *)from->content.items + offset, NG_MIN(size, from->content.count - offset));
}

static uint32_t next_byte(run_decoder *self) {
    return field_at(self->image->from, self->at++, 1);
}

static pixel palette_colour(const run_decoder *self, uint32_t index) {
    uint32_t colour = field_at(self->image->from, self->palette + 4 * (size_t)index, 3);
    return (pixel){colour >> 16, colour >> 8 & 0xff, colour & 0xff, 255, 255};
}

/* Puts pixel `n` of a run. Writers pad rows with pixels past the edge. */
static void put_next(run_decoder *self, uint32_t byte, uint32_t n) {
    const raster *map = &self->image->scene->map;
    uint32_t index = byte;
    if (self->has_half_bytes) index = n % 2 ? byte & 0xf : byte >> 4;
    if (self->column < map->width && self->rows_from_bottom < map->depth)
        put_pixel(self->image, (int32_t)self->column, map->depth - 1 - (int32_t)self->rows_from_bottom,
                  palette_colour(self, index));
    self->column++;
}

static void put_singles(run_decoder *self, uint32_t count) {
    size_t start = self->at;
    uint32_t byte = 0;
    for (uint32_t n = 0; n < count; n++) {
        if (!self->has_half_bytes || n % 2 == 0) byte = next_byte(self);
        put_next(self, byte, n);
    }
    self->at += (self->at - start) % 2;
}

static ng_status decode_runs(run_decoder *self) {
    const double most_pixels_per_byte = 256;
    const source *from = self->image->from;
    double width = (int32_t)field_at(from, WIDTH, 4);
    double height = (int32_t)field_at(from, HEIGHT, 4);
    NG_TRY(ng_reserve_image(self->image, width, height, width * height / most_pixels_per_byte));
    /* Pixels that are skipped have no colour. */
    memset(self->image->map->tiles.items, TILE_UNKNOWN, self->image->map->tiles.count);
    while (self->at < from->content.count - 1) {
        uint32_t count = next_byte(self);
        uint32_t value = next_byte(self);
        if (count > 0) {
            for (uint32_t n = 0; n < count; n++) put_next(self, value, n);
        } else if (value == END_OF_IMAGE) {
            return NG_OK;
        } else if (value == END_OF_ROW) {
            self->column = 0;
            self->rows_from_bottom++;
        } else if (value == SKIP) {
            self->column += next_byte(self);
            self->rows_from_bottom += next_byte(self);
        } else {
            put_singles(self, value);
        }
    }
    return SOURCE_FAIL(from, WHOLE_FILE, "the image is damaged or cut off");
}

/* stb takes its memory by the header alone, and pads a short file in silence, so the size is checked first. */
static ng_status decode_plain(const image_reader *image, uint32_t pixels_offset, uint32_t bits_per_pixel) {
    const source *from = image->from;
    const uint8_t *bytes = (const uint8_t *)from->content.items;
    int width, height, channels;
    if (!stbi_info_from_memory(bytes, (int)from->content.count, &width, &height, &channels))
        return SOURCE_FAIL(from, WHOLE_FILE,
                           "the image's header is damaged, or is of a variety that is not read; save it as PNG");
    double rows = fabs((double)height); /* Negative if the top row comes first. */
    double row_bytes = 4 * ceil((double)width * bits_per_pixel / 32);
    NG_TRY(ng_reserve_image(image, width, rows, pixels_offset + rows * row_bytes));
    uint8_t *pixels = stbi_load_from_memory(bytes, (int)from->content.count, &width, &height, &channels, 4);
    bool is_whole = pixels && width == image_columns(image) && height == image_rows(image);
    const uint8_t *rgba = pixels;
    for (int32_t row = 0; is_whole && row < height; row++) {
        for (int32_t column = 0; column < width; column++, rgba += 4)
            put_pixel(image, column, row, pixel_of_rgba(rgba));
    }
    stbi_image_free(pixels);
    if (is_whole) return NG_OK;
    return SOURCE_FAIL(from, WHOLE_FILE, "the image is damaged or cut off, or too large for the memory there is");
}

ng_status ng_decode_bmp(const image_reader *image) {
    const source *from = image->from;
    uint32_t pixels_offset = field_at(from, PIXELS_OFFSET, 4);
    uint32_t header_size = field_at(from, HEADER_SIZE, 4);
    if (header_size == OS2_HEADER_SIZE) {
        uint32_t bits = field_at(from, OS2_BITS, 2);
        /* stb drops the last colours of its palette. */
        if (bits < 24) return SOURCE_FAIL(from, WHOLE_FILE, "an OS/2 BMP with a palette is not read; save it as PNG");
        return decode_plain(image, pixels_offset, bits);
    }
    uint32_t compression = field_at(from, COMPRESSION, 4);
    if (compression != RUNS_OF_8_BITS && compression != RUNS_OF_4_BITS)
        return decode_plain(image, pixels_offset, field_at(from, BITS, 2));
    return decode_runs(&(run_decoder){.image = image,
                                      .at = pixels_offset,
                                      .palette = HEADER_SIZE + (size_t)header_size,
                                      .has_half_bytes = compression == RUNS_OF_4_BITS});
}
