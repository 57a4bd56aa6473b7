/* Each input is tried as a Moving AI map, as a scenario, and as a scenario's patch file. */
#include "support.h"

#include <navgrid/scenario.h>

#include <string.h>

static void check_patch(const ng_scenario_info *info, ng_rect cells, const uint8_t *tiles) {
    require(cells.i >= 0 && cells.k >= 0 && cells.i + cells.width <= info->width &&
                cells.k + cells.depth <= info->depth,
            "a patch lies on the map", "");
    for (int32_t n = 0; n < cells.width * cells.depth; n++) require(tiles[n] <= 1, "a tile is 0 or 1", "");
}

static void try_scenario(const char *file) {
    ng_scenario *scenario;
    ng_error error;
    ng_status status = ng_scenario_load(file, &scenario, &error);
    if (status != NG_OK) {
        check_refusal(status, &error);
        return;
    }
    ng_scenario_info info;
    ng_scenario_step step;
    ng_scenario_get_info(scenario, &info, sizeof info);
    for (uint32_t n = 0; ng_scenario_get_step(scenario, n, &step, sizeof step, NULL) == NG_OK; n++) {
        if (step.kind == NG_STEP_PATCH) check_patch(&info, step.cells, ng_scenario_patch(scenario, n));
    }
    ng_scenario_destroy(scenario);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char patched[] = "version 2\nheight 9\nwidth 9\npatch input.scen\ncommands\nP 0 0 1 1\n";
    enter_sandbox((const char *const[]){"moving_ai", NULL});
    try_scene("input.map", bytes, size, NULL);
    write_file("input.scen", bytes, size);
    try_scenario("input.scen");
    write_file("patched.scen", patched, strlen(patched));
    try_scenario("patched.scen");
    return 0;
}
