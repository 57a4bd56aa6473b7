#include "clearance/nearest.h"

/* Centres that are equally far stay so, whatever rounding the point has been through. */
static double tie_slack(double distance) {
    return 1e-7 / (1 + distance / 16);
}

static void offer(nearest_scan *self, ng_cell cell, double distance) {
    if (distance < self->limit - tie_slack(distance)) self->found->count = 0;
    if (self->found->count == 0) self->limit = distance;
    if (self->found->count < MAX_TIES) self->found->cells[self->found->count++] = cell;
}

static void scan_row(nearest_scan *self, ng_cell from, int32_t way) {
    const cell_map *map = &self->grid->map;
    const uint64_t *row = bitmap_row(&map->walkable, from.k);
    int32_t first = floor_cell(self->point.x - self->limit - 1), last = floor_cell(self->point.x + self->limit + 1);
    first = NG_MAX(first, 0);
    last = NG_MIN(last, map->width - 1);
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

static void scan_within(nearest_scan *self, double limit) {
    const cell_map *map = &self->grid->map;
    /* The first centre at or past the point, so that both ways lead only further from it. */
    int32_t column = (int32_t)ng_clamp(ceil_cell(self->point.x - 0.5), 0, map->width);
    int32_t middle = (int32_t)ng_clamp(floor_cell(self->point.z), 0, map->depth - 1);
    self->limit = limit;
    for (int32_t offset = 0; offset < map->depth && offset <= self->limit + 1; offset++) {
        for (int32_t k = middle - offset; k <= middle + offset; k += NG_MAX(2 * offset, 1)) {
            if (k < 0 || k >= map->depth) continue;
            scan_row(self, (ng_cell){column - 1, k}, -1);
            scan_row(self, (ng_cell){column, k}, 1);
        }
    }
}

/* Looks in ever wider circles, so that far cells are not tested while there is a near one. */
bool ng_nearest_cells(nearest_scan *self, double distance) {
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
        scan_within(self, NG_MIN(radius, distance));
        if (self->found->count > 0 || radius >= distance) break;
    }
    return self->found->count > 0;
}

bool ng_nearest_cell(nearest_scan query, double distance, ng_cell *cell) {
    nearest_cells found;
    query.found = &found;
    if (!ng_nearest_cells(&query, distance)) return false;
    *cell = found.cells[0];
    return true;
}
