#include "core/walk/planner.h"

#include "core/plan/route.h"
#include "core/queries/ground/heights.h"
#include "core/search/query.h"
#include "core/walk/events.h"
#include "core/walk/way_out.h"

static bool can_go_straight(const ng_walker *walker, ng_vec3 from, ng_vec3 to) {
    return grid_line_is_clear(walker->grid, from, to, NG_DIAGONALS_STRICT);
}

static burial burial_of(ng_walker *walker) {
    const ng_world *world = walker->grid->world;
    burial made = {.grid = walker->grid, .point = walker->position};
    ng_cell tile;
    made.is_in_tile =
        ng_lattice_cell_at(&world->lattice, from_above(walker->position), &tile) && world_tile_is_blocked(world, tile);
    if (!made.is_in_tile) return made;
    if (walker->buried_by <= walker->last_free) walker->buried_by = world->revision;
    uint32_t own = world_tile_birth(world, tile);
    made.first_birth = NG_MIN(own, (uint32_t)walker->last_free);
    made.last_birth = NG_MAX(own, (uint32_t)walker->buried_by - 1);
    return made;
}

bool ng_way_out_still_serves(ng_walker *walker) {
    const walked_route *own = &walker->route;
    const ng_vec3 *points = own->plan.points.items;
    burial buried = burial_of(walker);
    buried.may_brush = true;
    for (size_t n = own->next; n <= own->way_out_end; n++) {
        if (!ng_line_leads_out(&buried, points[n - 1], points[n])) return false;
    }
    ng_vec3 end = points[own->way_out_end];
    return can_go_straight(walker, end, end) && !can_go_straight(walker, walker->position, walker->position);
}

/*
 * Adds the legs that bring the walker to where a search can start. It is then ready unless it is outside the world, or
 * shut in. False when there is no memory.
 */
static bool add_departure(ng_walker *walker, ng_search *search, bool *is_ready) {
    const ng_grid *grid = walker->grid;
    walked_route *made = &walker->candidate;
    query_end end = ng_locate_end(grid, walker->position, 0);
    bool has_errand = walker->errand == ERRAND_UNDER_WAY;
    if (end.state == END_OUTSIDE) {
        end = ng_locate_end(grid, walker->position,
                            has_errand ? walker->options.snap / grid_lattice(grid)->cell_size : 0);
        made->plan.outcome = NG_START_OUTSIDE;
        burial outside = burial_of(walker);
        *is_ready = end.snapped && ng_line_leads_out(&outside, walker->position, end.point);
        made->way_out_end = *is_ready;
        return !*is_ready || polyline_add(&made->plan.points, &walker->allocator, end.point);
    }
    *is_ready = true;
    if (!has_errand && walker_can_see(walker, walker->position)) return true;
    if (end.state == END_READY &&
        grid_line_is_clear(grid, walker->position, grid_center_of(grid, end.cell), NG_DIAGONALS_STRICT))
        return true;
    if (rules_of(grid)->find_footing(grid, walker->position, NULL, &end.cell))
        return polyline_add(&made->plan.points, &walker->allocator, grid_center_of(grid, end.cell));
    if (!ng_find_way_out(burial_of(walker), search, &made->plan.points, &walker->allocator)) return false;

    made->way_out_end = made->plan.points.count - 1;
    *is_ready = made->plan.points.count > 1;
    made->is_shut_in = !*is_ready;
    if (made->is_shut_in) made->plan.outcome = NG_START_BLOCKED;
    return true;
}

/* An edit can rule out the options that it was given, as mud does classic rules. It then does the nearest thing. */
static ng_options usable_options(const ng_walker *walker) {
    ng_options options = walker->options;
    if (ng_options_check(&options, walker->grid, NULL) == NG_OK) return options;
    options.flags &= ~(uint32_t)NG_OPTION_CLASSIC;
    options.algorithm = NG_ALGORITHM_AUTO;
    return options;
}

bool ng_add_journey(ng_walker *walker, answer *found, ng_vec3 goal) {
    walked_route *made = &walker->candidate;
    made->plan.outcome = found->route.outcome;
    made->plan.diagonals = found->route.diagonals;
    if (!outcome_has_path(made->plan.outcome)) return true;
    if (!ng_reserve_events(walker, &found->route) || !ng_route_join(&made->plan, &walker->allocator, found))
        return false;
    made->ends_short =
        made->plan.outcome == NG_FOUND && !walker->field && walker->options.within == 0 &&
        !vec2_equal(from_above(route_end(&made->plan)), lattice_to_cells(grid_lattice(walker->grid), goal));
    return true;
}

static ng_status find_journey(ng_walker *walker, ng_search *search, ng_error *error) {
    const lattice *layout = grid_lattice(walker->grid);
    walked_route *made = &walker->candidate;
    ng_options options = usable_options(walker);
    ng_vec3 from = lattice_point_in_world(layout, route_end(&made->plan));
    /* The classic lookup finds the right cell only for a point near its centre. */
    ng_cell own;
    if ((options.flags & NG_OPTION_CLASSIC) && ng_lattice_cell_at(layout, from_above(route_end(&made->plan)), &own))
        from = lattice_to_world(layout, center_of(own));
    if (options.algorithm == NG_ALGORITHM_DSTAR) search = walker->own_search;
    answer *found;
    if (walker->field) {
        NG_TRY(ng_plan_along_field(search, walker->field, from, &options, &found, error));
    } else {
        NG_TRY(ng_search_begin(search, walker->grid, from, walker->goal, &options, error));
        NG_TRY(ng_plan_finish(search, &found, error));
    }
    return ng_add_journey(walker, found, walker->goal) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

ng_status ng_begin_candidate(ng_walker *walker, ng_search *search, bool *needs_journey, ng_error *error) {
    walked_route *made = &walker->candidate;
    *made = (walked_route){.plan = made->plan, .next = 1};
    route_clear(&made->plan);
    made->plan.diagonals = NG_DIAGONALS_STRICT;
    made->plan.outcome = NG_NO_PATH;
    bool is_ready;
    /* The ground may have moved or gone. */
    ng_put_on_ground(walker->grid, &walker->position);
    if (!polyline_add(&made->plan.points, &walker->allocator, walker->position) ||
        !add_departure(walker, search, &is_ready) || !ng_reserve_events(walker, &made->plan))
        return NG_OUT_OF_MEMORY(error);
    *needs_journey = is_ready && walker->errand == ERRAND_UNDER_WAY;
    return NG_OK;
}

void ng_end_candidate(ng_walker *walker) {
    walked_route *made = &walker->candidate;
    if (walker->errand != ERRAND_UNDER_WAY) made->plan.outcome = walker->errand == ERRAND_DONE ? NG_FOUND : NG_NO_PATH;
    ng_route_measure(made);
}

ng_status ng_walker_plan(ng_walker *walker, ng_search *search, ng_error *error) {
    bool needs_journey;
    NG_TRY(ng_begin_candidate(walker, search, &needs_journey, error));
    if (needs_journey) NG_TRY(find_journey(walker, search, error));
    ng_end_candidate(walker);
    return NG_OK;
}
