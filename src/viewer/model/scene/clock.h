/* A clock for timing searches and frames. */
#ifndef NG_VIEWER_MODEL_SCENE_CLOCK_H
#define NG_VIEWER_MODEL_SCENE_CLOCK_H

#include <time.h>

/* From an arbitrary start; it never goes back. */
static inline double milliseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

#endif
