/* Bad arguments, limits, and memory that runs out, on ground. */
#include "../core/refusals.h"
#include "sites.h"

/* All that a run makes. Each of its steps makes one call that may allocate. */
typedef struct run {
    ledger books;
    ng_mesh *ramp;
    ng_mesh *hills;
    ng_world *world;
    ng_grid *grid;
    ng_search *search;
    ng_path *path;
    ng_field *field;
    ng_walker *walker;
    ng_obstacle_id deck;
    ng_obstacle_id crate;
    ng_options options;
} run;

enum { SIDE = 24, MOST_FLOORS = 4 * SIDE * SIDE };
static const ng_vec3 below = {4, 0, -3};
static const ng_vec3 above = {4, 2.5, 1};

static ng_status make_ramp(run *self) {
    ng_vec3 corners[BLOCK_CORNERS];
    ng_mesh_desc desc = block_desc((block){-3, 2, 0, 3, 0, 2.5, 0.2}, corners);
    desc.allocator = allocator_of(&self->books);
    return ng_mesh_create(&desc, &self->ramp, &error);
}

static ng_status make_hills(run *self) {
    ng_heightmap_desc desc = {.struct_size = sizeof desc, .heights = (float[]){0, 0, 0.1f, 0}, .columns = 2, .rows = 2};
    desc.allocator = allocator_of(&self->books);
    return ng_mesh_create_heightmap(&desc, &self->hills, &error);
}

static ng_status make_world(run *self) {
    ng_world_desc desc = ground_desc(SIDE / 2.0, 0.5);
    desc.allocator = allocator_of(&self->books);
    return ng_world_create(&desc, &self->world, &error);
}

static ng_status add_to(run *self, ng_obstacle obstacle, ng_obstacle_id *id) {
    return ng_world_add(self->world, &obstacle, id, &error);
}

static ng_status add_hills(run *self) {
    ng_obstacle hills = as_ground(mesh_obstacle(self->hills));
    hills.size = (ng_vec3){12, 1, 12};
    return add_to(self, hills, NULL);
}

static ng_status make_own_grid(run *self) {
    if (ng_world_grid(self->world)) return NG_OK;
    strcpy(error.message, "memory");
    return NG_ERROR_MEMORY;
}

static ng_status make_grid(run *self) {
    ng_agent body = usual_body();
    body.margin = 0.5;
    body.slope_cost = 2;
    return ng_grid_create(self->world, &body, &self->grid, &error);
}

static ng_status add_ramp(run *self) {
    return add_to(self, as_ground(mesh_obstacle(self->ramp)), NULL);
}

static ng_status add_deck(run *self) {
    return add_to(self, as_ground(box_at(4, 2.4, 0, 4, 0.2, 8)), &self->deck);
}

static ng_status add_crate(run *self) {
    ng_obstacle crate = mesh_obstacle(self->ramp);
    crate.position = (ng_vec3){-3, 0, -6};
    return add_to(self, crate, &self->crate);
}

static ng_status add_mud(run *self) {
    return add_to(self, as_cost_area(sphere_at(0, 0, -2, 2), 3), NULL);
}

static ng_status make_search(run *self) {
    ng_options_init(&self->options, sizeof self->options);
    return ng_search_create(self->world, &self->search, &error);
}

static ng_status make_path(run *self) {
    return ng_path_create(self->world, &self->path, &error);
}

static ng_status find_another_way(run *self) {
    ng_options options = self->options;
    options.algorithm = (options.algorithm + 5) % (NG_ALGORITHM_DSTAR + 1);
    options.smooth = (options.smooth + 1) % (NG_SMOOTH_CURVE + 1);
    ng_status status = ng_find_path(self->search, self->grid, below, above, &options, self->path, &error);
    if (status != NG_OK) return status;
    assert_int_equal(ng_path_outcome(self->path), NG_FOUND);
    self->options = options;
    return NG_OK;
}

static ng_status find_between_awkward_ends(run *self) {
    ng_options options = self->options;
    options.snap = 2;
    options.flags = NG_OPTION_PARTIAL;
    return ng_find_path(self->search, self->grid, at(5.9, 0), (ng_vec3){9, 3, 0}, &options, self->path, &error);
}

static ng_status prepare(run *self) {
    return ng_grid_prepare(self->grid, NULL, &error);
}

static ng_status make_field(run *self) {
    return ng_field_create(self->grid, (ng_points){&above, 1}, NULL, &self->field, &error);
}

static ng_status update_field(run *self) {
    return ng_field_update(self->field, &error);
}

static ng_status follow_field(run *self) {
    return ng_field_find_path(self->field, below, NULL, self->path, &error);
}

static ng_status make_walker(run *self) {
    ng_walker_desc desc = {
        .struct_size = sizeof desc, .position = below, .speed = 3, .acceleration = INFINITY, .turn_rate = INFINITY};
    return ng_walker_create(self->grid, &desc, &self->walker, &error);
}

static ng_status send_walker(run *self) {
    return ng_walker_set_goal(self->walker, above, &self->options, &error);
}

static ng_status step_walker(run *self) {
    return ng_walker_step(self->walker, self->search, 1, &error);
}

static ng_status move_crate(run *self) {
    return ng_world_move(self->world, self->crate, at(-2, -7), &error);
}

static ng_status move_deck(run *self) {
    return ng_world_move(self->world, self->deck, (ng_vec3){3.9, 2.45, 1}, &error);
}

static ng_status add_perch(run *self) {
    return add_to(self, as_ground(box_at(5, 6, 5, 2, 0.2, 2)), NULL);
}

static ng_status begin_batch(run *self) {
    return ng_world_begin_batch(self->world, &error);
}

static ng_status end_batch(run *self) {
    return ng_world_end_batch(self->world, &error);
}

static ng_status remove_deck(run *self) {
    return ng_world_remove(self->world, self->deck, &error);
}

static ng_status try_a_gate(run *self) {
    ng_obstacle gate = box_at(0, 2, 1.5, 0.2, 3, 4);
    size_t count = 0;
    ng_status status = ng_would_cut_off(self->search, self->grid, &gate, (ng_points){&below, 1}, (ng_points){&above, 1},
                                        NG_DIAGONALS_STRICT, NULL, &count, &error);
    assert_int_equal(count, status == NG_OK);
    return status;
}

static ng_status ask_for_a_place(run *self) {
    ng_place place;
    return ng_grid_get_place(self->grid, at(5.9, 0), &place, sizeof place, &error);
}

static ng_status read_floors(run *self) {
    static ng_floor floors[MOST_FLOORS];
    size_t count;
    return ng_grid_read_floors(self->grid, (ng_rect){0, 0, SIDE, SIDE}, floors, MOST_FLOORS, &count, &error);
}

/* What a caller can see of the world, the floors, the path and the walker. Looking takes no turn in the ledger. */
static uint64_t fingerprint(run *self) {
    static ng_floor floors[MOST_FLOORS];
    ledger books = self->books;
    self->books.refuse_call = 0;
    size_t count = 0;
    if (ng_grid_read_floors(self->grid, (ng_rect){0, 0, SIDE, SIDE}, floors, MOST_FLOORS, &count, NULL)) count = 0;
    assert_true(count <= MOST_FLOORS);
    self->books = books;
    ng_world_info world;
    ng_world_get_info(self->world, &world, sizeof world);
    ng_obstacle deck = {0};
    ng_world_get_obstacle(self->world, self->deck, &deck, sizeof deck, NULL);
    const ng_vec3 positions[] = {deck.position, ng_walker_position(self->walker)};
    uint64_t hash = hash_bytes(ng_world_revision(self->world), floors, count * sizeof *floors);
    hash = hash_bytes(hash + world.obstacle_count, positions, sizeof positions);
    return hash_bytes(hash, ng_path_points(self->path), ng_path_point_count(self->path) * sizeof(ng_vec3));
}

static void end_run(run *self) {
    ng_walker_destroy(self->walker);
    ng_field_destroy(self->field);
    ng_path_destroy(self->path);
    ng_search_destroy(self->search);
    ng_mesh_release(self->ramp);
    ng_mesh_release(self->hills);
    ng_world_destroy(self->world);
    assert_int_equal(self->books.live, 0);
}

static ng_status (*const steps[])(run *) = {
    make_ramp,        make_hills,  make_world,   add_hills,        make_own_grid,    make_grid,
    add_ramp,         add_deck,    add_crate,    add_mud,          make_search,      make_path,
    find_another_way, make_field,  follow_field, find_another_way, find_another_way, find_between_awkward_ends,
    prepare,          make_walker, send_walker,  step_walker,      move_crate,       move_deck,
    update_field,     step_walker, try_a_gate,   ask_for_a_place,  read_floors,      add_perch,
    begin_batch,      remove_deck, add_deck,     end_batch,        update_field,     remove_deck,
};

/* A step that runs out of memory must change nothing, and then work when it is tried again. Returns the calls made. */
static long run_with_refusal(long refused_call, uint64_t fingerprints[]) {
    run self = {.books = {.refuse_call = refused_call}};
    for (int step = 0; step < COUNT(steps); step++) {
        long calls_before = self.books.calls;
        ng_status status = steps[step](&self);
        if (status != NG_OK) {
            REFUSED(status, NG_ERROR_MEMORY, "memory");
            if (step > 0 && fingerprint(&self) != fingerprints[step - 1])
                fail_msg("step %d changed something when call %ld was refused", step, refused_call);
            OK(steps[step](&self));
        }
        if (refused_call == 0) fingerprints[step] = fingerprint(&self);
        bool was_refused = calls_before < refused_call && refused_call <= self.books.calls;
        if (was_refused && fingerprint(&self) != fingerprints[step])
            fail_msg("step %d came out differently after call %ld was refused", step, refused_call);
        if (was_refused && step > 0 && step + 1 < COUNT(steps)) {
            OK(steps[step + 1](&self));
            assert_int_equal(fingerprint(&self), fingerprints[step + 1]);
            break;
        }
    }
    end_run(&self);
    return self.books.calls;
}

TEST(every_allocation_can_fail_without_a_leak_or_a_change) {
    uint64_t fingerprints[COUNT(steps)] = {0};
    long total = run_with_refusal(0, fingerprints);
    assert_true(total > 200);
    for (long call = 1; call <= total; call += 10 / rounds(10)) run_with_refusal(call, fingerprints);
}

TEST(bad_bodies_and_options_are_refused_by_name) {
    level site = open_house(2, 0.25);
    fixture *f = &site.f;
    ng_grid *grid = NULL;
    WITH(site.body, it.max_slope = 89.5, ng_grid_create(f->world, &it, &grid, &error), "max_slope");
    WITH(site.body, it.max_slope = -1, ng_agent_check(&it, &error), "max_slope");
    WITH(site.body, it.slope_cost = 0.9, ng_agent_check(&it, &error), "slope_cost");
    WITH(site.body, it.slope_cost = NAN, ng_agent_check(&it, &error), "slope_cost");
    WITH(f->options, it.flags = NG_OPTION_CLASSIC, ng_options_check(&it, f->grid, &error), "classic");
    WITH(f->options, it.flags = NG_OPTION_CLASSIC, ng_options_check(&it, ng_world_grid(f->world), &error), "classic");
    site.body.radius = 0.25 * (NG_MAX_REACH_ON_GROUND + 1);
    REFUSED(ng_grid_create(f->world, &site.body, &grid, &error), NG_ERROR_LIMIT, "256");
    assert_null(grid);
    close_level(&site);
}

TEST(bad_questions_about_ground_are_refused_by_name) {
    level site = open_house(2, 0.25);
    fixture *f = &site.f;
    ng_place place;
    ng_hit hit;
    ng_floor floor;
    size_t count;
    BAD(ng_grid_get_place(f->grid, at(NAN, 0), &place, sizeof place, &error), "point");
    BAD(ng_grid_get_place(f->grid, at(0, 0), NULL, sizeof place, &error), "place");
    BAD(ng_grid_get_place(NULL, at(0, 0), &place, sizeof place, &error), "grid");
    BAD(ng_world_cast_ray(f->world, at(0, 0), at(0, INFINITY), NG_ALL_LAYERS, &hit, sizeof hit, &error), "to");
    BAD(ng_world_cast_ray(NULL, at(0, 0), at(0, 1), NG_ALL_LAYERS, &hit, sizeof hit, &error), "world");
    BAD(ng_grid_read_floors(f->grid, (ng_rect){0, 50, 1, 7}, &floor, 1, &count, &error), "cells");
    BAD(ng_grid_read_floors(f->grid, f->all, NULL, 1, &count, &error), "null");
    BAD(ng_grid_read_floors(f->grid, f->all, &floor, 1, NULL, &error), "count");
    BAD(ng_find_path(f->search, f->grid, (ng_vec3){0, NAN, 0}, at(1, 1), NULL, f->path, &error), "start");
    BAD(ng_search_read_floors(NULL, (ng_floors){NULL, 0}, NULL, &error), "search");
    BAD(ng_field_read_floors(NULL, (ng_floors){NULL, 0}, NULL, &error), "field");
    assert_int_equal(ng_grid_heights_at(NULL, at(0, 0), NULL, 0), 0);
    assert_int_equal(ng_grid_heights_at(f->grid, at(NAN, 0), NULL, 0), 0);
    close_level(&site);
}

TEST(a_cell_holds_the_most_floors_and_one_more_is_refused) {
    level site = open_level(ground_desc(4, 0.25));
    for (int n = 0; n < NG_MAX_FLOORS; n++) add(&site.f, as_ground(box_at(0, 2 * n - 0.05, 0, 3, 0.1, 3)));
    use_body(&site, usual_body());
    ng_obstacle roof = as_ground(box_at(0, 2 * NG_MAX_FLOORS, 0, 3, 0.1, 3));
    REFUSED(ng_world_add(site.f.world, &roof, NULL, &error), NG_ERROR_LIMIT, "255");
    double heights[NG_MAX_FLOORS + 1];
    assert_int_equal(ng_grid_heights_at(site.f.grid, at(0, 0), heights, NG_MAX_FLOORS + 1), NG_MAX_FLOORS);
    for (int n = 0; n < NG_MAX_FLOORS; n++) {
        assert_near(heights[n], 2 * n, 1e-6);
        assert_int_equal(find(&site.f, (ng_vec3){-0.8, 2 * n, 0}, (ng_vec3){0.8, 2 * n, 0}).outcome, NG_FOUND);
    }

    ng_obstacle_id id = 0;
    OK(ng_world_begin_batch(site.f.world, NULL));
    OK(ng_world_add(site.f.world, &roof, &id, NULL));
    REFUSED(ng_world_end_batch(site.f.world, &error), NG_ERROR_LIMIT, "255");
    OK(ng_world_remove(site.f.world, id, NULL));
    OK(ng_world_end_batch(site.f.world, NULL));
    assert_int_equal(ng_grid_heights_at(site.f.grid, at(0, 0), NULL, 0), NG_MAX_FLOORS);
    close_level(&site);
}

TEST(a_world_with_no_ground_yet_has_no_floors_and_says_so) {
    level site = open_level(ground_desc(4, 0.25));
    use_body(&site, usual_body());
    site.f.options.snap = 9;
    assert_int_equal(blocked_count(&site.f), 16 * 16);
    assert_int_equal(find(&site.f, at(0, 0), at(1, 1)).outcome, NG_START_BLOCKED);
    assert_int_equal(place_at(&site, at(0, 0)).verdict, NG_PLACE_NO_GROUND);
    OK(ng_grid_prepare(site.f.grid, NULL, NULL));
    add_ground(&site, (block){-2, 2, -2, 2, 0, 0, 1});
    assert_int_equal(find(&site.f, at(0, 0), at(1, 1)).outcome, NG_FOUND);
    close_level(&site);
}

TEST(far_too_many_storeys_are_refused_before_they_take_memory) {
    static const int storeys[] = {3000, 200};
    for (int n = 0; n < COUNT(storeys); n++) {
        ledger books = {0};
        ng_world_desc desc = ground_desc(100, 0.1);
        desc.allocator = allocator_of(&books);
        level site = open_level(desc);
        for (int storey = 0; storey < storeys[n]; storey++)
            add(&site.f, as_ground(box_at(0, 3 * storey, 0, 99, 0.2, 99)));
        ng_agent body = usual_body();
        ng_grid *grid = NULL;
        long calls = books.calls;
        REFUSED(ng_grid_create(site.f.world, &body, &grid, &error), NG_ERROR_LIMIT, n ? "200 storeys" : "3000 floors");
        assert_true(books.calls - calls < 20);
        close_level(&site);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_allocation_can_fail_without_a_leak_or_a_change),
        cmocka_unit_test(bad_bodies_and_options_are_refused_by_name),
        cmocka_unit_test(bad_questions_about_ground_are_refused_by_name),
        cmocka_unit_test(a_cell_holds_the_most_floors_and_one_more_is_refused),
        cmocka_unit_test(a_world_with_no_ground_yet_has_no_floors_and_says_so),
        cmocka_unit_test(far_too_many_storeys_are_refused_before_they_take_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
