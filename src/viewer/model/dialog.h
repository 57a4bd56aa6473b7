/* The questions that come before writing a file or dropping edits, and what their answers do. */
#ifndef NG_VIEWER_MODEL_DIALOG_H
#define NG_VIEWER_MODEL_DIALOG_H

#include "model/viewer.h"

typedef enum answer_kind { ANSWER_YES, ANSWER_DISCARD, ANSWER_CANCEL } answer_kind;

void ask_to_save(viewer *self);
void ask_to_save_as(viewer *self);
void ask_to_export(viewer *self);
void ask_for_screenshot(viewer *self);
void ask_to_quit(viewer *self);
void ask_to_open(viewer *self, const char *name);
void dialog_answer(viewer *self, answer_kind answer);

#endif
