/* Walking a scene's paths through its events, tick by tick. */
#ifndef NG_SCENE_SIMULATION_H
#define NG_SCENE_SIMULATION_H

#include "scene/scene.h"

#include <navgrid/troupe.h>

typedef struct walk {
    ng_walker *walker;
    uint32_t path;
    uint32_t place; /* In its group, from 1; 0 if it is the path's only walker. */
    ng_walker_info info;
    NG_ARRAY(ng_vec3) track;   /* A position a tick, up to its last arrival. */
    NG_ARRAY(double) headings; /* One for each of those. */
    double distance;
    double least_left; /* Of its route, since the events ended. */
} walk;

/* Set the first group, and leave the rest zero. */
typedef struct simulation {
    ng_stage *stage;
    double dt;
    const ng_job_runner *jobs;
    double (*clock_ms)(void);
    ng_error *error;

    const ng_scene *scene;
    ng_troupe *troupe;
    NG_ARRAY(walk) walks; /* One for each walker. */
    NG_ARRAY(ng_vec3) route;
    size_t ticks; /* With the one at time 0. */
    double total_ms, worst_ms;
} simulation;

/* An infinite `duration` ends when the events are over and nobody can move. Free it even when this fails. */
ng_status ng_simulate(simulation *self, double duration);
void ng_simulation_free(simulation *self);

#endif
