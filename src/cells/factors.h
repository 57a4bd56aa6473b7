/* What follows from a map's cost factors: its stop cells, and the range of each block and of the whole. */
#ifndef NG_CELLS_FACTORS_H
#define NG_CELLS_FACTORS_H

#include "cells/cell_map.h"

/* Does nothing the second time. */
bool ng_factors_reserve(cell_map *self, const ng_allocator *allocator);
/* Brings all that up to date after `factors` changed in `changed`. The jump tables then need ng_cell_map_derive. */
void ng_factors_derive(cell_map *self, cell_bounds changed);

/* The same for the stop cells, after seams changed. */
void ng_factors_mark_seams(cell_map *self, cell_bounds changed);

/* The same for one cell, after a leap to or from it came or went. Returns whether that changed anything. */
bool ng_factors_mark_leap_end(cell_map *self, ng_cell cell);

/* What a cell's `unlike` would be if no leap ended there. */
uint8_t ng_factors_borders_at(const cell_map *self, ng_cell cell);

#endif
