#include "viewer/model/dialog.h"

#include "viewer/model/files.h"

#include "cli/arguments.h"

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
    if (!*own) own = "level";
    /* An example's folder is not the user's. */
    if (self->file.is_example && strrchr(own, '/')) own = strrchr(own, '/') + 1;
    snprintf(self->dialog.name, sizeof self->dialog.name, "%.*s%s", (int)(ending_of(own) - own), own, ending);
    self->dialog.question = self->dialog.purpose = purpose;
    self->dialog.reason = NULL;
}

question_kind setting_lacked(const ng_error *error) {
    if (strcmp(error->field, "options.node_radius") == 0) return ASK_NODE_RADIUS;
    return strcmp(error->field, "options.size") == 0 ? ASK_WORLD_SIZE : ASK_NOTHING;
}

void ask_for_setting(viewer *self, const scene_file *file, question_kind setting) {
    self->dialog.to_open = *file;
    self->dialog.question = setting;
    snprintf(self->dialog.name, sizeof self->dialog.name, "%s", setting == ASK_NODE_RADIUS ? "0.5" : "20,20");
}

/* A setting that is refused is asked for again, with the reason. */
static void open_waiting_file(viewer *self) {
    file_dialog *dialog = &self->dialog;
    question_kind answered = dialog->question;
    ng_error error;
    ng_status status = files_show(self, &dialog->to_open, &error);
    dialog->question = status == NG_OK ? ASK_NOTHING : setting_lacked(&error);
    notice_clear(&self->notice);
    if (status != NG_OK && asks_for_setting(answered) && dialog->question == ASK_NOTHING) dialog->question = answered;
    if (dialog->question == ASK_NOTHING || dialog->question == answered)
        notice_check(&self->notice, status, &error);
    else
        ask_for_setting(self, &dialog->to_open, dialog->question);
}

static void close_and_take_next_step(viewer *self) {
    file_dialog *dialog = &self->dialog;
    ng_error error;
    dialog->question = ASK_NOTHING;
    dialog->reason = NULL;
    if (dialog->next_step == THEN_QUIT) self->wants_quit = true;
    if (dialog->next_step == THEN_RELOAD) files_reload(self);
    if (dialog->next_step == THEN_OPEN) open_waiting_file(self);
    if (dialog->next_step == THEN_START_AFRESH)
        notice_check(&self->notice, files_start_afresh(self, "", NULL, &error), &error);
    dialog->next_step = THEN_STAY;
}

static void take_setting(viewer *self) {
    file_dialog *dialog = &self->dialog;
    scene_file *file = &dialog->to_open;
    if (dialog->question == ASK_NODE_RADIUS)
        snprintf(file->node_radius, sizeof file->node_radius, "%.31s", dialog->name);
    else
        snprintf(file->world_size, sizeof file->world_size, "%.63s", dialog->name);
    open_waiting_file(self);
}

static bool has_scene_ending(const char *name) {
    const char *ending = ending_of(name);
    return strcasecmp(ending, ".yaml") == 0 || strcasecmp(ending, ".yml") == 0 || strcasecmp(ending, ".json") == 0 ||
           strcasecmp(ending, ".nav") == 0;
}

bool could_be_new_scene(const char *name) {
    return strcmp(name, "-") != 0 && (has_scene_ending(name) || !*ending_of(name)) && access(name, F_OK) != 0;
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
    /* The file that is open is now the one just written. */
    if (dialog->next_step == THEN_RELOAD) dialog->next_step = THEN_STAY;
    close_and_take_next_step(self);
}

static ng_status check_name(const viewer *self, ng_error *error) {
    const file_dialog *dialog = &self->dialog;
    const char *ending = ending_of(dialog->name);
    bool is_scene = dialog->purpose == ASK_SCENE_NAME;
    if (scene_file_is(&self->file, dialog->name) && (!is_scene || self->file.is_import))
        return REFUSE(error, "that file is the input, and would be lost; choose another name");
    if (is_scene && !scene_file_is(&self->file, dialog->name) && !has_scene_ending(dialog->name))
        return REFUSE(error, "a scene's name must end in .yaml, .json or .nav");
    if (dialog->purpose == ASK_SCREENSHOT_NAME && strcasecmp(ending, ".png") != 0)
        return REFUSE(error, "a screenshot's name must end in .png");
    return NG_OK;
}

/* Why the scene's own file holds something that the scene does not, or NULL. */
static const char *reason_to_keep(const scene_file *file) {
    if (scene_file_has_changed(file)) return CHANGED_OUTSIDE;
    return scene_file_is_overridden(file) ? "Flags have replaced some of the settings in the scene's file." : NULL;
}

static void take_name(viewer *self, bool may_drop_comments) {
    file_dialog *dialog = &self->dialog;
    ng_error error;
    if (!notice_check(&self->notice, check_name(self, &error), &error)) return;
    bool is_own = scene_file_is(&self->file, dialog->name);
    dialog->reason = is_own ? reason_to_keep(&self->file) : NULL;
    if (is_own ? dialog->reason != NULL : access(dialog->name, F_OK) == 0)
        dialog->question = ASK_OVERWRITE;
    else if (is_own && self->file.has_comments && !may_drop_comments)
        dialog->question = ASK_DROP_COMMENTS;
    else
        write_named_file(self);
}

void ask_to_save_as(viewer *self) {
    bool is_unwritten = self->file.is_new && !stamp_of(self->file.name).exists;
    bool is_baked = self->doc.scene_info.flags & NG_SCENE_IS_BAKED;
    ask_for_name(self, ASK_SCENE_NAME, is_baked ? "-edited.nav" : is_unwritten ? ".yaml" : "-edited.yaml");
}

void ask_to_save(viewer *self) {
    ask_to_save_as(self);
    bool is_named = self->file.is_new ? has_scene_ending(self->file.name) : scene_file_is(&self->file, self->file.name);
    if (self->file.is_import || !is_named) return;
    self->dialog.reason = reason_to_keep(&self->file);
    if (self->dialog.reason) return;
    memcpy(self->dialog.name, self->file.name, sizeof self->dialog.name);
    take_name(self, false);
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
    self->dialog.reason = NULL;
    if (history_is_saved(&self->doc.history)) close_and_take_next_step(self);
}

void ask_to_quit(viewer *self) {
    ask_about_unsaved_edits(self, THEN_QUIT);
}

void ask_to_open(viewer *self, const char *name) {
    scene_file_init(&self->dialog.to_open, name, stamp_of(name), NULL);
    ask_about_unsaved_edits(self, THEN_OPEN);
}

void ask_to_open_example(viewer *self, size_t entry) {
    char name[NAME_BYTES];
    folder_name_in(&self->examples, self->examples.entries[entry].name, name);
    scene_file_init(&self->dialog.to_open, name, stamp_of(name), NULL);
    self->dialog.to_open.is_example = true;
    ask_about_unsaved_edits(self, THEN_OPEN);
}

void ask_to_start_afresh(viewer *self) {
    ask_about_unsaved_edits(self, THEN_START_AFRESH);
}

void ask_which_to_open(viewer *self) {
    file_dialog *dialog = &self->dialog;
    char folder[NAME_BYTES];
    const char *slash = self->file.is_example ? NULL : strrchr(self->file.name, '/');
    snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - self->file.name) : 0, self->file.name);
    if (!folder_list(&dialog->folder, folder)) folder_list(&dialog->folder, ".");
    dialog->name[0] = '\0';
    dialog->question = ASK_FILE_TO_OPEN;
}

static void take_file_to_open(viewer *self) {
    file_dialog *dialog = &self->dialog;
    char whole[NAME_BYTES];
    folder_name_in(&dialog->folder, dialog->name, whole);
    if (folder_list(&dialog->folder, whole))
        dialog->name[0] = '\0';
    else
        ask_to_open(self, whole);
}

void dialog_choose_entry(viewer *self, size_t entry) {
    snprintf(self->dialog.name, sizeof self->dialog.name, "%s", self->dialog.folder.entries[entry].name);
    take_file_to_open(self);
}

void dialog_answer(viewer *self, answer_kind answer) {
    file_dialog *dialog = &self->dialog;
    if (dialog->question == ASK_NOTHING) return;
    if (answer == ANSWER_CANCEL) dialog->next_step = THEN_STAY;
    if (answer != ANSWER_YES)
        close_and_take_next_step(self);
    else if (dialog->question == ASK_FILE_TO_OPEN)
        take_file_to_open(self);
    else if (asks_for_setting(dialog->question))
        take_setting(self);
    else if (dialog->question == ASK_UNSAVED)
        ask_to_save(self);
    else if (dialog->question == ASK_OVERWRITE)
        write_named_file(self);
    else if (dialog->question == ASK_DROP_COMMENTS)
        take_name(self, true);
    else
        take_name(self, false);
}
