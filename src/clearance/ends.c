#include "clearance/ends.h"

#include "clearance/clearance.h"

/* An agent may stand in a blocked cell, and then sets out from a centre this many cells away at most. */
#define STANDING_REACH 2.0

typedef struct hunt {
    const ng_grid *grid;
    vec2 point;
    bool (*accepts)(const struct hunt *self, ng_cell cell); /* NULL takes any walkable cell. */
    bool by_runs;                                           /* Refusing a cell refuses its whole run. */
    uint32_t region, diagonals;
    double limit; /* How far to look, which shrinks to the best so far. */
    nearest_cells *found;
} hunt;

/* Centres that are equally far stay so, whatever rounding the point has been through. */
static double tie_slack(double distance) {
    return 1e-7 / (1 + distance / 16);
}

static void offer(hunt *self, ng_cell cell, double distance) {
    if (distance < self->limit - tie_slack(distance)) self->found->count = 0;
    if (self->found->count == 0) self->limit = distance;
    if (self->found->count < MAX_TIES) self->found->cells[self->found->count++] = cell;
}

static void hunt_along_row(hunt *self, ng_cell from, int32_t way) {
    const cell_map *map = &self->grid->map;
    const uint64_t *row = bitmap_row(&map->walkable, from.k);
    int32_t first = floor_cell(self->point.x - self->limit - 1), last = floor_cell(self->point.x + self->limit + 1);
    first = NG_MAX(first, 0), last = NG_MIN(last, map->width - 1);
    for (int32_t i = from.i;; i += way) {
        i = way > 0 ? ng_bits_next(row, i, last, true) : ng_bits_previous(row, i, first, true);
        if (i < first || i > last) return;
        ng_cell cell = {i, from.k};
        double distance = vec2_distance(self->point, center_of(cell));
        if (distance > self->limit + tie_slack(distance)) return;
        if (!self->accepts || self->accepts(self, cell)) {
            offer(self, cell, distance);
            return;
        }
        if (self->by_runs) i = way > 0 ? ng_bits_next(row, i, last, false) : ng_bits_previous(row, i, first, false);
    }
}

static void hunt_within(hunt *self, double limit) {
    const cell_map *map = &self->grid->map;
    /* The first centre at or past the point, so that both ways lead only further from it. */
    int32_t column = (int32_t)ng_clamp(ceil_cell(self->point.x - 0.5), 0, map->width);
    int32_t middle = (int32_t)ng_clamp(floor_cell(self->point.z), 0, map->depth - 1);
    self->limit = limit;
    for (int32_t offset = 0; offset < map->depth && offset <= self->limit + 1; offset++) {
        for (int32_t k = middle - offset; k <= middle + offset; k += NG_MAX(2 * offset, 1)) {
            if (k < 0 || k >= map->depth) continue;
            hunt_along_row(self, (ng_cell){column - 1, k}, -1);
            hunt_along_row(self, (ng_cell){column, k}, 1);
        }
    }
}

/* Looks in ever wider circles, so that far cells are not tested while there is a near one. */
static bool hunt_outwards(hunt *self, double distance) {
    const double far = 5e5;
    double excess = NG_MAX(fabs(self->point.x), fabs(self->point.z)) / far;
    if (excess > 1) {
        /* So far out only the direction matters, and distances from there would all round to the same. */
        vec2 nearer = {self->point.x / excess, self->point.z / excess};
        distance -= vec2_distance(nearer, self->point);
        self->point = nearer;
    }
    self->found->count = 0;
    for (int32_t radius = 4; radius < 8 * far; radius *= 4) {
        hunt_within(self, NG_MIN(radius, distance));
        if (self->found->count > 0 || radius >= distance) break;
    }
    return self->found->count > 0;
}

static bool nearest_accepted(hunt query, double distance, ng_cell *cell) {
    nearest_cells found;
    query.found = &found;
    if (!hunt_outwards(&query, distance)) return false;
    *cell = found.cells[0];
    return true;
}

static bool is_in_sight(const hunt *self, ng_cell cell) {
    return ng_line_crosses_nothing(self->grid, self->point, center_of(cell));
}

static bool is_in_reach_of_body(const hunt *self, ng_cell cell) {
    return ng_line_keeps_clear(self->grid, self->point, center_of(cell), self->grid->probe.body_radius);
}

static bool is_in_region(const hunt *self, ng_cell cell) {
    return regions_label(&self->grid->regions, cell, self->diagonals) == self->region;
}

bool ng_snap_to_walkable(const ng_grid *grid, vec2 point, double distance, bool across, ng_cell *cell) {
    across = across || ng_point_is_buried(grid, point);
    return nearest_accepted((hunt){.grid = grid, .point = point, .accepts = across ? NULL : is_in_sight}, distance,
                            cell);
}

void ng_nearest_in_region(const ng_grid *grid, vec2 point, ng_cell member, uint32_t diagonals, nearest_cells *found) {
    hunt query = {grid,      point, is_in_region, true, regions_label(&grid->regions, member, diagonals),
                  diagonals, 0,     found};
    hunt_outwards(&query, INFINITY);
}

bool ng_find_footing(const ng_grid *grid, vec2 point, ng_cell *cell) {
    if (!grid->probe.is_agent || !ng_line_keeps_clear(grid, point, point, grid->probe.body_radius)) return false;
    return nearest_accepted((hunt){.grid = grid, .point = point, .accepts = is_in_reach_of_body}, STANDING_REACH, cell);
}

query_end ng_locate_end(const ng_grid *grid, vec2 point, double snap) {
    query_end end = {.state = END_OUTSIDE, .point = point};
    if (ng_lattice_cell_at(grid_lattice(grid), point, &end.cell)) {
        bool stands = map_is_walkable(&grid->map, end.cell) || ng_find_footing(grid, point, &end.cell);
        end.state = stands ? END_READY : END_BLOCKED;
    }
    if (end.state != END_READY && snap > 0 && ng_snap_to_walkable(grid, point, snap, false, &end.cell))
        return (query_end){END_READY, end.cell, center_of(end.cell), true};
    return end;
}
