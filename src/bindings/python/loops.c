#include "loops.h"

ng_path *ng_python_find_path(ng_search *search, const ng_grid *grid, const ng_vec3 *ends, const ng_options *options,
                             ng_error *error) {
    ng_path *path = NULL;
    if (ng_path_create(ng_grid_world(grid), &path, error) != NG_OK) return NULL;
    if (ng_find_path(search, grid, ends[0], ends[1], options, path, error) == NG_OK) return path;
    ng_path_destroy(path);
    return NULL;
}

ng_status ng_python_find_paths(ng_search *search, const ng_grid *grid, const ng_vec3 *ends, size_t count,
                               const ng_options *options, ng_path **paths, ng_error *error) {
    for (size_t n = 0; n < count; n++) {
        paths[n] = ng_python_find_path(search, grid, &ends[2 * n], options, error);
        if (!paths[n]) return error->status;
    }
    return NG_OK;
}

void ng_python_read_walkers(const ng_walker *const *walkers, size_t count, ng_walker_info *infos) {
    for (size_t n = 0; n < count; n++) ng_walker_get_info(walkers[n], &infos[n], sizeof infos[n]);
}
