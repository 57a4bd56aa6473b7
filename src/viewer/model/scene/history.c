#include "viewer/model/scene/history.h"

#include <string.h>

static void empty(snapshot_stack *stack) {
    while (stack->count > 0) ng_scene_destroy(stack->items[--stack->count].scene);
}

static void push(snapshot_stack *stack, snapshot kept) {
    if (stack->count == MOST_UNDO_STEPS) {
        ng_scene_destroy(stack->items[0].scene);
        memmove(stack->items, stack->items + 1, --stack->count * sizeof *stack->items);
    }
    stack->items[stack->count++] = kept;
}

void history_reset(scene_history *self, ng_scene *scene) {
    history_end_gesture(self);
    empty(&self->past);
    empty(&self->future);
    ng_scene_destroy(self->now.scene);
    self->now = (snapshot){scene, ++self->last_version};
    history_mark_saved(self);
}

void history_replace(scene_history *self, ng_scene *scene) {
    history_end_gesture(self);
    empty(&self->future);
    push(&self->past, self->now);
    self->now = (snapshot){scene, ++self->last_version};
}

ng_status history_prepare(scene_history *self, ng_error *error) {
    return self->is_in_gesture || self->before ? NG_OK : ng_scene_clone(self->now.scene, &self->before, error);
}

void history_commit(scene_history *self) {
    if (self->before) push(&self->past, (snapshot){self->before, self->now.version});
    empty(&self->future);
    self->before = NULL;
    self->is_in_gesture = true;
    self->now.version = ++self->last_version;
}

void history_end_gesture(scene_history *self) {
    ng_scene_destroy(self->before);
    self->before = NULL;
    self->is_in_gesture = false;
}

static bool step_between(scene_history *self, snapshot_stack *from, snapshot_stack *to) {
    history_end_gesture(self);
    if (from->count == 0) return false;
    push(to, self->now);
    self->now = from->items[--from->count];
    return true;
}

bool history_undo(scene_history *self) {
    return step_between(self, &self->past, &self->future);
}

bool history_redo(scene_history *self) {
    return step_between(self, &self->future, &self->past);
}

void history_mark_saved(scene_history *self) {
    self->saved_version = self->now.version;
}

bool history_is_saved(const scene_history *self) {
    return self->saved_version == self->now.version;
}
