/* The insides of a path. */
#ifndef NG_PLAN_PATH_H
#define NG_PLAN_PATH_H

#include "core/plan/smoothing/smoother.h"
#include "core/search/parts/cell_path.h"

#include <navgrid/path.h>

typedef struct path_leap {
    taken_leap taken;
    size_t corner; /* It leads from this point of the line to the next... */
    size_t point;  /* ...and from this one of the points. */
} path_leap;

typedef NG_ARRAY(path_leap) path_leaps;

struct ng_path {
    ng_allocator allocator;
    ng_path_info info;
    lattice lattice;
    uint32_t diagonals;
    cell_list turns; /* In the lattice: both ends, and every cell where the direction changes. */
    polyline line;   /* The points in cells, without those that only divide a straight stretch. */
    NG_ARRAY(ng_vec3) points;
    path_leaps leaps;
    ng_vec3 exact_goal; /* Where the line would end if it were smoothed. */

    /* Where the next answer is worked out. */
    cell_path found;
    polyline drawn;
    path_leaps drawn_leaps;
    smoother work;
};

#endif
