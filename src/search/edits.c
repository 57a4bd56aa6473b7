#include "search/edits.h"

static uint64_t with_number(uint64_t digest, uint64_t number) {
    return ng_mix_bits(digest + number + 0x9e3779b97f4a7c15);
}

static uint64_t with_numbers(uint64_t digest, const int32_t *const *lists, size_t list_count, int count) {
    for (size_t list = 0; list < list_count; list++) {
        for (int n = 0; n < count; n++) digest = with_number(digest, (uint32_t)lists[list][n]);
    }
    return digest;
}

static uint64_t with_heuristic(uint64_t digest, const plan *job) {
    const cheap_patches *cheap = &job->patches;
    const int32_t *const boxes[] = {cheap->first_i, cheap->first_k, cheap->last_i, cheap->last_k, cheap->onward};
    digest = with_number(with_number(digest, job->estimate.straight), cheap->count > 0 ? cheap->discount : 0);
    digest = with_number(with_numbers(digest, boxes, NG_COUNT(boxes), cheap->count), job->gates.saving);
    if (job->gates.saving == 0) return digest;
    const int32_t *const links[] = {job->gates.i, job->gates.k, job->gates.onward};
    digest = with_number(with_number(digest, job->gates.unit), (uint32_t)job->gates.most);
    return with_numbers(digest, links, NG_COUNT(links), job->gates.count);
}

uint64_t ng_digest_of_plan(const ng_search *search) {
    const query *self = &search->query;
    const plan *job = &search->run.plan;
    const uint64_t numbers[] = {self->outcome,       pack_cell(self->start.cell), job->algorithm,
                                job->table_revision, job->index != NULL,          job->has_stops,
                                job->cheapest_step};
    uint64_t digest = 0;
    for (size_t n = 0; n < NG_COUNT(numbers); n++) digest = with_number(digest, numbers[n]);
    for (size_t n = 0; n < self->targets.count; n++) digest = with_number(digest, pack_cell(self->targets.items[n]));
    return with_heuristic(digest, job);
}

void ng_heed_edits(ng_search *search) {
    /* What a cell allows depends on those beside it, and what a scan finds there on those beside them. */
    enum { REACH = 2 };
    const query *self = &search->query;
    const ng_grid *grid = self->grid;
    bool has_new_index = grid->epoch - self->epoch != grid->changes.count - self->changes.count;
    if (has_new_index || !ng_change_log_holds(&grid->changes, self->changes)) search->run.horizon = 0;
    change_iterator news = ng_changes_after(&grid->changes, self->changes);
    for (const change *next; search->run.horizon > 0 && (next = ng_next_change(&news));) {
        for (int32_t n = 0; next->kinds != NG_CHANGE_SHAPE && n < map_sheet_count(&grid->map); n++) {
            cell_bounds cells = map_cells_in_sheet(&grid->map, n, bounds_grow(next->cells, REACH));
            if (!bounds_is_empty(cells)) search->engine->heed_edit(&search->run, cells);
        }
    }
}
