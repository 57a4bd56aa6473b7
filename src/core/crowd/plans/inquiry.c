#include "core/crowd/plans/inquiry.h"

#include "core/plan/planner.h"
#include "core/search/query.h"
#include "core/search/search.h"

ng_options ng_options_in_crowd(const ng_options *options, const ng_grid *grid) {
    ng_options own = *options;
    own.smooth = NG_SMOOTH_LINE;
    own.flags &= NG_OPTION_PARTIAL;
    if (own.algorithm == NG_ALGORITHM_DSTAR || ng_options_check(&own, grid, NULL) != NG_OK)
        own.algorithm = NG_ALGORITHM_AUTO;
    /* A body cannot slip between two cells that touch at a corner. */
    if (own.diagonals != NG_DIAGONALS_NONE) own.diagonals = NG_DIAGONALS_STRICT;
    return own;
}

ng_status ng_begin_inquiry(crowd_planner *self, ng_error *error) {
    inquiry *asked = &self->inquiry;
    ng_options options = ng_options_in_crowd(&asked->options, asked->grid);
    asked->cursor = asked->grid->changes.now;
    asked->done = 0;
    if (asked->kind == INQUIRY_SEARCH)
        return ng_search_begin(self->search, asked->grid, asked->from, asked->goal, &options, error);
    return ng_field_begin(&self->field, asked->grid, asked->goal, &options) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

ng_status ng_advance_inquiry(crowd_planner *self, uint64_t cells, bool *is_done, ng_error *error) {
    inquiry *asked = &self->inquiry;
    if (asked->kind == INQUIRY_SEARCH) {
        uint32_t stage;
        NG_TRY(ng_search_step(self->search, cells, &stage, error));
        asked->done = ng_search_expanded(self->search);
        *is_done = stage == NG_SEARCH_DONE;
        return NG_OK;
    }
    uint64_t left = cells;
    if (!ng_field_advance(self->field, &left)) return NG_OUT_OF_MEMORY(error);
    asked->done += cells - left;
    *is_done = left > 0;
    return NG_OK;
}

static uint64_t work_per_cell(const crowd_planner *self) {
    return self->inquiry.kind == INQUIRY_SEARCH ? work_per_expansion(self->search) : 1;
}

uint64_t ng_work_of_inquiry(const crowd_planner *self) {
    return self->inquiry.done * work_per_cell(self);
}

/* An edit makes it begin again. It then gets twice as much each time, or a door that never rests would starve it. */
ng_status ng_work_on_inquiry(crowd_planner *self, bool *is_done, ng_error *error) {
    inquiry *asked = &self->inquiry;
    if (bears_on_searches(asked->grid, asked->cursor)) {
        asked->restarts = NG_MIN(asked->restarts + 1, MOST_RESTARTS);
        NG_TRY(ng_begin_inquiry(self, error));
    }
    uint64_t allowance = NG_MIN(self->budget - self->work, UINT32_MAX) << asked->restarts;
    uint64_t before = ng_work_of_inquiry(self);
    NG_TRY(ng_advance_inquiry(self, 1 + (allowance - 1) / work_per_cell(self), is_done, error));
    self->work += ng_work_of_inquiry(self) - before;
    return NG_OK;
}
