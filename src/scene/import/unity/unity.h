/*
 * Reading a Unity scene, in three steps: parse each file into objects (parse.c), copy the prefabs' and models' objects
 * into whatever uses them (prefabs.c), and turn the resulting hierarchy into a scene (scene.c and the level folder).
 */
#ifndef NG_IMPORT_UNITY_UNITY_H
#define NG_IMPORT_UNITY_UNITY_H

#include "scene/import/loader.h"
#include "scene/io/name_table.h"

/* Unity's class ids. */
enum {
    GAME_OBJECT = 1,
    TRANSFORM = 4,
    CAMERA = 20,
    MESH_RENDERER = 23,
    SCENE_SETTINGS = 29,
    MESH_FILTER = 33,
    MESH = 43,
    RIGIDBODY_2D = 50,
    OTHER_COLLIDER_2D = 53, /* The base class, which stands here for the kinds that are not listed. */
    CIRCLE_COLLIDER_2D = 58,
    POLYGON_COLLIDER_2D = 60,
    BOX_COLLIDER_2D = 61,
    MESH_COLLIDER = 64,
    BOX_COLLIDER = 65,
    COMPOSITE_COLLIDER_2D = 66,
    EDGE_COLLIDER_2D = 68,
    CAPSULE_COLLIDER_2D = 70,
    SCRIPT = 114,
    SPHERE_COLLIDER = 135,
    CAPSULE_COLLIDER = 136,
    CHARACTER_CONTROLLER = 143,
    WHEEL_COLLIDER = 146,
    TERRAIN_COLLIDER = 154,
    OFF_MESH_LINK = 191,
    NAV_MESH_AGENT = 195,
    NAV_MESH_SETTINGS = 196,
    NAV_MESH_OBSTACLE = 208,
    TERRAIN = 218,
    RECT_TRANSFORM = 224,
    PREFAB_INSTANCE = 1001,
    TILEMAP_COLLIDER_2D = 19719996,
    TILE_GRID = 156049354,
    SCENE_ROOTS = 1660057539,
    TILEMAP = 1839735485
};

enum { UNKNOWN_LAYER = -1 };

typedef struct unity_transform {
    double position[3], rotation[4], scale[3]; /* Relative to its parent. */
} unity_transform;

/* Also a NavMeshObstacle, a mesh filter and a terrain. */
typedef struct unity_collider {
    double is_trigger, is_convex, has_tree_colliders;
    double center[3], size[3], radius, height, axis;
    double edge_radius, composite_operation, composite_order, is_filled; /* In 2D. */
    double extents[3], is_box, carves;                                   /* Of a NavMeshObstacle. */
} unity_collider;

/* Also an OffMeshLink and a NavMeshAgent. Numbers are NaN where the script has no such field. */
typedef struct unity_script {
    double node_radius, world_size[3], grid_size[3], mask;
    double start_point[3], end_point[3], cost, overrides_cost, is_two_way, is_activated, width,
        version; /* Of a link. */
    double agent_type, area, size[3], center[3];
    double collects, layers, uses_colliders, generates_links, ignores_obstacles; /* Of a NavMeshSurface. */
    double is_ignored, overrides_area, overrides_links, applies_to_children;     /* Of a NavMeshModifier. */
    uint32_t graphs; /* Of an AstarPath, as an archive spelt in the project's strings. */
} unity_script;

typedef struct unity_tile_grid {
    double cell_size[3], cell_gap[3], layout, swizzle;
} unity_tile_grid;

enum {
    LINK_OWNER,
    LINK_PARENT,
    LINK_MESH,
    LINK_START,
    LINK_TARGET,
    LINK_END,
    LINK_LEAP_FROM,
    LINK_LEAP_TO,
    LINK_COUNT
};
#define NO_OBJECT TABLE_NONE

/* A reference: an id of the file that it was written in until it is resolved, and then a place in the object list. */
typedef struct unity_link {
    int64_t id;
    uint32_t object;
} unity_link;

/* A reference as it is written. */
typedef struct unity_reference {
    int64_t id;
    uint32_t guid; /* In the project's strings; none within one file. */
} unity_reference;

typedef struct unity_object {
    int64_t id;
    int32_t class_id;
    uint32_t name;  /* In the project's strings. */
    uint32_t lists; /* Among the project's, or NO_OBJECT. */
    bool is_removed;
    bool is_unplaced; /* Its place depends on an object that is missing, or on an instance that could not be read. */
    bool is_guessed;  /* It is the root of a model that could not be read, which may have a scale of its own. */
    double is_on;
    /* By class. Every number is a double, so that one table can say where each property goes. */
    union {
        double layer;  /* Of a game object. */
        uint32_t mesh; /* Of a mesh: its number among the project's. */
        unity_transform transform;
        unity_collider collider;
        unity_script script;
        unity_tile_grid tile_grid;
    };
    unity_reference data; /* A collider's mesh or terrain, or a surface's baked data, if that is in another file. */
    unity_link links[LINK_COUNT];
} unity_object;

typedef struct unity_override {
    int64_t target;
    unity_reference reference;
    uint32_t path, value; /* In the project's strings. With no path, the target is removed. */
    spot at;
} unity_override;

typedef struct unity_instance {
    int64_t id, parent;
    uint32_t guid;       /* In the project's strings. */
    uint32_t asset;      /* NO_OBJECT if it cannot be found. */
    uint32_t why_unread; /* In the project's strings. */
    size_t first_override, override_count, first_object;
    spot at;
} unity_instance;

/* A `stripped` document: an id by which this file refers to an object inside an instance. */
typedef struct unity_stand_in {
    int64_t id, instance, source;
    int32_t class_id;
} unity_stand_in;

typedef struct unity_asset {
    text file;
    NG_ARRAY(unity_object) objects;
    NG_ARRAY(unity_instance) instances;
    NG_ARRAY(unity_override) overrides;
    NG_ARRAY(unity_stand_in) stand_ins;
    table ids;
    double total_objects; /* With its instances' copied in. */
    bool is_being_read, is_flat;
    bool is_model; /* Its last two objects are then a game object and a transform, for any part that is not known. */
} unity_asset;

/* A prefab, a model, or an asset such as a mesh or a terrain. */
typedef struct unity_file {
    uint32_t path;  /* In the project's strings. */
    uint32_t asset; /* Each of these is NO_OBJECT until the file is read as such. */
    uint32_t model;
    uint32_t mesh;
    uint32_t terrain;
    uint32_t why_unread; /* Of a prefab, in the project's strings. */
} unity_file;

typedef NG_ARRAY(double) unity_row;

/* An object's lists of numbers, which its copies share until one is changed. lists.c says what each row holds. */
typedef struct unity_lists {
    NG_ARRAY(unity_row) rows;
    uint32_t edition; /* The project's when they were made. */
    uint32_t mesh;    /* That has been made of them, or NO_OBJECT. */
} unity_lists;

typedef struct unity_mesh {
    ng_mesh *surface;    /* NULL if it cannot be read... */
    uint32_t why_unread; /* ...for this reason, in the project's strings. */
    ng_mesh *hull;       /* NULL until it is wanted. */
    ng_vec3 size;        /* These are of a terrain. */
    bool has_trees;
} unity_mesh;

enum { AREA_NOT_WALKABLE = 1, AREA_COUNT = 32 };

typedef struct unity_area {
    char name[64];
    double cost;
} unity_area;

typedef struct unity_agent_type {
    double id;
    char name[64];
    double radius, height, slope, climb, drop, jump;
    double rank;          /* Its place in the project's list. */
    bool generates_links; /* A surface for it does. */
} unity_agent_type;

typedef struct unity_project {
    loader *load;
    const ng_allocator *allocator;
    ng_error *error;
    text root; /* The folder that holds Assets, with its slash; empty if there is none. */
    text strings;
    double total_objects, total_listed, total_triangles;
    bool hits_triggers, hits_triggers_2d;
    bool has_scene_bake; /* The scene has a NavMesh of the kind that came before NavMeshSurface. */
    unity_area areas[AREA_COUNT];
    NG_ARRAY(unity_agent_type) agent_types;
    uint32_t folders_listed;
    uint32_t edition; /* Goes up with each document and each instance. */
    NG_ARRAY(unity_file) files;
    name_table files_by_guid;
    NG_ARRAY(unity_asset *) assets; /* The scene first. */
    NG_ARRAY(unity_lists) lists;
    NG_ARRAY(unity_mesh) meshes;
    NG_ARRAY(struct unity_model) models;
} unity_project;

static inline const char *unity_string(const unity_project *self, uint32_t kept) {
    return self->strings.items + kept;
}

static inline bool is_transform(int32_t class_id) {
    return class_id == TRANSFORM || class_id == RECT_TRANSFORM;
}

static inline bool is_collider_2d(int32_t class_id) {
    return class_id == CIRCLE_COLLIDER_2D || class_id == POLYGON_COLLIDER_2D || class_id == BOX_COLLIDER_2D ||
           class_id == COMPOSITE_COLLIDER_2D || class_id == EDGE_COLLIDER_2D || class_id == CAPSULE_COLLIDER_2D ||
           class_id == TILEMAP_COLLIDER_2D || class_id == OTHER_COLLIDER_2D;
}

static inline bool is_collider(int32_t class_id) {
    return class_id == MESH_COLLIDER || class_id == BOX_COLLIDER || class_id == SPHERE_COLLIDER ||
           class_id == CAPSULE_COLLIDER || class_id == CHARACTER_CONTROLLER || class_id == WHEEL_COLLIDER ||
           class_id == TERRAIN_COLLIDER || class_id == NAV_MESH_OBSTACLE || is_collider_2d(class_id);
}

/* What a surface bakes in place of colliders. */
static inline bool is_rendered(int32_t class_id) {
    return class_id == MESH_FILTER || class_id == TERRAIN;
}

/* These scripts are known by their fields, as projects keep copies of them. */
static inline bool is_surface(const unity_object *own) {
    return own->class_id == SCRIPT && !isnan(own->script.collects) && !isnan(own->script.agent_type);
}

static inline bool is_modifier(const unity_object *own) {
    return own->class_id == SCRIPT && !isnan(own->script.is_ignored) && !isnan(own->script.overrides_area);
}

static inline bool is_modifier_volume(const unity_object *own) {
    return own->class_id == SCRIPT && !isnan(own->script.size[0]) && !isnan(own->script.area) &&
           own->lists != NO_OBJECT && !is_surface(own);
}

/* Unity allows a climb as high as the body. */
static inline double step_of(const unity_agent_type *type) {
    return fmin(type->climb, 0.99 * type->height);
}

static inline uint32_t layer_of(const unity_object *game_object) {
    return (uint32_t)ng_clamp(game_object->layer, 0, NG_MAX_LAYERS - 1);
}

/* Unity writes a mask with or without a sign. */
static inline uint32_t mask_of(double bits) {
    return (uint32_t)(int64_t)ng_clamp(bits, INT32_MIN, UINT32_MAX);
}

#endif
