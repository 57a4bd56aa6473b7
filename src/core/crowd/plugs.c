#include "core/crowd/plugs.h"

#include "core/crowd/stopping.h"
#include "core/queries/contact/room.h"
#include "core/queries/ground/heights.h"

enum { MOST_IN_ROW = 48 };

/* Bodies with no room between them, and where they meet the walls to the left and the right of a route. */
typedef struct row {
    const onlooker *viewer;
    vec2 left;
    const disc *bodies[MOST_IN_ROW];
    uint32_t count;
    bool has_end[2];
    vec2 ends[2];
} row;

static bool is_post(const ng_crowd *crowd, const disc *body) {
    return (body->flags & DISC_FIXED) && !is_drifting(&crowd->snapshots.items[body->number]);
}

static void join_neighbours(row *self, const disc *body) {
    const ng_crowd *crowd = self->viewer->crowd;
    double width = 2 * self->viewer->body->radius;
    disc_iterator near = discs_near(&crowd->table, body->place, body->radius + crowd->table.widest + width);
    for (const disc *other; self->count < MOST_IN_ROW && (other = next_disc(&near));) {
        if (!is_post(crowd, other) || !discs_share_floor(body, other) ||
            (self->viewer->body->ignored_teams & other->team_bit) ||
            vec2_distance(body->place, other->place) > body->radius + other->radius + width)
            continue;
        uint32_t n = 0;
        while (n < self->count && self->bodies[n]->number != other->number) n++;
        if (n == self->count) self->bodies[self->count++] = other;
    }
}

static void find_walls_beside(row *self, const disc *body) {
    const ng_grid *grid = self->viewer->walker->grid;
    ng_vec3 feet = at_height(body->place, body->low);
    double radius = self->viewer->body->radius;
    double reach = body->radius + radius;
    if (ng_is_plainly_open(grid, body->place, body->place, reach)) return;
    for (int side = 0; side < 2; side++) {
        vec2 outwards = vec2_scale(self->left, side ? -1 : 1);
        /* Straight out, and then by turns further to either hand. */
        for (int n = 0; n < 7 && !self->has_end[side]; n++) {
            int turns = (n + 1) / 2;
            vec2 way = turned_by(outwards, (n % 2 ? 22.5 : -22.5) * turns);
            double room = ng_room_along(grid, feet, way, reach);
            self->has_end[side] = room < reach;
            self->ends[side] = vec2_along(body->place, way, room + NG_MAX(radius, 1));
        }
    }
}

static bool find_plug(const onlooker *viewer, const disc *first, vec2 way, gate *found) {
    row self = {.viewer = viewer, .left = left_of(way), .bodies = {first}, .count = 1};
    for (uint32_t n = 0; n < self.count; n++) {
        find_walls_beside(&self, self.bodies[n]);
        if (self.has_end[0] && self.has_end[1]) break;
        join_neighbours(&self, self.bodies[n]);
    }
    *found = gate_between(viewer->walker->grid, self.ends[0], self.ends[1], first->low);
    size_t after;
    return self.has_end[0] && self.has_end[1] &&
           isfinite(ng_distance_to_gate(&viewer->walker->route, viewer->walker->position, found, &after));
}

static bool ends_in_passage(const member *own) {
    return own->passage.count > 0 && !own->passage.has_link &&
           is_same_place(own->passage.points[own->passage.count - 1], own->end);
}

/* Two who are to stay in one lane, in the wrong order, could only drive each other up and down it. */
static bool stays_in_lane(const onlooker *viewer, const disc *other, vec2 way) {
    const member_snapshot *shown = &viewer->crowd->snapshots.items[other->number];
    if (role_is_immovable(shown->role) || shown->backs_out ||
        have_same_goal(shown, viewer->shown, viewer->body->radius + other->radius))
        return false;
    return shown->has_stopped ||
           (vec2_dot(shown->heading, way) < 0 && ends_in_passage(&viewer->crowd->members.items[other->number]));
}

/* Returns whether to look no further. */
static bool look_along(const onlooker *viewer, ng_vec3 from, ng_vec3 to, bool is_in_lane) {
    const ng_crowd *crowd = viewer->crowd;
    member *own = viewer->own;
    disc there = *viewer->body;
    there.high += (float)NG_MAX(from.y, to.y) - there.low;
    there.low = (float)NG_MIN(from.y, to.y);
    vec2 way = way_from_above(from, to);
    double reach = distance_from_above(from, to) / 2 + there.radius + crowd->table.widest;
    disc_iterator near = discs_near(&crowd->table, from_above(vec3_mix(from, to, 0.5)), reach);
    for (const disc *other; (other = next_disc(&near));) {
        if (!(is_in_lane || (other->flags & DISC_FIXED)) || other->number == there.number || !disc_minds(&there, other))
            continue;
        double both_radii = there.radius + other->radius;
        bool is_in_way = ng_point_segment_distance_squared(other->place, from_above(from), from_above(to)) <
                             both_radii * both_radii &&
                         vec2_distance(other->place, from_above(own->end)) > both_radii;
        if (!is_in_way || !(is_post(crowd, other) || (is_in_lane && stays_in_lane(viewer, other, way)))) continue;
        if (find_plug(viewer, other, way, &own->closed.suspected)) own->detour.suspect = other->number;
        if (own->detour.suspect != NOBODY) return true;
        break;
    }
    return false;
}

void ng_look_out_for_plug(const onlooker *viewer) {
    member *own = viewer->own;
    const walked_route *way = &viewer->walker->route;
    own->until_lookout = PASSAGE_INTERVAL * (0.75 + share_by_lot(viewer->number) / 2);
    own->detour.suspect = NOBODY;
    bool is_in_lane = ends_in_passage(own) && !has_given_up(own) && !own->detour.backs_out;
    if (!(viewer->crowd->has_fixed || is_in_lane) || !walker_has_leg(viewer->walker)) return;
    double stride = 2 * SIGHT * viewer->body->radius;
    ng_vec3 from = viewer->walker->position;
    size_t next = way->next;
    for (int n = 0; n < PLUG_LOOKOUT_STRIDES && next < way->plan.points.count; n++) {
        ng_vec3 to = way->plan.points.items[next];
        double length = distance_from_above(from, to);
        bool is_link = route_link_to(&way->plan, next) != NULL;
        if (length > stride && !is_link)
            to = vec3_mix(from, to, stride / length);
        else
            next++;
        if (!is_link && length > 0 && look_along(viewer, from, to, is_in_lane)) return;
        from = to;
    }
}

/* The way on that has most room, without turning back. */
static vec2 way_on(const ng_grid *grid, ng_vec3 point, vec2 way, double sight, double *room) {
    vec2 best = way;
    *room = 0;
    for (int n = 0; n < 17 && *room < sight; n++) {
        int turns = (n + 1) / 2;
        vec2 tried = turned_by(way, (n % 2 ? 12 : -12) * turns);
        double found = ng_room_along(grid, point, tried, sight);
        if (found <= *room) continue;
        *room = found;
        best = tried;
    }
    return best;
}

bool ng_find_way_out_of_lane(const ng_walker *walker, vec2 way, double other_radius, polyline *points, bool *is_found) {
    enum { MOST_STRIDES = 256 };
    const ng_grid *grid = walker->grid;
    double both_radii = body_radius_of(walker) + other_radius;
    double needed = PASSING_ROOM * both_radii;
    ng_vec3 point = points->items[points->count - 1];
    double open_for = 0;
    for (int n = 0; n < MOST_STRIDES && open_for < BACKING_ROOM * both_radii; n++) {
        double room;
        way = way_on(grid, point, way, 4 * both_radii, &room);
        if (room < both_radii / 2) break;
        double stride = NG_MIN(room / 2, both_radii);
        point = point_towards(grid, point, vec2_along(from_above(point), way, stride));
        if (!polyline_add(points, &walker->allocator, point)) return false;
        double width = ng_room_along(grid, point, left_of(way), needed) +
                       ng_room_along(grid, point, vec2_scale(left_of(way), -1), needed);
        open_for = width >= needed ? open_for + stride : 0;
    }
    *is_found = open_for > both_radii;
    return true;
}
