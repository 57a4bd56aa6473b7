/* Under _XOPEN_SOURCE alone, macOS hides the number of processors. */
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "cli/system.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/ioctl.h>
#endif

double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int core_count(void) {
#ifdef _WIN32
    long count = (long)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return count > 1 ? (int)count : 1;
}

uint32_t terminal_columns(void) {
#ifndef _WIN32
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) return size.ws_col;
#endif
    return 80;
}

#ifdef _WIN32

/* stat numbers every file 0 there. */
static bool identify(const char *file, BY_HANDLE_FILE_INFORMATION *facts) {
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE handle = CreateFileA(file, 0, sharing, NULL, OPEN_EXISTING, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE) return false;
    bool is_known = GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, facts);
    CloseHandle(handle);
    return is_known;
}

bool is_same_file(const char *file, const char *other) {
    BY_HANDLE_FILE_INFORMATION a, b;
    if (!other || !identify(file, &a) || !identify(other, &b)) return false;
    return a.dwVolumeSerialNumber == b.dwVolumeSerialNumber && a.nFileIndexHigh == b.nFileIndexHigh &&
           a.nFileIndexLow == b.nFileIndexLow;
}

#else

bool is_same_file(const char *file, const char *other) {
    struct stat a, b;
    if (!other || stat(file, &a) != 0 || stat(other, &b) != 0 || !S_ISREG(a.st_mode)) return false;
    return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

#endif

static char doomed_file[4096];

static void remove_and_die(int number) {
    if (*doomed_file) unlink(doomed_file);
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_unless_ignored(int number) {
    if (signal(number, remove_and_die) == SIG_IGN) signal(number, SIG_IGN);
}

void remove_when_interrupted(const char *file) {
    snprintf(doomed_file, sizeof doomed_file, "%s", file && strlen(file) < sizeof doomed_file ? file : "");
    catch_unless_ignored(SIGINT);
    catch_unless_ignored(SIGTERM);
#ifndef _WIN32
    catch_unless_ignored(SIGHUP);
    catch_unless_ignored(SIGQUIT);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#endif
}

ng_status start_viewer(char **words, ng_error *error) {
    char own[4096], viewer[sizeof own + 32];
    snprintf(own, sizeof own, "%s", words[0]);
#ifdef __linux__
    ssize_t length = readlink("/proc/self/exe", own, sizeof own - 1);
    if (length > 0) own[length] = '\0';
#endif
    /* Beside this program once installed, and next door in a build folder. The word "view" becomes the program's name.
     */
    static const char *const places[] = {"navgrid-view", "../viewer/navgrid-view"};
    const char *slash = strrchr(own, '/');
    words[1] = viewer;
    for (size_t n = 0; slash && n < sizeof places / sizeof *places; n++) {
        snprintf(viewer, sizeof viewer, "%.*s/%s", (int)(slash - own), own, places[n]);
        execv(viewer, words + 1);
    }
    snprintf(viewer, sizeof viewer, "%s", places[0]);
    execvp(viewer, words + 1);
    words[1] = NULL;
    return REFUSE(
        error,
        "cannot start navgrid-view: %s. Build it with -Dviewer=enabled, or use 'navgrid path INPUT -o picture.png'",
        strerror(errno));
}

progress begin_progress(bool output_is_terminal_too) {
    return (progress){now_ms() + 500, isatty(STDERR_FILENO) && !(output_is_terminal_too && isatty(STDOUT_FILENO)),
                      false};
}

void show_progress(progress *self, const char *what, uint64_t done, uint64_t total) {
    if (!self->is_wanted || now_ms() < self->next_ms) return;
    self->next_ms = now_ms() + 100;
    self->is_shown = true;
    static const char bar[] = "####################....................";
    const int width = (int)sizeof bar / 2;
    fprintf(stderr, "\r[%.*s] %llu of %llu %s (%d%%)", width, bar + width - (uint64_t)width * done / total,
            (unsigned long long)done, (unsigned long long)total, what, (int)(100 * done / total));
}

void end_progress(progress *self) {
    if (self->is_shown) fputs("\r\033[K", stderr);
    self->is_shown = false;
}
