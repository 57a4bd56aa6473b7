#include "core/crowd/seats.h"

#include "core/search/query.h"

bool ng_crowd_reserve(ng_crowd *crowd, size_t seats) {
    const ng_allocator *allocator = &crowd->allocator;
    return NG_RESERVE(allocator, crowd->roster.seats, seats) && NG_RESERVE(allocator, crowd->members, seats) &&
           NG_RESERVE(allocator, crowd->discs, 2 * seats) && NG_RESERVE(allocator, crowd->stances, seats) &&
           NG_RESERVE(allocator, crowd->intents, seats) && NG_RESERVE(allocator, crowd->surroundings, seats) &&
           NG_RESERVE(allocator, crowd->moves, seats) && NG_RESERVE(allocator, crowd->coasts, seats) &&
           NG_RESERVE(allocator, crowd->next_moves, seats) && NG_RESERVE(allocator, crowd->unplanned, seats) &&
           NG_RESERVE(allocator, crowd->claimants, seats) && NG_RESERVE(allocator, crowd->crossers, seats) &&
           NG_RESERVE(allocator, crowd->gatherers, seats) && NG_RESERVE(allocator, crowd->tallies, 2 * seats) &&
           NG_RESERVE(allocator, crowd->claims, seats) && NG_RESERVE(allocator, crowd->chain, seats) &&
           ng_disc_table_reserve(&crowd->table, allocator, 2 * seats);
}

/* On a large grid, a search touches little of its memory. */
bool ng_crowd_warm_up(ng_crowd *crowd, const ng_grid *grid) {
    enum { MOST_CELLS = 1 << 21 };
    ng_search *search = crowd->planner.search;
    size_t cells = map_size(&grid->map);
    if (cells <= search->run.nodes.capacity || cells > MOST_CELLS || crowd->planner.inquiry.kind != NO_INQUIRY)
        return true;
    nodes *all = ng_search_lend_nodes(search, &grid->map);
    if (all) memset(all->words, 0, cells * sizeof *all->words);
    return all != NULL;
}

void ng_crowd_seat(ng_crowd *crowd, uint32_t number, ng_walker *walker) {
    crowd->roster.seats.items[number].walker = walker;
    crowd->roster.taken++;
    crowd->roster.is_disturbed = true;
    crowd->members.items[number] = (member){.weight = 1,
                                            .yields_to = NOBODY,
                                            .place = walker->position,
                                            .end = walker->position,

                                            .home = {.place = walker->position},
                                            .arrival = {.is_there = true},
                                            .progress = fresh_progress()};
    crowd->coasts.items[number] = (coast){.is_on = false};
    crowd->chain.items[number] = (chain_link){.search = 0};
    walker->roster = &crowd->roster;
    walker->seat = number;
}

ng_status ng_crowd_find_member(const ng_crowd *crowd, ng_member_id id, uint32_t *number, ng_error *error) {
    NG_REQUIRE(crowd, error);
    *number = member_number(crowd, id);
    if (*number != NOBODY) return NG_OK;
    return NG_FAIL(error, NG_ERROR_STALE_ID, "member %llu has left the crowd or been destroyed, or never was in it",
                   (unsigned long long)id);
}
