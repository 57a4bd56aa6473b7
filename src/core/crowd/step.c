/* A crowd's step: its substeps, their phases, and the jobs that those are split into. */
#include "core/crowd/arrivals.h"
#include "core/crowd/contacts.h"
#include "core/crowd/course.h"
#include "core/crowd/crossings.h"
#include "core/crowd/detours.h"
#include "core/crowd/intending.h"
#include "core/crowd/moving.h"
#include "core/crowd/observing.h"
#include "core/crowd/passages.h"
#include "core/crowd/planning.h"
#include "core/crowd/traffic.h"
#include "core/walk/motion.h"

enum { MEMBERS_PER_JOB = 128 };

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
    return (span){job * MEMBERS_PER_JOB, NG_MIN((job + 1) * MEMBERS_PER_JOB, slot_count(crowd))};
}

static void pick_if(shortlist *list, uint32_t number, bool is_picked) {
    list->numbers[list->count] = number;
    list->count += is_picked;
}

/* Between steps, a game pushes a large crowd out of the cache. The next one's walker was fetched a turn ago. */
NG_INLINE void prefetch_members(const ng_crowd *crowd, const shortlist *list, uint32_t at) {
    if (at + 2 >= list->count) return;
    uint32_t next = list->numbers[at + 1];
    uint32_t after_next = list->numbers[at + 2];
    const ng_walker *walker = walker_at(crowd, after_next);
    prefetch_bytes(&crowd->members.items[after_next], offsetof(member, passage.points));
    prefetch_bytes(&crowd->snapshots.items[after_next], sizeof(member_snapshot));
    if (walker) prefetch_bytes(walker, sizeof *walker);
    if (walker_at(crowd, next)) NG_PREFETCH(walker_at(crowd, next)->route.plan.points.items);
}

static void observe_job(void *work, uint32_t job) {
    ng_crowd *crowd = work;
    span own = span_of_job(crowd, job);
    shortlist alert = {0};
    for (uint32_t n = own.first; n < own.end; n++) pick_if(&alert, n, !may_coast_on(crowd, n));
    for (uint32_t at = 0; at < alert.count; at++) {
        prefetch_members(crowd, &alert, at);
        uint32_t number = alert.numbers[at];
        if (crowd->coasts.items[number].is_on) ng_stop_coasting(crowd, number);
        ng_observe(crowd, number);
    }
}

static void intend_job(void *work, uint32_t job) {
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
    for (uint32_t at = 0; at < alert.count; at++) {
        if (outgrows_cache(crowd)) prefetch_members(crowd, &alert, at);
        ng_intend(crowd, alert.numbers[at]);
    }
}

static void ease_job(void *work, uint32_t job) {
    ng_crowd *crowd = work;
    span own = span_of_job(crowd, job);
    shortlist touching = {0};
    for (uint32_t n = own.first; n < own.end; n++) pick_if(&touching, n, crowd->intents.items[n].neighbour_count > 0);
    for (uint32_t at = 0; at < touching.count; at++) NG_PREFETCH(&crowd->surroundings.items[touching.numbers[at]]);
    for (uint32_t at = 0; at < touching.count; at++) ng_ease_move(crowd, touching.numbers[at]);
}

static void move_job(void *work, uint32_t job) {
    ng_crowd *crowd = work;
    span own = span_of_job(crowd, job);
    shortlist alert = {0};
    shortlist coasting = {0};
    for (uint32_t n = own.first; n < own.end; n++) {
        pick_if(&alert, n, !crowd->coasts.items[n].is_on);
        pick_if(&coasting, n, crowd->coasts.items[n].is_on);
    }
    for (uint32_t at = 0; at < coasting.count; at++) coast_on(crowd, coasting.numbers[at]);
    for (uint32_t at = 0; at < alert.count; at++) {
        if (outgrows_cache(crowd)) prefetch_members(crowd, &alert, at);
        ng_make_move(crowd, alert.numbers[at]);
    }
}

static void run_phase(ng_crowd *crowd, ng_job_function *job, const ng_job_runner *jobs) {
    uint32_t count = (slot_count(crowd) + MEMBERS_PER_JOB - 1) / MEMBERS_PER_JOB;
    if (jobs && count > 1) {
        jobs->run(jobs->context, job, crowd, count);
        return;
    }
    for (uint32_t n = 0; n < count; n++) job(crowd, n);
}

typedef struct census {
    double mean_radius;
    uint32_t in_throng;
    double briskest; /* In radii a second. */
    bool is_anyone_busy;
    bool is_out_of_memory;
} census;

static void list_if(number_list *list, const disc *body, uint32_t flag) {
    NG_ASSERT(!(body->flags & flag) || list->count < list->capacity);
    if (body->flags & flag) list->items[list->count++] = body->number;
}

static census take_census(ng_crowd *crowd) {
    crowd->unplanned.count = 0;
    crowd->claimants.count = 0;
    crowd->crossers.count = 0;
    crowd->gatherers.count = 0;
    crowd->discs.count = slot_count(crowd);
    census made = {0};
    double fastest = 0;
    uint32_t flags = 0;
    for (const disc *body = crowd->discs.items; body < crowd->discs.items + crowd->discs.count; body++) {
        if (body->flags & ~(uint32_t)(DISC_PRESENT | DISC_BUSY | DISC_STIRS)) {
            list_if(&crowd->unplanned, body, DISC_WANTS_PLAN);
            list_if(&crowd->claimants, body, DISC_HAS_PASSAGE);
            list_if(&crowd->crossers, body, DISC_CROSSING);
            list_if(&crowd->gatherers, body, DISC_GATHERS);
        }
        flags |= body->flags;
        made.in_throng += (body->flags & DISC_IN_THRONG) != 0;
        fastest = NG_MAX(fastest, body->pace);
        made.mean_radius += body->radius;
        if (body->pace > made.briskest * body->radius) made.briskest = body->pace / body->radius;
    }
    made.is_anyone_busy = flags & (DISC_BUSY | DISC_STIRS);
    crowd->needs_review = crowd->needs_review || (flags & (DISC_BUSY | DISC_STIRS));
    crowd->has_fixed = flags & DISC_FIXED;
    made.is_out_of_memory = flags & DISC_OUT_OF_MEMORY;
    made.mean_radius /= crowd->slots.taken;
    if (fastest > crowd->fastest || crowd->crossers.count > 0) crowd->surprised_at = crowd->clock;
    crowd->fastest = fastest;
    return made;
}

static void let_time_pass(ng_crowd *crowd, const ng_job_runner *jobs) {
    ng_grant_turns(crowd);
    ng_advance_crossers(crowd);
    run_phase(crowd, intend_job, jobs);
    for (int round = 0; round < EASING_ROUNDS; round++) {
        run_phase(crowd, ease_job, jobs);
        NG_SWAP(vec2 *, crowd->moves.items, crowd->next_moves.items);
        NG_SWAP(size_t, crowd->moves.capacity, crowd->next_moves.capacity);
    }
    run_phase(crowd, move_job, jobs);
    crowd->clock += crowd->seconds;
}

/* Where many queue, smaller buckets spare a look at those who are out of sight. */
static double bucket_size_for(const ng_crowd *crowd, const census *counted) {
    return (SIGHT + 2) * counted->mean_radius / (counted->in_throng > crowd->slots.taken / 4 ? 2 : 1);
}

/* Leaves its length in crowd->seconds. */
static ng_status run_substep(ng_crowd *crowd, double left, int substeps_left, const ng_job_runner *jobs,
                             ng_error *error) {
    crowd->seconds = NG_MIN(left, LONGEST_SUBSTEP);
    run_phase(crowd, observe_job, jobs);
    crowd->needs_review = crowd->needs_review || crowd->revision != crowd->world->revision;
    crowd->revision = crowd->world->revision;
    census counted = take_census(crowd);
    if (counted.is_out_of_memory) return NG_OUT_OF_MEMORY(error);
    crowd->seconds = ng_substep_length(left, counted.briskest, substeps_left);
    ng_add_discs_ahead(crowd);
    ng_disc_table_fill(&crowd->table, crowd->discs.items, crowd->discs.count, bucket_size_for(crowd, &counted));
    /* A crowd at rest stays so. */
    if (counted.is_anyone_busy) NG_TRY(ng_choose_detours(crowd, error));
    NG_TRY(ng_plan_for_crowd(crowd, error));
    NG_TRY(ng_keep_to_detours(crowd, error));
    if (crowd->seconds == 0) return NG_OK;
    if (crowd->needs_review && (!counted.is_anyone_busy || is_due(crowd, REVIEW_INTERVAL / 4, 0)))
        ng_tally_gatherings(crowd);
    if (!ng_review_arrivals(crowd, counted.is_anyone_busy)) return NG_OUT_OF_MEMORY(error);
    let_time_pass(crowd, jobs);
    return NG_OK;
}

static ng_status check_grids(ng_crowd *crowd, ng_error *error) {
    NG_TRY(ng_world_check_ready(crowd->world, error));
    for (uint32_t n = 0; crowd->destroyed_grids != crowd->world->destroyed_grids && n < slot_count(crowd); n++) {
        if (walker_at(crowd, n) && walker_at(crowd, n)->grid->is_destroyed)
            return NG_FAIL(error, NG_ERROR_STATE, "the grid of member %llu has been destroyed",
                           (unsigned long long)member_id(&crowd->slots, n));
    }
    crowd->destroyed_grids = crowd->world->destroyed_grids;
    return NG_OK;
}

ng_status ng_crowd_step(ng_crowd *crowd, double seconds, const ng_job_runner *jobs, ng_error *error) {
    NG_REQUIRE(crowd, error);
    if (jobs) NG_REQUIRE(jobs->run, error);
    NG_TRY(ng_check_range(seconds, 0, NG_MAX_LENGTH, "seconds", error));
    NG_TRY(check_grids(crowd, error));
    crowd->planner.work = 0;
    crowd->busy_count = 0;
    if (crowd->slots.is_disturbed) crowd->surprised_at = crowd->clock;
    crowd->needs_review = crowd->needs_review || crowd->slots.is_disturbed;
    crowd->slots.is_disturbed = true;
    if (crowd->slots.taken == 0) return NG_OK;
    if (!ng_watch_traffic(crowd)) return NG_OUT_OF_MEMORY(error);
    crowd->step_seconds = seconds;
    int substeps_left = MOST_SUBSTEPS;
    do {
        NG_ASSERT(substeps_left > 0);
        NG_TRY(run_substep(crowd, seconds, substeps_left--, jobs, error));
        seconds -= crowd->seconds;
    } while (seconds > 0);
    for (uint32_t n = 0; n < slot_count(crowd); n++)
        crowd->busy_count += (crowd->discs.items[n].flags & DISC_BUSY) != 0;
    crowd->slots.is_disturbed = false;
    crowd->slots.steps++;
    return NG_OK;
}
