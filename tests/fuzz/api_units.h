/* The calls of a sequence that use links, questions, steering and saving. */
#ifndef NG_TESTS_FUZZ_API_UNITS_H
#define NG_TESTS_FUZZ_API_UNITS_H

#include "api_run.h"

void edit_link(run *self);
void cast_and_slide(run *self);
void ask_about_ranges(run *self);
void find_nearest(run *self);
void handle_walker(run *self);
void save_and_restore(run *self);

#endif
