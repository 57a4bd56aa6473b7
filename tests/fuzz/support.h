/* What the readers' fuzz targets share. Each works in a temporary folder of its own, and reads nothing outside it. */
#ifndef NG_TESTS_FUZZ_SUPPORT_H
#define NG_TESTS_FUZZ_SUPPORT_H

#include "../scene/sandbox.h"

#include <navgrid/scene.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* A refusal must be one line that is not empty. */
void check_refusal(ng_status status, const ng_error *error);
/* A few bytes can describe a vast world, which is no fault, but would take long to map. This refuses it. */
ng_allocator small_allocator(void);
/* Loads a file, or `bytes` under its name if they are not NULL. What loads is saved, reloaded and, if small, staged. */
void try_scene(const char *file, const uint8_t *bytes, size_t size, const ng_load_options *options);

#endif
