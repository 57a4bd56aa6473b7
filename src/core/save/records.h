/*
 * The records of a saved game. Those that are read are also made; destroy what was made even after a fault. The pieces
 * of records are here for the reader of older saves, which has them in another order.
 */
#ifndef NG_SAVE_RECORDS_H
#define NG_SAVE_RECORDS_H

#include "core/save/archive.h"

#include <navgrid/save.h>
#include <navgrid/search.h>

/* In cells: as far as a point of the API can lie. */
#define FURTHEST 1e100

/* `revision` is what it will have when it is read. */
void ng_write_world(archive *out, const ng_world *world, uint64_t revision);
ng_world *ng_read_world(archive *in);

void ng_write_grid(archive *out, ng_grid *grid);
void ng_read_grid(archive *in, ng_world *world);
/* As its number among the world's. Returns the grid, or NULL after a fault. */
const ng_grid *ng_archive_grid(archive *self, const ng_world *world, const ng_grid *grid);
/* Whether it is the world's own, and its agent unless it has none. */
bool ng_archive_agent(archive *self, const ng_world *world, bool is_own, ng_agent *agent);
struct sheet_assignment;
/* `past` may be NULL. Returns NULL after a fault. */
ng_grid *ng_restore_grid(archive *in, ng_world *world, bool is_own, const ng_agent *agent,
                         const struct sheet_assignment *past);
void ng_prepare_again(archive *in, ng_grid *grid, const ng_prepare_options *options);

void ng_archive_field(archive *self, const ng_world *world, ng_field **field);

/* The moves of the ground that some walker has yet to go along with. Returns how many. */
uint64_t ng_archive_ground_moves(archive *self, const ng_game *game);
void ng_archive_walker(archive *self, const ng_game *game, uint64_t ground_moves, ng_walker **walker);
/* Its settings, and where it is. Returns whether there is a walker. */
bool ng_archive_body(archive *self, const ng_world *world, ng_walker **walker);
void ng_archive_goal(archive *self, ng_walker *walker);
/* Its field and its options. */
void ng_archive_orders(archive *self, const ng_game *game, ng_walker *walker);
void ng_archive_legs(archive *self, ng_walker *walker);
void ng_archive_outcome(archive *self, ng_walker *walker);
void ng_archive_options(archive *self, ng_options *options);
/* The options that only the mesh can honour. */
void ng_archive_filter(archive *self, ng_options *options);
/* In place of its private state: it keeps its route if that is still good. */
void ng_resume_walker(archive *in, ng_walker *walker);

void ng_archive_crowd(archive *self, const ng_game *game, ng_crowd **crowd);
void ng_archive_slots(archive *self, ng_crowd *crowd);
struct member;
/* Whether a walker is in the crowd, and where. Returns its member, or NULL. */
struct member *ng_archive_slot(archive *self, ng_crowd *crowd, ng_walker *walker);
/* Checks a member that has been read, and fills in what follows from that. */
void ng_resume_member(archive *in, struct member *own, const ng_walker *walker);
/* Refuses a game whose crowds and walkers do not belong together. */
ng_status ng_check_crowds(const ng_game *game, ng_error *error);

/* Returns a list of `count` pointers, all NULL. After a fault the count is 0. */
static inline void *new_list(archive *in, size_t *count) {
    void *items = ng_allocate_zeroed(in->allocator, *count, sizeof(void *));
    if (!archive_allocated(in, items != NULL)) *count = 0;
    return items;
}

/* Versions 1 and 2, which navgrid 1.1 wrote. */
void ng_read_unchunked(archive *in, bool has_crowds, ng_game *game);

#endif
