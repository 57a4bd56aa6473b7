#include "scene/io/system.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

file_kind ng_file_kind(const char *file) {
    struct stat facts;
    if (stat(file, &facts) != 0) return FILE_ABSENT;
    if (S_ISREG(facts.st_mode)) return FILE_REGULAR;
    return S_ISDIR(facts.st_mode) ? FILE_FOLDER : FILE_OTHER;
}

bool ng_text_add_real_path(text *self, const char *file) {
    char *real = realpath(file, NULL);
    if (!real) return false;
    text_add(self, real);
    free(real);
    return true;
}

ng_status ng_visit_folder(const char *folder, name_visitor *visit, void *context) {
    DIR *listing = opendir(folder);
    if (!listing) return NG_OK;
    ng_status status = NG_OK;
    for (const struct dirent *entry; status == NG_OK && (entry = readdir(listing));)
        status = visit(context, entry->d_name);
    closedir(listing);
    return status;
}

FILE *ng_open_to_read(const char *file) {
    return fopen(file, "rb");
}

FILE *ng_open_to_write(const char *file) {
    return fopen(file, "wb");
}

static FILE *stream_of(int descriptor) {
    if (descriptor < 0) return NULL;
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) close(descriptor);
    return stream;
}

FILE *ng_create_file(const char *file) {
    return fopen(file, "wbx");
}

FILE *ng_as_binary(FILE *stream) {
    return stream;
}

int64_t ng_stream_size(FILE *stream) {
    struct stat facts;
    return fstat(fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode) ? facts.st_size : -1;
}

/* The descriptor that a path such as /dev/fd/1 stands for, or -1. */
static int descriptor_named(const char *path) {
    size_t folder_length = ng_folder_length(path);
    const char *number = path + folder_length;
    if (!*number || number[strspn(number, "0123456789")]) return -1;
    char folder[PATH_MAX], real_folder[PATH_MAX], descriptors[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)folder_length, path);
    if (!realpath(folder, real_folder) || !realpath("/dev/fd", descriptors) || !is_same_text(real_folder, descriptors))
        return -1;
    return (int)NG_MIN(strtol(number, NULL, 10), INT_MAX);
}

/* Follows links one by one, since the last may lead to no file yet, or to a stream that is open already. */
bool ng_find_target(text *target, const char *file, FILE **open) {
    enum { MOST_LINKS = 40 };
    text_add(target, file);
    for (int links = 0; links < MOST_LINKS && !target->failed; links++) {
        int descriptor = descriptor_named(target->items);
        if (descriptor >= 0) {
            *open = stream_of(dup(descriptor));
            return *open != NULL;
        }
        char next[PATH_MAX];
        ssize_t length = readlink(target->items, next, sizeof next);
        if (length <= 0) return true;
        target->count = next[0] == '/' ? 0 : ng_folder_length(target->items);
        ng_text_add_bytes(target, next, (size_t)length);
    }
    errno = target->failed ? ENOMEM : ELOOP;
    return false;
}

bool ng_is_writable(const char *file) {
    return access(file, W_OK) == 0;
}

bool ng_take_over_rights(FILE *stream, const char *earlier) {
    struct stat facts;
    if (stat(earlier, &facts) != 0) return true;
    bool has_owner = fchown(fileno(stream), facts.st_uid, facts.st_gid) == 0;
    fchmod(fileno(stream), has_owner ? facts.st_mode & 0777 : 0600);
    return has_owner;
}

bool ng_store(FILE *stream) {
    return fsync(fileno(stream)) == 0 || errno == EINVAL;
}

bool ng_replace_file(const char *file, const char *target) {
    return rename(file, target) == 0;
}

void ng_remove_file(const char *file) {
    remove(file);
}

long ng_process_number(void) {
    return (long)getpid();
}

#endif
