/**
 * Saving a live world, with its grids, fields, walkers and crowds, to bytes and back. The restored one has the same
 * ids, and goes on bit for bit as the original does. The bytes are the same on every platform. Every later release
 * opens them, with all that the game gave and everyone's place, and its walkers then plan afresh.
 */
#ifndef NAVGRID_SAVE_H
#define NAVGRID_SAVE_H

#include "crowd.h"
#include "field.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A world, and what goes with it. Its grids are always saved: ng_world_next_grid gives them in the same order. */
typedef struct ng_game {
    uint32_t struct_size;
    uint32_t flags; /**< None are defined. */
    ng_world *world;
    ng_field **fields; /**< Up to date, and with every one that a walker follows. */
    size_t field_count;
    ng_walker **walkers;
    size_t walker_count;
    ng_allocator allocator; /**< For all that ng_game_restore makes. Default: malloc and free. */
    ng_crowd **crowds;      /**< Every one that a walker is in. All their members must be among the walkers. */
    size_t crowd_count;
} ng_game;

NG_API void ng_game_init(ng_game *game, size_t size);

/**
 * Only reads the game. Writes how many bytes it takes to `size`. With NULL `bytes` that is all it does, and with too
 * few it fails with NG_ERROR_LIMIT.
 */
NG_API ng_status ng_game_save(const ng_game *game, void *bytes, size_t capacity, size_t *size, ng_error *error);
/**
 * Fills in a game of which only the allocator is read. It maps the world again, and prepares the grids that were.
 * Damaged bytes get NG_ERROR_FORMAT.
 */
NG_API ng_status ng_game_restore(const void *bytes, size_t size, ng_game *game, ng_error *error);
/**
 * Destroys what a restored game holds, and frees its lists. To keep something, take it out and put NULL in its place.
 */
NG_API void ng_game_destroy(ng_game *game);

#ifdef __cplusplus
}
#endif

#endif
