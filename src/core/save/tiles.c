#include "core/save/tiles.h"

#include "core/save/polygons.h"
#include "core/sparse/builds.h"
#include "core/sparse/inputs.h"

#include <string.h>

typedef struct block_head {
    char signature[8];
    uint64_t version;
    uint64_t size;
    uint64_t digest;
    cell_bounds places;
    uint64_t checksum; /* Of the fields before it, and of no more, as a load reads little of the table. */
} block_head;

enum { VERSION = 1 };
static const char signature[8] = "navtile\x1a";

/* A record begins with a checksum and a digest. A tile that the block does not hold has the checksum alone. */
enum { CHECKSUM_BYTES = 8, RECORD_HEAD_BYTES = 16 };

static uint64_t checksum_of_head(const block_head *head) {
    return ng_digest_of_bytes(0, head, offsetof(block_head, checksum));
}

static size_t table_bytes(cell_bounds places) {
    return ((size_t)bounds_size(places) + 1) * sizeof(uint32_t);
}

/* Writes a number at an earlier place. */
static void write_at(archive *out, size_t at, void *bytes, size_t size) {
    size_t end = out->at;
    out->at = at;
    ng_archive_bytes(out, bytes, size);
    out->at = end;
}

/* A tile that is yet to be built has a digest that nothing else has, and no polygons. */
static void write_record(archive *out, const ng_grid *grid, uint32_t number, uint32_t place) {
    const tile_state *state = &grid->sparse->states[number];
    mesh_tile *tile = sparse_tiles(grid)->items[number];
    size_t start = out->at;
    out->at += CHECKSUM_BYTES;
    if (state->is_wanted) {
        uint64_t digest = tile ? tile->digest : 0;
        if (!tile && state->is_loaded && !state->kinds && !state->build) digest = ng_digest_of_tile(grid, number);
        ARCHIVE(out, digest);
        if (tile) ng_archive_polygons(out, tile);
    }
    bool is_written = out->target && out->at <= out->size;
    uint64_t checksum =
        is_written ? ng_digest_of_bytes(place, out->target + start + CHECKSUM_BYTES, out->at - start - CHECKSUM_BYTES)
                   : 0;
    write_at(out, start, &checksum, sizeof checksum);
}

static cell_bounds wanted_within(const ng_grid *grid, cell_bounds cells) {
    cell_bounds wanted = EMPTY_BOUNDS;
    for (tile_iterator each = each_tile_over(sparse_tiles(grid), cells); next_tile(&each);) {
        if (grid->sparse->states[each.number].is_wanted)
            wanted = bounds_union(wanted, cells_of_tile(sparse_tiles(grid), grid_lattice(grid), each.number));
    }
    return wanted;
}

void ng_write_tile_block(archive *out, const ng_grid *grid, cell_bounds cells) {
    tile_iterator each = each_tile_over(sparse_tiles(grid), wanted_within(grid, cells));
    block_head head = {.version = VERSION, .digest = ng_digest_of_grid(grid), .places = each.places};
    size_t start = out->at;
    out->at += sizeof head + table_bytes(each.places);
    for (uint32_t place = 0;; place++) {
        archive_expect(out, out->at - start <= UINT32_MAX, "a block of over 4 GiB of tiles");
        write_at(out, start + sizeof head + place * sizeof(uint32_t), &(uint32_t){(uint32_t)(out->at - start)},
                 sizeof(uint32_t));
        if (!next_tile(&each)) break;
        write_record(out, grid, each.number, place);
    }
    memcpy(head.signature, signature, sizeof signature);
    head.size = out->at - start;
    head.checksum = checksum_of_head(&head);
    write_at(out, start, &head, sizeof head);
}

static ng_status refuse_damage(const char *part, ng_error *error) {
    return NG_FAIL(error, NG_ERROR_FORMAT, "the baked tiles are damaged: there is a fault in %s", part);
}

ng_status ng_open_tile_block(tile_block *made, const uint8_t *bytes, size_t size, ng_error *error) {
    enum { MOST_PLACES = NG_MAX_SPARSE_SIDE / LARGEST_TILE };
    block_head head;
    if (size < sizeof head || memcmp(bytes, signature, sizeof signature) != 0)
        return NG_FAIL(error, NG_ERROR_FORMAT, "the bytes are not baked navgrid tiles");
    memcpy(&head, bytes, sizeof head);
    if (head.version != VERSION)
        return NG_FAIL(error, NG_ERROR_FORMAT,
                       "the baked tiles are of version %llu, and navgrid %s reads versions up to %d",
                       (unsigned long long)head.version, ng_version(), VERSION);
    cell_bounds places = head.places;
    bool is_in_range =
        NG_MIN(places.first_i, places.first_k) >= 0 && NG_MAX(places.last_i, places.last_k) <= MOST_PLACES;
    if (head.checksum != checksum_of_head(&head) || !is_in_range) return refuse_damage("their head", error);
    if (head.size > size || head.size < sizeof head + table_bytes(places)) return refuse_damage("their length", error);
    *made = (tile_block){bytes, (size_t)head.size, head.digest, places};
    return NG_OK;
}

/* An archive of what follows the checksum, if that is right. */
static ng_status open_record(const tile_block *self, uint32_t place, archive *in, ng_error *error) {
    uint32_t ends[2];
    memcpy(ends, self->bytes + sizeof(block_head) + place * sizeof *ends, sizeof ends);
    if (ends[1] > self->size || ends[0] > ends[1] || ends[1] - ends[0] < CHECKSUM_BYTES)
        return refuse_damage("their table", error);
    *in = (archive){.is_reading = true, .source = self->bytes + ends[0], .size = ends[1] - ends[0]};
    uint64_t checksum;
    ARCHIVE(in, checksum);
    return checksum == ng_digest_of_bytes(place, in->source + in->at, in->size - in->at)
               ? NG_OK
               : refuse_damage("the checksum of a tile", error);
}

ng_status ng_check_tile_block(const tile_block *self, ng_error *error) {
    archive in;
    for (uint32_t place = 0; place < bounds_size(self->places); place++) NG_TRY(open_record(self, place, &in, error));
    return NG_OK;
}

typedef struct tile_loader {
    ng_grid *grid;
    const tile_block *block;
    mesh_tile draft;
    tile_change_list changes; /* One that is to be built afresh is not loaded. */
    size_t sound_count;       /* Of those that are, which come first. */
} tile_loader;

static ng_status read_polygons(tile_loader *self, archive *in, tile_change *made, ng_error *error) {
    mesh_tile *draft = &self->draft;
    draft->number = made->number;
    draft->cells = cells_of_tile(sparse_tiles(self->grid), grid_lattice(self->grid), made->number);
    ng_draft_empty(draft);
    ng_archive_polygons(in, draft);
    if (in->out_of_memory) return NG_OUT_OF_MEMORY(error);
    if (!archive_expect(in, in->at == in->size, "the length of a tile")) return refuse_damage(in->fault, error);
    made->tile = ng_tile_of_draft(draft, in->allocator);
    return made->tile ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static ng_status read_tile(tile_loader *self, uint32_t number, ng_error *error) {
    const ng_grid *grid = self->grid;
    ng_rect places = rect_of_bounds(self->block->places);
    int32_t columns = sparse_tiles(grid)->columns;
    archive in;
    NG_TRY(open_record(
        self->block,
        (uint32_t)(((int32_t)number / columns - places.k) * places.width + (int32_t)number % columns - places.i), &in,
        error));
    if (in.size < RECORD_HEAD_BYTES) return NG_OK;
    in.allocator = &grid->world->allocator;
    ARCHIVE(&in, self->draft.digest);
    if (!NG_APPEND(in.allocator, self->changes,
                   (tile_change){number, self->draft.digest == ng_digest_of_tile(grid, number), NULL}))
        return NG_OUT_OF_MEMORY(error);
    tile_change *made = &self->changes.items[self->changes.count - 1];
    if (!made->is_loaded) return NG_OK;
    if (in.at < in.size) NG_TRY(read_polygons(self, &in, made, error));
    NG_SWAP(tile_change, *made, self->changes.items[self->sound_count]);
    self->sound_count++;
    return NG_OK;
}

static ng_status load(tile_loader *self, cell_bounds cells, ng_error *error) {
    ng_grid *grid = self->grid;
    cell_bounds places = self->block->places;
    if (bounds_is_empty(places)) return NG_OK;
    cell_bounds held = {places.first_i * LARGEST_TILE, places.first_k * LARGEST_TILE,
                        (places.last_i + 1) * LARGEST_TILE - 1, (places.last_k + 1) * LARGEST_TILE - 1};
    for (tile_iterator each = each_tile_over(sparse_tiles(grid), bounds_intersect(cells, held)); next_tile(&each);) {
        if (!grid->sparse->states[each.number].is_wanted) NG_TRY(read_tile(self, each.number, error));
    }
    if (self->changes.count == 0) return NG_OK;
    grid->world->revision++;
    NG_TRY(ng_put_tiles(grid, self->changes.items, self->sound_count, error));
    cell_bounds loaded = EMPTY_BOUNDS;
    for (size_t n = 0; n < self->changes.count; n++) {
        uint32_t number = self->changes.items[n].number;
        ng_want_tile(grid, number);
        if (n >= self->sound_count) continue;
        ng_clear_stale(grid->sparse, number);
        loaded = bounds_union(loaded, cells_of_tile(sparse_tiles(grid), grid_lattice(grid), number));
    }
    if (self->sound_count > 0) grid_log_change(grid, loaded, NG_CHANGE_OPENED | NG_CHANGE_SHAPE);
    return NG_OK;
}

ng_status ng_load_tile_block(ng_grid *grid, const tile_block *block, cell_bounds cells, ng_error *error) {
    tile_loader self = {.grid = grid, .block = block};
    ng_status status = load(&self, cells, error);
    ng_discard_changes(grid, self.changes.items, self.changes.count);
    ng_draft_destroy(&self.draft, &grid->world->allocator);
    ng_release(&grid->world->allocator, self.changes.items);
    return status;
}

ng_status ng_restore_tiles(ng_grid *grid, const tile_block *block, ng_error *error) {
    if (block->digest != ng_digest_of_grid(grid)) return refuse_damage("the agent that they are for", error);
    uint64_t revision = grid->world->revision;
    NG_TRY(ng_load_tile_block(grid, block, lattice_bounds(grid_lattice(grid)), error));
    NG_TRY(ng_build_unless_deferred(grid, error));
    /* It is the world as it was, and no edit of that. */
    grid->world->revision = revision;
    grid->changes.count = grid->changes.forgotten.moment = grid->changes.forgotten.revision = 0;
    return ng_check_links_kept(grid->world, error);
}
