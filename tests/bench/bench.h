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

/* In cells. The manual counts a smaller gap as touching. */
#define LEAST_GAP 0.001

enum { PASSES = 3, MOST_TRIPS = 100 };

typedef struct trip {
    ng_cell start, goal;
} trip;

/* A tile map, and the queries to time on it. */
typedef struct course {
    char name[64];
    int32_t width, depth;
    uint8_t *walkable;
    float *factors; /* Of cost, for each cell. NULL where all are 1. */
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
    ng_grid *grid; /* At first the world's own. */
    ng_search *search;
    ng_path *path;
    ng_options options;
} finder;

/* The benchmark's own record of a world's obstacles, by which it judges the library's answers. */
typedef struct layout {
    int32_t side; /* In world units. */
    int count;
    ng_obstacle *obstacles;
    ng_obstacle_id *ids; /* Filled in by world_of_layout. */
} layout;

/* measure.c */
void require(bool holds, const char *what);
void *allocate(size_t count, size_t size);
double now_us(void);
/* Sorts `values`. */
double median(double *values, size_t count);
timing time_trips(const course *on, solver *solve, void *context, int passes);
void require_same_costs(const course *on, const timing *one, const timing *other);
/* One cell of a table; a dash for NAN. */
void print_figure(double figure);
/* Takes over `world`. */
finder finder_for(ng_world *world);
void finder_destroy(finder *self);
double solve_with_navgrid(void *context, trip query);

/* courses.c */
enum { GENERATED_COURSES = 9 };
course generate_course(int number);
course scattered_course(int32_t side, double share, int32_t longest_trip);
ng_world *world_of_course(const course *on);
/* Round patches, two to five times as dear, over about a fifth of the map. Sets the course's factors too. */
void spread_mud(course *on, ng_world *world);
/* The cells and cost factors of a grid, with no trips. */
course course_of_grid(const ng_grid *grid);
void course_free(course *self);

/* layouts.c */
layout empty_layout(int32_t side, int capacity);
/* Spheres and turned boxes, with room for `spare` more. */
layout random_layout(int32_t side, int count, int spare);
void layout_free(layout *self);
ng_world *world_of_layout(layout *plan, double cell_size);
/* A sphere or a turned box, a few cells across. */
ng_obstacle random_obstacle(rng *random, int32_t side);
/* A box that is taller than any agent. */
ng_obstacle upright_box(ng_vec3 position, double width, double depth, double yaw);
ng_vec3 random_walkable_point(rng *random, ng_world *world, int32_t side);

/* geometry.c: knows spheres, and boxes that are turned only about y. */
double distance_between(ng_vec3 from, ng_vec3 to);
/* 0 inside it. */
double distance_to_obstacle(const ng_obstacle *obstacle, ng_vec3 point);
/* No part of it is farther from its position, seen from above. */
double reach_of(const ng_obstacle *obstacle);
bool keeps_clear(const layout *plan, ng_vec3 from, ng_vec3 to, double radius);

/* judge.c: for the world's own grid, with cells of 1. */
bool blocks_cell(const ng_obstacle *obstacle, ng_cell cell);
/* A byte a cell, for the caller to free. */
uint8_t *walkable_cells_of(const layout *plan);
void require_right_cells_and_regions(const layout *plan, ng_world *world);

/* moving_ai.c: false past the folder's last map. */
bool load_course(const char *folder, size_t number, course *loaded);

/* rivals.c */
/* Costs are in cells. */
timing time_plain_astar(const course *on, int passes);
/* NAN where libtcod is not installed. */
double time_libtcod(const course *on);

/* `folder` holds Moving AI maps; NULL stands for the generated ones. */
void bench_searches(const char *folder);
void bench_extras(const char *folder);
void bench_short_queries(void);
void bench_mapping(void);
void bench_edits(void);
void bench_ground(void);
void bench_walkers(void);
void bench_congestion(void);
void bench_crowds(void);
void bench_replanning(void);
void bench_games(void);
void bench_levels(void);
void bench_open_world(void);
void bench_cliffs(void);
void bench_units(void);

#endif
