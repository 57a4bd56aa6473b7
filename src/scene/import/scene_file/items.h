/* The parts of a scene file below its world: obstacles, agents, search keys, paths and events. */
#ifndef NG_IMPORT_SCENE_FILE_ITEMS_H
#define NG_IMPORT_SCENE_FILE_ITEMS_H

#include "scene/import/scene_file/reader.h"

ng_status ng_read_search(scene_reader *self, const node *map);
/* Each takes a scene_reader and one item of its list. */
ng_status ng_read_obstacle(void *reader, const node *item);
ng_status ng_read_agent(void *reader, const node *item);
ng_status ng_read_path(void *reader, const node *item);
ng_status ng_read_event(void *reader, const node *item);

/* Reading a scene file's links. */

/* `reader` is a scene_reader. */
ng_status ng_read_link(void *reader, const node *item);
/* Checks them against the world, once that is known. */
ng_status ng_settle_links(scene_reader *self);

#endif
