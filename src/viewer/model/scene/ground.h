/* Finding the ground: along a line of sight, and under a point. */
#ifndef NG_VIEWER_MODEL_SCENE_GROUND_H
#define NG_VIEWER_MODEL_SCENE_GROUND_H

#include "viewer/model/scene/document.h"
#include "viewer/model/shapes/camera.h"

#include <navgrid/ground.h>

/* The first surface on `layers` that the ray meets. False if there is none. */
bool cast_sight(const document *doc, sight_ray ray, uint32_t layers, ng_hit *hit);
/* Where the ray meets the ground, or the plane of a flat world, which goes on beyond the grid's edges. */
bool sight_meets_ground(const document *doc, sight_ray ray, ng_vec3 *point);
/* Whether something on `layers` lies along the ray before `point`, which is on the ground and in local space. */
bool is_out_of_sight(const document *doc, sight_ray ray, uint32_t layers, vec3s point);

/* What the shown grid makes of an end at `point`. */
ng_place place_at(const document *doc, ng_vec3 point);
/* Moves a point up or down to the floor that an end there belongs to, and rounds it for saving. */
ng_vec3 settled_for_saving(const document *doc, ng_vec3 point);
/* In local space. */
vec3s floor_centre(const document *doc, const ng_floor *floor);

#endif
