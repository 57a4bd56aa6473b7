/*
 * What a crowd works out afresh in each substep. A substep has phases, each of which is split into jobs. A job writes
 * only its own members' data, and reads of others only what an earlier phase wrote, so the order of the jobs cannot
 * matter.
 */
#ifndef NG_CROWD_SUBSTEP_H
#define NG_CROWD_SUBSTEP_H

#include "core/queries/contact/slide.h"

enum {
    DISC_PRESENT = 1 << 0,
    DISC_CROSSING = 1 << 1, /* It is on a link... */
    DISC_ALOFT = 1 << 2,    /* ...and too far from both ends to concern those on the ground. */
    DISC_AHEAD = 1 << 3,    /* Not the body, but where on its link it is about to be. */
    DISC_WANTS_PLAN = 1 << 4,
    DISC_HAS_PASSAGE = 1 << 5,
    DISC_BUSY = 1 << 6,
    DISC_GATHERS = 1 << 7,
    DISC_OUT_OF_MEMORY = 1 << 8,
    DISC_STIRS = 1 << 9, /* It has just moved, or been given another goal. */
    DISC_FIXED = 1 << 10,
    DISC_IN_THRONG = 1 << 11,
    DISC_DETOURS = 1 << 12 /* Some gate is closed to it, or it has a suspect. */
};

/* A body, and all else that the phases which run on one thread need to know of every member. */
typedef struct disc {
    vec2 place;
    double radius;
    float low, high;
    float pace;                 /* In cells a second. */
    float heading_x, heading_z; /* Zero unless it walks. */
    uint32_t number;
    uint32_t flags; /* DISC_* bits. */
    uint32_t team_bit, ignored_teams;
} disc;

typedef enum role {
    ROLE_FIXED,    /* Nobody can move it: it is pinned, has no speed, or is on its way out from under something. */
    ROLE_CROSSING, /* Nor this one, which will soon be gone. */
    ROLE_STANDING,
    ROLE_RETURNING,
    ROLE_WALKING
} role;

/* What a member shows the others of itself. */
typedef struct member_snapshot {
    role role;
    uint32_t yields_to;
    vec2 heading;    /* Towards its aim; zero if it has none. */
    double distance; /* To that. */
    double pace;     /* At which it would go there, in cells a second. */
    vec2 velocity;   /* As others should reckon with it. */
    vec2 nudge;
    vec2 pressure;
    double firmness; /* Its weight, less for one who stands and more for one whose turn it is. */
    double weight;
    double corner_offset; /* Negative for a right turn. */
    double stalled_for;
    vec2 goal;
    vec2 home;
    bool has_stopped;  /* It has no way left to walk. */
    bool aims_at_stop; /* Its aim is the end of its route or the start of a link. */
    bool glances;      /* It looks for streams in this substep. */
    bool has_turn;
    bool waits_for_turn;
    bool is_blocked;
    bool is_loose;     /* It has stopped, and not on a spot of its own. */
    bool seeks_room;   /* It insists, and is near a goal that it shares. */
    bool insists;      /* It is short of its goal, and those who have settled there must make room. */
    bool has_given_up; /* It asks nobody to make way. */
    bool holds_ground;
    bool backs_out;
    bool is_detoured; /* Going round those who stand has got it nowhere. */
} member_snapshot;

enum { MOST_NEIGHBOURS = 12 };

/* A body that is near enough to be touched in this substep. */
typedef struct neighbour {
    vec2 normal;     /* Towards it. */
    double gap;      /* Negative where they overlap. */
    double smaller;  /* Of the two radii. */
    double approach; /* How much nearer they would like to come at most. Negative if they would like to part. */
    double share;    /* Of any correction, the part that falls to this member. */
    uint32_t number;
} neighbour;

/* The move that a member would like, and what it must reckon with. */
typedef struct intent {
    vec2 move;
    double longest;     /* That it may be pushed. */
    double nearest_gap; /* To any other body, or as far as it has looked. */
    uint32_t neighbour_count;
    bool has_more_neighbours;
    bool has_walls;
    bool is_among_walkers;
    bool gathers_speed; /* It stands, and may move in a later substep though nothing else changes. */
    bool blocks_link;
    bool settles; /* It is as near to its goal as those before it allow. */
} intent;

typedef struct surroundings {
    neighbour neighbours[MOST_NEIGHBOURS];
    walls walls;
} surroundings;

typedef struct spread {
    double xx, xz, zz;
} spread;

/* Of those who gather at one goal. */
typedef struct tally {
    ng_vec3 goal;
    double area;       /* The sum of their radii squared; 0 for a tally that is not in use. */
    uint32_t arriving; /* How many are on their last leg, and for those the sums... */
    vec2 moment;       /* ...of their places... */
    spread squares;    /* ...of the products of their coordinates... */
    vec2 headings;     /* ...and of their headings. */
    bool is_filling;
    uint32_t entrance; /* The number, plus 1, of the nearest queue that one of them waits in. */
    bool is_from_left;
} tally;

static inline void disc_set_heading(disc *self, vec2 heading) {
    self->heading_x = (float)heading.x;
    self->heading_z = (float)heading.z;
}

static inline bool discs_share_floor(const disc *a, const disc *b) {
    return a->low < b->high && b->low < a->high;
}

/* Whether the first must keep out of the other. */
static inline bool disc_minds(const disc *self, const disc *other) {
    return discs_share_floor(self, other) && !(self->ignored_teams & other->team_bit);
}

/* Whether it is pinned, and the game moves it. */
static inline bool is_drifting(const member_snapshot *shown) {
    return shown->role == ROLE_FIXED && !vec2_is_zero(shown->velocity);
}

static inline bool role_is_immovable(role kind) {
    return kind <= ROLE_CROSSING;
}

#endif
