/* A generated land: hills with winding roads, woods, and villages of two-storey houses whose doors are 0.9 wide. */
#ifndef LAND_H
#define LAND_H

#include <navgrid/navgrid.h>

enum { HILLS, HOUSES, ROOFS, TREES, DOORS, ROADS, LAND_LAYERS };

typedef struct land {
    ng_world_desc world;
    ng_agent body;
    ng_obstacle *obstacles;
    size_t obstacle_count;
    ng_obstacle *houses; /* They are among the obstacles too. */
    size_t house_count;
    ng_mesh *hills, *house, *roof;
} land;

/* It has about 750 houses a square kilometre. */
land land_create(double side);
void land_destroy(land *self);

/* Points of a house, and a door for it, which is not in the land. */
ng_vec3 before_door(const ng_obstacle *house);
ng_vec3 upstairs(const ng_obstacle *house);
ng_obstacle door_of(const ng_obstacle *house, int is_open);

#endif
