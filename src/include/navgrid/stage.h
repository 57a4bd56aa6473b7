/** A stage: the live world of a scene, at some time of its events. Part of libnavgrid-scene. */
#ifndef NAVGRID_STAGE_H
#define NAVGRID_STAGE_H

#include "output.h"
#include "scene.h"
#include "walker.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ng_stage ng_stage;

#define NG_NO_OBSTACLE 0xffffffffu
#define NG_NO_LINK 0xffffffffu

/**
 * Maps the scene as it is before any event. The scene must outlive the stage. After adding or removing its obstacles or
 * links, or changing its world, make a new stage. On ground, each grid is mapped only when it is asked for.
 */
NG_API ng_status ng_stage_create(const ng_scene *scene, ng_stage **stage, ng_error *error);
/**
 * Replaces a stage, which may be NULL, with a new one of a scene. That may be another scene, and the old one may be
 * gone. A sparse world builds only the tiles whose shapes differ. After a failure the stage is NULL.
 */
NG_API ng_status ng_stage_renew(ng_stage **stage, const ng_scene *scene, ng_error *error);
NG_API void ng_stage_destroy(ng_stage *stage);

NG_API const ng_scene *ng_stage_scene(const ng_stage *stage);
NG_API ng_world *ng_stage_world(ng_stage *stage);
/** The grid of an agent or of NG_NO_AGENT. Asking first, or after the agent has changed, maps it and ends the old one.
 */
NG_API ng_status ng_stage_grid(ng_stage *stage, uint32_t agent, ng_grid **grid, ng_error *error);

/**
 * As ng_scene_get_path, with a y for each end that was given as two numbers, from the world as it now is. It asks for
 * the path's grid, and only reads the stage once that is mapped.
 */
NG_API ng_status ng_stage_get_path(ng_stage *stage, uint32_t number, ng_scene_path *path, size_t size, ng_error *error);
/**
 * Where a point of two numbers lies: on the lowest floor that can be stood on or that only a prop blocks, or
 * failing that on the lowest ground. On a flat world it is the point as given.
 */
NG_API ng_vec3 ng_lowest_floor_at(const ng_grid *grid, ng_vec3 point);

/** Edits the world to how it is after the events up to and including `seconds`, going forwards or back. */
NG_API ng_status ng_stage_set_time(ng_stage *stage, double seconds, ng_error *error);
/** Edits the world after ng_scene_set_obstacle. */
NG_API ng_status ng_stage_refresh_obstacle(ng_stage *stage, uint32_t number, ng_error *error);
/** Edits the world after ng_scene_add_paint, within that paint's rectangle. */
NG_API ng_status ng_stage_refresh_paint(ng_stage *stage, const ng_paint *paint, ng_error *error);

/** 0 while the scene's obstacle is not in the world. */
NG_API ng_obstacle_id ng_stage_obstacle_id(const ng_stage *stage, uint32_t number);
/** The scene's number for an obstacle of the world, or NG_NO_OBSTACLE. */
NG_API uint32_t ng_stage_obstacle_number(const ng_stage *stage, ng_obstacle_id id);
/** The same three for links. A drop, whose id is 0, has the number NG_NO_LINK. */
NG_API ng_status ng_stage_refresh_link(ng_stage *stage, uint32_t number, ng_error *error);
NG_API ng_link_id ng_stage_link_id(const ng_stage *stage, uint32_t number);
NG_API uint32_t ng_stage_link_number(const ng_stage *stage, ng_link_id id);
/** An obstacle that blocks every cell of `grid`, which is a floor left on the mask; else NG_NO_OBSTACLE. */
NG_API uint32_t ng_stage_find_floor(const ng_stage *stage, const ng_grid *grid);

/**
 * Writes a sparse scene as a baked file, with a grid for each agent, and for NG_NO_AGENT if a path or a lack of agents
 * calls for that. Tiles that are not built yet are built on this thread. The stage must be as ng_stage_create made it.
 */
NG_API ng_status ng_stage_bake(ng_stage *stage, ng_output *output, ng_error *error);

/** A walker at the start of one of the scene's paths, with its goal, agent, speed and options. */
NG_API ng_status ng_stage_create_walker(ng_stage *stage, uint32_t path, ng_walker **walker, ng_error *error);

/** For a path that follows another: ng_walker_chase with the path's options. Call it before each step. */
NG_API ng_status ng_stage_chase(const ng_stage *stage, uint32_t path, ng_walker *walker, const ng_walker *followed,
                                ng_error *error);

#ifdef __cplusplus
}
#endif

#endif
