/**
 * A scene: the content of a scene file, or of a level from another tool. It is only a description; a stage
 * (<navgrid/stage.h>) makes a live world of it. Part of libnavgrid-scene.
 *
 * Items are numbered from 0. A string that a scene returns is UTF-8, is never NULL, and lasts until the scene changes.
 * File names are UTF-8 too, also on Windows.
 */
#ifndef NAVGRID_SCENE_H
#define NAVGRID_SCENE_H

#include "crowd.h"
#include "link.h"
#include "mesh.h"
#include "output.h"
#include "search.h"

#ifdef __cplusplus
extern "C" {
#endif

#define NG_MAX_FILE_BYTES 268435456
#define NG_MAX_NESTING 32
#define NG_MAX_MODEL_INSTANCES 1000000 /**< Nodes in a model file, and uses of meshes by them. */
#define NG_MAX_POLYGON_CORNERS 4096    /**< Of one face of a model file, unless it is convex. */
/** In place of an agent's number: the CheckSphere grid or, on ground, a body of radius `node_radius`. */
#define NG_NO_AGENT 0xffffffffu

typedef struct ng_scene ng_scene;

enum {
    NG_LOAD_SIZE = 1 << 0,
    NG_LOAD_NODE_RADIUS = 1 << 1,
    NG_LOAD_CELL_SIZE = 1 << 2,
    NG_LOAD_ORIGIN = 1 << 3,
    NG_LOAD_THRESHOLD = 1 << 4,
    NG_LOAD_BODY_RADIUS = 1 << 5, /**< It replaces a Unity agent type's. Any radius but the default implies this. */
    NG_LOAD_NAMES_FLAGS = 1 << 6, /**< Advice about the scene names the command's flags, and not these options. */
    NG_LOAD_SPARSE = 1 << 7,      /**< The world is sparse, whatever the file says. */
    NG_LOAD_NEEDS_CELLS = 1 << 8  /**< A level that is too large for cells gets coarser ones, and is not made sparse. */
};

/** Which of a model's axes points up, after any that its file names. NG_UP_Z turns (x, y, z) into (x, z, -y). */
enum { NG_UP_Y = 0, NG_UP_Z = 1 };

/** Supplies or overrides parts of the world, for any kind of file. */
typedef struct ng_load_options {
    uint32_t struct_size;
    uint32_t flags; /**< NG_LOAD_* bits: which of the numbers below count. */
    double size_x;
    double size_z;
    double node_radius;
    double cell_size;
    ng_vec3 origin;
    const char *unwalkable; /**< Layer names with commas between them; NULL keeps the file's. */
    const void *reserved;
    ng_allocator allocator; /**< Serves the scene and its stages. The libraries that read files use malloc. */
    double threshold;       /**< In a plain image, greys below this block: 0 to 255. Default 127.5. */
    const char *ground;     /**< Layer names with commas between them, or "all"; NULL keeps the file's. */
    const char *skip;       /**< Only for a model: names of nodes to leave out, with commas between them, or NULL. */
    ng_vec3 scale;          /**< Only for a model. Default 1, 1, 1. */
    double body_radius;     /**< Of the agent that a model gets, whose cells are a third of it. Default 0.3. */
    uint32_t up;            /**< Only for a model: NG_UP_*. */
    uint32_t reserved2;     /**< 0. */
    const char *keepout;    /**< Only over a ROS map: the YAML file of a Nav2 keep-out mask. NULL keeps the file's. */
    const char *speed_mask; /**< The same for a speed mask. */
} ng_load_options;

enum {
    NG_SOURCE_SCENE = 0,
    NG_SOURCE_MOVING_AI = 1,
    NG_SOURCE_ROS = 2,
    NG_SOURCE_IMAGE = 3,
    NG_SOURCE_UNITY = 4,
    NG_SOURCE_MODEL = 5 /**< All of it is ground, and the scene has one agent to walk it. */
};

enum {
    NG_SCENE_RIGHT_HANDED = 1 << 0, /**< From above, +z points down. */
    NG_SCENE_HAS_COMMENTS = 1 << 1, /**< Its file has comments, which saving would drop. */
    NG_SCENE_HAS_MAP = 1 << 2,      /**< A raster lies under the obstacles and sets the lattice. */
    NG_SCENE_ON_ROS_MAP = 1 << 3,
    NG_SCENE_IS_CROWD = 1 << 4, /**< Its walkers keep out of each other's way. */
    NG_SCENE_IS_BAKED = 1 << 5  /**< Its stages load the tiles of a baked file. `source` is what that was baked from. */
};

typedef struct ng_scene_info {
    uint32_t struct_size;
    uint32_t flags;  /**< NG_SCENE_* bits. */
    uint32_t source; /**< NG_SOURCE_*: the kind of file that it came from. */
    uint32_t layer_count;
    uint32_t obstacle_count;
    uint32_t added_obstacle_count; /**< Those that events add. They are numbered after the others. */
    uint32_t agent_count;
    uint32_t path_count;
    uint32_t event_count;
    uint32_t warning_count;
    double duration;     /**< When the last event is over, in seconds. */
    uint32_t link_count; /**< With those that events add. */
    uint32_t reserved;
    uint32_t paint_count;
    uint32_t more_reserved;
} ng_scene_info;

enum { NG_PAINT_BLOCKED = 1 << 0 };

/** Paint on the cells whose centres are in a rectangle, at every height. They are written as tiles are. */
typedef struct ng_paint {
    uint32_t struct_size;
    uint32_t flags; /**< NG_PAINT_* bits. */
    ng_vec3 from;   /**< The corner with the least x and z. Its y does not count. */
    ng_vec3 to;
    double cost; /**< 0.1 to 1000. The default, 1, without NG_PAINT_BLOCKED is no paint, and rubs any out. */
} ng_paint;

enum {
    NG_SCENE_PATH_GOAL_HEADING = 1 << 0, /**< Exports give the last point `goal_heading`. */
    /** On ground, the end was given as two numbers: ng_stage_get_path finds its y. Clear this to give it a y. */
    NG_SCENE_PATH_START_ON_LOWEST = 1 << 1,
    NG_SCENE_PATH_GOAL_ON_LOWEST = 1 << 2,
    NG_SCENE_PATH_SLOWED_BY_COST = 1 << 3, /**< Its walker gets NG_WALKER_SLOWED_BY_COST. */
    /** Its walker chases that of path number `followed`, whose start stands as its goal. */
    NG_SCENE_PATH_FOLLOWS = 1 << 4,
    NG_SCENE_PATH_KEEPS_FORMATION = 1 << 5, /**< In a crowd, its walkers get NG_ORDER_KEEP_FORMATION. */
    NG_SCENE_PATH_PINNED = 1 << 6,          /**< In a crowd, as for ng_crowd_set_pinned. */
    NG_SCENE_PATH_HOLDS_GROUND = 1 << 7     /**< Likewise for ng_crowd_set_holds_ground. */
};

/** A path that a scene asks for. */
typedef struct ng_scene_path {
    uint32_t struct_size;
    uint32_t flags; /**< NG_SCENE_PATH_* bits. */
    ng_vec3 start;
    ng_vec3 goal;
    double speed;        /**< Of its walker. Default 1. */
    double goal_heading; /**< Degrees, as from ng_path_copy_headings. */
    uint32_t agent;      /**< Default NG_NO_AGENT. */
    uint32_t reserved;
    double acceleration; /**< Of its walker. The default is infinite. */
    double turn_rate;    /**< Likewise, in degrees a second. */
    uint32_t followed;
    uint32_t more_reserved;
    uint32_t count; /**< Of its walkers, which stand in a block about `start`. Default 1. */
    uint32_t last_reserved;
    double body_weight; /**< Of each in a crowd, as for ng_crowd_set_weight. Default 1. */
    double headway;     /**< Likewise for ng_crowd_set_headway... */
    uint32_t team;      /**< ...and these two for ng_crowd_set_team. */
    uint32_t ignored_teams;
} ng_scene_path;

enum {
    NG_MESH_FILE_HEIGHTMAP = 1 << 0 /**< A PNG, PGM, square 16-bit .raw or Unity terrain; black is 0 high, white 1. */
};

/** Where a mesh comes from: a heightmap, or a model in OBJ, glTF, GLB, FBX, DAE, STL or PLY. */
typedef struct ng_mesh_file {
    uint32_t struct_size;
    uint32_t flags; /**< NG_MESH_FILE_* bits. */
    const char *file;
    const char *const *skip; /**< Names of a model's nodes to leave out, with all that is under them. */
    uint32_t skip_count;
    uint32_t up; /**< Of a model: NG_UP_*. */
} ng_mesh_file;

/** How points are spelt: x, y, z with y up, or x, y and yaw in radians as a robot has them. */
enum { NG_FRAME_NAVGRID = 0, NG_FRAME_ROS = 1 };

NG_API void ng_load_options_init(ng_load_options *options, size_t size);
NG_API void ng_scene_path_init(ng_scene_path *path, size_t size);
NG_API void ng_paint_init(ng_paint *paint, size_t size);
NG_API void ng_mesh_file_init(ng_mesh_file *file, size_t size);

/**
 * Reads a scene, a baked scene, a model, a Moving AI map, a ROS map, an image or a Unity scene. "-" is standard input.
 * `options` may be NULL.
 */
NG_API ng_status ng_scene_load(const char *file, const ng_load_options *options, ng_scene **scene, ng_error *error);
/** The same from memory. `file` is for messages, and for finding the files that it refers to. */
NG_API ng_status ng_scene_parse(const void *bytes, size_t size, const char *file, const ng_load_options *options,
                                ng_scene **scene, ng_error *error);
NG_API ng_status ng_scene_create(const ng_world_desc *world, ng_scene **scene, ng_error *error);
NG_API ng_status ng_scene_clone(const ng_scene *scene, ng_scene **clone, ng_error *error);
NG_API void ng_scene_destroy(ng_scene *scene);
/** Writes a scene file: JSON if the output's file ends in ".json", else YAML. */
NG_API ng_status ng_scene_write(const ng_scene *scene, ng_output *output, ng_error *error);
/** Opens, writes and commits. A `file` that ends in ".nav" is baked, on this thread. */
NG_API ng_status ng_scene_save(const ng_scene *scene, const char *file, ng_error *error);

NG_API void ng_scene_get_info(const ng_scene *scene, ng_scene_info *info, size_t size);
/** What loading could not honour, or found odd, such as a collider that it cannot read. */
NG_API const char *ng_scene_warning(const ng_scene *scene, uint32_t number);

NG_API void ng_scene_get_world(const ng_scene *scene, ng_world_desc *world, size_t size);
/** The scene keeps its allocator. Over a map, the width and depth in cells must stay the map's. */
NG_API ng_status ng_scene_set_world(ng_scene *scene, const ng_world_desc *world, ng_error *error);

/** With 1, its walkers are a crowd. */
NG_API ng_status ng_scene_set_crowd(ng_scene *scene, int32_t is_crowd, ng_error *error);

NG_API const char *ng_scene_layer_name(const ng_scene *scene, uint32_t layer);
/** Finds the layer with this name, or adds it. */
NG_API ng_status ng_scene_add_layer(ng_scene *scene, const char *name, uint32_t *layer, ng_error *error);

/**
 * Reads a mesh for obstacles of this scene, or finds the one that it has read in the same way before. The scene holds
 * it from then on, so the caller has no share to release. A scene file names such a mesh by its file, and spells
 * out any other but a heightmap.
 */
NG_API ng_status ng_scene_load_mesh(ng_scene *scene, const ng_mesh_file *file, ng_mesh **mesh, ng_error *error);
/** The absolute path of the file that an obstacle's mesh came from; "" if there is none. */
NG_API const char *ng_scene_obstacle_file(const ng_scene *scene, uint32_t number);

NG_API const char *ng_scene_obstacle_name(const ng_scene *scene, uint32_t number);
NG_API ng_status ng_scene_get_obstacle(const ng_scene *scene, uint32_t number, ng_obstacle *obstacle, size_t size,
                                       ng_error *error);
/** This and ng_scene_add_obstacle take a share in the obstacle's mesh. */
NG_API ng_status ng_scene_set_obstacle(ng_scene *scene, uint32_t number, const ng_obstacle *obstacle, ng_error *error);
/** It gets the number `obstacle_count`. `name` may be NULL, and must not be one that events use. */
NG_API ng_status ng_scene_add_obstacle(ng_scene *scene, const char *name, const ng_obstacle *obstacle, ng_error *error);
/** Removes its events too. Later obstacles move up a number. */
NG_API ng_status ng_scene_remove_obstacle(ng_scene *scene, uint32_t number, ng_error *error);

NG_API const char *ng_scene_link_name(const ng_scene *scene, uint32_t number);
NG_API ng_status ng_scene_get_link(const ng_scene *scene, uint32_t number, ng_link *link, size_t size, ng_error *error);
NG_API ng_status ng_scene_set_link(ng_scene *scene, uint32_t number, const ng_link *link, ng_error *error);
/** It gets the number `link_count`. With a NULL `name` it gets one that is free. */
NG_API ng_status ng_scene_add_link(ng_scene *scene, const char *name, const ng_link *link, ng_error *error);
/** Removes its events too. Later links move up a number. */
NG_API ng_status ng_scene_remove_link(ng_scene *scene, uint32_t number, ng_error *error);

/** Replaces the paint that it covers. Patches are split and merged, so their numbers change. */
NG_API ng_status ng_scene_add_paint(ng_scene *scene, const ng_paint *paint, ng_error *error);
NG_API ng_status ng_scene_get_paint(const ng_scene *scene, uint32_t number, ng_paint *paint, size_t size,
                                    ng_error *error);

/** The agent of a path that names none. A model or a Unity level brings its own; any other scene has NG_NO_AGENT. */
NG_API uint32_t ng_scene_usual_agent(const ng_scene *scene);
NG_API const char *ng_scene_agent_name(const ng_scene *scene, uint32_t number);
NG_API ng_status ng_scene_find_agent(const ng_scene *scene, const char *name, uint32_t *number, ng_error *error);
NG_API ng_status ng_scene_get_agent(const ng_scene *scene, uint32_t number, ng_agent *agent, size_t size,
                                    ng_error *error);
NG_API ng_status ng_scene_set_agent(ng_scene *scene, uint32_t number, const ng_agent *agent, ng_error *error);
/** With a NULL `name` it gets one that is free. `number` may be NULL. */
NG_API ng_status ng_scene_add_agent(ng_scene *scene, const char *name, const ng_agent *agent, uint32_t *number,
                                    ng_error *error);

NG_API const char *ng_scene_path_name(const ng_scene *scene, uint32_t number);
NG_API ng_status ng_scene_get_path(const ng_scene *scene, uint32_t number, ng_scene_path *path, size_t size,
                                   ng_error *error);
NG_API ng_status ng_scene_set_path(ng_scene *scene, uint32_t number, const ng_scene_path *path, ng_error *error);
/** With a NULL `name` it is called "path" and its place in the list. */
NG_API ng_status ng_scene_add_path(ng_scene *scene, const char *name, const ng_scene_path *path, ng_error *error);
NG_API ng_status ng_scene_remove_path(ng_scene *scene, uint32_t number, ng_error *error);
NG_API void ng_scene_clear_paths(ng_scene *scene);
/** Replaces the paths with those of a query table, or of a Moving AI scenario. */
NG_API ng_status ng_scene_load_queries(ng_scene *scene, const char *file, uint32_t frame, ng_error *error);

/** The scene's `search` keys, which every path starts from. */
NG_API void ng_scene_get_search(const ng_scene *scene, ng_options *options, size_t size);
/** A path's own keys laid over those. */
NG_API ng_status ng_scene_get_path_options(const ng_scene *scene, uint32_t number, ng_options *options, size_t size,
                                           ng_error *error);
NG_API ng_status ng_scene_set_path_options(ng_scene *scene, uint32_t number, const ng_options *options,
                                           ng_error *error);
/** Sets one search key, as a flag spells it, for the scene and all of its paths. */
NG_API ng_status ng_scene_override(ng_scene *scene, const char *key, const char *value, ng_error *error);

/** The search keys, for building flags and help. Each gives NULL past the last. */
NG_API const char *ng_search_key_name(uint32_t number);
/** A placeholder such as "N", the choices with '|' between them, or "" for true or false. */
NG_API const char *ng_search_key_values(uint32_t number);
NG_API const char *ng_search_key_help(uint32_t number);

/** Reads "x,y,z" or "x,z"; under NG_FRAME_ROS, "x,y" or "x,y,yaw". `heading`, which may be NULL, is NaN without a yaw.
 */
NG_API ng_status ng_parse_point(const char *string, uint32_t frame, ng_vec3 *point, double *heading, ng_error *error);
/** Refuses a point that is not finite or, on a ROS map, has a height: that is a robot's y in the wrong place. */
NG_API ng_status ng_scene_check_point(const ng_scene *scene, ng_vec3 point, const char *name, ng_error *error);

#ifdef __cplusplus
}
#endif

#endif
