/* Edits of props and of ground, against a rebuild. */
#include "judge.h"
#include "sites.h"

/* The first piece is the yard or the hills, which stay. */
static int random_piece(const level *site, rng *random) {
    int number = 1 + random_below(random, site->piece_count - 1);
    while (!site->pieces[number].id) number = number % (site->piece_count - 1) + 1;
    return number;
}

static void add_round_shape(level *site, rng *random, uint32_t layer) {
    ng_obstacle ball = sphere_at(0, 0, 0, random_between(random, 0.3, 1.6));
    ball.shape = random_below(random, 2) ? NG_SHAPE_SPHERE : NG_SHAPE_CAPSULE;
    ball.position.x = random_between(random, -7, 7);
    ball.position.y = random_between(random, -1, 3);
    ball.position.z = random_between(random, -7, 7);
    ball.rotation = ng_quat_from_euler((ng_vec3){random_between(random, 0, 90), 0, 0});
    ball.height = 4;
    ball.layer = layer;
    add_shape(site, random_below(random, 2) ? ball : as_cost_area(ball, random_between(random, 0.5, 5)));
}

static void edit_at_random(level *site, rng *random, bool with_round_shapes) {
    enum { ADD, ADD_ROUND, MOVE, LIFT, TURN, CHANGE_LAYER, REMOVE, KINDS };
    uint32_t layer = random_below(random, 2) ? GROUND_LAYER : PROP_LAYER;
    int kind = random_below(random, KINDS);
    int number = random_piece(site, random);
    ng_obstacle *obstacle = &site->pieces[number].obstacle;
    switch (kind) {
    case ADD:
    case ADD_ROUND:
        if (kind == ADD_ROUND && with_round_shapes)
            add_round_shape(site, random, layer);
        else
            add_random_piece(site, random, layer);
        return;
    case MOVE:
        obstacle->position.x += random_between(random, -2, 2);
        obstacle->position.z += random_between(random, -2, 2);
        OK(ng_world_move(site->f.world, site->pieces[number].id, obstacle->position, NULL));
        return;
    case LIFT:
        obstacle->position.y += random_between(random, -0.5, 2.5);
        break;
    case TURN:
        *obstacle = turned(*obstacle, random_between(random, 0, 360));
        break;
    case CHANGE_LAYER:
        obstacle->layer = obstacle->layer == PROP_LAYER ? GROUND_LAYER : PROP_LAYER;
        break;
    default:
        remove_piece(site, number);
        return;
    }
    update_piece(site, number);
}

static level open_random_site(rng *random, int round) {
    level site = open_turned_level(random, SITE_SIDE, round % 2 ? 0.25 : 0.17);
    build_random_site(&site, random);
    ng_agent body = usual_body();
    if (round % 3 == 1) body.margin = 0.5;
    if (round % 4 == 2) body.slope_cost = 3;
    use_body(&site, body);
    return site;
}

static void check_same_paths(level *edited, level *fresh, rng *random, bool is_judged) {
    judge referee = judge_of(edited);
    referee.may_graze = true;
    for (uint32_t query = 0; query < 8; query++) {
        ng_vec3 start = random_stand(&referee, edited, random);
        ng_vec3 goal = random_stand(&referee, edited, random);
        edited->f.options.smooth = fresh->f.options.smooth = query % 4;
        ng_path_info got = find(&edited->f, start, goal);
        ng_path_info wanted = find(&fresh->f, start, goal);
        assert_int_equal(got.outcome, wanted.outcome);
        assert_near(got.cost, wanted.cost, 1e-9);
        if (is_judged && got.outcome == NG_FOUND) check_promises(&referee, edited->f.path);
    }
    judge_free(&referee);
}

TEST(any_edits_give_the_floors_and_costs_of_a_rebuild) {
    for (int round = 0; round < rounds(24); round++) {
        rng random = {3000 + (uint64_t)round};
        level site = open_random_site(&random, round);
        /* The judge knows only triangles. */
        bool with_round_shapes = round % 5 > 2;
        for (int edit = 0; edit < 16; edit++) {
            bool is_batch = edit % 8 == 7;
            if (edit == 4) OK(ng_grid_prepare(site.f.grid, NULL, NULL));
            if (is_batch) OK(ng_world_begin_batch(site.f.world, NULL));
            for (int n = 0; n < (is_batch ? 5 : 1); n++) edit_at_random(&site, &random, with_round_shapes);
            if (is_batch) OK(ng_world_end_batch(site.f.world, NULL));
            level fresh = rebuild_level(&site);
            check_same_floors(&site, &fresh);
            check_same_paths(&site, &fresh, &random, !with_round_shapes);
            close_level(&fresh);
        }
        close_level(&site);
    }
}

static ng_obstacle tilted_box(rng *random, double highest) {
    ng_obstacle box = box_at(0, 0, 0, 1, 0.4, 1);
    box.position.x = random_between(random, -2, 2);
    box.position.y = random_between(random, -0.5, highest);
    box.position.z = random_between(random, -2, 2);
    ng_vec3 tilt = {0};
    tilt.x = random_between(random, 0, 90);
    tilt.y = random_between(random, 0, 360);
    box.rotation = ng_quat_from_euler(tilt);
    return box;
}

/*
 * One cell has a narrower range of heights than a prop's whole box, and must come out the same. Few levels are
 * close enough to tell, so the seeds are chosen: 4551 is such a level.
 */
TEST(floors_beside_a_tilted_prop_do_not_depend_on_the_cells_that_are_mapped_with_them) {
    enum { SIDE = 6, CELLS_A_SIDE = 24 };
    for (int round = 0; round < rounds(40); round++) {
        rng random = {4550 + (uint64_t)round};
        level site = open_turned_level(&random, SIDE, (double)SIDE / CELLS_A_SIDE);
        double rise = random_between(&random, 0.5, 2.8);
        add_ground(&site, (block){-1.5, 1.5, -1.5, 1.5, 0, rise, 3});
        for (int n = 0; n < 4; n++) add_shape(&site, tilted_box(&random, rise + 2.5));
        use_body(&site, usual_body());
        for (int k = 0; k < CELLS_A_SIDE; k++) {
            for (int i = 0; i < CELLS_A_SIDE; i++) {
                write_tiles(&site.f, (ng_rect){i, k, 1, 1}, false);
                write_tiles(&site.f, (ng_rect){i, k, 1, 1}, true);
            }
        }
        level fresh = rebuild_level(&site);
        check_same_floors(&site, &fresh);
        close_level(&fresh);
        close_level(&site);
    }
}

static bool holds(ng_rect cells, ng_cell cell) {
    return cell.i >= cells.i && cell.k >= cells.k && cell.i < cells.i + cells.width && cell.k < cells.k + cells.depth;
}

static int next_outside(const floor_list *floors, int number, ng_rect cells) {
    while (number < floors->count && holds(cells, floors->items[number].cell)) number++;
    return number;
}

TEST(the_log_of_changes_holds_every_floor_that_changed) {
    for (int round = 0; round < rounds(6); round++) {
        rng random = {3100 + (uint64_t)round};
        level site = open_random_site(&random, round);
        for (int edit = 0; edit < 20; edit++) {
            floor_list before = floors_of(&site);
            uint64_t revision = ng_world_revision(site.f.world);
            edit_at_random(&site, &random, true);
            floor_list after = floors_of(&site);
            ng_change change = {0};
            ng_grid_changes(site.f.grid, revision, &change, 1);
            int old = next_outside(&before, 0, change.cells);
            for (int n = next_outside(&after, 0, change.cells); n < after.count;
                 n = next_outside(&after, n + 1, change.cells)) {
                after.items[n].region = before.items[old].region;
                assert_memory_equal(&after.items[n], &before.items[old], sizeof(ng_floor));
                old = next_outside(&before, old + 1, change.cells);
            }
            assert_int_equal(old, before.count);
            free(before.items);
            free(after.items);
        }
        close_level(&site);
    }
}

TEST(a_prop_blocks_only_the_storey_that_it_reaches) {
    level site = open_house(3, 0.2);
    ng_obstacle_id crate = site.pieces[add_shape(&site, box_at(0, 0.5, 0, 1, 1, 1))].id;
    for (int on = 2; on >= 0; on--) {
        OK(ng_world_move(site.f.world, crate, (ng_vec3){0, on * STOREY + 0.5, 0}, NULL));
        for (int storey = 0; storey < 3; storey++) {
            ng_vec3 beside = {0.7, storey * STOREY, 0.1};
            assert_int_equal(ng_grid_is_walkable(site.f.grid, beside), storey != on);
            assert_int_equal(ng_grid_blocker(site.f.grid, beside), storey == on ? crate : 0);
            assert_int_equal(ng_grid_is_blocked_by(site.f.grid, beside, crate), storey == on);
        }
    }
    close_level(&site);
}

TEST(a_written_tile_blocks_every_storey_until_it_is_written_back) {
    level site = open_house(3, 0.2);
    for (int is_walkable = 0; is_walkable < 2; is_walkable++) {
        write_tiles(&site.f, (ng_rect){35, 35, 1, 1}, is_walkable);
        assert_int_equal(ng_grid_heights_at(site.f.grid, at(0.3, 0.1), NULL, 0), is_walkable ? 3 : 0);
        assert_int_equal(ng_grid_heights_at(site.f.grid, at(0.7, 0.1), NULL, 0), 3);
    }
    close_level(&site);
}

TEST(a_body_walks_through_a_prop_that_is_not_on_its_layers_and_still_has_its_ground) {
    level site = open_house(2, 0.2);
    ng_agent ghost = usual_body();
    ghost.flags = NG_AGENT_OWN_LAYERS;
    ghost.unwalkable = 0;
    add_shape(&site, gate_above(0, 3));
    add_shape(&site, gate_above(0, -3));
    assert_int_equal(find(&site.f, at(0, 0), (ng_vec3){0, STOREY, 0}).outcome, NG_NO_PATH);
    use_body(&site, ghost);
    assert_int_equal(find(&site.f, at(0, 0), (ng_vec3){0, STOREY, 0}).outcome, NG_FOUND);
    close_level(&site);
}

TEST(a_path_stops_being_walkable_only_for_an_edit_on_its_storey) {
    level site = open_level(ground_desc(SITE_SIDE, 0.2));
    house parts = build_house(&site, 3);
    use_body(&site, usual_body());
    for (uint32_t smooth = NG_SMOOTH_NONE; smooth <= NG_SMOOTH_CURVE; smooth++) {
        site.f.options.smooth = smooth;
        assert_int_equal(find(&site.f, at(-3, 3), (ng_vec3){3, STOREY, 3}).outcome, NG_FOUND);
        int32_t walkable = -1;
        for (int storey = 1; storey >= 0; storey--) {
            int gate = add_shape(&site, gate_above(storey, 3));
            OK(ng_path_is_walkable(site.f.path, site.f.grid, 0, &walkable, NULL));
            assert_int_equal(walkable, storey);
            remove_piece(&site, gate);
        }
        for (int sunk = 1; sunk >= 0; sunk--) {
            site.pieces[parts.stairs[0]].obstacle.position.y = -10 * sunk;
            update_piece(&site, parts.stairs[0]);
            OK(ng_path_is_walkable(site.f.path, site.f.grid, 0, &walkable, NULL));
            assert_int_equal(walkable, !sunk);
        }
    }
    close_level(&site);
}

TEST(a_platform_that_travels_far_leaves_nothing_behind) {
    level site = open_level(ground_desc(40, 0.25));
    add_ground(&site, (block){-19, 19, -19, 19, 0, 0, 1});
    int platform = add_shape(&site, as_ground(box_at(0, 3, -18, 4, 0.2, 4)));
    use_body(&site, usual_body());
    for (int move = 1; move <= 120; move++) {
        site.pieces[platform].obstacle.position = (ng_vec3){15 * sin(move / 7.0), 3 + move % 30 * 0.3, move * 0.3 - 18};
        update_piece(&site, platform);
        if (move % 40) continue;
        level fresh = rebuild_level(&site);
        check_same_floors(&site, &fresh);
        close_level(&fresh);
    }
    close_level(&site);
}

TEST(grids_of_many_bodies_follow_the_same_edits) {
    rng random = {3200};
    level site = open_random_site(&random, 3);
    const ng_agent bodies[] = {usual_body(), body_of(0.1, 0.5, 0.1, 70), body_of(0.125, 2, 0.4, 45)};
    ng_grid *grids[] = {site.f.grid, NULL, ng_world_grid(site.f.world)};
    OK(ng_grid_create(site.f.world, &bodies[1], &grids[1], NULL));
    for (int edit = 0; edit < 20; edit++) edit_at_random(&site, &random, true);
    for (int n = 0; n < COUNT(grids); n++) {
        site.body = bodies[n];
        site.f.grid = grids[n];
        level fresh = rebuild_level(&site);
        check_same_floors(&site, &fresh);
        close_level(&fresh);
    }
    close_level(&site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_edits_give_the_floors_and_costs_of_a_rebuild),
        cmocka_unit_test(floors_beside_a_tilted_prop_do_not_depend_on_the_cells_that_are_mapped_with_them),
        cmocka_unit_test(the_log_of_changes_holds_every_floor_that_changed),
        cmocka_unit_test(a_prop_blocks_only_the_storey_that_it_reaches),
        cmocka_unit_test(a_written_tile_blocks_every_storey_until_it_is_written_back),
        cmocka_unit_test(a_body_walks_through_a_prop_that_is_not_on_its_layers_and_still_has_its_ground),
        cmocka_unit_test(a_path_stops_being_walkable_only_for_an_edit_on_its_storey),
        cmocka_unit_test(a_platform_that_travels_far_leaves_nothing_behind),
        cmocka_unit_test(grids_of_many_bodies_follow_the_same_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
