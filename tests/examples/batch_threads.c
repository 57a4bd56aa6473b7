/* A batch of queries on the caller's own threads, as a game's job system would run it. The library starts none. */
#include "example.h"

#include <pthread.h>
#include <stdatomic.h>

enum { SIDE = 200, CRATES = 400, JOBS = 1000, THREADS = 4, MOST_POINTS = 64 };

typedef struct job {
    ng_vec3 start, goal;
    ng_outcome outcome;
    size_t point_count;
    ng_vec3 points[MOST_POINTS];
} job;

typedef struct batch {
    const ng_grid *grid;
    atomic_int next;
    job jobs[JOBS];
} batch;

/* Each thread has its own search and path. A game keeps them from frame to frame, and then nothing is allocated. */
static void *work(void *context) {
    batch *shared = context;
    ng_search *search = NULL;
    ng_path *path = NULL;
    ng_error error;
    check(ng_search_create(ng_grid_world(shared->grid), &search, &error), &error);
    check(ng_path_create(ng_grid_world(shared->grid), &path, &error), &error);
    ng_options options;
    ng_options_init(&options, sizeof options);
    options.smooth = NG_SMOOTH_LINE;

    for (int n = atomic_fetch_add(&shared->next, 1); n < JOBS; n = atomic_fetch_add(&shared->next, 1)) {
        job *own = &shared->jobs[n];
        check(ng_find_path(search, shared->grid, own->start, own->goal, &options, path, &error), &error);
        own->outcome = ng_path_outcome(path);
        own->point_count = ng_path_copy_points(path, own->points, MOST_POINTS);
    }
    ng_path_destroy(path);
    ng_search_destroy(search);
    return NULL;
}

/* Nobody may edit the world until this returns. No lock is needed otherwise. */
static void run_batch(batch *shared, int thread_count) {
    pthread_t threads[THREADS];
    for (int n = 0; n < thread_count; n++)
        require(pthread_create(&threads[n], NULL, work, shared) == 0, "cannot start a thread");
    for (int n = 0; n < thread_count; n++) pthread_join(threads[n], NULL);
}

static ng_world *create_level(void) {
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.size_x = desc.size_z = SIDE;
    desc.flags = NG_WORLD_BEGIN_BATCH;
    ng_world *world = NULL;
    ng_error error;
    check(ng_world_create(&desc, &world, &error), &error);
    uint64_t seed = 1;
    for (int n = 0; n < CRATES; n++) {
        ng_obstacle crate = box_at(random_cell_center(&seed, world, (ng_rect){0, 0, SIDE, SIDE}), (ng_vec3){4, 2, 1});
        crate.rotation = ng_quat_from_euler((ng_vec3){0, random_below(&seed, 180), 0});
        check(ng_world_add(world, &crate, NULL, &error), &error);
    }
    check(ng_world_end_batch(world, &error), &error);
    return world;
}

static void fill_batch(batch *shared, ng_world *world) {
    uint64_t seed = 2;
    shared->grid = ng_world_grid(world);
    for (int n = 0; n < JOBS; n++) {
        shared->jobs[n].start = random_cell_center(&seed, world, (ng_rect){0, 0, SIDE, SIDE});
        shared->jobs[n].goal = random_cell_center(&seed, world, (ng_rect){0, 0, SIDE, SIDE});
    }
}

static int have_same_answer(const job *a, const job *b) {
    int same = a->outcome == b->outcome && a->point_count == b->point_count;
    for (int n = 0; n < MOST_POINTS; n++) same &= a->points[n].x == b->points[n].x && a->points[n].z == b->points[n].z;
    return same;
}

int main(void) {
    static batch alone, together;
    ng_world *world = create_level();
    fill_batch(&alone, world);
    fill_batch(&together, world);
    run_batch(&together, THREADS);
    run_batch(&alone, 1);
    ng_world_destroy(world);

    int found = 0;
    for (int n = 0; n < JOBS; n++) {
        require(have_same_answer(&alone.jobs[n], &together.jobs[n]), "threads changed an answer");
        found += together.jobs[n].point_count > 0;
    }
    printf("%d of %d paths found, the same on %d threads as on one\n", found, JOBS, THREADS);
    require(found > JOBS / 2, "most ends are in the open, so most paths should be found");
    return 0;
}
