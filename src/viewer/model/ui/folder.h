/* The folders in a folder, and the files there that navgrid may read. */
#ifndef NG_VIEWER_MODEL_UI_FOLDER_H
#define NG_VIEWER_MODEL_UI_FOLDER_H

#include "viewer/model/scene/scene_file.h"

#include <stddef.h>

typedef struct folder_entry {
    char name[256];
    bool is_folder;
} folder_entry;

/* Folders come first, and the first of those is "..". Hidden ones are left out. */
typedef struct folder_listing {
    char path[NAME_BYTES]; /* Absolute. */
    folder_entry *entries;
    size_t count;
} folder_listing;

/* False, with the listing as it was, if that is no folder that can be read. */
bool folder_list(folder_listing *self, const char *path);
/* Writes the whole name of something in it, which takes NAME_BYTES. An absolute name stays as it is. */
void folder_name_in(const folder_listing *self, const char *name, char *whole);

#endif
