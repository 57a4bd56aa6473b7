#include "level.h"

ng_world_desc ground_desc(double side, double cell_size) {
    ng_world_desc desc = desc_of(1, 1);
    desc.size_x = desc.size_z = side;
    desc.origin = (ng_vec3){-side / 2, 0, -side / 2};
    desc.node_radius = cell_size / 2;
    desc.ground = 1u << GROUND_LAYER;
    return desc;
}

level open_level(ng_world_desc desc) {
    ng_vec3 middle = {desc.origin.x + desc.size_x / 2, desc.origin.y, desc.origin.z + desc.size_z / 2};
    return (level){.f = open_world_without_grid(desc), .middle = middle, .turn = {0, 0, 0, 1}};
}

level open_turned_level(rng *random, double side, double cell_size) {
    ng_world_desc desc = ground_desc(side, cell_size);
    if (random_below(random, 4) == 0) desc.origin = (ng_vec3){-51234.5, 310.25, 7000.1};
    level made = open_level(desc);
    made.middle.x += random_between(random, 0, cell_size);
    made.middle.y += random_between(random, -3, 3);
    made.middle.z += random_between(random, 0, cell_size);
    double yaw = random_below(random, 4) ? random_between(random, 0, 360) : 45 * random_below(random, 8);
    made.turn = ng_quat_from_euler((ng_vec3){0, yaw, 0});
    return made;
}

level rebuild_level(const level *original) {
    level made = open_level(original->f.desc);
    for (int n = original->piece_count - 1; n >= 0; n--) {
        if (original->pieces[n].id) add(&made.f, original->pieces[n].obstacle);
    }
    use_body(&made, original->body);
    return made;
}

void close_level(level *self) {
    close_world(&self->f);
    for (int n = 0; n < self->piece_count; n++) model_free(&self->pieces[n].shape);
}

ng_vec3 spot(const level *self, double x, double y, double z) {
    ng_vec3 offset = ng_quat_rotate(self->turn, (ng_vec3){x, y, z});
    return (ng_vec3){self->middle.x + offset.x, self->middle.y + offset.y, self->middle.z + offset.z};
}

ng_obstacle posed(const level *self, ng_obstacle shape) {
    shape.position = spot(self, shape.position.x, shape.position.y, shape.position.z);
    shape.rotation = ng_quat_multiply(self->turn, shape.rotation);
    return shape;
}

ng_obstacle as_ground(ng_obstacle shape) {
    shape.layer = GROUND_LAYER;
    return shape;
}

ng_obstacle mesh_obstacle(ng_mesh *mesh) {
    ng_obstacle made = box_at(0, 0, 0, 1, 1, 1);
    made.shape = NG_SHAPE_MESH;
    made.mesh = mesh;
    return made;
}

int add_piece(level *self, ng_obstacle obstacle, model shape) {
    assert_true(self->piece_count < MOST_PIECES);
    obstacle = posed(self, obstacle);
    self->pieces[self->piece_count] = (piece){obstacle, add(&self->f, obstacle), shape};
    ng_mesh_release(obstacle.mesh);
    return self->piece_count++;
}

int add_model(level *self, model shape, uint32_t layer) {
    ng_obstacle obstacle = mesh_obstacle(mesh_of_model(&shape));
    obstacle.layer = layer;
    return add_piece(self, obstacle, shape);
}

int add_ground(level *self, block shape) {
    return add_model(self, model_of_block(shape), GROUND_LAYER);
}

int add_shape(level *self, ng_obstacle shape) {
    return add_piece(self, shape, shape.shape == NG_SHAPE_BOX ? model_of_cube() : (model){0});
}

void update_piece(level *self, int number) {
    OK(ng_world_update(self->f.world, self->pieces[number].id, &self->pieces[number].obstacle, NULL));
}

void remove_piece(level *self, int number) {
    OK(ng_world_remove(self->f.world, self->pieces[number].id, NULL));
    self->pieces[number].id = 0;
}

ng_agent body_of(double radius, double height, double step, double max_slope) {
    ng_agent made;
    ng_agent_init(&made, sizeof made);
    made.radius = radius;
    made.height = height;
    made.step = step;
    made.max_slope = max_slope;
    return made;
}

ng_agent usual_body(void) {
    return body_of(0.3, 1.8, 0.3, 45);
}

void use_body(level *self, ng_agent body) {
    ng_grid_destroy(self->f.grid);
    self->body = body;
    OK(ng_grid_create(self->f.world, &body, &self->f.grid, NULL));
}

floor_list floors_of(const level *self) {
    size_t count = 0;
    OK(ng_grid_read_floors(self->f.grid, self->f.all, NULL, 0, &count, NULL));
    ng_floor *items = calloc(count + 1, sizeof *items);
    OK(ng_grid_read_floors(self->f.grid, self->f.all, items, count, &count, NULL));
    return (floor_list){items, (int)count};
}

ng_vec3 floor_point(const level *self, const ng_floor *floor) {
    ng_vec3 point = center(&self->f, floor->cell);
    point.y = floor->height;
    return point;
}

static bool are_alike(const ng_floor *a, const ng_floor *b) {
    return a->cell.i == b->cell.i && a->cell.k == b->cell.k && fabs(a->height - b->height) < 1e-4 &&
           a->cost == b->cost && a->region == b->region && a->flags == b->flags;
}

void check_same_floors(const level *one, const level *other) {
    const floor_list lists[] = {floors_of(one), floors_of(other)};
    for (int n = 0; n < lists[0].count && n < lists[1].count; n++) {
        if (are_alike(&lists[0].items[n], &lists[1].items[n])) continue;
        for (int side = 0; side < 2; side++) {
            const ng_floor *floor = &lists[side].items[n];
            print_error("cell (%d, %d), height %g, flags %u, factor %g, region %u\n", floor->cell.i, floor->cell.k,
                        floor->height, floor->flags, floor->cost, floor->region);
        }
        fail_msg("floor %d differs", n);
    }
    assert_int_equal(lists[0].count, lists[1].count);
    assert_true(lists[0].count > 0);
    free(lists[0].items);
    free(lists[1].items);
}

ng_place place_at(const level *self, ng_vec3 point) {
    ng_place place;
    OK(ng_grid_get_place(self->f.grid, point, &place, sizeof place, NULL));
    return place;
}

ng_vec3 last_point(const ng_path *path) {
    assert_true(ng_path_point_count(path) > 0);
    return ng_path_points(path)[ng_path_point_count(path) - 1];
}

double distance_in_3d(ng_vec3 a, ng_vec3 b) {
    return hypot(apart(a, b), a.y - b.y);
}
