/*
 * A walk test: a short, straight walk of a body with no radius over the true triangles. The ground is cut by the
 * upright plane through the walk, which leaves a drawing of line segments, and the walk follows those. Every rule about
 * steps, slopes, headroom and cracks is here.
 */
#ifndef NG_MAPPING_GROUND_WALK_TEST_H
#define NG_MAPPING_GROUND_WALK_TEST_H

#include "core/geometry/footprint.h"
#include "core/mapping/ground/triangle_bins.h"

#include <navgrid/ground.h>

/* What the plane leaves of one facet. `from` and `to` are distances along the walk. */
typedef struct section {
    double from, to;
    double from_height, to_height;
    double slope; /* 0 for an upright one. */
    bool is_steep;
    bool from_rim, to_rim; /* The surface ends there. */
    const binned_facet *facet;
} section;

/* Set the site, and leave the rest zero. */
typedef struct walk_tester {
    triangle_bins *bins;
    NG_ARRAY(section) sections;
    NG_ARRAY(uint32_t) near; /* The facets of one bin that may be cut. */
    bool out_of_memory;
} walk_tester;

typedef struct walk_test {
    bool arrives; /* It may then be over a gap or on a steep stretch all the same. */
    double height;
    ng_vec3 last_safe;         /* Where it last stood on ground that it can walk. */
    uint32_t reason;           /* NG_PLACE_*: what lies beyond that. */
    band stretch;              /* The heights that it has been at since. */
    const binned_facet *steep; /* What it has arrived on, if that is steep. */
} walk_test;

walk_test ng_test_walk_to(walk_tester *self, ng_vec3 from, vec2 to);
/* Whether the steep stretch through a point of a facet is no higher than a step. */
bool ng_is_on_low_stretch(walk_tester *self, ng_vec3 point, const binned_facet *steep);
/* Fills in the sections of a line, with at least those that are between two heights. */
void ng_cut_ground(walk_tester *self, vec2 from, vec2 to, band heights);

/* Places along a walk that are nearer than this are one, and a section that is shorter is upright. */
#define SAME_PLACE 1e-4

static inline bool is_upright(const section *self) {
    return self->to - self->from <= SAME_PLACE;
}

#endif
