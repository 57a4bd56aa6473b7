/* Loading and exporting in one line. Every test runs in a sandbox that holds all the fixtures. */
#ifndef NG_TESTS_SCENE_SUPPORT_H
#define NG_TESTS_SCENE_SUPPORT_H

#include "sandbox.h"

#include <navgrid/export.h>
#include <navgrid/navgrid.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define WORLD "world: {size: [6, 4], node_radius: 0.5}\n"
#define BALL "type: sphere, position: [0, 0, 0], radius: 1"

/* Where every call in a test leaves its error. */
extern ng_error error;

#define assert_ok(call) check_ok(call, __FILE__, __LINE__)
#define assert_fails(call, part) check_fails(call, part, __FILE__, __LINE__)
#define assert_has(whole, part) check_has(whole, part, __FILE__, __LINE__)
#define assert_near(a, b) assert_true(fabs((a) - (b)) < 1e-6)
void check_ok(ng_status status, const char *file, int line);
void check_fails(ng_status status, const char *part, const char *file, int line);
void check_has(const char *whole, const char *part, const char *file, int line);

/* A file's content, and a part of what is expected of it. */
typedef struct example {
    const char *content, *expected;
} example;

int set_up(void **state);
int tear_down(void **state);
void write_text(const char *file, const char *content);
/* Strings from here last for the next few calls. */
const char *read_text(const char *file);
size_t size_of_last_read(void);
const char *replaced(const char *content, const char *old, const char *fresh);

/* These load into `scene`, and destroy the one before it along with its stage. */
extern ng_scene *scene;
ng_status load(const char *file, const ng_load_options *options);
ng_status load_text(const char *file, const char *content);
void assert_all_refused(const char *file, const example *examples, size_t count);
ng_load_options no_overrides(void);
ng_scene_info scene_info(void);
ng_stage *staged(void);

/* An output, and what was written to it. Ending it discards it, so that no test waits for the disk. */
ng_output *begin_capture(const char *file);
const char *end_capture(ng_output *output);
const char *saved_as(const char *file);
const char *saved(void);
/* The CheckSphere grid from row 0 up, with '|' after each row. */
const char *flags(void);

enum { PATHS, GRID, FIELD, WALKS };
/* The field leads to the goal of the first path, and walkers tick every half second. */
ng_status export_to(ng_stage *stage, int kind, const ng_export_options *options, ng_output *output);
/* The text of such an export of the staged scene, with an agent's grid or NG_NO_AGENT. */
const char *exported_for(int kind, uint32_t format, uint32_t agent);

#endif
