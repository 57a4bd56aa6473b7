/* Finding the pegs near a line that is taut on the cells: all that the line can meet as it is pulled tighter. */
#ifndef NG_PATH_PEGS_H
#define NG_PATH_PEGS_H

#include "path/smoother.h"

/* Fills self->pegs for self->line, in order along it. False when there is no memory. */
bool ng_find_pegs(smoother *self);

#endif
