#include "viewer/model/scene/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void set_add(obstacle_set *self, uint32_t number) {
    if (set_has(self, number)) return;
    if (number >= self->capacity) {
        uint32_t capacity = 2 * number + 1;
        bool *has = realloc(self->has, capacity * sizeof *has);
        if (!has) return;
        memset(has + self->capacity, 0, (capacity - self->capacity) * sizeof *has);
        self->has = has;
        self->capacity = capacity;
    }
    self->has[number] = true;
    self->count++;
    self->revision++;
}

void set_remove(obstacle_set *self, uint32_t number) {
    if (!set_has(self, number)) return;
    self->has[number] = false;
    self->count--;
    self->revision++;
}

void set_clear(obstacle_set *self) {
    free(self->has);
    *self = (obstacle_set){.revision = self->revision + (self->count > 0)};
}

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

void document_free(document *self) {
    ng_stage_destroy(self->stage);
    history_reset(&self->history, NULL);
    set_clear(&self->also_selected);
}

ng_status document_rebuild_stage(document *self, ng_error *error) {
    return ng_stage_renew(&self->stage, scene_of(self), error);
}

void document_read_info(document *self) {
    ng_scene_get_info(scene_of(self), &self->scene_info, sizeof self->scene_info);
    ng_world_get_info(ng_stage_world(self->stage), &self->world_info, sizeof self->world_info);
    if (self->selected_obstacle >= obstacle_total(self)) self->selected_obstacle = NG_NO_OBSTACLE;
    if (self->selected_obstacle == NG_NO_OBSTACLE) set_clear(&self->also_selected);
    for (uint32_t n = obstacle_total(self); n < self->also_selected.capacity; n++) set_remove(&self->also_selected, n);
    if (self->scene_info.path_count > 0) self->has_lone_start = false;
    if (self->selected_link >= self->scene_info.link_count) self->selected_link = NG_NO_LINK;
    if (self->selected_path >= self->scene_info.path_count) self->selected_path = 0;
    if (self->default_agent >= self->scene_info.agent_count) self->default_agent = NG_NO_AGENT;
}

static ng_agent body_of(const document *self, uint32_t agent) {
    ng_agent body;
    if (get_agent(self, agent, &body)) return body;
    ng_agent_init(&body, sizeof body);
    body.radius = self->world_info.node_radius;
    body.step = ng_agent_step(&body, NG_ALL_LAYERS);
    return body;
}

ng_status document_choose_grid(document *self, ng_error *error) {
    ng_scene_path path;
    self->agent = get_selected_path(self, &path) ? path.agent : self->default_agent;
    self->body = body_of(self, self->agent);
    self->grid = NULL;
    if (!self->stage) return NG_OK;
    ng_status status = ng_stage_grid(self->stage, self->agent, &self->grid, error);
    if (status != NG_OK) ng_stage_grid(self->stage, NG_NO_AGENT, &self->grid, NULL);
    return status;
}

void document_check_grid(document *self) {
    ng_grid_info info;
    self->blocking_floor = is_on_ground(self) ? NG_NO_OBSTACLE : ng_stage_find_floor(self->stage, self->grid);
    self->has_no_footing = false;
    if (!is_on_ground(self)) return;
    ng_grid_get_info(self->grid, &info, sizeof info);
    self->has_no_footing = info.walkable_floors == 0;
}

bool is_on_ground(const document *self) {
    return self->world_info.ground != 0;
}

bool has_cells(const document *self) {
    return !(self->world_info.flags & NG_WORLD_SPARSE);
}

bool is_crowd(const document *self) {
    return self->scene_info.flags & NG_SCENE_IS_CROWD;
}

ng_scene *scene_of(const document *self) {
    return self->history.now.scene;
}

uint32_t obstacle_total(const document *self) {
    return self->scene_info.obstacle_count + self->scene_info.added_obstacle_count;
}

bool get_path(const document *self, uint32_t number, ng_scene_path *path) {
    return ng_scene_get_path(scene_of(self), number, path, sizeof *path, NULL) == NG_OK;
}

bool get_placed_path(const document *self, uint32_t number, ng_scene_path *path) {
    if (!is_on_ground(self)) return get_path(self, number, path);
    return ng_stage_get_path(self->stage, number, path, sizeof *path, NULL) == NG_OK;
}

bool get_selected_path(const document *self, ng_scene_path *path) {
    return get_path(self, self->selected_path, path);
}

bool get_selected_options(const document *self, ng_options *options) {
    return ng_scene_get_path_options(scene_of(self), self->selected_path, options, sizeof *options, NULL) == NG_OK;
}

bool get_selected_obstacle(const document *self, ng_obstacle *obstacle) {
    return ng_scene_get_obstacle(scene_of(self), self->selected_obstacle, obstacle, sizeof *obstacle, NULL) == NG_OK;
}

bool get_agent(const document *self, uint32_t number, ng_agent *agent) {
    return ng_scene_get_agent(scene_of(self), number, agent, sizeof *agent, NULL) == NG_OK;
}

bool get_link(const document *self, uint32_t number, ng_link *link) {
    return ng_scene_get_link(scene_of(self), number, link, sizeof *link, NULL) == NG_OK;
}

bool get_join(const document *self, uint32_t number, ng_join *join) {
    return ng_grid_get_join(self->grid, ng_stage_link_id(self->stage, number), join, sizeof *join, NULL) == NG_OK;
}

void select_obstacle(document *self, uint32_t number) {
    self->selected_obstacle = number;
    self->selected_link = NG_NO_LINK;
    set_clear(&self->also_selected);
}

void select_link(document *self, uint32_t number) {
    select_obstacle(self, NG_NO_OBSTACLE);
    self->selected_link = number;
}

void select_also(document *self, uint32_t number) {
    if (self->selected_obstacle != NG_NO_OBSTACLE) set_add(&self->also_selected, self->selected_obstacle);
    set_remove(&self->also_selected, number);
    self->selected_obstacle = number;
    self->selected_link = NG_NO_LINK;
}

void toggle_selected(document *self, uint32_t number) {
    if (!is_selected(self, number)) {
        select_also(self, number);
        return;
    }
    if (number == self->selected_obstacle) {
        self->selected_obstacle = NG_NO_OBSTACLE;
        self->selected_obstacle = next_selected(self, 0);
        number = self->selected_obstacle;
    }
    set_remove(&self->also_selected, number);
}

bool is_selected(const document *self, uint32_t number) {
    return number != NG_NO_OBSTACLE && (number == self->selected_obstacle || set_has(&self->also_selected, number));
}

uint32_t selected_count(const document *self) {
    return (self->selected_obstacle != NG_NO_OBSTACLE) + self->also_selected.count;
}

uint32_t next_selected(const document *self, uint32_t from) {
    for (uint32_t n = from; n < self->also_selected.capacity; n++) {
        if (is_selected(self, n)) return n;
    }
    return self->selected_obstacle >= from ? self->selected_obstacle : NG_NO_OBSTACLE;
}

vec3s to_local(const document *self, ng_vec3 point) {
    ng_vec3 anchor = self->anchor;
    return (vec3s){{(float)(point.x - anchor.x), (float)(point.y - anchor.y), (float)(point.z - anchor.z)}};
}

ng_vec3 to_world(const document *self, vec3s point) {
    return (ng_vec3){self->anchor.x + point.x, self->anchor.y + point.y, self->anchor.z + point.z};
}

float grid_height(const document *self) {
    return to_local(self, self->world_info.origin).y;
}

vec3s underfoot(const document *self, ng_vec3 point) {
    if (!is_on_ground(self)) point.y = self->world_info.origin.y;
    return to_local(self, point);
}

vec3s cell_centre(const document *self, ng_cell cell) {
    return to_local(self, ng_world_cell_center(ng_stage_world(self->stage), cell));
}

double round_for_saving(const document *self, double length) {
    double parts = pow(10, ceil(log10(20 / self->world_info.cell_size)));
    return round(length * parts) / parts;
}
