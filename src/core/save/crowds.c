/* Saving crowds. */
#include "core/crowd/crowd.h"
#include "core/crowd/planning.h"
#include "core/crowd/traffic.h"
#include "core/save/records.h"
#include "core/search/query.h"

static void archive_vectors(archive *self, vec2 *const *vectors, size_t count) {
    for (size_t n = 0; n < count; n++) ng_archive_reals(self, EACH(double, &vectors[n]->x, &vectors[n]->z), FURTHEST);
}

static void archive_passage(archive *self, passage *own) {
    ARCHIVE(self, own->count);
    if (!archive_expect(self, own->count <= MOST_PASSAGE_POINTS, "a member")) return;
    for (uint32_t n = 0; n < own->count; n++) ng_archive_point(self, &own->points[n], FURTHEST);
    ng_archive_real(self, &own->width, FURTHEST);
    ng_archive_real(self, &own->distance, FURTHEST);
    ng_archive_flag(self, &own->has_link);
    ng_archive_point(self, &own->landing, FURTHEST);
}

static void archive_gate(archive *self, gate *own) {
    archive_vectors(self, EACH(vec2, &own->ends[0], &own->ends[1]));
    ng_archive_reals(self, EACH(double, &own->heights.low, &own->heights.high), FURTHEST);
    ARCHIVE(self, own->link);
}

static void archive_number(archive *self, uint32_t *number, uint32_t occupants) {
    ARCHIVE(self, *number);
    if (!archive_expect(self, *number == NOBODY || *number < occupants, "a member")) *number = NOBODY;
}

static void archive_detour(archive *self, member *own, uint32_t occupants) {
    ng_archive_flag(self, &own->detour.backs_out);
    ng_archive_reals(self,
                     EACH(double, &own->detour.not_before, &own->detour.plug_not_before, &own->detour.committed_until),
                     FURTHEST);
    archive_number(self, &own->detour.suspect, occupants);
    if (own->detour.suspect != NOBODY) archive_gate(self, &own->closed.suspected);
    own->detour.closed_count = ng_archive_below(self, own->detour.closed_count, MOST_CLOSED_GATES + 1);
    for (uint32_t n = 0; n < own->detour.closed_count; n++) {
        closure_cause *cause = &own->closed.causes[n];
        archive_gate(self, &own->closed.items[n]);
        archive_number(self, &cause->plug, occupants);
        ng_archive_flag(self, &cause->is_post);
        ng_archive_reals(self, EACH(double, &cause->place.x, &cause->place.z), INFINITY);
    }
}

static void archive_hindrances(archive *self, member *own, size_t queues) {
    queueing *part = &own->queueing;
    ng_archive_flags(self, EACH(bool, &part->is_in_one, &part->waits_for_turn, &part->spreads, &part->sees_gate,
                                &part->is_from_left, &own->is_in_throng, &own->touches_others, &own->awaits_blockage,
                                &own->blockage.is_door));
    if (part->is_in_one || part->waits_for_turn || part->spreads)
        part->number = ng_archive_below(self, part->number, queues);
    own->sight_lost = ng_archive_below(self, own->sight_lost, SIGHT);
    ng_archive_reals(self,
                     EACH(double, &own->until_lookout, &own->leg_factor, &own->drift.until, &own->blockage.since,
                          &own->blockage.patience),
                     FURTHEST);
    ng_archive_real(self, &own->progress.least_wait, DBL_MAX);
    ng_archive_reals(self, EACH(double, &own->drift.velocity.x, &own->drift.velocity.z), FLT_MAX / 2);
    ng_archive_point(self, &own->leg_start, FURTHEST);
    ng_archive_point(self, &own->leg_end, FURTHEST);
    ng_archive_bounds(self, &own->blockage.cells);
    ng_archive_bounds(self, &own->blockage.door);
}

static void archive_queues(archive *self, ng_crowd *crowd) {
    size_t count = ng_archive_below(self, (uint32_t)crowd->queues.count, MOST_QUEUES + 1);
    if (self->is_reading && count > 0 &&
        archive_allocated(self, NG_RESERVE(&crowd->allocator, crowd->queues, MOST_QUEUES)))
        memset(crowd->queues.items, 0, (crowd->queues.count = count) * sizeof(queue));
    for (size_t n = 0; n < crowd->queues.count; n++) {
        queue *each = &crowd->queues.items[n];
        archive_gate(self, &each->gate);
        ng_archive_bounds(self, &each->cells);
        ng_archive_reals(
            self, EACH(double, &each->width, &each->held_at, &each->shrank_at, &each->turn_began, &each->flowed_at),
            FURTHEST);
        archive_vectors(self, EACH(vec2, &each->way_round, &each->onward, &each->approaches[0], &each->approaches[1]));
        ARCHIVE(self, each->side_with_turn);
        ARCHIVE(self, each->shortest);
        archive_expect(self,
                       each->width >= 0 && each->side_with_turn >= -1 && each->side_with_turn <= 1 &&
                           vec2_length(each->onward) < 2,
                       "a queue");
    }
    ARCHIVE(self, crowd->next_prober);
}

/* With the moves that the crowd has yet to see, which the world does not save. */
static void archive_movers(archive *self, ng_crowd *crowd) {
    ARCHIVE_LENGTH(self, crowd->movers, sizeof(ng_obstacle_id));
    for (size_t n = 0; n < crowd->movers.count; n++) {
        moving_solid *each = &crowd->movers.items[n];
        if (self->is_reading) *each = (moving_solid){0};
        ARCHIVE(self, each->id);
        ng_archive_flag(self, &each->is_steady);
        ng_archive_real(self, &each->seen_at, FURTHEST);
        archive_vectors(self, EACH(vec2, &each->place, &each->velocity));
    }
    const solid_move_log *log = &crowd->world->solid_moves;
    size_t unseen = (size_t)(log->count - first_unseen_move(crowd));
    size_t hint = 0;
    ng_archive_count(self, &unseen, sizeof(ng_obstacle_id));
    for (size_t n = 0; n < unseen && archive_expect(self, unseen <= REMEMBERED_SOLID_MOVES, "a crowd"); n++) {
        ng_obstacle_id id = self->is_reading ? 0 : log->ids[(first_unseen_move(crowd) + n) % REMEMBERED_SOLID_MOVES];
        ARCHIVE(self, id);
        if (self->is_reading) archive_allocated(self, ng_add_mover(crowd, id, &hint));
    }
}

static void archive_private_member(archive *self, member *own, uint32_t occupants) {
    ng_archive_flags(self, EACH(bool, &own->is_clear, &own->is_queued, &own->is_in_counterflow, &own->cluster.is_in,
                                &own->gathering.has_company, &own->gathering.may_spread, &own->gathering.has_entrance,
                                &own->home.is_loose, &own->home.is_returning, &own->turn.is_granted,
                                &own->turn.is_to_be_judged, &own->turn.has_halted, &own->arrival.is_there,
                                &own->progress.is_blocked));
    ng_archive_reals(self,
                     EACH(double, &own->until_scan, &own->progress.held_for, &own->oncoming, &own->coasted,
                          &own->detour_side, &own->corner_offset.side, &own->corner_offset.width,
                          &own->corner_offset.room, &own->gathering.radius, &own->gathering.skirted_for,
                          &own->home.calm_for, &own->turn.asked_at, &own->arrival.short_for),
                     FURTHEST);
    archive_vectors(self, EACH(vec2, &own->swerve, &own->last_move, &own->corner_offset.corner, &own->cluster.middle,
                               &own->cluster.nudge, &own->gathering.wanted, &own->gathering.offset,
                               &own->gathering.pressure, &own->gathering.way_from_entrance));
    ng_archive_point(self, &own->place, FURTHEST);
    ng_archive_point(self, &own->goal, DBL_MAX);
    ng_archive_real(self, &own->progress.least_left, DBL_MAX);
    uint32_t *const counts[] = {&own->yields_to, &own->home.retries, &own->progress.crowding};
    for (size_t n = 0; n < NG_COUNT(counts); n++) ARCHIVE(self, *counts[n]);
    ARCHIVE(self, own->refused_at);
    bool is_in_range = (own->yields_to == NOBODY || own->yields_to < occupants) && fabs(own->corner_offset.side) <= 1 &&
                       fabs(own->detour_side) <= 1 && fabs(own->oncoming) <= 1;
    archive_expect(self, is_in_range, "a member");
    archive_passage(self, &own->passage);
    archive_detour(self, own, occupants);
}

/* One who coasts shows the others what it did when it set out, which cannot be worked out again. */
static void archive_coast(archive *self, ng_crowd *crowd, uint32_t number) {
    coast *own = &crowd->coasts.items[number];
    ng_archive_flag(self, &own->is_on);
    if (!own->is_on) return;
    const ng_walker *walker = walker_at(crowd, number);
    member_snapshot *shown = &crowd->snapshots.items[number];
    disc *body = &crowd->discs.items[number];
    if (self->is_reading) {
        *shown = (member_snapshot){.role = ROLE_WALKING, .yields_to = NOBODY};
        *body =
            (disc){.radius = body_radius_of(walker), .high = 1, .number = number, .flags = DISC_PRESENT | DISC_BUSY};
        crowd->intents.items[number] = (intent){.neighbour_count = 0};
    }
    double pace = body->pace;
    bool gathers = body->flags & DISC_GATHERS;
    bool detours = body->flags & DISC_DETOURS;
    ng_archive_flags(self, EACH(bool, &own->minds_field, &crowd->slots.occupants.items[number].is_touched,
                                &shown->aims_at_stop, &shown->glances, &shown->holds_ground, &gathers, &detours));
    ng_archive_reals(self,
                     EACH(double, &own->began, &own->ends, &pace, &shown->distance, &shown->pace, &shown->firmness,
                          &shown->weight, &shown->corner_offset, &shown->stalled_for),
                     FURTHEST);
    archive_vectors(self, EACH(vec2, &own->velocity, &body->place, &shown->heading, &shown->velocity, &shown->nudge,
                               &shown->goal, &shown->home));
    if (!self->is_reading) return;
    bool is_walking = !walker->needs_route && !route_is_over(&walker->route) && (walker->field || !own->minds_field);
    bool is_sane = pace > 0 && pace <= FLT_MAX && shown->firmness > 0 && shown->weight > 0 && shown->pace > 0 &&
                   vec2_length(shown->heading) < 2 && rules_of(walker->grid)->is_flat;
    if (!archive_expect(self, is_sane && (is_walking || crowd->slots.occupants.items[number].is_touched), "a member"))
        return;
    body->pace = (float)pace;
    disc_set_heading(body, shown->heading);
    body->flags |= (gathers ? DISC_GATHERS : 0) | (detours ? DISC_DETOURS : 0);
    body->team_bit = 1u << crowd->members.items[number].team;
    body->ignored_teams = crowd->members.items[number].ignored_teams;
}

void ng_archive_slots(archive *self, ng_crowd *crowd) {
    size_t count = slot_count(crowd);
    ng_archive_count(self, &count, sizeof(uint32_t));
    if (!archive_expect(self, count <= NG_MAX_MEMBERS, "a crowd")) return;
    if (self->is_reading && !archive_allocated(self, ng_crowd_reserve(crowd, count))) return;
    for (size_t n = 0; n < count; n++) {
        if (self->is_reading) {
            crowd->slots.occupants.items[crowd->slots.occupants.count++] = (member_slot){.walker = NULL};
            crowd->coasts.items[n] = (coast){.is_on = false};
        }
        ARCHIVE(self, crowd->slots.occupants.items[n].generation);
    }
}

/* Otherwise the grid may be gone. */
static bool has_member_on(const ng_crowd *crowd, const ng_grid *grid) {
    for (uint32_t n = 0; n < slot_count(crowd); n++) {
        if (walker_at(crowd, n) && walker_at(crowd, n)->grid == grid) return true;
    }
    return false;
}

/* What a search has found follows from what was asked and how far it has got. */
static void replay_pending(archive *self, crowd_planner *own, bool is_stale) {
    pending_search *asked = &own->pending;
    uint64_t done = asked->kind == PENDING_FIELD ? UINT64_MAX : asked->done;
    bool is_done;
    if (archive_accepts(self, ng_options_check(&asked->options, NULL, NULL), "a crowd's search") &&
        archive_accepts(self, ng_begin_pending(own, NULL), "a crowd's search") && done > 0)
        archive_accepts(self, ng_advance_pending(own, done, &is_done, NULL), "a crowd's search");
    if (is_stale) asked->cursor = 0;
}

static void archive_pending(archive *self, ng_crowd *crowd) {
    pending_search *asked = &crowd->planner.pending;
    uint32_t kind = has_member_on(crowd, asked->grid) ? asked->kind : NOTHING_PENDING;
    ARCHIVE(self, kind);
    if (!archive_expect(self, kind <= PENDING_FIELD, "a crowd's search") || kind == NOTHING_PENDING) return;
    bool is_stale = !self->is_reading && bears_on_searches(asked->grid, asked->cursor);
    uint64_t done = is_stale || kind == PENDING_FIELD ? 0 : asked->done;
    const ng_grid *grid = ng_archive_grid(self, crowd->world, asked->grid);
    ng_archive_flag(self, &is_stale);
    ARCHIVE(self, done);
    ARCHIVE(self, asked->asker);
    ARCHIVE(self, asked->restarts);
    ng_archive_point(self, &asked->from, DBL_MAX);
    ng_archive_point(self, &asked->goal, DBL_MAX);
    ng_archive_options(self, &asked->options);
    ng_archive_filter(self, &asked->options);
    if (!self->is_reading || !archive_expect(self, asked->restarts <= MOST_RESTARTS, "a crowd's search")) return;
    asked->kind = (pending_kind)kind;
    asked->grid = grid;
    asked->done = done;
    replay_pending(self, &crowd->planner, is_stale);
}

static void archive_private_state(archive *self, ng_crowd *crowd) {
    crowd_planner *own = &crowd->planner;
    chunk open = ng_chunk_begin(self, "crwd");
    uint64_t *const counts[] = {&own->work, &own->loans, &own->lender, &crowd->revision};
    for (size_t n = 0; n < NG_COUNT(counts); n++) ARCHIVE(self, *counts[n]);
    ARCHIVE(self, own->cursor);
    ARCHIVE(self, crowd->busy_count);
    ARCHIVE(self, crowd->slots.steps);
    ng_archive_reals(self, EACH(double, &crowd->clock, &crowd->surprised_at, &crowd->fastest, &crowd->table.widest),
                     FURTHEST);
    archive_expect(self, crowd->clock >= 0 && crowd->table.widest >= 0, "a crowd");
    ng_archive_flags(self, EACH(bool, &crowd->needs_review, &crowd->slots.is_disturbed));
    archive_queues(self, crowd);
    archive_movers(self, crowd);
    for (uint32_t n = 0; n < slot_count(crowd) && archive_is_sound(self); n++) {
        if (!walker_at(crowd, n)) continue;
        archive_private_member(self, &crowd->members.items[n], slot_count(crowd));
        archive_hindrances(self, &crowd->members.items[n], crowd->queues.count);
        ARCHIVE(self, crowd->slots.occupants.items[n].event_step);
        archive_coast(self, crowd, n);
    }
    if (archive_is_sound(self)) archive_pending(self, crowd);
    ng_chunk_end(self, open);
}

member *ng_archive_slot(archive *self, ng_crowd *crowd, ng_walker *walker) {
    uint32_t number = walker->slots == &crowd->slots ? walker->slot : NOBODY;
    ARCHIVE(self, number);
    if (number == NOBODY) return NULL;
    if (self->is_reading) {
        bool is_free = number < slot_count(crowd) && !walker_at(crowd, number) && !walker->slots;
        if (!archive_expect(self, is_free, "a crowd")) return NULL;
        ng_crowd_give_slot(crowd, number, walker);
    }
    return &crowd->members.items[number];
}

void ng_resume_member(archive *in, member *own, const ng_walker *walker) {
    archive_expect(in, own->weight >= NG_MIN_WEIGHT && own->weight <= NG_MAX_WEIGHT && own->formation.speed >= 0,
                   "a member");
    own->goal = walker->goal;
    own->home.is_loose = walker->goal_state == GOAL_REACHED && !member_is_at_end(own, walker);
    own->arrival.is_there = walker->state != NG_WALKER_WAITING;
}

static void archive_manners(archive *self, member *own) {
    ng_archive_flag(self, &own->holds_ground);
    ng_archive_real(self, &own->headway, NG_MAX_HEADWAY);
    own->team = ng_archive_below(self, own->team, NG_MAX_TEAMS);
    ARCHIVE(self, own->ignored_teams);
    archive_expect(self, own->headway >= 0, "a member");
}

/* In an older save, the chunk ends before these. */
static void archive_all_manners(archive *self, ng_crowd *crowd) {
    member *all = crowd->members.items;
    for (uint32_t n = 0; all && n < slot_count(crowd) && archive_has_more(self) && archive_is_sound(self); n++) {
        if (walker_at(crowd, n)) archive_manners(self, &all[n]);
    }
}

void ng_archive_crowd(archive *self, const ng_game *game, ng_crowd **crowd) {
    if (self->is_reading && !archive_accepts(self, ng_crowd_create(game->world, NULL, crowd, NULL), "a crowd")) return;
    chunk open = ng_chunk_begin(self, "CRWD");
    ARCHIVE(self, (*crowd)->planner.budget);
    ARCHIVE(self, (*crowd)->planner.searches);
    archive_expect(self, (*crowd)->planner.budget > 0, "a crowd");
    ng_archive_slots(self, *crowd);
    for (size_t n = 0; n < game->walker_count && archive_is_sound(self); n++) {
        member *own = ng_archive_slot(self, *crowd, game->walkers[n]);
        if (!own) continue;
        ng_archive_flags(self, EACH(bool, &own->is_pinned, &own->formation.is_kept));
        ng_archive_reals(self, EACH(double, &own->weight, &own->formation.speed), FURTHEST);
        ng_archive_point(self, &own->formation.goal, DBL_MAX);
        ng_archive_point(self, &own->end, FURTHEST);
        ng_archive_point(self, &own->home.place, FURTHEST);
        if (self->is_reading) ng_resume_member(self, own, game->walkers[n]);
    }
    archive_all_manners(self, *crowd);
    ng_chunk_end(self, open);
    if (!self->skips_private && archive_is_sound(self)) archive_private_state(self, *crowd);
}

static ng_status check_listed_once(const ng_game *game, const ng_crowd *crowd, ng_error *error) {
    bool *is_listed = ng_allocate_zeroed(&crowd->allocator, slot_count(crowd) + 1, sizeof *is_listed);
    if (!is_listed) return NG_OUT_OF_MEMORY(error);
    size_t n = 0;
    for (; n < game->walker_count; n++) {
        const ng_walker *walker = game->walkers[n];
        if (walker->slots != &crowd->slots) continue;
        if (is_listed[walker->slot]) break;
        is_listed[walker->slot] = true;
    }
    ng_release(&crowd->allocator, is_listed);
    if (n == game->walker_count) return NG_OK;
    return NG_REFUSE(error, "walkers[%zu] is a member of a crowd, and is listed twice", n);
}

ng_status ng_check_crowds(const ng_game *game, ng_error *error) {
    if (game->crowd_count > 0) NG_REQUIRE(game->crowds, error);
    size_t unaccounted = 0;
    for (size_t n = 0; n < game->walker_count; n++) unaccounted += game->walkers[n]->slots != NULL;
    for (size_t n = 0; n < game->crowd_count; n++) {
        const ng_crowd *crowd = game->crowds[n];
        if (!crowd || crowd->world != game->world)
            return NG_REFUSE(error, "crowds[%zu] is null, or of another world", n);
        for (size_t before = 0; before < n; before++) {
            if (game->crowds[before] == crowd) return NG_REFUSE(error, "crowds[%zu] is listed twice", n);
        }
        NG_TRY(check_listed_once(game, crowd, error));
        size_t listed = 0;
        for (size_t at = 0; at < game->walker_count; at++) listed += game->walkers[at]->slots == &crowd->slots;
        if (listed != crowd->slots.taken)
            return NG_REFUSE(error, "crowds[%zu] has %u members, but %zu are among the walkers", n, crowd->slots.taken,
                             listed);
        unaccounted -= listed;
    }
    if (unaccounted == 0) return NG_OK;
    return NG_REFUSE(error, "crowds must list once each crowd that one of the walkers is in");
}
