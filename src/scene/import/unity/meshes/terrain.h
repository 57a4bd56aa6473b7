/* Unity's TerrainData, as a heightmap or, if it has holes, as a mesh that spans what a heightmap does. */
#ifndef NG_IMPORT_UNITY_MESHES_TERRAIN_H
#define NG_IMPORT_UNITY_MESHES_TERRAIN_H

#include "scene/io/source.h"

#include <navgrid/mesh.h>

typedef struct unity_terrain {
    ng_mesh *mesh; /* From 0 to 1 high. The caller releases it. */
    ng_vec3 size;
    bool has_trees;
} unity_terrain;

ng_status ng_unity_read_terrain(const source *from, unity_terrain *made);

#endif
