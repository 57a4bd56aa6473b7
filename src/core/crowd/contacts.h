/* Bodies that touch, and those that were put on top of each other. */
#ifndef NG_CROWD_CONTACTS_H
#define NG_CROWD_CONTACTS_H

#include "core/crowd/encounter.h"

/*
 * A few rounds of give and take bring the moves of those that touch nearly into agreement. Then each pair shares out
 * the gap between them, and a move that keeps within all its shares is safe whatever the others do.
 */

enum { EASING_ROUNDS = 4 };

/* How far from its rim another's may be and yet matter in this substep. */
double ng_contact_reach(const ng_crowd *crowd, const disc *body);
void ng_add_neighbour(ng_crowd *crowd, const onlooker *viewer, const encounter *met);
/* For one who has neighbours: one round, from `moves` to `next_moves`. */
void ng_ease_move(ng_crowd *crowd, uint32_t number);
/* The safe move that is nearest to the eased one. */
vec2 ng_safe_move(const ng_crowd *crowd, uint32_t number);

/* Parting bodies that were put on top of each other. They all move out from the middle, with those whom they press. */

typedef struct cluster_view {
    uint32_t entangled; /* With how many. */
    vec2 way_apart;     /* From all with whom it is. */
    vec2 nudge;         /* The strongest from behind. */
} cluster_view;

/* One who is entangled with so many is in a pile, where there is no point in looking at them all. */
enum { PILE = 16 };

void ng_heed_for_cluster(cluster_view *self, const onlooker *viewer, const encounter *met);
/* Notes its part in an overlap cluster, and returns the velocity that this calls for. */
vec2 ng_leave_cluster(const cluster_view *self, const onlooker *viewer);

#endif
