/* Scene files, which may name the ROS map, the models and the heightmaps beside them. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enter_sandbox((const char *const[]){"heightmap", "obj", "ros", NULL});
    try_scene("input.yaml", bytes, size, NULL);
    return 0;
}
