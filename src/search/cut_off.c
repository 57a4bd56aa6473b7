/* "Would this obstacle block the way?": a flood from the goals over a copy of the walkable bits, a word at a time. */
#include "clearance/clearance.h"
#include "search/options.h"
#include "search/query.h"
#include "world/mapper.h"

typedef struct trial {
    ng_search *search;
    const ng_grid *grid;
    uint32_t diagonals;
    bitmap open, reached;
} trial;

static bool locate(const trial *self, ng_vec3 point, ng_cell *cell) {
    query_end end = ng_locate_end(self->grid, lattice_to_cells(grid_lattice(self->grid), point), 0);
    *cell = end.cell;
    return end.state == END_READY;
}

/* Reaches the runs of a word that hold any of `seeds`. */
static bool enter(trial *self, size_t word, uint64_t seeds) {
    uint64_t open = self->open.words[word];
    seeds &= open & ~self->reached.words[word];
    if (!seeds) return true;
    self->reached.words[word] |= spread_up(seeds, open) | spread_down(seeds, open);
    return NG_APPEND(&self->search->run.allocator, self->search->flood_stack, (uint32_t)word);
}

static bool spread_from(trial *self, uint32_t word) {
    contact contacts[MAX_CONTACTS];
    int count =
        list_contacts(&self->open, word, self->reached.words[word], self->diagonals == NG_DIAGONALS_ALWAYS, contacts);
    for (int n = 0; n < count; n++) {
        if (!enter(self, contacts[n].word, contacts[n].bits)) return false;
    }
    return true;
}

static bool flood_from(trial *self, ng_points goals) {
    ng_search *search = self->search;
    search->flood_stack.count = 0;
    for (size_t n = 0; n < goals.count; n++) {
        ng_cell cell;
        if (!locate(self, goals.items[n], &cell)) continue;
        size_t word = (size_t)(bitmap_row(&self->open, cell.k) + (cell.i >> 6) - self->open.words);
        if (!enter(self, word, (uint64_t)1 << (cell.i & 63))) return false;
    }
    while (search->flood_stack.count > 0) {
        if (!spread_from(self, search->flood_stack.items[--search->flood_stack.count])) return false;
    }
    return true;
}

static bool reaches_a_goal_now(const trial *self, ng_cell start, ng_points goals) {
    uint32_t region = regions_label(&self->grid->regions, start, self->diagonals);
    for (size_t n = 0; n < goals.count; n++) {
        ng_cell goal;
        if (locate(self, goals.items[n], &goal) && regions_label(&self->grid->regions, goal, self->diagonals) == region)
            return true;
    }
    return false;
}

static bool place(trial *self, const ng_obstacle *obstacle) {
    const ng_grid *grid = self->grid;
    size_t words = bitmap_size(&grid->map.walkable);
    if (!NG_RESERVE(&self->search->run.allocator, self->search->flood_bits, 2 * words)) return false;
    self->open = self->reached = grid->map.walkable;
    self->open.words = memcpy(self->search->flood_bits.items, grid->map.walkable.words, words * sizeof(uint64_t));
    self->reached.words = memset(self->open.words + words, 0, words * sizeof(uint64_t));
    mapper how = ng_mapper_of(grid, false);
    if (probe_is_blocked_by(&grid->probe, obstacle))
        ng_mapper_obstacle(&how, obstacle, map_bounds(&grid->map), &self->open);
    return true;
}

ng_status ng_would_cut_off(ng_search *search, const ng_grid *grid, const ng_obstacle *obstacle, ng_points starts,
                           ng_points goals, uint32_t diagonals, uint8_t *cut, size_t *cut_count, ng_error *error) {
    NG_REQUIRE(search, error);
    NG_REQUIRE(cut_count, error);
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_TRY(ng_check_points(starts, "starts", error));
    NG_TRY(ng_check_points(goals, "goals", error));
    NG_TRY(ng_check_diagonals(diagonals, grid, error));
    ng_obstacle ours;
    NG_TRY(ng_obstacle_import(&ours, obstacle, error));
    trial self = {.search = search, .grid = grid, .diagonals = diagonals};
    if (!place(&self, &ours) || !flood_from(&self, goals)) return NG_OUT_OF_MEMORY(error);
    *cut_count = 0;
    for (size_t n = 0; n < starts.count; n++) {
        ng_cell start;
        bool is_cut = locate(&self, starts.items[n], &start) && !bitmap_get(&self.reached, start.i, start.k) &&
                      reaches_a_goal_now(&self, start, goals);
        *cut_count += is_cut;
        if (cut) cut[n] = is_cut;
    }
    return NG_OK;
}
