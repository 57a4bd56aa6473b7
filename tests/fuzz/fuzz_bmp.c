/* BMP, plain and run-length encoded. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enter_sandbox((const char *const[]){NULL});
    if (size > 0 && bytes[0] == 'B') try_scene("input.bmp", bytes, size, NULL);
    return 0;
}
