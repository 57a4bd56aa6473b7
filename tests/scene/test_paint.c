/* Painted cells: in files, through edits, and beside maps and ground. */
#include "support.h"

enum { SIDE = 12 };

#define SQUARE "world: {size: [12, 12], node_radius: 0.5, origin: [0, 0, 0]}\n"

static float cost_at(ng_stage *stage, int i, int k) {
    const ng_grid *grid = ng_world_grid(ng_stage_world(stage));
    ng_vec3 centre = {i + 0.5, 0, k + 0.5};
    float cost;
    assert_ok(ng_grid_read_costs(grid, (ng_rect){i, k, 1, 1}, &cost, &error));
    return ng_grid_is_walkable(grid, centre) ? cost : INFINITY;
}

static void assert_costs(ng_stage *stage, float wanted[SIDE][SIDE]) {
    for (int k = 0; k < SIDE; k++) {
        for (int i = 0; i < SIDE; i++) assert_true(cost_at(stage, i, k) == wanted[k][i]);
    }
}

static int below(uint32_t *seed, int limit) {
    *seed = *seed * 1664525 + 1013904223;
    return (int)(*seed >> 16) % limit;
}

TEST(strokes_give_what_painting_cell_by_cell_gives_live_and_once_saved) {
    const float costs[] = {1, 2, 4, INFINITY};
    for (uint32_t first = 0; first < 20; first++) {
        uint32_t seed = first;
        float wanted[SIDE][SIDE];
        for (int n = 0; n < SIDE * SIDE; n++) wanted[n / SIDE][n % SIDE] = 1;
        assert_ok(load_text("t.yaml", SQUARE));
        ng_stage *stage = staged();
        for (int stroke = 0; stroke < 40; stroke++) {
            int i = below(&seed, SIDE), k = below(&seed, SIDE), width = 1 + below(&seed, 6),
                depth = 1 + below(&seed, 6);
            float cost = costs[below(&seed, COUNT(costs))];
            ng_paint paint = {sizeof paint,
                              isinf(cost) ? NG_PAINT_BLOCKED : 0,
                              {i, 0, k},
                              {i + width, 0, k + depth},
                              isinf(cost) ? 1 : cost};
            assert_ok(ng_scene_add_paint(scene, &paint, &error));
            assert_ok(ng_stage_refresh_paint(stage, &paint, &error));
            for (int z = k; z < k + depth && z < SIDE; z++) {
                for (int x = i; x < i + width && x < SIDE; x++) wanted[z][x] = cost;
            }
            assert_costs(stage, wanted);
        }
        assert_ok(load_text("again.yaml", saved()));
        assert_costs(staged(), wanted);
    }
}

TEST(rows_that_make_a_rectangle_become_one_patch) {
    assert_ok(load_text("t.yaml", SQUARE));
    for (int k = 0; k < 5; k++)
        assert_ok(ng_scene_add_paint(scene, &(ng_paint){sizeof(ng_paint), 0, {1, 0, k}, {4, 0, k + 1}, 3}, &error));
    ng_paint whole;
    assert_int_equal(scene_info().paint_count, 1);
    assert_ok(ng_scene_get_paint(scene, 0, &whole, sizeof whole, &error));
    assert_near(whole.to.z - whole.from.z, 5);
}

TEST(later_paint_wins_and_none_opens_what_a_map_blocks) {
    write_text("m.map", "type octile\nheight 1\nwidth 4\nmap\n@...\n");
    assert_ok(load_text("t.yaml", "world: {map: m.map}\npaint:\n- {from: [-9, -9], to: [9, 9], blocked: true}\n"
                                  "- {from: [-9, -9], to: [2, 9], cost: 2}\n"));
    assert_true(isinf(cost_at(staged(), 0, 0)));
    assert_true(cost_at(staged(), 1, 0) == 2);
    assert_true(isinf(cost_at(staged(), 2, 0)));
}

TEST(bad_paint_is_refused_by_name) {
    static const example examples[] = {
        {SQUARE "paint: [{from: [2, 2], to: [1, 3], blocked: true}]", "to must be beyond from"},
        {SQUARE "paint: [{from: [0, 0], to: [1, 3], cost: 0}]", "cost"},
        {SQUARE "paint: [{to: [1, 3], cost: 2}]", "from"}};
    assert_all_refused("t.yaml", examples, COUNT(examples));
}

TEST(a_scene_of_release_1_1_opens_whole_and_saves_whole) {
    assert_ok(load("release-1.1.yaml", NULL));
    for (int round = 0; round < 2; round++) {
        ng_scene_path squad;
        assert_ok(ng_scene_get_path(scene, 0, &squad, sizeof squad, &error));
        assert_true(squad.count == 4 && squad.body_weight == 2 && squad.flags == NG_SCENE_PATH_KEEPS_FORMATION);
        assert_true(scene_info().flags & NG_SCENE_IS_CROWD);
        assert_string_equal(flags(), "...#....|...#....|........|#......#|");
        assert_true(cost_at(staged(), 5, 2) == 3);
        assert_ok(load_text("again.yaml", saved()));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strokes_give_what_painting_cell_by_cell_gives_live_and_once_saved),
        cmocka_unit_test(rows_that_make_a_rectangle_become_one_patch),
        cmocka_unit_test(later_paint_wins_and_none_opens_what_a_map_blocks),
        cmocka_unit_test(bad_paint_is_refused_by_name),
        cmocka_unit_test(a_scene_of_release_1_1_opens_whole_and_saves_whole),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
