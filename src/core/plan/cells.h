/* The planner on cells: a search from cell to cell, whose line is then smoothed and laid on the ground. */
#ifndef NG_PLAN_CELLS_H
#define NG_PLAN_CELLS_H

#include "core/plan/answer.h"
#include "core/search/query.h"

/* Where an answer is worked out. */
typedef struct cell_planner {
    cell_path found;
    smoother work;
    answer answer;
} cell_planner;

/* The allocator must outlive it. NULL when there is no memory. */
cell_planner *ng_cell_planner_create(const ng_allocator *allocator);
void ng_cell_planner_destroy(cell_planner *self);
/* Makes self->answer of self->found. */
ng_status ng_answer_with_cells(cell_planner *self, const answer_request *request, ng_error *error);

ng_status ng_cells_finish(ng_search *search, answer **found, ng_error *error);
uint64_t ng_cells_work_per_expansion(const ng_search *search);

#endif
