#include "viewer/panel/view_text.h"

#include "viewer/panel/widgets.h"

#include <algorithm>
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

namespace {

constexpr ImU32 BACKING = IM_COL32(18, 22, 30, 230);

/* Stacks boxes of text from a corner of the view, downwards or upwards. They take no input. */
struct text_stack {
    float x, y;
    bool grows_down;
    float right;

    void add(const char *text, ImU32 colour) {
        if (!*text) return;
        float size = ImGui::GetFontSize();
        float pad = size / 2;
        float wrap = right - x - 2 * pad;
        ImVec2 extent = ImGui::CalcTextSize(text, nullptr, false, wrap);
        float height = extent.y + pad * 1.5f;
        float top = grows_down ? y : y - height;
        ImDrawList *canvas = ImGui::GetBackgroundDrawList();
        canvas->AddRectFilled({x, top}, {x + extent.x + 2 * pad, top + height}, BACKING, pad / 2);
        canvas->AddText(ImGui::GetFont(), size, {x + pad, top + pad * 0.75f}, colour, text, nullptr, wrap);
        float step = height + pad / 2;
        y += grows_down ? step : -step;
    }
};

void draw_scores(const viewer *self, float left) {
    float cell_pixels = static_cast<float>(self->doc.world_info.cell_size) / camera_pixel_size(&self->camera);
    float size = std::min(cell_pixels / 4.5f, ImGui::GetFontSize());
    for (size_t n = 0; n < self->labels.count; n++) {
        const score_label &label = self->labels.items[n];
        ImVec2 extent = ImGui::GetFont()->CalcTextSizeA(size, 1000, 0, label.text);
        ImVec2 at = {left + label.at.raw[0] - extent.x / 2, label.at.raw[1] - extent.y / 2};
        ImGui::GetBackgroundDrawList()->AddText(ImGui::GetFont(), size, at, IM_COL32(16, 20, 30, 255), label.text);
    }
}

void draw_selection_box(const pointer_state &pointer, float left) {
    if (pointer.grip != GRIP_BOX || !pointer.has_moved) return;
    ImVec2 least = {left + std::min(pointer.at.raw[0], pointer.pressed_at.raw[0]),
                    std::min(pointer.at.raw[1], pointer.pressed_at.raw[1])};
    ImVec2 most = {left + std::max(pointer.at.raw[0], pointer.pressed_at.raw[0]),
                   std::max(pointer.at.raw[1], pointer.pressed_at.raw[1])};
    ImGui::GetBackgroundDrawList()->AddRectFilled(least, most, IM_COL32(60, 130, 240, 50));
    ImGui::GetBackgroundDrawList()->AddRect(least, most, IM_COL32(30, 90, 210, 255));
}

void draw_mark(const sketch_mark &mark, ImVec2 at) {
    ImDrawList *canvas = ImGui::GetBackgroundDrawList();
    ImU32 colour = as_colour(mark.colour);
    float size = mark.size;
    ImVec2 ahead = {mark.heading.raw[0] * size, mark.heading.raw[1] * size};
    ImVec2 extent = ImGui::CalcTextSize(mark.text);
    if (mark.kind == MARK_DOT) {
        canvas->AddCircleFilled(at, size, colour);
        canvas->AddText({at.x - extent.x / 2, at.y - extent.y * 0.58f}, IM_COL32_WHITE, mark.text);
    } else if (mark.kind == MARK_SQUARE) {
        canvas->AddRectFilled({at.x - size, at.y - size}, {at.x + size, at.y + size}, colour);
    } else if (mark.kind == MARK_ARROWHEAD) {
        ImVec2 base = {at.x - 2.4f * ahead.x, at.y - 2.4f * ahead.y};
        canvas->AddTriangleFilled(at, {base.x - ahead.y, base.y + ahead.x}, {base.x + ahead.y, base.y - ahead.x},
                                  colour);
    } else {
        float right = ImGui::GetIO().DisplaySize.x;
        text_stack{std::min(at.x, right - extent.x - 2 * ImGui::GetFontSize()), at.y, true, right}.add(mark.text,
                                                                                                       PLAIN_TEXT);
    }
}

void draw_sketch(const viewer *self, float left) {
    static sketch made;
    sketch_view(&made, self);
    auto placed = [left](vec2s point) { return ImVec2{left + point.raw[0], point.raw[1]}; };
    for (size_t n = 0; n < made.line_count; n++) {
        const sketch_line &line = made.lines[n];
        ImGui::GetBackgroundDrawList()->AddLine(placed(line.from), placed(line.to), as_colour(line.colour), line.width);
    }
    for (size_t n = 0; n < made.mark_count; n++) draw_mark(made.marks[n], placed(made.marks[n].at));
}

} // namespace

void draw_view_text(viewer *self, float left) {
    float margin = ImGui::GetFontSize() * 0.7f;
    draw_scores(self, left);
    draw_selection_box(self->pointer, left);
    draw_sketch(self, left);
    ImVec2 window = ImGui::GetIO().DisplaySize;
    text_stack top = {left + margin, margin, true, window.x - 7 * ImGui::GetFontSize()};
    text_stack bottom = {left + margin, window.y - margin, false, window.x - margin};
    const ng_path *path = route_path(&self->routes, self->doc.selected_path);
    top.add(describe_outcome(&self->routes, &self->doc).text,
            !path || ng_path_outcome(path) == NG_FOUND ? PLAIN_TEXT : WARNING_TEXT);
    top.add(describe_figures(&self->routes, &self->doc).text, DIM_TEXT);
    top.add(self->file.fault, WARNING_TEXT);
    top.add(describe_floor(&self->doc).text, WARNING_TEXT);
    top.add(self->notice.text, self->notice.is_fault ? WARNING_TEXT : PLAIN_TEXT);
    /* In a small view the hints would wrap until they hid the scene. */
    sentence hints = describe_controls(self->tools.chosen, self->is_commanding, &self->doc);
    bool help_fits = ImGui::CalcTextSize(hints.text, nullptr, false, window.x - left - 4 * margin).y < window.y / 5;
    if (self->shows_help && help_fits) bottom.add(hints.text, DIM_TEXT);
    picture_sources from = viewer_sources(self);
    bottom.add(describe_hover(&from).text, PLAIN_TEXT);
    draw_dialog(self);
}
