/* What ground a body can walk. Lengths are in cells. */
#ifndef NG_MAPPING_GROUND_WALK_LIMITS_H
#define NG_MAPPING_GROUND_WALK_LIMITS_H

#include "core/geometry/geometry.h"

/* Heights that differ by less than this are the same, so that a rise of exactly one step is climbed. */
#define HEIGHT_SLACK 2e-3
/*
 * A margin gives a cell at distance d from a wall the factor ((radius + margin) / d)², rounded up to a power of
 * MARGIN_STEP². Steps leave stretches of uniform cost, and coarser ones than these let routes stray from the middle of
 * a hall.
 */
#define MARGIN_STEP 1.25
enum { MOST_MARGIN_LEVELS = 16 }; /* The last is past NG_MAX_COST. */
enum { SLOPE_LEVELS = 32 };

typedef struct walk_limits {
    double step;      /* With the slack added. */
    double height;    /* With the slack taken off. */
    double gradient;  /* The steepest that it walks, as rise over run. */
    double max_slope; /* The same in degrees. */
    double slope_cost;
    double radius;
    double margin;
    double crack;         /* A gap in the ground that is no wider than this is walked over. */
    double min_clearance; /* A floor's centre keeps this far from every boundary point. */
} walk_limits;

/* The most that the ground which it walks usually rises within a distance. Stairs count as 45 degrees. */
static inline double limits_rise_within(const walk_limits *self, double distance) {
    return self->step + NG_MAX(self->gradient, 1) * distance;
}

/* The most centres in a row that can fall in a crack. */
static inline int32_t limits_cells_in_crack(const walk_limits *self) {
    return floor_cell(self->crack) + 1;
}

/* How far a boundary point has a say. */
static inline double limits_reach(const walk_limits *self) {
    return NG_MAX(self->min_clearance, self->radius + self->margin);
}

/* A steep stretch that is no higher than a step is no longer than this, or is taken not to be. */
static inline double limits_longest_stretch(const walk_limits *self) {
    const double longest = 32;
    return self->step < longest * self->gradient ? self->step / self->gradient + TOUCH : longest;
}

static inline uint8_t limits_margin_level(const walk_limits *self, double distance) {
    uint8_t level = 0;
    double within = self->radius + self->margin;
    for (; level < MOST_MARGIN_LEVELS && within > self->radius && distance <= within - TOUCH; level++)
        within /= MARGIN_STEP;
    return level;
}

#endif
