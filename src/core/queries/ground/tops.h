/* The true ground near a height that is roughly known. */
#ifndef NG_QUERIES_GROUND_TOPS_H
#define NG_QUERIES_GROUND_TOPS_H

#include "core/grid/grid.h"
#include "core/world/rays.h"

/* Where the ground is, if floors close by are within some heights. No ceiling of theirs is that low. */
static inline band band_around_floors(const ng_grid *grid, band floors) {
    const walk_limits *body = &grid->probe.limits;
    double slack = body->step + limits_rise_within(body, 1);
    return (band){floors.low - slack,
                  floors.high + NG_MIN(slack, (body->height + body->step - (floors.high - floors.low)) / 2)};
}

static inline ground_top highest_top_within(const ng_grid *grid, vec2 point, band heights) {
    return ng_ground_column(grid->world, point, heights.high, heights).below;
}

/* For a point that is on the ground give or take a step. */
static inline ground_top top_near(const ng_grid *grid, ng_vec3 point) {
    return highest_top_within(grid, from_above(point), band_around_floors(grid, (band){point.y, point.y}));
}

#endif
