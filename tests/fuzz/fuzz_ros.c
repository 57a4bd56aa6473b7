/* The YAML of a ROS map, beside images of every kind that it could name. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enter_sandbox((const char *const[]){"ros", "netpbm", NULL});
    write_file("input.yaml", bytes, size);
    try_scene("input.yaml", NULL, size, NULL);
    return 0;
}
