/* The viewer's own work for a frame, OpenGL and the panel aside, at 2048 x 2048 cells and 10,000 obstacles. */
#include "input/mouse.h"
#include "model/scene/clock.h"
#include "model/update.h"
#include "model/wording.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 2048, OBSTACLES = 10000, FRAMES = 400 };
#define LIMIT_MS 4.0

static double next_random(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (double)(*state >> 11) * 0x1p-53;
}

static void require(bool ok, const char *what) {
    if (ok) return;
    fprintf(stderr, "bench-viewer: cannot %s\n", what);
    exit(2);
}

static ng_scene *make_scene(void) {
    ng_scene *scene = NULL;
    ng_world_desc world;
    ng_world_desc_init(&world, sizeof world);
    world.size_x = world.size_z = SIDE;
    require(ng_scene_create(&world, &scene, NULL) == NG_OK, "make the scene");
    uint64_t seed = 1;
    for (uint32_t n = 0; n < OBSTACLES; n++) {
        ng_obstacle shape;
        ng_obstacle_init(&shape, sizeof shape);
        shape.shape = n % 3;
        shape.position.x = 30 + next_random(&seed) * (SIDE - 60);
        shape.position.z = 30 + next_random(&seed) * (SIDE - 60);
        shape.rotation = ng_quat_from_euler((ng_vec3){0, 360 * next_random(&seed), 0});
        shape.radius = 1 + 3 * next_random(&seed);
        shape.size = (ng_vec3){3 * shape.radius, 6, 4};
        shape.height = 12;
        require(ng_scene_add_obstacle(scene, NULL, &shape, NULL) == NG_OK, "add an obstacle");
    }
    ng_scene_path path;
    ng_scene_path_init(&path, sizeof path);
    path.start = (ng_vec3){5, 0, 5};
    path.goal = (ng_vec3){SIDE - 5, 0, SIDE - 5};
    require(ng_scene_add_path(scene, NULL, &path, NULL) == NG_OK, "add the path");
    return scene;
}

static int compare_times(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* Moves the pointer in a circle from where it is, with whatever it holds. Returns whether the limit was kept. */
static bool time_frames(viewer *self, const char *what) {
    double times[FRAMES], total = 0;
    vec2s from = self->pointer.at;
    for (int frame = 0; frame < FRAMES; frame++) {
        double began = milliseconds_now();
        float angle = (float)frame / 20;
        pointer_move(self, (vec2s){{from.x + 60 * sinf(angle), from.y + 60 * (1 - cosf(angle))}});
        viewer_update(self, 1 / 60.0, FRAME_SEARCH_MS);
        picture_sources sources = viewer_sources(self);
        describe_outcome(&self->routes, &self->doc);
        describe_figures(&self->routes, &self->doc);
        describe_hover(&sources);
        times[frame] = milliseconds_now() - began;
        total += times[frame];
    }
    qsort(times, FRAMES, sizeof *times, compare_times);
    printf("%-22s mean %.3f ms, 95%% under %.3f ms, worst %.3f ms\n", what, total / FRAMES, times[FRAMES * 95 / 100],
           times[FRAMES - 1]);
    pointer_release(self, self->pointer.button);
    return total / FRAMES < LIMIT_MS;
}

static void grip_an_obstacle(viewer *self) {
    viewer_frame_scene(self);
    vec2s on_screen = {{0, 0}};
    camera_project(&self->camera, self->shapes.batches[GROUP_SOLIDS][MESH_BOX].items[0].position, &on_screen);
    pointer_move(self, on_screen);
    pointer_press(self, BUTTON_LEFT, false);
    require(self->pointer.grip == GRIP_OBSTACLE, "grip an obstacle");
}

int main(void) {
    ng_error error;
    viewer *self = viewer_create();
    require(self && viewer_show(self, make_scene(), NG_NO_AGENT, &error) == NG_OK, "show the scene");
    viewer_update(self, 0, INFINITY);
    self->pointer.is_inside = true;
    self->pointer.at = (vec2s){{640, 400}};
    bool ok = time_frames(self, "hovering");
    pointer_press(self, BUTTON_RIGHT, false);
    ok &= time_frames(self, "orbiting");
    grip_an_obstacle(self);
    ok &= time_frames(self, "dragging an obstacle");
    self->layers[LAYER_SETS] = true;
    grip_an_obstacle(self);
    ok &= time_frames(self, "... with the sets on");
    viewer_update(self, 0, INFINITY);
    printf("the search, which is spread over frames:\n%s\n", describe_figures(&self->routes, &self->doc).text);
    viewer_destroy(self);
    return ok ? 0 : 1;
}
