/*
 * Members on links. Each moves on only into free space, so they keep their distance and wait for the landing to clear.
 * Where it is about to be it has a second disc, which keeps that space free and presses others out of it.
 */
#ifndef NG_CROWD_CROSSINGS_H
#define NG_CROWD_CROSSINGS_H

#include "core/crowd/crowd.h"

/* Of one who is on a link, at a point of that. */
disc ng_disc_on_link(disc body, const ng_walker *walker, ng_vec3 point);
/* Adds the second discs, before the table is filled. */
void ng_add_discs_ahead(ng_crowd *crowd);
void ng_advance_crossers(ng_crowd *crowd);

#endif
