/* JPEG, which libjpeg decodes. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enter_sandbox((const char *const[]){NULL});
    if (size > 0 && bytes[0] == 0xff) try_scene("input.jpg", bytes, size, NULL);
    return 0;
}
