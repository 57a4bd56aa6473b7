#include "import/raster/plain_image.h"

#include "import/raster/image.h"

/* A see-through pixel is seen against white, as an image viewer shows it. */
static uint8_t dark_is_blocked(void *rule, pixel seen) {
    (void)rule;
    double opacity = (double)seen.alpha / seen.full;
    return grey_of(seen) * opacity + (1 - opacity) < 0.5 ? TILE_BLOCKED : TILE_WALKABLE;
}

ng_status ng_read_plain_image(loader *self, source *from) {
    return ng_read_image(&(image_reader){.from = from, .scene = self->scene, .tile_of = dark_is_blocked});
}
