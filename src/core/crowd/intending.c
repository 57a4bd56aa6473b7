#include "core/crowd/intending.h"

#include "core/crowd/avoidance.h"
#include "core/crowd/contacts.h"
#include "core/crowd/dear_ground.h"
#include "core/crowd/plugs.h"
#include "core/crowd/queues.h"
#include "core/crowd/stopping.h"
#include "core/crowd/traffic.h"
#include "core/crowd/yielding.h"
#include "core/queries/contact/room.h"
#include "core/walk/motion.h"

typedef struct outlook {
    double reach; /* Of a contact. */
    double nearest_gap;
    avoidance avoidance;
    cluster_view cluster;
    blockers blockers;
    vec2 pressure;
    vec2 way_off_links;
    vec2 way_off_drifters; /* Pinned bodies that the game moves. */
    bool meets_goal;
    bool meets_queue;
    bool meets_walker;
} outlook;

static bool holds_up(const onlooker *viewer, const encounter *met) {
    return met->shown->waits_for_turn && met->shown->role == ROLE_STANDING &&
           met->distance < QUEUEING * met->both_radii && vec2_dot(met->normal, viewer->shown->heading) > IN_QUEUE;
}

static void heed(ng_crowd *crowd, const onlooker *viewer, const encounter *met, outlook *seen) {
    bool walks = viewer->shown->role == ROLE_WALKING;
    seen->nearest_gap = NG_MIN(seen->nearest_gap, met->distance - met->both_radii);
    if (walks) ng_heed_for_avoidance(&seen->avoidance, viewer, met);
    if (walks && vec2_equal(met->shown->goal, viewer->shown->goal)) viewer->own->gathering.has_company = true;
    seen->meets_walker = seen->meets_walker || met->shown->role == ROLE_WALKING ||
                         (met->shown->role == ROLE_CROSSING && !met->shown->is_blocked);
    if (!viewer->shown->has_stopped) ng_heed_for_blocking(&seen->blockers, viewer, met);
    bool is_close = met->distance < met->both_radii + NG_MAX(seen->reach, met->both_radii / 2);
    if (!walks || is_close) ng_heed_for_yielding(viewer, met);
    if (!walks && is_drifting(met->shown)) {
        seen->way_off_drifters = vec2_add(seen->way_off_drifters, ng_way_off_drifter(viewer, met));
        seen->meets_walker = true;
    }
    if (!is_close) return;
    if (met->distance <= met->both_radii + seen->reach) ng_add_neighbour(crowd, viewer, met);
    seen->meets_goal = seen->meets_goal || (walks && ng_settles_beside(viewer, met));
    if (viewer->shown->has_stopped) ng_heed_pressure(&seen->pressure, met);
    seen->meets_queue = seen->meets_queue || holds_up(viewer, met);
    if (met->body->flags & DISC_AHEAD)
        seen->way_off_links = vec2_add(seen->way_off_links, ng_way_off_link(viewer, met));
    else
        ng_heed_for_cluster(&seen->cluster, viewer, met);
}

/* Being blocked goes by how many are in sight, which must then not change by itself. */
static bool may_shorten_sight(const onlooker *viewer) {
    return viewer->shown->role == ROLE_WALKING && !viewer->shown->insists && viewer->own->headway == 0 &&
           viewer->own->progress.held_for < LONGEST_PRESSING;
}

static double sight_of(const onlooker *viewer, double reach) {
    const member *own = viewer->own;
    double radius = viewer->body->radius;
    bool walks = viewer->shown->role == ROLE_WALKING;
    if (own->cluster.is_in) return reach;
    if (walks && own->is_in_throng) return NG_MAX(radius, reach);
    if (!walks && !viewer->shown->is_blocked) return NG_MAX(SIGHT * radius / 2, reach);
    double sight = (SIGHT - (may_shorten_sight(viewer) ? own->sight_lost : 0)) * radius;
    return NG_MAX(NG_MAX(sight, own->headway * viewer->shown->pace), reach);
}

/* The nearest hide the rest, so among many it looks less far. */
static void adapt_sight(member *own, uint32_t seen) {
    if (seen > MOST_IN_SIGHT) own->sight_lost += own->sight_lost < SIGHT - SHORTEST_SIGHT;
    if (seen < 2 * MOST_IN_SIGHT / 3) own->sight_lost -= own->sight_lost > 0;
}

static void look_round(ng_crowd *crowd, const onlooker *viewer, outlook *seen) {
    const disc *body = viewer->body;
    seen->reach = ng_contact_reach(crowd, body);
    double sight = seen->nearest_gap = sight_of(viewer, seen->reach);
    disc_iterator near = discs_near(&crowd->table, body->place, body->radius + crowd->table.widest + sight);
    const disc *others[MOST_SIFTED];
    encounter met;
    uint32_t total = 0;
    for (uint32_t count = MOST_SIFTED; count == MOST_SIFTED && seen->cluster.entangled < PILE; total += count) {
        count = sift_discs(&near, body, sight, others);
        /* NOLINTBEGIN(clang-analyzer-core.*): it cannot tell that the first `count` are set. */
        for (uint32_t n = 0; outgrows_cache(crowd) && n < count; n++)
            prefetch_bytes(&crowd->snapshots.items[others[n]->number], sizeof(member_snapshot));
        for (uint32_t n = 0; n < count; n++) {
            if (meet(crowd, body, others[n], sight, &met)) heed(crowd, viewer, &met, seen);
        }
        /* NOLINTEND(clang-analyzer-core.*) */
    }
    if (!viewer->own->is_in_throng) adapt_sight(viewer->own, total);
}

static vec2 velocity_of_stander(const onlooker *viewer, vec2 parting) {
    member *own = viewer->own;
    const member_snapshot *shown = viewer->shown;
    double seconds = viewer->crowd->seconds;
    vec2 aside = ng_make_way(viewer);
    /* If the other gets nowhere all the same, those who hem it in must move up too. */
    bool is_hemmed_in =
        own->yields_to != NOBODY && viewer->crowd->snapshots.items[own->yields_to].stalled_for > HEMMED_IN_TIME;
    if (own->queueing.waits_for_turn) {
        vec2 clear = vec2_scale(ng_way_clear_of_gate(viewer), shown->pace);
        aside = vec2_at_most(vec2_add(aside, clear), shown->pace);
        is_hemmed_in = !vec2_is_zero(aside);
    }
    if (is_hemmed_in) own->cluster.nudge = aside;
    vec2 wanted = vec2_at_most(vec2_add(aside, parting), shown->pace);
    if (shown->role == ROLE_RETURNING && own->yields_to == NOBODY) {
        own->swerve = (vec2){0, 0};
        double by_braking =
            sqrt(viewer->walker->acceleration * walker_cells_per_unit(viewer->walker) * (shown->distance + TOUCH));
        return vec2_scale(shown->heading,
                          NG_MIN(NG_MIN(RETURNING_PACE * shown->pace, by_braking), shown->distance / seconds));
    }
    own->swerve = vec2_mix(own->swerve, wanted, seconds / (seconds + STEPPING_TIME));
    if (vec2_is_zero(wanted) && vec2_length(own->swerve) < shown->pace / 16) own->swerve = wanted;
    return own->swerve;
}

static void mind_dear_ground(const onlooker *viewer, intent *own, walls *around) {
    wall border;
    if (!ng_find_dear_ground(viewer, own, &border)) return;
    own->has_walls = true;
    ng_add_wall(around, border);
    /* It goes along the border at its full pace, or it would creep round each corner. */
    vec2 slid = ng_keep_off_walls(around, own->move);
    double gain = ng_clamp(vec2_length(own->move) / (vec2_length(slid) + TOUCH), 1, 4);
    own->move = walker_has_limits(viewer->walker) ? slid : ng_keep_off_walls(around, vec2_scale(slid, gain));
}

static bool keeps_its_place(const onlooker *viewer, const outlook *seen, const intent *own) {
    bool may_dodge = viewer->crowd->has_traffic || own->blocks_link || !vec2_is_zero(seen->way_off_drifters);
    return viewer->shown->has_stopped && viewer->own->yields_to == NOBODY && seen->cluster.entangled == 0 &&
           (!may_dodge || vec2_is_zero(own->move));
}

static void mind_walls(const onlooker *viewer, const outlook *seen, intent *own, walls *around) {
    if (vec2_is_zero(own->move) && own->neighbour_count == 0) return;
    double reach = own->neighbour_count > 0 ? own->longest : vec2_length(own->move);
    own->has_walls = ng_confine_move(viewer->walker, viewer->shown->role == ROLE_WALKING, reach, &own->move, around);
    if (!own->has_walls) {
        around->count = 0;
        around->reach = reach;
    }
    if (map_has_costs(&viewer->walker->grid->map)) mind_dear_ground(viewer, own, around);
    if (keeps_its_place(viewer, seen, own) && ng_add_edge_of_range(viewer, around)) {
        own->has_walls = true;
        own->move = ng_keep_off_walls(around, own->move);
    }
    if (own->has_walls) own->move = vec2_at_most(own->move, own->longest);
}

/* Among others it goes on much as they have let it, so that it leans on them only lightly, and does not jitter. */
static vec2 with_momentum(const onlooker *viewer, vec2 wanted) {
    const member_snapshot *shown = viewer->shown;
    double seconds = viewer->crowd->seconds;
    if (shown->aims_at_stop && shown->distance < MOMENTUM_TIME * shown->pace) return wanted;
    return vec2_mix(from_above(viewer->walker->velocity), wanted, seconds / (seconds + MOMENTUM_TIME));
}

static vec2 wanted_velocity(const onlooker *viewer, const outlook *seen, vec2 parting, vec2 pressed) {
    ng_walker *walker = viewer->walker;
    const ng_crowd *crowd = viewer->crowd;
    bool walks = viewer->shown->role == ROLE_WALKING;
    vec2 velocity = walks ? ng_avoid(&seen->avoidance, viewer)
                          : vec2_add(velocity_of_stander(viewer, vec2_add(parting, seen->way_off_drifters)), pressed);
    if (crowd->has_traffic) velocity = ng_keep_clear_of_traffic(viewer, velocity);
    if (walker_has_limits(walker))
        return walks ? ng_limit_velocity(walker, velocity, viewer->shown->distance, crowd->seconds)
                     : ng_limit_step_aside(walker, velocity, crowd->seconds);
    return walks && crowd->intents.items[viewer->number].neighbour_count > 0 ? with_momentum(viewer, velocity)
                                                                             : velocity;
}

static void begin_outlook(outlook *seen) {
    avoidance_begin(&seen->avoidance);
    seen->way_off_links = seen->way_off_drifters = seen->pressure = (vec2){0, 0};
    seen->meets_goal = seen->meets_queue = seen->meets_walker = false;
    seen->cluster = (cluster_view){.entangled = 0};
    seen->blockers = (blockers){0};
}

static vec2 choose_velocity(const onlooker *viewer, const outlook *seen, intent *own) {
    member *mover = viewer->own;
    bool is_entangled = seen->cluster.entangled > 0;
    if (is_entangled && !mover->cluster.is_in) mover->arrival.is_there = false;
    vec2 parting = ng_leave_cluster(&seen->cluster, viewer);
    vec2 pressed = ng_give_way_to_pressure(seen->pressure, viewer);
    if (is_entangled || (mover->home.is_loose && !(vec2_is_zero(parting) && vec2_is_zero(pressed))))
        mover->home.place = viewer->walker->position;
    if (is_entangled && viewer->shown->has_stopped) mover->home.is_loose = true;
    vec2 swerve = mover->swerve;
    vec2 facing = viewer->walker->facing;
    vec2 velocity = wanted_velocity(viewer, seen, parting, pressed);
    own->gathers_speed =
        vec2_distance_squared(swerve, mover->swerve) > 1e-12 || !vec2_equal(facing, viewer->walker->facing);
    /* An arch in a door holds until those behind it let one step back. */
    bool is_in_arch = mover->queueing.is_in_one && viewer->shown->stalled_for > LONGEST_PAUSE / 2;
    if (seen->cluster.entangled >= PILE || (is_in_arch && !vec2_is_zero(parting))) velocity = parting;
    if (!own->blocks_link) return velocity;
    /* Those who hem it in must move up too. */
    mover->cluster.nudge = vec2_scale(vec2_unit(seen->way_off_links), viewer->shown->pace);
    return mover->cluster.nudge;
}

static void choose_move(ng_crowd *crowd, uint32_t number, ng_walker *walker, intent *own) {
    const onlooker viewer = {crowd,
                             number,
                             walker,
                             &crowd->members.items[number],
                             &crowd->discs.items[number],
                             &crowd->snapshots.items[number]};
    outlook seen;
    begin_outlook(&seen);
    look_round(crowd, &viewer, &seen);
    ng_note_progress(&seen.blockers, &viewer);
    if (viewer.own->until_lookout <= 0) ng_look_out_for_plug(&viewer);
    viewer.own->is_queued = seen.meets_queue;
    viewer.own->touches_others = own->neighbour_count > 0;
    viewer.own->is_in_throng = viewer.own->queueing.spreads && viewer.own->headway == 0 && own->neighbour_count >= 3;
    if (seen.cluster.entangled >= PILE) *own = (intent){.neighbour_count = 0};
    own->nearest_gap = seen.nearest_gap;
    own->is_among_walkers = seen.meets_walker;
    own->settles = seen.meets_goal;
    own->blocks_link = !vec2_is_zero(seen.way_off_links);
    vec2 velocity = choose_velocity(&viewer, &seen, own);
    /* What a wall has moved it by counts against its pace. */
    double speedup = (seen.cluster.entangled > 0 ? 1 : MOST_SPEEDUP) * viewer.body->pace * crowd->seconds;
    own->longest = NG_MAX(speedup * (1 + 1e-6) - distance_from_above(viewer.own->place, walker->position), 0);
    own->move = vec2_at_most(vec2_scale(velocity, crowd->seconds), own->longest);
    mind_walls(&viewer, &seen, own, &crowd->surroundings.items[number].walls);
}

void ng_intend(ng_crowd *crowd, uint32_t number) {
    intent *own = &crowd->intents.items[number];
    *own = (intent){.neighbour_count = 0};
    if (!role_is_immovable(crowd->snapshots.items[number].role))
        choose_move(crowd, number, walker_at(crowd, number), own);
    else if (is_drifting(&crowd->snapshots.items[number]))
        own->move = vec2_scale(crowd->snapshots.items[number].velocity, crowd->seconds);
    crowd->moves.items[number] = own->move;
    crowd->next_moves.items[number] = own->move;
}
