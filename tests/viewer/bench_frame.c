/* The viewer's own work for a frame, OpenGL and the panel aside, at 2048 x 2048 cells: on a flat world with 10,000
 * obstacles, and on hills of a million triangles. Given a baked file, it flies over that. */
#include "viewer/input/mouse.h"
#include "viewer/model/edits.h"
#include "viewer/model/outliner.h"
#include "viewer/model/scene/timeline.h"
#include "viewer/model/sketch.h"
#include "viewer/model/update.h"
#include "viewer/model/wording.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 2048, OBSTACLES = 10000, FRAMES = 400, HILL_SAMPLES = 709, CRATES = 1000 };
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

static double hill_height(double x, double z) {
    return 20 * sin(x / 90) * cos(z / 70) + 3 * sin(x / 17 + z / 23);
}

static ng_vec3 on_hills(double x, double z) {
    return (ng_vec3){x, hill_height(x, z), z};
}

/* A mesh and not a heightmap, which would be the easier case. */
static ng_mesh *make_hills(void) {
    size_t quads = (size_t)(HILL_SAMPLES - 1) * (HILL_SAMPLES - 1);
    ng_vec3 *points = malloc((size_t)HILL_SAMPLES * HILL_SAMPLES * sizeof *points);
    uint32_t *indices = malloc(6 * quads * sizeof *indices);
    require(points && indices, "hold the hills");
    size_t index_count = 0;
    for (uint32_t n = 0; n < HILL_SAMPLES * HILL_SAMPLES; n++) {
        uint32_t column = n % HILL_SAMPLES;
        uint32_t row = n / HILL_SAMPLES;
        points[n] = on_hills(column * (double)SIDE / (HILL_SAMPLES - 1), row * (double)SIDE / (HILL_SAMPLES - 1));
        if (column == 0 || row == 0) continue;
        const uint32_t corners[6] = {n, n - HILL_SAMPLES, n - 1, n - 1, n - HILL_SAMPLES, n - HILL_SAMPLES - 1};
        for (int corner = 0; corner < 6; corner++) indices[index_count++] = corners[corner];
    }
    ng_mesh_desc desc;
    ng_mesh_desc_init(&desc, sizeof desc);
    desc.points = points;
    desc.point_count = (size_t)HILL_SAMPLES * HILL_SAMPLES;
    desc.indices = indices;
    desc.triangle_count = 2 * quads;
    ng_mesh *mesh = NULL;
    require(ng_mesh_create(&desc, &mesh, NULL) == NG_OK, "make the hills");
    free(points);
    free(indices);
    return mesh;
}

static void add_crates(ng_scene *scene) {
    uint64_t seed = 1;
    ng_obstacle crate;
    ng_obstacle_init(&crate, sizeof crate);
    crate.shape = NG_SHAPE_BOX;
    crate.size = (ng_vec3){10, 10, 10};
    require(ng_scene_add_layer(scene, "crates", &crate.layer, NULL) == NG_OK, "add a layer");
    for (uint32_t n = 0; n < CRATES; n++) {
        double x = 300 + next_random(&seed) * (SIDE - 600);
        crate.position = on_hills(x, 300 + next_random(&seed) * (SIDE - 600));
        require(ng_scene_add_obstacle(scene, NULL, &crate, NULL) == NG_OK, "add a crate");
    }
}

static ng_scene *make_level(void) {
    ng_scene *scene = NULL;
    ng_world_desc world;
    ng_obstacle hills;
    ng_scene_path path;
    ng_world_desc_init(&world, sizeof world);
    world.size_x = world.size_z = SIDE;
    require(ng_scene_create(&world, &scene, NULL) == NG_OK, "make the level");
    ng_obstacle_init(&hills, sizeof hills);
    require(ng_scene_add_layer(scene, "hills", &hills.layer, NULL) == NG_OK, "add a layer");
    world.ground = 1u << hills.layer;
    require(ng_scene_set_world(scene, &world, NULL) == NG_OK, "make the hills ground");
    hills.shape = NG_SHAPE_MESH;
    hills.mesh = make_hills();
    require(ng_scene_add_obstacle(scene, NULL, &hills, NULL) == NG_OK, "add the hills");
    ng_mesh_release(hills.mesh);
    add_crates(scene);
    ng_scene_path_init(&path, sizeof path);
    path.start = on_hills(5, 5);
    path.goal = on_hills(SIDE - 5, SIDE - 5);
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
        sketch drawn;
        sketch_view(&drawn, self);
        outliner_update(self);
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

/* Where arrows have just appeared, the most cells are in view. */
static void zoom_to_arrows(viewer *self) {
    self->camera.distance *= (float)self->doc.world_info.cell_size / 10 / camera_pixel_size(&self->camera);
}

/* Most of this is the library's mapping, so it has no limit here. */
static void time_change_of_slope(viewer *self) {
    edit_add_agent(self);
    ng_agent agent = self->doc.body;
    agent.max_slope -= 5;
    double began = milliseconds_now();
    edit_agent(self, &agent);
    double mapped = milliseconds_now();
    viewer_update(self, 0, FRAME_SEARCH_MS);
    printf("a new max slope: mapped in %.0f ms, and read in %.0f ms\n", mapped - began, milliseconds_now() - mapped);
}

static bool time_scene(const char *title, ng_scene *scene) {
    ng_error error;
    puts(title);
    viewer *self = viewer_create();
    require(self && viewer_show(self, scene, NG_NO_AGENT, &error) == NG_OK, "show the scene");
    viewer_update(self, 0, INFINITY);
    self->pointer.is_inside = true;
    self->pointer.at = (vec2s){{640, 400}};
    bool ok = time_frames(self, "hovering");
    pointer_press(self, BUTTON_RIGHT, false);
    ok &= time_frames(self, "orbiting");
    grip_an_obstacle(self);
    ok &= time_frames(self, "dragging an obstacle");
    self->tools.chosen = TOOL_BRUSH;
    pointer_press(self, BUTTON_LEFT, false);
    ok &= time_frames(self, "painting");
    self->tools.chosen = TOOL_MOVE;
    self->layers[LAYER_SETS] = true;
    grip_an_obstacle(self);
    ok &= time_frames(self, "dragging, with sets");
    viewer_update(self, 0, INFINITY);
    self->layers[LAYER_PARENTS] = true;
    zoom_to_arrows(self);
    ok &= time_frames(self, "close up, with arrows");
    printf("the search, which is spread over frames:\n%s\n", describe_figures(&self->routes, &self->doc).text);
    if (is_on_ground(&self->doc)) time_change_of_slope(self);
    viewer_destroy(self);
    return ok;
}

/* The camera circles over the land, near the ground. */
static bool time_flight(const char *file) {
    ng_scene *scene = NULL;
    viewer *self = viewer_create();
    require(self && ng_scene_load(file, NULL, &scene, NULL) == NG_OK, "load the file");
    require(viewer_show(self, scene, 0, NULL) == NG_OK, "show the scene");
    viewer_update(self, 0, INFINITY);
    self->pointer.is_inside = true;
    self->pointer.at = (vec2s){{640, 400}};
    bool ok = time_frames(self, "hovering");
    self->camera.distance = 150;
    pointer_press(self, BUTTON_MIDDLE, false);
    ok &= time_frames(self, "flying");
    viewer_destroy(self);
    return ok;
}

int main(int count, char **words) {
    if (count == 2) return time_flight(words[1]) ? 0 : 1;
    bool ok = time_scene("A flat world with 10,000 obstacles", make_scene());
    ok &= time_scene("\nHills of a million triangles with 1,000 crates", make_level());
    return ok ? 0 : 1;
}
