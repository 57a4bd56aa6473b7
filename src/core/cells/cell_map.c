/* The tables that follow from the walkable bits, worked out 64 cells at a time. */
#include "core/cells/cell_map.h"

#include "core/base/compiler.h"

/* Puts a table with a byte a cell, and some bitmaps, in one block. Returns its size, or 0 when there is no memory. */
static size_t lay_out(cell_map *self, const ng_allocator *allocator, void **owner, uint8_t **table,
                      bitmap *const *bitmaps, size_t count) {
    size_t words = map_size(self) / sizeof(uint64_t), total = words;
    for (size_t n = 0; n < count; n++) total += bitmap_size(bitmaps[n]);
    uint64_t *memory = *owner = ng_allocate_dense(allocator, total, sizeof *memory);
    if (!memory) return 0;
    *table = memset(memory, 0, total * sizeof *memory);
    for (size_t n = 0; n < count; words += bitmap_size(bitmaps[n++])) bitmaps[n]->words = memory + words;
    return total * sizeof *memory;
}

bool ng_cell_map_create(cell_map *made, const ng_allocator *allocator, int32_t width, int32_t depth) {
    *made = (cell_map){.width = width,
                       .depth = depth,
                       .walkable = bitmap_shape(width, depth),
                       .costs = {1, 1},
                       .wide_vectors = cpu_has_wide_vectors()};
    made->stride = map_stride_for(width);
    for (int d = 0; d < STRAIGHTS; d++) {
        made->jump_points[d] = made->point_ahead[d] = made->walkable;
        made->scan_rows[d] = d % 2 ? bitmap_shape(depth, width) : made->walkable;
    }
    bitmap *points = made->jump_points, *point_ahead = made->point_ahead, *scan_rows = made->scan_rows;
    bitmap *const kept[] = {&made->walkable, &points[EAST], &scan_rows[NORTH], &scan_rows[WEST], &scan_rows[SOUTH]};
    bitmap *const rest[] = {&points[NORTH],      &points[WEST],      &points[SOUTH],     &point_ahead[EAST],
                            &point_ahead[NORTH], &point_ahead[WEST], &point_ahead[SOUTH]};
    made->frozen_bytes = lay_out(made, allocator, &made->kept_memory, &made->jumps, kept, NG_COUNT(kept));
    scan_rows[EAST] = points[EAST];
    return made->frozen_bytes > 0 &&
           lay_out(made, allocator, &made->edit_memory, &made->neighbours, rest, NG_COUNT(rest)) > 0;
}

void ng_cell_map_freeze(cell_map *self, const ng_allocator *allocator) {
    ng_release(allocator, self->edit_memory);
    self->edit_memory = NULL;
}

void ng_cell_map_destroy(cell_map *self, const ng_allocator *allocator) {
    void *owned[] = {self->kept_memory, self->edit_memory, self->stops.words, self->cost_blocks};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(allocator, owned[n]);
}

/* Words, not cells: the i of this area counts words of a row. */
typedef cell_bounds word_bounds;

/* For each cell of a word, whether its neighbour in each direction is walkable. Returns the word itself. */
NG_INLINE uint64_t load_neighbours(const cell_map *self, ptrdiff_t word, int32_t k, uint64_t around[DIRECTIONS]) {
    const uint64_t *here = bitmap_row(&self->walkable, k) + word;
    const uint64_t *north = here + self->walkable.stride, *south = here - self->walkable.stride;
    around[EAST] = bits_after(here);
    around[NORTH] = *north;
    around[WEST] = bits_before(here);
    around[SOUTH] = *south;
    around[NORTH_EAST] = bits_after(north);
    around[NORTH_WEST] = bits_before(north);
    around[SOUTH_WEST] = bits_before(south);
    around[SOUTH_EAST] = bits_after(south);
    return *here;
}

static const uint64_t alternating[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                       0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};

/* One stage of a transposition: each word's odd blocks of 2^stage bits change places with another's even ones. */
NG_INLINE void swap_blocks(uint64_t *words, int count, int apart, int stage) {
    NG_UNROLL(4)
    for (int group = 0; group < count; group += 2 * apart) {
        NG_UNROLL(1)
        for (int n = group; n < group + apart; n++) {
            uint64_t swapped = (words[n] >> (1 << stage) ^ words[n + apart]) & alternating[stage];
            words[n] ^= swapped << (1 << stage);
            words[n + apart] ^= swapped;
        }
    }
}

NG_INLINE uint64_t reversed(uint64_t bits) {
    for (int stage = 0; stage < 3; stage++)
        bits = (bits >> (1 << stage) & alternating[stage]) | (bits & alternating[stage]) << (1 << stage);
    return reversed_bytes(bits);
}

NG_INLINE void derive_jump_points(cell_map *self, int32_t word, int32_t k) {
    uint64_t around[DIRECTIONS], corners[STRAIGHTS];
    uint64_t here = load_neighbours(self, word, k, around);
    for (int d = 0; d < STRAIGHTS; d++) corners[d] = here & around[d] & around[(d + 1) % 4] & ~around[STRAIGHTS + d];
    ptrdiff_t at = bitmap_row(&self->walkable, k) + word - self->walkable.words;
    uint64_t stops = self->stops.words ? self->stops.words[at] & here : 0;
    for (int d = 0; d < STRAIGHTS; d++) {
        /* The corner of a wall makes a jump point for the two ways that lead away from it. */
        uint64_t points = corners[(d + 1) % 4] | corners[(d + 2) % 4] | (stops & around[opposite_of(d)]);
        uint64_t *stored = self->jump_points[d].words + at;
        self->jump_point_count += count_bits(points) - count_bits(*stored);
        *stored = points;
    }
    bitmap_row(&self->scan_rows[WEST], k)[self->walkable.row_words - 1 - word] =
        reversed(self->jump_points[WEST].words[at]);
}

/* Turns a block of 64 × 64 cells on its side, for north and for south at once, side by side in vector lanes. */
NG_INLINE void derive_upright_scan_rows(const cell_map *self, int32_t word, int32_t block) {
    uint64_t rows[2 * 64];
    for (int32_t n = 0; n < 64; n++) {
        /* Rows past the last read the border, which is empty. */
        rows[2 * n] = bitmap_row(&self->jump_points[NORTH], NG_MIN(64 * block + n, self->depth))[word];
        rows[2 * n + 1] = bitmap_row(&self->jump_points[SOUTH], NG_MIN(64 * block + 63 - n, self->depth))[word];
    }
    NG_UNROLL(6)
    for (int stage = 0; stage < 6; stage++) swap_blocks(rows, 2 * 64, 2 << stage, stage);
    for (int32_t n = 0, count = NG_MIN(64, self->width - 64 * word); n < count; n++) {
        bitmap_row(&self->scan_rows[NORTH], 64 * word + n)[block] = rows[2 * n];
        bitmap_row(&self->scan_rows[SOUTH], 64 * word + n)[self->scan_rows[SOUTH].row_words - 1 - block] =
            rows[2 * n + 1];
    }
}

/* A word of point_ahead follows from the jump points and from itself one step further on. */
NG_INLINE uint64_t compute_point_ahead(const cell_map *self, int direction, int32_t word, int32_t k) {
    const uint64_t *points = bitmap_row(&self->jump_points[direction], k) + word;
    const uint64_t *point_ahead = bitmap_row(&self->point_ahead[direction], k) + word;
    uint64_t walkable = bitmap_row(&self->walkable, k)[word];
    if (direction == EAST) return spread_down(bits_after(points) | (point_ahead[1] << 63 & walkable), walkable);
    if (direction == WEST) return spread_up(bits_before(points) | (point_ahead[-1] >> 63 & walkable), walkable);
    int32_t ahead = step_k[direction] * self->walkable.stride;
    return points[ahead] | (point_ahead[ahead] & walkable);
}

/* Carries a change of point_ahead backwards, out of the words that are being rewritten, until it dies out. */
NG_INLINE void carry_point_ahead(cell_map *self, int direction, int32_t word, int32_t k) {
    for (;;) {
        word -= step_i[direction];
        k -= step_k[direction];
        if (word < 0 || word >= self->walkable.row_words || k < 0 || k >= self->depth) return;
        uint64_t *stored = bitmap_row(&self->point_ahead[direction], k) + word;
        uint64_t flipped = *stored ^ compute_point_ahead(self, direction, word, k);
        if (!flipped) return;
        *stored ^= flipped;
        uint8_t *jumps = self->jumps + map_index(self, word * 64, k);
        for (; flipped; flipped &= flipped - 1) jumps[lowest_bit(flipped)] ^= (uint8_t)(1 << direction);
    }
}

NG_INLINE void derive_point_ahead(cell_map *self, int direction, word_bounds words) {
    int32_t columns = words.last_i - words.first_i, rows = words.last_k - words.first_k;
    for (int32_t row = 0; row <= rows; row++) {
        int32_t k = direction == NORTH ? words.last_k - row : words.first_k + row;
        for (int32_t column = 0; column <= columns; column++) {
            int32_t word = direction == EAST ? words.last_i - column : words.first_i + column;
            bitmap_row(&self->point_ahead[direction], k)[word] = compute_point_ahead(self, direction, word, k);
            if (direction % 2 ? row == rows : column == columns) carry_point_ahead(self, direction, word, k);
        }
    }
}

/* Words that are turned into bytes side by side, in vector lanes. */
enum { WORDS_AT_ONCE = 4 };

/* That many words, in a row or in a column. */
typedef struct word_group {
    int32_t word, k;
    bool is_upright;
    int32_t last_k; /* An upright group that would pass this row repeats it. */
} word_group;

NG_INLINE table_cell word_of(word_group group, int32_t n) {
    return group.is_upright ? (table_cell){group.word, NG_MIN(group.k + n, group.last_k)}
                            : (table_cell){group.word + n, group.k};
}

/* Turns 8 words with a bit a cell into a byte a cell, for each word of the group. */
NG_INLINE void store_as_bytes(const cell_map *self, uint64_t planes[DIRECTIONS * WORDS_AT_ONCE], word_group group,
                              uint8_t *table) {
    NG_UNROLL(6)
    for (int stage = 0; stage < 6; stage++)
        swap_blocks(planes, DIRECTIONS * WORDS_AT_ONCE, WORDS_AT_ONCE << stage % 3, stage);
    for (int n = 0; n < WORDS_AT_ONCE; n++) {
        uint8_t *bytes = table + map_index(self, 64 * word_of(group, n).i, word_of(group, n).k);
        for (int d = 0; d < DIRECTIONS; d++) memcpy(bytes + 8 * d, &planes[d * WORDS_AT_ONCE + n], 8);
    }
}

NG_INLINE void derive_bytes(const cell_map *self, word_group group) {
    uint64_t neighbours[DIRECTIONS * WORDS_AT_ONCE], jumps[DIRECTIONS * WORDS_AT_ONCE];
    NG_UNROLL(1)
    for (ptrdiff_t n = 0; n < WORDS_AT_ONCE; n++) {
        ptrdiff_t word = group.is_upright ? group.word : group.word + n;
        int32_t k = word_of(group, (int32_t)n).k;
        uint64_t around[DIRECTIONS];
        load_neighbours(self, word, k, around);
        uint64_t goes_on = self->stops.words ? ~bitmap_row(&self->stops, k)[word] : UINT64_MAX;
        NG_UNROLL(4)
        for (int d = 0; d < STRAIGHTS; d++) {
            neighbours[d * WORDS_AT_ONCE + n] = around[d];
            neighbours[(STRAIGHTS + d) * WORDS_AT_ONCE + n] = around[STRAIGHTS + d];
            jumps[d * WORDS_AT_ONCE + n] = bitmap_row(&self->point_ahead[d], k)[word];
            jumps[(STRAIGHTS + d) * WORDS_AT_ONCE + n] =
                around[STRAIGHTS + d] & around[d] & around[(d + 1) % 4] & goes_on;
        }
    }
    store_as_bytes(self, neighbours, group, self->neighbours);
    store_as_bytes(self, jumps, group, self->jumps);
}

NG_INLINE void derive(cell_map *original, word_bounds words) {
    /* A copy, which the compiler can see that no table overlaps. */
    cell_map self = *original;
    for (int32_t k = words.first_k; k <= words.last_k; k++) {
        for (int32_t word = words.first_i; word <= words.last_i; word++) derive_jump_points(&self, word, k);
    }
    original->jump_point_count = self.jump_point_count;
    for (int32_t block = words.first_k >> 6; block <= words.last_k >> 6; block++) {
        for (int32_t word = words.first_i; word <= words.last_i; word++) derive_upright_scan_rows(&self, word, block);
    }
    derive_point_ahead(&self, EAST, words);
    derive_point_ahead(&self, NORTH, words);
    derive_point_ahead(&self, WEST, words);
    derive_point_ahead(&self, SOUTH, words);
    int32_t first_left_over = words.last_i + 1 - (words.last_i + 1 - words.first_i) % WORDS_AT_ONCE;
    for (int32_t k = words.first_k; k <= words.last_k; k++) {
        for (int32_t word = words.first_i; word < first_left_over; word += WORDS_AT_ONCE)
            derive_bytes(&self, (word_group){word, k, false, k});
    }
    for (int32_t k = words.first_k; k <= words.last_k; k += WORDS_AT_ONCE) {
        for (int32_t word = first_left_over; word <= words.last_i; word++)
            derive_bytes(&self, (word_group){word, k, true, words.last_k});
    }
}

WIDE_VECTORS static void derive_wide(cell_map *self, word_bounds words) {
    derive(self, words);
}

/* A diagonal over a seam needs the ways round by both of its sides to meet. */
static bool is_open_over_seam(const cell_map *self, table_cell cell, int direction) {
    if (direction < STRAIGHTS) return map_is_walkable(self, straight_step_over(self->stack, cell, direction));
    table_cell first = straight_step_over(self->stack, cell, first_side_of(direction));
    table_cell second = straight_step_over(self->stack, cell, second_side_of(direction));
    if (!map_is_walkable(self, first) || !map_is_walkable(self, second)) return false;
    table_cell across = straight_step_over(self->stack, first, second_side_of(direction));
    return cell_equal(across, straight_step_over(self->stack, second, first_side_of(direction))) &&
           map_is_walkable(self, across);
}

static void look_over_seams(const cell_map *self, table_cell cell) {
    if (!is_seam_cell(self->stack, cell)) return;
    uint8_t *neighbours = &self->neighbours[map_index(self, cell.i, cell.k)];
    for (unsigned ways = seam_directions(self->stack, cell); ways; ways &= ways - 1) {
        int d = lowest_bit(ways);
        *neighbours = (uint8_t)((*neighbours & ~(1u << d)) | (unsigned)is_open_over_seam(self, cell, d) << d);
    }
}

/* To the jump tables a seam is a wall, and searches cross it from stop cells. `neighbours` sees over it. */
static void derive_seams(const cell_map *self, word_bounds words, cell_bounds changed) {
    for (int32_t k = words.first_k; k <= words.last_k; k++) {
        for (int32_t word = words.first_i; word <= words.last_i; word++) {
            for (uint64_t bits = bitmap_row(&self->stack->seam_cells, k)[word]; bits; bits &= bits - 1) {
                table_cell cell = {64 * word + lowest_bit(bits), k};
                look_over_seams(self, cell);
                for (int d = 0; d < DIRECTIONS && bounds_hold(changed, cell); d++) {
                    table_cell next = step_over(self->stack, cell, d);
                    if (!bounds_hold(changed, next)) look_over_seams(self, next);
                }
            }
        }
    }
}

void ng_cell_map_derive(cell_map *self, cell_bounds changed) {
    /* A cell decides the jump points next to it, and those decide point_ahead next to them. */
    word_bounds words = bounds_intersect(bounds_grow(changed, 2), map_bounds(self));
    words.first_i >>= 6;
    words.last_i >>= 6;
    if (self->wide_vectors)
        derive_wide(self, words);
    else
        derive(self, words);
    if (self->stack && self->stack->has_seams) derive_seams(self, words, changed);
}

static size_t block_count(const cell_map *self) {
    return (size_t)cost_blocks_along(self->width) * (size_t)cost_blocks_along(self->depth);
}

bool ng_factors_reserve(cell_map *self, const ng_allocator *allocator) {
    if (self->factors) return true;
    if (!self->cost_blocks) self->cost_blocks = ng_allocate(allocator, block_count(self), sizeof *self->cost_blocks);
    if (!self->cost_blocks) return false;
    /* One block of memory: two bitmaps, the factors, and the bytes of `unlike`. */
    size_t words = bitmap_size(&self->walkable);
    uint64_t *memory =
        ng_allocate_zeroed(allocator, 2 * words * sizeof(uint64_t) + map_size(self) * (sizeof(uint32_t) + 1), 1);
    if (!memory) return false;
    self->stops = self->walkable;
    self->stops.words = memory;
    self->link_edge_ends = self->walkable;
    self->link_edge_ends.words = memory + words;
    self->factors = (uint32_t *)(memory + 2 * words);
    self->unlike = (uint8_t *)(self->factors + map_size(self));
    for (size_t n = 0, count = block_count(self); n < count; n++)
        self->cost_blocks[n] = (cost_block){{1, 1}, EMPTY_BOUNDS, EMPTY_BOUNDS, 0};
    self->lowest_blocks = self->highest_blocks = (uint32_t)block_count(self);
    return true;
}

/* Past the edge of the map, a row or a column stands in for its missing neighbour. */
static uint8_t unlike_neighbours(const uint32_t *south, const uint32_t *row, const uint32_t *north, int32_t west,
                                 int32_t i, int32_t east) {
    uint32_t own = row[i];
    return (uint8_t)((row[east] != own) << EAST | (north[i] != own) << NORTH | (row[west] != own) << WEST |
                     (south[i] != own) << SOUTH | (north[east] != own) << NORTH_EAST |
                     (north[west] != own) << NORTH_WEST | (south[west] != own) << SOUTH_WEST |
                     (south[east] != own) << SOUTH_EAST);
}

uint8_t ng_factors_borders_at(const cell_map *self, table_cell cell) {
    uint8_t seams = is_seam_cell(self->stack, cell) ? (uint8_t)seam_directions(self->stack, cell) : 0;
    if (!map_has_costs(self)) return seams;
    const uint32_t *row = self->factors + map_index(self, 0, cell.k);
    const uint32_t *south = cell.k > 0 ? row - self->stride : row;
    const uint32_t *north = cell.k + 1 < self->depth ? row + self->stride : row;
    return seams |
           unlike_neighbours(south, row, north, NG_MAX(cell.i - 1, 0), cell.i, NG_MIN(cell.i + 1, self->width - 1));
}

/* `cells` lies in one block, and so in one word of each row. */
static void mark_stops(cell_map *self, cell_bounds cells) {
    cost_block *block = cost_block_at(self, (table_cell){cells.first_i, cells.first_k});
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        const uint32_t *row = self->factors + map_index(self, 0, k);
        const uint32_t *south = k > 0 ? row - self->stride : row;
        const uint32_t *north = k + 1 < self->depth ? row + self->stride : row;
        uint8_t *unlike = self->unlike + map_index(self, 0, k);
        uint64_t *word = bitmap_row(&self->stops, k) + (cells.first_i >> 6);
        uint64_t link_edge_ends = bitmap_row(&self->link_edge_ends, k)[cells.first_i >> 6];
        uint64_t stops = *word & ~word_mask(cells.first_i >> 6, cells.first_i, cells.last_i);
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
            unlike[i] = unlike_neighbours(south, row, north, NG_MAX(i - 1, 0), i, NG_MIN(i + 1, self->width - 1));
            if (is_seam_cell(self->stack, (table_cell){i, k}))
                unlike[i] |= (uint8_t)seam_directions(self->stack, (table_cell){i, k});
            if (link_edge_ends >> (i & 63) & 1) unlike[i] = ALL_DIRECTION_BITS;
            stops |= (uint64_t)(unlike[i] != 0) << (i & 63);
        }
        block->stop_count += count_bits(stops) - count_bits(*word);
        *word = stops;
    }
}

static cell_bounds bounds_of_bits(uint64_t bits, int32_t first_i, int32_t k) {
    return bits ? (cell_bounds){first_i + lowest_bit(bits), k, first_i + highest_bit(bits), k} : EMPTY_BOUNDS;
}

/* Only the cells that were costly or have changed need reading. */
static cost_block sum_up(const cell_map *self, cost_block old, cell_bounds changed) {
    cell_bounds whole = {changed.first_i & -COST_BLOCK, changed.first_k & -COST_BLOCK,
                         changed.first_i | (COST_BLOCK - 1), changed.first_k | (COST_BLOCK - 1)};
    cell_bounds cells = bounds_union(old.costly, changed);
    bool has_others = bounds_size(cells) < bounds_size(bounds_intersect(whole, map_bounds(self)));
    cost_block made = {has_others ? (cost_range){1, 1} : (cost_range){INFINITY, 0}, EMPTY_BOUNDS, EMPTY_BOUNDS,
                       old.stop_count};
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        const uint32_t *row = self->factors + map_index(self, cells.first_i, k);
        uint64_t costly = 0;
        uint64_t cheap = 0;
        for (int32_t n = 0; n <= cells.last_i - cells.first_i; n++) {
            float factor = unpack_factor(row[n]);
            made.range = (cost_range){NG_MIN(made.range.low, factor), NG_MAX(made.range.high, factor)};
            costly |= (uint64_t)(factor != 1) << n;
            cheap |= (uint64_t)(factor < 1) << n;
        }
        made.costly = bounds_union(made.costly, bounds_of_bits(costly, cells.first_i, k));
        made.cheap = bounds_union(made.cheap, bounds_of_bits(cheap, cells.first_i, k));
    }
    return made;
}

static void count_range(cell_map *self, cost_range range) {
    if (range.low < self->costs.low) self->lowest_blocks = 0;
    if (range.high > self->costs.high) self->highest_blocks = 0;
    self->costs = (cost_range){NG_MIN(range.low, self->costs.low), NG_MAX(range.high, self->costs.high)};
    self->lowest_blocks += range.low == self->costs.low;
    self->highest_blocks += range.high == self->costs.high;
}

/* All the blocks are read only when the last that reached one end of the map's range has left it. */
static void replace_block(cell_map *self, cost_block *block, cost_block fresh) {
    self->lowest_blocks -= block->range.low == self->costs.low;
    self->highest_blocks -= block->range.high == self->costs.high;
    *block = fresh;
    count_range(self, fresh.range);
    if (self->lowest_blocks > 0 && self->highest_blocks > 0) return;
    self->costs = (cost_range){INFINITY, 0};
    for (size_t n = 0, count = block_count(self); n < count; n++) count_range(self, self->cost_blocks[n].range);
}

void ng_factors_derive(cell_map *self, cell_bounds changed) {
    cell_bounds around = bounds_intersect(bounds_grow(changed, 1), map_bounds(self));
    for (cell_bounds piece = EMPTY_BOUNDS; !bounds_is_empty(piece = next_cost_block(around, piece));)
        mark_stops(self, piece);
    for (cell_bounds piece = EMPTY_BOUNDS; !bounds_is_empty(piece = next_cost_block(changed, piece));) {
        cost_block *block = cost_block_at(self, (table_cell){piece.first_i, piece.first_k});
        replace_block(self, block, sum_up(self, *block, piece));
    }
}

void ng_factors_mark_seams(cell_map *self, cell_bounds changed) {
    for (int32_t k = changed.first_k; k <= changed.last_k; k++) {
        for (int32_t word = changed.first_i >> 6; word <= changed.last_i >> 6; word++) {
            uint64_t doubtful = bitmap_row(&self->stops, k)[word] | bitmap_row(&self->stack->seam_cells, k)[word];
            for (; doubtful; doubtful &= doubtful - 1) mark_stops(self, bounds_at(64 * word + lowest_bit(doubtful), k));
        }
    }
}

bool ng_factors_mark_link_edge_end(cell_map *self, table_cell cell) {
    bool is_end = false;
    for (search_way way = FORWARDS; way < SEARCH_WAYS; way++) {
        link_edge_range here = ng_link_edges_between(self->edges, way, cell, cell);
        is_end = is_end || here.next != here.end;
    }
    if (is_end == bitmap_get(&self->link_edge_ends, cell.i, cell.k)) return false;
    ng_bitmap_fill(&self->link_edge_ends, bounds_of_cell(cell), is_end);
    mark_stops(self, bounds_of_cell(cell));
    return true;
}
