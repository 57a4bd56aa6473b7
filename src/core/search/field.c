/* Fields: one Dijkstra flood from all the goals, whose marks are then read as costs and directions. */
#include "core/search/field.h"

#include "core/queries/clearance.h"
#include "core/queries/nearest.h"
#include "core/search/options.h"
#include "core/search/parts/cell_path.h"
#include "core/search/parts/flood.h"

#include <navgrid/questions.h>

static const ng_field_options default_options = {.struct_size = sizeof(ng_field_options), .range = INFINITY};

void ng_field_options_init(ng_field_options *options, size_t size) {
    ng_struct_export(options, size, &default_options, sizeof default_options);
}

const ng_grid *ng_field_grid(const ng_field *field) {
    return field ? field->grid : NULL;
}

void ng_field_get_options(const ng_field *field, ng_field_options *options, size_t size) {
    ng_struct_export(options, size, field ? &field->options : &default_options, sizeof default_options);
}

size_t ng_field_copy_goals(const ng_field *field, ng_vec3 *goals, size_t capacity) {
    size_t count = field ? field->goals.count : 0;
    if (goals && count > 0) memcpy(goals, field->goals.items, NG_MIN(count, capacity) * sizeof *goals);
    return count;
}

static query_end locate_goal(const ng_field *field, size_t number) {
    return ng_locate_end(field->grid, grid_point_of(field->grid, field->goals.items[number]), 0);
}

static bool has_moved(query_end old, query_end fresh) {
    return old.state != fresh.state || !cell_equal(old.cell, fresh.cell);
}

bool ng_field_is_current(const ng_field *field) {
    if (!field->is_whole || has_changed(&field->grid->changes, field->cursor, CHANGE_CELLS)) return false;
    /* A shape can move too little to change a flag, and yet change where an agent's goal has its entry cell. */
    for (size_t n = 0; has_changed(&field->grid->changes, field->cursor, NG_CHANGE_SHAPE) && n < field->goals.count;
         n++) {
        if (has_moved(field->ends.items[n], locate_goal(field, n))) return false;
    }
    return true;
}

static bool has_marks(const ng_field *field) {
    return field->is_whole && !has_changed(&field->grid->changes, field->cursor, CHANGE_TABLE);
}

static bool list_sources(ng_field *field, query_end goal) {
    const ng_grid *grid = field->grid;
    nearest_scan around = {.grid = grid, .point = goal.point};
    if (field->options.within > 0 && !ng_cells_within(around, field->options.within / grid_lattice(grid)->cell_size,
                                                      &field->sources, &field->allocator))
        return false;
    if (goal.state == END_READY) return NG_APPEND(&field->allocator, field->sources, goal.cell);
    return !(field->options.flags & NG_FIELD_TO_WALLS) ||
           ng_list_cells_around_walls(grid, goal.point, &field->sources, &field->allocator);
}

static bool cell_precedes(const void *a, const void *b) {
    return pack_cell(*(const table_cell *)a) < pack_cell(*(const table_cell *)b);
}

/* Leaves in `dropped` the cells that were sources and are no longer. */
static bool place_goals(ng_field *field) {
    NG_SWAP(cell_list, field->sources, field->dropped);
    field->sources.count = 0;
    for (size_t n = 0; n < field->goals.count; n++) field->ends.items[n] = locate_goal(field, n);
    for (size_t n = 0; n < field->goals.count; n++) {
        if (!list_sources(field, field->ends.items[n])) return false;
    }
    NG_SORT(field->sources, cell_precedes);
    size_t count = 0;
    for (size_t n = 0; n < field->dropped.count; n++) {
        table_cell old = field->dropped.items[n];
        size_t at = NG_FIRST_NOT_BEFORE(field->sources, &old, cell_precedes);
        if (at == field->sources.count || !cell_equal(field->sources.items[at], old))
            field->dropped.items[count++] = old;
    }
    field->dropped.count = count;
    return true;
}

ng_status ng_field_update(ng_field *field, ng_error *error) {
    NG_REQUIRE(field, error);
    const ng_grid *grid = field->grid;
    NG_TRY(ng_grid_check_ready(grid, error));
    if (!ng_field_is_current(field)) {
        bool is_placed = place_goals(field);
        change_iterator changes = ng_changes_since(&grid->changes, field->cursor);
        bool is_repaired = is_placed && has_marks(field) &&
                           ng_flood_repair(&field->flood, &field->repair, changes, &field->dropped, &field->sources);
        field->is_whole = is_repaired || (is_placed && ng_flood_run(&field->flood, &field->sources));
    }
    field->cursor = grid->changes.now;
    return field->is_whole ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static ng_status check_goals(const ng_grid *grid, ng_points goals, ng_error *error) {
    NG_TRY(ng_check_points(goals, "goals", error));
    if (goals.count == 0) return NG_REFUSE(error, "goals is empty; a field needs at least one");
    for (const ng_vec3 *goal = goals.items; goal < goals.items + goals.count; goal++) {
        if (!ng_world_cell_at(grid->world, *goal, NULL))
            return NG_REFUSE(error, "goal (%g, %g, %g) is outside the world", goal->x, goal->y, goal->z);
    }
    return NG_OK;
}

ng_status ng_field_set_goals(ng_field *field, ng_points goals, ng_error *error) {
    NG_REQUIRE(field, error);
    NG_TRY(ng_grid_check_ready(field->grid, error));
    NG_TRY(check_goals(field->grid, goals, error));
    if (!NG_RESERVE(&field->allocator, field->goals, goals.count) ||
        !NG_RESERVE(&field->allocator, field->ends, goals.count) ||
        !NG_RESERVE(&field->allocator, field->sources, goals.count) ||
        !NG_RESERVE(&field->allocator, field->dropped, goals.count))
        return NG_OUT_OF_MEMORY(error);
    memcpy(field->goals.items, goals.items, goals.count * sizeof *goals.items);
    field->goals.count = goals.count;
    field->goal_revision++;
    field->is_whole = false;
    return ng_field_update(field, error);
}

static void lay_on_grid(ng_field *field, const ng_grid *grid, ng_field_options options) {
    ng_grid_share(&field->grid, grid);
    field->options = options;
    field->cursor = grid->changes.now;
    field->is_whole = false;
    field->flood.allocator = &field->allocator;
    field->flood.map = &grid->map;
    field->flood.diagonals = options.diagonals;
    field->flood.limit = flood_limit_for(options.range / grid_lattice(grid)->cell_size);
    field->flood.way = BACKWARDS;
}

bool ng_field_begin(ng_field **field, const ng_grid *grid, ng_vec3 goal, const ng_options *options) {
    const ng_allocator *allocator = &grid->world->allocator;
    if (!*field) *field = ng_allocate_zeroed(allocator, 1, sizeof **field);
    ng_field *self = *field;
    if (!self) return false;
    self->allocator = *allocator;
    self->shares = 1;
    ng_field_options own = default_options;
    own.diagonals = options->diagonals;
    own.within = options->within;
    lay_on_grid(self, grid, own);

    self->goals.count = 0;
    return NG_RESERVE(allocator, self->ends, 1) && NG_APPEND(allocator, self->goals, goal) && place_goals(self) &&
           ng_flood_begin(&self->flood, &self->sources);
}

bool ng_field_advance(ng_field *field, uint64_t *allowance) {
    if (!ng_flood_spread_some(&field->flood, allowance)) return false;
    field->is_whole = *allowance > 0;
    return true;
}

ng_status ng_field_create(const ng_grid *grid, ng_points goals, const ng_field_options *options, ng_field **field,
                          ng_error *error) {
    NG_REQUIRE(field, error);
    NG_TRY(ng_grid_check_cells(grid, "a field", error));
    ng_field_options ours = default_options;
    if (options) NG_TRY(ng_struct_import(&ours, sizeof ours, options, "options", error));
    NG_TRY(ng_check_diagonals(ours.diagonals, grid, error));
    NG_TRY(ng_check_range(ours.range, 0, INFINITY, "range", error));
    NG_TRY(ng_check_range(ours.within, 0, INFINITY, "within", error));
    NG_TRY(ng_check_flags(ours.flags, NG_FIELD_TO_WALLS, "flags", error));
    NG_TRY(ng_check_flags(ours.reserved, 0, "reserved", error));
    ng_field *made = ng_allocate(&grid->world->allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);

    *made = (ng_field){.allocator = grid->world->allocator, .shares = 1};
    lay_on_grid(made, grid, ours);
    ng_status status = ng_field_set_goals(made, goals, error);
    if (status == NG_OK)
        *field = made;
    else
        ng_field_destroy(made);
    return status;
}

void ng_field_destroy(ng_field *field) {
    if (!field) return;
    ng_allocator allocator = field->allocator;
    ng_flood_destroy(&field->flood);
    ng_release(&allocator, field->repair.doubtful.items);
    ng_release(&allocator, field->repair.forgotten.items);
    ng_release(&allocator, field->dropped.items);
    ng_release(&allocator, field->goals.items);
    ng_release(&allocator, field->ends.items);
    ng_release(&allocator, field->sources.items);
    ng_grid_share(&field->grid, NULL);
    field->is_destroyed = true;
    field->goal_revision++;
    ng_field_share(&(const ng_field *){field}, NULL);
}

void ng_field_share(const ng_field **holder, const ng_field *field) {
    ng_field *old = (ng_field *)*holder;
    if (field) add_to_shared(&((ng_field *)field)->shares, 1);
    *holder = field;
    if (!old || add_to_shared(&old->shares, -1) > 0) return;
    ng_allocator allocator = old->allocator;
    ng_release(&allocator, old);
}

static const ng_field_sample unreachable = {INFINITY, {0, 0, 0}};

static ng_field_sample sample_cell(const ng_field *field, table_cell cell) {
    size_t index = map_index(&field->grid->map, cell.i, cell.k);
    if (!has_marks(field) || !nodes_have_seen(&field->flood.nodes, index)) return unreachable;
    uint64_t mark = nodes_get(&field->flood.nodes, index);

    const ng_grid *grid = field->grid;
    double cost = (double)mark_cost(mark) / STRAIGHT_COST * grid_lattice(grid)->cell_size;
    const link_edge *taken =
        map_has_link_edges(&grid->map)
            ? ng_entering_link_edge(&field->flood.nodes, &grid->map, cell, BACKWARDS, field->options.diagonals)
            : NULL;
    if (taken)
        return (ng_field_sample){
            cost, vec3_unit(vec3_sub(grid_center_of(grid, unpack_cell(taken->far)), grid_center_of(grid, cell)))};
    int entered = mark_entry(mark);
    double length = entered < STRAIGHTS ? 1 : NG_SQRT2 / 2;
    return (ng_field_sample){cost, {-step_i[entered] * length, 0, -step_k[entered] * length}};
}

ng_field_sample ng_field_sample_at(const ng_field *field, ng_vec3 point) {
    if (!field || field->grid->is_destroyed) return unreachable;
    query_end end = ng_locate_end(field->grid, grid_point_of(field->grid, point), 0);
    return end.state == END_READY ? sample_cell(field, end.cell) : unreachable;
}

ng_status ng_field_read_points(const ng_field *field, ng_points points, ng_field_sample *samples, ng_error *error) {
    NG_REQUIRE(field, error);
    NG_TRY(ng_grid_check_alive(field->grid, error));
    NG_TRY(ng_check_points(points, "points", error));
    if (points.count > 0) NG_REQUIRE(samples, error);
    for (size_t n = 0; n < points.count; n++) samples[n] = ng_field_sample_at(field, points.items[n]);
    return NG_OK;
}

ng_status ng_field_read(const ng_field *field, ng_rect cells, ng_field_sample *samples, ng_error *error) {
    NG_REQUIRE(field, error);
    NG_TRY(ng_grid_check_alive(field->grid, error));
    NG_TRY(ng_lattice_check_rect(grid_lattice(field->grid), cells, samples, error));
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width; i++) {
            table_cell floor;
            *samples++ =
                grid_lowest_floor(field->grid, (ng_cell){i, k}, &floor) ? sample_cell(field, floor) : unreachable;
        }
    }
    return NG_OK;
}

ng_status ng_field_read_floors(const ng_field *field, ng_floors floors, ng_field_sample *samples, ng_error *error) {
    NG_REQUIRE(field, error);
    NG_TRY(ng_grid_check_alive(field->grid, error));
    if (floors.count == 0) return NG_OK;
    NG_REQUIRE(floors.items, error);
    NG_REQUIRE(samples, error);
    for (size_t n = 0; n < floors.count; n++) {
        table_cell floor;
        samples[n] = grid_find_floor(field->grid, &floors.items[n], &floor) ? sample_cell(field, floor) : unreachable;
    }
    return NG_OK;
}

ng_status ng_field_options_import(const ng_field *field, ng_options *ours, const ng_options *theirs, ng_error *error) {
    NG_REQUIRE(field, error);
    NG_TRY(ng_grid_check_alive(field->grid, error));
    NG_TRY(ng_options_import(ours, theirs, field->grid, error));
    bool other_diagonals = ours->diagonals != NG_DIAGONALS_STRICT && ours->diagonals != field->options.diagonals;
    if (other_diagonals || ng_options_steer_search(ours))
        return NG_REFUSE(error, "options: a field has done its search, so only smooth, spacing and snap apply");
    ours->diagonals = field->options.diagonals;
    return NG_OK;
}

bool ng_field_is_within_range(const ng_field *field, ng_vec3 point) {
    double range = field->options.within / grid_lattice(field->grid)->cell_size + tie_slack(0);
    for (size_t n = 0; n < field->goals.count; n++) {
        if (vec3_distance(point, field->ends.items[n].point) <= range) return true;
    }
    /* A goal's own cell is a source however short the range, and so are those round its walls. */
    table_cell cell;
    return ng_cell_under(field->grid, point, &cell) &&
           vec3_distance(point, grid_center_of(field->grid, cell)) <= TOUCH && sample_cell(field, cell).cost == 0;
}
