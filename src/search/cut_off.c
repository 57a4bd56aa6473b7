/* "Would this obstacle block the way?", without touching the world. */
#include "clearance/clearance.h"
#include "search/options.h"
#include "search/query.h"

/* Where the ends are, as the world is or with the obstacle. */
static void place_ends(placed_cell *placed, const ng_grid *grid, ng_points ends, const ng_obstacle *supposed,
                       uint32_t diagonals) {
    for (size_t n = 0; n < ends.count; n++) {
        query_end end = ng_locate_end_beside(grid, grid_point_of(grid, ends.items[n]), supposed);
        placed[n] =
            (placed_cell){end.cell, end.state == END_READY ? regions_label(&grid->regions, end.cell, diagonals) : 0, 0};
    }
}

static bool reaches_any(placed_cell start, const placed_cell *goals, size_t count) {
    for (size_t n = 0; start.region && n < count; n++) {
        if (goals[n].region == start.region && goals[n].piece == start.piece) return true;
    }
    return false;
}

ng_status ng_would_cut_off(ng_search *search, const ng_grid *grid, const ng_obstacle *obstacle, ng_points starts,
                           ng_points goals, uint32_t diagonals, uint8_t *cut, size_t *cut_count, ng_error *error) {
    NG_REQUIRE(search, error);
    NG_REQUIRE(cut_count, error);
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_TRY(ng_check_points(starts, "starts", error));
    NG_TRY(ng_check_points(goals, "goals", error));
    NG_TRY(ng_check_diagonals(diagonals, grid, error));
    ng_obstacle ours;
    NG_TRY(ng_obstacle_import(&ours, obstacle, error));
    if (world_is_ground(grid->world, &ours))
        return NG_FAIL(error, NG_ERROR_ARGUMENT,
                       "obstacle is on layer %u, which is ground; only other obstacles can be tried out", ours.layer);
    split_scratch *split = &search->split;
    size_t count = starts.count + goals.count;
    if (!NG_RESERVE(&search->run.allocator, split->asked, 2 * count + 1)) return NG_OUT_OF_MEMORY(error);
    /* Starts and then goals, twice over. Only the first half is asked about. */
    placed_cell *after = split->asked.items;
    placed_cell *now = after + count;
    split->asked.count = count;
    place_ends(after, grid, starts, &ours, diagonals);
    place_ends(after + starts.count, grid, goals, &ours, diagonals);
    place_ends(now, grid, starts, NULL, diagonals);
    place_ends(now + starts.count, grid, goals, NULL, diagonals);
    if (!ng_split_regions(split, &search->runs, &search->run.allocator, grid, &ours, diagonals))
        return NG_OUT_OF_MEMORY(error);
    *cut_count = 0;
    for (size_t n = 0; n < starts.count; n++) {
        bool is_cut = reaches_any(now[n], now + starts.count, goals.count) &&
                      !reaches_any(after[n], after + starts.count, goals.count);
        *cut_count += is_cut;
        if (cut) cut[n] = is_cut;
    }
    return NG_OK;
}
