/* A crowd's step: its beats, and their phases. */
#include "core/crowd/jobs.h"
#include "core/crowd/moves/contacts.h"
#include "core/crowd/plans/planning.h"
#include "core/crowd/ways/arrivals.h"
#include "core/crowd/ways/crossings.h"
#include "core/crowd/ways/gatherings.h"
#include "core/crowd/ways/turns.h"
#include "core/walk/motion.h"

static void run_phase(ng_crowd *crowd, ng_job_function *job, const ng_job_runner *jobs) {
    uint32_t count = (seat_count(crowd) + MEMBERS_PER_JOB - 1) / MEMBERS_PER_JOB;
    if (jobs && count > 1) {
        jobs->run(jobs->context, job, crowd, count);
        return;
    }
    for (uint32_t n = 0; n < count; n++) job(crowd, n);
}

typedef struct census {
    double mean_radius;
    double briskest; /* In radii a second. */
    bool is_anyone_busy;
    bool is_out_of_memory;
} census;

static void list_if(number_list *list, const disc *body, uint32_t flag) {
    if (body->flags & flag) list->items[list->count++] = body->number;
}

static census take_census(ng_crowd *crowd) {
    crowd->unplanned.count = 0;
    crowd->claimants.count = 0;
    crowd->crossers.count = 0;
    crowd->gatherers.count = 0;
    crowd->discs.count = seat_count(crowd);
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
        fastest = NG_MAX(fastest, body->pace);
        made.mean_radius += body->radius;
        if (body->pace > made.briskest * body->radius) made.briskest = body->pace / body->radius;
    }
    made.is_anyone_busy = flags & (DISC_BUSY | DISC_STIRS);
    crowd->needs_review = crowd->needs_review || (flags & (DISC_BUSY | DISC_STIRS));
    made.is_out_of_memory = flags & DISC_OUT_OF_MEMORY;
    made.mean_radius /= crowd->roster.taken;
    if (fastest > crowd->fastest || crowd->crossers.count > 0) crowd->surprised_at = crowd->clock;
    crowd->fastest = fastest;
    return made;
}

static void let_time_pass(ng_crowd *crowd, const ng_job_runner *jobs) {
    ng_grant_turns(crowd);
    ng_advance_crossers(crowd);
    run_phase(crowd, ng_intend_job, jobs);
    for (int round = 0; round < EASING_ROUNDS; round++) {
        run_phase(crowd, ng_ease_job, jobs);
        NG_SWAP(vec2 *, crowd->moves.items, crowd->next_moves.items);
        NG_SWAP(size_t, crowd->moves.capacity, crowd->next_moves.capacity);
    }
    run_phase(crowd, ng_move_job, jobs);
    crowd->clock += crowd->seconds;
}

/* Leaves its length in crowd->seconds. */
static ng_status run_beat(ng_crowd *crowd, double left, int beats_left, const ng_job_runner *jobs, ng_error *error) {
    crowd->seconds = NG_MIN(left, LONGEST_BEAT);
    run_phase(crowd, ng_observe_job, jobs);
    crowd->needs_review = crowd->needs_review || crowd->revision != crowd->world->revision;
    crowd->revision = crowd->world->revision;
    census counted = take_census(crowd);
    if (counted.is_out_of_memory) return NG_OUT_OF_MEMORY(error);
    crowd->seconds = ng_substep_length(left, counted.briskest, beats_left);
    ng_add_discs_ahead(crowd);
    ng_disc_table_fill(&crowd->table, crowd->discs.items, crowd->discs.count, (SIGHT + 2) * counted.mean_radius);
    NG_TRY(ng_plan_for_crowd(crowd, error));
    if (crowd->seconds == 0) return NG_OK;
    if (crowd->needs_review) ng_tally_gatherings(crowd);
    if (!ng_review_arrivals(crowd, counted.is_anyone_busy)) return NG_OUT_OF_MEMORY(error);
    let_time_pass(crowd, jobs);
    return NG_OK;
}

static ng_status check_grids(ng_crowd *crowd, ng_error *error) {
    NG_TRY(ng_world_check_ready(crowd->world, error));
    for (uint32_t n = 0; crowd->destroyed_grids != crowd->world->destroyed_grids && n < seat_count(crowd); n++) {
        if (walker_at(crowd, n) && walker_at(crowd, n)->grid->is_destroyed)
            return NG_FAIL(error, NG_ERROR_STATE, "the grid of member %llu has been destroyed",
                           (unsigned long long)member_id(&crowd->roster, n));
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
    if (crowd->roster.is_disturbed) crowd->surprised_at = crowd->clock;
    crowd->needs_review = crowd->needs_review || crowd->roster.is_disturbed;
    crowd->roster.is_disturbed = true;
    if (crowd->roster.taken == 0) return NG_OK;
    int beats_left = MOST_BEATS;
    do {
        NG_TRY(run_beat(crowd, seconds, beats_left--, jobs, error));
        seconds -= crowd->seconds;
    } while (seconds > 0);
    for (uint32_t n = 0; n < seat_count(crowd); n++)
        crowd->busy_count += (crowd->discs.items[n].flags & DISC_BUSY) != 0;
    crowd->roster.is_disturbed = false;
    crowd->roster.steps++;
    return NG_OK;
}
