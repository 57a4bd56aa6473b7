/* A viewer without a window, and a hand to work it with. */
#ifndef NG_TESTS_VIEWER_FIXTURE_H
#define NG_TESTS_VIEWER_FIXTURE_H

#include "viewer/input/actions.h"
#include "viewer/input/mouse.h"
#include "viewer/model/dialog.h"
#include "viewer/model/edits.h"
#include "viewer/model/files.h"
#include "viewer/model/playback.h"
#include "viewer/model/update.h"
#include "viewer/model/wording.h"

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

/* A lawn at 0, and a deck at 3 over its far half, x from 2 to 10. A ramp climbs to the deck along z = 6, from x = -8.
 * The path runs from the lawn up to the deck. */
#define DECK                                                                                                           \
    "world: {size: [20, 20], node_radius: 0.25, ground: [level]}\n"                                                    \
    "agents: [{name: person, radius: 0.4, height: 1.8, step: 0.3}]\n"                                                  \
    "paths: [{name: main, start: [-6.25, 0, -6.25], goal: [7.25, 3, 3.25], agent: person}]\n"                          \
    "obstacles:\n"                                                                                                     \
    "  - {type: box, name: lawn, position: [0, -0.5, 0], size: [20, 1, 20], layer: level}\n"                           \
    "  - {type: box, name: deck, position: [6, 2.9, 5], size: [8, 0.2, 10], layer: level}\n"                           \
    "  - {type: box, name: ramp, position: [-2.97, 1.4, 6], size: [10.44, 0.2, 4], rotation: [0, 0, 16.7], layer: "    \
    "level}\n"                                                                                                         \
    "  - {type: box, name: crate, position: [-2, 0.5, -4], size: [1, 1, 1], layer: props}\n"

#define TEST(name) static void name(void **state __attribute__((unused)))
#define assert_near(value, wanted, slack) assert_true(fabs((double)(value) - (double)(wanted)) <= (slack))

viewer *show_scene(const char *text);
/* Runs a frame in which every search ends. */
void settle(viewer *self);
void press(viewer *self, const char *key);
vec2s screen_place_of(const viewer *self, ng_vec3 point);
void point_at(viewer *self, ng_vec3 point);
void click(viewer *self, ng_vec3 point, bool is_shifted);
/* With a frame after each of several movements. */
void drag(viewer *self, ng_vec3 from, ng_vec3 to);
void drag_on_screen(viewer *self, vec2s from, vec2s to, bool is_shifted);

ng_obstacle obstacle_at(const viewer *self, uint32_t number);
ng_path_info shown_path(const viewer *self);
sentence hover_text(const viewer *self);
/* The floor that the picture has at `point`, or one that is FLOOR_ABSENT. */
floor_texel floor_shown_at(const viewer *self, ng_vec3 point);

#endif
