/* The rules of a flat world. */
#ifndef NG_QUERIES_FLAT_RULES_H
#define NG_QUERIES_FLAT_RULES_H

#include "core/grid/grid.h"

/* Whether a line has both room and entry cells for a body. One at an end of a path need have no room to spare. */
bool ng_body_may_take(const ng_grid *grid, ng_vec3 from, ng_vec3 to, bool is_at_end);

#endif
