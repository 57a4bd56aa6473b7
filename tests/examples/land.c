#include "land.h"

#include "../support/block.h"
#include "example.h"

#include <math.h>

#define SPACING 2.0    /* Of the heightmap's samples. */
#define PLOT 28.0      /* Each has a house, or some trees. */
#define ROAD_GAP 250.0 /* Between roads. */
#define STOREY 2.8
#define DEGREES (180 / 3.14159265358979323846)

static double wild_height(double x, double z) {
    return 30 + 16 * sin(x / 170 + 1) * cos(z / 210) + 7 * sin(x / 71 + z / 93) + 2 * sin(x / 37 - 2) * sin(z / 29);
}

/* Roads run along x and along z, and each winds about its line. */
static double road_offset(double along, double line) {
    return line + 22 * sin(along / 95 + line) + 6 * sin(along / 41);
}

static int is_near_road(double along, double across) {
    return fabs(across - road_offset(along, ROAD_GAP * (floor(across / ROAD_GAP) + 0.5))) < 13;
}

static int is_village(double x, double z) {
    return sin(x / 83 + 2 * sin(z / 190)) + sin(z / 67 + 2 * sin(x / 230)) > -0.62;
}

typedef struct blocks {
    ng_vec3 points[48 * BLOCK_CORNERS];
    uint32_t indices[48 * 3 * BLOCK_TRIANGLES];
    uint32_t count;
} blocks;

static void add_block(blocks *self, block shape) {
    for (uint32_t n = 0; n < BLOCK_CORNERS; n++) self->points[self->count * BLOCK_CORNERS + n] = block_corner(shape, n);
    for (uint32_t n = 0; n < 3 * BLOCK_TRIANGLES; n++)
        self->indices[self->count * 3 * BLOCK_TRIANGLES + n] = self->count * BLOCK_CORNERS + block_indices()[n];
    self->count++;
}

static ng_mesh *mesh_of(const block *shapes, size_t count, int treads) {
    blocks all = {.count = 0};
    for (size_t n = 0; n < count; n++) add_block(&all, shapes[n]);
    for (int n = 1; n <= treads; n++)
        add_block(&all,
                  (block){-3.1 + 0.3 * n, -2.8 + 0.3 * n, 1.6, 2.8, STOREY * n / treads, STOREY * n / treads, 0.3});
    ng_mesh_desc desc;
    ng_mesh_desc_init(&desc, sizeof desc);
    desc.points = all.points;
    desc.point_count = (size_t)all.count * BLOCK_CORNERS;
    desc.indices = all.indices;
    desc.triangle_count = (size_t)all.count * BLOCK_TRIANGLES;
    ng_mesh *mesh;
    ng_error error;
    check(ng_mesh_create(&desc, &mesh, &error), &error);
    return mesh;
}

/* It is 8 by 6, with its door in the south wall and its stairs along the north one. */
static void make_house(land *self) {
    const double top = 2 * STOREY;
    const block house[] = {{-4, 4, -3, 3, 0.05, 0.05, 1},
                           {-4, -0.45, -3, -2.8, top, top, top},
                           {0.45, 4, -3, -2.8, top, top, top},
                           {-0.45, 0.45, -3, -2.8, top, top, top - 2.1},
                           {-4, 4, 2.8, 3, top, top, top},
                           {-4, -3.8, -2.8, 2.8, top, top, top},
                           {3.8, 4, -2.8, 2.8, top, top, top},
                           {-3.8, 3.8, -2.8, 1.6, STOREY, STOREY, 0.2},
                           {1.4, 3.8, 1.6, 2.8, STOREY, STOREY, 0.2}};
    const block roof[] = {{-4.5, 0, -3.4, 3.4, top, top + 2.7, 0.25}, {0, 4.5, -3.4, 3.4, top + 2.7, top, 0.25}};
    self->house = mesh_of(house, sizeof house / sizeof *house, 14);
    self->roof = mesh_of(roof, sizeof roof / sizeof *roof, 0);
}

static ng_obstacle *add(land *self, uint32_t shape, uint32_t layer, ng_vec3 position) {
    ng_obstacle *made = &self->obstacles[self->obstacle_count++];
    *made = box_at(position, (ng_vec3){1, 1, 1});
    made->shape = shape;
    made->layer = layer;
    return made;
}

static void add_house(land *self, ng_vec3 place, double yaw) {
    for (uint32_t layer = ROOFS; layer >= HOUSES; layer--) {
        ng_obstacle *part = add(self, NG_SHAPE_MESH, layer, place);
        part->mesh = layer == ROOFS ? self->roof : self->house;
        part->rotation = ng_quat_from_euler((ng_vec3){0, yaw, 0});
        self->houses[self->house_count] = *part;
    }
    self->house_count++;
}

static void add_tree(land *self, ng_vec3 place, double size) {
    ng_obstacle *trunk = add(self, NG_SHAPE_CAPSULE, TREES, place);
    trunk->radius = 0.3;
    trunk->height = 8;
    place.y += 2.5 + size;
    add(self, NG_SHAPE_SPHERE, TREES, place)->radius = size;
}

static void fill_plot(land *self, uint64_t *seed, double x, double z) {
    int has_house = is_village(x, z);
    for (int n = 0; n < (has_house ? 1 : 3); n++) {
        double spread = has_house ? 6 : 18;
        ng_vec3 place = {x + spread * (random_below(seed, 101) / 100.0 - 0.5), 0, z};
        place.z += spread * (random_below(seed, 101) / 100.0 - 0.5);
        place.y = wild_height(place.x, place.z);
        if (is_near_road(place.x, place.z) || is_near_road(place.z, place.x)) continue;
        if (has_house)
            add_house(self, place, random_below(seed, 360));
        else
            add_tree(self, place, 1.6 + random_below(seed, 15) / 10.0);
    }
}

/* A road is a row of boxes in which walking costs less. */
static void add_road(land *self, double line, int is_along_z) {
    const double length = 10;
    for (int n = 0; (n + 1) * length <= self->world.size_x; n++) {
        ng_vec3 ends[2];
        for (int end = 0; end < 2; end++) {
            double along = (n + end) * length, across = road_offset(along, line);
            ends[end] = is_along_z ? (ng_vec3){across, wild_height(across, along), along}
                                   : (ng_vec3){along, wild_height(along, across), across};
        }
        ng_vec3 way = {ends[1].x - ends[0].x, ends[1].y - ends[0].y, ends[1].z - ends[0].z};
        ng_obstacle *piece = add(self, NG_SHAPE_BOX, ROADS,
                                 (ng_vec3){ends[0].x + way.x / 2, ends[0].y + way.y / 2, ends[0].z + way.z / 2});
        piece->size = (ng_vec3){5, 1.6, hypot(way.x, way.z) + 0.8};
        piece->rotation = ng_quat_from_euler(
            (ng_vec3){-atan2(way.y, hypot(way.x, way.z)) * DEGREES, atan2(way.x, way.z) * DEGREES, 0});
        piece->flags = NG_OBSTACLE_COST_AREA;
        piece->cost = 0.7;
    }
}

/* The ground is levelled under each house. */
static void add_hills(land *self) {
    const double side = self->world.size_x;
    const int32_t samples = 1 + (int32_t)(side / SPACING);
    float *heights = malloc((size_t)samples * (size_t)samples * sizeof *heights);
    require(heights != NULL, "out of memory");
    for (int32_t k = 0; k < samples; k++) {
        for (int32_t i = 0; i < samples; i++) heights[k * samples + i] = (float)wild_height(i * SPACING, k * SPACING);
    }
    for (const ng_obstacle *each = self->houses; each < self->houses + self->house_count; each++) {
        for (int32_t n = 0; n < 12 * 12; n++) {
            int32_t i = (int32_t)(each->position.x / SPACING) - 5 + n % 12,
                    k = (int32_t)(each->position.z / SPACING) - 5 + n / 12;
            double share =
                fmin(fmax((11 - hypot(i * SPACING - each->position.x, k * SPACING - each->position.z)) / 4.5, 0), 1);
            heights[k * samples + i] += (float)(share * (each->position.y - heights[k * samples + i]));
        }
    }
    ng_error error;
    check(ng_mesh_create_heightmap(
              &(ng_heightmap_desc){
                  .struct_size = sizeof(ng_heightmap_desc), .heights = heights, .columns = samples, .rows = samples},
              &self->hills, &error),
          &error);
    free(heights);
    ng_obstacle *hills = add(self, NG_SHAPE_MESH, HILLS, (ng_vec3){side / 2, 0, side / 2});
    hills->mesh = self->hills;
    hills->size = (ng_vec3){side, 1, side};
}

land land_create(double side) {
    land made = {.obstacle_count = 0};
    ng_world_desc_init(&made.world, sizeof made.world);
    made.world.size_x = made.world.size_z = SPACING * floor(side / SPACING);
    made.world.node_radius = 0.05;
    made.world.ground = 1 << HILLS | 1 << HOUSES;
    made.world.flags = NG_WORLD_SPARSE;
    ng_agent_init(&made.body, sizeof made.body);
    made.body.radius = 0.3;
    made.body.height = 1.8;
    made.body.step = 0.35;

    size_t plots = (size_t)(side / PLOT);
    made.obstacles = calloc(8 * plots * plots + 64, sizeof *made.obstacles);
    made.houses = calloc(plots * plots + 1, sizeof *made.houses);
    require(made.obstacles && made.houses, "out of memory");
    make_house(&made);
    uint64_t seed = 1;
    for (size_t row = 1; row < plots; row++) {
        for (size_t column = 1; column < plots; column++)
            fill_plot(&made, &seed, (double)column * PLOT, (double)row * PLOT);
    }
    for (int n = 0; (n + 0.5) * ROAD_GAP + PLOT < side; n++) {
        add_road(&made, (n + 0.5) * ROAD_GAP, 0);
        add_road(&made, (n + 0.5) * ROAD_GAP, 1);
    }
    add_hills(&made);
    return made;
}

void land_destroy(land *self) {
    ng_mesh_release(self->hills);
    ng_mesh_release(self->house);
    ng_mesh_release(self->roof);
    free(self->obstacles);
    free(self->houses);
}

static ng_vec3 point_of(const ng_obstacle *house, ng_vec3 own) {
    ng_vec3 offset = ng_quat_rotate(house->rotation, own);
    return (ng_vec3){house->position.x + offset.x, house->position.y + offset.y, house->position.z + offset.z};
}

ng_vec3 before_door(const ng_obstacle *house) {
    return point_of(house, (ng_vec3){0, 0, -5});
}

ng_vec3 upstairs(const ng_obstacle *house) {
    return point_of(house, (ng_vec3){-2, STOREY, -1});
}

/* It slides along the outside of the wall. */
ng_obstacle door_of(const ng_obstacle *house, int is_open) {
    ng_obstacle door = box_at(point_of(house, (ng_vec3){is_open ? 1.1 : 0, 1.05, -3.05}), (ng_vec3){1, 2.1, 0.1});
    door.rotation = house->rotation;
    door.layer = DOORS;
    return door;
}
