/* Showing a search's open and closed sets. */
#include "core/plan/mesh.h"
#include "core/search/query.h"

#include <navgrid/ground.h>

/* Where the nodes go. */
typedef struct node_output {
    const ng_grid *grid; /* NULL if it is flat and was searched by cells, as it may then be gone. */
    ng_rect cells;
    uint8_t *states; /* One of the two is NULL. */
    ng_node *items;
    const uint32_t *slots; /* If not NULL, the place in `items` of each cell of `table`, from 1. */
    cell_bounds table;
} node_output;

uint64_t ng_search_expanded(const ng_search *search) {
    return search ? search->run.expanded : 0;
}

static const sheet_stack *stack_of(const node_output *out) {
    return out->grid ? out->grid->map.stack : NULL;
}

static size_t slot_of(const node_output *out, table_cell cell) {
    return (size_t)cell.k * (size_t)(out->table.last_i + 1) + (size_t)cell.i;
}

/* Negative if the cell is not wanted. */
static ptrdiff_t place_in(const node_output *out, table_cell cell) {
    if (out->slots) return (ptrdiff_t)out->slots[slot_of(out, cell)] - 1;
    ng_cell place = lattice_cell_of(stack_of(out), cell);
    table_cell lowest;
    if (stack_of(out) && !(grid_lowest_floor(out->grid, place, &lowest) && cell_equal(lowest, cell))) return -1;
    return (ptrdiff_t)(place.k - out->cells.k) * out->cells.width + place.i - out->cells.i;
}

static void take_node(const node_sink *self, table_cell cell, uint32_t state, uint64_t g, table_cell parent) {
    const node_output *out = self->out;
    const search_problem *job = &self->run->problem;
    ptrdiff_t place = place_in(out, cell);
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

/* A floor stands for the cheapest line that the search has into its polygon. */
static void take_floor(const node_output *out, const mesh_search *search, const mesh_node *node, table_cell floor) {
    ptrdiff_t place = place_in(out, floor);
    uint32_t state = node->is_expanded ? NG_NODE_CLOSED : NG_NODE_OPEN;
    if (place < 0) return;
    if (out->states) {
        out->states[place] = (uint8_t)NG_MAX(out->states[place], state);
        return;
    }
    vec2 center = center_of(lattice_cell_of(stack_of(out), floor));
    const funnel_bend *last = &search->bends.items[funnel_tangent(search->bends.items, node->funnel, center)];
    double size = grid_lattice(out->grid)->cell_size;
    double g = size * funnel_cost(search->bends.items, node->funnel, center,
                                  polygon_factor(&search->problem.filter, node->polygon));
    double h = size * search->least_factor * vec2_distance(center, search->problem.target.anchor);
    ng_node *known = &out->items[place];
    state = NG_MAX(state, known->state);
    if (known->state == NG_NODE_UNSEEN || g < known->g)
        *known = (ng_node){g, h, g + h, {floor_cell(last->at.x), floor_cell(last->at.z)}, state, 0};
    known->state = state;
}

static void describe_polygons(const mesh_search *search, const node_output *out, cell_bounds wanted) {
    const cell_map *map = &out->grid->map;
    for (const mesh_node *node = search->nodes.items; node < search->nodes.items + search->nodes.count; node++) {
        for (int32_t n = 0; node->polygon && n < map_sheet_count(map); n++) {
            cell_bounds cells = bounds_intersect(map_cells_in_sheet(map, n, polygon_cells(node->polygon)), wanted);
            for (table_cell floor = {0, cells.first_k}; floor.k <= cells.last_k; floor.k++) {
                for (floor.i = cells.first_i; floor.i <= cells.last_i; floor.i++) {
                    if (ng_polygon_holds_floor(&search->problem.mesh->tiles, out->grid, node->polygon, floor))
                        take_floor(out, search, node, floor);
                }
            }
        }
    }
}

static bool is_on_navmesh(const ng_search *search) {
    return search->query.options.algorithm == NG_ALGORITHM_NAVMESH;
}

static ng_status check_begun(const ng_search *search, ng_error *error) {
    NG_REQUIRE(search, error);
    if (!search->query.was_begun) return NG_FAIL(error, NG_ERROR_STATE, "the search has not been begun");
    return ng_lattice_check_dense(&search->query.lattice, "reading a search's nodes", error);
}

/* Once the floors are gone, or have been assigned to a new table, the nodes stand for nothing. */
static bool has_nodes(const ng_search *search) {
    if (is_on_navmesh(search)) return ng_mesh_search_is_current(search);
    const search_problem *job = &search->run.problem;
    return search->engine && (!job->stack || (!job->grid->is_destroyed &&
                                              !has_changed(&job->grid->changes, search->query.cursor, CHANGE_TABLE)));
}

static const ng_grid *grid_of_nodes(const ng_search *search) {
    return is_on_navmesh(search) || search->run.problem.stack ? search->query.grid : NULL;
}

static void describe(const ng_search *search, node_output *out, cell_bounds cells) {
    if (out->grid && is_on_navmesh(search)) {
        describe_polygons(&search->mesh_planner->search, out, cells);
        return;
    }
    node_sink sink = {take_node, &search->run, cells, search->query.lattice.cell_size, out};
    search->engine->describe(&sink);
}

static ng_status read_rect(const ng_search *search, node_output out, void *array, size_t item_size, ng_error *error) {
    NG_TRY(check_begun(search, error));
    NG_TRY(ng_lattice_check_rect(&search->query.lattice, out.cells, array, error));
    cell_bounds cells = bounds_of_rect(out.cells);
    memset(array, 0, (size_t)bounds_size(cells) * item_size);
    if (!has_nodes(search)) return NG_OK;
    out.grid = grid_of_nodes(search);
    if (!out.grid) describe(search, &out, cells);
    for (int32_t n = 0; out.grid && n < map_sheet_count(&out.grid->map); n++)
        describe(search, &out, map_cells_in_sheet(&out.grid->map, n, cells));
    return NG_OK;
}

ng_status ng_search_read_states(const ng_search *search, ng_rect cells, uint8_t *states, ng_error *error) {
    return read_rect(search, (node_output){.cells = cells, .states = states}, states, sizeof *states, error);
}

ng_status ng_search_read_nodes(const ng_search *search, ng_rect cells, ng_node *items, ng_error *error) {
    return read_rect(search, (node_output){.cells = cells, .items = items}, items, sizeof *items, error);
}

static bool find_listed(const node_output *out, const ng_floor *listed, table_cell *floor) {
    *floor = in_first_sheet(listed->cell);
    return stack_of(out) ? grid_find_floor(out->grid, listed, floor) : bounds_hold(out->table, *floor);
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
    node_output out = {.grid = grid_of_nodes(search), .items = items};
    out.table = out.grid ? map_bounds(&out.grid->map) : search->run.problem.cells;
    uint32_t *slots = ng_allocate_zeroed(&search->run.allocator, (size_t)bounds_size(out.table), sizeof *slots);
    out.slots = slots;
    if (!slots) return NG_OUT_OF_MEMORY(error);
    cell_bounds cells = EMPTY_BOUNDS;
    table_cell floor;
    for (size_t n = 0; n < floors.count; n++) {
        if (!find_listed(&out, &floors.items[n], &floor)) continue;
        slots[slot_of(&out, floor)] = (uint32_t)n + 1;
        cells = bounds_union(cells, bounds_of_cell(floor));
    }
    describe(search, &out, cells);
    /* A floor may be listed twice. */
    for (size_t n = 0; n < floors.count; n++) {
        if (find_listed(&out, &floors.items[n], &floor)) items[n] = items[slots[slot_of(&out, floor)] - 1];
    }
    ng_release(&search->run.allocator, slots);
    return NG_OK;
}
