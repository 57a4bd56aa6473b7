/* Work in a child process comes to an end, whatever it does. */
#include "scene/io/child.h"
#include "support.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

static const child_limits ample = {60, 1e9};

static void write_answer(void *shared) {
    *(int *)shared = 42;
}

static void send_signal(void *number) {
    raise(*(int *)number);
}

static void wait_for_ever(void *unused) {
    (void)unused;
    for (;;) pause();
}

static void eat_memory(void *unused) {
    (void)unused;
    enum { PAGE = 4096, PAGES = 100000 };
    volatile char *memory = malloc((size_t)PAGE * PAGES);
    for (size_t n = 0; memory && n < PAGES; n++) memory[n * PAGE] = 1;
    wait_for_ever(NULL);
}

TEST(a_child_answers_through_shared_memory) {
    int *shared = ng_share_memory(sizeof *shared);
    assert_int_equal(ng_run_in_child(write_answer, shared, ample), CHILD_DONE);
    assert_int_equal(*shared, 42);
    ng_release_shared_memory(shared, sizeof *shared);
}

TEST(a_crash_ends_only_the_child) {
    int signals[] = {SIGSEGV, SIGABRT, SIGKILL};
    for (size_t n = 0; n < COUNT(signals); n++)
        assert_int_equal(ng_run_in_child(send_signal, &signals[n], ample), CHILD_CRASHED);
}

TEST(a_child_is_stopped_at_its_limits) {
    assert_int_equal(ng_run_in_child(wait_for_ever, NULL, (child_limits){0.1, 1e9}), CHILD_TOO_SLOW);
    assert_int_equal(ng_run_in_child(eat_memory, NULL, (child_limits){60, 5e7}), CHILD_TOO_LARGE);
}

static atomic_int handler_runs, is_over;

static void count_handler(void) {
    handler_runs++;
}

static void allocate_a_while(void *unused) {
    (void)unused;
    for (size_t n = 0; n < 100; n++) {
        void *volatile memory = malloc(2000 + 100 * n);
        free(memory);
    }
}

static void *keep_allocating(void *unused) {
    while (!is_over) allocate_a_while(unused);
    return NULL;
}

TEST(a_child_starts_beside_busy_threads_and_without_the_hosts_handlers) {
#if FORKS_BESIDE_THREADS && defined(__GLIBC__) && defined(NG_HAS_FORK_WITHOUT_HANDLERS)
    pthread_t thread;
    /* All threads then share one lock. */
    mallopt(M_ARENA_MAX, 1);
    assert_int_equal(pthread_atfork(count_handler, NULL, NULL), 0);
    assert_int_equal(pthread_create(&thread, NULL, keep_allocating, NULL), 0);
    int done = 0;
    for (int n = 0; n < 10; n++) done += ng_run_in_child(allocate_a_while, NULL, (child_limits){5, 1e9}) == CHILD_DONE;
    is_over = true;
    pthread_join(thread, NULL);
    assert_int_equal(done, 10);
    assert_int_equal(handler_runs, 0);
#else
    (void)count_handler, (void)keep_allocating;
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_answers_through_shared_memory),
        cmocka_unit_test(a_crash_ends_only_the_child),
        cmocka_unit_test(a_child_is_stopped_at_its_limits),
        cmocka_unit_test(a_child_starts_beside_busy_threads_and_without_the_hosts_handlers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
