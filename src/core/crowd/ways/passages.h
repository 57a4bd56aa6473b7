/* Finding the next passage on a member's route, from the room beside it. */
#ifndef NG_CROWD_WAYS_PASSAGES_H
#define NG_CROWD_WAYS_PASSAGES_H

#include "core/crowd/crowd_state.h"

/* Looks again if it is time to. `widest` is the largest radius in the crowd. */
void ng_survey_passage(member *own, const ng_walker *walker, uint32_t number, double widest, double clock);
/* Whether two members would meet head on where they cannot pass. */
bool ng_passages_conflict(const passage *a, const passage *b, double both_radii);

#endif
