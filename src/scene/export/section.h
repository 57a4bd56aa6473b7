/* A mesh as a plan shows it: the lines along which a level plane cuts it. */
#ifndef NG_EXPORT_SECTION_H
#define NG_EXPORT_SECTION_H

#include "core/base/base.h"

#include <navgrid/world.h>

/* Calls `take` with the ends of each line. A plane that only touches a face from above does not cut it. */
ng_status ng_cut_mesh(const ng_obstacle *mesh, double height, ng_status (*take)(void *context, const ng_vec3 ends[2]),
                      void *context);

#endif
