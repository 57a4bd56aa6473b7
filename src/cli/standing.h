/* Telling the user, on standard error, where a body cannot stand on ground and why. */
#ifndef NG_CLI_STANDING_H
#define NG_CLI_STANDING_H

#include "cli/arguments.h"

/* Says nothing if the grid has a walkable floor. */
void warn_of_nowhere_to_stand(const ng_stage *stage, const ng_grid *grid);
/* Lists the heights at a point of two numbers, if there are several. `what` starts the line. Returns whether it did. */
bool warn_of_several_floors(const ng_grid *grid, ng_vec3 point, const char *what);
/* Says why a body cannot stand at a point within the world, if it cannot. Returns whether it did. */
bool explain_blocked_place(const ng_stage *stage, const ng_grid *grid, ng_vec3 point, const char *what);
/* Both of those for the ends of the scene's paths, whose grids are mapped. */
void remark_on_ends(ng_stage *stage);

/* Pieces of a note. An obstacle that the scene does not have is left out. */
void print_point(ng_vec3 point);
void print_obstacle(const ng_stage *stage, ng_obstacle_id id);

#endif
