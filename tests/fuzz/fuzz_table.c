/* Query tables, in both frames. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enter_sandbox((const char *const[]){NULL});
    write_file("input.csv", bytes, size);
    ng_world_desc world;
    ng_world_desc_init(&world, sizeof world);
    world.size_x = 5;
    world.size_z = 3;
    for (uint32_t frame = NG_FRAME_NAVGRID; frame <= NG_FRAME_ROS; frame++) {
        ng_scene *scene;
        ng_scene_info info;
        ng_error error;
        require(ng_scene_create(&world, &scene, NULL) == NG_OK, "there is a scene", "");
        ng_status status = ng_scene_load_queries(scene, "input.csv", frame, &error);
        if (status != NG_OK) check_refusal(status, &error);
        ng_scene_get_info(scene, &info, sizeof info);
        require((info.path_count > 0) == (status == NG_OK), "a table gives paths or changes nothing", "");
        ng_scene_destroy(scene);
    }
    return 0;
}
