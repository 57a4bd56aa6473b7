/* The viewer's parts, and keeping them in step when the scene changes. Nothing here needs SDL or OpenGL. */
#ifndef NG_VIEWER_MODEL_VIEWER_H
#define NG_VIEWER_MODEL_VIEWER_H

#include "viewer/model/picture/cells.h"
#include "viewer/model/picture/gizmo.h"
#include "viewer/model/picture/legend.h"
#include "viewer/model/picture/obstacles.h"
#include "viewer/model/picture/overlays.h"
#include "viewer/model/picture/polygons.h"
#include "viewer/model/picture/walls.h"
#include "viewer/model/scene/scene_file.h"
#include "viewer/model/ui/question.h"
#include "viewer/model/ui/state.h"

/* A selected obstacle as it was when a drag began. */
typedef struct held_obstacle {
    uint32_t number;
    ng_obstacle shape;
    ng_vec3 low, high, middle;
    double ground; /* The height of what is under it; NaN for nothing. */
} held_obstacle;

typedef struct held_selection {
    held_obstacle *items;
    uint32_t count;
    ng_vec3 pivot;
    gizmo handles;
} held_selection;

typedef struct viewer {
    document doc;
    scene_file file;
    route_table routes;
    event_timeline timeline;

    orbit_camera camera;
    pointer_state pointer;
    held_selection held;
    tool_settings tools;
    uint32_t flying; /* FLY_* bits, for the keys that are held. */
    bool is_hasty;
    float interface_scale;
    object_list objects;
    folder_listing examples;
    bool is_commanding;  /* The left button selects and orders a crowd's members, and does not edit. */
    uint32_t group_size; /* Of those that a click adds. */
    bool layers[LAYER_COUNT];
    file_dialog dialog;
    notice_state notice;
    bool shows_panel, shows_help, wants_quit;

    cell_planes cells;
    shape_table shapes;
    obstacle_shapes obstacles;
    map_walls walls;
    polygon_sides polygons;
    score_labels labels;
    /* What the markers of routes and links were built for. */
    float routes_pixel_size;
    uint32_t routes_selected_link;

    int32_t largest_side; /* In cells: what a texture can hold. */
    double clock;         /* Seconds. */
} viewer;

viewer *viewer_create(void);
void viewer_destroy(viewer *self);
/* Takes over `scene`, and starts afresh with it. */
ng_status viewer_show(viewer *self, ng_scene *scene, uint32_t agent, ng_error *error);
/* Refuses a world that is invalid, or too large to draw. */
ng_status viewer_check_world(const viewer *self, const ng_world_desc *world, ng_error *error);
/* Builds the world again, after the scene was swapped, or its world or its list of obstacles changed. */
ng_status viewer_restage(viewer *self, ng_error *error);
/* After a path was added or removed. The world stays, since a level can take seconds to map. */
ng_status viewer_relist_paths(viewer *self, ng_error *error);
/* Searches again, after a path, an agent or the choice of path changed. */
void viewer_requery(viewer *self);
void viewer_select_path(viewer *self, uint32_t number);
void viewer_set_reach(viewer *self, double cost);
void viewer_resize(viewer *self, float width, float height);
/* Rebuilds the obstacles and the walls if they are stale. */
void viewer_build_solids(viewer *self);
/* Fits the scene into the view. */
void viewer_frame_scene(viewer *self);

picture_sources viewer_sources(const viewer *self);
gizmo viewer_gizmo(const viewer *self);
legend describe_colours(const viewer *self);
/* The nearest obstacle of the group along the ray. Hidden obstacles are never hit. */
obstacle_hit viewer_pick(const viewer *self, shape_group group, sight_ray ray);

#endif
