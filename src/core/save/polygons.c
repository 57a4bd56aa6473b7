#include "core/save/polygons.h"

#include "core/polygons/portals.h"

#include <navgrid/ground.h>

#define PART "a tile"
/* In cells: as high as ground can be. */
#define HIGHEST 1e30f

/* For a field of any width, whose value must be below a bound. Nothing is written to a tile that is only saved. */
#define ARCHIVE_BELOW(self, type, field, bound)                                                                        \
    do {                                                                                                               \
        uint32_t wide = ng_archive_below(self, (self)->is_reading ? 0 : (uint32_t)(field), bound);                     \
        if ((self)->is_reading) (field) = (type)wide;                                                                  \
    } while (0)

/* For the count of an NG_ARRAY, whose items each take a byte at least. */
#define ARCHIVE_COUNT(self, array)                                                                                     \
    do {                                                                                                               \
        size_t length =                                                                                                \
            ng_archive_below(self, (uint32_t)(array).count, (self)->is_reading ? (self)->size - (self)->at : NOWHERE); \
        if ((self)->is_reading)                                                                                        \
            (array).count = archive_allocated(self, NG_RESERVE((self)->allocator, array, length)) ? length : 0;        \
    } while (0)

NG_INLINE void archive_float(archive *self, float *value, float least, float most) {
    ARCHIVE(self, *value);
    if (self->is_reading && !archive_expect(self, *value >= least && *value <= most, PART)) *value = least;
}

/* Nearly all lie between cells, or a unit from a centre, which the two lowest bits tell. */
static void archive_coordinate(archive *self, int32_t *value, int32_t first_cell, int32_t cells) {
    enum { USUAL = 3 };
    static const uint32_t usual[USUAL] = {0, UNITS_PER_CELL / 2 - 1, UNITS_PER_CELL / 2 + 1};
    uint32_t offset = self->is_reading ? 0 : (uint32_t)(*value - first_cell * UNITS_PER_CELL);
    uint32_t kind = 0;
    while (kind < USUAL && offset % UNITS_PER_CELL != usual[kind]) kind++;
    uint32_t code = ng_archive_below(self, (kind < USUAL ? offset / UNITS_PER_CELL : offset) << 2 | kind,
                                     8 * LARGEST_TILE * UNITS_PER_CELL);
    if (!self->is_reading) return;
    uint64_t read = (code & 3) < USUAL ? (uint64_t)(code >> 2) * UNITS_PER_CELL + usual[code & 3] : code >> 2;
    *value = first_cell * UNITS_PER_CELL +
             (archive_expect(self, read <= (uint64_t)cells * UNITS_PER_CELL, PART) ? (int32_t)read : 0);
}

static void archive_vertices(archive *self, mesh_tile *tile) {
    ng_rect cells = rect_of_bounds(tile->cells);
    ARCHIVE_COUNT(self, tile->vertices);
    for (size_t n = 0; n < tile->vertices.count; n++) {
        mesh_vertex *each = &tile->vertices.items[n];
        archive_coordinate(self, &each->at.x, cells.i, cells.width);
        archive_coordinate(self, &each->at.z, cells.k, cells.depth);
        archive_float(self, &each->height, -HIGHEST, HIGHEST);
        ARCHIVE_BELOW(self, bool, each->is_in_the_open, 2);
    }
}

/* The first cover is that of no areas. */
static void archive_covers(archive *self, mesh_tile *tile) {
    ARCHIVE_COUNT(self, tile->covers);
    if (self->is_reading && archive_expect(self, tile->covers.count > 0, PART)) tile->covers.items[0] = (cover){0};
    for (size_t n = 1; n < tile->covers.count; n++) {
        cover *each = &tile->covers.items[n];
        ARCHIVE_BELOW(self, uint32_t, each->rest, n);
        ARCHIVE_BELOW(self, uint32_t, each->layer, NG_MAX_LAYERS);
        archive_float(self, &each->area.cost, (float)NG_MIN_COST, (float)NG_MAX_COST);
        ARCHIVE(self, each->area.priority);
        if (self->is_reading) each->layers = tile->covers.items[each->rest].layers | 1u << each->layer;
    }
}

static void archive_heights(archive *self, mesh_tile *tile) {
    ARCHIVE_COUNT(self, tile->heights);
    for (size_t n = 0; n < tile->heights.count; n++) {
        height_node *each = &tile->heights.items[n];
        if (self->is_reading) *each = (height_node){0, 0, 0};
        ARCHIVE_BELOW(self, uint32_t, each->halves, NG_MAX(tile->heights.count - 1, 1));
        archive_expect(self, each->halves == 0 || each->halves > n, PART);
        if (each->halves) continue;
        archive_float(self, &each->low, -HIGHEST, FLT_MAX);
        archive_float(self, &each->high, each->low, each->low == FLT_MAX ? FLT_MAX : HIGHEST);
    }
}

static void archive_charts(archive *self, mesh_tile *tile) {
    ng_rect cells = rect_of_bounds(tile->cells);
    ARCHIVE_COUNT(self, tile->charts);
    for (size_t n = 0; n < tile->charts.count; n++) {
        mesh_chart *each = &tile->charts.items[n];
        if (self->is_reading) *each = (mesh_chart){.end = 0};
        ARCHIVE_BELOW(self, uint32_t, each->end, ON_BORDER);
        ARCHIVE_BELOW(self, uint32_t, each->heights, tile->heights.count);
        ARCHIVE_BELOW(self, bool, each->is_open, 2);
        ARCHIVE(self, each->box);
        archive_expect(self,
                       each->end > first_polygon_of(tile, each) && each->box.first_i <= each->box.last_i &&
                           each->box.last_i < cells.width && each->box.first_k <= each->box.last_k &&
                           each->box.last_k < cells.depth,
                       PART);
    }
}

static void archive_patches(archive *self, mesh_tile *tile) {
    ARCHIVE_COUNT(self, tile->patches);
    for (size_t n = 0; n < tile->patches.count; n++) {
        patch *each = &tile->patches.items[n];
        if (self->is_reading) *each = (patch){.cost = 1};
        ARCHIVE_BELOW(self, uint32_t, each->chart, tile->charts.count);
        ARCHIVE_BELOW(self, uint32_t, each->cover, tile->covers.count);
        if (ng_archive_below(self, each->cost == 1 && each->written_cost == 0, 2)) continue;
        archive_float(self, &each->cost, (float)NG_MIN_COST / 2, (float)NG_MAX_COST * 2);
        archive_float(self, &each->written_cost, 0, (float)NG_MAX_COST);
        archive_expect(self, each->written_cost == 0 || each->written_cost >= (float)NG_MIN_COST, PART);
    }
}

static void archive_corners(archive *self, mesh_tile *tile) {
    ARCHIVE_COUNT(self, tile->corners);
    ARCHIVE_COUNT(self, tile->polygons);
    for (size_t n = 0; n < tile->corners.count; n++) {
        mesh_corner *each = &tile->corners.items[n];
        ARCHIVE_BELOW(self, uint32_t, each->vertex, tile->vertices.count);
        uint32_t across = ng_archive_below(self, self->is_reading || (each->across & ON_BORDER) ? 0 : each->across + 1,
                                           tile->polygons.count + 1);
        if (self->is_reading) each->across = across - 1;
    }
    for (size_t n = 0, first = 0; n < tile->polygons.count; first += tile->polygons.items[n++].corner_count) {
        mesh_polygon *each = &tile->polygons.items[n];
        if (self->is_reading) *each = (mesh_polygon){.tile = tile, .first_corner = (uint32_t)first};
        ARCHIVE_BELOW(self, uint16_t, each->corner_count, NG_MIN(tile->corners.count - first, UINT16_MAX) + 1);
        ARCHIVE_BELOW(self, uint16_t, each->patch, NG_MIN(tile->patches.count, UINT16_MAX));
    }
}

static bool is_convex(const mesh_polygon *polygon) {
    mesh_point first = polygon_vertex(polygon, 0)->at;
    mesh_point before = polygon_vertex(polygon, polygon->corner_count - 1u)->at;
    bool has_area = false;
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        mesh_point own = polygon_vertex(polygon, n)->at;
        mesh_point next = polygon_vertex(polygon, n + 1)->at;
        if (is_same_point(own, next) || point_turn(before, own, next) < 0 || point_turn(first, own, next) < 0)
            return false;
        has_area |= point_turn(first, own, next) > 0;
        before = own;
    }
    return has_area;
}

/* Searches go back through the portals that they came by. */
static bool has_side_back(const mesh_tile *tile, const mesh_polygon *polygon, uint32_t corner) {
    uint32_t across = tile->corners.items[polygon->first_corner + corner].across;
    if (across == NOWHERE) return true;
    const mesh_polygon *other = &tile->polygons.items[across];
    for (uint32_t n = 0; n < other->corner_count; n++) {
        if (tile->corners.items[other->first_corner + n].across == (uint32_t)(polygon - tile->polygons.items))
            return other != polygon && polygon_chart(other) == polygon_chart(polygon);
    }
    return false;
}

/* Fills in what follows from the rest. */
static bool complete_polygons(archive *in, mesh_tile *tile) {
    if (!archive_expect(
            in, tile->charts.count > 0 && tile->charts.items[tile->charts.count - 1].end == tile->polygons.count,
            PART) ||
        !archive_allocated(in, NG_RESERVE(in->allocator, tile->boxes, tile->polygons.count)))
        return false;
    for (tile->boxes.count = 0; tile->boxes.count < tile->polygons.count; tile->boxes.count++) {
        size_t number = tile->boxes.count;
        mesh_polygon *each = &tile->polygons.items[number];
        const mesh_chart *chart = polygon_chart(each);
        bool is_sound = number >= first_polygon_of(tile, chart) && number < chart->end && each->corner_count >= 3 &&
                        (!chart->is_open || (each->corner_count == 4 && chart->end == number + 1 &&
                                             first_polygon_of(tile, chart) == number)) &&
                        is_convex(each);
        for (uint32_t n = 0; is_sound && n < each->corner_count; n++) is_sound = has_side_back(tile, each, n);
        if (!archive_expect(in, is_sound, PART)) return false;
        each->cost = tile->patches.items[each->patch].cost;
        tile->boxes.items[number] = ng_box_of_polygon(each);
    }
    return true;
}

static bool may_be_border(const mesh_tile *tile, const chart_border *border) {
    const mesh_polygon *polygon = &tile->polygons.items[border->polygon];
    mesh_point from = polygon_vertex(polygon, border->corner)->at;
    mesh_point to = polygon_vertex(polygon, border->corner + 1u)->at;
    bool is_on_line =
        (from.x == to.x && from.x % UNITS_PER_CELL == 0) || (from.z == to.z && from.z % UNITS_PER_CELL == 0);
    return is_on_line && tile->corners.items[polygon->first_corner + border->corner].across == NOWHERE;
}

static void archive_borders(archive *self, mesh_tile *tile) {
    ARCHIVE_COUNT(self, tile->borders);
    for (size_t n = 0; n < tile->borders.count && archive_is_sound(self); n++) {
        chart_border *each = &tile->borders.items[n];
        ARCHIVE_BELOW(self, uint32_t, each->polygon, tile->polygons.count);
        ARCHIVE_BELOW(self, uint16_t, each->corner, tile->polygons.items[each->polygon].corner_count);
        if (self->is_reading && !archive_expect(self, may_be_border(tile, each), PART)) return;
        if (self->is_reading) *each = ng_border_of_side(tile, each->polygon, each->corner);
        uint8_t least = each->first, most = each->last;
        ARCHIVE(self, each->first);
        ARCHIVE(self, each->last);
        archive_expect(self, least <= each->first && each->first <= each->last && each->last <= most, PART);
        archive_float(self, &each->low, -HIGHEST, HIGHEST);
        archive_float(self, &each->high, each->low, HIGHEST);
    }
}

static void archive_tile_point(archive *self, tile_point *point) {
    archive_float(self, &point->x, -NG_MAX_SPARSE_SIDE, NG_MAX_SPARSE_SIDE);
    archive_float(self, &point->y, -HIGHEST, HIGHEST);
    archive_float(self, &point->z, -NG_MAX_SPARSE_SIDE, NG_MAX_SPARSE_SIDE);
}

static void archive_surroundings(archive *self, mesh_tile *tile) {
    ARCHIVE_COUNT(self, tile->boundary);
    for (size_t n = 0; n < tile->boundary.count; n++) {
        archive_tile_point(self, &tile->boundary.items[n].from);
        archive_tile_point(self, &tile->boundary.items[n].to);
        ARCHIVE_BELOW(self, uint32_t, tile->boundary.items[n].reason, NG_PLACE_BLOCKED);
    }
    ARCHIVE_COUNT(self, tile->drops);
    for (size_t n = 0; n < tile->drops.count; n++) {
        archive_tile_point(self, &tile->drops.items[n].top);
        archive_tile_point(self, &tile->drops.items[n].foot);
    }
}

void ng_archive_polygons(archive *self, mesh_tile *tile) {
    archive_vertices(self, tile);
    archive_covers(self, tile);
    archive_heights(self, tile);
    archive_charts(self, tile);
    archive_patches(self, tile);
    archive_corners(self, tile);
    if (!archive_is_sound(self) || (self->is_reading && !complete_polygons(self, tile))) return;
    archive_borders(self, tile);
    archive_surroundings(self, tile);
    if (self->is_reading && archive_is_sound(self)) ng_order_borders(tile);
}
