/* How much a search has to expand, over cost areas, with an index and with a weight, and what it still answers. */
#include "plain.h"

enum { TRIPS = 24 };

typedef struct trips {
    ng_cell start;
    ng_cell goals[TRIPS];
} trips;

/* The same seed gives the same town, which has a building for every 300 cells. */
static fixture open_town(ng_world_desc desc, uint64_t seed) {
    rng random = {seed};
    fixture f = open_world(desc);
    for (int n = 0; n < f.cells.width * f.cells.depth / 300; n++) {
        ng_vec3 place = center(&f, random_cell(&random, &f));
        double width = random_between(&random, 3, 12);
        double depth = random_between(&random, 3, 12);
        add(&f, turned(box_at(place.x, 0, place.z, width, 4, depth), random_between(&random, 0, 90)));
    }
    return f;
}

static void add_round_areas(fixture *f, uint64_t seed, int count, double radius, double cost) {
    rng random = {seed};
    for (int n = 0; n < count; n++) {
        ng_vec3 place = center(f, random_cell(&random, f));
        add(f, as_cost_area(sphere_at(place.x, 0, place.z, radius), cost));
    }
}

static void add_roads_and_woods(fixture *f, uint64_t seed) {
    double side = f->cells.size_x;
    add(f, as_cost_area(turned(box_at(side / 2, 0, side / 4, side, 1, 4), 8), 0.5));
    add(f, as_cost_area(turned(box_at(side / 2, 0, side / 2, side, 1, 4), 70), 0.5));
    add_round_areas(f, seed, 6, side / 10, 3);
}

static bool can_reach(const fixture *f, ng_cell from, ng_cell to) {
    int32_t reaches;
    OK(ng_grid_can_reach(f->grid, center(f, from), center(f, to), NG_DIAGONALS_STRICT, &reaches, NULL));
    return reaches;
}

static trips random_trips(rng *random, const fixture *f) {
    trips made;
    /* A start that reaches a cell taken at random is hardly ever in a backyard. */
    do {
        made.start = random_free_cell(random, f);
    } while (!can_reach(f, made.start, random_cell(random, f)));
    for (int n = 0; n < TRIPS; n++) {
        do {
            made.goals[n] = random_free_cell(random, f);
        } while (!can_reach(f, made.start, made.goals[n]));
    }
    return made;
}

/* Holds every path to a plain Dijkstra's cost, times the weight, and returns the sum of the expansions. */
static double effort_of(fixture *f, const trips *asked) {
    plain_grid plain = plain_copy(f);
    plain_dijkstra(&plain, &asked->start, 1, NG_DIAGONALS_STRICT);
    double expanded = 0;
    for (int n = 0; n < TRIPS; n++) {
        ng_path_info info = find(f, center(f, asked->start), center(f, asked->goals[n]));
        double least = plain_cost(&plain, asked->goals[n]);
        expanded += (double)info.expanded;
        assert_int_equal(info.outcome == NG_FOUND, isfinite(least) != 0);
        if (info.outcome != NG_FOUND) continue;
        plain_check_path(&plain, f, asked->start, asked->goals[n]);
        if (info.cost > least * f->options.weight * (1 + 1e-6))
            fail_msg("a path costs %.9g with weight %g, and the cheapest %.9g", info.cost, f->options.weight, least);
    }
    plain_free(&plain);
    return expanded;
}

static void check_ratio(const char *what, double effort, double usual, double most) {
    if (!(effort <= most * usual)) fail_msg("%s: %g expansions against %g, over %g times", what, effort, usual, most);
}

static ng_grid_info info_of(const fixture *f) {
    ng_grid_info info;
    ng_grid_get_info(f->grid, &info, sizeof info);
    return info;
}

static ng_status prepare_within(fixture *f, int64_t max_bytes, ng_error *error) {
    ng_prepare_options how;
    ng_prepare_options_init(&how, sizeof how);
    how.max_bytes = max_bytes;
    return ng_grid_prepare(f->grid, &how, error);
}

TEST(an_index_keeps_within_its_budget_and_a_larger_one_saves_more) {
    for (int with_costs = 0; with_costs < 2; with_costs++) {
        ledger books = {0};
        rng random = {40};
        ng_world_desc desc = desc_of(160, 160);
        desc.allocator = allocator_of(&books);
        fixture f = open_town(desc, 1);
        add(&f, box_at(80, 0, 60, 2, 4, 140));
        if (with_costs) add_roads_and_woods(&f, 2);
        trips asked = random_trips(&random, &f);
        effort_of(&f, &asked);
        size_t unprepared_bytes = books.live_bytes;
        OK(ng_grid_prepare(f.grid, NULL, NULL));
        int64_t full_bytes = (int64_t)info_of(&f).index_bytes;
        double full_effort = effort_of(&f, &asked);
        double effort = 0;
        int accepted = 0;
        for (int64_t budget = full_bytes - 1; prepare_within(&f, budget, NULL) == NG_OK; budget -= budget / 8) {
            /* The index's own header is not counted. */
            enum { HEADER_BYTES = 2048 };
            assert_in_range(info_of(&f).index_bytes, 1, budget);
            assert_in_range(books.live_bytes - unprepared_bytes, 1, budget + HEADER_BYTES);
            effort = effort_of(&f, &asked);
            accepted++;
        }
        assert_true(accepted >= 3);
        check_ratio("the largest index against the smallest", full_effort, effort, 0.95);
        close_world(&f);
    }
}

TEST(too_small_a_budget_is_refused_with_the_least_that_would_do) {
    fixture f = open_town(desc_of(100, 100), 3);
    ng_error error;
    assert_int_equal(prepare_within(&f, -2, &error), NG_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "max_bytes"));
    assert_int_equal(prepare_within(&f, 0, &error), NG_ERROR_LIMIT);
    assert_non_null(strstr(error.message, "max_bytes"));
    assert_int_equal(info_of(&f).preparation, NG_UNPREPARED);

    int64_t least = strtoll(strrchr(error.message, ' '), NULL, 10);
    OK(prepare_within(&f, least, NULL));
    assert_int_equal(prepare_within(&f, least - 1, NULL), NG_ERROR_LIMIT);
    assert_int_equal(info_of(&f).preparation, NG_PREPARED);
    assert_int_equal(info_of(&f).index_bytes, least);
    close_world(&f);
}

/* Two grids of one world differ only in the index, so fewer expansions show that it was read. */
TEST(an_index_over_costs_and_margins_is_read_and_stays_exact_while_dynamic_obstacles_move) {
    rng random = {41};
    for (int round = 0; round < 3 * rounds(4); round++) {
        bool has_areas = round % 3 != 0;
        double margin = round % 3 == 1 ? 0 : 2;
        fixture f = open_town(desc_of(100, 100), (uint64_t)round);
        if (has_areas) add_roads_and_woods(&f, (uint64_t)round + 50);
        ng_obstacle_id moving[6];
        for (int n = 0; n < COUNT(moving); n++) {
            ng_obstacle shape = random_shape(&random, &f, 1);
            shape.flags = NG_OBSTACLE_DYNAMIC;
            moving[n] = add(&f, shape);
        }
        use_margin(&f, 0.4, margin);
        fixture unprepared = f;
        use_margin(&f, 0.4, margin);
        OK(ng_grid_prepare(f.grid, NULL, NULL));
        for (int step = 0; step < 3; step++) {
            for (int n = 0; n < COUNT(moving); n++)
                OK(ng_world_move(f.world, moving[n], center(&f, random_cell(&random, &f)), NULL));
            trips asked = random_trips(&random, &f);
            assert_int_equal(info_of(&f).preparation, NG_PREPARED);
            check_ratio("prepared", effort_of(&f, &asked), effort_of(&unprepared, &asked), 0.5);
        }
        close_world(&f);
    }
}

TEST(a_far_road_or_a_few_puddles_hardly_add_to_a_search) {
    rng random = {42};
    for (int round = 0; round < rounds(4); round++) {
        fixture f = open_town(desc_of(300, 300), (uint64_t)round);
        use_agent(&f, 0.4, 2);
        trips asked = random_trips(&random, &f);
        double usual = effort_of(&f, &asked);
        ng_obstacle_id road = add(&f, as_cost_area(box_at(298, 0, 2, 2, 1, 2), 0.5));
        assert_true(info_of(&f).min_cost == 0.5);
        check_ratio("a far road", effort_of(&f, &asked), usual, 1.2);
        OK(ng_world_remove(f.world, road, NULL));
        add_round_areas(&f, (uint64_t)round + 50, 5, 4, 3);
        check_ratio("puddles", effort_of(&f, &asked), usual, 2);
        close_world(&f);
    }
}

TEST(a_weight_saves_expansions_and_keeps_its_bound) {
    static const uint32_t algorithms[] = {NG_ALGORITHM_ASTAR, NG_ALGORITHM_AUTO};
    rng random = {43};
    for (int round = 0; round < 2 * rounds(3); round++) {
        fixture f = open_town(desc_of(200, 200), (uint64_t)round);
        if (round % 2) add_roads_and_woods(&f, (uint64_t)round + 50);
        trips asked = random_trips(&random, &f);
        /* At uniform cost `auto` crosses the town in a few jumps, which leaves nothing to save. */
        for (int n = 0; n < (round % 2 ? COUNT(algorithms) : 1); n++) {
            f.options.algorithm = algorithms[n];
            f.options.weight = 1;
            double exact = effort_of(&f, &asked);
            f.options.weight = 1.2;
            check_ratio("weight 1.2", effort_of(&f, &asked), exact, 0.95);
            f.options.weight = 2;
            check_ratio("weight 2", effort_of(&f, &asked), exact, 0.6);
        }
        close_world(&f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_index_keeps_within_its_budget_and_a_larger_one_saves_more),
        cmocka_unit_test(too_small_a_budget_is_refused_with_the_least_that_would_do),
        cmocka_unit_test(an_index_over_costs_and_margins_is_read_and_stays_exact_while_dynamic_obstacles_move),
        cmocka_unit_test(a_far_road_or_a_few_puddles_hardly_add_to_a_search),
        cmocka_unit_test(a_weight_saves_expansions_and_keeps_its_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
