/* Dealing a survey's floors out to sheets, so that there are few sheets and short seams. */
#ifndef NG_GROUND_DEALING_H
#define NG_GROUND_DEALING_H

#include "cells/sheets.h"
#include "ground/survey.h"

/*
 * Gives a sheet to each floor that is not kept, and adds sheets as they are needed, each with `spare_rows` more on both
 * sides than it uses. The first sheet must be there, and span the lattice.
 */
ng_status ng_deal_floors(survey *found, const gait *body, sheet_list *sheets, int32_t spare_rows, ng_error *error);

/* How many rows of the table the sheets take. */
static inline int32_t table_rows_of(const sheet_list *sheets) {
    return sheets->items[sheets->count - 1].last_k + sheets->items[sheets->count - 1].shift + 1;
}

#endif
