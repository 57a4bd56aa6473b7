/* No call of the core takes 16 KB of stack. To cover another call, wrap it in SHALLOW in one of the `use_` functions.
 */
#include "../support/block.h"
#include "fixture.h"

enum { STACK_LIMIT = 16 * 1024, PAINTED_BYTES = 4 * STACK_LIMIT, PAINT = 0xc5 };

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) || __has_feature(memory_sanitizer)
#define IS_SANITIZED true
#endif
#endif
#if !defined(IS_SANITIZED) && (defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__))
#define IS_SANITIZED true
#endif
#ifndef IS_SANITIZED
#define IS_SANITIZED false
#endif

/* Keeps the compiler from assuming anything about what the bytes hold, or that nobody reads them. */
#define EXPOSE(bytes) __asm__ volatile("" : : "r"(bytes) : "memory")

/* Paints the stack below its caller, and returns how deep the last coat had been written over. */
__attribute__((noinline)) static size_t repaint_stack(void) {
    uint8_t below[PAINTED_BYTES];
    EXPOSE(&below[0]);
    /* Arguments that are passed on the stack move one coat a little against the next. */
    size_t untouched = 256;
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): what earlier calls left is the point. */
    while (untouched < sizeof below && below[untouched] == PAINT) untouched++;
    memset(below, PAINT, sizeof below);
    EXPOSE(&below[0]);
    return sizeof below - untouched;
}

static struct {
    size_t bytes;
    const char *call;
} deepest;

static void note_depth(size_t bytes, const char *call) {
    if (bytes <= deepest.bytes) return;
    deepest.bytes = bytes;
    deepest.call = call;
}

#define SHALLOW_WITH(wanted, call)                                                                                     \
    do {                                                                                                               \
        repaint_stack();                                                                                               \
        ng_status status = call;                                                                                       \
        note_depth(repaint_stack(), #call);                                                                            \
        assert_int_equal(status, wanted);                                                                              \
    } while (0)
#define SHALLOW(call) SHALLOW_WITH(NG_OK, call)

enum { SIDE = 96 };
static const ng_vec3 start = {3.2, 0, 4.1};
static const ng_vec3 goal = {91.7, 0, 90.4};

static void use_edits(fixture *f, rng *random, bool with_costs) {
    for (int n = 0; n < 60; n++) {
        ng_obstacle shape = random_shape(random, f, 1.2);
        ng_obstacle_id id = 0;
        if (with_costs && n % 4 == 0) shape = as_cost_area(random_shape(random, f, 4), n % 8 ? 3 : 0.5);
        SHALLOW(ng_world_add(f->world, &shape, &id, NULL));
        SHALLOW(ng_world_move(f->world, id, center(f, random_cell(random, f)), NULL));
        SHALLOW(ng_world_update(f->world, id, &shape, NULL));
        if (n % 5 == 0) SHALLOW(ng_world_remove(f->world, id, NULL));
    }
    ng_obstacle slanting_wall = turned(box_at(48, 0, 48, 70, 3, 1), 45);
    SHALLOW(ng_world_begin_batch(f->world, NULL));
    SHALLOW(ng_world_add(f->world, &slanting_wall, NULL, NULL));
    SHALLOW(ng_world_end_batch(f->world, NULL));
    SHALLOW(ng_world_write_walkable(f->world, (ng_rect){20, 20, 2, 2}, (uint8_t[4]){0}, NULL));
    if (with_costs) SHALLOW(ng_world_write_costs(f->world, (ng_rect){30, 20, 2, 1}, (float[]){2, 4}, NULL));
}

/* Where the world has ground, layer 1 is it: a plain, and a ramp up to a deck over the far corner. */
static void use_meshes(fixture *f) {
    enum { SAMPLES = 65 };
    static const float heights[SAMPLES * SAMPLES];
    ng_heightmap_desc plain_desc = {
        .struct_size = sizeof plain_desc, .heights = heights, .columns = SAMPLES, .rows = SAMPLES};
    ng_obstacle plain = box_at(SIDE / 2.0, 0, SIDE / 2.0, SIDE, 1, SIDE);
    ng_obstacle ramp = box_at(0, 0, 0, 1, 1, 1);
    ng_obstacle deck = box_at(85, 7.9, 80, 20, 0.2, 30);
    ng_obstacle dome = sphere_at(20, -4, 70, 6);
    ng_vec3 corners[BLOCK_CORNERS];
    ng_mesh_desc ramp_desc = block_desc((block){55, 75, 70, 80, 0, 8, 0.2}, corners);
    SHALLOW(ng_mesh_create_heightmap(&plain_desc, &plain.mesh, NULL));
    SHALLOW(ng_mesh_create(&ramp_desc, &ramp.mesh, NULL));
    plain.shape = ramp.shape = NG_SHAPE_MESH;
    plain.position.y = f->desc.ground ? 0 : -2;
    ng_obstacle *pieces[] = {&plain, &ramp, &deck, &dome};
    for (int n = 0; n < COUNT(pieces); n++) {
        ng_obstacle_id id = 0;
        pieces[n]->layer = 1;
        SHALLOW(ng_world_add(f->world, pieces[n], &id, NULL));
        SHALLOW(ng_world_remove(f->world, id, NULL));
        SHALLOW(ng_world_add(f->world, pieces[n], NULL, NULL));
        ng_mesh_release(pieces[n]->mesh);
    }
}

static void use_floors(fixture *f) {
    static ng_floor floors[SIDE];
    static ng_node nodes[SIDE];
    ng_place place;
    ng_hit hit;
    size_t count;
    SHALLOW(ng_grid_read_floors(f->grid, (ng_rect){80, 75, 10, 1}, floors, SIDE, &count, NULL));
    SHALLOW(ng_search_read_floors(f->search, (ng_floors){floors, count}, nodes, NULL));
    SHALLOW(ng_grid_get_place(f->grid, (ng_vec3){75.2, 8, 66}, &place, sizeof place, NULL));
    SHALLOW(ng_grid_read_places(f->grid, (ng_points){&goal, 1}, &place, sizeof place, NULL));
    SHALLOW(ng_grid_copy_lines(f->grid, f->all, NULL, 0) > 0 ? NG_OK : NG_ERROR_STATE);
    ng_barrier barrier;
    ng_agent wheelchair;
    ng_agent_init(&wheelchair, sizeof wheelchair);
    wheelchair.max_slope = 5;
    ng_grid *grid = NULL;
    OK(ng_grid_create(f->world, &wheelchair, &grid, NULL));
    SHALLOW(ng_find_barrier(grid, start, (ng_vec3){90, 8, 90}, NULL, NG_UNLIMITED, &barrier, sizeof barrier, NULL));
    ng_grid_destroy(grid);
    SHALLOW(ng_grid_heights_at(f->grid, at(85, 80), NULL, 0) <= 2 ? NG_OK : NG_ERROR_LIMIT);
    SHALLOW(ng_world_cast_ray(f->world, (ng_vec3){0, 20, 0}, (ng_vec3){70, -3, 75}, 2, &hit, sizeof hit, NULL));
    SHALLOW(ng_find_path(f->search, f->grid, start, (ng_vec3){90, 8, 90}, &f->options, f->path, NULL));
}

static void use_searches(fixture *f) {
    ng_options options = f->options;
    for (options.algorithm = NG_ALGORITHM_AUTO; options.algorithm <= NG_ALGORITHM_DSTAR; options.algorithm++) {
        for (options.smooth = NG_SMOOTH_NONE; options.smooth <= NG_SMOOTH_CURVE; options.smooth++) {
            SHALLOW(ng_find_path(f->search, f->grid, start, goal, &options, f->path, NULL));
            assert_int_equal(ng_path_outcome(f->path), NG_FOUND);
        }
    }
    options = f->options;
    options.weight = 1.5;
    options.flags = NG_OPTION_PARTIAL;
    options.snap = 0;
    uint32_t progress;
    SHALLOW(ng_search_begin(f->search, f->grid, ng_path_points(f->path)[0], at(48, 48), &options, NULL));
    SHALLOW(ng_search_step(f->search, 10, &progress, NULL));
    SHALLOW(ng_search_finish(f->search, f->path, NULL));
    assert_int_equal(ng_path_outcome(f->path), NG_PARTIAL);
}

static void use_a_navmesh(fixture *f) {
    ng_options options = f->options;
    options.avoid = 1 << 5;
    options.costs[0] = 2;
    ng_barrier barrier;
    SHALLOW(ng_find_barrier(f->grid, start, goal, &options, 0, &barrier, sizeof barrier, NULL));
    for (options.smooth = NG_SMOOTH_LINE; options.smooth <= NG_SMOOTH_CURVE; options.smooth++)
        SHALLOW(ng_find_path(f->search, f->grid, start, goal, &options, f->path, NULL));
    assert_int_equal(ng_path_outcome(f->path), NG_FOUND);
    ng_prepare_options index = {.struct_size = sizeof index, .algorithm = NG_ALGORITHM_NAVMESH};
    SHALLOW(ng_grid_prepare(f->grid, &index, NULL));
    static ng_navmesh_triangle triangles[64];
    size_t count;
    SHALLOW(ng_grid_read_navmesh(f->grid, (ng_rect){0, 0, SIDE, SIDE}, 0, triangles, COUNT(triangles), &count, NULL));
}

static void use_questions(fixture *f) {
    static uint32_t regions[SIDE * SIDE];
    static ng_node nodes[SIDE * SIDE];
    ng_obstacle wall = box_at(70, 0, 48, 1, 3, 2 * SIDE);
    ng_vec3 nearest;
    int32_t answer;
    size_t cut_count;
    SHALLOW(ng_grid_can_reach(f->grid, start, goal, NG_DIAGONALS_STRICT, &answer, NULL));
    SHALLOW(ng_grid_line_is_clear(f->grid, start, goal, &answer, NULL));
    SHALLOW(ng_grid_nearest_walkable(f->grid, at(48, 48), INFINITY, &nearest, &answer, NULL));
    SHALLOW(ng_grid_read_regions(f->grid, f->all, NG_DIAGONALS_NONE, regions, NULL));
    SHALLOW(ng_search_read_nodes(f->search, f->all, nodes, NULL));
    SHALLOW(ng_path_is_walkable(f->path, f->grid, 0, &answer, NULL));
    SHALLOW(ng_would_cut_off(f->search, f->grid, &wall, (ng_points){&start, 1}, (ng_points){&goal, 1},
                             NG_DIAGONALS_STRICT, NULL, &cut_count, NULL));
}

/* A crate falls on each walker, so that it has to find its way out and plan again. */
static void use_fields_and_walkers(fixture *f) {
    ng_vec3 free_goal;
    int32_t found;
    OK(ng_grid_nearest_walkable(f->grid, goal, INFINITY, &free_goal, &found, NULL));
    ng_field *field = NULL;
    ng_options options = f->options;
    options.smooth = NG_SMOOTH_CURVE;
    SHALLOW(ng_field_create(f->grid, (ng_points){&free_goal, 1}, NULL, &field, NULL));
    SHALLOW(ng_field_find_path(field, start, &options, f->path, NULL));
    assert_int_equal(ng_path_outcome(f->path), NG_FOUND);
    ng_vec3 free_start = ng_path_points(f->path)[0];
    for (int kind = 0; kind < 3; kind++) {
        ng_walker *walker = walker_at(f, free_start, 4);
        options.algorithm = kind == 2 ? NG_ALGORITHM_DSTAR : NG_ALGORITHM_AUTO;
        if (kind == 0) SHALLOW(ng_walker_follow_field(walker, field, &options, NULL));
        if (kind > 0) SHALLOW(ng_walker_set_goal(walker, goal, &options, NULL));
        for (int n = 0; n < 4; n++) {
            SHALLOW(ng_walker_step(walker, f->search, 1, NULL));
            ng_vec3 here = ng_walker_position(walker);
            ng_obstacle_id crate = add(f, box_at(here.x, 0, here.z, 3, 3, 3));
            SHALLOW(ng_field_update(field, NULL));
            SHALLOW(ng_walker_step(walker, f->search, 1, NULL));
            OK(ng_world_remove(f->world, crate, NULL));
            SHALLOW(ng_field_update(field, NULL));
        }
        assert_true(apart(ng_walker_position(walker), free_start) > 3);
        SHALLOW(ng_walker_copy_lines(walker, NULL, 0) > 0 ? NG_OK : NG_ERROR_STATE);
        ng_walker_destroy(walker);
    }
    ng_field_destroy(field);
}

static void use_links_and_ranges(fixture *f) {
    static ng_reached reached[64];
    ng_vec3 from, to, end;
    int32_t found;
    OK(ng_grid_nearest_walkable(f->grid, start, INFINITY, &from, &found, NULL));
    OK(ng_grid_nearest_walkable(f->grid, goal, INFINITY, &to, &found, NULL));
    ng_link link = {.struct_size = sizeof link, .flags = NG_LINK_ONE_WAY, .from = at(9, 9), .to = at(80, 85)};
    SHALLOW(ng_world_add_link(f->world, &link, NULL, NULL));
    ng_contact contact;
    ng_range range = {.from = from, .cost = 20};
    ng_obstacle wall = box_at(70, 0, 48, 1, 3, 2 * SIDE);
    size_t count;
    SHALLOW(ng_grid_cast_ray(f->grid, from, to, &contact, sizeof contact, NULL));
    SHALLOW(ng_grid_cast_body(f->grid, from, to, &contact, sizeof contact, NULL));
    SHALLOW(ng_grid_slide(f->grid, from, to, &end, NULL));
    SHALLOW(ng_find_reachable(f->search, f->grid, range, reached, COUNT(reached), &count, NULL));
    SHALLOW(ng_find_random_point(f->search, f->grid, range, 1, &end, &found, NULL));
    SHALLOW(ng_find_escape(f->search, f->grid, from, (ng_points){&end, 1}, 20, NULL, f->path, NULL));
    SHALLOW(ng_find_nearest(f->search, f->grid, from, (ng_points){&to, 1}, NULL, f->path, NULL, NULL));
    SHALLOW(ng_would_cut_off_any(f->search, f->world, &wall, (ng_points){&from, 1}, (ng_points){&to, 1},
                                 NG_DIAGONALS_STRICT, NULL, &count, NULL));
}

static void use_steering_and_saving(fixture *f) {
    ng_walker *walker = walker_at(f, start, 4);
    ng_options options = f->options;
    options.smooth = NG_SMOOTH_LINE;
    ng_vec3 velocity;
    OK(ng_walker_set_limits(walker, 5, 200, NULL));
    for (int n = 0; n < 20; n++) {
        SHALLOW(ng_walker_set_goal(walker, at(goal.x - 0.2 * n, goal.z), &options, NULL));
        SHALLOW(ng_walker_push(walker, at(0.3, 0), NULL));
        SHALLOW(ng_walker_step(walker, f->search, 0.5, NULL));
        SHALLOW(ng_walker_steer(walker, f->search, 0.1, &velocity, NULL));
        SHALLOW(ng_walker_report(walker, ng_walker_position(walker), NULL));
    }
    ng_game game = {.struct_size = sizeof game, .world = f->world, .walkers = &walker, .walker_count = 1};
    ng_game copy = {.struct_size = sizeof copy};
    size_t size = 0;
    SHALLOW(ng_game_save(&game, NULL, 0, &size, NULL));
    void *bytes = malloc(size);
    SHALLOW(ng_game_save(&game, bytes, size, &size, NULL));
    SHALLOW(ng_game_restore(bytes, size, &copy, NULL));
    ng_game_destroy(&copy);
    free(bytes);
    ng_walker_destroy(walker);
}

static void use_a_crowd(fixture *f) {
    ng_crowd *crowd = NULL;
    ng_walker *walkers[12];
    ng_member_id ids[COUNT(walkers)];
    size_t count;
    SHALLOW(ng_crowd_create(f->world, NULL, &crowd, NULL));
    for (int n = 0; n < COUNT(walkers); n++) {
        walkers[n] = walker_at(f, start, 4);
        SHALLOW(ng_crowd_add(crowd, walkers[n], &ids[n], NULL));
    }
    for (uint32_t flags = 0; flags <= NG_ORDER_KEEP_FORMATION; flags++) {
        SHALLOW(ng_crowd_order(crowd, (ng_members){ids, COUNT(ids)}, flags ? start : goal, &f->options, flags, NULL));
        SHALLOW(ng_crowd_step(crowd, 20, NULL, NULL));
    }
    SHALLOW(ng_crowd_find_near(crowd, start, 9, ids, COUNT(ids), &count, NULL));
    for (int n = 0; n < COUNT(walkers); n++) ng_walker_destroy(walkers[n]);
    ng_crowd_destroy(crowd);
}

/* The C library formats the number in the message, on the caller's stack. */
static void use_a_refusal(fixture *f) {
    ng_obstacle inside_out = sphere_at(0, 0, 0, -1e300);
    ng_error error;
    SHALLOW_WITH(NG_ERROR_ARGUMENT, ng_world_add(f->world, &inside_out, NULL, &error));
}

typedef enum mover { POINT, BODY, BODY_WITH_MARGIN, MOVER_COUNT } mover;

static void use_a_world(mover who, bool with_costs, bool with_ground) {
    rng random = {31};
    ng_world_desc desc = desc_of(SIDE, SIDE);
    desc.ground = with_ground ? 2 : 0;
    fixture f = open_world(desc);
    ng_world *second = NULL;
    SHALLOW(ng_world_create(&f.desc, &second, NULL));
    ng_world_destroy(second);
    use_meshes(&f);
    use_edits(&f, &random, with_costs);
    ng_agent agent;
    ng_agent_init(&agent, sizeof agent);
    agent.margin = who == BODY_WITH_MARGIN ? 2 : 0;
    agent.drop = with_ground ? 10 : 0;
    if (who != POINT) SHALLOW(ng_grid_create(f.world, &agent, &f.grid, NULL));
    use_edits(&f, &random, with_costs);
    f.options.snap = 9;
    use_searches(&f);
    SHALLOW(ng_grid_prepare(f.grid, NULL, NULL));
    use_searches(&f);
    if (who != POINT) use_a_navmesh(&f);
    use_questions(&f);
    use_floors(&f);
    use_fields_and_walkers(&f);
    use_links_and_ranges(&f);
    use_searches(&f);
    use_steering_and_saving(&f);
    use_a_crowd(&f);
    use_a_refusal(&f);
    close_world(&f);
}

static void use_baking(fixture *f) {
    size_t size = 0;
    ng_world *copy = NULL;
    SHALLOW(ng_world_bake(f->world, NULL, 0, NULL, 0, &size, NULL));
    void *bytes = malloc(size);
    SHALLOW(ng_world_bake(f->world, NULL, 0, bytes, size, &size, NULL));
    SHALLOW(ng_world_open(bytes, size, NULL, &copy, NULL));
    SHALLOW(ng_grid_drop_tiles(f->grid, f->all, NULL));
    SHALLOW(ng_grid_stream_tiles(f->grid, f->all, bytes, size, NULL));
    ng_world_destroy(copy);
    free(bytes);
}

static void use_a_sparse_world(bool with_ground) {
    rng random = {31};
    ng_world_desc desc = desc_of(SIDE, SIDE);
    desc.ground = with_ground ? 2 : 0;
    desc.flags = NG_WORLD_SPARSE;
    fixture f = open_world(desc);
    use_meshes(&f);
    ng_agent agent;
    ng_agent_init(&agent, sizeof agent);
    agent.drop = with_ground ? 10 : 0;
    SHALLOW(ng_grid_create(f.world, &agent, &f.grid, NULL));
    OK(ng_world_defer_builds(f.world, 1, NULL));
    use_edits(&f, &random, true);
    SHALLOW(ng_world_build(f.world, NULL, NULL));
    OK(ng_world_defer_builds(f.world, 0, NULL));
    ng_obstacle crate = box_at(40, 0, 60, 2, 2, 2);
    SHALLOW(ng_world_add(f.world, &crate, NULL, NULL));
    f.options.snap = 9;
    f.options.smooth = NG_SMOOTH_CURVE;
    SHALLOW(ng_find_path(f.search, f.grid, start, goal, &f.options, f.path, NULL));
    assert_int_equal(ng_path_outcome(f.path), NG_FOUND);
    use_baking(&f);
    use_steering_and_saving(&f);
    use_a_crowd(&f);
    close_world(&f);
}

static void use_every_kind_of_world(void) {
    use_a_sparse_world(false);
    use_a_sparse_world(true);
    for (mover who = POINT; who < MOVER_COUNT; who++) {
        use_a_world(who, false, false);
        use_a_world(who, true, false);
        use_a_world(who, who != POINT, true);
    }
}

TEST(no_call_takes_sixteen_kilobytes_of_stack) {
    if (IS_SANITIZED) skip();
    /* The first call of each function of the C library goes through the dynamic linker, whose stack is not ours. */
    use_every_kind_of_world();
    deepest.bytes = 0;
    use_every_kind_of_world();
    print_message("The deepest call takes %d bytes: %s\n", (int)deepest.bytes, deepest.call);
    assert_true(deepest.bytes < STACK_LIMIT);
}

__attribute__((noinline)) static ng_status fill_the_limit(void) {
    uint8_t bytes[STACK_LIMIT + 256] = {0};
    EXPOSE(&bytes[0]);
    return NG_OK;
}

TEST(a_call_that_is_just_too_deep_is_noticed) {
    if (IS_SANITIZED) skip();
    deepest.bytes = 0;
    SHALLOW(fill_the_limit());
    assert_in_range(deepest.bytes, STACK_LIMIT, STACK_LIMIT + 1024);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_call_takes_sixteen_kilobytes_of_stack),
        cmocka_unit_test(a_call_that_is_just_too_deep_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
