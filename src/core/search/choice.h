/* Choosing the engine for a query. */
#ifndef NG_SEARCH_CHOICE_H
#define NG_SEARCH_CHOICE_H

#include "core/search/engines/engine.h"

typedef enum engine_kind { ENGINE_ASTAR, ENGINE_JUMP, ENGINE_BEST_FIRST, ENGINE_DSTAR, ENGINE_KINDS } engine_kind;

extern const engine ng_astar_engine;      /* A* and Dijkstra on buckets. */
extern const engine ng_jump_engine;       /* Jump point search. */
extern const engine ng_best_first_engine; /* Classic rules, greedy search and the other heuristics, on a heap. */
extern const engine ng_dstar_engine;

/* Fills in all of the plan but its ends and its heuristic. The two cells need only be about where the path will be. */
engine_kind ng_choose_engine(search_problem *made, const ng_grid *grid, const ng_options *options, table_cell start,
                             table_cell goal);
/* Fills in the heuristic, once the ends are in. False when there is no memory. */
bool ng_choose_guide(search_problem *made, engine_kind kind, shortcut_scratch *scratch, const ng_allocator *allocator);

#endif
