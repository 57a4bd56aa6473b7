/* PBM, PGM and PPM, plain and raw. */
#include "scene/import/raster/decoders.h"

enum { MOST_DIGITS = 18 };

typedef struct netpbm {
    const char *at, *end;
    bool is_raw, is_bitmap, has_windows_header;
    int channels;
    double brightest;
    bool is_broken;
} netpbm;

static void skip_blanks(netpbm *self) {
    for (bool in_comment = false; self->at < self->end; self->at++) {
        in_comment = *self->at == '#' || (in_comment && *self->at != '\n' && *self->at != '\r');
        if (!in_comment && (!*self->at || !strchr(" \t\r\n", *self->at))) return;
    }
}

static double read_decimal(netpbm *self, int most_digits) {
    skip_blanks(self);
    self->is_broken = self->is_broken || !is_digit(*self->at);
    double value = 0;
    for (; is_digit(*self->at) && most_digits-- > 0; self->at++) value = value * 10 + (*self->at - '0');
    return value;
}

static double read_sample(netpbm *self, int32_t column, int32_t width) {
    if (!self->is_raw) return read_decimal(self, self->is_bitmap ? 1 : MOST_DIGITS);
    const uint8_t *bytes = (const uint8_t *)self->at;
    if (self->is_bitmap) {
        self->at += column % 8 == 7 || column == width - 1;
        return *bytes >> (7 - column % 8) & 1;
    }
    self->at += self->brightest > 255 ? 2 : 1;
    return self->brightest > 255 ? bytes[0] << 8 | bytes[1] : bytes[0];
}

static pixel read_pixel(netpbm *self, int32_t column, int32_t width) {
    uint32_t samples[3] = {0};
    for (int channel = 0; channel < self->channels; channel++) {
        double sample = read_sample(self, column, width);
        if (sample > self->brightest)
            self->is_broken = true;
        else
            samples[channel] = (uint32_t)sample;
    }
    uint32_t full = (uint32_t)self->brightest;
    if (self->channels == 3) return (pixel){samples[0], samples[1], samples[2], full, full};
    uint32_t grey = self->is_bitmap ? !samples[0] : samples[0]; /* In a bitmap, 1 is black. */
    return (pixel){grey, grey, grey, full, full};
}

/* Of a plain image, the least that it can take. */
static double bytes_per_row(const netpbm *self, double width) {
    if (self->is_raw && self->is_bitmap) return ceil(width / 8);
    int sample_bytes = self->is_raw && self->brightest > 255 ? 2 : 1;
    return width * self->channels * sample_bytes;
}

static ng_status read_header(netpbm *self, const image_reader *image) {
    double width = read_decimal(self, MOST_DIGITS);
    double height = read_decimal(self, MOST_DIGITS);
    self->brightest = self->is_bitmap ? 1 : read_decimal(self, MOST_DIGITS);
    if (self->is_broken || self->brightest < 1 || self->brightest > 65535 || self->at == self->end)
        return SOURCE_FAIL(image->from, WHOLE_FILE, "the image's header is damaged or cut off");
    if (*self->at == '#') self->at += strcspn(self->at, "\r\n");
    if (self->at == self->end) return SOURCE_FAIL(image->from, WHOLE_FILE, "the image is cut off after its header");
    double pixel_bytes = bytes_per_row(self, width) * height;
    /* One blank ends the header. A header written on Windows has two, which shows in the file's length. */
    self->has_windows_header = starts_with(self->at, "\r\n") && (double)(self->end - self->at) > pixel_bytes + 1;
    self->at += self->has_windows_header ? 2 : 1;
    return ng_reserve_image(image, width, height, (double)(self->at - image->from->content.items) + pixel_bytes);
}

static ng_status check_end(netpbm *self, const image_reader *image) {
    skip_blanks(self);
    bool is_next_image = *self->at == 'P';
    if (self->at == self->end || is_next_image) return NG_OK;
    /* Converting line ends would have shifted the pixels, and would show in the header too. */
    if (self->is_raw && !self->has_windows_header)
        return ng_scene_warn(image->scene, image->from->error,
                             "%s: the image has more data than its %d x %d pixels, and the rest is ignored",
                             image->from->name, image_columns(image), image_rows(image));
    return SOURCE_FAIL(image->from, WHOLE_FILE,
                       "the image has more data than its %d x %d pixels; were its line ends converted?",
                       image_columns(image), image_rows(image));
}

ng_status ng_decode_netpbm(const image_reader *image) {
    const text *content = &image->from->content;
    char kind = content->items[1];
    netpbm self = {.at = content->items + 2,
                   .end = content->items + content->count,
                   .is_raw = kind >= '4',
                   .is_bitmap = kind == '1' || kind == '4',
                   .channels = kind == '3' || kind == '6' ? 3 : 1};
    NG_TRY(read_header(&self, image));
    for (int32_t row = 0; row < image_rows(image) && !self.is_broken; row++) {
        for (int32_t column = 0; column < image_columns(image); column++)
            put_pixel(image, column, row, read_pixel(&self, column, image_columns(image)));
    }
    if (self.is_broken) return SOURCE_FAIL(image->from, WHOLE_FILE, "the image's pixels are damaged or cut off");
    return check_end(&self, image);
}
