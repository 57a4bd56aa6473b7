#include "scene/export/lettering.h"

#include <stb_easy_font.h>

enum { LONGEST_NAME = 32, PIXELS_A_DOT = 2, MOST_QUADS_A_LETTER = 32 };

/* As stb writes it. */
typedef struct font_corner {
    float x, y, z;
    uint8_t colour[4];
} font_corner;

static void fill_box(void *context, pixel_box box, uint32_t colour) {
    canvas *self = context;
    int32_t right = (int32_t)ng_clamp(round(box.x + box.width), 0, self->width);
    int32_t bottom = (int32_t)ng_clamp(round(box.y + box.height), 0, self->height);
    for (int32_t y = (int32_t)ng_clamp(round(box.y), 0, bottom); y < bottom; y++) {
        for (int32_t x = (int32_t)ng_clamp(round(box.x), 0, right); x < right; x++) {
            uint8_t *pixel = self->rgb + 3 * ((size_t)y * (size_t)self->width + (size_t)x);
            for (int n = 0; n < 3; n++) pixel[n] = (uint8_t)(colour >> (16 - 8 * n));
        }
    }
}

/* Each stroke grows by `halo` pixels all round. */
static void draw_words(canvas *self, picture_point at, const char *words, double halo, uint32_t colour) {
    for (int count = 0; *words && count < LONGEST_NAME; count++) {
        uint32_t code;
        ng_next_code_point(&words, &code);
        char letter[] = {(char)(code >= ' ' && code <= '~' ? code : '?'), '\0'};
        font_corner quads[MOST_QUADS_A_LETTER][4];
        int quad_count = stb_easy_font_print(0, 0, letter, NULL, quads, sizeof quads);
        for (int n = 0; n < quad_count; n++) {
            const font_corner *corners = quads[n];
            pixel_box stroke = {at.x + PIXELS_A_DOT * corners[0].x - halo, at.y + PIXELS_A_DOT * corners[0].y - halo,
                                PIXELS_A_DOT * (corners[2].x - corners[0].x) + 2 * halo,
                                PIXELS_A_DOT * (corners[2].y - corners[0].y) + 2 * halo};
            fill_box(self, stroke, colour);
        }
        at.x += PIXELS_A_DOT * stb_easy_font_width(letter);
    }
}

static void write_words(void *context, picture_point top_left, const char *words) {
    draw_words(context, top_left, words, 0, TEXT_COLOUR);
}

static double cell_pixels_of(const canvas *self) {
    return (double)self->zoom / self->shrink;
}

void ng_canvas_write_name(canvas *self, picture_point cell, const char *name) {
    picture_point point = {cell.x * cell_pixels_of(self), cell.y * cell_pixels_of(self)};
    picture_point at = ng_place_name(point, name, self->width, self->height);
    draw_words(self, at, name, 2, KEY_COLOUR);
    write_words(self, at, name);
}

static bool transpose(canvas *self, const ng_allocator *allocator) {
    size_t width = (size_t)self->width, height = (size_t)self->height;
    uint8_t *turned = ng_allocate(allocator, width * height, 3);
    if (!turned) return false;
    for (size_t n = 0; n < width * height; n++)
        memcpy(turned + 3 * (n % width * height + n / width), self->rgb + 3 * n, 3);
    ng_release(allocator, self->rgb);
    self->rgb = turned;
    NG_SWAP(int32_t, self->width, self->height);
    return true;
}

ng_status ng_canvas_export(canvas *self, exporter *to, picture_key key) {
    if (to->view == NG_VIEW_X_DOWN && !transpose(self, to->out.allocator)) return NG_OUT_OF_MEMORY(to->error);
    key.top = self->height;
    key.width = NG_MAX(self->width, NARROWEST_PICTURE);
    key.cell_pixels = cell_pixels_of(self);
    canvas whole = {.width = (int32_t)key.width, .height = self->height + ng_draw_key(to, &key, NULL)};
    whole.rgb = ng_allocate(to->out.allocator, (size_t)whole.width * (size_t)whole.height, 3);
    if (!whole.rgb) return NG_OUT_OF_MEMORY(to->error);
    fill_box(&whole, (pixel_box){0, 0, whole.width, whole.height}, KEY_COLOUR);
    for (size_t y = 0; y < (size_t)self->height; y++)
        memcpy(whole.rgb + 3 * y * (size_t)whole.width, self->rgb + 3 * y * (size_t)self->width,
               3 * (size_t)self->width);
    ng_draw_key(to, &key, &(key_pen){&whole, fill_box, write_words});
    ng_status status = to->out.failed ? NG_OUT_OF_MEMORY(to->error)
                                      : ng_export_image(whole.rgb, whole.width, whole.height, to->output, to->error);
    ng_release(to->out.allocator, whole.rgb);
    return status;
}
