/* A saved game: a signature, a version and a length, then its chunks, and a checksum of all that. */
#include "core/save/records.h"
#include "core/search/field.h"
#include "core/walk/walker.h"

#include <string.h>

typedef struct save_head {
    char signature[8];
    uint64_t version;
    uint64_t size; /* With the head and the checksum. */
} save_head;

enum { FIRST_WITH_CROWDS = 2, FIRST_WITH_CHUNKS = 3, VERSION = 3 };
/* Raise it whenever a private chunk changes, so that builds between two releases tell each other's apart too. */
enum { PRIVATE_LAYOUT = 3 };

static const char signature[8] = "navgrid\x1a";
static const ng_game default_game = {.struct_size = sizeof(ng_game)};

void ng_game_init(ng_game *game, size_t size) {
    ng_struct_export(game, size, &default_game, sizeof default_game);
}

static void archive_release(archive *self) {
    const uint32_t ours[] = {NG_VERSION_MAJOR, NG_VERSION_MINOR, NG_VERSION_PATCH, PRIVATE_LAYOUT};
    uint32_t writer[NG_COUNT(ours)];
    memcpy(writer, ours, sizeof ours);
    chunk open = ng_chunk_begin(self, "FROM");
    ARCHIVE(self, writer);
    ng_chunk_end(self, open);
    self->skips_private = memcmp(writer, ours, sizeof ours) != 0;
}

static void archive_units(archive *self, ng_game *game) {
    for (size_t n = 0; n < game->field_count && archive_is_sound(self); n++)
        ng_archive_field(self, game->world, &game->fields[n]);
    uint64_t ground_moves = ng_archive_ground_moves(self, game);
    for (size_t n = 0; n < game->walker_count && archive_is_sound(self); n++)
        ng_archive_walker(self, game, ground_moves, &game->walkers[n]);
    for (size_t n = 0; n < game->crowd_count && archive_is_sound(self); n++)
        ng_archive_crowd(self, game, &game->crowds[n]);
}

static void read_chunks(archive *in, ng_game *game) {
    archive_release(in);
    game->world = ng_read_world(in);
    for (size_t n = ng_count_chunks(*in, "GRID"); n > 0 && archive_is_sound(in); n--) ng_read_grid(in, game->world);
    game->field_count = ng_count_chunks(*in, "FELD");
    game->walker_count = ng_count_chunks(*in, "WALK");
    game->crowd_count = ng_count_chunks(*in, "CRWD");
    game->fields = new_list(in, &game->field_count);
    game->walkers = new_list(in, &game->walker_count);
    if (game->crowd_count > 0) game->crowds = new_list(in, &game->crowd_count);
    if (archive_is_sound(in)) archive_units(in, game);
}

static bool has_field(const ng_game *game, const ng_field *field) {
    for (size_t n = 0; n < game->field_count; n++) {
        if (game->fields[n] == field) return true;
    }
    return false;
}

static ng_status check_units(const ng_game *game, ng_error *error) {
    if (game->field_count > 0) NG_REQUIRE(game->fields, error);
    if (game->walker_count > 0) NG_REQUIRE(game->walkers, error);
    for (size_t n = 0; n < game->field_count; n++) {
        const ng_field *field = game->fields[n];
        if (!field || field->grid->world != game->world)
            return NG_REFUSE(error, "fields[%zu] is null, or of another world", n);
        if (field->grid->is_destroyed)
            return NG_FAIL(error, NG_ERROR_STATE, "the grid of fields[%zu] has been destroyed", n);
        if (!ng_field_is_current(field))
            return NG_FAIL(error, NG_ERROR_STATE, "fields[%zu] is out of date; call ng_field_update first", n);
    }
    for (size_t n = 0; n < game->walker_count; n++) {
        const ng_walker *walker = game->walkers[n];
        if (!walker || walker->grid->world != game->world)
            return NG_REFUSE(error, "walkers[%zu] is null, or of another world", n);
        if (walker->grid->is_destroyed)
            return NG_FAIL(error, NG_ERROR_STATE, "the grid of walkers[%zu] has been destroyed", n);
        if (walker->field && !has_field(game, walker->field))
            return NG_REFUSE(error, "walkers[%zu] follows a field that is not among the fields", n);
    }
    return ng_check_crowds(game, error);
}

static ng_status import_game(ng_game *ours, const ng_game *theirs, ng_error *error) {
    *ours = default_game;
    NG_TRY(ng_struct_import(ours, sizeof *ours, theirs, "game", error));
    NG_TRY(ng_check_flags(ours->flags, 0, "flags", error));
    return ng_check_allocator(&ours->allocator, error);
}

ng_status ng_game_save(const ng_game *game, void *bytes, size_t capacity, size_t *size, ng_error *error) {
    NG_REQUIRE(size, error);
    ng_game ours;
    NG_TRY(import_game(&ours, game, error));
    if (!ours.world) return NG_REFUSE(error, "game.world is null");
    NG_TRY(ng_world_check_ready(ours.world, error));
    NG_TRY(check_units(&ours, error));
    archive out = {.target = bytes, .size = capacity, .at = sizeof(save_head), .allocator = &ours.world->allocator};
    archive_release(&out);
    ng_write_world(&out, ours.world, ours.world->revision);
    for (ng_grid *grid = ours.world->grids; grid; grid = grid->next) ng_write_grid(&out, grid);
    archive_units(&out, &ours);
    if (out.out_of_memory) return NG_OUT_OF_MEMORY(error);
    if (out.fault) return NG_FAIL(error, NG_ERROR_STATE, "%s cannot be saved", out.fault);
    *size = out.at + sizeof(uint64_t);
    if (!bytes) return NG_OK;
    if (capacity < *size)
        return NG_FAIL_FIELD(error, NG_ERROR_LIMIT, "capacity is %zu, but the game takes %zu bytes", capacity, *size);
    save_head head = {.version = VERSION, .size = *size};
    memcpy(head.signature, signature, sizeof signature);
    memcpy(bytes, &head, sizeof head);
    uint64_t sum = ng_digest_of_bytes(0, bytes, out.at);
    ARCHIVE(&out, sum);
    return NG_OK;
}

static ng_status check_bytes(const uint8_t *bytes, size_t size, ng_error *error) {
    save_head head;
    uint64_t sum;
    if (size < sizeof head + sizeof sum || memcmp(bytes, signature, sizeof signature) != 0)
        return NG_FAIL(error, NG_ERROR_FORMAT, "the bytes are not a saved navgrid world");
    memcpy(&head, bytes, sizeof head);
    if (head.version < 1 || head.version > VERSION)
        return NG_FAIL(error, NG_ERROR_FORMAT,
                       "the saved world is of version %llu, and navgrid %s reads versions up to %d",
                       (unsigned long long)head.version, ng_version(), VERSION);
    if (head.size != size)
        return NG_FAIL(error, NG_ERROR_FORMAT, "the saved world should have %llu bytes, but has %zu",
                       (unsigned long long)head.size, size);
    memcpy(&sum, bytes + size - sizeof sum, sizeof sum);
    return sum == ng_digest_of_bytes(0, bytes, size - sizeof sum)
               ? NG_OK
               : NG_FAIL(error, NG_ERROR_FORMAT, "the saved world is damaged: its checksum is wrong");
}

ng_status ng_game_restore(const void *bytes, size_t size, ng_game *game, ng_error *error) {
    NG_REQUIRE(bytes, error);
    ng_game ours;
    NG_TRY(import_game(&ours, game, error));
    if (game->struct_size < sizeof ours)
        return NG_REFUSE(error, "game.struct_size is too small; call ng_game_init first");
    NG_TRY(check_bytes(bytes, size, error));
    save_head head;
    memcpy(&head, bytes, sizeof head);
    ours = (ng_game){.struct_size = sizeof ours, .allocator = ours.allocator};
    archive in = {.is_reading = true,
                  .source = bytes,
                  .size = size - sizeof(uint64_t),
                  .at = sizeof(save_head),
                  .allocator = &ours.allocator};
    if (head.version >= FIRST_WITH_CHUNKS)
        read_chunks(&in, &ours);
    else
        ng_read_unchunked(&in, head.version >= FIRST_WITH_CROWDS, &ours);
    if (archive_expect(&in, in.at == in.size, "its length")) {
        ng_struct_export(game, game->struct_size, &ours, sizeof ours);
        return NG_OK;
    }
    ng_game_destroy(&ours);
    if (in.out_of_memory) return NG_OUT_OF_MEMORY(error);
    return NG_FAIL(error, NG_ERROR_FORMAT, "the saved world is damaged: there is a fault in %s, before byte %zu",
                   in.fault, in.at);
}

void ng_game_destroy(ng_game *game) {
    ng_game ours;
    if (import_game(&ours, game, NULL) != NG_OK) return;
    for (size_t n = 0; n < ours.crowd_count; n++) ng_crowd_destroy(ours.crowds[n]);
    for (size_t n = 0; n < ours.walker_count; n++) ng_walker_destroy(ours.walkers[n]);
    for (size_t n = 0; n < ours.field_count; n++) ng_field_destroy(ours.fields[n]);
    ng_world_destroy(ours.world);
    ng_release(&ours.allocator, ours.crowds);
    ng_release(&ours.allocator, ours.walkers);
    ng_release(&ours.allocator, ours.fields);
    ours = (ng_game){.allocator = ours.allocator};
    ng_struct_export(game, game->struct_size, &ours, sizeof ours);
}
