/**
 * A troupe: the walkers of all of a scene's paths, stepped together. They are a crowd if the scene says so. Part of
 * libnavgrid-scene.
 */
#ifndef NAVGRID_TROUPE_H
#define NAVGRID_TROUPE_H

#include "stage.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ng_troupe ng_troupe;

enum {
    /** A path whose options its grid refuses gets no walkers, and is no error. */
    NG_TROUPE_SKIP_REFUSED = 1 << 0
};

/** Some walkers of a troupe, which are numbered from 0 in the order of their paths. */
typedef struct ng_troupe_group {
    uint32_t first;
    uint32_t count;
} ng_troupe_group;

/**
 * The stage, and the scene's paths and agents, must stay as they are for every use of the troupe but destroying it. In
 * a crowd, a path with no agent gets a body of the node radius.
 */
NG_API ng_status ng_troupe_create(ng_stage *stage, uint32_t flags, ng_troupe **troupe, ng_error *error);
NG_API void ng_troupe_destroy(ng_troupe *troupe);

/** Tells those who follow others where these are, and steps everyone. Only a crowd uses `jobs`, which may be NULL. */
NG_API ng_status ng_troupe_step(ng_troupe *troupe, double seconds, const ng_job_runner *jobs, ng_error *error);

NG_API uint32_t ng_troupe_count(const ng_troupe *troupe);
/** NULL past the last. It stays the troupe's. */
NG_API ng_walker *ng_troupe_walker(const ng_troupe *troupe, uint32_t number);
/** Those of one of the scene's paths. The first stands on its start, and is the one whom others follow. */
NG_API ng_troupe_group ng_troupe_group_of(const ng_troupe *troupe, uint32_t path);
/** NULL unless they are one. It stays the troupe's. */
NG_API ng_crowd *ng_troupe_crowd(const ng_troupe *troupe);

#ifdef __cplusplus
}
#endif

#endif
