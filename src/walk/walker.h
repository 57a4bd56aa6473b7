/* The insides of a walker. walker.c moves it and watches for edits; route.c finds it a route. */
#ifndef NG_WALK_WALKER_H
#define NG_WALK_WALKER_H

#include "clearance/ends.h"
#include "path/field.h"
#include "path/path.h"

#include <navgrid/walker.h>

typedef struct route {
    polyline points; /* points.items[next - 1] is where the walker is. */
    size_t next;
    cell_bounds bounds;
    bool steps_out;     /* Its first leg leads out of an obstacle, and so is not tested. */
    ng_outcome outcome; /* With no path, the route is at most that first leg. */
} route;

struct ng_walker {
    ng_allocator allocator;
    const ng_grid *grid;
    double speed;
    vec2 position, facing;
    uint32_t state;

    ng_vec3 goal;
    const ng_field *field;  /* In place of the goal, if not NULL. */
    uint64_t goal_revision; /* Of the field. */
    ng_options options;
    ng_search *own_search; /* For dstar. */
    ng_path *path;

    route route, candidate;
    uint32_t routes_taken;
    uint64_t revision; /* Of the world, when edits were last looked at. */
    bool needs_route;
    bool may_do_better; /* An edit may have opened a clearly shorter route. */
    double patience;    /* Seconds until it will look for one again. */
};

/* Works out walker->candidate from where the walker is. */
ng_status ng_walker_plan(ng_walker *walker, ng_search *search, ng_error *error);
/* The cost of what is left of a route, in cells. */
double ng_route_cost(const route *self, const ng_grid *grid);

static inline bool route_is_over(const route *self) {
    return self->next >= self->points.count;
}

#endif
