/* Moves that a walker does not make of its own accord. */
#include "core/queries/clearance.h"
#include "core/queries/contact/slide.h"
#include "core/queries/ground/heights.h"
#include "core/walk/chase.h"
#include "core/walk/events.h"
#include "core/walk/riding.h"

static bool leads_straight(const ng_walker *walker, ng_vec3 from, ng_vec3 to) {
    return grid_line_is_clear(walker->grid, from, to, NG_DIAGONALS_STRICT);
}

/* A taut route has no room to spare, so a push often hides its next corner. It then goes back to the leg that it left.
 */
static bool rejoin_route(ng_walker *walker, ng_vec3 position) {
    walked_route *own = &walker->route;
    if (walker->needs_route || own->plan.points.count == 0 || route_is_leading_out(own)) return false;
    ng_vec3 left_at = own->plan.points.items[own->next - 1];
    if (!route_is_over(own) && !route_leap_to(&own->plan, own->next)) {
        ng_vec3 corner = next_point(own);
        if (leads_straight(walker, position, corner)) {
            route_begin_at(own, position);
            return true;
        }
        double share = 8 * distance_from_above(position, left_at) / distance_from_above(left_at, corner);
        ng_vec3 further = share < 1 ? ng_exactly_on_ground(walker->grid, vec3_mix(left_at, corner, share)) : left_at;
        if (leads_straight(walker, position, further)) left_at = further;
    }
    if (!leads_straight(walker, position, left_at)) return false;
    own->plan.points.items[own->next - 1] = left_at;
    return ng_route_prepend(own, &walker->allocator, position);
}

/* One that has arrived goes back, unless it is still near enough. */
static void displace(ng_walker *walker, ng_vec3 position, bool may_keep_route) {
    walker->position = position;
    if (walker->roster) walker->roster->is_disturbed = true;
    walker_tell_crowd(walker);
    bool is_still_there =
        walker->errand == ERRAND_DONE && walker->options.within > 0 && ng_walker_is_within_range(walker);
    if (walker->errand == ERRAND_DONE && !is_still_there) {
        walker->errand = ERRAND_UNDER_WAY;
        walker->told_state = NG_WALKER_IDLE;
    }
    if (walker->errand != ERRAND_UNDER_WAY || !may_keep_route || !rejoin_route(walker, position))
        walker_forget_route(walker);
    walker->state = walker_state_of(walker);
}

ng_status ng_walker_set_position(ng_walker *walker, ng_vec3 position, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_TRY(ng_check_point(position, NG_MAX_LENGTH, "position", error));
    NG_TRY(ng_grid_check_alive(walker->grid, error));
    walker->moves_ridden = walker->grid->world->ground_moves.count;
    ng_vec3 point = grid_point_of(walker->grid, position);
    /* A position that was read and is given back has been through some rounding. */
    ng_vec3 shown = walker_shown_position(walker);
    if (walker_is_crossing(walker) && vec3_distance(shown, point) < 1e-9) return NG_OK;
    ng_put_on_ground(walker->grid, &point);
    double distance = distance_from_above(walker->position, point);
    bool is_same = distance < 1e-9 && fabs(point.y - walker->position.y) < HEIGHT_SLACK;
    if (walker_is_crossing(walker)) ng_leave_link(walker);
    if (is_same && walker->errand != ERRAND_DONE && !walker->needs_route && walker->route.plan.points.count > 0) {
        route_begin_at(&walker->route, point);
        walker->position = point;
        walker_tell_crowd(walker);
        return NG_OK;
    }
    displace(walker, point, distance <= SLIGHT_MOVE && !route_is_over(&walker->route));
    return NG_OK;
}

ng_status ng_walker_push(ng_walker *walker, ng_vec3 offset, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_TRY(ng_check_point(offset, NG_MAX_LENGTH, "offset", error));
    NG_TRY(ng_grid_check_ready(walker->grid, error));
    ng_walker_follow_ground(walker);
    ng_cell cell;
    vec2 move = vec2_along((vec2){0, 0}, from_above(offset), walker_cells_per_unit(walker));
    if (walker_is_crossing(walker) || vec2_equal(move, (vec2){0, 0}) ||
        !ng_lattice_cell_at(grid_lattice(walker->grid), from_above(walker->position), &cell))
        return NG_OK;
    /* One that is on its way out from under something has no walls to slide along. */
    if (walker->route.plan.points.count > 0 && route_is_leading_out(&walker->route)) return NG_OK;
    displace(walker, ng_slide(walker->grid, walker->position, move), true);
    return NG_OK;
}
