#include "bench.h"

#include <time.h>

void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "navgrid-bench: failed: %s\n", what);
    exit(1);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    require(memory, "there is enough memory");
    return memory;
}

double now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e6 * (double)now.tv_sec + 1e-3 * (double)now.tv_nsec;
}

static int compare_doubles(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return values[count / 2];
}

timing time_trips(const course *on, solver *solve, void *context, int passes) {
    timing made = {0};
    double best[MOST_TRIPS] = {0};
    /* Whole passes, so that no query finds the caches as its own last run left them. */
    for (int pass = 0; pass < passes; pass++) {
        for (int n = 0; n < on->trip_count; n++) {
            double began = now_us();
            made.costs[n] = solve(context, on->trips[n]);
            double took = now_us() - began;
            if (pass == 0 || took < best[n]) best[n] = took;
        }
    }
    for (int n = 0; n < on->trip_count; n++) made.mean_us += best[n] / on->trip_count;
    return made;
}

void require_same_costs(const course *on, const timing *one, const timing *other) {
    for (int n = 0; n < on->trip_count; n++)
        require(fabs(one->costs[n] - other->costs[n]) <= 1e-6 * one->costs[n], "two searches agree on a cost");
}

static int decimals_for(double figure) {
    if (figure < 10) return 2;
    return figure < 100 ? 1 : 0;
}

void print_figure(double figure) {
    if (isnan(figure))
        printf(" – |");
    else
        printf(" %.*f |", decimals_for(figure), figure);
}

finder finder_for(ng_world *world) {
    finder made = {.world = world, .grid = ng_world_grid(world)};
    MUST(ng_search_create(world, &made.search, NULL));
    MUST(ng_path_create(world, &made.path, NULL));
    ng_options_init(&made.options, sizeof made.options);
    made.options.smooth = NG_SMOOTH_CORNERS;
    return made;
}

void finder_destroy(finder *self) {
    ng_path_destroy(self->path);
    ng_search_destroy(self->search);
    ng_world_destroy(self->world);
}

double solve_with_navgrid(void *context, trip query) {
    finder *self = context;
    MUST(ng_find_path(self->search, self->grid, ng_world_cell_center(self->world, query.start),
                      ng_world_cell_center(self->world, query.goal), &self->options, self->path, NULL));
    ng_path_info info;
    ng_path_get_info(self->path, &info, sizeof info);
    return info.cost;
}
