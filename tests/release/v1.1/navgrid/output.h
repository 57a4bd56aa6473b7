/** An output: a file that takes the place of an earlier one only once it is whole. Part of libnavgrid-scene. */
#ifndef NAVGRID_OUTPUT_H
#define NAVGRID_OUTPUT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ng_output ng_output;

/** A NULL `file` is standard output. Links are followed, and an earlier file keeps its owner and permissions. */
NG_API ng_status ng_output_open(const char *file, ng_output **output, ng_error *error);
NG_API ng_status ng_output_write(ng_output *output, const void *bytes, size_t size, ng_error *error);
/** Puts the file in place, and frees the output whether or not that works. */
NG_API ng_status ng_output_commit(ng_output *output, ng_error *error);
/** Frees the output, and leaves an earlier file as it was. */
NG_API void ng_output_discard(ng_output *output);
/** The file that is being written meanwhile, for a signal handler to remove; NULL if there is none. */
NG_API const char *ng_output_temporary_file(const ng_output *output);

#ifdef __cplusplus
}
#endif

#endif
