/* Telling the user what parts the ends of a path on ground. */
#ifndef NG_CLI_BARRIERS_H
#define NG_CLI_BARRIERS_H

#include "cli/job.h"

/* Says so on standard error, for the first path that is cut off. */
void explain_first_barrier(const job *self);

#endif
