/*
 * Pins the library's answers on a fixed set of worlds, as two hashes for flat worlds and two for ground, which every
 * build must give. A commit that changes one says why.
 *
 * C leaves open the order of a call's arguments and of an initialiser's parts, so a statement draws one random number.
 */
#include "../support/block.h"

#include <navgrid/navgrid.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Every bit of the flags, factors, paths, fields and walks. Another path of equal cost changes it. */
#define EXPECTED_BITS 0x0a69e607ec4ee6a3u
/* Only what has one right value: the flags, the outcomes, and the costs of searches that must be exact. */
#define EXPECTED_ANSWERS 0x943c3748dcdc3064u
#define EXPECTED_BITS_ON_GROUND 0x04dc36b560bf260au
#define EXPECTED_ANSWERS_ON_GROUND 0x7618315958f93c04u

enum { GROUND_LAYER = 1, STOREYS = 3 };
enum { WORLDS = 12, WIDTH = 70, DEPTH = 50, CELLS = WIDTH * DEPTH, OBSTACLES = 40, QUERIES = 48, MOST_POINTS = 4096 };

typedef struct trial {
    ng_world_desc desc;
    ng_world *world;
    ng_grid *grids[2]; /* The world's own, and an agent's. */
    ng_search *search;
    ng_path *path;
    ng_obstacle_id ids[OBSTACLES];
} trial;

static const ng_rect all_cells = {0, 0, WIDTH, DEPTH};
static uint64_t bits_hash, answers_hash, seed = 1;
static uint32_t outcomes_seen, algorithms_seen;
static ng_error error;

static void check(ng_status status) {
    if (status == NG_OK) return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static void mix_into(uint64_t *hash, uint64_t word) {
    *hash = (*hash ^ word) * 0x9e3779b97f4a7c15u;
    *hash ^= *hash >> 32;
}

static void mix(uint64_t word) {
    mix_into(&bits_hash, word);
}

static void mix_number(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    mix(bits);
}

static void mix_point(ng_vec3 point) {
    mix_number(point.x);
    mix_number(point.y);
    mix_number(point.z);
}

static uint32_t random_below(uint32_t count) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(seed >> 33) % count;
}

static double random_between(double low, double high) {
    return low + (high - low) * random_below(1000001) / 1e6;
}

static ng_vec3 random_vector(double low, double high) {
    double x = random_between(low, high);
    double y = random_between(low, high);
    return (ng_vec3){x, y, random_between(low, high)};
}

/* Eight cells. */
static double storey_of(const trial *self) {
    return 16 * self->desc.node_radius;
}

/* `beyond` is the part of the world's size by which the point may lie outside it. */
static ng_vec3 random_point(const trial *self, double beyond) {
    ng_vec3 part = random_vector(-beyond, 1 + beyond), origin = self->desc.origin;
    if (self->desc.ground) part.y *= STOREYS * storey_of(self);
    return (ng_vec3){origin.x + part.x * self->desc.size_x, origin.y + part.y, origin.z + part.z * self->desc.size_z};
}

static ng_obstacle random_obstacle(const trial *self, int may_cost) {
    double cell = 2 * self->desc.node_radius;
    ng_obstacle obstacle;
    ng_obstacle_init(&obstacle, sizeof obstacle);
    obstacle.shape = random_below(3);
    obstacle.position = random_point(self, 0);
    obstacle.rotation = ng_quat_from_euler(random_vector(-180, 180));
    obstacle.size = random_vector(cell, 9 * cell);
    obstacle.radius = random_between(cell, 3 * cell);
    obstacle.height = random_between(6 * cell, 16 * cell);
    obstacle.flags = random_below(2) ? NG_OBSTACLE_DYNAMIC : 0;
    if (may_cost && random_below(3) == 0) {
        obstacle.flags |= NG_OBSTACLE_COST_AREA;
        obstacle.cost = random_between(0.3, 8);
    }
    /* A round shape is many triangles, and slow to map. */
    if (self->desc.ground && random_below(obstacle.shape == NG_SHAPE_BOX ? 2 : 60) == 0) obstacle.layer = GROUND_LAYER;
    return obstacle;
}

static void add_ground_mesh(trial *self, ng_mesh *mesh, ng_vec3 position, ng_vec3 size) {
    ng_obstacle obstacle;
    ng_obstacle_init(&obstacle, sizeof obstacle);
    obstacle.shape = NG_SHAPE_MESH;
    obstacle.layer = GROUND_LAYER;
    obstacle.mesh = mesh;
    obstacle.position = position;
    obstacle.size = size;
    obstacle.rotation = ng_quat_from_euler((ng_vec3){0, 7, 0});
    check(ng_world_add(self->world, &obstacle, NULL, &error));
    ng_mesh_release(mesh);
}

/* Hills, and above them two decks with a ramp to each. The blocks are in cells from the world's middle. */
static void add_ground(trial *self) {
    enum { SAMPLES = 9 };
    static const block blocks[] = {{-28, -10, -18, -8, 0, 8, 1},
                                   {-10, 25, -18, 18, 8, 8, 1},
                                   {-5, 12, 6, 16, 8, 16, 1},
                                   {12, 28, -12, 16, 16, 16, 1}};
    double cell = 2 * self->desc.node_radius;
    ng_vec3 middle = self->desc.origin;
    middle.x += self->desc.size_x / 2;
    middle.z += self->desc.size_z / 2;
    float heights[SAMPLES * SAMPLES];
    for (int n = 0; n < SAMPLES * SAMPLES; n++) heights[n] = (float)random_between(0, 3);
    ng_heightmap_desc hills = {.struct_size = sizeof hills, .heights = heights, .columns = SAMPLES, .rows = SAMPLES};
    ng_mesh *mesh = NULL;
    check(ng_mesh_create_heightmap(&hills, &mesh, &error));
    add_ground_mesh(self, mesh, middle, (ng_vec3){self->desc.size_x, cell, self->desc.size_z});
    for (size_t n = 0; n < sizeof blocks / sizeof *blocks; n++) {
        ng_vec3 corners[BLOCK_CORNERS];
        ng_mesh_desc desc = block_desc(blocks[n], corners);
        check(ng_mesh_create(&desc, &mesh, &error));
        add_ground_mesh(self, mesh, middle, (ng_vec3){cell, cell, cell});
    }
}

static void write_tiles(trial *self, int has_costs) {
    enum { SIDE = 12 };
    uint8_t walkable[SIDE * SIDE];
    float factors[SIDE * SIDE];
    for (int n = 0; n < SIDE * SIDE; n++) {
        walkable[n] = random_below(3) != 0;
        factors[n] = (float)random_between(0.5, 3);
    }
    check(ng_world_write_walkable(self->world, (ng_rect){55, 5, SIDE, SIDE}, walkable, &error));
    if (has_costs) check(ng_world_write_costs(self->world, (ng_rect){20, 20, SIDE, SIDE}, factors, &error));
}

static void build_world(trial *self, int number, int has_ground) {
    int has_costs = number % 3 == 2;
    ng_world_desc_init(&self->desc, sizeof self->desc);
    self->desc.flags = NG_WORLD_BEGIN_BATCH | (number % 2 ? NG_WORLD_EDGE_WALL : 0);
    self->desc.origin = random_vector(-1000, 1000);
    self->desc.node_radius = has_ground ? random_between(0.2, 0.4) : random_between(0.1, 0.6);
    self->desc.ground = has_ground ? 1u << GROUND_LAYER : 0;
    self->desc.size_x = WIDTH * 2 * self->desc.node_radius;
    self->desc.size_z = DEPTH * 2 * self->desc.node_radius;
    check(ng_world_create(&self->desc, &self->world, &error));
    for (int n = 0; n < OBSTACLES; n++) {
        ng_obstacle obstacle = random_obstacle(self, has_costs);
        check(ng_world_add(self->world, &obstacle, &self->ids[n], &error));
    }
    if (has_ground) add_ground(self);
    write_tiles(self, has_costs);
    check(ng_world_end_batch(self->world, &error));

    ng_agent agent;
    ng_agent_init(&agent, sizeof agent);
    agent.radius = self->desc.node_radius * random_between(0.5, 3);
    agent.margin = number % 4 == 3 ? 4 * self->desc.node_radius : 0;
    if (has_ground) {
        agent.step = self->desc.node_radius;
        agent.slope_cost = 1 + number % 2;
    }
    self->grids[0] = ng_world_grid(self->world);
    check(ng_grid_create(self->world, &agent, &self->grids[1], &error));
    check(ng_search_create(self->world, &self->search, &error));
    check(ng_path_create(self->world, &self->path, &error));
}

static void mix_cells(const ng_grid *grid) {
    static uint8_t walkable[CELLS];
    static float factors[CELLS];
    static uint32_t regions[CELLS];
    check(ng_grid_read_walkable(grid, all_cells, walkable, &error));
    check(ng_grid_read_costs(grid, all_cells, factors, &error));
    check(ng_grid_read_regions(grid, all_cells, NG_DIAGONALS_STRICT, regions, &error));
    for (int n = 0; n < CELLS; n++) {
        mix((uint64_t)regions[n] << 1 | walkable[n]);
        mix_number(factors[n]);
        mix_into(&answers_hash, walkable[n]);
    }
}

static void mix_floors(const ng_grid *grid) {
    enum { MOST_FLOORS = 2 * STOREYS * CELLS };
    static ng_floor floors[MOST_FLOORS];
    size_t count = 0;
    check(ng_grid_read_floors(grid, all_cells, floors, MOST_FLOORS, &count, &error));
    for (size_t n = 0; n < count && n < MOST_FLOORS; n++) {
        mix(floors[n].region);
        mix_number(floors[n].height);
        mix_number(floors[n].cost);
        mix_into(&answers_hash, (uint64_t)(floors[n].cell.k * WIDTH + floors[n].cell.i) << 1 | floors[n].flags);
    }
}

static void mix_path(const ng_path *path) {
    static ng_cell cells[CELLS];
    static double headings[MOST_POINTS];
    ng_path_info info;
    ng_path_get_info(path, &info, sizeof info);
    outcomes_seen |= 1u << info.outcome;
    algorithms_seen |= 1u << info.algorithm;
    mix((uint64_t)info.outcome << 16 | info.algorithm << 8 | info.flags);
    mix(info.expanded);
    mix_number(info.cost);
    mix_number(info.length);
    size_t count = ng_path_copy_cells(path, cells, CELLS);
    for (size_t n = 0; n < count && n < CELLS; n++) mix((uint64_t)cells[n].k * WIDTH + (uint64_t)cells[n].i);
    count = ng_path_copy_headings(path, headings, MOST_POINTS);
    for (size_t n = 0; n < count && n < MOST_POINTS; n++) {
        mix_point(ng_path_points(path)[n]);
        mix_number(headings[n]);
    }
}

static void mix_answer(const ng_path *path, const ng_options *options) {
    /* Whether a budget is enough depends on how the search goes about it. */
    if (options->max_expansions != NG_UNLIMITED) return;
    ng_path_info info;
    ng_path_get_info(path, &info, sizeof info);
    mix_into(&answers_hash, (uint64_t)info.outcome);
    int is_exact = options->algorithm != NG_ALGORITHM_GREEDY && options->heuristic != NG_HEURISTIC_MANHATTAN &&
                   options->weight == 1;
    /* Rounded, as two paths of equal cost add their steps up in different orders. */
    if (is_exact) mix_into(&answers_hash, (uint64_t)(info.cost * 1000 + 0.5));
}

/* Decided here and not by the library, so that the queries stay the same when it comes to accept more. */
static int is_left_out(const ng_options *options, const ng_grid *grid) {
    ng_grid_info info;
    ng_grid_get_info(grid, &info, sizeof info);
    int has_costs = info.min_cost != 1 || info.max_cost != 1;
    return options->algorithm == NG_ALGORITHM_JPS && (has_costs || options->weight != 1);
}

/* Draws again until the options agree with each other and with the grid. */
static ng_options random_options(const trial *self, const ng_grid *grid) {
    ng_options options;
    do {
        ng_options_init(&options, sizeof options);
        options.algorithm = random_below(NG_ALGORITHM_DSTAR + 1);
        options.smooth = random_below(NG_SMOOTH_CURVE + 1);
        if (random_below(3) == 0) options.diagonals = random_below(NG_DIAGONALS_NONE + 1);
        if (random_below(4) == 0) options.heuristic = random_below(NG_HEURISTIC_MANHATTAN + 1);
        if (random_below(6) == 0) options.weight = random_between(1, 3);
        if (random_below(3) == 0) options.snap = 8 * self->desc.node_radius;
        if (random_below(6) == 0) options.spacing = self->desc.node_radius;
        if (random_below(20) == 0) options.max_expansions = 20;
        if (random_below(4) == 0) options.flags = random_below(2) ? NG_OPTION_CLASSIC : NG_OPTION_PARTIAL;
    } while (is_left_out(&options, grid) || ng_options_check(&options, grid, NULL) != NG_OK);
    return options;
}

static void mix_queries(trial *self, const ng_grid *grid) {
    for (int n = 0; n < QUERIES; n++) {
        ng_options options = random_options(self, grid);
        ng_vec3 start = random_point(self, 0.01);
        ng_vec3 goal = random_point(self, 0.01);
        check(ng_find_path(self->search, grid, start, goal, &options, self->path, &error));
        mix_path(self->path);
        mix_answer(self->path, &options);
    }
}

static void mix_grids(trial *self) {
    for (int n = 0; n < 2; n++) {
        mix_cells(self->grids[n]);
        if (self->desc.ground) mix_floors(self->grids[n]);
        mix_queries(self, self->grids[n]);
    }
}

static void edit(trial *self) {
    ng_obstacle_id *id = &self->ids[random_below(OBSTACLES)];
    ng_obstacle obstacle = random_obstacle(self, 0);
    if (random_below(2)) {
        check(ng_world_move(self->world, *id, obstacle.position, &error));
        return;
    }
    check(ng_world_remove(self->world, *id, &error));
    check(ng_world_add(self->world, &obstacle, id, &error));
}

/* Walker 0 follows the field; the others search, and the last repairs its search. */
static ng_walker *create_walker(const trial *self, const ng_grid *grid, const ng_field *field, int number) {
    ng_walker_desc desc;
    ng_walker_desc_init(&desc, sizeof desc);
    desc.position = random_point(self, 0);
    desc.speed = 20 * self->desc.node_radius;
    ng_options options;
    ng_options_init(&options, sizeof options);
    options.smooth = random_below(NG_SMOOTH_CURVE + 1);
    options.algorithm = number == 2 ? NG_ALGORITHM_DSTAR : NG_ALGORITHM_AUTO;
    ng_walker *walker = NULL;
    check(ng_walker_create(grid, &desc, &walker, &error));
    check(number == 0 ? ng_walker_follow_field(walker, field, &options, &error)
                      : ng_walker_set_goal(walker, random_point(self, 0), &options, &error));
    return walker;
}

static void mix_walks(trial *self, const ng_grid *grid) {
    enum { WALKERS = 3, TICKS = 40 };
    ng_vec3 goals[2];
    for (int n = 0; n < 2; n++) goals[n] = random_point(self, 0);
    ng_field *field = NULL;
    check(ng_field_create(grid, (ng_points){goals, 2}, NULL, &field, &error));
    ng_walker *walkers[WALKERS];
    for (int n = 0; n < WALKERS; n++) walkers[n] = create_walker(self, grid, field, n);
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % 4 == 3) edit(self);
        check(ng_field_update(field, &error));
        for (int n = 0; n < WALKERS; n++) {
            check(ng_walker_step(walkers[n], self->search, 0.1, &error));
            ng_walker_info info;
            ng_walker_get_info(walkers[n], &info, sizeof info);
            mix((uint64_t)info.replans << 8 | info.state);
            mix_point(info.position);
            mix_number(info.heading);
            mix_number(ng_field_sample_at(field, info.position).cost);
        }
    }
    for (int n = 0; n < WALKERS; n++) ng_walker_destroy(walkers[n]);
    ng_field_destroy(field);
}

static void mix_world(int number, int has_ground) {
    trial self;
    build_world(&self, number, has_ground);
    mix_grids(&self);
    for (int n = 0; n < 2; n++) check(ng_grid_prepare(self.grids[n], NULL, &error));
    mix_grids(&self);
    for (int n = 0; n < 2; n++) mix_walks(&self, self.grids[n]);
    mix_grids(&self);
    ng_path_destroy(self.path);
    ng_search_destroy(self.search);
    ng_world_destroy(self.world);
}

/* Prints the two hashes, and returns 1 if they are not as expected. */
static int hash_worlds(int has_ground, uint64_t expected_bits, uint64_t expected_answers) {
    bits_hash = answers_hash = 0xcbf29ce484222325u;
    outcomes_seen = algorithms_seen = 0;
    for (int number = 0; number < WORLDS; number++) mix_world(number, has_ground);
    /* Equal hashes would prove little if the queries had all failed early. No path names auto, which is bit 0. */
    if (outcomes_seen != (2u << NG_GOAL_BLOCKED) - 1 || algorithms_seen != (2u << NG_ALGORITHM_DSTAR) - 2) {
        fprintf(stderr, "only outcomes 0x%x and algorithms 0x%x came up\n", outcomes_seen, algorithms_seen);
        return 1;
    }
    printf("%016llx %016llx\n", (unsigned long long)bits_hash, (unsigned long long)answers_hash);
    const char *suffix = has_ground ? "_ON_GROUND" : "";
    if (bits_hash != expected_bits) fprintf(stderr, "the first hash is not EXPECTED_BITS%s\n", suffix);
    if (answers_hash != expected_answers) fprintf(stderr, "the second hash is not EXPECTED_ANSWERS%s\n", suffix);
    return bits_hash != expected_bits || answers_hash != expected_answers;
}

int main(void) {
    int flat_differs = hash_worlds(0, EXPECTED_BITS, EXPECTED_ANSWERS);
    return hash_worlds(1, EXPECTED_BITS_ON_GROUND, EXPECTED_ANSWERS_ON_GROUND) || flat_differs;
}
