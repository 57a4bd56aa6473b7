/* Showing a search's open and closed sets. */
#include "search/query.h"

uint64_t ng_search_expanded(const ng_search *search) {
    return search ? search->run.expanded : 0;
}

static size_t offset_in(cell_bounds cells, ng_cell cell) {
    return (size_t)(cell.k - cells.first_k) * (size_t)(cells.last_i - cells.first_i + 1) +
           (size_t)(cell.i - cells.first_i);
}

static void take_state(const node_sink *self, ng_cell cell, uint32_t state, uint64_t g, ng_cell parent) {
    (void)g;
    (void)parent;
    ((uint8_t *)self->out)[offset_in(self->cells, cell)] = (uint8_t)state;
}

static void take_node(const node_sink *self, ng_cell cell, uint32_t state, uint64_t g, ng_cell parent) {
    const plan *job = &self->run->plan;
    double scale = job->classic ? 1 : self->cell_size / STRAIGHT_COST;
    ng_node node = {(double)g * scale, (double)ng_plan_estimate(job, cell) * scale, 0, parent, state, 0};
    node.f = job->algorithm == NG_ALGORITHM_GREEDY ? node.h : node.g + node.h;
    ((ng_node *)self->out)[offset_in(self->cells, cell)] = node;
}

static ng_status read_into(const ng_search *search, node_sink sink, ng_rect cells, size_t item_size, ng_error *error) {

    NG_REQUIRE(search, error);
    if (!search->query.grid) return NG_FAIL(error, NG_ERROR_STATE, "the search has not been begun");
    NG_TRY(ng_lattice_check_rect(&search->query.lattice, cells, sink.out, error));
    sink.run = &search->run;
    sink.cell_size = search->query.lattice.cell_size;
    sink.cells = bounds_of_rect(cells);
    memset(sink.out, 0, (size_t)bounds_size(sink.cells) * item_size);
    if (search->engine) search->engine->describe(&sink);
    return NG_OK;
}

ng_status ng_search_read_states(const ng_search *search, ng_rect cells, uint8_t *states, ng_error *error) {
    return read_into(search, (node_sink){.take = take_state, .out = states}, cells, sizeof *states, error);
}

ng_status ng_search_read_nodes(const ng_search *search, ng_rect cells, ng_node *items, ng_error *error) {
    return read_into(search, (node_sink){.take = take_node, .out = items}, cells, sizeof *items, error);
}
