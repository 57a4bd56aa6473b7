/* JPEG through libjpeg, a row at a time. */
#include "scene/import/raster/decoders.h"

#include <setjmp.h>
#include <stdio.h> /* libjpeg's header needs it first. */

#include <jerror.h>
#include <jpeglib.h>

/* Each scan of a progressive image goes over all of it, however short the scan is. Programs write about ten. */
enum { MOST_SCANS = 100 };

typedef struct jpeg_decoder {
    const image_reader *image;
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf way_out;
    ng_status failure;
    bool has_surplus;
} jpeg_decoder;

static _Noreturn void give_up(jpeg_decoder *self, ng_status failure) {
    self->failure = failure;
    longjmp(self->way_out, 1);
}

static void on_error(j_common_ptr jpeg) {
    jpeg_decoder *self = jpeg->client_data;
    const source *from = self->image->from;
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) give_up(self, NG_OUT_OF_MEMORY(from->error));
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    give_up(self, SOURCE_FAIL(from, WHOLE_FILE, "the image is damaged or cut off: %s", message));
}

/* libjpeg only warns where it makes up the pixels that it cannot read, which would move walls. */
static void on_message(j_common_ptr jpeg, int level) {
    jpeg_decoder *self = jpeg->client_data;
    int code = jpeg->err->msg_code;
    if (level >= 0 || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL) return;
    if (code != JWRN_EXTRANEOUS_DATA) on_error(jpeg);
    self->has_surplus |= self->jpeg.input_scan_number > 0;
}

static void on_progress(j_common_ptr jpeg) {
    jpeg_decoder *self = jpeg->client_data;
    if (self->jpeg.input_scan_number > MOST_SCANS)
        give_up(self,
                SOURCE_LIMIT(self->image->from, WHOLE_FILE, "the image has over %d scans; save it as PNG", MOST_SCANS));
}

/* Inks are stored inverted, so each is the share of light that it lets through. */
static pixel pixel_of_inks(const JSAMPLE *cmyk) {
    const uint32_t full = 255 * 255;
    uint32_t black = cmyk[3];
    return (pixel){cmyk[0] * black, cmyk[1] * black, cmyk[2] * black, full, full};
}

static void read_pixels(jpeg_decoder *self) {
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    bool has_inks = jpeg->out_color_space == JCS_CMYK;
    if (!has_inks) jpeg->out_color_space = JCS_RGB;
    jpeg_start_decompress(jpeg);
    JSAMPARRAY rows = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE,
                                              jpeg->output_width * (JDIMENSION)jpeg->output_components, 1);
    for (int32_t row = 0; row < image_rows(self->image); row++) {
        jpeg_read_scanlines(jpeg, rows, 1);
        const JSAMPLE *at = rows[0];
        for (int32_t column = 0; column < image_columns(self->image); column++, at += jpeg->output_components)
            put_pixel(self->image, column, row, has_inks ? pixel_of_inks(at) : (pixel){at[0], at[1], at[2], 255, 255});
    }
    jpeg_finish_decompress(jpeg);
}

static ng_status decode(jpeg_decoder *self) {
    const double most_pixels_per_byte = 1024;
    const source *from = self->image->from;
    jpeg_create_decompress(&self->jpeg);
    self->jpeg.progress = &self->progress;
    jpeg_mem_src(&self->jpeg, (const unsigned char *)from->content.items, (unsigned long)from->content.count);
    jpeg_read_header(&self->jpeg, TRUE);
    /* Such a file may stop early by right, so one that is damaged cannot be told. */
    if (self->jpeg.arith_code)
        return SOURCE_FAIL(from, WHOLE_FILE, "a JPEG with arithmetic coding is not read; save it as PNG");
    double width = self->jpeg.image_width;
    double height = self->jpeg.image_height;
    NG_TRY(ng_reserve_image(self->image, width, height, width * height / most_pixels_per_byte));
    read_pixels(self);
    return self->has_surplus ? ng_warn_of_surplus(self->image) : NG_OK;
}

static ng_status decode_or_catch(jpeg_decoder *self) {
    if (setjmp(self->way_out)) return self->failure;
    return decode(self);
}

ng_status ng_decode_jpeg(const image_reader *image) {
    jpeg_decoder self = {.image = image, .progress.progress_monitor = on_progress};
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.jpeg.client_data = &self;
    self.errors.error_exit = on_error;
    self.errors.emit_message = on_message;
    ng_status status = decode_or_catch(&self);
    jpeg_destroy_decompress(&self.jpeg);
    return status;
}
