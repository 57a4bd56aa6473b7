#include "bindings/python/loops.h"

ng_status ng_python_find_path(ng_search *search, const ng_grid *grid, const ng_vec3 *ends, const ng_options *options,
                              ng_path **path, ng_error *error) {
    ng_status status = ng_path_create(ng_grid_world(grid), path, error);
    return status == NG_OK ? ng_find_path(search, grid, ends[0], ends[1], options, *path, error) : status;
}

ng_status ng_python_find_paths(ng_search *search, const ng_grid *grid, const ng_vec3 *ends, size_t count,
                               const ng_options *options, const volatile int32_t *is_cancelled, ng_path **paths,
                               ng_error *error) {
    ng_status status = NG_OK;
    for (size_t n = 0; n < count && status == NG_OK && !*is_cancelled; n++)
        status = ng_python_find_path(search, grid, &ends[2 * n], options, &paths[n], error);
    return status;
}

void ng_python_drop_path(ng_path **path) {
    ng_path_destroy(*path);
    *path = NULL;
}
