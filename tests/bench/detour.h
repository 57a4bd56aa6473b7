/* Recast and Detour, the navigation mesh that navgrid's lines are timed against. */
#ifndef NG_TESTS_DETOUR_H
#define NG_TESTS_DETOUR_H

#include <navgrid/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct detour detour;

/* A mesh of square, flat land among boxes that are turned only about y. NULL if it cannot be built. */
detour *detour_create(double side, const ng_obstacle *boxes, int count, double cell_size, double radius);
/* A mesh of `count` triangles, each three corners, for a body that is 2 tall and steps up 0.4. */
detour *detour_create_level(const ng_vec3 *corners, int count, double cell_size, double radius);
void detour_destroy(detour *self);
/* Finds both ends, the polygons between them and the taut line. Returns its length, or NAN if it misses the goal. */
double detour_find_line(detour *self, ng_vec3 start, ng_vec3 goal);

#ifdef __cplusplus
}
#endif

#endif
