#include "model/scene/nodes.h"

#include <navgrid/ground.h>

#include <math.h>
#include <stdlib.h>

/* A path names only its cells. Floors lie a body apart, so the next one is the nearest in height to the last. */
static double next_height(const ng_grid *grid, ng_cell cell, double last) {
    ng_floor floors[NG_MAX_FLOORS];
    size_t count;
    double nearest = INFINITY;
    if (ng_grid_read_floors(grid, (ng_rect){cell.i, cell.k, 1, 1}, floors, NG_MAX_FLOORS, &count, NULL) != NG_OK)
        return last;
    for (size_t n = 0; n < count; n++) {
        if (fabs(floors[n].height - last) < fabs(nearest - last)) nearest = floors[n].height;
    }
    return count > 0 ? nearest : last;
}

static void place_nodes(path_nodes *self, const ng_cell *cells, const ng_grid *grid, double height) {
    ng_world_info world;
    ng_world_get_info(ng_grid_world(grid), &world, sizeof world);
    for (size_t n = 0; n < self->count; n++) {
        self->centres[n] = ng_world_cell_center(ng_grid_world(grid), cells[n]);
        if (!world.ground) continue;
        height = next_height(grid, cells[n], height);
        self->centres[n].y = height;
    }
}

path_nodes nodes_of_path(const ng_path *path, const ng_grid *grid) {
    path_nodes made = {NULL, 0};
    size_t count = ng_path_copy_cells(path, NULL, 0);
    if (count == 0 || ng_path_point_count(path) == 0) return made;
    ng_cell *cells = malloc(count * sizeof *cells);
    made.centres = malloc(count * sizeof *made.centres);
    if (cells && made.centres) {
        made.count = ng_path_copy_cells(path, cells, count);
        place_nodes(&made, cells, grid, ng_path_points(path)[0].y);
    }
    free(cells);
    return made;
}

void nodes_free(path_nodes *self) {
    free(self->centres);
    *self = (path_nodes){NULL, 0};
}
