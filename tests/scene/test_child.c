/* Work in a child process comes to an end, whatever it does. */
#include "io/child.h"
#include "support.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_answers_through_shared_memory),
        cmocka_unit_test(a_crash_ends_only_the_child),
        cmocka_unit_test(a_child_is_stopped_at_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
