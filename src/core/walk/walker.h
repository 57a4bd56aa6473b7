/* A walker: its insides, its settings, and the events that befall it. */
#ifndef NG_WALK_WALKER_H
#define NG_WALK_WALKER_H

#include "core/base/base.h"
#include "core/queries/clearance.h"
#include "core/queries/filter.h"
#include "core/search/field.h"
#include "core/search/options.h"
#include "core/walk/route.h"
#include "core/walk/tuning.h"

#include <navgrid/walker.h>

/* The slots of a crowd. They lie below the crowd, so that a walker can give up its slot when it is destroyed.
 */

typedef struct member_slot {
    ng_walker *walker;   /* NULL while it is free. */
    uint32_t generation; /* Rises whenever it is given up. */
    uint8_t event_step;  /* The low bits of the step of its last event, which spare a look at most walkers. */
    bool is_touched;     /* The game has changed the walker or the member since the last step. */
} member_slot;

typedef struct member_slots {
    NG_ARRAY(member_slot) occupants;
    uint32_t first_free; /* No slot before this one is free. */
    uint32_t taken;
    uint32_t steps;
    bool is_disturbed; /* A member has come, gone or been moved since the last step. */
} member_slots;

static inline void vacate_slot(member_slots *self, uint32_t number) {
    member_slot *own = &self->occupants.items[number];
    own->walker = NULL;
    own->generation++;
    own->is_touched = true;
    self->first_free = NG_MIN(self->first_free, number);
    self->taken--;
    self->is_disturbed = true;
}

/* The insides of a walker. */

typedef enum goal_state { GOAL_NONE, GOAL_PURSUED, GOAL_REACHED } goal_state;

/* Why a walker would plan, from the weakest reason up. */
typedef enum plan_reason {
    NO_PLAN,
    PLAN_TO_COMPARE, /* It changes its route only for a clearly better one. */
    PLAN_AFRESH,     /* It changes to any that has a path. */
    PLAN_NEEDED
} plan_reason;

/* A link that a walker is in the middle of. To all but those who look on, it has landed already. */
typedef struct crossing {
    uint32_t state; /* NG_OFF_LINK and the like. */
    ng_vec3 from;
    uint64_t link;
    double cost, done;
} crossing;

typedef struct stamped_event {
    uint32_t step; /* How many had ended before it. */
    uint32_t kind;
    uint64_t link;
} stamped_event;

struct ng_walker {
    ng_allocator allocator;
    const ng_grid *grid; /* It has a share of this, and of its field. */
    member_slots *slots; /* Of its crowd; NULL if it is in none. */
    uint32_t slot;
    uint32_t flags;
    double speed, acceleration, turn_rate; /* As they were given. */
    ng_vec3 position;
    vec2 facing;
    ng_vec3 velocity; /* In cells a second. */
    crossing crossing;
    bool is_reported;    /* For a member: since the last step. */
    double steered_for;  /* Seconds since the last report. */
    vec2 anchor;         /* Where it was when it last got on by a radius... */
    double stalled_for;  /* ...and how many seconds ago. */
    double until_glance; /* Seconds before it looks along its route again. */

    uint32_t state;

    goal_state goal_state;
    ng_vec3 goal;
    ng_vec3 planned_goal;   /* Where that was at the last search. */
    bool has_goal_moved;    /* Since the route was last mended. */
    const ng_field *field;  /* In place of the goal, if not NULL. */
    uint64_t goal_revision; /* Of the field. */
    ng_options options;
    ng_search *own_search; /* For dstar. */
    walked_route route, candidate;
    uint32_t routes_taken;
    plan_reason reason;
    bool needs_route;
    bool is_blocked_ahead; /* It walks on for now, as far as the way is clear. */
    bool may_do_better;    /* An edit may have opened a clearly shorter route. */
    double until_replan;   /* Seconds before a route that is blocked far ahead is replaced. */
    double until_look;     /* Seconds before it looks for a shorter route again. */

    change_cursor noticed; /* When edits were last tested against the route. */
    change_cursor looked;  /* When it last planned, or ruled a shorter route out. */
    /* Revisions of the world, as tiles have for their births. */
    uint64_t last_free;    /* When it was last known to be in no blocked tile. */
    uint64_t buried_by;    /* When it was first found in one after that. */
    uint64_t moves_ridden; /* How many moves of the ground it has allowed for. */

    uint64_t user_data;
    NG_ARRAY(stamped_event) events;
    uint32_t steps;      /* While it is alone. */
    uint32_t told_state; /* The last that its events have told of. */
};

static inline bool walker_is_crossing(const ng_walker *self) {
    return self->crossing.state != NG_OFF_LINK;
}

/* A crowd does not look at a member in every step, unless it is told of a change. */
static inline void walker_tell_crowd(const ng_walker *self) {
    if (self->slots) self->slots->occupants.items[self->slot].is_touched = true;
}

static inline bool walker_has_missed_edits(const ng_walker *self) {
    return self->noticed != self->grid->changes.now;
}

static inline bool walker_has_limits(const ng_walker *self) {
    return isfinite(self->acceleration) || isfinite(self->turn_rate);
}

static inline double walker_cells_per_unit(const ng_walker *self) {
    return 1 / grid_lattice(self->grid)->cell_size;
}

/* Even a point has a little body, or it could not be kept from another. */
static inline double body_radius_of(const ng_walker *walker) {
    const probe *own = &walker->grid->probe;
    return NG_MAX(own->kind == PROBE_SPHERE ? own->radius : own->body_radius, 1.0 / 16);
}

/* As it is seen. */
static inline ng_vec3 walker_shown_position(const ng_walker *self) {
    if (!walker_is_crossing(self)) return self->position;
    return vec3_mix(self->crossing.from, self->position,
                    self->crossing.cost > 0 ? self->crossing.done / self->crossing.cost : 0);
}

static inline void walker_forget_route(ng_walker *self) {
    route_clear(&self->route.plan);
    self->route.plan.outcome = self->goal_state == GOAL_REACHED ? NG_FOUND : NG_NO_PATH;
    self->needs_route = true;
}

/* For one who is on a link. It waits there while something is on its landing, until it has found room beside that. */
static inline bool walker_can_land(const ng_walker *self) {
    bool is_in_doubt = self->needs_route || self->route.is_shut_in;
    return !is_in_doubt || grid_line_is_clear(self->grid, self->position, self->position, NG_DIAGONALS_STRICT);
}

static inline const route_link *link_ahead(const ng_walker *walker) {
    return walker->needs_route ? NULL : route_link_to(&walker->route.plan, walker->route.next);
}

/* For one that has somewhere to go, and no way to walk. */
static inline uint32_t walker_waiting_state(const ng_walker *walker) {
    return walker->slots && walker->needs_route ? NG_WALKER_PLANNING : NG_WALKER_WAITING;
}

static inline uint32_t walker_state_of(const ng_walker *walker) {
    if (walker_is_crossing(walker)) return walker->route.is_shut_in ? NG_WALKER_WAITING : NG_WALKER_MOVING;
    if (!walker->needs_route && !route_is_over(&walker->route)) return NG_WALKER_MOVING;
    if (walker->goal_state == GOAL_PURSUED) return walker_waiting_state(walker);
    return walker->goal_state == GOAL_REACHED ? NG_WALKER_ARRIVED : NG_WALKER_IDLE;
}

/* One that is to be walked, and from which it is not held back by a link. */
static inline bool walker_has_leg(const ng_walker *walker) {
    return !walker->needs_route && !route_is_over(&walker->route) && !link_ahead(walker);
}

static inline area_filter walker_filter(const ng_walker *walker) {
    return filter_of(&walker->options);
}

static inline bool walker_has_costs(const ng_walker *walker) {
    area_filter filter = walker_filter(walker);
    return filter_has_costs(walker->grid, &filter);
}

static inline bool walker_can_go(const ng_walker *walker, ng_vec3 from, ng_vec3 to) {
    return line_is_open(walker->grid, walker->options.avoid, from, to, NG_DIAGONALS_STRICT);
}

static inline bool walker_can_see(const ng_walker *walker, ng_vec3 point) {
    return walker_can_go(walker, walker->position, point);
}

/* After it has moved. A link keeps its start, by which it is known. */
static inline void walker_begin_leg_here(ng_walker *walker) {
    if (walker->route.plan.points.count > 0 && !link_ahead(walker)) route_begin_at(&walker->route, walker->position);
}

static inline void walker_pass_time(ng_walker *walker, double seconds) {
    walker->until_glance -= seconds;
    walker->until_replan -= seconds;
    walker->until_look -= seconds;
}

/* From 0 to 1, and the same whenever it is asked for. */
static inline double share_by_lot(uint64_t key) {
    return (double)(ng_mix_bits(key + 0x9e3779b97f4a7c15) >> 11) / 0x1p53;
}

/* What has happened to a walker. Each event is stamped with its step, so no step has to clear them. */

/* Makes room for all that can happen on a route, so that a move never fails. False when there is no memory. */
bool ng_reserve_events(ng_walker *walker, const route *way);
void ng_add_event(ng_walker *walker, uint32_t kind);
/* Sets its state at the end of a move or a plan, and tells of a change. */
void ng_enter_state(ng_walker *walker, uint32_t state);
void ng_leave_link(ng_walker *walker);

#endif
