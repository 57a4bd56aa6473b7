/* The actions that have a key or a button. One table serves the keyboard, the panel and the help. */
#ifndef NG_VIEWER_INPUT_ACTIONS_H
#define NG_VIEWER_INPUT_ACTIONS_H

#include "viewer/model/viewer.h"

typedef enum action_kind {
    DO_FRAME,
    DO_TOP,
    DO_LOWER_CUT,
    DO_RAISE_CUT,
    DO_PLACE_START,
    DO_PLACE_GOAL,
    DO_NEXT_PATH,
    DO_TOOL_MOVE,
    DO_TOOL_TURN,
    DO_TOOL_RESIZE,
    DO_TOOL_WALL,
    DO_TOOL_FLOOR,
    DO_TOOL_RAMP,
    DO_TOOL_BRUSH,
    DO_SNAP,
    DO_ADD_BOX,
    DO_ADD_SPHERE,
    DO_ADD_CAPSULE,
    DO_ADD_COST_AREA,
    DO_ADD_LINK,
    DO_DUPLICATE,
    DO_DELETE,
    DO_SELECT_ALL,
    DO_DESELECT,
    DO_UNDO,
    DO_REDO,
    DO_SEARCH,
    DO_PAUSE_SEARCH,
    DO_STEP_SEARCH,
    DO_FINISH_SEARCH,
    DO_PLAY,
    DO_REWIND,
    DO_COMMAND,
    DO_SAVE,
    DO_SAVE_AS,
    DO_NEW,
    DO_OPEN,
    DO_EXPORT,
    DO_SCREENSHOT,
    DO_PANEL,
    DO_HELP,
    DO_QUIT,
    ACTION_COUNT
} action_kind;

typedef struct action {
    const char *label;
    const char *key;           /* As SDL names it, after "Ctrl+" and "Shift+". */
    void (*run)(viewer *self); /* NULL for a tool, which is chosen. */
    bool repeats;              /* While its key is held. */
} action;

const action *action_of(action_kind kind);
void run_action(viewer *self, action_kind kind);
void press_key(viewer *self, const char *key, bool is_repeat);

#endif
