/*
 * Blocking the floors that an obstacle reaches. What counts is the part of it that is between a step and a body's
 * height above the ground where it stands, so a kerb is stepped over from uphill and from downhill alike.
 */
#ifndef NG_MAPPING_FLOOR_PAINTER_H
#define NG_MAPPING_FLOOR_PAINTER_H

#include "core/mapping/painter.h"

/* The lowest and highest floors of a sheet in some cells of the lattice. `low` is above `high` if there are none. */
band ng_floor_heights(const terrain *ground, sheet within, cell_bounds cells);
/* Bounds on the heights of the ground that counts for the job's cells, as ng_floor_heights gives them. */
band ng_heights_of_job(const paint_job *job);
void ng_paint_floors(const paint_job *job, convex_part part, band ground_heights);
/* What of a part is in the way of a body on a floor, if that is within `distance`. False if nothing is. */
bool ng_outline_for_floor(footprint *made, const terrain *ground, const probe *body, table_cell floor, convex_part part,
                          double distance);

#endif
