/* navgrid bench: checking and timing a scenario, on one thread. */
#include "cli/flags.h"
#include "cli/job.h"
#include "cli/system.h"

#include <navgrid/scenario.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct bench {
    job *owner;
    ng_scenario *scenario;
    ng_scenario_info info;
    char map_file[4096];
    ng_options options;
    ng_search *search;
    ng_path *path;
    double *best_ms; /* For each step. */
    bool has_lengths;
    uint32_t queries, wrong;
    double query_ms, edit_ms;
    progress shown;
} bench;

/* A scenario may have any name. A pipe can be read only once, so it is taken for one untried. */
static bool is_scenario(const char *file) {
    const char *ending = strrchr(file, '.');
    if (ending && strcmp(ending, ".scen") == 0) return true;
    struct stat found;
    if (stat(file, &found) != 0 || !S_ISREG(found.st_mode)) return true;
    ng_scenario *scenario = NULL;
    ng_status status = ng_scenario_load(file, &scenario, NULL);
    ng_scenario_destroy(scenario);
    return status == NG_OK;
}

void settle_bench_operand(arguments *given) {
    if (given->input || is_scenario(given->scenario)) return;
    given->input = given->scenario;
    given->scenario = NULL;
}

/* A scenario's lengths hold only for its own queries, on its map as it is. */
static ng_status refuse_scene_flags(const job *owner) {
    for (int number = 0; number < FLAG_SEARCH_KEY; number++) {
        bool applies = number == FLAG_OUTPUT || number == FLAG_FORMAT || number == FLAG_PREPARE;
        if (applies || !owner->arguments.values[number]) continue;
        flag_info info = describe_flag(number);
        return REFUSE(owner->error, "%s does not apply to 'bench' with a scenario, only with a scene", info.name);
    }
    return NG_OK;
}

static bool can_read(const char *file) {
    FILE *stream = fopen(file, "rb");
    if (stream) fclose(stream);
    return stream != NULL;
}

/* A scenario names its map by a path on its maker's machine, so the bare name beside the scenario is tried too. */
static ng_status find_map(bench *self) {
    const char *scenario = self->owner->arguments.scenario, *named = ng_scenario_map_name(self->scenario);
    const char *slash = strrchr(scenario, '/'), *bare = strrchr(named, '/');
    const char *names[] = {named, bare ? bare + 1 : named};
    for (int n = 0; n < 2; n++) {
        snprintf(self->map_file, sizeof self->map_file, "%.*s%s", slash ? (int)(slash + 1 - scenario) : 0, scenario,
                 names[n]);
        self->owner->arguments.input = self->map_file;
        if (can_read(self->map_file)) return NG_OK;
    }
    return REFUSE(self->owner->error,
                  "%s: its map is not beside it; name the map first, as in 'navgrid bench MAP SCEN'", scenario);
}

static ng_status make_blank_scene(bench *self) {
    job *owner = self->owner;
    if (owner->arguments.input)
        return REFUSE(owner->error, "%s makes its own map, so give it alone", owner->arguments.scenario);
    ng_world_desc world;
    ng_world_desc_init(&world, sizeof world);
    world.size_x = self->info.width;
    world.size_z = self->info.depth;
    TRY(ng_scene_create(&world, &owner->scene, owner->error));
    return apply_search_flags(&owner->arguments, owner->scene, owner->error);
}

/* Scenarios for many robots give every length as 0, even between different cells. */
static bool gives_lengths(const ng_scenario *scenario) {
    bool goes_anywhere = false;
    ng_scenario_step step;
    for (uint32_t n = 0; ng_scenario_get_step(scenario, n, &step, sizeof step, NULL) == NG_OK; n++) {
        if (step.length != 0) return true;
        if (step.start.i != step.goal.i || step.start.k != step.goal.k) goes_anywhere = true;
    }
    return !goes_anywhere;
}

static ng_status set_up(bench *self) {
    job *owner = self->owner;
    TRY(refuse_scene_flags(owner));
    TRY(ng_scenario_load(owner->arguments.scenario, &self->scenario, owner->error));
    ng_scenario_get_info(self->scenario, &self->info, sizeof self->info);
    self->has_lengths = gives_lengths(self->scenario);
    if (!self->has_lengths)
        fprintf(
            stderr,
            "navgrid: warning: the scenario gives every length as 0, so only a query with no path counts as wrong\n");
    if (ng_scenario_map_name(self->scenario) && !owner->arguments.input) TRY(find_map(self));
    TRY(ng_scenario_map_name(self->scenario) ? load_scene(owner) : make_blank_scene(self));
    TRY(ng_stage_create(owner->scene, &owner->stage, owner->error));
    ng_world *world = ng_stage_world(owner->stage);
    ng_world_info cells;
    ng_world_get_info(world, &cells, sizeof cells);
    if (cells.width != self->info.width || cells.depth != self->info.depth)
        return REFUSE(owner->error, "%s is for a map of %d x %d cells, and %s has %d x %d", owner->arguments.scenario,
                      self->info.width, self->info.depth, owner->arguments.input, cells.width, cells.depth);
    ng_scene_get_search(owner->scene, &self->options, sizeof self->options);
    if (self->options.smooth == NG_SMOOTH_NONE) self->options.smooth = NG_SMOOTH_CORNERS;
    if (!(self->best_ms = calloc(self->info.step_count, sizeof *self->best_ms)))
        return REFUSE(owner->error, "out of memory");
    TRY(ng_search_create(world, &self->search, owner->error));
    return ng_path_create(world, &self->path, owner->error);
}

static bool is_right(const bench *self, double published) {
    ng_path_info info;
    ng_world_info cells;
    ng_path_get_info(self->path, &info, sizeof info);
    ng_world_get_info(ng_stage_world(self->owner->stage), &cells, sizeof cells);
    if (info.outcome != NG_FOUND || published < 0) return info.outcome != NG_FOUND && published < 0;
    return !self->has_lengths || fabs(info.cost / cells.cell_size - published) <= 0.006 + 1e-5 * published;
}

static ng_status time_query(bench *self, uint32_t number, int pass) {
    ng_world *world = ng_stage_world(self->owner->stage);
    ng_scenario_step step;
    TRY(ng_scenario_get_step(self->scenario, number, &step, sizeof step, self->owner->error));
    ng_vec3 start = ng_world_cell_center(world, step.start), goal = ng_world_cell_center(world, step.goal);
    double began = now_ms();
    TRY(ng_find_path(self->search, ng_world_grid(world), start, goal, &self->options, self->path, self->owner->error));
    double took = now_ms() - began;
    if (pass == 0 || took < self->best_ms[number]) self->best_ms[number] = took;
    if (pass < BENCH_PASSES - 1) return NG_OK;
    self->queries++;
    self->wrong += !is_right(self, step.length);
    self->query_ms += self->best_ms[number];
    return NG_OK;
}

/* Each pass goes through all the queries between two patches, so that none finds the cache warm from its own last run.
 */
static ng_status time_queries(bench *self, uint32_t first, uint32_t end) {
    job *owner = self->owner;
    if (owner->arguments.values[FLAG_PREPARE] && self->queries == 0) {
        double began = now_ms();
        TRY(prepare_grid(owner, ng_world_grid(ng_stage_world(owner->stage)), NG_ALGORITHM_AUTO,
                         self->options.diagonals));
        owner->export.prepare_ms = now_ms() - began;
    }
    uint64_t done = (uint64_t)BENCH_PASSES * first;
    for (int pass = 0; pass < BENCH_PASSES; pass++) {
        for (uint32_t number = first; number < end; number++) {
            TRY(time_query(self, number, pass));
            show_progress(&self->shown, "runs", done++, (uint64_t)BENCH_PASSES * self->info.step_count);
        }
    }
    return NG_OK;
}

static ng_status time_patch(bench *self, uint32_t number) {
    ng_scenario_step step;
    TRY(ng_scenario_get_step(self->scenario, number, &step, sizeof step, self->owner->error));
    double began = now_ms();
    TRY(ng_world_write_walkable(ng_stage_world(self->owner->stage), step.cells,
                                ng_scenario_patch(self->scenario, number), self->owner->error));
    self->edit_ms += now_ms() - began;
    return NG_OK;
}

static ng_status measure(bench *self) {
    TRY(set_up(self));
    for (uint32_t first = 0, end; first < self->info.step_count; first = end) {
        bool is_patch = ng_scenario_patch(self->scenario, first) != NULL;
        for (end = first + 1; !is_patch && end < self->info.step_count && !ng_scenario_patch(self->scenario, end);)
            end++;
        TRY(is_patch ? time_patch(self, first) : time_queries(self, first, end));
    }
    char line[256];
    double mean_us = self->queries ? 1000 * self->query_ms / self->queries : 0;
    snprintf(line, sizeof line,
             self->owner->export.format == NG_FORMAT_JSON
                 ? "{\"queries\": %u, \"wrong\": %u, \"mean_us\": %.3f, \"prepare_ms\": %.3f, \"edit_ms\": %.3f}\n"
                 : "%u queries, %u wrong, %.3f us each; %.3f ms to prepare, %.3f ms of edits\n",
             self->queries, self->wrong, mean_us, self->owner->export.prepare_ms, self->edit_ms);
    self->owner->all_found = self->wrong == 0;
    return ng_output_write(self->owner->output, line, strlen(line), self->owner->error);
}

ng_status run_scenario_bench(job *self) {
    bench run = {.owner = self, .shown = begin_progress(false)};
    ng_status status = measure(&run);
    end_progress(&run.shown);
    self->arguments.input = NULL;
    free(run.best_ms);
    ng_path_destroy(run.path);
    ng_search_destroy(run.search);
    ng_scenario_destroy(run.scenario);
    return status;
}
