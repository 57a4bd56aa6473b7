#include "clearance/nearest.h"

#include "clearance/line_shapes.h"
#include "clearance/shadows.h"

typedef struct scanner {
    nearest_scan wanted;
    shadows hidden;
    double limit; /* How far to look. Without a list, it shrinks to the best so far. */
    bool has_best;
    ng_cell best;
    cell_list *list;
    const ng_allocator *allocator;
    bool out_of_memory;
} scanner;

static void begin_scanner(scanner *made, nearest_scan wanted, double *distance) {
    *distance -= bring_within_range(&wanted.point);
    made->wanted = wanted;
    made->hidden.eye = wanted.point;
    made->hidden.added = 0;
    made->has_best = false;
    made->list = NULL;
    made->out_of_memory = false;
}

static void take(scanner *self, ng_cell cell, double distance) {
    if (self->list) {
        if (!NG_APPEND(self->allocator, *self->list, cell)) self->out_of_memory = true;
    } else if (!self->has_best || distance < self->limit - tie_slack(distance)) {
        self->has_best = true;
        self->best = cell;
        self->limit = distance;
    }
}

/* How many cells of a row, from this one on, are ruled out; 0 if this one will do. `end` is the last that matters. */
static int32_t count_refused(scanner *self, ng_cell cell, int32_t way, int32_t end) {
    const nearest_scan *wanted = &self->wanted;
    const ng_grid *grid = wanted->grid;
    if (wanted->region && regions_label(&grid->regions, cell, wanted->diagonals) != wanted->region) {
        const uint64_t *row = bitmap_row(&grid->map.walkable, cell.k);
        return way > 0 ? ng_bits_next(row, cell.i, end, false) - cell.i
                       : cell.i - ng_bits_previous(row, cell.i, end, false);
    }
    if (wanted->needs_sight) {
        double hidden_for = ng_shadows_extent(&self->hidden, center_of(cell), way);
        if (hidden_for >= 0) return 1 + floor_cell(hidden_for);
        footprint met;
        if (ng_line_meets_solid(grid, wanted->point, center_of(cell), &met)) {
            ng_shadows_add(&self->hidden, &met);
            return 1;
        }
    }
    return wanted->accepts && !wanted->accepts(wanted, cell);
}

static void scan_row(scanner *self, ng_cell from, int32_t way) {
    const cell_map *map = &self->wanted.grid->map;
    const uint64_t *row = bitmap_row(&map->walkable, from.k);
    vec2 point = self->wanted.point;
    int32_t first = floor_cell(point.x - self->limit - 1);
    int32_t last = floor_cell(point.x + self->limit + 1);
    first = NG_MAX(first, 0);
    last = NG_MIN(last, map->width - 1);
    for (int32_t i = from.i;;) {
        i = way > 0 ? ng_bits_next(row, i, last, true) : ng_bits_previous(row, i, first, true);
        if (i < first || i > last) return;
        ng_cell cell = {i, from.k};
        double distance = vec2_distance(point, center_of(cell));
        if (distance > self->limit + tie_slack(distance)) return;
        int32_t refused = count_refused(self, cell, way, way > 0 ? last : first);
        if (!refused) take(self, cell, distance);
        if (!refused && !self->list) return;
        i += way * NG_MAX(refused, 1);
    }
}

static void scan_within(scanner *self, double limit) {
    const cell_map *map = &self->wanted.grid->map;
    /* The first centre at or past the point, so that both ways lead only further from it. */
    int32_t column = (int32_t)ng_clamp(ceil_cell(self->wanted.point.x - 0.5), 0, map->width);
    int32_t middle = (int32_t)ng_clamp(floor_cell(self->wanted.point.z), 0, map->depth - 1);
    self->limit = limit;
    for (int32_t offset = 0; offset < map->depth && offset <= self->limit + 1; offset++) {
        for (int32_t k = middle - offset; k <= middle + offset; k += NG_MAX(2 * offset, 1)) {
            if (k < 0 || k >= map->depth) continue;
            scan_row(self, (ng_cell){column - 1, k}, -1);
            scan_row(self, (ng_cell){column, k}, 1);
        }
    }
}

static double distance_to_furthest_corner(const cell_map *map, vec2 point) {
    return vec2_distance(point,
                         (vec2){2 * point.x < map->width ? map->width : 0, 2 * point.z < map->depth ? map->depth : 0});
}

/* Looks in ever wider circles, so that far cells are not tested while there is a near one. */
bool ng_nearest_cell(nearest_scan scan, double distance, ng_cell *cell) {
    scanner self;
    begin_scanner(&self, scan, &distance);
    double furthest = distance_to_furthest_corner(&scan.grid->map, self.wanted.point);
    distance = NG_MIN(distance, furthest);
    for (int32_t radius = 4; !self.has_best; radius *= 4) {
        bool is_last = 2 * radius >= distance;
        scan_within(&self, is_last ? distance : radius);
        if (is_last) break;
    }
    if (self.has_best) *cell = self.best;
    return self.has_best;
}

bool ng_cells_about_as_near(nearest_scan scan, double distance, ng_cell nearest, double spread, cell_list *found,
                            const ng_allocator *allocator) {
    scanner self;
    begin_scanner(&self, scan, &distance);
    self.list = found;
    self.allocator = allocator;
    found->count = 0;
    double least = vec2_distance(self.wanted.point, center_of(nearest));
    scan_within(&self, NG_MAX(least, NG_MIN(distance, least + spread)));
    return !self.out_of_memory;
}
