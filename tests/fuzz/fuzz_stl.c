/* STL, binary and text. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enter_sandbox((const char *const[]){NULL});
    try_scene("input.stl", bytes, size, NULL);
    return 0;
}
