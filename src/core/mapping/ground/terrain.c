#include "core/mapping/ground/terrain.h"

static size_t seam_border(const terrain *self) {
    return (size_t)self->stack.stride + 1;
}

terrain *ng_terrain_create(const ng_allocator *allocator, const walk_limits *body, cell_bounds lattice_cells,
                           int32_t rows) {
    terrain *made = ng_allocate_zeroed(allocator, 1, sizeof *made);
    if (!made) return NULL;
    made->width = lattice_cells.last_i + 1;
    made->rows = rows;
    made->stack.stride = map_stride_for(made->width);
    size_t count = (size_t)made->stack.stride * (size_t)rows;
    bool has_levels = body->margin > 0 || body->slope_cost != 1;
    made->heights = ng_allocate_zeroed(allocator, count, sizeof *made->heights);
    made->levels = has_levels ? ng_allocate_zeroed(allocator, count, sizeof *made->levels) : NULL;
    made->seam_memory = ng_allocate_zeroed(allocator, count + 2 * seam_border(made), sizeof *made->seam_memory);
    if (!made->heights || (has_levels && !made->levels) || !made->seam_memory ||
        !ng_bitmap_create(&made->floors, allocator, made->width, rows) ||
        !ng_bitmap_create(&made->stack.seam_cells, allocator, made->width, rows) ||
        !ng_boundary_create(&made->boundary, allocator, lattice_cells)) {
        ng_terrain_destroy(made, allocator);
        return NULL;
    }
    made->stack.seams = made->seam_memory + seam_border(made);
    return made;
}

void ng_terrain_destroy(terrain *self, const ng_allocator *allocator) {
    if (!self) return;
    ng_boundary_destroy(&self->boundary, allocator);
    void *owned[] = {self->heights, self->levels, self->seam_memory, self->floors.words, self->stack.seam_cells.words,
                     self};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(allocator, owned[n]);
}

void ng_terrain_take_over(terrain *self, terrain *old) {
    size_t count = (size_t)old->stack.stride * (size_t)old->rows;
    memcpy(self->heights, old->heights, count * sizeof *self->heights);
    if (self->levels) memcpy(self->levels, old->levels, count * sizeof *self->levels);
    memcpy(self->floors.words, old->floors.words, bitmap_size(&old->floors) * sizeof(uint64_t));
    for (size_t word = 0; word < bitmap_size(&old->floors); word++) {
        self->stack.seam_cells.words[word] = old->stack.seam_cells.words[word];
        for (uint64_t bits = old->stack.seam_cells.words[word]; bits; bits &= bits - 1) {
            table_cell cell = cell_of_bit(&old->floors, word, lowest_bit(bits));
            *seam_at(&self->stack, cell) = *seam_at(&old->stack, cell);
        }
    }
    self->stack.has_seams = old->stack.has_seams;
    NG_SWAP(boundary_store, self->boundary, old->boundary);
}

/* Whether a sheet has a floor in a cell of the lattice. */
static bool floor_in_sheet(const terrain *self, int32_t number, ng_cell cell, table_cell *floor) {
    sheet within = self->stack.sheets.items[number];
    *floor = (table_cell){cell.i, cell.k + within.shift};
    return cell.k >= within.first_k && cell.k <= within.last_k && terrain_has_floor(self, *floor);
}

bool ng_terrain_floor_near(const terrain *self, ng_cell cell, double height, double slack, table_cell *floor) {
    bool is_found = false;
    for (int32_t n = 0; n < self->stack.sheets.count; n++) {
        table_cell each;
        if (!floor_in_sheet(self, n, cell, &each) || fabs(terrain_height(self, each) - height) > slack) continue;
        slack = fabs(terrain_height(self, each) - height);
        *floor = each;
        is_found = true;
    }
    return is_found;
}

bool ng_terrain_floor_above(const terrain *self, ng_cell cell, double height, table_cell *floor) {
    double lowest = INFINITY;
    for (int32_t n = 0; n < self->stack.sheets.count; n++) {
        table_cell each;
        if (!floor_in_sheet(self, n, cell, &each) || terrain_height(self, each) <= height ||
            terrain_height(self, each) >= lowest)
            continue;
        lowest = terrain_height(self, each);
        *floor = each;
    }
    return lowest < INFINITY;
}

/* NULL if the floor set has no floor of that height in the cell. */
static found_floor *found_at(const floor_set *found, ng_cell cell, double height) {
    floor_range range = floors_in_cell(found, cell);
    for (uint32_t n = range.first; n < range.first + range.count; n++) {
        if (found->floors.items[n].height == height) return &found->floors.items[n];
    }
    return NULL;
}

void ng_terrain_match(const terrain *self, floor_set *found) {
    for (int32_t n = 0; n < self->stack.sheets.count; n++) {
        cell_bounds cells = sheet_part(self->stack.sheets.items[n], found->cells);
        for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
            for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
                table_cell floor;
                if (!floor_in_sheet(self, n, (ng_cell){i, k}, &floor)) continue;
                found_floor *same = found_at(found, (ng_cell){i, k}, terrain_height(self, floor));
                if (!same) continue;
                same->sheet = (uint8_t)n;
                same->is_kept = true;
            }
        }
    }
}

void ng_terrain_drop_floors(terrain *self, const floor_set *found) {
    for (int32_t n = 0; n < self->stack.sheets.count; n++) {
        cell_bounds cells = sheet_part(self->stack.sheets.items[n], found->cells);
        for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
            for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
                table_cell floor;
                if (floor_in_sheet(self, n, (ng_cell){i, k}, &floor) &&
                    !found_at(found, (ng_cell){i, k}, terrain_height(self, floor)))
                    ng_bitmap_fill(&self->floors, bounds_of_cell(floor), false);
            }
        }
    }
}

static void take_sheets(sheet_stack *self, const sheet_list *sheets) {
    self->sheets = *sheets;
    for (const sheet *each = sheets->items; each < sheets->items + sheets->count; each++) {
        for (int32_t k = each->first_k; k <= each->last_k; k += SHEET_ALIGNMENT)
            self->shifts[(k + each->shift) / SHEET_ALIGNMENT] = each->shift;
    }
}

/* The outermost cells of a floor set are as they were, unless the lattice ends there. Their seams may lead out of it.
 */
static cell_bounds cells_with_new_seams(const terrain *self, cell_bounds cells) {
    return (cell_bounds){cells.first_i + (cells.first_i > 0), cells.first_k + (cells.first_k > 0),
                         cells.last_i - (cells.last_i < self->width - 1),
                         cells.last_k - (cells.last_k < self->stack.sheets.items[0].last_k)};
}

static void clear_seams(sheet_stack *self, cell_bounds cells) {
    for (const sheet *each = self->sheets.items; self->has_seams && each < self->sheets.items + self->sheets.count;
         each++) {
        cell_bounds rows = bounds_shift(sheet_part(*each, cells), each->shift);
        for (int32_t k = rows.first_k; k <= rows.last_k; k++) {
            const uint64_t *row = bitmap_row(&self->seam_cells, k);
            for (int32_t i = rows.first_i; (i = ng_bits_next(row, i, rows.last_i, true)) <= rows.last_i; i++)
                *seam_at(self, (table_cell){i, k}) = (seam){{0}};
        }
        ng_bitmap_fill(&self->seam_cells, rows, false);
    }
}

/* The cells on either side have a diagonal that passes the seam. */
static void add_seam(terrain *self, table_cell floor, int direction, int sheet_number) {
    seam_at(&self->stack, floor)->sheets[direction] = (uint8_t)(sheet_number + 1);
    cell_bounds beside = bounds_union(bounds_of_cell(cell_step(floor, (direction + 1) % STRAIGHTS)),
                                      bounds_of_cell(cell_step(floor, (direction + 3) % STRAIGHTS)));
    ng_bitmap_fill(&self->stack.seam_cells,
                   bounds_intersect(beside, (cell_bounds){0, 0, self->width - 1, self->rows - 1}), true);
    self->stack.has_seams = true;
}

static void store_floor(terrain *self, const floor_set *found, ng_cell cell, const found_floor *own) {
    table_cell floor = {cell.i, cell.k + self->stack.sheets.items[own->sheet].shift};
    bitmap_row(&self->floors, floor.k)[floor.i >> 6] |= (uint64_t)1 << (floor.i & 63);
    self->heights[terrain_index(self, floor)] = own->height;
    if (self->levels) self->levels[terrain_index(self, floor)] = (floor_levels){own->slope_level, own->margin_level};
    if (self->stack.sheets.count == 1) return;
    NG_UNROLL(4)
    for (int d = 0; d < STRAIGHTS; d++) {
        if (!own->links[d] || !bounds_hold(found->cells, cell_step(cell, d))) continue;
        int other = found->floors.items[floors_in_cell(found, cell_step(cell, d)).first + own->links[d] - 1].sheet;
        if (other != own->sheet) add_seam(self, floor, d, other);
    }
}

void ng_terrain_store(terrain *self, const floor_set *found, const sheet_list *sheets) {
    take_sheets(&self->stack, sheets);
    clear_seams(&self->stack, cells_with_new_seams(self, found->cells));
    for (int32_t k = found->cells.first_k; k <= found->cells.last_k; k++) {
        for (int32_t i = found->cells.first_i; i <= found->cells.last_i; i++) {
            floor_range range = floors_in_cell(found, (ng_cell){i, k});
            for (uint32_t n = range.first; n < range.first + range.count; n++)
                store_floor(self, found, (ng_cell){i, k}, &found->floors.items[n]);
        }
    }
    ng_boundary_replace(&self->boundary, found->cells, &found->boundary);
}

/* Where one side has no floor, the other stands in for it. */
relief ng_terrain_relief(const terrain *self, table_cell floor) {
    double rises[STRAIGHTS];
    bool has_floor[STRAIGHTS];
    bool is_at_seam = is_seam_cell(&self->stack, floor);
    double own = terrain_height(self, floor);
    NG_UNROLL(4)
    for (int d = 0; d < STRAIGHTS; d++) {
        table_cell next = is_at_seam ? straight_step_over(&self->stack, floor, d) : cell_step(floor, d);
        has_floor[d] = terrain_has_floor(self, next);
        rises[d] = has_floor[d] ? terrain_height(self, next) - own : 0;
    }
    for (int d = 0; d < STRAIGHTS; d++) {
        if (!has_floor[d]) rises[d] = -rises[opposite_of(d)];
    }
    return (relief){{rises[EAST], rises[NORTH]}, {-rises[WEST], -rises[SOUTH]}};
}

double ng_terrain_height_at(const terrain *self, table_cell floor, vec2 point) {
    vec2 offset = vec2_sub(point, center_of(lattice_cell_of(&self->stack, floor)));
    return terrain_height(self, floor) + relief_rise(ng_terrain_relief(self, floor), offset);
}
