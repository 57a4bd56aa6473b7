/* Random levels and crowds: no wall is touched, nobody is stuck, and nobody has arrived who is not there. */
#include "../ground/judge.h"
#include "arrivals.h"

enum { HALF_SIDE = 15, MOST_TRAVELLERS = 90 };

static bool is_apart_from_all(const throng *self, ng_vec3 point, double distance, bool from_goals) {
    for (const body *each = self->bodies; each < self->bodies + self->count; each++) {
        if (distance_in_3d(from_goals ? each->goal : each->start, point) < distance) return false;
    }
    return true;
}

static ng_vec3 random_spot(rng *random) {
    double x = random_between(random, 1 - HALF_SIDE, HALF_SIDE - 1);
    return at(x, random_between(random, 1 - HALF_SIDE, HALF_SIDE - 1));
}

/* With room round it, so that one who stops there does not plug a way for good. */
static bool is_in_the_open(const throng *self, ng_vec3 point, double room) {
    for (ng_obstacle_id id = 0; (id = ng_world_next_obstacle(self->f.world, id));) {
        ng_obstacle shape;
        OK(ng_world_get_obstacle(self->f.world, id, &shape, sizeof shape, NULL));
        point.y = 1;
        if (!(shape.flags & NG_OBSTACLE_COST_AREA) && plain_distance(&shape, point) < room) return false;
    }
    return true;
}

static void build_walls(throng *self, rng *random, bool has_costs) {
    for (int n = 6 + random_below(random, 14); n > 0; n--) {
        ng_vec3 place = random_spot(random);
        double length = random_between(random, 0.3, 10);
        ng_obstacle shape = box_at(place.x, 1, place.z, length, 3, random_between(random, 0.3, 3));
        if (n % 4 == 0) shape = sphere_at(place.x, 1, place.z, length / 5);
        if (has_costs && n % 3 == 0) shape = as_cost_area(shape, n % 2 ? 0.5 : 4);
        add(&self->f, turned(shape, random_below(random, 2) ? random_between(random, 0, 90) : 0));
    }
}

static void add_random_traveller(throng *self, rng *random, const ng_vec3 *shared_goal) {
    const double radii[MOST_SIZES] = {0.3, 0.5, 0.7};
    ng_vec3 start = random_spot(random);
    ng_vec3 goal = shared_goal ? *shared_goal : random_spot(random);
    if (!is_in_the_open(self, start, 0.8) || !is_in_the_open(self, goal, 1.2) ||
        !is_apart_from_all(self, start, 1.5, false) || (!shared_goal && !is_apart_from_all(self, goal, 1.5, true)))
        return;
    double radius = radii[random_below(random, MOST_SIZES)];
    body *added = add_body(self, start, radius, random_between(random, 1, 3));
    if (find(&self->f, start, goal).outcome == NG_FOUND) send(added, goal);
}

/* NAVGRID_ROUND picks one round, to look into it. */
static bool is_wanted(int round) {
    const char *only = getenv("NAVGRID_ROUND");
    return !only || strtol(only, NULL, 10) == round;
}

TEST(on_random_flat_levels_all_arrive_untouched) {
    for (int round = 0; round < rounds(40); round++) {
        if (!is_wanted(round)) continue;
        rng random = {(uint64_t)round + 1500};
        throng self = open_yard(HALF_SIDE, HALF_SIDE);
        build_walls(&self, &random, round % 3 == 2);
        ng_vec3 rally = random_spot(&random);
        for (int n = 0; n < 2 * MOST_TRAVELLERS && self.count < MOST_TRAVELLERS; n++)
            add_random_traveller(&self, &random, round % 4 == 1 && n % 3 == 0 ? &rally : NULL);
        /* One of a mob may be hemmed in on its way to where there is room. */
        if (round % 4 == 1) run_until_still(&self, 240);
        if (round % 4 == 1) assert_in_range(check_blocked(&self), 0, 2);
        if (round % 4 != 1) run_to_rest(&self, 240);
        close_throng(&self);
    }
}

static void add_house_guests(throng *self, arena *site, judge *walls) {
    for (int n = 0; n < 24; n++) {
        ng_vec3 start = random_stand(walls, &site->level, &site->random);
        ng_vec3 goal = random_stand(walls, &site->level, &site->random);
        if (is_apart_from_all(self, start, 1.2, false) && is_apart_from_all(self, goal, 1.2, true) &&
            find(&self->f, start, goal).outcome == NG_FOUND)
            send(add_body(self, start, site->level.body.radius, random_between(&site->random, 1, 2.5)), goal);
    }
}

static void check_on_ground(const throng *self, judge *walls) {
    for (const body *each = self->bodies; each < self->bodies + self->count; each++) {
        if (!info_of(each->walker).on_link) check_line(walls, (ng_vec3[]){each->place, each->place}, 2, 1);
    }
}

TEST(in_random_houses_with_stairs_and_links_all_arrive_untouched) {
    for (int round = 0; round < rounds(20); round++) {
        if (!is_wanted(round)) continue;
        arena site = open_arena(3 * round + 2);
        bool has_links = round % 4 >= 2;
        if (has_links) add_random_links(&site);
        throng self = throng_on(site.level.f);
        self.may_leap = has_links;
        judge walls = judge_of(&site.level);
        walls.may_graze = true;
        self.walls = &walls;
        add_house_guests(&self, &site, &walls);
        for (int n = 0; n < 40; n++) {
            run_for(&self, 0.5);
            check_on_ground(&self, &walls);
        }
        run_to_rest(&self, 240);
        judge_free(&walls);
        self.f.world = NULL;
        close_throng(&self);
        close_arena(&site);
    }
}

TEST(storeys_do_not_disturb_each_other) {
    level deck = open_level(ground_desc(20, 0.2));
    add_shape(&deck, as_ground(box_at(0, -0.5, 0, 20, 1, 20)));
    add_shape(&deck, as_ground(box_at(0, 2, 0, 20, 0.2, 4)));
    use_body(&deck, usual_body());
    throng self = throng_on(deck.f);
    send(add_body(&self, (ng_vec3){-8, 2.1, 0}, deck.body.radius, SPEED), (ng_vec3){8, 2.1, 0});
    send(add_body(&self, at(8, 0), deck.body.radius, SPEED), at(-8, 0));
    while (self.ticks * TICK < 11) {
        tick(&self);
        assert_near(fabs(self.bodies[0].place.z) + fabs(self.bodies[1].place.z), 0, 1e-9);
    }
    assert_near(furthest_from_goal(&self), 0, 1e-3);
    self.f.world = NULL;
    close_throng(&self);
    close_level(&deck);
}

/* A few groups, each with one goal or one range, and some who go alone. */
static void add_parties(throng *self, arena *site) {
    rng *random = &site->random;
    for (int party = 0; party < 10; party++) {
        ng_vec3 goal = random_stand(self->walls, &site->level, random);
        double within = party == 1 ? random_between(random, 0.5, 2) : 0;
        for (int n = party < 3 ? 3 + random_below(random, 10) : 1; n > 0; n--) {
            ng_vec3 start = random_stand(self->walls, &site->level, random);
            if (!is_apart_from_all(self, start, 0.7, false) || place_at(&site->level, start).verdict != NG_PLACE_FREE)
                continue;
            send_within(add_body(self, start, site->level.body.radius, random_between(random, 1, 2.5)), goal, within);
        }
    }
}

static bool is_near_anyone(const throng *self, ng_vec3 point) {
    for (const body *each = self->bodies; each < self->bodies + self->count; each++) {
        if (distance_in_3d(each->place, point) < 2) return true;
    }
    return false;
}

/* Crates come where nobody stands, or on the landing of one who is on a link. */
static void edit_at_random(throng *self, arena *site) {
    rng *random = &site->random;
    ng_vec3 place = random_place(site);
    ng_walker_info someone = info_of(self->bodies[random_below(random, self->count)].walker);
    if (someone.on_link) place = someone.link_end;
    int kind = random_below(random, 4);
    if (kind == 0 && site->link_count > 0) {
        OK(ng_world_remove_link(self->f.world, site->links[--site->link_count], NULL));
    } else if (kind == 1) {
        add_random_links(site);
    } else if (!is_near_anyone(self, place)) {
        int crate = add_shape(&site->level, box_at(place.x, place.y + 0.5, place.z, 0.8, 1, 0.8));
        if (kind == 2) {
            tick(self);
            remove_piece(&site->level, crate);
        }
    }
    judge_free(self->walls);
    *self->walls = judge_of(&site->level);
}

/* Those who wait must have no way, even without the others. */
static void check_nobody_is_stuck(throng *self) {
    int stuck = count_in_state(self, NG_WALKER_MOVING) + count_in_state(self, NG_WALKER_PLANNING);
    if (stuck > 0) list_those_under_way(self);
    assert_int_equal(stuck, 0);
    for (const body *each = self->bodies; each < self->bodies + self->count; each++) {
        self->f.options.within = each->within;
        if (ng_walker_state(each->walker) == NG_WALKER_WAITING && !info_of(each->walker).on_link)
            assert_int_not_equal(find(&self->f, each->place, each->goal).outcome, NG_FOUND);
    }
}

TEST(among_links_drops_and_edits_nobody_overlaps_is_stuck_or_has_falsely_arrived) {
    int sent = 0;
    int arrived = 0;
    for (int round = 0; round < rounds(30); round++) {
        if (!is_wanted(round)) continue;
        arena site = {.has_ground = true, .random = {(uint64_t)round + 2200}};
        site.level = open_level(ground_desc(SITE_SIDE, round % 2 ? 0.2 : 0.3));
        build_house(&site.level, 2);
        furnish_house(&site.level, &site.random, 2);
        ng_agent agent = usual_body();
        agent.drop = round % 3 ? STOREY + 0.1 : 0;
        use_body(&site.level, agent);
        add_random_links(&site);
        throng self = throng_on(site.level.f);
        judge walls = judge_of(&site.level);
        self.walls = &walls;
        self.may_leap = true;
        add_parties(&self, &site);
        for (int n = 0; n < 16; n++) {
            run_for(&self, 0.75);
            check_on_ground(&self, &walls);
            edit_at_random(&self, &site);
        }
        run_until_still(&self, 400);
        check_on_ground(&self, &walls);
        check_nobody_is_stuck(&self);
        sent += self.count;
        arrived += count_in_state(&self, NG_WALKER_ARRIVED);
        judge_free(&walls);
        self.f.world = NULL;
        close_throng(&self);
        close_arena(&site);
    }
    print_message("%d of %d have arrived\n", arrived, sent);
    assert_true(arrived > 0.8 * sent);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_random_flat_levels_all_arrive_untouched),
        cmocka_unit_test(in_random_houses_with_stairs_and_links_all_arrive_untouched),
        cmocka_unit_test(storeys_do_not_disturb_each_other),
        cmocka_unit_test(among_links_drops_and_edits_nobody_overlaps_is_stuck_or_has_falsely_arrived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
