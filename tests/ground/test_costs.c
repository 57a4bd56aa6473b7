/* The cost factors of floors: from slopes, cost areas and margins. */
#include "../core/plain.h"
#include "sites.h"

/* Of the lowest floor in the cell at a point. */
static double factor_at(const level *site, ng_vec3 point) {
    ng_cell cell;
    float factor = 0;
    assert_true(ng_world_cell_at(site->f.world, point, &cell));
    OK(ng_grid_read_costs(site->f.grid, (ng_rect){cell.i, cell.k, 1, 1}, &factor, NULL));
    return factor;
}

TEST(a_factor_rises_from_one_on_the_level_to_the_slope_cost_at_max_slope) {
    static const double rises[] = {0, 1, 2, 3, 3.999};
    double factors[COUNT(rises)];
    for (int n = 0; n < COUNT(rises); n++) {
        level site = open_level(ground_desc(6, 0.25));
        add_ground(&site, (block){-2, 2, -2, 2, 0, rises[n], 1});
        ng_agent body = usual_body();
        body.slope_cost = 5;
        use_body(&site, body);
        factors[n] = factor_at(&site, at(0, 0));
        assert_true(n == 0 || factors[n] > factors[n - 1]);
        /* The distance that counts is the one seen from above. */
        assert_near(find(&site.f, (ng_vec3){-1.125, 9, 0.125}, (ng_vec3){0.875, 9, 0.125}).cost, 2 * factors[n], 1e-5);
        close_level(&site);
    }
    assert_true(factors[0] == 1);
    assert_near(factors[COUNT(rises) - 1], 5, 0.01);
}

TEST(a_slope_cost_leads_round_a_ridge) {
    for (int is_dear = 0; is_dear < 2; is_dear++) {
        level site = open_level(ground_desc(SITE_SIDE, 0.2));
        add_ground(&site, (block){-6, 6, -6, 6, 0, 0, 1});
        add_ground(&site, (block){-2, 0, -2, 2, 0, 1.5, 2});
        add_ground(&site, (block){0, 2, -2, 2, 1.5, 0, 2});
        ng_agent body = usual_body();
        body.slope_cost = is_dear ? 3 : 1;
        use_body(&site, body);
        site.f.options.smooth = NG_SMOOTH_LINE;
        assert_int_equal(find(&site.f, at(-4, 0), at(4, 0)).outcome, NG_FOUND);
        double highest = 0;
        for (size_t n = 0; n < ng_path_point_count(site.f.path); n++)
            highest = fmax(highest, ng_path_points(site.f.path)[n].y);
        assert_near(highest, is_dear ? 0 : 1.5, body.step);
        close_level(&site);
    }
}

TEST(a_cost_area_covers_the_floors_that_lie_inside_it) {
    rng random = {5000};
    int covered = 0;
    level site = open_house(3, 0.2);
    for (int round = 0; round < rounds(40); round++) {
        ng_obstacle area = as_cost_area(random_shape(&random, &site.f, 6), 3);
        area.position = (ng_vec3){area.position.x / 2, random_between(&random, 0, 5), area.position.z / 2};
        ng_obstacle_id id = add(&site.f, area);
        floor_list floors = floors_of(&site);
        for (const ng_floor *each = floors.items; each < floors.items + floors.count; each++) {
            double distance = plain_distance(&area, floor_point(&site, each));
            if (distance == 0 || distance > 1e-3) assert_near(each->cost, distance == 0 ? 3 : 1, 0);
            covered += distance == 0;
        }
        free(floors.items);
        OK(ng_world_remove(site.f.world, id, NULL));
    }
    assert_true(covered > rounds(40));
    close_level(&site);
}

TEST(a_margin_counts_from_the_walls_ledges_and_props_of_its_own_storey) {
    level site = open_level(ground_desc(SITE_SIDE, 0.1));
    add_ground(&site, (block){-6.9, 6.9, -6.9, 6.9, 0, 0, 1});
    add_ground(&site, (block){-4, 4, -4, 4, 3, 3, 0.2});
    ng_obstacle pillar = as_ground(box_at(-1.5, 4, 0, 0.6, 2, 0.6));
    ng_obstacle crate = box_at(1.5, 3.5, 0, 0.6, 1, 0.6);
    add_shape(&site, pillar);
    add_shape(&site, crate);
    ng_agent body = usual_body();
    body.margin = 0.9;
    use_body(&site, body);
    floor_list floors = floors_of(&site);
    int dear = 0;
    for (const ng_floor *each = floors.items; each < floors.items + floors.count; each++) {
        ng_vec3 point = floor_point(&site, each);
        if (!(each->flags & NG_FLOOR_WALKABLE)) continue;
        double room = (point.y > 1 ? 4 : 6.9) - fmax(fabs(point.x), fabs(point.z));
        if (point.y > 1) room = fmin(room, fmin(plain_distance(&pillar, point), plain_distance(&crate, point)));
        /* The distance may be half a cell out, and the factor is rounded up to a power of 1.5625. */
        double least = fmax(1, pow(1.2 / (room + 0.05), 2));
        double most = room > 1.25 ? 1 : 1.5625 * pow(1.2 / (room - 0.05), 2);
        if (each->cost < least || each->cost > most)
            fail_msg("(%g, %g, %g) has room of %g and the factor %g", point.x, point.y, point.z, room, each->cost);
        dear += each->cost > 1;
    }
    assert_true(dear > 1000);
    free(floors.items);
    close_level(&site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_factor_rises_from_one_on_the_level_to_the_slope_cost_at_max_slope),
        cmocka_unit_test(a_slope_cost_leads_round_a_ridge),
        cmocka_unit_test(a_cost_area_covers_the_floors_that_lie_inside_it),
        cmocka_unit_test(a_margin_counts_from_the_walls_ledges_and_props_of_its_own_storey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
