/* One run of a command: its input made live, and its output. */
#ifndef NG_CLI_JOB_H
#define NG_CLI_JOB_H

#include "cli/arguments.h"

typedef struct job {
    arguments arguments;
    ng_error *error;
    ng_scene *scene;
    ng_stage *stage;
    ng_grid **grids;   /* Of each agent that is in use, by its number plus one. The CheckSphere grid is first. */
    double stage_time; /* Negative while no event has been played. */
    ng_export_options export;
    ng_output *output;
    bool all_found;
} job;

/* Settles the format, and opens the output so that a bad one is refused before the work is done. */
ng_status open_output(job *self);
ng_status load_scene(job *self);
/* Maps the scene and its agents, prepares if asked to, and plays the events up to --at. */
ng_status set_stage(job *self);
ng_status prepare_grid(const job *self, ng_grid *grid, uint32_t algorithm, uint32_t diagonals);
/* Output is streamed, so every path's options are checked before any of it is written. */
ng_status check_paths(const job *self);
ng_status read_thread_count(const job *self, uint32_t *count);
/* Commits the output if `status` is NG_OK, and frees everything. */
ng_status finish_job(job *self, ng_status status);

enum { BENCH_PASSES = 3 };
/* A lone operand is parsed as the scenario. This makes it the input if it is not one. */
void settle_bench_operand(arguments *given);
ng_status run_scenario_bench(job *self);
ng_status run_scene_bench(job *self);

/* Answers every path of the scene, on the threads asked for, and adds them to the report in order. */
ng_status run_batch(job *self, ng_report *report);

static inline ng_grid *grid_of(const job *self, uint32_t agent) {
    return self->grids[(uint32_t)(agent + 1)];
}

#endif
