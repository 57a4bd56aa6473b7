/* Exporting a navigation mesh as OBJ. */
#ifndef NG_EXPORT_NAVMESH_H
#define NG_EXPORT_NAVMESH_H

#include "scene/export/export.h"

ng_status ng_write_navmesh(exporter *self);

#endif
