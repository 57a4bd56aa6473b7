/* Meshes and terrains that a Unity scene only names: those that are built in, and those in other files, each read once.
 */
#ifndef NG_IMPORT_UNITY_MESHES_ASSETS_H
#define NG_IMPORT_UNITY_MESHES_ASSETS_H

#include "scene/import/unity/unity.h"

/* Unity's built-in solid meshes. The round ones have its sizes, and about its number of sides. */

/* Their ids. */
enum {
    CUBE_MESH = 10202,
    CYLINDER_MESH = 10206,
    SPHERE_MESH = 10207,
    CAPSULE_MESH = 10208,
    PLANE_MESH = 10209,
    QUAD_MESH = 10210
};

/* Adds one of the first four to the project's meshes. */
ng_status ng_unity_make_built_in_mesh(unity_project *project, int64_t id, uint32_t *mesh);

/* Each gives a number among the project's meshes. */
ng_status ng_unity_find_mesh(unity_project *project, unity_reference wanted, uint32_t *mesh);
ng_status ng_unity_find_terrain(unity_project *project, unity_reference wanted, uint32_t *mesh);

#endif
