#include "fixture.h"

/* Each block starts with its size, in a header that keeps malloc's alignment. */
enum { HEADER = 16 };

static void *counted_allocate(void *context, size_t size) {
    ledger *books = context;
    char *block = ++books->calls == books->refuse_call ? NULL : malloc(size + HEADER);
    if (!block) return NULL;
    books->live++;
    books->live_bytes += size;
    memcpy(block, &size, sizeof size);
    return memset(block + HEADER, 0xa5, size);
}

static void counted_release(void *context, void *memory) {
    ledger *books = context;
    size_t size;
    memcpy(&size, (char *)memory - HEADER, sizeof size);
    books->live--;
    books->live_bytes -= size;
    free((char *)memory - HEADER);
}

ng_allocator allocator_of(ledger *books) {
    return (ng_allocator){counted_allocate, counted_release, books, NULL};
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t n = 0; n < size; n++) hash = (hash ^ ((const uint8_t *)bytes)[n]) * 0x100000001b3;
    return hash;
}

void check_near(double got, double wanted, double slack, const char *file, int line) {
    if (got == wanted || fabs(got - wanted) <= slack * fmax(1, fmin(fabs(wanted), fabs(got)))) return;
    fail_msg("%s:%d: got %.12g, wanted %.12g", file, line, got, wanted);
}

ng_world_desc desc_of(int width, int depth) {
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.size_x = width;
    desc.size_z = depth;
    return desc;
}

ng_world_desc random_desc(rng *random, int width, int depth) {
    static const double radii[] = {0.5, 0.25, 0.05, 0.35, 2}, corners[] = {0, -7.3, 1234.5, -500000.25};
    ng_world_desc desc = desc_of(width, depth);
    desc.node_radius = radii[random_below(random, COUNT(radii))];
    desc.size_x *= 2 * desc.node_radius;
    desc.size_z *= 2 * desc.node_radius;
    desc.origin.x = corners[random_below(random, COUNT(corners))];
    desc.origin.y = corners[random_below(random, 2)];
    desc.origin.z = corners[random_below(random, COUNT(corners))];
    return desc;
}

fixture open_world_without_grid(ng_world_desc desc) {
    fixture made = {.desc = desc};
    OK(ng_world_create(&desc, &made.world, NULL));
    OK(ng_search_create(made.world, &made.search, NULL));
    OK(ng_path_create(made.world, &made.path, NULL));
    ng_world_get_info(made.world, &made.cells, sizeof made.cells);
    ng_options_init(&made.options, sizeof made.options);
    made.all = (ng_rect){0, 0, made.cells.width, made.cells.depth};
    return made;
}

fixture open_world(ng_world_desc desc) {
    fixture made = open_world_without_grid(desc);
    made.grid = ng_world_grid(made.world);
    return made;
}

fixture open_map(const char *rows) {
    int width = (int)strcspn(rows, " "), depth = ((int)strlen(rows) + 1) / (width + 1);
    fixture made = open_world(desc_of(width, depth));
    for (int n = 0; n < width * depth; n++)
        OK(ng_world_write_walkable(made.world, (ng_rect){n % width, n / width, 1, 1},
                                   &(uint8_t){rows[n + n / width] != '#'}, NULL));
    return made;
}

fixture open_random_map(rng *random, int width, int depth, double density) {
    fixture made = open_world(desc_of(width, depth));
    uint8_t *tiles = calloc((size_t)width, (size_t)depth);
    for (int n = 0; n < width * depth; n++) tiles[n] = random_between(random, 0, 1) >= density;
    OK(ng_world_write_walkable(made.world, made.all, tiles, NULL));
    free(tiles);
    return made;
}

void close_world(fixture *self) {
    ng_world_destroy(self->world);
    ng_search_destroy(self->search);
    ng_path_destroy(self->path);
}

ng_obstacle sphere_at(double x, double y, double z, double radius) {
    ng_obstacle made;
    ng_obstacle_init(&made, sizeof made);
    made.position = (ng_vec3){x, y, z};
    made.radius = radius;
    return made;
}

ng_obstacle box_at(double x, double y, double z, double size_x, double size_y, double size_z) {
    ng_obstacle made = sphere_at(x, y, z, 1);
    made.shape = NG_SHAPE_BOX;
    made.size = (ng_vec3){size_x, size_y, size_z};
    return made;
}

ng_obstacle as_cost_area(ng_obstacle shape, double cost) {
    shape.flags |= NG_OBSTACLE_COST_AREA;
    shape.cost = cost;
    return shape;
}

static ng_quat random_rotation(rng *random) {
    int kind = random_below(random, 4);
    double angles[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        if (kind == 1) angles[axis] = 90 * random_below(random, 4);
        if (kind == 2 || (kind == 3 && axis == 1)) angles[axis] = random_between(random, -180, 180);
    }
    return ng_quat_from_euler((ng_vec3){angles[0], angles[1], angles[2]});
}

ng_obstacle random_shape(rng *random, const fixture *on, double scale) {
    double cell = on->cells.cell_size, unit = cell * scale;
    ng_obstacle made = sphere_at(0, 0, 0, random_between(random, 0.1, 1.5) * unit);
    made.shape = (uint32_t)random_below(random, 3);
    made.position.x = on->cells.origin.x + random_between(random, -2, on->cells.width + 2) * cell;
    made.position.y = on->cells.origin.y + random_between(random, -1, 2) * unit;
    made.position.z = on->cells.origin.z + random_between(random, -2, on->cells.depth + 2) * cell;
    made.size.x = (random_below(random, 3) ? random_between(random, 0.3, 7) : 0.02) * unit;
    made.size.y = random_between(random, 0.3, 5) * unit;
    made.size.z = random_between(random, 0.3, 7) * unit;
    made.height = random_between(random, 0.1, 8) * unit;
    made.rotation = random_rotation(random);
    return made;
}

ng_obstacle_id add(fixture *self, ng_obstacle shape) {
    ng_obstacle_id id = 0;
    OK(ng_world_add(self->world, &shape, &id, NULL));
    return id;
}

ng_agent use_agent(fixture *self, double radius, double height) {
    ng_agent agent;
    ng_agent_init(&agent, sizeof agent);
    agent.radius = radius;
    agent.height = height;
    agent.step = fmin(0.05, height / 4);
    OK(ng_grid_create(self->world, &agent, &self->grid, NULL));
    return agent;
}

ng_vec3 at(double x, double z) {
    return (ng_vec3){x, 0, z};
}

ng_vec3 center(const fixture *self, ng_cell cell) {
    return ng_world_cell_center(self->world, cell);
}

ng_cell random_cell(rng *random, const fixture *on) {
    int i = random_below(random, on->cells.width);
    return (ng_cell){i, random_below(random, on->cells.depth)};
}

ng_cell random_free_cell(rng *random, const fixture *on) {
    ng_cell cell = random_cell(random, on);
    for (int tries = 0; tries < 100 && !ng_grid_is_walkable(on->grid, center(on, cell)); tries++)
        cell = random_cell(random, on);
    return cell;
}

ng_path_info find(fixture *self, ng_vec3 start, ng_vec3 goal) {
    ng_error error;
    ng_path_info info;
    if (ng_find_path(self->search, self->grid, start, goal, &self->options, self->path, &error) != NG_OK)
        fail_msg("%s", error.message);
    ng_path_get_info(self->path, &info, sizeof info);
    return info;
}

uint64_t blocked_count(const fixture *self) {
    ng_grid_info info;
    ng_grid_get_info(self->grid, &info, sizeof info);
    return info.blocked_cells;
}

ng_cell *cells_of(const ng_path *path, size_t *count) {
    *count = ng_path_copy_cells(path, NULL, 0);
    ng_cell *cells = calloc(*count + 1, sizeof *cells);
    ng_path_copy_cells(path, cells, *count);
    return cells;
}

ng_walker *walker_at(const fixture *f, ng_vec3 position, double speed) {
    ng_walker_desc desc;
    ng_walker *walker = NULL;
    ng_walker_desc_init(&desc, sizeof desc);
    desc.position = position;
    desc.speed = speed;
    OK(ng_walker_create(f->grid, &desc, &walker, NULL));
    return walker;
}

ng_walker_info walk(const fixture *f, ng_walker *walker, double seconds) {
    ng_walker_info info;
    for (int tick = 0; tick < (int)lround(seconds * 10); tick++) OK(ng_walker_step(walker, f->search, 0.1, NULL));
    ng_walker_get_info(walker, &info, sizeof info);
    return info;
}

double apart(ng_vec3 a, ng_vec3 b) {
    return hypot(a.x - b.x, a.z - b.z);
}

void write_tiles(fixture *self, ng_rect cells, bool is_walkable) {
    uint8_t *tiles = malloc((size_t)cells.width * (size_t)cells.depth);
    memset(tiles, is_walkable, (size_t)cells.width * (size_t)cells.depth);
    OK(ng_world_write_walkable(self->world, cells, tiles, NULL));
    free(tiles);
}

ng_agent use_margin(fixture *self, double radius, double margin) {
    ng_agent agent;
    ng_agent_init(&agent, sizeof agent);
    agent.radius = radius;
    agent.margin = margin;
    OK(ng_grid_create(self->world, &agent, &self->grid, NULL));
    return agent;
}

ng_obstacle turned(ng_obstacle shape, double yaw) {
    shape.rotation = ng_quat_from_euler((ng_vec3){0, yaw, 0});
    return shape;
}

fixture open_varied_world(rng *random, int round, bool with_costs) {
    static const int sizes[][2] = {{1, 9},    {9, 1},    {63, 11}, {64, 9},  {65, 20},
                                   {13, 129}, {130, 14}, {40, 40}, {300, 30}};
    static const double densities[] = {0, 0.02, 0.1, 0.25, 0.38}, costs[] = {0.1, 0.5, 2, 3.3, 1000};
    const int *size = sizes[round % COUNT(sizes)];
    fixture f = open_random_map(random, size[0], size[1], densities[random_below(random, COUNT(densities))]);
    for (int n = 0; n < size[0] * size[1] / 200; n++) add(&f, random_shape(random, &f, 1.5));
    for (int n = 0; n < 8 && with_costs; n++) {
        ng_obstacle shape = random_shape(random, &f, 4);
        add(&f, as_cost_area(shape, costs[random_below(random, COUNT(costs))]));
    }
    return f;
}
