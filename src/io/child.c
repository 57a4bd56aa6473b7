/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for anonymous mappings */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "io/child.h"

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
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICKS_A_SECOND = 50 };

/* The child watches itself, so that it ends even if its parent does not last. Only a child writes these. */
static volatile child_end *own_end;
static volatile double ticks_left, most_bytes;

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
    if (--ticks_left < 0) end_child(CHILD_TOO_SLOW);
    if (bytes_in_use() > most_bytes) end_child(CHILD_TOO_LARGE);
}

/* The host's handlers must not run here, and a crash must leave no message and no core file. */
static void watch_self(child_limits limits) {
    static const int caught[] = {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    ticks_left = limits.seconds * TICKS_A_SECOND;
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

child_end ng_run_in_child(void (*work)(void *context), void *context, child_limits limits) {
    /* Not by its exit status, which a host that ignores SIGCHLD or reaps every child would lose. */
    child_end *told = ng_share_memory(sizeof *told);
    pid_t child = told ? fork() : -1;
    if (child == 0) {
        own_end = told;
        watch_self(limits);
        work(context);
        end_child(CHILD_DONE);
    }
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
    child_end how = child > 0 ? *told : CHILD_NOT_STARTED;
    ng_release_shared_memory(told, sizeof *told);
    return how;
}

#endif
