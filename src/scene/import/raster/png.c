/* PNG through libpng, a row at a time. */
#include "scene/import/raster/decoders.h"

#include <png.h>

enum { PIXEL_BYTES = 4, DEEP_PIXEL_BYTES = 8 };

typedef struct png_decoder {
    const image_reader *image;
    png_structp png;
    png_infop info;
    size_t bytes_read;
    uint8_t *row;
    bool has_surplus;
} png_decoder;

/* The pixels that one pass holds. An image that is not interlaced has one pass, with all of them. */
typedef struct png_pass {
    int32_t first_column, column_step, first_row, row_step;
} png_pass;

static void on_error(png_structp png, const char *message) {
    const png_decoder *self = png_get_error_ptr(png);
    ng_source_set_error(self->image->from, WHOLE_FILE, NG_ERROR_FORMAT, "the image is damaged or cut off: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message) {
    png_decoder *self = png_get_error_ptr(png);
    if (starts_with(message, "IDAT")) self->has_surplus = true;
}

static void on_read(png_structp png, uint8_t *bytes, size_t size) {
    png_decoder *self = png_get_io_ptr(png);
    const text *content = &self->image->from->content;
    if (size > content->count - self->bytes_read) png_error(png, "the file ends early");
    memcpy(bytes, content->items + self->bytes_read, size);
    self->bytes_read += size;
}

static pixel pixel_of_deep_rgba(const uint8_t *bytes) {
    return (pixel){.red = png_get_uint_16(bytes),
                   .green = png_get_uint_16(bytes + 2),
                   .blue = png_get_uint_16(bytes + 4),
                   .alpha = png_get_uint_16(bytes + 6),
                   .full = UINT16_MAX};
}

static void read_pass(png_decoder *self, png_pass pass) {
    int32_t columns = image_columns(self->image);
    bool is_deep = png_get_bit_depth(self->png, self->info) == 16;
    if (pass.first_column >= columns) return;
    for (int32_t row = pass.first_row; row < image_rows(self->image); row += pass.row_step) {
        png_read_row(self->png, self->row, NULL);
        const uint8_t *rgba = self->row;
        for (int32_t column = pass.first_column; column < columns; column += pass.column_step) {
            put_pixel(self->image, column, row, is_deep ? pixel_of_deep_rgba(rgba) : pixel_of_rgba(rgba));
            rgba += is_deep ? DEEP_PIXEL_BYTES : PIXEL_BYTES;
        }
    }
}

static void read_pixels(png_decoder *self) {
    png_set_expand(self->png);
    if (!self->image->heights) png_set_strip_16(self->png);
    png_set_gray_to_rgb(self->png);
    png_set_add_alpha(self->png, UINT16_MAX, PNG_FILLER_AFTER);
    png_read_update_info(self->png, self->info);
    if (png_get_interlace_type(self->png, self->info) == PNG_INTERLACE_NONE) {
        read_pass(self, (png_pass){.column_step = 1, .row_step = 1});
        return;
    }
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
        read_pass(self, (png_pass){PNG_PASS_START_COL(pass), PNG_PASS_COL_OFFSET(pass), PNG_PASS_START_ROW(pass),
                                   PNG_PASS_ROW_OFFSET(pass)});
}

static ng_status decode(png_decoder *self) {
    const double most_pixels_per_byte = 8 * 1032; /* One bit each, at deflate's best. */
    const source *from = self->image->from;
    png_set_read_fn(self->png, self, on_read);
    /* The map's own limits make the better message. */
    png_set_user_limits(self->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* A grey means what it says, so gamma and colour profiles are skipped, along with texts. */
    png_set_keep_unknown_chunks(self->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(self->png, self->info);
    double width = png_get_image_width(self->png, self->info);
    double height = png_get_image_height(self->png, self->info);
    NG_TRY(ng_reserve_image(self->image, width, height, width * height / most_pixels_per_byte));
    self->row = ng_allocate(from->content.allocator, (size_t)width, DEEP_PIXEL_BYTES);
    if (!self->row) return NG_OUT_OF_MEMORY(from->error);
    read_pixels(self);
    png_read_end(self->png, NULL);
    return self->has_surplus ? ng_warn_of_surplus(self->image) : NG_OK;
}

static ng_status decode_or_catch(png_decoder *self) {
    if (setjmp(png_jmpbuf(self->png))) return NG_ERROR_FORMAT;
    return decode(self);
}

ng_status ng_decode_png(const image_reader *image) {
    png_decoder self = {.image = image};
    self.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &self, on_error, on_warning);
    self.info = png_create_info_struct(self.png);
    ng_status status = self.info ? decode_or_catch(&self) : NG_OUT_OF_MEMORY(image->from->error);
    png_destroy_read_struct(&self.png, &self.info, NULL);
    ng_release(image->from->content.allocator, self.row);
    return status;
}
