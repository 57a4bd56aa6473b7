#include "cli/job.h"

#include "cli/flags.h"
#include "cli/standing.h"
#include "cli/system.h"
#include "cli/tiles.h"

#include <navgrid/sparse.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ng_status choose_format(job *self) {
    const char *named = self->arguments.values[FLAG_FORMAT], *file = self->arguments.values[FLAG_OUTPUT];
    unsigned formats = formats_of(self->arguments.command);
    uint32_t by_ending = UINT32_MAX;
    bool has_file = file && strcmp(file, "-") != 0;
    if (has_file) ng_format_of_file(file, &by_ending);
    char listed[64] = "";
    for (uint32_t format = 0; ng_format_name(format); format++) {
        if (!(formats >> format & 1)) continue;
        self->export.format = format;
        if (named ? strcmp(named, ng_format_name(format)) == 0 : !has_file || format == by_ending) return NG_OK;
        snprintf(listed + strlen(listed), sizeof listed - strlen(listed), "%s%s", *listed ? ", " : "",
                 ng_format_name(format));
    }
    if (named) return REFUSE(self->error, "--format must be one of %s, not '%s'", listed, named);
    return REFUSE(self->error, "the ending of %s is not one of this command's formats; use one, or --format: %s", file,
                  listed);
}

/* A scene under the ending of another format would not open again. */
static ng_status check_scene_ending(const job *self, const char *file) {
    uint32_t format = NG_FORMAT_TEXT;
    const char *ending = file ? strrchr(file, '.') : NULL;
    ng_format_of_file(file, &format);
    if (format <= NG_FORMAT_JSON && !(ending && (strcmp(ending, ".unity") == 0 || strcmp(ending, ".nav") == 0)))
        return NG_OK;
    return REFUSE(self->error, "convert writes a scene file, so %s should end in .yaml or .json", file);
}

static ng_status check_baked_ending(const job *self, const char *file) {
    const char *ending = file ? strrchr(file, '.') : NULL;
    if (ending && strcmp(ending, ".nav") == 0) return NG_OK;
    return REFUSE(self->error, "bake writes a baked file; name it with -o FILE.nav");
}

static ng_status check_format(job *self, const char *file) {
    if (self->arguments.command == COMMAND_BAKE) return check_baked_ending(self, file);
    return self->arguments.command == COMMAND_CONVERT ? check_scene_ending(self, file) : choose_format(self);
}

/* Whether a scene may be converted in place is known only once it is loaded. */
static bool is_read_too(const arguments *given, const char *file) {
    return (given->command != COMMAND_CONVERT && is_same_file(file, given->input)) ||
           is_same_file(file, given->scenario) || is_same_file(file, given->values[FLAG_QUERIES]);
}

ng_status open_output(job *self) {
    const char *file = self->arguments.values[FLAG_OUTPUT];
    ng_export_options_init(&self->export, sizeof self->export);
    self->export.frame = self->arguments.frame;
    self->export.flags = self->arguments.values[FLAG_TIMINGS] ? NG_EXPORT_TIMINGS : 0;
    if (!file) self->export.columns = terminal_columns();
    TRY(check_format(self, file));
    if (file && is_read_too(&self->arguments, file))
        return REFUSE(self->error, "%s is the input; write the output to another file", file);
    TRY(ng_output_open(file && strcmp(file, "-") != 0 ? file : NULL, &self->output, self->error));
    remove_when_interrupted(ng_output_temporary_file(self->output));
    return NG_OK;
}

ng_status load_scene(job *self) {
    double began = now_ms();
    TRY(load_input(&self->arguments, &self->scene, &self->export.agent, self->error));
    self->export.load_ms = now_ms() - began;
    print_warnings(self->scene);
    return NG_OK;
}

ng_status prepare_grid(const job *self, ng_grid *grid, uint32_t algorithm, uint32_t diagonals) {
    ng_prepare_options options;
    ng_prepare_options_init(&options, sizeof options);
    options.algorithm = algorithm;
    options.diagonals = diagonals;
    return ng_grid_prepare(grid, &options, self->error);
}

/* Some limits and faults show only when ground is mapped or tiles are loaded, and the core knows nothing of files or
 * flags. */
static ng_status blame_input(const job *self) {
    ng_error cause = *self->error;
    ng_scene_info info;
    ng_scene_get_info(self->scene, &info, sizeof info);
    const char *advice = info.source == NG_SOURCE_MODEL ? " (see --cell-size, --radius, --scale and --skip)" : "";
    return REFUSE(self->error, "%s: %s%s", self->arguments.input, cause.message, advice);
}

static ng_status use_agent(job *self, uint32_t agent) {
    if (grid_of(self, agent)) return NG_OK;
    ng_status status = ng_stage_grid(self->stage, agent, &self->grids[(uint32_t)(agent + 1)], self->error);
    return status == NG_ERROR_LIMIT || status == NG_ERROR_FORMAT ? blame_input(self) : status;
}

static double radius_of(const job *self, uint32_t agent) {
    ng_world_desc world;
    ng_scene_get_world(self->scene, &world, sizeof world);
    ng_agent body = {.radius = world.ground || is_sparse(self->scene) ? world.node_radius : 0};
    if (agent != NG_NO_AGENT) ng_scene_get_agent(self->scene, agent, &body, sizeof body, NULL);
    return body.radius;
}

static bool uses_paths(const job *self) {
    command which = self->arguments.command;
    return which == COMMAND_PATH || which == COMMAND_SIMULATE || which == COMMAND_BENCH;
}

static ng_status use_every_agent(job *self, uint32_t agent_count) {
    ng_scene_path path;
    for (uint32_t n = 0; n < agent_count; n++) TRY(use_agent(self, n));
    for (uint32_t n = 0; ng_scene_get_path(self->scene, n, &path, sizeof path, NULL) == NG_OK; n++)
        TRY(use_agent(self, path.agent));
    return agent_count == 0 ? use_agent(self, NG_NO_AGENT) : NG_OK;
}

static ng_status use_agents(job *self, uint32_t agent_count) {
    if (self->arguments.command == COMMAND_BAKE) return use_every_agent(self, agent_count);
    bool has_paths = uses_paths(self);
    ng_scene_path path;
    uint32_t count = 0;
    for (; has_paths && ng_scene_get_path(self->scene, count, &path, sizeof path, NULL) == NG_OK; count++) {
        TRY(use_agent(self, path.agent));
        /* Pictures show the slimmest body's grid, so that no path seems to cross its blocked cells. */
        if (count == 0 || radius_of(self, path.agent) < radius_of(self, self->export.agent))
            self->export.agent = path.agent;
    }
    if (has_paths && count == 0)
        return REFUSE(self->error, "%s has no paths; give --start and --goal, or --queries", self->arguments.input);
    return has_paths ? NG_OK : use_agent(self, self->export.agent);
}

static ng_status map_grids(job *self, uint32_t agent_count) {
    self->grids = calloc((size_t)agent_count + 1, sizeof(ng_grid *));
    if (!self->grids) return REFUSE(self->error, "out of memory");
    TRY(ng_stage_create(self->scene, &self->stage, self->error));
    if (!is_sparse(self->scene)) return use_agents(self, agent_count);

    TRY(ng_world_defer_builds(ng_stage_world(self->stage), 1, self->error));
    TRY(use_agents(self, agent_count));
    /* Before the work, as it may be long. */
    if (uses_paths(self) || self->arguments.command == COMMAND_BAKE) TRY(check_paths(self));
    uint32_t threads;
    TRY(read_thread_count(self, &threads));
    ng_status status = build_tiles(ng_stage_world(self->stage), threads, self->error);
    if (status == NG_ERROR_LIMIT) return blame_input(self);
    return status == NG_OK ? ng_world_defer_builds(ng_stage_world(self->stage), 0, self->error) : status;
}

/* Indexes what an agent's paths will use: its mesh, its cells, or both. */
static ng_status prepare_agent(job *self, uint32_t agent) {
    ng_grid *grid = grid_of(self, agent);
    bool is_done[2] = {false, false};
    ng_scene_path path;
    for (uint32_t n = 0; grid && ng_scene_get_path(self->scene, n, &path, sizeof path, NULL) == NG_OK; n++) {
        if (path.agent != agent) continue;
        ng_options options;
        TRY(ng_scene_get_path_options(self->scene, n, &options, sizeof options, self->error));
        uint32_t algorithm = ng_options_algorithm(&options);
        bool *is_prepared = &is_done[algorithm == NG_ALGORITHM_NAVMESH];
        if (*is_prepared || ng_options_check(&options, grid, NULL) != NG_OK) continue;
        TRY(prepare_grid(self, grid, algorithm, options.diagonals));
        *is_prepared = true;
    }
    return NG_OK;
}

static ng_status prepare_grids(job *self, uint32_t agent_count) {
    double began = now_ms();
    for (uint32_t n = 0; n <= agent_count; n++) TRY(prepare_agent(self, n - 1));
    self->export.prepare_ms = now_ms() - began;
    return NG_OK;
}

ng_status set_stage(job *self) {
    ng_scene_info info;
    ng_scene_get_info(self->scene, &info, sizeof info);
    double began = now_ms(), at = 0;
    TRY(flag_number(&self->arguments, FLAG_AT, 0, 1e300, &at, self->error));
    TRY(map_grids(self, info.agent_count));
    self->export.bake_ms = now_ms() - began;
    if (self->arguments.values[FLAG_PREPARE]) TRY(prepare_grids(self, info.agent_count));
    self->stage_time = self->arguments.values[FLAG_AT] ? fmin(at, info.duration) : -1;
    if (self->stage_time >= 0) TRY(ng_stage_set_time(self->stage, self->stage_time, self->error));
    for (uint32_t n = 0; n <= info.agent_count; n++) {
        warn_of_floor(self->stage, self->grids[n]);
        warn_of_loose_links(self->stage, n - 1, self->grids[n]);
    }
    if (uses_paths(self) && has_ground(self->scene)) remark_on_ends(self->stage);
    return NG_OK;
}

ng_status check_paths(const job *self) {
    ng_scene_path path;
    for (uint32_t n = 0; ng_scene_get_path(self->scene, n, &path, sizeof path, NULL) == NG_OK; n++) {
        ng_options options;
        ng_error cause;
        TRY(ng_scene_get_path_options(self->scene, n, &options, sizeof options, self->error));
        if (ng_options_check(&options, grid_of(self, path.agent), &cause) != NG_OK)
            return REFUSE(self->error, "%s: path %u: %s", self->arguments.input, n + 1, cause.message);
    }
    return NG_OK;
}

ng_status read_thread_count(const job *self, uint32_t *count) {
    double wanted = fmin(core_count(), MOST_THREADS);
    TRY(flag_number(&self->arguments, FLAG_THREADS, 1, MOST_THREADS, &wanted, self->error));
    if (wanted != floor(wanted)) return REFUSE(self->error, "--threads must be a whole number, not %g", wanted);
    *count = (uint32_t)wanted;
    return NG_OK;
}

ng_status finish_job(job *self, ng_status status) {
    if (status == NG_OK && self->output)
        status = ng_output_commit(self->output, self->error);
    else
        ng_output_discard(self->output);
    free(self->grids);
    ng_stage_destroy(self->stage);
    ng_scene_destroy(self->scene);
    free_arguments(&self->arguments);
    return status;
}
