#include "import/raster/pixels.h"

ng_status ng_reserve_image(const image_reader *self, double width, double height, double least_file_bytes) {
    const source *from = self->from;
    raster *map = &self->scene->map;
    NG_TRY(ng_check_map_size(from, WHOLE_FILE, width, height));
    if ((double)from->content.count < least_file_bytes)
        return SOURCE_FAIL(from, WHOLE_FILE,
                           "the file is too short for the %.0f x %.0f pixels that it claims; is it cut off?", width,
                           height);
    if (!NG_RESERVE(from->content.allocator, map->tiles, (size_t)(width * height)))
        return NG_OUT_OF_MEMORY(from->error);
    map->width = (int32_t)width;
    map->depth = (int32_t)height;
    map->tiles.count = (size_t)(width * height);
    return NG_OK;
}
