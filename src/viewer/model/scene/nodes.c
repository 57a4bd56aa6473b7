#include "viewer/model/scene/nodes.h"

#include <navgrid/ground.h>

#include <math.h>
#include <stdbool.h>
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

static bool lies_in(const ng_world *world, ng_vec3 point, ng_cell cell) {
    ng_cell under;
    return ng_world_cell_at(world, point, &under) && under.i == cell.i && under.k == cell.k;
}

/* `ends` are the two points of a leap, and `cells` two that follow each other on the path. */
static bool is_leap_between(const ng_world *world, const ng_vec3 *ends, const ng_cell *cells) {
    return lies_in(world, ends[0], cells[0]) && lies_in(world, ends[1], cells[1]);
}

static void place_nodes(path_nodes *self, const ng_cell *cells, const ng_grid *grid, const ng_vec3 *points) {
    const ng_world *world = ng_grid_world(grid);
    ng_world_info info;
    ng_world_get_info(world, &info, sizeof info);
    double height = points[0].y;
    size_t leaps_taken = 0;
    for (size_t n = 0; n < self->count; n++) {
        self->centres[n] = ng_world_cell_center(world, cells[n]);
        if (!info.ground) continue;
        const ng_vec3 *leap = leaps_taken < self->leap_count ? &points[self->leaps[leaps_taken].point] : NULL;
        if (n > 0 && leap && is_leap_between(world, leap, &cells[n - 1])) {
            height = leap[1].y;
            leaps_taken++;
        }
        height = next_height(grid, cells[n], height);
        self->centres[n].y = height;
    }
}

path_nodes nodes_of_path(const ng_path *path, const ng_grid *grid) {
    path_nodes made = {.count = 0};
    size_t count = ng_path_copy_cells(path, NULL, 0);
    size_t leap_count = ng_path_copy_links(path, NULL, 0);
    if (count == 0 || ng_path_point_count(path) == 0) return made;
    ng_cell *cells = malloc(count * sizeof *cells);
    made.centres = malloc(count * sizeof *made.centres);
    made.leaps = malloc((leap_count + 1) * sizeof *made.leaps);
    if (cells && made.centres && made.leaps) {
        made.count = ng_path_copy_cells(path, cells, count);
        made.leap_count = ng_path_copy_links(path, made.leaps, leap_count);
        place_nodes(&made, cells, grid, ng_path_points(path));
    }
    free(cells);
    return made;
}

void nodes_free(path_nodes *self) {
    free(self->centres);
    free(self->leaps);
    *self = (path_nodes){.count = 0};
}
