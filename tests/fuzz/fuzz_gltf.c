/* glTF and GLB, beside a buffer that they may name. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enter_sandbox((const char *const[]){"gltf", NULL});
    try_scene("input.gltf", bytes, size, NULL);
    return 0;
}
