#include "core/search/heuristics/shortcut_bounds.h"

#include "core/base/compiler.h"

/* Further than any two cells are apart, and safe to add such a distance to. */
enum { OUT_OF_PLAY = 1 << 30 };

/* So many are quicker to go through than to search. */
enum { FEW_LINKS = 64 };

/* The link edges that cost less than the steps between their ends. */
typedef struct candidates {
    shortcut_group *groups;
    size_t count;
} candidates;

static size_t group_count(const candidates *self) {
    return (self->count + SHORTCUTS_AT_ONCE - 1) / SHORTCUTS_AT_ONCE;
}

static void add_candidate(candidates *self, const shortcuts *made, ng_cell near, ng_cell far, uint64_t cost,
                          ng_cell target) {
    shortcut_group *group = &self->groups[self->count / SHORTCUTS_AT_ONCE];
    size_t n = self->count++ % SHORTCUTS_AT_ONCE;
    /* Spare lanes are all zeros, and so never beat anything. */
    if (n == 0) *group = (shortcut_group){.cost = {0}};
    group->near_i[n] = near.i;
    group->near_k[n] = near.k;
    group->far_i[n] = far.i;
    group->far_k[n] = far.k;
    group->cost[n] = (int32_t)NG_MIN(cost / made->unit, OUT_OF_PLAY / 2);
    group->onward[n] = group->cost[n] + shortcut_distance(far.i - target.i, far.k - target.k, made->diagonal_extra);
    group->to_beat[n] = shortcut_distance(near.i - target.i, near.k - target.k, made->diagonal_extra);
}

/* A path takes a link at most once, whichever way. */
static void list_candidates(candidates *self, shortcuts *made, const shortcut_request *request) {
    const ng_grid *grid = request->grid;
    for (const link_attachment *each = grid->attachments.items;
         each < grid->attachments.items + grid->attachments.count; each++) {
        if (each->edge_count == 0) continue;
        link_edge taken = request->way == FORWARDS ? each->forwards : turned_round(each->forwards);
        ng_cell near = lattice_cell_of(grid->map.stack, unpack_cell(taken.near));
        ng_cell far = lattice_cell_of(grid->map.stack, unpack_cell(taken.far));
        uint64_t cost = link_edge_cost(&taken);
        uint64_t by_steps = octile(near, far, request->usual);
        if (cost >= by_steps) continue;
        made->saving += by_steps - cost;
        if (cost >= octile(near, far, request->least)) continue;
        add_candidate(self, made, near, far, cost, request->target);
        if (each->edge_count == 2) add_candidate(self, made, far, near, cost, request->target);
    }
}

/*
 * Among many links, only those in a window round the target are looked at. No way from outside it costs less than the
 * number that is returned, so that caps the bounds.
 */
static int32_t list_near_candidates(candidates *self, shortcuts *made, const shortcut_request *request) {
    const ng_grid *grid = request->grid;
    double share = NG_MIN(grid->link_edge_summary.least_factor * STRAIGHT_COST / (double)request->least.straight, 1);
    double apart = abs(request->source.i - request->target.i) + abs(request->source.k - request->target.k);
    int32_t reach = (int32_t)NG_MIN(1.5 * apart / NG_MAX(share, 1e-6) + 1, UINT16_MAX);
    cell_bounds window = bounds_grow(bounds_of_cell(request->target), reach);
    for (int32_t n = 0; n < map_sheet_count(&grid->map); n++) {
        cell_bounds cells = map_cells_in_sheet(&grid->map, n, window);
        if (bounds_is_empty(cells)) continue;
        link_edge_range rows =
            ng_link_edges_between(&grid->edges, request->way, (table_cell){cells.first_i, cells.first_k},
                                  (table_cell){cells.last_i, cells.last_k});
        for (const link_edge *each = rows.next; each != rows.end; each++) {
            int32_t i = unpack_cell(each->near).i;
            if (!each->link || i < cells.first_i || i > cells.last_i) continue;
            ng_cell near = lattice_cell_of(grid->map.stack, unpack_cell(each->near));
            ng_cell far = lattice_cell_of(grid->map.stack, unpack_cell(each->far));
            if (link_edge_cost(each) < octile(near, far, request->least))
                add_candidate(self, made, near, far, link_edge_cost(each), request->target);
        }
    }
    return reach == UINT16_MAX ? OUT_OF_PLAY : (int32_t)(reach * share * (1 - 1e-6) * SHORTCUT_STRAIGHT);
}

/* Lets every candidate go on by a shortcut, and returns the least `onward` of those that still beat every other way. */
NG_INLINE int32_t offer_shortcut(const candidates *self, ng_cell shortcut, int32_t shortcut_onward,
                                 int32_t diagonal_extra) {
    int32_t least[SHORTCUTS_AT_ONCE];
    for (int n = 0; n < SHORTCUTS_AT_ONCE; n++) least[n] = OUT_OF_PLAY;
    for (shortcut_group *own = self->groups, *end = own + group_count(self); own < end; own++) {
        NG_UNROLL(1)
        for (int n = 0; n < SHORTCUTS_AT_ONCE; n++) {
            int32_t after = shortcut_distance(own->far_i[n] - shortcut.i, own->far_k[n] - shortcut.k, diagonal_extra);
            int32_t instead =
                shortcut_distance(own->near_i[n] - shortcut.i, own->near_k[n] - shortcut.k, diagonal_extra);
            int32_t onward = NG_MIN(own->onward[n], own->cost[n] + after + shortcut_onward);
            int32_t to_beat = NG_MIN(own->to_beat[n], instead + shortcut_onward);
            int32_t offered = onward < to_beat ? onward : OUT_OF_PLAY;
            own->onward[n] = onward;
            own->to_beat[n] = to_beat;
            own->offered[n] = offered;
            least[n] = NG_MIN(least[n], offered);
        }
    }
    int32_t lowest = OUT_OF_PLAY;
    for (int n = 0; n < SHORTCUTS_AT_ONCE; n++) lowest = NG_MIN(lowest, least[n]);
    return lowest;
}

/* The near end of the first candidate that offers this much. */
NG_INLINE ng_cell offerer_of(const candidates *self, int32_t offered) {
    const shortcut_group *own = self->groups;
    for (;; own++) {
        int32_t matches = 0;
        NG_UNROLL(1)
        for (int n = 0; n < SHORTCUTS_AT_ONCE; n++) matches += own->offered[n] == offered;
        if (matches > 0) break;
    }
    int n = 0;
    while (own->offered[n] != offered) n++;
    return (ng_cell){own->near_i[n], own->near_k[n]};
}

/* Dijkstra's search from the target among the candidates. It ends well beyond the source, where few searches go. */
NG_INLINE void choose_shortcuts(shortcuts *made, const candidates *self, const shortcut_request *request) {
    const int32_t extra = made->diagonal_extra;
    const ng_cell source = request->source;
    int64_t from_source = shortcut_distance(source.i - request->target.i, source.k - request->target.k, extra);
    made->most = offer_shortcut(self, request->target, 0, extra);
    while (made->most < OUT_OF_PLAY && made->count < MAX_SHORTCUTS && made->most <= from_source + from_source / 2) {
        ng_cell shortcut = offerer_of(self, made->most);
        made->i[made->count] = shortcut.i;
        made->k[made->count] = shortcut.k;
        made->onward[made->count++] = made->most;
        from_source = NG_MIN(from_source, (int64_t)made->most +
                                              shortcut_distance(source.i - shortcut.i, source.k - shortcut.k, extra));
        made->most = offer_shortcut(self, shortcut, made->most, extra);
    }
}

WIDE_VECTORS static void choose_shortcuts_wide(shortcuts *made, const candidates *self,
                                               const shortcut_request *request) {
    choose_shortcuts(made, self, request);
}

bool ng_find_shortcuts(shortcuts *made, const shortcut_request *request, shortcut_scratch *scratch,
                       const ng_allocator *allocator) {
    size_t most = 2 * request->grid->attachments.count;
    made->saving = 0;
    if (most == 0) return true;
    if (!NG_RESERVE(allocator, *scratch, most / SHORTCUTS_AT_ONCE + 1)) return false;
    made->count = 0;
    made->unit = request->least.straight / SHORTCUT_STRAIGHT;
    made->diagonal_extra =
        (int32_t)((request->least.diagonal - request->least.straight) * SHORTCUT_STRAIGHT / request->least.straight);
    candidates all = {scratch->items, 0};
    int32_t cap = OUT_OF_PLAY;
    /* The summary's saving is too little where every step costs more than at a factor of 1. */
    if (request->grid->attachments.count <= FEW_LINKS || request->usual.straight > STRAIGHT_COST) {
        list_candidates(&all, made, request);
    } else {
        bool has_diagonals = request->usual.diagonal < 2 * request->usual.straight;
        made->saving = request->grid->link_edge_summary.saving[!has_diagonals] * (STRAIGHT_COST / SAVING_UNITS_A_CELL);
        if (made->saving > 0) cap = list_near_candidates(&all, made, request);
    }
    if (request->grid->map.wide_vectors)
        choose_shortcuts_wide(made, &all, request);
    else
        choose_shortcuts(made, &all, request);
    made->most = NG_MIN(made->most, cap);
    /* Spare lanes lead nowhere. */
    for (; made->count % SHORTCUTS_AT_ONCE != 0; made->count++) {
        made->i[made->count] = 0;
        made->k[made->count] = 0;
        made->onward[made->count] = OUT_OF_PLAY;
    }
    return true;
}
