/* The true triangles of a level, in the world's frame. It shares no code with the library but the turning of a vector.
 */
#ifndef TESTS_TRUTH_H
#define TESTS_TRUTH_H

#include "level.h"

typedef struct face {
    ng_vec3 corners[3];
    double area;           /* Twice that seen from above, and signed. Next to 0 for an upright one. */
    double rise_x, rise_z; /* Over a run of 1. */
    int part;
    ng_obstacle_id obstacle;
    bool is_ground;
} face;

/* Where an upright line is inside one part. */
typedef struct span {
    double low, high;
    const face *top;
} span;

enum { TRUTH_BINS = 48, MOST_SPANS = 40 };

typedef struct column {
    span spans[MOST_SPANS];
    int count;
} column;

typedef struct truth {
    face *faces;
    int face_count;
    ng_vec3 origin;
    double bin_size;
    int *bin_starts; /* Where each bin's faces start in `binned`. */
    int *binned;
} truth;

/* Of the boxes and meshes that the level has now. */
truth truth_of(const level *from);
void truth_free(truth *self);

void column_at(const truth *self, ng_vec3 point, column *found);
/* The highest top of ground between two heights; NULL for none. */
const span *ground_between(const column *self, double low, double high);
/* The nearest point of each edge that comes within `reach`, seen from above. No two are alike. Returns how many. */
int edges_near(const truth *self, ng_vec3 point, double reach, ng_vec3 *nearest, int capacity);
/* The share of the way at which a straight line first meets a face; infinite if it meets none. */
double first_meeting(const truth *self, ng_vec3 from, ng_vec3 to, bool only_ground, const face **met);
/* Of length 1, on either side. */
ng_vec3 normal_of(const face *self);
ng_vec3 between(ng_vec3 from, ng_vec3 to, double share);

#endif
