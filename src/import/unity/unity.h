/*
 * Reading a Unity scene, in three steps: parse each file into objects (parse.c), copy the prefabs' objects into
 * whatever uses them (prefabs.c), and turn the resulting hierarchy into a scene (scene.c, colliders.c).
 */
#ifndef NG_IMPORT_UNITY_H
#define NG_IMPORT_UNITY_H

#include "import/loader.h"
#include "io/name_table.h"

/* Unity's class ids. */
enum {
    GAME_OBJECT = 1,
    TRANSFORM = 4,
    CAMERA = 20,
    SCENE_SETTINGS = 29,
    COLLIDER_2D = 53, /* The base class, which stands here for all of them. */
    MESH_COLLIDER = 64,
    BOX_COLLIDER = 65,
    SCRIPT = 114,
    SPHERE_COLLIDER = 135,
    CAPSULE_COLLIDER = 136,
    CHARACTER_CONTROLLER = 143,
    WHEEL_COLLIDER = 146,
    TERRAIN_COLLIDER = 154,
    RECT_TRANSFORM = 224,
    PREFAB_INSTANCE = 1001,
    SCENE_ROOTS = 1660057539
};

enum { UNKNOWN_LAYER = -1, NO_MESH = 0, MESH_OF_A_MODEL = -1 };

typedef struct unity_transform {
    double position[3], rotation[4], scale[3]; /* Relative to its parent. */
} unity_transform;

typedef struct unity_collider {
    double is_trigger;
    double center[3], size[3], radius, height, axis;
    double mesh; /* A built-in mesh's id, NO_MESH or MESH_OF_A_MODEL. */
} unity_collider;

/* NaN where the script has no such field. */
typedef struct unity_script {
    double node_radius, world_size[3], grid_size[3], mask;
} unity_script;

enum { LINK_OWNER, LINK_PARENT, LINK_START, LINK_TARGET, LINK_COUNT };
#define NO_OBJECT TABLE_NONE

/* A reference: an id of the file that it was written in until it is resolved, and then a place in the object list. */
typedef struct unity_link {
    int64_t id;
    uint32_t object;
} unity_link;

typedef struct unity_object {
    int64_t id;
    int32_t class_id;
    uint32_t name; /* In the project's strings. */
    bool is_removed;
    bool is_unplaced; /* Its place depends on an object that is missing, or on an instance that could not be read. */
    double is_on;
    /* By class. Every value is a double, so that one table can say where each property goes. */
    union {
        double layer; /* Of a game object. */
        unity_transform transform;
        unity_collider collider;
        unity_script script;
    };
    unity_link links[LINK_COUNT];
} unity_object;

/* One scalar of an object, from its own document or from an instance's overrides. */
typedef struct unity_property {
    const char *path, *value;
    int64_t reference;
    bool is_built_in;
} unity_property;

typedef struct unity_override {
    int64_t target, reference;
    uint32_t path, value; /* In the project's strings. With no path, the target is removed. */
    bool is_built_in;
    spot at;
} unity_override;

typedef struct unity_instance {
    int64_t id, parent;
    uint32_t guid;       /* In the project's strings. */
    uint32_t asset;      /* NO_OBJECT if it cannot be read. */
    uint32_t why_unread; /* In the project's strings; none for a model without colliders, which is no loss. */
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
} unity_asset;

/* A prefab or a model. */
typedef struct unity_file {
    uint32_t path;       /* In the project's strings. */
    uint32_t asset;      /* NO_OBJECT until it is read. */
    bool gets_colliders; /* Unity adds them to this model on import. */
} unity_file;

typedef struct unity_project {
    loader *load;
    const ng_allocator *allocator;
    ng_error *error;
    text root; /* The folder that holds Assets, with its slash; empty if there is none. */
    text strings;
    double total_objects;
    bool hits_triggers, has_listed_files;
    NG_ARRAY(unity_file) files;
    name_table files_by_guid;
    NG_ARRAY(unity_asset *) assets; /* The scene first. */
} unity_project;

/* Finds the project around the scene, and reads its layer names and physics settings. */
ng_status ng_unity_open_project(unity_project *made, loader *load);
void ng_unity_close_project(unity_project *self);
/* The file with this guid, or NULL. It lasts as long as the project. */
ng_status ng_unity_find_file(unity_project *self, uint32_t guid, unity_file **file);
ng_status ng_unity_keep(unity_project *self, const char *string, uint32_t *kept);

ng_status ng_unity_parse(unity_project *project, unity_asset *asset, const source *from);
unity_object ng_unity_new_object(int32_t class_id, int64_t id);
/* Ignores a property that navgrid has no use for. */
ng_status ng_unity_set_property(unity_project *project, unity_object *object, unity_property property);
/* Reads the scene and all the prefabs that it uses into one list of objects. */
ng_status ng_unity_load(unity_project *project, const unity_asset **scene);

/* Where a game object is, in the single precision that Unity uses. */
typedef struct unity_pose {
    float matrix[4][4];
    float rotation[4];
    bool mirrored[3];
    bool is_active, is_unplaced;
} unity_pose;

/* Adds a collider's obstacles to the scene, or a warning that names it. */
ng_status ng_unity_add_collider(unity_project *project, const unity_object *collider, const unity_object *owner,
                                const unity_pose *pose);
/* The short decimal that a float was probably typed as. */
double ng_unity_tidy(double value);

static inline const char *unity_string(const unity_project *self, uint32_t kept) {
    return self->strings.items + kept;
}

static inline bool is_transform(int32_t class_id) {
    return class_id == TRANSFORM || class_id == RECT_TRANSFORM;
}

static inline bool is_collider(int32_t class_id) {
    return class_id == MESH_COLLIDER || class_id == BOX_COLLIDER || class_id == SPHERE_COLLIDER ||
           class_id == CAPSULE_COLLIDER || class_id == CHARACTER_CONTROLLER || class_id == WHEEL_COLLIDER ||
           class_id == TERRAIN_COLLIDER || class_id == COLLIDER_2D;
}

static inline uint32_t layer_of(const unity_object *game_object) {
    return (uint32_t)ng_clamp(game_object->layer, 0, NG_MAX_LAYERS - 1);
}

#endif
