/* Sequences of calls on small worlds, some with wild arguments or no memory. Their answers must agree. */
#include "../support/block.h"
#include "api_run.h"
#include "api_units.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_SIDE = 72, MOST_CALLS = 200, LARGEST_ALLOCATION = 1 << 24 };
/* Layer 1 is the ground of a world that has any. */
enum { GROUND = 1 << 1, MOST_FLOORS = (IDS + 2) * LONGEST_SIDE * LONGEST_SIDE };

static void *allocate(void *context, size_t size) {
    run *self = context;
    bool refuses = self->allocations_until_refusal > 0 && --self->allocations_until_refusal == 0;
    return refuses || size > LARGEST_ALLOCATION ? NULL : malloc(size);
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

static void replace_mesh(run *self) {
    enum { BLOCK, SOUP, HEIGHTMAP, KINDS };
    uint32_t kind = take(self, KINDS);
    ng_vec3 corners[BLOCK_CORNERS];
    ng_mesh_desc desc = block_desc((block){-1, 1, -1, 1, 0, take_number(self, 0.0125), 0.25}, corners);
    desc.allocator = self->desc.allocator;
    uint32_t indices[3 * BLOCK_TRIANGLES];
    float heights[9];
    for (int n = 0; n < 3 * BLOCK_TRIANGLES && kind == SOUP; n++) indices[n] = take(self, BLOCK_CORNERS);
    for (int n = 0; n < 9 && kind == HEIGHTMAP; n++) heights[n] = (float)fmin(take_number(self, 0.0078125), 1e30);
    if (kind == SOUP) {
        desc.indices = indices;
        corners[0].x = take_number(self, 0.03125);
    }
    ng_heightmap_desc hills = {sizeof hills, 0, heights, 3, 3, desc.allocator};
    ng_mesh *made = NULL;
    if (!(kind == HEIGHTMAP ? TRY(ng_mesh_create_heightmap, &hills, &made) : TRY(ng_mesh_create, &desc, &made))) return;
    ng_mesh_release(self->mesh);
    self->mesh = made;
}

static ng_obstacle take_obstacle(run *self) {
    ng_obstacle made;
    ng_obstacle_init(&made, sizeof made);
    made.shape = take(self, 4);
    made.flags = take(self, made.shape == NG_SHAPE_MESH ? 8 : 4);
    made.layer = take(self, 2);
    if (made.shape == NG_SHAPE_MESH) made.mesh = self->mesh;
    made.position = take_point(self);
    made.position.y = take_number(self, 0.0125);
    made.radius = made.size.x = take_number(self, 0.03125);
    made.height = made.size.z = take_number(self, 0.125);
    double angles[3] = {0};
    for (uint32_t n = 0, count = take(self, 4); n < count; n++) angles[n] = take_number(self, 1.5);
    made.rotation = ng_quat_from_euler((ng_vec3){angles[1], angles[0], angles[2]});
    if (made.flags & NG_OBSTACLE_COST_AREA) made.cost = take_number(self, 0.1);
    if (made.flags & NG_OBSTACLE_COST_AREA) made.priority = (int32_t)take(self, 3) - 1;
    return made;
}

static void edit_obstacle(run *self) {
    ng_obstacle_id *id = &self->ids[take(self, IDS)];
    uint32_t kind = take(self, 4);
    uint64_t revision = ng_world_revision(self->world);
    ng_obstacle shape = take_obstacle(self);
    bool ok = false;
    if (kind == 0) ok = TRY(ng_world_add, self->world, &shape, id);
    if (kind == 1) ok = TRY(ng_world_update, self->world, *id, &shape);
    if (kind == 2) ok = TRY(ng_world_move, self->world, *id, shape.position);
    if (kind == 3) ok = TRY(ng_world_remove, self->world, *id);
    require(ok || revision == ng_world_revision(self->world), "a failed edit changes nothing", self->error.message);
}

static void write_cells(run *self) {
    ng_rect cells = {0};
    cells.i = (int32_t)take(self, LONGEST_SIDE) - 1;
    cells.k = (int32_t)take(self, LONGEST_SIDE) - 1;
    cells.width = (int32_t)take(self, 9);
    cells.depth = (int32_t)take(self, 9);
    uint8_t tiles[64];
    float factors[64];
    uint32_t pattern = take(self, 256);
    float factor = (float)fmin(take_number(self, 0.1), 1e30);
    for (int n = 0; n < 64; n++) {
        tiles[n] = pattern >> n % 7 & 1;
        factors[n] = tiles[n] ? factor : 1;
    }
    if (pattern >> 7)
        TRY(ng_world_write_costs, self->world, cells, factors);
    else
        TRY(ng_world_write_walkable, self->world, cells, tiles);
}

static void toggle_batch(run *self) {
    if (!TRY(ng_world_end_batch, self->world)) TRY(ng_world_begin_batch, self->world);
}

static void refuse_an_allocation(run *self) {
    self->allocations_until_refusal = (int)take(self, 24);
}

static void prepare(run *self) {
    ng_prepare_options options;
    ng_prepare_options_init(&options, sizeof options);
    options.diagonals = take(self, 4);
    options.algorithm = take(self, 2) ? NG_ALGORITHM_NAVMESH : NG_ALGORITHM_AUTO;
    TRY(ng_grid_prepare, self->grid, &options);
}

static void drop_grid_users(run *self) {
    ng_walker_destroy(self->walker);
    ng_field_destroy(self->field);
    ng_search_destroy(self->sliced);
    self->walker = NULL;
    self->field = NULL;
    self->sliced = NULL;
}

static void change_agent(run *self) {
    drop_grid_users(self);
    ng_grid_destroy(self->grid);
    self->grid = ng_world_grid(self->world);
    ng_agent agent;
    ng_agent_init(&agent, sizeof agent);
    agent.radius = take_number(self, 0.0125);
    agent.height = take_number(self, 0.025);
    agent.margin = take(self, 2) ? take_number(self, 0.025) : 0;
    if (self->desc.ground) {
        agent.step = take_number(self, 0.00625);
        agent.max_slope = take_number(self, 0.375);
        agent.slope_cost = 1 + take(self, 3);
        agent.drop = take_number(self, 0.025);
    }
    agent.links = ~take(self, 4);
    agent.costs[0] = take(self, 2) ? take_number(self, 0.1) : 0;
    TRY(ng_grid_create, self->world, &agent, &self->grid);
}

static void change_options(run *self) {
    ng_options *options = &self->options;
    uint32_t *choices[] = {&options->flags, &options->algorithm, &options->heuristic, &options->diagonals,
                           &options->smooth};
    double *numbers[] = {&options->weight, &options->snap, &options->spacing, &options->within};
    uint32_t which = take(self, 14);
    if (which < 5) *choices[which] = take(self, which == 0 ? 16 : 8);
    if (which >= 5 && which < 9) *numbers[which - 5] = take_number(self, 0.25);
    if (which == 9) options->max_expansions = take(self, 256);
    if (which == 10) ng_options_init(options, sizeof *options);
    if (which == 11) options->algorithm = NG_ALGORITHM_NAVMESH;
    if (which == 12) options->avoid = take(self, 4);
    if (which == 13) options->costs[1] = take_number(self, 0.1);
}

static void find_path(run *self) {
    ng_vec3 start = take_point(self), goal = take_point(self);
    if (!TRY(ng_find_path, self->search, self->grid, start, goal, &self->options, self->path)) return;
    ng_path_info found = info_of(self->path);
    if (found.outcome > NG_PARTIAL || (self->options.flags & NG_OPTION_CLASSIC)) return;
    int32_t walkable = 0;
    require(TRY(ng_path_is_walkable, self->path, self->grid, 0, &walkable) && walkable, "a new path is walkable", "");
    ng_options plain = self->options;
    plain.algorithm = NG_ALGORITHM_DIJKSTRA;
    plain.flags &= NG_OPTION_PARTIAL;
    plain.max_expansions = NG_UNLIMITED;
    if (!(found.flags & NG_PATH_OPTIMAL) ||
        !TRY(ng_find_path, self->search, self->grid, start, goal, &plain, self->other))
        return;
    require(is_same_cost(info_of(self->other).cost, found.cost), "an optimal path costs what Dijkstra's does", "");
}

static void search_in_slices(run *self) {
    if (!self->sliced && !TRY(ng_search_create, self->world, &self->sliced)) return;
    uint32_t kind = take(self, 4), progress;
    ng_vec3 start = take_point(self), goal = take_point(self);
    static ng_node items[LONGEST_SIDE * LONGEST_SIDE];
    if (kind == 0) TRY(ng_search_begin, self->sliced, self->grid, start, goal, &self->options);
    if (kind == 1) TRY(ng_search_step, self->sliced, take(self, 256), &progress);
    if (kind == 2) TRY(ng_search_finish, self->sliced, self->path);
    if (kind == 3) TRY(ng_search_read_nodes, self->sliced, self->all, items);
    static ng_navmesh_triangle triangles[32];
    size_t count;
    if (kind == 3)
        TRY(ng_grid_read_navmesh, self->grid, self->all, 0, triangles, sizeof triangles / sizeof *triangles, &count);
}

static void ask_questions(run *self) {
    ng_vec3 from = take_point(self), to = take_point(self), nearest;
    int32_t there = 0, back = 0, found = 0;
    if (TRY(ng_grid_line_is_clear, self->grid, from, to, &there))
        require(TRY(ng_grid_line_is_clear, self->grid, to, from, &back) && there == back, "sight is symmetric", "");
    if (TRY(ng_grid_nearest_walkable, self->grid, from, take_number(self, 0.25), &nearest, &found) && found)
        require(ng_grid_is_walkable(self->grid, nearest), "the nearest walkable point is walkable", "");
    if (TRY(ng_grid_can_reach, self->grid, from, to, NG_DIAGONALS_STRICT, &there) &&
        TRY(ng_find_path, self->search, self->grid, from, to, NULL, self->other))
        require(there == (ng_path_outcome(self->other) == NG_FOUND), "regions agree with a search", "");
    ng_obstacle shape = take_obstacle(self);
    size_t cut_count;
    TRY(ng_would_cut_off, self->search, self->grid, &shape, (ng_points){&from, 1}, (ng_points){&to, 1}, take(self, 4),
        NULL, &cut_count);
    ng_change changes[3];
    ng_grid_changes(self->grid, take(self, 256), changes, take(self, 4));
    TRY(ng_path_is_walkable, self->path, self->grid, take(self, 8), &there);
}

static void ask_about_ground(run *self) {
    ng_vec3 from = take_point(self), to = take_point(self);
    ng_hit there, back;
    if (TRY(ng_world_cast_ray, self->world, from, to, take(self, 4), &there, sizeof there) && there.obstacle)
        TRY(ng_world_cast_ray, self->world, to, there.point, NG_ALL_LAYERS, &back, sizeof back);
    ng_place place;
    if (TRY(ng_grid_get_place, self->grid, from, &place, sizeof place) &&
        TRY(ng_find_path, self->search, self->grid, from, from, NULL, self->other))
        require((place.verdict == NG_PLACE_FREE) == (ng_path_outcome(self->other) == NG_FOUND),
                "a path starts at a free place, and only there", ng_place_verdict_name(place.verdict));
    double heights[2];
    if (ng_grid_heights_at(self->grid, to, heights, 2) >= 2) require(heights[0] < heights[1], "heights rise", "");
}

static void use_field(run *self) {
    ng_vec3 goal = take_point(self), start = take_point(self);
    ng_field_options desc;
    ng_field_options_init(&desc, sizeof desc);
    desc.flags = take(self, 2);
    desc.within = self->options.within;
    if (!self->field)
        TRY(ng_field_create, self->grid, (ng_points){&goal, 1}, &desc, &self->field);
    else if (take(self, 2))
        TRY(ng_field_set_goals, self->field, (ng_points){&goal, 1});
    else
        TRY(ng_field_update, self->field);
    ng_field_sample_at(self->field, start);
    TRY(ng_field_find_path, self->field, start, &self->options, self->path);
}

static void use_walker(run *self) {
    ng_walker_desc desc;
    ng_walker_desc_init(&desc, sizeof desc);
    desc.position = take_point(self);
    desc.flags = take(self, 2) ? NG_WALKER_PAUSES_ON_LINKS : 0;
    if (!self->walker) TRY(ng_walker_create, self->grid, &desc, &self->walker);
    uint32_t kind = take(self, 8);
    if (kind == 0) TRY(ng_walker_set_goal, self->walker, take_point(self), &self->options);
    if (kind == 1) TRY(ng_walker_follow_field, self->walker, self->field, &self->options);
    if (kind == 2) TRY(ng_walker_set_position, self->walker, desc.position);
    double seconds = take_number(self, 0.05);
    ng_vec3 before = ng_walker_position(self->walker);
    if (!TRY(ng_walker_step, self->walker, self->search, seconds)) return;
    ng_vec3 after = ng_walker_position(self->walker);
    ng_walker_event events[4];
    ng_debug_line lines[64];
    for (size_t n = 0; n < ng_walker_copy_events(self->walker, events, 4) && n < 4; n++)
        require(events[n].walker == self->walker, "an event is its walker's", "");
    ng_walker_copy_lines(self->walker, lines, 64);
    ng_grid_copy_lines(self->grid, (ng_rect){-2, -2, 12, 12}, lines, 64);
    require(self->has_had_links || hypot(after.x - before.x, after.z - before.z) <= seconds + 1e-3,
            "a walker keeps to its speed", "");
}

static void require_same_floors(run *self, ng_world *rebuilt) {
    static ng_floor ours[MOST_FLOORS], fresh[MOST_FLOORS];
    size_t count = 0, fresh_count = 0;
    require(TRY(ng_grid_read_floors, ng_world_grid(self->world), self->all, ours, MOST_FLOORS, &count) &&
                TRY(ng_grid_read_floors, ng_world_grid(rebuilt), self->all, fresh, MOST_FLOORS, &fresh_count),
            "floors can be read", self->error.message);
    require(count == fresh_count, "edits leave as many floors as a rebuild", "");
    for (size_t n = 0; n < count && n < MOST_FLOORS; n++)
        require(ours[n].flags == fresh[n].flags && ours[n].region == fresh[n].region, "edits equal a rebuild", "");
}

static void require_flags_of_a_rebuild(run *self) {
    static uint8_t ours[LONGEST_SIDE * LONGEST_SIDE];
    self->allocations_until_refusal = 0;
    /* An end that failed for want of memory was taken for a beginning, so batches may be nested. */
    while (TRY(ng_world_end_batch, self->world)) continue;
    ng_world *rebuilt = NULL;
    bool ok = TRY(ng_world_create, &self->desc, &rebuilt) &&
              TRY(ng_world_read_walkable, self->world, self->all, ours) &&
              TRY(ng_world_write_walkable, rebuilt, self->all, ours);
    ng_obstacle shape;
    for (ng_obstacle_id id = 0; ok && (id = ng_world_next_obstacle(self->world, id));)
        ok = TRY(ng_world_get_obstacle, self->world, id, &shape, sizeof shape) &&
             TRY(ng_world_add, rebuilt, &shape, NULL);
    ng_link link;
    for (ng_link_id id = 0; ok && (id = ng_world_next_link(self->world, id));)
        ok =
            TRY(ng_world_get_link, self->world, id, &link, sizeof link) && TRY(ng_world_add_link, rebuilt, &link, NULL);
    require(ok, "the world can be rebuilt", self->error.message);
    require_same_floors(self, rebuilt);
    ng_world_destroy(rebuilt);
}

static void open_world(run *self) {
    /* Ground takes longer to map, so those worlds are smaller. */
    bool has_ground = take(self, 2);
    self->all.width = 1 + (int32_t)take(self, has_ground ? LONGEST_SIDE / 2 : LONGEST_SIDE);
    self->all.depth = 1 + (int32_t)take(self, has_ground ? LONGEST_SIDE / 2 : LONGEST_SIDE);
    self->cell_size = (const double[]){1, 0.5, 0.3}[take(self, 3)];
    ng_world_desc_init(&self->desc, sizeof self->desc);
    self->desc.flags = take(self, 2) ? NG_WORLD_EDGE_WALL : 0;
    self->desc.ground = has_ground ? GROUND : 0;
    self->desc.origin.x = take(self, 2) ? -1234.7 : 0;
    self->desc.node_radius = self->cell_size / 2;
    self->desc.size_x = self->all.width * self->cell_size;
    self->desc.size_z = self->all.depth * self->cell_size;
    self->desc.allocator = (ng_allocator){allocate, release, self, NULL};
    self->allocations_until_refusal = 0;
    require(TRY(ng_world_create, &self->desc, &self->world), "there is a world", self->error.message);
    self->grid = ng_world_grid(self->world);
    ng_obstacle yard;
    ng_obstacle_init(&yard, sizeof yard);
    yard.shape = NG_SHAPE_BOX;
    yard.layer = 1;
    yard.position = (ng_vec3){self->desc.origin.x, -0.5, 0};
    yard.size = (ng_vec3){2 * self->desc.size_x, 1, 2 * self->desc.size_z};
    if (self->desc.ground) TRY(ng_world_add, self->world, &yard, &self->ids[0]);
}

/* The search, the paths and the options live on, and meet a world that may be alike in all but its cells. */
static void replace_world(run *self) {
    drop_grid_users(self);
    ng_world_destroy(self->world);
    open_world(self);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static void (*const calls[])(run *) = {
        edit_obstacle,        edit_obstacle,    write_cells,   toggle_batch,  prepare,          change_agent,
        refuse_an_allocation, change_options,   find_path,     find_path,     use_field,        search_in_slices,
        ask_questions,        use_walker,       replace_world, replace_mesh,  ask_about_ground, edit_link,
        cast_and_slide,       ask_about_ranges, find_nearest,  handle_walker, save_and_restore};
    run self = {.bytes = bytes, .end = bytes + size};
    open_world(&self);
    ng_options_init(&self.options, sizeof self.options);
    require(ng_search_create(self.world, &self.search, NULL) == NG_OK &&
                ng_path_create(self.world, &self.path, NULL) == NG_OK &&
                ng_path_create(self.world, &self.other, NULL) == NG_OK,
            "there is a search", "");
    for (int n = 0; n < MOST_CALLS && self.bytes < self.end; n++)
        calls[take(&self, sizeof calls / sizeof *calls)](&self);
    require_flags_of_a_rebuild(&self);
    ng_world_destroy(self.world);
    drop_grid_users(&self);
    ng_mesh_release(self.mesh);
    ng_search_destroy(self.search);
    ng_path_destroy(self.path);
    ng_path_destroy(self.other);
    return 0;
}
