/* What a game reads besides paths: events, user data, settings, many things at once, and lines to draw. */
#include "../core/refusals.h"
#include "../support/saves.h"
#include "arena.h"

#include <stdio.h>

enum { MOST_EVENTS = 64, MOST_LINES = 1 << 16 };

/* What a game would know of one walker from its events alone. */
typedef struct hearsay {
    ng_link_id link;
    int arrivals;
    bool is_on_link;
} hearsay;

static bool has_event(const ng_walker_event *events, size_t count, uint32_t kind) {
    for (size_t n = 0; n < count; n++) {
        if (events[n].kind == kind) return true;
    }
    return false;
}

static void check_events(hearsay *heard, ng_walker *walker, ng_walker_info before, uint64_t user_data) {
    ng_walker_event events[MOST_EVENTS];
    size_t count = ng_walker_copy_events(walker, events, MOST_EVENTS);
    for (const ng_walker_event *each = events; each < events + count; each++) {
        assert_ptr_equal(each->walker, walker);
        assert_int_equal(each->user_data, user_data);
        heard->arrivals += each->kind == NG_EVENT_ARRIVED;
        if (each->kind < NG_EVENT_ENTERED_LINK) continue;
        assert_int_equal(heard->is_on_link, each->kind == NG_EVENT_LEFT_LINK);
        if (heard->is_on_link) assert_int_equal(each->link, heard->link);
        heard->is_on_link = !heard->is_on_link;
        heard->link = each->link;
    }
    ng_walker_info now = info_of(walker);
    assert_int_equal(heard->is_on_link, now.on_link != NG_OFF_LINK);
    assert_int_equal(has_event(events, count, NG_EVENT_REPLANNED), now.replans > before.replans);
    if (now.state == NG_WALKER_ARRIVED && before.state != now.state)
        assert_true(has_event(events, count, NG_EVENT_ARRIVED));
    if (now.state == NG_WALKER_BLOCKED && before.state != now.state)
        assert_true(has_event(events, count, NG_EVENT_BLOCKED));
    if (now.state == NG_WALKER_WAITING && before.state == NG_WALKER_MOVING)
        assert_true(has_event(events, count, NG_EVENT_WAITING));
}

TEST(events_tell_of_every_change_of_state_and_every_link_alone_and_in_a_crowd) {
    enum { WALKERS = 6, MEMBERS = 3 };
    int arrivals = 0, links = 0;
    for (int round = 0; round < rounds(60); round++) {
        arena site = open_arena(round);
        fixture *f = &site.level.f;
        add_random_links(&site);
        ng_crowd *crowd;
        OK(ng_crowd_create(f->world, NULL, &crowd, NULL));
        ng_walker *walkers[WALKERS];
        hearsay heard[WALKERS] = {{0}};
        for (int n = 0; n < WALKERS; n++) {
            walkers[n] = walker_with(f, random_place(&site), (n == 5 ? 200 : 4) * f->cells.cell_size, 0);
            ng_walker_set_user_data(walkers[n], UINT64_MAX - (uint64_t)n);
            if (n < MEMBERS) OK(ng_crowd_add(crowd, walkers[n], NULL, NULL));
        }
        for (int tick = 0; tick < 600; tick++) {
            if (tick % 40 == 39) edit_arena(&site);
            if (tick % 20 == 0) OK(ng_walker_set_goal(walkers[tick / 20 % WALKERS], random_place(&site), NULL, NULL));
            ng_walker_info before[WALKERS];
            ng_read_walkers((const ng_walker *const *)walkers, WALKERS, before, sizeof *before);
            if (before[tick % WALKERS].on_link && tick % 5 == 0)
                OK(ng_walker_finish_link(walkers[tick % WALKERS], NULL));
            OK(ng_crowd_step(crowd, 0.1, NULL, NULL));
            size_t of_members = 0;
            for (int n = 0; n < WALKERS; n++) {
                if (n >= MEMBERS) OK(ng_walker_step(walkers[n], f->search, 0.1, NULL));
                check_events(&heard[n], walkers[n], before[n], UINT64_MAX - (uint64_t)n);
                of_members += n < MEMBERS ? ng_walker_copy_events(walkers[n], NULL, 0) : 0;
                links += heard[n].is_on_link;
            }
            ng_walker_event one;
            assert_int_equal(ng_crowd_copy_events(crowd, &one, 1), of_members);
        }
        for (int n = 0; n < WALKERS; n++) {
            arrivals += heard[n].arrivals;
            ng_walker_destroy(walkers[n]);
        }
        ng_crowd_destroy(crowd);
        close_arena(&site);
    }
    assert_true(arrivals > rounds(60) && links > 0);
}

TEST(one_who_is_shut_out_tells_of_it_once_and_of_its_arrival_once) {
    fixture f = open_world(desc_of(12, 6));
    ng_obstacle_id wall = add(&f, box_at(6, 0, 3, 1, 2, 8));
    ng_obstacle_id crate = add(&f, sphere_at(1, 0, 5, 0.3));
    ng_walker *walker = walker_at(&f, at(1.5, 1.5), 2);
    OK(ng_walker_set_goal(walker, at(10.5, 1.5), NULL, NULL));
    char heard[64] = "";
    for (int tick = 0; tick < 100; tick++) {
        OK(ng_world_move(f.world, crate, at(1 + tick % 3, 5), NULL));
        if (tick == 20) OK(ng_world_remove(f.world, wall, NULL));
        OK(ng_walker_step(walker, f.search, 0.1, NULL));
        ng_walker_event event;
        if (ng_walker_copy_events(walker, &event, 1) > 0)
            snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%s ", ng_event_name(event.kind));
    }
    assert_string_equal(heard, "waiting arrived ");
    ng_walker_destroy(walker);
    close_world(&f);
}

TEST(what_is_set_can_be_read_back_and_user_data_is_saved) {
    fixture f = open_world(desc_of(12, 6));
    assert_false(ng_grid_get_agent(f.grid, &(ng_agent){0}, sizeof(ng_agent)));
    use_agent(&f, 0.3, 1.7);
    ng_obstacle crate = box_at(6, 0, 3, 1, 2, 1);
    crate.user_data = 1ull << 63;
    ng_obstacle_id crate_id = add(&f, crate);
    ng_link ladder = link_between(at(2, 2), at(10, 2), 1, 0);
    ladder.user_data = 77;
    ng_link_id ladder_id = add_link(&f, ladder);
    OK(ng_world_write_costs(f.world, (ng_rect){1, 1, 2, 1}, (float[]){3, 0.5f}, NULL));
    OK(ng_grid_prepare(f.grid,
                       &(ng_prepare_options){.struct_size = sizeof(ng_prepare_options),
                                             .diagonals = NG_DIAGONALS_NONE,
                                             .max_bytes = 1 << 24},
                       NULL));
    ng_field *field;
    ng_field_options reach = {.struct_size = sizeof reach, .range = 9, .within = 1};
    OK(ng_field_create(f.grid, (ng_points){(ng_vec3[]){at(1, 1), at(9, 4)}, 2}, &reach, &field, NULL));
    ng_walker_desc desc = {sizeof desc, NG_WALKER_SLOWED_BY_COST, at(3, 4), 2, 5, 90, 1234};
    ng_walker *walker;
    OK(ng_walker_create(f.grid, &desc, &walker, NULL));
    f.options.snap = 2;
    OK(ng_walker_follow_field(walker, field, &f.options, NULL));

    static uint8_t bytes[1 << 16];
    ng_game game = {sizeof game,      .world = f.world,   .fields = &field,
                    .field_count = 1, .walkers = &walker, .walker_count = 1};
    size_t size;
    OK(ng_game_save(&game, bytes, sizeof bytes, &size, NULL));
    pretend_another_release_wrote(bytes, size);
    OK(ng_game_restore(bytes, size, &game, NULL));
    OK(ng_world_get_obstacle(game.world, crate_id, &crate, sizeof crate, NULL));
    OK(ng_world_get_link(game.world, ladder_id, &ladder, sizeof ladder, NULL));
    assert_true(crate.user_data == 1ull << 63 && ladder.user_data == 77);
    float factors[3];
    OK(ng_world_read_costs(game.world, (ng_rect){0, 1, 3, 1}, factors, NULL));
    assert_true(factors[0] == 1 && factors[1] == 3 && factors[2] == 0.5f);
    ng_walker_desc read;
    ng_walker_get_desc(game.walkers[0], &read, sizeof read);
    assert_memory_equal(&read, &desc, sizeof desc);
    ng_options options;
    ng_walker_get_options(game.walkers[0], &options, sizeof options);
    assert_true(options.snap == 2 && ng_walker_field(game.walkers[0]) == game.fields[0]);
    ng_field_options read_reach;
    ng_vec3 goals[2];
    ng_field_get_options(game.fields[0], &read_reach, sizeof read_reach);
    assert_memory_equal(&read_reach, &reach, sizeof reach);
    assert_true(ng_field_copy_goals(game.fields[0], goals, 2) == 2 && goals[1].x == 9);
    ng_agent agent;
    ng_prepare_options prepared;
    assert_true(ng_grid_get_agent(ng_field_grid(game.fields[0]), &agent, sizeof agent) && agent.height == 1.7);
    assert_true(ng_grid_get_prepare_options(ng_walker_grid(game.walkers[0]), &prepared, sizeof prepared));
    assert_true(prepared.diagonals == NG_DIAGONALS_NONE && prepared.max_bytes == 1 << 24);
    ng_game_destroy(&game);
    ng_walker_destroy(walker);
    ng_field_destroy(field);
    close_world(&f);
}

TEST(many_points_and_members_read_as_they_do_one_by_one) {
    enum { POINTS = 20, SHORT_INFO = offsetof(ng_walker_info, heading) };
    for (int round = 0; round < 6; round++) {
        arena site = open_arena(round);
        fixture *f = &site.level.f;
        ng_vec3 points[POINTS];
        ng_walker *walkers[POINTS];
        ng_crowd *crowd;
        OK(ng_crowd_create(f->world, NULL, &crowd, NULL));
        for (int n = 0; n < POINTS; n++) {
            points[n] = random_place(&site);
            walkers[n] = walker_with(f, points[n], 1, 0);
            OK(ng_crowd_add(crowd, walkers[n], NULL, NULL));
        }
        ng_field *field;
        OK(ng_field_create(f->grid, (ng_points){points, 1}, NULL, &field, NULL));
        ng_place places[POINTS], place;
        ng_field_sample samples[POINTS];
        _Alignas(double) char infos[POINTS][SHORT_INFO];
        OK(ng_grid_read_places(f->grid, (ng_points){points, POINTS}, places, sizeof place, NULL));
        OK(ng_field_read_points(field, (ng_points){points, POINTS}, samples, NULL));
        assert_int_equal(ng_crowd_read_members(crowd, (ng_walker_info *)infos, SHORT_INFO, POINTS), POINTS);
        for (int n = 0; n < POINTS; n++) {
            OK(ng_grid_get_place(f->grid, points[n], &place, sizeof place, NULL));
            assert_memory_equal(&places[n], &place, sizeof place);
            assert_true(samples[n].cost == ng_field_sample_at(field, points[n]).cost);
            ng_vec3 position = ng_walker_position(walkers[n]);
            assert_memory_equal(infos[n] + offsetof(ng_walker_info, position), &position, sizeof position);
            ng_walker_destroy(walkers[n]);
        }
        points[3].x = NAN;
        BAD(ng_field_read_points(field, (ng_points){points, POINTS}, samples, &error), "points");
        ng_field_destroy(field);
        ng_crowd_destroy(crowd);
        close_arena(&site);
    }
}

static double length_of_kind(const ng_debug_line *lines, size_t count, uint32_t kind) {
    double length = 0;
    for (size_t n = 0; n < count; n++) length += lines[n].kind == kind ? apart(lines[n].from, lines[n].to) : 0;
    return length;
}

TEST(lines_show_the_borders_the_links_and_what_is_left_of_a_route) {
    static ng_debug_line lines[MOST_LINES];
    fixture f = open_world(desc_of(12, 6));
    write_tiles(&f, (ng_rect){5, 0, 2, 6}, false);
    OK(ng_world_write_costs(f.world, (ng_rect){9, 3, 1, 1}, (float[]){4}, NULL));
    add_link(&f, link_between(at(4.5, 1.5), at(7.5, 1.5), 1, NG_LINK_ONE_WAY));
    size_t count = ng_grid_copy_lines(f.grid, (ng_rect){-5, -5, INT32_MAX, INT32_MAX}, lines, MOST_LINES);
    assert_near(length_of_kind(lines, count, NG_LINE_BORDER), 2 * 2 * (5 + 6), 1e-9);
    assert_near(length_of_kind(lines, count, NG_LINE_COST_BORDER), 4, 1e-9);
    assert_near(length_of_kind(lines, count, NG_LINE_LINK), 3, 1e-9);
    assert_int_equal(ng_grid_copy_lines(f.grid, f.all, NULL, 0), count);
    assert_int_equal(ng_grid_copy_lines(f.grid, (ng_rect){1, 1, 3, 3}, lines, 1), 0);

    find(&f, at(0.5, 1.5), at(11.5, 1.5));
    count = ng_path_copy_lines(f.path, lines, MOST_LINES);
    assert_near(length_of_kind(lines, count, NG_LINE_ROUTE), 8, 1e-9);
    assert_near(length_of_kind(lines, count, NG_LINE_LINK), 3, 1e-9);
    ng_walker *walker = walker_at(&f, at(0.5, 1.5), 2);
    ng_crowd *crowd;
    OK(ng_walker_set_goal(walker, at(11.5, 1.5), NULL, NULL));
    walk(&f, walker, 1);
    OK(ng_crowd_create(f.world, NULL, &crowd, NULL));
    OK(ng_crowd_add(crowd, walker, NULL, NULL));
    count = ng_crowd_copy_lines(crowd, lines, MOST_LINES);
    assert_near(length_of_kind(lines, count, NG_LINE_ROUTE), 6, 1e-9);
    assert_near(length_of_kind(lines, count, NG_LINE_VELOCITY), 2, 1e-9);
    assert_near(length_of_kind(lines, count, NG_LINE_BODY), 3.14, 0.05);
    ng_crowd_destroy(crowd);
    ng_walker_destroy(walker);
    close_world(&f);
}

TEST(an_error_names_the_field_at_fault_as_data) {
    fixture f = open_world(desc_of(12, 6));
    ng_agent agent;
    ng_agent_init(&agent, sizeof agent);
    agent.costs[3] = -1;
    BAD(ng_agent_check(&agent, &error), "costs[3]");
    assert_string_equal(error.field, "costs");
    agent.max_slope = 90;
    BAD(ng_agent_check(&agent, &error), "max_slope");
    assert_string_equal(error.field, "max_slope");
    ng_walker *walker;
    BAD(ng_walker_create(f.grid, &(ng_walker_desc){sizeof(ng_walker_desc), .speed = 1}, &walker, &error),
        "acceleration");
    assert_string_equal(error.field, "acceleration");
    REFUSED(ng_world_end_batch(f.world, &error), NG_ERROR_STATE, "batch");
    assert_string_equal(error.field, "");
    close_world(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_tell_of_every_change_of_state_and_every_link_alone_and_in_a_crowd),
        cmocka_unit_test(one_who_is_shut_out_tells_of_it_once_and_of_its_arrival_once),
        cmocka_unit_test(what_is_set_can_be_read_back_and_user_data_is_saved),
        cmocka_unit_test(many_points_and_members_read_as_they_do_one_by_one),
        cmocka_unit_test(lines_show_the_borders_the_links_and_what_is_left_of_a_route),
        cmocka_unit_test(an_error_names_the_field_at_fault_as_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
