/*
 * Which lines lead out for one that has been built over. It may cross what lies on top of its centre, and nothing
 * else. From what it does not touch yet, it keeps its radius.
 */
#ifndef NG_QUERIES_DEPENETRATION_H
#define NG_QUERIES_DEPENETRATION_H

#include "core/grid/grid.h"

typedef struct solid_overlap {
    const ng_grid *grid;
    ng_vec3 point;
    /* Tiles are on top if it is in one, and they were born in this range. Older ones are walls, however they adjoin. */
    bool is_in_tile;
    uint32_t first_birth, last_birth;
    /* What it touches, it may brush past. Otherwise it comes no nearer to that than it is. */
    bool may_brush;
} solid_overlap;

bool ng_line_leads_out(const solid_overlap *self, ng_vec3 from, ng_vec3 to);
/* Puts a point on the ground that is nearest to its height, even under a solid. False if none is within `slack`. */
bool ng_put_on_buried_ground(const ng_grid *grid, ng_vec3 *point, double slack);

#endif
