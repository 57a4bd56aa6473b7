/* Baked worlds and scenes. The length and the checksums are put right first, so that the damage reaches the readers. */
#include "../support/saves.h"
#include "support.h"

#include <stdlib.h>

enum { SIZE_AT = 16, FIRST_BLOCK_AT = 24, HEAD = 32, BLOCK_CHECKSUM_AT = 48, BLOCK_HEAD = 56 };
enum { WORD = 8, TRIPS = 6 };

static uint64_t word_at(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static void put_checksum(uint8_t *at, uint64_t seed, const uint8_t *bytes, size_t size) {
    uint64_t sum = mix_in_bytes(seed + size, bytes, size);
    memcpy(at, &sum, sizeof sum);
}

static void seal_block(uint8_t *block, size_t size) {
    put_checksum(block + BLOCK_CHECKSUM_AT, 0, block, BLOCK_CHECKSUM_AT);
    uint32_t ends[2];
    for (size_t place = 0, at = BLOCK_HEAD; at + sizeof ends <= size; place++, at += sizeof *ends) {
        memcpy(ends, block + at, sizeof ends);
        if (ends[1] > size || ends[0] < at + sizeof ends || (uint64_t)ends[0] + WORD > ends[1]) return;
        put_checksum(block + ends[0], place, block + ends[0] + WORD, ends[1] - ends[0] - WORD);
    }
}

static void seal_world(uint8_t *bytes, size_t size) {
    memcpy(bytes + SIZE_AT, &(uint64_t){size}, WORD);
    uint64_t at = word_at(bytes + FIRST_BLOCK_AT);
    if (at < HEAD + WORD || at > size) return;
    put_checksum(bytes + at - WORD, 0, bytes, at - WORD);
    for (uint64_t length; size - at >= BLOCK_HEAD; at += length) {
        length = word_at(bytes + at + SIZE_AT);
        if (length < BLOCK_HEAD || length > size - at) return;
        seal_block(bytes + at, length);
    }
}

static ng_vec3 point_of_trip(ng_world *world, int trip) {
    ng_world_info cells;
    ng_world_get_info(world, &cells, sizeof cells);
    return (ng_vec3){cells.origin.x + cells.width * cells.cell_size * (trip * 5 % 7 + 0.5) / 7, trip % 3 == 2 ? 3 : 0,
                     cells.origin.z + cells.depth * cells.cell_size * (trip * 3 % 5 + 0.5) / 5};
}

/* Polygons that the reader lets through must be safe to use, however wrong they are. */
static void use_grid(ng_world *world, ng_grid *grid, ng_search *search, ng_path *path) {
    ng_options options;
    ng_options_init(&options, sizeof options);
    options.snap = 3;
    for (int trip = 0; trip < TRIPS; trip++) {
        ng_vec3 from = point_of_trip(world, trip), to = point_of_trip(world, trip + 1), end;
        options.flags = trip % 2 ? NG_OPTION_PARTIAL : 0;
        ng_find_path(search, grid, from, to, &options, path, NULL);
        ng_grid_slide(grid, from, to, &end, NULL);
    }
    size_t count;
    ng_grid_read_navmesh(grid, (ng_rect){0, 0, 512, 512}, NG_NAVMESH_NO_DRAPE, NULL, 0, &count, NULL);
}

/* Builds are deferred, as they would only slow the fuzzer. */
static void stream_and_use(ng_world *world, const uint8_t *bytes, size_t size) {
    ng_search *search = NULL;
    ng_path *path = NULL;
    bool is_ready = ng_search_create(world, &search, NULL) == NG_OK && ng_path_create(world, &path, NULL) == NG_OK &&
                    ng_world_defer_builds(world, 1, NULL) == NG_OK;
    for (ng_grid *grid = NULL; is_ready && (grid = ng_world_next_grid(world, grid));) {
        ng_error error;
        ng_status status = ng_grid_load_tiles(grid, (ng_rect){0, 0, 512, 512}, bytes, size, &error);
        if (status != NG_OK) check_refusal(status, &error);
        use_grid(world, grid, search, path);
        ng_grid_drop_tiles(grid, (ng_rect){0, 0, 1, 1}, NULL);
        use_grid(world, grid, search, path);
    }
    ng_path_destroy(path);
    ng_search_destroy(search);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enter_sandbox((const char *const[]){NULL});
    uint8_t *copy = malloc(size + 1);
    if (!copy) return 0;
    memcpy(copy, bytes, size);
    if (size >= HEAD) seal_world(copy, size);
    ng_open_options options = {
        .struct_size = sizeof options, .flags = NG_OPEN_UNLOADED, .allocator = small_allocator()};
    ng_world *world = NULL;
    ng_error error;
    ng_status status = ng_world_open(copy, size, &options, &world, &error);
    if (status == NG_OK) {
        stream_and_use(world, copy, size);
        try_scene("input.nav", copy, size, NULL);
    } else {
        check_refusal(status, &error);
    }
    ng_world_destroy(world);
    free(copy);
    return 0;
}
