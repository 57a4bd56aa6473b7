#include "core/crowd/ways/turns.h"

#include "core/crowd/ways/passages.h"

static bool is_inside(const member *own) {
    return own->passage.distance == 0;
}

static bool asked_before(const ng_crowd *crowd, uint32_t number, uint32_t other) {
    double first = crowd->members.items[number].turn.asked_at;
    double second = crowd->members.items[other].turn.asked_at;
    return first < second || (first == second && number < other);
}

static bool goes_before(const ng_crowd *crowd, uint32_t number, uint32_t other) {
    const member *own = &crowd->members.items[number];
    const member *rival = &crowd->members.items[other];
    if (crowd->discs.items[number].flags & DISC_CROSSING) return true;
    /* Where passages branch, those who wait could wait for each other in a ring. */
    if (!own->turn.is_granted && crowd->clock - rival->turn.asked_at > LONGEST_WAIT) return false;
    /* One who is in the passage must get out of it before anyone can get through. */
    if (is_inside(own) != is_inside(rival)) return is_inside(own);
    if (own->turn.is_granted != rival->turn.is_granted && is_inside(own)) return own->turn.is_granted;
    if (own->turn.is_granted) return !rival->turn.is_granted || asked_before(crowd, number, other);
    return !rival->turn.is_granted && rival->turn.asked_at - own->turn.asked_at > LONGEST_STREAM;
}

static bool has_way_clear(const ng_crowd *crowd, uint32_t number) {
    const passage *own = &crowd->members.items[number].passage;
    for (size_t n = 0; n < crowd->claimants.count; n++) {
        uint32_t other = crowd->claimants.items[n];
        double both_radii = crowd->discs.items[number].radius + crowd->discs.items[other].radius;
        if (other != number && goes_before(crowd, other, number) &&
            ng_passages_conflict(own, &crowd->members.items[other].passage, both_radii))
            return false;
    }
    return true;
}

void ng_grant_turns(ng_crowd *crowd) {
    for (size_t n = 0; n < crowd->claimants.count; n++) {
        uint32_t number = crowd->claimants.items[n];
        member *own = &crowd->members.items[number];
        if (!own->turn.is_to_be_judged) continue;
        own->turn.is_to_be_judged = false;
        bool gives_up = own->turn.is_granted && walker_at(crowd, number)->stalled_for > LONGEST_STALL_WITH_TURN &&
                        crowd->clock - own->turn.asked_at > LONGEST_STALL_WITH_TURN;
        if (gives_up) own->turn.asked_at = crowd->clock;
        own->turn.is_granted = !gives_up && has_way_clear(crowd, number);
    }
}
