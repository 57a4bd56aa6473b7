/* Loops that the Python package runs without the interpreter's lock. They are no part of the C API. */
#ifndef NG_BINDINGS_PYTHON_LOOPS_H
#define NG_BINDINGS_PYTHON_LOOPS_H

#include <navgrid/navgrid.h>

/* `ends` is a start and a goal. `path` gets a new path, which is the caller's even after an error. */
NG_API ng_status ng_python_find_path(ng_search *search, const ng_grid *grid, const ng_vec3 *ends,
                                     const ng_options *options, ng_path **path, ng_error *error);
/* The same for `count` pairs. It stops early once another thread sets `is_cancelled`. */
NG_API ng_status ng_python_find_paths(ng_search *search, const ng_grid *grid, const ng_vec3 *ends, size_t count,
                                      const ng_options *options, const volatile int32_t *is_cancelled, ng_path **paths,
                                      ng_error *error);
/* Destroys it, and leaves NULL in its place. */
NG_API void ng_python_drop_path(ng_path **path);

#endif
