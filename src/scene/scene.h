/* The insides of a scene. */
#ifndef NG_SCENE_SCENE_H
#define NG_SCENE_SCENE_H

#include "scene/io/output.h"
#include "scene/io/source.h"
#include "scene/io/table.h"

#include <navgrid/scene.h>

#include <math.h>
#include <stdatomic.h>

/* A string of a scene, as its offset in the pool. 0 is "". */
typedef uint32_t label;

#define SHAPE_NAMES "sphere|box|capsule|mesh|heightmap"
/* The last of those names is no shape of its own, but a mesh. */
enum { TYPE_HEIGHTMAP = NG_SHAPE_MESH + 1 };

/* Search keys as one part of a scene gives them. */
typedef struct search_keys {
    ng_options values;
    uint32_t given; /* A bit for each key. */
} search_keys;

/* The last two name layers. */
enum { SEARCH_KEY_AVOID = 12, SEARCH_KEY_COSTS, SEARCH_KEY_COUNT };

typedef struct scene_obstacle {
    ng_obstacle shape;
    label name;
} scene_obstacle;

/* A mesh and how it was read. The scene has a share in it for this, and one for each obstacle. */
typedef struct scene_mesh {
    ng_mesh *mesh;
    label file; /* Absolute. */
    label skip; /* Each name ends in a newline. */
    uint32_t up;
    bool is_heightmap;
} scene_mesh;

typedef struct scene_link {
    ng_link link;
    label name;
    bool is_added; /* By an event. */
} scene_link;

typedef struct scene_agent {
    ng_agent body;
    label name;
} scene_agent;

enum { ENDS_ON_LOWEST = NG_SCENE_PATH_START_ON_LOWEST | NG_SCENE_PATH_GOAL_ON_LOWEST };

typedef struct scene_path {
    ng_scene_path ends;
    label name;
    uint32_t keys; /* Its own, from 1 in path_keys; 0 for none. */
} scene_path;

typedef enum event_kind { EVENT_ADD, EVENT_MOVE, EVENT_REMOVE, EVENT_ADD_LINK, EVENT_REMOVE_LINK } event_kind;

typedef struct scene_event {
    double at, over;
    event_kind kind;
    uint32_t subject; /* An obstacle's number, or a link's. */
    bool has_position, has_rotation;
    ng_vec3 position;
    ng_quat rotation;
    label subject_name; /* These three serve only while the file is read. */
    uint32_t place_in_file;
    spot written_at;
} scene_event;

/* A tile of TILE_UNKNOWN + g is walkable, and has the grade g: it costs 100 / (100 - g). */
enum { TILE_BLOCKED, TILE_WALKABLE, TILE_UNKNOWN };
enum { FULL_GRADE = 100 };

typedef enum mask_kind { MASK_KEEPOUT, MASK_SPEED, MASK_COUNT } mask_kind;

/* The map under the obstacles. */
typedef struct raster {
    NG_ARRAY(uint8_t) tiles; /* TILE_*; none if there is no map. */
    int32_t width, depth;
    uint32_t source;   /* NG_SOURCE_* */
    label file, image; /* Absolute. The second is the picture that a ROS map names. */
    struct {
        label file, image;
    } masks[MASK_COUNT];
    ng_vec3 origin; /* These two are a ROS map's own, whatever the world's are. */
    double resolution;
    bool unknown_is_walkable;
    bool has_threshold;
    double threshold; /* In a plain image, greys below this block. */
} raster;

/*
 * A baked scene is a baked world, which holds the scene's listed obstacles in their order. Its notes hold the rest,
 * as strings that each end in a NUL:
 *
 *   SCENE_NOTES; the kind of source; the number of layers, and the name of each; the name of each listed obstacle;
 *   the scene as YAML; the map's width, depth and kind of source, and 1 if its unknown cells are walkable.
 *
 * Then come a byte for each cell of the map, and a baked world with an obstacle for each mesh that the YAML names.
 */
#define SCENE_NOTES "navgrid scene 1"

/* The bytes of a baked file, which clones share. */
typedef struct baked_file {
    atomic_uint shares;
    char *bytes;
    size_t size;
} baked_file;

struct ng_scene {
    ng_allocator allocator;
    uint32_t source;
    bool is_right_handed, has_comments, is_crowd;
    bool names_flags; /* Its advice is for a user of the command. */
    ng_world_desc world;
    raster map;
    baked_file *baked; /* NULL unless it came from one. */
    text strings;
    label layers[NG_MAX_LAYERS];
    uint32_t layer_count;
    NG_ARRAY(scene_obstacle) obstacles, added; /* The second are those of events. */
    NG_ARRAY(scene_mesh) meshes;
    NG_ARRAY(scene_link) links;
    NG_ARRAY(ng_paint) paint; /* Later patches cover earlier ones. */
    NG_ARRAY(scene_agent) agents;
    NG_ARRAY(scene_path) paths;
    search_keys search;
    NG_ARRAY(search_keys) path_keys;
    NG_ARRAY(scene_event) events; /* In order of time. */
    NG_ARRAY(label) warnings;
};

/* A scene whose world is not set yet. */
ng_status ng_scene_allocate(const ng_allocator *allocator, ng_scene **scene, ng_error *error);
ng_status ng_scene_keep_string(ng_scene *scene, const char *string, label *kept, ng_error *error);
/* Keeps a file's absolute path, or "" if there is no such file. */
ng_status ng_scene_keep_file(ng_scene *scene, const char *file, label *kept, ng_error *error);
/* Refuses an output that would replace one of the files of the scene's map or meshes. */
ng_status ng_scene_check_output(const ng_scene *scene, const ng_output *output, ng_error *error);
ng_status ng_scene_warn(ng_scene *scene, ng_error *error, const char *format, ...) NG_PRINTF(3, 4);
/* Checks an obstacle, and gives it the scene's default layer if the scene has none yet. Takes no share. */
ng_status ng_scene_describe_obstacle(ng_scene *scene, const char *name, const ng_obstacle *obstacle,
                                     scene_obstacle *made, ng_error *error);
/* Adds a link under any name. It is checked for cells of the given size. */
ng_status ng_scene_append_link(ng_scene *scene, const char *name, const ng_link *link, double cell_size,
                               ng_error *error);
/* Sorts the events and finds the obstacle or link that each names, which must be there at its time. */
ng_status ng_scene_settle_events(ng_scene *scene, const source *from);

/* Takes out the events of an obstacle or a link that has been removed, and renumbers those of the later ones. */
void ng_scene_drop_events(ng_scene *scene, bool of_link, uint32_t number);
bool ng_events_use_name(const ng_scene *scene, const char *name);

ng_status ng_search_keys_set(search_keys *self, const ng_scene *scene, uint32_t key, const char *value,
                             ng_error *error);
/* Copies the keys that `from` gives. */
void ng_search_keys_overlay(search_keys *self, const search_keys *from);
/* The keys that turn `base` into `wanted`. */
search_keys ng_search_keys_between(const ng_options *base, const ng_options *wanted);
/* Adds the value of a key that names no layers. Returns whether it is a word, which JSON must quote. */
bool ng_search_keys_spell(const search_keys *self, uint32_t key, text *into);
/* The one path with this name. */
ng_status ng_scene_find_followed(const ng_scene *scene, const char *name, uint32_t *number, ng_error *error);
search_keys ng_scene_keys_of_path(const ng_scene *scene, const scene_path *path);
/* `layer_count` if there is none of that name. */
uint32_t ng_scene_layer_number(const ng_scene *scene, const char *name);

static inline int grade_of(uint8_t tile) {
    return NG_MAX(tile - TILE_UNKNOWN, 0);
}

static inline const char *mask_key(mask_kind kind) {
    return kind == MASK_KEEPOUT ? "keepout" : "speed_mask";
}

static inline const char *scene_string(const ng_scene *scene, label string) {
    return scene->strings.items + string;
}

static inline size_t scene_obstacle_total(const ng_scene *scene) {
    return scene->obstacles.count + scene->added.count;
}

static inline scene_obstacle *scene_obstacle_at(const ng_scene *scene, size_t number) {
    return number < scene->obstacles.count ? &scene->obstacles.items[number]
                                           : &scene->added.items[number - scene->obstacles.count];
}

static inline bool is_about_link(const scene_event *event) {
    return event->kind >= EVENT_ADD_LINK;
}

/* NULL for a mesh that was made in memory. */
static inline const scene_mesh *scene_find_mesh(const ng_scene *scene, const ng_mesh *mesh) {
    for (size_t n = 0; mesh && n < scene->meshes.count; n++) {
        if (scene->meshes.items[n].mesh == mesh) return &scene->meshes.items[n];
    }
    return NULL;
}

static inline bool scene_is_sparse(const ng_scene *scene) {
    return scene->world.flags & NG_WORLD_SPARSE;
}

static inline double scene_cell_size(const ng_scene *scene) {
    return scene->world.cell_size == NG_CELL_SIZE_AUTO ? 2 * scene->world.node_radius : scene->world.cell_size;
}

/* A yaw runs in radians from +x towards +z, and a heading in degrees from +z towards +x. */
static inline double heading_of_yaw(double yaw) {
    return remainder(90 - yaw * (180 / NG_PI), 360);
}

static inline double yaw_of_heading(double heading) {
    double degrees = remainder(90 - heading, 360);
    return (degrees == -180 ? 180 : degrees) * (NG_PI / 180);
}

static inline ng_status scene_check_number(const ng_scene *scene, uint32_t number, size_t count, const char *what,
                                           ng_error *error) {
    NG_REQUIRE(scene, error);
    return number < count ? NG_OK : NG_REFUSE(error, "number: the scene has no %s %u", what, number);
}

#define SCENE_COUNT(scene, list) ((scene) ? (scene)->list.count : 0)

#endif
