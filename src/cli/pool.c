#include "cli/pool.h"

#include <sched.h>

/* A phase takes less time than waking a thread does, so a thread stays awake for this long after the last. */
#define WAKEFUL_MS 0.5

static void take_jobs(thread_pool *self, uint32_t own) {
    for (uint32_t n = 0; n < self->started; n++) {
        pool_share *share = &self->shares[(own + n) % self->started];
        for (uint32_t number; (number = atomic_fetch_add(&share->next, 1)) < share->end;) self->job(self->work, number);
    }
}

static void await_round(thread_pool *self, unsigned seen) {
    double bedtime = now_ms() + WAKEFUL_MS;
    while (self->round == seen && now_ms() < bedtime) sched_yield();
    if (self->round != seen) return;
    pthread_mutex_lock(&self->lock);
    self->sleepers++;
    while (self->round == seen) pthread_cond_wait(&self->wake, &self->lock);
    self->sleepers--;
    pthread_mutex_unlock(&self->lock);
}

static void *help(void *context) {
    pool_share *own = context;
    thread_pool *self = own->pool;
    for (;;) {
        unsigned seen = self->round;
        if (self->is_over) return NULL;
        self->helpers++;
        if (self->is_open) take_jobs(self, (uint32_t)(own - self->shares));
        self->helpers--;
        await_round(self, seen);
    }
}

static void announce_round(thread_pool *self) {
    self->round++;
    if (self->sleepers == 0) return;
    pthread_mutex_lock(&self->lock);
    pthread_cond_broadcast(&self->wake);
    pthread_mutex_unlock(&self->lock);
}

/* The caller's thread works too, so the jobs are still done if no other can be started. */
static void start_threads(thread_pool *self, uint32_t job_count) {
    while (self->started < self->wanted && self->started < job_count) {
        pool_share *share = &self->shares[self->started];
        share->pool = self;
        if (pthread_create(&share->thread, NULL, help, share) == 0)
            self->started++;
        else
            self->wanted = self->started;
    }
}

static void run_round(void *context, ng_job_function *job, void *work, uint32_t count) {
    thread_pool *self = context;
    start_threads(self, count);
    self->job = job;
    self->work = work;
    for (uint32_t n = 0; n < self->started; n++) {
        self->shares[n].next = count * n / self->started;
        self->shares[n].end = count * (n + 1) / self->started;
    }
    self->is_open = true;
    announce_round(self);
    take_jobs(self, 0);
    self->is_open = false;
    while (self->helpers > 0) sched_yield();
}

ng_job_runner pool_begin(thread_pool *made, uint32_t threads) {
    *made = (thread_pool){.wanted = threads, .started = 1};
    pthread_mutex_init(&made->lock, NULL);
    pthread_cond_init(&made->wake, NULL);
    return (ng_job_runner){run_round, made};
}

void pool_end(thread_pool *self) {
    self->is_over = true;
    announce_round(self);
    while (self->started > 1) pthread_join(self->shares[--self->started].thread, NULL);
    pthread_cond_destroy(&self->wake);
    pthread_mutex_destroy(&self->lock);
}
