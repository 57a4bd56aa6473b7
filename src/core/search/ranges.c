#include "core/search/ranges.h"

#include "core/queries/clearance.h"
#include "core/queries/ground/heights.h"
#include "core/search/parts/costs.h"

#include "core/queries/sparse/locate.h"
#include "core/search/mesh_ranges.h"

#include <navgrid/questions.h>

listed_flood *ng_search_flood(ng_search *search, int number, const ng_grid *grid, uint32_t diagonals) {
    if (!search->floods) {
        search->floods = ng_allocate_zeroed(&search->run.allocator, QUESTION_FLOODS, sizeof *search->floods);
        if (!search->floods) return NULL;
        for (int n = 0; n < QUESTION_FLOODS; n++) search->floods[n].flood.allocator = &search->run.allocator;
    }
    listed_flood *own = &search->floods[number];
    own->flood.map = &grid->map;
    own->flood.diagonals = diagonals;
    own->reached.count = 0;
    return own;
}

listed_flood *ng_flood_range(ng_search *search, const ng_grid *grid, table_cell start, double cost,
                             uint32_t diagonals) {
    listed_flood *own = ng_search_flood(search, FROM_START, grid, diagonals);
    if (!own) return NULL;
    own->flood.limit = flood_limit_for(cost);
    own->flood.reached = &own->reached;
    return ng_flood_run(&own->flood, &(cell_list){&start, 1, 1}) ? own : NULL;
}

static ng_status check_range(const ng_search *search, const ng_grid *grid, ng_range range, ng_error *error) {
    NG_REQUIRE(search, error);
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_TRY(ng_check_point(range.from, INFINITY, "from", error));
    NG_TRY(ng_check_range(range.cost, 0, INFINITY, "cost", error));
    NG_TRY(ng_check_diagonals(range.diagonals, grid, error));
    return ng_check_flags(range.reserved, 0, "reserved", error);
}

/* Writes NULL for a point that is blocked or outside. */
static ng_status flood_asked_range(ng_search *search, const ng_grid *grid, ng_range range, const listed_flood **done,
                                   ng_error *error) {
    query_end start = ng_locate_end(grid, grid_point_of(grid, range.from), 0);
    *done = NULL;
    if (start.state != END_READY) return NG_OK;
    *done = ng_flood_range(search, grid, start.cell, range.cost / grid_lattice(grid)->cell_size, range.diagonals);
    return *done ? NG_OK : NG_OUT_OF_MEMORY(error);
}

ng_status ng_find_reachable(ng_search *search, const ng_grid *grid, ng_range range, ng_reached *cells, size_t capacity,
                            size_t *count, ng_error *error) {
    NG_REQUIRE(count, error);
    if (capacity > 0) NG_REQUIRE(cells, error);
    NG_TRY(check_range(search, grid, range, error));
    NG_TRY(ng_grid_check_cells(grid, "listing the cells within a range", error));
    const listed_flood *done;
    NG_TRY(flood_asked_range(search, grid, range, &done, error));
    const lattice *layout = grid_lattice(grid);
    *count = done ? done->reached.count : 0;
    for (size_t n = 0; done && n < NG_MIN(*count, capacity); n++) {
        table_cell cell = done->reached.items[n];
        cells[n] = (ng_reached){lattice_cell_of(grid->map.stack, cell),
                                lattice_point_in_world(layout, grid_center_of(grid, cell)),
                                (double)flooded_cost(done, cell) / STRAIGHT_COST * layout->cell_size};
    }
    return NG_OK;
}

/* From 0 up to 1: the next number of SplitMix64. */
static double next_share(uint64_t *state) {
    *state += 0x9e3779b97f4a7c15;
    return (double)(ng_mix_bits(*state) >> 11) / (double)((uint64_t)1 << 53);
}

/* A point beside the centre will do if it belongs to the cell, and the body can go straight there. */
static ng_vec3 random_point_in(const ng_grid *grid, table_cell cell, uint64_t *state) {
    const double span = 0.99;
    ng_vec3 center = grid_center_of(grid, cell);
    ng_vec3 point = center;
    point.x += (next_share(state) - 0.5) * span;
    point.z += (next_share(state) - 0.5) * span;
    query_end end = ng_locate_end(grid, point, 0);
    bool will_do = end.state == END_READY && cell_equal(end.cell, cell) &&
                   grid_line_is_clear(grid, center, end.point, NG_DIAGONALS_STRICT);
    return will_do ? end.point : center;
}

static bool has_less_area(const void *a, const void *b) {
    return ((const reached_polygon *)a)->area_so_far < ((const reached_polygon *)b)->area_so_far;
}

/* Points are drawn from the polygons' bounds until one is within the range. If none is, the start will do. */
static ng_vec3 random_point_on_mesh(const mesh_flood *range, ng_vec3 start, uint64_t *state) {
    enum { MOST_TRIES = 1000 };
    for (int n = 0; n < MOST_TRIES && range->reached.count > 0; n++) {
        reached_polygon drawn = {.area_so_far =
                                     next_share(state) * range->reached.items[range->reached.count - 1].area_so_far};
        drawn = range->reached.items[NG_FIRST_NOT_BEFORE(range->reached, &drawn, has_less_area)];
        vec2 point = drawn.low;
        point.x += next_share(state) * (drawn.high.x - drawn.low.x);
        point.z += next_share(state) * (drawn.high.z - drawn.low.z);
        if (polygon_holds(drawn.polygon, point) && ng_mesh_flood_cost(range, drawn.polygon, point) <= range->limit)
            return ng_entry_into(range->search.problem.grid, drawn.polygon, point);
    }
    return start;
}

static ng_status find_point_on_mesh(ng_search *search, const ng_grid *grid, ng_range range, uint64_t seed,
                                    ng_vec3 *point, int32_t *found, ng_error *error) {
    query_end start = ng_locate_end(grid, grid_point_of(grid, range.from), 0);
    *found = start.state == END_READY;
    if (!*found) return NG_OK;
    const mesh_flood *done = ng_flood_mesh_range(search, grid, start, range.cost / grid_lattice(grid)->cell_size);
    if (!done) return NG_OUT_OF_MEMORY(error);
    *point = lattice_point_in_world(grid_lattice(grid), random_point_on_mesh(done, start.point, &seed));
    return NG_OK;
}

ng_status ng_find_random_point(ng_search *search, const ng_grid *grid, ng_range range, uint64_t seed, ng_vec3 *point,
                               int32_t *found, ng_error *error) {
    NG_REQUIRE(point, error);
    NG_REQUIRE(found, error);
    NG_TRY(check_range(search, grid, range, error));
    if (grid->sparse) return find_point_on_mesh(search, grid, range, seed, point, found, error);

    const listed_flood *done;
    NG_TRY(flood_asked_range(search, grid, range, &done, error));
    *found = done != NULL;
    if (!done) return NG_OK;
    table_cell cell = done->reached.items[(size_t)(next_share(&seed) * (double)done->reached.count)];
    *point = lattice_point_in_world(grid_lattice(grid), random_point_in(grid, cell, &seed));
    return NG_OK;
}
