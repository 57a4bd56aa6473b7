/* Saving grids and fields. Their cells follow from the world, so what is private is what follows from their past. */
#include "core/sparse/grids.h"
#include "core/cells/cell_map.h"
#include "core/grid/create.h"
#include "core/grid/reground.h"
#include "core/navmesh/navmesh.h"
#include "core/queries/clearance.h"
#include "core/save/records.h"
#include "core/save/tiles.h"
#include "core/search/field.h"
#include "core/search/heuristics/prepare.h"

enum { LINK_EDGE_BYTES = 24 };

/* An index is saved as the map that it was measured on. The measuring is done again. */
static void archive_map(archive *self, landmarks *index) {
    const cell_map *map = &index->map;
    for (int32_t k = 0; k < map->depth; k++) {
        ng_archive_runs(self, bitmap_row(&map->walkable, k), (size_t)map->walkable.row_words, sizeof(uint64_t));
        if (map->factors)
            ng_archive_runs(self, map->factors + map_index(map, 0, k), (size_t)map->width, sizeof *map->factors);
    }
    link_edge_list *edges = &index->edges.ways[FORWARDS];
    ARCHIVE_LENGTH(self, *edges, LINK_EDGE_BYTES);
    for (size_t n = 0; n < edges->count; n++) {
        link_edge *each = &edges->items[n];
        ARCHIVE(self, each->near);
        ARCHIVE(self, each->far);
        ARCHIVE(self, each->link);
        ng_archive_real(self, &each->cost, 2e6);
        if (self->is_reading) each->is_shut = false;
    }
}

static bool is_walkable_cell(const cell_map *map, uint32_t packed) {
    return bounds_hold(map_bounds(map), unpack_cell(packed)) && map_is_walkable(map, unpack_cell(packed));
}

static bool could_be_of_grid(const landmarks *index, const ng_grid *grid) {
    const cell_map *map = &index->map;
    for (int32_t k = 0; k < map->depth; k++) {
        for (int32_t word = 0; word < map->walkable.row_words; word++) {
            uint64_t bits = bitmap_row(&map->walkable, k)[word];
            if (bits & ~grid_floor_bits(grid, word, k)) return false;
        }
        for (table_cell cell = {0, k}; map->factors && cell.i < map->width; cell.i++) {
            double factor = map_factor(map, cell);
            if (!(factor >= NG_MIN_COST && factor <= NG_MAX_COST)) return false;
        }
    }
    const link_edge_list *edges = &index->edges.ways[FORWARDS];
    for (size_t n = 0; n < edges->count; n++) {
        if (!map->factors || edges->items[n].cost < 0 || !is_walkable_cell(map, edges->items[n].near) ||
            !is_walkable_cell(map, edges->items[n].far))
            return false;
    }
    return true;
}

static bool measure_again(archive *in, landmarks *index, const ng_grid *grid, int64_t max_bytes) {
    archive_map(in, index);
    if (!archive_is_sound(in) || !archive_expect(in, could_be_of_grid(index, grid), "an index") ||
        !archive_allocated(in, ng_link_edges_reserve(&index->edges, in->allocator, index->edges.ways[FORWARDS].count)))
        return false;
    if (index->map.factors) ng_factors_derive(&index->map, map_bounds(&index->map));
    return archive_accepts(in, ng_index_measure(index, grid, max_bytes, NULL), "an index");
}

static void archive_index(archive *self, ng_grid *grid, const ng_prepare_options *options) {
    landmarks *index = self->is_reading ? NULL : index_of(grid)->landmarks;
    bool is_there = index != NULL;
    bool has_factors = index && index->map.factors;
    bool every_cell = index && index->every_cell;
    ng_archive_flags(self, EACH(bool, &is_there, &has_factors, &every_cell));
    if (index) archive_map(self, index);
    if (!self->is_reading || !archive_accepts(self, ng_check_diagonals(options->diagonals, grid, NULL), "an index"))
        return;
    if (is_there && archive_expect(self, has_factors || !grid->map.stack, "an index")) {
        index = ng_index_create(grid, has_factors);
        if (!archive_allocated(self, index != NULL)) return;
        index->every_cell = every_cell;
        index->diagonals = options->diagonals;
    }
    if ((index && !measure_again(self, index, grid, options->max_bytes)) ||
        !archive_allocated(self, ng_index_keep(grid, index, options, true)))
        landmarks_destroy(index, self->allocator);
}

/* The polygons follow from the cells. Their index has been repaired after each edit, so it follows from the past too.
 */
static void archive_navmesh_index(archive *self, ng_grid *grid) {
    if (!archive_accepts(self, ng_navmesh_check_grid(grid, "", NULL), "a navigation mesh")) return;
    navmesh *mesh = (navmesh *)ng_navmesh_of(grid);
    if (!archive_allocated(self, mesh != NULL) || !mesh) return;
    if (self->is_reading) mesh->is_indexed = true;
    ARCHIVE(self, mesh->dearest);
    bool is_in_range = true;
    for (int layer = 0; layer < NG_MAX_LAYERS; layer++)
        is_in_range &= mesh->dearest[layer] >= 0 && mesh->dearest[layer] <= NG_MAX_COST;
    for (size_t number = 0; number < tile_count(&mesh->tiles); number++) {
        const mesh_tile *tile = mesh->tiles.items[number];
        for (size_t n = 0; n < tile->vertices.count && archive_is_sound(self); n += ITEMS_WITH_DISTANCES) {
            float *distances = vertex_distances(&tile->vertices.items[n]);
            ng_archive_bytes(self, distances, MESH_LANDMARKS * sizeof *distances);
            for (int landmark = 0; landmark < MESH_LANDMARKS; landmark++)
                is_in_range &= distances[landmark] >= 0 && distances[landmark] <= UNMEASURED;
        }
    }
    archive_expect(self, is_in_range, "a navigation mesh");
}

bool ng_archive_agent(archive *self, const ng_world *world, bool is_own, ng_agent *agent) {
    ng_archive_flag(self, &is_own);
    if (is_own && world_has_sphere_grid(world)) return true;
    ARCHIVE(self, agent->flags);
    ARCHIVE(self, agent->unwalkable);
    ARCHIVE(self, agent->links);
    ng_archive_reals(self,
                     EACH(double, &agent->radius, &agent->height, &agent->step, &agent->margin, &agent->max_slope,
                          &agent->slope_cost, &agent->drop),
                     INFINITY);
    ng_archive_runs(self, agent->costs, NG_MAX_LAYERS, sizeof *agent->costs);
    return is_own;
}

static void archive_assignment(archive *self, sheet_assignment *past) {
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

/* It is too large for the stack of a fiber. */
static sheet_assignment *new_assignment(archive *self) {
    sheet_assignment *made = ng_allocate_zeroed(self->allocator, 1, sizeof *made);
    archive_allocated(self, made != NULL);
    return made;
}

static void free_assignment(const archive *self, sheet_assignment *past) {
    if (past) ng_release(self->allocator, past->sheet_numbers.items);
    ng_release(self->allocator, past);
}

static void write_assignment(archive *out, const ng_grid *grid) {
    sheet_assignment *past = new_assignment(out);
    if (past && archive_allocated(out, ng_grid_recall_assignment(grid, past))) archive_assignment(out, past);
    free_assignment(out, past);
}

/* Walkers may have yet to read it. */
static void archive_log(archive *self, change_log *log, uint64_t revision) {
    ARCHIVE(self, log->now);
    ARCHIVE(self, log->latest);
    ARCHIVE(self, log->count);
    ARCHIVE(self, log->forgotten.moment);
    ARCHIVE(self, log->forgotten.revision);
    bool is_in_order = log->now < UINT64_MAX / 2 && log->count <= log->now && log->forgotten.moment <= log->now;
    for (int kind = 0; kind < CHANGE_KINDS; kind++) is_in_order = is_in_order && log->latest[kind] <= log->now;
    archive_expect(self, is_in_order && log->forgotten.revision <= revision, "the log of changes");
    for (change *each = log->entries; each < log->entries + NG_MIN(log->count, REMEMBERED_CHANGES); each++) {
        ARCHIVE(self, each->revision);
        ng_archive_bounds(self, &each->cells);
        ARCHIVE(self, each->kinds);
        ARCHIVE(self, each->moment);
        archive_expect(self, each->revision <= revision && each->moment <= log->now, "the log of changes");
    }
}

static bool archive_preparation(archive *self, bool is_prepared, ng_prepare_options *options) {
    ng_archive_flag(self, &is_prepared);
    ARCHIVE(self, options->diagonals);
    ARCHIVE(self, options->max_bytes);
    return is_prepared;
}

static bool has_storeys(const ng_world *world) {
    return world->ground && !world->lattice.is_sparse;
}

void ng_write_grid(archive *out, ng_grid *grid) {
    ng_prepare_options options = index_of(grid) ? index_of(grid)->options : (ng_prepare_options){0};
    chunk open = ng_chunk_begin(out, "GRID");
    ng_archive_agent(out, grid->world, grid == grid->world->own_grid, &grid->agent);
    archive_preparation(out, index_of(grid) != NULL, &options);
    bool has_indexed_mesh = navmesh_if_made(grid) && navmesh_if_made(grid)->is_indexed;
    ng_archive_flag(out, &has_indexed_mesh);
    if (grid->sparse) ng_write_tile_block(out, grid, lattice_bounds(grid_lattice(grid)));
    open = next_chunk(out, open, "grid");
    if (has_storeys(grid->world)) write_assignment(out, grid);
    archive_log(out, &grid->changes, grid->world->revision);
    if (index_of(grid)) archive_index(out, grid, &options);
    if (has_indexed_mesh) archive_navmesh_index(out, grid);
    ng_chunk_end(out, open);
}

ng_grid *ng_restore_grid(archive *in, ng_world *world, bool is_own, const ng_agent *agent,
                         const sheet_assignment *past) {
    if (is_own && world_has_sphere_grid(world))
        return archive_expect(in, !world->own_grid->next && !index_of(world->own_grid), "a grid") ? world->own_grid
                                                                                                  : NULL;
    ng_grid *made = NULL;
    if (archive_is_sound(in))
        archive_accepts(in,
                        world->lattice.is_sparse ? ng_world_add_sparse_grid(world, agent, &made, NULL)
                                                 : ng_world_add_grid(world, agent, past, &made, NULL),
                        "a grid");
    if (is_own) world->own_grid = made;
    return made;
}

/* An index that no longer fits its `max_bytes` is left out, which changes no answer. */
void ng_prepare_again(archive *in, ng_grid *grid, const ng_prepare_options *options) {
    ng_status status = ng_grid_prepare(grid, options, NULL);
    if (status != NG_ERROR_LIMIT) archive_accepts(in, status, "an index");
}

/* Its tiles are in its lasting chunk. */
static ng_grid *read_sparse_grid(archive *in, ng_world *world, bool is_own, const ng_agent *agent) {
    ng_grid *grid = ng_restore_grid(in, world, is_own, agent, NULL);
    tile_block block;
    if (!grid ||
        !archive_accepts(in, ng_open_tile_block(&block, in->source + in->at, in->size - in->at, NULL), "the tiles"))
        return NULL;
    ng_archive_skip(in, block.size);
    return archive_accepts(in, ng_restore_tiles(grid, &block, NULL), "the tiles") ? grid : NULL;
}

static void read_sparse_log(archive *in, ng_grid *grid) {
    chunk open = ng_chunk_begin(in, "grid");
    archive_log(in, &grid->changes, grid->world->revision);
    ng_chunk_end(in, open);
    for (tile_iterator each = each_tile_over(sparse_tiles(grid), grid->sparse->loaded); next_tile(&each);) {
        if (sparse_tiles(grid)->items[each.number]) sparse_tiles(grid)->items[each.number]->joined = 0;
    }
    grid->link_edge_summary.base.cursor = grid->sparse->mesh.base.cursor = grid->changes.now;
}

void ng_read_grid(archive *in, ng_world *world) {
    ng_agent agent = {.struct_size = sizeof agent};
    ng_prepare_options options = {.struct_size = sizeof options};
    chunk open = ng_chunk_begin(in, "GRID");
    bool is_own = ng_archive_agent(in, world, false, &agent);
    bool is_prepared = archive_preparation(in, false, &options);
    bool has_indexed_mesh = false;
    if (archive_has_more(in)) ng_archive_flag(in, &has_indexed_mesh);
    ng_grid *sparse = world->lattice.is_sparse ? read_sparse_grid(in, world, is_own, &agent) : NULL;
    ng_chunk_end(in, open);
    if (sparse && !in->skips_private) read_sparse_log(in, sparse);
    if (world->lattice.is_sparse) return;
    if (in->skips_private) {
        ng_grid *grid = ng_restore_grid(in, world, is_own, &agent, NULL);
        if (grid && is_prepared) ng_prepare_again(in, grid, &options);
        options = (ng_prepare_options){.struct_size = sizeof options, .algorithm = NG_ALGORITHM_NAVMESH};
        if (grid && has_indexed_mesh) ng_prepare_again(in, grid, &options);
        return;
    }
    open = ng_chunk_begin(in, "grid");
    sheet_assignment *past = world->ground ? new_assignment(in) : NULL;
    if (past) archive_assignment(in, past);
    ng_grid *grid = ng_restore_grid(in, world, is_own, &agent, past);
    free_assignment(in, past);
    if (!grid) return;
    archive_log(in, &grid->changes, world->revision);
    grid->linked = grid->link_edge_summary.base.cursor = grid->changes.now;
    if (is_prepared) archive_index(in, grid, &options);
    if (has_indexed_mesh) archive_navmesh_index(in, grid);
    ng_chunk_end(in, open);
}

const ng_grid *ng_archive_grid(archive *self, const ng_world *world, const ng_grid *grid) {
    uint32_t number = 0;
    for (const ng_grid *each = world->grids; !self->is_reading && each != grid; each = each->next) number++;
    ARCHIVE(self, number);
    for (grid = world->grids; grid && number > 0; number--) grid = grid->next;
    return archive_expect(self, grid != NULL, "the number of a grid") ? grid : NULL;
}

/* Its costs follow from its goals and its grid. */
void ng_archive_field(archive *self, const ng_world *world, ng_field **field) {
    ng_field *own = self->is_reading ? NULL : *field;
    chunk open = ng_chunk_begin(self, "FELD");
    const ng_grid *grid = ng_archive_grid(self, world, own ? own->grid : NULL);
    ng_field_options options = own ? own->options : (ng_field_options){.struct_size = sizeof options};
    ARCHIVE(self, options.diagonals);
    ARCHIVE(self, options.flags);
    ARCHIVE(self, options.range);
    ARCHIVE(self, options.within);
    uint64_t goal_revision = own ? own->goal_revision : 0;
    ARCHIVE(self, goal_revision);
    polyline goals = own ? own->goals : (polyline){0};
    ng_archive_points(self, &goals, DBL_MAX);
    ng_chunk_end(self, open);
    if (own) return;
    if (archive_is_sound(self) &&
        archive_accepts(self, ng_field_create(grid, (ng_points){goals.items, goals.count}, &options, field, NULL),
                        "a field"))
        (*field)->goal_revision = goal_revision;
    ng_release(self->allocator, goals.items);
}
