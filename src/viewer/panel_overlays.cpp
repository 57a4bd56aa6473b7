/* Text over the 3D view: the status, the hovered cell, the controls, the scores and questions. */
#include "panel.h"

namespace {

constexpr const char *CONTROLS =
    "Drag the start, the goal or an obstacle.  Click the ground: goal.  Shift-click: start.\n"
    "Drag the ground: orbit.  Shift-drag or middle drag: pan.  Wheel: zoom.\n"
    "Return: search.  Space: walk.  F: frame.  T: from above.  Tab: panel.  H: hide this.";

/* Stacks boxes of text from a corner of the view, downwards or upwards. They take no input. */
struct text_stack {
    float x, y, direction;

    void add(const char *text, ImU32 colour) {
        if (!*text) return;
        float size = ImGui::GetFontSize(), pad = size / 2, wrap = ImGui::GetIO().DisplaySize.x - x - 4 * pad;
        ImVec2 extent = ImGui::CalcTextSize(text, nullptr, false, wrap);
        float height = extent.y + pad * 1.5f, top = direction > 0 ? y : y - height;
        ImDrawList *canvas = ImGui::GetBackgroundDrawList();
        canvas->AddRectFilled({x, top}, {x + extent.x + 2 * pad, top + height}, IM_COL32(18, 22, 30, 215), pad / 2);
        canvas->AddText(ImGui::GetFont(), size, {x + pad, top + pad * 0.75f}, colour, text, nullptr, wrap);
        y += direction * (height + pad / 2);
    }
};

void draw_scores(const viewer *self, float left) {
    for (size_t n = 0; n < self->label_count; n++) {
        const score_label &label = self->labels[n];
        constexpr float SIZE = 13;
        ImVec2 extent = ImGui::GetFont()->CalcTextSizeA(SIZE, 1000, 0, label.text);
        ImVec2 at = {left + label.at.raw[0] - extent.x / 2, label.at.raw[1] - extent.y / 2};
        ImGui::GetBackgroundDrawList()->AddText(ImGui::GetFont(), SIZE, at, IM_COL32(16, 20, 30, 255), label.text);
    }
}

void answer_button(viewer *self, const char *label, answer_kind answer) {
    if (ImGui::Button(label)) dialog_answer(self, answer);
    ImGui::SameLine();
}

void draw_question(viewer *self) {
    question_kind question = self->dialog.question;
    wrapped_text(describe_question(self).text, PLAIN_TEXT);
    if (question <= ASK_SCREENSHOT_NAME) {
        ImGui::SetNextItemWidth(-1);
        if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(0)) ImGui::SetKeyboardFocusHere();
        ImGui::InputText("##name", self->dialog.name, sizeof self->dialog.name);
        if (self->notice_is_fault) wrapped_text(self->notice, WARNING_TEXT);
    }
    answer_button(self, question == ASK_OVERWRITE ? "Replace (Return)" : "Save (Return)", ANSWER_YES);
    if (question == ASK_UNSAVED) answer_button(self, "Discard", ANSWER_DISCARD);
    answer_button(self, "Cancel (Escape)", ANSWER_CANCEL);
}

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

} // namespace

void draw_overlays(viewer *self, float left) {
    float margin = ImGui::GetFontSize() * 0.7f;
    draw_scores(self, left);
    text_stack top = {left + margin, margin, 1}, bottom = {left + margin, ImGui::GetIO().DisplaySize.y - margin, -1};
    const ng_path *path = route_path(self, self->selected_path);
    top.add(describe_outcome(self).text, !path || ng_path_outcome(path) == NG_FOUND ? PLAIN_TEXT : WARNING_TEXT);
    top.add(describe_figures(self).text, DIM_TEXT);
    top.add(self->file.fault, WARNING_TEXT);
    top.add(describe_floor(self).text, WARNING_TEXT);
    top.add(self->notice, self->notice_is_fault ? WARNING_TEXT : PLAIN_TEXT);
    if (self->shows_help) bottom.add(CONTROLS, DIM_TEXT);
    bottom.add(describe_hover(self).text, PLAIN_TEXT);
    draw_dialog(self);
}
