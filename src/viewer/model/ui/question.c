#include "viewer/model/ui/question.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

void folder_name_in(const folder_listing *self, const char *name, char *whole) {
    bool is_at_root = strcmp(self->path, "/") == 0;
    if (*name == '/' || snprintf(whole, NAME_BYTES, "%s/%s", is_at_root ? "" : self->path, name) >= NAME_BYTES)
        snprintf(whole, NAME_BYTES, "%s", name);
}

static bool may_be_read(const char *name) {
    static const char *const endings[] = {".yaml", ".yml", ".json", ".nav", ".unity", ".obj", ".gltf",
                                          ".glb",  ".fbx", ".dae",  ".stl", ".ply",   ".map", ".png",
                                          ".pgm",  ".pbm", ".ppm",  ".jpg", ".jpeg",  ".bmp"};
    const char *ending = strrchr(name, '.');
    for (size_t n = 0; ending && n < sizeof endings / sizeof *endings; n++) {
        if (strcasecmp(ending, endings[n]) == 0) return true;
    }
    return false;
}

static int compare_entries(const void *first, const void *second) {
    const folder_entry *a = first;
    const folder_entry *b = second;
    return a->is_folder != b->is_folder ? b->is_folder - a->is_folder : strcasecmp(a->name, b->name);
}

static void add_entry(folder_listing *self, const char *name) {
    char whole[NAME_BYTES];
    struct stat facts;
    folder_name_in(self, name, whole);
    if (stat(whole, &facts) != 0 || !(S_ISDIR(facts.st_mode) || may_be_read(name))) return;
    folder_entry *added = &self->entries[self->count++];
    snprintf(added->name, sizeof added->name, "%s", name);
    added->is_folder = S_ISDIR(facts.st_mode);
}

bool folder_list(folder_listing *self, const char *path) {
    char *real = realpath(path, NULL);
    struct dirent **found = NULL;
    int count = real && strlen(real) < NAME_BYTES ? scandir(real, &found, NULL, NULL) : -1;
    folder_entry *entries = count < 0 ? NULL : calloc((size_t)count + 1, sizeof *entries);
    if (entries) {
        free(self->entries);
        *self = (folder_listing){.entries = entries, .count = 1};
        entries[0] = (folder_entry){"..", true};
        snprintf(self->path, sizeof self->path, "%s", real);
    }
    for (int n = 0; n < count; n++) {
        if (entries && found[n]->d_name[0] != '.') add_entry(self, found[n]->d_name);
        free(found[n]);
    }
    if (entries) qsort(entries + 1, self->count - 1, sizeof *entries, compare_entries);
    free((void *)found);
    free(real);
    return entries != NULL;
}
