#include "scene/import/raster/masks.h"

#include "scene/import/identify.h"
#include "scene/import/raster/ros.h"

/* A mask only adds: it opens no cell, and makes none cheaper. */
static void mask_tile(const raster *map, mask_kind kind, uint8_t masking, uint8_t *tile) {
    if (masking == TILE_BLOCKED && kind == MASK_SPEED) masking = TILE_UNKNOWN + FULL_GRADE;
    bool is_open = *tile != TILE_BLOCKED && (*tile != TILE_UNKNOWN || map->unknown_is_walkable);
    if (masking == TILE_BLOCKED || (is_open && grade_of(masking) > grade_of(*tile))) *tile = masking;
}

/* The cell of `other` that holds the centre of a cell of `own`, along one axis; negative if none does. */
static int32_t cell_across(const raster *own, const raster *other, bool along_x, int32_t cell) {
    double shift = along_x ? own->origin.x - other->origin.x : own->origin.z - other->origin.z;
    double found = floor((shift + (cell + 0.5) * own->resolution) / other->resolution + 1e-9);
    return found >= 0 && found < (along_x ? other->width : other->depth) ? (int32_t)found : -1;
}

/* Pairs each cell of `own`, which is the map or the mask, with the other's cell at its centre. */
static void lay_by_cells_of(const raster *own, raster *map, const raster *mask, mask_kind kind) {
    const raster *other = own == map ? mask : map;
    for (int32_t k = 0; k < own->depth; k++) {
        int32_t row = cell_across(own, other, false, k);
        for (int32_t i = 0; row >= 0 && i < own->width; i++) {
            int32_t column = cell_across(own, other, true, i);
            if (column < 0) continue;
            size_t here = (size_t)k * (size_t)own->width + (size_t)i;
            size_t there = (size_t)row * (size_t)other->width + (size_t)column;
            mask_tile(map, kind, mask->tiles.items[own == map ? there : here],
                      &map->tiles.items[own == map ? here : there]);
        }
    }
}

static bool overlaps(const raster *a, const raster *b) {
    return a->origin.x < b->origin.x + b->width * b->resolution &&
           b->origin.x < a->origin.x + a->width * a->resolution &&
           a->origin.z < b->origin.z + b->depth * b->resolution && b->origin.z < a->origin.z + a->depth * a->resolution;
}

static bool has_any_zone(const raster *mask) {
    for (size_t n = 0; n < mask->tiles.count; n++) {
        if (mask->tiles.items[n] == TILE_BLOCKED || grade_of(mask->tiles.items[n]) > 0) return true;
    }
    return false;
}

static ng_status read_and_lay(ng_scene *scene, mask_kind kind, source *from, raster *mask) {
    raster *map = &scene->map;
    uint32_t source_kind;
    NG_TRY(ng_identify(from, &source_kind));
    if (source_kind != NG_SOURCE_ROS)
        return SOURCE_FAIL(from, WHOLE_FILE, "a mask is a ROS map's YAML file, which names its image and places it");
    NG_TRY(ng_read_ros_raster(scene, from, mask));
    NG_TRY(ng_scene_keep_file(scene, from->name, &map->masks[kind].file, from->error));
    map->masks[kind].image = mask->image;
    if (!overlaps(map, mask))
        return SOURCE_FAIL(from, WHOLE_FILE, "this mask lies wholly outside the map; check its origin and resolution");
    lay_by_cells_of(map, map, mask, kind);
    /* Or a thin line of a finer mask could fall between two centres. */
    if (mask->resolution < 0.999 * map->resolution) lay_by_cells_of(mask, map, mask, kind);
    if (has_any_zone(mask)) return NG_OK;
    return ng_scene_warn(
        scene, from->error,
        "%s: this mask changes nothing, as its cells are all free or unknown; greys count only with 'mode: scale'",
        from->name);
}

ng_status ng_lay_mask(ng_scene *scene, mask_kind kind, const source *naming, const char *name) {
    if (scene->map.source != NG_SOURCE_ROS)
        return NG_FAIL(naming->error, NG_ERROR_ARGUMENT, "%s is laid over a ROS map, and there is none",
                       mask_key(kind));
    source from;
    text path = {.allocator = &scene->allocator};
    raster mask = {.width = 0};
    ng_status status = ng_source_read_beside(&from, naming, name, &path);
    if (status == NG_OK) status = read_and_lay(scene, kind, &from, &mask);
    ng_release(&scene->allocator, mask.tiles.items);
    ng_text_free(&from.content);
    ng_text_free(&path);
    return status;
}

ng_status ng_lay_given_masks(loader *self) {
    const source here = {.name = "", .content = {.allocator = &self->scene->allocator}, .error = self->from.error};
    for (mask_kind kind = 0; kind < MASK_COUNT; kind++) {
        if (given_mask(self, kind)) NG_TRY(ng_lay_mask(self->scene, kind, &here, given_mask(self, kind)));
    }
    return NG_OK;
}
