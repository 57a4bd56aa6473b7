#include "scene/import/raster/decoders.h"

static ng_status check_heightmap_size(const source *from, double width, double height) {
    if (width < 2 || height < 2)
        return SOURCE_FAIL(from, WHOLE_FILE, "a heightmap needs at least 2 x 2 pixels, not %.0f x %.0f", width, height);
    if (width <= NG_MAX_HEIGHTMAP_SIDE && height <= NG_MAX_HEIGHTMAP_SIDE) return NG_OK;
    return SOURCE_LIMIT(from, WHOLE_FILE, "the heightmap claims %.0f x %.0f pixels; the limit is %d a side", width,
                        height, NG_MAX_HEIGHTMAP_SIDE);
}

static ng_status reserve_heights(const image_reader *self, int32_t columns, int32_t rows) {
    float *items = ng_allocate(&self->scene->allocator, (size_t)columns * (size_t)rows, sizeof *items);
    *self->heights = (height_samples){items, columns, rows};
    return items ? NG_OK : NG_OUT_OF_MEMORY(self->from->error);
}

ng_status ng_reserve_image(const image_reader *self, double width, double height, double least_file_bytes) {
    const source *from = self->from;
    raster *map = self->map;
    NG_TRY(self->heights ? check_heightmap_size(from, width, height)
                         : ng_check_map_size(from, WHOLE_FILE, width, height));
    if ((double)from->content.count < least_file_bytes)
        return SOURCE_FAIL(from, WHOLE_FILE,
                           "the file is too short for the %.0f x %.0f pixels that it claims; is it cut off?", width,
                           height);
    if (self->heights) return reserve_heights(self, (int32_t)width, (int32_t)height);
    if (!NG_RESERVE(from->content.allocator, map->tiles, (size_t)(width * height)))
        return NG_OUT_OF_MEMORY(from->error);
    map->width = (int32_t)width;
    map->depth = (int32_t)height;
    map->tiles.count = (size_t)(width * height);
    return NG_OK;
}

ng_status ng_warn_of_surplus(const image_reader *self) {
    return ng_scene_warn(self->scene, self->from->error,
                         "%s: the image holds more data than it has pixels, and may be damaged", self->from->name);
}
