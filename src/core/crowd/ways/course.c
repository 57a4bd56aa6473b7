#include "core/crowd/ways/course.h"

#include "core/crowd/ways/gatherings.h"
#include "core/queries/contact/room.h"

/* Seconds between looks along the route, give or take a quarter so that members do not all look at once. */
#define GLANCE 0.25
/* Seconds without headway after which it makes sure that its corner is still in sight. */
#define LONGEST_STALL 0.75
/* The sine of the least turn that counts as a corner. */
#define LEAST_TURN 0.02

static bool can_see(const ng_walker *walker, ng_vec3 point) {
    return grid_line_is_clear(walker->grid, walker->position, point, NG_DIAGONALS_STRICT);
}

/* From right beside a corner, cutting it can cost next to nothing. */
static bool may_cut_corner(const ng_walker *walker, ng_vec3 corner, ng_vec3 after, bool is_beside) {
    const ng_grid *grid = walker->grid;
    if (!can_see(walker, after)) return false;
    if (is_beside || !map_has_costs(&grid->map)) return true;
    double by_corner = grid_line_cost(grid, walker->position, corner) + grid_line_cost(grid, corner, after);
    return grid_line_cost(grid, walker->position, after) <= by_corner * NO_DEARER + TOUCH;
}

static bool is_done_with_corner(const member *own, const ng_walker *walker, bool glances) {
    const walked_route *way = &walker->route;
    ng_vec3 corner = next_point(way);
    ng_vec3 after = way->plan.points.items[way->next + 1];
    double distance = distance_from_above(walker->position, corner);
    double radius = body_radius_of(walker);
    double width = vec2_equal(own->berth.corner, from_above(corner)) ? own->berth.width : 0;
    bool is_beside = distance <= width + 2 * radius && is_on_same_floor(walker->grid, walker->position, corner);
    if (is_beside && distance <= radius * CORNER_LEEWAY + TOUCH) return true;
    if (!is_beside && !glances) return false;
    /* Those who cut it as soon as they can all end up on one line. */
    double beyond = vec2_dot(from_above(vec3_sub(walker->position, corner)), way_from_above(corner, after));
    if (width > radius / 2 && beyond < -radius / 2) return false;
    return may_cut_corner(walker, corner, after, is_beside);
}

static void face_new_corner(berth *own, const ng_walker *walker) {
    const walked_route *way = &walker->route;
    const ng_vec3 *corner = &way->plan.points.items[way->next];
    double sine = must_stop_at(way, way->next)
                      ? 0
                      : vec2_cross(way_from_above(walker->position, *corner), way_from_above(corner[0], corner[1]));
    double side = copysign(1, sine);
    bool is_in_arc = distance_from_above(walker->position, *corner) < own->width + 4 * body_radius_of(walker);
    if (is_in_arc && own->side != 0 && !must_stop_at(way, way->next))
        side = own->side;
    else if (fabs(sine) < LEAST_TURN)
        side = 0;
    *own =
        (berth){.side = side, .width = side == own->side ? own->width : 0, .room = -1, .corner = from_above(*corner)};
}

static double measure_room(const berth *own, const ng_walker *walker) {
    const ng_vec3 *corner = &walker->route.plan.points.items[walker->route.next];
    double radius = body_radius_of(walker);
    double room = WIDEST_BERTH * radius;
    const vec2 ways[] = {way_from_above(walker->position, *corner), way_from_above(corner[0], corner[1])};
    for (size_t n = 0; n < NG_COUNT(ways); n++) {
        vec2 outwards = vec2_scale(left_of(ways[n]), -own->side);
        room = ng_cheap_room_along(walker->grid, *corner, outwards, room);
        room = ng_room_along(walker->grid, *corner, outwards, room);
    }
    return NG_MAX(room - radius / 2, 0);
}

/* Where its line touches the circle that the berth draws round the corner. */
static vec2 aim_with_berth(const berth *own, vec2 place) {
    vec2 offset = vec2_sub(own->corner, place);
    double distance = vec2_length(offset);
    if (own->width <= 0 || distance <= 0) return own->corner;
    double sine = NG_MIN(own->width / distance, 1);
    vec2 heading = vec2_along(vec2_scale(offset, sqrt(1 - sine * sine)), left_of(offset), -own->side * sine);
    return vec2_add(place, heading);
}

static void fit_berth(berth *own, const ng_walker *walker, bool glances) {
    if (own->side == 0 || must_stop_at(&walker->route, walker->route.next)) own->width = 0;
    if (own->width <= 0) return;
    if (own->room < 0) own->room = measure_room(own, walker);
    own->width = NG_MIN(own->width, own->room);
    if (!glances || own->width <= 0) return;
    vec2 offset = vec2_sub(aim_with_berth(own, from_above(walker->position)), from_above(walker->position));
    double look = NG_MIN(vec2_length(offset), 4 * body_radius_of(walker));
    if (ng_room_along(walker->grid, walker->position, vec2_unit(offset), look) < look) own->room = own->width / 2;
}

vec2 ng_keep_course(member *own, ng_walker *walker, uint32_t number) {
    walked_route *way = &walker->route;
    bool glances = own->until_glance <= 0;
    if (glances) own->until_glance = GLANCE * (0.75 + share_by_lot(number) / 2);
    while (!must_stop_at(way, way->next) && is_done_with_corner(own, walker, glances)) {
        way->next++;
        route_begin_at(way, walker->position);
    }
    ng_vec3 corner = next_point(way);
    if (!vec2_equal(own->berth.corner, from_above(corner))) face_new_corner(&own->berth, walker);
    if (glances && own->stalled_for > LONGEST_STALL) {
        own->berth.room = 0;
        bool may_plan = walker->until_replan <= 0 && own->yields_to == NOBODY;
        if (may_plan && !can_see(walker, corner)) own->reason = NG_MAX(own->reason, PLAN_AFRESH);
    }
    fit_berth(&own->berth, walker, glances);
    bool insists = member_insists(own, walker);
    bool gathers = (own->gathering.has_company || insists) && is_on_last_leg(way);
    if (!gathers) own->gathering.offset = (vec2){0, 0};
    if (gathers && glances) (insists ? ng_head_for_room : ng_choose_place)(&own->gathering, walker);
    return vec2_add(aim_with_berth(&own->berth, from_above(walker->position)), own->gathering.offset);
}
