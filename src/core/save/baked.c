/*
 * A baked world: a head, the chunks of the world, its agents and the notes, and a checksum of all that. Then comes a
 * block of tiles for each grid. Streaming reads those.
 */
#include "core/save/records.h"
#include "core/save/tiles.h"
#include "core/sparse/builds.h"
#include "core/sparse/grids.h"
#include "core/sparse/inputs.h"

#include <navgrid/sparse.h>

#include <string.h>

typedef struct baked_head {
    char signature[8];
    uint64_t version;
    uint64_t size;
    uint64_t first_block;
} baked_head;

enum { VERSION = 1 };
static const char signature[8] = "navbake\x1a";
static const ng_open_options default_options = {.struct_size = sizeof(ng_open_options)};

void ng_open_options_init(ng_open_options *options, size_t size) {
    ng_struct_export(options, size, &default_options, sizeof default_options);
}

static ng_status finish_writing(const archive *out, size_t *size, ng_error *error) {
    if (out->out_of_memory) return NG_OUT_OF_MEMORY(error);
    if (out->fault) return NG_FAIL(error, NG_ERROR_LIMIT, "%s cannot be written", out->fault);
    *size = out->at;
    if (!out->target || out->at <= out->size) return NG_OK;
    return NG_FAIL_FIELD(error, NG_ERROR_LIMIT, "capacity is %zu, but %zu bytes are needed", out->size, out->at);
}

static void write_chunks(archive *out, const ng_world *world, const void *notes, size_t notes_size) {
    chunk open = ng_chunk_begin(out, "NOTE");
    ng_archive_bytes(out, (void *)notes, notes_size);
    ng_chunk_end(out, open);
    ng_write_world(out, world, 0);
    for (ng_grid *grid = world->grids; grid; grid = grid->next) {
        open = ng_chunk_begin(out, "GRID");
        ng_archive_agent(out, world, grid == world->own_grid, &grid->agent);
        ng_chunk_end(out, open);
    }
}

ng_status ng_world_bake(const ng_world *world, const void *notes, size_t notes_size, void *bytes, size_t capacity,
                        size_t *size, ng_error *error) {
    NG_REQUIRE(world, error);
    NG_REQUIRE(size, error);
    if (notes_size > 0) NG_REQUIRE(notes, error);
    NG_TRY(ng_world_check_ready(world, error));
    NG_TRY(ng_lattice_check_sparse(&world->lattice, error));
    archive out = {.target = bytes, .size = capacity, .at = sizeof(baked_head), .allocator = &world->allocator};
    write_chunks(&out, world, notes, notes_size);
    size_t checked = out.at;
    baked_head head = {.version = VERSION, .first_block = out.at += sizeof(uint64_t)};
    for (const ng_grid *grid = world->grids; grid; grid = grid->next)
        ng_write_tile_block(&out, grid, lattice_bounds(&world->lattice));
    NG_TRY(finish_writing(&out, size, error));
    if (!bytes) return NG_OK;
    memcpy(head.signature, signature, sizeof signature);
    head.size = out.at;
    memcpy(bytes, &head, sizeof head);
    out.at = checked;
    ARCHIVE(&out, (uint64_t){ng_digest_of_bytes(0, bytes, checked)});
    return NG_OK;
}

static bool is_baked_world(const void *bytes, size_t size) {
    return size >= sizeof signature && memcmp(bytes, signature, sizeof signature) == 0;
}

static ng_status read_head(baked_head *head, const void *bytes, size_t size, ng_error *error) {
    NG_REQUIRE(bytes, error);
    if (!is_baked_world(bytes, size)) return NG_FAIL(error, NG_ERROR_FORMAT, "the bytes are not a baked navgrid world");
    if (size < sizeof *head) return NG_FAIL(error, NG_ERROR_FORMAT, "the baked world is cut short in its head");
    memcpy(head, bytes, sizeof *head);
    if (head->version != VERSION)
        return NG_FAIL(error, NG_ERROR_FORMAT,
                       "the baked world is of version %llu, and navgrid %s reads versions up to %d",
                       (unsigned long long)head->version, ng_version(), VERSION);
    if (head->size != size)
        return NG_FAIL(error, NG_ERROR_FORMAT, "the baked world should have %llu bytes, but has %zu",
                       (unsigned long long)head->size, size);
    bool is_sound = head->first_block >= sizeof *head + sizeof(uint64_t) && head->first_block <= size;
    return is_sound ? NG_OK
                    : NG_FAIL(error, NG_ERROR_FORMAT, "the baked world is damaged: there is a fault in its head");
}

/* Leaves the archive at its first chunk. */
static ng_status open_chunks(archive *in, const void *bytes, size_t size, ng_error *error) {
    baked_head head;
    NG_TRY(read_head(&head, bytes, size, error));
    uint64_t checksum;
    *in = (archive){
        .is_reading = true, .source = bytes, .size = (size_t)head.first_block - sizeof checksum, .at = sizeof head};
    memcpy(&checksum, in->source + in->size, sizeof checksum);
    return checksum == ng_digest_of_bytes(0, bytes, in->size)
               ? NG_OK
               : NG_FAIL(error, NG_ERROR_FORMAT, "the baked world is damaged: its checksum is wrong");
}

static ng_status refuse_fault(const archive *in, ng_error *error) {
    if (in->out_of_memory) return NG_OUT_OF_MEMORY(error);
    return NG_FAIL(error, NG_ERROR_FORMAT, "the baked world is damaged: there is a fault in %s, before byte %zu",
                   in->fault, in->at);
}

/* Returns where they begin. */
static size_t skip_notes(archive *in) {
    chunk open = ng_chunk_begin(in, "NOTE");
    ng_archive_skip(in, in->size - in->at);
    ng_chunk_end(in, open);
    return open.start;
}

ng_status ng_baked_notes(const void *bytes, size_t size, size_t *offset, size_t *notes_size, ng_error *error) {
    NG_REQUIRE(offset, error);
    NG_REQUIRE(notes_size, error);
    archive in;
    NG_TRY(open_chunks(&in, bytes, size, error));
    tile_block block;
    for (size_t at = in.size + sizeof(uint64_t); at < size; at += block.size) {
        NG_TRY(ng_open_tile_block(&block, in.source + at, size - at, error));
        NG_TRY(ng_check_tile_block(&block, error));
    }
    size_t start = skip_notes(&in);
    if (!archive_is_sound(&in)) return refuse_fault(&in, error);
    *offset = start;
    *notes_size = in.at - start;
    return NG_OK;
}

static ng_world *read_chunks(archive *in) {
    skip_notes(in);
    ng_world *world = ng_read_world(in);
    archive_expect(in, world && world->lattice.is_sparse, "the world");
    while (archive_is_sound(in) && in->at < in->size) {
        ng_agent agent = {.struct_size = sizeof agent};
        chunk open = ng_chunk_begin(in, "GRID");
        bool is_own = ng_archive_agent(in, world, false, &agent);
        ng_chunk_end(in, open);
        ng_restore_grid(in, world, is_own, &agent, NULL);
    }
    return world;
}

static ng_status load_blocks(ng_world *world, const uint8_t *bytes, size_t size, ng_error *error) {
    for (ng_grid *grid = world->grids; grid; grid = grid->next) {
        tile_block block;
        NG_TRY(ng_open_tile_block(&block, bytes, size, error));
        NG_TRY(ng_restore_tiles(grid, &block, error));
        bytes += block.size;
        size -= block.size;
    }
    return NG_OK;
}

ng_status ng_world_open(const void *bytes, size_t size, const ng_open_options *options, ng_world **world,
                        ng_error *error) {
    NG_REQUIRE(world, error);
    ng_open_options ours = default_options;
    if (options) NG_TRY(ng_struct_import(&ours, sizeof ours, options, "options", error));
    NG_TRY(ng_check_flags(ours.flags, NG_OPEN_UNLOADED, "flags", error));
    NG_TRY(ng_check_allocator(&ours.allocator, error));
    archive in;
    NG_TRY(open_chunks(&in, bytes, size, error));
    in.allocator = &ours.allocator;
    size_t first_block = in.size + sizeof(uint64_t);
    ng_world *made = read_chunks(&in);
    ng_status status = archive_is_sound(&in) ? NG_OK : refuse_fault(&in, error);
    if (status == NG_OK && !(ours.flags & NG_OPEN_UNLOADED))
        status = load_blocks(made, in.source + first_block, size - first_block, error);
    if (status == NG_OK)
        *world = made;
    else
        ng_world_destroy(made);
    return status;
}

/* Streaming. */

static ng_status take_rectangle(const ng_grid *grid, ng_rect cells, cell_bounds *within, ng_error *error) {
    NG_TRY(ng_grid_check_sparse(grid, error));
    if (cells.width < 0 || cells.depth < 0)
        return NG_REFUSE(error, "cells: the width and the depth must not be negative");
    const lattice *on = grid_lattice(grid);
    *within = (cell_bounds){NG_MAX(cells.i, 0), NG_MAX(cells.k, 0),
                            (int32_t)NG_MAX(NG_MIN((int64_t)cells.i + cells.width, on->width) - 1, -1),
                            (int32_t)NG_MAX(NG_MIN((int64_t)cells.k + cells.depth, on->depth) - 1, -1)};
    return NG_OK;
}

ng_status ng_grid_write_tiles(const ng_grid *grid, ng_rect cells, void *bytes, size_t capacity, size_t *size,
                              ng_error *error) {
    cell_bounds within;
    NG_TRY(take_rectangle(grid, cells, &within, error));
    NG_REQUIRE(size, error);
    archive out = {.target = bytes, .size = capacity, .allocator = &grid->world->allocator};
    ng_write_tile_block(&out, grid, within);
    return finish_writing(&out, size, error);
}

/* Blocks may follow each other, with or without a baked world before them. */
static ng_status load_from(ng_grid *grid, cell_bounds cells, const uint8_t *bytes, size_t size, ng_error *error) {
    baked_head head = {.first_block = 0};
    if (is_baked_world(bytes, size)) NG_TRY(read_head(&head, bytes, size, error));
    uint64_t digest = ng_digest_of_grid(grid);
    bool has_own = false;
    tile_block block;
    for (size_t at = (size_t)head.first_block; at < size || at == 0; at += block.size) {
        NG_TRY(ng_open_tile_block(&block, bytes + at, size - at, error));
        if (block.digest != digest) continue;
        has_own = true;
        NG_TRY(ng_load_tile_block(grid, &block, cells, error));
    }
    return has_own
               ? NG_OK
               : NG_REFUSE(error,
                           "bytes have no tiles for this grid: they were baked for another agent or another lattice");
}

ng_status ng_grid_load_tiles(ng_grid *grid, ng_rect cells, const void *bytes, size_t size, ng_error *error) {
    cell_bounds within;
    NG_TRY(take_rectangle(grid, cells, &within, error));
    if (bytes) NG_TRY(load_from(grid, within, bytes, size, error));
    for (tile_iterator each = each_tile_over(sparse_tiles(grid), within); !bytes && next_tile(&each);) {
        if (!grid->sparse->states[each.number].is_wanted) ng_want_tile(grid, each.number);
    }
    grid->world->revision += !grid->world->defers_builds && grid->sparse->stale_count > 0;
    NG_TRY(ng_build_unless_deferred(grid, error));
    return ng_check_links_kept(grid->world, error);
}

ng_status ng_grid_drop_tiles(ng_grid *grid, ng_rect cells, ng_error *error) {
    cell_bounds within;
    NG_TRY(take_rectangle(grid, cells, &within, error));
    return ng_drop_tiles(grid, within, EMPTY_BOUNDS, error);
}

ng_status ng_grid_stream_tiles(ng_grid *grid, ng_rect cells, const void *bytes, size_t size, ng_error *error) {
    cell_bounds within;
    NG_TRY(take_rectangle(grid, cells, &within, error));
    NG_TRY(ng_grid_load_tiles(grid, cells, bytes, size, error));
    return ng_drop_tiles(grid, lattice_bounds(grid_lattice(grid)), within, error);
}
