#include "io/files.h"

#include <stdlib.h>
#include <sys/stat.h>

file_kind ng_file_kind(const char *file) {
    struct stat facts;
    if (stat(file, &facts) != 0) return FILE_ABSENT;
    if (S_ISREG(facts.st_mode)) return FILE_REGULAR;
    return S_ISDIR(facts.st_mode) ? FILE_FOLDER : FILE_OTHER;
}

static bool is_slash(char character) {
#ifdef _WIN32
    if (character == '\\') return true;
#endif
    return character == '/';
}

size_t ng_folder_length(const char *file) {
    size_t length = strlen(file);
    while (length > 0 && !is_slash(file[length - 1])) length--;
    return length;
}

/* Files written on Windows name others with backslashes. */
static void straighten_slashes(text *self, size_t from) {
    for (; from < self->count; from++) self->items[from] = (char)(self->items[from] == '\\' ? '/' : self->items[from]);
}

void ng_text_add_path_beside(text *self, const char *file, const char *name) {
    bool is_absolute = is_slash(name[0]) || (name[0] && name[1] == ':');
    ng_text_add_bytes(self, file, is_absolute ? 0 : ng_folder_length(file));
    size_t start = self->count;
    text_add(self, name);
    if (ng_file_kind(text_string(self)) == FILE_ABSENT) straighten_slashes(self, start);
}

bool ng_text_add_real_path(text *self, const char *file) {
    size_t start = self->count;
#ifdef _WIN32
    char *real = ng_file_kind(file) == FILE_ABSENT ? NULL : _fullpath(NULL, file, 0);
#else
    char *real = realpath(file, NULL);
#endif
    if (!real) return false;
    text_add(self, real);
    free(real);
    if (is_slash('\\')) straighten_slashes(self, start);
    return true;
}

void ng_text_add_relative_path(text *self, const char *file, const char *target) {
    text folder = {.allocator = self->allocator}, base = folder;
    ng_text_add_path_beside(&folder, file, ".");
    if (ng_text_add_real_path(&base, text_string(&folder))) text_add_char(&base, '/');
    const char *from = text_string(&base);
    size_t shared = 0;
    for (size_t n = 0; from[n] && from[n] == target[n]; n++) shared = from[n] == '/' ? n + 1 : shared;
    /* With only the root in common, the two are unlikely ever to move together. */
    if (shared <= 1) shared = 0;
    for (const char *at = from + shared; *at && shared > 0; at++) text_add(self, *at == '/' ? "../" : "");
    text_add(self, target + shared);
    self->failed = self->failed || folder.failed || base.failed;
    ng_text_free(&folder);
    ng_text_free(&base);
}
