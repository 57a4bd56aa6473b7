/* Links and drops, in every search. */
#include "../core/refusals.h"
#include "twin.h"

/* Each leap of the path must run between the cells that its link joins, and the right way. */
static void check_leaps(const fixture *f) {
    ng_path_link leaps[2 * MOST_LINKS];
    size_t count = ng_path_copy_links(f->path, leaps, COUNT(leaps));
    for (size_t n = 0; n < count; n++) {
        ng_link link;
        ng_join join;
        OK(ng_world_get_link(f->world, leaps[n].link, &link, sizeof link, NULL));
        OK(ng_grid_get_join(f->grid, leaps[n].link, &join, sizeof join, NULL));
        assert_true(leaps[n].point + 1 < ng_path_point_count(f->path));
        const ng_vec3 *ends = ng_path_points(f->path) + leaps[n].point;
        bool is_forward = distance_in_3d(ends[0], join.from) < 1e-6;
        assert_true(is_forward || !(link.flags & NG_LINK_ONE_WAY));
        assert_near(distance_in_3d(ends[0], is_forward ? join.from : join.to), 0, 1e-6);
        assert_near(distance_in_3d(ends[1], is_forward ? join.to : join.from), 0, 1e-6);
    }
}

static void check_trip(arena *site, twin *plain) {
    static const uint32_t exact[] = {NG_ALGORITHM_AUTO, NG_ALGORITHM_ASTAR, NG_ALGORITHM_DIJKSTRA, NG_ALGORITHM_JPS,
                                     NG_ALGORITHM_DSTAR};
    fixture *f = &site->level.f;
    ng_vec3 start = random_place(site);
    ng_vec3 goal = random_place(site);
    double wanted = cost_between(plain, start, goal);
    for (int n = 0; n < COUNT(exact); n++) {
        f->options.algorithm = exact[n];
        f->options.smooth = (uint32_t)random_below(&site->random, 4);
        ng_path_info info = find(f, start, goal);
        check_cost(f->path, wanted);
        check_leaps(f);
        if (isinf(wanted)) assert_int_equal(info.expanded, 0);
    }
    f->options.algorithm = NG_ALGORITHM_AUTO;
    f->options.weight = 2;
    ng_path_info hasty = find(f, start, goal);
    assert_int_equal(hasty.outcome == NG_FOUND, isfinite(wanted) != 0);
    assert_true(hasty.cost <= 2 * wanted + 1e-6);
    f->options.weight = 1;
    int32_t reaches = 0;
    OK(ng_grid_can_reach(f->grid, start, goal, NG_DIAGONALS_STRICT, &reaches, NULL));
    assert_int_equal(reaches, isfinite(wanted) != 0);
}

TEST(every_search_stays_optimal_over_links_and_through_edits) {
    for (int round = 0; round < rounds(60); round++) {
        arena site = open_arena(round);
        add_random_links(&site);
        for (int edit = 0; edit < 4; edit++) {
            if (edit == round % 5) OK(ng_grid_prepare(site.level.f.grid, NULL, NULL));
            twin plain = twin_of(&site);
            for (int trip = 0; trip < 4; trip++) check_trip(&site, &plain);
            twin_free(&plain);
            edit_arena(&site);
        }
        close_arena(&site);
    }
}

TEST(repaired_searches_and_fields_honour_links) {
    for (int round = 0; round < rounds(45); round++) {
        arena site = open_arena(round);
        fixture *f = &site.level.f;
        add_random_links(&site);
        ng_vec3 goal = random_place(&site);
        ng_field *field = NULL;
        OK(ng_field_create(f->grid, (ng_points){&goal, 1}, NULL, &field, NULL));
        f->options.algorithm = NG_ALGORITHM_DSTAR;
        f->options.flags = NG_OPTION_REPAIR;
        for (int edit = 0; edit < 6 && ng_grid_is_walkable(f->grid, goal); edit++) {
            OK(ng_field_update(field, NULL));
            twin plain = twin_of(&site);
            for (int trip = 0; trip < 3; trip++) {
                ng_vec3 start = random_place(&site);
                double wanted = cost_between(&plain, start, plain.points[node_at(&plain, goal)]);
                find(f, start, goal);
                check_cost(f->path, wanted);
                OK(ng_field_find_path(field, start, NULL, f->path, NULL));
                check_cost(f->path, wanted);
                check_leaps(f);
            }
            twin_free(&plain);
            edit_arena(&site);
        }
        ng_field_destroy(field);
        close_arena(&site);
    }
}

TEST(an_end_joins_the_nearest_walkable_cell_or_is_loose_until_it_is_freed) {
    fixture f = open_world(desc_of(40, 20));
    ng_obstacle_id rock = add(&f, box_at(10, 0, 10, 10, 2, 10));
    ng_link_id near_wall = add_link(&f, link_between(at(6.5, 10.5), at(30.5, 10.5), 1, 0));
    ng_link_id buried = add_link(&f, link_between(at(30.5, 3.5), at(10.5, 10.5), 1, 0));
    ng_join join;
    OK(ng_grid_get_join(f.grid, near_wall, &join, sizeof join, NULL));
    assert_int_equal(join.flags, 0);
    assert_near(apart(join.from, at(3.5, 10.5)), 0, 1e-9);
    OK(ng_grid_get_join(f.grid, buried, &join, sizeof join, NULL));
    assert_int_equal(join.flags, NG_JOIN_TO_LOOSE);
    OK(ng_world_remove(f.world, rock, NULL));
    assert_near(find(&f, at(30.5, 3.5), at(10.5, 10.5)).cost, 1, 1e-9);
    close_world(&f);
}

TEST(an_agent_takes_only_the_links_of_its_layers) {
    fixture f = open_world(desc_of(40, 20));
    ng_link ladder = link_between(at(5.5, 10.5), at(35.5, 10.5), 2, 0);
    ladder.layer = 3;
    add_link(&f, ladder);
    for (uint32_t layer = 2; layer <= 3; layer++) {
        ng_agent agent;
        ng_agent_init(&agent, sizeof agent);
        agent.links = 1U << layer;
        OK(ng_grid_create(f.world, &agent, &f.grid, NULL));
        assert_near(find(&f, ladder.from, ladder.to).cost, layer == 3 ? 2 : 30, 1e-9);
    }
    close_world(&f);
}

TEST(a_drop_leads_down_only_and_needs_room_to_land) {
    for (int is_bold = 0; is_bold < 2; is_bold++) {
        level site = open_level(ground_desc(12, 0.25));
        add_ground(&site, (block){-6, 6, -6, 6, 0, 0, 1});
        add_ground(&site, (block){-6, 0, -6, 6, 1.5, 1.5, 1.5});
        ng_agent body = usual_body();
        body.drop = is_bold ? 2 : 1;
        use_body(&site, body);
        ng_vec3 top = spot(&site, -3, 1.5, 0);
        ng_vec3 foot = spot(&site, 3, 0, 0);
        assert_int_equal(find(&site.f, foot, top).outcome, NG_NO_PATH);
        assert_int_equal(find(&site.f, top, foot).outcome, is_bold ? NG_FOUND : NG_NO_PATH);
        ng_path_link leap = {.link = 1};
        assert_int_equal(ng_path_copy_links(site.f.path, &leap, 1), is_bold);
        if (is_bold) {
            const ng_vec3 *ends = ng_path_points(site.f.path) + leap.point;
            assert_int_equal(leap.link, 0);
            assert_near(ends[0].y - ends[1].y, 1.5, 1e-6);
            assert_near(leap.cost, distance_in_3d(ends[0], ends[1]), 1e-5);
        }
        int fence = add_shape(&site, box_at(-0.05, 2, 0, 0.1, 1, 14));
        assert_int_equal(find(&site.f, top, foot).outcome, NG_NO_PATH);
        remove_piece(&site, fence);
        assert_int_equal(find(&site.f, top, foot).outcome, is_bold ? NG_FOUND : NG_NO_PATH);
        close_level(&site);
    }
}

TEST(a_link_still_leads_to_an_island_after_its_ground_is_edited) {
    level site = open_level(ground_desc(60, 0.25));
    fixture *f = &site.f;
    add_ground(&site, (block){-25, -20, -25, -20, 0, 0, 1});
    add_ground(&site, (block){10, 12, 10, 12, 0, 0, 1});
    use_body(&site, usual_body());
    ng_link ferry;
    ng_link_init(&ferry, sizeof ferry);
    ferry.from = at(-22, -22);
    ferry.to = at(11, 11);
    OK(ng_world_add_link(f->world, &ferry, NULL, NULL));
    add_ground(&site, (block){10, 12, 10, 12, 0.05, 0.05, 0.2});
    assert_int_equal(find(f, at(-23, -23), at(11, 11)).outcome, NG_FOUND);
    close_level(&site);
}

TEST(bad_links_and_stale_ids_are_refused) {
    fixture f = open_world(desc_of(10, 10));
    ng_link good = link_between(at(1.5, 1.5), at(8.5, 1.5), 1, 0);
    WITH(good, it.cost = -2, ng_world_add_link(f.world, &it, NULL, &error), "cost");
    WITH(good, it.cost = NAN, ng_world_add_link(f.world, &it, NULL, &error), "cost");
    WITH(good, it.from.x = NAN, ng_world_add_link(f.world, &it, NULL, &error), "from");
    WITH(good, it.layer = 32, ng_world_add_link(f.world, &it, NULL, &error), "layer");
    WITH(good, it.flags = 2, ng_world_add_link(f.world, &it, NULL, &error), "flags");
    assert_int_equal(ng_world_next_link(f.world, 0), 0);
    ng_link_id id = add_link(&f, good);
    assert_int_equal(ng_world_next_link(f.world, 0), id);
    WITH(good, it.to.z = INFINITY, ng_world_update_link(f.world, id, &it, &error), "to");
    assert_near(find(&f, good.from, good.to).cost, 1, 1e-9);
    REFUSED(ng_world_remove(f.world, id, &error), NG_ERROR_STALE_ID, "obstacle");
    OK(ng_world_remove_link(f.world, id, NULL));
    assert_int_not_equal(add_link(&f, good), id);
    REFUSED(ng_world_remove_link(f.world, id, &error), NG_ERROR_STALE_ID, "link");
    REFUSED(ng_world_update_link(f.world, id, &good, &error), NG_ERROR_STALE_ID, "link");
    close_world(&f);
}

TEST(the_top_of_a_ladder_joins_the_roof_beside_it_and_never_the_floor_below) {
    for (int hundredths = 0; hundredths <= 150; hundredths += hundredths < 40 ? 5 : 110) {
        level site = open_level(ground_desc(12, 0.1));
        add_ground(&site, (block){-6, 6, -6, 6, 0, 0, 1});
        add_ground(&site, (block){0, 6, -6, 6, 4, 4, 4});
        use_body(&site, usual_body());
        double x = -0.01 * hundredths;
        ng_link_id ladder = add_link(&site.f, link_between(at(x, 0), (ng_vec3){x, 4, 0}, NG_LINK_COST_AUTO, 0));
        ng_join join;
        OK(ng_grid_get_join(site.f.grid, ladder, &join, sizeof join, NULL));
        assert_int_equal(join.flags, hundredths <= 40 ? 0 : NG_JOIN_TO_LOOSE);
        assert_int_equal(find(&site.f, at(-4, 0), (ng_vec3){4, 4, 0}).outcome,
                         hundredths <= 40 ? NG_FOUND : NG_NO_PATH);
        close_level(&site);
    }
}

TEST(an_end_under_a_crate_joins_nothing_behind_a_wall) {
    fixture f = open_world(desc_of(30, 12));
    add(&f, box_at(10, 1, 6, 0.2, 3, 20));
    add(&f, box_at(13.2, 1, 6, 6, 3, 20));
    use_agent(&f, 0.4, 2);
    ng_link_id link = add_link(&f, link_between(at(10.5, 6), at(25, 6), 1, 0));
    ng_join join;
    OK(ng_grid_get_join(f.grid, link, &join, sizeof join, NULL));
    assert_int_equal(join.flags, NG_JOIN_FROM_LOOSE);
    close_world(&f);
}

/* So many that a search looks only at those near its target, and that the grid adds to its summary of them. */
TEST(among_hundreds_of_links_that_come_and_go_paths_cost_what_dijkstras_do) {
    enum { SIDE = 120, LINKS = 300 };
    for (int round = 0; round < rounds(12); round++) {
        rng random = {(uint64_t)round + 1};
        fixture f = open_world(desc_of(SIDE, SIDE));
        for (int line = 10; line < SIDE; line += 10) {
            write_tiles(&f, (ng_rect){line, 0, 1, SIDE}, false);
            write_tiles(&f, (ng_rect){0, line, round % 2 ? SIDE : SIDE - 9, 1}, false);
        }
        if (round % 3 == 0) add(&f, as_cost_area(sphere_at(60, 0, 60, round % 2 ? 30 : 200), round % 2 ? 0.5 : 3));
        f.options.diagonals = round % 4 == 2 ? NG_DIAGONALS_NONE : NG_DIAGONALS_STRICT;
        ng_link_id ids[LINKS];
        for (int n = 0; n < LINKS; n++) {
            double x = random_between(&random, 10, SIDE - 10);
            ng_vec3 from = at(x, random_between(&random, 10, SIDE - 10));
            x += random_between(&random, -9, 9);
            ng_vec3 to = at(x, from.z + random_between(&random, -9, 9));
            double cost = apart(from, to) * random_between(&random, round % 6 == 5 ? 0 : 0.5, 1.5);
            ids[n] = add_link(&f, link_between(from, to, cost, n % 3 ? 0 : NG_LINK_ONE_WAY));
            if (n % 40 == 39) OK(ng_world_remove_link(f.world, ids[n - 20], NULL));
            ng_vec3 start = at(from.x + 3, from.z - 2);
            ng_vec3 goal = n % 4 ? at(to.x - 1, to.z + 1) : at(SIDE - to.z, to.x);
            f.options.algorithm = NG_ALGORITHM_DIJKSTRA;
            ng_path_info plain = find(&f, start, goal);
            f.options.algorithm = n % 2 ? NG_ALGORITHM_AUTO : NG_ALGORITHM_ASTAR;
            assert_near(find(&f, start, goal).cost, plain.cost, 1e-5 * plain.cost);
            assert_int_equal(ng_path_outcome(f.path), plain.outcome);
        }
        close_world(&f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(among_hundreds_of_links_that_come_and_go_paths_cost_what_dijkstras_do),
        cmocka_unit_test(every_search_stays_optimal_over_links_and_through_edits),
        cmocka_unit_test(repaired_searches_and_fields_honour_links),
        cmocka_unit_test(an_end_joins_the_nearest_walkable_cell_or_is_loose_until_it_is_freed),
        cmocka_unit_test(an_agent_takes_only_the_links_of_its_layers),
        cmocka_unit_test(a_drop_leads_down_only_and_needs_room_to_land),
        cmocka_unit_test(a_link_still_leads_to_an_island_after_its_ground_is_edited),
        cmocka_unit_test(bad_links_and_stale_ids_are_refused),
        cmocka_unit_test(the_top_of_a_ladder_joins_the_roof_beside_it_and_never_the_floor_below),
        cmocka_unit_test(an_end_under_a_crate_joins_nothing_behind_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
