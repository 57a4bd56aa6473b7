/* One hall in each kind of world, so that a layout is written once and tried in all. */
#ifndef TESTS_HALLS_H
#define TESTS_HALLS_H

#include "throng.h"

typedef enum hall_kind { FLAT, ON_GROUND, SPARSE, SPARSE_GROUND, HALL_KINDS } hall_kind;

/* Walled, about the origin, with cells of 0.25. */
throng open_hall(hall_kind kind, double half_x, double half_z);
/* Across the hall at x = 0, with doors of one width whose middles are at these z, in rising order. */
void add_wall_with_doors(throng *self, double thickness, double width, const double *doors, int count);
/* Runs until all have crossed x = 0. Returns the seconds, and writes the z at which each did. */
double run_until_through(throng *self, double limit, double *crossed_at);

#endif
