/* Where one stretch of a route is smoothed. */
#ifndef NG_PLAN_SMOOTHING_SMOOTHER_H
#define NG_PLAN_SMOOTHING_SMOOTHER_H

#include "core/plan/route.h"
#include "core/queries/filter.h"
#include "core/queries/ground/profile.h"

#include <stdlib.h>

/* A stretch of one line of constant z that a taut line must cross. */
typedef struct opening {
    double left, right, z;
    table_cell floor; /* Of the table: one in the same run. */
} opening;

/* The circle that rounds one corner. */
typedef struct bend {
    vec2 inward;
    double radius;       /* Positive for a left turn; 0 leaves the corner sharp. */
    double least_factor; /* Of its two legs. */
    double factor;       /* The dearest ground that its curve may run on. */
    bool failed;
    vec2 first, last; /* Of the corners of its polygon. */
    bool is_dear;     /* Its curve runs on dearer ground than the cheaper of its legs. */
} bend;

/* A disc that a taut line may wrap: a corner of a shape, or a round shape, grown by the body's radius. */
typedef struct corner_circle {
    vec2 center;
    double radius; /* Positive for a circle on the line's left, and negative on its right. */
    double along;  /* How far along the line on the cells it is. */
} corner_circle;

/* A sample of a leg that will be a point of the line, and has been put on the true ground. */
typedef struct kept_sample {
    ng_vec3 point;
    int32_t number;
} kept_sample;

typedef struct smoother {
    const ng_allocator *allocator;
    const ng_grid *grid;
    area_filter filter;
    bool minds_entry_cells;  /* Test in full that an agent could set out again from anywhere on a new line. */
    cell_list turns;         /* Not its own: one stretch of a path, between link edges. */
    polyline line, spare;    /* Each y is the height of the ground, to within a step until the line has been draped. */
    profile_scratch profile; /* Room for the heights of the ground under one leg. */
    NG_ARRAY(kept_sample) kept;
    NG_ARRAY(opening) openings;
    NG_ARRAY(bend) bends;
    double curve_cost;
    NG_ARRAY(corner_circle) circles, wrapped;
} smoother;

/* Copied and not swapped, so that each buffer warms up in one query. */
static inline bool adopt_spare(smoother *self) {
    if (!NG_RESERVE(self->allocator, self->line, self->spare.count)) return false;
    self->line.count = self->spare.count;
    memcpy(self->line.items, self->spare.items, self->line.count * sizeof *self->line.items);
    return true;
}

static inline int32_t steps_between(ng_cell a, ng_cell b) {
    return NG_MAX(abs(a.i - b.i), abs(a.k - b.k));
}

static inline double leg_cost(const smoother *self, ng_vec3 from, ng_vec3 to) {
    return filtered_line_cost(self->grid, &self->filter, from, to);
}

/* The cost of a line that smoothing would like to add; infinity if that is over `most`, or it may not. */
static inline double new_line_cost(const smoother *self, ng_vec3 from, ng_vec3 to, double most) {
    double cost = ng_new_line_cost(self->grid, &self->filter, from, to, most);
    bool lacks_entry_cell =
        cost < INFINITY && self->minds_entry_cells && !ng_line_has_entry_cells(self->grid, from, to);
    return lacks_entry_cell ? INFINITY : cost;
}

static inline double length_of(const polyline *line) {
    double length = 0;
    for (size_t n = 1; n < line->count; n++) length += distance_from_above(line->items[n - 1], line->items[n]);
    return length;
}

/* Dropping the points of a line that a straight line can skip. */

/* Every new line is clear, and costs no more than what it replaces. */
void ng_take_shortcuts(smoother *self);
/* Of self->line. */
double ng_polyline_cost(const smoother *self);
void ng_smoother_destroy(smoother *self);

#endif
