/* Choosing what the camera must fit in: the grid, what stands on it, the slab under it and the path's ends. */
#include "model/viewer.h"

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
static void add_grid(const viewer *self, outline *shown) {
    const ng_world_info *world = &self->world_info;
    vec3s least = to_local(self, world->origin);
    vec3s most = glms_vec3_add(least, (vec3s){{(float)world->size_x, 0, (float)world->size_z}});
    ng_rect walkable = self->walkable_rect;
    if (walkable.width > 0) {
        float margin = (float)world->cell_size * (1 + (float)(walkable.width + walkable.depth) / 40);
        vec3s first = cell_centre(self, (ng_cell){walkable.i, walkable.k});
        vec3s last = cell_centre(self, (ng_cell){walkable.i + walkable.width - 1, walkable.k + walkable.depth - 1});
        least = glms_vec3_maxv(least, glms_vec3_subs(first, margin));
        most = glms_vec3_minv(most, glms_vec3_adds(last, margin));
    }
    add_rectangle(shown, least, most, least.y);
    float side = fmaxf(most.x - least.x, most.z - least.z);
    shown->least = (vec3s){{least.x, least.y - side / 8, least.z}};
    shown->most = (vec3s){{most.x, most.y + side / 2, most.z}};
}

static void add_solids(const viewer *self, outline *shown) {
    const batch *solids = self->batches[GROUP_SOLIDS];
    if (solids[MESH_BOX].count + solids[MESH_ROUND].count + solids[MESH_BEAD].count > MOST_SINGLE_SHAPES) {
        add_rectangle(shown, shown->least, shown->most, fminf(shown->points[0].y + self->tallest, shown->most.y));
        return;
    }
    for (mesh_kind mesh = 0; mesh < MESH_COUNT; mesh++) {
        for (size_t n = 0; n < solids[mesh].count; n++) {
            vec3s centre = solids[mesh].items[n].position, extent = instance_extent(&solids[mesh].items[n], mesh);
            vec3s least = clamp_to_limits(shown, glms_vec3_sub(centre, extent));
            vec3s most = clamp_to_limits(shown, glms_vec3_add(centre, extent));
            if (least.x < most.x && least.z < most.z) add_rectangle(shown, least, most, most.y);
        }
    }
}

/* The sides of a floor show only if it ends about where the grid does. */
static void add_slab(const viewer *self, outline *shown) {
    const batch *floors = &self->batches[GROUP_FLOORS][MESH_BOX];
    vec3s room = glms_vec3_scale(glms_vec3_sub(shown->most, shown->least), 0.6f);
    float bottom = shown->points[0].y;
    for (size_t n = 0; n < floors->count; n++) {
        vec3s extent = instance_extent(&floors->items[n], MESH_BOX);
        if (extent.x < room.x && extent.z < room.z) bottom = fminf(bottom, floors->items[n].position.y - extent.y);
    }
    add_rectangle(shown, shown->least, shown->most, fmaxf(bottom, shown->least.y));
}

/* An end on the world's edge sticks out over it. One far outside is a mistake, which the status names. */
static void add_end(const viewer *self, outline *shown, grip_kind end) {
    instance marker = end_marker(self, self->selected_path, end);
    float radius = marker.half_size.x, reach = end == GRIP_GOAL ? GOAL_FLAG_WIDTH * radius : radius;
    if (glms_vec3_distance(marker.position, clamp_to_limits(shown, marker.position)) > radius) return;
    add_rectangle(shown, glms_vec3_subs(marker.position, reach), glms_vec3_adds(marker.position, reach),
                  marker.position.y + (end == GRIP_GOAL ? GOAL_FLAG_HEIGHT : 1) * radius);
}

void viewer_frame_scene(viewer *self) {
    if (self->stale.obstacles) obstacles_build(self);
    if (self->stale.walls) walls_build(self);
    outline shown = {.count = 0};
    add_grid(self, &shown);
    add_solids(self, &shown);
    add_slab(self, &shown);
    camera_frame(&self->camera, shown.points, shown.count);
    /* The markers' size depends on the zoom, so they come second. */
    if (self->selected_path < self->scene_info.path_count) {
        add_end(self, &shown, GRIP_START);
        add_end(self, &shown, GRIP_GOAL);
        camera_frame(&self->camera, shown.points, shown.count);
    }
    float whole_world = (float)hypot(self->world_info.size_x, self->world_info.size_z) / 2;
    self->camera.scene_radius = fmaxf(self->camera.scene_radius, whole_world);
}
