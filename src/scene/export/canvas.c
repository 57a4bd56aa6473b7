/* Drawing into pixels, and writing them as PNG. */
#include "scene/export/export.h"

#include <stb_image_write.h>

enum { USUAL_SIDE = 1024, LARGEST_SIDE = 8192 };

static void blend(canvas *self, int32_t x, int32_t y, uint32_t colour, double cover) {
    uint8_t *pixel = self->rgb + 3 * ((size_t)y * (size_t)self->width + (size_t)x);
    for (int n = 0; n < 3; n++)
        pixel[n] = (uint8_t)(pixel[n] + ((double)(colour >> (16 - 8 * n) & 0xff) - pixel[n]) * cover + 0.5);
}

void ng_canvas_fill_cell(canvas *self, int32_t column, int32_t row, uint32_t colour) {
    int32_t left = column / self->shrink * self->zoom, top = row / self->shrink * self->zoom;
    for (int32_t y = 0; y < self->zoom; y++) {
        for (int32_t x = 0; x < self->zoom; x++) {
            blend(self, left + x, top + y, colour, 1);
            if (self->zoom >= 8 && (x == 0 || y == 0)) blend(self, left + x, top + y, 0x808080, 0.15);
        }
    }
}

ng_status ng_canvas_begin(canvas *made, exporter *from) {
    int32_t side = NG_MAX(from->cells.width, from->cells.depth), zoom = NG_MAX(USUAL_SIDE / side, 1),
            shrink = (side + LARGEST_SIDE - 1) / LARGEST_SIDE;
    *made = (canvas){NULL, (from->cells.width + shrink - 1) / shrink * zoom,
                     (from->cells.depth + shrink - 1) / shrink * zoom, zoom, shrink};
    made->rgb = ng_allocate_zeroed(from->out.allocator, (size_t)made->width * (size_t)made->height, 3);
    if (!made->rgb) return NG_OUT_OF_MEMORY(from->error);
    NG_TRY(ng_exporter_measure_heights(from));
    uint32_t colours[PAINT_COUNT];
    for (int paint = 0; paint < PAINT_COUNT; paint++) colours[paint] = ng_paint_colour(paint);
    for (int32_t row = 0; row < from->cells.depth; row++) {
        NG_TRY(ng_exporter_read_row(from, row_from_top(from, row)));
        /* Where cells share a pixel, a blocked one wins, so that thin walls do not vanish. */
        for (int32_t i = 0; i < from->cells.width; i++) {
            if (!from->flags[i] || (i % shrink == 0 && row % shrink == 0))
                ng_canvas_fill_cell(made, i, row, colours[ng_cell_paint(from, i)]);
        }
    }
    return NG_OK;
}

void ng_canvas_draw_line(canvas *self, picture_point from, picture_point to, double width, uint32_t colour) {
    double scale = (double)self->zoom / self->shrink, least = NG_MAX(self->width, self->height) / 100.0;
    double radius = width * ng_clamp(scale, least, 6 * least) / 2 + 0.5;
    double x0 = from.x * scale, y0 = from.y * scale, dx = to.x * scale - x0, dy = to.y * scale - y0,
           squared = dx * dx + dy * dy;
    int32_t last_y = (int32_t)ng_clamp(NG_MAX(y0, y0 + dy) + radius, -1, self->height - 1);
    for (int32_t y = (int32_t)ng_clamp(NG_MIN(y0, y0 + dy) - radius, 0, self->height); y <= last_y; y++) {
        /* Only the stretch of the line that comes near this row. */
        double a = dy == 0 ? 0 : ng_clamp((y - radius - y0) / dy, 0, 1),
               b = dy == 0 ? 1 : ng_clamp((y + 1 + radius - y0) / dy, 0, 1);
        int32_t last_x = (int32_t)ng_clamp(x0 + NG_MAX(a * dx, b * dx) + radius, -1, self->width - 1);
        for (int32_t x = (int32_t)ng_clamp(x0 + NG_MIN(a * dx, b * dx) - radius, 0, self->width); x <= last_x; x++) {
            double px = x + 0.5 - x0, py = y + 0.5 - y0,
                   t = squared > 0 ? ng_clamp((px * dx + py * dy) / squared, 0, 1) : 0;
            blend(self, x, y, colour,
                  ng_clamp(radius - sqrt((px - t * dx) * (px - t * dx) + (py - t * dy) * (py - t * dy)), 0, 1));
        }
    }
}

void ng_canvas_draw_path(canvas *self, const exporter *to, ng_points points, const ng_vec3 ends[2], uint32_t colour) {
    for (size_t n = 1; points.items && n < points.count; n++)
        ng_canvas_draw_line(self, in_picture(to, points.items[n - 1]), in_picture(to, points.items[n]), 0.25, colour);
    ng_canvas_draw_line(self, in_picture(to, ends[0]), in_picture(to, ends[0]), 0.8, START_COLOUR);
    ng_canvas_draw_line(self, in_picture(to, ends[1]), in_picture(to, ends[1]), 0.8, GOAL_COLOUR);
}

typedef struct png_sink {
    ng_output *output;
    ng_error *error;
    ng_status status;
} png_sink;

static void write_png_bytes(void *context, void *bytes, int size) {
    png_sink *sink = context;
    if (sink->status == NG_OK) sink->status = ng_output_write(sink->output, bytes, (size_t)size, sink->error);
}

ng_status ng_export_image(const uint8_t *rgb, int32_t width, int32_t height, ng_output *output, ng_error *error) {
    NG_REQUIRE(rgb, error);
    NG_REQUIRE(output, error);
    NG_TRY(ng_check_range(width, 1, 2 * LARGEST_SIDE, "width", error));
    NG_TRY(ng_check_range(height, 1, 2 * LARGEST_SIDE, "height", error));
    png_sink sink = {output, error, NG_OK};
    return stbi_write_png_to_func(write_png_bytes, &sink, width, height, 3, rgb, 3 * width) ? sink.status
                                                                                            : NG_OUT_OF_MEMORY(error);
}
