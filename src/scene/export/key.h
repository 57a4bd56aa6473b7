/* The strip under a picture, with its legend and its scale bar. SVG and PNG draw it with pens of their own. */
#ifndef NG_EXPORT_KEY_H
#define NG_EXPORT_KEY_H

#include "scene/export/export.h"

/* In pixels. A picture is at least this wide, so that its key fits. */
enum { NARROWEST_PICTURE = 640, LETTER_HEIGHT = 14, LETTER_WIDTH = 12 };
enum { KEY_COLOUR = 0xffffff, TEXT_COLOUR = 0x20242c };
/* Past this many, names would hide the paths. */
enum { MOST_NAMED_PATHS = 20 };

typedef struct pixel_box {
    double x, y, width, height;
} pixel_box;

/* Places are in pixels from the top left of the whole picture. */
typedef struct key_pen {
    void *context;
    void (*fill)(void *context, pixel_box box, uint32_t colour);
    void (*write)(void *context, picture_point top_left, const char *words);
} key_pen;

typedef struct picture_key {
    double top, width;  /* Of the strip. */
    double cell_pixels; /* Of the picture above it. */
    bool has_paths;
    bool has_links;
    bool is_field;
    double dearest; /* Of a field. */
} picture_key;

/* Returns the strip's height. With a NULL pen it only measures. */
int32_t ng_draw_key(exporter *from, const picture_key *key, const key_pen *pen);
/* From pale yellow at a goal to deep blue at the dearest cell, falling steadily in lightness. */
uint32_t ng_heat_colour(double share);
/* Where a name goes, so that it is beside a point and inside a picture of that size. */
picture_point ng_place_name(picture_point point, const char *name, double width, double height);

#endif
