/* Dealing floors as a saved world says. Another release may find other floors, so nothing is taken on trust. */
#include "ground/dealing.h"

static bool are_stacked_soundly(const past_dealing *past, int32_t last_k) {
    const sheet *all = past->sheets.items;
    if (all[0].first_k != 0 || all[0].last_k != last_k || all[0].shift != 0) return false;
    for (const sheet *each = all + 1; each < all + past->sheets.count; each++) {
        bool is_aligned = each->first_k % SHEET_ALIGNMENT == 0 && each->shift % SHEET_ALIGNMENT == 0;
        bool is_in_lattice = each->first_k >= 0 && each->first_k <= each->last_k && each->last_k <= last_k;
        if (!is_aligned || !is_in_lattice || each->shift <= 0 || each->shift > MOST_TABLE_ROWS) return false;
        if (each->first_k + each->shift <= each[-1].last_k + each[-1].shift + 1) return false;
    }
    return table_rows_of(&past->sheets) <= past->rows;
}

/* No other floor of its cell is in its sheet, and one of the next cell that is, is joined to it. */
static bool fits_its_sheet(const survey *found, const sheet_list *sheets, ng_cell cell, uint32_t number) {
    const surveyed_floor *floors = found->floors.items;
    const surveyed_floor *own = &floors[number];
    if (own->sheet >= sheets->count || cell.k < sheets->items[own->sheet].first_k ||
        cell.k > sheets->items[own->sheet].last_k)
        return false;
    for (uint32_t n = survey_floors_at(found, cell).first; n < number; n++) {
        if (floors[n].sheet == own->sheet) return false;
    }
    for (int d = EAST; d <= NORTH; d++) {
        floor_range next = bounds_hold(found->cells, cell_step(cell, d)) ? survey_floors_at(found, cell_step(cell, d))
                                                                         : (floor_range){0, 0};
        for (uint32_t n = 0; n < next.count; n++) {
            if (floors[next.first + n].sheet == own->sheet && own->links[d] != n + 1) return false;
        }
    }
    return true;
}

bool ng_deal_as_before(survey *found, const past_dealing *past) {
    bool has_numbers = past->sheets.count > 1;
    if (!are_stacked_soundly(past, found->cells.last_k) ||
        (has_numbers && past->sheet_numbers.count != found->floors.count))
        return false;
    const uint8_t *next = past->sheet_numbers.items;
    for (int pass = 0; pass < 2; pass++) {
        for (ng_cell cell = {0, 0}; cell.k <= found->cells.last_k; cell.k++) {
            for (cell.i = 0; cell.i <= found->cells.last_i; cell.i++) {
                floor_range range = survey_floors_at(found, cell);
                for (uint32_t n = range.first; n < range.first + range.count; n++) {
                    if (pass == 0)
                        found->floors.items[n].sheet = has_numbers ? *next++ : 0;
                    else if (!fits_its_sheet(found, &past->sheets, cell, n))
                        return false;
                }
            }
        }
    }
    return true;
}
