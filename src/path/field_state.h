/* The insides of a field. */
#ifndef NG_PATH_FIELD_STATE_H
#define NG_PATH_FIELD_STATE_H

#include "clearance/ends.h"
#include "search/parts/flood_repair.h"

#include <navgrid/field.h>

struct ng_field {
    ng_allocator allocator;
    const ng_grid *grid; /* Which it has a share of. */
    shared_count shares; /* Those who follow it have one each, so that they can tell when it has been destroyed. */
    bool is_destroyed;
    ng_field_options options;

    NG_ARRAY(ng_vec3) goals;
    NG_ARRAY(query_end) ends; /* One for each. */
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
