#include "viewer/input/actions.h"

#include "viewer/model/command.h"
#include "viewer/model/cut.h"
#include "viewer/model/dialog.h"
#include "viewer/model/edits.h"
#include "viewer/model/playback.h"
#include "viewer/model/roaming.h"
#include "viewer/model/selection.h"

#include <string.h>

static void toggle_top(viewer *self) {
    self->camera.is_from_above = !self->camera.is_from_above;
    if (self->camera.is_framed) viewer_frame_scene(self);
}

static void place_start(viewer *self) {
    ng_vec3 point;
    if (pointer_on_ground(&self->pointer, &self->camera, &self->doc, &point)) edit_path_end(self, END_START, point);
}

static void place_goal(viewer *self) {
    ng_vec3 point;
    if (pointer_on_ground(&self->pointer, &self->camera, &self->doc, &point)) edit_path_end(self, END_GOAL, point);
}

static void select_next_path(viewer *self) {
    viewer_select_path(self,
                       self->doc.selected_path + 1 < self->doc.scene_info.path_count ? self->doc.selected_path + 1 : 0);
}

static void toggle_snapping(viewer *self) {
    self->tools.snaps = !self->tools.snaps;
}

static void add_box(viewer *self) {
    edit_add_obstacle(self, NG_SHAPE_BOX, false);
}

static void add_sphere(viewer *self) {
    edit_add_obstacle(self, NG_SHAPE_SPHERE, false);
}

static void add_capsule(viewer *self) {
    edit_add_obstacle(self, NG_SHAPE_CAPSULE, false);
}

static void add_cost_area(viewer *self) {
    edit_add_obstacle(self, NG_SHAPE_BOX, true);
}

static void deselect(viewer *self) {
    if (!tool_has_gizmo(self->tools.chosen)) self->tools.chosen = TOOL_MOVE;
    command_deselect(self);
    select_obstacle(&self->doc, NG_NO_OBSTACLE);
}

static void delete_selected(viewer *self) {
    selection_delete(self);
    edit_delete_link(self);
}

static void toggle_panel(viewer *self) {
    self->shows_panel = !self->shows_panel;
}

static void toggle_help(viewer *self) {
    self->shows_help = !self->shows_help;
}

static const action actions[ACTION_COUNT] = {
    [DO_FRAME] = {"Focus", "F", roam_focus, false},
    [DO_TOP] = {"From above", "T", toggle_top, false},
    [DO_LOWER_CUT] = {"Lower the cut", "PageDown", cut_lower, true},
    [DO_RAISE_CUT] = {"Raise the cut", "PageUp", cut_raise, true},
    [DO_PLACE_START] = {"Start here", "S", place_start, false},
    [DO_PLACE_GOAL] = {"Goal here", "G", place_goal, false},
    [DO_NEXT_PATH] = {"Next path", "]", select_next_path, true},
    [DO_TOOL_MOVE] = {"Move", "1", NULL, false},
    [DO_TOOL_TURN] = {"Turn", "2", NULL, false},
    [DO_TOOL_RESIZE] = {"Resize", "3", NULL, false},
    [DO_TOOL_WALL] = {"Wall", "4", NULL, false},
    [DO_TOOL_FLOOR] = {"Floor", "5", NULL, false},
    [DO_TOOL_RAMP] = {"Ramp", "6", NULL, false},
    [DO_TOOL_BRUSH] = {"Paint", "7", NULL, false},
    [DO_SNAP] = {"Snap", "X", toggle_snapping, false},
    [DO_ADD_BOX] = {"+ Box", "B", add_box, false},
    [DO_ADD_SPHERE] = {"+ Sphere", "O", add_sphere, false},
    [DO_ADD_CAPSULE] = {"+ Capsule", "C", add_capsule, false},
    [DO_ADD_COST_AREA] = {"+ Cost", "M", add_cost_area, false},
    [DO_ADD_LINK] = {"+ Link", "L", edit_add_link, false},
    [DO_DUPLICATE] = {"Duplicate", "Ctrl+D", selection_duplicate, false},
    [DO_DELETE] = {"Delete", "Delete", delete_selected, false},
    [DO_SELECT_ALL] = {"Select all", "Ctrl+A", selection_add_all, false},
    [DO_DESELECT] = {"Deselect", "Escape", deselect, false},
    [DO_UNDO] = {"Undo", "Ctrl+Z", edit_undo, true},
    [DO_REDO] = {"Redo", "Ctrl+Shift+Z", edit_redo, true},
    [DO_SEARCH] = {"Search", "Return", replay_restart, false},
    [DO_PAUSE_SEARCH] = {"Pause search", "P", replay_toggle, false},
    [DO_STEP_SEARCH] = {"Step", "N", replay_step, true},
    [DO_FINISH_SEARCH] = {"Finish", "End", replay_finish, false},
    [DO_PLAY] = {"Play timeline", "Space", playback_toggle, false},
    [DO_REWIND] = {"Rewind", "Home", playback_rewind, false},
    [DO_COMMAND] = {"Command", "U", command_toggle, false},
    [DO_SAVE] = {"Save", "Ctrl+S", ask_to_save, false},
    [DO_SAVE_AS] = {"Save as", "Ctrl+Shift+S", ask_to_save_as, false},
    [DO_NEW] = {"New", "Ctrl+N", ask_to_start_afresh, false},
    [DO_OPEN] = {"Open", "Ctrl+O", ask_which_to_open, false},
    [DO_EXPORT] = {"Export", "Ctrl+E", ask_to_export, false},
    [DO_SCREENSHOT] = {"Screenshot", "F12", ask_for_screenshot, false},
    [DO_PANEL] = {"Panel", "Tab", toggle_panel, false},
    [DO_HELP] = {"Help", "H", toggle_help, false},
    [DO_QUIT] = {"Quit", "Ctrl+Q", ask_to_quit, false},
};

const action *action_of(action_kind kind) {
    return &actions[kind];
}

/* An action ends any drag, whose obstacle it might remove or renumber. */
void run_action(viewer *self, action_kind kind) {
    self->pointer.grip = GRIP_NONE;
    history_end_gesture(&self->doc.history);
    if (actions[kind].run) {
        actions[kind].run(self);
    } else {
        self->tools.chosen = (drag_tool)(kind - DO_TOOL_MOVE);
        self->is_commanding = false;
    }
    history_end_gesture(&self->doc.history);
}

void press_key(viewer *self, const char *key, bool is_repeat) {
    if (self->dialog.question != ASK_NOTHING) {
        if (!is_repeat && strcmp(key, "Return") == 0) dialog_answer(self, ANSWER_YES);
        if (strcmp(key, "Escape") == 0) dialog_answer(self, ANSWER_CANCEL);
        return;
    }
    if (strcmp(key, "Ctrl+Y") == 0) key = actions[DO_REDO].key;
    for (action_kind kind = 0; kind < ACTION_COUNT; kind++) {
        if (strcmp(key, actions[kind].key) == 0 && (!is_repeat || actions[kind].repeats)) run_action(self, kind);
    }
}
