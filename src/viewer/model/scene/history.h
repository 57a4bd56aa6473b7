/* A scene with undo and redo. All the changes of one gesture are one step. */
#ifndef NG_VIEWER_MODEL_SCENE_HISTORY_H
#define NG_VIEWER_MODEL_SCENE_HISTORY_H

#include <navgrid/scene.h>

#include <stdbool.h>

enum { MOST_UNDO_STEPS = 100 };

typedef struct snapshot {
    ng_scene *scene;
    uint64_t version;
} snapshot;

typedef struct snapshot_stack {
    snapshot items[MOST_UNDO_STEPS];
    size_t count;
} snapshot_stack;

typedef struct scene_history {
    snapshot now;
    snapshot_stack past, future;
    ng_scene *before; /* A copy that becomes an undo step only if the change works. */
    bool is_in_gesture;
    uint64_t last_version, saved_version;
} scene_history;

/* Both take over `scene`. The first forgets all steps; the second can be undone. */
void history_reset(scene_history *self, ng_scene *scene);
void history_replace(scene_history *self, ng_scene *scene);
/* Call the first before changing the scene, and the second if that worked. */
ng_status history_prepare(scene_history *self, ng_error *error);
void history_commit(scene_history *self);
void history_end_gesture(scene_history *self);
/* False if there is no such step. */
bool history_undo(scene_history *self);
bool history_redo(scene_history *self);
void history_mark_saved(scene_history *self);
bool history_is_saved(const scene_history *self);

#endif
