/* A roster: the seats of a crowd. It lies below the crowd, so that a walker can give up its seat when it is destroyed.
 */
#ifndef NG_WALK_ROSTER_H
#define NG_WALK_ROSTER_H

#include "core/base/base.h"

typedef struct seat {
    ng_walker *walker;   /* NULL while it is free. */
    uint32_t generation; /* Rises whenever it is given up. */
    uint8_t event_step;  /* The low bits of the step of its last event, which spare a look at most walkers. */
    bool is_touched;     /* The game has changed the walker or the member since the last step. */
} seat;

typedef struct roster {
    NG_ARRAY(seat) seats;
    uint32_t first_free; /* No seat before this one is free. */
    uint32_t taken;
    uint32_t steps;
    bool is_disturbed; /* A member has come, gone or been moved since the last step. */
} roster;

static inline void roster_vacate(roster *self, uint32_t number) {
    seat *own = &self->seats.items[number];
    own->walker = NULL;
    own->generation++;
    own->is_touched = true;
    self->first_free = NG_MIN(self->first_free, number);
    self->taken--;
    self->is_disturbed = true;
}

#endif
