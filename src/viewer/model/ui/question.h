/* What the user is being asked about a file, and what waits for the answer. */
#ifndef NG_VIEWER_MODEL_UI_QUESTION_H
#define NG_VIEWER_MODEL_UI_QUESTION_H

#include "viewer/model/scene/scene_file.h"

#include <stddef.h>

/* The folders in a folder, and the files there that navgrid may read. */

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

typedef enum question_kind {
    ASK_NOTHING,
    ASK_SCENE_NAME,
    ASK_EXPORT_NAME,
    ASK_SCREENSHOT_NAME,
    ASK_FILE_TO_OPEN,
    ASK_NODE_RADIUS,
    ASK_WORLD_SIZE,
    ASK_OVERWRITE,
    ASK_DROP_COMMENTS,
    ASK_UNSAVED
} question_kind;

typedef enum next_step_kind { THEN_STAY, THEN_QUIT, THEN_OPEN, THEN_RELOAD, THEN_START_AFRESH } next_step_kind;

typedef struct file_dialog {
    question_kind question;
    question_kind purpose;    /* Which name was asked for. */
    next_step_kind next_step; /* What waits for the unsaved edits to be settled. */
    const char *reason;       /* Why it is asked, or NULL if the question tells. */
    char name[NAME_BYTES];    /* Or a setting, as it is typed. */
    scene_file to_open;       /* For THEN_OPEN. */
    folder_listing folder;    /* For ASK_FILE_TO_OPEN. */
    bool wants_screenshot;
} file_dialog;

#define CHANGED_OUTSIDE "Another program has changed the scene's file."

static inline bool asks_for_setting(question_kind question) {
    return question == ASK_NODE_RADIUS || question == ASK_WORLD_SIZE;
}

static inline bool asks_for_name(question_kind question) {
    return question == ASK_SCENE_NAME || question == ASK_EXPORT_NAME || question == ASK_SCREENSHOT_NAME;
}

#endif
