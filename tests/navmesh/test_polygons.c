/* The navigation mesh itself: its shape, how it follows edits, and what it costs. */
#include "../ground/sites.h"
#include "course.h"

static ng_grid_info info_of_grid(const ng_grid *grid) {
    ng_grid_info info;
    ng_grid_get_info(grid, &info, sizeof info);
    return info;
}

/* The order of floors in the table has a past, and so has the order of polygons. */
static uint64_t hash_in_any_order(triangle_list list) {
    uint64_t sum = 0;
    for (size_t n = 0; n < list.count; n++) {
        list.items[n].polygon = 0;
        sum += hash_bytes(1, &list.items[n], sizeof list.items[n]);
    }
    free(list.items);
    return sum;
}

TEST(a_mesh_that_has_followed_edits_equals_a_fresh_one_and_keeps_its_index) {
    for (int round = 0; round < rounds(40); round++) {
        course *self = open_course(round);
        fixture *f = &self->level.f;
        assert_int_equal(info_of_grid(f->grid).navmesh, NG_NAVMESH_NONE);
        prepare_navmesh(f->grid);
        for (int edit = 0; edit < 8; edit++) edit_course(self);
        assert_int_equal(info_of_grid(f->grid).navmesh, NG_NAVMESH_PREPARED);
        uint64_t followed = hash_in_any_order(triangles_of(f));
        use_body(&self->level, self->level.body);
        assert_int_equal(followed, hash_in_any_order(triangles_of(f)));
        close_course(self);
    }
}

typedef struct side {
    ng_vec3 from, to;
} side;

static int compare_sides(const void *a, const void *b) {
    return memcmp(a, b, sizeof(side));
}

static double turn_of(const ng_navmesh_triangle *each) {
    return (each->b.x - each->a.x) * (each->c.z - each->a.z) - (each->b.z - each->a.z) * (each->c.x - each->a.x);
}

static void check_seams(triangle_list list) {
    side *sides = calloc(3 * list.count + 1, sizeof *sides);
    size_t count = 0;
    for (const ng_navmesh_triangle *each = list.items; each < list.items + list.count; each++) {
        if (each->side != NG_SIDE_WALL) sides[count++] = (side){each->a, each->b};
        sides[count++] = (side){each->b, each->c};
        sides[count++] = (side){each->c, each->a};
    }
    qsort(sides, count, sizeof *sides, compare_sides);
    for (size_t n = 0; n < count; n++)
        assert_non_null(bsearch(&(side){sides[n].to, sides[n].from}, sides, count, sizeof *sides, compare_sides));
    free(sides);
}

TEST(the_triangles_meet_side_to_side_and_cover_most_of_the_walkable_floors) {
    for (int round = 0; round < rounds(40); round++) {
        course *self = open_course(round);
        const fixture *f = &self->level.f;
        triangle_list list = triangles_of(f);
        check_seams(list);
        double cells = 0;
        for (const ng_navmesh_triangle *each = list.items; each < list.items + list.count; each++) {
            assert_true(turn_of(each) > -1e-9);
            cells += turn_of(each) / 2 / (f->cells.cell_size * f->cells.cell_size);
            if (each->side == NG_SIDE_WALL && !self->has_ground) continue;
            assert_true(factor_at(self, between(between(each->a, each->b, 0.5), each->c, 1 / 3.0)) > 0);
        }
        double walkable = (double)info_of_grid(f->grid).walkable_floors;
        assert_true(cells > 0.65 * walkable && cells < walkable);
        assert_int_equal(list.items[list.count - 1].polygon + 1, info_of_grid(f->grid).polygons);
        free(list.items);
        close_course(self);
    }
}

TEST(the_mesh_and_its_index_take_under_a_tenth_of_the_memory_of_fine_cells) {
    ledger books = {0};
    ng_world_desc desc = ground_desc(SITE_SIDE, 0.05);
    desc.allocator = allocator_of(&books);
    level site = open_level(desc);
    build_house(&site, 3);
    furnish_house(&site, &(rng){1}, 3);
    size_t shapes = books.live_bytes;
    use_body(&site, usual_body());
    size_t cells = books.live_bytes - shapes;
    prepare_navmesh(site.f.grid);
    size_t mesh = books.live_bytes - shapes - cells;
    assert_true(mesh < cells / 10);
    assert_in_range(info_of_grid(site.f.grid).navmesh_bytes, mesh * 9 / 10, mesh);
    close_level(&site);
}

TEST(the_cells_of_the_polygons_that_were_searched_are_open_or_closed) {
    fixture f = open_world(desc_of(300, 40));
    write_tiles(&f, (ng_rect){30, 0, 1, 30}, false);
    use_agent(&f, 0.4, 2);
    f.options.algorithm = NG_ALGORITHM_NAVMESH;
    ng_path_info info = find(&f, center(&f, (ng_cell){5, 5}), center(&f, (ng_cell){60, 5}));
    static uint8_t states[40][300];
    OK(ng_search_read_states(f.search, f.all, &states[0][0], NULL));
    assert_int_equal(states[5][5], NG_NODE_CLOSED);
    assert_int_equal(states[5][30], NG_NODE_UNSEEN);
    assert_int_equal(states[20][290], NG_NODE_UNSEEN);
    ng_node at_goal;
    OK(ng_search_read_nodes(f.search, (ng_rect){60, 5, 1, 1}, &at_goal, NULL));
    assert_near(at_goal.g, info.cost, 0.05);
    write_tiles(&f, (ng_rect){20, 20, 2, 2}, false);
    OK(ng_search_read_states(f.search, f.all, &states[0][0], NULL));
    assert_int_equal(states[5][5], NG_NODE_UNSEEN);
    close_world(&f);
}

static ng_status use_the_mesh(fixture *f, ng_obstacle_id crate) {
    ng_prepare_options prepare;
    ng_prepare_options_init(&prepare, sizeof prepare);
    prepare.algorithm = NG_ALGORITHM_NAVMESH;
    ng_status status = ng_find_path(f->search, f->grid, at(2, 2), at(138, 18), &f->options, f->path, NULL);
    if (status == NG_OK) status = ng_grid_prepare(f->grid, &prepare, NULL);
    if (status == NG_OK) status = ng_world_move(f->world, crate, (ng_vec3){127, 1, 12}, NULL);
    return status == NG_OK ? ng_find_path(f->search, f->grid, at(2, 2), at(138, 18), &f->options, f->path, NULL)
                           : status;
}

TEST(whichever_allocation_fails_nothing_leaks_and_the_next_try_is_right) {
    double wanted = NAN;
    for (long refused = 0, calls = 1; refused <= calls; refused++) {
        ledger books = {0};
        ng_world_desc desc = desc_of(140, 20);
        desc.origin = at(0, 0);
        desc.allocator = allocator_of(&books);
        fixture f = open_world(desc);
        ng_obstacle_id crate = add(&f, box_at(60, 1, 8, 4, 2, 12));
        add(&f, as_cost_area(sphere_at(90, 0, 10, 7), 3));
        add_link(&f, link_between(at(10, 4), at(30, 4), 5, 0));
        use_agent(&f, 0.6, 2);
        f.options.algorithm = NG_ALGORITHM_NAVMESH;
        long before = books.calls;
        books.refuse_call = refused ? before + refused : 0;
        ng_status status = use_the_mesh(&f, crate);
        if (refused == 0) calls = books.calls - before;
        books.refuse_call = 0;
        if (status != NG_OK) assert_int_equal(status, NG_ERROR_MEMORY);
        OK(use_the_mesh(&f, crate));
        double cost = find(&f, at(2, 2), at(138, 18)).cost;
        if (refused == 0) wanted = cost;
        assert_near(cost, wanted, 1e-9);
        close_world(&f);
        assert_int_equal(books.live, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_that_has_followed_edits_equals_a_fresh_one_and_keeps_its_index),
        cmocka_unit_test(the_triangles_meet_side_to_side_and_cover_most_of_the_walkable_floors),
        cmocka_unit_test(the_mesh_and_its_index_take_under_a_tenth_of_the_memory_of_fine_cells),
        cmocka_unit_test(the_cells_of_the_polygons_that_were_searched_are_open_or_closed),
        cmocka_unit_test(whichever_allocation_fails_nothing_leaks_and_the_next_try_is_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
