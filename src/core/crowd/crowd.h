/* A crowd: its insides, its members' coming and going, and orders and questions about many of them. */
#ifndef NG_CROWD_CROWD_H
#define NG_CROWD_CROWD_H

#include "core/base/containers.h"
#include "core/crowd/disc_table.h"
#include "core/crowd/member.h"
#include "core/queries/clearance.h"

#include <navgrid/crowd.h>

typedef enum pending_kind {
    NOTHING_PENDING,
    PENDING_SEARCH, /* For one member. */
    PENDING_FLOOD,  /* For all who share a goal. */
    PENDING_FIELD   /* The same, once it is whole. */
} pending_kind;

/* Planning that may go on for several steps. */
typedef struct pending_search {
    pending_kind kind;
    ng_member_id asker;
    const ng_grid *grid;
    ng_vec3 from, goal;   /* In world units. */
    ng_options options;   /* As the asker has them. */
    change_cursor cursor; /* When it began. */
    uint64_t done;        /* Cells since then. */
    uint32_t restarts;
} pending_search;

typedef struct crowd_planner {
    uint64_t budget;
    uint64_t work; /* In this step. */
    uint64_t searches;
    uint64_t loans;      /* How many routes have been offered to others. */
    ng_member_id lender; /* Whose route is on offer; 0 if none is. */
    uint32_t cursor;     /* The member that is served next. */
    pending_search pending;
    ng_search *search;
    ng_field *field;
} crowd_planner;

typedef NG_ARRAY(uint32_t) number_list;

/* One who may have arrived, though it is not on its goal. */
typedef struct claim {
    ng_vec3 goal;
    uint32_t number;
} claim;

/* How a body is joined to a goal, by a chain of others that touch. */
typedef struct chain_link {
    uint64_t search;   /* The rest is stale unless this is the one at hand. */
    uint32_t from;     /* The body before it; NOBODY for one that covers the goal. */
    uint32_t doorways; /* On the way. */
    double distance;
    int widest; /* Of the cross-sections since the last of those. */
    bool is_measured, is_closed;
} chain_link;

struct ng_crowd {
    ng_allocator allocator;
    const ng_world *world;    /* Which it has a share of. */
    uint64_t destroyed_grids; /* The world's count, when those of the members were last all alive. */
    member_slots slots;
    double clock;        /* Seconds. */
    double surprised_at; /* When a body last came, or got somewhere sooner than those who coast had reckoned with. */
    uint64_t revision;   /* Of the world, at the last substep. */
    uint32_t busy_count;
    bool needs_review; /* Something has changed since it was last judged who has arrived. */
    crowd_planner planner;

    /* These have an item for each slot. */
    NG_ARRAY(member) members;
    NG_ARRAY(coast) coasts;
    NG_ARRAY(disc) discs; /* And after them one more for each who is on a link. */
    NG_ARRAY(member_snapshot) snapshots;
    NG_ARRAY(intent) intents;
    NG_ARRAY(surroundings) surroundings;
    NG_ARRAY(vec2) moves, next_moves;

    /* Of the substep at hand. */
    double seconds;
    double fastest; /* Of the paces. */
    disc_table table;
    number_list unplanned, claimants, crossers, gatherers;
    NG_ARRAY(tally) tallies;
    NG_ARRAY(claim) claims;
    NG_ARRAY(chain_link) chain; /* An item for each slot. */
    heap chain_order;
    uint64_t chain_searches;
};

static inline uint32_t slot_count(const ng_crowd *self) {
    return (uint32_t)self->slots.occupants.count;
}

/* NULL for a free slot. */
static inline ng_walker *walker_at(const ng_crowd *self, uint32_t number) {
    NG_ASSERT(number < self->slots.occupants.count);
    return self->slots.occupants.items[number].walker;
}

static inline ng_member_id member_id(const member_slots *all, uint32_t number) {
    return (uint64_t)all->occupants.items[number].generation << 32 | (number + 1);
}

/* NOBODY for a stale id. */
static inline uint32_t member_number(const ng_crowd *self, ng_member_id id) {
    uint32_t number = (uint32_t)id - 1;
    return number < slot_count(self) && walker_at(self, number) && member_id(&self->slots, number) == id ? number
                                                                                                         : NOBODY;
}

/* Sliding keeps a hair more room from a wall than a goal may have, and those round it may press it a little. */
static inline bool member_is_at_end(const member *own, const ng_walker *walker) {
    return distance_from_above(walker->position, own->end) <= body_radius_of(walker) / 2 &&
           is_on_same_floor(walker->grid, walker->position, own->end);
}

/* Takes all the memory that a step of so many needs. False when there is none. */
bool ng_crowd_reserve(ng_crowd *crowd, size_t occupants);
/* Makes a walker a member, in a free slot. */
void ng_crowd_give_slot(ng_crowd *crowd, uint32_t number, ng_walker *walker);

/* Whether members who ask for no algorithm get their routes sooner from the mesh. */
static inline bool crowd_prefers_navmesh(const ng_grid *grid) {
    return grid->sparse || (rules_of(grid)->has_body && has_slow_lines(grid));
}

#endif
