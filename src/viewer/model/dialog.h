/* The questions that come before opening or writing a file, or dropping edits, and what their answers do. */
#ifndef NG_VIEWER_MODEL_DIALOG_H
#define NG_VIEWER_MODEL_DIALOG_H

#include "viewer/model/viewer.h"

typedef enum answer_kind { ANSWER_YES, ANSWER_DISCARD, ANSWER_CANCEL } answer_kind;

void ask_to_save(viewer *self);
void ask_to_save_as(viewer *self);
void ask_to_export(viewer *self);
void ask_for_screenshot(viewer *self);
void ask_to_quit(viewer *self);
void ask_to_open(viewer *self, const char *name);
void ask_to_open_example(viewer *self, size_t entry);
void ask_to_start_afresh(viewer *self);
/* With a list of the files beside the present one. */
void ask_which_to_open(viewer *self);
/* Enters a folder of that list, or opens a file. */
void dialog_choose_entry(viewer *self, size_t entry);
/* The question that would supply what a file was refused for lacking, or ASK_NOTHING. */
question_kind setting_lacked(const ng_error *error);
/* The file is opened once it has all that it needs. */
void ask_for_setting(viewer *self, const scene_file *file, question_kind setting);
/* Whether there is no such file, and a scene could be saved under that name or with .yaml added. */
bool could_be_new_scene(const char *name);
void dialog_answer(viewer *self, answer_kind answer);

#endif
