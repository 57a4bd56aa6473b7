/* What all the exports share: the grid that they show, and how they spell numbers and points. */
#ifndef NG_EXPORT_EXPORT_H
#define NG_EXPORT_EXPORT_H

#include "scene/scene.h"

#include <navgrid/export.h>
#include <navgrid/ground.h>

/* A cell of a picture of a sparse world. It is blocked if its factor is 0. */
typedef struct raster_cell {
    float factor, height;
} raster_cell;

typedef struct exporter {
    ng_export_options options;
    ng_stage *stage; /* These two are NULL for ng_export_picture. */
    const ng_scene *scene;
    const ng_world *world;
    const ng_grid *grid;
    ng_world_info cells;
    uint32_t view; /* NG_VIEW_*. With x down, the picture is drawn with z down and then turned. */
    int decimals;  /* Of a coordinate. */
    ng_output *output;
    text out;
    uint8_t *flags; /* One row each, as last read. On ground they tell of each cell's highest walkable floor. */
    float *factors;
    double *heights;           /* This and the rest are only for ground. */
    NG_ARRAY(ng_floor) floors; /* All of that row. */
    double lowest, highest;    /* Of the floors that are seen from above. */
    raster_cell *raster;       /* In a sparse world: all of `cells`, once a row has been read. */
    bool has_ticks;            /* A simulation has been timed. */
    double tick_ms, worst_tick_ms;
    ng_error *error;
} exporter;

/* `formats` are the ones that `what` can be written in. End it even when this fails. */
ng_status ng_exporter_begin(exporter *made, ng_stage *stage, const ng_export_options *options, uint32_t formats,
                            const char *what, ng_output *output, ng_error *error);
/* The same for a PNG of a grid that is on no stage. */
ng_status ng_exporter_begin_picture(exporter *made, const ng_grid *grid, uint32_t view, ng_output *output,
                                    ng_error *error);
/* Writes what is left if `status` is NG_OK, and frees the rest. */
ng_status ng_exporter_end(exporter *self, ng_status status);
/* Reads row `k` into `flags` and `factors`, and on ground into `heights` and `floors`. */
ng_status ng_exporter_read_row(exporter *self, int32_t k);
/* Fills `raster` from the polygons. */
ng_status ng_exporter_draw_polygons(exporter *self);
/* Finds `lowest` and `highest`, which paints need. */
ng_status ng_exporter_measure_heights(exporter *self);

/* Opens the JSON object, with its version, its timings if wanted, and its grid. */
void ng_export_json_head(exporter *self);
/* One line about the grid, and one of timings if wanted. */
void ng_export_text_head(exporter *self);
/* Three numbers: x, y and z, or in the ROS frame x, y and yaw. */
void ng_export_point(const exporter *self, text *into, ng_vec3 point, double heading, char separator);
/* The same for a person: "(x, z)" or "(x, y, z)". */
void ng_export_place(text *into, ng_vec3 point, bool has_height);

/* A row's place from the top of a picture from above. It is its own inverse. */
static inline int32_t row_from_top(const exporter *self, int32_t k) {
    return self->view != NG_VIEW_Z_UP ? k : self->cells.depth - 1 - k;
}

/* In cells from the top left of such a picture. */
typedef struct picture_point {
    double x, y;
} picture_point;

static inline picture_point in_picture(const exporter *self, ng_vec3 point) {
    double x = (point.x - self->cells.origin.x) / self->cells.cell_size,
           z = (point.z - self->cells.origin.z) / self->cells.cell_size;
    return (picture_point){ng_clamp(x, -1e7, 1e7),
                           ng_clamp(self->view != NG_VIEW_Z_UP ? z : self->cells.depth - z, -1e7, 1e7)};
}

static inline ng_rect exporter_row(const exporter *self, int32_t k) {
    return (ng_rect){0, k, self->cells.width, 1};
}

static inline ng_status exporter_drain(exporter *self) {
    return ng_text_drain(&self->out, self->output, self->error);
}

/* As 0xRRGGBB. They stay apart under the common kinds of colour blindness. */
enum {
    GROUND_COLOUR = 0xf6f4ef,
    BLOCKED_COLOUR = 0x343b48,
    DEAR_COLOUR = 0xdcc19a,
    CHEAP_COLOUR = 0xc9dff0,
    DEPTH_COLOUR = 0x4f7364, /* Lower ground is shaded towards this. */
    MOVING_COLOUR = 0x8a6d3b,
    LINK_COLOUR = 0x8a4fd0,
    LOOSE_COLOUR = 0xe0202a,
    START_COLOUR = 0x009e73,
    GOAL_COLOUR = 0xd55e00
};

static inline uint32_t path_colour(uint32_t number) {
    static const uint32_t colours[] = {0x0072b2, 0xe69f00, 0xcc79a7, 0x56b4e9, 0x7a5195};
    return colours[number % NG_COUNT(colours)];
}

static inline uint32_t mix_colours(uint32_t from, uint32_t to, double share) {
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double first = from >> shift & 0xff;
        double last = to >> shift & 0xff;
        colour |= (uint32_t)(first + (last - first) * share) << shift;
    }
    return colour;
}

/* A paint is one of the few colours that a cell can have: its kind, plus its shade if it is walkable. */
enum {
    SHADE_COUNT = 24,
    PAINT_PLAIN = 0,
    PAINT_DEAR = SHADE_COUNT,
    PAINT_CHEAP = 2 * SHADE_COUNT,
    PAINT_BLOCKED = 3 * SHADE_COUNT,
    PAINT_COUNT
};

/* For cell `i` of the row that was last read. */
int ng_cell_paint(const exporter *self, int32_t i);
uint32_t ng_paint_colour(int paint);

/* A picture from above, about a thousand pixels across, or a pixel a cell for larger grids. */
typedef struct canvas {
    uint8_t *rgb;
    int32_t width, height;
    int32_t zoom, shrink; /* Pixels a cell, and cells a pixel. One of the two is 1. */
} canvas;

/* Draws the cells. Release `rgb` even when this fails. */
ng_status ng_canvas_begin(canvas *made, exporter *from);
void ng_canvas_fill_cell(canvas *self, int32_t column, int32_t row, uint32_t colour);
/* A path and its ends. `points` may be NULL. */
void ng_canvas_draw_path(canvas *self, const exporter *to, ng_points points, const ng_vec3 ends[2], uint32_t colour);
/* With round ends. `width` is in cells, and is kept to a few pixels at least. */
void ng_canvas_draw_line(canvas *self, picture_point from, picture_point to, double width, uint32_t colour);

#endif
