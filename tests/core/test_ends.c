/* Statuses, awkward ends, and classic rules. */
#include "plain.h"

TEST(faults_of_the_ends_are_reported_in_order) {
    static const struct {
        double start, goal;
        ng_outcome outcome;
    } cases[] = {{-1, 9, NG_START_OUTSIDE},    {2.5, 9, NG_GOAL_OUTSIDE}, {2.5, 2.5, NG_START_BLOCKED},
                 {0.5, 2.5, NG_GOAL_BLOCKED},  {0.5, 4.5, NG_NO_PATH},    {3, 5, NG_FOUND},
                 {1e300, 1, NG_START_OUTSIDE}, {0.1, 0.9, NG_FOUND}};
    fixture f = open_map("..#..");
    for (int n = 0; n < COUNT(cases); n++)
        assert_int_equal(find(&f, at(cases[n].start, 0.5), at(cases[n].goal, 0.5)).outcome, cases[n].outcome);
    assert_int_equal(ng_path_point_count(f.path), 1);
    assert_string_equal(ng_outcome_name(NG_START_BLOCKED), "start_blocked");
    close_world(&f);
}

TEST(a_budget_ends_the_search_exactly) {
    fixture f = open_map("........ .######. ......#. ......#.");
    for (f.options.algorithm = 0; f.options.algorithm <= NG_ALGORITHM_DSTAR; f.options.algorithm++) {
        f.options.max_expansions = NG_UNLIMITED;
        f.options.max_expansions = find(&f, at(4.5, 3.5), at(7.5, 3.5)).expanded;
        assert_int_equal(find(&f, at(4.5, 3.5), at(7.5, 3.5)).outcome, NG_FOUND);
        f.options.max_expansions--;
        ng_path_info info = find(&f, at(4.5, 3.5), at(7.5, 3.5));
        assert_true(info.outcome == NG_OUT_OF_BUDGET && info.expanded == f.options.max_expansions);
    }
    close_world(&f);
}

TEST(snapping_never_reaches_across_an_obstacle_from_outside_it) {
    fixture f = open_world(desc_of(6, 3));
    add(&f, box_at(2.85, 0, 1.5, 0.1, 2, 9));
    ng_vec3 nearest;
    int32_t found;
    OK(ng_grid_nearest_walkable(f.grid, at(2.7, 1.5), INFINITY, &nearest, &found, NULL));
    assert_true(found && nearest.x == 1.5);
    OK(ng_grid_nearest_walkable(f.grid, at(2.82, 1.5), 1, &nearest, &found, NULL));
    assert_true(found && nearest.x == 3.5);
    OK(ng_grid_nearest_walkable(f.grid, at(1e200, 1.5), INFINITY, &nearest, &found, NULL));
    assert_true(found && nearest.x == 5.5);
    f.options.snap = 1;
    assert_int_equal(find(&f, at(2.7, 1.5), at(0.5, 0.5)).outcome, NG_START_BLOCKED);
    f.options.snap = 1.2;
    assert_int_equal(find(&f, at(2.7, 1.5), at(-0.5, 0.5)).flags,
                     NG_PATH_OPTIMAL | NG_PATH_START_SNAPPED | NG_PATH_GOAL_SNAPPED);
    close_world(&f);
}

TEST(a_partial_path_ends_at_the_cheapest_of_the_nearest_reachable_cells) {
    rng random = {14};
    for (int round = 0; round < rounds(1500); round++) {
        fixture f = open_random_map(&random, round % 2 ? 20 : 90, 16, 0.4);
        ng_cell start = random_free_cell(&random, &f);
        ng_vec3 goal = center(&f, random_cell(&random, &f));
        if (round % 3 == 0) goal.x += random_between(&random, -60, 60), goal.z += random_between(&random, -30, 30);
        plain_grid plain = plain_copy(&f);
        f.options.diagonals = (uint32_t)round % 4;
        f.options.flags = NG_OPTION_PARTIAL;
        plain_dijkstra(&plain, &start, 1, f.options.diagonals);
        double nearest = INFINITY, cheapest = INFINITY;
        for (int n = 0; n < plain.width * plain.depth; n++) {
            ng_vec3 point = center(&f, (ng_cell){n % plain.width, n / plain.width});
            double distance = hypot(point.x - goal.x, point.z - goal.z);
            if (isinf(plain.costs[n]) || distance > nearest + 1e-9) continue;
            cheapest = distance < nearest - 1e-9 ? plain.costs[n] : fmin(cheapest, plain.costs[n]);
            nearest = distance;
        }
        ng_path_info info = find(&f, center(&f, start), goal);
        assert_true(info.outcome == NG_PARTIAL || (info.outcome == NG_FOUND && nearest < 0.71));
        ng_vec3 end = ng_path_points(f.path)[ng_path_point_count(f.path) - 1];
        assert_near(hypot(end.x - goal.x, end.z - goal.z), nearest, 1e-9);
        assert_near(info.cost, cheapest, 1e-9);
        plain_free(&plain);
        close_world(&f);
    }
}

TEST(an_agent_that_is_clear_may_stand_in_a_blocked_cell) {
    fixture f = open_world(desc_of(10, 6));
    add(&f, box_at(1, 1, 3, 2, 2, 9));
    use_agent(&f, 0.3, 2);
    assert_false(ng_grid_is_walkable(f.grid, at(2.4, 2.5)));
    assert_int_equal(find(&f, at(2.4, 2.5), at(9, 2.5)).outcome, NG_FOUND);
    assert_near(ng_path_points(f.path)[0].x, 3.5, 0);
    assert_int_equal(find(&f, at(2.2, 2.5), at(9, 2.5)).outcome, NG_START_BLOCKED);
    close_world(&f);
}

enum { SIDE = 14, CELLS = SIDE * SIDE };

static int classic_distance(int a, int b) {
    int across = abs(a % SIDE - b % SIDE), along = abs(a / SIDE - b / SIDE);
    return across > along ? 10 * across + 4 * along : 10 * along + 4 * across;
}

/* With a plain list that is scanned for its best node. Returns the goal's G, or -1. */
static int plain_classic(const plain_grid *plain, int start, int goal, int parents[CELLS]) {
    int open[CELLS] = {start}, count = 1, g[CELLS] = {0};
    bool seen[CELLS] = {false}, closed[CELLS] = {false};
    seen[start] = true;
    while (count > 0) {
        int best = 0;
        for (int n = 1; n < count; n++) {
            int h = classic_distance(open[n], goal), best_h = classic_distance(open[best], goal);
            if (g[open[n]] + h < g[open[best]] + best_h || (g[open[n]] + h == g[open[best]] + best_h && h < best_h))
                best = n;
        }
        int cell = open[best];
        if (cell == goal) return g[goal];
        memmove(open + best, open + best + 1, (size_t)(--count - best) * sizeof *open);
        closed[cell] = true;
        for (int n = 0; n < 9; n++) {
            int i = cell % SIDE + n / 3 - 1, k = cell / SIDE + n % 3 - 1, next = k * SIDE + i;
            if (!plain_is_free(plain, i, k) || closed[next] ||
                (seen[next] && g[cell] + classic_distance(cell, next) >= g[next]))
                continue;
            if (!seen[next]) open[count++] = next;
            seen[next] = true, g[next] = g[cell] + classic_distance(cell, next), parents[next] = cell;
        }
    }
    return -1;
}

static int classic_cell(ng_vec3 point) {
    return (int)rint((SIDE - 1) * fmin(fmax(point.z / SIDE, 0), 1)) * SIDE +
           (int)rint((SIDE - 1) * fmin(fmax(point.x / SIDE, 0), 1));
}

TEST(classic_rules_match_a_plain_list_node_for_node) {
    rng random = {15};
    for (int round = 0; round < rounds(3000); round++) {
        fixture f = open_random_map(&random, SIDE, SIDE, random_between(&random, 0, 0.55));
        plain_grid plain = plain_copy(&f);
        ng_vec3 ends[2] = {{0, 0, 0}, {0, 0, 0}};
        for (int n = 0; n < 2; n++)
            ends[n].x = random_between(&random, -2, SIDE + 2), ends[n].z = random_between(&random, -2, SIDE + 2);
        int parents[CELLS] = {0}, cell = classic_cell(ends[1]),
            cost = plain_classic(&plain, classic_cell(ends[0]), cell, parents);
        f.options.flags = NG_OPTION_CLASSIC;
        f.options.smooth = (uint32_t)round % 4;
        ng_path_info info = find(&f, ends[0], ends[1]);
        assert_int_equal(info.outcome, cost >= 0 ? NG_FOUND : plain.walkable[cell] ? NG_NO_PATH : NG_GOAL_BLOCKED);
        assert_near(info.cost, fmax(cost, 0), 0);
        size_t count;
        ng_cell *cells = cells_of(f.path, &count);
        for (; count > 0; cell = parents[cell], count--)
            assert_int_equal(cells[count - 1].k * SIDE + cells[count - 1].i, cell);
        free(cells);
        plain_free(&plain);
        close_world(&f);
    }
}

TEST(a_goal_snaps_to_the_cheapest_of_the_nearest_cells_that_the_start_can_reach) {
    rng random = {25};
    int snapped = 0;
    for (int round = 0; round < rounds(1500); round++) {
        fixture f = open_random_map(&random, 24, 16, 0.45);
        if (round % 3 == 0) add(&f, as_cost_area(sphere_at(12, 0, 8, 5), 3));
        plain_grid plain = plain_copy(&f);
        ng_cell start = random_free_cell(&random, &f);
        ng_cell tile = random_cell(&random, &f);
        ng_vec3 goal = at(tile.i + 0.37, tile.k + random_between(&random, 0.1, 0.9));
        f.options.snap = random_between(&random, 1, 6);
        f.options.algorithm = (const uint32_t[]){NG_ALGORITHM_AUTO, NG_ALGORITHM_ASTAR, NG_ALGORITHM_DSTAR,
                                                 NG_ALGORITHM_DIJKSTRA}[round % 4];
        plain_dijkstra(&plain, &start, 1, NG_DIAGONALS_STRICT);
        double nearest = INFINITY, cheapest = INFINITY;
        for (int n = 0; n < 2 * 24 * 16; n++) {
            ng_cell cell = {n % 24, n / 24 % 16};
            double distance = apart(center(&f, cell), goal);
            if (isinf(plain_cost(&plain, cell)) || distance > f.options.snap) continue;
            nearest = fmin(nearest, distance);
            if (n >= 24 * 16 && distance <= nearest + 1) cheapest = fmin(cheapest, plain_cost(&plain, cell));
        }
        ng_path_info info = find(&f, center(&f, start), goal);
        if (!plain_is_free(&plain, tile.i, tile.k)) {
            assert_near(info.outcome == NG_FOUND ? info.cost : INFINITY, cheapest, 1e-6);
            snapped += info.outcome == NG_FOUND;
        }
        plain_free(&plain);
        close_world(&f);
    }
    assert_true(snapped > rounds(1500) / 20);
}

/* 5525 is the sum of two squares in 180 ways. */
TEST(any_number_of_tied_ends_share_one_search) {
    enum { RADIUS = 5525, SPAN = 2 * RADIUS + 3 };
    fixture f = open_world(desc_of(400, 400));
    add(&f, sphere_at(200, 0, 200, 60.3));
    f.options.algorithm = NG_ALGORITHM_ASTAR;
    f.options.flags = NG_OPTION_PARTIAL;
    ng_path_info info = find(&f, at(2.5, 190.5), at(200, 200));
    assert_true(info.outcome == NG_PARTIAL && info.expanded < 2000);
    close_world(&f);
    if (rounds(10) < 10) return;
    f = open_world(desc_of(SPAN, SPAN));
    ng_vec3 middle = at(RADIUS + 1.5, RADIUS + 1.5);
    add(&f, sphere_at(middle.x, 0, middle.z, RADIUS - 0.501 - 1e-5));
    f.options.flags = NG_OPTION_PARTIAL;
    assert_near(find(&f, at(middle.x, SPAN - 0.5), middle).cost, 1, 0);
    assert_near(find(&f, at(middle.x, 0.5), middle).cost, 1, 0);
    close_world(&f);
}

TEST(snapping_finds_the_nearest_cell_in_sight) {
    enum { SHAPES = 30 };
    rng random = {26};
    for (int round = 0; round < rounds(1000); round++) {
        fixture f = open_world(desc_of(40, 30));
        static plain_outline outlines[SHAPES];
        ng_vec3 point = at(20.123, 15.321);
        bool is_buried = false;
        for (int n = 0; n < SHAPES; n++) {
            ng_obstacle shape =
                n % 2 ? turned(box_at(0, 1, 0, 0.2, 4, 4), random_between(&random, 0, 180)) : sphere_at(0, 1, 0, 0.8);
            shape.position.x = random_between(&random, 13, 27);
            shape.position.z = random_between(&random, 8, 22);
            if (n < round % 9) {
                ng_rect wall = {(int)shape.position.x, (int)shape.position.z, n % 2 ? 3 : 1, n % 2 ? 1 : 3};
                write_tiles(&f, wall, false);
                shape = box_at(wall.i + wall.width / 2.0, 0, wall.k + wall.depth / 2.0, wall.width, 9, wall.depth);
            } else {
                add(&f, shape);
            }
            outlines[n] = plain_outline_of(&shape, 0.05, 2);
            is_buried = is_buried || plain_clearance(&outlines[n], point, point, 1) <= 0;
        }
        use_agent(&f, 2.5, 2);
        double nearest = INFINITY;
        for (int n = 0; n < 40 * 30; n++) {
            ng_vec3 other = center(&f, (ng_cell){n % 40, n / 40});
            bool will_do = apart(point, other) < nearest && ng_grid_is_walkable(f.grid, other);
            for (int shape = 0; shape < SHAPES && will_do && !is_buried; shape++)
                will_do = plain_clearance(&outlines[shape], point, other, 1) > 0;
            if (will_do) nearest = apart(point, other);
        }
        ng_vec3 got;
        int32_t found;
        OK(ng_grid_nearest_walkable(f.grid, point, INFINITY, &got, &found, NULL));
        assert_near(found ? apart(point, got) : INFINITY, nearest, 1e-9);
        close_world(&f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_of_the_ends_are_reported_in_order),
        cmocka_unit_test(a_budget_ends_the_search_exactly),
        cmocka_unit_test(snapping_never_reaches_across_an_obstacle_from_outside_it),
        cmocka_unit_test(a_partial_path_ends_at_the_cheapest_of_the_nearest_reachable_cells),
        cmocka_unit_test(an_agent_that_is_clear_may_stand_in_a_blocked_cell),
        cmocka_unit_test(classic_rules_match_a_plain_list_node_for_node),
        cmocka_unit_test(a_goal_snaps_to_the_cheapest_of_the_nearest_cells_that_the_start_can_reach),
        cmocka_unit_test(any_number_of_tied_ends_share_one_search),
        cmocka_unit_test(snapping_finds_the_nearest_cell_in_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
