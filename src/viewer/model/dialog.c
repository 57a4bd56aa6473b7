#include "model/dialog.h"

#include "model/files.h"

#include "arguments.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const char *ending_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && !strchr(dot, '/') ? dot : name + strlen(name);
}

static void ask_for_name(viewer *self, question_kind purpose, const char *ending) {
    const char *own = strcmp(self->file.name, "-") == 0 ? "navgrid" : self->file.name;
    snprintf(self->dialog.name, sizeof self->dialog.name, "%.*s%s", (int)(ending_of(own) - own), own, ending);
    self->dialog.question = self->dialog.purpose = purpose;
}

static void close_and_take_next_step(viewer *self) {
    file_dialog *dialog = &self->dialog;
    ng_error error;
    if (dialog->next_step == THEN_QUIT) self->wants_quit = true;
    if (dialog->next_step == THEN_OPEN)
        notice_check(&self->notice, files_open(self, dialog->file_to_open, NULL, &error), &error);
    dialog->question = ASK_NOTHING;
    dialog->next_step = THEN_STAY;
}

/* After a failure it asks for another name, so that quitting never goes ahead without the save. */
static void write_named_file(viewer *self) {
    file_dialog *dialog = &self->dialog;
    ng_error error;
    ng_status status = NG_OK;
    if (dialog->purpose == ASK_SCENE_NAME) status = files_save(self, dialog->name, &error);
    if (dialog->purpose == ASK_EXPORT_NAME) status = files_export(self, dialog->name, &error);
    dialog->wants_screenshot = dialog->purpose == ASK_SCREENSHOT_NAME;
    dialog->question = dialog->purpose;
    if (!notice_check(&self->notice, status, &error)) return;
    notice_show(&self->notice, "Wrote %s", dialog->name);
    close_and_take_next_step(self);
}

static ng_status check_name(const viewer *self, ng_error *error) {
    const file_dialog *dialog = &self->dialog;
    const char *ending = ending_of(dialog->name);
    bool is_scene = dialog->purpose == ASK_SCENE_NAME;
    if (scene_file_is(&self->file, dialog->name) && (!is_scene || self->file.is_import))
        return REFUSE(error, "that file is the input, and would be lost; choose another name");
    if (is_scene && !scene_file_is(&self->file, dialog->name) && strcasecmp(ending, ".yaml") != 0 &&
        strcasecmp(ending, ".yml") != 0 && strcasecmp(ending, ".json") != 0)
        return REFUSE(error, "a scene's name must end in .yaml or .json");
    if (dialog->purpose == ASK_SCREENSHOT_NAME && strcasecmp(ending, ".png") != 0)
        return REFUSE(error, "a screenshot's name must end in .png");
    return NG_OK;
}

static void take_name(viewer *self) {
    file_dialog *dialog = &self->dialog;
    ng_error error;
    if (!notice_check(&self->notice, check_name(self, &error), &error)) return;
    bool is_own = scene_file_is(&self->file, dialog->name);
    /* A file that does not load holds someone's half-finished work. */
    bool would_lose_content = !is_own || self->file.has_other_paths || *self->file.fault;
    if (would_lose_content && access(dialog->name, F_OK) == 0)
        dialog->question = ASK_OVERWRITE;
    else if (is_own && self->file.has_comments)
        dialog->question = ASK_DROP_COMMENTS;
    else
        write_named_file(self);
}

void ask_to_save_as(viewer *self) {
    ask_for_name(self, ASK_SCENE_NAME, "-edited.yaml");
}

void ask_to_save(viewer *self) {
    ask_to_save_as(self);
    if (self->file.is_import || self->file.has_other_paths || !scene_file_is(&self->file, self->file.name)) return;
    memcpy(self->dialog.name, self->file.name, sizeof self->dialog.name);
    take_name(self);
}

void ask_to_export(viewer *self) {
    ask_for_name(self, ASK_EXPORT_NAME, "-path.json");
}

void ask_for_screenshot(viewer *self) {
    ask_for_name(self, ASK_SCREENSHOT_NAME, "-view.png");
}

static void ask_about_unsaved_edits(viewer *self, next_step_kind next_step) {
    self->dialog.next_step = next_step;
    self->dialog.question = ASK_UNSAVED;
    if (history_is_saved(&self->doc.history)) close_and_take_next_step(self);
}

void ask_to_quit(viewer *self) {
    ask_about_unsaved_edits(self, THEN_QUIT);
}

void ask_to_open(viewer *self, const char *name) {
    snprintf(self->dialog.file_to_open, sizeof self->dialog.file_to_open, "%s", name);
    ask_about_unsaved_edits(self, THEN_OPEN);
}

void dialog_answer(viewer *self, answer_kind answer) {
    file_dialog *dialog = &self->dialog;
    if (dialog->question == ASK_NOTHING) return;
    if (answer == ANSWER_CANCEL) dialog->next_step = THEN_STAY;
    if (answer != ANSWER_YES)
        close_and_take_next_step(self);
    else if (dialog->question == ASK_UNSAVED)
        ask_to_save(self);
    else if (dialog->question == ASK_OVERWRITE || dialog->question == ASK_DROP_COMMENTS)
        write_named_file(self);
    else
        take_name(self);
}
