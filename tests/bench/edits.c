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
            layout plan = random_layout(sizes[n].side, sizes[n].obstacles, 0);
            ng_world *world = world_of_layout(&plan, 1);
            best = fmin(best, now_us() - began);
            if (pass == PASSES - 1) require_right_cells_and_regions(&plan, world);
            layout_free(&plan);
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
        layout plan = random_layout(sizes[n].side, sizes[n].obstacles, 0);
        ng_world *world = world_of_layout(&plan, 1);
        rng random = {3};
        double total = 0;
        for (int move = 0; move < MOVES; move++) {
            int chosen = random_below(&random, plan.count);
            ng_vec3 *position = &plan.obstacles[chosen].position;
            position->x += random_between(&random, -3, 3);
            position->z += random_between(&random, -3, 3);
            double began = now_us();
            MUST(ng_world_move(world, plan.ids[chosen], *position, NULL));
            times[move] = now_us() - began;
            total += times[move];
        }
        require_right_cells_and_regions(&plan, world);
        double middle = median(times, MOVES);
        printf("| %d × %d | %d | %.1f | %.1f | %.0f |\n", sizes[n].side, sizes[n].side, sizes[n].obstacles,
               total / MOVES, middle, times[MOVES - 1]);
        ng_world_destroy(world);
        layout_free(&plan);
    }
    free(times);
}
