/* navgrid bench: timing a scene's own paths, on one thread. */
#include "cli/job.h"
#include "cli/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct scene_bench {
    job *owner;
    ng_search *search;
    ng_path *path;
    double *best_ms; /* For each path. */
    uint32_t queries, found;
    double query_ms, length;
    progress shown;
} scene_bench;

static ng_status time_path(scene_bench *self, uint32_t number, int pass) {
    job *owner = self->owner;
    ng_scene_path asked;
    ng_options options;
    TRY(ng_stage_get_path(owner->stage, number, &asked, sizeof asked, owner->error));
    TRY(ng_scene_get_path_options(owner->scene, number, &options, sizeof options, owner->error));
    const ng_grid *grid = grid_of(owner, asked.agent);
    double began = now_ms();
    TRY(ng_find_path(self->search, grid, asked.start, asked.goal, &options, self->path, owner->error));
    double took = now_ms() - began;
    if (pass == 0 || took < self->best_ms[number]) self->best_ms[number] = took;
    if (pass < BENCH_PASSES - 1) return NG_OK;
    ng_path_info info;
    ng_path_get_info(self->path, &info, sizeof info);
    self->query_ms += self->best_ms[number];
    if (info.outcome != NG_FOUND) return NG_OK;
    self->found++;
    self->length += info.length;
    return NG_OK;
}

/* Whole passes, so that no query finds the cache warm from its own last run. */
static ng_status time_paths(scene_bench *self) {
    job *owner = self->owner;
    self->best_ms = calloc(self->queries, sizeof *self->best_ms);
    if (!self->best_ms) return REFUSE(owner->error, "out of memory");
    TRY(ng_search_create(ng_stage_world(owner->stage), &self->search, owner->error));
    TRY(ng_path_create(ng_stage_world(owner->stage), &self->path, owner->error));
    uint64_t done = 0;
    for (int pass = 0; pass < BENCH_PASSES; pass++) {
        for (uint32_t number = 0; number < self->queries; number++) {
            TRY(time_path(self, number, pass));
            show_progress(&self->shown, "runs", done++, (uint64_t)BENCH_PASSES * self->queries);
        }
    }
    return NG_OK;
}

static ng_status write_figures(const scene_bench *self) {
    const job *owner = self->owner;
    const ng_export_options *export = &owner->export;
    double mean_us = 1000 * self->query_ms / self->queries;
    char line[512];
    if (export->format == NG_FORMAT_JSON)
        snprintf(line, sizeof line,
                 "{\"queries\": %u, \"wrong\": %u, \"mean_us\": %.3f, \"prepare_ms\": %.3f, \"edit_ms\": 0.000, "
                 "\"found\": %u, \"length\": %.9g, \"bake_ms\": %.3f}\n",
                 self->queries, self->queries - self->found, mean_us, export->prepare_ms, self->found, self->length,
                 export->bake_ms);
    else
        snprintf(line, sizeof line, "%u queries, %u found, %.3f us each; %.3f ms to map, %.3f ms to prepare\n",
                 self->queries, self->found, mean_us, export->bake_ms, export->prepare_ms);
    return ng_output_write(owner->output, line, strlen(line), owner->error);
}

ng_status run_scene_bench(job *self) {
    TRY(check_paths(self));
    ng_scene_info info;
    ng_scene_get_info(self->scene, &info, sizeof info);
    scene_bench run = {.owner = self, .queries = info.path_count, .shown = begin_progress(false)};
    ng_status status = time_paths(&run);
    end_progress(&run.shown);
    if (status == NG_OK) status = write_figures(&run);
    self->all_found = run.found == run.queries;
    free(run.best_ms);
    ng_path_destroy(run.path);
    ng_search_destroy(run.search);
    return status;
}
