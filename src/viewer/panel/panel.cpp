#include "viewer/panel/panel.h"

#include "viewer/panel/path_tab.h"
#include "viewer/panel/scene_sections.h"
#include "viewer/panel/widgets.h"

#include <algorithm>
#include <tuple>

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

namespace {

void draw_items(viewer *self, std::initializer_list<action_kind> kinds) {
    for (action_kind kind : kinds) {
        if (ImGui::MenuItem(action_of(kind)->label, action_of(kind)->key)) run_action(self, kind);
    }
}

void draw_examples(viewer *self) {
    const folder_listing &examples = self->examples;
    if (!ImGui::BeginMenu("Examples", examples.count > 1)) return;
    for (size_t n = 0; n < examples.count; n++) {
        if (!examples.entries[n].is_folder && ImGui::MenuItem(examples.entries[n].name)) ask_to_open_example(self, n);
    }
    ImGui::EndMenu();
}

void draw_file_menu(viewer *self) {
    draw_items(self, {DO_NEW, DO_OPEN});
    draw_examples(self);
    ImGui::Separator();
    draw_items(self, {DO_SAVE, DO_SAVE_AS, DO_EXPORT, DO_SCREENSHOT});
    ImGui::Separator();
    draw_items(self, {DO_QUIT});
}

void draw_menu(const char *title, const std::function<void()> &draw) {
    if (!ImGui::BeginMenu(title)) return;
    draw();
    ImGui::EndMenu();
}

} // namespace

void draw_menus(viewer *self) {
    if (!ImGui::BeginMenuBar()) return;
    draw_menu("File", [self] { draw_file_menu(self); });
    draw_menu("Edit", [self] {
        draw_items(self, {DO_UNDO, DO_REDO, DO_SELECT_ALL, DO_DESELECT, DO_DUPLICATE, DO_DELETE, DO_SNAP});
    });
    draw_menu("Add", [self] {
        draw_items(self, {DO_ADD_BOX, DO_ADD_SPHERE, DO_ADD_CAPSULE, DO_ADD_COST_AREA, DO_ADD_LINK});
    });
    draw_menu("Run", [self] {
        draw_items(self, {DO_NEXT_PATH, DO_SEARCH, DO_PAUSE_SEARCH, DO_STEP_SEARCH, DO_FINISH_SEARCH, DO_PLAY,
                          DO_REWIND, DO_COMMAND});
    });
    draw_menu("View", [self] { draw_items(self, {DO_FRAME, DO_TOP, DO_LOWER_CUT, DO_RAISE_CUT, DO_PANEL, DO_HELP}); });
    ImGui::EndMenuBar();
}

namespace {

void next_in_two_columns(int number) {
    if (number % 2) ImGui::SameLine(ImGui::GetWindowWidth() / 2);
}

void draw_layers_section(viewer *self) {
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        next_in_two_columns(layer);
        ImGui::Checkbox(layer_label(static_cast<layer_kind>(layer)), &self->layers[layer]);
    }
    double reach = self->doc.reach;
    double speed = self->doc.world_info.cell_size / 5;
    if (self->layers[LAYER_REACH] && drag_number("reach", &reach, speed, speed, NG_MAX_LENGTH))
        viewer_set_reach(self, reach);
}

void draw_cut(viewer *self) {
    cut_range limits = cut_limits(self);
    double height = cut_height(self);
    const char *format = height < limits.highest ? "y = %.2f" : "nothing";
    if (ImGui::SliderScalar("cut above", ImGuiDataType_Double, &height, &limits.lowest, &limits.highest, format,
                            ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_NoInput))
        cut_set(self, height);
}

void draw_warnings(const viewer *self) {
    constexpr uint32_t MOST_SHOWN = 200, MOST_UNFOLDED = 2;
    uint32_t count = self->doc.scene_info.warning_count;
    ImGuiTreeNodeFlags flags = count <= MOST_UNFOLDED ? ImGuiTreeNodeFlags_DefaultOpen : ImGuiTreeNodeFlags_None;
    if (count == 0 || !ImGui::TreeNodeEx("warnings", flags, "Warnings from loading: %u", count)) return;
    for (uint32_t n = 0; n < std::min(count, MOST_SHOWN); n++)
        wrapped_text(ng_scene_warning(scene_of(&self->doc), n), WARNING_TEXT);
    if (count > MOST_SHOWN) wrapped_text("The rest are on standard error.", DIM_TEXT);
    ImGui::TreePop();
}

void draw_world_tab(viewer *self) {
    draw_section("Layers", true, [self] { draw_layers_section(self); });
    draw_section("World", true, [self] { draw_world_section(self); });
}

float legend_height(const legend &colours) {
    size_t rows = (colours.count + 1) / 2;
    return rows == 0 ? 0 : static_cast<float>(rows) * ImGui::GetTextLineHeightWithSpacing() + ImGui::GetFontSize() / 2;
}

void draw_legend(const legend &colours) {
    float size = ImGui::GetFontSize();
    if (colours.count > 0) ImGui::Separator();
    for (size_t n = 0; n < colours.count; n++) {
        const legend_entry &entry = colours.entries[n];
        next_in_two_columns(static_cast<int>(n));
        ImVec2 at = ImGui::GetCursorScreenPos();
        ImGui::GetWindowDrawList()->AddCircleFilled({at.x + size / 2, at.y + size / 2}, size * 0.42f,
                                                    as_colour(entry.colour));
        ImGui::GetWindowDrawList()->AddCircle({at.x + size / 2, at.y + size / 2}, size * 0.42f, DIM_TEXT);
        ImGui::Dummy({size, size});
        ImGui::SameLine();
        ImGui::TextUnformatted(entry.meaning);
    }
}

/* Selecting something, choosing a tool or starting afresh calls for the tab that shows it. */
bool has_begun_editing(const viewer *self) {
    static std::tuple<uint32_t, uint32_t, drag_tool, bool> before;
    const document &doc = self->doc;
    auto now = std::make_tuple(doc.selected_obstacle, doc.selected_link, self->tools.chosen, self->file.is_new);
    bool is_editing = selected_count(&doc) > 0 || doc.selected_link != NG_NO_LINK || self->tools.chosen != TOOL_MOVE ||
                      self->file.is_new;
    bool has_changed = now != before;
    before = now;
    return has_changed && is_editing;
}

bool has_taken_command(const viewer *self) {
    static bool was_commanding;
    bool is_new = self->is_commanding && !was_commanding;
    was_commanding = self->is_commanding;
    return is_new;
}

void draw_tab(const char *title, bool comes_up, float height, const std::function<void()> &draw) {
    if (!ImGui::BeginTabItem(title, nullptr, comes_up ? ImGuiTabItemFlags_SetSelected : 0)) return;
    ImGui::BeginChild("page", {0, height});
    ImGui::PushItemWidth(-ImGui::GetFontSize() * 6);
    draw();
    ImGui::PopItemWidth();
    ImGui::EndChild();
    ImGui::EndTabItem();
}

void draw_tabs(viewer *self, float room_below) {
    if (!ImGui::BeginTabBar("tabs")) return;
    draw_tab("Path", has_taken_command(self), -room_below, [self] { draw_path_tab(self); });
    draw_tab("Edit", has_begun_editing(self), -room_below, [self] { draw_edit_tab(self); });
    draw_tab("World", false, -room_below, [self] { draw_world_tab(self); });
    ImGui::EndTabBar();
}

} // namespace

void draw_panel(viewer *self, float width) {
    float height = ImGui::GetIO().DisplaySize.y;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({width, height});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_MenuBar);
    draw_menus(self);
    ImGui::PushItemWidth(-ImGui::GetFontSize() * 6);
    button_row(self, {DO_UNDO, DO_REDO, DO_SAVE, DO_FRAME, DO_TOP});
    if (is_on_ground(&self->doc)) draw_cut(self);
    draw_warnings(self);
    ImGui::PopItemWidth();
    legend colours = describe_colours(self);
    if (legend_height(colours) > height / 4) colours.count = 0;
    draw_tabs(self, legend_height(colours));
    draw_legend(colours);
    ImGui::End();
}
