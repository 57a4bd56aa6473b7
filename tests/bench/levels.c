/* A 3D level of several storeys, mapped and searched beside Recast and Detour. Both get the same triangles. */
#include "bench.h"
#include "detour.h"

enum { ROOMS = 8, STOREYS = 4, STEPS = 16, CRATES_A_ROOM = 3, MOST_BOXES = 4000, BOX_CORNERS = 36, LAYER = 1 };
#define ROOM 10.0
#define STOREY 3.0
#define DOOR 1.8
#define TREAD 0.35
#define CELL_SIZE 0.2
#define RADIUS 0.4

typedef struct level {
    rng random;
    ng_vec3 *corners; /* Three for each triangle. */
    int corner_count;
    ng_vec3 ends[MOST_TRIPS][2];
} level;

/* `base` is the middle of its underside, and `yaw` is in radians. */
static void add_box(level *self, ng_vec3 base, ng_vec3 size, double yaw) {
    /* The bits of each number choose the far side in x, y and z. */
    static const int faces[BOX_CORNERS] = {2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 0, 2, 3, 0, 3, 1,
                                           4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    require(self->corner_count < MOST_BOXES * BOX_CORNERS, "the level has room for its boxes");
    for (int n = 0; n < BOX_CORNERS; n++) {
        double x = (faces[n] & 1 ? 0.5 : -0.5) * size.x;
        double z = (faces[n] & 4 ? 0.5 : -0.5) * size.z;
        self->corners[self->corner_count++] =
            (ng_vec3){base.x + x * cos(yaw) + z * sin(yaw), base.y + (faces[n] & 2 ? size.y : 0),
                      base.z - x * sin(yaw) + z * cos(yaw)};
    }
}

static void add_block(level *self, ng_vec3 low, ng_vec3 size) {
    add_box(self, (ng_vec3){low.x + size.x / 2, low.y, low.z + size.z / 2}, size, 0);
}

static void add_wall_with_door(level *self, ng_vec3 from, bool runs_along_x) {
    double before = random_between(&self->random, 1, ROOM - DOOR - 1);
    const double pieces[2][2] = {{0, before}, {before + DOOR, ROOM - before - DOOR}};
    for (int n = 0; n < 2; n++) {
        ng_vec3 low = from;
        *(runs_along_x ? &low.x : &low.z) += pieces[n][0];
        add_block(self, low,
                  (ng_vec3){runs_along_x ? pieces[n][1] : 0.2, STOREY - 0.2, runs_along_x ? 0.2 : pieces[n][1]});
    }
}

static bool has_stairs(int storey, int i, int k) {
    return storey >= 0 && storey + 1 < STOREYS && (i + 3 * k + 5 * storey) % 23 == 0;
}

/* Stairs run along x from 2.4 to 8, between z = 2 and 4. */
static void add_floor(level *self, ng_vec3 low, bool has_well) {
    low.y -= 0.2;
    if (!has_well) {
        add_block(self, low, (ng_vec3){ROOM, 0.2, ROOM});
        return;
    }
    add_block(self, low, (ng_vec3){ROOM, 0.2, 2});
    add_block(self, (ng_vec3){low.x, low.y, low.z + 4}, (ng_vec3){ROOM, 0.2, ROOM - 4});
    add_block(self, (ng_vec3){low.x, low.y, low.z + 2}, (ng_vec3){2, 0.2, 2});
    add_block(self, (ng_vec3){low.x + 8, low.y, low.z + 2}, (ng_vec3){2, 0.2, 2});
}

static void add_room(level *self, int storey, int i, int k) {
    ng_vec3 low = {i * ROOM, storey * STOREY, k * ROOM};
    add_floor(self, low, has_stairs(storey - 1, i, k));
    if (i > 0) add_wall_with_door(self, low, false);
    if (k > 0) add_wall_with_door(self, low, true);
    for (int n = 0; has_stairs(storey, i, k) && n < STEPS; n++)
        add_block(self, (ng_vec3){low.x + 2.4 + n * TREAD, low.y, low.z + 2},
                  (ng_vec3){TREAD, (n + 1) * STOREY / STEPS, 2});
    for (int n = 0; n < CRATES_A_ROOM; n++) {
        double x = random_between(&self->random, 2.5, 7.5);
        ng_vec3 base = {low.x + x, low.y, low.z + random_between(&self->random, 6.8, 7.8)};
        add_box(self, base, (ng_vec3){1, 1, 0.8}, random_between(&self->random, 0, 3));
    }
}

/* Between the stairs and the crates. */
static ng_vec3 random_end(level *self) {
    int room = (int)random_between(&self->random, 0, ROOMS * ROOMS * STOREYS);
    int row = room / ROOMS;
    int storey = row / ROOMS;
    return (ng_vec3){room % ROOMS * ROOM + random_between(&self->random, 2, 8), storey * STOREY,
                     row % ROOMS * ROOM + 5.1};
}

static level make_level(void) {
    level made = {.random = {7}, .corners = allocate((size_t)MOST_BOXES * BOX_CORNERS, sizeof(ng_vec3))};
    for (int n = 0; n < STOREYS * ROOMS * ROOMS; n++)
        add_room(&made, n / (ROOMS * ROOMS), n % ROOMS, n / ROOMS % ROOMS);
    for (int n = 0; n < 2 * MOST_TRIPS; n++) made.ends[n / 2][n % 2] = random_end(&made);
    return made;
}

static finder map_level(const level *self) {
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.size_x = desc.size_z = ROOMS * ROOM;
    desc.node_radius = CELL_SIZE / 2;
    desc.ground = 1u << LAYER;
    ng_world *world;
    MUST(ng_world_create(&desc, &world, NULL));
    uint32_t *indices = allocate((size_t)self->corner_count, sizeof *indices);
    for (int n = 0; n < self->corner_count; n++) indices[n] = (uint32_t)n;
    ng_mesh_desc triangles = {.struct_size = sizeof triangles,
                              .points = self->corners,
                              .point_count = (size_t)self->corner_count,
                              .indices = indices,
                              .triangle_count = (size_t)self->corner_count / 3};
    ng_obstacle building;
    ng_obstacle_init(&building, sizeof building);
    building.shape = NG_SHAPE_MESH;
    building.layer = LAYER;
    MUST(ng_mesh_create(&triangles, &building.mesh, NULL));
    MUST(ng_world_add(world, &building, NULL, NULL));
    ng_mesh_release(building.mesh);
    free(indices);
    ng_agent body;
    ng_agent_init(&body, sizeof body);
    body.radius = RADIUS;
    body.step = 0.4;
    /* Not finder_for, which would map the ground for the world's own grid too. */
    finder made = {.world = world};
    ng_options_init(&made.options, sizeof made.options);
    MUST(ng_search_create(world, &made.search, NULL));
    MUST(ng_path_create(world, &made.path, NULL));
    MUST(ng_grid_create(world, &body, &made.grid, NULL));
    ng_prepare_options index;
    ng_prepare_options_init(&index, sizeof index);
    index.algorithm = NG_ALGORITHM_NAVMESH;
    MUST(ng_grid_prepare(made.grid, &index, NULL));
    return made;
}

/* Gives the length of a line as seen from above, or NAN if there is none. */
typedef double line_finder(void *context, ng_vec3 start, ng_vec3 goal);

static double line_by_navgrid(void *context, ng_vec3 start, ng_vec3 goal) {
    finder *with = context;
    MUST(ng_find_path(with->search, with->grid, start, goal, &with->options, with->path, NULL));
    const ng_vec3 *points = ng_path_points(with->path);
    double length = ng_path_outcome(with->path) == NG_FOUND ? 0 : NAN;
    for (size_t n = 1, count = ng_path_point_count(with->path); n < count; n++) {
        double x = points[n].x - points[n - 1].x;
        double z = points[n].z - points[n - 1].z;
        length += sqrt(x * x + z * z);
    }
    return length;
}

static void time_lines(const level *self, const char *name, line_finder *find, void *context) {
    double total_us = 0;
    double length = 0;
    double best[MOST_TRIPS];
    for (int pass = 0; pass < PASSES; pass++) {
        for (int n = 0; n < MOST_TRIPS; n++) {
            double began = now_us();
            double own = find(context, self->ends[n][0], self->ends[n][1]);
            best[n] = pass == 0 ? now_us() - began : fmin(best[n], now_us() - began);
            require(!isnan(own), "every room is reached");
            total_us += pass == PASSES - 1 ? best[n] : 0;
            length += own / PASSES;
        }
    }
    printf("| %s | %.1f | %.1f |\n", name, total_us / MOST_TRIPS, length / MOST_TRIPS);
}

#ifdef HAVE_DETOUR
static double line_by_detour(void *mesh, ng_vec3 start, ng_vec3 goal) {
    return detour_find_line(mesh, start, goal);
}

static void time_detour(const level *self) {
    double best = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        double began = now_us();
        detour *mesh = detour_create_level(self->corners, self->corner_count / 3, CELL_SIZE, RADIUS);
        best = fmin(best, now_us() - began);
        require(mesh, "Recast builds a mesh");
        if (pass == 0) time_lines(self, "Detour", line_by_detour, mesh);
        detour_destroy(mesh);
    }
    printf("\nRecast builds its mesh in %.0f ms.\n", best / 1000);
}
#else
static void time_detour(const level *self) {
    (void)self;
    puts("\nDetour is skipped, as it is not installed; Debian has it as librecast-dev.");
}
#endif

void bench_levels(void) {
    level offices = make_level();
    double best = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        double began = now_us();
        finder mapped = map_level(&offices);
        best = fmin(best, now_us() - began);
        finder_destroy(&mapped);
    }
    printf("%d storeys of %d rooms, in %d triangles, are mapped, meshed and indexed in %.0f ms.\n\n"
           "| Line | Microseconds | Mean length |\n|---|--:|--:|\n",
           STOREYS, ROOMS * ROOMS, offices.corner_count / 3, best / 1000);
    finder with = map_level(&offices);
    with.options.smooth = NG_SMOOTH_LINE;
    time_lines(&offices, "on cells", line_by_navgrid, &with);
    with.options.algorithm = NG_ALGORITHM_NAVMESH;
    time_lines(&offices, "`navmesh`", line_by_navgrid, &with);
    with.options.flags = NG_OPTION_NO_DRAPE;
    time_lines(&offices, "`navmesh`, not draped", line_by_navgrid, &with);
    time_detour(&offices);
    finder_destroy(&with);
    free(offices.corners);
}
