#include "core/crowd/ways/course.h"

#include "core/crowd/ways/gatherings.h"
#include "core/queries/contact/room.h"
#include "core/walk/follower.h"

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

vec2 ng_keep_course(member *own, ng_walker *walker) {
    const walked_route *way = &walker->route;
    bool glances =
        ng_follow_route(walker, (corner_offset){own->berth.corner, own->berth.width}, own->yields_to == NOBODY);
    ng_vec3 corner = next_point(way);
    if (!vec2_equal(own->berth.corner, from_above(corner))) face_new_corner(&own->berth, walker);
    if (glances && is_stalled(walker)) own->berth.room = 0;
    fit_berth(&own->berth, walker, glances);
    bool insists = member_insists(own, walker);
    bool gathers = (own->gathering.has_company || insists) && is_on_last_leg(way);
    if (!gathers) own->gathering.offset = (vec2){0, 0};
    if (gathers && glances) (insists ? ng_head_for_room : ng_choose_place)(&own->gathering, walker);
    return vec2_add(aim_with_berth(&own->berth, from_above(walker->position)), own->gathering.offset);
}
