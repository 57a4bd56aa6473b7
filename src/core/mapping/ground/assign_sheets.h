/* Assigning a floor set's floors to sheets, so that there are few sheets and short seams. */
#ifndef NG_MAPPING_GROUND_ASSIGN_SHEETS_H
#define NG_MAPPING_GROUND_ASSIGN_SHEETS_H

#include "core/cells/sheets.h"
#include "core/mapping/ground/floor_set.h"

/*
 * Gives a sheet to each floor that is not kept, and adds sheets as they are needed, each with `spare_rows` more on both
 * sides than it uses. The first sheet must be there, and span the lattice.
 */
ng_status ng_assign_sheets(floor_set *found, const walk_limits *body, sheet_list *sheets, int32_t spare_rows,
                           ng_error *error);

/* How the floors of a whole world were once assigned, which after edits is not how they would be assigned afresh. */
typedef struct sheet_assignment {
    sheet_list sheets;
    int32_t rows; /* Of the table. */
    bool has_seams;
    NG_ARRAY(uint8_t) sheet_numbers; /* For each floor, in the order of a floor set. None if there is one sheet. */
} sheet_assignment;

/* Assigns a floor set of the whole lattice in the same way. False if that does not fit it. */
bool ng_assign_as_before(floor_set *found, const sheet_assignment *past);

/* How many rows of the table the sheets take. */
static inline int32_t table_rows_of(const sheet_list *sheets) {
    return sheets->items[sheets->count - 1].last_k + sheets->items[sheets->count - 1].shift + 1;
}

#endif
