/* An agent's queries among buildings, roads and margins. */
#include "games.h"

#include "detour.h"

typedef struct game {
    const char *name;
    layout plan;
    finder with;
    course on;
    timing plain;
} game;

static game begin_game(const char *name, layout plan, double margin) {
    game made = {.name = name, .plan = plan};
    made.with = finder_for(world_of_layout(&made.plan, GAME_CELL_SIZE));
    made.with.grid = add_game_agent(made.with.world, margin);
    made.on = game_course(&made.plan, made.with.grid);
    made.plain = time_plain_astar(&made.on, PASSES);
    return made;
}

static void end_game(game *self) {
    finder_destroy(&self->with);
    course_free(&self->on);
    layout_free(&self->plan);
}

/* Returns the length of the path. */
static double require_right_path(game *self, int number) {
    trip way = self->on.trips[number];
    double cost = solve_with_navgrid(&self->with, way);
    double least = self->plain.costs[number] * GAME_CELL_SIZE;
    require(ng_path_outcome(self->with.path) == NG_FOUND, "an agent's path is found");
    bool is_on_mesh = self->with.options.algorithm == NG_ALGORITHM_NAVMESH;
    require(is_on_mesh || cost >= least * (1 - 1e-5), "a path costs no less than plain A* finds");
    require(cost <= least * (is_on_mesh ? 1.15 : self->with.options.weight) * (1 + 1e-5),
            "a path costs no more than is promised");

    const ng_vec3 *points = ng_path_points(self->with.path);
    size_t count = ng_path_point_count(self->with.path);
    require(distance_between(points[0], game_point(way.start)) < 1e-9, "a path begins at its start");
    require(distance_between(points[count - 1], game_point(way.goal)) < 1e-9, "a path ends at its goal");
    double length = 0;
    for (size_t n = 1; n < count; n++) {
        require(keeps_clear(&self->plan, points[n - 1], points[n], GAME_RADIUS), "an agent touches no building");
        length += distance_between(points[n - 1], points[n]);
    }
    if (!self->on.factors && self->with.options.smooth == NG_SMOOTH_LINE)
        require(length <= cost * (1 + 1e-5), "a line is no longer than the cells' path");
    return length;
}

static void print_row(const game *self, const char *query, double mean_us) {
    printf("| %s | %s |", self->name, query);
    print_figure(mean_us);
    print_figure(self->plain.mean_us);
    print_figure(self->plain.mean_us / mean_us);
    puts("");
}

typedef struct result {
    double mean_us;
    double length; /* Of all the paths together. */
} result;

static result time_row(game *self, const char *query, uint32_t smooth, double weight) {
    self->with.options.smooth = smooth;
    self->with.options.weight = weight;
    result made = {time_trips(&self->on, solve_with_navgrid, &self->with, PASSES).mean_us, 0};
    for (int n = 0; n < self->on.trip_count; n++) made.length += require_right_path(self, n);
    print_row(self, query, made.mean_us);
    return made;
}

#ifdef HAVE_DETOUR
static double solve_with_detour(void *mesh, trip query) {
    return detour_find_line(mesh, game_point(query.start), game_point(query.goal));
}

static result time_detour(const game *self) {
    detour *mesh = detour_create(self->plan.side, self->plan.obstacles, self->plan.count, GAME_CELL_SIZE, GAME_RADIUS);
    require(mesh, "Recast builds a mesh");
    timing took = time_trips(&self->on, solve_with_detour, mesh, PASSES);
    detour_destroy(mesh);
    result made = {took.mean_us, 0};
    for (int n = 0; n < self->on.trip_count; n++) made.length += took.costs[n];
    require(!isnan(made.length), "Detour reaches every goal");
    print_row(self, "Detour's line", made.mean_us);
    return made;
}
#else
static result time_detour(const game *self) {
    print_row(self, "Detour's line", NAN);
    return (result){NAN, NAN};
}
#endif

static void time_corners(const char *name, layout plan) {
    game variant = begin_game(name, plan, 0);
    time_row(&variant, "`corners`", NG_SMOOTH_CORNERS, 1);
    end_game(&variant);
}

static void time_prepared_line(game *self) {
    MUST(ng_grid_prepare(self->with.grid, NULL, NULL));
    time_row(self, "`line`, prepared", NG_SMOOTH_LINE, 1);
}

static result time_mesh_line(game *self) {
    ng_prepare_options index;
    ng_prepare_options_init(&index, sizeof index);
    index.algorithm = self->with.options.algorithm = NG_ALGORITHM_NAVMESH;
    MUST(ng_grid_prepare(self->with.grid, &index, NULL));
    return time_row(self, "`navmesh`, prepared", NG_SMOOTH_LINE, 1);
}

static void time_costly_worlds(void) {
    time_corners("town with one far road tile", town_with_far_road());
    time_corners("town with thirty puddles", town_with_puddles());

    game field = begin_game("battlefield", battlefield(), 0);
    time_row(&field, "`line`", NG_SMOOTH_LINE, 1);
    time_row(&field, "`line`, weight 1.2", NG_SMOOTH_LINE, 1.2);
    time_prepared_line(&field);
    time_mesh_line(&field);
    end_game(&field);

    game store = begin_game("warehouse, margin 1.5", warehouse(), 1.5);
    time_row(&store, "`line`", NG_SMOOTH_LINE, 1);
    time_prepared_line(&store);
    time_mesh_line(&store);
    end_game(&store);
}

static double mapping_ms(layout plan) {
    double best = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        double began = now_us();
        ng_world *world = world_of_layout(&plan, GAME_CELL_SIZE);
        add_game_agent(world, 0);
        best = fmin(best, now_us() - began);
        ng_world_destroy(world);
    }
    layout_free(&plan);
    return best / 1000;
}

void bench_games(void) {
    printf("Microseconds a query, for an agent of radius %g on cells of %g.\n\n"
           "| World | Query | Time | plain A* | Times as fast as plain A* |\n|---|---|--:|--:|--:|\n",
           GAME_RADIUS, GAME_CELL_SIZE);
    game streets = begin_game("town", town(), 0);
    time_row(&streets, "`corners`", NG_SMOOTH_CORNERS, 1);
    time_row(&streets, "`line`", NG_SMOOTH_LINE, 1);
    time_row(&streets, "`curve`", NG_SMOOTH_CURVE, 1);
    result ours = time_mesh_line(&streets);
    result theirs = time_detour(&streets);
    end_game(&streets);
    time_costly_worlds();

    if (isnan(theirs.mean_us))
        puts("\nDetour is not installed; Debian has it as librecast-dev.");
    else
        printf("\nIn the town, `navmesh` takes %.2f times Detour's time, and its lines are %.3f times as long.\n",
               ours.mean_us / theirs.mean_us, ours.length / theirs.length);
    double dry = mapping_ms(town());
    double wet = mapping_ms(town_with_puddles());
    printf("\nMapping the town and its agent takes %.1f ms, and %.1f ms with the puddles: %.2f times as long.\n", dry,
           wet, wet / dry);
}
