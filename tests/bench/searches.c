/* Queries on ground that stands still. */
#include "bench.h"

static bool next_course(const char *folder, int number, course *made) {
    if (folder) return load_course(folder, (size_t)number, made);
    if (number < GENERATED_COURSES) *made = generate_course(number);
    return number < GENERATED_COURSES;
}

static timing time_algorithm(const course *on, finder *with, uint32_t algorithm) {
    with->options.algorithm = algorithm;
    return time_trips(on, solve_with_navgrid, with, PASSES);
}

static double time_checked(const course *on, finder *with, uint32_t algorithm, const timing *expected) {
    timing took = time_algorithm(on, with, algorithm);
    require_same_costs(on, expected, &took);
    return took.mean_us;
}

void bench_searches(const char *folder) {
    enum { PLAIN, LIBTCOD, ASTAR, JPS, AUTO, PREPARED, COLUMNS };
    puts("Microseconds a query.\n\n| Map | Cells | plain A* | libtcod | `astar` | `jps` | `auto` | prepared | "
         "Preparing, s "
         "| Bytes a cell |\n|---|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    double log_ratios[COLUMNS] = {0};
    int count = 0;
    for (course on; next_course(folder, count, &on); count++) {
        timing plain = time_plain_astar(&on, PASSES);
        double took[COLUMNS] = {plain.mean_us, time_libtcod(&on)};
        finder with = finder_for(world_of_course(&on));
        took[ASTAR] = time_checked(&on, &with, NG_ALGORITHM_ASTAR, &plain);
        took[JPS] = time_checked(&on, &with, NG_ALGORITHM_JPS, &plain);
        took[AUTO] = time_checked(&on, &with, NG_ALGORITHM_AUTO, &plain);
        double began = now_us();
        MUST(ng_grid_prepare(ng_world_grid(with.world), NULL, NULL));
        double preparing_us = now_us() - began;
        took[PREPARED] = time_checked(&on, &with, NG_ALGORITHM_AUTO, &plain);
        ng_grid_info info;
        ng_grid_get_info(ng_world_grid(with.world), &info, sizeof info);

        printf("| %s | %d × %d |", on.name, on.width, on.depth);
        for (int column = 0; column < COLUMNS; column++) {
            print_figure(took[column]);
            log_ratios[column] += log(plain.mean_us / took[column]);
        }
        printf(" %.2f | %.1f |\n", preparing_us / 1e6, (double)info.index_bytes / on.width / on.depth);
        finder_destroy(&with);
        free(on.walkable);
    }
    printf("| **Times as fast as plain A\\*** | |");
    for (int column = 0; column < COLUMNS; column++) print_figure(exp(log_ratios[column] / count));
    puts(" | |");
}

static double time_field(const course *on, finder *with) {
    double best = INFINITY;
    ng_vec3 goal = ng_world_cell_center(with->world, on->trips[on->trip_count - 1].goal);
    for (int pass = 0; pass < PASSES; pass++) {
        ng_field *field = NULL;
        double began = now_us();
        MUST(ng_field_create(ng_world_grid(with->world), (ng_points){&goal, 1}, NULL, &field, NULL));
        best = fmin(best, now_us() - began);
        ng_field_destroy(field);
    }
    return best;
}

void bench_extras(const char *folder) {
    puts("Microseconds.\n\n| Map | `line` adds | A whole-map field | `astar` | `astar` with mud | and prepared |\n"
         "|---|--:|--:|--:|--:|--:|");
    course on;
    for (int number = 0; next_course(folder, number, &on); number++) {
        finder with = finder_for(world_of_course(&on));
        timing plain = time_plain_astar(&on, 1);
        timing cornered = time_algorithm(&on, &with, NG_ALGORITHM_AUTO);
        require_same_costs(&on, &plain, &cornered);
        printf("| %s |", on.name);
        with.options.smooth = NG_SMOOTH_LINE;
        print_figure(time_checked(&on, &with, NG_ALGORITHM_AUTO, &cornered) - cornered.mean_us);
        with.options.smooth = NG_SMOOTH_CORNERS;
        print_figure(time_field(&on, &with));
        print_figure(time_checked(&on, &with, NG_ALGORITHM_ASTAR, &cornered));
        spread_mud(&on, with.world);
        timing muddy = time_plain_astar(&on, 1);
        print_figure(time_checked(&on, &with, NG_ALGORITHM_ASTAR, &muddy));
        MUST(ng_grid_prepare(ng_world_grid(with.world), NULL, NULL));
        print_figure(time_checked(&on, &with, NG_ALGORITHM_AUTO, &muddy));
        puts("");
        finder_destroy(&with);
        course_free(&on);
    }
}

void bench_short_queries(void) {
    puts("Microseconds a query of at most 16 cells each way.\n\n| Map | Cells | `astar` | `auto` |\n|---|---|--:|--:|");
    static const double shares[] = {0, 0.001, 0.1};
    for (size_t n = 0; n < COUNT(shares); n++) {
        for (int32_t side = 256; side <= 4096; side *= 16) {
            course on = scattered_course(side, shares[n], 16);
            finder with = finder_for(world_of_course(&on));
            timing astar = time_algorithm(&on, &with, NG_ALGORITHM_ASTAR);
            printf("| %s | %d × %d | %.2f | %.2f |\n", on.name, side, side, astar.mean_us,
                   time_checked(&on, &with, NG_ALGORITHM_AUTO, &astar));
            finder_destroy(&with);
            free(on.walkable);
        }
    }
}
