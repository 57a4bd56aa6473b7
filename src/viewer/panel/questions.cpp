#include "viewer/panel/questions.h"

#include "viewer/panel/widgets.h"

#include <cstdint>
#include <string>

namespace {

void answer_button(viewer *self, const char *label, answer_kind answer) {
    if (ImGui::Button(label)) dialog_answer(self, answer);
    ImGui::SameLine();
}

void draw_folder(viewer *self) {
    const folder_listing &folder = self->dialog.folder;
    size_t chosen = SIZE_MAX;
    wrapped_text(folder.path, DIM_TEXT);
    ImGui::BeginChild(ImGui::GetID(folder.path), {0, ImGui::GetIO().DisplaySize.y * 0.4f}, true);
    draw_rows(folder.count, [&](size_t row) {
        std::string name = std::string(folder.entries[row].name) + (folder.entries[row].is_folder ? "/" : "");
        if (named_row(row, false, name.c_str())) chosen = row;
    });
    ImGui::EndChild();
    if (chosen != SIZE_MAX) dialog_choose_entry(self, chosen);
}

void draw_typed_answer(viewer *self) {
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(0)) ImGui::SetKeyboardFocusHere();
    /* A field keeps its own copy of the text while it is active, so each question and folder has its own field. */
    ImGui::PushID(self->dialog.folder.path);
    ImGui::PushID(self->dialog.question);
    ImGui::InputText("##name", self->dialog.name, sizeof self->dialog.name, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopID();
    ImGui::PopID();
    if (self->notice.is_fault) wrapped_text(self->notice.text, WARNING_TEXT);
}

void draw_question(viewer *self) {
    question_kind question = self->dialog.question;
    bool opens = question == ASK_FILE_TO_OPEN || asks_for_setting(question);
    if (self->dialog.reason) wrapped_text(self->dialog.reason, WARNING_TEXT);
    wrapped_text(describe_question(&self->dialog).text, PLAIN_TEXT);
    if (question == ASK_FILE_TO_OPEN) draw_folder(self);
    if (opens || asks_for_name(question)) draw_typed_answer(self);
    const char *yes = question == ASK_OVERWRITE ? "Replace (Return)" : "Save (Return)";
    answer_button(self, opens ? "Open (Return)" : yes, ANSWER_YES);
    const char *discard = self->dialog.next_step == THEN_RELOAD ? "Discard and reload" : "Discard";
    if (question == ASK_UNSAVED) answer_button(self, discard, ANSWER_DISCARD);
    answer_button(self, "Cancel (Escape)", ANSWER_CANCEL);
}

} // namespace

void draw_dialog(viewer *self) {
    ImVec2 window = ImGui::GetIO().DisplaySize;
    if (self->dialog.question != ASK_NOTHING) ImGui::OpenPopup("question");
    ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({ImGui::GetFontSize() * 31, 0});
    if (!ImGui::BeginPopupModal("question", nullptr, ImGuiWindowFlags_NoDecoration)) return;
    if (self->dialog.question == ASK_NOTHING)
        ImGui::CloseCurrentPopup();
    else
        draw_question(self);
    ImGui::EndPopup();
}
