/* What walkers need to know of a field. */
#ifndef NG_PATH_FIELD_H
#define NG_PATH_FIELD_H

#include <navgrid/field.h>

#include <stdbool.h>

/* Checks the options of a query that a field answers. */
ng_status ng_field_options_import(const ng_field *field, ng_options *ours, const ng_options *theirs, ng_error *error);
/*
 * Computing a field in slices, for one goal and the options of a search. It is made if it is NULL, and is done once
 * some of an allowance is left over. The grid must not change in between. Both return false when there is no memory.
 */
bool ng_field_begin(ng_field **field, const ng_grid *grid, ng_vec3 goal, const ng_options *options);
bool ng_field_advance(ng_field *field, uint64_t *allowance);
const ng_grid *ng_field_grid(const ng_field *field);
uint64_t ng_field_goal_revision(const ng_field *field);
bool ng_field_is_current(const ng_field *field);

#endif
