#include "core/navmesh/relief.h"

#include "core/polygons/portals.h"

/* In the body's heights, by which storeys are apart at least: the most that floors within one pair of bounds differ. */
#define THICKEST 0.25
/* Two tiles are mapped apart, and may each take another tread for a centre that is on the very edge of one. */
#define BORDER_SLACK 0.2

static const ng_grid *grid_of(const chart_picture *picture) {
    return picture->charts->grid;
}

static float height_at_border(const chart_picture *picture, const chart_border *side, int32_t along) {
    cell_bounds cells = picture->tile->cells;
    int32_t across = side->line - (side->outwards < WEST);
    ng_cell cell = side->outwards % 2 ? (ng_cell){cells.first_i + along, cells.first_k + across}
                                      : (ng_cell){cells.first_i + across, cells.first_k + along};
    table_cell floor = picture_floor(picture, cell);
    if (side->outwards >= WEST) floor = step_over(grid_of(picture)->map.stack, floor, side->outwards);
    return (float)grid_floor_height(grid_of(picture), floor);
}

bool ng_add_borders(const chart_picture *picture, uint32_t polygon, uint32_t corner) {
    const ng_grid *grid = grid_of(picture);
    const float height = (float)grid_body_height(grid);
    const chart_border side = ng_border_of_side(picture->tile, polygon, corner);
    for (int32_t along = side.first; along <= side.last;) {
        chart_border stretch = side;
        stretch.first = (uint8_t)along;
        stretch.low = stretch.high = height_at_border(picture, &side, along);
        while (++along <= side.last) {
            float own = height_at_border(picture, &side, along);
            if (NG_MAX(own, stretch.high) - NG_MIN(own, stretch.low) > THICKEST * height) break;
            stretch.low = NG_MIN(stretch.low, own);
            stretch.high = NG_MAX(stretch.high, own);
        }
        stretch.last = (uint8_t)(along - 1);
        stretch.low -= (float)BORDER_SLACK * height;
        stretch.high += (float)BORDER_SLACK * height;
        if (!NG_APPEND(&grid->world->allocator, picture->tile->borders, stretch)) return false;
    }
    return true;
}

/* It stops at the row in which they become too far apart. `low` is above `high` if the chart has no floor there. */
static height_node measure(const chart_picture *picture, cell_bounds cells, float thickest) {
    height_node found = {INFINITY, -INFINITY, 0};
    for (ng_cell cell = {0, cells.first_k}; cell.k <= cells.last_k && found.high - found.low <= thickest; cell.k++) {
        const uint16_t *patches = picture->patches + picture_index(picture, (ng_cell){cells.first_i, cell.k});
        for (cell.i = cells.first_i; cell.i <= cells.last_i; cell.i++) {
            if (!*patches++) continue;
            float own = (float)grid_floor_height(grid_of(picture), picture_floor(picture, cell));
            found.low = NG_MIN(found.low, own);
            found.high = NG_MAX(found.high, own);
        }
    }
    return found;
}

bool ng_add_height_tree(const chart_picture *picture, cell_bounds cells, bounds_list *scratch) {
    const ng_allocator *allocator = &grid_of(picture)->world->allocator;
    const float thickest = (float)(THICKEST * grid_body_height(grid_of(picture)));
    mesh_tile *tile = picture->tile;
    size_t root = tile->heights.count;
    scratch->count = 0;
    if (!NG_APPEND(allocator, *scratch, cells)) return false;
    for (size_t n = 0; n < scratch->count; n++) {
        cells = scratch->items[n];
        height_node node = measure(picture, cells, thickest);
        if (node.low > node.high) node = (height_node){FLT_MAX, FLT_MAX, 0};
        if (node.high - node.low > thickest) {
            node = (height_node){.halves = (uint32_t)(root + scratch->count)};
            if (!NG_APPEND(allocator, *scratch, half_of(cells, false)) ||
                !NG_APPEND(allocator, *scratch, half_of(cells, true)))
                return false;
        }
        if (!NG_APPEND(allocator, tile->heights, node)) return false;
    }
    return true;
}
