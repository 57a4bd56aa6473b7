/* A temporary folder to work in, which goes when the program ends. */
#ifndef NG_TESTS_SCENE_SANDBOX_H
#define NG_TESTS_SCENE_SANDBOX_H

#include <stdbool.h>
#include <stddef.h>

/* On the first call, makes the folder, enters it, and copies these folders of fixtures into it. They end in NULL. */
void enter_sandbox(const char *const *fixtures);
void write_file(const char *file, const void *bytes, size_t size);
/* Aborts unless the promise holds. */
void require(bool holds, const char *promise, const char *detail);

#endif
