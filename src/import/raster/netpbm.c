/* PBM, PGM and PPM, plain and raw. */
#include "import/raster/image.h"

typedef struct netpbm {
    const char *at, *end;
    bool is_raw, is_bitmap;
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
    if (!self->is_raw) return read_decimal(self, self->is_bitmap ? 1 : 18);
    const uint8_t *bytes = (const uint8_t *)self->at;
    if (self->is_bitmap) {
        self->at += column % 8 == 7 || column == width - 1;
        return *bytes >> (7 - column % 8) & 1;
    }
    self->at += self->brightest > 255 ? 2 : 1;
    return self->brightest > 255 ? bytes[0] << 8 | bytes[1] : bytes[0];
}

ng_status ng_read_netpbm(raster *map, const source *from, const pixel_rule *rule) {
    int kind = from->content.items[1] - '1';
    netpbm self = {from->content.items + 2,
                   from->content.items + from->content.count,
                   kind >= 3,
                   kind % 3 == 0,
                   kind % 3 == 2 ? 3 : 1,
                   1,
                   false};
    double width = read_decimal(&self, 18), height = read_decimal(&self, 18);
    if (!self.is_bitmap) self.brightest = read_decimal(&self, 18);
    if (self.is_broken || self.brightest < 1 || self.brightest > 65535 || self.at == self.end)
        return SOURCE_FAIL(from, WHOLE_FILE, "the image's header is damaged or cut off");
    double row_bytes = self.is_raw && self.is_bitmap
                           ? ceil(width / 8)
                           : width * self.channels * (self.is_raw && self.brightest > 255 ? 2 : 1);
    /* One blank ends the header. A header written on Windows has two, which shows in the file's length. */
    self.at += starts_with(self.at, "\r\n") && (double)(self.end - self.at) > row_bytes * height + 1 ? 2 : 1;
    NG_TRY(ng_reserve_image(map, from, width, height, (double)(self.at - from->content.items) + row_bytes * height));
    for (int32_t row = 0; row < map->depth && !self.is_broken; row++) {
        uint8_t *tiles = image_row(map, rule, row);
        for (int32_t i = 0; i < map->width; i++) {
            double sum = 0;
            for (int channel = 0; channel < self.channels; channel++) sum += read_sample(&self, i, map->width);
            double level = sum / (self.channels * self.brightest);
            self.is_broken = self.is_broken || level > 1;
            tiles[i] = rule->tile_of(rule, self.is_bitmap ? 1 - level : level, 1);
        }
    }
    if (self.is_broken) return SOURCE_FAIL(from, WHOLE_FILE, "the image's pixels are damaged or cut off");
    skip_blanks(&self);
    if (self.at == self.end || *self.at == 'P') return NG_OK;
    return SOURCE_FAIL(from, WHOLE_FILE,
                       "the image has more data than its %d x %d pixels; were its line ends converted?", map->width,
                       map->depth);
}
