/* The insides of a benchmark scenario. */
#ifndef NG_IMPORT_QUERIES_SCENARIO_H
#define NG_IMPORT_QUERIES_SCENARIO_H

#include "scene/import/raster/moving_ai.h"

#include <navgrid/scenario.h>

typedef struct patch {
    size_t first_tile;
    int32_t width, depth;
} patch;

typedef struct scenario_step {
    ng_cell start, goal;
    double length;
    bool is_patch;
    uint32_t patch;
    ng_cell corner; /* Where the patch's first cell goes. */
} scenario_step;

struct ng_scenario {
    int32_t width, depth;
    bool is_changing;
    text map_name;
    NG_ARRAY(scenario_step) steps;
    NG_ARRAY(patch) patches;
    table patch_ids;
    raster patch_tiles;
};

/* Reads decoded content. Free the scenario even when this fails. */
ng_status ng_scenario_read(ng_scenario *made, source *from);
void ng_scenario_free(ng_scenario *self, const ng_allocator *allocator);

#endif
