#include "core/walk/steering.h"

#include "core/geometry/angles.h"
#include "core/queries/clearance.h"
#include "core/queries/ends.h"

/* Seconds without progress after which it makes sure that its way is still open. */
#define LONGEST_STUCK 0.5

double ng_walker_pace(const ng_walker *walker) {
    const ng_grid *grid = walker->grid;
    double pace = walker->speed / grid_lattice(grid)->cell_size;
    ng_cell cell;
    bool is_slowed = (walker->flags & NG_WALKER_SLOWED_BY_COST) && map_has_costs(&grid->map) &&
                     ng_cell_under(grid, walker->position, &cell);
    return is_slowed ? pace / map_factor(&grid->map, cell) : pace;
}

/* How far it may swing wide of a corner. */
static double leeway_of(const ng_walker *walker) {
    return NG_MAX(walker->grid->probe.body_radius, 1) / 4;
}

double ng_safe_pace(const ng_walker *walker, vec2 heading, double pace, double seconds) {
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
        double radius = leeway_of(walker) / turn;
        double at_corner = NG_MIN(sqrt(braking * radius), walker->turn_rate * (NG_PI / 180) * radius);
        pace = NG_MIN(pace, sqrt(at_corner * at_corner + 2 * braking * distance));
    }
    return pace;
}

double ng_turn_towards(ng_walker *walker, vec2 heading, double distance, double pace, double seconds) {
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
    double by_circle = radians * distance / (2.5 * NG_MAX(fabs(vec2_cross(walker->facing, heading)), TOUCH));
    double by_leeway = radians * leeway_of(walker) / NG_MAX(1 - ahead, TOUCH);
    return ahead > 0 && pace > 0 ? NG_MIN(ahead, NG_MIN(by_circle, by_leeway) / pace) : 0;
}

vec2 ng_accelerate(const ng_walker *walker, vec2 wanted, double seconds) {
    vec2 now = from_above(walker->velocity);
    double most = walker->acceleration * walker_cells_per_unit(walker) * seconds;
    double difference = vec2_distance(now, wanted);
    return difference > most ? vec2_mix(now, wanted, most / difference) : wanted;
}

vec2 ng_steer(ng_walker *walker, double seconds) {
    const walked_route *own = &walker->route;
    if (seconds <= 0) return from_above(walker->velocity);
    vec2 wanted = {0, 0};
    if (!walker->needs_route && !route_is_over(own) && !route_leap_to(&own->plan, own->next)) {
        ng_vec3 corner = next_point(own);
        double distance = distance_from_above(walker->position, corner);
        vec2 heading = distance > 0 ? way_from_above(walker->position, corner) : vec2_unit(walker->facing);
        /* It does not stride past a corner, which could carry it through the wall beyond. */
        double pace = NG_MIN(ng_safe_pace(walker, heading, ng_walker_pace(walker), seconds),
                             (distance + leeway_of(walker)) / seconds);
        pace *= ng_turn_towards(walker, heading, distance, pace, seconds);
        wanted = vec2_along(wanted, walker->facing, pace);
    }
    return ng_accelerate(walker, wanted, seconds);
}

static bool has_passed_corner(const ng_walker *walker, ng_vec3 before, double tolerance) {
    const walked_route *own = &walker->route;
    ng_vec3 corner = next_point(own);
    double distance = distance_from_above(walker->position, corner);
    if (!is_on_same_floor(walker->grid, walker->position, corner)) return false;
    if (must_stop_at(own, own->next)) return distance <= tolerance;
    if (distance <= NG_MAX(tolerance, leeway_of(walker) / 16)) return true;
    ng_vec3 after = own->plan.points.items[own->next + 1];
    vec2 onward = way_from_above(corner, after);
    vec2 offset = from_above(vec3_sub(walker->position, corner));
    bool is_beyond = vec2_dot(offset, way_from_above(before, corner)) > 0 || vec2_dot(offset, onward) > 0.5 * distance;
    if (is_beyond && distance <= 2 * leeway_of(walker)) return true;
    double near = 8 * leeway_of(walker);
    /* One that swings wide of an arc heads for the last corner in sight, and does not turn in for each. */
    bool is_in_arc = distance_from_above(walker->position, after) <= near;
    bool is_aside = vec2_dot(walker->facing, way_from_above(walker->position, corner)) <
                    vec2_dot(walker->facing, way_from_above(walker->position, after));
    return (is_beyond || is_in_arc || is_aside) && distance <= near &&
           grid_line_is_clear(walker->grid, walker->position, after, own->plan.diagonals);
}

static void note_progress(ng_walker *walker, double gained, double seconds) {
    const walked_route *own = &walker->route;
    walker->stuck_for = gained < 0.1 * ng_walker_pace(walker) * seconds ? walker->stuck_for + seconds : 0;
    if (walker->stuck_for < LONGEST_STUCK) return;
    walker->stuck_for = 0;
    if (grid_line_is_clear(walker->grid, walker->position, next_point(own), own->plan.diagonals)) return;
    walker->is_blocked_ahead = true;
    walker->until_replan = 0;
}

void ng_follow_loosely(ng_walker *walker, ng_vec3 position, double seconds, double tolerance) {
    walked_route *own = &walker->route;
    ng_vec3 before = walker->position;
    walker->position = position;
    if (seconds > 0) walker->velocity = vec3_scale(vec3_sub(position, before), 1 / seconds);
    if (walker->needs_route || own->plan.points.count == 0) return;
    size_t aim = own->next;
    while (!route_is_over(own) && !route_leap_to(&own->plan, own->next) && has_passed_corner(walker, before, tolerance))
        own->next++;
    own->is_rough = true;
    bool is_at_leap = !route_is_over(own) && route_leap_to(&own->plan, own->next);
    if (!is_at_leap) route_begin_at(own, position);
    if (route_is_over(own) || is_at_leap || own->next != aim) return;
    ng_vec3 corner = own->plan.points.items[aim];
    note_progress(walker, distance_from_above(before, corner) - distance_from_above(position, corner), seconds);
}
