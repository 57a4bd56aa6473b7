/** Everything in libnavgrid. Scene files and exports are in <navgrid/scene.h> and <navgrid/export.h>. */
#ifndef NAVGRID_NAVGRID_H
#define NAVGRID_NAVGRID_H

#include "barrier.h"
#include "base.h"
#include "crowd.h"
#include "debug.h"
#include "field.h"
#include "grid.h"
#include "ground.h"
#include "link.h"
#include "mesh.h"
#include "navmesh.h"
#include "path.h"
#include "questions.h"
#include "save.h"
#include "search.h"
#include "sparse.h"
#include "walker.h"
#include "world.h"

#endif
