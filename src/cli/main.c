/* navgrid: the commands. */
#include "cli/advice.h"
#include "cli/job.h"
#include "cli/pool.h"
#include "cli/standing.h"
#include "cli/system.h"
#include "scene/io/spelling.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ng_status run_path(job *self) {
    ng_report *report;
    TRY(check_paths(self));
    TRY(ng_report_create(self->stage, &self->export, self->output, &report, self->error));
    ng_status status = run_batch(self, report);
    if (status == NG_OK) status = ng_report_finish(report, self->error);
    ng_report_destroy(report);
    if (status != NG_OK) return status;
    explain_first_barrier(self);
    advise_finer_cells(self, self->stage_time);
    return NG_OK;
}

static ng_status export_walks(job *self, double dt, double duration, uint32_t *stranded) {
    uint32_t threads;
    TRY(read_thread_count(self, &threads));
    thread_pool pool;
    ng_job_runner jobs = pool_begin(&pool, threads);
    ng_export_options options = self->export;
    options.jobs = threads > 1 ? &jobs : NULL;
    options.clock_ms = now_ms;
    ng_status status = ng_export_walks(self->stage, dt, duration, &options, self->output, stranded, self->error);
    pool_end(&pool);
    return status;
}

static ng_status run_simulate(job *self) {
    double dt = 0.05, duration = INFINITY;
    uint32_t stranded;
    TRY(check_paths(self));
    TRY(flag_number(&self->arguments, FLAG_DT, 1e-9, 1e9, &dt, self->error));
    TRY(flag_number(&self->arguments, FLAG_DURATION, 0, NG_MAX_LENGTH, &duration, self->error));
    TRY(export_walks(self, dt, duration, &stranded));
    self->all_found = stranded == 0;
    ng_scene_info info;
    ng_scene_get_info(self->scene, &info, sizeof info);
    explain_first_barrier(self);
    advise_finer_cells(self, fmin(duration, info.duration));
    return NG_OK;
}

static ng_status read_goal(const job *self, const char *typed, ng_vec3 *goal) {
    const ng_grid *grid = grid_of(self, self->export.agent);
    TRY(flag_point(&self->arguments, FLAG_GOAL, typed, self->scene, goal, NULL, self->error));
    if (!has_ground(self->scene)) return NG_OK;
    char what[128];
    snprintf(what, sizeof what, "the goal %s", typed);
    if (flag_point_lacks_height(&self->arguments, typed)) {
        warn_of_several_floors(grid, *goal, what);
        *goal = ng_lowest_floor_at(grid, *goal);
    }
    explain_blocked_place(self->stage, grid, *goal, what);
    return NG_OK;
}

static ng_status make_field(job *self, ng_vec3 *goals, ng_field **field) {
    const arguments *given = &self->arguments;
    ng_options search;
    ng_field_options options;
    ng_scene_get_search(self->scene, &search, sizeof search);
    ng_field_options_init(&options, sizeof options);
    options.diagonals = search.diagonals;
    options.within = search.within;
    options.flags = NG_FIELD_TO_WALLS;
    TRY(flag_number(given, FLAG_RANGE, 0, INFINITY, &options.range, self->error));
    for (size_t n = 0; n < given->goal_count; n++) TRY(read_goal(self, given->goals[n], &goals[n]));
    TRY(ng_field_create(grid_of(self, self->export.agent), (ng_points){goals, given->goal_count}, &options, field,
                        self->error));
    for (size_t n = 0; n < given->goal_count; n++) {
        if (!isinf(ng_field_sample_at(*field, goals[n]).cost)) continue;
        ng_vec3 nearest;
        int32_t found = 0;
        TRY(ng_grid_nearest_walkable(grid_of(self, self->export.agent), goals[n], INFINITY, &nearest, &found,
                                     self->error));
        bool leads_to_walls = found && !isinf(ng_field_sample_at(*field, nearest).cost);
        if (leads_to_walls && options.within > 0) continue;
        fprintf(stderr, "navgrid: warning: the goal %s is blocked, so %s\n", given->goals[n],
                leads_to_walls ? "the field leads to the cells round it" : "nothing leads to it");
        self->all_found = false;
    }
    return NG_OK;
}

static ng_status run_field(job *self) {
    ng_vec3 *goals = calloc(self->arguments.goal_count, sizeof *goals);
    ng_field *field = NULL;
    ng_status status = goals ? make_field(self, goals, &field) : REFUSE(self->error, "out of memory");
    if (status == NG_OK) status = ng_export_field(self->stage, field, &self->export, self->output, self->error);
    ng_field_destroy(field);
    free(goals);
    return status;
}

/* Nothing but a scene file is lost to being written over by its own conversion, and that only its comments. */
static ng_status run_convert(job *self) {
    const char *file = self->arguments.values[FLAG_OUTPUT];
    ng_scene_info info;
    ng_scene_get_info(self->scene, &info, sizeof info);
    if (file && is_same_file(file, self->arguments.input) &&
        (info.source != NG_SOURCE_SCENE || (info.flags & (NG_SCENE_HAS_COMMENTS | NG_SCENE_IS_BAKED))))
        return REFUSE(self->error, "%s is the input, and part of it would be lost; write the output to another file",
                      file);
    return ng_scene_write(self->scene, self->output, self->error);
}

static ng_status run_command(job *self) {
    command which = self->arguments.command;
    TRY(open_output(self));
    if (which == COMMAND_BENCH) settle_bench_operand(&self->arguments);
    if (self->arguments.scenario) return run_scenario_bench(self);
    TRY(load_scene(self));
    if (which == COMMAND_CONVERT) return run_convert(self);
    TRY(set_stage(self));
    if (which == COMMAND_BAKE) return ng_stage_bake(self->stage, self->output, self->error);
    if (which == COMMAND_GRID) return ng_export_grid(self->stage, &self->export, self->output, self->error);
    if (which == COMMAND_BENCH) return run_scene_bench(self);
    if (which == COMMAND_PATH) return run_path(self);
    return which == COMMAND_SIMULATE ? run_simulate(self) : run_field(self);
}

static ng_status find_command(const char *word, command *which, ng_error *error) {
    const char *names[COMMAND_COUNT];
    for (*which = 0; *which < COMMAND_COUNT; ++*which) {
        if (strcmp(word, names[*which] = command_name(*which)) == 0) return NG_OK;
    }
    const char *nearest = ng_nearest_word(word, names, COMMAND_COUNT);
    return nearest ? REFUSE(error, "unknown command '%s'; did you mean '%s'?", word, nearest)
                   : REFUSE(error, "unknown command '%s'; see navgrid --help", word);
}

static ng_status finish_printing(ng_error *error) {
    return fflush(stdout) == 0 ? NG_OK : REFUSE(error, "cannot write standard output: %s", strerror(errno));
}

static ng_status dispatch(job *self, int count, char **words) {
    if (count < 2) return REFUSE(self->error, "give a command, as in 'navgrid path scene.yaml'; see navgrid --help");
    if (strcmp(words[1], "--version") == 0) {
        printf("navgrid %s\n", ng_version());
        return finish_printing(self->error);
    }
    if (strcmp(words[1], "--man") == 0) {
        print_man_page();
        return NG_OK;
    }
    bool wants_help = strcmp(words[1], "--help") == 0 || strcmp(words[1], "-h") == 0 || strcmp(words[1], "help") == 0;
    command which = COMMAND_COUNT;
    if (!wants_help || count > 2) TRY(find_command(words[wants_help ? 2 : 1], &which, self->error));
    if (!wants_help) TRY(parse_arguments(&self->arguments, which, count - 2, words + 2, self->error));
    if (wants_help || self->arguments.wants_help) {
        print_help(which);
        return finish_printing(self->error);
    }
    return which == COMMAND_VIEW ? start_viewer(words, self->error) : run_command(self);
}

int main(int count, char **words) {
    ng_error error;
    job self = {.error = &error, .all_found = true};
    if (finish_job(&self, dispatch(&self, count, words)) == NG_OK)
        return self.all_found ? EXIT_ALL_FOUND : EXIT_SOME_NOT_FOUND;
    fprintf(stderr, "navgrid: %s\n", error.message);
    return EXIT_REFUSED;
}
