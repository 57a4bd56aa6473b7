/* Every search against a plain Dijkstra. */
#include "plain.h"

#include "core/search/query.h"

static ng_path_info check_query(fixture *f, const plain_grid *plain, ng_cell start, ng_cell goal) {
    ng_path_info info = find(f, center(f, start), center(f, goal));
    if (!plain_is_free(plain, start.i, start.k) || !plain_is_free(plain, goal.i, goal.k) ||
        isinf(plain_cost(plain, goal))) {
        assert_true(info.outcome != NG_FOUND && info.expanded == 0 && ng_path_point_count(f->path) == 0);
        return info;
    }
    assert_int_equal(info.outcome, NG_FOUND);
    plain_check_path(plain, f, start, goal);
    /* Whether it must be exact follows from what was asked for, and not from what the library says. */
    const ng_options *asked = &f->options;
    bool is_exact = asked->algorithm != NG_ALGORITHM_GREEDY && asked->weight == 1 &&
                    (asked->heuristic != NG_HEURISTIC_MANHATTAN || asked->diagonals == NG_DIAGONALS_NONE);
    assert_int_equal((info.flags & NG_PATH_OPTIMAL) != 0, is_exact);
    if (is_exact) assert_near(info.cost / f->cells.cell_size, plain_cost(plain, goal), 1e-6);
    if (asked->weight > 1)
        assert_true(info.cost / f->cells.cell_size <= asked->weight * plain_cost(plain, goal) + 1e-6);
    return info;
}

TEST(every_algorithm_agrees_with_a_plain_dijkstra) {
    static const struct {
        uint32_t algorithm, heuristic;
        double weight;
    } runs[] = {{NG_ALGORITHM_AUTO, 0, 1},     {NG_ALGORITHM_ASTAR, 0, 1},
                {NG_ALGORITHM_DIJKSTRA, 0, 1}, {NG_ALGORITHM_JPS, 0, 1},
                {NG_ALGORITHM_DSTAR, 0, 1},    {NG_ALGORITHM_ASTAR, NG_HEURISTIC_EUCLIDEAN, 1},
                {NG_ALGORITHM_GREEDY, 0, 1},   {NG_ALGORITHM_ASTAR, NG_HEURISTIC_MANHATTAN, 1},
                {NG_ALGORITHM_ASTAR, 0, 2},    {NG_ALGORITHM_ASTAR, 0, 1.05},
                {NG_ALGORITHM_JPS, 0, 1.1},    {NG_ALGORITHM_AUTO, 0, 40}};
    rng random = {7};
    for (int round = 0; round < rounds(500); round++) {
        fixture f = open_varied_world(&random, round, round % 5 >= 3);
        plain_grid plain = plain_copy(&f);
        ng_cell start = random_free_cell(&random, &f);
        f.options.diagonals = round % 2 ? NG_DIAGONALS_STRICT : (uint32_t)random_below(&random, 4);
        plain_dijkstra(&plain, &start, 1, f.options.diagonals);
        for (int n = 0; n < 6 * COUNT(runs); n++) {
            f.options.algorithm = runs[n / 6].algorithm;
            f.options.heuristic = runs[n / 6].heuristic;
            f.options.weight = runs[n / 6].weight;
            if (f.options.algorithm == NG_ALGORITHM_JPS && f.options.diagonals != NG_DIAGONALS_STRICT) continue;
            ng_cell goal = random_free_cell(&random, &f);
            check_query(&f, &plain, start, goal);
        }
        plain_free(&plain);
        close_world(&f);
    }
}

TEST(slices_earlier_queries_and_vector_instructions_change_nothing) {
    rng random = {8};
    for (int round = 0; round < rounds(200); round++) {
        fixture f = open_varied_world(&random, round, round % 4 == 3);
        if (round % 3 == 0) OK(ng_grid_prepare(f.grid, NULL, NULL));
        for (int n = 0; n < 8; n++) {
            ng_vec3 start = center(&f, random_free_cell(&random, &f)), goal = center(&f, random_cell(&random, &f));
            f.options.algorithm = (uint32_t)(n % 4 ? n % 4 : n ? NG_ALGORITHM_DSTAR : NG_ALGORITHM_AUTO);
            f.options.flags = NG_OPTION_PARTIAL;
            ng_path_info whole = find(&f, start, goal), sliced;
            ng_search *fresh;
            ng_path *path;
            OK(ng_search_create(f.world, &fresh, NULL));
            OK(ng_path_create(f.world, &path, NULL));
            fresh->run.wide_vectors = false;
            OK(ng_search_begin(fresh, f.grid, start, goal, &f.options, NULL));
            for (uint32_t progress = NG_SEARCH_RUNNING; progress != NG_SEARCH_DONE;) {
                uint64_t before = ng_search_expanded(fresh), slice = (uint64_t)random_below(&random, 9);
                OK(ng_search_step(fresh, slice, &progress, NULL));
                assert_true(ng_search_expanded(fresh) <= before + slice);
            }
            OK(ng_search_finish(fresh, path, NULL));
            ng_path_get_info(path, &sliced, sizeof sliced);
            assert_memory_equal(&sliced, &whole, sizeof whole);
            assert_int_equal(ng_path_point_count(path), ng_path_point_count(f.path));
            assert_memory_equal(ng_path_points(path), ng_path_points(f.path),
                                ng_path_point_count(path) * sizeof(ng_vec3));
            ng_search_destroy(fresh);
            ng_path_destroy(path);
        }
        close_world(&f);
    }
}

TEST(a_sliced_search_notices_an_edit) {
    fixture f = open_world(desc_of(30, 9));
    uint32_t progress;
    f.options.algorithm = NG_ALGORITHM_ASTAR;
    OK(ng_search_begin(f.search, f.grid, at(0.5, 4.5), at(29.5, 4.5), &f.options, NULL));
    OK(ng_search_step(f.search, 20, &progress, NULL));
    add(&f, sphere_at(5.5, 0, 4.5, 0.1));
    OK(ng_search_step(f.search, 1, &progress, NULL));
    assert_int_equal(progress, NG_SEARCH_RESTARTED);
    OK(ng_search_finish(f.search, f.path, NULL));
    ng_path_info info;
    ng_path_get_info(f.path, &info, sizeof info);
    assert_near(info.cost, 27 + 2 * sqrt(2), 1e-12);
    assert_int_equal(ng_search_step(f.search, 1, &progress, NULL), NG_ERROR_STATE);
    close_world(&f);
}

static uint32_t preparation_of(const fixture *f) {
    ng_grid_info info;
    ng_grid_get_info(f->grid, &info, sizeof info);
    return info.preparation;
}

/* Returns how many of the searches read the index. */
static int check_random_queries(rng *random, fixture *f) {
    plain_grid plain = plain_copy(f);
    ng_cell start = random_free_cell(random, f);
    plain_dijkstra(&plain, &start, 1, f->options.diagonals);
    int guided = 0;
    for (int n = 0; n < 12; n++) {
        ng_path_info info = check_query(f, &plain, start, random_free_cell(random, f));
        guided += info.expanded > 0 && f->search->run.problem.index;
    }
    plain_free(&plain);
    return guided;
}

TEST(a_prepared_grid_stays_exact_through_any_edit) {
    rng random = {9};
    int guided[2] = {0, 0};
    for (int round = 0; round < rounds(150); round++) {
        fixture f = open_varied_world(&random, round, round % 4 == 3);
        if (round % 5 == 0) use_agent(&f, 0.4, 2);
        ng_obstacle_id fixed = add(&f, random_shape(&random, &f, 2)), moving[4];
        for (int n = 0; n < COUNT(moving); n++) {
            ng_obstacle shape = random_shape(&random, &f, 2);
            shape.flags = NG_OBSTACLE_DYNAMIC;
            moving[n] = add(&f, n == 0 && round % 4 == 3 ? as_cost_area(shape, 0.3) : shape);
        }
        ng_prepare_options how;
        ng_prepare_options_init(&how, sizeof how);
        if (round % 5 == 1) how.diagonals = f.options.diagonals = (uint32_t)random_below(&random, 4);
        OK(ng_grid_prepare(f.grid, &how, NULL));
        for (int step = 0; step < 5; step++) {
            guided[round % 4 == 3] += check_random_queries(&random, &f);
            assert_int_equal(preparation_of(&f), NG_PREPARED);
            OK(ng_world_move(f.world, moving[step % 4], random_shape(&random, &f, 1).position, NULL));
            add(&f, random_shape(&random, &f, 1));
        }
        OK(ng_world_remove(f.world, fixed, NULL));
        check_random_queries(&random, &f);
        f.options.diagonals = round % 5 ? NG_DIAGONALS_ALWAYS : NG_DIAGONALS_NONE;
        check_random_queries(&random, &f);
        close_world(&f);
    }
    /* Right answers would prove nothing if the index had been passed over, with costs or without. */
    assert_true(guided[0] > 5 * rounds(150) && guided[1] > 2 * rounds(150));
}

TEST(preparing_saves_expansions_and_says_when_it_is_stale) {
    for (int with_costs = 0; with_costs < 2; with_costs++) {
        rng random = {10};
        fixture f = open_random_map(&random, 320, 200, 0.05);
        ng_obstacle wall = box_at(160, 0, 80, 2, 2, 190);
        ng_obstacle_id id = add(&f, wall);
        if (with_costs) add(&f, as_cost_area(sphere_at(80, 0, 100, 30), 3));
        f.options.snap = 3;
        uint64_t unprepared = find(&f, at(140, 20), at(180, 20)).expanded;
        assert_int_equal(preparation_of(&f), NG_UNPREPARED);
        OK(ng_grid_prepare(f.grid, NULL, NULL));
        assert_true(find(&f, at(140, 20), at(180, 20)).expanded < unprepared / 2);
        ng_grid_info info;
        ng_grid_get_info(f.grid, &info, sizeof info);
        assert_true(info.index_bytes > 0 && info.index_bytes <= 32 << 20);
        OK(ng_world_remove(f.world, id, NULL));
        assert_int_equal(preparation_of(&f), NG_PREPARED_STALE);
        add(&f, wall);
        assert_int_equal(preparation_of(&f), NG_PREPARED);
        close_world(&f);
    }
}

TEST(open_ground_is_searched_without_landmarks_or_far_jump_points) {
    fixture f = open_world(desc_of(300, 200));
    add(&f, sphere_at(280, 0, 21.5, 0.6));
    OK(ng_grid_prepare(f.grid, NULL, NULL));
    assert_int_equal(preparation_of(&f), NG_PREPARED);
    assert_int_equal(find(&f, at(10.5, 19.5), at(14.5, 21.5)).expanded, 1);
    assert_null(f.search->run.problem.index);
    uint8_t far_row[200];
    OK(ng_search_read_states(f.search, (ng_rect){100, 19, COUNT(far_row), 1}, far_row, NULL));
    for (int n = 0; n < COUNT(far_row); n++) assert_int_equal(far_row[n], NG_NODE_UNSEEN);
    close_world(&f);
}

TEST(dstar_costs_what_a_fresh_search_does_after_every_step_and_edit) {
    rng random = {11};
    uint64_t repaired = 0, afresh = 0;
    for (int round = 0; round < rounds(60); round++) {
        fixture f = open_random_map(&random, 48, 36, round % 2 ? 0.2 : 0.05), other = f;
        OK(ng_search_create(f.world, &other.search, NULL));
        f.options.diagonals = other.options.diagonals = (uint32_t)round % 4;
        f.options.algorithm = other.options.algorithm = NG_ALGORITHM_DSTAR;
        f.options.flags = NG_OPTION_REPAIR;
        ng_obstacle_id ids[12];
        for (int n = 0; n < COUNT(ids); n++) {
            ng_obstacle shape = random_shape(&random, &f, 1.2);
            ids[n] = add(&f, n < round % 3 * 2 ? as_cost_area(shape, n ? 4 : 0.5) : shape);
        }
        ng_cell here = random_free_cell(&random, &f), goal = random_free_cell(&random, &f);
        for (int step = 0; step < 300; step++) {
            if (step % 2)
                OK(ng_world_move(f.world, ids[random_below(&random, COUNT(ids))], random_shape(&random, &f, 1).position,
                                 NULL));
            afresh += find(&other, center(&f, here), center(&f, goal)).expanded;
            fixture plain_astar = other;
            plain_astar.options.algorithm = NG_ALGORITHM_ASTAR;
            ng_path_info wanted = find(&plain_astar, center(&f, here), center(&f, goal)),
                         got = find(&f, center(&f, here), center(&f, goal));
            assert_int_equal(got.outcome, wanted.outcome);
            assert_near(got.cost, wanted.cost, 1e-6);
            repaired += got.expanded;
            ng_cell next[2];
            here = ng_path_copy_cells(f.path, next, 2) >= 2 ? next[1] : random_free_cell(&random, &f);
        }
        ng_search_destroy(other.search);
        close_world(&f);
    }
    assert_true(repaired < afresh / 2);
}

TEST(a_long_dear_path_does_not_overflow_and_old_marks_never_come_back) {
    fixture f = open_world(desc_of(NG_MAX_SIDE, 1));
    add(&f, as_cost_area(box_at(0, 0, 0, 1e6, 1, 9), NG_MAX_COST));
    for (int n = 0; n < 400; n++)
        assert_near(find(&f, at(n % 2 ? 0 : NG_MAX_SIDE, 0), at(n % 2 ? NG_MAX_SIDE : 0, 0)).cost, 65535000, 1e-12);
    close_world(&f);
}

TEST(a_warmed_up_query_allocates_nothing) {
    ledger books = {0};
    rng random = {13};
    ng_world_desc desc = desc_of(80, 60);
    desc.allocator = allocator_of(&books);
    fixture f = open_world(desc);
    for (int n = 0; n < 50; n++) add(&f, random_shape(&random, &f, 1));
    f.options.snap = 9;
    for (int n = 0; n < 2 * 4 * 6; n++) {
        if (n == 4 * 6) use_agent(&f, 0.6, 2);
        f.options.algorithm = (uint32_t)n % 6;
        f.options.smooth = (uint32_t)n / 6 % 4;
        assert_int_equal(find(&f, at(1, 1), at(79, 59)).outcome, NG_FOUND);
        long calls = books.calls;
        find(&f, at(1, 1), at(79, 59));
        assert_int_equal(books.calls, calls);
    }
    close_world(&f);
}

TEST(a_search_shows_its_open_and_closed_sets) {
    for (uint32_t algorithm = NG_ALGORITHM_ASTAR; algorithm <= NG_ALGORITHM_DSTAR; algorithm++) {
        fixture f = open_map("......#.. ..#...#.. ..#.#.#.. ..#.#.... ....#....");
        uint32_t progress;
        uint8_t states[9 * 5];
        ng_node shown[9 * 5];
        f.options.algorithm = algorithm;
        OK(ng_search_begin(f.search, f.grid, at(0.5, 2.5), at(8.5, 2.5), &f.options, NULL));
        OK(ng_search_step(f.search, 2, &progress, NULL));
        OK(ng_search_read_states(f.search, f.all, states, NULL));
        OK(ng_search_read_nodes(f.search, f.all, shown, NULL));
        int counts[3] = {0};
        for (int n = 0; n < COUNT(shown); counts[states[n++]]++) {
            assert_int_equal(shown[n].state, states[n]);
            if (states[n] == NG_NODE_UNSEEN) continue;
            ng_cell cell = {n % 9, n / 9}, parent = shown[n].parent, aim = {algorithm == NG_ALGORITHM_DSTAR ? 0 : 8, 2};
            assert_near(shown[n].g,
                        shown[parent.k * 9 + parent.i].g + (double)octile(cell, parent, PLAIN_STEPS) / STRAIGHT_COST,
                        1e-6);
            assert_near(shown[n].h,
                        algorithm == NG_ALGORITHM_DIJKSTRA ? 0 : (double)octile(cell, aim, PLAIN_STEPS) / STRAIGHT_COST,
                        1e-6);
            assert_near(shown[n].f, shown[n].h + (algorithm == NG_ALGORITHM_GREEDY ? 0 : shown[n].g), 0);
        }
        assert_int_equal(counts[NG_NODE_CLOSED], 2);
        assert_true(counts[NG_NODE_OPEN] > 0);
        close_world(&f);
    }
}

static _Alignas(64) char arena[1 << 22];
static size_t arena_used;

static void *take_from_arena(void *context, size_t size) {
    (void)context;
    arena_used += (size + 63) / 64 * 64;
    return arena + arena_used - (size + 63) / 64 * 64;
}

static void keep_in_arena(void *context, void *memory) {
    (void)context;
    (void)memory;
}

/* Each level is made in the same memory by the same calls, so only its cells tell it from the last. */
TEST(dstar_does_not_repair_the_search_of_a_dead_world) {
    fixture outer = open_world(desc_of(1, 1));
    outer.options.algorithm = NG_ALGORITHM_DSTAR;
    outer.options.flags = NG_OPTION_REPAIR;
    for (int level = 0; level < 6; level++) {
        memset(arena, 0xff, arena_used);
        arena_used = level == 5 ? 4096 : 0;
        ng_world_desc desc = desc_of(level < 4 ? 40 : 90, 40);
        desc.allocator = (ng_allocator){take_from_arena, keep_in_arena, NULL, NULL};
        fixture f = open_world(desc);
        ng_obstacle wall = level % 2 ? box_at(20, 0, 14, 1, 2, 28) : box_at(20, 0, 35, 1, 2, 1);
        add(&f, level == 3 ? as_cost_area(wall, 9) : wall);
        f.search = outer.search;
        f.options = outer.options;
        plain_grid plain = plain_copy(&f);
        ng_cell start = {2, 5};
        plain_dijkstra(&plain, &start, 1, NG_DIAGONALS_STRICT);
        check_query(&f, &plain, start, (ng_cell){37, 5});
        plain_free(&plain);
        ng_world_destroy(f.world);
    }
    close_world(&outer);
}

TEST(a_sliced_search_ends_while_something_moves_far_off) {
    static const uint32_t algorithms[] = {NG_ALGORITHM_AUTO, NG_ALGORITHM_ASTAR, NG_ALGORITHM_JPS,
                                          NG_ALGORITHM_DIJKSTRA, NG_ALGORITHM_DSTAR};
    for (int n = 0; n < COUNT(algorithms); n++) {
        fixture f = open_world(desc_of(400, 400));
        for (int wall = 0; wall < 6; wall++) add(&f, box_at(10 + 8 * wall, 0, wall % 2 ? 15 : 25, 1, 2, 32));
        add(&f, box_at(40, 0, 42, 82, 2, 2));
        add(&f, box_at(80, 0, 20, 2, 2, 44));
        ng_obstacle crate = box_at(300, 0, 300, 3, 2, 3);
        ng_obstacle_id id = add(&f, crate);
        f.options.algorithm = algorithms[n];
        ng_path_info whole = find(&f, at(2, 20), at(70, 20));
        OK(ng_search_begin(f.search, f.grid, at(2, 20), at(70, 20), &f.options, NULL));
        uint32_t progress = NG_SEARCH_RUNNING;
        for (uint64_t slices = 0; progress != NG_SEARCH_DONE; slices++) {
            assert_true(progress == NG_SEARCH_RUNNING && slices < 5000);
            crate.position.x = 300 + (double)(slices % 20);
            OK(ng_world_update(f.world, id, &crate, NULL));
            OK(ng_search_step(f.search, 2, &progress, NULL));
        }
        OK(ng_search_finish(f.search, f.path, NULL));
        ng_path_info sliced;
        ng_path_get_info(f.path, &sliced, sizeof sliced);
        assert_int_equal(sliced.outcome, NG_FOUND);
        assert_near(sliced.cost, whole.cost, 1e-9);
        close_world(&f);
    }
}

TEST(a_sliced_search_among_edits_costs_what_a_plain_dijkstra_does_at_its_end) {
    static const uint32_t algorithms[] = {NG_ALGORITHM_AUTO, NG_ALGORITHM_ASTAR, NG_ALGORITHM_DIJKSTRA,
                                          NG_ALGORITHM_DSTAR};
    rng random = {2201};
    int survived = 0;
    for (int round = 0; round < rounds(3000); round++) {
        fixture f = open_varied_world(&random, round, round % 3 == 0);
        f.options.algorithm = algorithms[round / 3 % COUNT(algorithms)];
        if (round % 5 == 0) OK(ng_grid_prepare(f.grid, NULL, NULL));
        ng_cell start = random_free_cell(&random, &f);
        ng_cell goal = random_free_cell(&random, &f);
        OK(ng_search_begin(f.search, f.grid, center(&f, start), center(&f, goal), &f.options, NULL));
        uint32_t progress = NG_SEARCH_RUNNING;
        for (int n = 0; n < 6 && progress != NG_SEARCH_DONE; n++) {
            OK(ng_search_step(f.search, (uint64_t)random_below(&random, 30), &progress, NULL));
            survived += n > 0 && progress == NG_SEARCH_RUNNING;
            ng_cell cell = random_cell(&random, &f);
            if (round % 3 == 0 && n % 2)
                add(&f, as_cost_area(random_shape(&random, &f, 4), random_between(&random, 0.2, 4)));
            else
                write_tiles(&f, (ng_rect){cell.i, cell.k, 1, 1}, random_below(&random, 2));
        }
        OK(ng_search_finish(f.search, f.path, NULL));
        ng_path_info info;
        ng_path_get_info(f.path, &info, sizeof info);
        plain_grid plain = plain_copy(&f);
        plain_dijkstra(&plain, &start, 1, f.options.diagonals);
        bool is_joined = plain_is_free(&plain, start.i, start.k) && plain_is_free(&plain, goal.i, goal.k) &&
                         !isinf(plain_cost(&plain, goal));
        assert_int_equal(info.outcome == NG_FOUND, is_joined);
        if (is_joined) plain_check_path(&plain, &f, start, goal);
        if (is_joined) assert_near(info.cost / f.cells.cell_size, plain_cost(&plain, goal), 1e-6);
        plain_free(&plain);
        close_world(&f);
    }
    assert_true(survived > rounds(3000) / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_algorithm_agrees_with_a_plain_dijkstra),
        cmocka_unit_test(slices_earlier_queries_and_vector_instructions_change_nothing),
        cmocka_unit_test(a_sliced_search_notices_an_edit),
        cmocka_unit_test(a_prepared_grid_stays_exact_through_any_edit),
        cmocka_unit_test(preparing_saves_expansions_and_says_when_it_is_stale),
        cmocka_unit_test(open_ground_is_searched_without_landmarks_or_far_jump_points),
        cmocka_unit_test(dstar_costs_what_a_fresh_search_does_after_every_step_and_edit),
        cmocka_unit_test(a_long_dear_path_does_not_overflow_and_old_marks_never_come_back),
        cmocka_unit_test(a_warmed_up_query_allocates_nothing),
        cmocka_unit_test(a_search_shows_its_open_and_closed_sets),
        cmocka_unit_test(dstar_does_not_repair_the_search_of_a_dead_world),
        cmocka_unit_test(a_sliced_search_ends_while_something_moves_far_off),
        cmocka_unit_test(a_sliced_search_among_edits_costs_what_a_plain_dijkstra_does_at_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
