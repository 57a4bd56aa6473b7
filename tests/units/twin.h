/* A slow, obvious twin of searching with links: plain floods from every link's ends, put together. */
#ifndef TESTS_TWIN_H
#define TESTS_TWIN_H

#include "../core/plain.h"
#include "../ground/plain_floors.h"
#include "arena.h"

typedef struct plain_leap {
    int from;
    double cost;
    double *onward; /* From where it lands to every node, on foot. */
} plain_leap;

/* A node is a cell, or on ground a floor. Costs are in world units, with strict diagonals. */
typedef struct twin {
    arena *of;
    plain_grid grid;
    plain_floors floors;
    int count;
    ng_vec3 *points;
    plain_leap leaps[2 * MOST_LINKS];
    int leap_count;
} twin;

/* Of the arena as it is now. */
twin twin_of(arena *from);
void twin_free(twin *self);
int node_at(const twin *self, ng_vec3 point);
/* To every node. The caller frees them. */
double *costs_from(twin *self, ng_vec3 start);
double cost_between(twin *self, ng_vec3 start, ng_vec3 goal);
/* Asserts that the path has this cost, or is none if that is infinite. */
void check_cost(const ng_path *path, double wanted);

#endif
