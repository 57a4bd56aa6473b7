/* Saved worlds. The length and the checksum are put right first, so that the damage reaches the reader. */
#include "../support/saves.h"
#include "support.h"

#include <navgrid/navgrid.h>

#include <stdlib.h>
#include <string.h>

enum { SHORTEST = 32, LARGEST_BLOCK = 1 << 20 };

/* A few bytes can describe a vast world, which is no fault, but would take long to map. */
static void *allocate_if_small(void *context, size_t size) {
    (void)context;
    return size <= LARGEST_BLOCK ? malloc(size) : NULL;
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

static void play(const ng_game *game) {
    ng_search *search = NULL;
    if (ng_search_create(game->world, &search, NULL) != NG_OK) return;
    for (int tick = 0; tick < 6; tick++) {
        for (size_t n = 0; n < game->crowd_count; n++) ng_crowd_step(game->crowds[n], 0.1, NULL, NULL);
        for (size_t n = 0; n < game->walker_count; n++) {
            ng_obstacle crate;
            ng_obstacle_init(&crate, sizeof crate);
            crate.position = ng_walker_position(game->walkers[n]);
            if (tick == 3 && n < 3) ng_world_add(game->world, &crate, NULL, NULL);
            for (size_t field = 0; field < game->field_count; field++) ng_field_update(game->fields[field], NULL);
            if (tick == 2) ng_walker_push(game->walkers[n], (ng_vec3){0.1, 0, 0}, NULL);
            ng_walker_step(game->walkers[n], search, 0.2, NULL);
        }
    }
    size_t size;
    ng_game_save(game, NULL, 0, &size, NULL);
    ng_search_destroy(search);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint8_t *copy = malloc(size + 1);
    if (!copy) return 0;
    memcpy(copy, bytes, size);
    if (size >= SHORTEST) seal(copy, size);
    ng_game game;
    ng_game_init(&game, sizeof game);
    game.allocator = (ng_allocator){.allocate = allocate_if_small, .release = release};
    ng_error error;
    ng_status status = ng_game_restore(copy, size, &game, &error);
    free(copy);
    if (status == NG_OK)
        play(&game);
    else
        check_refusal(status, &error);
    ng_game_destroy(&game);
    return 0;
}
