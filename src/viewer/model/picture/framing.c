#include "viewer/model/picture/framing.h"

#include "viewer/model/picture/markers.h"
#include "viewer/model/shapes/picking.h"

#include <cglm/struct.h>

/* A crowd of obstacles counts as one box, as high as the tallest. */
enum { MOST_SINGLE_SHAPES = 256, MOST_POINTS = 4 * (MOST_SINGLE_SHAPES + 4) };

typedef struct outline {
    vec3s least, most; /* Shapes are cut down to this box, so that a vast one does not shrink the rest to a speck. */
    vec3s points[MOST_POINTS];
    size_t count;
} outline;

static void add_rectangle(outline *self, vec3s least, vec3s most, float level) {
    for (int corner = 0; corner < 4 && self->count < MOST_POINTS; corner++)
        self->points[self->count++] = (vec3s){{corner & 1 ? most.x : least.x, level, corner & 2 ? most.z : least.z}};
}

static vec3s clamp_to_limits(const outline *self, vec3s point) {
    return glms_vec3_minv(glms_vec3_maxv(point, self->least), self->most);
}

/* A robot's map is often a small room in a sea of unknown cells. */
static void add_grid(const document *doc, ng_rect walkable, outline *shown) {
    const ng_world_info *world = &doc->world_info;
    vec3s least = to_local(doc, world->origin);
    vec3s most = glms_vec3_add(least, (vec3s){{(float)world->size_x, 0, (float)world->size_z}});
    if (walkable.width > 0) {
        float margin = (float)world->cell_size * (1 + (float)(walkable.width + walkable.depth) / 40);
        vec3s first = cell_centre(doc, (ng_cell){walkable.i, walkable.k});
        vec3s last = cell_centre(doc, (ng_cell){walkable.i + walkable.width - 1, walkable.k + walkable.depth - 1});
        least = glms_vec3_maxv(least, glms_vec3_subs(first, margin));
        most = glms_vec3_minv(most, glms_vec3_adds(last, margin));
    }
    add_rectangle(shown, least, most, least.y);
    float side = fmaxf(most.x - least.x, most.z - least.z);
    shown->least = (vec3s){{least.x, least.y - side / 8, least.z}};
    shown->most = (vec3s){{most.x, most.y + side / 2, most.z}};
}

static void add_solids(const obstacle_shapes *obstacles, outline *shown) {
    size_t count = 0;
    for (uint32_t n = 0; n < obstacles->slot_count; n++) count += obstacle_is_in_group(obstacles, n, GROUP_SOLIDS);
    if (count > MOST_SINGLE_SHAPES) {
        add_rectangle(shown, shown->least, shown->most, fminf(shown->points[0].y + obstacles->tallest, shown->most.y));
        return;
    }
    for (uint32_t n = 0; n < obstacles->slot_count; n++) {
        if (!obstacle_is_in_group(obstacles, n, GROUP_SOLIDS)) continue;
        vec3s least = clamp_to_limits(shown, obstacles->slots[n].bounds.least);
        vec3s most = clamp_to_limits(shown, obstacles->slots[n].bounds.most);
        if (least.x < most.x && least.z < most.z) add_rectangle(shown, least, most, most.y);
    }
}

/* The sides of a floor show only if it ends about where the grid does. */
static void add_slab(const shape_table *shapes, outline *shown) {
    const batch *floors = &shapes->batches[GROUP_FLOORS][MESH_BOX];
    vec3s room = glms_vec3_scale(glms_vec3_sub(shown->most, shown->least), 0.6f);
    float bottom = shown->points[0].y;
    for (size_t n = 0; n < floors->count; n++) {
        vec3s extent = instance_extent(&floors->items[n], MESH_BOX);
        if (extent.x < room.x && extent.z < room.z) bottom = fminf(bottom, floors->items[n].position.y - extent.y);
    }
    add_rectangle(shown, shown->least, shown->most, fmaxf(bottom, shown->least.y));
}

static void add_flat_world(const document *doc, const shape_table *shapes, const obstacle_shapes *obstacles,
                           const map_walls *walls, outline *shown) {
    add_grid(doc, walls->walkable_rect, shown);
    add_solids(obstacles, shown);
    add_slab(shapes, shown);
}

static void add_box(outline *shown, local_box box) {
    vec3s least = clamp_to_limits(shown, box.least);
    vec3s most = clamp_to_limits(shown, box.most);
    add_rectangle(shown, least, most, least.y);
    add_rectangle(shown, least, most, most.y);
}

/* What is cut away does not count. */
static void add_level(const obstacle_shapes *obstacles, float cut, outline *shown) {
    shown->least = obstacles->level.least;
    shown->most = obstacles->level.most;
    shown->most.y = glm_clamp(cut, shown->least.y, shown->most.y);
    /* The camera turns about the height of the first point. */
    shown->points[shown->count++] = glms_vec3_center(shown->least, shown->most);
    bool is_crowd = obstacles->slot_count > MOST_SINGLE_SHAPES / 2;
    for (uint32_t n = 0; !is_crowd && n < obstacles->slot_count; n++) {
        if (obstacle_is_in_group(obstacles, n, GROUP_GROUND) || obstacle_is_in_group(obstacles, n, GROUP_SOLIDS))
            add_box(shown, obstacles->slots[n].bounds);
    }
    if (shown->count == 1) add_box(shown, obstacles->level);
}

/* An end on the world's edge sticks out over it. One far outside is a mistake, which the status names. */
static void add_end(const picture_sources *from, outline *shown, path_end end) {
    instance marker = end_marker(from, from->doc->selected_path, end);
    float radius = marker.half_size.x;
    if (glms_vec3_distance(marker.position, clamp_to_limits(shown, marker.position)) > radius) return;
    float aside = end == END_GOAL ? GOAL_FLAG_WIDTH * radius : radius;
    float above = end == END_GOAL ? GOAL_FLAG_HEIGHT * radius : radius;
    add_rectangle(shown, glms_vec3_subs(marker.position, aside), glms_vec3_adds(marker.position, aside),
                  marker.position.y + above);
}

void frame_scene(orbit_camera *camera, const picture_sources *from, const shape_table *shapes,
                 const obstacle_shapes *obstacles, const map_walls *walls) {
    const document *doc = from->doc;
    outline shown = {.count = 0};
    if (is_on_ground(doc))
        add_level(obstacles, camera->cut, &shown);
    else
        add_flat_world(doc, shapes, obstacles, walls, &shown);
    camera_frame(camera, shown.points, shown.count);
    /* The markers' size depends on the zoom, so they come second. */
    if (doc->selected_path < doc->scene_info.path_count) {
        picture_sources zoomed = *from;
        zoomed.camera = camera;
        add_end(&zoomed, &shown, END_START);
        add_end(&zoomed, &shown, END_GOAL);
        camera_frame(camera, shown.points, shown.count);
    }
    float whole_world = (float)hypot(doc->world_info.size_x, doc->world_info.size_z) / 2;
    camera->scene_radius = fmaxf(camera->scene_radius, whole_world);
}
