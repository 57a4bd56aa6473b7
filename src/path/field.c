/* Fields: one Dijkstra flood from all the goals, whose marks are then read as costs and directions. */
#include "path/field.h"

#include "path/fill.h"
#include "search/options.h"
#include "search/parts/flood_repair.h"
#include "search/parts/turns.h"

typedef struct field_goal {
    ng_vec3 point;
    query_end end;
} field_goal;

struct ng_field {
    ng_allocator allocator;
    const ng_grid *grid;
    ng_field_options options;

    NG_ARRAY(field_goal) goals;
    cell_list sources;
    cell_list dropped; /* The cells that goals have left since the last update. */
    flood flood;
    flood_repair repair;
    bool is_whole;
    uint64_t epoch, cell_revision, table_revision; /* Of the grid, at the last update. */
    uint64_t revision;                             /* Of the world, then. */
    uint64_t goal_revision;
};

static const ng_field_options default_options = {.struct_size = sizeof(ng_field_options), .range = INFINITY};

void ng_field_options_init(ng_field_options *options, size_t size) {
    ng_struct_export(options, size, &default_options, sizeof default_options);
}

const ng_grid *ng_field_grid(const ng_field *field) {
    return field->grid;
}

uint64_t ng_field_goal_revision(const ng_field *field) {
    return field->goal_revision;
}

static query_end locate_goal(const ng_field *field, const field_goal *goal) {
    return ng_locate_end(field->grid, grid_point_of(field->grid, goal->point), 0);
}

static bool has_moved(query_end old, query_end fresh) {
    return old.state != fresh.state || !cell_equal(old.cell, fresh.cell);
}

bool ng_field_is_current(const ng_field *field) {
    if (!field->is_whole || field->cell_revision != field->grid->cell_revision) return false;
    /* A shape can move too little to change a flag, and yet change where an agent's goal has its footing. */
    for (size_t n = 0; field->epoch != field->grid->epoch && n < field->goals.count; n++) {
        if (has_moved(field->goals.items[n].end, locate_goal(field, &field->goals.items[n]))) return false;
    }
    return true;
}

static bool has_marks(const ng_field *field) {
    return field->is_whole && field->table_revision == field->grid->table_revision;
}

static void place_goals(ng_field *field) {
    field->sources.count = 0;
    field->dropped.count = 0;
    for (field_goal *goal = field->goals.items; goal < field->goals.items + field->goals.count; goal++) {
        query_end fresh = locate_goal(field, goal);
        if (goal->end.state == END_READY && has_moved(goal->end, fresh))
            field->dropped.items[field->dropped.count++] = goal->end.cell;
        if (fresh.state == END_READY) field->sources.items[field->sources.count++] = fresh.cell;
        goal->end = fresh;
    }
}

ng_status ng_field_update(ng_field *field, ng_error *error) {
    NG_REQUIRE(field, error);
    const ng_grid *grid = field->grid;
    NG_TRY(ng_grid_check_ready(grid, error));
    if (!ng_field_is_current(field)) {
        place_goals(field);
        change_iterator changes = ng_changes_since(&grid->changes, field->revision);
        bool is_repaired = has_marks(field) &&
                           ng_flood_repair(&field->flood, &field->repair, changes, &field->dropped, &field->sources);
        field->is_whole = is_repaired || ng_flood_run(&field->flood, &field->sources);
    }
    field->epoch = grid->epoch;
    field->table_revision = grid->table_revision;
    field->cell_revision = grid->cell_revision;
    field->revision = grid->world->revision;
    return field->is_whole ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static ng_status check_goals(const ng_grid *grid, ng_points goals, ng_error *error) {
    NG_TRY(ng_check_points(goals, "goals", error));
    if (goals.count == 0) return NG_FAIL(error, NG_ERROR_ARGUMENT, "goals is empty; a field needs at least one");
    for (const ng_vec3 *goal = goals.items; goal < goals.items + goals.count; goal++) {
        if (!ng_world_cell_at(grid->world, *goal, NULL))
            return NG_FAIL(error, NG_ERROR_ARGUMENT, "goal (%g, %g, %g) is outside the world", goal->x, goal->y,
                           goal->z);
    }
    return NG_OK;
}

ng_status ng_field_set_goals(ng_field *field, ng_points goals, ng_error *error) {
    NG_REQUIRE(field, error);
    NG_TRY(ng_grid_check_ready(field->grid, error));
    NG_TRY(check_goals(field->grid, goals, error));
    if (!NG_RESERVE(&field->allocator, field->goals, goals.count) ||
        !NG_RESERVE(&field->allocator, field->sources, goals.count) ||
        !NG_RESERVE(&field->allocator, field->dropped, goals.count))
        return NG_OUT_OF_MEMORY(error);
    for (size_t n = 0; n < goals.count; n++)
        field->goals.items[n] = (field_goal){goals.items[n], {.state = END_OUTSIDE}};
    field->goals.count = goals.count;
    field->goal_revision++;
    field->is_whole = false;
    return ng_field_update(field, error);
}

ng_status ng_field_create(const ng_grid *grid, ng_points goals, const ng_field_options *options, ng_field **field,
                          ng_error *error) {
    NG_REQUIRE(field, error);
    NG_TRY(ng_grid_check_ready(grid, error));
    ng_field_options ours = default_options;
    if (options) NG_TRY(ng_struct_import(&ours, sizeof ours, options, "options", error));
    NG_TRY(ng_check_diagonals(ours.diagonals, grid, error));
    NG_TRY(ng_check_range(ours.range, 0, INFINITY, "range", error));
    ng_field *made = ng_allocate(&grid->world->allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    /* A cell at exactly the range is within it, whatever rounding its cost has been through. */
    double limit = ours.range / grid_lattice(grid)->cell_size * STRAIGHT_COST * (1 + 1e-6) + 1;
    *made = (ng_field){.allocator = grid->world->allocator, .grid = grid, .options = ours};
    made->flood = (flood){.allocator = &made->allocator,
                          .map = &grid->map,
                          .diagonals = ours.diagonals,
                          .limit = limit < (double)UNREACHED ? (uint64_t)limit : UNREACHED};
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
    ng_release(&allocator, field->sources.items);
    ng_release(&allocator, field);
}

static const ng_field_sample unreachable = {INFINITY, {0, 0, 0}};

static ng_field_sample sample_cell(const ng_field *field, ng_cell cell) {
    size_t index = map_index(&field->grid->map, cell.i, cell.k);
    if (!has_marks(field) || !nodes_have_seen(&field->flood.nodes, index)) return unreachable;
    uint64_t mark = nodes_get(&field->flood.nodes, index);

    int entered = mark_entry(mark);
    double length = entered < STRAIGHTS ? 1 : NG_SQRT2 / 2;
    return (ng_field_sample){(double)mark_cost(mark) / STRAIGHT_COST * grid_lattice(field->grid)->cell_size,
                             {-step_i[entered] * length, 0, -step_k[entered] * length}};
}

ng_field_sample ng_field_sample_at(const ng_field *field, ng_vec3 point) {
    if (!field) return unreachable;
    query_end end = ng_locate_end(field->grid, grid_point_of(field->grid, point), 0);
    return end.state == END_READY ? sample_cell(field, end.cell) : unreachable;
}

ng_status ng_field_read(const ng_field *field, ng_rect cells, ng_field_sample *samples, ng_error *error) {
    NG_REQUIRE(field, error);
    NG_TRY(ng_lattice_check_rect(grid_lattice(field->grid), cells, samples, error));
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width; i++) {
            ng_cell floor;
            *samples++ =
                grid_lowest_floor(field->grid, (ng_cell){i, k}, &floor) ? sample_cell(field, floor) : unreachable;
        }
    }
    return NG_OK;
}

ng_status ng_field_read_floors(const ng_field *field, ng_floors floors, ng_field_sample *samples, ng_error *error) {
    NG_REQUIRE(field, error);
    if (floors.count == 0) return NG_OK;
    NG_REQUIRE(floors.items, error);
    NG_REQUIRE(samples, error);
    for (size_t n = 0; n < floors.count; n++) {
        ng_cell floor;
        samples[n] = grid_find_floor(field->grid, &floors.items[n], &floor) ? sample_cell(field, floor) : unreachable;
    }
    return NG_OK;
}

ng_status ng_field_options_import(const ng_field *field, ng_options *ours, const ng_options *theirs, ng_error *error) {
    NG_REQUIRE(field, error);
    NG_TRY(ng_options_import(ours, theirs, field->grid, error));
    bool other_diagonals = ours->diagonals != NG_DIAGONALS_STRICT && ours->diagonals != field->options.diagonals;
    if (ours->flags || ours->algorithm || ours->heuristic || other_diagonals || ours->weight != 1 ||
        ours->max_expansions != NG_UNLIMITED)
        return NG_FAIL(error, NG_ERROR_ARGUMENT,
                       "options: a field has done its search, so only smooth, spacing and snap apply");
    ours->diagonals = field->options.diagonals;
    return NG_OK;
}

static ng_outcome outcome_from(const ng_field *field, query_end start) {
    if (start.state == END_OUTSIDE) return NG_START_OUTSIDE;
    if (start.state == END_BLOCKED) return NG_START_BLOCKED;
    return isinf(sample_cell(field, start.cell).cost) ? NG_NO_PATH : NG_FOUND;
}

ng_status ng_field_find_path(const ng_field *field, ng_vec3 start, const ng_options *options, ng_path *path,
                             ng_error *error) {
    ng_options ours;
    NG_TRY(ng_field_options_import(field, &ours, options, error));
    NG_REQUIRE(path, error);
    NG_TRY(ng_check_point(start, INFINITY, "start", error));
    NG_TRY(ng_grid_check_ready(field->grid, error));
    if (!ng_field_is_current(field))
        return NG_FAIL(error, NG_ERROR_STATE, "the grid has changed; call ng_field_update first");
    const lattice *layout = grid_lattice(field->grid);
    path_request request = {
        .grid = field->grid, .options = &ours, .info = {.algorithm = NG_ALGORITHM_DIJKSTRA}, .from = start};
    request.start = ng_locate_end(field->grid, grid_point_of(field->grid, start), ours.snap / layout->cell_size);
    request.info.outcome = outcome_from(field, request.start);
    if (request.info.outcome == NG_FOUND) {
        cell_list *turns = &path->work.turns;
        turns->count = 0;
        if (!ng_trace_marks(&field->flood.nodes, &field->grid->map, request.start.cell, turns, &path->allocator))
            return NG_OUT_OF_MEMORY(error);
        const field_goal *goal = field->goals.items;
        while (goal->end.state != END_READY || !cell_equal(goal->end.cell, turns->items[turns->count - 1])) goal++;
        request.to = goal->point;
        request.goal = goal->end;
        request.info.flags = NG_PATH_OPTIMAL;
    }
    return ng_path_fill(path, &request, error);
}
