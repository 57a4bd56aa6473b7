#include "core/cells/regions.h"

#include "core/base/compiler.h"

#include <string.h>

static bool edge_precedes(const void *first, const void *second) {
    const region_edge *a = first;
    const region_edge *b = second;
    return a->from != b->from ? a->from < b->from : a->to < b->to;
}

static bool region_precedes(const void *a, const void *b) {
    return *(const uint64_t *)a < *(const uint64_t *)b;
}

void ng_graph_add(region_graph *self, uint64_t from, uint64_t to) {
    bool repeats =
        self->count > 0 && self->items[self->count - 1].from == from && self->items[self->count - 1].to == to;
    if (from != to && !repeats) self->items[self->count++] = (region_edge){from, to};
}

void ng_graph_sort(region_graph *self) {
    NG_SORT(*self, edge_precedes);
    size_t count = self->count;
    self->count = 0;
    for (size_t n = 0; n < count; n++) ng_graph_add(self, self->items[n].from, self->items[n].to);
}

static bool has_edge(const region_graph *graph, region_edge wanted) {
    size_t at = NG_FIRST_NOT_BEFORE(*graph, &wanted, edge_precedes);
    return at < graph->count && !edge_precedes(&wanted, &graph->items[at]);
}

void ng_graph_insert(region_graph *self, uint64_t from, uint64_t to) {
    region_edge added = {from, to};
    if (from == to || has_edge(self, added)) return;
    size_t at = NG_FIRST_NOT_BEFORE(*self, &added, edge_precedes);
    memmove(self->items + at + 1, self->items + at, (self->count++ - at) * sizeof added);
    self->items[at] = added;
}

/* Stops as soon as it has `wanted`, unless that is 0. */
static bool spread(region_set *self, const ng_allocator *allocator, const region_graph *graph, uint64_t wanted) {
    if (!NG_RESERVE(allocator, self->regions, self->regions.count + graph->count) ||
        !NG_RESERVE(allocator, self->is_followed, graph->count))
        return false;
    if (graph->count > 0) memset(self->is_followed.items, 0, graph->count * sizeof(bool));
    for (size_t n = 0; n < self->regions.count; n++) {
        region_edge first = {self->regions.items[n], 0};
        if (wanted && (first.from == wanted || has_edge(graph, (region_edge){first.from, wanted}))) {
            self->regions.items[0] = wanted;
            self->regions.count = 1;
            break;
        }
        size_t at = NG_FIRST_NOT_BEFORE(*graph, &first, edge_precedes);
        for (; at < graph->count && graph->items[at].from == first.from && !self->is_followed.items[at]; at++) {
            self->is_followed.items[at] = true;
            self->regions.items[self->regions.count++] = graph->items[at].to;
        }
    }
    NG_SORT(self->regions, region_precedes);
    return true;
}

bool ng_reach_spread(region_set *self, const ng_allocator *allocator, const region_graph *graph) {
    return spread(self, allocator, graph, 0);
}

bool ng_reach_towards(region_set *self, const ng_allocator *allocator, const region_graph *graph, region_edge ends) {
    self->regions.count = 0;
    return NG_APPEND(allocator, self->regions, ends.from) && spread(self, allocator, graph, ends.to);
}

bool ng_reach_from(region_set *self, const ng_allocator *allocator, const region_graph *graph, uint64_t region) {
    return ng_reach_towards(self, allocator, graph, (region_edge){region, 0});
}

bool ng_reach_holds(const region_set *self, uint64_t region) {
    size_t at = NG_FIRST_NOT_BEFORE(self->regions, &region, region_precedes);
    return at < self->regions.count && self->regions.items[at] == region;
}

void ng_reach_destroy(region_set *self, const ng_allocator *allocator) {
    ng_release(allocator, self->regions.items);
    ng_release(allocator, self->is_followed.items);
}

/* Labelling regions from nothing, by union-find in the label array itself. A label is the slot of its region's root. */

enum { RUNS_PER_WORD = 32 };

bool ng_regions_create(regions *made, const ng_allocator *allocator, int32_t width, int32_t depth) {
    *made = (regions){.open = bitmap_shape(width, depth), .wide_vectors = cpu_has_wide_vectors()};
    made->plane_size = (uint32_t)bitmap_size(&made->open);
    made->next_label = RUNS_PER_WORD * made->plane_size;
    made->scratch_size = made->plane_size / 2 + 256;
    /* The labels follow the bits in one block, where a pair of them takes as much room as a word. */
    made->open.words = ng_allocate_dense(allocator, (size_t)made->plane_size + made->next_label, sizeof(uint64_t));
    made->scratch = ng_allocate(allocator, 3 * (size_t)made->scratch_size, sizeof(labelled_run));
    if (!made->open.words || !made->scratch) return false;
    memset(made->open.words, 0, made->plane_size * sizeof(uint64_t));
    made->labels = (label_pair *)(made->open.words + made->plane_size);
    return true;
}

void ng_regions_destroy(regions *self, const ng_allocator *allocator) {
    ng_release(allocator, self->open.words);
    ng_release(allocator, self->scratch);
}

NG_INLINE uint32_t find_root(label_pair *parents, int kind, uint32_t slot) {
    uint32_t root = parents[slot][kind];
    while (NG_UNLIKELY(parents[root][kind] != root)) root = parents[root][kind] = parents[parents[root][kind]][kind];
    return root;
}

NG_INLINE uint32_t unite(label_pair *parents, int kind, uint32_t a, uint32_t b) {
    a = find_root(parents, kind, a);
    b = find_root(parents, kind, b);
    return parents[NG_MAX(a, b)][kind] = NG_MIN(a, b);
}

/* `bit` may be one past either end of the word. */
NG_INLINE uint32_t slot_at(const regions *self, uint32_t word, int bit) {
    word += (uint32_t)(bit >> 6);
    int runs = count_bits(run_starts(self->open.words[word]) & bits_through(bit & 63));
    return (uint32_t)(runs - 1) * self->plane_size + word;
}

/* The first few slots of a word are gone through whether it has runs for them or not, again to spare a branch. */
NG_INLINE uint32_t slots_end(const regions *self, uint32_t word) {
    enum { USUAL_RUNS = 5 };
    int runs = count_bits(run_starts(self->open.words[word]));
    return word + (uint32_t)NG_MAX(runs, USUAL_RUNS) * self->plane_size;
}

NG_INLINE void join_sides(const regions *self, uint32_t word) {
    const uint64_t *here = self->open.words + word;
    for (uint32_t slot = word, end = slots_end(self, word); slot < end; slot += self->plane_size)
        self->labels[slot][JOIN_SIDES] = self->labels[slot][JOIN_CORNERS] = slot;
    if (*here & here[-1] >> 63) self->labels[word][JOIN_SIDES] = self->labels[slot_at(self, word, -1)][JOIN_SIDES];
    for (uint64_t cells = run_starts(*here & here[-self->open.stride]); cells; cells &= cells - 1) {
        uint32_t slot = slot_at(self, word, lowest_bit(cells)), own = self->labels[slot][JOIN_SIDES];
        uint32_t other =
            find_root(self->labels, JOIN_SIDES, slot_at(self, word - (uint32_t)self->open.stride, lowest_bit(cells)));
        /* Most runs are new, and only take the label of the run that they touch. */
        if (NG_UNLIKELY((own != slot) & (own != other))) other = unite(self->labels, JOIN_SIDES, own, other);
        self->labels[slot][JOIN_SIDES] = other;
    }
}

/* Joins whole regions of the first kind, where two cells meet at a corner between two blocked ones. */
NG_INLINE void join_corners(const regions *self, uint32_t word) {
    const uint64_t *here = self->open.words + word, *before = here - self->open.stride;
    uint64_t exposed = *here & ~*before;
    for (int shift = -1; shift <= 1; shift += 2) {
        uint64_t cells =
            exposed & (shift > 0 ? bits_after(before) & ~bits_after(here) : bits_before(before) & ~bits_before(here));
        for (; cells; cells &= cells - 1) {
            uint32_t own = slot_at(self, word, lowest_bit(cells)),
                     other = slot_at(self, word - (uint32_t)self->open.stride, lowest_bit(cells) + shift);
            unite(self->labels, JOIN_CORNERS, find_root(self->labels, JOIN_SIDES, own),
                  find_root(self->labels, JOIN_SIDES, other));
        }
    }
}

static void join_seams(const regions *self, uint32_t word) {
    for (uint64_t cells = self->open.words[word] & self->stack->seam_cells.words[word]; cells; cells &= cells - 1) {
        seam_contacts over = contacts_over_seams(self->stack, (contact){word, cells & -cells});
        for (contact other; next_seam_contact(&over, &other);) {
            if (self->open.words[other.word] & other.bits)
                unite(self->labels, JOIN_SIDES, slot_at(self, word, lowest_bit(cells)),
                      slot_at(self, other.word, lowest_bit(other.bits)));
        }
    }
}

NG_INLINE void point_at_roots(const regions *self, uint32_t word) {
    for (uint32_t slot = word, end = slots_end(self, word); slot < end; slot += self->plane_size) {
        uint32_t root = self->labels[slot][JOIN_SIDES] = find_root(self->labels, JOIN_SIDES, slot);
        self->labels[slot][JOIN_CORNERS] = find_root(self->labels, JOIN_CORNERS, root);
    }
}

/* Takes a copy, which the compiler can see that no label overlaps. */
NG_INLINE void label_all(regions self) {
    uint32_t first = regions_word(&self, 0, 0), end = regions_word(&self, 0, self.open.rows) - 1;
    for (uint32_t word = first; word < end; word++) join_sides(&self, word);
    for (uint32_t word = first; self.stack && word < end; word++) join_seams(&self, word);
    for (uint32_t word = first; word < end; word++) join_corners(&self, word);
    for (uint32_t word = first; word < end; word++) point_at_roots(&self, word);
}

WIDE_VECTORS static void label_all_wide(const regions *self) {
    label_all(*self);
}

void ng_regions_rebuild(regions *self, const bitmap *walkable) {
    memcpy(self->open.words, walkable->words, self->plane_size * sizeof(uint64_t));
    if (self->wide_vectors)
        label_all_wide(self);
    else
        label_all(*self);
    self->next_label = RUNS_PER_WORD * self->plane_size;
    self->has_relabelled = true;
}

/*
 * Mending region labels after an edit.
 *
 * Opening cells can only merge regions, and closing cells can only split them. Both are settled by a race: two floods
 * take turns, and the first to run dry is the smaller side and is relabelled. When nothing was split, the floods meet
 * within a few runs. An edit that proves as much work as a rebuild gives up and rebuilds.
 */

/* A word has at most 32 runs; a run touches two rows of them and six more across the ends of words. */
enum { MAX_NEIGHBOURS = 70, MAX_RUNS = 32 };

typedef struct repair {
    regions *all;
    int kind;

    int64_t budget; /* Runs that may yet be visited; negative once the repair has given up. */
} repair;

/* Floods over the runs labelled `over`, and leaves `mark` on them. */
typedef struct race_side {
    labelled_run *runs;
    uint32_t count, expanded;
    uint32_t over, mark;
} race_side;

static uint32_t *label_of(const repair *self, labelled_run labelled) {
    return &self->all->labels[labelled.slot][self->kind];
}

static int collect(const regions *all, uint32_t word, uint64_t wanted, labelled_run *found, int count) {
    for (uint64_t hits = all->open.words[word] & wanted; hits; hits &= ~found[count++].bits)
        found[count] = regions_run_at(all, word, lowest_bit(hits));
    return count;
}

/* The runs in other words that touch `bits` of `word`. */
static int neighbours_of(const repair *self, uint32_t word, uint64_t bits, labelled_run found[MAX_NEIGHBOURS]) {
    contact contacts[MAX_CONTACTS];
    int contact_count = list_contacts(&self->all->open, word, bits, self->kind == JOIN_CORNERS, contacts);
    int count = 0;
    for (int n = 0; n < contact_count; n++)
        count = collect(self->all, contacts[n].word, contacts[n].bits, found, count);
    return count;
}

/* The next run that a seam joins to some bits. False after the last. */
static bool next_run_over_seam(const regions *all, seam_contacts *over, labelled_run *found) {
    for (contact other; next_seam_contact(over, &other);) {
        if (collect(all, other.word, other.bits, found, 0) > 0) return true;
    }
    return false;
}

static void claim(repair *self, race_side *side, labelled_run next) {
    if (side->count == self->all->scratch_size) self->budget = -1;
    if (--self->budget < 0) return;
    *label_of(self, next) = side->mark;
    side->runs[side->count++] = next;
}

static void begin_flood(repair *self, race_side *side, labelled_run seed) {
    *side = (race_side){.runs = side->runs, .over = *label_of(self, seed), .mark = self->all->next_label++};
    claim(self, side, seed);
}

static race_side idle_flood(const repair *self, int number) {
    return (race_side){.runs = self->all->scratch + (size_t)number * self->all->scratch_size};
}

static bool is_dry(const race_side *side) {
    return side->expanded == side->count;
}

/* Returns whether the run is the other flood's. */
static bool flow_into(repair *self, race_side *side, const race_side *other, labelled_run next) {
    uint32_t label = *label_of(self, next);
    if (label == side->over) claim(self, side, next);
    return label == other->mark;
}

/* Returns whether it touched the other flood. */
static bool advance(repair *self, race_side *side, const race_side *other) {
    labelled_run around[MAX_NEIGHBOURS], next = side->runs[side->expanded++];
    bool touched = false;
    for (int n = 0, count = neighbours_of(self, next.word, next.bits, around); n < count; n++)
        touched |= flow_into(self, side, other, around[n]);
    seam_contacts over = contacts_over_seams(self->all->stack, (contact){next.word, next.bits});
    while (next_run_over_seam(self->all, &over, around)) touched |= flow_into(self, side, other, around[0]);
    return touched;
}

/* Runs until one flood is dry or, for floods over one region, until they meet. Returns whether they met. */
static bool race(repair *self, race_side *a, race_side *b) {
    while (!is_dry(a) && !is_dry(b) && self->budget >= 0) {
        NG_SWAP(race_side *, a, b);
        if (advance(self, a, b) && a->over == b->over) return true;
    }
    self->all->has_relabelled = true;
    return false;
}

static void relabel(repair *self, const race_side *side, uint32_t label) {
    for (uint32_t n = 0; n < side->count; n++) *label_of(self, side->runs[n]) = label;
}

static void merge(repair *self, labelled_run first, labelled_run second) {
    if (*label_of(self, first) == *label_of(self, second)) return;
    race_side a = idle_flood(self, 0), b = idle_flood(self, 1);
    begin_flood(self, &a, first);
    begin_flood(self, &b, second);
    race(self, &a, &b);
    uint32_t kept = is_dry(&a) ? b.over : a.over;
    relabel(self, &a, kept);
    relabel(self, &b, kept);
}

/* Changes a word. Each new run takes the label of an old run that it overlaps, or 0. */
static void rewrite_word(regions *all, uint32_t word, uint64_t bits) {
    uint32_t inherited[JOIN_KINDS][MAX_RUNS];
    uint32_t count = 0;
    for (uint64_t starts = run_starts(bits); starts; starts &= starts - 1, count++) {
        uint64_t shared = bits & ~(bits + (starts & -starts)) & all->open.words[word];
        uint32_t slot = shared ? regions_run_at(all, word, lowest_bit(shared)).slot : 0;
        for (int kind = 0; kind < JOIN_KINDS; kind++) inherited[kind][count] = shared ? all->labels[slot][kind] : 0;
    }
    all->open.words[word] = bits;
    for (uint32_t n = 0; n < count; n++) {
        for (int kind = 0; kind < JOIN_KINDS; kind++)
            all->labels[n * all->plane_size + word][kind] = inherited[kind][n];
    }
}

static void open_stretch(repair *self, uint32_t word, uint64_t stretch) {
    regions *all = self->all;
    labelled_run around[MAX_NEIGHBOURS];
    /* Runs on both sides are about to become one, which can have only one label. */
    bool bridges = collect(all, word, stretch << 1 | stretch >> 1, around, 0) == 2;
    for (int kind = 0; bridges && kind < JOIN_KINDS; kind++) {
        self->kind = kind;
        merge(self, around[0], around[1]);
    }
    rewrite_word(all, word, all->open.words[word] | stretch);
    labelled_run opened = regions_run_at(all, word, lowest_bit(stretch));
    for (int kind = 0; kind < JOIN_KINDS; kind++) {
        self->kind = kind;
        int count = neighbours_of(self, word, stretch, around);
        if (*label_of(self, opened) == 0)
            *label_of(self, opened) = count ? *label_of(self, around[0]) : all->next_label++;
        for (int n = 0; n < count; n++) merge(self, opened, around[n]);
        seam_contacts over = contacts_over_seams(all->stack, (contact){word, stretch});
        while (next_run_over_seam(all, &over, around)) merge(self, opened, around[0]);
    }
}

/* Gives a label of its own to every piece but one of the region of seeds[0]. Clears the seeds that it has dealt with.
 */
static void split(repair *self, labelled_run *seeds, uint32_t seed_count) {
    race_side kept = idle_flood(self, 0), other = idle_flood(self, 1);
    uint32_t first_mark = self->all->next_label;
    begin_flood(self, &kept, seeds[0]);
    self->budget -= seed_count / 8;
    for (uint32_t n = 1; n < seed_count && self->budget >= 0; n++) {
        uint32_t label = *label_of(self, seeds[n]);
        if (!seeds[n].bits || (label != kept.over && label < first_mark)) continue;
        if (label == kept.over) {
            begin_flood(self, &other, seeds[n]);
            if (race(self, &kept, &other)) {
                for (uint32_t at = 0; at < other.count; at++) claim(self, &kept, other.runs[at]);
            } else if (is_dry(&kept)) {
                NG_SWAP(race_side, kept, other);
            }
        }
        seeds[n].bits = 0;
    }
    relabel(self, &kept, kept.over);
}

static void add_seed(repair *self, race_side *seeds, labelled_run seed) {
    if (seeds->count == self->all->scratch_size) self->budget = -1;
    if (self->budget >= 0) seeds->runs[seeds->count++] = seed;
}

static void add_seeds(repair *self, uint32_t word, uint64_t closed, race_side *seeds) {
    labelled_run around[MAX_NEIGHBOURS + MAX_RUNS];
    int count = collect(self->all, word, closed << 1 | closed >> 1, around, neighbours_of(self, word, closed, around));
    for (int n = 0; n < count; n++) add_seed(self, seeds, around[n]);
    seam_contacts over = contacts_over_seams(self->all->stack, (contact){word, closed});
    while (next_run_over_seam(self->all, &over, around)) add_seed(self, seeds, around[0]);
}

/* Every piece of a split region touches a closed cell, so the runs around those are all the seeds there need be. */
static void split_around(repair *self, const labelled_run *closed, uint32_t closed_count) {
    race_side seeds = idle_flood(self, 2);
    seeds.count = closed_count;
    for (uint32_t n = 0; n < closed_count; n++) add_seeds(self, closed[n].word, closed[n].bits, &seeds);
    for (uint32_t n = closed_count; n < seeds.count && self->budget >= 0; n++) {
        if (seeds.runs[n].bits) split(self, seeds.runs + n, seeds.count - n);
    }
}

/* Opens the cells that have become walkable, and lists those that have not yet been closed. */
static bool open_cells(repair *self, const bitmap *walkable, cell_bounds changed, race_side *closed) {
    regions *all = self->all;
    for (int32_t k = changed.first_k; k <= changed.last_k; k++) {
        for (int32_t row_word = changed.first_i >> 6; row_word <= changed.last_i >> 6; row_word++) {
            uint32_t word = regions_word(all, row_word, k);
            uint64_t closing = all->open.words[word] & ~walkable->words[word];
            if (closing) closed->runs[closed->count++] = (labelled_run){closing, word, 0};
            for (uint64_t opening; (opening = walkable->words[word] & ~all->open.words[word]) != 0;) {
                open_stretch(self, word, opening & ~(opening + (opening & -opening)));
                if (--self->budget < 0) return false;
            }
        }
    }
    return true;
}

static bool repair_labels(regions *all, const bitmap *walkable, const cell_bounds *changed, size_t count) {
    repair self = {.all = all, .budget = all->plane_size + 4096};
    /* What closes is listed at the head of the third list, where split_around goes on to put its seeds. */
    race_side closed = idle_flood(&self, 2);
    for (size_t n = 0; n < count; n++) {
        if (!open_cells(&self, walkable, changed[n], &closed)) return false;
    }
    for (uint32_t n = 0; n < closed.count; n++)
        rewrite_word(all, closed.runs[n].word, walkable->words[closed.runs[n].word]);
    for (int kind = 0; kind < JOIN_KINDS; kind++) {
        self.kind = kind;
        split_around(&self, closed.runs, closed.count);
    }
    return self.budget >= 0;
}

void ng_regions_update(regions *self, const bitmap *walkable, const cell_bounds *changed, size_t count) {
    int64_t words = 0;
    for (const cell_bounds *each = changed; each < changed + count; each++)
        words += bounds_size((cell_bounds){each->first_i >> 6, each->first_k, each->last_i >> 6, each->last_k});
    bool labels_running_out = self->next_label > UINT32_MAX / 2;
    if (words > self->plane_size / 8 + 64 || labels_running_out || !repair_labels(self, walkable, changed, count))
        ng_regions_rebuild(self, walkable);
}
