/* What the rest of the library needs of a stage. */
#ifndef NG_SCENE_STAGE_H
#define NG_SCENE_STAGE_H

#include <navgrid/stage.h>

/* As ng_stage_grid, but NG_NO_AGENT is a body of the node radius on a flat world too. */
ng_status ng_stage_body_grid(ng_stage *stage, uint32_t agent, ng_grid **grid, ng_error *error);

/* Refuses a stage whose world may not have the scene's obstacles, in their order. */
ng_status ng_stage_check_unplayed(const ng_stage *stage, ng_error *error);

#endif
