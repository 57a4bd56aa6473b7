#include "import/model/assimp_files.h"

typedef struct open_file {
    struct aiFile handle;
    const text *content;
    text own_content; /* Empty for the model itself. */
    size_t position;
} open_file;

static open_file *file_of(const struct aiFile *handle) {
    return (open_file *)(void *)handle->UserData;
}

static assimp_files *files_of(const struct aiFileIO *system) {
    return (assimp_files *)(void *)system->UserData;
}

static size_t read_items(struct aiFile *handle, char *into, size_t size, size_t count) {
    open_file *self = file_of(handle);
    if (size == 0 || count == 0) return 0;
    count = NG_MIN(count, (self->content->count - self->position) / size);
    memcpy(into, self->content->items + self->position, size * count);
    self->position += size * count;
    return count;
}

static size_t tell_position(struct aiFile *handle) {
    return file_of(handle)->position;
}

static size_t tell_size(struct aiFile *handle) {
    return file_of(handle)->content->count;
}

static aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    open_file *self = file_of(handle);
    if (origin == aiOrigin_CUR) offset += self->position;
    if (origin == aiOrigin_END) offset += self->content->count;
    if (offset > self->content->count) return aiReturn_FAILURE;
    self->position = offset;
    return aiReturn_SUCCESS;
}

static int hex_value(char digit) {
    static const char digits[] = "0123456789abcdef";
    const char *found = digit ? strchr(digits, lower_case(digit)) : NULL;
    return found ? (int)(found - digits) : -1;
}

/* A glTF names its files by URI, and Assimp hands that on as it is. */
static void add_unescaped(text *into, const char *uri) {
    for (const char *at = uri; *at; at++) {
        bool is_escape = *at == '%' && hex_value(at[1]) > 0 && hex_value(at[2]) >= 0;
        text_add_char(into, (char)(is_escape ? hex_value(at[1]) * 16 + hex_value(at[2]) : *at));
        if (is_escape) at += 2;
    }
}

static ng_status read_named_file(const assimp_files *files, const char *uri, text *content, ng_error *error) {
    source naming = *files->model;
    naming.error = error;
    source named = {0};
    text name = {.allocator = naming.content.allocator};
    text path = name;
    add_unescaped(&name, uri);
    ng_status status =
        name.failed ? NG_OUT_OF_MEMORY(error) : ng_source_read_beside(&named, &naming, text_string(&name), &path);
    if (status == NG_OK) status = ng_source_refuse_pointer(&named);
    *content = named.content;
    ng_text_free(&name);
    ng_text_free(&path);
    return status;
}

/* Assimp tries a name in several spellings. The first is the file's own, so its failure is the one to tell. */
static void note_failure(assimp_files *files, const ng_error *error) {
    if (files->failure.status == NG_OK || error->status == NG_ERROR_MEMORY) files->failure = *error;
}

static void close_file(struct aiFileIO *system, struct aiFile *handle) {
    open_file *self = file_of(handle);
    ng_text_free(&self->own_content);
    ng_release(files_of(system)->model->content.allocator, self);
}

static struct aiFile *open_for_reading(struct aiFileIO *system, const char *name, const char *mode) {
    (void)mode;
    assimp_files *files = files_of(system);
    ng_error error;
    open_file *made = ng_allocate_zeroed(files->model->content.allocator, 1, sizeof *made);
    if (!made) {
        ng_set_error(&files->failure, NG_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    made->handle = (struct aiFile){.ReadProc = read_items,
                                   .TellProc = tell_position,
                                   .FileSizeProc = tell_size,
                                   .SeekProc = seek,
                                   .UserData = (aiUserData)made};
    bool is_model = is_same_text(name, files->model_alias);
    made->content = is_model ? &files->model->content : &made->own_content;
    if (is_model) return &made->handle;
    if (read_named_file(files, name, &made->own_content, &error) == NG_OK) {
        if (files->failure.status == NG_ERROR_IO) files->failure.status = NG_OK;
        return &made->handle;
    }
    note_failure(files, &error);
    close_file(system, &made->handle);
    return NULL;
}

struct aiFileIO ng_assimp_file_system(assimp_files *files) {
    return (struct aiFileIO){.OpenProc = open_for_reading, .CloseProc = close_file, .UserData = (aiUserData)files};
}
