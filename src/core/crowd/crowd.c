#include "core/crowd/crowd.h"

#include "core/base/containers.h"
#include "core/navmesh/navmesh.h"

#include "core/search/query.h"
#include "core/walk/follower.h"

bool ng_crowd_reserve(ng_crowd *crowd, size_t occupants) {
    const ng_allocator *allocator = &crowd->allocator;
    return NG_RESERVE(allocator, crowd->slots.occupants, occupants) &&
           NG_RESERVE(allocator, crowd->members, occupants) && NG_RESERVE(allocator, crowd->discs, 2 * occupants) &&
           NG_RESERVE(allocator, crowd->snapshots, occupants) && NG_RESERVE(allocator, crowd->intents, occupants) &&
           NG_RESERVE(allocator, crowd->surroundings, occupants) && NG_RESERVE(allocator, crowd->moves, occupants) &&
           NG_RESERVE(allocator, crowd->coasts, occupants) && NG_RESERVE(allocator, crowd->next_moves, occupants) &&
           NG_RESERVE(allocator, crowd->unplanned, occupants) && NG_RESERVE(allocator, crowd->claimants, occupants) &&
           NG_RESERVE(allocator, crowd->crossers, occupants) && NG_RESERVE(allocator, crowd->gatherers, occupants) &&
           NG_RESERVE(allocator, crowd->tallies, 2 * occupants) && NG_RESERVE(allocator, crowd->claims, occupants) &&
           NG_RESERVE(allocator, crowd->chain, occupants) && NG_RESERVE(allocator, crowd->waiters, occupants) &&
           ng_disc_table_reserve(&crowd->table, allocator, 2 * occupants);
}

/* Makes the crowd's search ready for a grid, or the first step that plans would take several times as long. On a large
 * grid, a search touches little of its memory. */
static bool crowd_warm_up(ng_crowd *crowd, const ng_grid *grid) {
    enum { MOST_CELLS = 1 << 21 };
    if (crowd_prefers_navmesh(grid)) return ng_grid_check_ready(grid, NULL) != NG_OK || ng_navmesh_of(grid);
    ng_search *search = crowd->planner.search;
    size_t cells = map_size(&grid->map);
    if (cells <= search->run.nodes.capacity || cells > MOST_CELLS || crowd->planner.pending.kind != NOTHING_PENDING)
        return true;
    nodes *all = ng_search_lend_nodes(search, &grid->map);
    if (all) memset(all->words, 0, cells * sizeof *all->words);
    return all != NULL;
}

void ng_crowd_give_slot(ng_crowd *crowd, uint32_t number, ng_walker *walker) {
    crowd->slots.occupants.items[number].walker = walker;
    crowd->slots.taken++;
    crowd->slots.is_disturbed = true;
    crowd->members.items[number] = (member){.weight = 1,
                                            .yields_to = NOBODY,
                                            .detour = {.suspect = NOBODY},
                                            .place = walker->position,
                                            .end = walker->position,
                                            .home = {.place = walker->position},
                                            .arrival = {.is_there = true},
                                            .progress = fresh_progress()};
    crowd->coasts.items[number] = (coast){.is_on = false};
    crowd->chain.items[number] = (chain_link){.search = 0};
    walker->slots = &crowd->slots;
    walker->slot = number;
}

ng_status ng_find_member(const ng_crowd *crowd, ng_member_id id, uint32_t *number, ng_error *error) {
    NG_REQUIRE(crowd, error);
    *number = member_number(crowd, id);
    if (*number != NOBODY) return NG_OK;
    return NG_FAIL(error, NG_ERROR_STALE_ID, "member %llu has left the crowd or been destroyed, or never was in it",
                   (unsigned long long)id);
}

/* A crowd's life, and its members' coming and going. */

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
    made->slots.is_disturbed = true;
    made->moves_seen = world->solid_moves.count;
    ng_status status = ng_crowd_set_planning_budget(made, ours.planning_budget, error);
    if (status == NG_OK) status = ng_search_create(world, &made->planner.search, error);
    if (status == NG_OK) status = ng_search_create(world, &made->planner.detour_search, error);

    if (status == NG_OK)
        *crowd = made;
    else
        ng_crowd_destroy(made);
    return status;
}

/* A member's route is only followed loosely, so one who is alone again needs another. Nobody fills its goal now. */
static void release_walker(const ng_crowd *crowd, uint32_t number) {
    ng_walker *walker = walker_at(crowd, number);
    if (walker->goal_state == GOAL_REACHED && !member_is_at_end(&crowd->members.items[number], walker))
        walker->goal_state = GOAL_PURSUED;
    vacate_slot(walker->slots, walker->slot);
    walker->slots = NULL;
    walker->events.count = 0;
    walker->slot = 0;
    walker_forget_route(walker);
    walker->state = walker_state_of(walker);
}

void ng_crowd_destroy(ng_crowd *crowd) {
    if (!crowd) return;
    for (uint32_t n = 0; n < slot_count(crowd); n++) {
        if (walker_at(crowd, n)) release_walker(crowd, n);
    }
    ng_allocator allocator = crowd->allocator;
    ng_search_destroy(crowd->planner.search);
    ng_search_destroy(crowd->planner.detour_search);

    ng_field_destroy(crowd->planner.field);
    ng_disc_table_destroy(&crowd->table, &allocator);
    ng_world_share(&crowd->world, NULL);
    void *owned[] = {crowd->slots.occupants.items, crowd->members.items,     crowd->discs.items,
                     crowd->snapshots.items,       crowd->intents.items,     crowd->surroundings.items,
                     crowd->moves.items,           crowd->coasts.items,      crowd->next_moves.items,
                     crowd->unplanned.items,       crowd->claimants.items,   crowd->crossers.items,
                     crowd->gatherers.items,       crowd->tallies.items,     crowd->claims.items,
                     crowd->chain.items,           crowd->chain_order.items, crowd->queues.items,
                     crowd->waiters.items,         crowd->movers.items,      crowd};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(&allocator, owned[n]);
}

/*
 * Those who have had an order since the last step count too, so that a loop until rest takes its first step. So does
 * one for a change whose outcome is not known yet, as when bodies are put on one spot.
 */
static uint32_t count_busy(const ng_crowd *crowd) {
    uint32_t ordered = 0;
    for (uint32_t n = 0; crowd->slots.is_disturbed && n < slot_count(crowd); n++) {
        const ng_walker *walker = walker_at(crowd, n);
        ordered += walker && walker->state == NG_WALKER_PLANNING;
    }
    bool may_stir = crowd->slots.taken > 0 && (crowd->needs_review || crowd->slots.is_disturbed);
    return NG_MAX(NG_MAX(crowd->busy_count, ordered), may_stir);
}

void ng_crowd_get_info(const ng_crowd *crowd, ng_crowd_info *info, size_t size) {
    ng_crowd_info ours = {0};
    if (crowd)
        ours = (ng_crowd_info){.member_count = crowd->slots.taken,
                               .busy_count = count_busy(crowd),
                               .planning_budget = crowd->planner.budget,
                               .planning_work = crowd->planner.work,
                               .searches = crowd->planner.searches};
    ng_struct_export(info, size, &ours, sizeof ours);
}

ng_status ng_crowd_add(ng_crowd *crowd, ng_walker *walker, ng_member_id *id, ng_error *error) {
    NG_REQUIRE(crowd, error);
    NG_REQUIRE(walker, error);
    member_slots *all = &crowd->slots;
    if (walker->slots)
        return NG_FAIL(error, NG_ERROR_STATE, "the walker is in %s crowd already",
                       walker->slots == all ? "this" : "another");
    NG_TRY(ng_grid_check_alive(walker->grid, error));
    if (walker->grid->world != crowd->world) return NG_REFUSE(error, "walker is of another world than the crowd");
    if (all->taken == NG_MAX_MEMBERS)
        return NG_FAIL(error, NG_ERROR_LIMIT, "the limit is %d members in a crowd", NG_MAX_MEMBERS);
    if (!crowd_warm_up(crowd, walker->grid)) return NG_OUT_OF_MEMORY(error);
    uint32_t number = all->first_free;
    while (number < slot_count(crowd) && walker_at(crowd, number)) number++;
    if (number == slot_count(crowd)) {
        if (!ng_crowd_reserve(crowd, (size_t)number + 1)) return NG_OUT_OF_MEMORY(error);
        all->occupants.items[all->occupants.count++] = (member_slot){.walker = NULL};
    }
    all->first_free = number + 1;
    ng_crowd_give_slot(crowd, number, walker);
    walker->events.count = 0;
    walker->until_glance = 0;
    ng_note_headway(walker, false, 0, 0);
    walker->state = walker_state_of(walker);
    if (id) *id = member_id(all, number);
    return NG_OK;
}

ng_status ng_crowd_remove(ng_crowd *crowd, ng_member_id id, ng_error *error) {
    uint32_t number;
    NG_TRY(ng_find_member(crowd, id, &number, error));
    release_walker(crowd, number);
    return NG_OK;
}

ng_member_id ng_crowd_next_member(const ng_crowd *crowd, ng_member_id after) {
    for (uint32_t n = (uint32_t)after; crowd && n < slot_count(crowd); n++) {
        if (walker_at(crowd, n)) return member_id(&crowd->slots, n);
    }
    return 0;
}

ng_walker *ng_crowd_walker(const ng_crowd *crowd, ng_member_id id) {
    uint32_t number = crowd ? member_number(crowd, id) : NOBODY;
    return number == NOBODY ? NULL : walker_at(crowd, number);
}

size_t ng_crowd_copy_events(const ng_crowd *crowd, ng_walker_event *events, size_t capacity) {
    size_t count = 0;
    for (uint32_t n = 0; crowd && n < slot_count(crowd); n++) {
        if ((uint8_t)(crowd->slots.steps - crowd->slots.occupants.items[n].event_step) > 1) continue;
        bool has_room = events && count < capacity;
        count += ng_walker_copy_events(walker_at(crowd, n), has_room ? events + count : NULL, capacity - count);
    }
    return count;
}

size_t ng_crowd_read_members(const ng_crowd *crowd, ng_walker_info *infos, size_t size, size_t capacity) {
    size_t count = 0;
    for (uint32_t n = 0; crowd && infos && n < slot_count(crowd) && count < capacity; n++) {
        if (walker_at(crowd, n))
            ng_walker_get_info(walker_at(crowd, n), (ng_walker_info *)((char *)infos + count++ * size), size);
    }
    return crowd ? crowd->slots.taken : 0;
}

ng_member_id ng_walker_member(const ng_walker *walker) {
    return walker && walker->slots ? member_id(walker->slots, walker->slot) : 0;
}
