/* The world that an AstarPath's grid graph describes. */
#ifndef NG_IMPORT_UNITY_LEVEL_GRAPH_WORLD_H
#define NG_IMPORT_UNITY_LEVEL_GRAPH_WORLD_H

#include "scene/import/unity/level/graphs.h"

/* Its size, place, cells and node radius. */
ng_status ng_unity_take_graph_world(unity_level *level, const grid_graph *graph);
/* What needs the world and the obstacles: its eroded rim, and a body if a sphere would miss what its capsule meets. */
ng_status ng_unity_finish_graph(unity_level *level, const grid_graph *graph);

#endif
