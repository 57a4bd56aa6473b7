/* A crowd's life, and its members' coming and going. */
#include "core/crowd/seats.h"
#include "core/walk/follower.h"

static const ng_crowd_desc default_desc = {.struct_size = sizeof(ng_crowd_desc), .planning_budget = 20000};

void ng_crowd_desc_init(ng_crowd_desc *desc, size_t size) {
    ng_struct_export(desc, size, &default_desc, sizeof default_desc);
}

ng_status ng_crowd_set_planning_budget(ng_crowd *crowd, uint64_t budget, ng_error *error) {
    NG_REQUIRE(crowd, error);
    if (budget == 0) return NG_REFUSE(error, "planning_budget must be above 0");
    crowd->planner.budget = budget;
    return NG_OK;
}

ng_status ng_crowd_create(const ng_world *world, const ng_crowd_desc *desc, ng_crowd **crowd, ng_error *error) {
    NG_REQUIRE(world, error);
    NG_REQUIRE(crowd, error);
    ng_crowd_desc ours = default_desc;
    if (desc) NG_TRY(ng_struct_import(&ours, sizeof ours, desc, "desc", error));
    NG_TRY(ng_check_flags(ours.flags, 0, "flags", error));
    ng_crowd *made = ng_allocate_zeroed(&world->allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    made->allocator = world->allocator;
    ng_world_share(&made->world, world);
    made->roster.is_disturbed = true;
    ng_status status = ng_crowd_set_planning_budget(made, ours.planning_budget, error);
    if (status == NG_OK) status = ng_search_create(world, &made->planner.search, error);

    if (status == NG_OK)
        *crowd = made;
    else
        ng_crowd_destroy(made);
    return status;
}

/* A member's route is only followed loosely, so one who is alone again needs another. Nobody fills its goal now. */
static void release_walker(const ng_crowd *crowd, uint32_t number) {
    ng_walker *walker = walker_at(crowd, number);
    if (walker->errand == ERRAND_DONE && !member_is_at_end(&crowd->members.items[number], walker))
        walker->errand = ERRAND_UNDER_WAY;
    roster_vacate(walker->roster, walker->seat);
    walker->roster = NULL;
    walker->events.count = 0;
    walker->seat = 0;
    walker_forget_route(walker);
    walker->state = walker_state_of(walker);
}

void ng_crowd_destroy(ng_crowd *crowd) {
    if (!crowd) return;
    for (uint32_t n = 0; n < seat_count(crowd); n++) {
        if (walker_at(crowd, n)) release_walker(crowd, n);
    }
    ng_allocator allocator = crowd->allocator;
    ng_search_destroy(crowd->planner.search);

    ng_field_destroy(crowd->planner.field);
    ng_disc_table_destroy(&crowd->table, &allocator);
    ng_world_share(&crowd->world, NULL);
    void *owned[] = {crowd->roster.seats.items, crowd->members.items,     crowd->discs.items,
                     crowd->stances.items,      crowd->intents.items,     crowd->surroundings.items,
                     crowd->moves.items,        crowd->coasts.items,      crowd->next_moves.items,
                     crowd->unplanned.items,    crowd->claimants.items,   crowd->crossers.items,
                     crowd->gatherers.items,    crowd->tallies.items,     crowd->claims.items,
                     crowd->chain.items,        crowd->chain_order.items, crowd};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(&allocator, owned[n]);
}

/*
 * Those who have had an order since the last step count too, so that a loop until rest takes its first step. So does
 * one for a change whose outcome is not known yet, as when bodies are put on one spot.
 */
static uint32_t count_busy(const ng_crowd *crowd) {
    uint32_t ordered = 0;
    for (uint32_t n = 0; crowd->roster.is_disturbed && n < seat_count(crowd); n++) {
        const ng_walker *walker = walker_at(crowd, n);
        ordered += walker && walker->state == NG_WALKER_PLANNING;
    }
    bool may_stir = crowd->roster.taken > 0 && (crowd->needs_review || crowd->roster.is_disturbed);
    return NG_MAX(NG_MAX(crowd->busy_count, ordered), may_stir);
}

void ng_crowd_get_info(const ng_crowd *crowd, ng_crowd_info *info, size_t size) {
    ng_crowd_info ours = {0};
    if (crowd)
        ours = (ng_crowd_info){.member_count = crowd->roster.taken,
                               .busy_count = count_busy(crowd),
                               .planning_budget = crowd->planner.budget,
                               .planning_work = crowd->planner.work,
                               .searches = crowd->planner.searches};
    ng_struct_export(info, size, &ours, sizeof ours);
}

ng_status ng_crowd_add(ng_crowd *crowd, ng_walker *walker, ng_member_id *id, ng_error *error) {
    NG_REQUIRE(crowd, error);
    NG_REQUIRE(walker, error);
    roster *all = &crowd->roster;
    if (walker->roster)
        return NG_FAIL(error, NG_ERROR_STATE, "the walker is in %s crowd already",
                       walker->roster == all ? "this" : "another");
    NG_TRY(ng_grid_check_alive(walker->grid, error));
    if (walker->grid->world != crowd->world) return NG_REFUSE(error, "walker is of another world than the crowd");
    if (all->taken == NG_MAX_MEMBERS)
        return NG_FAIL(error, NG_ERROR_LIMIT, "the limit is %d members in a crowd", NG_MAX_MEMBERS);
    if (!ng_crowd_warm_up(crowd, walker->grid)) return NG_OUT_OF_MEMORY(error);
    uint32_t number = all->first_free;
    while (number < seat_count(crowd) && walker_at(crowd, number)) number++;
    if (number == seat_count(crowd)) {
        if (!ng_crowd_reserve(crowd, (size_t)number + 1)) return NG_OUT_OF_MEMORY(error);
        all->seats.items[all->seats.count++] = (seat){.walker = NULL};
    }
    all->first_free = number + 1;
    ng_crowd_seat(crowd, number, walker);
    walker->events.count = 0;
    walker->until_glance = 0;
    ng_note_headway(walker, false, 0, 0);
    walker->state = walker_state_of(walker);
    if (id) *id = member_id(all, number);
    return NG_OK;
}

ng_status ng_crowd_remove(ng_crowd *crowd, ng_member_id id, ng_error *error) {
    uint32_t number;
    NG_TRY(ng_crowd_find_member(crowd, id, &number, error));
    release_walker(crowd, number);
    return NG_OK;
}

ng_member_id ng_crowd_next_member(const ng_crowd *crowd, ng_member_id after) {
    for (uint32_t n = (uint32_t)after; crowd && n < seat_count(crowd); n++) {
        if (walker_at(crowd, n)) return member_id(&crowd->roster, n);
    }
    return 0;
}

ng_walker *ng_crowd_walker(const ng_crowd *crowd, ng_member_id id) {
    uint32_t number = crowd ? member_number(crowd, id) : NOBODY;
    return number == NOBODY ? NULL : walker_at(crowd, number);
}

size_t ng_crowd_copy_events(const ng_crowd *crowd, ng_walker_event *events, size_t capacity) {
    size_t count = 0;
    for (uint32_t n = 0; crowd && n < seat_count(crowd); n++) {
        if ((uint8_t)(crowd->roster.steps - crowd->roster.seats.items[n].event_step) > 1) continue;
        bool has_room = events && count < capacity;
        count += ng_walker_copy_events(walker_at(crowd, n), has_room ? events + count : NULL, capacity - count);
    }
    return count;
}

size_t ng_crowd_read_members(const ng_crowd *crowd, ng_walker_info *infos, size_t size, size_t capacity) {
    size_t count = 0;
    for (uint32_t n = 0; crowd && infos && n < seat_count(crowd) && count < capacity; n++) {
        if (walker_at(crowd, n))
            ng_walker_get_info(walker_at(crowd, n), (ng_walker_info *)((char *)infos + count++ * size), size);
    }
    return crowd ? crowd->roster.taken : 0;
}

ng_member_id ng_walker_member(const ng_walker *walker) {
    return walker && walker->roster ? member_id(walker->roster, walker->seat) : 0;
}

ng_status ng_crowd_get_member(const ng_crowd *crowd, ng_member_id id, ng_member_info *info, size_t size,
                              ng_error *error) {
    uint32_t number;
    NG_TRY(ng_crowd_find_member(crowd, id, &number, error));
    NG_REQUIRE(info, error);
    const member *own = &crowd->members.items[number];
    ng_member_info ours = {.radius = body_radius_of(walker_at(crowd, number)) * crowd->world->lattice.cell_size,
                           .weight = own->weight};
    if (own->is_pinned) ours.flags |= NG_MEMBER_PINNED;
    if (member_waits_for_turn(own)) ours.flags |= NG_MEMBER_WAITS_FOR_TURN;
    if (own->yields_to != NOBODY || own->home.is_returning) ours.flags |= NG_MEMBER_MAKES_WAY;
    if (own->formation.is_kept) ours.flags |= NG_MEMBER_IN_FORMATION;
    ng_struct_export(info, size, &ours, sizeof ours);
    return NG_OK;
}

ng_status ng_crowd_set_weight(ng_crowd *crowd, ng_member_id id, double weight, ng_error *error) {
    uint32_t number;
    NG_TRY(ng_crowd_find_member(crowd, id, &number, error));
    NG_TRY(ng_check_range(weight, NG_MIN_WEIGHT, NG_MAX_WEIGHT, "weight", error));
    crowd->members.items[number].weight = weight;
    walker_tell_crowd(walker_at(crowd, number));
    return NG_OK;
}

ng_status ng_crowd_set_pinned(ng_crowd *crowd, ng_member_id id, int32_t is_pinned, ng_error *error) {
    uint32_t number;
    NG_TRY(ng_crowd_find_member(crowd, id, &number, error));
    crowd->members.items[number].is_pinned = is_pinned != 0;
    walker_tell_crowd(walker_at(crowd, number));
    return NG_OK;
}
