/* Tinting every floor of a table by its region or by a field. The table must be in step with the grid. */
#ifndef NG_VIEWER_MODEL_CELLS_FLOOR_TINTS_H
#define NG_VIEWER_MODEL_CELLS_FLOOR_TINTS_H

#include "viewer/model/cells/floor_table.h"
#include "viewer/model/cells/reach_list.h"

#include <navgrid/field.h>

/* Each leaves floors without a tint where it fails. `field` may be NULL. */
void tint_floors_by_region(floor_table *table, const ng_grid *grid);
void tint_floors_by_field(floor_table *table, const ng_grid *grid, const ng_field *field);

void tint_floors_by_reach(floor_table *table, const ng_grid *grid, const reach_list *reached, double highest);

#endif
