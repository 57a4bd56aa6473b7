/* Mapping ground, and keeping it mapped. */
#include "bench.h"

enum { GROUND_LAYER = 1 };
#define CELL_SIZE 0.25

/* Rolling hills, the same however finely they are sampled. Their steepest slope is about 50 degrees. */
static double hills_at(double x, double z) {
    return 6 * sin(x / 19) * cos(z / 23) + 1.5 * sin(x / 4.1 + z / 5.3) + 0.4 * cos(x / 1.3 - z / 1.7);
}

static ng_obstacle make_hills(double side, int32_t samples) {
    float *heights = allocate((size_t)samples * (size_t)samples, sizeof *heights);
    double spacing = side / (samples - 1);
    for (int32_t k = 0; k < samples; k++) {
        for (int32_t i = 0; i < samples; i++)
            heights[(size_t)k * samples + i] = (float)hills_at(i * spacing, k * spacing);
    }
    ng_heightmap_desc desc = {.struct_size = sizeof desc, .heights = heights, .columns = samples, .rows = samples};
    ng_obstacle hills = upright_box((ng_vec3){side / 2, 0, side / 2}, side, side, 0);
    hills.shape = NG_SHAPE_MESH;
    hills.layer = GROUND_LAYER;
    hills.size.y = 1;
    MUST(ng_mesh_create_heightmap(&desc, &hills.mesh, NULL));
    free(heights);
    return hills;
}

typedef struct estate {
    ng_world *world;
    ng_grid *grid;
    double side;
    double mapping_ms; /* From the mesh to a grid that is ready for queries. */
} estate;

/* Flat, if there are no samples. */
static estate make_estate(int32_t cells, int32_t samples) {
    estate made = {.side = cells * CELL_SIZE};
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.size_x = desc.size_z = made.side;
    desc.node_radius = CELL_SIZE / 2;
    desc.ground = samples > 0 ? 1u << GROUND_LAYER : 0;
    ng_agent body;
    ng_agent_init(&body, sizeof body);
    body.radius = 0.4;
    body.step = 0.4;
    ng_obstacle hills = samples > 0 ? make_hills(made.side, samples) : (ng_obstacle){0};
    double began = now_us();
    MUST(ng_world_create(&desc, &made.world, NULL));
    if (hills.mesh) MUST(ng_world_add(made.world, &hills, NULL, NULL));
    MUST(ng_grid_create(made.world, &body, &made.grid, NULL));
    made.mapping_ms = (now_us() - began) / 1000;
    ng_mesh_release(hills.mesh);
    return made;
}

static uint64_t walkable_floors(const estate *self) {
    ng_grid_info info;
    ng_grid_get_info(self->grid, &info, sizeof info);
    return info.walkable_floors;
}

static void print_mapping(int32_t cells, int32_t samples) {
    double best = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        estate hills = make_estate(cells, samples);
        require(walkable_floors(&hills) > (uint64_t)cells * (uint64_t)cells / 2, "most of the hills can be walked");
        best = fmin(best, hills.mapping_ms);
        ng_world_destroy(hills.world);
    }
    printf("| %d × %d | %d | %.0f |\n", cells, cells, 2 * (samples - 1) * (samples - 1), best);
}

static ng_vec3 standing_at(double x, double z, bool is_on_hills) {
    return (ng_vec3){x, 0.5 + (is_on_hills ? hills_at(x, z) : 0), z};
}

/* Returns the median in microseconds. */
static double time_moves(bool is_on_hills) {
    enum { CRATES = 1000, MOVES = 20000 };
    estate place = make_estate(1024, is_on_hills ? 257 : 0);
    /* A flat world always keeps its own grid up to date as well. */
    require(ng_world_grid(place.world), "the world has its own grid");
    layout plan = empty_layout((int32_t)place.side, CRATES);
    rng random = {4};
    for (int n = 0; n < CRATES; n++) {
        double x = random_between(&random, 10, place.side - 10);
        ng_vec3 position = standing_at(x, random_between(&random, 10, place.side - 10), is_on_hills);
        plan.obstacles[n] = upright_box(position, 1, 2, random_between(&random, 0, 360));
        plan.obstacles[n].size.y = 3;
        MUST(ng_world_add(place.world, &plan.obstacles[n], &plan.ids[n], NULL));
    }
    static double times[MOVES];
    for (int move = 0; move < MOVES; move++) {
        ng_vec3 *position = &plan.obstacles[move % CRATES].position;
        double x = position->x + random_between(&random, -0.5, 0.5);
        *position = standing_at(x, position->z + random_between(&random, -0.5, 0.5), is_on_hills);
        double began = now_us();
        MUST(ng_world_move(place.world, plan.ids[move % CRATES], *position, NULL));
        times[move] = now_us() - began;
        require(!ng_grid_is_walkable(place.grid, *position), "a crate blocks the place where it stands");
    }
    ng_world_destroy(place.world);
    layout_free(&plan);
    return median(times, MOVES);
}

static void print_moves(void) {
    double flat = INFINITY;
    double hills = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        flat = fmin(flat, time_moves(false));
        hills = fmin(hills, time_moves(true));
    }
    puts("\nMedian microseconds to move one of 1,000 crates on 1024 × 1024 cells. The target is at most 3 times.\n\n"
         "| Flat | On hills | Times |\n|--:|--:|--:|");
    printf("| %.1f | %.1f | %.1f |\n", flat, hills, hills / flat);
}

static void print_ground_edits(void) {
    enum { DECKS = 21 };
    estate hills = make_estate(2048, 513);
    uint64_t before = walkable_floors(&hills);
    double times[2][DECKS];
    ng_obstacle_id ids[DECKS];
    for (int n = 0; n < DECKS; n++) {
        ng_obstacle deck = upright_box((ng_vec3){20 + 23 * n, 0, 20 + n * 8 % DECKS * 23}, 10, 4, 17 * n);
        deck.layer = GROUND_LAYER;
        deck.position.y = hills_at(deck.position.x, deck.position.z) + 7;
        deck.size.y = 0.3;
        double began = now_us();
        MUST(ng_world_add(hills.world, &deck, &ids[n], NULL));
        times[0][n] = (now_us() - began) / 1000;
        require(ng_grid_is_walkable(hills.grid, deck.position), "a deck can be stood on");
    }
    require(walkable_floors(&hills) > before, "decks add floors");
    for (int n = 0; n < DECKS; n++) {
        double began = now_us();
        MUST(ng_world_remove(hills.world, ids[n], NULL));
        times[1][n] = (now_us() - began) / 1000;
    }
    require(walkable_floors(&hills) == before, "removing the decks leaves the hills as they were");
    printf("\nMilliseconds to add or remove a deck of 40 × 16 cells over hills of 2048 × 2048, which take %.0f to map. "
           "The target is under 1/50 of that.\n\n| Edit | Median | Worst | Worst, as a share |\n|---|--:|--:|--:|\n",
           hills.mapping_ms);
    for (int kind = 0; kind < 2; kind++) {
        double middle = median(times[kind], DECKS);
        double worst = times[kind][DECKS - 1];
        printf("| %s | %.2f | %.2f | 1/%.0f |\n", kind ? "remove" : "add", middle, worst, hills.mapping_ms / worst);
    }
    ng_world_destroy(hills.world);
}

void bench_ground(void) {
    puts("Mapping hills for one agent: as they are, with ten times the triangles, and with ten times both.\n\n"
         "| Cells | Triangles | Milliseconds |\n|---|--:|--:|");
    print_mapping(640, 161);
    print_mapping(640, 507);
    print_mapping(2024, 507);
    print_moves();
    print_ground_edits();
}
