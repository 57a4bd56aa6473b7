/* Writing beside a file, and renaming over it once the new one is whole. */
#include "io/output.h"

#include "io/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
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

static FILE *open_file(ng_output *self, const char *file) {
    file_kind kind = ng_file_kind(file);
    /* A pipe or a device cannot be replaced, and holds nothing to lose. */
    if (kind == FILE_OTHER || kind == FILE_FOLDER) return fopen(file, "wb");
    if (kind == FILE_REGULAR && access(file, W_OK) != 0) return NULL;
    if (!ng_text_add_real_path(&self->target, file)) text_add(&self->target, file);
    int descriptor = self->target.failed ? -1 : create_temporary(self);
    if (descriptor < 0) return NULL;
    struct stat earlier;
    if (stat(file, &earlier) == 0) chmod(self->temporary.items, earlier.st_mode & 0777);
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) close(descriptor);
    return stream;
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
    ng_status status = made->file.failed ? NG_OUT_OF_MEMORY(error) : made->stream ? NG_OK : fail(made, errno, error);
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

static bool put_in_place(ng_output *self) {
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
