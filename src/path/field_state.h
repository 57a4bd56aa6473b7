/* The insides of a field. */
#ifndef NG_PATH_FIELD_STATE_H
#define NG_PATH_FIELD_STATE_H

#include "clearance/ends.h"
#include "search/parts/flood_repair.h"

#include <navgrid/field.h>

typedef struct field_goal {
    ng_vec3 point;
    query_end end;
} field_goal;

struct ng_field {
    ng_allocator allocator;
    const ng_grid *grid;
    ng_field_options options;

    NG_ARRAY(field_goal) goals;
    cell_list sources;
    cell_list dropped; /* The sources of the update before, while they are replaced. */
    flood flood;
    flood_repair repair;
    bool is_whole;
    uint64_t epoch, cell_revision, table_revision; /* Of the grid, at the last update. */
    uint64_t revision;                             /* Of the world, then. */
    uint64_t goal_revision;
};

#endif
