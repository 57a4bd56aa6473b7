/* Rays against the true shapes. Lengths are in cells. */
#ifndef NG_WORLD_RAYS_H
#define NG_WORLD_RAYS_H

#include "core/geometry/facets.h"
#include "core/world/world.h"

/* The solid on `layers` that a line meets first, or NULL. */
const obstacle_slot *ng_first_solid_on(const ng_world *world, ng_vec3 from, ng_vec3 to, uint32_t layers, ray_hit *hit);
/* A solid on `layers` that a point is inside, or NULL. */
const obstacle_slot *ng_solid_around(const ng_world *world, ng_vec3 point, uint32_t layers);

/* As ng_visit_facets, for all of the ground. */
bool ng_visit_ground(const ng_world *world, const facet_search *search);

/* Ground that an upright line meets, other than the underside of a solid. */
typedef struct ground_top {
    const obstacle_slot *slot; /* NULL for none. */
    double height;
    ng_vec3 normal; /* Of any length, and pointing up or down. */
} ground_top;

typedef struct ground_column {
    ground_top below; /* The highest that is not above the level. */
    ground_top above; /* The lowest that is. */
    double underside; /* The height of the highest underside of a solid that is not above the level. */
} ground_column;

ground_column ng_ground_column(const ng_world *world, vec2 point, double level, band heights);
/* Whether an obstacle, which need not be in the world, has a top between two heights. */
bool ng_has_top_at(const ng_obstacle *obstacle, const lattice *on, vec2 point, band heights);

#endif
