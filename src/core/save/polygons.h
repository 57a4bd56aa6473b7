/* One tile's polygons as bytes. */
#ifndef NG_SAVE_POLYGONS_H
#define NG_SAVE_POLYGONS_H

#include "core/polygons/polygons.h"
#include "core/save/archive.h"

/* Reading fills a draft that has its cells, and refuses all that a query could not safely follow. */
void ng_archive_polygons(archive *self, mesh_tile *tile);

#endif
