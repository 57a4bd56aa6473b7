/* Measuring the mesh of one of the loaded scene's obstacles. */
#ifndef NG_TESTS_SCENE_MESHES_H
#define NG_TESTS_SCENE_MESHES_H

#include "support.h"

ng_obstacle obstacle_at(uint32_t number);
/* Of the first obstacle's mesh, as "2 triangles from 0 0 0 to 1 0 1". */
const char *mesh_summary(void);
/* Seen from above, of the triangles that face up or, for a negative `side`, down. */
double area_facing(double side);

#endif
