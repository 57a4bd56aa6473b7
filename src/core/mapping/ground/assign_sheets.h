/* Dealing a survey's floors out to sheets, so that there are few sheets and short seams. */
#ifndef NG_MAPPING_GROUND_ASSIGN_SHEETS_H
#define NG_MAPPING_GROUND_ASSIGN_SHEETS_H

#include "core/cells/sheets.h"
#include "core/mapping/ground/floor_set.h"

/*
 * Gives a sheet to each floor that is not kept, and adds sheets as they are needed, each with `spare_rows` more on both
 * sides than it uses. The first sheet must be there, and span the lattice.
 */
ng_status ng_deal_floors(survey *found, const gait *body, sheet_list *sheets, int32_t spare_rows, ng_error *error);

/* How the floors of a whole world were once dealt, which after edits is not how they would be dealt afresh. */
typedef struct past_dealing {
    sheet_list sheets;
    int32_t rows; /* Of the table. */
    bool has_seams;
    NG_ARRAY(uint8_t) sheet_numbers; /* For each floor, in the order of a survey. None if there is one sheet. */
} past_dealing;

/* Deals a survey of the whole lattice in the same way. False if that does not fit it. */
bool ng_deal_as_before(survey *found, const past_dealing *past);

/* How many rows of the table the sheets take. */
static inline int32_t table_rows_of(const sheet_list *sheets) {
    return sheets->items[sheets->count - 1].last_k + sheets->items[sheets->count - 1].shift + 1;
}

#endif
