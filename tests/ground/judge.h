/*
 * A judge walks a body over a level's true triangles, a short stride at a time, and knows nothing of cells but their
 * size. Its functions return what is wrong, in words, or NULL.
 */
#ifndef TESTS_JUDGE_H
#define TESTS_JUDGE_H

#include "truth.h"

typedef struct judge {
    truth truth;
    ng_agent body;
    double cell_size;
    double slack;    /* Lengths that differ by less are the same. */
    double gradient; /* The steepest that the body walks. */
    /*
     * With this, a line may graze a steep stretch that is all but a step high, or a prop that is in the way only
     * from another tread than its own. The manual states both limits. Such lines are counted.
     */
    bool may_graze;
    int grazes;
    bool measures_props_from_feet; /* And not from lower ground that they stand on. */
    rng random;
    ng_vec3 where;     /* The place of the last trouble. */
    ng_vec3 seen_from; /* Where the body then stood. */
} judge;

/* For the level as it is now, and its body. */
judge judge_of(const level *from);
void judge_free(judge *self);

/* Follows the ground from `from` to the x and z of `to`, with no radius, and writes the height that it comes to. */
const char *trouble_on_way(judge *self, ng_vec3 from, ng_vec3 *to);
/* Follows the ground outwards: towards each edge within `radius`, and in `rays` more directions. */
const char *trouble_around(judge *self, ng_vec3 point, double radius, int rays);
/* Whether there is no trouble within the radius and two cells, so that cells are no excuse for refusing a point. */
bool has_ample_room(judge *self, ng_vec3 point);
/* Whether a point is off the ground by more than rounding. */
bool is_off_ground(const judge *self, ng_vec3 point);
/* The first three promises: on the ground, able and clear. The last is tried at `probes` places, or about that many. */
const char *fault_of_line(judge *self, const ng_vec3 *points, size_t count, int probes);
/* Fails the test if the line or the path breaks a promise. */
void check_line(judge *self, const ng_vec3 *points, size_t count, int probes);
void check_promises(judge *self, const ng_path *path);

/* A point of the ground that has the body's radius free around it. */
ng_vec3 random_stand(judge *self, const level *on, rng *random);

#endif
