/* A query's own doors and costs, for paths, walkers and crowds. */
#include "../support/saves.h"
#include "course.h"

enum { RED = FIRST_AREA_LAYER, BLUE };

/* Those that have cost areas. */
static course *open_painted_course(int round) {
    return open_course(8 * (round / 2) + 2 + round % 2);
}

TEST(a_querys_costs_give_the_lines_of_an_agent_that_has_them) {
    double sum = 0;
    int count = 0;
    for (int round = 0; round < rounds(24); round++) {
        course *self = open_painted_course(round);
        fixture own = self->level.f;
        if (round % 3) prepare_navmesh(own.grid);
        ng_agent body = self->level.body;
        own.options.costs[RED] = body.costs[RED] = random_between(&self->random, 0.2, 1);
        own.options.costs[BLUE] = body.costs[BLUE] = random_between(&self->random, 1, 6);
        fixture *twin = &self->level.f;
        OK(ng_grid_create(twin->world, &body, &twin->grid, NULL));
        twin->options.algorithm = NG_ALGORITHM_AUTO;
        twin->options.smooth = NG_SMOOTH_LINE;
        look_again(self);
        for (int trip = 0; trip < 40; trip++) {
            ng_vec3 start = random_end(self);
            ng_vec3 goal = random_end(self);
            ng_path_info cell_path = find(twin, start, goal);
            if (cell_path.outcome != NG_FOUND) continue;
            double on_cells = sampled_cost(self, twin->path);
            double said = find(&own, start, goal).cost;
            double cost = sampled_cost(self, own.path);
            assert_true(fabs(said - cost) <= 0.03 * cost + cost_of_two_cells(self));
            if (cost > dearest_allowed(self, on_cells, cell_path.cost))
                fail_msg("round %d: %g against %g", round, cost, on_cells);
            sum += cost / on_cells;
            count++;
        }
        close_course(self);
    }
    assert_true(sum <= 1.03 * count);
}

/* Whether every point within `depth` of this one is in an area of some layers. A negative depth grows the areas. */
static bool is_in_area(const course *self, uint32_t layers, ng_vec3 point, double depth) {
    for (const piece *each = self->level.pieces; each < self->level.pieces + self->level.piece_count; each++) {
        ng_obstacle shape = each->obstacle;
        shape.size = (ng_vec3){shape.size.x - 2 * depth, shape.size.y - 2 * depth - 0.6, shape.size.z - 2 * depth};
        if (depth < 0) shape.size.y += 1.2;
        shape.radius -= depth;
        if (each->id && (layers >> shape.layer & 1) && shape.size.x > 0 && plain_distance(&shape, point) == 0)
            return true;
    }
    return false;
}

static bool enters_area(const course *self, uint32_t layers, const ng_path *path, double depth) {
    const ng_vec3 *points = ng_path_points(path);
    for (size_t n = 1; n < ng_path_point_count(path); n++) {
        int samples = 1 + (int)(2 * apart(points[n - 1], points[n]) / self->level.f.cells.cell_size);
        for (int sample = 0; sample <= samples; sample++) {
            if (is_in_area(self, layers, between(points[n - 1], points[n], (double)sample / samples), depth))
                return true;
        }
    }
    return false;
}

/* For ends that the cells join. */
static void check_barrier(course *self, ng_vec3 start, ng_vec3 goal) {
    fixture *f = &self->level.f;
    const double cell = f->cells.cell_size;
    ng_barrier found;
    OK(ng_find_barrier(f->grid, start, goal, &f->options, 0, &found, sizeof found, NULL));
    assert_int_equal(found.kind, find(f, start, goal).outcome == NG_FOUND ? NG_BARRIER_NONE : NG_BARRIER_AVOIDED);
    if (found.kind == NG_BARRIER_NONE) return;
    assert_true(apart(found.before, found.beyond) < 1.01 * cell);
    assert_true(is_in_area(self, f->options.avoid, found.beyond, -2 * cell));
    assert_int_equal(find(f, start, found.before).outcome, NG_FOUND);
    assert_int_equal(find(f, start, found.beyond).outcome, NG_NO_PATH);
}

TEST(a_line_keeps_out_of_avoided_areas_and_is_found_wherever_there_is_a_way_round) {
    int detours = 0;
    for (int round = 0; round < rounds(24); round++) {
        course *self = open_painted_course(round);
        fixture *f = &self->level.f;
        double cell = f->cells.cell_size;
        for (int trip = 0; self->link_count == 0 && trip < 80; trip++) {
            if (trip % 20 == 19) edit_course(self);
            uint32_t avoid = trip % 2 ? 1u << RED : 1u << RED | 1u << BLUE;
            ng_vec3 start = random_end(self);
            ng_vec3 goal = random_end(self);
            f->options.avoid = 0;
            if (is_in_area(self, avoid, start, -cell) || find(f, start, goal).outcome != NG_FOUND) continue;
            bool has_way = !enters_area(self, avoid, f->path, -2 * cell);
            f->options.avoid = avoid;
            f->options.smooth = trip % 3 ? NG_SMOOTH_LINE : NG_SMOOTH_CURVE;
            check_barrier(self, start, goal);
            if (find(f, start, goal).outcome != NG_FOUND) {
                assert_false(has_way);
                f->options.flags = NG_OPTION_PARTIAL;
                assert_int_equal(find(f, start, goal).outcome, NG_PARTIAL);
                f->options.flags = 0;
            }
            detours += !has_way;
            if (enters_area(self, avoid, f->path, cell)) fail_msg("round %d, trip %d enters an area", round, trip);
            check_room(self, f->path);
        }
        close_course(self);
    }
    assert_true(detours > rounds(24));
}

/* A wall along x = 0, with a red door at z = 0 and a blue one at z = 8. */
static fixture open_gates(void) {
    ng_world_desc desc = desc_of(30, 24);
    desc.origin = at(-15, -12);
    desc.node_radius = 0.1;
    fixture f = open_world(desc);
    add(&f, box_at(0, 1, -6.5, 0.4, 2, 11));
    add(&f, box_at(0, 1, 4, 0.4, 2, 6));
    add(&f, box_at(0, 1, 10.5, 0.4, 2, 3));
    for (uint32_t layer = RED; layer <= BLUE; layer++) {
        ng_obstacle door = as_cost_area(box_at(0, 1, layer == RED ? 0 : 8, 0.4, 2, 2), 1);
        door.layer = layer;
        add(&f, door);
    }
    use_agent(&f, 0.35, 2);
    return f;
}

TEST(the_barrier_is_the_door_that_has_no_way_round_it) {
    fixture f = open_gates();
    ng_obstacle mat = as_cost_area(box_at(-4, 1, 0, 2, 2, 6), 1);
    mat.layer = RED;
    add(&f, mat);
    f.options.avoid = 1u << RED | 1u << BLUE;
    ng_barrier found;
    for (int within = 0; within < 2; within++) {
        f.options.within = within;
        OK(ng_find_barrier(f.grid, at(-8, 0), at(8, 0), &f.options, 0, &found, sizeof found, NULL));
        assert_string_equal(ng_barrier_name(found.kind), "avoided");
        assert_true(fabs(found.before.x + 0.3) < 1e-9 && fabs(found.beyond.x + 0.1) < 1e-9);
        ng_obstacle door;
        OK(ng_world_get_obstacle(f.world, found.obstacle, &door, sizeof door, NULL));
        assert_true(door.position.x == 0 && door.layer == RED);
    }
    f.options.avoid = 1u << RED;
    OK(ng_find_barrier(f.grid, at(-8, 0), at(8, 0), &f.options, 0, &found, sizeof found, NULL));
    assert_int_equal(found.kind, NG_BARRIER_NONE);
    close_world(&f);
}

/* Where it passes the wall; NaN if it does not. */
static double z_of_passing(const fixture *f, ng_walker *walker) {
    for (int tick = 0; tick < 300; tick++) {
        ng_vec3 place = walk(f, walker, 0.1).position;
        if (place.x > 0) return place.z;
    }
    return NAN;
}

TEST(a_walker_waits_without_a_key_and_takes_the_near_door_once_it_has_one) {
    for (int has_limits = 0; has_limits < 2; has_limits++) {
        fixture f = open_gates();
        ng_walker *walker = walker_at(&f, at(-8, 0), 2);
        if (has_limits) OK(ng_walker_set_limits(walker, 4, 270, NULL));
        f.options.avoid = 1u << RED | 1u << BLUE;
        OK(ng_walker_set_goal(walker, at(8, 0), &f.options, NULL));
        assert_int_equal(walk(&f, walker, 1).state, NG_WALKER_WAITING);
        f.options.avoid = 1u << RED;
        OK(ng_walker_set_goal(walker, at(8, 0), &f.options, NULL));
        assert_true(walk(&f, walker, 2).position.z > 1);
        f.options.avoid = 0;
        OK(ng_walker_set_goal(walker, at(8, 0), &f.options, NULL));
        assert_true(fabs(z_of_passing(&f, walker)) < 1);
        assert_int_equal(walk(&f, walker, 10).state, NG_WALKER_ARRIVED);
        ng_walker_destroy(walker);
        close_world(&f);
    }
}

/* An area of cost 1 changes no cell's factor. */
TEST(a_walker_and_a_path_notice_an_avoided_area_that_comes_and_goes) {
    fixture f = open_gates();
    ng_obstacle fire = as_cost_area(box_at(-2, 1, 0, 1, 2, 24), 1);
    fire.layer = BLUE + 1;
    f.options.avoid = 1u << fire.layer;
    ng_walker *walker = walker_at(&f, at(-8, 0), 2);
    OK(ng_walker_set_goal(walker, at(8, 0), &f.options, NULL));
    walk(&f, walker, 1);
    find(&f, at(-8, 0), at(8, 0));
    ng_obstacle_id id = add(&f, fire);
    int32_t is_walkable;
    OK(ng_path_is_walkable(f.path, f.grid, 0, &is_walkable, NULL));
    assert_false(is_walkable);
    ng_walker_info info = walk(&f, walker, 5);
    assert_true(info.state == NG_WALKER_WAITING && info.position.x < -2.5);
    OK(ng_world_remove(f.world, id, NULL));
    assert_int_equal(walk(&f, walker, 10).state, NG_WALKER_ARRIVED);
    ng_walker_destroy(walker);
    close_world(&f);
}

enum { MEMBERS = 60 };

/* A third have no key, and make for a spot right in front of the door that the rest throng through. */
static ng_game open_throng(fixture *f) {
    static ng_walker *walkers[MEMBERS];
    static ng_crowd *crowd;
    OK(ng_crowd_create(f->world, NULL, &crowd, NULL));
    for (int n = 0; n < MEMBERS; n++) {
        int row = n / 10;
        walkers[n] = walker_at(f, at(-9 + row, -4.5 + n % 10), 1.5);
        OK(ng_crowd_add(crowd, walkers[n], NULL, NULL));
        f->options.avoid = n % 3 == 0 ? 1u << RED | 1u << BLUE : 0;
        f->options.costs[BLUE] = n % 2 ? 0.5 : 0;
        OK(ng_walker_set_goal(walkers[n], n % 3 == 0 ? at(-0.5, 0) : at(10, -8 + n / 4.0), &f->options, NULL));
    }
    ng_game game;
    ng_game_init(&game, sizeof game);
    game.world = f->world;
    game.walkers = walkers;
    game.walker_count = MEMBERS;
    game.crowds = &crowd;
    game.crowd_count = 1;
    return game;
}

static void close_throng(fixture *f, const ng_game *game) {
    ng_crowd_destroy(game->crowds[0]);
    for (int n = 0; n < MEMBERS; n++) ng_walker_destroy(game->walkers[n]);
    close_world(f);
}

static void run_throng(const ng_game *game, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        OK(ng_crowd_step(game->crowds[0], 0.05, NULL, NULL));
        for (int n = 0; n < MEMBERS; n += 3) assert_true(ng_walker_position(game->walkers[n]).x <= -0.2);
    }
}

TEST(nobody_is_pushed_through_a_door_to_which_it_has_no_key) {
    fixture f = open_gates();
    ng_game game = open_throng(&f);
    run_throng(&game, 1200);
    int through = 0;
    for (int n = 0; n < MEMBERS; n++) through += ng_walker_position(game.walkers[n]).x > 0;
    assert_true(through > 0);
    close_throng(&f, &game);
}

static ng_game copy_of(const ng_game *game, bool is_from_another_release) {
    size_t size;
    OK(ng_game_save(game, NULL, 0, &size, NULL));
    uint8_t *bytes = malloc(size);
    OK(ng_game_save(game, bytes, size, &size, NULL));
    if (is_from_another_release) pretend_another_release_wrote(bytes, size);
    ng_game copy;
    ng_game_init(&copy, sizeof copy);
    OK(ng_game_restore(bytes, size, &copy, NULL));
    free(bytes);
    return copy;
}

TEST(keys_costs_and_a_repaired_index_are_saved_and_the_game_goes_on_bit_for_bit) {
    fixture f = open_gates();
    prepare_navmesh(f.grid);
    add(&f, box_at(5, 1, 2, 1, 2, 9));
    ng_game game = open_throng(&f);
    OK(ng_crowd_set_planning_budget(game.crowds[0], 150, NULL));
    run_throng(&game, 9);
    ng_game copies[] = {copy_of(&game, false), copy_of(&game, true)};
    run_throng(&game, 200);
    for (int n = 0; n < COUNT(copies); n++) {
        ng_options options;
        ng_grid_info info;
        ng_walker_get_options(copies[n].walkers[3], &options, sizeof options);
        ng_grid_get_info(ng_walker_grid(copies[n].walkers[3]), &info, sizeof info);
        assert_true(options.avoid == (1u << RED | 1u << BLUE) && options.costs[BLUE] == 0.5);
        assert_int_equal(info.navmesh, NG_NAVMESH_PREPARED);
        run_throng(&copies[n], 200);
        if (n == 0) assert_int_equal(hash_of_game(&copies[n]), hash_of_game(&game));
        ng_game_destroy(&copies[n]);
    }
    close_throng(&f, &game);
}

static void check_refusal(const fixture *f, const ng_grid *grid, const char *words) {
    ng_error error;
    assert_int_equal(ng_options_check(&f->options, grid, &error), NG_ERROR_ARGUMENT);
    if (!strstr(error.message, words)) fail_msg("%s", error.message);
}

TEST(what_the_mesh_cannot_honour_is_refused_by_name) {
    fixture f = open_gates();
    f.options.avoid = 1u << RED;
    assert_int_equal(ng_options_algorithm(&f.options), NG_ALGORITHM_NAVMESH);
    check_refusal(&f, ng_world_grid(f.world), "avoid needs an agent");
    f.options.diagonals = NG_DIAGONALS_NONE;
    check_refusal(&f, f.grid, "diagonals");
    f.options.diagonals = NG_DIAGONALS_STRICT;
    f.options.algorithm = NG_ALGORITHM_ASTAR;
    check_refusal(&f, f.grid, "avoid cannot be used with an algorithm other than navmesh");
    f.options.algorithm = NG_ALGORITHM_AUTO;
    f.options.costs[BLUE] = -1;
    check_refusal(&f, f.grid, "costs");
    close_world(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_querys_costs_give_the_lines_of_an_agent_that_has_them),
        cmocka_unit_test(a_line_keeps_out_of_avoided_areas_and_is_found_wherever_there_is_a_way_round),
        cmocka_unit_test(the_barrier_is_the_door_that_has_no_way_round_it),
        cmocka_unit_test(a_walker_waits_without_a_key_and_takes_the_near_door_once_it_has_one),
        cmocka_unit_test(a_walker_and_a_path_notice_an_avoided_area_that_comes_and_goes),
        cmocka_unit_test(nobody_is_pushed_through_a_door_to_which_it_has_no_key),
        cmocka_unit_test(keys_costs_and_a_repaired_index_are_saved_and_the_game_goes_on_bit_for_bit),
        cmocka_unit_test(what_the_mesh_cannot_honour_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
