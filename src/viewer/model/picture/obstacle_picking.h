/* Which obstacle a line of sight meets. */
#ifndef NG_VIEWER_MODEL_PICTURE_OBSTACLE_PICKING_H
#define NG_VIEWER_MODEL_PICTURE_OBSTACLE_PICKING_H

#include "viewer/model/picture/obstacles.h"

typedef struct obstacle_hit {
    uint32_t number; /* NG_NO_OBSTACLE for a miss. */
    float distance;  /* Along the ray. */
} obstacle_hit;

/* The nearest in the group along the ray. What lies behind the ground cannot be seen, so it is never hit. */
obstacle_hit obstacles_pick(const obstacle_shapes *self, const shape_table *shapes, const document *doc,
                            shape_group group, sight_ray ray);

#endif
