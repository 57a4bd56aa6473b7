/**
 * Sparse worlds, which are made with NG_WORLD_SPARSE. Such a world keeps its shapes, and for each grid a navigation
 * mesh in square tiles. Cells exist only while a tile is being built, so what needs every cell is refused.
 */
#ifndef NAVGRID_SPARSE_H
#define NAVGRID_SPARSE_H

#include "crowd.h"

#ifdef __cplusplus
extern "C" {
#endif

#define NG_TILE_CELLS 256 /**< Along a side of a tile. The first begins at cell (0, 0). */

typedef struct ng_tiles_info {
    uint32_t struct_size;
    uint32_t total;
    uint32_t loaded;
    uint32_t stale; /**< Those that wait for a build to take them. */
} ng_tiles_info;

/** All are 0 for a grid that has cells. */
NG_API void ng_grid_get_tiles_info(const ng_grid *grid, ng_tiles_info *info, size_t size);

/* Building in the background. */

/**
 * With 1, an edit or a new grid no longer builds its tiles, but leaves them stale: queries see the new shapes and the
 * old polygons until a build is committed. With 0, the default, it builds those that are stale. It counts as an edit.
 */
NG_API ng_status ng_world_defer_builds(ng_world *world, int32_t defers, ng_error *error);

/** Builds all of a world's stale tiles and puts them in place, on `jobs`, which may be NULL. It counts as an edit. */
NG_API ng_status ng_world_build(ng_world *world, const ng_job_runner *jobs, ng_error *error);

/** Some stale tiles, with a copy of all that they are built from. */
typedef struct ng_build ng_build;

/**
 * Takes up to `most_tiles` of a world's stale tiles, the oldest first, and leaves those that another build is making.
 * It is quick, and counts as an edit for threading.
 */
NG_API ng_status ng_build_begin(ng_world *world, uint32_t most_tiles, ng_build **build, ng_error *error);
/** One for each tile. It may be 0. */
NG_API uint32_t ng_build_job_count(const ng_build *build);
/**
 * Builds one tile. Jobs may run on any threads, at the same time as each other and as any use of the world. The
 * world's allocator must allow that. A failure is told by the commit.
 */
NG_API void ng_build_run_job(ng_build *build, uint32_t number);
/** Runs those that are left, with the same rules. With NULL `jobs` it does so on this thread. */
NG_API void ng_build_run(ng_build *build, const ng_job_runner *jobs);
/**
 * Runs the jobs that are left, puts the tiles in place, and frees the build whether or not that works. It counts as an
 * edit. After a failure the tiles are stale again.
 */
NG_API ng_status ng_build_commit(ng_build *build, ng_error *error);
/** Frees it, and leaves its tiles stale. No job may be running. It counts as an edit for threading. */
NG_API void ng_build_discard(ng_build *build);

/* Streaming. Each rectangle of cells stands for the tiles that it reaches into, and may reach outside the world. */

/** As ng_grid_create, but none of its tiles is loaded. */
NG_API ng_status ng_grid_create_unloaded(ng_world *world, const ng_agent *agent, ng_grid **grid, ng_error *error);

/**
 * Loads those of some tiles that are not loaded, and that `bytes` have. The bytes are from ng_world_bake or
 * ng_grid_write_tiles, and only the part that is needed is read. A tile whose shapes have been edited since is built
 * afresh, as all are with NULL `bytes`. Bytes that are damaged get NG_ERROR_FORMAT, and those that have nothing for
 * this grid's agent and lattice NG_ERROR_ARGUMENT. It counts as an edit, as the next two do.
 */
NG_API ng_status ng_grid_load_tiles(ng_grid *grid, ng_rect cells, const void *bytes, size_t size, ng_error *error);
/** Frees their polygons. The world keeps its shapes there. */
NG_API ng_status ng_grid_drop_tiles(ng_grid *grid, ng_rect cells, ng_error *error);
/** Loads some tiles, and drops all the others. */
NG_API ng_status ng_grid_stream_tiles(ng_grid *grid, ng_rect cells, const void *bytes, size_t size, ng_error *error);

/** Writes those of some tiles that are loaded. The last three are as for ng_game_save. */
NG_API ng_status ng_grid_write_tiles(const ng_grid *grid, ng_rect cells, void *bytes, size_t capacity, size_t *size,
                                     ng_error *error);

/* Baked worlds. Every later release opens them. */

/**
 * Writes a sparse world with its grids and their loaded tiles, and `notes`, which are the caller's own and may be NULL.
 * The bytes depend only on the world, and not on how it was built. The last three are as for ng_game_save.
 */
NG_API ng_status ng_world_bake(const ng_world *world, const void *notes, size_t notes_size, void *bytes,
                               size_t capacity, size_t *size, ng_error *error);

enum {
    NG_OPEN_UNLOADED = 1 << 0 /**< Load no tile, and read none. */
};

typedef struct ng_open_options {
    uint32_t struct_size;
    uint32_t flags;         /**< NG_OPEN_* bits. */
    ng_allocator allocator; /**< Default: malloc and free. */
} ng_open_options;

NG_API void ng_open_options_init(ng_open_options *options, size_t size);

/**
 * Makes the world that was baked, with the same ids and its grids in the same order. It maps nothing, and keeps no
 * pointer to the bytes. Damaged ones get NG_ERROR_FORMAT. `options` may be NULL.
 */
NG_API ng_status ng_world_open(const void *bytes, size_t size, const ng_open_options *options, ng_world **world,
                               ng_error *error);

/** Checks all of a baked world for damage, and writes where in the bytes its notes begin and how long they are. */
NG_API ng_status ng_baked_notes(const void *bytes, size_t size, size_t *offset, size_t *notes_size, ng_error *error);

#ifdef __cplusplus
}
#endif

#endif
