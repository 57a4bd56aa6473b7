/* PBM, PGM and PPM. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enter_sandbox((const char *const[]){NULL});
    if (size > 0 && bytes[0] == 'P') try_scene("input.pgm", bytes, size, NULL);
    return 0;
}
