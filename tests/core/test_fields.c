/* Fields against a plain Dijkstra, and against fresh ones after edits. */
#include "plain.h"

TEST(a_field_holds_the_cost_and_the_way_to_the_nearest_goal) {
    rng random = {12};
    for (int round = 0; round < rounds(100); round++) {
        fixture f = open_varied_world(&random, round, round % 2);
        ng_cell goals[3];
        ng_vec3 points[3];
        for (int n = 0; n < 3; n++) points[n] = center(&f, goals[n] = random_free_cell(&random, &f));
        ng_field_options how;
        ng_field *field;
        ng_field_options_init(&how, sizeof how);
        how.diagonals = f.options.diagonals = (uint32_t)random_below(&random, 4);
        if (round % 3 == 0) how.range = 12;
        OK(ng_field_create(f.grid, (ng_points){points, 1}, &how, &field, NULL));
        OK(ng_field_set_goals(field, (ng_points){points, 3}, NULL));
        add(&f, random_shape(&random, &f, 2));
        OK(ng_field_update(field, NULL));
        plain_grid plain = plain_copy(&f);
        plain_dijkstra(&plain, goals, 3, how.diagonals);
        for (int n = 0; n < plain.width * plain.depth; n++) {
            ng_cell cell = {n % plain.width, n / plain.width};
            ng_field_sample sample;
            OK(ng_field_read(field, (ng_rect){cell.i, cell.k, 1, 1}, &sample, NULL));
            assert_near(sample.cost, plain.costs[n] <= how.range + 1e-5 ? plain.costs[n] : INFINITY, 1e-6);
            assert_near(ng_field_sample_at(field, center(&f, cell)).cost, sample.cost, 0);
            if (n % 50 == 0) OK(ng_field_find_path(field, center(&f, cell), NULL, f.path, NULL));
            if (n % 50 == 0) assert_int_equal(ng_path_outcome(f.path) == NG_FOUND, isfinite(sample.cost) != 0);
            if (sample.cost == 0 || isinf(sample.cost)) continue;
            ng_cell next = {cell.i + (int)lround(sample.direction.x), cell.k + (int)lround(sample.direction.z)};
            assert_near(plain_step(&plain, cell, next, how.diagonals) + plain_cost(&plain, next), plain.costs[n], 2e-6);
        }
        plain_free(&plain);
        ng_field_destroy(field);
        close_world(&f);
    }
}

TEST(a_field_notices_a_move_that_changes_no_flag) {
    fixture f = open_world(desc_of(40, 40));
    use_agent(&f, 0.3, 2);
    ng_obstacle_id wall = add(&f, box_at(20.25, 0, 20, 1, 2, 10));
    ng_vec3 goal = at(20.95, 20.5);
    ng_field *field;
    OK(ng_field_create(f.grid, (ng_points){&goal, 1}, NULL, &field, NULL));
    uint64_t blocked = blocked_count(&f);
    assert_true(isinf(ng_field_sample_at(field, at(30.5, 20.5)).cost));
    OK(ng_world_move(f.world, wall, at(20.1, 20), NULL));
    assert_int_equal(blocked_count(&f), blocked);
    assert_int_equal(ng_field_find_path(field, at(30.5, 20.5), NULL, f.path, NULL), NG_ERROR_STATE);
    OK(ng_field_update(field, NULL));
    assert_near(ng_field_sample_at(field, at(30.5, 20.5)).cost, 9, 1e-9);
    /* One that leaves the goal as it was needs no update. */
    OK(ng_world_move(f.world, wall, at(20.09, 20), NULL));
    OK(ng_field_find_path(field, at(30.5, 20.5), NULL, f.path, NULL));
    ng_field_destroy(field);
    close_world(&f);
}

static void assert_same_samples(const fixture *f, const ng_field *got, const ng_field *wanted) {
    size_t count = (size_t)f->all.width * (size_t)f->all.depth;
    ng_field_sample *samples = calloc(2 * count, sizeof *samples);
    OK(ng_field_read(got, f->all, samples, NULL));
    OK(ng_field_read(wanted, f->all, samples + count, NULL));
    assert_memory_equal(samples, samples + count, count * sizeof *samples);
    free(samples);
}

TEST(an_updated_field_equals_a_fresh_one_in_every_cost_and_direction) {
    rng random = {29};
    for (int round = 0; round < rounds(300); round++) {
        fixture f = open_varied_world(&random, round, round % 3 == 0);
        ng_field_options how;
        ng_field_options_init(&how, sizeof how);
        how.diagonals = round % 4 ? (uint32_t)random_below(&random, 4) : NG_DIAGONALS_STRICT;
        if (round % 4 == 0) use_margin(&f, 0.3, round % 8 ? 0 : 1);
        if (round % 5 == 0) how.range = 15;
        ng_vec3 goals[4];
        for (int n = 0; n < COUNT(goals); n++) goals[n] = center(&f, random_free_cell(&random, &f));
        goals[3] = goals[2];
        ng_points some = {goals, 1 + (size_t)random_below(&random, COUNT(goals))};
        ng_field *field, *fresh;
        OK(ng_field_create(f.grid, some, &how, &field, NULL));
        ng_obstacle_id ids[5] = {0};
        for (int step = 0; step < 40; step++) {
            ng_obstacle shape = random_shape(&random, &f, 0.8);
            if (round % 2 && step % 3 == 0) shape = as_cost_area(shape, random_between(&random, 0.1, 4));
            if (step % 9 == 0) shape.position = goals[step % 3];
            ng_obstacle_id *id = &ids[random_below(&random, COUNT(ids))];
            if (*id) OK(ng_world_remove(f.world, *id, NULL));
            *id = add(&f, shape);
            if (step % 4 == 0) continue;
            OK(ng_field_update(field, NULL));
            OK(ng_field_create(f.grid, some, &how, &fresh, NULL));
            assert_same_samples(&f, field, fresh);
            ng_field_destroy(fresh);
        }
        ng_field_destroy(field);
        close_world(&f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_holds_the_cost_and_the_way_to_the_nearest_goal),
        cmocka_unit_test(a_field_notices_a_move_that_changes_no_flag),
        cmocka_unit_test(an_updated_field_equals_a_fresh_one_in_every_cost_and_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
