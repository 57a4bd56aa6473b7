/*
 * Open ground: one gentle surface with nothing on it, over it or near it. Every cell there would be walkable, so a
 * rectangle of it becomes one polygon without being mapped. That makes the time follow the detail and not the area.
 */
#ifndef NG_SPARSE_OPEN_GROUND_H
#define NG_SPARSE_OPEN_GROUND_H

#include "core/geometry/facets.h"
#include "core/sparse/inputs.h"

/* A tile is looked at in blocks of this many cells a side, which makes a row of them one word. */
enum { BLOCK_CELLS = 4, BLOCKS_ALONG = LARGEST_TILE / BLOCK_CELLS };

/* Set the inputs, and leave the rest zero. */
typedef struct tile_survey {
    const tile_inputs *inputs;
    int32_t margin;              /* In cells: how far the ground round an open rectangle is open too. */
    uint64_t busy[BLOCKS_ALONG]; /* The blocks that are near a wall, a rim, an obstacle or a cost. */
    NG_ARRAY(facet) tops;        /* The gentle ground, but for the undersides of solids. */
    bool has_ground, has_props;
    bool out_of_memory;
} tile_survey;

/* False when there is no memory. */
bool ng_survey_tile(tile_survey *self);
void ng_survey_destroy(tile_survey *self);

typedef enum ground_kind { NO_GROUND, OPEN_GROUND, OTHER_GROUND } ground_kind;

/* For cells that have no busy block. Of open ground it writes the heights. */
ground_kind ng_judge_ground(const tile_survey *self, cell_bounds cells, band *heights);
/* For a point of open ground. */
double ng_open_height_at(const tile_survey *self, vec2 point);

#endif
