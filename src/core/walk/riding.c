#include "core/walk/riding.h"

#include "core/queries/nearest.h"
#include "core/walk/chase.h"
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
    band beside = {point.y - slack - grid->probe.gait.step, point.y + slack};
    for (int d = 0; d < STRAIGHTS / 2; d++) {
        vec2 across = vec2_scale((vec2){step_i[d], step_k[d]}, 1.5 * grid->probe.gait.crack);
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
    double room = grid->probe.gait.berth + TOUCH;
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
    if (!has_goal_on_it || own->plan.leaps.count > 0) {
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
    bool has_goal_on_it = walker->errand != ERRAND_NONE && !walker->field &&
                          lay_on(grid, move, grid_point_of(grid, walker->goal), grid->probe.gait.height / 2);
    ng_vec3 place = carried(grid, move, walker->position);
    ng_vec3 ahead = carried(grid, move, vec3_along(walker->position, at_height(walker->facing, 0), 1));
    walker->facing = from_above(vec3_sub(ahead, place));
    walker->position = stop_at_walls(walker, move, place);
    carry_route(walker, move, has_goal_on_it);
    if (has_goal_on_it) {
        walker->goal = ng_carry_point(move, walker->goal);
        walker->has_goal_moved = true;
    }
    if (walker->errand != ERRAND_DONE) return;
    bool is_still_there = ng_walker_has_range(walker) ? ng_walker_is_within_range(walker)
                                                      : has_goal_on_it && vec3_equal(place, walker->position);
    if (is_still_there) return;
    walker->errand = ERRAND_UNDER_WAY;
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
        if (carrier ? move->id != carrier : !lay_on(walker->grid, move, walker->position, FOOTING_SLACK)) continue;
        carrier = move->id;
        ride(walker, move);
    }
}

void ng_walker_follow_ground(ng_walker *walker) {
    if (rules_of(walker->grid)->is_flat) return;
    ride_moves(walker);
    walker_begin_leg_here(walker);
}
