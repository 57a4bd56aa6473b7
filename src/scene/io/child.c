/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for anonymous mappings and _Fork */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "scene/io/child.h"

#ifdef _WIN32

void *ng_share_memory(size_t size) {
    (void)size;
    return NULL;
}

void ng_release_shared_memory(void *memory, size_t size) {
    (void)memory, (void)size;
}

child_end ng_run_in_child(void (*work)(void *context), void *context, child_limits limits) {
    (void)work, (void)context, (void)limits;
    return CHILD_NOT_STARTED;
}

#else

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICKS_A_SECOND = 50, TICKS_TO_START = 2, MOST_TRIES = 200 };

/* The child watches itself, so that it ends even if its parent does not last. Only a child writes these. */
static volatile child_end *own_end;
static volatile double ticks_left, most_bytes;
static volatile child_end end_when_late;

void *ng_share_memory(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void ng_release_shared_memory(void *memory, size_t size) {
    if (memory) munmap(memory, size);
}

static double bytes_in_use(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (double)usage.ru_maxrss;
#else
    return 1024.0 * (double)usage.ru_maxrss;
#endif
}

static _Noreturn void end_child(child_end how) {
    *own_end = how;
    _exit(0);
}

static void on_signal(int number) {
    if (number != SIGALRM) end_child(CHILD_CRASHED);
    if (--ticks_left < 0) end_child(end_when_late);
    if (bytes_in_use() > most_bytes) end_child(CHILD_TOO_LARGE);
}

/* The host's handlers must not run here, and a crash must leave no message and no core file. */
static void watch_self(child_limits limits) {
    static const int caught[] = {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    ticks_left = TICKS_TO_START;
    end_when_late = CHILD_NOT_STARTED;
    most_bytes = bytes_in_use() + limits.bytes;
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t n = 0; n < NG_COUNT(caught); n++) {
        sigaction(caught[n], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
        sigdelset(&blocked, caught[n]);
    }
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    close(STDERR_FILENO);
    const struct timeval tick = {.tv_usec = 1000000 / TICKS_A_SECOND};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_interval = tick, .it_value = tick}, NULL);
}

/*
 * fork runs the host's handlers, and OpenBLAS's waits for ever if another thread is multiplying, as in NumPy. Without
 * handlers the child may find malloc locked by a thread that it lacks. So it tries that first, and is begun again.
 */
static pid_t fork_quietly(void) {
#ifdef NG_HAS_FORK_WITHOUT_HANDLERS
    return _Fork();
#else
    return fork();
#endif
}

static _Noreturn void be_child(void (*work)(void *context), void *context, child_limits limits) {
    watch_self(limits);
    for (size_t size = 16; size <= 1 << 16; size *= 2) {
        void *volatile tried = malloc(size);
        free(tried);
    }
    ticks_left = limits.seconds * TICKS_A_SECOND;
    end_when_late = CHILD_TOO_SLOW;
    work(context);
    end_child(CHILD_DONE);
}

child_end ng_run_in_child(void (*work)(void *context), void *context, child_limits limits) {
    /* Not by its exit status, which a host that ignores SIGCHLD or reaps every child would lose. */
    child_end *told = ng_share_memory(sizeof *told), how = CHILD_NOT_STARTED;
    for (int tries = 0; told && how == CHILD_NOT_STARTED && tries < MOST_TRIES; tries++) {
        *told = CHILD_CRASHED;
        pid_t child = fork_quietly();
        if (child < 0) break;
        if (child == 0) {
            own_end = told;
            be_child(work, context, limits);
        }
        while (waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
        how = *told;
    }
    ng_release_shared_memory(told, sizeof *told);
    return how;
}

#endif
