/*
 * Making a line cheaper by trial, where costs vary or the shapes are too odd to wrap. Each corner is moved for as long
 * as that pays: along its legs, which hugs walls and dear cells, and along a border between costs, which bends the line
 * there as a ray of light would bend.
 */
#ifndef NG_PLAN_SMOOTHING_RELAX_H
#define NG_PLAN_SMOOTHING_RELAX_H

#include "core/plan/smoothing/smoother.h"

/* False when there is no memory. */
bool ng_relax_line(smoother *self);

/* Moves each corner on a border between costs by up to a cell, if that pays. */
void ng_move_corners_to_cheaper_cells(smoother *self);

/* Without cells. A road's polygons reach a little beyond it, so a corner on their border moves in to be on the road. */
void ng_move_corners_into_cheap_areas(smoother *self);

#endif
