#include "core/save/grids.h"

#include "core/grid/create.h"
#include "core/save/index.h"

static void archive_agent(archive *self, ng_agent *agent) {
    ARCHIVE(self, agent->flags);
    ARCHIVE(self, agent->unwalkable);
    ARCHIVE(self, agent->links);
    double *const numbers[] = {&agent->radius,    &agent->height,     &agent->step, &agent->margin,
                               &agent->max_slope, &agent->slope_cost, &agent->drop};
    for (size_t n = 0; n < NG_COUNT(numbers); n++) ARCHIVE(self, *numbers[n]);
    ng_archive_runs(self, agent->costs, NG_MAX_LAYERS, sizeof *agent->costs);
}

static void archive_dealing(archive *self, past_dealing *past) {
    enum { MOST_FLOORS_A_BYTE = 128 };
    ARCHIVE(self, past->rows);
    ng_archive_flag(self, &past->has_seams);
    ARCHIVE(self, past->sheets.count);
    if (!archive_expect(self, past->sheets.count >= 1 && past->sheets.count <= MAX_SHEETS, "the storeys")) return;
    for (sheet *each = past->sheets.items; each < past->sheets.items + past->sheets.count; each++) {
        ARCHIVE(self, each->first_k);
        ARCHIVE(self, each->last_k);
        ARCHIVE(self, each->shift);
    }
    uint64_t count = past->sheet_numbers.count;
    ARCHIVE(self, count);
    if (self->is_reading) {
        if (!archive_expect(self, count / MOST_FLOORS_A_BYTE <= self->size - self->at, "the storeys")) return;
        if (!archive_allocated(self, count == (size_t)count &&
                                         NG_RESERVE(self->allocator, past->sheet_numbers, (size_t)count)))
            return;
        past->sheet_numbers.count = (size_t)count;
    }
    ng_archive_runs(self, past->sheet_numbers.items, past->sheet_numbers.count, 1);
}

static bool list_sheet_numbers(past_dealing *made, const ng_grid *grid) {
    const terrain *ground = grid->terrain;
    for (ng_cell cell = {0, 0}; made->sheets.count > 1 && cell.k < grid_lattice(grid)->depth; cell.k++) {
        for (cell.i = 0; cell.i < ground->width; cell.i++) {
            ng_cell floor;
            for (bool has_more = grid_lowest_floor(grid, cell, &floor); has_more;
                 has_more = ng_terrain_floor_above(ground, cell, terrain_height(ground, floor), &floor)) {
                if (!NG_APPEND(&grid->world->allocator, made->sheet_numbers,
                               (uint8_t)map_sheet_number(&grid->map, floor)))
                    return false;
            }
        }
    }
    return true;
}

/* It is too large for the stack of a fiber. */
static past_dealing *new_dealing(archive *self) {
    past_dealing *made = ng_allocate_zeroed(self->allocator, 1, sizeof *made);
    archive_allocated(self, made != NULL);
    return made;
}

static void free_dealing(const archive *self, past_dealing *past) {
    if (past) ng_release(self->allocator, past->sheet_numbers.items);
    ng_release(self->allocator, past);
}

static void write_dealing(archive *out, const ng_grid *grid) {
    past_dealing *past = new_dealing(out);
    if (!past) return;
    past->sheets = grid->terrain->stack.sheets;
    past->rows = grid->terrain->rows;
    past->has_seams = grid->terrain->stack.has_seams;
    if (archive_allocated(out, list_sheet_numbers(past, grid))) archive_dealing(out, past);
    free_dealing(out, past);
}

/* Walkers may have yet to read it. */
static void archive_log(archive *self, change_log *log) {
    ARCHIVE(self, log->count);
    ARCHIVE(self, log->forgotten_revision);
    ARCHIVE(self, log->anything.revision);
    archive_expect(self, log->count < UINT64_MAX / 2, "the log of changes");
    for (change *each = log->entries; each < log->entries + NG_MIN(log->count, REMEMBERED_CHANGES); each++) {
        ARCHIVE(self, each->revision);
        ng_archive_bounds(self, &each->cells);
        ARCHIVE(self, each->kinds);
        ARCHIVE(self, each->fingerprint);
    }
}

static void archive_past(archive *self, ng_grid *grid) {
    ARCHIVE(self, grid->table_revision);
    ng_archive_flag(self, &grid->has_lost_index);
    archive_log(self, &grid->changes);
}

void ng_write_grids(archive *out, const ng_world *world) {
    size_t count = 0;
    for (const ng_grid *grid = world->grids; grid; grid = grid->next) count++;
    ng_archive_count(out, &count, 1);
    for (ng_grid *grid = world->grids; grid; grid = grid->next) {
        ng_archive_flag(out, &(bool){grid == world->own_grid});
        if (grid->probe.kind != PROBE_SPHERE) archive_agent(out, &grid->agent);
        if (grid->terrain) write_dealing(out, grid);
        archive_past(out, grid);
        ng_write_index(out, grid);
    }
}

/* NULL after a fault. */
static ng_grid *read_grid(archive *in, ng_world *world) {
    bool is_own = false;
    ng_archive_flag(in, &is_own);
    if (is_own && !world->ground)
        return archive_expect(in, !world->own_grid->next && !world->own_grid->index, "a grid") ? world->own_grid : NULL;
    ng_agent agent = {.struct_size = sizeof agent};
    archive_agent(in, &agent);
    past_dealing *past = world->ground ? new_dealing(in) : NULL;
    if (past) archive_dealing(in, past);
    ng_grid *made = NULL;
    if (archive_is_sound(in)) archive_accepts(in, ng_world_add_grid(world, &agent, past, &made, NULL), "a grid");
    free_dealing(in, past);
    if (is_own) world->own_grid = made;
    return made;
}

void ng_read_grids(archive *in, ng_world *world) {
    size_t count = 0;
    ng_archive_count(in, &count, 4 * sizeof(uint64_t));
    for (ng_grid *grid; count > 0 && (grid = read_grid(in, world)); count--) {
        archive_past(in, grid);
        grid->joined_table_revision = grid->table_revision;
        ng_read_index(in, grid);
    }
}

const ng_grid *ng_archive_grid(archive *self, const ng_world *world, const ng_grid *grid) {
    uint32_t number = 0;
    for (const ng_grid *each = world->grids; !self->is_reading && each != grid; each = each->next) number++;
    ARCHIVE(self, number);
    for (grid = world->grids; grid && number > 0; number--) grid = grid->next;
    return archive_expect(self, grid != NULL, "the number of a grid") ? grid : NULL;
}
