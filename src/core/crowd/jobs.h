/* The jobs that the phases of a beat are split into. Each is about a run of seats, and its `work` is the crowd. */
#ifndef NG_CROWD_JOBS_H
#define NG_CROWD_JOBS_H

#include <stdint.h>

enum { MEMBERS_PER_JOB = 128 };

void ng_observe_job(void *work, uint32_t job);
void ng_intend_job(void *work, uint32_t job);
void ng_ease_job(void *work, uint32_t job);
void ng_move_job(void *work, uint32_t job);

#endif
