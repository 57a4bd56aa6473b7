/* Tinting every floor of a table by its region or by a field. The table must be in step with the grid. */
#ifndef NG_VIEWER_MODEL_CELLS_FLOOR_TINTS_H
#define NG_VIEWER_MODEL_CELLS_FLOOR_TINTS_H

#include "viewer/model/cells/floor_table.h"
#include "viewer/model/scene/document.h"

#include <navgrid/field.h>
#include <navgrid/questions.h>

/* The cells that can be reached from the selected path's start, for the document's `reach`. */

/* It starts as all zeros, and can be read into again and again. */
typedef struct reach_list {
    ng_reached *items;
    size_t count, capacity;
    ng_search *search;
} reach_list;

void reach_list_free(reach_list *self);
/* On failure the list is empty. */
void reach_list_read(reach_list *self, const document *doc, uint32_t diagonals);

/* Each leaves floors without a tint where it fails. `field` may be NULL. */
void tint_floors_by_region(floor_table *table, const ng_grid *grid);
void tint_floors_by_field(floor_table *table, const ng_grid *grid, const ng_field *field);

void tint_floors_by_reach(floor_table *table, const ng_grid *grid, const reach_list *reached, double highest);

#endif
