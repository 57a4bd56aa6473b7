/* Changes to the scene. All can be undone, and show their own errors. */
#ifndef NG_VIEWER_MODEL_EDITS_H
#define NG_VIEWER_MODEL_EDITS_H

#include "viewer/model/viewer.h"

void edit_obstacle_at(viewer *self, uint32_t number, const ng_obstacle *changed);
/* The selected one. */
void edit_obstacle(viewer *self, const ng_obstacle *changed);
void edit_add_obstacle(viewer *self, uint32_t shape, bool is_cost_area);
/* These two are about the selected link. */
void edit_link(viewer *self, const ng_link *changed);
void edit_link_end(viewer *self, path_end end, ng_vec3 point);
void edit_add_link(viewer *self);
void edit_delete_link(viewer *self);
void edit_world(viewer *self, const ng_world_desc *changed);
void edit_path(viewer *self, const ng_scene_path *changed);
/* In a scene without paths, the first end is a start, and the goal after it makes one. */
void edit_path_end(viewer *self, path_end end, ng_vec3 point);
void edit_add_path(viewer *self);
/* A path of many walkers, who stand at the point until they are given a goal. */
void edit_add_group(viewer *self, ng_vec3 point);
void edit_crowd(viewer *self, bool is_wanted);
void edit_delete_path(viewer *self);
void edit_options(viewer *self, const ng_options *changed);
void edit_agent(viewer *self, const ng_agent *changed);
void edit_add_agent(viewer *self);
void edit_undo(viewer *self);
void edit_redo(viewer *self);

#endif
