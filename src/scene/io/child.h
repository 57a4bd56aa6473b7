/* Running code that may crash or hang in a child process, so that its caller does neither. Only on POSIX systems. */
#ifndef NG_IO_CHILD_H
#define NG_IO_CHILD_H

#include "core/base/base.h"

typedef enum child_end { CHILD_CRASHED, CHILD_DONE, CHILD_TOO_SLOW, CHILD_TOO_LARGE, CHILD_NOT_STARTED } child_end;

typedef struct child_limits {
    double seconds;
    double bytes; /* On top of what the process has already. */
} child_limits;

/* Zeroed memory that a child writes for its parent. Only what is written counts as in use. NULL if there is none. */
void *ng_share_memory(size_t size);
void ng_release_shared_memory(void *memory, size_t size);

/* `work` sees a copy of the process without its other threads, so it must take no lock but malloc's. */
child_end ng_run_in_child(void (*work)(void *context), void *context, child_limits limits);

#endif
