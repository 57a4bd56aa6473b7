#include "panel/view_text.h"

#include "panel/widgets.h"

#include <algorithm>

namespace {

constexpr ImU32 BACKING = IM_COL32(18, 22, 30, 230);
constexpr const char *CONTROLS =
    "Drag the start, the goal or an obstacle.  Click the ground: goal.  Shift-click: start.\n"
    "Drag the ground: orbit.  Shift-drag or middle drag: pan.  Wheel: zoom.\n"
    "Return: search.  Space: walk.  F: frame.  T: from above.  Tab: panel.  H: hide this.";
constexpr const char *COMMAND_CONTROLS =
    "Drag: select with a box.  Click: send those selected; with Shift, in formation.\n"
    "Click with none selected: add a group.  Escape: select none.  U: back to editing.\n"
    "Right drag: orbit.  Middle drag: pan.  Wheel: zoom.  Space: play or pause.";
constexpr const char *GROUND_CONTROLS = "PageDown, PageUp: cut away storeys.  Right-click: select a piece of ground.";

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

/* In the top right corner, unless it would cover much of the view. Returns where other text must end. */
float draw_legend(const viewer *self, float left, float right, float top) {
    legend colours = describe_colours(self);
    float size = ImGui::GetFontSize();
    float pad = size / 2;
    float line = size * 1.2f;
    float widest = 0;
    for (size_t n = 0; n < colours.count; n++)
        widest = std::max(widest, ImGui::CalcTextSize(colours.entries[n].meaning).x);
    float x = right - widest - size - 3 * pad;
    if (colours.count == 0 || 3 * (right - x) > right - left) return right;
    ImDrawList *canvas = ImGui::GetBackgroundDrawList();
    canvas->AddRectFilled({x, top}, {right, top + line * static_cast<float>(colours.count) + 1.6f * pad}, BACKING,
                          pad / 2);
    for (size_t n = 0; n < colours.count; n++) {
        float y = top + pad + line * static_cast<float>(n);
        const legend_entry &entry = colours.entries[n];
        ImVec2 centre = {x + pad + size / 2, y + size / 2};
        canvas->AddCircleFilled(centre, size * 0.42f, IM_COL32(entry.colour.r, entry.colour.g, entry.colour.b, 255));
        canvas->AddCircle(centre, size * 0.42f, DIM_TEXT);
        canvas->AddText({x + size + 2 * pad, y}, PLAIN_TEXT, entry.meaning);
    }
    return x - pad;
}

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

void answer_button(viewer *self, const char *label, answer_kind answer) {
    if (ImGui::Button(label)) dialog_answer(self, answer);
    ImGui::SameLine();
}

void draw_question(viewer *self) {
    question_kind question = self->dialog.question;
    wrapped_text(describe_question(&self->dialog).text, PLAIN_TEXT);
    if (asks_for_name(question)) {
        ImGui::SetNextItemWidth(-1);
        if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(0)) ImGui::SetKeyboardFocusHere();
        ImGui::InputText("##name", self->dialog.name, sizeof self->dialog.name);
        if (self->notice.is_fault) wrapped_text(self->notice.text, WARNING_TEXT);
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

void draw_view_text(viewer *self, float left) {
    float margin = ImGui::GetFontSize() * 0.7f;
    draw_scores(self, left);
    draw_selection_box(self->pointer, left);
    ImVec2 window = ImGui::GetIO().DisplaySize;
    text_stack top = {left + margin, margin, true, draw_legend(self, left, window.x - margin, margin)};
    text_stack bottom = {left + margin, window.y - margin, false, window.x - margin};
    const ng_path *path = route_path(&self->routes, self->doc.selected_path);
    top.add(describe_outcome(&self->routes, &self->doc).text,
            !path || ng_path_outcome(path) == NG_FOUND ? PLAIN_TEXT : WARNING_TEXT);
    top.add(describe_figures(&self->routes, &self->doc).text, DIM_TEXT);
    top.add(self->file.fault, WARNING_TEXT);
    top.add(describe_floor(&self->doc).text, WARNING_TEXT);
    top.add(self->notice.text, self->notice.is_fault ? WARNING_TEXT : PLAIN_TEXT);
    /* In a small view the controls would wrap until they hid the scene. The panel lists the keys too. */
    bool help_fits = ImGui::CalcTextSize(CONTROLS, nullptr, false, window.x - left - 4 * margin).y < window.y / 4;
    if (self->shows_help && help_fits) bottom.add(self->is_commanding ? COMMAND_CONTROLS : CONTROLS, DIM_TEXT);
    if (self->shows_help && help_fits && is_on_ground(&self->doc)) bottom.add(GROUND_CONTROLS, DIM_TEXT);
    picture_sources from = viewer_sources(self);
    bottom.add(describe_hover(&from).text, PLAIN_TEXT);
    draw_dialog(self);
}
