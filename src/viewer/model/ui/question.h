/* What the user is being asked about a file, and what waits for the answer. */
#ifndef NG_VIEWER_MODEL_UI_QUESTION_H
#define NG_VIEWER_MODEL_UI_QUESTION_H

#include "model/scene/scene_file.h"

typedef enum question_kind {
    ASK_NOTHING,
    ASK_SCENE_NAME,
    ASK_EXPORT_NAME,
    ASK_SCREENSHOT_NAME,
    ASK_OVERWRITE,
    ASK_DROP_COMMENTS,
    ASK_UNSAVED
} question_kind;

typedef enum next_step_kind { THEN_STAY, THEN_QUIT, THEN_OPEN } next_step_kind;

typedef struct file_dialog {
    question_kind question;
    question_kind purpose;    /* Which name was asked for. */
    next_step_kind next_step; /* What waits for the unsaved edits to be settled. */
    char name[NAME_BYTES];
    char file_to_open[NAME_BYTES]; /* For THEN_OPEN. */
    bool wants_screenshot;
} file_dialog;

static inline bool asks_for_name(question_kind question) {
    return question == ASK_SCENE_NAME || question == ASK_EXPORT_NAME || question == ASK_SCREENSHOT_NAME;
}

#endif
