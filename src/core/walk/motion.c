#include "core/walk/motion.h"

#include "core/geometry/angles.h"
#include "core/queries/contact/room.h"
#include "core/queries/depenetration.h"
#include "core/queries/ends.h"
#include "core/queries/ground/heights.h"
#include "core/walk/walker.h"

double ng_walker_pace(const ng_walker *walker) {
    const ng_grid *grid = walker->grid;
    double pace = walker->speed / grid_lattice(grid)->cell_size;
    table_cell cell;
    bool is_slowed = (walker->flags & NG_WALKER_SLOWED_BY_COST) && map_has_costs(&grid->map) &&
                     ng_cell_under(grid, walker->position, &cell);
    return is_slowed ? pace / factor_of_cell(grid, cell) : pace;
}

/* One that is on its way out from under a piece of ground is not lifted onto it. */
void ng_walker_settle_on_ground(ng_walker *walker) {
    const ng_grid *grid = walker->grid;
    if (route_is_leading_out(&walker->route))
        ng_put_on_buried_ground(grid, &walker->position, grid_height_slack(grid));
    else
        walker->position = ng_exactly_on_ground(grid, walker->position);
}

void ng_begin_crossing(ng_walker *walker, const route_link *taken) {
    uint32_t state = walker->flags & NG_WALKER_PAUSES_ON_LINKS ? NG_HELD_ON_LINK : NG_ON_LINK;
    walker->crossing = (crossing){state, walker->position, taken->link, taken->cost, 0};
    ng_add_event(walker, NG_EVENT_ENTERED_LINK);
    walker->position = walker->route.plan.points.items[walker->route.next++];
    if (!is_same_place(walker->crossing.from, walker->position))
        walker->facing = from_above(vec3_sub(walker->position, walker->crossing.from));
}

/* These take a stride at its full speed, and return what is left of it. */
static double cross(ng_walker *walker, double stride) {
    crossing *own = &walker->crossing;
    if (own->state == NG_HELD_ON_LINK || !walker_can_land(walker)) return 0;
    own->done += stride;
    if (own->done < own->cost - 1e-9) return 0;
    ng_leave_link(walker);
    return NG_MAX(own->done - own->cost, 0);
}

static double walk(ng_walker *walker, double stride) {
    const double shortest_piece = 0.25;
    walked_route *own = &walker->route;
    if (!(walker->flags & NG_WALKER_SLOWED_BY_COST) || !map_has_costs(&walker->grid->map) || walker->speed == 0)
        return ng_route_advance(own, stride, &walker->position, &walker->facing);
    while (stride > 1e-12 && !route_is_over(own) && !link_ahead(walker)) {
        double factor = walker->speed * walker_cells_per_unit(walker) / ng_walker_pace(walker);
        double piece = NG_MIN(stride / factor, shortest_piece);
        stride -= (piece - ng_route_advance(own, piece, &walker->position, &walker->facing)) * factor;
    }
    return stride;
}

bool ng_walker_is_on_rails(const ng_walker *walker) {
    return walker_is_crossing(walker) || link_ahead(walker) ||
           (!walker->needs_route && !route_is_over(&walker->route) && route_is_leading_out(&walker->route));
}

void ng_walker_run_on_rails(ng_walker *walker, double seconds, bool stops_where_rails_end) {
    ng_vec3 before = walker_shown_position(walker);
    double stride = walker->speed * seconds / grid_lattice(walker->grid)->cell_size;
    for (;;) {
        if (walker_is_crossing(walker)) stride = cross(walker, stride);
        if (walker_is_crossing(walker) || walker->needs_route || route_is_over(&walker->route)) break;
        if (stops_where_rails_end && !ng_walker_is_on_rails(walker)) break;
        stride = walk(walker, stride);
        ng_walker_settle_on_ground(walker);
        if (!link_ahead(walker)) break;
        ng_begin_crossing(walker, link_ahead(walker));
    }
    if (seconds > 0) walker->velocity = vec3_scale(vec3_sub(walker_shown_position(walker), before), 1 / seconds);
}

double ng_substep_length(double left, double radii_a_second, int substeps_left) {
    double longest =
        radii_a_second * LONGEST_SUBSTEP > LONGEST_STRIDE ? LONGEST_STRIDE / radii_a_second : LONGEST_SUBSTEP;
    return left / ng_clamp(ceil(left / NG_MAX(longest, SHORTEST_SUBSTEP) - 1e-6), 1, substeps_left);
}

/* How far it may swing wide of a corner. */
static double leeway_of(const ng_walker *walker) {
    return NG_MAX(walker->grid->probe.body_radius, 1) / 4;
}

/* The most at which it can still slow down in time for each corner ahead, and for where it must stop. */
static double safe_pace(const ng_walker *walker, vec2 heading, double pace, double seconds) {
    const walked_route *own = &walker->route;
    const ng_vec3 *points = own->plan.points.items;
    double braking = walker->acceleration * walker_cells_per_unit(walker);
    double horizon = pace * seconds + pace * pace / (2 * braking);
    double distance = 0;
    for (size_t n = own->next; (distance += distance_from_above(points[n - 1], points[n])) < horizon; n++) {
        if (must_stop_at(own, n)) {
            double slowing = braking * seconds / 2;
            double by_braking = isinf(braking) ? INFINITY : sqrt(2 * braking * distance + slowing * slowing) - slowing;
            return NG_MIN(pace, distance <= 2 * slowing * seconds ? distance / seconds : by_braking);
        }
        double turn = 1 - vec2_dot(heading, way_from_above(points[n], points[n + 1]));
        if (turn <= TOUCH || isinf(braking)) continue;
        double radius = NG_MAX(leeway_of(walker) / turn, ng_arc_radius_at(&own->plan, n));
        double at_corner = NG_MIN(sqrt(braking * radius), walker->turn_rate * (NG_PI / 180) * radius);
        pace = NG_MIN(pace, sqrt(at_corner * at_corner + 2 * braking * distance));
    }
    return pace;
}

/* Returns the share of its pace that it can keep up while it turns, without circling a point `distance` away. */
static double turn_towards(ng_walker *walker, vec2 heading, double distance, double pace, double seconds) {
    double most = walker->turn_rate * seconds;
    double degrees =
        isinf(most) ? 0 : ng_atan2_degrees(vec2_cross(walker->facing, heading), vec2_dot(walker->facing, heading));
    if (fabs(degrees) <= most || vec2_equal(walker->facing, (vec2){0, 0})) {
        walker->facing = heading;
        return 1;
    }
    double sine;
    double cosine;
    ng_sin_cos_degrees(copysign(most, degrees), &sine, &cosine);
    vec2 facing = vec2_unit(walker->facing);
    walker->facing = vec2_along(vec2_along((vec2){0, 0}, facing, cosine), left_of(facing), sine);
    double ahead = vec2_dot(walker->facing, heading);
    double radians = walker->turn_rate * (NG_PI / 180);
    double by_circle = radians * distance / (TURNING_ROOM * NG_MAX(fabs(vec2_cross(walker->facing, heading)), TOUCH));
    double by_leeway = radians * leeway_of(walker) / NG_MAX(1 - ahead, TOUCH);
    return ahead > 0 && pace > 0 ? NG_MIN(ahead, NG_MIN(by_circle, by_leeway) / pace) : 0;
}

static vec2 accelerate(const ng_walker *walker, vec2 wanted, double seconds) {
    vec2 now = from_above(walker->velocity);
    double most = walker->acceleration * walker_cells_per_unit(walker) * seconds;
    double difference = vec2_distance(now, wanted);
    return difference > most ? vec2_mix(now, wanted, most / difference) : wanted;
}

vec2 ng_limit_velocity(ng_walker *walker, vec2 wanted, double distance, double seconds) {
    vec2 heading = vec2_unit(wanted);
    double pace = vec2_length(wanted);
    if (pace <= 0) return accelerate(walker, wanted, seconds);
    pace = safe_pace(walker, heading, pace, seconds);
    pace *= turn_towards(walker, heading, distance, pace, seconds);
    return accelerate(walker, vec2_scale(vec2_unit(walker->facing), pace), seconds);
}

vec2 ng_limit_step_aside(ng_walker *walker, vec2 wanted, double seconds) {
    double pace = vec2_length(wanted);
    if (pace <= 0) return accelerate(walker, wanted, seconds);
    pace *= turn_towards(walker, vec2_unit(wanted), pace * STEPPING_TIME, pace, seconds);
    return accelerate(walker, vec2_scale(vec2_unit(walker->facing), pace), seconds);
}

/* Sliding keeps more room than a route promises, so it can stall where the way to the next corner is clear. */
static bool is_stalled_on_clear_leg(const ng_walker *walker, vec2 wanted, vec2 slid) {
    ng_vec3 corner = next_point(&walker->route);
    vec2 way = way_from_above(walker->position, corner);
    double length = vec2_length(wanted);
    return vec2_dot(way, wanted) > ALONG_LEG * length && vec2_dot(way, slid) < LEAST_SLIDE * length &&
           walker_can_see(walker, corner);
}

static void confine_to_leg(walls *made, const ng_walker *walker, double reach) {
    ng_vec3 corner = next_point(&walker->route);
    vec2 way = way_from_above(walker->position, corner);
    *made = (walls){.count = 4,
                    .reach = reach,
                    .items = {{way, 0},
                              {left_of(way), 0},
                              {vec2_scale(left_of(way), -1), 0},
                              {vec2_scale(way, -1), distance_from_above(walker->position, corner)}}};
}

bool ng_confine_move(const ng_walker *walker, bool follows_route, double reach, vec2 *move, walls *around) {
    uint32_t avoid = walker->options.avoid;
    bool is_by_avoided = avoid && ng_has_area_near(walker->grid, avoid, walker->position, reach);
    if (!is_by_avoided && ng_has_no_wall_within(walker->grid, walker->position, reach)) return false;
    ng_find_walls(around, walker->grid, walker->position, reach + WAY_OUT);
    if (is_by_avoided) ng_add_avoided_walls(around, walker->grid, avoid, walker->position);
    vec2 slid = ng_keep_off_walls(around, *move);
    if (follows_route && is_stalled_on_clear_leg(walker, *move, slid)) {
        confine_to_leg(around, walker, reach);
        slid = ng_keep_off_walls(around, *move);
    }
    *move = slid;
    return true;
}

void ng_move_to(ng_walker *walker, ng_vec3 position, double seconds) {
    if (seconds > 0) walker->velocity = vec3_scale(vec3_sub(position, walker->position), 1 / seconds);
    walker->position = position;
    walker_begin_leg_here(walker);
}

void ng_move_by(ng_walker *walker, vec2 move, double seconds) {
    NG_ASSERT(isfinite(move.x) && isfinite(move.z));
    ng_vec3 end = walker->position;
    if (!vec2_is_zero(move)) end = point_towards(walker->grid, end, vec2_add(from_above(end), move));
    /* Cells give the height of a centre, and a sparse world the true one. */
    if (!vec2_is_zero(move) && !walker->grid->sparse) end = ng_quickly_on_ground(walker->grid, end);
    ng_move_to(walker, end, seconds);
}
