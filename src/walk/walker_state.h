/* The insides of a walker. */
#ifndef NG_WALK_WALKER_STATE_H
#define NG_WALK_WALKER_STATE_H

#include "path/field.h"
#include "walk/route.h"

#include <navgrid/walker.h>

typedef enum errand { ERRAND_NONE, ERRAND_UNDER_WAY, ERRAND_DONE } errand;

struct ng_walker {
    ng_allocator allocator;
    const ng_grid *grid;
    double speed;
    ng_vec3 position;
    vec2 facing;
    uint32_t state;

    errand errand;
    ng_vec3 goal;
    const ng_field *field;  /* In place of the goal, if not NULL. */
    uint64_t goal_revision; /* Of the field. */
    ng_options options;
    ng_search *own_search; /* For dstar. */
    ng_path *path;

    route route, candidate;
    uint32_t routes_taken;
    bool needs_route;
    bool is_blocked_ahead; /* It walks on for now, as far as the way is clear. */
    bool may_do_better;    /* An edit may have opened a clearly shorter route. */
    double until_replan;   /* Seconds before a route that is blocked far ahead is replaced. */
    double until_look;     /* Seconds before it looks for a shorter route again. */

    /* Revisions of the world. */
    uint64_t noticed;   /* When edits were last tested against the route. */
    uint64_t looked;    /* When it last planned, or ruled a shorter route out. */
    uint64_t last_free; /* When it was last known to be in no blocked tile. */
    uint64_t buried_by; /* When it was first found in one after that. */
};

#endif
