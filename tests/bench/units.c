/* Links, a chase, and the questions that a game asks every frame. */
#include "games.h"

enum { LINKS = 100, CHASERS = 300, TICKS = 600, QUESTIONS = 20000, RANGES = 2000 };
#define TICK (1.0 / 30)

static finder open_game(layout *plan) {
    finder with = finder_for(world_of_layout(plan, GAME_CELL_SIZE));
    with.grid = add_game_agent(with.world, 0);
    return with;
}

static ng_vec3 free_point(rng *random, const ng_grid *grid, int32_t side) {
    for (;;) {
        ng_vec3 point = game_point((ng_cell){random_below(random, 2 * side), random_below(random, 2 * side)});
        if (ng_grid_is_walkable(grid, point)) return point;
    }
}

static ng_vec3 beside(rng *random, ng_vec3 point, double most) {
    point.x += random_between(random, -most, most);
    point.z += random_between(random, -most, most);
    return point;
}

/* Each reaches up to `span` along x and z, and costs `share` times a little more than its length. */
static void add_links(finder *with, int32_t side, double span, double share) {
    rng random = {5};
    for (int added = 0; added < LINKS;) {
        ng_link link;
        ng_link_init(&link, sizeof link);
        link.from = free_point(&random, with->grid, side);
        link.to = beside(&random, link.from, span);
        if (!ng_grid_is_walkable(with->grid, link.to)) continue;
        link.cost = share * (distance_between(link.from, link.to) + 1);
        MUST(ng_world_add_link(with->world, &link, NULL, NULL));
        added++;
    }
}

/* Only the trips that take no link count, and those must cost what they did. */
static void time_unused_links(const char *name, double span, double share) {
    layout plan = town();
    finder plain = open_game(&plan);
    finder linked = open_game(&plan);
    add_links(&linked, plan.side, span, share);
    course on = game_course(&plan, plain.grid);
    int kept = 0;
    for (int n = 0; n < on.trip_count; n++) {
        solve_with_navgrid(&linked, on.trips[n]);
        if (ng_path_copy_links(linked.path, NULL, 0) == 0) on.trips[kept++] = on.trips[n];
    }
    on.trip_count = kept;
    require(kept > 0, "some trip takes no link");
    plain.options.smooth = linked.options.smooth = NG_SMOOTH_CORNERS;
    timing without = time_trips(&on, solve_with_navgrid, &plain, 5 * PASSES);
    timing with = time_trips(&on, solve_with_navgrid, &linked, 5 * PASSES);
    require_same_costs(&on, &without, &with);
    printf("| %s | %d |", name, kept);
    print_figure(without.mean_us);
    print_figure(with.mean_us);
    print_figure(with.mean_us / without.mean_us);
    puts("");
    course_free(&on);
    finder_destroy(&plain);
    finder_destroy(&linked);
    layout_free(&plan);
}

static ng_walker *new_walker(const ng_grid *grid, ng_vec3 position, double speed) {
    ng_walker_desc desc;
    ng_walker_desc_init(&desc, sizeof desc);
    desc.position = position;
    desc.speed = speed;
    ng_walker *walker = NULL;
    MUST(ng_walker_create(grid, &desc, &walker, NULL));
    return walker;
}

static double mean_distance(ng_walker *const *chasers, ng_vec3 quarry) {
    double sum = 0;
    for (int n = 0; n < CHASERS; n++) sum += distance_between(ng_walker_position(chasers[n]), quarry);
    return sum / CHASERS;
}

static void time_chase(void) {
    static ng_walker *chasers[CHASERS];
    rng random = {9};
    layout plan = battlefield();
    finder with = open_game(&plan);
    with.options.smooth = NG_SMOOTH_LINE;
    ng_walker *quarry = new_walker(with.grid, free_point(&random, with.grid, plan.side), 3);
    for (int n = 0; n < CHASERS; n++) chasers[n] = new_walker(with.grid, free_point(&random, with.grid, plan.side), 4);
    double apart = mean_distance(chasers, ng_walker_position(quarry));
    double first = 0, sum = 0, worst = 0;
    for (int tick = 0; tick <= TICKS; tick++) {
        if (ng_walker_state(quarry) != NG_WALKER_MOVING)
            MUST(ng_walker_set_goal(quarry, free_point(&random, with.grid, plan.side), &with.options, NULL));
        MUST(ng_walker_step(quarry, with.search, TICK, NULL));
        double began = now_us();
        for (int n = 0; n < CHASERS; n++) {
            MUST(ng_walker_set_goal(chasers[n], ng_walker_position(quarry), &with.options, NULL));
            MUST(ng_walker_push(chasers[n], beside(&random, (ng_vec3){0, 0, 0}, 0.01), NULL));
            MUST(ng_walker_step(chasers[n], with.search, TICK, NULL));
        }
        double took = (now_us() - began) / 1000;
        if (tick == 0) first = took;
        if (tick > 0) sum += took;
        if (tick > 0) worst = fmax(worst, took);
    }
    require(mean_distance(chasers, ng_walker_position(quarry)) < 0.8 * apart, "the chasers gain on their quarry");
    for (int n = 0; n < CHASERS; n++) {
        ng_vec3 place = ng_walker_position(chasers[n]);
        require(keeps_clear(&plan, place, place, GAME_RADIUS), "a chaser touches no building");
        ng_walker_destroy(chasers[n]);
    }
    printf("\n%d walkers chase one over the battlefield, each pushed every tick. A tick takes %.2f ms, and %.1f at "
           "worst.\n"
           "The first, in which all plan, takes %.0f ms.\n",
           CHASERS, sum / TICKS, worst, first);
    ng_walker_destroy(quarry);
    finder_destroy(&with);
    layout_free(&plan);
}

typedef enum question { RAY, BODY, SLIDE, HEIGHT, RANGE, WANDER, QUESTION_COUNT } question;

typedef struct leg {
    ng_vec3 from, to;
} leg;

/* Returns where the answer lies. */
static ng_vec3 ask(finder *with, question kind, leg way, uint64_t seed) {
    static ng_reached reached[4096];
    ng_contact contact = {.stop = way.from};
    ng_range range = {.from = way.from, .cost = 5};
    size_t count = 0;
    int32_t found = 1;
    if (kind == RAY) MUST(ng_grid_cast_ray(with->grid, way.from, way.to, &contact, sizeof contact, NULL));
    if (kind == BODY) MUST(ng_grid_cast_body(with->grid, way.from, way.to, &contact, sizeof contact, NULL));
    if (kind == SLIDE) MUST(ng_grid_slide(with->grid, way.from, way.to, &contact.stop, NULL));
    if (kind == HEIGHT) found = ng_grid_ground_at(with->grid, way.from, &contact.stop.y, &contact.normal);
    if (kind == RANGE) MUST(ng_find_reachable(with->search, with->grid, range, reached, COUNT(reached), &count, NULL));
    if (kind == WANDER) MUST(ng_find_random_point(with->search, with->grid, range, seed, &contact.stop, &found, NULL));
    require(found && (kind != RANGE || count > 0), "a question from a free place has an answer");
    return contact.stop;
}

/* The questions are asked all over a square of `side` units, in the corner of the map. */
static double time_question(finder *with, const layout *plan, int32_t side, question kind) {
    static leg legs[QUESTIONS];
    rng random = {3};
    int count = kind >= RANGE ? RANGES : QUESTIONS;
    for (int n = 0; n < count; n++) {
        legs[n].from = free_point(&random, with->grid, side);
        legs[n].to = beside(&random, legs[n].from, kind == SLIDE ? 0.5 : 10);
    }
    double best = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        double began = now_us();
        for (int n = 0; n < count; n++) ask(with, kind, legs[n], (uint64_t)n);
        best = fmin(best, now_us() - began);
    }
    for (int n = 0; n < count && (kind == BODY || kind == SLIDE); n += 10) {
        ng_vec3 end = ask(with, kind, legs[n], 0);
        require(keeps_clear(plan, end, end, GAME_RADIUS), "a body stops clear of the buildings");
    }
    return best / count;
}

/* One building to 300 square units, as in the town. */
static layout streets(int32_t side) {
    rng random = {17};
    int count = side * side / 300;
    layout plan = empty_layout(side, count);
    for (plan.count = 0; plan.count < count; plan.count++) {
        ng_vec3 middle = beside(&random, (ng_vec3){side / 2.0, 0, side / 2.0}, side / 2.0);
        double width = random_between(&random, 3, 10);
        double depth = random_between(&random, 3, 10);
        plan.obstacles[plan.count] = upright_box(middle, width, depth, random_between(&random, 0, 90));
    }
    return plan;
}

static ng_obstacle rolling_ground(int32_t side) {
    int32_t samples = side / 2 + 1;
    float *heights = allocate((size_t)samples * (size_t)samples, sizeof *heights);
    for (int32_t k = 0; k < samples; k++) {
        for (int32_t i = 0; i < samples; i++) heights[k * samples + i] = (float)(0.3 * sin(i / 2.0) * cos(k / 3.0));
    }
    ng_heightmap_desc desc = {.struct_size = sizeof desc, .heights = heights, .columns = samples, .rows = samples};
    ng_obstacle ground;
    ng_obstacle_init(&ground, sizeof ground);
    ground.shape = NG_SHAPE_MESH;
    ground.layer = 1;
    ground.position = (ng_vec3){side / 2.0, 0, side / 2.0};
    ground.size = (ng_vec3){side, 1, side};
    MUST(ng_mesh_create_heightmap(&desc, &ground.mesh, NULL));
    free(heights);
    return ground;
}

static finder open_game_on_ground(const layout *plan) {
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.size_x = desc.size_z = plan->side;
    desc.node_radius = GAME_CELL_SIZE / 2;
    desc.ground = 1 << 1;
    ng_world *world = NULL;
    ng_obstacle ground = rolling_ground(plan->side);
    MUST(ng_world_create(&desc, &world, NULL));
    MUST(ng_world_add(world, &ground, NULL, NULL));
    ng_mesh_release(ground.mesh);
    for (int n = 0; n < plan->count; n++) MUST(ng_world_add(world, &plan->obstacles[n], NULL, NULL));
    finder with = finder_for(world);
    ng_agent body;
    ng_agent_init(&body, sizeof body);
    body.radius = GAME_RADIUS;
    body.step = 0.4;
    MUST(ng_grid_create(world, &body, &with.grid, NULL));
    return with;
}

static void time_questions(void) {
    static const char *const names[] = {"a ray", "a body's cast", "a slide", "a height", "a range", "a random point"};
    layout small = streets(200);
    layout large = streets(800);
    finder games[] = {open_game(&small), open_game(&large), open_game_on_ground(&small)};
    puts("\n| µs for | 400 x 400 cells | as many, of 1600 x 1600 | all of 1600 x 1600 | 400 x 400, on ground |\n"
         "|---|--:|--:|--:|--:|");
    for (question kind = RAY; kind < QUESTION_COUNT; kind++) {
        printf("| %s |", names[kind]);
        print_figure(time_question(&games[0], &small, small.side, kind));
        print_figure(time_question(&games[1], &large, small.side, kind));
        print_figure(time_question(&games[1], &large, large.side, kind));
        print_figure(time_question(&games[2], &small, small.side, kind));
        puts("");
    }
    for (size_t n = 0; n < COUNT(games); n++) finder_destroy(&games[n]);
    layout_free(&small);
    layout_free(&large);
}

void bench_units(void) {
    puts("| 100 links in the town | Trips that take none | µs without | with | Times as long |\n|---|--:|--:|--:|--:|");
    time_unused_links("ladders, dearer than walking", 5, 3);
    time_unused_links("doors, at about their length", 5, 1);
    time_unused_links("slides, at half their length", 5, 0.4);
    time_unused_links("free teleports", 20, 0);
    time_chase();
    time_questions();
}
