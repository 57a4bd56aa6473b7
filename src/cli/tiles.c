#include "cli/tiles.h"

#include "cli/pool.h"
#include "cli/system.h"

#include <navgrid/sparse.h>

/* A job runner that counts the jobs of another. */
typedef struct counted_runner {
    ng_job_runner inner;
    ng_job_function *job;
    void *work;
    atomic_uint done;
    uint64_t total;
    pthread_t owner; /* Only this thread draws. */
    progress shown;
} counted_runner;

static void run_and_count(void *work, uint32_t number) {
    counted_runner *self = work;
    self->job(self->work, number);
    uint32_t done = ++self->done;
    if (pthread_equal(pthread_self(), self->owner)) show_progress(&self->shown, "tiles", done, self->total);
}

static void run_counted(void *context, ng_job_function *each, void *work, uint32_t count) {
    counted_runner *self = context;
    self->job = each;
    self->work = work;
    self->inner.run(self->inner.context, run_and_count, self, count);
}

static uint64_t count_stale_tiles(ng_world *world) {
    uint64_t count = 0;
    for (ng_grid *grid = NULL; (grid = ng_world_next_grid(world, grid));) {
        ng_tiles_info tiles;
        ng_grid_get_tiles_info(grid, &tiles, sizeof tiles);
        count += tiles.stale;
    }
    return count;
}

ng_status build_tiles(ng_world *world, uint32_t threads, ng_error *error) {
    thread_pool pool;
    counted_runner runner = {.inner = pool_begin(&pool, threads),
                             .total = count_stale_tiles(world),
                             .owner = pthread_self(),
                             .shown = begin_progress(false)};
    ng_status status = ng_world_build(world, &(ng_job_runner){run_counted, &runner}, error);
    end_progress(&runner.shown);
    pool_end(&pool);
    return status;
}
