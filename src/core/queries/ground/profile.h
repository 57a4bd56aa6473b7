/* A profile: the heights of the ground under a straight line, as far as the floors tell them. */
#ifndef NG_QUERIES_GROUND_PROFILE_H
#define NG_QUERIES_GROUND_PROFILE_H

#include "core/queries/ground/trail.h"

/* It has each sample of the line's trail, for as far as that has floors. */
typedef struct profile {
    trail at;
    int32_t count;
    float *own, *beside; /* The heights of a sample's floor, and of the next one on the side where the line passes. */
    float *low, *high;   /* The ground lies between these, up to the samples on either side. */
} profile;

typedef NG_ARRAY(float) profile_scratch;

/* Its heights are kept in `scratch`. False when there is no memory. */
bool ng_take_profile(profile *made, profile_scratch *scratch, const ng_allocator *allocator, const ng_grid *grid,
                     ng_vec3 from, ng_vec3 to);
/* Fills in `low` and `high`, but for the first sample and the last. */
void ng_bound_profile(profile *self);

static inline ng_vec3 point_of_sample(const profile *self, int32_t number) {
    return at_height(trail_point_at(&self->at, number), self->own[number]);
}

#endif
