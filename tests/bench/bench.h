/* What the benchmarks share. Each prints a Markdown table, and stops the program if an answer is wrong. */
#ifndef NG_TESTS_BENCH_H
#define NG_TESTS_BENCH_H

#include "../support/random.h"

#include <navgrid/navgrid.h>

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MUST(call) require((call) == NG_OK, #call)

enum { PASSES = 3, MOST_TRIPS = 100 };

typedef struct trip {
    ng_cell start, goal;
} trip;

/* A tile map, and the queries to time on it. */
typedef struct course {
    char name[64];
    int32_t width, depth;
    uint8_t *walkable;
    trip trips[MOST_TRIPS];
    int trip_count;
} course;

/* Answers one query, with its cost. */
typedef double solver(void *context, trip query);

typedef struct timing {
    double mean_us; /* Of each query's best pass. */
    double costs[MOST_TRIPS];
} timing;

/* navgrid as a solver. */
typedef struct finder {
    ng_world *world;
    ng_search *search;
    ng_path *path;
    ng_options options;
} finder;

/* measure.c */
void require(bool holds, const char *what);
void *allocate(size_t count, size_t size);
double now_us(void);
/* Sorts `values`. */
double median(double *values, size_t count);
timing time_trips(const course *on, solver *solve, void *context, int passes);
void require_same_costs(const course *on, const timing *one, const timing *other);
/* Takes over `world`. */
finder finder_for(ng_world *world);
void finder_destroy(finder *self);
double solve_with_navgrid(void *context, trip query);

/* courses.c */
enum { GENERATED_COURSES = 9 };
course generate_course(int number);
course scattered_course(int32_t side, double share, int32_t longest_trip);
ng_world *world_of_course(const course *on);
/* Round patches, two to five times as dear, over about a fifth of the map. */
void spread_mud(const course *on, ng_world *world);
/* A world of unit cells. `ids` may be NULL. */
ng_world *world_of_obstacles(int32_t side, int count, ng_obstacle_id *ids);
/* A sphere or a turned box, a few cells across. */
ng_obstacle random_obstacle(rng *random, int32_t side);
ng_vec3 random_walkable_point(rng *random, ng_world *world, int32_t side);

/* moving_ai.c: false past the folder's last map. */
bool load_course(const char *folder, size_t number, course *loaded);

/* rivals.c */
timing time_plain_astar(const course *on);
/* NAN where libtcod is not installed. */
double time_libtcod(const course *on);

/* `folder` holds Moving AI maps; NULL stands for the generated ones. */
void bench_searches(const char *folder);
void bench_extras(const char *folder);
void bench_short_queries(void);
void bench_mapping(void);
void bench_edits(void);
void bench_crowds(void);
void bench_replanning(void);

#endif
