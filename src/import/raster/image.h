/* Images as grey and opacity: PNG, JPEG and BMP through stb, and PBM, PGM and PPM here. */
#ifndef NG_IMPORT_IMAGE_H
#define NG_IMPORT_IMAGE_H

#include "import/loader.h"

/* Decides a tile from a pixel. Both values run from 0 to 1. */
typedef struct pixel_rule {
    uint8_t (*tile_of)(const struct pixel_rule *self, double grey, double opacity);
    bool top_row_last;
    bool is_negated, is_raw;
    double occupied, free;
} pixel_rule;

ng_status ng_read_image(raster *map, const source *from, const pixel_rule *rule);
/* stb reads a cut-off or 16-bit PGM without complaint, and wrongly. */
ng_status ng_read_netpbm(raster *map, const source *from, const pixel_rule *rule);
ng_status ng_check_png(const source *from);
uint32_t ng_big_endian(const uint8_t *bytes);
/* Checks the size, and only then takes the memory. */
ng_status ng_reserve_image(raster *map, const source *from, double width, double height, double least_file_bytes);

static inline uint8_t *image_row(const raster *map, const pixel_rule *rule, int32_t row) {
    return map->tiles.items + (size_t)(rule->top_row_last ? map->depth - 1 - row : row) * (size_t)map->width;
}

#endif
