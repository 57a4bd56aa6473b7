/* A crowd: its insides, and its members' coming and going. */
#ifndef NG_CROWD_CROWD_H
#define NG_CROWD_CROWD_H

#include "core/base/containers.h"
#include "core/crowd/disc_table.h"
#include "core/crowd/member.h"
#include "core/geometry/angles.h"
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
    ng_search *detour_search; /* Its searches are short, and never pending. */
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

enum { MOST_QUEUES = 64, QUEUE_SECONDS = 64 };

/* Those who come to a gate from one side, and are not blocked. */
typedef struct gate_side {
    double load;            /* Seconds for which they will use it. */
    double width;           /* The sum of their widths... */
    uint32_t count;         /* ...and how many they are. */
    vec2 approach, onward;  /* The sums of the ways from the gate to them, and of those in which they go on. */
    uint32_t near, flowing; /* Those at the gate, and those of them who are not held up. */
} gate_side;

/* Those who are to pass one gate. */
typedef struct queue {
    gate gate;
    cell_bounds cells; /* Round that. */
    double width;
    double held_at; /* By the crowd's clock: when one of them was last held up. */
    /* Where streams from both sides would jam, they take turns. */
    int32_t side_with_turn; /* -1 while both go. */
    vec2 onward;            /* The way in which that side goes on from the gate. */
    vec2 approaches[2];     /* From the gate towards those on each side. */
    double turn_began;
    double flowed_at; /* When those at the gate last got on. */
    double shrank_at; /* When it was last shorter than ever, or a new crowd came. */
    uint32_t shortest;
    vec2 way_round; /* Where the last detour led; at first, the gate itself. */
    /* The rest is worked out in each round. Seconds for which those who get there in each second will use the gate. */
    float load[QUEUE_SECONDS];

    uint32_t refusals;
    gate_side sides[2]; /* Right of the gate, and left. */
} queue;

/* A member's place in a queue. */
typedef struct queue_place {
    queue *queue;   /* NULL if it is in none. */
    double seconds; /* Until it would get to the gate alone. */
    bool is_from_left;
    size_t after; /* The point of its route beyond the gate. */
} queue_place;

/* One who may do better to leave its queue. */
typedef struct waiter {
    double promise; /* The highest is tried first. */
    uint32_t number;
    queue_place place;
} waiter;

/* A solid that has lately been moved. */
typedef struct moving_solid {
    ng_obstacle_id id;
    double seen_at; /* By the crowd's clock, when it was last found somewhere new; negative before that. */
    vec2 place;
    vec2 velocity;
    bool is_steady;
    /* For one that is, in each step: the box round it, along its way and across. */
    vec2 way;
    double speed, half_length, half_width;
    band heights;
    cell_bounds cells;
    uint32_t layer;
} moving_solid;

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
    NG_ARRAY(queue) queues;
    uint32_t next_prober; /* Members take turns to look for the gate that holds them up. */
    NG_ARRAY(moving_solid) movers;
    uint64_t moves_seen; /* Of the world's. */
    bool has_traffic;    /* Some mover is steady. */
    double step_seconds;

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
    bool has_fixed; /* Some body is. */
    double fastest; /* Of the paces. */
    disc_table table;
    number_list unplanned, claimants, crossers, gatherers;
    NG_ARRAY(tally) tallies;
    NG_ARRAY(claim) claims;
    NG_ARRAY(waiter) waiters;
    NG_ARRAY(chain_link) chain; /* An item for each slot. */
    heap chain_order;
    uint64_t chain_searches;
};

/* Below that, fetching ahead only costs time. */
static inline bool outgrows_cache(const ng_crowd *crowd) {
    return crowd->slots.taken > 1500;
}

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

static inline gate gate_between(const ng_grid *grid, vec2 left, vec2 right, double height) {
    double slack = grid_body_height(grid) / 2;
    return (gate){{left, right}, {height - slack, height + slack}, 0};
}

static inline vec2 turned_by(vec2 way, double degrees) {
    double sine;
    double cosine;
    ng_sin_cos_degrees(degrees, &sine, &cosine);
    return vec2_along(vec2_scale(way, cosine), left_of(way), sine);
}

/* Whether the clock, put on by `offset`, passes a multiple of `interval` in this substep. */
static inline bool is_due(const ng_crowd *self, double interval, double offset) {
    return floor((self->clock + self->seconds + offset) / interval) > floor((self->clock + offset) / interval);
}

/* Of the world's moves of solids, as far as it remembers. */
static inline uint64_t first_unseen_move(const ng_crowd *self) {
    uint64_t count = self->world->solid_moves.count;
    return NG_MAX(self->moves_seen, count - NG_MIN(count, REMEMBERED_SOLID_MOVES));
}

/* Takes all the memory that a step of so many needs. False when there is none. */
bool ng_crowd_reserve(ng_crowd *crowd, size_t occupants);
/* Refuses a null crowd, and a stale id. */
ng_status ng_find_member(const ng_crowd *crowd, ng_member_id id, uint32_t *number, ng_error *error);
/* Makes a walker a member, in a free slot. */
void ng_crowd_give_slot(ng_crowd *crowd, uint32_t number, ng_walker *walker);

/* Whether members who ask for no algorithm get their routes sooner from the mesh. */
static inline bool crowd_prefers_navmesh(const ng_grid *grid) {
    return grid->sparse || (rules_of(grid)->has_body && has_slow_lines(grid));
}

#endif
