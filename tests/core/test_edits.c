/* Edits, and everything that is derived from the cells they change. */
#include "plain.h"

#include "core/grid/grid.h"

static void assert_same_bits(const bitmap *got, const bitmap *wanted) {
    assert_memory_equal(got->words, wanted->words, bitmap_size(got) * sizeof(uint64_t));
}

static void assert_same_map(const cell_map *got, const cell_map *wanted) {
    assert_same_bits(&got->walkable, &wanted->walkable);
    for (int d = 0; d < STRAIGHTS; d++) assert_same_bits(&got->scan_rows[d], &wanted->scan_rows[d]);
    for (int32_t k = 0; k < got->depth; k++) {
        size_t row = map_index(got, 0, k), width = (size_t)got->width;
        assert_memory_equal(got->neighbours + row, wanted->neighbours + row, width);
        assert_memory_equal(got->jumps + row, wanted->jumps + row, width);
        if (!got->factors || !wanted->factors) continue;
        assert_memory_equal(got->factors + row, wanted->factors + row, width * sizeof *got->factors);
        assert_memory_equal(got->unlike + row, wanted->unlike + row, width);
    }
    assert_true(got->walkable_count == wanted->walkable_count && got->jump_point_count == wanted->jump_point_count);
    assert_true(got->costs.low == wanted->costs.low && got->costs.high == wanted->costs.high);
}

static void assert_regions_are_right(const fixture *f, uint32_t diagonals) {
    plain_grid plain = plain_copy(f);
    size_t count = (size_t)plain.width * (size_t)plain.depth;
    uint32_t *wanted = plain_regions(&plain, diagonals), *got = calloc(count, sizeof *got);
    OK(ng_grid_read_regions(f->grid, f->all, diagonals, got, NULL));
    assert_memory_equal(got, wanted, count * sizeof *got);
    free(got);
    free(wanted);
    plain_free(&plain);
}

/* The fresh world is built by the portable code, so this also holds the vector code to it. */
static void assert_equals_a_rebuild(const fixture *f, const ng_agent *agent, const ng_grid *agent_grid) {
    ng_world_desc desc = f->desc;
    desc.flags |= NG_WORLD_BEGIN_BATCH;
    fixture fresh = open_world(desc);
    fresh.grid->map.wide_vectors = fresh.grid->regions.wide_vectors = false;
    uint8_t *tiles = calloc((size_t)f->cells.width, (size_t)f->cells.depth);
    OK(ng_world_read_walkable(f->world, f->all, tiles, NULL));
    OK(ng_world_write_walkable(fresh.world, f->all, tiles, NULL));
    free(tiles);
    ng_obstacle shape;
    for (ng_obstacle_id id = 0; (id = ng_world_next_obstacle(f->world, id)); add(&fresh, shape))
        OK(ng_world_get_obstacle(f->world, id, &shape, sizeof shape, NULL));
    OK(ng_world_end_batch(fresh.world, NULL));
    assert_same_map(&f->grid->map, &fresh.grid->map);
    assert_regions_are_right(&fresh, NG_DIAGONALS_ALWAYS);
    OK(ng_grid_create(fresh.world, agent, &fresh.grid, NULL));
    assert_same_map(&agent_grid->map, &fresh.grid->map);
    close_world(&fresh);
}

static void write_random_patch(rng *random, fixture *f, int side, int blocked_in_ten) {
    uint8_t tiles[12 * 12];
    for (int n = 0; n < COUNT(tiles); n++) tiles[n] = random_below(random, 10) >= blocked_in_ten;
    ng_cell corner = random_cell(random, f);
    ng_rect cells = {corner.i, corner.k, (int)fmin(side, f->cells.width - corner.i),
                     (int)fmin(side, f->cells.depth - corner.k)};
    OK(ng_world_write_walkable(f->world, cells, tiles, NULL));
}

static void edit_at_random(rng *random, fixture *f, ng_obstacle_id *id) {
    ng_obstacle shape = random_shape(random, f, random_below(random, 30) ? 1.5 : 40);
    if (random_below(random, 5) == 0) shape = as_cost_area(shape, random_between(random, 0.1, 9));
    int kind = random_below(random, 5);
    if (kind == 0) {
        write_random_patch(random, f, 4, 1);
    } else if (!*id) {
        *id = add(f, shape);
    } else if (kind == 1) {
        OK(ng_world_remove(f->world, *id, NULL));
        *id = 0;
    } else if (kind == 2) {
        OK(ng_world_update(f->world, *id, &shape, NULL));
    } else {
        OK(ng_world_get_obstacle(f->world, *id, &shape, sizeof shape, NULL));
        shape.position.x += random_between(random, -2, 2) * f->cells.cell_size;
        OK(ng_world_move(f->world, *id, shape.position, NULL));
    }
}

TEST(thousands_of_random_edits_equal_a_rebuild) {
    static const int sizes[][2] = {{150, 70}, {64, 64}, {65, 129}, {330, 12}};
    rng random = {4};
    for (int round = 0; round < COUNT(sizes); round++) {
        fixture f = open_world(random_desc(&random, sizes[round][0], sizes[round][1]));
        ng_agent agent;
        ng_grid *agent_grid;
        ng_agent_init(&agent, sizeof agent);
        agent.radius = 1.3 * f.cells.cell_size;
        agent.margin = round % 2 * 2 * f.cells.cell_size;
        OK(ng_grid_create(f.world, &agent, &agent_grid, NULL));
        ng_obstacle_id ids[60] = {0};
        for (int step = 0; step < rounds(200); step++) {
            if (step % 4 == 0) OK(ng_world_begin_batch(f.world, NULL));
            for (int n = 0; n < (step % 40 ? 4 : 50); n++)
                edit_at_random(&random, &f, &ids[random_below(&random, COUNT(ids))]);
            if (step % 4 == 0) OK(ng_world_end_batch(f.world, NULL));
            assert_equals_a_rebuild(&f, &agent, agent_grid);
            assert_regions_are_right(&f, step % 2 ? NG_DIAGONALS_STRICT : NG_DIAGONALS_ALWAYS);
        }
        close_world(&f);
    }
}

/* Near these densities one cell often joins or parts two large regions. */
TEST(regions_stay_right_where_the_ground_is_barely_joined) {
    rng random = {5};
    for (int corners = 0; corners < 2; corners++) {
        fixture f = open_random_map(&random, 135, 40, corners ? 0.6 : 0.4);
        for (int step = 0; step < rounds(2000); step++) {
            write_random_patch(&random, &f, step % 3 ? 2 : 12, corners ? 6 : 4);
            assert_regions_are_right(&f, corners ? NG_DIAGONALS_ALWAYS : NG_DIAGONALS_STRICT);
        }
        close_world(&f);
    }
}

TEST(removing_one_of_two_overlapping_obstacles_keeps_shared_cells_blocked) {
    fixture f = open_world(desc_of(12, 8));
    ng_obstacle_id first = add(&f, sphere_at(3.5, 0, 3.5, 1)), second = add(&f, sphere_at(4.5, 0, 3.5, 1));
    ng_obstacle_id huge = add(&f, sphere_at(0, 0, 0, NG_MAX_LENGTH)), far = add(&f, box_at(-1e9, 0, 5, 1, 1, 1));
    assert_int_equal(blocked_count(&f), 12 * 8);
    OK(ng_world_remove(f.world, huge, NULL));
    OK(ng_world_remove(f.world, far, NULL));
    assert_int_equal(blocked_count(&f), 12);
    assert_true(ng_grid_is_blocked_by(f.grid, at(2.5, 3.5), first) &&
                !ng_grid_is_blocked_by(f.grid, at(2.5, 3.5), second));
    OK(ng_world_remove(f.world, first, NULL));
    assert_int_equal(blocked_count(&f), 9);
    close_world(&f);
}

TEST(a_stale_id_is_an_error_even_after_its_slot_is_used_again) {
    fixture f = open_world(desc_of(8, 8));
    ng_obstacle_id stale = add(&f, sphere_at(2, 0, 2, 1));
    OK(ng_world_remove(f.world, stale, NULL));
    assert_int_not_equal(add(&f, sphere_at(5, 0, 5, 1)), stale);
    const ng_obstacle_id bad[] = {stale, 0, UINT64_MAX, stale + 1};
    for (int n = 0; n < COUNT(bad); n++) {
        assert_int_equal(ng_world_remove(f.world, bad[n], NULL), NG_ERROR_STALE_ID);
        assert_int_equal(ng_world_move(f.world, bad[n], at(1, 1), NULL), NG_ERROR_STALE_ID);
    }
    close_world(&f);
}

TEST(a_million_adds_and_removes_leave_memory_flat) {
    ledger books = {0};
    ng_world_desc desc = desc_of(96, 16);
    desc.allocator = allocator_of(&books);
    fixture f = open_world(desc);
    OK(ng_world_remove(f.world, add(&f, sphere_at(1, 0, 1, 1)), NULL));
    long calls = books.calls;
    for (int n = 0; n < rounds(1000000); n++)
        OK(ng_world_remove(f.world, add(&f, sphere_at(n % 96, 0, n % 17, 0.4)), NULL));
    assert_int_equal(books.calls, calls);
    assert_int_equal(blocked_count(&f), 0);
    close_world(&f);
    assert_int_equal(books.live, 0);
}

TEST(the_log_tells_what_changed_and_covers_what_it_has_forgotten) {
    fixture f = open_world(desc_of(40, 40));
    uint64_t before = ng_world_revision(f.world);
    ng_obstacle_id id = add(&f, sphere_at(5.5, 0, 7.5, 0.1));
    add(&f, sphere_at(20, 9, 20, 1));
    OK(ng_world_move(f.world, id, at(30.5, 7.5), NULL));
    assert_int_equal(ng_world_revision(f.world), before + 3);
    ng_change changes[4];
    assert_int_equal(ng_grid_changes(f.grid, before, changes, 4), 3);
    assert_memory_equal(&changes[0], (&(ng_change){before + 1, {5, 7, 1, 1}, NG_CHANGE_CLOSED, 0}), sizeof *changes);
    assert_int_equal(ng_grid_changes(f.grid, before + 1, changes, 1), 1);
    assert_memory_equal(&changes[0], (&(ng_change){before + 3, {5, 7, 26, 1}, NG_CHANGE_CLOSED | NG_CHANGE_OPENED, 0}),
                        sizeof *changes);
    assert_int_equal(ng_grid_changes(f.grid, before + 3, changes, 4), 0);
    for (int n = 0; n < 1100; n++) OK(ng_world_move(f.world, id, at(1.5 + n % 2, 1.5), NULL));
    assert_int_equal(ng_grid_changes(f.grid, before, changes, 4), 1);
    assert_memory_equal(&changes[0].cells, &f.all, sizeof f.all);
    close_world(&f);
}

TEST(queries_wait_for_the_end_of_a_batch) {
    fixture f = open_world(desc_of(8, 8));
    OK(ng_world_begin_batch(f.world, NULL));
    add(&f, sphere_at(4, 0, 4, 1));
    assert_int_equal(ng_find_path(f.search, f.grid, at(1, 1), at(7, 7), NULL, f.path, NULL), NG_ERROR_STATE);
    OK(ng_world_end_batch(f.world, NULL));
    assert_int_equal(ng_world_end_batch(f.world, NULL), NG_ERROR_STATE);
    assert_int_equal(blocked_count(&f), 4);
    close_world(&f);
}

TEST(asking_about_a_shape_gives_the_same_as_placing_it) {
    enum { STARTS = 6 };
    rng random = {6};
    size_t total = 0;
    for (int round = 0; round < rounds(4000); round++) {
        fixture f = open_random_map(&random, 70, 14, round % 4 == NG_DIAGONALS_ALWAYS ? 0.45 : 0.25);
        uint32_t diagonals = (uint32_t)round % 4;
        if (round % 8 == 0) use_agent(&f, random_between(&random, 0.1, 0.49), 2);
        ng_vec3 points[STARTS + 2];
        for (int n = 0; n < COUNT(points); n++) {
            points[n] = center(&f, random_free_cell(&random, &f));
            points[n].x += random_between(&random, -0.5, 0.5);
        }
        ng_obstacle shape = random_shape(&random, &f, round % 3 ? 2 : 0.4);
        /* Often right beside an end. */
        if (round % 3 == 0)
            shape.position = at(points[round % 7].x + random_between(&random, -1.5, 1.5), points[round % 7].z);
        uint8_t cut[STARTS];
        size_t count;
        OK(ng_would_cut_off(f.search, f.grid, &shape, (ng_points){points, STARTS}, (ng_points){points + STARTS, 2},
                            diagonals, cut, &count, NULL));
        int32_t reaches[2][STARTS] = {{0}}, one;
        for (int placed = 0; placed < 2; placed++, add(&f, shape)) {
            for (int n = 0; n < 2 * STARTS; n++) {
                OK(ng_grid_can_reach(f.grid, points[n / 2], points[STARTS + n % 2], diagonals, &one, NULL));
                reaches[placed][n / 2] |= one;
            }
        }
        total += count;
        for (int n = 0; n < STARTS; count -= cut[n++]) assert_int_equal(cut[n], reaches[0][n] && !reaches[1][n]);
        assert_int_equal(count, 0);
        close_world(&f);
    }
    assert_true(total > 10);
}

TEST(a_wall_across_a_large_world_cuts_off_only_when_it_leaves_no_gap) {
    fixture f = open_world(desc_of(700, 500));
    ng_vec3 start = at(5, 5), goal = at(690, 490);
    for (int has_gap = 0; has_gap < 2; has_gap++) {
        ng_obstacle wall = box_at(350, 0, has_gap ? 247 : 250, 1, 2, 500);
        size_t count;
        OK(ng_would_cut_off(f.search, f.grid, &wall, (ng_points){&start, 1}, (ng_points){&goal, 1}, 0, NULL, &count,
                            NULL));
        assert_int_equal(count, !has_gap);
    }
    close_world(&f);
}

TEST(long_slanting_shapes_that_are_mapped_in_strips_equal_a_rebuild) {
    rng random = {27};
    fixture f = open_world(desc_of(420, 400)), body = f;
    ng_agent agent = use_margin(&body, 2.5, 3);
    ng_obstacle_id id = add(&f, sphere_at(0, 0, 0, 1));
    ng_obstacle wall;
    for (int step = 0; step < rounds(120); step++) {
        if (step % 3 == 0) {
            wall = box_at(200, 0, 200, random_between(&random, 0.1, 9), random_between(&random, 400, 700), 2);
            wall.shape = step % 2 ? NG_SHAPE_CAPSULE : NG_SHAPE_BOX;
            wall.height = wall.size.y;
            wall.rotation = ng_quat_from_euler((ng_vec3){step % 4 ? 90 : 89.5, random_between(&random, 0, 180), 0});
            if (step % 5 == 0) wall = as_cost_area(wall, 0.5);
        }
        wall.position.x += random_between(&random, -9, 9);
        OK(ng_world_update(f.world, id, &wall, NULL));
        assert_equals_a_rebuild(&f, &agent, body.grid);
        assert_regions_are_right(&f, NG_DIAGONALS_STRICT);
    }
    close_world(&f);
}

TEST(moving_a_slanting_wall_logs_only_the_cells_along_it) {
    fixture f = open_world(desc_of(1000, 1000));
    ng_obstacle_id wall = add(&f, turned(box_at(500, 0, 500, 1200, 2, 1), 45));
    uint64_t before = ng_world_revision(f.world);
    OK(ng_world_move(f.world, wall, at(500, 502), NULL));
    ng_change changes[64];
    int logged = 0;
    for (uint32_t n = ng_grid_changes(f.grid, before, changes, 64); n-- > 0;)
        logged += changes[n].cells.width * changes[n].cells.depth;
    assert_in_range(logged, 1200, 850 * 850 / 8);
    close_world(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thousands_of_random_edits_equal_a_rebuild),
        cmocka_unit_test(regions_stay_right_where_the_ground_is_barely_joined),
        cmocka_unit_test(removing_one_of_two_overlapping_obstacles_keeps_shared_cells_blocked),
        cmocka_unit_test(a_stale_id_is_an_error_even_after_its_slot_is_used_again),
        cmocka_unit_test(a_million_adds_and_removes_leave_memory_flat),
        cmocka_unit_test(the_log_tells_what_changed_and_covers_what_it_has_forgotten),
        cmocka_unit_test(queries_wait_for_the_end_of_a_batch),
        cmocka_unit_test(asking_about_a_shape_gives_the_same_as_placing_it),
        cmocka_unit_test(a_wall_across_a_large_world_cuts_off_only_when_it_leaves_no_gap),
        cmocka_unit_test(long_slanting_shapes_that_are_mapped_in_strips_equal_a_rebuild),
        cmocka_unit_test(moving_a_slanting_wall_logs_only_the_cells_along_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
