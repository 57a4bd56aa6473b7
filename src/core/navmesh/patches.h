/* A chart as a picture from above, in which each cell names its patch. */
#ifndef NG_NAVMESH_PATCHES_H
#define NG_NAVMESH_PATCHES_H

#include "core/navmesh/charts.h"

enum { PICTURE_SIDE = LARGEST_TILE + 2 };

typedef struct patch_sum {
    double cost, cells;
    uint32_t next; /* The patch before it that has the same cover. */
} patch_sum;

typedef struct cover_use {
    uint32_t last_patch;
    uint32_t with_area; /* What it becomes under the area at hand; 0 until that is known. */
} cover_use;

/* All zero is ready for use. */
typedef struct chart_picture {
    const chart_set *charts;
    mesh_tile *tile;
    NG_ARRAY(const obstacle_slot *) areas; /* Near the tile. */

    /* These have a border of one cell. Patches count from 1 in each chart, and 0 is outside it. */
    uint16_t patches[PICTURE_SIDE * PICTURE_SIDE];
    uint8_t neighbours[PICTURE_SIDE * PICTURE_SIDE];
    uint8_t sheets[PICTURE_SIDE * PICTURE_SIDE];
    uint32_t covers[PICTURE_SIDE * PICTURE_SIDE];

    size_t first_patch;        /* The chart's first, among the tile's. */
    NG_ARRAY(uint32_t) starts; /* Each cell at which a patch may begin, going east. */
    NG_ARRAY(patch_sum) sums;  /* For each of the chart's patches. */
    NG_ARRAY(cover_use) uses;  /* For each of the tile's covers. */
} chart_picture;

/* These return false when there is no memory. */
bool ng_picture_begin_tile(chart_picture *self, const chart_set *charts, mesh_tile *tile);
/* The picture must be blank. Adds the chart's patches to the tile. */
bool ng_picture_draw(chart_picture *self, const chart *drawn);
void ng_picture_erase(chart_picture *self, const chart *drawn);
void ng_picture_destroy(chart_picture *self, const ng_allocator *allocator);

static inline uint32_t picture_index(const chart_picture *self, ng_cell cell) {
    cell_bounds cells = self->tile->cells;
    return (uint32_t)((cell.k - cells.first_k + 1) * PICTURE_SIDE + cell.i - cells.first_i + 1);
}

/* For a cell that the chart has. */
static inline table_cell picture_floor(const chart_picture *self, ng_cell cell) {
    sheet within = map_sheet(&self->charts->grid->map, self->sheets[picture_index(self, cell)]);
    return (table_cell){cell.i, cell.k + within.shift};
}

static inline const patch *picture_patch(const chart_picture *self, uint32_t number) {
    return &self->tile->patches.items[self->first_patch + number - 1];
}

#endif
