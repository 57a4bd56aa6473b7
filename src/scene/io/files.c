#include "scene/io/files.h"

/* Files written on Windows name others with backslashes. */
static void straighten_slashes(text *self, size_t from) {
    for (; from < self->count; from++) self->items[from] = (char)(self->items[from] == '\\' ? '/' : self->items[from]);
}

void ng_text_add_path_beside(text *self, const char *file, const char *name) {
    bool is_absolute = name[0] && (strchr(SLASHES, name[0]) || name[1] == ':');
    ng_text_add_bytes(self, file, is_absolute ? 0 : ng_folder_length(file));
    size_t start = self->count;
    text_add(self, name);
    if (ng_file_kind(text_string(self)) == FILE_ABSENT) straighten_slashes(self, start);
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
