/* A folder of Moving AI maps as courses: each NAME.map, with queries spread evenly through its NAME.map.scen. */
#include "bench.h"

#include <navgrid/scenario.h>
#include <navgrid/stage.h>

#include <glob.h>
#include <string.h>

static void read_map(const char *file, course *loaded) {
    ng_error error;
    ng_scene *scene = NULL;
    ng_stage *stage = NULL;
    require(!ng_scene_load(file, NULL, &scene, &error) && !ng_stage_create(scene, &stage, &error), error.message);
    ng_world_info info;
    ng_world_get_info(ng_stage_world(stage), &info, sizeof info);
    loaded->width = info.width;
    loaded->depth = info.depth;
    loaded->walkable = allocate((size_t)info.width * (size_t)info.depth, 1);
    MUST(
        ng_world_read_walkable(ng_stage_world(stage), (ng_rect){0, 0, info.width, info.depth}, loaded->walkable, NULL));
    ng_stage_destroy(stage);
    ng_scene_destroy(scene);
}

static void read_trips(const char *file, course *loaded) {
    ng_error error;
    ng_scenario *scenario = NULL;
    require(!ng_scenario_load(file, &scenario, &error), error.message);
    ng_scenario_info info;
    ng_scenario_get_info(scenario, &info, sizeof info);
    require(info.width == loaded->width && info.depth == loaded->depth, "a scenario is of its map's size");
    uint64_t wanted = info.step_count < MOST_TRIPS ? info.step_count : MOST_TRIPS;
    for (uint64_t n = 0; n < wanted; n++) {
        ng_scenario_step step;
        MUST(ng_scenario_get_step(scenario, (uint32_t)((2 * n + 1) * info.step_count / (2 * wanted)), &step,
                                  sizeof step, NULL));
        if (step.length > 0) loaded->trips[loaded->trip_count++] = (trip){step.start, step.goal};
    }
    require(loaded->trip_count > 0, "a scenario has a query with a path");
    ng_scenario_destroy(scenario);
}

bool load_course(const char *folder, size_t number, course *loaded) {
    char file[4096];
    snprintf(file, sizeof file, "%s/*.map.scen", folder);
    glob_t found;
    require(glob(file, 0, NULL, &found) == 0, "the folder holds a NAME.map with its NAME.map.scen");
    bool exists = number < found.gl_pathc;
    if (exists) {
        const char *scenario = found.gl_pathv[number], *name = strrchr(scenario, '/') + 1;
        *loaded = (course){0};
        snprintf(loaded->name, sizeof loaded->name, "%.*s", (int)(strlen(name) - strlen(".map.scen")), name);
        snprintf(file, sizeof file, "%.*s", (int)(strlen(scenario) - strlen(".scen")), scenario);
        read_map(file, loaded);
        read_trips(scenario, loaded);
    }
    globfree(&found);
    return exists;
}
