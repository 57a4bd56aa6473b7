/* A scene's live world, and playing its events as edits. */
#include "scene/stage.h"

#include "scene/paint.h"

#include <navgrid/ground.h>
#include <navgrid/sparse.h>

/* Times this close are one time, so that the 20th tick of 0.05 s meets an event at 1 s. */
#define SAME_TIME 1e-9

/* A move that takes time. */
typedef struct glide {
    const scene_event *event;
    ng_vec3 from;
    ng_quat from_rotation;
} glide;

/* An obstacle has at most two at once: one that shifts it, and one that only turns it. Each counts from 1; 0 is none.
 */
typedef struct glide_places {
    uint32_t shifting, turning;
} glide_places;

typedef struct agent_grid {
    ng_grid *grid;
    ng_agent body;
} agent_grid;

struct ng_stage {
    ng_allocator allocator;
    const ng_scene *scene;
    ng_world *world;
    NG_ARRAY(ng_obstacle_id) ids;
    NG_ARRAY(ng_link_id) link_ids;
    NG_ARRAY(agent_grid) grids; /* By the agent's number plus one. On ground, the first is for NG_NO_AGENT. */
    NG_ARRAY(glide) glides;
    glide_places *places; /* For each obstacle, if there are events. */
    size_t event_count, events_played;
    double time;             /* Infinite after a failure part way, so that the next call starts from the beginning. */
    bool is_renewable;       /* Its world is sparse, and nothing is written on it. */
    bool is_renewed;         /* Its obstacles are in no order. */
    const baked_file *baked; /* Only to compare. */
    bool is_in_batch; /* Mapping the ground failed, which leaves the world's batch open until a later try works. */
};

/* Puts a link where the scene has it, or takes it out of the world. */
static ng_status reset_link(ng_stage *self, uint32_t number, bool is_present, ng_error *error) {
    ng_link_id *id = &self->link_ids.items[number];
    const ng_link *link = &self->scene->links.items[number].link;
    if (is_present)
        return *id ? ng_world_update_link(self->world, *id, link, error)
                   : ng_world_add_link(self->world, link, id, error);
    if (*id) NG_TRY(ng_world_remove_link(self->world, *id, error));
    *id = 0;
    return NG_OK;
}

/* Ends the world's batch. */
static ng_status fill_world(ng_stage *self, ng_error *error) {
    const ng_scene *scene = self->scene;
    if (!NG_RESERVE(&self->allocator, self->ids, scene_obstacle_total(scene))) return NG_OUT_OF_MEMORY(error);
    if (self->event_count > 0) {
        self->places = ng_allocate_zeroed(&self->allocator, scene_obstacle_total(scene), sizeof *self->places);
        if (!self->places) return NG_OUT_OF_MEMORY(error);
    }
    for (size_t n = 0; n < scene_obstacle_total(scene); n++) {
        self->ids.items[self->ids.count++] = 0;
        if (n < scene->obstacles.count)
            NG_TRY(ng_world_add(self->world, &scene->obstacles.items[n].shape, &self->ids.items[n], error));
    }
    for (uint32_t n = 0; n < scene->links.count; n++) {
        if (!NG_APPEND(&self->allocator, self->link_ids, 0)) return NG_OUT_OF_MEMORY(error);
        NG_TRY(reset_link(self, n, !scene->links.items[n].is_added, error));
    }
    return ng_world_end_batch(self->world, error);
}

static bool has_only_shapes(const ng_scene *scene) {
    return scene_is_sparse(scene) && scene->map.tiles.count + scene->paint.count == 0;
}

static ng_status build(ng_stage *self, ng_error *error) {
    ng_world_desc desc = self->scene->world;
    desc.flags |= NG_WORLD_BEGIN_BATCH;
    desc.expected_obstacles = (uint32_t)self->scene->obstacles.count;
    self->is_renewable = has_only_shapes(self->scene);
    self->baked = self->scene->baked;
    NG_TRY(ng_world_create(&desc, &self->world, error));
    NG_TRY(ng_lay_tiles(self->scene, self->world, NULL, error));
    return fill_world(self, error);
}

ng_status ng_stage_create(const ng_scene *scene, ng_stage **stage, ng_error *error) {
    NG_REQUIRE(scene, error);
    NG_REQUIRE(stage, error);
    ng_stage *made = ng_allocate(&scene->allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    *made = (ng_stage){
        .allocator = scene->allocator, .scene = scene, .event_count = scene->events.count, .time = -INFINITY};
    ng_status status = build(made, error);
    if (status == NG_OK)
        *stage = made;
    else
        ng_stage_destroy(made);
    return status;
}

void ng_stage_destroy(ng_stage *stage) {
    if (!stage) return;
    ng_allocator allocator = stage->allocator;
    ng_world_destroy(stage->world);
    void *owned[] = {stage->ids.items,    stage->link_ids.items, stage->grids.items,
                     stage->glides.items, stage->places,         stage};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(&allocator, owned[n]);
}

const ng_scene *ng_stage_scene(const ng_stage *stage) {
    return stage ? stage->scene : NULL;
}

ng_world *ng_stage_world(ng_stage *stage) {
    return stage ? stage->world : NULL;
}

static bool is_same_body(const ng_agent *a, const ng_agent *b) {
    for (int layer = 0; layer < NG_MAX_LAYERS; layer++) {
        if (a->costs[layer] != b->costs[layer]) return false;
    }
    return a->drop == b->drop && a->links == b->links && a->flags == b->flags && a->radius == b->radius &&
           a->height == b->height && a->step == b->step && a->margin == b->margin && a->unwalkable == b->unwalkable &&
           a->max_slope == b->max_slope && a->slope_cost == b->slope_cost;
}

static ng_world_info world_info(const ng_world *world) {
    ng_world_info info;
    ng_world_get_info(world, &info, sizeof info);
    return info;
}

static bool is_sparse(const ng_stage *self) {
    return world_info(self->world).flags & NG_WORLD_SPARSE;
}

static bool can_keep_world(const ng_stage *self, const ng_scene *scene) {
    if (!self || !self->is_renewable || self->is_in_batch || !has_only_shapes(scene) || self->baked != scene->baked)
        return false;
    ng_world_info old = world_info(self->world);
    const ng_world_desc *wanted = &scene->world;
    return self->allocator.allocate == scene->allocator.allocate &&
           self->allocator.context == scene->allocator.context && old.flags == wanted->flags &&
           old.ground == wanted->ground && old.unwalkable == wanted->unwalkable && old.origin.x == wanted->origin.x &&
           old.origin.y == wanted->origin.y && old.origin.z == wanted->origin.z && old.size_x == wanted->size_x &&
           old.size_z == wanted->size_z && old.node_radius == wanted->node_radius &&
           old.cell_size == scene_cell_size(scene);
}

/* A tile that ends up with the shapes that it had is not built again. */
static ng_status refill_world(ng_stage *self, const ng_scene *scene, ng_error *error) {
    NG_TRY(ng_world_begin_batch(self->world, error));
    for (ng_obstacle_id id = 0; (id = ng_world_next_obstacle(self->world, id));)
        NG_TRY(ng_world_remove(self->world, id, error));
    for (ng_link_id id = 0; (id = ng_world_next_link(self->world, id));)
        NG_TRY(ng_world_remove_link(self->world, id, error));
    ng_release(&self->allocator, self->places);
    self->places = NULL;
    self->ids.count = self->link_ids.count = self->glides.count = self->events_played = 0;
    self->scene = scene;
    self->event_count = scene->events.count;
    self->time = -INFINITY;
    self->is_renewed = true;
    return fill_world(self, error);
}

ng_status ng_stage_renew(ng_stage **stage, const ng_scene *scene, ng_error *error) {
    NG_REQUIRE(stage, error);
    if (scene && can_keep_world(*stage, scene) && refill_world(*stage, scene, NULL) == NG_OK) return NG_OK;
    ng_stage_destroy(*stage);
    *stage = NULL;
    return ng_stage_create(scene, stage, error);
}

static ng_status body_of(const ng_stage *self, uint32_t agent, ng_agent *body, ng_error *error) {
    if (agent != NG_NO_AGENT) return ng_scene_get_agent(self->scene, agent, body, sizeof *body, error);
    ng_agent_init(body, sizeof *body);
    ng_world_info world = world_info(self->world);
    body->radius = world.node_radius;
    if (world.ground) return NG_OK;
    /* As like the sphere that tests each cell as a body can be. It must fit through a gap of one tile, as that does. */
    body->height = world.node_radius;
    body->step = world.node_radius / 100;
    if (self->scene->map.tiles.count + self->scene->paint.count > 0)
        body->radius = NG_MIN(body->radius, 0.49 * world.cell_size);
    return NG_OK;
}

ng_status ng_stage_grid(ng_stage *stage, uint32_t agent, ng_grid **grid, ng_error *error) {
    NG_REQUIRE(stage, error);
    NG_REQUIRE(grid, error);
    if (agent != NG_NO_AGENT || world_info(stage->world).ground || is_sparse(stage))
        return ng_stage_body_grid(stage, agent, grid, error);
    *grid = ng_world_grid(stage->world);
    return NG_OK;
}

/* What a baked file lacks for this body, or has for other shapes, is built. */
static ng_status load_grid(const ng_stage *self, const ng_agent *body, ng_grid **grid, ng_error *error) {
    const ng_rect all = {0, 0, INT32_MAX, INT32_MAX};
    const baked_file *file = self->scene->baked;
    NG_TRY(ng_grid_create_unloaded(self->world, body, grid, error));
    ng_status status = ng_grid_load_tiles(*grid, all, file->bytes, file->size, error);
    if (status == NG_OK || status == NG_ERROR_ARGUMENT) status = ng_grid_load_tiles(*grid, all, NULL, 0, error);
    if (status != NG_OK) ng_grid_destroy(*grid);
    return status;
}

ng_status ng_stage_body_grid(ng_stage *stage, uint32_t agent, ng_grid **grid, ng_error *error) {
    agent_grid wanted = {NULL, {0}};
    NG_TRY(body_of(stage, agent, &wanted.body, error));
    uint32_t place = agent == NG_NO_AGENT ? 0 : agent + 1;
    while (stage->grids.count <= place) {
        if (!NG_APPEND(&stage->allocator, stage->grids, wanted)) return NG_OUT_OF_MEMORY(error);
    }
    agent_grid *kept = &stage->grids.items[place];
    if (!kept->grid || !is_same_body(&kept->body, &wanted.body)) {
        NG_TRY(stage->scene->baked && is_sparse(stage)
                   ? load_grid(stage, &wanted.body, &wanted.grid, error)
                   : ng_grid_create(stage->world, &wanted.body, &wanted.grid, error));
        ng_grid_destroy(kept->grid);
        *kept = wanted;
    }
    *grid = kept->grid;
    return NG_OK;
}

static bool is_lowest_floor_under_prop(const ng_grid *grid, ng_vec3 point, ng_place *place) {
    ng_cell cell;
    ng_floor lowest;
    size_t count = 0;
    if (!ng_world_cell_at(ng_grid_world(grid), point, &cell)) return false;
    bool has_cells = ng_grid_read_floors(grid, (ng_rect){cell.i, cell.k, 1, 1}, &lowest, 1, &count, NULL) == NG_OK;
    if (has_cells && count == 0) return false;
    point.y = has_cells ? lowest.height : -NG_MAX_LENGTH;
    return ng_grid_get_place(grid, point, place, sizeof *place, NULL) == NG_OK && place->verdict == NG_PLACE_BLOCKED;
}

ng_vec3 ng_lowest_floor_at(const ng_grid *grid, ng_vec3 point) {
    if (!world_info(ng_grid_world(grid)).ground) return point;
    bool has_free_floor = ng_grid_heights_at(grid, point, &point.y, 1) > 0;
    ng_place lowest;
    if (is_lowest_floor_under_prop(grid, point, &lowest) && (!has_free_floor || lowest.point.y < point.y))
        return lowest.point;
    if (has_free_floor) return point;
    ng_vec3 far_below = {point.x, -NG_MAX_LENGTH, point.z};
    if (ng_grid_get_place(grid, far_below, &lowest, sizeof lowest, NULL) != NG_OK) return point;
    if (lowest.verdict != NG_PLACE_OUTSIDE && lowest.verdict != NG_PLACE_NO_GROUND) point.y = lowest.point.y;
    return point;
}

ng_status ng_stage_get_path(ng_stage *stage, uint32_t number, ng_scene_path *path, size_t size, ng_error *error) {
    NG_REQUIRE(stage, error);
    NG_REQUIRE(path, error);
    ng_scene_path ours;
    NG_TRY(ng_scene_get_path(stage->scene, number, &ours, sizeof ours, error));
    ng_grid *grid = NULL;
    if (ours.flags & ENDS_ON_LOWEST) NG_TRY(ng_stage_grid(stage, ours.agent, &grid, error));
    if (ours.flags & NG_SCENE_PATH_START_ON_LOWEST) ours.start = ng_lowest_floor_at(grid, ours.start);
    if (ours.flags & NG_SCENE_PATH_GOAL_ON_LOWEST) ours.goal = ng_lowest_floor_at(grid, ours.goal);
    ng_struct_export(path, size, &ours, sizeof ours);
    return NG_OK;
}

/* Puts an obstacle where the scene first has it, or takes it out of the world. */
static ng_status reset_obstacle(ng_stage *self, uint32_t number, bool is_present, ng_error *error) {
    ng_obstacle_id *id = &self->ids.items[number];
    const ng_obstacle *shape = &scene_obstacle_at(self->scene, number)->shape;
    if (is_present)
        return *id ? ng_world_update(self->world, *id, shape, error) : ng_world_add(self->world, shape, id, error);
    if (*id) NG_TRY(ng_world_remove(self->world, *id, error));
    *id = 0;
    return NG_OK;
}

static uint32_t *place_of(const ng_stage *self, const scene_event *move) {
    glide_places *places = &self->places[move->subject];
    return move->has_position ? &places->shifting : &places->turning;
}

static void end_glide(ng_stage *self, size_t number) {
    const scene_event *ended = self->glides.items[number].event;
    self->glides.items[number] = self->glides.items[--self->glides.count];
    *place_of(self, self->glides.items[number].event) = (uint32_t)number + 1;
    *place_of(self, ended) = 0;
}

static ng_status rewind_events(ng_stage *self, ng_error *error) {
    while (self->glides.count > 0) end_glide(self, 0);
    for (; self->events_played > 0; self->events_played--) {
        const scene_event *event = &self->scene->events.items[self->events_played - 1];
        uint32_t subject = event->subject;
        NG_TRY(is_about_link(event) ? reset_link(self, subject, !self->scene->links.items[subject].is_added, error)
                                    : reset_obstacle(self, subject, subject < self->scene->obstacles.count, error));
    }
    return NG_OK;
}

static bool is_over(const scene_event *event, double time) {
    return time + SAME_TIME >= event->at + event->over;
}

static ng_status pose(ng_stage *self, const glide *move, double time, ng_error *error) {
    const scene_event *event = move->event;
    ng_obstacle shape;
    NG_TRY(ng_world_get_obstacle(self->world, self->ids.items[event->subject], &shape, sizeof shape, error));
    double t = is_over(event, time) ? 1 : NG_MAX(time - event->at, 0) / event->over;
    ng_vec3 from = move->from, to = event->position;
    if (event->has_position)
        shape.position = t == 1 ? to
                                : (ng_vec3){from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t,
                                            from.z + (to.z - from.z) * t};
    if (event->has_rotation)
        shape.rotation = t == 1 ? event->rotation : ng_quat_slerp(move->from_rotation, event->rotation, t);
    return ng_world_update(self->world, self->ids.items[event->subject], &shape, error);
}

/* A later move takes over from where an earlier one has got to, unless one only turns and the other only shifts. */
static ng_status interrupt_glides(ng_stage *self, const scene_event *event, ng_error *error) {
    const uint32_t *places[] = {&self->places[event->subject].shifting, &self->places[event->subject].turning};
    for (size_t kind = 0; kind < NG_COUNT(places); kind++) {
        if (!*places[kind]) continue;
        size_t n = *places[kind] - 1;
        const scene_event *earlier = self->glides.items[n].event;
        bool are_apart = event->kind == EVENT_MOVE && event->has_position != earlier->has_position &&
                         event->has_rotation != earlier->has_rotation;
        if (are_apart) continue;
        NG_TRY(pose(self, &self->glides.items[n], event->at, error));
        end_glide(self, n);
    }
    return NG_OK;
}

static ng_status play_event(ng_stage *self, const scene_event *event, ng_error *error) {
    if (is_about_link(event)) return reset_link(self, event->subject, event->kind == EVENT_ADD_LINK, error);
    NG_TRY(interrupt_glides(self, event, error));
    if (event->kind != EVENT_MOVE) return reset_obstacle(self, event->subject, event->kind == EVENT_ADD, error);
    ng_obstacle shape;
    NG_TRY(ng_world_get_obstacle(self->world, self->ids.items[event->subject], &shape, sizeof shape, error));
    glide move = {event, shape.position, shape.rotation};
    if (event->over == 0) return pose(self, &move, event->at, error);
    if (!NG_APPEND(&self->allocator, self->glides, move)) return NG_OUT_OF_MEMORY(error);
    *place_of(self, event) = (uint32_t)self->glides.count;
    return NG_OK;
}

static ng_status play_until(ng_stage *self, double time, bool from_start, ng_error *error) {
    if (from_start) NG_TRY(rewind_events(self, error));
    const scene_event *events = self->scene->events.items;
    while (self->events_played < self->event_count && events[self->events_played].at <= time + SAME_TIME)
        NG_TRY(play_event(self, &events[self->events_played++], error));
    for (size_t n = self->glides.count; n-- > 0;) {
        NG_TRY(pose(self, &self->glides.items[n], time, error));
        if (is_over(self->glides.items[n].event, time)) end_glide(self, n);
    }
    return NG_OK;
}

static ng_status check_in_step(const ng_stage *stage, ng_error *error) {
    NG_REQUIRE(stage, error);
    if (stage->ids.count == scene_obstacle_total(stage->scene) && stage->link_ids.count == stage->scene->links.count &&
        stage->event_count == stage->scene->events.count)
        return NG_OK;
    return NG_FAIL(error, NG_ERROR_STATE, "the scene has gained or lost obstacles or links; make a new stage");
}

static ng_status begin_edits(ng_stage *self, ng_error *error) {
    return self->is_in_batch ? NG_OK : ng_world_begin_batch(self->world, error);
}

/* `status` is that of the edits. A batch that cannot be mapped stays open for the next. */
static ng_status end_edits(ng_stage *self, ng_status status, ng_error *error) {
    ng_status mapped = ng_world_end_batch(self->world, status == NG_OK ? error : NULL);
    self->is_in_batch = mapped != NG_OK;
    return status == NG_OK ? mapped : status;
}

static ng_status play(ng_stage *self, double time, bool from_start, ng_error *error) {
    NG_TRY(begin_edits(self, error));
    ng_status status = end_edits(self, play_until(self, time, from_start, error), error);
    self->time = status == NG_OK ? time : INFINITY;
    return status;
}

ng_status ng_stage_check_unplayed(const ng_stage *stage, ng_error *error) {
    NG_TRY(check_in_step(stage, error));
    if (!stage->is_renewed && (stage->event_count == 0 || stage->time == -INFINITY)) return NG_OK;
    return NG_FAIL(error, NG_ERROR_STATE, "the stage has played events or been renewed; make a new stage");
}

ng_status ng_stage_set_time(ng_stage *stage, double seconds, ng_error *error) {
    NG_TRY(check_in_step(stage, error));
    NG_TRY(ng_check_range(seconds, 0, NG_MAX_LENGTH, "seconds", error));
    return play(stage, seconds, seconds < stage->time, error);
}

ng_status ng_stage_refresh_obstacle(ng_stage *stage, uint32_t number, ng_error *error) {
    NG_TRY(check_in_step(stage, error));
    NG_TRY(scene_check_number(stage->scene, number, stage->ids.count, "obstacle", error));
    for (size_t n = 0; n < stage->events_played; n++) {
        const scene_event *event = &stage->scene->events.items[n];
        if (!is_about_link(event) && event->subject == number) return play(stage, stage->time, true, error);
    }
    NG_TRY(reset_obstacle(stage, number, stage->ids.items[number] != 0, error));
    if (stage->is_in_batch) NG_TRY(ng_world_end_batch(stage->world, error));
    stage->is_in_batch = false;
    return NG_OK;
}

ng_status ng_stage_refresh_paint(ng_stage *stage, const ng_paint *paint, ng_error *error) {
    NG_REQUIRE(stage, error);
    NG_REQUIRE(paint, error);
    stage->is_renewable = false;
    NG_TRY(begin_edits(stage, error));
    return end_edits(stage, ng_lay_tiles(stage->scene, stage->world, paint, error), error);
}

ng_obstacle_id ng_stage_obstacle_id(const ng_stage *stage, uint32_t number) {
    return stage && number < stage->ids.count ? stage->ids.items[number] : 0;
}

uint32_t ng_stage_obstacle_number(const ng_stage *stage, ng_obstacle_id id) {
    for (uint32_t number = 0; stage && id && number < stage->ids.count; number++) {
        if (stage->ids.items[number] == id) return number;
    }
    return NG_NO_OBSTACLE;
}

ng_status ng_stage_refresh_link(ng_stage *stage, uint32_t number, ng_error *error) {
    NG_TRY(check_in_step(stage, error));
    NG_TRY(scene_check_number(stage->scene, number, stage->link_ids.count, "link", error));
    return reset_link(stage, number, stage->link_ids.items[number] != 0, error);
}

ng_link_id ng_stage_link_id(const ng_stage *stage, uint32_t number) {
    return stage && number < stage->link_ids.count ? stage->link_ids.items[number] : 0;
}

uint32_t ng_stage_link_number(const ng_stage *stage, ng_link_id id) {
    for (uint32_t number = 0; stage && id && number < stage->link_ids.count; number++) {
        if (stage->link_ids.items[number] == id) return number;
    }
    return NG_NO_LINK;
}

uint32_t ng_stage_find_floor(const ng_stage *stage, const ng_grid *grid) {
    ng_grid_info info;
    ng_world_info cells;
    ng_grid_get_info(grid, &info, sizeof info);
    ng_world_get_info(ng_grid_world(grid), &cells, sizeof cells);
    if (!stage || !grid || info.blocked_cells < (uint64_t)cells.width * (uint64_t)cells.depth) return NG_NO_OBSTACLE;
    if (cells.ground) return NG_NO_OBSTACLE;
    /* What an obstacle blocks is convex, so the four corner cells decide. */
    for (uint32_t number = 0; number < stage->ids.count; number++) {
        int32_t blocks = 1;
        for (int corner = 0; blocks && corner < 4; corner++) {
            ng_cell cell = {corner & 1 ? cells.width - 1 : 0, corner & 2 ? cells.depth - 1 : 0};
            blocks = ng_grid_is_blocked_by(grid, ng_world_cell_center(stage->world, cell), stage->ids.items[number]);
        }
        if (blocks) return number;
    }
    return NG_NO_OBSTACLE;
}
