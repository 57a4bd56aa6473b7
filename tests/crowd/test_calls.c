/* Members that come and go, bad calls, jobs and memory. */
#include "../core/refusals.h"
#include "throng.h"

TEST(bad_calls_are_refused_and_say_why) {
    throng self = open_yard(10, 10);
    body *one = add_body(&self, at(0, 0), RADIUS, SPEED);
    ng_crowd *other;
    ng_crowd_desc desc;
    ng_crowd_desc_init(&desc, sizeof desc);
    WITH(desc, it.planning_budget = 0, ng_crowd_create(self.f.world, &it, &other, &error), "planning_budget");
    WITH(desc, it.flags = 1, ng_crowd_create(self.f.world, &it, &other, &error), "flags");
    OK(ng_crowd_create(self.f.world, &desc, &other, NULL));
    REFUSED(ng_crowd_add(other, one->walker, NULL, &error), NG_ERROR_STATE, "another crowd");
    REFUSED(ng_crowd_add(self.crowd, one->walker, NULL, &error), NG_ERROR_STATE, "this crowd");
    REFUSED(ng_walker_step(one->walker, self.f.search, 1, &error), NG_ERROR_STATE, "in a crowd");
    BAD(ng_crowd_set_headway(self.crowd, one->id, -1, &error), "headway");
    BAD(ng_crowd_set_headway(self.crowd, one->id, NAN, &error), "headway");
    BAD(ng_crowd_set_team(self.crowd, one->id, NG_MAX_TEAMS, 0, &error), "team");
    REFUSED(ng_crowd_set_holds_ground(self.crowd, 0, 1, &error), NG_ERROR_STALE_ID, "member");
    BAD(ng_walker_set_position(one->walker, at(NAN, 0), &error), "position");
    BAD(ng_crowd_step(self.crowd, NAN, NULL, &error), "seconds");
    BAD(ng_crowd_step(self.crowd, 1, &(ng_job_runner){0}, &error), "run");
    BAD(ng_crowd_set_weight(self.crowd, one->id, 0, &error), "weight");
    BAD(ng_crowd_order(self.crowd, (ng_members){&one->id, 1}, at(NAN, 0), NULL, 0, &error), "goal");
    BAD(ng_crowd_order(self.crowd, (ng_members){&one->id, 1}, at(0, 0), NULL, 2, &error), "flags");
    size_t count;
    BAD(ng_crowd_find_near(self.crowd, at(0, NAN), 1, NULL, 0, &count, &error), "point");
    BAD(ng_crowd_find_near(self.crowd, at(0, 0), -1, NULL, 0, &count, &error), "distance");
    fixture elsewhere = open_world(desc_of(4, 4));
    ng_walker *stranger = walker_with(&elsewhere, at(1, 1), 1, 0);
    BAD(ng_crowd_add(other, stranger, NULL, &error), "another world");
    OK(ng_world_begin_batch(self.f.world, NULL));
    REFUSED(ng_crowd_step(self.crowd, 1, NULL, &error), NG_ERROR_STATE, "batch");
    OK(ng_world_end_batch(self.f.world, NULL));
    ng_walker_destroy(stranger);
    close_world(&elsewhere);
    ng_crowd_destroy(other);
    close_throng(&self);
}

TEST(a_destroyed_member_leaves_and_its_id_is_stale_even_once_its_seat_is_taken) {
    throng self = open_yard(10, 10);
    add_traveller(&self, at(-5, 0), at(5, 0));
    body gone = *add_traveller(&self, at(5, 0), at(-5, 0));
    run_for(&self, 3);
    ng_walker_destroy(gone.walker);
    self.count--;
    assert_int_equal(crowd_info(self.crowd).member_count, 1);
    tick(&self);
    body *heir = add_traveller(&self, at(5, 5), at(-5, 5));
    assert_null(ng_crowd_walker(self.crowd, gone.id));
    REFUSED(ng_crowd_set_pinned(self.crowd, gone.id, 1, &error), NG_ERROR_STALE_ID, "destroyed");
    REFUSED(ng_crowd_remove(self.crowd, 0, &error), NG_ERROR_STALE_ID, "never was");
    const ng_member_id group[] = {heir->id, gone.id};
    REFUSED(ng_crowd_order(self.crowd, (ng_members){group, 2}, at(0, 0), NULL, 0, &error), NG_ERROR_STALE_ID,
            "destroyed");
    assert_near(info_of(heir->walker).goal.x, -5, 0);
    assert_int_equal(ng_crowd_next_member(self.crowd, ng_crowd_next_member(self.crowd, 0)), heir->id);
    assert_int_equal(ng_crowd_next_member(self.crowd, heir->id), 0);
    assert_ptr_equal(ng_crowd_walker(self.crowd, ng_walker_member(heir->walker)), heir->walker);
    run_to_rest(&self, 12);
    close_throng(&self);
}

TEST(a_walker_that_outlives_its_crowd_walks_on_alone) {
    throng self = open_yard(10, 10);
    add(&self.f, box_at(0, 1, 0, 1, 3, 6));
    body *one = add_traveller(&self, at(-5, 0), at(5, 0));
    run_for(&self, 2);
    ng_crowd_destroy(self.crowd);
    self.crowd = NULL;
    assert_int_equal(ng_walker_member(one->walker), 0);
    assert_int_equal(walk(&self.f, one->walker, 10).state, NG_WALKER_ARRIVED);
    close_throng(&self);
}

static void check_near_matches_plain(const throng *self, ng_vec3 point, double distance, size_t capacity) {
    ng_member_id found[MOST_BODIES];
    size_t count = 0;
    size_t plain_count = 0;
    OK(ng_crowd_find_near(self->crowd, point, distance, found, capacity, &count, NULL));
    for (const body *each = self->bodies; each < self->bodies + self->count; each++) {
        if (apart(ng_walker_position(each->walker), point) - each->radius > distance) continue;
        if (plain_count < capacity) assert_int_equal(found[plain_count], each->id);
        plain_count++;
    }
    assert_int_equal(count, plain_count);
}

TEST(who_is_near_a_point_is_what_measuring_everyone_gives) {
    rng random = {15};
    throng self = open_yard(30, 12);
    self.may_overlap = true;
    add_block(&self, -15, 8, 10, NULL);
    add_block(&self, 15, 8, 10, NULL);
    for (int n = 0; n < 400; n++) {
        if (n % 4) tick(&self);
        double x = random_between(&random, -28, 28);
        ng_vec3 point = at(x, random_between(&random, -10, 10));
        if (n % 16 == 0) OK(ng_walker_set_position(self.bodies[n % self.count].walker, point, NULL));
        check_near_matches_plain(&self, point, n % 50 ? random_between(&random, 0, 8) : INFINITY,
                                 n % 3 ? MOST_BODIES : (size_t)n % 5);
    }
    close_throng(&self);
}

static void run_shuffled(void *context, ng_job_function *job, void *work, uint32_t count) {
    uint32_t first = (uint32_t)random_below(context, (int)count);
    for (uint32_t n = count; n > 0; n--) job(work, (first + n) % count);
}

static uint64_t hash_of_run(const ng_job_runner *jobs) {
    throng self = open_yard(30, 16);
    self.jobs = jobs;
    add_wall_with_gap(&self, 2, 2);
    add_link(&self.f, link_between(at(-2, 10), at(2, 10), NG_LINK_COST_AUTO, 0));
    add_block(&self, -14, 12, 16, &(ng_vec3){20, 0, 0});
    add_block(&self, 14, 12, 16, NULL);
    uint64_t hash = 0;
    for (int n = 0; n < rounds(600); n++) OK(ng_crowd_step(self.crowd, TICK, jobs, NULL));
    for (int n = 0; n < self.count; n++) {
        ng_walker_info info = info_of(self.bodies[n].walker);
        hash = hash_bytes(hash, &info, sizeof info);
    }
    close_throng(&self);
    return hash;
}

TEST(the_order_of_the_jobs_changes_no_bit) {
    rng random = {7};
    assert_int_equal(hash_of_run(&(ng_job_runner){run_shuffled, &random}), hash_of_run(NULL));
    assert_true(random.state != 7);
}

static throng open_counted_yard(ledger *books) {
    ng_world_desc desc = yard_desc(12, 6);
    desc.allocator = allocator_of(books);
    throng self = throng_on(open_world(desc));
    add_wall_with_gap(&self, 1, 2);
    add(&self.f, as_cost_area(sphere_at(5, 0, 2, 2), 3));
    return self;
}

TEST(a_warm_step_allocates_nothing) {
    ledger books = {0};
    throng self = open_counted_yard(&books);
    add_block(&self, -8, 3, 4, NULL);
    long calls = 0;
    /* Each trip is the same, so the later ones find every buffer large enough. */
    for (int trip = 0; trip < 4; trip++) {
        calls = books.calls;
        for (body *each = self.bodies; each < self.bodies + self.count; each++) {
            OK(ng_walker_set_position(each->walker, each->start, NULL));
            each->place = each->start;
        }
        run_for(&self, 30);
    }
    assert_int_equal(books.calls, calls);
    close_throng(&self);
    assert_int_equal(books.live, 0);
}

/* Returns how many calls ran out of memory. Each is tried again. */
static int run_with_refusal(long refused_call) {
    ledger books = {0};
    throng self = open_counted_yard(&books);
    use_agent(&self.f, RADIUS, 2);
    ng_walker *walkers[6];
    for (int n = 0; n < COUNT(walkers); n++) {
        walkers[n] = walker_with(&self.f, at(-10 + 7 * (n % 2), -4 + 1.5 * n), 4, 0);
        OK(ng_walker_set_goal(walkers[n], at(9, 0), NULL, NULL));
    }
    books.refuse_call = books.calls + refused_call;
    int failures = 0;
    ng_crowd *crowd = NULL;
    while (ng_crowd_create(self.f.world, NULL, &crowd, NULL) != NG_OK) failures++;
    for (int n = 0; n < COUNT(walkers); n++) {
        while (ng_crowd_add(crowd, walkers[n], NULL, NULL) != NG_OK) failures++;
    }
    for (int n = 0; n < 20; n++) failures += ng_crowd_step(crowd, 1, NULL, NULL) == NG_ERROR_MEMORY;
    for (int n = 0; n < COUNT(walkers); n++) {
        assert_int_equal(ng_walker_state(walkers[n]), NG_WALKER_ARRIVED);
        ng_walker_destroy(walkers[n]);
    }
    ng_crowd_destroy(crowd);
    close_throng(&self);
    assert_int_equal(books.live, 0);
    return failures;
}

TEST(whichever_allocation_fails_the_call_says_so_and_the_crowd_goes_on) {
    long call = 1;
    while (run_with_refusal(call) == 1) call++;
    assert_true(call > 30);
    assert_int_equal(run_with_refusal(call), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_calls_are_refused_and_say_why),
        cmocka_unit_test(a_destroyed_member_leaves_and_its_id_is_stale_even_once_its_seat_is_taken),
        cmocka_unit_test(a_walker_that_outlives_its_crowd_walks_on_alone),
        cmocka_unit_test(who_is_near_a_point_is_what_measuring_everyone_gives),
        cmocka_unit_test(the_order_of_the_jobs_changes_no_bit),
        cmocka_unit_test(a_warm_step_allocates_nothing),
        cmocka_unit_test(whichever_allocation_fails_the_call_says_so_and_the_crowd_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
