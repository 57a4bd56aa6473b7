#include "scene/export/key.h"

enum { MARGIN = 12, ROW = 24, HEAT_BAR_WIDTH = 192, LONGEST_SCALE_BAR = 160 };

typedef struct key_layout {
    exporter *from;
    const picture_key *key;
    const key_pen *pen;
    picture_point at;
} key_layout;

uint32_t ng_heat_colour(double share) {
    static const uint32_t stops[] = {0xfff3a8, 0x8fd6a0, 0x3aa6b9, 0x3563b0, 0x4a2c85};
    const size_t last = NG_COUNT(stops) - 1;
    double along = share * (double)last;
    size_t stop = NG_MIN((size_t)along, last - 1);
    return mix_colours(stops[stop], stops[stop + 1], along - (double)stop);
}

static double width_of(const char *words) {
    return LETTER_WIDTH * (double)strlen(words);
}

picture_point ng_place_name(picture_point point, const char *name, double width, double height) {
    double top = point.y < 3 * LETTER_HEIGHT ? point.y + LETTER_HEIGHT : point.y - 2 * LETTER_HEIGHT;
    return (picture_point){fmax(fmin(point.x, width - width_of(name)), 2), fmax(fmin(top, height - LETTER_HEIGHT), 2)};
}

/* On the next row, unless there is so much room on this one. */
static void make_room(key_layout *self, double width) {
    if (self->at.x + width > self->key->width - MARGIN) self->at = (picture_point){MARGIN, self->at.y + ROW};
}

static void fill(const key_layout *self, pixel_box from_here, uint32_t colour) {
    from_here.x += self->at.x;
    from_here.y += self->at.y;
    if (self->pen) self->pen->fill(self->pen->context, from_here, colour);
}

static void add_words(key_layout *self, const char *words) {
    if (self->pen) self->pen->write(self->pen->context, self->at, words);
    self->at.x += width_of(words) + MARGIN;
}

static void add_number_words(key_layout *self, const char *before, double number) {
    text words = {.allocator = self->from->out.allocator};
    text_add(&words, before);
    ng_text_add_rounded(&words, number, number > 0 ? (int)ng_clamp(2 - floor(log10(number)), 0, 12) : 0);
    add_words(self, text_string(&words));
    if (words.failed) self->from->out.failed = true;
    ng_text_free(&words);
}

static void add_swatch(key_layout *self, uint32_t colour, const char *meaning) {
    make_room(self, ROW + width_of(meaning));
    fill(self, (pixel_box){0, 0, LETTER_HEIGHT, LETTER_HEIGHT}, 0x808080);
    fill(self, (pixel_box){1, 1, LETTER_HEIGHT - 2, LETTER_HEIGHT - 2}, colour);
    self->at.x += LETTER_HEIGHT + MARGIN / 2.0;
    add_words(self, meaning);
}

static void add_swatches(key_layout *self) {
    const picture_key *key = self->key;
    ng_grid_info grid;
    ng_grid_get_info(self->from->grid, &grid, sizeof grid);
    add_swatch(self, GROUND_COLOUR, key->is_field ? "cut off" : "walkable");
    if (self->from->cells.ground && !key->is_field) add_swatch(self, ng_paint_colour(SHADE_COUNT - 1), "lower");
    add_swatch(self, BLOCKED_COLOUR, "blocked");
    if (grid.max_cost > 1 && !key->is_field) add_swatch(self, DEAR_COLOUR, "dear");
    if (grid.min_cost < 1 && !key->is_field) add_swatch(self, CHEAP_COLOUR, "cheap");
    if (key->has_paths) add_swatch(self, path_colour(0), "path");
    if (key->has_paths) add_swatch(self, START_COLOUR, "start");
    if (key->has_paths || key->is_field) add_swatch(self, GOAL_COLOUR, "goal");
    if (key->has_links) add_swatch(self, LINK_COLOUR, "link");
}

static void add_heat_bar(key_layout *self) {
    enum { STEP = 4 };
    make_room(self, HEAT_BAR_WIDTH + width_of("cost 0  1000000"));
    add_words(self, "cost 0");
    for (int x = 0; x < HEAT_BAR_WIDTH; x += STEP)
        fill(self, (pixel_box){x, 0, STEP, LETTER_HEIGHT}, ng_heat_colour((double)x / (HEAT_BAR_WIDTH - STEP)));
    self->at.x += HEAT_BAR_WIDTH + MARGIN;
    add_number_words(self, "", self->key->dearest);
}

/* Of 1, 2 or 5 times a power of ten. */
static void add_scale_bar(key_layout *self) {
    double unit_pixels = self->key->cell_pixels / self->from->cells.cell_size;
    double longest = LONGEST_SCALE_BAR / unit_pixels;
    double power = pow(10, floor(log10(longest)));
    double length = longest >= 2 * power ? 2 * power : power;
    if (longest >= 5 * power) length = 5 * power;
    double pixels = length * unit_pixels;
    make_room(self, LONGEST_SCALE_BAR + width_of("length 10000  +x right, +z down"));
    fill(self, (pixel_box){0, LETTER_HEIGHT / 2.0 - 1, pixels, 2}, TEXT_COLOUR);
    fill(self, (pixel_box){0, 2, 2, LETTER_HEIGHT - 4}, TEXT_COLOUR);
    fill(self, (pixel_box){pixels - 2, 2, 2, LETTER_HEIGHT - 4}, TEXT_COLOUR);
    self->at.x += pixels + MARGIN / 2.0;
    add_number_words(self, "length ", length);
    static const char *const axes[] = {"+x right, +z up", "+x right, +z down", "+x down, +z right"};
    add_words(self, axes[self->from->view]);
}

int32_t ng_draw_key(exporter *from, const picture_key *key, const key_pen *pen) {
    key_layout self = {from, key, pen, {MARGIN, key->top + MARGIN}};
    add_swatches(&self);
    if (key->is_field) add_heat_bar(&self);
    add_scale_bar(&self);
    return (int32_t)lround(self.at.y - key->top) + LETTER_HEIGHT + MARGIN;
}
