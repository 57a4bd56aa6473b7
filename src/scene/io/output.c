/* Writing beside a file, and renaming over it once the new one is whole. */
#include "scene/io/output.h"

#include "scene/io/system.h"

#include <errno.h>

struct ng_output {
    FILE *stream;
    text file, target, temporary; /* As named, with links followed, and as written meanwhile. */
    text spare;                   /* The whole output, for as long as the target is being copied over. */
    int fault;                    /* The errno of the first write that failed. */
    bool is_copied_over;          /* Renaming would give the file another owner. */
};

static ng_status fail(const ng_output *output, int fault, ng_error *error) {
    const char *name = output->file.count > 0 ? output->file.items : "standard output";
    if (output->spare.count > 0)
        return NG_FAIL(error, NG_ERROR_IO, "cannot write %s: %s; the whole output is kept in %s", name, strerror(fault),
                       output->spare.items);
    return NG_FAIL(error, NG_ERROR_IO, "cannot write %s: %s", name, strerror(fault));
}

static FILE *create_temporary(ng_output *self) {
    for (int attempt = 0; attempt < 1000; attempt++) {
        self->temporary.count = 0;
        ng_text_add_bytes(&self->temporary, self->target.items, ng_folder_length(self->target.items));
        ng_text_format(&self->temporary, ".navgrid-%ld-%d.tmp", ng_process_number(), attempt);
        FILE *stream = self->temporary.failed ? NULL : ng_create_file(self->temporary.items);
        if (stream) return stream;
        if (self->temporary.failed || errno != EEXIST) break;
    }
    self->temporary.count = 0;
    return NULL;
}

static FILE *open_file(ng_output *self, const char *file) {
    FILE *stream = NULL;
    if (!ng_find_target(&self->target, file, &stream)) return NULL;
    /* Opening it afresh would empty a log that the shell is appending to. */
    if (stream) return stream;
    file_kind kind = ng_file_kind(file);
    /* A pipe or a device cannot be replaced, and holds nothing to lose. */
    if (kind == FILE_OTHER || kind == FILE_FOLDER) return ng_open_to_write(file);
    if (kind == FILE_REGULAR && !ng_is_writable(file)) return NULL;
    stream = create_temporary(self);
    self->is_copied_over = stream && !ng_take_over_rights(stream, file);
    return stream;
}

ng_status ng_output_open(const char *file, ng_output **output, ng_error *error) {
    NG_REQUIRE(output, error);
    if (file && !*file) return NG_FAIL(error, NG_ERROR_ARGUMENT, "the output file's name is empty");
    ng_output *made = ng_allocate_zeroed(NULL, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    if (file) text_add(&made->file, file);
    made->stream = file ? open_file(made, file) : ng_as_binary(stdout);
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

static bool copy_file(const char *file, const char *target) {
    FILE *from = ng_open_to_read(file);
    if (!from) return false;
    FILE *to = ng_open_to_write(target);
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

/* The copy empties the target first. So the output moves to a name that no failure or interrupt removes. */
static bool copy_over(ng_output *self) {
    ng_text_format(&self->spare, "%s.whole", self->temporary.items);
    if (self->spare.failed || !ng_replace_file(self->temporary.items, self->spare.items)) {
        self->spare.count = 0;
        return false;
    }
    self->temporary.count = 0;
    if (!copy_file(self->spare.items, self->target.items)) return false;
    ng_remove_file(self->spare.items);
    return true;
}

static bool put_in_place(ng_output *self) {
    if (self->is_copied_over) return copy_over(self);
    bool is_stored = ng_store(self->stream);
    is_stored = fclose(self->stream) == 0 && is_stored;
    self->stream = NULL;
    is_stored = is_stored && ng_replace_file(self->temporary.items, self->target.items);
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
    if (output->temporary.count > 0) ng_remove_file(output->temporary.items);
    ng_text_free(&output->file);
    ng_text_free(&output->target);
    ng_text_free(&output->temporary);
    ng_text_free(&output->spare);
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
