/* A world with a search and a path, and ways to fill it. Every helper asserts that its calls succeed. */
#ifndef TESTS_FIXTURE_H
#define TESTS_FIXTURE_H

#include "../support/random.h"
#include "../support/rounds.h"

#include <navgrid/navgrid.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define TEST(name) static void name(void **state __attribute__((unused)))
#define OK(call) assert_int_equal(call, NG_OK)
#define assert_near(got, wanted, slack) check_near(got, wanted, slack, __FILE__, __LINE__)

typedef struct fixture {
    ng_world_desc desc;
    ng_world_info cells;
    ng_rect all;
    ng_world *world;
    ng_grid *grid; /* The one that the helpers use. */
    ng_search *search;
    ng_path *path;
    ng_options options;
} fixture;

/* Counts what is allocated, and can refuse one allocation. */
typedef struct ledger {
    long calls, live, refuse_call;
    size_t live_bytes;
} ledger;

ng_allocator allocator_of(ledger *books);
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

void check_near(double got, double wanted, double slack, const char *file, int line);

ng_world_desc desc_of(int width, int depth);
/* Cells of many sizes, far from zero too. */
ng_world_desc random_desc(rng *random, int width, int depth);
fixture open_world(ng_world_desc desc);
/* On ground, the world's own grid would be mapped at every edit. */
fixture open_world_without_grid(ng_world_desc desc);
/* Rows of '#' and '.', with spaces between them, from k = 0 up. */
fixture open_map(const char *rows);
fixture open_random_map(rng *random, int width, int depth, double density);
void close_world(fixture *self);

ng_obstacle sphere_at(double x, double y, double z, double radius);
ng_obstacle box_at(double x, double y, double z, double size_x, double size_y, double size_z);
ng_obstacle as_cost_area(ng_obstacle shape, double cost);
/* About `scale` cells across, in any pose, on or near the grid. */
ng_obstacle random_shape(rng *random, const fixture *on, double scale);
ng_obstacle_id add(fixture *self, ng_obstacle shape);
/* Makes the agent's grid the fixture's. */
ng_agent use_agent(fixture *self, double radius, double height);

ng_vec3 at(double x, double z);
ng_vec3 center(const fixture *self, ng_cell cell);
ng_cell random_cell(rng *random, const fixture *on);
/* Any cell, if none is found soon. */
ng_cell random_free_cell(rng *random, const fixture *on);
ng_path_info find(fixture *self, ng_vec3 start, ng_vec3 goal);
uint64_t blocked_count(const fixture *self);
/* The path's cells, which the caller frees. */
ng_cell *cells_of(const ng_path *path, size_t *count);

ng_obstacle turned(ng_obstacle shape, double yaw);
void write_tiles(fixture *self, ng_rect cells, bool is_walkable);
/* Makes the agent's grid the fixture's. */
ng_agent use_margin(fixture *self, double radius, double margin);

ng_walker *walker_at(const fixture *f, ng_vec3 position, double speed);
/* In steps of a tenth of a second. */
ng_walker_info walk(const fixture *f, ng_walker *walker, double seconds);
/* Seen from above. */
double apart(ng_vec3 a, ng_vec3 b);

/* Tiles and shapes, of many sizes and densities by the round. */
fixture open_varied_world(rng *random, int round, bool with_costs);

#endif
