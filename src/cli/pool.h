/* Threads that run the jobs of a crowd or a build. They are started when there first is work for them. */
#ifndef NG_CLI_POOL_H
#define NG_CLI_POOL_H

#include "cli/system.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct thread_pool thread_pool;

/*
 * Each thread has the same share of the jobs in every round, so that their data stays in its cache, and then helps with
 * the other shares. Each has a cache line to itself.
 */
typedef struct pool_share {
    _Alignas(64) atomic_uint next;
    uint32_t end;
    thread_pool *pool;
    pthread_t thread;
} pool_share;

struct thread_pool {
    uint32_t wanted, started; /* With the caller's thread. */
    ng_job_function *job;
    void *work;
    atomic_bool is_open; /* The round may be joined. */
    atomic_bool is_over;
    atomic_uint round;
    atomic_uint helpers; /* Who are in the round. */
    atomic_uint sleepers;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    pool_share shares[MOST_THREADS];
};

ng_job_runner pool_begin(thread_pool *made, uint32_t threads);
void pool_end(thread_pool *self);

#endif
