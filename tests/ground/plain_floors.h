/* A slow, obvious twin of searching on ground: a grid's floors, joined where a judge can walk from one to the next. */
#ifndef TESTS_PLAIN_FLOORS_H
#define TESTS_PLAIN_FLOORS_H

#include "judge.h"

enum { NO_FLOOR = -1 };

typedef struct plain_floors {
    floor_list floors;
    int (*joins)[4]; /* To the walkable floors along +x, +z, -x and -z. */
    double *costs;   /* From the last plain_spread, in world units. */
    double cell_size;
} plain_floors;

plain_floors plain_floors_of(const level *from, judge *referee);
void plain_floors_free(plain_floors *self);

bool plain_is_walkable(const plain_floors *self, int floor);
int random_walkable_floor(const plain_floors *self, rng *random);
/* Finds the least cost from any of the sources to every floor. Diagonals are strict, or there are none. */
void plain_spread(plain_floors *self, const int *sources, int count, uint32_t diagonals);

#endif
