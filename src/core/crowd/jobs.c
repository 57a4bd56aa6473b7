#include "core/crowd/jobs.h"

#include "core/crowd/coasting.h"
#include "core/crowd/moves/contacts.h"
#include "core/crowd/moves/intending.h"
#include "core/crowd/moves/moving.h"
#include "core/crowd/observing.h"

/* The members that one job is about. */
typedef struct span {
    uint32_t first, end;
} span;

/* Those of them who need some work. Who does is hard to predict, so they are picked without a branch. */
typedef struct shortlist {
    uint32_t count;
    uint32_t numbers[MEMBERS_PER_JOB];
} shortlist;

static span span_of_job(const ng_crowd *crowd, uint32_t job) {
    return (span){job * MEMBERS_PER_JOB, NG_MIN((job + 1) * MEMBERS_PER_JOB, seat_count(crowd))};
}

static void pick_if(shortlist *list, uint32_t number, bool is_picked) {
    list->numbers[list->count] = number;
    list->count += is_picked;
}

/* Between steps, a game pushes a large crowd out of the cache. The next one's walker was fetched a turn ago. */
NG_INLINE void prefetch_members(const ng_crowd *crowd, uint32_t next, uint32_t after_next) {
    const ng_walker *walker = walker_at(crowd, after_next);
    prefetch_bytes(&crowd->members.items[after_next], offsetof(member, passage.points));
    prefetch_bytes(&crowd->stances.items[after_next], sizeof(stance));
    if (walker) prefetch_bytes(walker, sizeof *walker);
    if (walker_at(crowd, next)) NG_PREFETCH(walker_at(crowd, next)->route.plan.points.items);
}

void ng_observe_job(void *work, uint32_t job) {
    ng_crowd *crowd = work;
    span own = span_of_job(crowd, job);
    shortlist alert = {0};
    for (uint32_t n = own.first; n < own.end; n++) pick_if(&alert, n, !may_coast_on(crowd, n));
    for (uint32_t at = 0; at < alert.count; at++) {
        if (at + 2 < alert.count) prefetch_members(crowd, alert.numbers[at + 1], alert.numbers[at + 2]);
        uint32_t number = alert.numbers[at];
        if (crowd->coasts.items[number].is_on) ng_stop_coasting(crowd, number);
        ng_observe(crowd, number);
    }
}

void ng_intend_job(void *work, uint32_t job) {
    ng_crowd *crowd = work;
    span own = span_of_job(crowd, job);
    shortlist alert = {0};
    for (uint32_t n = own.first; n < own.end; n++) {
        const coast *going = &crowd->coasts.items[n];
        bool must_look = going->is_on & was_surprised(crowd, going);
        if (must_look && ng_coast_is_in_danger(crowd, n, ng_contact_reach(crowd, &crowd->discs.items[n])))
            ng_stop_coasting(crowd, n);
        crowd->moves.items[n] = vec2_scale(going->velocity, crowd->seconds);
        crowd->next_moves.items[n] = crowd->moves.items[n];
        pick_if(&alert, n, !going->is_on);
    }
    for (uint32_t at = 0; at < alert.count; at++) ng_intend(crowd, alert.numbers[at]);
}

void ng_ease_job(void *work, uint32_t job) {
    ng_crowd *crowd = work;
    span own = span_of_job(crowd, job);
    shortlist touching = {0};
    for (uint32_t n = own.first; n < own.end; n++) pick_if(&touching, n, crowd->intents.items[n].neighbour_count > 0);
    for (uint32_t at = 0; at < touching.count; at++) NG_PREFETCH(&crowd->surroundings.items[touching.numbers[at]]);
    for (uint32_t at = 0; at < touching.count; at++) ng_ease_move(crowd, touching.numbers[at]);
}

void ng_move_job(void *work, uint32_t job) {
    ng_crowd *crowd = work;
    span own = span_of_job(crowd, job);
    shortlist alert = {0};
    shortlist coasting = {0};
    for (uint32_t n = own.first; n < own.end; n++) {
        pick_if(&alert, n, !crowd->coasts.items[n].is_on);
        pick_if(&coasting, n, crowd->coasts.items[n].is_on);
    }
    for (uint32_t at = 0; at < coasting.count; at++) coast_on(crowd, coasting.numbers[at]);
    for (uint32_t at = 0; at < alert.count; at++) ng_make_move(crowd, alert.numbers[at]);
}
