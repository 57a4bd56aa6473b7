#include "core/grid/link_summary.h"

#include <math.h>

static ng_cell span_of(const ng_grid *grid, const link_edge *edge) {
    ng_rect both = rect_of_bounds(bounds_union(place_of_end(grid, edge->near), place_of_end(grid, edge->far)));
    return (ng_cell){both.width - 1, both.depth - 1};
}

static double factor_of(const ng_grid *grid, const link_edge *edge) {
    ng_cell span = span_of(grid, edge);
    return span.i + span.k > 0 ? NG_MIN(edge->cost / (span.i + span.k), 1) : 1;
}

/* In whole units, so that the sum is the same in whatever order links come and go. */
static uint64_t saving_of(const ng_grid *grid, const link_edge *edge, double diagonal) {
    ng_cell span = span_of(grid, edge);
    double saving = NG_MAX(span.i, span.k) + NG_MIN(span.i, span.k) * (diagonal - 1) - edge->cost;
    return saving > 0 ? (uint64_t)(saving * SAVING_UNITS_A_CELL) + 2 : 0;
}

static region_edge regions_of(const ng_grid *grid, const link_edge *edge, int kind) {
    uint32_t rule = kind == JOIN_SIDES ? NG_DIAGONALS_STRICT : NG_DIAGONALS_ALWAYS;
    return (region_edge){regions_label(&grid->regions, unpack_cell(edge->near), rule),
                         regions_label(&grid->regions, unpack_cell(edge->far), rule)};
}

void ng_summary_follow_link(ng_grid *grid, const link_attachment *changed, bool comes) {
    link_edge_summary *self = &grid->link_edge_summary;
    const link_edge *edge = &changed->forwards;
    const double diagonals[] = {1.4142137, 2}; /* No less than searches charge. */
    for (size_t n = 0; n < NG_COUNT(diagonals); n++) {
        uint64_t own = saving_of(grid, edge, diagonals[n]);
        self->saving[n] = comes ? self->saving[n] + own : self->saving[n] - own;
    }
    /* Another link may join the same regions as one that goes. */
    self->is_stale |= !comes;
    if (self->is_stale) return;
    self->least_factor = NG_MIN(self->least_factor, factor_of(grid, edge));
    for (int kind = 0; kind < JOIN_KINDS; kind++) {
        region_edge ends = regions_of(grid, edge, kind);
        ng_graph_insert(&self->graphs[kind], ends.from, ends.to);
        if (changed->edge_count == 2) ng_graph_insert(&self->graphs[kind], ends.to, ends.from);
    }
}

/* Floors that are laid again may get other labels, though they are as they were. */
static bool sum_up_link_edges(derived *base, const ng_grid *grid) {
    link_edge_summary *self = (link_edge_summary *)base;
    if (grid->sparse) return true;
    if (!self->is_stale && !has_changed(&grid->changes, base->cursor, CHANGE_LABELS | CHANGE_FLOORS)) return true;
    const link_edge_list *all = &grid->edges.ways[FORWARDS];
    self->is_stale = false;
    self->least_factor = 1;
    for (int kind = 0; kind < JOIN_KINDS; kind++) self->graphs[kind].count = 0;
    for (size_t n = 0; n < all->count; n++) {
        const link_edge *each = &all->items[n];
        if (each->is_shut) continue;
        for (int kind = 0; kind < JOIN_KINDS; kind++) {
            region_edge ends = regions_of(grid, each, kind);
            ng_graph_add(&self->graphs[kind], ends.from, ends.to);
        }
        self->least_factor = NG_MIN(self->least_factor, factor_of(grid, each));
    }
    for (int kind = 0; kind < JOIN_KINDS; kind++) ng_graph_sort(&self->graphs[kind]);
    return true;
}

static void destroy_summary(derived *base, const ng_allocator *allocator) {
    for (int kind = 0; kind < JOIN_KINDS; kind++)
        ng_release(allocator, ((link_edge_summary *)base)->graphs[kind].items);
}

void ng_summary_clear(link_edge_summary *self) {
    self->saving[0] = self->saving[1] = 0;
    self->is_stale = true;
}

void ng_grid_begin_summary(ng_grid *grid) {
    grid->link_edge_summary = (link_edge_summary){
        .base = {.follow = sum_up_link_edges, .destroy = destroy_summary}, .least_factor = 1, .is_stale = true};
    ng_grid_keep_derived(grid, DERIVED_LINK_EDGE_SUMMARY, &grid->link_edge_summary.base);
}
