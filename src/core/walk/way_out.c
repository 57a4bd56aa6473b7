#include "core/walk/way_out.h"

#include "core/queries/ends.h"
#include "core/search/query.h"

/* Dijkstra's search over blocked cells of the lattice, with each step judged by the true shapes. */
typedef struct digger {
    const burial *buried;
    const cell_map *map;
    nodes *seen;
    heap *open;
    const ng_allocator *allocator;

    bool out_of_memory;
} digger;

/* On ground, at the height that is nearest to the walker's. False where there is none that it could have come to. */
static bool center_at(const digger *self, table_cell cell, ng_vec3 *center) {
    const burial *buried = self->buried;
    *center = at_height(center_of(lattice_cell_of(NULL, cell)), buried->point.y);
    return ng_put_on_buried_ground(
        buried->grid, center,
        gait_rise_within(&buried->grid->probe.gait, 1 + distance_from_above(*center, buried->point)));
}

static ng_vec3 dug_center(const digger *self, table_cell cell) {
    ng_vec3 center;
    center_at(self, cell, &center);
    return center;
}

static bool is_on_walkable(const ng_grid *grid, ng_vec3 point, table_cell *cell) {
    return ng_cell_under(grid, point, cell) && map_is_walkable(&grid->map, *cell);
}

/* A first step comes from the buried point, and has the direction NO_DIRECTION. */
static void offer(digger *self, ng_vec3 from, table_cell cell, uint64_t cost, int direction) {
    if (!bounds_hold(map_lattice_bounds(self->map), cell)) return;
    size_t index = map_index(self->map, cell.i, cell.k);
    uint64_t mark = direction == NO_DIRECTION ? 0 : make_mark(cost, direction);
    if (!mark_improves(mark, nodes_get(self->seen, index))) return;

    ng_vec3 center;
    if (!center_at(self, cell, &center) || !ng_line_leads_out(self->buried, from, center)) return;
    nodes_set(self->seen, index, mark);
    heap_item item = {.key = cost, .tie_key = mark, .order = pack_cell(cell), .payload = pack_cell(cell)};
    if (!ng_heap_push(self->open, self->allocator, item)) self->out_of_memory = true;
}

static bool dig(digger *self, table_cell *way_end) {
    vec2 point = from_above(self->buried->point);
    cell_bounds around = bounds_around(point, point, 1);
    self->open->count = 0;
    for (int32_t k = around.first_k; k <= around.last_k; k++) {
        for (int32_t i = around.first_i; i <= around.last_i; i++) {
            table_cell cell = {i, k};
            offer(self, self->buried->point, cell,
                  1 + (uint64_t)(vec2_distance(point, center_of((ng_cell){i, k})) * STRAIGHT_COST), NO_DIRECTION);
        }
    }
    while (self->open->count > 0 && !self->out_of_memory) {
        heap_item next = ng_heap_pop(self->open);
        table_cell cell = unpack_cell(next.payload);
        if (nodes_get(self->seen, map_index(self->map, cell.i, cell.k)) != next.tie_key) continue;
        *way_end = cell;
        ng_vec3 center = dug_center(self, cell);
        table_cell floor;
        if (is_on_walkable(self->buried->grid, center, &floor)) return true;
        for (int d = 0; d < DIRECTIONS; d++)
            offer(self, center, cell_step(cell, d), next.key + (d < STRAIGHTS ? STRAIGHT_COST : DIAGONAL_COST), d);
    }
    return false;
}

/* Appends the way that was dug, less the turns that a straight line can skip. */
static bool add_dug_way(const digger *self, table_cell way_end, cell_path *dug, polyline *points,
                        const ng_allocator *allocator) {
    const cell_list *turns = &dug->turns;
    cell_path_clear(dug);
    const cell_map without_seams = {.stride = self->map->stride};
    if (!ng_trace_marks(self->seen, &without_seams, way_end, FORWARDS, NG_DIAGONALS_ALWAYS, dug, self->allocator))
        return false;
    for (size_t n = turns->count - 1; n > 0; n--) {
        bool can_skip =
            ng_line_leads_out(self->buried, points->items[points->count - 1], dug_center(self, turns->items[n - 1]));
        if (!can_skip && !polyline_add(points, allocator, dug_center(self, turns->items[n]))) return false;
    }
    return polyline_add(points, allocator, dug_center(self, way_end));
}

bool ng_find_way_out(burial buried, ng_search *search, polyline *points, const ng_allocator *allocator) {
    const ng_grid *grid = buried.grid;
    table_cell way_end;

    if (!ng_nearest_cell((nearest_scan){.grid = grid, .point = buried.point}, INFINITY, &way_end)) return true;
    ng_vec3 nearest = grid_center_of(grid, way_end);

    if (ng_line_leads_out(&buried, buried.point, nearest)) return polyline_add(points, allocator, nearest);

    for (int attempt = 0; attempt < 2; attempt++) {
        buried.may_brush = attempt > 0;
        digger self = {
            &buried, &grid->map, ng_search_lend_nodes(search, &grid->map), &search->spare_heap, &search->run.allocator,

            false};
        if (!self.seen) return false;
        if (dig(&self, &way_end)) return add_dug_way(&self, way_end, &search->spare_path, points, allocator);
        if (self.out_of_memory) return false;
    }
    /* No solid lies between a walkable cell's centre and the rest of the cell, though a body may brush one on the way.
     */
    return !is_on_walkable(grid, buried.point, &way_end) ||
           polyline_add(points, allocator, grid_center_of(grid, way_end));
}
