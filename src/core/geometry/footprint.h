/* A footprint: the part of a solid between two heights, seen from above. It is always convex. */
#ifndef NG_GEOMETRY_FOOTPRINT_H
#define NG_GEOMETRY_FOOTPRINT_H

#include "core/geometry/solid.h"

/* A box has 8 corners, and 12 edges that can each cross both heights. */
enum { MAX_FOOTPRINT_POINTS = 32 };

typedef struct band {
    double low, high;
} band;

#define EVERY_HEIGHT ((band){-INFINITY, INFINITY})

/*
 * A counter-clockwise polygon, padded by `radius`; one point makes a disc. A leaning capsule that the band cuts is no
 * such thing: it is `tapered`, the union of a disc for each point of its spine, which runs between the two `points`.
 */
typedef struct footprint {
    int count;
    vec2 points[MAX_FOOTPRINT_POINTS + 1];
    double radius;
    bool tapered;
    double spine_heights[2];
    band heights;
} footprint;

/* False if none of the solid is in the band. */
bool ng_footprint_init(footprint *made, const solid *shape, band heights);
bool ng_footprint_of_triangle(footprint *made, const ng_vec3 corners[3], band heights);
/* For heights above a plane through the origin that rises by `gradient`. A round shape's ends keep their form. */
bool ng_footprint_on_slope(footprint *made, const solid *shape, band heights, vec2 gradient);
/* The outline of an upright box, with no padding. */
void ng_footprint_of_upright_box(footprint *made, const solid *box, int upright_axis);
/* The outline of whole cells. */
void ng_footprint_of_cells(footprint *made, cell_bounds cells);
static inline void footprint_of_segment(footprint *made, vec2 from, vec2 to) {
    made->count = vec2_equal(from, to) ? 1 : 2;
    made->points[0] = from;
    made->points[1] = to;
    made->radius = 0;
    made->tapered = false;
}

/* 0 or less where they meet. */
double ng_footprint_distance(const footprint *self, vec2 from, vec2 to);
/* Its point that is nearest to another. It must not be tapered. */
vec2 ng_footprint_nearest(const footprint *self, vec2 point);
/* Whether the distance is under `distance`, which is quicker to tell. */
bool ng_footprint_is_within(const footprint *self, vec2 from, vec2 to, double distance);
/* The furthest x, towards `side` (1 or -1), within `padding` of a tapered footprint on the line at `z`; NaN if none. */
double ng_tapered_extreme(const footprint *self, double padding, double z, double side);

double ng_point_segment_distance_squared(vec2 point, vec2 from, vec2 to);

static inline ng_vec3 sheared(ng_vec3 point, vec2 gradient) {
    return raised(point, -vec2_dot(from_above(point), gradient));
}

/* How near a point is to a footprint, and where a moving point first comes that near. */

typedef struct touch {
    double distance; /* From the footprint, or along the way to it. */
    vec2 normal;     /* Away from it. Zero for a point inside it. */
} touch;

touch ng_footprint_gap(const footprint *self, vec2 point);
/*
 * Whether a point that goes the unit `way` comes within `padding` before first->distance. If so, writes where. One that
 * starts that near touches at once, unless it heads away.
 */
bool ng_footprint_first_touch(const footprint *self, vec2 from, vec2 way, double padding, touch *first);

#endif
