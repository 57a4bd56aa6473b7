/*
 * Bodies that touch. A few rounds of give and take bring their moves nearly into agreement. Then each pair shares out
 * the gap between them, and a move that keeps within all its shares is safe whatever the others do.
 */
#ifndef NG_CROWD_MOVES_CONTACTS_H
#define NG_CROWD_MOVES_CONTACTS_H

#include "core/crowd/moves/encounter.h"

enum { EASING_ROUNDS = 4 };

/* How far from its rim another's may be and yet matter in this beat. */
double ng_contact_reach(const ng_crowd *crowd, const disc *body);
void ng_add_neighbour(ng_crowd *crowd, const onlooker *viewer, const encounter *met);
/* For one who has neighbours: one round, from `moves` to `next_moves`. */
void ng_ease_move(ng_crowd *crowd, uint32_t number);
/* The safe move that is nearest to the eased one. */
vec2 ng_safe_move(const ng_crowd *crowd, uint32_t number);

#endif
