#include "viewer/panel/path_tab.h"

#include "viewer/panel/widgets.h"

#include <algorithm>
#include <string>

namespace {

void draw_agent_choice(viewer *self, ng_scene_path path) {
    /* The first row stands for no agent. */
    uint32_t row = path.agent == NG_NO_AGENT ? 0 : path.agent + 1;
    auto name_of = [self](uint32_t n) {
        const char *none = is_on_ground(&self->doc) ? "none (default body)" : "none (CheckSphere)";
        return as_sentence(n == 0 ? none : ng_scene_agent_name(scene_of(&self->doc), n - 1));
    };
    if (choose_by_name("agent", &row, self->doc.scene_info.agent_count + 1, name_of)) {
        path.agent = row == 0 ? NG_NO_AGENT : row - 1;
        edit_path(self, &path);
    }
}

bool drag_climbing(ng_agent *agent, double speed) {
    constexpr double STEEPEST = 89;
    bool has_changed = drag_number("step", &agent->step, speed, 0, agent->height - speed);
    has_changed |= drag_number("max slope", &agent->max_slope, 0.25, 0, STEEPEST);
    has_changed |= drag_number("slope cost", &agent->slope_cost, 0.02, 1, NG_MAX_COST);
    has_changed |= drag_number("drop", &agent->drop, speed, 0, NG_MAX_LENGTH);
    return has_changed;
}

void draw_agent(viewer *self) {
    ng_agent agent;
    if (!get_agent(&self->doc, self->doc.agent, &agent)) return;
    double speed = self->doc.world_info.cell_size / 25;
    bool has_changed = drag_number("radius", &agent.radius, speed, speed, NG_MAX_LENGTH);
    has_changed |= drag_number("height", &agent.height, speed, agent.step + speed, NG_MAX_LENGTH);
    has_changed |= drag_number("margin", &agent.margin, speed, 0, NG_MAX_LENGTH);
    if (is_on_ground(&self->doc)) has_changed |= drag_climbing(&agent, speed);
    if (has_changed) edit_agent(self, &agent);
}

void draw_path_section(viewer *self) {
    ng_scene_path path;
    uint32_t number = self->doc.selected_path;
    auto name_of = [self](uint32_t n) { return as_sentence(ng_scene_path_name(scene_of(&self->doc), n)); };
    if (choose_by_name("path", &number, self->doc.scene_info.path_count, name_of)) viewer_select_path(self, number);
    bool has_path = get_selected_path(&self->doc, &path);
    if (has_path) draw_agent_choice(self, path);
    draw_agent(self);
    if (ImGui::Button("+ Path")) edit_add_path(self);
    if (!get_selected_path(&self->doc, &path)) return;
    ImGui::SameLine();
    if (ImGui::Button("+ Agent")) edit_add_agent(self);
    ImGui::SameLine();
    if (ImGui::Button("Delete path")) edit_delete_path(self);
}

bool draw_filter(const viewer *self, ng_options *options) {
    bool has_changed = is_on_ground(&self->doc) && flag_box("only the turns", &options->flags, NG_OPTION_NO_DRAPE);
    if (self->doc.scene_info.layer_count == 0) return has_changed;
    has_changed |= draw_mask(self, "Avoid the cost areas of", &options->avoid);
    wrapped_text("Their cost for this path; 0 leaves it as it is", DIM_TEXT);
    for (uint32_t layer = 0; layer < self->doc.scene_info.layer_count; layer++) {
        double *cost = &options->costs[layer];
        ImGui::PushID(static_cast<int>(layer));
        has_changed |= drag_number("##cost", cost, 0.02, 0, NG_MAX_COST);
        if (*cost > 0) *cost = std::max(*cost, NG_MIN_COST);
        ImGui::SameLine();
        ImGui::TextUnformatted(ng_scene_layer_name(scene_of(&self->doc), layer));
        ImGui::PopID();
    }
    return has_changed;
}

void draw_search_section(viewer *self) {
    ng_options options;
    if (!get_selected_options(&self->doc, &options)) return;
    bool has_changed = choose("algorithm", &options.algorithm, "auto\0astar\0dijkstra\0greedy\0jps\0dstar\0navmesh\0");
    has_changed |= choose("heuristic", &options.heuristic, "octile\0euclidean\0manhattan\0");
    has_changed |= choose("diagonals", &options.diagonals, "strict\0loose\0always\0none\0");
    has_changed |= choose("smooth", &options.smooth, "none\0corners\0line\0curve\0");
    has_changed |= drag_number("weight", &options.weight, 0.01, 1, 100);
    has_changed |= drag_number("snap", &options.snap, self->doc.world_info.cell_size / 10, 0, NG_MAX_LENGTH);
    has_changed |= drag_number("within", &options.within, self->doc.world_info.cell_size / 10, 0, NG_MAX_LENGTH);
    has_changed |= flag_box("partial", &options.flags, NG_OPTION_PARTIAL);
    ImGui::SameLine();
    has_changed |= flag_box("classic rules", &options.flags, NG_OPTION_CLASSIC);
    if (ng_options_algorithm(&options) == NG_ALGORITHM_NAVMESH) has_changed |= draw_filter(self, &options);
    if (has_changed) edit_options(self, &options);
    action_button(self, DO_SEARCH, "Search##now");
    ImGui::SameLine();
    action_button(self, DO_PAUSE_SEARCH, self->routes.is_playing ? "Pause###search" : "Play###search");
    ImGui::SameLine();
    button_row(self, {DO_STEP_SEARCH, DO_FINISH_SEARCH});
    ImGui::SliderFloat("nodes / s", &self->routes.nodes_per_second, 1, 1e6f, "%.0f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
}

void draw_timeline_section(viewer *self) {
    action_button(self, DO_PLAY, self->timeline.is_playing ? "Pause###time" : "Play###time");
    ImGui::SameLine();
    action_button(self, DO_REWIND);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ImGui::GetFontSize() * 5);
    ImGui::SliderFloat("speed", &self->timeline.speed, 0.1f, 10, "%.1f x",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    double time = self->timeline.time;
    double start = 0;
    double end = std::max(timeline_length(&self->doc), time);
    if (ImGui::SliderScalar("time", ImGuiDataType_Double, &time, &start, &end, "%.2f s")) playback_seek(self, time);
    wrapped_text(describe_walker(&self->timeline, &self->doc).text, DIM_TEXT);
}

bool drag_count(const char *label, uint32_t *count) {
    constexpr uint32_t FEWEST = 1;
    constexpr uint32_t MOST = 10000;
    return ImGui::DragScalar(label, ImGuiDataType_U32, count, 0.25f, &FEWEST, &MOST, "%u",
                             ImGuiSliderFlags_AlwaysClamp);
}

bool edit_teams(ng_scene_path *path) {
    constexpr uint32_t FIRST = 0;
    constexpr uint32_t LAST = NG_MAX_TEAMS - 1;
    bool has_changed = ImGui::DragScalar("team", ImGuiDataType_U32, &path->team, 0.05f, &FIRST, &LAST, "%u",
                                         ImGuiSliderFlags_AlwaysClamp);
    if (!ImGui::BeginCombo("ignores", path->ignored_teams ? "some teams" : "nobody")) return has_changed;
    for (uint32_t team = FIRST; team <= LAST; team++)
        has_changed |= flag_box(("team " + std::to_string(team)).c_str(), &path->ignored_teams, 1u << team);
    ImGui::EndCombo();
    return has_changed;
}

void draw_crowd_section(viewer *self) {
    bool is_wanted = is_crowd(&self->doc);
    if (ImGui::Checkbox("crowd", &is_wanted)) edit_crowd(self, is_wanted);
    ImGui::SameLine();
    bool is_commanding = self->is_commanding;
    if (ImGui::Checkbox("command (U)", &is_commanding)) run_action(self, DO_COMMAND);
    if (self->is_commanding) drag_count("new group", &self->group_size);
    ng_scene_path path;
    if (!get_selected_path(&self->doc, &path)) return;
    bool has_changed = drag_count("count", &path.count);
    has_changed |= drag_number("speed", &path.speed, 0.02, 0.01, NG_MAX_LENGTH);
    has_changed |= drag_number("body weight", &path.body_weight, 0.02, NG_MIN_WEIGHT, NG_MAX_WEIGHT);
    has_changed |= drag_number("headway", &path.headway, 0.01, 0, NG_MAX_HEADWAY);
    has_changed |= flag_box("formation", &path.flags, NG_SCENE_PATH_KEEPS_FORMATION);
    ImGui::SameLine();
    has_changed |= flag_box("pinned", &path.flags, NG_SCENE_PATH_PINNED);
    has_changed |= flag_box("holds ground", &path.flags, NG_SCENE_PATH_HOLDS_GROUND);
    has_changed |= edit_teams(&path);
    if (has_changed) edit_path(self, &path);
}

} // namespace

void draw_path_tab(viewer *self) {
    draw_section("Path", true, [self] { draw_path_section(self); });
    if (self->doc.scene_info.path_count > 0)
        draw_section("Search", !is_crowd(&self->doc) && !is_on_ground(&self->doc),
                     [self] { draw_search_section(self); });
    draw_section("Timeline", true, [self] { draw_timeline_section(self); });
    if (self->is_commanding) ImGui::SetNextItemOpen(true);
    draw_section("Crowd", is_crowd(&self->doc), [self] { draw_crowd_section(self); });
}
