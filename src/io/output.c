/* Writing beside a file, and renaming over it once the new one is whole. */
#include "io/output.h"

#include "io/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#define O_BINARY 0
#endif

struct ng_output {
    FILE *stream;
    text file, target, temporary; /* As named, with links followed, and as written meanwhile. */
    int fault;                    /* The errno of the first write that failed. */
    bool is_copied_over;          /* Renaming would give the file another owner. */
};

static ng_status fail(const ng_output *output, int fault, ng_error *error) {
    const char *name = output->file.count > 0 ? output->file.items : "standard output";
    return NG_FAIL(error, NG_ERROR_IO, "cannot write %s: %s", name, strerror(fault));
}

static int create_temporary(ng_output *self) {
    for (int attempt = 0; attempt < 1000; attempt++) {
        self->temporary.count = 0;
        ng_text_add_bytes(&self->temporary, self->target.items, ng_folder_length(self->target.items));
        ng_text_format(&self->temporary, ".navgrid-%ld-%d.tmp", (long)getpid(), attempt);
        int descriptor =
            self->temporary.failed ? -1 : open(self->temporary.items, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0666);
        if (descriptor >= 0) return descriptor;
        if (self->temporary.failed || errno != EEXIST) break;
    }
    self->temporary.count = 0;
    return -1;
}

#ifdef _WIN32

static bool find_target(ng_output *self, const char *file, int *open_descriptor) {
    *open_descriptor = -1;
    if (!ng_text_add_real_path(&self->target, file)) text_add(&self->target, file);
    return !self->target.failed;
}

static void take_over_rights(ng_output *self, int descriptor, const struct stat *earlier) {
    (void)descriptor;
    chmod(self->temporary.items, earlier->st_mode & 0777);
}

#else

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
static bool find_target(ng_output *self, const char *file, int *open_descriptor) {
    enum { MOST_LINKS = 40 };
    text *target = &self->target;
    text_add(target, file);
    for (int links = 0; links < MOST_LINKS && !target->failed; links++) {
        *open_descriptor = descriptor_named(target->items);
        char next[PATH_MAX];
        ssize_t length = readlink(target->items, next, sizeof next);
        if (*open_descriptor >= 0 || length <= 0) return true;
        target->count = next[0] == '/' ? 0 : ng_folder_length(target->items);
        ng_text_add_bytes(target, next, (size_t)length);
    }
    errno = target->failed ? ENOMEM : ELOOP;
    return false;
}

static void take_over_rights(ng_output *self, int descriptor, const struct stat *earlier) {
    self->is_copied_over = fchown(descriptor, earlier->st_uid, earlier->st_gid) != 0;
    fchmod(descriptor, self->is_copied_over ? 0600 : earlier->st_mode & 0777);
}

#endif

static FILE *stream_of(int descriptor) {
    if (descriptor < 0) return NULL;
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) close(descriptor);
    return stream;
}

static FILE *open_file(ng_output *self, const char *file) {
    int open_descriptor;
    if (!find_target(self, file, &open_descriptor)) return NULL;
    /* Opening it afresh would empty a log that the shell is appending to. */
    if (open_descriptor >= 0) return stream_of(dup(open_descriptor));
    file_kind kind = ng_file_kind(file);
    /* A pipe or a device cannot be replaced, and holds nothing to lose. */
    if (kind == FILE_OTHER || kind == FILE_FOLDER) return fopen(file, "wb");
    if (kind == FILE_REGULAR && access(file, W_OK) != 0) return NULL;
    int descriptor = create_temporary(self);
    struct stat earlier;
    if (descriptor >= 0 && stat(file, &earlier) == 0) take_over_rights(self, descriptor, &earlier);
    return stream_of(descriptor);
}

ng_status ng_output_open(const char *file, ng_output **output, ng_error *error) {
    NG_REQUIRE(output, error);
    if (file && !*file) return NG_FAIL(error, NG_ERROR_ARGUMENT, "the output file's name is empty");
    ng_output *made = ng_allocate_zeroed(NULL, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    if (file) text_add(&made->file, file);
    made->stream = file ? open_file(made, file) : stdout;
#ifdef _WIN32
    if (!file) _setmode(_fileno(stdout), O_BINARY);
#endif
    ng_status status = made->stream ? NG_OK : fail(made, errno, error);
    if (made->file.failed) status = NG_OUT_OF_MEMORY(error);
    if (status == NG_OK)
        *output = made;
    else
        ng_output_discard(made);
    return status;
}

ng_status ng_output_write(ng_output *output, const void *bytes, size_t size, ng_error *error) {
    NG_REQUIRE(output, error);
    NG_REQUIRE(bytes, error);
    if (!output->fault && fwrite(bytes, 1, size, output->stream) != size) output->fault = errno ? errno : EIO;
    return output->fault ? fail(output, output->fault, error) : NG_OK;
}

static bool copy_over(const ng_output *self) {
    FILE *from = fopen(self->temporary.items, "rb");
    if (!from) return false;
    FILE *to = fopen(self->target.items, "wb");
    bool is_copied = to != NULL;
    while (is_copied && !feof(from)) {
        char block[1 << 14];
        size_t size = fread(block, 1, sizeof block, from);
        is_copied = !ferror(from) && fwrite(block, 1, size, to) == size;
    }
    fclose(from);
    if (to && fclose(to) != 0) return false;
    return is_copied;
}

static bool put_in_place(ng_output *self) {
    if (self->is_copied_over) return copy_over(self);
#ifdef _WIN32
    bool is_stored = _commit(_fileno(self->stream)) == 0;
#else
    bool is_stored = fsync(fileno(self->stream)) == 0 || errno == EINVAL;
#endif
    is_stored = fclose(self->stream) == 0 && is_stored;
    self->stream = NULL;
#ifdef _WIN32
    if (is_stored) errno = EACCES;
    is_stored = is_stored && MoveFileExA(self->temporary.items, self->target.items, MOVEFILE_REPLACE_EXISTING);
#else
    is_stored = is_stored && rename(self->temporary.items, self->target.items) == 0;
#endif
    if (is_stored) self->temporary.count = 0;
    return is_stored;
}

ng_status ng_output_commit(ng_output *output, ng_error *error) {
    NG_REQUIRE(output, error);
    if (!output->fault && (fflush(output->stream) != 0 || (output->temporary.count > 0 && !put_in_place(output))))
        output->fault = errno;
    ng_status status = output->fault ? fail(output, output->fault, error) : NG_OK;
    ng_output_discard(output);
    return status;
}

void ng_output_discard(ng_output *output) {
    if (!output) return;
    if (output->stream && output->stream != stdout) fclose(output->stream);
    if (output->temporary.count > 0) remove(output->temporary.items);
    ng_text_free(&output->file);
    ng_text_free(&output->target);
    ng_text_free(&output->temporary);
    ng_release(NULL, output);
}

const char *ng_output_temporary_file(const ng_output *output) {
    return output && output->temporary.count > 0 ? output->temporary.items : NULL;
}

const char *ng_output_file(const ng_output *output) {
    return output->file.count > 0 ? output->file.items : NULL;
}

ng_status ng_text_flush(text *self, ng_output *output, ng_error *error) {
    if (self->failed) return NG_OUT_OF_MEMORY(error);
    size_t size = self->count;
    self->count = 0;
    return size > 0 ? ng_output_write(output, self->items, size, error) : NG_OK;
}

ng_status ng_text_drain(text *self, ng_output *output, ng_error *error) {
    return self->failed || self->count >= 1 << 16 ? ng_text_flush(self, output, error) : NG_OK;
}
