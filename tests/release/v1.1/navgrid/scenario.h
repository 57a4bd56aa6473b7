/** Benchmark scenarios: Moving AI queries, and changing maps with their patches. Part of libnavgrid-scene. */
#ifndef NAVGRID_SCENARIO_H
#define NAVGRID_SCENARIO_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ng_scenario ng_scenario;

typedef struct ng_scenario_info {
    uint32_t struct_size;
    uint32_t step_count;
    int32_t width; /**< Of the map that it is for. */
    int32_t depth;
} ng_scenario_info;

enum { NG_STEP_QUERY = 0, NG_STEP_PATCH = 1 };

typedef struct ng_scenario_step {
    uint32_t struct_size;
    uint32_t kind; /**< NG_STEP_*. */
    ng_cell start;
    ng_cell goal;
    double length; /**< The published answer; negative for no path. */
    ng_rect cells; /**< That a patch covers. */
} ng_scenario_step;

NG_API ng_status ng_scenario_load(const char *file, ng_scenario **scenario, ng_error *error);
NG_API void ng_scenario_destroy(ng_scenario *scenario);
NG_API void ng_scenario_get_info(const ng_scenario *scenario, ng_scenario_info *info, size_t size);
/** The map's file as the scenario names it; NULL for a changing map, which starts all walkable. */
NG_API const char *ng_scenario_map_name(const ng_scenario *scenario);
NG_API ng_status ng_scenario_get_step(const ng_scenario *scenario, uint32_t number, ng_scenario_step *step, size_t size,
                                      ng_error *error);
/** A patch's cells, for ng_world_write_walkable; NULL if the step is no patch. */
NG_API const uint8_t *ng_scenario_patch(const ng_scenario *scenario, uint32_t number);

#ifdef __cplusplus
}
#endif

#endif
