#include "viewer/panel/widgets.h"

#include <cstdio>

void action_button(viewer *self, action_kind kind, const char *label) {
    if (ImGui::Button(label ? label : action_of(kind)->label)) run_action(self, kind);
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", action_of(kind)->key);
}

void button_row(viewer *self, std::initializer_list<action_kind> kinds) {
    for (action_kind kind : kinds) {
        if (kind != *kinds.begin()) ImGui::SameLine();
        action_button(self, kind);
    }
}

void draw_section(const char *title, bool starts_open, const std::function<void()> &draw) {
    if (!ImGui::CollapsingHeader(title, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0)) return;
    ImGui::PushID(title);
    draw();
    ImGui::PopID();
}

bool drag_number(const char *label, double *value, double speed, double least, double most) {
    return ImGui::DragScalar(label, ImGuiDataType_Double, value, static_cast<float>(speed), &least, &most, "%.6g");
}

bool drag_vector(const char *label, ng_vec3 *value, double speed) {
    double parts[3] = {value->x, value->y, value->z};
    if (!ImGui::DragScalarN(label, ImGuiDataType_Double, parts, 3, static_cast<float>(speed), nullptr, nullptr, "%.6g"))
        return false;
    *value = {parts[0], parts[1], parts[2]};
    return true;
}

bool flag_box(const char *label, uint32_t *flags, uint32_t bit) {
    return ImGui::CheckboxFlags(label, flags, bit);
}

bool draw_mask(const viewer *self, const char *title, uint32_t *mask) {
    bool has_changed = false;
    wrapped_text(title, DIM_TEXT);
    ImGui::PushID(title);
    for (uint32_t layer = 0; layer < self->doc.scene_info.layer_count; layer++) {
        ImGui::PushID(static_cast<int>(layer));
        has_changed |= flag_box("##has", mask, 1u << layer);
        ImGui::SameLine();
        ImGui::TextUnformatted(ng_scene_layer_name(scene_of(&self->doc), layer));
        ImGui::PopID();
    }
    ImGui::PopID();
    return has_changed;
}

bool choose(const char *label, uint32_t *value, const char *names) {
    int chosen = static_cast<int>(*value);
    bool has_changed = ImGui::Combo(label, &chosen, names);
    *value = static_cast<uint32_t>(chosen);
    return has_changed;
}

bool named_row(size_t number, bool is_chosen, const char *name) {
    ImGui::PushID(static_cast<int>(number));
    ImVec2 at = ImGui::GetCursorScreenPos();
    bool is_clicked = ImGui::Selectable("##row", is_chosen);
    ImGui::GetWindowDrawList()->AddText(at, PLAIN_TEXT, name);
    ImGui::PopID();
    return is_clicked;
}

void draw_rows(size_t count, const std::function<void(size_t)> &draw) {
    ImGuiListClipper visible;
    visible.Begin(static_cast<int>(count));
    while (visible.Step()) {
        for (int row = visible.DisplayStart; row < visible.DisplayEnd; row++) draw(static_cast<size_t>(row));
    }
}

ImU32 as_colour(rgba colour) {
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}

bool choose_by_name(const char *label, uint32_t *value, uint32_t count,
                    const std::function<sentence(uint32_t)> &name_of) {
    if (!ImGui::BeginCombo(label, *value < count ? name_of(*value).text : "none")) return false;
    uint32_t before = *value;
    draw_rows(count, [&](size_t row) {
        auto number = static_cast<uint32_t>(row);
        if (named_row(row, number == before, name_of(number).text)) *value = number;
    });
    ImGui::EndCombo();
    return *value != before;
}

sentence as_sentence(const char *text) {
    sentence made;
    std::snprintf(made.text, sizeof made.text, "%s", text);
    return made;
}

void wrapped_text(const char *text, ImU32 colour) {
    if (!*text) return;
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}
