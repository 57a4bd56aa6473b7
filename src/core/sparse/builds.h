/* Builds: stale tiles are taken with their inputs, built on any threads, and put in place. */
#ifndef NG_SPARSE_BUILDS_H
#define NG_SPARSE_BUILDS_H

#include "core/grid/grid.h"

/* Builds a grid's stale tiles on this thread, unless its world defers that. */
ng_status ng_build_unless_deferred(ng_grid *grid, ng_error *error);

#endif
