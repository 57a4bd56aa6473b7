/* Mapping a world, and keeping it mapped. */
#include "bench.h"

static const struct {
    int32_t side;
    int obstacles;
} sizes[] = {{1024, 10000}, {4096, 160000}};

void bench_mapping(void) {
    puts("From nothing to a grid that is ready for queries, making up the obstacles included.\n\n"
         "| Cells | Obstacles | Milliseconds |\n|---|--:|--:|");
    for (size_t n = 0; n < COUNT(sizes); n++) {
        double best = INFINITY;
        for (int pass = 0; pass < PASSES; pass++) {
            double began = now_us();
            ng_world *world = world_of_obstacles(sizes[n].side, sizes[n].obstacles, NULL);
            best = fmin(best, now_us() - began);
            ng_world_destroy(world);
        }
        printf("| %d × %d | %d | %.1f |\n", sizes[n].side, sizes[n].side, sizes[n].obstacles, best / 1000);
    }
}

void bench_edits(void) {
    enum { MOVES = 20000 };
    puts("Microseconds to move one obstacle up to three cells each way, regions included.\n\n"
         "| Cells | Obstacles | Mean | Median | Worst |\n|---|--:|--:|--:|--:|");
    double *times = allocate(MOVES, sizeof *times);
    for (size_t n = 0; n < COUNT(sizes); n++) {
        ng_obstacle_id *ids = allocate((size_t)sizes[n].obstacles, sizeof *ids);
        ng_world *world = world_of_obstacles(sizes[n].side, sizes[n].obstacles, ids);
        rng random = {3};
        double total = 0;
        for (int move = 0; move < MOVES; move++) {
            ng_obstacle_id id = ids[random_below(&random, sizes[n].obstacles)];
            ng_obstacle obstacle;
            MUST(ng_world_get_obstacle(world, id, &obstacle, sizeof obstacle, NULL));
            obstacle.position.x += random_between(&random, -3, 3);
            obstacle.position.z += random_between(&random, -3, 3);
            double began = now_us();
            MUST(ng_world_move(world, id, obstacle.position, NULL));
            total += times[move] = now_us() - began;
        }
        double middle = median(times, MOVES);
        printf("| %d × %d | %d | %.1f | %.1f | %.0f |\n", sizes[n].side, sizes[n].side, sizes[n].obstacles,
               total / MOVES, middle, times[MOVES - 1]);
        ng_world_destroy(world);
        free(ids);
    }
    free(times);
}
