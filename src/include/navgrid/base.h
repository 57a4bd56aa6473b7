/**
 * What every other header builds on: statuses, errors, vectors and the allocator.
 *
 * Conventions of the whole API:
 * - A call that can fail returns an ng_status and changes nothing when it does. Its `error` may be NULL.
 * - A call that cannot fail takes a NULL handle as an empty one.
 * - A struct that starts with `struct_size` may gain fields. Hand its init or get function `sizeof` your copy.
 * - Y is up, and the grid lies in the XZ plane.
 */
#ifndef NAVGRID_BASE_H
#define NAVGRID_BASE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32)
#if defined(NG_EXPORTS)
#define NG_API __declspec(dllexport)
#else
#define NG_API
#endif
#elif defined(__GNUC__)
#define NG_API __attribute__((visibility("default")))
#else
#define NG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define NG_VERSION_MAJOR 1
#define NG_VERSION_MINOR 2
#define NG_VERSION_PATCH 0

#define NG_MAX_SIDE 65536         /**< Cells along one axis. */
#define NG_MAX_CELLS 268435456    /**< Cells in all: 2^28. */
#define NG_MAX_SPARSE_SIDE 260000 /**< Cells along one axis of a sparse world, which has no other limit on them. */
#define NG_MAX_OBSTACLES 4000000  /**< Alive at one time in one world. */
#define NG_MAX_LAYERS 32
#define NG_ALL_LAYERS 0xffffffffu
#define NG_MIN_COST 0.1
#define NG_MAX_COST 1000.0
#define NG_MAX_LENGTH 1e12 /**< Largest size, radius or coordinate of a world or an obstacle. */

/** Whether a call worked. "No path" is an answer and no error: see ng_outcome. */
typedef int32_t ng_status;
enum {
    NG_OK = 0,
    NG_ERROR_ARGUMENT = 1, /**< A value is null, out of range, or in conflict with another. */
    NG_ERROR_MEMORY = 2,
    NG_ERROR_LIMIT = 3,    /**< One of the NG_MAX_* limits would be passed. */
    NG_ERROR_STALE_ID = 4, /**< The obstacle, link or member was removed, or never existed. */
    NG_ERROR_STATE = 5,    /**< Not now: a query inside a batch of edits, a step before a begin. */
    NG_ERROR_IO = 6,
    NG_ERROR_FORMAT = 7 /**< A file's content is wrong. */
};

/** Written only when a call fails. It needs no initialising and never changes size. */
typedef struct ng_error {
    ng_status status;
    uint32_t line;     /**< From 1; 0 when the fault is in no file. */
    uint32_t column;   /**< From 1; 0 when unknown. */
    char message[964]; /**< One line, after `file:line:column:` where there is one. */
    char field[48];    /**< The field, argument or key at fault, such as "radius"; empty if no one is. */
} ng_error;

typedef struct ng_vec3 {
    double x, y, z;
} ng_vec3;

/** A rotation. Any length but zero is accepted. */
typedef struct ng_quat {
    double x, y, z, w;
} ng_quat;

/** A cell's index along x and along z. */
typedef struct ng_cell {
    int32_t i, k;
} ng_cell;

/** `width` × `depth` cells from cell (i, k). A bulk array over a rectangle runs along i first. */
typedef struct ng_rect {
    int32_t i, k, width, depth;
} ng_rect;

/** Set both functions or neither. They are called on whichever thread uses a search, path, field or walker. */
typedef struct ng_allocator {
    void *(*allocate)(void *context, size_t size); /**< Aligned as malloc's; NULL when there is no memory. */
    void (*release)(void *context, void *memory);
    void *context;
    void *reserved; /**< NULL. */
} ng_allocator;

typedef struct ng_mesh ng_mesh;
typedef struct ng_world ng_world;
typedef struct ng_grid ng_grid;
typedef struct ng_search ng_search;
typedef struct ng_path ng_path;
typedef struct ng_field ng_field;
typedef struct ng_walker ng_walker;
typedef struct ng_crowd ng_crowd;

/** The version of the library that is loaded, such as "1.1.0". */
NG_API const char *ng_version(void);

/** Euler degrees, applied about Z, then X, then Y, as in Unity. Bit for bit the same on every platform. */
NG_API ng_quat ng_quat_from_euler(ng_vec3 degrees);
NG_API ng_vec3 ng_quat_to_euler(ng_quat rotation);
/** The rotation `second` after the rotation `first`. */
NG_API ng_quat ng_quat_multiply(ng_quat second, ng_quat first);
NG_API ng_vec3 ng_quat_rotate(ng_quat rotation, ng_vec3 vector);
/** Turns from `from` (t = 0) to `to` (t = 1) at constant speed, the short way round. */
NG_API ng_quat ng_quat_slerp(ng_quat from, ng_quat to, double t);

#ifdef __cplusplus
}
#endif

#endif
