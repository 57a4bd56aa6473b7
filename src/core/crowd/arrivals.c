#include "core/crowd/arrivals.h"

#include "core/base/containers.h"
#include "core/crowd/chains.h"
#include "core/crowd/observing.h"
#include "core/crowd/stopping.h"
#include "core/queries/ground/heights.h"
#include "core/walk/goals.h"

/* Where its route would end now. One who chases stays while its quarry shifts a little. */
static ng_vec3 goal_of(const member *own, const ng_walker *walker) {
    bool is_as_planned = walker->field || walker->route.ends_short || vec3_equal(walker->goal, walker->planned_goal);
    ng_vec3 goal = is_as_planned ? own->end : grid_point_of(walker->grid, walker->goal);
    /* The ground that it was on may have gone. */
    if (!is_as_planned || fabs(goal.y - walker->position.y) > walker->grid->probe.limits.step)
        ng_put_near_ground(walker->grid, &goal);
    return goal;
}

/* A queue may reach down the stairs from a goal that is full. */
static bool is_on_storey_of(const ng_crowd *crowd, const claim *claimed) {
    const ng_walker *walker = walker_at(crowd, claimed->number);
    const ng_grid *grid = walker->grid;
    double apart = fabs(walker->position.y - claimed->goal.y);
    if (apart < grid_body_height(grid) / 2) return true;
    ng_vec3 nearest = at_height(from_above(walker->position), claimed->goal.y);
    ng_put_on_ground(grid, &nearest);
    return crowd->chain.items[claimed->number].doorways == 0 &&
           fabs(nearest.y - walker->position.y) < grid->probe.limits.height / 2;
}

static void set_out_again(ng_crowd *crowd, uint32_t number) {
    ng_walker *walker = walker_at(crowd, number);
    member *own = &crowd->members.items[number];
    own->home.retries++;
    own->gathering = (gathering){.has_company = own->gathering.has_company};
    walker->goal_state = GOAL_PURSUED;
    walker_forget_route(walker);
    ng_take_snapshot(crowd, number);
}

static void judge(ng_crowd *crowd, uint32_t number, bool is_there, bool awaits_others) {
    ng_walker *walker = walker_at(crowd, number);
    member *own = &crowd->members.items[number];
    if (is_there && walker->goal_state == GOAL_PURSUED) {
        ng_settle(own, walker, true);
        ng_take_snapshot(crowd, number);
    }
    if (walker->goal_state != GOAL_REACHED && !is_there) return;
    own->arrival.short_for = is_there ? 0 : own->arrival.short_for + REVIEW_INTERVAL;
    own->arrival.is_there = is_there || (own->arrival.is_there && own->arrival.short_for < ARRIVAL_GRACE);
    if (!own->arrival.is_there && (!awaits_others || own->arrival.short_for > LONGEST_FILLING))
        set_out_again(crowd, number);
}

/* Whether only a few steps, and nobody, lie between it and its range. It can squeeze past the blocked. */
static bool has_free_way_into_range(const ng_crowd *crowd, uint32_t number) {
    const ng_walker *walker = walker_at(crowd, number);
    const disc *body = &crowd->discs.items[number];
    vec2 inwards = vec2_sub(crowd->snapshots.items[number].goal, body->place);
    double gap = vec2_length(inwards) - walker->options.within * walker_cells_per_unit(walker);
    if (walker->field || gap <= 0 || gap > SIGHT * body->radius) return false;
    vec2 edge = vec2_along(body->place, vec2_unit(inwards), gap);
    disc_iterator near = discs_near(&crowd->table, body->place, gap + body->radius + crowd->table.widest);
    for (const disc *other; (other = next_disc(&near));) {
        double share = crowd->snapshots.items[other->number].is_blocked ? SQUEEZING_PAST : SAME_SPOT;
        if (other->number != number && disc_minds(body, other) &&
            vec2_distance(other->place, nearest_on_segment(other->place, body->place, edge)) <
                share * (body->radius + other->radius))
            return false;
    }
    return walker_can_see(walker, point_towards(walker->grid, walker->position, edge));
}

/* One who is held up outside its range walks round those in it. */
static void judge_range(ng_crowd *crowd, uint32_t number) {
    const ng_walker *walker = walker_at(crowd, number);
    member *own = &crowd->members.items[number];
    if (own->progress.is_blocked && !has_given_up(own) && has_free_way_into_range(crowd, number)) {
        own->progress = fresh_progress();
        set_out_again(crowd, number);
        return;
    }
    bool has_stopped = walker->goal_state == GOAL_REACHED || own->progress.is_blocked;
    if (!has_stopped && own->progress.held_for > 0 && !has_given_up(own))
        own->gathering.wanted =
            vec2_scale(vec2_sub(crowd->snapshots.items[number].goal, from_above(route_end(&walker->route.plan))), 0.5);
    judge(crowd, number, has_stopped && ng_walker_is_within_range(walker), false);
}

/* One who makes way is judged by its home, as it was before. */
static bool is_to_be_judged(const ng_crowd *crowd, uint32_t number) {
    const member_snapshot *shown = &crowd->snapshots.items[number];
    const ng_walker *walker = walker_at(crowd, number);
    if (!walker || !(shown->has_stopped || shown->insists || shown->is_blocked) || shown->role == ROLE_CROSSING)
        return false;
    if (walker->needs_route && walker->goal_state == GOAL_PURSUED) return false;
    if (!shown->has_stopped)
        return walker->route.plan.outcome == NG_FOUND && !walker->route.lags && !route_is_leading_out(&walker->route);
    return walker->goal_state == GOAL_REACHED &&
           is_same_place(crowd->members.items[number].home.place, walker->position);
}

static void list_claims(ng_crowd *crowd) {
    crowd->claims.count = 0;
    for (uint32_t n = 0; n < slot_count(crowd); n++) {
        member *own = &crowd->members.items[n];
        if (crowd->snapshots.items[n].is_blocked) own->turn.is_to_be_judged = true;
        if (!is_to_be_judged(crowd, n)) continue;
        const ng_walker *walker = walker_at(crowd, n);
        bool is_done = walker->goal_state == GOAL_REACHED;
        own->end = goal_of(own, walker);
        if (ng_walker_has_range(walker))
            judge_range(crowd, n);
        else if (member_is_at_end(own, walker))
            judge(crowd, n, is_done || own->progress.is_blocked, false);
        else if (is_done || crowd->snapshots.items[n].is_blocked || crowd->snapshots.items[n].aims_at_stop)
            crowd->claims.items[crowd->claims.count++] = (claim){own->end, n};
    }
}

static bool claim_precedes(const void *a, const void *b) {
    const claim *first = a;
    const claim *second = b;
    if (first->goal.x != second->goal.x) return first->goal.x < second->goal.x;
    if (first->goal.z != second->goal.z) return first->goal.z < second->goal.z;
    return first->goal.y != second->goal.y ? first->goal.y < second->goal.y : first->number < second->number;
}

static bool has_closed_up(const ng_crowd *crowd, uint32_t number) {
    const disc *body = &crowd->discs.items[number];
    uint32_t before = crowd->chain.items[number].from;
    if (crowd->snapshots.items[number].role != ROLE_WALKING || crowd->members.items[number].progress.held_for > 1)
        return true;
    return before != NOBODY && vec2_distance(body->place, crowd->discs.items[before].place) <
                                   (1 + CLOSE_UP) * body->radius + crowd->discs.items[before].radius;
}

/* Those who were put on top of each other are judged once nearly all have parted. */
static bool is_parting(const ng_crowd *crowd, const claim *claims, size_t count) {
    size_t parting = 0;
    for (const claim *each = claims; each < claims + count; each++)
        parting +=
            crowd->members.items[each->number].cluster.is_in && (crowd->discs.items[each->number].flags & DISC_STIRS);
    return parting > count / 256;
}

/* Whether one of them is stuck in a doorway, though there is room beyond that. */
static bool is_anyone_kept_out(const ng_crowd *crowd, const claim *claims, size_t count, const free_room *room) {
    for (const claim *each = claims; each < claims + count; each++) {
        const chain_link *own = &crowd->chain.items[each->number];
        if (own->search == crowd->chain_searches && own->doorways > room->doorways) return true;
    }
    return false;
}

static bool judge_gathering(ng_crowd *crowd, const claim *claims, size_t count) {
    if (is_parting(crowd, claims, count)) return true;
    free_room room;
    if (!ng_follow_chains(crowd, claims, count, &room)) return false;
    double furthest = is_anyone_kept_out(crowd, claims, count, &room) ? INFINITY : GATHERING_SPREAD * room.distance;
    for (const claim *each = claims; each < claims + count; each++) {
        member *own = &crowd->members.items[each->number];
        bool is_there = fills_goal(crowd, each->number) && is_on_storey_of(crowd, each);
        if (is_there && !has_closed_up(crowd, each->number)) continue;
        bool is_in_its_place = own->home.retries == 0 &&
                               vec2_dot(own->gathering.offset,
                                        vec2_sub(crowd->discs.items[each->number].place, from_above(each->goal))) > 0;
        own->home.is_loose = true;
        own->gathering.may_spread = is_there && crowd->chain.items[each->number].distance < furthest;
        if (!is_there && own->home.retries > 0 && !has_given_up(own))
            own->gathering.wanted =
                room.doorways == UINT32_MAX ? (vec2){0, 0} : vec2_sub(room.place, from_above(each->goal));
        /* Those round it have moved since it began to look for room. */
        bool tries_again = !is_there && own->progress.is_blocked && count > 1 && own->home.retries < TRIES_FOR_ROOM &&
                           room.doorways == 0 && crowd->chain.items[each->number].search == crowd->chain_searches;
        if (tries_again) set_out_again(crowd, each->number);
        judge(crowd, each->number, is_there,
              (is_in_its_place && own->gathering.is_filling) || own->gathering.has_entrance);
    }
    return true;
}

bool ng_review_arrivals(ng_crowd *crowd, bool is_anyone_busy) {
    if (!crowd->needs_review || (is_anyone_busy && !is_due(crowd, REVIEW_INTERVAL, 0))) return true;
    list_claims(crowd);
    NG_SORT(crowd->claims, claim_precedes);
    const claim *all = crowd->claims.items;
    for (size_t first = 0, end = 0; first < crowd->claims.count; first = end) {
        while (end < crowd->claims.count && vec3_equal(all[end].goal, all[first].goal)) end++;
        if (!judge_gathering(crowd, all + first, end - first)) return false;
    }
    crowd->needs_review = is_anyone_busy;
    return true;
}
