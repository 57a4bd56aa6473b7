/* Walking a scene's paths through its events, tick by tick. */
#ifndef NG_SCENE_SIMULATION_H
#define NG_SCENE_SIMULATION_H

#include "scene/scene.h"

#include <navgrid/stage.h>

typedef struct walk {
    ng_walker *walker;
    ng_walker_info info;
    NG_ARRAY(ng_vec3) track;   /* A position a tick, up to its last arrival. */
    NG_ARRAY(double) headings; /* One for each of those. */
    double distance;
} walk;

typedef struct simulation {
    ng_stage *stage;
    const ng_scene *scene;
    ng_error *error;
    ng_search *search;
    NG_ARRAY(walk) walks; /* One for each of the scene's paths. */
    double dt;
    size_t ticks; /* With the one at time 0. */
} simulation;

/* An infinite `duration` ends when the events are over and nobody can move. Free it even when this fails. */
ng_status ng_simulate(simulation *made, ng_stage *stage, double dt, double duration, ng_error *error);
void ng_simulation_free(simulation *self);

#endif
