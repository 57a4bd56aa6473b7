/*
 * What a crowd keeps of each member, which lasts from one substep to the next and is saved. A substep is a piece of a
 * step that is short enough for no body to move by much of its radius. Lengths are in cells.
 */
#ifndef NG_CROWD_MEMBER_H
#define NG_CROWD_MEMBER_H

#include "core/walk/follower.h"
#include "core/walk/goals.h"
#include "core/walk/replanning.h"

/* In place of a member's number. */
#define NOBODY UINT32_MAX

enum { MOST_PASSAGE_POINTS = 10 };

/* The next stretch of a route on which there may be no room to pass another body. A link is one too. */
typedef struct passage {
    uint32_t count; /* 0 if there is none ahead. */
    ng_vec3 points[MOST_PASSAGE_POINTS];
    double width;    /* At its narrowest. */
    double distance; /* To its entrance; 0 from inside. */
    bool has_link;
    ng_vec3 landing; /* Of the first. */
} passage;

typedef struct turn {
    bool is_granted;
    bool is_to_be_judged;
    bool has_halted; /* It stands until the turn is granted. */
    double asked_at; /* By the crowd's clock. */
} turn;

/* Where it stands when it has nowhere to go, and returns to after making way. */
typedef struct home {
    ng_vec3 place;
    bool is_loose; /* It has settled beside its goal, and is as content a little way off. */
    bool is_returning;
    double calm_for;  /* Seconds since it last had to move. */
    uint32_t retries; /* How often it has stopped or been driven short of its goal, and has set out again. */
} home;

/* For one that has ended its walk: whether its home counts as its goal. */
typedef struct arrival {
    bool is_there;
    double short_for; /* Seconds for which it has been found not to be. */
} arrival;

/* Whether it gets any nearer to its goal while others are in its way. */
typedef struct progress {
    double least_left; /* Of its route, at any time that it was held up. */
    double held_for;   /* Seconds since then with a body in its way. Those behind one who walks count for less. */
    double least_wait; /* That it has had to expect in a queue. */
    bool is_blocked;
    uint32_t crowding; /* The fewest that have been in its way or at rest round it while it was blocked. */
} progress;

/* Bodies that were put on top of each other spread out from where that happened. */
typedef struct cluster {
    bool is_in;
    vec2 middle;
    vec2 nudge; /* The velocity at which it moves away, whether it is in the overlap cluster or only pressed by it. */
} cluster;

/* Those who share its goal. They head for places round it, so that their middle comes to lie on it. */
typedef struct gathering {
    bool has_company;
    double radius;      /* That they will fill. */
    double skirted_for; /* Seconds for which it has walked round them. */
    vec2 wanted;        /* The place in that which it should head for, from the goal... */
    vec2 offset;        /* ...and as much of that as the walls allow. */
    vec2 pressure;      /* The velocity at which it presses on those who have settled, or is pressed by them. */
    bool may_spread;    /* It is about as near as any free room, and so can be pressed outwards. */
    /* The rest is as of the last tally. */
    bool is_filling;        /* Some of them are still to come... */
    bool has_entrance;      /* ...through a gate that is within the gathering... */
    vec2 way_from_entrance; /* ...and it stands before that; else zero. */
} gathering;

typedef struct formation {
    bool is_kept;
    ng_vec3 goal; /* The group's, in world units. */
    double speed; /* Likewise. */
} formation;

/* A stretch for which one who is alone in the open keeps its velocity, and is not looked at. */
typedef struct coast {
    bool is_on;
    bool minds_field;
    double began, ends; /* By the crowd's clock. */
    vec2 velocity;
} coast;

/* Its part in the queue at a gate, as of the last review of those. */
typedef struct queueing {
    bool is_in_one;
    uint32_t number;     /* Of that. */
    bool waits_for_turn; /* Those from the other side have it. */
    bool spreads;        /* It heads for the nearest part of the gate, and not for the corner that all routes hug... */
    bool sees_gate;      /* ...while nothing is in between. */
    bool is_from_left;
} queueing;

enum { MOST_CLOSED_GATES = 3 };

/* The ways that it does not take, because of a queue or a plug. */
typedef struct detour {
    uint32_t closed_count;
    uint32_t suspect;       /* One who plugs its way, as of its last lookout; or NOBODY. */
    bool backs_out;         /* It is leaving a dead end, so that one whose goal lies deeper can go in first. */
    double not_before;      /* By the crowd's clock: when it may next look for a way round a queue... */
    double plug_not_before; /* ...or a plug... */
    double committed_until; /* ...and until when it is not taken for a plug, as it has turned to go round one. */
} detour;

typedef struct closure_cause {
    uint32_t plug; /* NOBODY for a queue. */
    bool is_post;
    vec2 place; /* Of a post; or the goal of one who is to stay in a lane. */
} closure_cause;

typedef struct closed_gates {
    gate items[MOST_CLOSED_GATES];
    closure_cause causes[MOST_CLOSED_GATES];
    gate suspected;
} closed_gates;

/* Something on its route that it expects to go away: a door that has opened before, or a solid that is passing. */
typedef struct blockage {
    bool is_door;
    cell_bounds cells;
    double since;     /* By the crowd's clock. */
    cell_bounds door; /* The last whose opening gave it a better route... */
    double patience;  /* ...and the seconds for which it would wait for that; 0 if there is none. */
} blockage;

/* For a pinned body that the game moves. */
typedef struct drift {
    vec2 velocity;
    double until; /* By the crowd's clock. */
} drift;

typedef struct member {
    double weight;
    double headway; /* Seconds. */
    uint32_t team, ignored_teams;
    bool is_pinned;
    bool holds_ground;
    bool is_clear;          /* Of the walls, as of the last substep. */
    bool is_in_counterflow; /* Many near it go other ways, so that waiting behind another would get it nowhere. */
    bool is_queued;         /* It is held up by one who waits for a turn. */
    bool is_in_throng;      /* It is held up with bodies all round it, so those further off do not matter. */
    bool touches_others;
    bool awaits_blockage;
    uint32_t yields_to;
    uint32_t sight_lost;  /* In radii. */
    double until_scan;    /* Seconds before it looks for a passage again. */
    double until_lookout; /* Likewise for a plug. */
    double coasted;       /* Seconds, just before this substep. */
    ng_vec3 place;        /* Where the last substep left it. */
    ng_vec3 goal;         /* Its walker's, at the last substep. */
    ng_vec3 end;          /* Of its route, or of the last that it had. */
    vec2 last_move;       /* The last that was not zero. */
    vec2 swerve;          /* What it adds to its velocity for the sake of others. */
    double oncoming;      /* From 0 to 1: how much of a stream comes the other way, as of its last glance. */
    double detour_side;   /* The hand on which it walks round those who will not move; 0 while it does not. */
    uint64_t refused_at;  /* The loan whose route did not suit it. */
    corner_offset corner_offset;
    cluster cluster;
    gathering gathering;
    home home;
    arrival arrival;
    progress progress;
    formation formation;
    turn turn;
    queueing queueing;
    detour detour;
    passage passage;
    /* The rest is seldom read. */
    ng_vec3 leg_start, leg_end; /* Of the leg at hand, as that was planned. */
    double leg_factor;          /* The highest cost factor that the leg goes through; 0 until that is needed. */
    drift drift;
    blockage blockage;
    closed_gates closed;
} member;

static inline void member_pass_time(member *self, ng_walker *walker, double seconds) {
    self->until_scan -= seconds;
    self->until_lookout -= seconds;
    walker_pass_time(walker, seconds);
}

/* For one who has just got a route. */
static inline void member_begin_route(member *self, ng_walker *walker) {
    walker->until_glance = 0;
    self->until_scan = 0;
    self->queueing.spreads = false;
    self->leg_start = walker->position;
    self->leg_factor = 0;
    if (!route_is_over(&walker->route)) self->leg_end = next_point(&walker->route);
}

static inline gate_list closed_gates_of(const member *self) {
    return (gate_list){self->closed.items, self->detour.closed_count};
}

static inline progress fresh_progress(void) {
    return (progress){.least_left = DBL_MAX, .least_wait = DBL_MAX, .crowding = UINT32_MAX};
}

/* Whether one who walks stops only where it has arrived, and presses on those who have settled at its goal. */
static inline bool member_insists(const member *self, const ng_walker *walker) {
    return self->home.retries > 0 || ng_walker_has_range(walker);
}

/* At one gate, and on one side of it. */
static inline bool are_in_one_queue(const member *a, const member *b) {
    return a->queueing.is_in_one && b->queueing.is_in_one && a->queueing.number == b->queueing.number &&
           a->queueing.is_from_left == b->queueing.is_from_left;
}

/* Whether it has ended its walk, and may yet have to set out again. */
static inline bool member_is_in_doubt(const member *self, const ng_walker *walker) {
    return walker->goal_state == GOAL_REACHED && (!self->arrival.is_there || self->arrival.short_for > 0);
}

static inline bool member_waits_for_turn(const member *self) {
    return self->queueing.waits_for_turn || (self->passage.count > 0 && !self->turn.is_granted);
}

#endif
