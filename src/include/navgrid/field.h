/** A field: the cost and the direction from every cell to the nearest of many goals. Any number of walkers share one.
 */
#ifndef NAVGRID_FIELD_H
#define NAVGRID_FIELD_H

#include "path.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    /** A goal inside a building, or any blocked goal, stands for the cells round its walls. */
    NG_FIELD_TO_WALLS = 1 << 0
};

typedef struct ng_field_options {
    uint32_t struct_size;
    uint32_t diagonals; /**< NG_DIAGONALS_*. Default strict. */
    double range;       /**< Cells that cost more than this count as unreachable. Default infinite. */
    double within;      /**< Every cell whose centre is this near to a goal is a goal. Default 0, for none. */
    uint32_t flags;     /**< NG_FIELD_* bits. */
    uint32_t reserved;
} ng_field_options;

typedef struct ng_field_sample {
    double cost;       /**< Infinite where no goal can be reached. */
    ng_vec3 direction; /**< Of the next step or leap, as a unit vector; zero on a goal and where none can be reached. */
} ng_field_sample;

NG_API void ng_field_options_init(ng_field_options *options, size_t size);

/**
 * Computes a field. `options` may be NULL. Once `grid` is destroyed, calls on it get NG_ERROR_STATE. A goal outside the
 * world is an error; without `within` or NG_FIELD_TO_WALLS, a blocked one counts from the update after it opens.
 */
NG_API ng_status ng_field_create(const ng_grid *grid, ng_points goals, const ng_field_options *options,
                                 ng_field **field, ng_error *error);
NG_API void ng_field_destroy(ng_field *field);
/**
 * Repairs it where the grid has changed, so that it equals a fresh one, and costs nothing if nothing has. Call it once
 * after each frame's edits. If it runs out of memory, no cell reaches a goal until an update succeeds.
 */
NG_API ng_status ng_field_update(ng_field *field, ng_error *error);

/** Computes it again for other goals. Walkers that follow it head for those from their next step, arrived or not. */
NG_API ng_status ng_field_set_goals(ng_field *field, ng_points goals, ng_error *error);

/* The rest only read the field, from any number of threads while none updates it. */

NG_API const ng_grid *ng_field_grid(const ng_field *field);
NG_API void ng_field_get_options(const ng_field *field, ng_field_options *options, size_t size);
/** Writes at most `capacity` and returns how many there are. */
NG_API size_t ng_field_copy_goals(const ng_field *field, ng_vec3 *goals, size_t capacity);
NG_API ng_field_sample ng_field_sample_at(const ng_field *field, ng_vec3 point);
NG_API ng_status ng_field_read_points(const ng_field *field, ng_points points, ng_field_sample *samples,
                                      ng_error *error);
NG_API ng_status ng_field_read(const ng_field *field, ng_rect cells, ng_field_sample *samples, ng_error *error);

/**
 * The path from `start` to its nearest goal, without a search. Of `options`, which may be NULL, only smooth, spacing
 * and snap may be set. NG_ERROR_STATE if the field needs an update.
 */
NG_API ng_status ng_field_find_path(const ng_field *field, ng_vec3 start, const ng_options *options, ng_path *path,
                                    ng_error *error);

#ifdef __cplusplus
}
#endif

#endif
