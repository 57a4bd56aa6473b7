/* A query's options: their defaults and their conflicts. */
#ifndef NG_SEARCH_OPTIONS_H
#define NG_SEARCH_OPTIONS_H

#include "core/grid/grid.h"

#include <navgrid/path.h>
#include <navgrid/search.h>

/* Reads a caller's options, or the defaults for NULL, and checks them against each other and the grid. */
ng_status ng_options_import(ng_options *ours, const ng_options *theirs, const ng_grid *grid, ng_error *error);
/* Whether jump point search can honour them. */
bool ng_options_allow_jumping(const ng_options *options);

static inline uint32_t diagonals_of(const ng_options *options) {
    return options->flags & NG_OPTION_CLASSIC ? NG_DIAGONALS_ALWAYS : options->diagonals;
}

/* Whether any is set that means nothing to a flood. */
bool ng_options_steer_search(const ng_options *options);

static inline bool outcome_has_path(ng_outcome outcome) {
    return outcome == NG_FOUND || outcome == NG_PARTIAL;
}

#endif
