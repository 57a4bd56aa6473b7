/* Things to build in a level that is SITE_SIDE across. */
#ifndef TESTS_SITES_H
#define TESTS_SITES_H

#include "level.h"

#define SITE_SIDE 14.0
#define STOREY 2.5

enum { MOST_STOREYS = 4 };

/* The numbers of the pieces that lead up from each storey. */
typedef struct house {
    int stairs[MOST_STOREYS];
    int ramps[MOST_STOREYS];
} house;

/*
 * It stands on a yard at height 0, which is storey 0, and has no walls. Each storey above is an H of side 8: a hall
 * where |z| < 2, and wings where |x| > 2. Between the wings, stairs rise along +x where z > 2, and a ramp rises along
 * -x where z < -2.
 */
house build_house(level *self, int storeys);
/* A level that is not turned, with a house and the usual body. */
level open_house(int storeys, double cell_size);
/* The whole house as one model. */
model model_of_house(int storeys);
/* Upright crates and pillars on the yard and the storeys. */
void furnish_house(level *self, rng *random, int storeys);
/* A prop that closes the stairs (z = 3) or the ramp (z = -3) that lead up from a storey. */
ng_obstacle gate_above(int storey, double z);

/* A yard, and stairs that wind three times round a pillar. Returns a point on the last tread but one. */
ng_vec3 build_spiral(level *self);

/* A yard or hills, with bridges, stairs, ramps, kerbs, beams and props anywhere, also through each other. */
void build_random_site(level *self, rng *random);
/* One more of its small things, as ground or as a prop. Returns the number of the piece. */
int add_random_piece(level *self, rng *random, uint32_t layer);

#endif
