/* OBJ files, with a name to skip. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enter_sandbox((const char *const[]){NULL});
    ng_load_options options;
    ng_load_options_init(&options, sizeof options);
    options.skip = "top,ramp";
    write_file("input.obj", bytes, size);
    try_scene("input.obj", NULL, size, &options);
    return 0;
}
