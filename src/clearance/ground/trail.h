/* A trail: the floors under a straight line on ground, followed from cell to cell and over seams. It is made of samples
 * that are at most a column or a row apart. */
#ifndef NG_CLEARANCE_GROUND_TRAIL_H
#define NG_CLEARANCE_GROUND_TRAIL_H

#include "cells/directions.h"
#include "world/grid.h"

typedef struct trail {
    const ng_grid *grid;
    vec2 from, step;
    int32_t number, last; /* Of the sample at hand, and of the one at the line's end. */
    ng_cell place;        /* In the lattice. */
    ng_cell floor;        /* In the table. */
    bool is_on_floor;     /* Cells by a wall or a ledge have none, and `floor` is then one close by. */
} trail;

/* These return false where there is no floor close by. */

bool ng_trail_begin(trail *made, const ng_grid *grid, ng_vec3 from, vec2 to);
/* The slow part of trail_advance. */
bool ng_trail_enter(trail *self, ng_cell place);

/* The ground's height at the sample, as far as the floors around it tell. */
double ng_trail_height(const trail *self);

static inline vec2 trail_point_at(const trail *self, double number) {
    return vec2_along(self->from, self->step, number);
}

static inline size_t trail_index(const trail *self) {
    return map_index(&self->grid->map, self->floor.i, self->floor.k);
}

static inline double trail_floor_height(const trail *self) {
    return self->grid->terrain->heights[trail_index(self)];
}

/* Whether all the floors round the sample are walkable, in its sheet, and of its cost. */
NG_INLINE bool trail_is_in_the_open(const trail *self) {
    const cell_map *map = &self->grid->map;
    return self->is_on_floor && map->neighbours[trail_index(self)] == ALL_DIRECTION_BITS &&
           !map->unlike[trail_index(self)];
}

NG_INLINE bool trail_advance(trail *self) {
    vec2 point = trail_point_at(self, ++self->number);
    ng_cell place = {(int32_t)point.x, (int32_t)point.z};
    if (!trail_is_in_the_open(self)) return ng_trail_enter(self, place);
    self->floor = (ng_cell){place.i, self->floor.k + place.k - self->place.k};
    self->place = place;
    return true;
}

#endif
