/* A viewer without a window, and a hand to work it with. */
#ifndef NG_TESTS_VIEWER_FIXTURE_H
#define NG_TESTS_VIEWER_FIXTURE_H

#include "input/actions.h"
#include "input/mouse.h"
#include "model/dialog.h"
#include "model/edits.h"
#include "model/files.h"
#include "model/playback.h"
#include "model/update.h"
#include "model/wording.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Twenty cells by twenty. The path runs straight along z = 0.5, and the crate stands clear of it. */
#define YARD                                                                                                           \
    "world: {size: [20, 20], node_radius: 0.5}\n"                                                                      \
    "paths: [{name: main, start: [-8.5, 0, 0.5], goal: [8.5, 0, 0.5]}]\n"                                              \
    "obstacles:\n"                                                                                                     \
    "  - {type: box, name: crate, position: [0, 1, 6], size: [2, 2, 2]}\n"

#define assert_near(value, wanted, slack) assert_true(fabs((double)(value) - (double)(wanted)) <= (slack))

viewer *show_scene(const char *text);
/* Runs a frame in which every search ends. */
void settle(viewer *self);
void point_at(viewer *self, ng_vec3 point);
void click(viewer *self, ng_vec3 point, bool is_shifted);
/* With a frame after each of several movements. */
void drag(viewer *self, ng_vec3 from, ng_vec3 to);

ng_obstacle obstacle_at(const viewer *self, uint32_t number);
ng_path_info shown_path(const viewer *self);
sentence hover_text(const viewer *self);

#endif
