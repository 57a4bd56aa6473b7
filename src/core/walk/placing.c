#include "core/walk/placing.h"

#include "core/queries/clearance.h"
#include "core/queries/contact/slide.h"
#include "core/queries/ground/heights.h"
#include "core/queries/nearest.h"
#include "core/walk/goals.h"
#include "core/walk/walker.h"
#include "core/world/rays.h"

/* Whether a point was on the ground before it moved, or over a crack in it. */
static bool lay_on(const ng_grid *grid, const ground_move *move, ng_vec3 point, double slack) {
    const obstacle_slot *slot = ng_obstacles_find(&grid->world->obstacles, move->id);
    vec2 place = from_above(point);
    if (!slot || !bounds_overlap(move->cells, bounds_around(place, place, 0))) return false;
    ng_obstacle before = slot->obstacle;
    before.position = move->from.position;
    before.rotation = move->from.rotation;
    if (ng_has_top_at(&before, grid_lattice(grid), place, (band){point.y - slack, point.y + slack})) return true;
    band beside = {point.y - slack - grid->probe.limits.step, point.y + slack};
    for (int d = 0; d < STRAIGHTS / 2; d++) {
        vec2 across = vec2_scale((vec2){step_i[d], step_k[d]}, 1.5 * grid->probe.limits.crack);
        if (ng_has_top_at(&before, grid_lattice(grid), vec2_add(place, across), beside) &&
            ng_has_top_at(&before, grid_lattice(grid), vec2_sub(place, across), beside))
            return true;
    }
    return false;
}

static ng_vec3 carried(const ng_grid *grid, const ground_move *move, ng_vec3 point) {
    return grid_point_of(grid, ng_carry_point(move, lattice_point_in_world(grid_lattice(grid), point)));
}

/* A wall that stands still holds the body back, and the ground slides on under it. */
static ng_vec3 stop_at_walls(const ng_walker *walker, const ground_move *move, ng_vec3 to) {
    const ng_grid *grid = walker->grid;
    ng_vec3 from = at_height(from_above(walker->position), to.y);
    if (is_same_place(from, to) || grid_line_is_clear(grid, to, to, NG_DIAGONALS_STRICT)) return to;
    ng_vec3 way = at_height(way_from_above(from, to), 0);
    double room = grid->probe.limits.min_clearance + TOUCH;
    double reach = distance_from_above(from, to) + room;
    ng_vec3 eye = raised(from, eye_height(grid));
    ray_hit hit;
    const obstacle_slot *met = ng_first_solid_on(grid->world, eye, vec3_along(eye, way, reach),
                                                 grid->world->ground | grid->probe.unwalkable, &hit);
    if (!met || ng_obstacles_id(&grid->world->obstacles, met) == move->id) return to;
    return vec3_along(from, way, NG_MAX(hit.share * reach - room, 0));
}

/* A route to a goal on the same ground goes along. Any other leads from where the walker no longer is. */
static void carry_route(ng_walker *walker, const ground_move *move, bool has_goal_on_it) {
    walked_route *own = &walker->route;
    if (walker->needs_route || route_is_over(own) || walker_is_crossing(walker)) return;
    if (!has_goal_on_it || own->plan.links.count > 0) {
        if (own->next + 1 < own->plan.points.count) walker_forget_route(walker);
        return;
    }
    own->bounds = EMPTY_BOUNDS;
    for (ng_vec3 *point = own->plan.points.items; point < own->plan.points.items + own->plan.points.count; point++) {
        *point = carried(walker->grid, move, *point);
        own->bounds = bounds_union(own->bounds, bounds_around_point(*point));
    }
    walker->planned_goal = ng_carry_point(move, walker->planned_goal);
}

static void ride(ng_walker *walker, const ground_move *move) {
    const ng_grid *grid = walker->grid;
    bool has_goal_on_it = walker->goal_state != GOAL_NONE && !walker->field &&
                          lay_on(grid, move, grid_point_of(grid, walker->goal), grid->probe.limits.height / 2);
    ng_vec3 place = carried(grid, move, walker->position);
    ng_vec3 ahead = carried(grid, move, vec3_along(walker->position, at_height(walker->facing, 0), 1));
    walker->facing = from_above(vec3_sub(ahead, place));
    walker->position = stop_at_walls(walker, move, place);
    carry_route(walker, move, has_goal_on_it);
    if (has_goal_on_it) {
        walker->goal = ng_carry_point(move, walker->goal);
        walker->has_goal_moved = true;
    }
    if (walker->goal_state != GOAL_REACHED) return;
    bool is_still_there = ng_walker_has_range(walker) ? ng_walker_is_within_range(walker)
                                                      : has_goal_on_it && vec3_equal(place, walker->position);
    if (is_still_there) return;
    walker->goal_state = GOAL_PURSUED;
    walker_forget_route(walker);
}

static void ride_moves(ng_walker *walker) {
    const ground_move_log *moves = &walker->grid->world->ground_moves;
    uint64_t number = NG_MAX(walker->moves_ridden, moves->count - NG_MIN(moves->count, REMEMBERED_MOVES));
    walker->moves_ridden = moves->count;
    /* Where two pieces of one deck overlap, it must not be carried by both. */
    ng_obstacle_id carrier = 0;
    for (; number < moves->count; number++) {
        const ground_move *move = ground_move_at(moves, number);
        if (carrier ? move->id != carrier : !lay_on(walker->grid, move, walker->position, ENTRY_CELL_SLACK)) continue;
        carrier = move->id;
        ride(walker, move);
    }
}

void ng_walker_follow_ground(ng_walker *walker) {
    if (rules_of(walker->grid)->is_flat) return;
    ride_moves(walker);
    walker_begin_leg_here(walker);
}

/* Moves that a walker does not make of its own accord. */

/* A taut route has no room to spare, so a push often hides its next corner. It then goes back to the leg that it left.
 */
static bool rejoin_route(ng_walker *walker, ng_vec3 position) {
    walked_route *own = &walker->route;
    if (walker->needs_route || own->plan.points.count == 0 || route_is_leading_out(own)) return false;
    ng_vec3 left_at = own->plan.points.items[own->next - 1];
    if (!route_is_over(own) && !route_link_to(&own->plan, own->next)) {
        ng_vec3 corner = next_point(own);
        if (walker_can_go(walker, position, corner)) {
            route_begin_at(own, position);
            return true;
        }
        double share = 8 * distance_from_above(position, left_at) / distance_from_above(left_at, corner);
        ng_vec3 further = share < 1 ? ng_exactly_on_ground(walker->grid, vec3_mix(left_at, corner, share)) : left_at;
        if (walker_can_go(walker, position, further)) left_at = further;
    }
    if (!walker_can_go(walker, position, left_at)) return false;
    own->plan.points.items[own->next - 1] = left_at;
    return ng_route_prepend(own, &walker->allocator, position);
}

/* One that has arrived goes back, unless it is still near enough. */
static void displace(ng_walker *walker, ng_vec3 position, bool may_keep_route) {
    walker->position = position;
    if (walker->slots) walker->slots->is_disturbed = true;
    walker_tell_crowd(walker);
    bool is_still_there =
        walker->goal_state == GOAL_REACHED && walker->options.within > 0 && ng_walker_is_within_range(walker);
    if (walker->goal_state == GOAL_REACHED && !is_still_there) {
        walker->goal_state = GOAL_PURSUED;
        walker->told_state = NG_WALKER_IDLE;
    }
    if (walker->goal_state != GOAL_PURSUED || !may_keep_route || !rejoin_route(walker, position))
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
    if (is_same && walker->goal_state != GOAL_REACHED && !walker->needs_route && walker->route.plan.points.count > 0) {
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

ng_status ng_walker_create(const ng_grid *grid, const ng_walker_desc *desc, ng_walker **walker, ng_error *error) {
    NG_REQUIRE(grid, error);
    NG_REQUIRE(walker, error);
    ng_walker_desc ours;
    ng_walker_desc_init(&ours, sizeof ours);
    NG_TRY(ng_struct_import(&ours, sizeof ours, desc, "desc", error));
    NG_TRY(ng_check_flags(ours.flags, NG_WALKER_SLOWED_BY_COST | NG_WALKER_PAUSES_ON_LINKS, "flags", error));
    ng_walker described = {
        .allocator = grid->world->allocator, .grid = grid, .flags = ours.flags, .last_free = grid->world->revision};
    NG_TRY(ng_walker_set_speed(&described, ours.speed, error));
    described.user_data = ours.user_data;
    NG_TRY(ng_walker_set_limits(&described, ours.acceleration, ours.turn_rate, error));
    NG_TRY(ng_walker_set_position(&described, ours.position, error));

    ng_walker *made = ng_allocate(&described.allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    *made = described;
    ng_grid_share(&(const ng_grid *){NULL}, grid);
    *walker = made;
    return NG_OK;
}
