/* Telling the user when it is only the size of the cells that shuts an agent out. */
#ifndef NG_CLI_ADVICE_H
#define NG_CLI_ADVICE_H

#include "cli/job.h"

/* Telling the user what parts the ends of a path on ground. */

/* Says so on standard error, for the first path that is cut off. */
void explain_first_barrier(const job *self);

/*
 * Maps the scene again with finer cells, and says on standard error if an agent then has a path that it lacks.
 * `seconds` is the time that the job's stage is at, or negative if it has played no event.
 */
void advise_finer_cells(const job *self, double seconds);

#endif
