#include "crowd/moves/settling.h"

/* Seconds without headway after which one who touches a gathering joins it, and the same inside its rim. */
#define LONGEST_STALL 2.0
#define LONGEST_STALL_WITHIN 0.7
/* The same for one who is near its goal, and is kept from it by others who have no room to make way. */
#define LONGEST_SHUT_OUT 25.0
/* Seconds: at rest before it goes home, and without headway before it gives that up. */
#define CALM 1.5
#define LONGEST_RETURN_STALL 1.0
/* In radii: one who cannot get home from this near stays where it is. */
#define NEAR_ENOUGH 0.5
#define LOOSELY_NEAR_ENOUGH 8.0
/* Two whose places are in one narrow lane could otherwise drive each other out for ever. */
enum { MOST_RETRIES = 6 };

/* Whether another is before it in a gathering that it has reached, or cannot get further into. */
static bool is_behind_in_gathering(const onlooker *viewer, const encounter *met) {
    const member *own = viewer->own;
    if (!met->shown->has_stopped || !have_same_goal(met->shown, viewer->shown, met->both_radii)) return false;
    bool is_within = vec2_distance(viewer->body->place, from_above(own->end)) < own->gathering.radius;
    return vec2_dot(met->normal, viewer->shown->heading) > 0 &&
           own->stalled_for > (is_within ? LONGEST_STALL_WITHIN : LONGEST_STALL);
}

bool ng_settles_beside(const onlooker *viewer, const ng_walker *walker, const encounter *met) {
    const stance *other = met->shown;
    if (!(other->has_stopped || other->role == ROLE_FIXED) || !is_touching(met)) return false;
    vec2 end = from_above(viewer->own->end);
    bool is_on_goal = vec2_distance(met->body->place, end) < 0.95 * met->both_radii &&
                      vec2_distance(other->home, end) < 0.95 * met->both_radii;
    bool is_shut_out = viewer->own->stalled_for + viewer->own->wasted > LONGEST_SHUT_OUT &&
                       ng_route_ends_within(&walker->route, LOOSELY_NEAR_ENOUGH * viewer->body->radius);
    if (!is_on_goal && !is_shut_out && !is_behind_in_gathering(viewer, met)) return false;
    /* Not through a wall or a floor, unless the queue reaches all the way round. */
    return viewer->own->stalled_for > LONGEST_STALL ||
           ng_route_ends_within(&walker->route, 1.5 * vec2_distance(viewer->body->place, end));
}

void ng_settle(member *own, ng_walker *walker, bool is_loose) {
    route *way = &walker->route;
    way->points.items[0] = walker->position;
    way->points.count = 1;
    way->leaps.count = 0;
    way->next = 1;
    way->first_mended = 1;
    way->way_out_end = 0;
    way->bounds = bounds_around_point(walker->position);
    if (!way->lags) walker->planned_goal = walker->goal;
    own->swerve = (vec2){0, 0};
    own->wasted = 0;
    own->home =
        (home){.place = walker->position, .is_loose = is_loose, .calm_for = 2 * CALM, .retries = own->home.retries};
}

static bool is_home_taken(const ng_crowd *crowd, const home *own, const disc *body) {
    vec2 place = from_above(own->place);
    disc_iterator near = discs_near(&crowd->table, place, body->radius + crowd->table.widest);
    for (const disc *other; (other = next_disc(&near));) {
        const stance *shown = &crowd->stances.items[other->number];
        double least = 0.95 * (body->radius + other->radius);
        if (other->number != body->number && (shown->has_stopped || shown->role == ROLE_FIXED) &&
            discs_share_floor(body, other) && vec2_distance(other->place, place) < least &&
            vec2_distance(shown->home, place) < least)
            return true;
    }
    return false;
}

/* One that was sent there plans its way back. One that merely stood there is content. */
static void give_up_return(const ng_crowd *crowd, home *own, ng_walker *walker) {
    const disc *body = &crowd->discs.items[walker->seat];
    double away = vec3_distance(own->place, walker->position) / body->radius;
    bool is_content = away < (own->is_loose ? LOOSELY_NEAR_ENOUGH : NEAR_ENOUGH) ||
                      (away < LOOSELY_NEAR_ENOUGH && is_home_taken(crowd, own, body));
    if (!is_content && walker->errand != ERRAND_NONE && own->retries < MOST_RETRIES) {
        own->retries++;
        walker->errand = ERRAND_UNDER_WAY;
        walker_forget_route(walker);
    }
    own->place = walker->position;
    own->is_returning = false;
}

void ng_mind_home(const ng_crowd *crowd, member *own, ng_walker *walker, bool is_disturbed) {
    home *self = &own->home;
    if (own->yields_to != NOBODY) self->is_returning = false;
    bool is_at_home = distance_from_above(self->place, walker->position) <= TOUCH;
    if (self->is_returning) {
        if (is_at_home) self->place = walker->position;
        self->is_returning = !is_at_home;
        if (!is_at_home && own->stalled_for > LONGEST_RETURN_STALL) give_up_return(crowd, self, walker);
        return;
    }
    bool was_calm = self->calm_for > CALM;
    if (own->yields_to != NOBODY)
        self->calm_for = 0;
    else if (self->is_loose && was_calm)
        self->place = walker->position;
    else
        self->calm_for = is_disturbed ? 0 : self->calm_for + crowd->seconds;
    if (is_at_home && !is_disturbed) self->place = walker->position;
    if (self->calm_for <= CALM || is_same_place(self->place, walker->position)) return;
    self->is_returning = grid_line_is_clear(walker->grid, walker->position, self->place, NG_DIAGONALS_STRICT) &&
                         !is_home_taken(crowd, self, &crowd->discs.items[walker->seat]);
    if (!self->is_returning) give_up_return(crowd, self, walker);
}
