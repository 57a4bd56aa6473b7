/* Costs for each agent, ends that are not one point, and ranges. */
#include "../core/refusals.h"
#include "twin.h"

enum { TRIES = 3 };

typedef void trial(arena *site, twin *plain, ng_vec3 start, const double *costs);

/* The trial gets the plain costs from its start. */
static void try_everywhere(trial *run) {
    for (int round = 0; round < rounds(60); round++) {
        arena site = open_arena(round);
        if (round % 4 < 2) add_random_links(&site);
        if (round % 5 == 0) OK(ng_grid_prepare(site.level.f.grid, NULL, NULL));
        twin plain = twin_of(&site);
        for (int n = 0; n < TRIES; n++) {
            ng_vec3 start = random_place(&site);
            double *costs = costs_from(&plain, start);
            run(&site, &plain, start, costs);
            free(costs);
        }
        twin_free(&plain);
        close_arena(&site);
    }
}

static void try_within(arena *site, twin *plain, ng_vec3 start, const double *costs) {
    fixture *f = &site->level.f;
    ng_vec3 goal = plain->points[random_below(&site->random, plain->count)];
    f->options.within = random_between(&site->random, 0.5, 6) * f->cells.cell_size;
    double wanted = INFINITY;
    for (int n = 0; n < plain->count; n++)
        if (distance_in_3d(plain->points[n], goal) <= f->options.within) wanted = fmin(wanted, costs[n]);
    find(f, start, goal);
    check_cost(f->path, wanted);
    ng_field_options options;
    ng_field_options_init(&options, sizeof options);
    options.within = f->options.within;
    ng_field *field = NULL;
    OK(ng_field_create(f->grid, (ng_points){&goal, 1}, &options, &field, NULL));
    OK(ng_field_find_path(field, start, NULL, f->path, NULL));
    check_cost(f->path, wanted);
    ng_field_destroy(field);
}

TEST(within_ends_at_the_cheapest_cell_near_the_goal) {
    try_everywhere(try_within);
}

static void try_nearest(arena *site, twin *plain, ng_vec3 start, const double *costs) {
    fixture *f = &site->level.f;
    ng_vec3 goals[5];
    double wanted = INFINITY;
    for (int n = 0; n < COUNT(goals); n++) {
        goals[n] = random_place(site);
        wanted = fmin(wanted, costs[node_at(plain, goals[n])]);
    }
    size_t which = 0;
    OK(ng_find_nearest(f->search, f->grid, start, (ng_points){goals, COUNT(goals)}, NULL, f->path, &which, NULL));
    check_cost(f->path, wanted);
    check_cost(f->path, costs[node_at(plain, goals[which])]);
}

TEST(the_nearest_goal_is_the_cheapest) {
    try_everywhere(try_nearest);
}

static void try_range(arena *site, twin *plain, ng_vec3 start, const double *costs) {
    fixture *f = &site->level.f;
    ng_range range = {.from = start, .cost = random_between(&site->random, 0, 15) * f->cells.cell_size};
    size_t wanted = 0;
    for (int n = 0; n < plain->count; n++) wanted += costs[n] <= range.cost;
    ng_reached *cells = calloc((size_t)plain->count, sizeof *cells);
    size_t count = 0;
    OK(ng_find_reachable(f->search, f->grid, range, cells, (size_t)plain->count, &count, NULL));
    assert_int_equal(count, wanted);
    for (size_t n = 0; n < count; n++)
        assert_near(cells[n].cost, costs[node_at(plain, cells[n].point)], 1e-5 * (1 + range.cost));
    free(cells);
    ng_vec3 point;
    int32_t found = 0;
    OK(ng_find_random_point(f->search, f->grid, range, random_bits(&site->random), &point, &found, NULL));
    assert_true(found);
    assert_true(costs[node_at(plain, point)] <= range.cost);
}

TEST(a_range_lists_what_can_be_reached_and_a_random_point_is_in_it) {
    try_everywhere(try_range);
}

static void try_escape(arena *site, twin *plain, ng_vec3 start, const double *costs) {
    fixture *f = &site->level.f;
    ng_vec3 threats[2];
    threats[0] = random_place(site);
    threats[1] = random_place(site);
    double most = random_between(&site->random, 1, 12) * f->cells.cell_size;
    double *first = costs_from(plain, threats[0]);
    double *second = costs_from(plain, threats[1]);
    double safest = 0;
    for (int n = 0; n < plain->count; n++)
        if (costs[n] <= most) safest = fmax(safest, fmin(first[n], second[n]));
    OK(ng_find_escape(f->search, f->grid, start, (ng_points){threats, 2}, most, NULL, f->path, NULL));
    int end = node_at(plain, last_point(f->path));
    check_cost(f->path, costs[end]);
    assert_true(costs[end] <= most);
    assert_true(fmin(first[end], second[end]) >= safest * (1 - 1e-5));
    free(first);
    free(second);
}

TEST(an_escape_ends_as_far_from_the_threats_as_its_cost_allows) {
    try_everywhere(try_escape);
}

TEST(random_points_are_evenly_spread) {
    fixture f = open_map("..... ..#.. .....");
    ng_range range = {.from = center(&f, (ng_cell){0, 0}), .cost = INFINITY};
    int hits[15] = {0};
    for (uint64_t seed = 0; seed < 2800; seed++) {
        ng_vec3 point;
        int32_t found = 0;
        OK(ng_find_random_point(f.search, f.grid, range, seed, &point, &found, NULL));
        hits[5 * (int)point.z + (int)point.x]++;
    }
    for (int n = 0; n < COUNT(hits); n++) assert_near(hits[n], n == 7 ? 0 : 200, n == 7 ? 0 : 60);
    close_world(&f);
}

TEST(priority_decides_among_areas_and_an_agent_has_its_own_factors) {
    fixture f = open_world(desc_of(40, 3));
    ng_obstacle forest = as_cost_area(box_at(20, 0, 1.5, 60, 2, 9), 3);
    forest.layer = 4;
    add(&f, forest);
    ng_obstacle road = as_cost_area(forest, 0.5);
    road.layer = 5;
    ng_obstacle_id road_id = add(&f, road);
    ng_vec3 start = at(5.5, 1.5);
    ng_vec3 goal = at(15.5, 1.5);
    assert_near(find(&f, start, goal).cost, 30, 1e-6);
    ng_agent hover;
    ng_agent_init(&hover, sizeof hover);
    hover.costs[4] = 1;
    OK(ng_grid_create(f.world, &hover, &f.grid, NULL));
    assert_near(find(&f, start, goal).cost, 10, 1e-6);
    road.priority = 1;
    OK(ng_world_update(f.world, road_id, &road, NULL));
    assert_near(find(&f, start, goal).cost, 5, 1e-6);
    f.grid = ng_world_grid(f.world);
    assert_near(find(&f, start, goal).cost, 5, 1e-6);
    WITH(hover, it.costs[2] = 0.01, ng_agent_check(&it, &error), "costs");
    WITH(hover, it.drop = -1, ng_agent_check(&it, &error), "drop");
    WITH(f.options, it.within = -1, ng_options_check(&it, f.grid, &error), "within");
    close_world(&f);
}

TEST(a_prepared_grid_allows_for_a_dynamic_road_through_a_forest) {
    fixture f = open_world(desc_of(60, 40));
    add(&f, as_cost_area(box_at(30, 0, 10, 20, 2, 20), 10));
    ng_obstacle road = as_cost_area(box_at(30, 0, 5.5, 20, 2, 1), 1.25);
    road.flags |= NG_OBSTACLE_DYNAMIC;
    road.priority = 1;
    ng_obstacle_id id = add(&f, road);
    OK(ng_grid_prepare(f.grid, NULL, NULL));
    for (int row = 5; row < 12; row++) {
        OK(ng_world_move(f.world, id, at(30, row + 0.5), NULL));
        assert_near(find(&f, at(5.5, row + 0.5), at(55.5, row + 0.5)).cost, 55, 1e-6);
        ng_grid_info info;
        ng_grid_get_info(f.grid, &info, sizeof info);
        assert_int_equal(info.preparation, NG_PREPARED);
    }
    close_world(&f);
}

TEST(a_greedy_search_may_end_over_a_link_at_a_goal_that_it_never_expanded) {
    fixture f = open_world(desc_of(40, 1));
    ng_link link;
    ng_link_init(&link, sizeof link);
    link.from = at(10.5, 0.5);
    link.to = at(35.5, 0.5);
    link.cost = 2;
    OK(ng_world_add_link(f.world, &link, NULL, NULL));
    f.options.algorithm = NG_ALGORITHM_GREEDY;
    const ng_vec3 goals[] = {at(20.5, 0.5), at(35.5, 0.5)};
    size_t which = 0;
    OK(ng_find_nearest(f.search, f.grid, at(1.5, 0.5), (ng_points){goals, 2}, &f.options, f.path, &which, NULL));
    assert_int_equal(which, 1);
    check_cost(f.path, 11);
    close_world(&f);
}

TEST(a_field_aimed_at_a_building_leads_to_its_walls) {
    fixture f = open_world(desc_of(30, 30));
    write_tiles(&f, (ng_rect){10, 10, 8, 8}, false);
    ng_field_options options;
    ng_field_options_init(&options, sizeof options);
    options.flags = NG_FIELD_TO_WALLS;
    ng_vec3 inside = at(11.5, 12.5);
    ng_field *field = NULL;
    OK(ng_field_create(f.grid, (ng_points){&inside, 1}, &options, &field, NULL));
    assert_near(ng_field_sample_at(field, at(2.5, 14.5)).cost, 7, 1e-6);
    assert_near(ng_field_sample_at(field, at(25.5, 14.5)).cost, 7, 1e-6);
    ng_field_destroy(field);
    close_world(&f);
}

TEST(a_tower_that_cuts_off_any_grid_is_reported) {
    ng_world_desc desc = desc_of(30, 9);
    desc.flags = NG_WORLD_EDGE_WALL;
    fixture f = open_world(desc);
    ng_obstacle tower = box_at(15, 0, 2.9, 2, 4, 6);
    ng_vec3 start = at(3.5, 4.5);
    ng_vec3 goal = at(26.5, 4.5);
    for (int step = 0; step < 3; step++) {
        if (step == 1) use_agent(&f, 2, 2);
        if (step == 2) add_link(&f, link_between(at(8.5, 4.5), at(22.5, 4.5), 1, NG_LINK_ONE_WAY));
        size_t cut_count = 9;
        OK(ng_would_cut_off_any(f.search, f.world, &tower, (ng_points){&start, 1}, (ng_points){&goal, 1},
                                NG_DIAGONALS_STRICT, NULL, &cut_count, NULL));
        assert_int_equal(cut_count, step == 1);
    }
    close_world(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(within_ends_at_the_cheapest_cell_near_the_goal),
        cmocka_unit_test(the_nearest_goal_is_the_cheapest),
        cmocka_unit_test(a_range_lists_what_can_be_reached_and_a_random_point_is_in_it),
        cmocka_unit_test(an_escape_ends_as_far_from_the_threats_as_its_cost_allows),
        cmocka_unit_test(random_points_are_evenly_spread),
        cmocka_unit_test(priority_decides_among_areas_and_an_agent_has_its_own_factors),
        cmocka_unit_test(a_prepared_grid_allows_for_a_dynamic_road_through_a_forest),
        cmocka_unit_test(a_greedy_search_may_end_over_a_link_at_a_goal_that_it_never_expanded),
        cmocka_unit_test(a_field_aimed_at_a_building_leads_to_its_walls),
        cmocka_unit_test(a_tower_that_cuts_off_any_grid_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
