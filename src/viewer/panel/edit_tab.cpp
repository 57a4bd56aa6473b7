#include "viewer/panel/edit_tab.h"

#include "viewer/panel/scene_sections.h"
#include "viewer/panel/widgets.h"

#include <algorithm>

namespace {

void draw_tool_row(viewer *self, std::initializer_list<drag_tool> tools) {
    for (drag_tool tool : tools) {
        auto kind = static_cast<action_kind>(DO_TOOL_MOVE + static_cast<int>(tool));
        if (tool != *tools.begin()) ImGui::SameLine();
        if (ImGui::RadioButton(action_of(kind)->label, self->tools.chosen == tool)) run_action(self, kind);
        if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", action_of(kind)->key);
    }
}

/* A typed number passes a drag's limits. */
void drag_setting(const char *label, double *value, double speed, double least, double most = NG_MAX_LENGTH) {
    if (drag_number(label, value, speed, least, most)) *value = std::min(std::max(*value, least), most);
}

void draw_tool_settings(tool_settings *tools, double speed) {
    if (tools->chosen == TOOL_WALL) {
        drag_setting("wall height", &tools->wall_height, speed, speed);
        drag_setting("thickness", &tools->wall_thickness, speed, speed);
    }
    if (tools->chosen == TOOL_FLOOR || tools->chosen == TOOL_RAMP)
        drag_setting("floor height", &tools->floor_height, speed, speed);
    if (tools->chosen == TOOL_RAMP) drag_setting("ramp width", &tools->ramp_width, speed, speed);
    if (tools->chosen != TOOL_BRUSH) return;
    choose("brush", &tools->brush, "blocked\0cost\0rub out\0");
    drag_setting("brush radius", &tools->brush_radius, speed, speed);
    if (tools->brush == BRUSH_COSTS) drag_setting("brush cost", &tools->brush_cost, 0.05, NG_MIN_COST, NG_MAX_COST);
}

void draw_tools(viewer *self) {
    double speed = self->doc.world_info.cell_size / 10;
    draw_tool_row(self, {TOOL_MOVE, TOOL_TURN, TOOL_RESIZE});
    draw_tool_row(self, {TOOL_WALL, TOOL_FLOOR, TOOL_RAMP, TOOL_BRUSH});
    ImGui::Checkbox("Snap", &self->tools.snaps);
    ImGui::SameLine();
    drag_setting("snap step", &self->tools.snap_step, speed, speed);
    draw_tool_settings(&self->tools, speed);
    button_row(self, {DO_ADD_BOX, DO_ADD_SPHERE, DO_ADD_CAPSULE, DO_ADD_COST_AREA});
    action_button(self, DO_ADD_LINK);
}

void draw_objects(viewer *self) {
    object_list *list = &self->objects;
    ImGui::InputTextWithHint("##wanted", "find by name, shape or layer", list->wanted, sizeof list->wanted);
    ImGui::SameLine();
    if (ImGui::Button("Select all")) outliner_select_all(self);
    outliner_update(self);
    float least_height = 4 * ImGui::GetTextLineHeightWithSpacing();
    /* Room for the selection is always left, so that a click does not move the rows from under the pointer. */
    float room_below = 8 * ImGui::GetFrameHeightWithSpacing();
    float height = ImGui::GetContentRegionAvail().y - room_below;
    ImGui::BeginChild("objects", {0, std::max(height, least_height)});
    draw_rows(list->count, [self, list](size_t row) {
        scene_object object = list->items[row];
        if (named_row(row, object_is_selected(&self->doc, object), describe_object(&self->doc, object).text))
            outliner_select(self, object, ImGui::GetIO().KeyCtrl);
        if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) run_action(self, DO_FRAME);
    });
    ImGui::EndChild();
}

} // namespace

void draw_edit_tab(viewer *self) {
    draw_section("Tools", true, [self] { draw_tools(self); });
    draw_section("Objects", true, [self] { draw_objects(self); });
    if (selected_count(&self->doc) > 0) draw_section("Selected", true, [self] { draw_obstacle_section(self); });
    if (self->doc.selected_link != NG_NO_LINK) draw_section("Link", true, [self] { draw_link_section(self); });
}
