/* Bad arguments, callers of other versions, and memory that runs out. */
#include "plain.h"
#include "refusals.h"

typedef struct run_state {
    ledger books;
    ng_world *world;
    ng_grid *grid;
    ng_search *search;
    ng_path *path;
    ng_field *field;
    ng_walker *walker;
    ng_obstacle_id id;
} run_state;

enum { WIDTH = 70, DEPTH = 24, STEPS = 34 };
static const ng_rect whole = {0, 0, WIDTH, DEPTH};

/* Everything that a caller can see of a world, a path and a walker, as one number. */
static uint64_t fingerprint(const run_state *self) {
    uint8_t walkable[WIDTH * DEPTH] = {0};
    float factors[WIDTH * DEPTH] = {0};
    ng_grid_info grid;
    ng_world_info world;
    ng_path_info path;
    ng_vec3 position = ng_walker_position(self->walker);
    ng_grid_read_walkable(self->grid, whole, walkable, NULL);
    ng_grid_read_costs(self->grid, whole, factors, NULL);
    ng_grid_get_info(self->grid, &grid, sizeof grid);
    ng_world_get_info(self->world, &world, sizeof world);
    ng_path_get_info(self->path, &path, sizeof path);
    uint64_t hash =
        hash_bytes(hash_bytes(ng_world_revision(self->world), walkable, sizeof walkable), factors, sizeof factors);
    hash = hash_bytes(hash_bytes(hash_bytes(hash, &grid, sizeof grid), &world, sizeof world), &path, sizeof path);
    return hash_bytes(hash_bytes(hash, &position, sizeof position), ng_path_points(self->path),
                      ng_path_point_count(self->path) * sizeof(ng_vec3));
}

static ng_status query_step(run_state *self, int step) {
    ng_options options;
    ng_options_init(&options, sizeof options);
    options.algorithm = (uint32_t)step % 6 == NG_ALGORITHM_JPS ? NG_ALGORITHM_AUTO : (uint32_t)step % 6;
    options.smooth = (uint32_t)(step + 2) % 4;
    return ng_find_path(self->search, self->grid, at(1, 1 + step % 3), at(68, 3), &options, self->path, &error);
}

static ng_status building_step(run_state *self, int step) {
    ng_world_desc desc = desc_of(WIDTH, DEPTH);
    ng_obstacle wall = box_at(12 * step, 0, step % 2 * DEPTH, 1, 2, 30);
    desc.allocator = allocator_of(&self->books);
    if (step == 0) return ng_world_create(&desc, &self->world, &error);
    self->grid = ng_world_grid(self->world);
    if (step <= 4) return ng_world_add(self->world, &wall, &self->id, &error);
    if (step == 5) return ng_world_write_walkable(self->world, (ng_rect){5, 5, 1, 1}, &(uint8_t){0}, &error);
    return step == 6 ? ng_search_create(self->world, &self->search, &error)
                     : ng_path_create(self->world, &self->path, &error);
}

static ng_status take_step(run_state *self, int step) {
    ng_obstacle mud = as_cost_area(sphere_at(30, 0, 12, 9), 1000);
    ng_vec3 goal = at(68, 3);
    ng_agent agent;
    ng_walker_desc desc;
    ng_options options;
    uint32_t numbers[WIDTH * DEPTH];
    size_t count;
    ng_agent_init(&agent, sizeof agent);
    ng_walker_desc_init(&desc, sizeof desc);
    ng_options_init(&options, sizeof options);
    agent.margin = 1;
    options.algorithm = NG_ALGORITHM_DSTAR;
    switch (step) {
    case 14:
    case 19:
        return ng_grid_prepare(self->grid, NULL, &error);
    case 15:
        return ng_world_add(self->world, &mud, NULL, &error);
    case 16:
        return ng_world_write_costs(self->world, (ng_rect){1, 9, 1, 1}, &(float){2}, &error);
    case 17:
        return ng_grid_create(self->world, &agent, &self->grid, &error);
    case 20:
        return ng_field_create(self->grid, (ng_points){&goal, 1}, NULL, &self->field, &error);
    case 21:
        return ng_field_find_path(self->field, at(3, 20), NULL, self->path, &error);
    case 22:
        return ng_walker_create(self->grid, &desc, &self->walker, &error);
    case 23:
        return ng_walker_set_goal(self->walker, goal, &options, &error);
    case 24:
    case 26:
        return ng_walker_step(self->walker, self->search, 1, &error);
    case 25:
        return ng_world_move(self->world, self->id, at(4, 0), &error);
    case 27:
        return ng_would_cut_off(self->search, self->grid, &mud, (ng_points){&goal, 1}, (ng_points){&goal, 1}, 0, NULL,
                                &count, &error);
    case 28:
        return ng_grid_read_regions(self->grid, whole, NG_DIAGONALS_STRICT, numbers, &error);
    default:
        return step < 8 ? building_step(self, step) : query_step(self, step);
    }
}

/* A step that runs out of memory must change nothing, and then work when it is tried again. */
static uint64_t run_with_refusal(long refused_call, long *calls) {
    run_state self = {.books = {.refuse_call = refused_call}};
    uint64_t hash = 0;
    int failures = 0;
    for (int step = 0; step < STEPS; step++) {
        if (step > 0 && step < 8) self.grid = ng_world_grid(self.world);
        uint64_t before = fingerprint(&self);
        ng_status status = take_step(&self, step);
        if (status != NG_OK) {
            failures++;
            REFUSED(status, NG_ERROR_MEMORY, "memory");
            assert_int_equal(fingerprint(&self), before);
            OK(take_step(&self, step));
        }
        hash = hash * 31 + fingerprint(&self);
    }
    assert_in_range(failures, 0, 1);
    ng_world_destroy(self.world);
    ng_search_destroy(self.search);
    ng_path_destroy(self.path);
    ng_field_destroy(self.field);
    ng_walker_destroy(self.walker);
    assert_int_equal(self.books.live, 0);
    *calls = failures > 0 || refused_call == 0 ? self.books.calls : -1;
    return hash;
}

TEST(every_allocation_can_fail_without_a_leak_or_a_change) {
    long total, calls, unnoticed = 0;
    uint64_t wanted = run_with_refusal(0, &total);
    for (long call = 1; call <= total; call++, unnoticed += calls < 0)
        assert_int_equal(run_with_refusal(call, &calls), wanted);
    /* Only a repair of D* Lite has a way round a refusal: it starts afresh. */
    assert_true(total > 100 && unnoticed <= 2);
}

TEST(bad_worlds_are_refused_by_name_before_memory_is_taken) {
    static const double bad[] = {0, -2, NAN, INFINITY};
    ledger books = {0};
    ng_world *world = NULL;
    for (int n = 0; n < 4 * COUNT(bad); n++) {
        ng_world_desc desc = desc_of(10, 10);
        double *fields[] = {&desc.size_x, &desc.size_z, &desc.node_radius, &desc.cell_size};
        desc.allocator = allocator_of(&books);
        *fields[n % 4] = bad[n / 4];
        BAD(ng_world_create(&desc, &world, &error),
            ((const char *[]){"size_x", "size_z", "node_radius", "cell_size"})[n % 4]);
    }
    ng_world_desc desc = desc_of(NG_MAX_SIDE + 1, 1);
    desc.allocator = allocator_of(&books);
    REFUSED(ng_world_create(&desc, &world, &error), NG_ERROR_LIMIT, "65536");
    desc.size_x = desc.size_z = 16385;
    REFUSED(ng_world_create(&desc, &world, &error), NG_ERROR_LIMIT, "268435456");
    desc.size_x = desc.size_z = 1;
    desc.origin.x = 1e11;
    desc.node_radius = 0.001;
    REFUSED(ng_world_create(&desc, &world, &error), NG_ERROR_LIMIT, "precision");
    desc.node_radius = 0.5;
    desc.size_x = 0.1;
    BAD(ng_world_create(&desc, &world, &error), "no cells");
    desc.allocator.release = NULL;
    BAD(ng_world_create(&desc, &world, &error), "allocator");
    assert_true(!world && books.calls == 0);
}

TEST(bad_obstacles_agents_and_cells_are_refused_by_name) {
    fixture f = open_world(desc_of(8, 8));
    ng_obstacle ball = sphere_at(1, 0, 1, 1), crate = box_at(1, 0, 1, 1, 1, 1);
    ng_agent agent;
    ng_grid *grid;
    ng_agent_init(&agent, sizeof agent);
    WITH(ball, it.radius = -1, ng_world_add(f.world, &it, NULL, &error), "radius");
    WITH(ball, it.position.y = NAN, ng_world_add(f.world, &it, NULL, &error), "position");
    WITH(ball, it.position.x = 1e13, ng_obstacle_check(&it, &error), "position");
    WITH(ball, it.rotation.w = 0, ng_obstacle_check(&it, &error), "rotation");
    WITH(ball, it.layer = 32, ng_obstacle_check(&it, &error), "layer");
    WITH(ball, it.cost = 2, ng_obstacle_check(&it, &error), "NG_OBSTACLE_COST_AREA");
    WITH(ball, it = as_cost_area(it, 0), ng_obstacle_check(&it, &error), "cost");
    WITH(crate, it.size.z = 0, ng_obstacle_check(&it, &error), "size.z");
    WITH(agent, it.radius = NAN, ng_grid_create(f.world, &it, &grid, &error), "radius");
    WITH(agent, it.step = 3, ng_agent_check(&it, &error), "step");
    WITH(agent, it.margin = -1, ng_agent_check(&it, &error), "margin");
    WITH(agent, it.unwalkable = 1, ng_agent_check(&it, &error), "NG_AGENT_OWN_LAYERS");
    BAD(ng_world_write_costs(f.world, (ng_rect){0, 0, 2, 1}, ((float[]){2, NAN}), &error), "cost");
    BAD(ng_world_write_walkable(f.world, (ng_rect){7, 0, INT32_MAX, 1}, &(uint8_t){0}, &error), "cells");
    BAD(ng_grid_read_walkable(f.grid, f.all, NULL, &error), "null");
    BAD(ng_find_path(f.search, f.grid, at(INFINITY, 0), at(1, 1), NULL, f.path, &error), "start");
    ng_field *field;
    BAD(ng_field_create(f.grid, (ng_points){&(ng_vec3){9, 0, 0}, 1}, NULL, &field, &error), "outside");
    assert_int_equal(ng_world_revision(f.world), 1);
    close_world(&f);
}

TEST(options_that_conflict_are_refused_by_name) {
    fixture f = open_world(desc_of(8, 8));
    ng_options plain = f.options, jps = plain, classic = plain;
    jps.algorithm = NG_ALGORITHM_JPS;
    classic.flags = NG_OPTION_CLASSIC;
    WITH(plain, it.weight = 0.5, ng_options_check(&it, NULL, &error), "weight");
    WITH(plain, it.spacing = 0, ng_options_check(&it, NULL, &error), "spacing");
    WITH(plain, it.spacing = 1e-9, ng_options_check(&it, f.grid, &error), "spacing");
    WITH(plain, it.flags = NG_OPTION_REPAIR, ng_options_check(&it, NULL, &error), "dstar");
    WITH(jps, it.diagonals = NG_DIAGONALS_NONE, ng_options_check(&it, NULL, &error), "diagonals");
    WITH(classic, it.snap = 1, ng_options_check(&it, NULL, &error), "snap");
    WITH(classic, it.algorithm = NG_ALGORITHM_GREEDY, ng_options_check(&it, NULL, &error), "algorithm");
    ng_obstacle_id mud = add(&f, as_cost_area(sphere_at(4, 0, 4, 2), 3));

    BAD(ng_options_check(&classic, f.grid, &error), "cost areas");
    OK(ng_world_remove(f.world, mud, NULL));
    OK(ng_options_check(&classic, f.grid, NULL));
    use_agent(&f, 0.5, 2);
    BAD(ng_options_check(&classic, f.grid, &error), "agent");
    WITH(plain, it.diagonals = NG_DIAGONALS_LOOSE, ng_options_check(&it, f.grid, &error), "loose");
    ng_grid_destroy(f.grid);
    close_world(&f);
}

TEST(an_older_struct_gets_defaults_and_a_newer_field_is_not_ignored) {
    struct {
        ng_options known;
        double added;
    } newer = {.added = 7};
    ng_options_init(&newer.known, sizeof newer);
    OK(ng_options_check(&newer.known, NULL, NULL));
    newer.added = 1;
    BAD(ng_options_check(&newer.known, NULL, &error), "does not know");

    ng_options older;
    memset(&older, 0xff, sizeof older);
    ng_options_init(&older, offsetof(ng_options, weight));
    assert_true(isnan(older.weight));
    OK(ng_options_check(&older, NULL, NULL));
    WITH(older, it.flags = 1 << 20, ng_options_check(&it, NULL, &error), "flags");
    BAD(ng_options_check(&(ng_options){0}, NULL, &error), "init");
}

TEST(null_handles_are_errors_or_empty) {
    ng_vec3 point = at(0, 0);
    ng_rect cell = {0, 0, 1, 1};
    ng_points none = {NULL, 0};
    const ng_status statuses[] = {ng_world_create(NULL, NULL, NULL),
                                  ng_world_add(NULL, NULL, NULL, NULL),
                                  ng_world_update(NULL, 1, NULL, NULL),
                                  ng_world_remove(NULL, 1, NULL),
                                  ng_world_write_walkable(NULL, cell, NULL, NULL),
                                  ng_world_write_costs(NULL, cell, NULL, NULL),
                                  ng_world_read_walkable(NULL, cell, NULL, NULL),
                                  ng_world_begin_batch(NULL, NULL),
                                  ng_world_end_batch(NULL, NULL),
                                  ng_grid_create(NULL, NULL, NULL, NULL),
                                  ng_grid_prepare(NULL, NULL, NULL),
                                  ng_grid_can_reach(NULL, point, point, 0, NULL, NULL),
                                  ng_grid_line_is_clear(NULL, point, point, NULL, NULL),
                                  ng_grid_nearest_walkable(NULL, point, 1, NULL, NULL, NULL),
                                  ng_grid_read_regions(NULL, cell, 0, NULL, NULL),
                                  ng_search_create(NULL, NULL, NULL),
                                  ng_find_path(NULL, NULL, point, point, NULL, NULL, NULL),
                                  ng_search_begin(NULL, NULL, point, point, NULL, NULL),
                                  ng_search_step(NULL, 1, NULL, NULL),
                                  ng_search_finish(NULL, NULL, NULL),
                                  ng_search_read_states(NULL, cell, NULL, NULL),
                                  ng_would_cut_off(NULL, NULL, NULL, none, none, 0, NULL, NULL, NULL),
                                  ng_path_create(NULL, NULL, NULL),
                                  ng_path_is_walkable(NULL, NULL, 0, NULL, NULL),
                                  ng_field_create(NULL, none, NULL, NULL, NULL),
                                  ng_field_update(NULL, NULL),
                                  ng_field_set_goals(NULL, none, NULL),
                                  ng_field_read(NULL, cell, NULL, NULL),
                                  ng_field_find_path(NULL, point, NULL, NULL, NULL),
                                  ng_walker_create(NULL, NULL, NULL, NULL),
                                  ng_walker_set_goal(NULL, point, NULL, NULL),
                                  ng_walker_follow_field(NULL, NULL, NULL, NULL),
                                  ng_walker_set_speed(NULL, 1, NULL),
                                  ng_walker_set_position(NULL, point, NULL),
                                  ng_walker_step(NULL, NULL, 1, NULL)};
    for (int n = 0; n < COUNT(statuses); n++) assert_int_equal(statuses[n], NG_ERROR_ARGUMENT);
    assert_true(!ng_world_grid(NULL) && !ng_grid_world(NULL) && !ng_grid_is_walkable(NULL, point) &&
                !ng_grid_blocker(NULL, point));
    assert_true(!ng_path_copy_cells(NULL, NULL, 0) && !ng_walker_copy_route(NULL, NULL, 0) &&
                !ng_grid_changes(NULL, 0, NULL, 0));
    assert_true(isinf(ng_field_sample_at(NULL, point).cost) && ng_path_outcome(NULL) == NG_NO_PATH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_allocation_can_fail_without_a_leak_or_a_change),
        cmocka_unit_test(bad_worlds_are_refused_by_name_before_memory_is_taken),
        cmocka_unit_test(bad_obstacles_agents_and_cells_are_refused_by_name),
        cmocka_unit_test(options_that_conflict_are_refused_by_name),
        cmocka_unit_test(an_older_struct_gets_defaults_and_a_newer_field_is_not_ignored),
        cmocka_unit_test(null_handles_are_errors_or_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
