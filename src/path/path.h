/* The insides of a path. */
#ifndef NG_PATH_PATH_H
#define NG_PATH_PATH_H

#include "path/smoother.h"

#include <navgrid/path.h>

struct ng_path {
    ng_allocator allocator;
    ng_path_info info;
    lattice lattice;
    uint32_t diagonals;
    cell_list turns; /* In the lattice: both ends, and every cell where the direction changes. */
    polyline line;   /* The points in cells, without those that only divide a straight stretch. */
    NG_ARRAY(ng_vec3) points;
    ng_vec3 exact_goal; /* Where the line would end if it were smoothed. */
    smoother work;
};

#endif
