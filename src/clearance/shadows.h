/*
 * Shadows: what a point is known not to see. Each obstacle that hides one cell from it hides a whole wedge, and a scan
 * that skips the wedge does not test those cells one by one.
 */
#ifndef NG_CLEARANCE_SHADOWS_H
#define NG_CLEARANCE_SHADOWS_H

#include "geometry/footprint.h"

enum { MAX_SHADOWS = 32 };

/* All that lies behind a line through an obstacle. Both ends are measured from the eye. */
typedef struct shadow {
    vec2 right, left;
} shadow;

typedef struct shadows {
    vec2 eye;
    int added; /* Once there is no room, a new one replaces the oldest. */
    shadow items[MAX_SHADOWS];
} shadows;

/* The eye must be outside the outline. */
void ng_shadows_add(shadows *self, const footprint *outline);
/* How far along x, going `way` (1 or -1), a point stays in one shadow. Negative if it is in none. */
double ng_shadows_extent(const shadows *self, vec2 point, int way);

#endif
