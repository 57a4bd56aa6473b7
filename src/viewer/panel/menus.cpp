#include "viewer/panel/menus.h"

#include "viewer/panel/widgets.h"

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
