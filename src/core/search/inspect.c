/* Showing a search's open and closed sets. */
#include "core/search/query.h"

#include <navgrid/ground.h>

/* Where the nodes go. */
typedef struct node_output {
    const ng_grid *ground; /* NULL for a flat world. */
    ng_rect cells;
    uint8_t *states; /* One of the two is NULL. */
    ng_node *items;
    const uint32_t *slots; /* If not NULL, the place in `items` of each cell of the table, from 1. */
} node_output;

uint64_t ng_search_expanded(const ng_search *search) {
    return search ? search->run.expanded : 0;
}

/* Negative if the cell is not wanted. */
static ptrdiff_t place_in(const node_sink *sink, table_cell cell) {
    const node_output *out = sink->out;
    if (out->slots) return (ptrdiff_t)out->slots[problem_index(&sink->run->problem, cell)] - 1;
    ng_cell place = lattice_cell_of(sink->run->problem.stack, cell);
    table_cell lowest;
    if (out->ground && !(grid_lowest_floor(out->ground, place, &lowest) && cell_equal(lowest, cell))) return -1;
    return (ptrdiff_t)(place.k - out->cells.k) * out->cells.width + place.i - out->cells.i;
}

static void take_node(const node_sink *self, table_cell cell, uint32_t state, uint64_t g, table_cell parent) {
    const node_output *out = self->out;
    const search_problem *job = &self->run->problem;
    ptrdiff_t place = place_in(self, cell);
    if (place < 0) return;
    if (out->states) {
        out->states[place] = (uint8_t)state;
        return;
    }
    double scale = job->classic ? 1 : self->cell_size / STRAIGHT_COST;
    ng_node node = {(double)g * scale,
                    (double)ng_problem_estimate(job, cell) * scale,
                    0,
                    lattice_cell_of(job->stack, parent),
                    state,
                    0};
    node.f = job->algorithm == NG_ALGORITHM_GREEDY ? node.h : node.g + node.h;
    out->items[place] = node;
}

static ng_status check_begun(const ng_search *search, ng_error *error) {
    NG_REQUIRE(search, error);
    return search->query.was_begun ? NG_OK : NG_FAIL(error, NG_ERROR_STATE, "the search has not been begun");
}

/* Once the floors are gone, or have been assigned to a new table, the nodes stand for nothing. */
static bool has_nodes(const ng_search *search) {
    const search_problem *job = &search->run.problem;
    return search->engine && (!job->stack || (!job->grid->is_destroyed &&
                                              !has_changed(&job->grid->changes, search->query.cursor, CHANGE_TABLE)));
}

static void describe(const ng_search *search, node_output *out, cell_bounds cells) {
    node_sink sink = {take_node, &search->run, cells, search->query.lattice.cell_size, out};
    search->engine->describe(&sink);
}

static ng_status read_rect(const ng_search *search, node_output out, void *array, size_t item_size, ng_error *error) {
    NG_TRY(check_begun(search, error));
    NG_TRY(ng_lattice_check_rect(&search->query.lattice, out.cells, array, error));
    cell_bounds cells = bounds_of_rect(out.cells);
    memset(array, 0, (size_t)bounds_size(cells) * item_size);
    if (!has_nodes(search)) return NG_OK;
    if (!search->run.problem.stack) {
        describe(search, &out, cells);
        return NG_OK;
    }
    out.ground = search->query.grid;
    for (int32_t n = 0; n < map_sheet_count(&out.ground->map); n++)
        describe(search, &out, map_cells_in_sheet(&out.ground->map, n, cells));
    return NG_OK;
}

ng_status ng_search_read_states(const ng_search *search, ng_rect cells, uint8_t *states, ng_error *error) {
    return read_rect(search, (node_output){.cells = cells, .states = states}, states, sizeof *states, error);
}

ng_status ng_search_read_nodes(const ng_search *search, ng_rect cells, ng_node *items, ng_error *error) {
    return read_rect(search, (node_output){.cells = cells, .items = items}, items, sizeof *items, error);
}

static bool find_listed(const search_problem *job, const ng_floor *listed, table_cell *floor) {
    *floor = in_first_sheet(listed->cell);
    return job->stack ? grid_find_floor(job->grid, listed, floor) : bounds_hold(job->cells, *floor);
}

ng_status ng_search_read_floors(const ng_search *search, ng_floors floors, ng_node *items, ng_error *error) {
    NG_TRY(check_begun(search, error));
    if (floors.count == 0) return NG_OK;
    NG_REQUIRE(floors.items, error);
    NG_REQUIRE(items, error);
    if (floors.count >= UINT32_MAX)
        return NG_FAIL_FIELD(error, NG_ERROR_LIMIT, "floors.count is more than any grid has");
    memset(items, 0, floors.count * sizeof *items);
    if (!has_nodes(search)) return NG_OK;
    const search_problem *job = &search->run.problem;
    uint32_t *slots = ng_allocate_zeroed(&search->run.allocator,
                                         problem_index(job, (table_cell){0, job->cells.last_k + 1}), sizeof *slots);
    if (!slots) return NG_OUT_OF_MEMORY(error);
    cell_bounds cells = EMPTY_BOUNDS;
    table_cell floor;
    for (size_t n = 0; n < floors.count; n++) {
        if (!find_listed(job, &floors.items[n], &floor)) continue;
        slots[problem_index(job, floor)] = (uint32_t)n + 1;
        cells = bounds_union(cells, bounds_of_cell(floor));
    }
    describe(search, &(node_output){.items = items, .slots = slots}, cells);
    /* A floor may be listed twice. */
    for (size_t n = 0; n < floors.count; n++) {
        if (find_listed(job, &floors.items[n], &floor)) items[n] = items[slots[problem_index(job, floor)] - 1];
    }
    ng_release(&search->run.allocator, slots);
    return NG_OK;
}
