/* The API of the last release, as api_breaks.py has recorded it. */
/* clang-format off */
#include <stddef.h>
#include <stdint.h>
#define NG_API
#define NG_VERSION_MAJOR 1
#define NG_VERSION_MINOR 1
#define NG_VERSION_PATCH 0
#define NG_MAX_SIDE 65536
#define NG_MAX_CELLS 268435456
#define NG_MAX_OBSTACLES 4000000
#define NG_MAX_LAYERS 32
#define NG_ALL_LAYERS 0xffffffffu
#define NG_MIN_COST 0.1
#define NG_MAX_COST 1000.0
#define NG_MAX_LENGTH 1e12
typedef int32_t ng_status;
enum {
    NG_OK = 0,
    NG_ERROR_ARGUMENT = 1,
    NG_ERROR_MEMORY = 2,
    NG_ERROR_LIMIT = 3,
    NG_ERROR_STALE_ID = 4,
    NG_ERROR_STATE = 5,
    NG_ERROR_IO = 6,
    NG_ERROR_FORMAT = 7
};
typedef struct ng_error {
    ng_status status;
    uint32_t line;
    uint32_t column;
    char message[1012];
} ng_error;
typedef struct ng_vec3 {
    double x, y, z;
} ng_vec3;
typedef struct ng_quat {
    double x, y, z, w;
} ng_quat;
typedef struct ng_cell {
    int32_t i, k;
} ng_cell;
typedef struct ng_rect {
    int32_t i, k, width, depth;
} ng_rect;
typedef struct ng_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory);
    void *context;
    void *reserved;
} ng_allocator;
typedef struct ng_mesh ng_mesh;
typedef struct ng_world ng_world;
typedef struct ng_grid ng_grid;
typedef struct ng_search ng_search;
typedef struct ng_path ng_path;
typedef struct ng_field ng_field;
typedef struct ng_walker ng_walker;
typedef struct ng_crowd ng_crowd;
NG_API const char *ng_version(void);
NG_API ng_quat ng_quat_from_euler(ng_vec3 degrees);
NG_API ng_vec3 ng_quat_to_euler(ng_quat rotation);
NG_API ng_quat ng_quat_multiply(ng_quat second, ng_quat first);
NG_API ng_vec3 ng_quat_rotate(ng_quat rotation, ng_vec3 vector);
NG_API ng_quat ng_quat_slerp(ng_quat from, ng_quat to, double t);
enum {
    NG_WORLD_EDGE_WALL = 1 << 0,
    NG_WORLD_BEGIN_BATCH = 1 << 1
};
typedef struct ng_world_desc {
    uint32_t struct_size;
    uint32_t flags;
    ng_vec3 origin;
    double size_x;
    double size_z;
    double
        node_radius;
    double cell_size;
    uint32_t unwalkable;
    uint32_t expected_obstacles;
    ng_allocator allocator;
    uint32_t ground;
    uint32_t reserved;
} ng_world_desc;
#define NG_CELL_SIZE_AUTO (-1.0)
typedef struct ng_world_info {
    uint32_t struct_size;
    uint32_t flags;
    int32_t width;
    int32_t depth;
    ng_vec3 origin;
    double size_x;
    double size_z;
    double node_radius;
    double cell_size;
    uint32_t unwalkable;
    uint32_t obstacle_count;
    uint32_t ground;
    uint32_t reserved;
} ng_world_info;
enum { NG_SHAPE_SPHERE = 0, NG_SHAPE_BOX = 1, NG_SHAPE_CAPSULE = 2, NG_SHAPE_MESH = 3 };
enum {
    NG_OBSTACLE_DYNAMIC = 1 << 0,
    NG_OBSTACLE_COST_AREA = 1 << 1,
    NG_OBSTACLE_HOLLOW = 1 << 2
};
typedef uint64_t ng_obstacle_id;
typedef struct ng_obstacle {
    uint32_t struct_size;
    uint32_t shape;
    uint32_t flags;
    uint32_t layer;
    ng_vec3 position;
    ng_quat rotation;
    ng_vec3 size;
    double radius;
    double height;
    double cost;
    ng_mesh *mesh;
    int32_t priority;
    uint32_t reserved;
} ng_obstacle;
NG_API void ng_world_desc_init(ng_world_desc *desc, size_t size);
NG_API void ng_obstacle_init(ng_obstacle *obstacle, size_t size);
NG_API ng_status ng_world_desc_check(const ng_world_desc *desc, ng_world_info *info, size_t size, ng_error *error);
NG_API ng_status ng_obstacle_check(const ng_obstacle *obstacle, ng_error *error);
NG_API ng_status ng_obstacle_bounds(const ng_obstacle *obstacle, ng_vec3 *low, ng_vec3 *high, ng_error *error);
NG_API ng_status ng_world_create(const ng_world_desc *desc, ng_world **world, ng_error *error);
NG_API void ng_world_destroy(ng_world *world);
NG_API void ng_world_get_info(const ng_world *world, ng_world_info *info, size_t size);
NG_API ng_status ng_world_add(ng_world *world, const ng_obstacle *obstacle, ng_obstacle_id *id, ng_error *error);
NG_API ng_status ng_world_update(ng_world *world, ng_obstacle_id id, const ng_obstacle *obstacle, ng_error *error);
NG_API ng_status ng_world_move(ng_world *world, ng_obstacle_id id, ng_vec3 position, ng_error *error);
NG_API ng_status ng_world_remove(ng_world *world, ng_obstacle_id id, ng_error *error);
NG_API ng_status ng_world_get_obstacle(const ng_world *world, ng_obstacle_id id, ng_obstacle *obstacle, size_t size,
                                       ng_error *error);
NG_API ng_obstacle_id ng_world_next_obstacle(const ng_world *world, ng_obstacle_id id);
NG_API ng_status ng_world_write_walkable(ng_world *world, ng_rect cells, const uint8_t *walkable, ng_error *error);
NG_API ng_status ng_world_write_costs(ng_world *world, ng_rect cells, const float *factors, ng_error *error);
NG_API ng_status ng_world_read_walkable(const ng_world *world, ng_rect cells, uint8_t *walkable, ng_error *error);
NG_API ng_status ng_world_begin_batch(ng_world *world, ng_error *error);
NG_API ng_status ng_world_end_batch(ng_world *world, ng_error *error);
NG_API uint64_t ng_world_revision(const ng_world *world);
NG_API int32_t ng_world_cell_at(const ng_world *world, ng_vec3 point, ng_cell *cell);
NG_API ng_vec3 ng_world_cell_center(const ng_world *world, ng_cell cell);
enum {
    NG_DIAGONALS_STRICT = 0,
    NG_DIAGONALS_LOOSE = 1,
    NG_DIAGONALS_ALWAYS = 2,
    NG_DIAGONALS_NONE = 3
};
enum {
    NG_AGENT_OWN_LAYERS = 1 << 0
};
typedef struct ng_agent {
    uint32_t struct_size;
    uint32_t flags;
    double radius;
    double height;
    double step;
    double margin;
    uint32_t unwalkable;
    uint32_t reserved;
    double max_slope;
    double slope_cost;
    double drop;
    uint32_t links;
    uint32_t more_reserved;
    double costs[32];
} ng_agent;
enum {
    NG_UNPREPARED = 0,
    NG_PREPARED = 1,
    NG_PREPARED_STALE = 2
};
typedef struct ng_grid_info {
    uint32_t struct_size;
    uint32_t preparation;
    uint64_t blocked_cells;
    uint64_t index_bytes;
    double min_cost;
    double max_cost;
    uint64_t walkable_floors;
} ng_grid_info;
typedef struct ng_prepare_options {
    uint32_t struct_size;
    uint32_t diagonals;
    int64_t max_bytes;
} ng_prepare_options;
#define NG_INDEX_BYTES_AUTO (-1)
enum {
    NG_CHANGE_CLOSED = 1 << 0,
    NG_CHANGE_OPENED = 1 << 1,
    NG_CHANGE_COST = 1 << 2,
    NG_CHANGE_SHAPE = 1 << 3
};
typedef struct ng_change {
    uint64_t revision;
    ng_rect cells;
    uint32_t kinds;
    uint32_t reserved;
} ng_change;
NG_API ng_grid *ng_world_grid(ng_world *world);
NG_API void ng_agent_init(ng_agent *agent, size_t size);
NG_API ng_status ng_agent_check(const ng_agent *agent, ng_error *error);
NG_API ng_status ng_grid_create(ng_world *world, const ng_agent *agent, ng_grid **grid, ng_error *error);
NG_API void ng_grid_destroy(ng_grid *grid);
NG_API const ng_world *ng_grid_world(const ng_grid *grid);
NG_API ng_grid *ng_world_next_grid(ng_world *world, const ng_grid *grid);
NG_API void ng_grid_get_info(const ng_grid *grid, ng_grid_info *info, size_t size);
NG_API void ng_prepare_options_init(ng_prepare_options *options, size_t size);
NG_API ng_status ng_grid_prepare(ng_grid *grid, const ng_prepare_options *options, ng_error *error);
NG_API int32_t ng_grid_is_walkable(const ng_grid *grid, ng_vec3 point);
NG_API ng_obstacle_id ng_grid_blocker(const ng_grid *grid, ng_vec3 point);
NG_API int32_t ng_grid_is_blocked_by(const ng_grid *grid, ng_vec3 point, ng_obstacle_id id);
NG_API ng_status ng_grid_can_reach(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint32_t diagonals, int32_t *reaches,
                                   ng_error *error);
NG_API ng_status ng_grid_line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to, int32_t *clear, ng_error *error);
NG_API ng_status ng_grid_nearest_walkable(const ng_grid *grid, ng_vec3 point, double distance, ng_vec3 *nearest,
                                          int32_t *found, ng_error *error);
NG_API ng_status ng_grid_read_walkable(const ng_grid *grid, ng_rect cells, uint8_t *walkable, ng_error *error);
NG_API ng_status ng_grid_read_costs(const ng_grid *grid, ng_rect cells, float *factors, ng_error *error);
NG_API ng_status ng_grid_read_regions(const ng_grid *grid, ng_rect cells, uint32_t diagonals, uint32_t *numbers,
                                      ng_error *error);
NG_API uint32_t ng_grid_changes(const ng_grid *grid, uint64_t since, ng_change *changes, uint32_t capacity);
enum {
    NG_ALGORITHM_AUTO = 0,
    NG_ALGORITHM_ASTAR = 1,
    NG_ALGORITHM_DIJKSTRA = 2,
    NG_ALGORITHM_GREEDY = 3,
    NG_ALGORITHM_JPS = 4,
    NG_ALGORITHM_DSTAR = 5
};
enum { NG_HEURISTIC_OCTILE = 0, NG_HEURISTIC_EUCLIDEAN = 1, NG_HEURISTIC_MANHATTAN = 2 };
enum {
    NG_SMOOTH_NONE = 0,
    NG_SMOOTH_CORNERS = 1,
    NG_SMOOTH_LINE = 2,
    NG_SMOOTH_CURVE = 3
};
enum {
    NG_OPTION_CLASSIC = 1 << 0,
    NG_OPTION_PARTIAL = 1 << 1,
    NG_OPTION_REPAIR = 1 << 2
};
#define NG_UNLIMITED UINT64_MAX
typedef struct ng_options {
    uint32_t struct_size;
    uint32_t flags;
    uint32_t algorithm;
    uint32_t heuristic;
    uint32_t diagonals;
    uint32_t smooth;
    double weight;
    double snap;
    double spacing;
    uint64_t max_expansions;
    double within;
} ng_options;
enum {
    NG_SEARCH_RUNNING = 0,
    NG_SEARCH_DONE = 1,
    NG_SEARCH_RESTARTED = 2
};
enum { NG_NODE_UNSEEN = 0, NG_NODE_OPEN = 1, NG_NODE_CLOSED = 2 };
typedef struct ng_node {
    double g, h, f;
    ng_cell parent;
    uint32_t state;
    uint32_t reserved;
} ng_node;
NG_API void ng_options_init(ng_options *options, size_t size);
NG_API ng_status ng_options_check(const ng_options *options, const ng_grid *grid, ng_error *error);
NG_API ng_status ng_search_create(const ng_world *world, ng_search **search, ng_error *error);
NG_API void ng_search_destroy(ng_search *search);
NG_API ng_status ng_find_path(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_vec3 goal,
                              const ng_options *options, ng_path *path, ng_error *error);
NG_API ng_status ng_search_begin(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_vec3 goal,
                                 const ng_options *options, ng_error *error);
NG_API ng_status ng_search_step(ng_search *search, uint64_t expansions, uint32_t *progress, ng_error *error);
NG_API ng_status ng_search_finish(ng_search *search, ng_path *path, ng_error *error);
NG_API uint64_t ng_search_expanded(const ng_search *search);
NG_API ng_status ng_search_read_states(const ng_search *search, ng_rect cells, uint8_t *states, ng_error *error);
NG_API ng_status ng_search_read_nodes(const ng_search *search, ng_rect cells, ng_node *items, ng_error *error);
typedef struct ng_points {
    const ng_vec3 *items;
    size_t count;
} ng_points;
NG_API ng_status ng_would_cut_off(ng_search *search, const ng_grid *grid, const ng_obstacle *obstacle, ng_points starts,
                                  ng_points goals, uint32_t diagonals, uint8_t *cut, size_t *cut_count,
                                  ng_error *error);
typedef int32_t ng_outcome;
enum {
    NG_FOUND = 0,
    NG_PARTIAL = 1,
    NG_NO_PATH = 2,
    NG_OUT_OF_BUDGET = 3,
    NG_START_OUTSIDE = 4,
    NG_GOAL_OUTSIDE = 5,
    NG_START_BLOCKED = 6,
    NG_GOAL_BLOCKED = 7
};
enum {
    NG_PATH_OPTIMAL = 1 << 0,
    NG_PATH_START_SNAPPED = 1 << 1,
    NG_PATH_GOAL_SNAPPED = 1 << 2
};
typedef struct ng_path_info {
    uint32_t struct_size;
    ng_outcome outcome;
    uint32_t algorithm;
    uint32_t flags;
    uint64_t expanded;
    double cost;
    double length;
} ng_path_info;
NG_API ng_status ng_path_create(const ng_world *world, ng_path **path, ng_error *error);
NG_API void ng_path_destroy(ng_path *path);
NG_API ng_outcome ng_path_outcome(const ng_path *path);
NG_API void ng_path_get_info(const ng_path *path, ng_path_info *info, size_t size);
NG_API size_t ng_path_point_count(const ng_path *path);
NG_API const ng_vec3 *ng_path_points(const ng_path *path);
NG_API size_t ng_path_copy_points(const ng_path *path, ng_vec3 *points, size_t capacity);
NG_API size_t ng_path_copy_cells(const ng_path *path, ng_cell *cells, size_t capacity);
NG_API size_t ng_path_copy_headings(const ng_path *path, double *degrees, size_t capacity);
NG_API ng_status ng_path_is_walkable(const ng_path *path, const ng_grid *grid, size_t first, int32_t *walkable,
                                     ng_error *error);
NG_API const char *ng_outcome_name(ng_outcome outcome);
NG_API const char *ng_algorithm_name(uint32_t algorithm);
enum {
    NG_FIELD_TO_WALLS = 1 << 0
};
typedef struct ng_field_options {
    uint32_t struct_size;
    uint32_t diagonals;
    double range;
    double within;
    uint32_t flags;
    uint32_t reserved;
} ng_field_options;
typedef struct ng_field_sample {
    double cost;
    ng_vec3 direction;
} ng_field_sample;
NG_API void ng_field_options_init(ng_field_options *options, size_t size);
NG_API ng_status ng_field_create(const ng_grid *grid, ng_points goals, const ng_field_options *options,
                                 ng_field **field, ng_error *error);
NG_API void ng_field_destroy(ng_field *field);
NG_API ng_status ng_field_update(ng_field *field, ng_error *error);
NG_API ng_status ng_field_set_goals(ng_field *field, ng_points goals, ng_error *error);
NG_API ng_field_sample ng_field_sample_at(const ng_field *field, ng_vec3 point);
NG_API ng_status ng_field_read(const ng_field *field, ng_rect cells, ng_field_sample *samples, ng_error *error);
NG_API ng_status ng_field_find_path(const ng_field *field, ng_vec3 start, const ng_options *options, ng_path *path,
                                    ng_error *error);
#define NG_MAX_LINKS 65536
#define NG_LINK_COST_AUTO (-1.0)
typedef uint64_t ng_link_id;
enum { NG_LINK_ONE_WAY = 1 << 0 };
typedef struct ng_link {
    uint32_t struct_size;
    uint32_t flags;
    uint32_t layer;
    uint32_t reserved;
    ng_vec3 from;
    ng_vec3 to;
    double cost;
} ng_link;
enum {
    NG_JOIN_FROM_LOOSE = 1 << 0,
    NG_JOIN_TO_LOOSE = 1 << 1,
    NG_JOIN_OTHER_LAYER = 1 << 2
};
typedef struct ng_join {
    uint32_t struct_size;
    uint32_t flags;
    ng_vec3 from;
    ng_vec3 to;
} ng_join;
typedef struct ng_path_link {
    ng_link_id link;
    size_t point;
    double cost;
} ng_path_link;
NG_API void ng_link_init(ng_link *link, size_t size);
NG_API ng_status ng_link_check(const ng_link *link, double cell_size, ng_error *error);
NG_API ng_status ng_world_add_link(ng_world *world, const ng_link *link, ng_link_id *id, ng_error *error);
NG_API ng_status ng_world_update_link(ng_world *world, ng_link_id id, const ng_link *link, ng_error *error);
NG_API ng_status ng_world_remove_link(ng_world *world, ng_link_id id, ng_error *error);
NG_API ng_status ng_world_get_link(const ng_world *world, ng_link_id id, ng_link *link, size_t size, ng_error *error);
NG_API ng_link_id ng_world_next_link(const ng_world *world, ng_link_id id);
NG_API ng_status ng_grid_get_join(const ng_grid *grid, ng_link_id id, ng_join *found, size_t size, ng_error *error);
NG_API size_t ng_path_copy_links(const ng_path *path, ng_path_link *links, size_t capacity);
enum {
    NG_WALKER_SLOWED_BY_COST = 1 << 0,
    NG_WALKER_PAUSES_ON_LINKS = 1 << 1
};
typedef struct ng_walker_desc {
    uint32_t struct_size;
    uint32_t flags;
    ng_vec3 position;
    double speed;
    double acceleration;
    double turn_rate;
} ng_walker_desc;
enum {
    NG_WALKER_IDLE = 0,
    NG_WALKER_MOVING = 1,
    NG_WALKER_WAITING = 2,
    NG_WALKER_ARRIVED = 3,
    NG_WALKER_PLANNING = 4
};
enum { NG_OFF_LINK = 0, NG_ON_LINK = 1, NG_HELD_ON_LINK = 2 };
typedef struct ng_walker_info {
    uint32_t struct_size;
    uint32_t state;
    ng_vec3 position;
    double heading;
    uint32_t replans;
    ng_outcome outcome;
    ng_vec3 velocity;
    uint32_t on_link;
    uint32_t reserved;
    ng_link_id link;
    ng_vec3 link_end;
    double link_share;
    ng_vec3 goal;
} ng_walker_info;
NG_API void ng_walker_desc_init(ng_walker_desc *desc, size_t size);
NG_API ng_status ng_walker_create(const ng_grid *grid, const ng_walker_desc *desc, ng_walker **walker, ng_error *error);
NG_API void ng_walker_destroy(ng_walker *walker);
NG_API ng_status ng_walker_set_goal(ng_walker *walker, ng_vec3 goal, const ng_options *options, ng_error *error);
NG_API ng_status ng_walker_follow_field(ng_walker *walker, const ng_field *field, const ng_options *options,
                                        ng_error *error);
NG_API void ng_walker_stop(ng_walker *walker);
NG_API ng_status ng_walker_set_speed(ng_walker *walker, double speed, ng_error *error);
NG_API ng_status ng_walker_set_limits(ng_walker *walker, double acceleration, double turn_rate, ng_error *error);
NG_API ng_status ng_walker_push(ng_walker *walker, ng_vec3 offset, ng_error *error);
NG_API ng_status ng_walker_set_position(ng_walker *walker, ng_vec3 position, ng_error *error);
NG_API ng_status ng_walker_step(ng_walker *walker, ng_search *search, double seconds, ng_error *error);
NG_API ng_status ng_walker_steer(ng_walker *walker, ng_search *search, double seconds, ng_vec3 *velocity,
                                 ng_error *error);
NG_API ng_status ng_walker_report(ng_walker *walker, ng_vec3 position, ng_error *error);
NG_API ng_status ng_walker_hold_on_link(ng_walker *walker, int32_t holds, ng_error *error);
NG_API ng_status ng_walker_finish_link(ng_walker *walker, ng_error *error);
NG_API ng_vec3 ng_walker_position(const ng_walker *walker);
NG_API uint32_t ng_walker_state(const ng_walker *walker);
NG_API void ng_walker_get_info(const ng_walker *walker, ng_walker_info *info, size_t size);
NG_API size_t ng_walker_copy_route(const ng_walker *walker, ng_vec3 *points, size_t capacity);
#define NG_MAX_MEMBERS 1000000
#define NG_MIN_WEIGHT 0.001
#define NG_MAX_WEIGHT 1000.0
typedef uint64_t ng_member_id;
typedef struct ng_members {
    const ng_member_id *items;
    size_t count;
} ng_members;
typedef struct ng_crowd_desc {
    uint32_t struct_size;
    uint32_t flags;
    uint64_t planning_budget;
} ng_crowd_desc;
typedef struct ng_crowd_info {
    uint32_t struct_size;
    uint32_t member_count;
    uint32_t busy_count;
    uint32_t reserved;
    uint64_t planning_budget;
    uint64_t planning_work;
    uint64_t searches;
} ng_crowd_info;
enum {
    NG_MEMBER_PINNED = 1 << 0,
    NG_MEMBER_WAITS_FOR_TURN = 1 << 1,
    NG_MEMBER_MAKES_WAY = 1 << 2,
    NG_MEMBER_IN_FORMATION = 1 << 3
};
typedef struct ng_member_info {
    uint32_t struct_size;
    uint32_t flags;
    double radius;
    double weight;
} ng_member_info;
enum {
    NG_ORDER_KEEP_FORMATION = 1 << 0
};
typedef void ng_job_function(void *work, uint32_t number);
typedef struct ng_job_runner {
    void (*run)(void *context, ng_job_function *job, void *work, uint32_t count);
    void *context;
} ng_job_runner;
NG_API void ng_crowd_desc_init(ng_crowd_desc *desc, size_t size);
NG_API ng_status ng_crowd_create(const ng_world *world, const ng_crowd_desc *desc, ng_crowd **crowd, ng_error *error);
NG_API void ng_crowd_destroy(ng_crowd *crowd);
NG_API ng_status ng_crowd_set_planning_budget(ng_crowd *crowd, uint64_t budget, ng_error *error);
NG_API void ng_crowd_get_info(const ng_crowd *crowd, ng_crowd_info *info, size_t size);
NG_API ng_status ng_crowd_add(ng_crowd *crowd, ng_walker *walker, ng_member_id *id, ng_error *error);
NG_API ng_status ng_crowd_remove(ng_crowd *crowd, ng_member_id id, ng_error *error);
NG_API ng_member_id ng_crowd_next_member(const ng_crowd *crowd, ng_member_id after);
NG_API ng_walker *ng_crowd_walker(const ng_crowd *crowd, ng_member_id id);
NG_API ng_member_id ng_walker_member(const ng_walker *walker);
NG_API ng_status ng_crowd_get_member(const ng_crowd *crowd, ng_member_id id, ng_member_info *info, size_t size,
                                     ng_error *error);
NG_API ng_status ng_crowd_set_weight(ng_crowd *crowd, ng_member_id id, double weight, ng_error *error);
NG_API ng_status ng_crowd_set_pinned(ng_crowd *crowd, ng_member_id id, int32_t is_pinned, ng_error *error);
NG_API ng_status ng_crowd_order(ng_crowd *crowd, ng_members group, ng_vec3 goal, const ng_options *options,
                                uint32_t flags, ng_error *error);
NG_API ng_status ng_crowd_step(ng_crowd *crowd, double seconds, const ng_job_runner *jobs, ng_error *error);
NG_API ng_status ng_crowd_find_near(const ng_crowd *crowd, ng_vec3 point, double distance, ng_member_id *ids,
                                    size_t capacity, size_t *count, ng_error *error);
#define NG_MAX_TRIANGLES 50000000
#define NG_MAX_HEIGHTMAP_SIDE 16385
typedef struct ng_mesh_desc {
    uint32_t struct_size;
    uint32_t flags;
    const ng_vec3 *points;
    size_t point_count;
    const uint32_t *indices;
    size_t triangle_count;
    ng_allocator allocator;
} ng_mesh_desc;
typedef struct ng_heightmap_desc {
    uint32_t struct_size;
    uint32_t flags;
    const float *heights;
    int32_t columns;
    int32_t rows;
    ng_allocator allocator;
} ng_heightmap_desc;
enum {
    NG_MESH_HEIGHTMAP = 1 << 0,
    NG_MESH_HAS_SOLID = 1 << 1
};
typedef struct ng_mesh_info {
    uint32_t struct_size;
    uint32_t flags;
    size_t triangle_count;
    ng_vec3 low;
    ng_vec3 high;
} ng_mesh_info;
NG_API void ng_mesh_desc_init(ng_mesh_desc *desc, size_t size);
NG_API void ng_heightmap_desc_init(ng_heightmap_desc *desc, size_t size);
NG_API ng_status ng_mesh_create(const ng_mesh_desc *desc, ng_mesh **mesh, ng_error *error);
NG_API ng_status ng_mesh_create_heightmap(const ng_heightmap_desc *desc, ng_mesh **mesh, ng_error *error);
NG_API ng_mesh *ng_mesh_retain(ng_mesh *mesh);
NG_API void ng_mesh_release(ng_mesh *mesh);
NG_API void ng_mesh_get_info(const ng_mesh *mesh, ng_mesh_info *info, size_t size);
NG_API size_t ng_mesh_copy_triangles(const ng_mesh *mesh, size_t first, size_t count, ng_vec3 *corners);
typedef struct ng_output ng_output;
NG_API ng_status ng_output_open(const char *file, ng_output **output, ng_error *error);
NG_API ng_status ng_output_write(ng_output *output, const void *bytes, size_t size, ng_error *error);
NG_API ng_status ng_output_commit(ng_output *output, ng_error *error);
NG_API void ng_output_discard(ng_output *output);
NG_API const char *ng_output_temporary_file(const ng_output *output);
#define NG_MAX_FILE_BYTES 268435456
#define NG_MAX_NESTING 32
#define NG_MAX_MODEL_INSTANCES 1000000
#define NG_MAX_POLYGON_CORNERS 4096
#define NG_NO_AGENT 0xffffffffu
#define NG_HEIGHT_PER_STEP 5.0
typedef struct ng_scene ng_scene;
enum {
    NG_LOAD_SIZE = 1 << 0,
    NG_LOAD_NODE_RADIUS = 1 << 1,
    NG_LOAD_CELL_SIZE = 1 << 2,
    NG_LOAD_ORIGIN = 1 << 3,
    NG_LOAD_THRESHOLD = 1 << 4
};
enum { NG_UP_Y = 0, NG_UP_Z = 1 };
typedef struct ng_load_options {
    uint32_t struct_size;
    uint32_t flags;
    double size_x;
    double size_z;
    double node_radius;
    double cell_size;
    ng_vec3 origin;
    const char *unwalkable;
    const void *reserved;
    ng_allocator allocator;
    double threshold;
    const char *ground;
    const char *skip;
    ng_vec3 scale;
    double body_radius;
    uint32_t up;
    uint32_t reserved2;
} ng_load_options;
enum {
    NG_SOURCE_SCENE = 0,
    NG_SOURCE_MOVING_AI = 1,
    NG_SOURCE_ROS = 2,
    NG_SOURCE_IMAGE = 3,
    NG_SOURCE_UNITY = 4,
    NG_SOURCE_MODEL = 5
};
enum {
    NG_SCENE_RIGHT_HANDED = 1 << 0,
    NG_SCENE_HAS_COMMENTS = 1 << 1,
    NG_SCENE_HAS_MAP = 1 << 2,
    NG_SCENE_ON_ROS_MAP = 1 << 3,
    NG_SCENE_IS_CROWD = 1 << 4
};
typedef struct ng_scene_info {
    uint32_t struct_size;
    uint32_t flags;
    uint32_t source;
    uint32_t layer_count;
    uint32_t obstacle_count;
    uint32_t added_obstacle_count;
    uint32_t agent_count;
    uint32_t path_count;
    uint32_t event_count;
    uint32_t warning_count;
    double duration;
    uint32_t link_count;
    uint32_t reserved;
    uint32_t paint_count;
    uint32_t more_reserved;
} ng_scene_info;
enum { NG_PAINT_BLOCKED = 1 << 0 };
typedef struct ng_paint {
    uint32_t struct_size;
    uint32_t flags;
    ng_vec3 from;
    ng_vec3 to;
    double cost;
} ng_paint;
enum {
    NG_SCENE_PATH_GOAL_HEADING = 1 << 0,
    NG_SCENE_PATH_START_ON_LOWEST = 1 << 1,
    NG_SCENE_PATH_GOAL_ON_LOWEST = 1 << 2,
    NG_SCENE_PATH_SLOWED_BY_COST = 1 << 3,
    NG_SCENE_PATH_FOLLOWS = 1 << 4,
    NG_SCENE_PATH_KEEPS_FORMATION = 1 << 5
};
typedef struct ng_scene_path {
    uint32_t struct_size;
    uint32_t flags;
    ng_vec3 start;
    ng_vec3 goal;
    double speed;
    double goal_heading;
    uint32_t agent;
    uint32_t reserved;
    double acceleration;
    double turn_rate;
    uint32_t followed;
    uint32_t more_reserved;
    uint32_t count;
    uint32_t last_reserved;
    double body_weight;
} ng_scene_path;
enum {
    NG_MESH_FILE_HEIGHTMAP = 1 << 0
};
typedef struct ng_mesh_file {
    uint32_t struct_size;
    uint32_t flags;
    const char *file;
    const char *const *skip;
    uint32_t skip_count;
    uint32_t up;
} ng_mesh_file;
enum { NG_FRAME_NAVGRID = 0, NG_FRAME_ROS = 1 };
NG_API void ng_load_options_init(ng_load_options *options, size_t size);
NG_API void ng_scene_path_init(ng_scene_path *path, size_t size);
NG_API void ng_paint_init(ng_paint *paint, size_t size);
NG_API void ng_mesh_file_init(ng_mesh_file *file, size_t size);
NG_API ng_status ng_scene_load(const char *file, const ng_load_options *options, ng_scene **scene, ng_error *error);
NG_API ng_status ng_scene_parse(const void *bytes, size_t size, const char *file, const ng_load_options *options,
                                ng_scene **scene, ng_error *error);
NG_API ng_status ng_scene_create(const ng_world_desc *world, ng_scene **scene, ng_error *error);
NG_API ng_status ng_scene_clone(const ng_scene *scene, ng_scene **clone, ng_error *error);
NG_API void ng_scene_destroy(ng_scene *scene);
NG_API ng_status ng_scene_write(const ng_scene *scene, ng_output *output, ng_error *error);
NG_API ng_status ng_scene_save(const ng_scene *scene, const char *file, ng_error *error);
NG_API void ng_scene_get_info(const ng_scene *scene, ng_scene_info *info, size_t size);
NG_API const char *ng_scene_warning(const ng_scene *scene, uint32_t number);
NG_API void ng_scene_get_world(const ng_scene *scene, ng_world_desc *world, size_t size);
NG_API ng_status ng_scene_set_world(ng_scene *scene, const ng_world_desc *world, ng_error *error);
NG_API ng_status ng_scene_set_crowd(ng_scene *scene, int32_t is_crowd, ng_error *error);
NG_API const char *ng_scene_layer_name(const ng_scene *scene, uint32_t layer);
NG_API ng_status ng_scene_add_layer(ng_scene *scene, const char *name, uint32_t *layer, ng_error *error);
NG_API ng_status ng_scene_load_mesh(ng_scene *scene, const ng_mesh_file *file, ng_mesh **mesh, ng_error *error);
NG_API const char *ng_scene_obstacle_file(const ng_scene *scene, uint32_t number);
NG_API const char *ng_scene_obstacle_name(const ng_scene *scene, uint32_t number);
NG_API ng_status ng_scene_get_obstacle(const ng_scene *scene, uint32_t number, ng_obstacle *obstacle, size_t size,
                                       ng_error *error);
NG_API ng_status ng_scene_set_obstacle(ng_scene *scene, uint32_t number, const ng_obstacle *obstacle, ng_error *error);
NG_API ng_status ng_scene_add_obstacle(ng_scene *scene, const char *name, const ng_obstacle *obstacle, ng_error *error);
NG_API ng_status ng_scene_remove_obstacle(ng_scene *scene, uint32_t number, ng_error *error);
NG_API const char *ng_scene_link_name(const ng_scene *scene, uint32_t number);
NG_API ng_status ng_scene_get_link(const ng_scene *scene, uint32_t number, ng_link *link, size_t size, ng_error *error);
NG_API ng_status ng_scene_set_link(ng_scene *scene, uint32_t number, const ng_link *link, ng_error *error);
NG_API ng_status ng_scene_add_link(ng_scene *scene, const char *name, const ng_link *link, ng_error *error);
NG_API ng_status ng_scene_remove_link(ng_scene *scene, uint32_t number, ng_error *error);
NG_API ng_status ng_scene_add_paint(ng_scene *scene, const ng_paint *paint, ng_error *error);
NG_API ng_status ng_scene_get_paint(const ng_scene *scene, uint32_t number, ng_paint *paint, size_t size,
                                    ng_error *error);
NG_API const char *ng_scene_agent_name(const ng_scene *scene, uint32_t number);
NG_API ng_status ng_scene_find_agent(const ng_scene *scene, const char *name, uint32_t *number, ng_error *error);
NG_API ng_status ng_scene_get_agent(const ng_scene *scene, uint32_t number, ng_agent *agent, size_t size,
                                    ng_error *error);
NG_API ng_status ng_scene_set_agent(ng_scene *scene, uint32_t number, const ng_agent *agent, ng_error *error);
NG_API ng_status ng_scene_add_agent(ng_scene *scene, const char *name, const ng_agent *agent, uint32_t *number,
                                    ng_error *error);
NG_API const char *ng_scene_path_name(const ng_scene *scene, uint32_t number);
NG_API ng_status ng_scene_get_path(const ng_scene *scene, uint32_t number, ng_scene_path *path, size_t size,
                                   ng_error *error);
NG_API ng_status ng_scene_set_path(ng_scene *scene, uint32_t number, const ng_scene_path *path, ng_error *error);
NG_API ng_status ng_scene_add_path(ng_scene *scene, const char *name, const ng_scene_path *path, ng_error *error);
NG_API ng_status ng_scene_remove_path(ng_scene *scene, uint32_t number, ng_error *error);
NG_API void ng_scene_clear_paths(ng_scene *scene);
NG_API ng_status ng_scene_load_queries(ng_scene *scene, const char *file, uint32_t frame, ng_error *error);
NG_API void ng_scene_get_search(const ng_scene *scene, ng_options *options, size_t size);
NG_API ng_status ng_scene_get_path_options(const ng_scene *scene, uint32_t number, ng_options *options, size_t size,
                                           ng_error *error);
NG_API ng_status ng_scene_set_path_options(ng_scene *scene, uint32_t number, const ng_options *options,
                                           ng_error *error);
NG_API ng_status ng_scene_override(ng_scene *scene, const char *key, const char *value, ng_error *error);
NG_API const char *ng_search_key_name(uint32_t number);
NG_API const char *ng_search_key_values(uint32_t number);
NG_API const char *ng_search_key_help(uint32_t number);
NG_API int32_t ng_parse_number(const char *string, double *value);
NG_API ng_status ng_parse_point(const char *string, uint32_t frame, ng_vec3 *point, double *heading, ng_error *error);
NG_API ng_status ng_scene_check_point(const ng_scene *scene, ng_vec3 point, const char *name, ng_error *error);
NG_API const char *ng_nearest_word(const char *word, const char *const *words, size_t count);
typedef struct ng_stage ng_stage;
#define NG_NO_OBSTACLE 0xffffffffu
#define NG_NO_LINK 0xffffffffu
NG_API ng_status ng_stage_create(const ng_scene *scene, ng_stage **stage, ng_error *error);
NG_API void ng_stage_destroy(ng_stage *stage);
NG_API const ng_scene *ng_stage_scene(const ng_stage *stage);
NG_API ng_world *ng_stage_world(ng_stage *stage);
NG_API ng_status ng_stage_grid(ng_stage *stage, uint32_t agent, ng_grid **grid, ng_error *error);
NG_API ng_status ng_stage_get_path(ng_stage *stage, uint32_t number, ng_scene_path *path, size_t size, ng_error *error);
NG_API ng_vec3 ng_lowest_floor_at(const ng_grid *grid, ng_vec3 point);
NG_API ng_status ng_stage_set_time(ng_stage *stage, double seconds, ng_error *error);
NG_API ng_status ng_stage_refresh_obstacle(ng_stage *stage, uint32_t number, ng_error *error);
NG_API ng_status ng_stage_refresh_paint(ng_stage *stage, const ng_paint *paint, ng_error *error);
NG_API ng_obstacle_id ng_stage_obstacle_id(const ng_stage *stage, uint32_t number);
NG_API uint32_t ng_stage_obstacle_number(const ng_stage *stage, ng_obstacle_id id);
NG_API ng_status ng_stage_refresh_link(ng_stage *stage, uint32_t number, ng_error *error);
NG_API ng_link_id ng_stage_link_id(const ng_stage *stage, uint32_t number);
NG_API uint32_t ng_stage_link_number(const ng_stage *stage, ng_link_id id);
NG_API uint32_t ng_stage_find_floor(const ng_stage *stage, const ng_grid *grid);
NG_API ng_status ng_stage_create_walker(ng_stage *stage, uint32_t path, ng_walker **walker, ng_error *error);
NG_API ng_status ng_stage_chase(const ng_stage *stage, uint32_t path, ng_walker *walker, const ng_walker *followed,
                                ng_error *error);
typedef struct ng_troupe ng_troupe;
enum {
    NG_TROUPE_SKIP_REFUSED = 1 << 0
};
typedef struct ng_troupe_group {
    uint32_t first;
    uint32_t count;
} ng_troupe_group;
NG_API ng_status ng_troupe_create(ng_stage *stage, uint32_t flags, ng_troupe **troupe, ng_error *error);
NG_API void ng_troupe_destroy(ng_troupe *troupe);
NG_API ng_status ng_troupe_step(ng_troupe *troupe, double seconds, const ng_job_runner *jobs, ng_error *error);
NG_API uint32_t ng_troupe_count(const ng_troupe *troupe);
NG_API ng_walker *ng_troupe_walker(const ng_troupe *troupe, uint32_t number);
NG_API ng_troupe_group ng_troupe_group_of(const ng_troupe *troupe, uint32_t path);
NG_API ng_crowd *ng_troupe_crowd(const ng_troupe *troupe);
enum {
    NG_FORMAT_TEXT = 0,
    NG_FORMAT_JSON = 1,
    NG_FORMAT_CSV = 2,
    NG_FORMAT_OBJ = 3,
    NG_FORMAT_SVG = 4,
    NG_FORMAT_PNG = 5,
    NG_FORMAT_MAP = 6
};
enum {
    NG_PATH_FORMATS = 0x3f,
    NG_GRID_FORMATS = 1 << NG_FORMAT_TEXT | 1 << NG_FORMAT_JSON | 1 << NG_FORMAT_MAP | 1 << NG_FORMAT_PNG,
    NG_FIELD_FORMATS = 1 << NG_FORMAT_JSON | 1 << NG_FORMAT_CSV | 1 << NG_FORMAT_PNG,
    NG_WALK_FORMATS = 1 << NG_FORMAT_TEXT | 1 << NG_FORMAT_JSON | 1 << NG_FORMAT_CSV | 1 << NG_FORMAT_SVG
};
enum {
    NG_EXPORT_TIMINGS = 1 << 0
};
typedef struct ng_export_options {
    uint32_t struct_size;
    uint32_t flags;
    uint32_t format;
    uint32_t frame;
    uint32_t agent;
    uint32_t columns;
    double load_ms;
    double bake_ms;
    double prepare_ms;
    const ng_job_runner *jobs;
    double (*clock_ms)(void);
} ng_export_options;
NG_API void ng_export_options_init(ng_export_options *options, size_t size);
NG_API const char *ng_format_name(uint32_t format);
NG_API int32_t ng_format_of_file(const char *file, uint32_t *format);
typedef struct ng_report ng_report;
typedef struct ng_report_page ng_report_page;
NG_API ng_status ng_report_create(ng_stage *stage, const ng_export_options *options, ng_output *output,
                                  ng_report **report, ng_error *error);
NG_API void ng_report_destroy(ng_report *report);
NG_API ng_status ng_report_add(ng_report *report, uint32_t number, const ng_path *path, ng_error *error);
NG_API ng_status ng_report_finish(ng_report *report, ng_error *error);
NG_API ng_status ng_report_page_create(const ng_report *report, ng_report_page **page, ng_error *error);
NG_API void ng_report_page_destroy(ng_report_page *page);
NG_API ng_status ng_report_page_add(ng_report_page *page, uint32_t number, const ng_path *path, ng_error *error);
NG_API ng_status ng_report_add_page(ng_report *report, ng_report_page *page, ng_error *error);
NG_API ng_status ng_export_grid(ng_stage *stage, const ng_export_options *options, ng_output *output, ng_error *error);
NG_API ng_status ng_export_field(ng_stage *stage, const ng_field *field, const ng_export_options *options,
                                 ng_output *output, ng_error *error);
NG_API ng_status ng_export_walks(ng_stage *stage, double dt, double duration, const ng_export_options *options,
                                 ng_output *output, uint32_t *stranded, ng_error *error);
NG_API ng_status ng_export_image(const uint8_t *rgb, int32_t width, int32_t height, ng_output *output, ng_error *error);
#define NG_MAX_FLOORS 255
#define NG_MAX_REACH_ON_GROUND 256
enum { NG_FLOOR_WALKABLE = 1 << 0 };
typedef struct ng_floor {
    ng_cell cell;
    double height;
    float cost;
    uint32_t region;
    uint32_t flags;
    uint32_t reserved;
} ng_floor;
typedef struct ng_floors {
    const ng_floor *items;
    size_t count;
} ng_floors;
enum {
    NG_PLACE_FREE = 0,
    NG_PLACE_OUTSIDE = 1,
    NG_PLACE_NO_GROUND = 2,
    NG_PLACE_IN_SOLID = 3,
    NG_PLACE_TOO_STEEP = 4,
    NG_PLACE_TOO_LOW = 5,
    NG_PLACE_NEAR_WALL = 6,
    NG_PLACE_NEAR_LEDGE = 7,
    NG_PLACE_NEAR_SLOPE = 8,
    NG_PLACE_BLOCKED = 9
};
typedef struct ng_place {
    uint32_t struct_size;
    uint32_t verdict;
    ng_vec3 point;
    ng_vec3 normal;
    ng_obstacle_id obstacle;
} ng_place;
typedef struct ng_hit {
    uint32_t struct_size;
    uint32_t reserved;
    ng_obstacle_id obstacle;
    ng_vec3 point;
    ng_vec3 normal;
} ng_hit;
NG_API ng_status ng_grid_get_place(const ng_grid *grid, ng_vec3 point, ng_place *place, size_t size, ng_error *error);
NG_API const char *ng_place_verdict_name(uint32_t verdict);
NG_API size_t ng_grid_heights_at(const ng_grid *grid, ng_vec3 point, double *heights, size_t capacity);
NG_API ng_status ng_grid_read_floors(const ng_grid *grid, ng_rect cells, ng_floor *floors, size_t capacity,
                                     size_t *count, ng_error *error);
NG_API ng_status ng_search_read_floors(const ng_search *search, ng_floors floors, ng_node *items, ng_error *error);
NG_API ng_status ng_field_read_floors(const ng_field *field, ng_floors floors, ng_field_sample *samples,
                                      ng_error *error);
NG_API ng_status ng_world_cast_ray(const ng_world *world, ng_vec3 from, ng_vec3 to, uint32_t layers, ng_hit *hit,
                                   size_t size, ng_error *error);
enum {
    NG_MET_NOTHING = 0,
    NG_MET_OBSTACLE = 1,
    NG_MET_TILE = 2,
    NG_MET_EDGE = 3,
    NG_MET_LEDGE = 4,
    NG_MET_SLOPE = 5
};
typedef struct ng_contact {
    uint32_t struct_size;
    uint32_t met;
    ng_obstacle_id obstacle;
    ng_vec3 stop;
    ng_vec3 point;
    ng_vec3 normal;
    double distance;
} ng_contact;
NG_API ng_status ng_grid_cast_ray(const ng_grid *grid, ng_vec3 from, ng_vec3 to, ng_contact *found, size_t size,
                                  ng_error *error);
NG_API ng_status ng_grid_cast_body(const ng_grid *grid, ng_vec3 from, ng_vec3 to, ng_contact *found, size_t size,
                                   ng_error *error);
NG_API ng_status ng_grid_slide(const ng_grid *grid, ng_vec3 from, ng_vec3 to, ng_vec3 *end, ng_error *error);
NG_API int32_t ng_grid_ground_at(const ng_grid *grid, ng_vec3 point, double *height, ng_vec3 *normal);
typedef struct ng_range {
    ng_vec3 from;
    double cost;
    uint32_t diagonals;
    uint32_t reserved;
} ng_range;
typedef struct ng_reached {
    ng_cell cell;
    ng_vec3 point;
    double cost;
} ng_reached;
NG_API ng_status ng_find_reachable(ng_search *search, const ng_grid *grid, ng_range range, ng_reached *cells,
                                   size_t capacity, size_t *count, ng_error *error);
NG_API ng_status ng_find_random_point(ng_search *search, const ng_grid *grid, ng_range range, uint64_t seed,
                                      ng_vec3 *point, int32_t *found, ng_error *error);
NG_API ng_status ng_find_escape(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points threats, double cost,
                                const ng_options *options, ng_path *path, ng_error *error);
NG_API ng_status ng_find_nearest(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points goals,
                                 const ng_options *options, ng_path *path, size_t *which, ng_error *error);
NG_API ng_status ng_would_cut_off_any(ng_search *search, const ng_world *world, const ng_obstacle *obstacle,
                                      ng_points starts, ng_points goals, uint32_t diagonals, uint8_t *cut,
                                      size_t *cut_count, ng_error *error);
typedef struct ng_game {
    uint32_t struct_size;
    uint32_t flags;
    ng_world *world;
    ng_field **fields;
    size_t field_count;
    ng_walker **walkers;
    size_t walker_count;
    ng_allocator allocator;
    ng_crowd **crowds;
    size_t crowd_count;
} ng_game;
NG_API void ng_game_init(ng_game *game, size_t size);
NG_API ng_status ng_game_save(const ng_game *game, void *bytes, size_t capacity, size_t *size, ng_error *error);
NG_API ng_status ng_game_restore(const void *bytes, size_t size, ng_game *game, ng_error *error);
NG_API void ng_game_destroy(ng_game *game);
typedef struct ng_scenario ng_scenario;
typedef struct ng_scenario_info {
    uint32_t struct_size;
    uint32_t step_count;
    int32_t width;
    int32_t depth;
} ng_scenario_info;
enum { NG_STEP_QUERY = 0, NG_STEP_PATCH = 1 };
typedef struct ng_scenario_step {
    uint32_t struct_size;
    uint32_t kind;
    ng_cell start;
    ng_cell goal;
    double length;
    ng_rect cells;
} ng_scenario_step;
NG_API ng_status ng_scenario_load(const char *file, ng_scenario **scenario, ng_error *error);
NG_API void ng_scenario_destroy(ng_scenario *scenario);
NG_API void ng_scenario_get_info(const ng_scenario *scenario, ng_scenario_info *info, size_t size);
NG_API const char *ng_scenario_map_name(const ng_scenario *scenario);
NG_API ng_status ng_scenario_get_step(const ng_scenario *scenario, uint32_t number, ng_scenario_step *step, size_t size,
                                      ng_error *error);
NG_API const uint8_t *ng_scenario_patch(const ng_scenario *scenario, uint32_t number);
