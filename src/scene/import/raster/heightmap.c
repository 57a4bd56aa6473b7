#include "scene/import/raster/heightmap.h"

#include "scene/import/identify.h"
#include "scene/import/raster/decoders.h"
#include "scene/import/unity/meshes/terrain.h"

/* It has no header, and is little-endian, as Unity and Unreal write it. */
static ng_status decode_raw(const image_reader *image) {
    const source *from = image->from;
    int32_t side = (int32_t)sqrt((double)from->content.count / 2);
    if (2 * (size_t)side * (size_t)side != from->content.count)
        return SOURCE_FAIL(from, WHOLE_FILE,
                           "a raw heightmap is a square of 16-bit samples, which %zu bytes are not; is it cut off?",
                           from->content.count);
    NG_TRY(ng_reserve_image(image, side, side, 0));
    const uint8_t *bytes = (const uint8_t *)from->content.items;
    for (size_t n = 0; n < from->content.count / 2; n++)
        image->heights->items[n] = (float)((bytes[2 * n] | bytes[2 * n + 1] << 8) / (double)UINT16_MAX);
    return NG_OK;
}

static ng_status decode(const image_reader *image) {
    const source *from = image->from;
    if (ng_is_raw_heightmap(from)) return decode_raw(image);
    if (ng_image_format(from) == IMAGE_PNG) return ng_decode_png(image);
    if (ng_image_format(from) == IMAGE_NETPBM) return ng_decode_netpbm(image);
    return SOURCE_FAIL(from, WHOLE_FILE,
                       "a heightmap must be a whole PNG or PGM image, a 16-bit .raw file or a Unity terrain's .asset");
}

static ng_status read_terrain(const source *from, ng_mesh **mesh) {
    unity_terrain terrain;
    NG_TRY(ng_unity_read_terrain(from, &terrain));
    *mesh = terrain.mesh;
    return NG_OK;
}

ng_status ng_read_heightmap(ng_scene *scene, const source *from, ng_mesh **mesh) {
    if (has_ending(from->name, ".asset")) return read_terrain(from, mesh);
    height_samples heights = {0};
    ng_status status = decode(&(image_reader){.from = from, .scene = scene, .heights = &heights});
    ng_heightmap_desc desc;
    ng_heightmap_desc_init(&desc, sizeof desc);
    desc.heights = heights.items;
    desc.columns = heights.columns;
    desc.rows = heights.rows;
    desc.allocator = scene->allocator;
    if (status == NG_OK) status = ng_source_blame(from, WHOLE_FILE, ng_mesh_create_heightmap(&desc, mesh, from->error));
    ng_release(&scene->allocator, heights.items);
    return status;
}
