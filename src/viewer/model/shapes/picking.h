/* Where an instance is, and where a ray hits it. */
#ifndef NG_VIEWER_MODEL_SHAPES_PICKING_H
#define NG_VIEWER_MODEL_SHAPES_PICKING_H

#include "viewer/model/shapes/batch.h"
#include "viewer/model/shapes/camera.h"

/* Half the size of the axis-aligned box around it. */
vec3s instance_extent(const instance *self, mesh_kind mesh);
/* How far along the ray it is hit; infinite for a miss. */
float instance_hit(const instance *self, mesh_kind mesh, sight_ray ray);

#endif
