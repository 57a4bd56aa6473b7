/* A decoder for each format of image. Each reserves the map, and then puts every pixel. */
#ifndef NG_IMPORT_RASTER_DECODERS_H
#define NG_IMPORT_RASTER_DECODERS_H

#include "scene/import/loader.h"

/* What passes between the decoder of an image and the rule that makes a tile of each pixel. */

typedef struct pixel {
    uint32_t red, green, blue, alpha;
    uint32_t full; /* The greatest value of each channel. */
} pixel;

/* The greys of a heightmap, from 0 to 1, top row first. */
typedef struct height_samples {
    float *items;
    int32_t columns, rows;
} height_samples;

typedef struct image_reader {
    const source *from;
    ng_scene *scene; /* Gets any warnings. */
    raster *map;     /* Gets the tiles. */
    bool top_row_last;
    uint8_t (*tile_of)(void *rule, pixel seen);
    void *rule;
    height_samples *heights; /* If set, it gets the pixels at their full depth, and there is no `map`. */
} image_reader;

/* Checks the size, and only then takes the memory. */
ng_status ng_reserve_image(const image_reader *self, double width, double height, double least_file_bytes);
/* For data that is left over after the last pixel. */
ng_status ng_warn_of_surplus(const image_reader *self);

static inline int32_t image_columns(const image_reader *self) {
    return self->heights ? self->heights->columns : self->map->width;
}

static inline int32_t image_rows(const image_reader *self) {
    return self->heights ? self->heights->rows : self->map->depth;
}

static inline pixel pixel_of_rgba(const uint8_t *bytes) {
    return (pixel){.red = bytes[0], .green = bytes[1], .blue = bytes[2], .alpha = bytes[3], .full = 255};
}

/* The mean of the three colours, from 0 for black to 1 for white. */
static inline double grey_of(pixel seen) {
    return (seen.red + seen.green + seen.blue) / (3.0 * seen.full);
}

/* Rows count from the top of the image. */
static inline void put_pixel(const image_reader *self, int32_t column, int32_t row, pixel seen) {
    int32_t k = self->top_row_last ? image_rows(self) - 1 - row : row;
    size_t place = (size_t)k * (size_t)image_columns(self) + (size_t)column;
    if (self->heights)
        self->heights->items[place] = (float)grey_of(seen);
    else
        self->map->tiles.items[place] = self->tile_of(self->rule, seen);
}

ng_status ng_decode_png(const image_reader *image);
/* PBM, PGM and PPM. stb would read a cut-off or 16-bit PGM without complaint, and wrongly. */
ng_status ng_decode_netpbm(const image_reader *image);
ng_status ng_decode_jpeg(const image_reader *image);
ng_status ng_decode_bmp(const image_reader *image);

#endif
