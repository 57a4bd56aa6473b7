/* A trail: the floors under a straight line on ground, followed from cell to cell and over seams. It is made of samples
 * that are at most a column or a row apart. */
#ifndef NG_QUERIES_GROUND_TRAIL_H
#define NG_QUERIES_GROUND_TRAIL_H

#include "core/cells/directions.h"
#include "core/grid/grid.h"

typedef struct trail {
    const ng_grid *grid;
    vec2 from, step;
    int32_t number, last; /* Of the sample at hand, and of the one at the line's end. */
    ng_cell place;        /* In the lattice. */
    table_cell floor;     /* In the table. */
    bool is_on_floor;     /* Cells by a wall or a ledge have none, and `floor` is then one close by. */
} trail;

/* These return false where there is no floor close by. */

bool ng_trail_begin(trail *made, const ng_grid *grid, ng_vec3 from, vec2 to);
/* The slow part of trail_advance. */
bool ng_trail_enter(trail *self, ng_cell place);

/* It has its samples, but no floor yet. */
static inline trail trail_of_line(const ng_grid *grid, vec2 from, vec2 to) {
    cell_bounds all = lattice_bounds(grid_lattice(grid));
    vec2 start = point_within(all, from);
    vec2 along = vec2_sub(point_within(all, to), start);
    /* The hair keeps rounding from putting two samples more than a cell apart. */
    int32_t last = 1 + (int32_t)(NG_MAX(fabs(along.x), fabs(along.z)) + 1e-3);
    return (trail){.grid = grid,
                   .from = start,
                   .step = {along.x / last, along.z / last},
                   .last = last,
                   .place = {(int32_t)start.x, (int32_t)start.z}};
}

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
    self->floor = (table_cell){place.i, self->floor.k + place.k - self->place.k};
    self->place = place;
    return true;
}

/* The ground's height at the sample, as far as the floors around it tell. */
static inline double trail_height(const trail *self) {
    return ng_terrain_height_at(self->grid->terrain, self->floor, trail_point_at(self, self->number));
}

/* Goes on to the last sample in a row that is in the open and, with `keeps_level`, as high as the one at hand. */
NG_INLINE void trail_cross_open(trail *self, bool keeps_level) {
    if (!trail_is_in_the_open(self)) return;
    const cell_map *map = &self->grid->map;
    const float *heights = self->grid->terrain->heights;
    const float level = heights[trail_index(self)];
    const int32_t shift = self->floor.k - self->place.k;
    const ptrdiff_t first = (ptrdiff_t)shift * map->stride;
    ng_cell place = self->place;
    int32_t number = self->number;
    for (; number < self->last; number++) {
        vec2 point = trail_point_at(self, number + 1);
        ng_cell next = {(int32_t)point.x, (int32_t)point.z};
        ptrdiff_t index = first + (ptrdiff_t)next.k * map->stride + next.i;
        if (map->neighbours[index] != ALL_DIRECTION_BITS || map->unlike[index] ||
            (keeps_level && heights[index] != level))
            break;
        place = next;
    }
    self->number = number;
    self->place = place;
    self->floor = (table_cell){place.i, place.k + shift};
}

#endif
