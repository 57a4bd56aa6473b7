#include "crowd/moves/intending.h"

#include "crowd/moves/avoidance.h"
#include "crowd/moves/contacts.h"
#include "crowd/moves/settling.h"
#include "crowd/moves/yielding.h"

/* Seconds in which one who stands gets up speed to make way. */
#define STEPPING_TIME 0.1
/* The share of its pace at which one goes home. */
#define RETURNING_PACE 0.6

typedef struct outlook {
    avoidance avoidance;
    bool meets_goal;
    bool meets_queue;
    bool is_entangled; /* It overlaps another deeply, as on being put on the same spot. */
} outlook;

static bool holds_up(const onlooker *viewer, const encounter *met) {
    return met->shown->waits_for_turn && met->shown->role == ROLE_STANDING && met->distance < 1.5 * met->both_radii &&
           vec2_dot(met->normal, viewer->shown->heading) > 0.5;
}

static void look_round(ng_crowd *crowd, const onlooker *viewer, const ng_walker *walker, outlook *seen) {
    const disc *body = viewer->body;
    bool walks = viewer->shown->role == ROLE_WALKING;
    double reach = ng_contact_reach(crowd, body);
    double sight = NG_MAX((walks ? SIGHT : SIGHT / 2) * body->radius, reach);
    disc_iterator near = discs_near(&crowd->table, body->place, body->radius + crowd->table.widest + sight);
    encounter met;
    for (const disc *other; (other = next_disc(&near));) {
        if (!meet(crowd, body, other, sight, &met)) continue;
        if (walks) ng_heed_for_avoidance(&seen->avoidance, viewer, &met);
        bool is_close = met.distance < met.both_radii + NG_MAX(reach, met.both_radii / 2);
        if (!walks || is_close) ng_heed_for_yielding(viewer, &met);
        if (!is_close) continue;
        if (met.distance <= met.both_radii + reach) ng_add_neighbour(crowd, viewer, &met);
        seen->meets_goal = seen->meets_goal || (walks && ng_settles_beside(viewer, walker, &met));
        seen->meets_queue = seen->meets_queue || holds_up(viewer, &met);
        seen->is_entangled = seen->is_entangled || met.distance < met.both_radii - 0.1 * body->radius;
    }
}

static vec2 velocity_of_stander(const onlooker *viewer, const ng_walker *walker) {
    member *own = viewer->own;
    const stance *shown = viewer->shown;
    double seconds = viewer->crowd->seconds;
    vec2 wanted = ng_make_way(viewer, walker);
    if (shown->role == ROLE_RETURNING && own->yields_to == NOBODY) {
        own->swerve = (vec2){0, 0};
        return vec2_scale(shown->heading, NG_MIN(RETURNING_PACE * shown->pace, shown->distance / seconds));
    }
    own->swerve = vec2_mix(own->swerve, wanted, seconds / (seconds + STEPPING_TIME));
    if (vec2_is_zero(wanted) && vec2_length(own->swerve) < shown->pace / 16) own->swerve = wanted;
    return own->swerve;
}

/* Sliding keeps more room than a route promises, so it can stall where the way to the next corner is clear. */
static bool is_stalled_on_clear_leg(const onlooker *viewer, const ng_walker *walker, vec2 wanted, vec2 slid) {
    if (viewer->shown->role != ROLE_WALKING) return false;
    ng_vec3 corner = walker->route.points.items[walker->route.next];
    vec2 way = way_from_above(walker->position, corner);
    return vec2_dot(way, slid) < 0.1 * vec2_dot(way, wanted) &&
           grid_line_is_clear(walker->grid, walker->position, corner, NG_DIAGONALS_STRICT);
}

static void confine_to_leg(walls *made, const ng_walker *walker, double reach) {
    ng_vec3 corner = walker->route.points.items[walker->route.next];
    vec2 way = way_from_above(walker->position, corner);
    *made = (walls){.count = 4,
                    .reach = reach,
                    .items = {{way, 0},
                              {left_of(way), 0},
                              {vec2_scale(left_of(way), -1), 0},
                              {vec2_scale(way, -1), distance_from_above(walker->position, corner)}}};
}

static void mind_walls(const onlooker *viewer, const ng_walker *walker, intent *own, walls *around) {
    if (vec2_is_zero(own->move) && own->neighbour_count == 0) return;
    double reach = own->neighbour_count > 0 ? own->longest : vec2_length(own->move);
    if (reach <= OPEN_REACH && ng_is_in_the_open(walker->grid, walker->position)) return;
    ng_find_walls(around, walker->grid, walker->position, reach + WAY_OUT);
    own->has_walls = true;
    vec2 slid = ng_keep_off_walls(around, own->move);
    if (is_stalled_on_clear_leg(viewer, walker, own->move, slid)) {
        confine_to_leg(around, walker, reach);
        slid = ng_keep_off_walls(around, own->move);
    }
    own->move = slid;
}

static void choose_move(ng_crowd *crowd, uint32_t number, ng_walker *walker, intent *own) {
    const onlooker viewer = {crowd, number, &crowd->members.items[number], &crowd->discs.items[number],
                             &crowd->stances.items[number]};
    outlook seen;
    avoidance_begin(&seen.avoidance);
    seen.meets_goal = false;
    seen.meets_queue = false;
    seen.is_entangled = false;
    look_round(crowd, &viewer, walker, &seen);
    viewer.own->is_queued = seen.meets_queue;
    if (seen.is_entangled) viewer.own->home.place = walker->position;
    own->settles = seen.meets_goal && ng_is_goal_packed(&viewer);
    vec2 velocity = viewer.shown->role == ROLE_WALKING ? ng_avoid(&seen.avoidance, &viewer, walker)
                                                       : velocity_of_stander(&viewer, walker);
    own->move = vec2_scale(velocity, crowd->seconds);
    /* What a wall has moved it by counts against its pace. */
    double haste = (seen.is_entangled ? 1 : MOST_HASTE) * viewer.body->pace * crowd->seconds;
    own->longest = NG_MAX(haste * (1 + 1e-6) - distance_from_above(viewer.own->place, walker->position), 0);
    mind_walls(&viewer, walker, own, &crowd->surroundings.items[number].walls);
}

void ng_intend(ng_crowd *crowd, uint32_t number) {
    intent *own = &crowd->intents.items[number];
    *own = (intent){.neighbour_count = 0};
    if (!role_is_immovable(crowd->stances.items[number].role))
        choose_move(crowd, number, walker_at(crowd, number), own);
    crowd->moves.items[number] = own->move;
    crowd->next_moves.items[number] = own->move;
}
