#include "sites.h"

static const block yard = {-6.5, 6.5, -6.5, 6.5, 0, 0, 0.5};

static model model_of_storey(int storey) {
    double top = storey * STOREY;
    model made = model_of_block((block){-2, 2, -2, 2, top, top, 0.2});
    model_add_block(&made, (block){-4, -2, -4, 4, top, top, 0.2});
    model_add_block(&made, (block){2, 4, -4, 4, top, top, 0.2});
    return made;
}

static model model_of_flight(int storey) {
    return model_of_stairs((block){-2, 2, 2, 4, storey * STOREY, (storey + 1) * STOREY, 0.25}, 14);
}

static model model_of_ramp(int storey) {
    return model_of_block((block){-2, 2, -4, -2, (storey + 1) * STOREY, storey * STOREY, 0.2});
}

house build_house(level *self, int storeys) {
    house made = {0};
    add_ground(self, yard);
    for (int storey = 0; storey + 1 < storeys; storey++) {
        made.stairs[storey] = add_model(self, model_of_flight(storey), GROUND_LAYER);
        made.ramps[storey] = add_model(self, model_of_ramp(storey), GROUND_LAYER);
        add_model(self, model_of_storey(storey + 1), GROUND_LAYER);
    }
    return made;
}

static void absorb(model *whole, model more) {
    for (int n = 0; n < more.count; n++) {
        const triangle *next = &more.triangles[n];
        whole->part_count += n == 0 || next->part != next[-1].part;
        model_add_triangle(whole, next->corners[0], next->corners[1], next->corners[2]);
    }
    model_free(&more);
}

model model_of_house(int storeys) {
    model made = model_of_block(yard);
    for (int storey = 0; storey + 1 < storeys; storey++) {
        absorb(&made, model_of_flight(storey));
        absorb(&made, model_of_ramp(storey));
        absorb(&made, model_of_storey(storey + 1));
    }
    return made;
}

void furnish_house(level *self, rng *random, int storeys) {
    for (int n = 0; n < 3 * storeys; n++) {
        ng_obstacle crate = box_at(0, n % storeys * STOREY + 0.6, 0, 1, 1.2, 1);
        crate.position.x = random_between(random, -3.5, 3.5);
        crate.position.z = random_between(random, -1, 1);
        crate.size.x = random_between(random, 0.1, 1.2);
        crate.size.z = random_between(random, 0.1, 1.2);
        crate.layer = random_below(random, 2) ? GROUND_LAYER : PROP_LAYER;
        add_shape(self, turned(crate, random_between(random, 0, 90)));
    }
}

ng_obstacle gate_above(int storey, double z) {
    return box_at(0, (storey + 0.5) * STOREY + 0.4, z, 0.3, 1.2, 2);
}

ng_vec3 build_spiral(level *self) {
    enum { TREADS_A_TURN = 16, TREADS = 3 * TREADS_A_TURN };
    add_ground(self, yard);
    add_shape(self, as_ground(box_at(0, 6, 0, 0.8, 12, 0.8)));
    ng_vec3 top = {0, 0, 0};
    for (int n = 1; n <= TREADS; n++) {
        ng_obstacle tread = turned(as_ground(box_at(0, 0, 0, 3, 0.1, 1.25)), 360.0 * n / TREADS_A_TURN);
        tread.position = ng_quat_rotate(tread.rotation, (ng_vec3){1.7, n * STOREY / TREADS_A_TURN - 0.05, 0});
        add_shape(self, tread);
        if (n == TREADS - 1) top = spot(self, tread.position.x, tread.position.y + 0.05, tread.position.z);
    }
    return top;
}

/* A sum of a wave along x and one along z, so that each square is flat whichever way it is cut in two. */
static void add_hills(level *self, rng *random) {
    enum { SAMPLES = 14 };
    float waves[2][SAMPLES];
    float heights[SAMPLES * SAMPLES];
    for (int n = 0; n < 2 * SAMPLES; n++) waves[n % 2][n / 2] = (float)random_below(random, 20) / 64;
    for (int n = 0; n < SAMPLES * SAMPLES; n++) heights[n] = waves[0][n % SAMPLES] + waves[1][n / SAMPLES];
    model shape = {0};
    for (int n = 0; n < (SAMPLES - 1) * (SAMPLES - 1); n++) {
        ng_vec3 corners[4];
        for (int corner = 0; corner < 4; corner++) {
            int i = n % (SAMPLES - 1) + corner % 2;
            int k = n / (SAMPLES - 1) + corner / 2;
            corners[corner] = (ng_vec3){i / (SAMPLES - 1.0) - 0.5, heights[k * SAMPLES + i], k / (SAMPLES - 1.0) - 0.5};
        }
        model_add_triangle(&shape, corners[0], corners[1], corners[2]);
        model_add_triangle(&shape, corners[1], corners[3], corners[2]);
    }
    ng_heightmap_desc desc;
    ng_heightmap_desc_init(&desc, sizeof desc);
    desc.heights = heights;
    desc.columns = desc.rows = SAMPLES;
    ng_obstacle hills = as_ground(mesh_obstacle(NULL));
    OK(ng_mesh_create_heightmap(&desc, &hills.mesh, NULL));
    hills.size = (ng_vec3){13, 1, 13};
    add_piece(self, hills, shape);
}

static ng_obstacle anywhere(rng *random, ng_obstacle shape, double reach) {
    shape.position.x = random_between(random, -reach, reach);
    shape.position.z = random_between(random, -reach, reach);
    ng_quat yaw = ng_quat_from_euler((ng_vec3){0, random_between(random, 0, 360), 0});
    shape.rotation = ng_quat_multiply(yaw, shape.rotation);
    return shape;
}

static int add_model_anywhere(level *self, rng *random, model shape, uint32_t layer, double reach) {
    ng_obstacle obstacle = anywhere(random, mesh_obstacle(mesh_of_model(&shape)), reach);
    obstacle.layer = layer;
    if (random_below(random, 3) == 0) obstacle.size.x = -1;
    return add_piece(self, obstacle, shape);
}

/* Stairs lead up to a deck, and a ramp down from it. */
static void add_bridge(level *self, rng *random) {
    double top = random_between(random, 1.2, 2.9);
    double half = random_between(random, 0.7, 1.3);
    double thickness = random_below(random, 2) ? 0.25 : top;
    int treads = (int)ceil(top / random_between(random, 0.14, 0.24));
    double foot = -1.2 - treads * random_between(random, 0.2, 0.3);
    model shape = model_of_stairs((block){foot, -1.2, -half, half, 0, top, thickness}, treads);
    model_add_block(&shape, (block){-1.2, 1.2, -half, half, top, top, 0.2});
    model_add_block(&shape, (block){1.2, 1.2 + top * random_between(random, 0.9, 1.8), -half, half, top, 0, thickness});
    add_model_anywhere(self, random, shape, GROUND_LAYER, 2.5);
}

static ng_obstacle random_box(rng *random) {
    enum { KERB, WALL, BEAM, CRATE, TILTED, KINDS };
    static const ng_vec3 sizes[KINDS] = {{3, 0.5, 1.5}, {3, 3, 0.1}, {3, 0.2, 0.5}, {1, 1.6, 1}, {2.5, 0.3, 1.5}};
    int kind = random_below(random, KINDS);
    ng_obstacle box = box_at(0, 0, 0, 1, 1, 1);
    box.size.x = sizes[kind].x * random_between(random, 0.3, 1.3);
    box.size.y = sizes[kind].y * random_between(random, 0.3, 1.3);
    box.size.z = sizes[kind].z * random_between(random, 0.3, 1.3);
    box.position.y = kind == BEAM ? random_between(random, 0.8, 2.6) : box.size.y / 2;
    if (kind == CRATE && random_below(random, 3) == 0) box.position.y += 2;
    if (kind == TILTED) box.rotation = ng_quat_from_euler((ng_vec3){0, 0, random_between(random, 5, 70)});
    return box;
}

int add_random_piece(level *self, rng *random, uint32_t layer) {
    int kind = random_below(random, 5);
    if (kind > 1) {
        ng_obstacle box = anywhere(random, random_box(random), 5.5);
        box.layer = layer;
        return add_shape(self, box);
    }
    double top = random_between(random, 0.3, 1.5);
    double half = random_between(random, 0.4, 1);
    block rise = {-top * random_between(random, 0.5, 2.5), 0, -half, half, 0, top, top};
    model shape = kind == 0 ? model_of_block(rise) : model_of_stairs(rise, 2 + random_below(random, 5));
    model_add_block(&shape, (block){0, 1.4, -half, half, top, top, top});
    return add_model_anywhere(self, random, shape, layer, 5);
}

void build_random_site(level *self, rng *random) {
    if (random_below(random, 3) == 0)
        add_hills(self, random);
    else
        add_ground(self, yard);
    for (int bridges = 1 + random_below(random, 2); bridges > 0; bridges--) add_bridge(self, random);
    for (int n = 0; n < 12; n++) add_random_piece(self, random, n % 3 ? GROUND_LAYER : PROP_LAYER);
}

level open_house(int storeys, double cell_size) {
    level made = open_level(ground_desc(SITE_SIDE, cell_size));
    build_house(&made, storeys);
    use_body(&made, usual_body());
    return made;
}
