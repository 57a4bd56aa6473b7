/* Saved worlds. The length and the checksum are put right first, so that the damage reaches the reader. */
#include "../support/saves.h"
#include "support.h"

#include <navgrid/navgrid.h>

#include <stdlib.h>
#include <string.h>

enum { SHORTEST = 32 };

static ng_game small_game(void) {
    ng_game game;
    ng_game_init(&game, sizeof game);
    game.allocator = small_allocator();
    return game;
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

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

/* Now and then it saves an input again. So the seeds, which earlier releases wrote, lead to what this one writes. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    ng_game game = small_game();
    size_t needed = 0;
    if (seed % 64 != 0 || ng_game_restore(bytes, size, &game, NULL) != NG_OK)
        return LLVMFuzzerMutate(bytes, size, capacity);
    bool fits = ng_game_save(&game, NULL, 0, &needed, NULL) == NG_OK && needed <= capacity;
    if (fits) ng_game_save(&game, bytes, capacity, &size, NULL);
    ng_game_destroy(&game);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint8_t *copy = malloc(size + 1);
    if (!copy) return 0;
    memcpy(copy, bytes, size);
    if (size >= SHORTEST) seal(copy, size);
    ng_game game = small_game();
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
