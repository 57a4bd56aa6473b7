/**
 * Lines for a game to draw with its own renderer, in world units. Each call only reads, writes at most `capacity`
 * lines, and returns how many there are. `lines` may be NULL to count them.
 */
#ifndef NAVGRID_DEBUG_H
#define NAVGRID_DEBUG_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    NG_LINE_BORDER = 0,      /**< Between a walkable cell and one that is not. */
    NG_LINE_COST_BORDER = 1, /**< Between two walkable cells of different costs. */
    NG_LINE_LINK = 2,
    NG_LINE_DROP = 3,
    NG_LINE_ROUTE = 4,
    NG_LINE_BODY = 5,    /**< A piece of the circle round a walker's feet. */
    NG_LINE_VELOCITY = 6 /**< As far as a walker would go in a second. */
};

typedef struct ng_debug_line {
    ng_vec3 from, to;
    uint32_t kind; /**< NG_LINE_*. */
    uint32_t reserved;
} ng_debug_line;

/** The borders of some cells on all their floors, and each open link or drop that sets out from one. Those outside the
 * world are left out. */
NG_API size_t ng_grid_copy_lines(const ng_grid *grid, ng_rect cells, ng_debug_line *lines, size_t capacity);
NG_API size_t ng_path_copy_lines(const ng_path *path, ng_debug_line *lines, size_t capacity);
/** Its body, its velocity, and what is left of its route. */
NG_API size_t ng_walker_copy_lines(const ng_walker *walker, ng_debug_line *lines, size_t capacity);
/** Those of every member. */
NG_API size_t ng_crowd_copy_lines(const ng_crowd *crowd, ng_debug_line *lines, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
