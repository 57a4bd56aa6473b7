/* Query tables, as people and spreadsheets save them. */
#ifndef NG_IMPORT_QUERIES_TABLE_H
#define NG_IMPORT_QUERIES_TABLE_H

#include "scene/scene.h"

/* Adds a path to the scene for each row of decoded content. */
ng_status ng_read_query_table(ng_scene *scene, source *from, uint32_t frame);

#endif
