/*
 * Components that share the most sides are made one first, unless they clash. Then the largest of what is left chooses
 * first, and takes the first sheet in which it clashes with nothing.
 */
#include "core/mapping/ground/assign_sheets.h"

#include "core/base/containers.h"
#include "core/mapping/ground/floor_components.h"

#include <navgrid/ground.h>

enum { NO_SHEET = -1 };

typedef struct clash {
    uint32_t other;
    uint32_t next; /* From 1; 0 ends the list. */
} clash;

/* Components that have been made one. */
typedef struct group {
    uint32_t first_clash, last_clash, clash_count;
    int32_t sheet;
} group;

typedef struct dealer {
    floor_components components;
    sheet_list *sheets;
    int32_t old_count; /* The rows of these sheets are fixed. */
    uint32_t *parents;
    group *groups; /* Like a component's rows and size, right only at a root. */
    NG_ARRAY(clash) clashes;
    heap order;
} dealer;

static void add_clash(dealer *self, uint32_t number, uint32_t other) {
    group *own = &self->groups[number];
    self->clashes.items[self->clashes.count++] = (clash){other, own->first_clash};
    own->first_clash = (uint32_t)self->clashes.count;
    if (own->clash_count++ == 0) own->last_clash = own->first_clash;
}

static bool list_relations(dealer *self) {
    const floor_components *all = &self->components;
    self->parents = ng_allocate(all->allocator, all->all.count, sizeof *self->parents);
    self->groups = ng_allocate(all->allocator, all->all.count, sizeof *self->groups);
    if (!self->parents || !self->groups || !NG_RESERVE(all->allocator, self->clashes, 2 * all->relation_count))
        return false;
    for (uint32_t n = 0; n < all->all.count; n++) {
        self->parents[n] = n;
        self->groups[n] = (group){.sheet = n < (uint32_t)self->old_count ? (int32_t)n : NO_SHEET};
    }
    for (size_t n = 0; n < all->relation_places; n++) {
        relation each = all->relations[n];
        if (each.clashes) {
            add_clash(self, each.first, each.second);
            add_clash(self, each.second, each.first);
        } else if (each.second) {
            heap_item item = {.key = UINT32_MAX - each.shared_sides, .tie_key = each.first, .order = each.second};
            if (!ng_heap_push(&self->order, all->allocator, item)) return false;
        }
    }
    return true;
}

static bool groups_clash(const dealer *self, uint32_t a, uint32_t b) {
    if (self->groups[a].clash_count > self->groups[b].clash_count) NG_SWAP(uint32_t, a, b);
    for (uint32_t n = self->groups[a].first_clash; n; n = self->clashes.items[n - 1].next) {
        if (set_root(self->parents, self->clashes.items[n - 1].other) == b) return true;
    }
    return false;
}

static bool fits_in(const dealer *self, int32_t sheet_number, uint32_t number) {
    sheet within = self->sheets->items[sheet_number];
    floor_component own = self->components.all.items[number];
    return sheet_number >= self->old_count || (own.first_k >= within.first_k && own.last_k <= within.last_k);
}

/* `kept` is the lower number, so if either stands for a sheet, it does. */
static void try_joining(const dealer *self, uint32_t kept, uint32_t other) {
    group *own = &self->groups[kept];
    group added = self->groups[other];
    if (kept == other || added.sheet != NO_SHEET || (own->sheet != NO_SHEET && !fits_in(self, own->sheet, other)) ||
        groups_clash(self, kept, other))
        return;
    self->parents[other] = kept;
    floor_component *all = self->components.all.items;
    all[kept] = (floor_component){NG_MIN(all[kept].first_k, all[other].first_k),
                                  NG_MAX(all[kept].last_k, all[other].last_k), all[kept].size + all[other].size};
    if (added.clash_count == 0) return;
    self->clashes.items[added.last_clash - 1].next = own->first_clash;
    own->first_clash = added.first_clash;
    if (own->clash_count == 0) own->last_clash = added.last_clash;
    own->clash_count += added.clash_count;
}

static bool join_components(dealer *self) {
    while (self->order.count > 0) {
        heap_item next = ng_heap_pop(&self->order);
        uint32_t first = set_root(self->parents, (uint32_t)next.tie_key);
        uint32_t second = set_root(self->parents, next.order);
        try_joining(self, NG_MIN(first, second), NG_MAX(first, second));
    }
    for (uint32_t n = (uint32_t)self->old_count; n < self->components.all.count; n++) {
        heap_item item = {.key = UINT32_MAX - self->components.all.items[n].size, .order = n};
        if (self->parents[n] == n && !ng_heap_push(&self->order, self->components.allocator, item)) return false;
    }
    return true;
}

/* False if there would be too many sheets. */
static bool choose_sheet(const dealer *self, uint32_t number) {
    bool is_taken[MAX_SHEETS] = {false};
    for (uint32_t n = self->groups[number].first_clash; n; n = self->clashes.items[n - 1].next) {
        int32_t taken = self->groups[set_root(self->parents, self->clashes.items[n - 1].other)].sheet;
        if (taken != NO_SHEET) is_taken[taken] = true;
    }
    int32_t chosen = 0;
    while (chosen < self->sheets->count && (is_taken[chosen] || !fits_in(self, chosen, number))) chosen++;
    if (chosen == MAX_SHEETS) return false;
    floor_component own = self->components.all.items[number];
    sheet *holder = &self->sheets->items[chosen];
    if (chosen == self->sheets->count) self->sheets->items[self->sheets->count++] = (sheet){own.first_k, own.last_k, 0};
    holder->first_k = NG_MIN(holder->first_k, own.first_k);
    holder->last_k = NG_MAX(holder->last_k, own.last_k);
    self->groups[number].sheet = chosen;
    return true;
}

static void stack_new_sheets(const dealer *self, int32_t spare_rows) {
    sheet *all = self->sheets->items;
    for (int32_t n = self->old_count; n < self->sheets->count; n++) {
        int32_t blank_row = all[n - 1].last_k + all[n - 1].shift + 1;
        all[n].first_k = NG_MAX(all[n].first_k - spare_rows, 0) & -SHEET_ALIGNMENT;
        all[n].last_k = NG_MIN(all[n].last_k + spare_rows, all[0].last_k);
        all[n].shift = (blank_row | (SHEET_ALIGNMENT - 1)) + 1 - all[n].first_k;
    }
}

static ng_status assign(dealer *self, floor_set *found, const walk_limits *body, int32_t spare_rows, ng_error *error) {
    if (!ng_find_components(&self->components, found, body, self->old_count) || !list_relations(self) ||
        !join_components(self))
        return NG_OUT_OF_MEMORY(error);
    while (self->order.count > 0) {
        if (!choose_sheet(self, ng_heap_pop(&self->order).order))
            return NG_FAIL(error, NG_ERROR_LIMIT, "the ground has more than %d storeys, which is the limit",
                           NG_MAX_FLOORS);
    }
    stack_new_sheets(self, spare_rows);
    for (uint32_t n = 0; n < self->components.all.count; n++)
        self->groups[n].sheet = self->groups[set_root(self->parents, n)].sheet;
    for (size_t n = 0; n < found->floors.count; n++)
        found->floors.items[n].sheet = (uint8_t)self->groups[self->components.of_floor[n]].sheet;
    return NG_OK;
}

ng_status ng_assign_sheets(floor_set *found, const walk_limits *body, sheet_list *sheets, int32_t spare_rows,
                           ng_error *error) {
    dealer self = {.components = {.allocator = found->allocator}, .sheets = sheets, .old_count = sheets->count};
    ng_status status = assign(&self, found, body, spare_rows, error);
    ng_components_destroy(&self.components);
    void *owned[] = {self.parents, self.groups, self.clashes.items, self.order.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(found->allocator, owned[n]);
    return status;
}

/* Assigning floors as a saved world says. Another release may find other floors, so nothing is taken on trust. */

static bool are_stacked_soundly(const sheet_assignment *past, int32_t last_k) {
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
static bool fits_its_sheet(const floor_set *found, const sheet_list *sheets, ng_cell cell, uint32_t number) {
    const found_floor *floors = found->floors.items;
    const found_floor *own = &floors[number];
    if (own->sheet >= sheets->count || cell.k < sheets->items[own->sheet].first_k ||
        cell.k > sheets->items[own->sheet].last_k)
        return false;
    for (uint32_t n = floors_in_cell(found, cell).first; n < number; n++) {
        if (floors[n].sheet == own->sheet) return false;
    }
    for (int d = EAST; d <= NORTH; d++) {
        floor_range next = bounds_hold(found->cells, cell_step(cell, d)) ? floors_in_cell(found, cell_step(cell, d))
                                                                         : (floor_range){0, 0};
        for (uint32_t n = 0; n < next.count; n++) {
            if (floors[next.first + n].sheet == own->sheet && own->links[d] != n + 1) return false;
        }
    }
    return true;
}

bool ng_assign_as_before(floor_set *found, const sheet_assignment *past) {
    bool has_numbers = past->sheets.count > 1;
    if (!are_stacked_soundly(past, found->cells.last_k) ||
        (has_numbers && past->sheet_numbers.count != found->floors.count))
        return false;
    const uint8_t *next = past->sheet_numbers.items;
    for (int pass = 0; pass < 2; pass++) {
        for (ng_cell cell = {0, 0}; cell.k <= found->cells.last_k; cell.k++) {
            for (cell.i = 0; cell.i <= found->cells.last_i; cell.i++) {
                floor_range range = floors_in_cell(found, cell);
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
