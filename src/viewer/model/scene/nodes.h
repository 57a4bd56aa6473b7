/* Where the cells of a path are, in 3D, and where it leaps. */
#ifndef NG_VIEWER_MODEL_SCENE_NODES_H
#define NG_VIEWER_MODEL_SCENE_NODES_H

#include <navgrid/link.h>

typedef struct path_nodes {
    ng_vec3 *centres; /* Of the floors stepped on. */
    size_t count;
    ng_path_link *leaps; /* In the path's order. */
    size_t leap_count;
} path_nodes;

/* `grid` must be as it was when the path was found. Without memory there are none. */
path_nodes nodes_of_path(const ng_path *path, const ng_grid *grid);
void nodes_free(path_nodes *self);

#endif
