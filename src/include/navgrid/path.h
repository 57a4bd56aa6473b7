/** A path: the answer to a query. It is a copy, which later edits leave alone, and it can be filled again and again. */
#ifndef NAVGRID_PATH_H
#define NAVGRID_PATH_H

#include "search.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The answer to a query. The four faults of an end are tested in the order listed. */
typedef int32_t ng_outcome;
enum {
    NG_FOUND = 0,
    NG_PARTIAL = 1, /**< There is a path, which ends as near to the goal as can be reached. */
    NG_NO_PATH = 2,
    NG_OUT_OF_BUDGET = 3,
    NG_START_OUTSIDE = 4,
    NG_GOAL_OUTSIDE = 5,
    NG_START_BLOCKED = 6,
    NG_GOAL_BLOCKED = 7
};

enum {
    NG_PATH_OPTIMAL = 1 << 0, /**< Certain to be the cheapest path on the grid. */
    NG_PATH_START_SNAPPED = 1 << 1,
    NG_PATH_GOAL_SNAPPED = 1 << 2,
    /** It is partial, whether or not that was asked for: it ends where the loaded tiles do. */
    NG_PATH_TO_UNLOADED = 1 << 3
};

typedef struct ng_path_info {
    uint32_t struct_size;
    ng_outcome outcome;
    uint32_t algorithm; /**< The one that ran; never auto. */
    uint32_t flags;     /**< NG_PATH_* bits. */
    uint64_t expanded;
    double cost;   /**< Of the cell path, or with navmesh of the line itself; 0 without a path. */
    double length; /**< Of the polyline through the points. */
} ng_path_info;

/** Takes only its allocator from `world`. A new path is NG_NO_PATH. */
NG_API ng_status ng_path_create(const ng_world *world, ng_path **path, ng_error *error);
NG_API void ng_path_destroy(ng_path *path);

NG_API ng_outcome ng_path_outcome(const ng_path *path);
NG_API void ng_path_get_info(const ng_path *path, ng_path_info *info, size_t size);

/** Both ends included; 0 without a path. */
NG_API size_t ng_path_point_count(const ng_path *path);
/** Valid until the path is filled again or destroyed. */
NG_API const ng_vec3 *ng_path_points(const ng_path *path);

/** Each writes at most `capacity` items and returns how many there are in all. */
NG_API size_t ng_path_copy_points(const ng_path *path, ng_vec3 *points, size_t capacity);
/** Every cell stepped on, whatever the smoothing. */
NG_API size_t ng_path_copy_cells(const ng_path *path, ng_cell *cells, size_t capacity);
/** The way that the path leaves each point, or enters the last: degrees about Y, 0 along +z and 90 along +x. */
NG_API size_t ng_path_copy_headings(const ng_path *path, double *degrees, size_t capacity);

/** Whether the path can still be walked on `grid` from point `first` to its end. Writes 1 or 0. */
NG_API ng_status ng_path_is_walkable(const ng_path *path, const ng_grid *grid, size_t first, int32_t *walkable,
                                     ng_error *error);

/** The names that scene files and JSON use, such as "no_path" and "jps"; "unknown" for a value that has none. */
NG_API const char *ng_outcome_name(ng_outcome outcome);
NG_API const char *ng_algorithm_name(uint32_t algorithm);

#ifdef __cplusplus
}
#endif

#endif
