/* The grid graph of an AstarPath, the A* Pathfinding Project's component. */
#ifndef NG_IMPORT_UNITY_LEVEL_GRAPHS_H
#define NG_IMPORT_UNITY_LEVEL_GRAPHS_H

#include "scene/import/unity/level/hierarchy.h"
#include "scene/io/source.h"

/* The zip archive in which an AstarPath keeps its graphs. */

typedef enum graph_probe { PROBE_SPHERE, PROBE_CAPSULE, PROBE_RAY } graph_probe;

typedef struct grid_graph {
    uint32_t script; /* NO_OBJECT if the scene has none that can be read. */
    double node_size, size[2], center[3], rotation[3];
    graph_probe probe;
    double diameter; /* In nodes. */
    double height, offset, climb, erosion;
    uint32_t mask;
    bool is_2d, drops_to_ground, ignores_triggers, has_four_neighbours, is_distorted;
} grid_graph;

/* Finds the first, and names every other graph in the notes. With `wanted` false, it names them all. */
ng_status ng_unity_find_graph(unity_level *level, bool wanted, grid_graph *found);

#endif
