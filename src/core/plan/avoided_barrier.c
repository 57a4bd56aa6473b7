/*
 * A way that avoids nothing is followed back from the goal, to the last place that the query's own search has reached.
 * The first area on that way might have a way round it.
 */
#include "core/plan/avoided_barrier.h"

#include "core/plan/mesh.h"
#include "core/queries/ends.h"
#include "core/search/options.h"

typedef NG_ARRAY(uintptr_t) address_list;

static bool is_lower(const void *first, const void *second) {
    return *(const uintptr_t *)first < *(const uintptr_t *)second;
}

static bool is_in_any(const mesh_problem *problem, const address_list *polygons, ng_vec3 point) {
    line_end end;
    ng_locate_mesh_end(problem, ng_locate_end(problem->grid, grid_point_of(problem->grid, point), 0), &end);
    uintptr_t own = (uintptr_t)end.place.polygon;
    size_t at = NG_FIRST_NOT_BEFORE(*polygons, &own, is_lower);
    return at < polygons->count && polygons->items[at] == own;
}

/* After a search that has run dry. False when there is no memory. */
static bool place_on_way(const mesh_search *search, const ng_path *way, ng_vec3 goal, ng_barrier *found) {
    address_list reached = {0};
    if (!NG_RESERVE(search->allocator, reached, search->nodes.count)) return false;
    for (; reached.count < search->nodes.count; reached.count++)
        reached.items[reached.count] = (uintptr_t)search->nodes.items[reached.count].polygon;
    NG_SORT(reached, is_lower);
    const ng_vec3 *points = ng_path_points(way);
    size_t count = ng_path_point_count(way);
    size_t last = count - 1;
    while (last > 0 && !is_in_any(&search->problem, &reached, points[last])) last--;
    ng_release(search->allocator, reached.items);
    const ng_grid *grid = search->problem.grid;
    found->kind = NG_BARRIER_AVOIDED;
    found->before = points[last];
    found->beyond = last + 1 < count ? points[last + 1] : goal;
    found->obstacle = ng_avoided_area_at(grid, search->problem.filter.avoid, grid_point_of(grid, found->beyond));
    return true;
}

ng_status ng_find_avoided_barrier(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_vec3 goal,
                                  const ng_options *options, ng_path *way, ng_barrier *found, ng_error *error) {
    ng_options asked;
    ng_options_init(&asked, sizeof asked);
    asked.snap = options->snap;
    asked.within = options->within;
    asked.avoid = options->avoid;
    NG_TRY(ng_find_path(search, grid, start, goal, &asked, way, error));
    if (ng_path_outcome(way) != NG_NO_PATH) return NG_OK;
    /* With no diagonal steps it has a point in every cell that it touches. */
    asked.avoid = 0;
    asked.diagonals = NG_DIAGONALS_NONE;
    NG_TRY(ng_find_path(search, grid, start, goal, &asked, way, error));
    if (ng_path_outcome(way) != NG_FOUND) return NG_OK;
    /* A goal with a range is searched from, and this needs what the start reaches. */
    if (asked.within > 0) goal = ng_path_points(way)[ng_path_point_count(way) - 1];
    asked.avoid = options->avoid;
    asked.diagonals = NG_DIAGONALS_STRICT;
    asked.within = 0;
    uint32_t progress;
    NG_TRY(ng_search_begin(search, grid, start, goal, &asked, error));
    NG_TRY(ng_search_step(search, NG_UNLIMITED, &progress, error));
    return place_on_way(&search->mesh_planner->search, way, goal, found) ? NG_OK : NG_OUT_OF_MEMORY(error);
}
