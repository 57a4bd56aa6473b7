#include "core/sparse/builds.h"

#include "core/sparse/pieces.h"
#include "core/sparse/tiles.h"

#include <navgrid/sparse.h>

/* When nothing is deferred, this many are built at a time, which bounds the copies of their inputs. */
enum { TILES_AT_ONCE = 4096 };

typedef struct build_job {
    tile_inputs inputs; /* It has a share in their grid. */
    cell_bounds changed;
    uint32_t kinds;
    uint32_t mark; /* While the tile's state has this, it is still wanted of this job. */
    bool has_run;
    ng_status status;
    ng_error *cause; /* Of a failure other than for want of memory. */
    mesh_tile *tile;
} build_job;

struct ng_build {
    const ng_world *world;    /* It has a share in this. */
    NG_ARRAY(build_job) jobs; /* Those of one grid follow each other. */
};

static ng_grid *grid_of(const build_job *job) {
    return (ng_grid *)job->inputs.grid;
}

static bool is_still_wanted(const build_job *job) {
    return !grid_of(job)->is_destroyed && grid_of(job)->sparse->states[job->inputs.number].build == job->mark;
}

/* An edit that is undone, or changes nothing that this grid sees, leaves the digest as it was. */
static bool take_tile(ng_build *self, ng_grid *grid, uint32_t number) {
    sparse_mesh *mesh = grid->sparse;
    tile_state *state = &mesh->states[number];
    const mesh_tile *old = mesh->mesh.tiles.items[number];
    if (old && old->digest == ng_digest_of_tile(grid, number)) {
        ng_clear_stale(mesh, number);
        return true;
    }
    if (!NG_APPEND(&grid->world->allocator, self->jobs, (build_job){.kinds = state->kinds, .mark = mesh->last_build}))
        return false;
    build_job *job = &self->jobs.items[self->jobs.count - 1];
    bool ok = ng_take_inputs(&job->inputs, grid, number);
    ng_grid_share(&(const ng_grid *){NULL}, grid);
    job->changed = cells_of_box(job->inputs.cells, state->changed);
    state->build = job->mark;
    ng_clear_stale(mesh, number);
    return ok;
}

static bool take_stale_tiles(ng_build *self, ng_grid *grid, uint32_t most) {
    sparse_mesh *mesh = grid->sparse;
    bool ok = true;
    size_t kept = 0;
    mesh->last_build = mesh->last_build % UINT32_MAX + 1;
    for (size_t n = 0; n < mesh->stale.count; n++) {
        uint32_t number = mesh->stale.items[n];
        tile_state *state = &mesh->states[number];
        if (ok && state->kinds && !state->build && self->jobs.count < most) ok = take_tile(self, grid, number);
        state->is_listed = state->kinds != 0;
        if (state->is_listed) mesh->stale.items[kept++] = number;
    }
    mesh->stale.count = kept;
    return ok;
}

/* Of one grid, or with NULL of all. */
static ng_status begin(ng_world *world, const ng_grid *only, uint32_t most, ng_build **build, ng_error *error) {
    ng_build *made = ng_allocate_zeroed(&world->allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    ng_world_share(&made->world, world);
    for (ng_grid *grid = world->grids; grid; grid = grid->next) {
        if ((only && grid != only) || take_stale_tiles(made, grid, most)) continue;
        ng_build_discard(made);
        return NG_OUT_OF_MEMORY(error);
    }
    *build = made;
    return NG_OK;
}

ng_status ng_build_begin(ng_world *world, uint32_t most_tiles, ng_build **build, ng_error *error) {
    NG_REQUIRE(world, error);
    NG_REQUIRE(build, error);
    NG_TRY(ng_world_check_ready(world, error));
    NG_TRY(ng_lattice_check_sparse(&world->lattice, error));
    return begin(world, NULL, most_tiles, build, error);
}

uint32_t ng_build_job_count(const ng_build *build) {
    return build ? (uint32_t)build->jobs.count : 0;
}

void ng_build_run_job(ng_build *build, uint32_t number) {
    if (number >= ng_build_job_count(build) || build->jobs.items[number].has_run) return;
    const ng_allocator *allocator = &build->world->allocator;
    build_job *job = &build->jobs.items[number];
    job->has_run = true;
    job->cause = ng_allocate(allocator, 1, sizeof *job->cause);
    job->status = job->cause ? ng_build_sparse_tile(&job->inputs, &job->tile, job->cause) : NG_ERROR_MEMORY;
    ng_inputs_destroy(&job->inputs);
    if (job->status != NG_OK && job->status != NG_ERROR_MEMORY) return;
    ng_release(allocator, job->cause);
    job->cause = NULL;
}

static void run_job(void *build, uint32_t number) {
    ng_build_run_job(build, number);
}

void ng_build_run(ng_build *build, const ng_job_runner *jobs) {
    uint32_t count = ng_build_job_count(build);
    if (jobs && jobs->run && count > 0) jobs->run(jobs->context, run_job, build, count);
    for (uint32_t n = 0; n < count; n++) ng_build_run_job(build, n);
}

void ng_build_discard(ng_build *build) {
    if (!build) return;
    const ng_world *world = build->world;
    for (build_job *job = build->jobs.items; job != NULL && job < build->jobs.items + build->jobs.count; job++) {
        if (is_still_wanted(job)) {
            grid_of(job)->sparse->states[job->inputs.number].build = 0;
            ng_mark_stale(grid_of(job), job->inputs.number, job->changed, job->kinds);
        }
        ng_inputs_destroy(&job->inputs);
        ng_tile_destroy(job->tile, &world->allocator);
        ng_release(&world->allocator, job->cause);
        ng_grid_share(&job->inputs.grid, NULL);
    }
    ng_release(&world->allocator, build->jobs.items);
    ng_release(&world->allocator, build);
    ng_world_share(&world, NULL);
}

/* For the jobs of one grid. `changes` has room for them. */
static ng_status put_in_place(build_job *first, const build_job *end, tile_change *changes, ng_error *error) {
    ng_grid *grid = grid_of(first);
    size_t count = 0;
    for (build_job *job = first; job < end; job++) {
        if (!is_still_wanted(job)) continue;
        changes[count++] = (tile_change){job->inputs.number, true, job->tile};
        job->tile = NULL;
    }
    if (count == 0) return NG_OK;
    NG_TRY(ng_put_tiles(grid, changes, count, error));
    for (const build_job *job = first; job < end; job++) {
        if (!is_still_wanted(job)) continue;
        grid->sparse->states[job->inputs.number].build = 0;
        grid_log_change(grid, job->changed, job->kinds);
    }
    return NG_OK;
}

static ng_status check_jobs(const ng_build *self, ng_error *error) {
    for (size_t n = 0; n < self->jobs.count; n++) {
        const build_job *job = &self->jobs.items[n];
        if (job->status == NG_OK || !is_still_wanted(job)) continue;
        return job->cause ? NG_FAIL(error, job->status, "%s", job->cause->message) : NG_OUT_OF_MEMORY(error);
    }
    return NG_OK;
}

static ng_status commit(ng_build *self, ng_error *error) {
    ng_build_run(self, NULL);
    NG_TRY(check_jobs(self, error));
    tile_change *changes = ng_allocate(&self->world->allocator, self->jobs.count, sizeof *changes);
    ng_status status = changes ? NG_OK : NG_OUT_OF_MEMORY(error);
    build_job *jobs = self->jobs.items;
    for (size_t first = 0, end = 0; status == NG_OK && first < self->jobs.count; first = end) {
        while (end < self->jobs.count && grid_of(&jobs[end]) == grid_of(&jobs[first])) end++;
        status = put_in_place(jobs + first, jobs + end, changes, error);
    }
    ng_release(&self->world->allocator, changes);
    return status;
}

ng_status ng_build_commit(ng_build *build, ng_error *error) {
    NG_REQUIRE(build, error);
    ng_status status = ng_world_check_ready(build->world, error);
    if (status == NG_OK && build->jobs.count > 0) {
        ((ng_world *)build->world)->revision++;
        status = commit(build, error);
    }
    if (status == NG_OK) status = ng_check_links_kept(build->world, error);
    ng_build_discard(build);
    return status;
}

/* A tile that a build in the background has taken is taken from it, if it has been edited since. */
ng_status ng_build_unless_deferred(ng_grid *grid, ng_error *error) {
    sparse_mesh *mesh = grid->sparse;
    if (grid->world->defers_builds) return NG_OK;
    for (size_t n = 0; n < mesh->stale.count; n++) {
        uint32_t number = mesh->stale.items[n];
        if (!mesh->states[number].kinds || !mesh->states[number].build) continue;
        mesh->states[number].build = 0;
        ng_mark_stale(grid, number, lattice_bounds(grid_lattice(grid)), CHANGE_ENTRIES);
    }
    while (mesh->stale_count > 0) {
        ng_build *build;
        NG_TRY(begin(grid->world, grid, TILES_AT_ONCE, &build, error));
        ng_status status = commit(build, error);
        ng_build_discard(build);
        NG_TRY(status);
    }
    return NG_OK;
}

ng_status ng_world_defer_builds(ng_world *world, int32_t defers, ng_error *error) {
    NG_REQUIRE(world, error);
    NG_TRY(ng_lattice_check_sparse(&world->lattice, error));
    if (!defers) NG_TRY(ng_world_check_ready(world, error));
    bool did_defer = world->defers_builds;
    world->defers_builds = defers != 0;
    ng_status status = NG_OK;
    for (ng_grid *grid = world->grids; status == NG_OK && !defers && grid; grid = grid->next) {
        world->revision += grid->sparse->stale_count > 0;
        status = ng_build_unless_deferred(grid, error);
    }
    if (status == NG_OK && !defers) status = ng_check_links_kept(world, error);
    if (status != NG_OK) world->defers_builds = did_defer;
    return status;
}

ng_status ng_world_build(ng_world *world, const ng_job_runner *jobs, ng_error *error) {
    for (uint32_t count = TILES_AT_ONCE; count == TILES_AT_ONCE;) {
        ng_build *build;
        NG_TRY(ng_build_begin(world, TILES_AT_ONCE, &build, error));
        count = ng_build_job_count(build);
        ng_build_run(build, jobs);
        NG_TRY(ng_build_commit(build, error));
    }
    return NG_OK;
}
