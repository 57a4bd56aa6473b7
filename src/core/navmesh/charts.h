/*
 * Charts: a tile's walkable floors, divided into connected pieces in which no floor lies above another.
 *
 * Sheets would do as much, but they depend on the order of past edits, and charts only on the floors.
 */
#ifndef NG_NAVMESH_CHARTS_H
#define NG_NAVMESH_CHARTS_H

#include "core/grid/grid.h"
#include "core/polygons/polygons.h"

/* The part of a run that is in one sheet. */
typedef struct run_span {
    int32_t first_i, last_i;
    int32_t sheet;
} run_span;

/* Floors that are joined from west to east, as far as they go within the tile. */
typedef struct floor_run {
    int32_t first_i, last_i, k;
    float height; /* Of the first. */
    uint32_t first_span, end_span;
    uint32_t chart;
} floor_run;

typedef struct chart {
    uint32_t first, end; /* In `order`. */
    cell_bounds cells;
} chart;

/* All zero is ready for use. */
typedef struct chart_set {
    const ng_grid *grid;
    cell_bounds cells;
    NG_ARRAY(run_span) spans;
    NG_ARRAY(floor_run) runs;
    uint32_t row_starts[LARGEST_TILE + 1];
    NG_ARRAY(uint32_t) order; /* The runs, chart by chart. */
    NG_ARRAY(chart) charts;
    bool is_stacked; /* Some floor lies above another. */
} chart_set;

/* False when there is no memory. */
bool ng_find_charts(chart_set *self, const ng_grid *grid, cell_bounds cells);
void ng_charts_destroy(chart_set *self, const ng_allocator *allocator);

#endif
